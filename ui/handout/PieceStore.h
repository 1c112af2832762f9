#pragma once

#include <QByteArray>
#include <QImage>

#include <map>
#include <vector>

namespace fftx {

/// Lines can do with few shades at their edges. A colour bar needs all of its own, and an image may become a JPEG.
enum class PieceKind { Lines, Shades, Image };

/// Small pictures as data: addresses, each kept once however many frames show it.
class PieceStore {
public:
    /// The index of an opaque image.
    int add(const QImage& image, PieceKind kind);

    const std::vector<QByteArray>& addresses() const { return m_addresses; }
    qsizetype bytes() const { return m_bytes; }
    /// Forgets all but the first `count`.
    void keepFirst(std::size_t count);

private:
    std::vector<QByteArray> m_addresses;
    std::map<QByteArray, int> m_indexOfDigest;
    qsizetype m_bytes = 0;
};

} // namespace fftx

#include "handout/PieceStore.h"

#include <fftexplorer/Error.h>

#include <QBuffer>
#include <QHash>
#include <QImageWriter>

#include <algorithm>
#include <cstring>
#include <unordered_map>

namespace fftx {
namespace {

struct ColourUse {
    QRgb colour = 0;
    int pixels = 0;
    uchar entry = 0;
};

/// The commonest colours get entries first, and so stay exact. Each other joins one that is near it in every
/// channel, or a far wider one if it has under `fewPixels`. False if that takes more than 256 entries.
bool fillPalette(const std::vector<ColourUse*>& uses, int leastTolerance, int fewPixels, QList<QRgb>& palette) {
    palette.clear();
    for (ColourUse* use : uses) {
        const int tolerance = leastTolerance + (use->pixels < fewPixels && palette.size() >= 4 ? 18 : 0);
        const int red = qRed(use->colour);
        const int green = qGreen(use->colour);
        const int blue = qBlue(use->colour);
        const QRgb* const begin = palette.constData();
        const QRgb* const end = begin + palette.size();
        const QRgb* near = begin;
        while (near != end && (std::abs(qGreen(*near) - green) > tolerance || std::abs(qRed(*near) - red) > tolerance ||
                               std::abs(qBlue(*near) - blue) > tolerance))
            ++near;
        if (near - begin == 256)
            return false;
        use->entry = static_cast<uchar>(near - begin);
        if (near == end)
            palette.append(use->colour);
    }
    return true;
}

/// Qt's own conversion dithers to a fixed cube of colours, which looks worse and compresses badly.
QImage withPalette(const QImage& image, PieceKind kind) {
    struct Run {
        const ColourUse* use;
        int length;
    };
    std::unordered_map<QRgb, ColourUse> byColour;
    std::vector<Run> runs;
    const int width = image.width();
    for (int y = 0; y < image.height(); ++y) {
        const auto* row = reinterpret_cast<const QRgb*>(image.constScanLine(y));
        for (int start = 0, end = 0; start < width; start = end) {
            while (end < width && row[end] == row[start])
                ++end;
            ColourUse& use = byColour[row[start]];
            use.colour = row[start];
            use.pixels += end - start;
            runs.push_back({&use, end - start});
        }
    }
    std::vector<ColourUse*> uses;
    uses.reserve(byColour.size());
    for (auto& entry : byColour)
        uses.push_back(&entry.second);
    std::ranges::sort(uses, [](const ColourUse* a, const ColourUse* b) {
        return a->pixels != b->pixels ? a->pixels > b->pixels : a->colour < b->colour;
    });
    QList<QRgb> palette;
    const int fewPixels = kind == PieceKind::Lines ? width * image.height() / 300 : 0;
    for (int tolerance = 2; !fillPalette(uses, tolerance, fewPixels, palette);)
        tolerance += tolerance / 2;

    QImage indexed(image.size(), QImage::Format_Indexed8);
    indexed.setColorTable(palette);
    auto run = runs.begin();
    for (int y = 0; y < image.height(); ++y) {
        uchar* const row = indexed.scanLine(y);
        for (int x = 0; x < width; x += run++->length)
            std::memset(row + x, run->use->entry, static_cast<std::size_t>(run->length));
    }
    return indexed;
}

/// Empty if Qt cannot write the format.
QByteArray encodedPiece(const QImage& image, const char* format, int quality) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QImageWriter writer(&buffer, format);
    writer.setQuality(quality);
    writer.setOptimizedWrite(true);
    return writer.write(image) ? buffer.data() : QByteArray();
}

QByteArray addressOfPiece(const QImage& image, PieceKind kind) {
    const QByteArray png = encodedPiece(withPalette(image, kind), "png", -1);
    if (png.isEmpty())
        throw Error(ErrorCode::Output, "A picture of the handout could not be encoded.");
    // JPEG's faint ripples could pass for ringing, so it must earn them.
    if (kind == PieceKind::Image && png.size() > 16'000) {
        const QByteArray jpeg = encodedPiece(image, "jpeg", 85);
        if (!jpeg.isEmpty() && 3 * jpeg.size() < 2 * png.size())
            return "data:image/jpeg;base64," + jpeg.toBase64();
    }
    return "data:image/png;base64," + png.toBase64();
}

} // namespace

int PieceStore::add(const QImage& image, PieceKind kind) {
    // Two hashes of 64 bits: a cryptographic one would take longer than the encoding that it saves.
    QByteArray digest = QByteArray::number(image.width());
    for (const std::size_t seed : {0x9e3779b9U, 0x7f4a7c15U})
        digest += ' ' + QByteArray::number(static_cast<qulonglong>(
                            qHashBits(image.constBits(), static_cast<std::size_t>(image.sizeInBytes()), seed)));
    if (const auto known = m_indexOfDigest.find(digest); known != m_indexOfDigest.end())
        return known->second;
    m_addresses.push_back(addressOfPiece(image, kind));
    m_bytes += m_addresses.back().size();
    return m_indexOfDigest[digest] = static_cast<int>(m_addresses.size() - 1);
}

void PieceStore::keepFirst(std::size_t count) {
    for (; m_addresses.size() > count; m_addresses.pop_back())
        m_bytes -= m_addresses.back().size();
    std::erase_if(m_indexOfDigest, [&](const auto& entry) { return static_cast<std::size_t>(entry.second) >= count; });
}

} // namespace fftx

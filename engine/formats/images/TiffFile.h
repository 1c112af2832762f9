#pragma once

#include <tiffio.h>

#include <memory>
#include <string>
#include <vector>

class QIODevice;

namespace fftx {

/// A libtiff handle on a device that outlives it. Messages are kept, not printed.
class TiffFile {
public:
    /// `mode` is as for TIFFOpen. get() is null on failure.
    TiffFile(QIODevice& device, const char* mode);
    TiffFile(const TiffFile&) = delete;

    TIFF* get() const { return m_handle.get(); }
    /// The latest error, or empty.
    const std::string& problem() const { return m_problem; }

    /// A one-number tag of the current page.
    template <class T>
    T tag(std::uint32_t number, T fallback = {}) const {
        TIFFGetField(get(), number, &fallback);
        return fallback;
    }

    /// A tag of the current page that holds text or bytes, known to libtiff or not. Empty if it holds anything else.
    std::string bytes(std::uint32_t number) const;
    /// A maker's tag of the current page that holds numbers wider than a byte. Empty if it holds anything else.
    std::vector<double> numbers(std::uint32_t number) const;

private:
    std::string m_problem;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> m_handle{nullptr, TIFFClose};
};

} // namespace fftx

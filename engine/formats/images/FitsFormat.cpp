#include "analysis/UnitNames.h"
#include "core/DTypes.h"
#include "core/Text.h"
#include "formats/RawSource.h"
#include "formats/images/ImageFormats.h"

#include <fitsio.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace fftx {
namespace {

class FitsFile {
public:
    /// As a plain file: cfitsio's other openers take brackets and URLs in a name for instructions.
    explicit FitsFile(const InputFile& file) : m_file(file) {
        fitsfile* handle = nullptr;
        int status = 0;
        check(fits_open_diskfile(&handle, file.nativePath().c_str(), READONLY, &status));
        m_handle.reset(handle);
    }

    fitsfile* get() const { return m_handle.get(); }

    void check(int status) const {
        if (status == 0)
            return;
        std::array<char, FLEN_STATUS> reason{};
        fits_get_errstatus(status, reason.data());
        throw m_file.damaged(reason.data());
    }

    /// Units count from 1. False after the last.
    bool moveTo(int unit) const {
        int status = 0;
        fits_movabs_hdu(get(), unit, nullptr, &status);
        // Some programs pad a file after its last unit.
        if (status != END_OF_FILE && status != UNKNOWN_REC && status != NO_XTENSION)
            check(status);
        return status == 0;
    }

    std::optional<double> number(const std::string& key) const {
        double value = 0;
        int status = 0;
        return fits_read_key(get(), TDOUBLE, key.c_str(), &value, nullptr, &status) == 0 ? std::optional(value)
                                                                                         : std::nullopt;
    }

    std::string text(const std::string& key) const {
        std::array<char, FLEN_VALUE> value{};
        int status = 0;
        fits_read_key(get(), TSTRING, key.c_str(), value.data(), nullptr, &status);
        return value.data();
    }

    bool isCompressed() const {
        int status = 0;
        return fits_is_compressed_image(get(), &status) != 0;
    }

private:
    struct Closer {
        void operator()(fitsfile* handle) const {
            int status = 0;
            fits_close_file(handle, &status);
        }
    };
    const InputFile& m_file;
    std::unique_ptr<fitsfile, Closer> m_handle;
};

struct FitsImage {
    int unit = 1;
    /// Slowest axis first. Empty if the unit is a table, or only a header.
    Shape shape;
    int bitpix = 0;
    /// After BSCALE and BZERO, and floating-point if some integers stand for blanks.
    DType dtype = DType::Float64;

    FitsImage(const FitsFile& fits, int number) : unit(number) {
        int status = 0;
        int kind = 0;
        if (fits_get_hdu_type(fits.get(), &kind, &status) != 0 || kind != IMAGE_HDU)
            return;
        int rank = 0;
        std::array<LONGLONG, 99> lengths{};
        fits.check(fits_get_img_paramll(fits.get(), int(lengths.size()), &bitpix, &rank, lengths.data(), &status));
        shape.assign(lengths.rend() - std::min(rank, int(lengths.size())), lengths.rend());

        const double zero = fits.number("BZERO").value_or(0);
        const bool flipsSign = bitpix > 0 && zero == (bitpix == 8 ? -128 : std::ldexp(1, bitpix - 1));
        const bool isPlain = fits.number("BSCALE").value_or(1) == 1 && (zero == 0 || flipsSign);
        const char letter = bitpix < 0 ? 'f' : (bitpix == 8) != flipsSign ? 'u' : 'i';
        if (isPlain && (bitpix < 0 || !fits.number("BLANK")))
            dtype = numberType(letter, std::abs(bitpix) / 8).value_or(dtype);
    }
};

class FitsSource final : public Source {
public:
    FitsSource(InputFile file, const FitsImage& image)
        : Source(image.dtype, image.shape), m_file(std::move(file)), m_image(image) {}

    Array read(const Block& block, const Progress& progress) override {
        progress.report("Reading " + m_file.name());
        m_file.requireUnchanged();
        const FitsFile fits(m_file);
        if (!fits.moveTo(m_image.unit) || FitsImage(fits, m_image.unit).shape != shape())
            throw m_file.changed();
        std::vector<long> first;
        std::vector<long> last;
        for (auto axis = std::ssize(shape()) - 1; axis >= 0; --axis) {
            first.push_back(long(block.start[axis] + 1));
            last.push_back(long(block.start[axis] + block.count[axis]));
        }
        std::vector<long> strides(first.size(), 1);

        constexpr std::array codes{TBYTE, TSBYTE, TUSHORT, TSHORT, TUINT, TINT, TULONGLONG, TLONGLONG, TFLOAT, TDOUBLE};
        float singleBlank = std::numeric_limits<float>::quiet_NaN();
        double doubleBlank = singleBlank;
        // Plain floating-point pixels are their own blanks.
        const bool hasBlanks = isFloating(dtype()) && (m_image.bitpix > 0 || fits.isCompressed());
        void* blank = dtype() == DType::Float32 ? static_cast<void*>(&singleBlank) : &doubleBlank;
        Array values = Array::uninitialized(dtype(), block.count);
        int anyBlank = 0;
        int status = 0;
        fits.check(fits_read_subset(fits.get(), codes.at(std::size_t(dtype())), first.data(), last.data(),
                                    strides.data(), hasBlanks ? blank : nullptr, values.base(), &anyBlank, &status));
        return values;
    }

private:
    InputFile m_file;
    FitsImage m_image;
};

bool isAmongFitsWords(std::string_view words, const std::string& word) {
    return words.find(" " + word + " ") != std::string_view::npos;
}

/// A time axis may be named after its time scale.
bool isFitsTime(const std::string& type) {
    return isAmongFitsWords(" time utc tai iat tt tdt et tdb tcg tcb gps ut ut1 gmt local ",
                            type.substr(0, type.find('(')));
}

/// What the standard prescribes for an axis without CUNIT. Empty if nothing.
std::string defaultFitsUnit(const FitsFile& fits, const std::string& type) {
    if (isFitsTime(type))
        return fits.text("TIMEUNIT").empty() ? "s" : fits.text("TIMEUNIT");
    if (type == "ra" || type == "dec" || type.ends_with("lon") || type.ends_with("lat") ||
        (type.size() == 4 && (type.ends_with("ln") || type.ends_with("lt"))))
        return "deg";
    constexpr auto spectral = std::to_array<std::pair<std::string_view, const char*>>(
        {{" freq ", "Hz"}, {" wave awav ", "m"}, {" wavn ", "1/m"}, {" ener ", "J"}, {" vrad vopt velo felo ", "m/s"}});
    for (const auto& [types, unit] : spectral) {
        if (isAmongFitsWords(types, type))
            return unit;
    }
    return {};
}

/// Pipelines save errors, weights and flags beside the measurement, often in the same shape.
VariableRole fitsRole(const std::string& extensionName) {
    const std::string name = lowercase(extensionName);
    constexpr std::string_view auxiliary =
        " err error errors sigma uncert uncertainty var variance ivar stat dq qual quality flag flags mask bpm wht "
        "weight weights con ctx context thumbnail preview ";
    const auto words = split(name, '_');
    if (std::ranges::any_of(words,
                            [&](std::string_view word) { return isAmongFitsWords(auxiliary, std::string(word)); }))
        return VariableRole::Auxiliary;
    return isAmongFitsWords(" sci science flux ", name) ? VariableRole::Measurement : VariableRole::Unstated;
}

/// The distance between pixels along axis `number`, which counts from 1 with the fastest.
Axis fitsAxis(const FitsFile& fits, int number, int rank) {
    const auto key = [number](std::string_view name) { return fmt::format("{}{}", name, number); };
    const std::string type = fits.text(key("CTYPE"));
    const std::string name = lowercase(type.substr(0, type.find('-')));
    double step = 0;
    for (int world = 1; world <= rank; ++world)
        step = std::hypot(step, fits.number(key(fmt::format("CD{}_", world))).value_or(0));
    const bool hasMatrix = step != 0;
    for (int world = 1; world <= rank && !hasMatrix; ++world) {
        const double share = fits.number(key(fmt::format("PC{}_", world))).value_or(world == number ? 1 : 0);
        step = std::hypot(step, share * fits.number(fmt::format("CDELT{}", world)).value_or(type.empty() ? 0 : 1));
    }

    std::string unit = fits.text(key("CUNIT"));
    if (unit.empty())
        unit = defaultFitsUnit(fits, name);
    if (unit.empty() && step != 1)
        unit = "unit";
    if (unit == "a")
        unit = "year";
    // The coordinates of such an axis are in a table, and CDELT only steps through it.
    if (type.ends_with("-TAB"))
        unit.clear();
    const std::string fallback = number > 3 ? "" : std::string(1, "xyz"[number - 1]);
    return spacedAxis(isFitsTime(name) ? "time" : name.empty() ? fallback : name, step, unit);
}

/// For a file in which no unit is an image with pixels.
Error imagelessFitsRefusal(const FitsFile& fits, const InputFile& file) {
    bool hasGroups = false;
    bool hasTable = false;
    LONGLONG end = 0;
    for (int unit = 1; fits.moveTo(unit); ++unit) {
        int status = 0;
        int kind = IMAGE_HDU;
        fits_get_hdu_type(fits.get(), &kind, &status);
        LONGLONG start = 0;
        fits.check(fits_get_hduaddrll(fits.get(), nullptr, &start, &end, &status));
        // cfitsio's end counts the gap before a table's heap twice.
        const auto size = [&](const char* key) { return fits.number(key).value_or(0); };
        if (kind != IMAGE_HDU)
            file.requireSize(double(start) + size("NAXIS1") * size("NAXIS2") + size("PCOUNT"));
        hasGroups = hasGroups || fits.text("GROUPS") == "T";
        hasTable = hasTable || kind != IMAGE_HDU;
    }
    if (file.bytes(end, 8) == "XTENSION")
        return file.damaged("it ends inside an extension, with no image before it");
    if (hasGroups)
        return file.error("holds FITS random groups, such as an interferometer's visibilities (UVFITS), and no image",
                          "Read them with astropy.io.fits or pyuvdata, and save the array with numpy.save.",
                          ErrorCode::Unsupported);
    if (hasTable)
        return file.error("holds a FITS table, and no image",
                          "Export the table as CSV, with TOPCAT or astropy: Table.read(FILE).write(\"table.csv\").",
                          ErrorCode::Unsupported);
    return file.error("holds FITS headers alone, and no image", "Open the file that has the data.");
}

OpenedFile openFits(const OpenRequest& request) {
    const InputFile& file = request.file;
    const FitsFile fits(file);
    std::vector<FitsImage> images;
    std::vector<VariableInfo> variables;
    for (int unit = 1; fits.moveTo(unit); ++unit) {
        request.progress.throwIfCancelled();
        const FitsImage image(fits, unit);
        // Random groups are marked by an axis of no length.
        if (image.shape.empty() || std::ranges::count(image.shape, 0) > 0)
            continue;
        std::string name = fits.text("EXTNAME");
        if (name.empty() || std::ranges::count(variables, name, &VariableInfo::name) > 0)
            name = name.empty() ? fmt::format("HDU{}", unit - 1) : fmt::format("{}.{}", name, unit - 1);
        variables.push_back({name, image.shape, nameOf(image.dtype), fitsRole(fits.text("EXTNAME"))});
        images.push_back(image);
    }
    if (images.empty())
        throw imagelessFitsRefusal(fits, file);
    const std::size_t chosen = chooseVariable(request, variables);
    const FitsImage& image = images[chosen];
    checkedShape(file, image.shape);
    fits.moveTo(image.unit);
    LONGLONG start = 0;
    LONGLONG end = 0;
    int status = 0;
    fits.check(fits_get_hduaddrll(fits.get(), nullptr, &start, &end, &status));
    file.requireSize(fits.isCompressed() ? double(end)
                                         : double(start) + valueCountOf(image.shape) * std::abs(image.bitpix) / 8);

    OpenedFile opened(fmt::format("FITS, BITPIX {}", image.bitpix), std::make_shared<FitsSource>(file, image));
    opened.setVariables(std::move(variables), chosen);
    opened.info.unit = fits.text("BUNIT");
    const int rank = int(image.shape.size());
    for (int axis = 0; axis < rank; ++axis)
        opened.info.axes[axis] = fitsAxis(fits, rank - axis, rank);
    // Amateurs' cameras mark the files in which they keep the sensor's order.
    if (rank >= 2)
        opened.info.axes[rank - 2].runsUpward = fits.text("ROWORDER") != "TOP-DOWN";
    return opened;
}

} // namespace

FileFormat fitsFormat() {
    return {"fits",
            "FITS images",
            {"fits", "fit", "fts", "fz"},
            [](std::string_view head) { return head.starts_with("SIMPLE  ="); },
            openFits};
}

} // namespace fftx

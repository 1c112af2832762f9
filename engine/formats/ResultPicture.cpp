#include "formats/Calibration.h"
#include "formats/Excerpts.h"
#include "formats/Gzip.h"
#include "formats/ResultWriters.h"
#include "formats/Save.h"
#include "formats/images/PngFormat.h"

#include <QImage>
#include <QImageWriter>
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace fftx {
namespace {

struct PictureLevels {
    double black = 0;
    double white = 255;
    bool isDeep = false;
};

std::span<const double> pixelValues(const Array& pixels) {
    return {pixels.data<double>(), std::size_t(pixels.size())};
}

/// The value of white in the file; zero for measurements, which have none.
double storedWhite(const SourceInfo& info) {
    return info.storedType == "uint8" ? 255 : info.storedType == "uint16" ? 65535 : 0;
}

PictureLevels levelsFor(const Array& pixels, const Array& before, double white, bool isPng,
                        std::vector<std::string>& warnings) {
    const std::span values = pixelValues(pixels);
    const auto meanOf = [](std::span<const double> all) {
        return std::reduce(all.begin(), all.end()) / static_cast<double>(all.size());
    };
    // A filter that keeps a picture's mean level leaves a picture; any other leaves values of quite another size.
    const double mean = meanOf(pixelValues(before));
    const bool isStillPicture = white > 0 && std::abs(meanOf(values) - mean) <= mean / 4;
    constexpr double fewestLevels = 16;
    if (isStillPicture && (isPng || white == 255) && std::ranges::max(pixelValues(before)) >= fewestLevels) {
        if (const auto clipped = std::ranges::count_if(values, [&](double v) { return v < -0.5 || v > white + 0.5; }))
            warnings.push_back(fmt::format("{} values beyond 0 to {} are clipped in the picture.", clipped, white));
        return {0, white, white > 255};
    }
    PictureLevels levels{HUGE_VAL, -HUGE_VAL, isPng && white != 255};
    for (const double value : values) {
        levels.black = std::fmin(levels.black, value);
        levels.white = std::fmax(levels.white, value);
    }
    warnings.push_back(
        levels.black < levels.white
            ? fmt::format("The picture's levels are stretched: black is {:g} and white {:g}.", levels.black,
                          levels.white)
            : fmt::format("The result is {:g} throughout, which the picture shows as black.", values[0]));
    return levels;
}

/// The unfiltered opacity, from 0 to 65535, as (rows, columns, 1); null if nothing is transparent.
Array opacityOf(const FilterJob& job, const ResultOrigin& origin, const Array& channels) {
    Array alpha;
    double opaque = 65535;
    if (channels.shape()[2] > 3) {
        alpha = channels.sliced({{}, {}, {3, 4}}).copy(DType::Float64);
        opaque = storedWhite(origin.info) > 0 ? storedWhite(origin.info) : 1;
    } else if (origin.info.formatName == "png") {
        // The data lacks the alpha of luma, of grey and of a palette.
        const InputFile file(origin.source.path);
        const Array whole = pngOpacity(file.bytes(0, 3) == gzipMagic ? unpackGzip(file, {}) : file);
        if (whole.isNull())
            return {};
        if (whole.shape() != Shape{origin.info.shape[0], origin.info.shape[1], 1})
            throw file.changed();
        const std::optional<Excerpt>& excerpt = origin.info.excerpt;
        const Block part = blockOf(whole.shape(), excerpt && excerpt->axis < 2 ? excerpt : std::nullopt);
        std::vector<Slice> slice = job.job.prepare.slice;
        slice.resize(2);
        alpha = ArraySource(whole).read(part, {}).sliced(slice).copy(DType::Float64);
    }
    if (alpha.isNull() || std::ranges::min(pixelValues(alpha)) >= opaque)
        return {};
    for (double& value : std::span(alpha.data<double>(), alpha.size()))
        value = value > 0 ? std::round(std::min(value / opaque, 1.0) * 65535) : 0;
    return alpha;
}

/// `pixels` is (rows, columns, 1 or 3).
QImage imageOfPixels(const Array& pixels, const Array& opacity, const PictureLevels& levels) {
    const Shape& shape = pixels.shape();
    const bool isGrey = shape[2] == 1 && opacity.isNull();
    QImage image(static_cast<int>(shape[1]), static_cast<int>(shape[0]),
                 isGrey             ? QImage::Format_Grayscale16
                 : opacity.isNull() ? QImage::Format_RGBX64
                                    : QImage::Format_RGBA64);
    if (image.isNull())
        throw Error(ErrorCode::TooLarge, "There is no memory for a picture this large.", "Save it as .npy.");
    const double top = levels.isDeep ? 65535 : 255;
    const double* pixel = pixels.data<double>();
    const double* alpha = opacity.isNull() ? nullptr : opacity.data<double>();
    for (int row = 0; row < image.height(); ++row) {
        auto* target = reinterpret_cast<quint16*>(image.scanLine(row));
        for (Index x = 0; x < shape[1]; ++x, pixel += shape[2]) {
            for (Index colour = 0; colour < (isGrey ? 1 : 3); ++colour) {
                const double share = (pixel[colour % shape[2]] - levels.black) / (levels.white - levels.black);
                *target++ = quint16(share > 0 ? std::round(std::min(share, 1.0) * top) * 65535 / top : 0);
            }
            if (!isGrey)
                *target++ = alpha ? quint16(*alpha++) : 65535;
        }
    }
    if (!levels.isDeep)
        image.convertTo(isGrey ? QImage::Format_Grayscale8 : alpha ? QImage::Format_RGBA8888 : QImage::Format_RGB888);
    return image;
}

} // namespace

std::vector<std::string> saveResultPicture(const std::string& path, const std::string& ending, const FilterJob& job,
                                           const ResultOrigin& origin, const Dataset& result) {
    const std::vector<int> axes = axesToSave(result.values.shape(), result.channelAxis);
    const auto coloursOf = [](const Array& channels) { return channels.sliced({{}, {}, {0, 3}}).copy(DType::Float64); };
    const ResolvedJob resolved = filterGeometry(job).resolved;
    const Array source = withChannelsLast(resolved.source, axes, result.channelAxis);
    const Array pixels = coloursOf(withChannelsLast(result.values, axes, result.channelAxis));

    std::vector<std::string> warnings;
    const bool isPng = ending == "png";
    const PictureLevels levels = levelsFor(pixels, coloursOf(source), storedWhite(origin.info), isPng, warnings);
    Array opacity = opacityOf(job, origin, source);
    const bool hasMoved =
        resolved.spec.shape != resolved.source.shape() || resolved.roll != Shape(resolved.roll.size());
    if (!opacity.isNull() && (!isPng || hasMoved)) {
        opacity = {};
        warnings.emplace_back(isPng ? "The picture was rolled or padded, so its alpha channel is left out."
                                    : "JPEG has no alpha channel, so the picture is opaque; .png keeps it.");
    }
    if (!isUncalibrated(result.axes[axes.back()]))
        warnings.emplace_back("The picture does not record the pixel size; .tif keeps it.");

    const QImage image = imageOfPixels(pixels, opacity, levels).mirrored(false, result.axes[axes.front()].runsUpward);
    writeAtomically(path, [&](QIODevice& file) {
        QImageWriter writer(&file, QByteArray::fromStdString(ending));
        if (!isPng)
            writer.setQuality(95);
        if (!writer.write(image))
            throw Error(ErrorCode::Output,
                        fmt::format("\"{}\" cannot be written: {}.", path, writer.errorString().toStdString()),
                        "Save it as .png or .npy.");
    });
    return warnings;
}

} // namespace fftx

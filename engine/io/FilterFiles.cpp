#include "io/FilterFiles.h"

#include "core/Layouts.h"
#include "core/Text.h"
#include "io/Save.h"

#include <QFileInfo>
#include <QImage>
#include <QImageWriter>
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace fftx {
namespace {

std::string endingOfResult(const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).suffix().toLower().toStdString();
}

/// The axes that are longer than one, and then the channels.
std::vector<int> axesToSave(const Shape& shape, int channelAxis) {
    std::vector<int> axes;
    for (int axis = 0; axis < std::ssize(shape); ++axis) {
        if (axis != channelAxis && (shape[axis] > 1 || std::ssize(shape) == (channelAxis < 0 ? 2 : 3)))
            axes.push_back(axis);
    }
    return axes;
}

std::vector<int> timeAxesOf(const Shape& shape, int channelAxis) {
    std::vector<int> axes = axesToSave(shape, channelAxis);
    std::erase_if(axes, [&](int axis) { return shape[axis] == 1; });
    return axes;
}

/// A packed copy with these axes and a last one of channels, which has length one if there are none.
Array withChannelsLast(const Array& values, std::vector<int> axes, int channelAxis) {
    Layout layout{{}, {}, values.layout().offset};
    axes.push_back(channelAxis);
    for (const int axis : axes) {
        layout.shape.push_back(axis < 0 ? 1 : values.shape()[axis]);
        layout.strides.push_back(axis < 0 ? 1 : values.layout().strides[axis]);
    }
    return values.viewed(layout).copy(DType::Float64);
}

double sampleRateOf(const Axis& axis) {
    const std::pair<std::string_view, double> units[] = {{"s", 1}, {"ms", 1e3}, {"µs", 1e6}};
    for (const auto& [unit, perSecond] : units) {
        if (const double rate = std::round(perSecond / std::abs(axis.step));
            axis.unit == unit && rate >= 1 && rate < 2e9)
            return rate;
    }
    throw Error(ErrorCode::Usage, "The data has no sample rate that a sound file can hold.",
                "Set one (--rate), or save it as .npy.");
}

double meanOf(const Array& values) {
    const Array packed = values.copy(DType::Float64);
    return std::reduce(packed.data<double>(), packed.data<double>() + packed.size()) /
           static_cast<double>(packed.size());
}

/// `pixels` is (rows, columns, 1 or 3).
void savePixels(const std::string& path, const Array& pixels, double black, double white, bool isDeep) {
    const Shape& shape = pixels.shape();
    const bool isGrey = shape[2] == 1;
    const QSize size{int(shape[1]), int(shape[0])};
    QImage image(size, isGrey ? QImage::Format_Grayscale16 : QImage::Format_RGBX64);
    if (image.isNull())
        throw Error(ErrorCode::TooLarge, "There is no memory for a picture this large.", "Save it as .npy.");
    image.fill(Qt::black);
    const double top = isDeep ? 65535 : 255;
    const double* value = pixels.data<double>();
    for (int row = 0; row < image.height(); ++row) {
        auto* const line = reinterpret_cast<quint16*>(image.scanLine(row));
        for (Index i = 0; i < shape[1] * shape[2]; ++i) {
            const double share = (*value++ - black) / (white - black);
            line[isGrey ? i : i + i / 3] =
                quint16(share > 0 ? std::round(std::min(share, 1.0) * top) * 65535 / top : 0);
        }
    }
    if (!isDeep)
        image.convertTo(isGrey ? QImage::Format_Grayscale8 : QImage::Format_RGB888);
    writeAtomically(path, [&](QIODevice& file) {
        QImageWriter writer(&file, QByteArray::fromStdString(endingOfResult(path)));
        if (endingOfResult(path) != "png")
            writer.setQuality(95);
        if (!writer.write(image))
            throw Error(ErrorCode::Output,
                        fmt::format("\"{}\" cannot be written: {}.", path, writer.errorString().toStdString()),
                        "Save it as .png or .npy.");
    });
}

std::vector<std::string> saveAsPicture(const std::string& path, const Array& source, const Dataset& result) {
    const auto pixelsOf = [&](const Array& values) {
        const Array all =
            withChannelsLast(values, axesToSave(result.values.shape(), result.channelAxis), result.channelAxis);
        return all.shape()[2] > 3 ? all.sliced({{}, {}, {0, 3}}).copy(DType::Float64) : all;
    };
    const Array pixels = pixelsOf(result.values);
    const std::span values(pixels.data<double>(), pixels.size());
    std::vector<std::string> warnings;
    if (pixels.size() < result.values.size())
        warnings.emplace_back("The picture has no alpha channel.");

    // A filter that keeps a picture's mean level leaves a picture; any other leaves values of quite another size.
    const bool isEightBit = source.dtype() == DType::UInt8;
    const Array before = pixelsOf(source);
    const auto [darkest, brightest] = std::ranges::minmax(std::span(before.data<double>(), before.size()));
    const bool fitsEightBits = darkest >= 0 && brightest > 2 && brightest <= 255.001;
    const bool keepsLevels = (isEightBit || fitsEightBits || source.dtype() == DType::UInt16) &&
                             std::abs(meanOf(pixels) - meanOf(before)) <= meanOf(before) / 4;
    const bool isDeep =
        endingOfResult(path) == "png" && !isEightBit && (source.dtype() == DType::UInt16 || !keepsLevels);
    double black = 0;
    double white = source.dtype() == DType::UInt16 ? 65535 : 255;
    if (!keepsLevels) {
        black = std::reduce(values.begin(), values.end(), HUGE_VAL, [](double a, double b) { return std::fmin(a, b); });
        white =
            std::reduce(values.begin(), values.end(), -HUGE_VAL, [](double a, double b) { return std::fmax(a, b); });
        if (black < white)
            warnings.push_back(
                fmt::format("The picture's levels are stretched: black is {:g} and white {:g}.", black, white));
    } else if (const auto clipped =
                   std::ranges::count_if(values, [&](double v) { return v < -0.5 || v > white + 0.5; })) {
        warnings.push_back(fmt::format("{} values beyond 0 to {} are clipped in the picture.", clipped, white));
    }
    savePixels(path, pixels, black, white, isDeep);
    return warnings;
}

std::vector<std::string> saveAsSound(const std::string& path, const Dataset& result) {
    const std::vector<int> axes = timeAxesOf(result.values.shape(), result.channelAxis);
    const Array frames = withChannelsLast(result.values, axes, result.channelAxis);
    const bool isFlac = endingOfResult(path) == "flac";
    saveSound(path, frames, static_cast<int>(sampleRateOf(result.axes[axes.front()])), isFlac);
    const double peak = std::abs(std::ranges::max(std::span(frames.data<double>(), frames.size()), {},
                                                  [](double value) { return std::abs(value); }));
    if (peak <= 1.0001)
        return {};
    return {fmt::format("The result reaches {:.3g} times full scale, {}.", peak,
                        isFlac ? "and FLAC clips it; WAV would not" : "which the file keeps but players clip")};
}

Array loadLender(const Job& job, const FilterSettings& settings, const Progress& progress) {
    const FilterGeometry geometry = filterGeometry({job});
    Loader loader;
    Settings second{.transform = {.precision = geometry.resolved.spec.precision}};
    if (settings.phasePath.empty()) {
        second.source.generator = settings.phaseGenerator;
        for (const int axis : geometry.filteredAxes)
            second.source.shape.push_back(geometry.resolved.source.shape()[axis]);
        return loader.load(second, progress).data.values;
    }
    second.source.path = settings.phasePath;
    second.source.channel = "all";
    const Dataset& data = job.data;
    LoadedSource loaded = loader.load(second, progress);
    if (const int axis = loaded.data.channelAxis;
        axis >= 0 &&
        (data.channelAxis < 0 || data.values.shape()[data.channelAxis] != loaded.data.values.shape()[axis])) {
        second.source.channel = loaded.info.isColour ? "luma" : "0";
        loaded = loader.load(second, progress);
    }
    const Array& values = loaded.data.values;
    return values.shape() == data.values.shape() ? values.sliced(job.prepare.slice) : values;
}

} // namespace

FilterJob loadFilterJob(const Job& job, const FilterSettings& settings, const Progress& progress) {
    FilterJob filtering{job, settings};
    const FilterSettings used = settingsInUse(settings);
    if (used.kernel && used.kernel->kind == KernelKind::File) {
        const SourceSettings source{
            .path = used.kernel->path, .table = {.layout = TableLayout::Matrix}, .excerptLength = 0};
        filtering.operand = Loader().load({.source = source}, progress).data.values;
    } else if (!used.phasePath.empty() || !used.phaseGenerator.name.empty()) {
        filtering.operand = loadLender(job, used, progress);
    }
    return filtering;
}

Dataset filteredDataset(const FilterJob& job, const Array& result) {
    const Dataset& data = job.job.data;
    return {result, filterGeometry(job).resolved.inputAxes, data.channelAxis, data.name, data.unit};
}

bool hasColourChannels(const Dataset& data) {
    if (data.channelAxis < 0)
        return false;
    const std::vector<std::string>& labels = data.axes[data.channelAxis].labels;
    return labels.size() >= 3 && lowercase(labels[0]) == "red" && lowercase(labels[1]) == "green" &&
           lowercase(labels[2]) == "blue";
}

ResultFormat resultFormatFor(const std::string& path, const FilterJob& job) {
    const std::string ending = endingOfResult(path);
    if (ending == "npy")
        return ResultFormat::Array;
    const bool isSound = ending == "wav" || ending == "flac";
    const bool isTiff = ending == "tif" || ending == "tiff";
    if (!isSound && !isTiff && ending != "png" && ending != "jpg" && ending != "jpeg")
        throw Error(ErrorCode::Usage, fmt::format("'{}' does not name a kind of result.", path),
                    "End it in .npy, .png, .jpg, .tif, .wav or .flac.");

    const FilterGeometry geometry = filterGeometry(job);
    const Shape& shape = geometry.resolved.spec.shape;
    const Dataset data = filteredDataset(job, {});
    const bool hasOneChannel = data.channelAxis < 0 || shape[data.channelAxis] == 1;
    const bool fits = isSound ? timeAxesOf(shape, data.channelAxis).size() == 1
                              : axesToSave(shape, data.channelAxis).size() == 2 &&
                                    (hasOneChannel || (hasColourChannels(data) && !isTiff));
    if (!fits || !geometry.grid.isReal)
        throw Error(ErrorCode::Usage,
                    fmt::format("A {} result of shape {} cannot be saved as .{}.",
                                geometry.grid.isReal ? "real" : "complex", formatShape(shape), ending),
                    isTiff && hasColourChannels(data) ? "Save it as .png or .npy, or choose one channel."
                                                      : "Save it as .npy.");
    if (isSound)
        sampleRateOf(data.axes[timeAxesOf(shape, data.channelAxis).front()]);
    return isSound ? ResultFormat::Sound : isTiff ? ResultFormat::FloatPicture : ResultFormat::Picture;
}

std::vector<std::string> saveFiltered(const std::string& path, const FilterJob& job, const Array& result) {
    const Dataset data = filteredDataset(job, result);
    switch (resultFormatFor(path, job)) {
    case ResultFormat::Picture: return saveAsPicture(path, filterGeometry(job).resolved.source, data);
    case ResultFormat::Sound: return saveAsSound(path, data);
    case ResultFormat::Array:
        saveNpy(path, result.layout().isPacked(Order::C) ? result : result.copy(result.dtype()));
        break;
    case ResultFormat::FloatPicture:
        const Array pixels = withChannelsLast(result, axesToSave(result.shape(), data.channelAxis), data.channelAxis);
        saveFloatTiff(path, pixels.viewed(Layout::packed({pixels.shape()[0], pixels.shape()[1]})));
    }
    return {};
}

} // namespace fftx

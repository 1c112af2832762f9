#include "formats/FilterFiles.h"

#include "core/Text.h"
#include "filter/Kernels.h"
#include "filter/Mask.h"
#include "formats/Calibration.h"
#include "formats/ResultWriters.h"
#include "formats/Save.h"
#include "signal/Generators.h"

#include <QFileInfo>
#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

/// A shape's default size is a share of the width, and may shrink to a kernel that changes nothing.
void requireMoreThanAPoint(const GeneratorSpec& generator, const Array& kernel) {
    if (!generator.parameters.empty() || generator.text || generator.name == "impulse" || kernel.size() == 1)
        return;
    const Array weights = kernel.copy(DType::Complex128);
    const auto* const first = weights.data<std::complex<double>>();
    if (std::count(first, first + weights.size(), std::complex<double>()) >= weights.size() - 1)
        throw Error(ErrorCode::Usage, "At its default size, the kernel's " + generator.name + " is a single point.",
                    "Give it a size, as in generated:15:disc:diameter=9.");
}

std::string endingOfResult(const std::string& path) {
    return QFileInfo(QString::fromStdString(path)).suffix().toLower().toStdString();
}

void saveAsFloatPicture(const std::string& path, const Dataset& result) {
    const std::vector<int> axes = axesToSave(result.values.shape(), result.channelAxis);
    const Array pixels = withChannelsLast(result.values, {axes[0]}, axes[1]).copy(DType::Float64);
    ValueRange range{.isOfDoubles = result.dtype() == DType::Float64};
    range.add(pixels);
    range.requireFitInFloats();
    saveFloatTiff(path, pixels, result.axes[axes[0]], result.axes[axes[1]]);
}

/// Signals side by side, or one real plane.
bool fitsTable(const FilterGeometry& geometry) {
    const Shape& shape = geometry.resolved.spec.shape;
    return longAxesOf(shape).size() <= 2 && (geometry.grid.isLine() || geometry.grid.isReal);
}

Array loadLender(const Job& job, const FilterSettings& settings, const Progress& progress,
                 const std::optional<Excerpt>& excerpt) {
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
    if (excerpt) {
        const Shape shape = inspectSource(second).shape;
        if (excerpt->axis < std::ssize(shape) && shape[excerpt->axis] == excerpt->total) {
            second.source.excerptStart = excerpt->start;
            second.source.excerptLength = excerpt->length;
        }
    }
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

std::vector<int> axesToSave(const Shape& shape, int channelAxis) {
    std::vector<int> axes;
    for (int axis = 0; axis < std::ssize(shape); ++axis) {
        if (axis != channelAxis && (shape[axis] > 1 || std::ssize(shape) == (channelAxis < 0 ? 2 : 3)))
            axes.push_back(axis);
    }
    return axes;
}

Array withChannelsLast(const Array& values, std::vector<int> axes, int channelAxis) {
    Layout layout{{}, {}, values.layout().offset};
    axes.push_back(channelAxis);
    for (const int axis : axes) {
        layout.shape.push_back(axis < 0 ? 1 : values.shape()[axis]);
        layout.strides.push_back(axis < 0 ? 1 : values.layout().strides[axis]);
    }
    return values.viewed(layout);
}

FilterJob loadFilterJob(const Job& job, const FilterSettings& settings, const Progress& progress,
                        const std::optional<Excerpt>& excerpt) {
    FilterJob filtering{job, settings};
    const FilterSettings used = settingsInUse(settings);
    if (used.kernel && used.kernel->kind == KernelKind::File) {
        const SourceSettings source{.path = used.kernel->path, .table = {.layout = TableLayout::Matrix}};
        filtering.operand = Loader().load({.source = source}, progress).data.values;
    } else if (used.kernel && used.kernel->kind == KernelKind::Generated) {
        const std::size_t rank = filterGeometry({job}).filteredAxes.size();
        const Shape shape(rank, kernelWidthOf(*used.kernel, static_cast<int>(rank)));
        filtering.operand = generate(used.kernel->generator, shape, {}, Precision::Double).values;
        requireMoreThanAPoint(used.kernel->generator, filtering.operand);
    } else if (!used.phasePath.empty() || !used.phaseGenerator.name.empty()) {
        filtering.operand = loadLender(job, used, progress, excerpt);
    }
    return filtering;
}

void keepMaskOnItsBins(Settings& settings, const SourceSettings& before, const SourceInfo& info, const Job& job) {
    FilterSettings& filter = settings.filter;
    // A generator's frequencies are in Hz too, so its spots stay with the mask under a new rate.
    const bool isRegenerated = before.path.empty() && before.rateHz != settings.source.rateHz;
    if ((!hasMaskShape(filter.shapes) && filter.strokes.empty()) || isRegenerated)
        return;
    const auto gridUnder = [&](const SourceSettings& source) {
        SourceInfo calibrated = info;
        calibrated.axes = info.fileAxes;
        calibrate(calibrated, source, settings.transform.axes);
        if (info.channelAxis >= 0 && job.data.channelAxis < 0)
            calibrated.axes.erase(calibrated.axes.begin() + info.channelAxis);
        Job same = job;
        same.data.axes = calibrated.axes;
        return filterGeometry({same}).grid;
    };
    if (const FrequencyGrid from = gridUnder(before), to = gridUnder(settings.source); from != to)
        moveMask(filter, from, to);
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
    const bool isTable = ending == "csv";
    if (!isSound && !isTiff && !isTable && ending != "png" && ending != "jpg" && ending != "jpeg")
        throw Error(ErrorCode::Usage, fmt::format("'{}' does not name a kind of result.", path),
                    "End it in .npy, .csv, .png, .jpg, .tif, .wav or .flac.");

    const FilterGeometry geometry = filterGeometry(job);
    if (isTable && fitsTable(geometry))
        return ResultFormat::Table;
    const Shape& shape = geometry.resolved.spec.shape;
    const Dataset data = filteredDataset(job, {});
    const bool hasOneChannel = data.channelAxis < 0 || shape[data.channelAxis] == 1;
    const bool fits = isSound ? longAxesOf(shape, data.channelAxis).size() == 1 &&
                                    (ending == "wav" || hasOneChannel || shape[data.channelAxis] <= 8)
                              : axesToSave(shape, data.channelAxis).size() == 2 &&
                                    (hasOneChannel || (hasColourChannels(data) && !isTiff));
    if (isTable || !fits || (!geometry.grid.isReal && !(isSound && hasOneChannel)))
        throw Error(ErrorCode::Usage,
                    fmt::format("A {} result of shape {} cannot be saved as .{}.",
                                geometry.grid.isReal ? "real" : "complex", formatShape(shape), ending),
                    isTiff && hasColourChannels(data) ? "Save it as .png or .npy, or choose one channel."
                                                      : "Save it as .npy.");
    if (isSound)
        sampleRateOf(data.axes[longAxesOf(shape, data.channelAxis).front()], ending == "flac");
    return isSound ? ResultFormat::Sound : isTiff ? ResultFormat::FloatPicture : ResultFormat::Picture;
}

std::vector<std::string> saveFiltered(const std::string& path, const FilterJob& job, const ResultOrigin& origin,
                                      const Array& result) {
    return saveFiltered(path, job, origin, asOneBlock(result));
}

std::vector<std::string> saveFiltered(const std::string& path, const FilterJob& job, const ResultOrigin& origin,
                                      const BlockProducer& blocks) {
    const TransformSpec spec = filterGeometry(job).resolved.spec;
    Dataset data =
        filteredDataset(job, {spec.inputType(), Layout::packed(spec.shape), nullptr, std::make_shared<int>()});
    if (origin.centreFrequency)
        data.axes[std::ranges::max(spec.axes)].centreFrequency = *origin.centreFrequency;
    const ResultFormat format = resultFormatFor(path, job);
    if (isPicture(format))
        blocks([&](const Shape&, const Array& all) { data.values = all; });
    switch (format) {
    case ResultFormat::Picture: return saveResultPicture(path, endingOfResult(path), job, origin, data);
    case ResultFormat::Sound: return saveResultSound(path, endingOfResult(path) == "flac", data, blocks);
    case ResultFormat::Array: saveNpy(path, spec.shape, Order::C, blocks); break;
    case ResultFormat::FloatPicture: saveAsFloatPicture(path, data); break;
    case ResultFormat::Table: saveResultTable(path, job, origin, data, blocks); break;
    }
    return lostCentreWarnings(data.axes);
}

} // namespace fftx

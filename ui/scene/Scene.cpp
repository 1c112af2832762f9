#include "scene/Scene.h"

#include "analysis/Units.h"
#include "core/Spec.h"
#include "fold/Fold.h"
#include "pipeline/Overview.h"
#include "products/ChannelUnits.h"
#include "products/ShownAxes.h"
#include "scene/WorkingPlans.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

/// More traces than there are colours could not be told apart.
constexpr Index mostChannelsTogether = 8;

/// "frequency" gets a capital; "x frequency" does not.
std::string axisHeading(std::string name) {
    if (name.size() > 1 && name[1] != ' ' && name[0] >= 'a' && name[0] <= 'z')
        name[0] = static_cast<char>(name[0] - 'a' + 'A');
    return name;
}

/// -1 for an axis that the array lacks, as when settings outlive their data.
int existingAxis(int axis, int rank) {
    return axis < -rank || axis >= rank ? -1 : (axis + rank) % rank;
}

void chooseSpannedAxes(Scene& scene) {
    const Shape& shape = scene.result.resolved.spec.shape;
    const int rank = static_cast<int>(shape.size());
    scene.sumAxis = scene.view.sumAxis ? existingAxis(*scene.view.sumAxis, rank) : -1;

    const std::vector<int> transformed = frequencyAxes(scene.result);
    std::vector<int> axes = transformed;
    std::erase_if(axes, [&](int axis) { return shape[axis] == 1; });
    scene.isOneSided = showsOneSide(scene.result.resolved.spec);
    if (axes.empty())
        axes = {transformed.back()};
    if (axes.size() > 1)
        std::erase(axes, scene.sumAxis);
    scene.xAxis = axes.back();
    scene.yAxis = axes.size() > 1 ? axes[axes.size() - 2] : -1;

    if (const std::vector<int>& plane = scene.view.plane; plane.size() == 2 && scene.result.resolved.segmentAxis < 0) {
        const int rows = existingAxis(plane[0], rank);
        const int columns = existingAxis(plane[1], rank);
        if (rows >= 0 && columns >= 0 && rows != columns)
            std::tie(scene.yAxis, scene.xAxis) = std::pair(rows, columns);
    }
    if (scene.sumAxis == scene.xAxis || scene.sumAxis == scene.yAxis || scene.result.resolved.segmentAxis >= 0)
        scene.sumAxis = -1;
    for (int axis : axes) {
        if (axis != scene.xAxis && axis != scene.yAxis)
            scene.depthAxis = axis;
    }
    const int channels = channelAxisOf(scene.result);
    if (channels >= 0 && !scene.isImage() && channels != scene.sumAxis && shape[channels] <= mostChannelsTogether &&
        !isTransformed(scene.result.resolved.spec, channels))
        scene.channelAxis = channels;
}

/// "x" for the last transformed axis, then "y" and "z".
std::string letterOfAxis(const Result& result, int axis) {
    const std::vector<int> axes = frequencyAxes(result);
    const auto fromEnd = axes.end() - std::ranges::find(axes, axis) - 1;
    return fromEnd >= 0 && fromEnd < 3 ? std::string(1, "xyz"[fromEnd]) : fmt::format("axis {}", axis);
}

/// An axis that the data does not name is only numbered, which suits files and scripts but not a plot.
void nameBareAxis(const Result& result, int axis, std::string& name) {
    const ResolvedJob& job = result.resolved;
    const std::string numbered =
        fmt::format("axis {}", axis - (job.segmentAxis >= 0 && axis > job.segmentAxis ? 1 : 0));
    const bool isFrequency = name == numbered + " frequency";
    if (name != numbered && !isFrequency)
        return;
    const auto batchAxes = std::ssize(job.spec.shape) - std::ssize(job.spec.axes) - (job.segmentAxis >= 0 ? 1 : 0);
    if (axis != job.segmentAxis && !isTransformed(job.spec, axis))
        name = batchAxes > 1 ? name : job.spec.axes.size() == 1 ? "signal" : "frame";
    else if (job.spec.axes.size() == 1)
        name = isFrequency ? "frequency" : "sample";
    else
        name = letterOfAxis(result, axis) + (isFrequency ? " frequency" : "");
}

Side layOutSide(const Scene& scene, Stage stage) {
    const ResolvedJob& job = scene.result.resolved;
    Side side{stage,
              (stage == Stage::Output) == scene.isForward,
              {{}, scene.xAxis, scene.yAxis},
              stage == Stage::Input ? job.inputAxes : job.outputAxes};
    const int halved = halvedAxis(job.spec);
    const bool isLogarithmic = !scene.isImage() && scene.view.frequencyAxis != FrequencyAxis::Linear;
    for (int axis = 0; axis < std::ssize(job.spec.shape); ++axis) {
        ShownAxis shown{.length = job.spec.shape[axis], .transformed = isTransformed(job.spec, axis)};
        const bool canCentre = shown.transformed && !scene.view.rawOrder;
        const Index asked = axis < std::ssize(scene.view.positions) ? scene.view.positions[axis] : -1;
        shown.position = asked >= 0 ? asked : canCentre ? shown.length / 2 : 0;
        if (side.isSpectrum && axis == halved && scene.isOneSided)
            shown.length = shown.length / 2 + 1;
        else if (side.isSpectrum && canCentre && !(isLogarithmic && axis == scene.xAxis))
            shown.rotation = (shown.length + 1) / 2 % shown.length;
        shown.position = std::min(shown.position, shown.length - 1);
        side.section.axes.push_back(shown);
        nameBareAxis(scene.result, axis, side.axes[axis].name);

        // Uncalibrated input to an inverse transform counts bins, and its output samples.
        if (!scene.isForward && shown.transformed && job.inputAxes[axis].unit.empty() &&
            job.inputAxes[axis].step == 1) {
            const std::string letter = job.spec.axes.size() > 1 ? letterOfAxis(scene.result, axis) + " " : "";
            side.axes[axis] = {.name = letter + (side.isSpectrum ? "bin" : "sample")};
        }
    }
    if (side.isSpectrum && !scene.isOneSided)
        side.section.halvedAxis = halved;
    return side;
}

} // namespace

Scene::Scene(const Result& shown, const ViewSettings& settings, const std::vector<ScaledUnit>& preferredUnits)
    : result(withCentreFrequency(shown, settings.centreFrequency)), meaning(meaningOf(result)), view(settings),
      isForward(shown.resolved.spec.direction == Direction::Forward),
      scale(isForward ? settings.scale.value_or(Scale::Raw) : Scale::Raw) {
    std::vector<std::string> preferred(preferredUnits.size());
    std::ranges::transform(preferredUnits, preferred.begin(), &ScaledUnit::unit);
    units = commonUnits(channelUnitsOf(result), preferred);
    decibels = decibelsShown(result, view);
    scale = needsReference(scale) ? Scale::Psd : scaleForDecibels(scale, decibels);
    chooseSpannedAxes(*this);
    const bool isBodePlot = view.scale == Scale::Transfer && isForward && isOneSided;
    if (!view.frequencyAxis)
        view.frequencyAxis = isBodePlot || liesInLowestBins(result, xAxis) ? FrequencyAxis::Log : FrequencyAxis::Linear;
    input = layOutSide(*this, Stage::Input);
    output = layOutSide(*this, Stage::Output);
}

bool Scene::relatesChannels(PlotKind kind) const {
    using enum PlotKind;
    return isForward && needsReference(view.scale.value_or(Scale::Raw)) &&
           (kind == Magnitude || kind == Phase || kind == Real || kind == Imaginary || kind == Coherence);
}

DecibelScale Scene::decibelScale(const std::string& dataUnit) const {
    return decibelScaleOf(result, scale, dataUnit, decibels, view.loadOhms);
}

std::string Scene::objectionTo(PlotKind kind) const {
    // Such a plot says itself what it lacks, since the user has asked for it by choosing the scale.
    if (relatesChannels(kind))
        return "";
    const TransformSpec& spec = result.resolved.spec;
    const bool isPlaneSpectrum = isForward && isImage() && isTransformed(spec, xAxis) && isTransformed(spec, yAxis);
    const bool hasColumns = result.whole || (result.fold && !result.fold->spectrogram.isNull());
    if (result.fold && kind != PlotKind::Magnitude && (!hasColumns || !isShownOfFolds(kind)))
        return "A long recording keeps only the levels of its segments. Take a part of it, such as its first million "
               "samples.";
    if (showsWorkings(kind))
        return objectionToWorkings(*this, kind);
    switch (kind) {
    case PlotKind::Phase:
    case PlotKind::Imaginary: return spec.kind == Kind::C2R ? "The output of c2r is real." : "";
    case PlotKind::Spectrogram:
        return isForward && result.resolved.segmentAxis >= 0 ? "" : "It needs segments, of 1024 samples for example.";
    case PlotKind::Coherence: return "It needs a scale that relates two channels, such as the transfer function.";
    case PlotKind::Side:
    case PlotKind::Top: return isImage() && depthAxis >= 0 ? "" : "It needs a transform over three axes.";
    case PlotKind::Projection:
        return isPlaneSpectrum && depthAxis < 0 && sumAxis < 0 ? objectionTo(PlotKind::Profile)
                                                               : "It needs a forward transform over two axes.";
    case PlotKind::Radial:
    case PlotKind::Profile:
        if (!isPlaneSpectrum)
            return "It needs a forward transform over two axes or more.";
        for (int axis : kind == PlotKind::Radial ? spec.axes : std::vector{yAxis}) {
            if (spec.shape[axis] > 1 && output.axes[axis].unit != output.axes[xAxis].unit)
                return "It needs the same unit on every transformed axis.";
        }
        return "";
    default: return "";
    }
}

std::string Scene::positionText(const Side& side, int arrayAxis) const {
    const Index position = side.section.axes[arrayAxis].position;
    const Axis& calibration = side.axes[arrayAxis];
    if (const PlotAxis axis = plotAxis(side, arrayAxis, true); axis.bins)
        return formatQuantity(axis.bins->frequencyAt(position), calibration.unit, 4);
    if (!calibration.labels.empty())
        return positionLabel(calibration, position);
    const double value = calibration.origin + static_cast<double>(position) * calibration.step;
    return formatQuantity(value, calibration.unit, digitsToResolve(value, calibration.step));
}

std::string Scene::describePosition(const Side& side, int axis) const {
    return side.axes[axis].name + " = " + positionText(side, axis);
}

PlotAxis sampleAxis(const Axis& calibration, Index length, bool forImage) {
    PlotAxis axis{axisHeading(calibration.name), calibration.unit, calibration.origin, calibration.step, length};
    if (calibration.step == std::round(calibration.step) && (calibration.unit.empty() || calibration.unit == "px"))
        axis.tickUnit = 1;
    axis.cover({0, static_cast<double>(length - 1)}, forImage);
    return axis;
}

PlotAxis Scene::plotAxis(const Side& side, int arrayAxis, bool forImage) const {
    const ShownAxis& shown = side.section.axes[arrayAxis];
    const Axis& calibration = side.axes[arrayAxis];
    PlotAxis axis = sampleAxis(calibration, shown.length, forImage);
    axis.zoomKey =
        fmt::format("{} {} {} {}", side.isSpectrum ? "bins" : "samples", arrayAxis, shown.length, shown.rotation);
    if (!side.isSpectrum || !shown.transformed)
        return axis;

    const Index fullLength = result.resolved.spec.shape[arrayAxis];
    const bool isHalf = isOneSided && arrayAxis == halvedAxis(result.resolved.spec);
    axis.bins = BinAxis{calibration, fullLength, shown.rotation, isHalf};
    axis.first = axis.bins->frequencyAt(0);
    if (!forImage && view.frequencyAxis != FrequencyAxis::Linear && shown.length > 2 && shown.rotation == 0) {
        axis.length = isHalf ? shown.length : (fullLength + 1) / 2;
        applyFrequencyMode(axis);
    } else if (shown.rotation == 0 && !isHalf) {
        // In the array's order, frequency jumps halfway along, so the axis counts bins.
        axis.name = isImage() ? axisHeading(letterOfAxis(result, arrayAxis) + " bin") : "Bin";
        std::tie(axis.unit, axis.first, axis.step, axis.tickUnit) = std::tuple("", 0, 1, 1);
    }
    return axis;
}

void Scene::applyFrequencyMode(PlotAxis& axis) const {
    if (view.frequencyAxis == FrequencyAxis::Linear || axis.length < 2)
        return;
    axis.mode = view.frequencyAxis.value_or(FrequencyAxis::Linear);
    if (axis.mode == FrequencyAxis::Period)
        axis.name = "Period";
    else if (axis.first != 0)
        axis.name = "Offset from the centre frequency";
    axis.first = 0;
    axis.step = std::abs(axis.step);
    axis.tickUnit = 0;
    axis.zoomKey += " " + nameOf(axis.mode);
    axis.cover({1, static_cast<double>(axis.length - 1)}, false);
}

void Scene::applyBand(PlotAxis& axis, std::size_t direction) const {
    if (view.band.size() < 2 * direction + 2)
        return;
    const auto placeOf = [&](double frequency) { return axis.placeOf((frequency - axis.first) / axis.step); };
    const auto [low, high] = std::minmax({placeOf(view.band[2 * direction]), placeOf(view.band[2 * direction + 1])});
    if (low < axis.extent.high && high > axis.extent.low)
        axis.home = axis.limited({std::max(low, axis.extent.low), std::min(high, axis.extent.high)});
}

} // namespace fftx

#include "scene/PeakPlans.h"

#include "fold/Fold.h"
#include "formats/ReferenceChannel.h"
#include "scene/LevelFormat.h"
#include "scene/LevelPlans.h"
#include "scene/Readout.h"
#include "scene/RelationPlans.h"

#include <algorithm>
#include <cmath>

#include <numbers>

namespace fftx {
namespace {

/// The displayed positions of a peak, or with a sign of -1 those of its twin.
std::vector<double> positionsOfPeak(const Scene& scene, const MeasuredPeak& peak, double sign) {
    const std::vector<int> axes = frequencyAxes(scene.result);
    std::vector<double> positions(peak.bin.begin(), peak.bin.end());
    for (std::size_t i = 0; i < axes.size(); ++i)
        positions[axes[i]] = scene.plotAxis(scene.output, axes[i], true).bins->positionOf(sign * peak.place[i]);
    return positions;
}

/// Takes the twin of a peak that lies in another slice, if that one is in view.
void locatePeak(const Scene& scene, MeasuredPeak& peak, PeakMark& mark) {
    const auto isCut = [&](int axis) { return axis != scene.xAxis && axis != scene.yAxis; };
    const auto isInView = [&](const std::vector<double>& positions) {
        return std::ranges::all_of(frequencyAxes(scene.result), [&](int axis) {
            return !isCut(axis) || std::llround(positions[axis]) == scene.output.section.axes[axis].position;
        });
    };
    std::vector<double> positions = positionsOfPeak(scene, peak, 1);
    if (const std::vector<double> twin = positionsOfPeak(scene, peak, -1);
        !isInView(positions) && scene.output.section.halvedAxis >= 0 && isInView(twin)) {
        positions = twin;
        std::ranges::transform(peak.frequency, peak.frequency.begin(), std::negate<>());
    }
    mark.placeWhenShown = QPointF(positions[scene.xAxis], scene.isImage() ? positions[scene.yAxis] : 0);
    if (isInView(positions))
        mark.place = mark.placeWhenShown;
    mark.positions = scene.view.positions;
    for (int axis = 0; axis < std::ssize(positions); ++axis) {
        const Index position = std::llround(positions[axis]);
        if (isCut(axis) && axis != scene.channelAxis && axis != scene.result.resolved.segmentAxis &&
            position != scene.output.section.axes[axis].position) {
            mark.positions.resize(positions.size(), -1);
            mark.positions[axis] = position;
        }
    }
}

PeakMark markOfPeak(const Scene& scene, const PlotAxis& x, MeasuredPeak peak) {
    const std::vector<int> axes = frequencyAxes(scene.result);
    const PeakText text = describePeak(scene.result, peak);
    const LevelFormat format = levelFormatOf(scene, peak.bin);
    const double level = format.shown(peak.value);
    PeakMark mark{.frequency = text.frequency, .period = text.period, .level = format.text(level)};
    locatePeak(scene, peak, mark);
    if (const int channels = channelAxisOf(scene.result); channels >= 0 && !std::ranges::count(axes, channels))
        mark.channel = positionLabel(scene.output.axes[channels], peak.bin[channels]);
    if (scene.channelAxis >= 0 && scene.output.section.axes[scene.channelAxis].length > 1)
        mark.layerChannel = peak.bin[scene.channelAxis];

    // People quote tones by frequency, and lattices and cycles of years by period.
    const bool isTone = scene.output.axes[axes.back()].unit.ends_with("Hz") && x.mode != FrequencyAxis::Period;
    mark.caption = {isTone || mark.period.empty() ? mark.frequency : mark.period};
    if (scene.isImage()) {
        if (const std::optional<double> angle = peakAngle(scene.result, peak, scene.xAxis, scene.yAxis))
            mark.angle = withDecimals(*angle, 2) + "°";
        const auto along = [&](int axis) { return peak.frequency[std::ranges::find(axes, axis) - axes.begin()]; };
        if (axes.size() == 3 && scene.depthAxis >= 0 && !mark.angle.empty() && !mark.period.empty() &&
            std::ranges::count(axes, scene.depthAxis) > 0) {
            const double rise = std::atan2(along(scene.depthAxis), std::hypot(along(scene.xAxis), along(scene.yAxis)));
            mark.angle += ", " + withDecimals(rise * 180 / std::numbers::pi, 1) + "°";
        }
        return mark;
    }
    if (!isTone)
        mark.caption.push_back(mark.frequency);
    // The axis says what the decibels are relative to.
    mark.caption.push_back(format.unit.starts_with("dB re") ? withDecimals(level, 1) + " dB" : mark.level);
    if (peak.isTransient)
        mark.caption.emplace_back("no window");
    mark.placeWhenShown = QPointF(x.placeOf(mark.placeWhenShown.x()), level);
    if (mark.place)
        mark.place = mark.placeWhenShown;
    return mark;
}

} // namespace

void addPeaks(const Scene& scene, PlotPlan& plan) {
    const int count = scene.view.peaks;
    const Side& output = scene.output;
    const bool isSketch = scene.result.fold && !scene.result.fold->isComplete;
    if (count == 0 || isSketch || !scene.isForward || scene.sumAxis >= 0)
        return;
    Shape batch(output.section.axes.size(), -1);
    for (int axis : plan.fixedAxes)
        batch[axis] = output.section.axes[axis].transformed ? -1 : output.section.axes[axis].position;
    plan.markOf = [scene, x = plan.x](const MeasuredPeak& peak) { return markOfPeak(scene, x, peak); };
    if (scene.relatesChannels(plan.kind)) {
        const Relation relation = relationOf(scene.result, scene.view);
        const Product sums = crossSumsOf(scene, relation);
        plan.peaks = {product::Peaks{std::get<product::CrossSums>(sums.kind).of, {}, count, batch, relation}, {sums}};
        return;
    }
    // A grating has one amplitude, although the picture of its spectrum splits that between two spots.
    LevelOptions options = levelOptionsOf(scene, true);
    options.oneSided = true;
    plan.peaks = {product::Peaks{scene.meaning, options, count, batch}, {stageOf(scene.result, Stage::Output)}};
    if (usesOwnPeakWindow(scene.result))
        plan.notes.emplace_back("peaks through Blackman-Harris");
}

} // namespace fftx

#include "formats/Calibration.h"

#include "analysis/UnitNames.h"
#include "core/Text.h"
#include "formats/AmbiguousFile.h"
#include "formats/Channels.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

void requireUsableSpacing(double value, std::string_view what) {
    if (!(value > 0) || !std::isnormal(value))
        throw Error(ErrorCode::Usage, fmt::format("The {} cannot be {}.", what, value), "Give a positive number.");
}

std::vector<int> axesBesideChannels(const SourceInfo& info) {
    std::vector<int> axes;
    for (int axis = 0; axis < int(info.shape.size()); ++axis) {
        if (axis != info.channelAxis)
            axes.push_back(axis);
    }
    return axes;
}

/// The file's own time axis, or else the transformed axes that have more than one sample.
std::vector<int> sampledAxes(const SourceInfo& info, const std::vector<int>& transformedAxes) {
    const std::vector<int> all = axesBesideChannels(info);
    const int rank = int(all.size());
    std::vector<int> axes;
    for (int i = 0; i < rank; ++i) {
        if (info.axes[all[i]].name == "time")
            return {all[i]};
        const bool isListed = std::any_of(transformedAxes.begin(), transformedAxes.end(),
                                          [&](int axis) { return axis == i || axis == i - rank; });
        if ((transformedAxes.empty() || isListed) && info.shape[all[i]] > 1)
            axes.push_back(all[i]);
    }
    return axes.empty() ? all : axes;
}

void applySteps(SourceInfo& info, const SourceSettings& settings) {
    const std::vector<int> axes = axesBesideChannels(info);
    const std::vector<double>& steps = settings.steps;
    if (steps.size() != 1 && steps.size() != axes.size() && steps.size() != info.shape.size())
        throw Error(ErrorCode::Usage,
                    fmt::format("{} steps were given for data of shape {}.", steps.size(), formatShape(info.shape)),
                    "Give one step for each axis, or one for all.");
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const double step = steps[steps.size() == 1 ? 0 : steps.size() == axes.size() ? i : axes[i]];
        requireUsableSpacing(step, "step");
        Axis& axis = info.axes[axes[i]];
        if (!settings.unit.empty()) {
            axis.origin *= unitFactor(axis.unit, settings.unit).value_or(0);
            axis.unit = unitSymbol(settings.unit);
        } else if (isUncalibrated(axis) && step != axis.step) {
            axis.unit = "unit";
        }
        axis.step = step;
    }
}

void applyUnit(SourceInfo& info, const std::string& unit) {
    bool isUsed = false;
    for (const int index : axesBesideChannels(info)) {
        Axis& axis = info.axes[index];
        const auto factor = isUncalibrated(axis) || axis.unit == "unit" || axis.unit == unitSymbol(unit)
                                ? 1.0
                                : unitFactor(axis.unit, unit);
        if (!factor)
            continue;
        axis.step *= *factor;
        axis.origin *= *factor;
        axis.centreFrequency /= *factor;
        axis.unit = unitSymbol(unit);
        isUsed = true;
    }
    if (!isUsed)
        throw Error(ErrorCode::Usage, fmt::format("The data's axes cannot be converted to \"{}\".", unit),
                    "Give the step in that unit too (--step).");
}

/// Distances in a picture or its spectrum need one unit for all its axes, which is that of the last.
void shareLengthUnit(std::vector<Axis>& axes) {
    std::string shared;
    for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
        if (!unitFactor(axis->unit, "m"))
            continue;
        shared = shared.empty() ? axis->unit : shared;
        const double factor = unitFactor(axis->unit, shared).value_or(1);
        axis->step *= factor;
        axis->origin *= factor;
        axis->unit = shared;
    }
}

} // namespace

std::vector<int> longAxesOf(const Shape& shape, int channelAxis) {
    std::vector<int> axes;
    for (int axis = 0; axis < std::ssize(shape); ++axis) {
        if (axis != channelAxis && shape[axis] > 1)
            axes.push_back(axis);
    }
    return axes;
}

int sampledAxisOf(const Shape& shape) {
    std::vector<int> axes = longAxesOf(shape);
    std::ranges::sort(axes, std::greater(), [&](int axis) { return shape[axis]; });
    return axes.size() == 1 || (axes.size() > 1 && shape[axes[0]] >= 4 * shape[axes[1]]) ? axes[0] : -1;
}

void askForTimeAxis(const std::string& name, const SourceInfo& info, const SourceSettings& settings,
                    const std::vector<int>& transformedAxes) {
    if (!info.stepBesideMatrix || settings.timeAxis || !transformedAxes.empty() || namesChannels(settings.channel) ||
        settings.rateHz || !settings.steps.empty())
        return;
    const std::vector<int> axes = longAxesOf(info.shape);
    const Index rows = info.shape[axes[0]];
    const Index columns = info.shape[axes[1]];
    // Many short trials are as common as many channels, above all in rows.
    const Index shorter = std::min(rows, columns);
    const Index leastRatio = rows > columns && shorter > 32 ? 16 : shorter >= 100 ? 8 : 4;
    if (std::max(rows, columns) <= fewChannels || std::max(rows, columns) >= leastRatio * shorter)
        return;
    const std::string both = fmt::format("{},{}", axes[0], axes[1]);
    throw AmbiguousFile(
        Error(
            ErrorCode::BadData,
            fmt::format(
                R"("{}" states a rate of {:.12g} Hz, but not whether time runs down its {} rows or across its {} columns.)",
                name, 1 / *info.stepBesideMatrix, rows, columns),
            fmt::format("Name the axis (--time-axis {}, --time-axis {}), or transform both (--axes {}).", axes[0],
                        axes[1], both)),
        {{fmt::format("{} signals of {} samples", columns, rows), {{"time-axis", std::to_string(axes[0])}}},
         {fmt::format("{} signals of {} samples", rows, columns) + (rows == columns ? ", in the rows" : ""),
          {{"time-axis", std::to_string(axes[1])}}},
         {"One 2D array", {{"axes", both}}}});
}

int channelAxisBySettings(const SourceInfo& info, const SourceSettings& settings,
                          const std::vector<int>& transformedAxes) {
    const std::vector<int> axes = longAxesOf(info.shape);
    const int rank = int(info.shape.size());
    const auto besides = [&](int axis) {
        const int own = axis < 0 ? axis + rank : axis;
        return axes.size() != 2 ? -1 : own == axes[0] ? axes[1] : own == axes[1] ? axes[0] : -1;
    };
    if (settings.timeAxis && !settings.path.empty()) {
        const int across = besides(*settings.timeAxis);
        if (across < 0 || (across != info.channelAxis && !info.stepBesideMatrix &&
                           (info.channelAxis >= 0 || !isUncalibrated(info.axes[across]))))
            throw Error(ErrorCode::Usage,
                        fmt::format("Time cannot run along axis {} of this {} array.", *settings.timeAxis,
                                    formatShape(info.shape)),
                        "Name a time axis only for a matrix whose file does not describe its axes (--time-axis).");
        return across == info.channelAxis ? -1 : across;
    }
    if (info.stepBesideMatrix && info.channelAxis < 0 && transformedAxes.size() == 1 &&
        !namesChannels(settings.channel))
        return besides(transformedAxes[0]);
    const int sampled = sampledAxisOf(info.shape);
    const bool hasRate = settings.rateHz || (settings.steps.size() == 1 && unitFactor(settings.unit, "s"));
    if (!hasRate || settings.path.empty() || axes.size() != 2 || sampled < 0 || info.channelAxis >= 0 ||
        settings.table.layout == TableLayout::Matrix)
        return -1;
    const int across = besides(sampled);
    const bool isTransformed =
        std::ranges::count(transformedAxes, across) + std::ranges::count(transformedAxes, across - rank) > 0;
    // With a channel named, the axes count in what is left.
    return info.axes[across].unit.empty() && (!isTransformed || namesChannels(settings.channel)) ? across : -1;
}

void calibrate(SourceInfo& info, const SourceSettings& settings, const std::vector<int>& transformedAxes) {
    info.fileAxes = info.axes;
    if (info.stepBesideMatrix && !settings.timeAxis && transformedAxes.empty() && info.channelAxis >= 0 &&
        info.shape[info.channelAxis] > fewChannels)
        info.assumptions.push_back(
            fmt::format("Took the longer axis of the {} array as time. --time-axis chooses.", formatShape(info.shape)));
    if (!settings.steps.empty())
        applySteps(info, settings);
    for (const int index : sampledAxes(info, transformedAxes)) {
        Axis& axis = info.axes[index];
        if (settings.rateHz) {
            requireUsableSpacing(*settings.rateHz, "sample rate");
            axis = {"time", 1 / *settings.rateHz, axis.unit == "s" ? axis.origin : 0, "s", axis.centreFrequency};
        }
        if (axis.centreFrequency != 0 && axis.unit != "s") {
            axis.centreFrequency = 0;
            info.warnings.emplace_back("The centre frequency is not used until the sample rate is known (--rate).");
        }
    }
    if (settings.steps.empty() && !settings.unit.empty())
        applyUnit(info, settings.unit);
    shareLengthUnit(info.axes);
}

std::vector<std::string> lostCentreWarnings(const std::vector<Axis>& axes) {
    for (const Axis& axis : axes) {
        if (axis.centreFrequency != 0)
            return {fmt::format("The saved file does not hold the centre frequency. Read it with --centre {:.15g}.",
                                axis.centreFrequency)};
    }
    return {};
}

} // namespace fftx

#include "io/Calibration.h"

#include "core/Text.h"
#include "io/Channels.h"
#include "io/Units.h"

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

int channelAxisByRate(const SourceInfo& info, const SourceSettings& settings, const std::vector<int>& transformedAxes) {
    const std::vector<int> axes = longAxesOf(info.shape);
    const int sampled = sampledAxisOf(info.shape);
    const bool hasRate = settings.rateHz || (settings.steps.size() == 1 && unitFactor(settings.unit, "s"));
    if (!hasRate || settings.path.empty() || axes.size() != 2 || sampled < 0 || info.channelAxis >= 0 ||
        settings.table.layout == TableLayout::Matrix)
        return -1;
    const int across = axes[axes[0] == sampled ? 1 : 0];
    const int rank = int(info.shape.size());
    const bool isTransformed =
        std::ranges::count(transformedAxes, across) + std::ranges::count(transformedAxes, across - rank) > 0;
    // With a channel named, the axes count in what is left.
    return info.axes[across].unit.empty() && (!isTransformed || namesChannels(settings.channel)) ? across : -1;
}

void calibrate(SourceInfo& info, const SourceSettings& settings, const std::vector<int>& transformedAxes) {
    info.fileAxes = info.axes;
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

} // namespace fftx

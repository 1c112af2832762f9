#include "documents/GeneratorUnits.h"

#include "analysis/Units.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "formats/Calibration.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

struct SignalAxis {
    double length = 1;
    double step = 1;
    /// Empty if it is not calibrated.
    std::string unit;
};

/// Those that the generator spans, x last. Empty for settings that the runner will report as wrong.
std::vector<SignalAxis> calibratedAxesOf(const SourceSettings& source, const std::vector<int>& transformed) {
    try {
        SourceInfo info{.shape =
                            source.shape.empty() ? generatorInfo(source.generator.name).defaultShape : source.shape};
        info.axes.resize(info.shape.size());
        calibrate(info, source, transformed);
        std::vector<int> spanned = normalizedAxes(transformed, static_cast<int>(info.shape.size()));
        std::ranges::sort(spanned);
        std::vector<SignalAxis> axes;
        for (const int axis : std::span(spanned).last(std::min<std::size_t>(3, spanned.size()))) {
            const Axis& calibration = info.axes[axis];
            axes.push_back({static_cast<double>(info.shape[axis]), std::abs(calibration.step),
                            isUncalibrated(calibration) ? "" : calibration.unit});
        }
        return axes;
    } catch (const Error&) {
        return {};
    }
}

ParameterUnit baseUnitOf(ParameterMeasure measure, const std::vector<SignalAxis>& axes) {
    const SignalAxis x = axes.empty() ? SignalAxis() : axes.back();
    const auto agreeIn = [&](const auto& size) {
        return !x.unit.empty() && std::ranges::all_of(axes, [&](const SignalAxis& axis) {
            return axis.unit == x.unit && std::abs(size(axis) / size(x) - 1) < 1e-9;
        });
    };
    const bool sharesStep = agreeIn([](const SignalAxis& axis) { return axis.step; });
    const bool sharesExtent = agreeIn([](const SignalAxis& axis) { return axis.step * axis.length; });
    const bool isImage = axes.size() > 1;
    switch (measure) {
    case ParameterMeasure::Angle: return {"°"};
    case ParameterMeasure::Samples:
        return sharesStep ? ParameterUnit{x.unit, x.step} : ParameterUnit{isImage ? "px" : "samples"};
    case ParameterMeasure::Cycles:
        return sharesExtent ? ParameterUnit{reciprocalUnit(x.unit), 1 / (x.step * x.length)} : ParameterUnit{"cycles"};
    case ParameterMeasure::CyclesPerSample:
        return sharesStep ? ParameterUnit{reciprocalUnit(x.unit), 1 / x.step}
                          : ParameterUnit{isImage ? "1/px" : "1/sample"};
    default: return {};
    }
}

/// So that a frequency on a bin is stored as a whole number.
double withoutRoundingDust(double value) {
    return parseNumber(fmt::format("{:.14g}", value));
}

} // namespace

ParameterInfo ParameterUnit::converted(ParameterInfo info) const {
    for (double* value : {&info.defaultValue, &info.minimum, &info.maximum})
        *value *= factor;
    info.isInteger = info.isInteger && factor == 1;
    return info;
}

ParameterUnit unitOfParameter(const Settings& settings, std::string_view key) {
    const SourceSettings& source = settings.source;
    const std::vector<SignalParameter> parameters =
        source.path.empty() ? signalParameters(source.generator, source.shape) : std::vector<SignalParameter>();
    const auto parameter = std::ranges::find(parameters, key, &SignalParameter::key);
    if (parameter == parameters.end())
        return {};
    ParameterUnit unit = baseUnitOf(parameter->measure, calibratedAxesOf(source, settings.transform.axes));
    // Audio frequencies are typed in plain hertz.
    const double largest = parameter->info.maximum * unit.factor;
    if ((unit.name == "s" && largest < 1) || (unit.name == "Hz" && largest >= 1e6)) {
        const ScaledUnit scaled = scaledUnit(unit.name, largest);
        unit = {scaled.unit, unit.factor / scaled.factor};
    }
    return unit;
}

void setParameterInItsUnit(Settings& settings, std::string_view key, double value) {
    const double factor = unitOfParameter(settings, key).factor;
    setSignalParameter(settings.source.generator, settings.source.shape, key,
                       factor == 1 ? value : withoutRoundingDust(value / factor));
}

void keepPhysicalParameters(Settings& settings, const SourceSettings& before) {
    SourceSettings& source = settings.source;
    if (!source.path.empty() || !source.rateHz || !before.rateHz || source.generator != before.generator)
        return;
    const std::vector<SignalAxis> earlier = calibratedAxesOf(before, settings.transform.axes);
    const std::vector<SignalAxis> axes = calibratedAxesOf(source, settings.transform.axes);
    if (earlier.size() != 1 || axes.size() != 1)
        return;
    for (const SignalParameter& parameter : signalParameters(before.generator, before.shape)) {
        const ParameterUnit from = baseUnitOf(parameter.measure, earlier);
        const ParameterUnit to = baseUnitOf(parameter.measure, axes);
        // Even where the factor stays, since a default follows the length.
        if (from.name == to.name && (to.name == "Hz" || to.name == "s"))
            setSignalParameter(source.generator, source.shape, parameter.key,
                               withoutRoundingDust(parameter.value * from.factor / to.factor));
    }
}

} // namespace fftx

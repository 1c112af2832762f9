#include "signal/Handles.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fftx {
namespace {

constexpr double radiansPerDegree = std::numbers::pi / 180;

/// Parameters of one name mean the same in every generator, so the name decides where the handle goes.
std::optional<SignalHandle> handleFor(const SignalParameter& parameter, const std::map<std::string, double>& siblings,
                                      const Shape& shape) {
    const std::string& name = parameter.info.name;
    const auto valueOf = [&](const std::string& other, double fallback) {
        return siblings.contains(other) ? siblings.at(other) : fallback;
    };
    SignalHandle handle{.key = parameter.key, .name = name, .origin = valueOf("shift", 0)};
    bool turns = siblings.contains("angle");
    const double halfSlitCount = (valueOf("count", 1) - 1) / 2;
    if (name.starts_with("frequency") || name == "stop") {
        if (valueOf("amplitude" + std::string(name.ends_with('2') ? "2" : name.ends_with('3') ? "3" : ""), 1) == 0)
            return {};
        handle.isOnSpectrum = true;
        handle.extraDegrees = shape.size() == 1 ? 0 : name.ends_with('2') ? 90 : name.ends_with('3') ? 45 : 0;
    } else if (name == "width" || name == "diameter" || name == "height") {
        handle.factor = 0.5;
        handle.offset = name == "width" ? halfSlitCount * valueOf("spacing", 0) : 0;
        handle.extraDegrees = name == "height" ? -90 : 0;
        turns &= name == "height" || !siblings.contains("height");
    } else if (name == "spacing" && halfSlitCount > 0) {
        handle.factor = -halfSlitCount;
        turns = false;
    } else if (name == "shift" || name == "position") {
        handle.origin = name == "shift" ? 0 : -std::floor(double(shape.back()) / 2);
        handle.leastValue = parameter.info.minimum;
        handle.point = handle.origin + parameter.value;
        return name == "shift" || shape.size() == 1 ? std::optional(handle) : std::nullopt;
    } else if (name != "sigma" && name != "size") {
        return {};
    }
    handle.leastValue = handle.isOnSpectrum ? 0 : 0.5;
    handle.direction = std::polar(1.0, (valueOf("angle", 0) + handle.extraDegrees) * radiansPerDegree);
    handle.point = handle.origin + (handle.offset + handle.factor * parameter.value) * handle.direction;
    if (turns)
        handle.angleKey = parameter.key.substr(0, parameter.key.size() - name.size()) + "angle";
    return handle;
}

} // namespace

std::vector<SignalHandle> signalHandles(const GeneratorSpec& sum, const Shape& shape) {
    const std::vector<SignalParameter> parameters = signalParameters(sum, shape);
    const std::vector<GeneratorSpec> components = componentsOf(sum);
    std::vector<std::map<std::string, double>> values(components.size());
    for (const SignalParameter& parameter : parameters)
        values[parameter.component][parameter.info.name] = parameter.value;

    std::vector<SignalHandle> handles;
    for (const SignalParameter& parameter : parameters) {
        // A zone plate holds every frequency up to its own, in every direction.
        if (shape.size() > 2 || components[parameter.component].name == "zoneplate")
            continue;
        if (const auto handle = handleFor(parameter, values[parameter.component], shape))
            handles.push_back(*handle);
    }
    return handles;
}

void moveSignalHandle(GeneratorSpec& sum, const Shape& shape, const SignalHandle& handle, std::complex<double> point,
                      double resolution) {
    const std::complex<double> arm = point - handle.origin;
    double distance = (arm / handle.direction).real();
    if (!handle.angleKey.empty()) {
        distance = std::abs(arm);
        const double degrees = std::arg(arm) / radiansPerDegree - handle.extraDegrees;
        setSignalParameter(sum, shape, handle.angleKey, std::remainder(std::round(degrees), 360) + 0.0);
    }
    const double stepsPerUnit =
        std::pow(10.0, std::max(0.0, std::ceil(-std::log10(resolution / std::abs(handle.factor)))));
    const double value = std::round((distance - handle.offset) / handle.factor * stepsPerUnit) / stepsPerUnit;
    setSignalParameter(sum, shape, handle.key, std::max(value, handle.leastValue) + 0.0);
}

} // namespace fftx

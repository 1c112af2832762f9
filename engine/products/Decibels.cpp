#include "products/Decibels.h"

#include "analysis/Units.h"
#include "products/ChannelUnits.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

ScaledUnit asVolts(const std::string& unit) {
    return commonUnits({unit}, {"V"}).front();
}

} // namespace

double DecibelScale::of(double level, Scale scale) const {
    return levelInDecibels(level, scale) + 20 * std::log10(gain);
}

std::string decibelsRelativeTo(const std::string& unit) {
    return unit.empty() ? "dB" : (unit.starts_with("1/") ? "dB re " : "dB re 1 ") + unit;
}

bool isVoltage(const std::string& unit) {
    return asVolts(unit).unit == "V";
}

DecibelReference decibelsShown(const Result& result, const ViewSettings& view) {
    const bool applies = result.resolved.spec.direction == Direction::Forward && !view.linear &&
                         !needsReference(view.scale.value_or(Scale::Raw)) &&
                         std::ranges::any_of(channelUnitsOf(result), isVoltage);
    return applies ? view.decibels : DecibelReference::Unit;
}

Scale scaleForDecibels(Scale scale, DecibelReference reference) {
    if (reference == DecibelReference::Unit)
        return scale;
    if (reference == DecibelReference::Volt)
        return isDensityScale(scale) ? Scale::Asd : Scale::Rms;
    return isDensityScale(scale) ? Scale::Psd : Scale::Power;
}

DecibelScale decibelScaleOf(const Result& result, Scale scale, const std::string& dataUnit, DecibelReference reference,
                            double loadOhms) {
    if (reference == DecibelReference::Unit || !isVoltage(dataUnit))
        return {decibelUnit(result, scale, dataUnit)};
    const bool isOfVolts = reference == DecibelReference::Volt;
    return {(isOfVolts ? "dBV" : "dBm") + (isDensityScale(scale) ? densitySuffix(result, isOfVolts) : ""),
            (isOfVolts ? 1 : std::sqrt(1000 / loadOhms)) / asVolts(dataUnit).factor};
}

} // namespace fftx

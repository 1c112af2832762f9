#include "signal/GeneratorDefinition.h"

#include <cmath>
#include <numbers>

namespace fftx {
namespace {

/// Exact at right angles, so that an upright pattern is the same in every row.
std::complex<double> unitVectorAt(double degrees) {
    const std::complex<double> unit = std::polar(1.0, degrees * std::numbers::pi / 180);
    return std::fmod(degrees, 90) == 0 ? std::complex(std::round(unit.real()), std::round(unit.imag())) : unit;
}

} // namespace

SignalPoint SignalCanvas::direction(double extraDegrees) const {
    const auto turn = unitVectorAt(rank >= 2 ? (*this)["angle"] + extraDegrees : 0);
    const auto tilt = unitVectorAt(rank >= 3 && parameters.contains("tilt") ? (*this)["tilt"] : 0);
    return {turn.real() * tilt.real(), turn.imag() * tilt.real(), tilt.imag()};
}

ParameterInfo angleParameter(double defaultDegrees) {
    return {"angle", "Degrees from the last axis towards the one before", defaultDegrees, -180, 180};
}

ParameterInfo tiltParameter() {
    return {"tilt", "Degrees out of the plane, in a volume", 0, -90, 90};
}

ParameterInfo complexParameter() {
    return {"complex", "1 for complex values", 0, 0, 1, true};
}

ParameterInfo gainParameter() {
    return {"gain", "Multiplies this component", 1, -2, 2};
}

ParameterInfo seedParameter() {
    return {"seed", "The same seed gives the same noise", 1, 0, 1000, true};
}

} // namespace fftx

#pragma once

#include "signal/Components.h"

#include <complex>

// Points on the plots by which a generator's parameters can be dragged. A point is x + iy, for signals of 1 or 2 axes.
namespace fftx {

struct SignalHandle {
    /// As in SignalParameter.
    std::string key;
    std::string name;
    /// On the spectrum, points are in bins; on the input, in samples from the middle sample.
    bool isOnSpectrum = false;
    std::complex<double> point;

    /// The point lies at `origin + (offset + factor * value) * direction`.
    std::complex<double> origin;
    std::complex<double> direction = 1;
    double offset = 0;
    double factor = 1;
    /// The angle that turns with the handle, if one does, and the handle's degrees beyond it.
    std::string angleKey;
    double extraDegrees = 0;
    double leastValue = 0;
};

std::vector<SignalHandle> signalHandles(const GeneratorSpec& sum, const Shape& shape);

/// Moves a handle to a point. Values are rounded to a power of ten no coarser than `resolution`, in the point's unit.
void moveSignalHandle(GeneratorSpec& sum, const Shape& shape, const SignalHandle& handle, std::complex<double> point,
                      double resolution);

} // namespace fftx

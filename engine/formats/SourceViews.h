#pragma once

#include "core/Source.h"

#include <limits>

// Sources made from other sources. Each still reads only the block that it is asked for.
namespace fftx {

/// How stored numbers stand for values: `stored * scale + offset`. The rest counts in stored numbers.
struct Packing {
    double scale = 1;
    double offset = 0;
    std::vector<double> missing;
    double lowestValid = -std::numeric_limits<double>::infinity();
    double highestValid = std::numeric_limits<double>::infinity();

    bool operator==(const Packing&) const = default;
};

/// Floating-point values, with NaN for what is missing. A packing that changes nothing gives `stored` back.
std::shared_ptr<Source> unpackedSource(std::shared_ptr<Source> stored, Packing packing);

/// Where an axis of a view comes from.
struct AxisSource {
    int axis = 0;
    bool isReversed = false;
};

/// Transposes and flips. An axis that is not listed must have length 1.
std::shared_ptr<Source> rearrangedSource(std::shared_ptr<Source> source, std::vector<AxisSource> axes);

std::shared_ptr<Source> croppedSource(std::shared_ptr<Source> source, Block part);

/// Lets several threads read, in turn.
std::shared_ptr<Source> lockedSource(std::shared_ptr<Source> source);

} // namespace fftx

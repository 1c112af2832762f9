#pragma once

#include "formats/containers/Container.h"

namespace fftx {

/// A sample rate or a time step that was saved as a number beside an array.
struct StatedStep {
    double seconds = 0;
    /// The number's name.
    std::string name;
    /// It is a step with no unit, and was taken as seconds.
    bool isBare = false;
};

/// The nearest "time_unit" or the like; empty if there is none.
std::string timeUnitAround(const Container& container, const StoredArray& array);

/// The nearest one: an attribute of the array, then a scalar or an attribute of its group, then of those around it.
std::optional<StatedStep> statedStepOf(const Container& container, const StoredArray& array);

/// The spacing along x, y or z, from an attribute "dx", or a scalar such as "dx" or "pixel_size_um" beside the array.
std::optional<Axis> statedSpacingOf(const Container& container, const StoredArray& array, char letter);

} // namespace fftx

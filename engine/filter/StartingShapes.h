#pragma once

#include "filter/FilterSettings.h"
#include "filter/Stack.h"

// The shapes that a mask starts with when the user picks one by name.
namespace fftx {

/// "lowpass", "notch" and so on; or "none" or "several".
std::string shapeName(const MaskShapes& shapes);

/// That shape alone, at round frequencies that suit the grid, or at those of its opposite in `before`.
MaskShapes startingShapes(std::string_view name, const FrequencyGrid& grid, const MaskShapes& before);

/// Each further notch starts somewhere else.
Notch startingNotch(const FrequencyGrid& grid, std::size_t count);

/// The nearest multiple of the power of ten below `resolution`, so that the value reads well in a command.
double roundedTo(double value, double resolution);

} // namespace fftx

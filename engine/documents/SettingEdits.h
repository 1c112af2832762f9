#pragma once

#include "documents/Draft.h"

// Changes that touch several settings at once, and what the settings mean for the data and the hardware.
namespace fftx {

/// What the window shows when it is given nothing.
Settings exampleSettings();

/// Replaces the source. What was chosen to fit the old data goes; device, window function and colours stay.
/// From a file to a generator, it goes back to the plain transform.
void changeSource(Settings& settings, SourceSettings source);
/// Drops the choices that name axes or depend on their lengths.
void forgetShapeChoices(Settings& settings);

/// The data's axes that the settings transform, in their order. Empty if the settings name an axis that it lacks.
std::vector<int> transformedAxes(const Settings& settings, const Dataset& data);
void setAxisTransformed(Settings& settings, const Dataset& data, int axis, bool isTransformed);

/// The axes that the transform works with, without that of the channels: those of the grid, where uneven times were put
/// on one. They are the file's own if there is no job.
std::vector<Axis> sampledAxes(const Draft& draft);

/// Unset before the inventory, and where no device matches.
std::optional<DeviceInfo> chosenDevice(const std::optional<Inventory>& inventory, const DeviceSettings& settings);
/// The settings with the default in place of a device or library that the inventory lacks.
DeviceSettings availableHardware(DeviceSettings settings, const std::optional<Inventory>& inventory);

} // namespace fftx

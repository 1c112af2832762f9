#pragma once

#include "documents/Project.h"
#include "paint/Figure.h"
#include "pipeline/Reports.h"
#include "state/Outcome.h"

// Changes that touch several settings at once, and questions that several panels ask.
namespace fftx {

/// What the window shows when it is given nothing.
Settings exampleSettings();

/// Replaces the source. What was chosen to fit the old data goes; device, window function and colours stay.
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

QString gapRemedyTitle(GapRemedy remedy);

Project projectOf(const Settings& settings, const Zoom& zoom, const std::optional<Settings>& pinned,
                  const std::shared_ptr<const PinnedResult>& pinnedResult);
Zoom zoomOf(const Project& project);
/// The start of the names offered for saved files: the data file's, or the generator's.
QString fileStem(const Settings& settings);

} // namespace fftx

#pragma once

#include "scene/Scene.h"

namespace fftx {

struct MeasuredDistortion;

/// Gives the magnitude plot the energy, the distortion, the band power and the cursors that the view asks for.
void addGauges(const Scene& scene, PlotPlan& plan);

// The same readings serve the window and the `spectrum` command.

std::vector<GaugeReading> distortionReadings(const Result& result, const MeasuredDistortion& distortion);
/// `power` is one of bandPowers(), for the view's band and for samples in `dataUnit`.
std::vector<GaugeReading> bandReadings(const Result& result, const ViewSettings& view, double power,
                                       const std::string& dataUnit);

} // namespace fftx

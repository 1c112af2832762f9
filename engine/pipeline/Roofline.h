#pragma once

#include "analysis/Chart.h"
#include "pipeline/DeviceRates.h"
#include "pipeline/Reports.h"

#include <optional>

namespace fftx {

struct TimedTransform {
    /// Normalised.
    TransformSpec spec;
    RouteReport route;
    TimingReport timing;
};

/// The GFLOPS that the rates allow, against operations for each byte of input and output. The transform is placed on it
/// if it ran on that device.
Chart rooflineChart(const DeviceRates& rates, const std::optional<TimedTransform>& transform);

} // namespace fftx

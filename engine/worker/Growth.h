#pragma once

#include "worker/WorkerPipeline.h"

namespace fftx {

/// Follows the jobs of one worker, and says when it is due to be replaced.
class Growth {
public:
    explicit Growth(const RecyclingLimits& limits) : m_limits(limits) {}

    /// To be called before each job. `residentBytes` asks the system about the worker.
    bool isDueBefore(const Job& job, const std::function<std::optional<double>()>& residentBytes);

private:
    RecyclingLimits m_limits;
    int m_transforms = 0;
    std::tuple<Shape, TransformSettings, DeviceSettings> m_latest;
    /// What the worker may hold for the latest transform.
    double m_dataBytes = 0;
    std::optional<double> m_firstBytes;
};

} // namespace fftx

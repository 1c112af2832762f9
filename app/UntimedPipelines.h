#pragma once

#include "pipeline/Pipeline.h"
#include "settings/Settings.h"

namespace fftx {

/// Where commands run that report no timing. Without a GPU, compiling for OpenCL would only keep them waiting.
class UntimedPipelines {
public:
    UntimedPipelines();

    /// With FFTW chosen if there is no GPU, and the settings name no library or device.
    Settings settled(Settings settings);
    /// Only OpenCL, for its shelter, and another host need a worker process.
    Pipeline& suiting(const Job& job) const;

private:
    std::unique_ptr<Pipeline> m_local;
    std::unique_ptr<Pipeline> m_worker;
    std::optional<Inventory> m_inventory;
};

} // namespace fftx

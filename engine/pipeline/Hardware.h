#pragma once

#include "backends/Registry.h"
#include "pipeline/Reports.h"
#include "plan/Program.h"
#include "settings/JobSettings.h"

#include <map>

namespace fftx {

/// Where a job is to run.
struct HardwareChoice {
    Backend backend = Backend::ClFft;
    /// Null if nothing needs OpenCL.
    std::shared_ptr<ClCompute> device;
    bool hasDouble = true;
    /// Set if the default back end had to give way.
    std::string notice;
};

/// Opens devices and libraries as jobs ask for them, and keeps them, with their compiled kernels.
class Hardware {
public:
    static Inventory inventory();

    HardwareChoice place(const DeviceSettings& settings, bool hasCustomCode);
    Executor executor(const Candidate& candidate, const HardwareChoice& chosen);

private:
    struct OpenLibrary {
        Candidate candidate;
        std::shared_ptr<ClCompute> device;
        std::shared_ptr<Library> library;
    };

    std::map<int, std::shared_ptr<ClCompute>> m_devices;
    std::vector<OpenLibrary> m_libraries;
};

} // namespace fftx

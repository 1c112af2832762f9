#include "UntimedPipelines.h"

#include "Console.h"
#include "compute/opencl/DeviceMerit.h"
#include "worker/WorkerPipeline.h"

namespace fftx {

UntimedPipelines::UntimedPipelines() : m_local(makeLocalPipeline()), m_worker(makeWorkerPipeline()) {}

Settings UntimedPipelines::settled(Settings settings) {
    if (!settings.device.backend && settings.device.device.empty() && lacksGpu(settings.device))
        settings.device.backend = Backend::Fftw;
    return settings;
}

Pipeline& UntimedPipelines::suiting(const Job& job) const {
    const bool needsOpenCl = job.device.backend != Backend::Fftw || job.transform.hasCustomCode();
    return needsOpenCl || !job.device.remote.empty() ? *m_worker : *m_local;
}

bool UntimedPipelines::lacksGpu(const DeviceSettings& device) {
    if (!m_lacksGpu) {
        const Inventory inventory = m_worker->inventoryOf(device, consoleProgress());
        // Where every device is unusable, the pipeline's own notice tells the user why.
        m_lacksGpu = inventory.advice.empty() ? !isRealGpu(chooseDevice(inventory.devices)) : inventory.devices.empty();
    }
    return *m_lacksGpu;
}

} // namespace fftx

#include "UntimedPipelines.h"

#include "Console.h"
#include "pipeline/Overview.h"
#include "worker/WorkerPipeline.h"

namespace fftx {

UntimedPipelines::UntimedPipelines() : m_local(makeLocalPipeline()), m_worker(makeWorkerPipeline()) {}

Settings UntimedPipelines::settled(Settings settings) {
    DeviceSettings& device = settings.device;
    if (device.backend || !device.device.empty())
        return settings;
    if (!m_inventory)
        m_inventory = m_worker->inventoryOf(device, consoleProgress());
    device = untimedDevice(device, *m_inventory);
    return settings;
}

Pipeline& UntimedPipelines::suiting(const Job& job) const {
    const bool needsOpenCl = job.device.backend != Backend::Fftw || job.transform.hasCustomCode();
    return needsOpenCl || !job.device.remote.empty() ? *m_worker : *m_local;
}

} // namespace fftx

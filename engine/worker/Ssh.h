#pragma once

#include "worker/WorkerPipeline.h"

class QProcess;

namespace fftx {

/// Sets the process up to run the worker on `device.remote`. Throws ErrorCode::Usage for what is no host's name.
void prepareSsh(QProcess& process, const DeviceSettings& device);

/// Why ssh ended, from its exit status (unset if it was killed) and its last words. Unset where the link was sound and
/// the worker itself stopped.
std::optional<LinkError> sshFailure(const DeviceSettings& device, bool hasGreeted, std::optional<int> status,
                                    const std::string& lastWords);

} // namespace fftx

#pragma once

#include "backends/Candidate.h"
#include "backends/Library.h"
#include "core/Backends.h"

#include <fftexplorer/Device.h>

namespace fftx {

class ClCompute;

/// `device` is needed only where usesOpenCl(). Throws ErrorCode::Unsupported if the library is not available.
std::shared_ptr<Library> makeLibrary(const Candidate& candidate, const std::shared_ptr<ClCompute>& device);

/// Throws ErrorCode::Unsupported, with the reason, if the library is not available.
std::string libraryVersion(Backend backend);
bool isAvailable(Backend backend);

} // namespace fftx

#pragma once

#include "backends/Library.h"
#include "core/Backends.h"

#include <fftexplorer/Device.h>

namespace fftx {

class ClCompute;

/// A library with its options: one entrant when Backend::Auto is tuned.
struct Candidate {
    Backend backend = Backend::ClFft;
    Twiddles twiddles = Twiddles::Table;
    /// VkFFT's aims for the bytes of a coalesced access and the items of a work group; zero leaves its own.
    int coalescedBytes = 0;
    int threads = 0;

    bool operator==(const Candidate&) const = default;
};

/// `device` is needed only where usesOpenCl(). Throws ErrorCode::Unsupported if the library is not available.
std::shared_ptr<Library> makeLibrary(const Candidate& candidate, const std::shared_ptr<ClCompute>& device);

/// Throws ErrorCode::Unsupported, with the reason, if the library is not available.
std::string libraryVersion(Backend backend);
bool isAvailable(Backend backend);

} // namespace fftx

#include "backends/Registry.h"

#include "backends/clfft/ClFft.h"
#include "backends/cufft/CuFft.h"
#include "backends/direct/Direct.h"
#include "backends/fftw/Fftw.h"
#include "backends/tiled/Tiled.h"
#include "backends/vkfft/VkFft.h"

namespace fftx {

#if !FFTX_HAS_VKFFT
std::string vkFftVersion() {
    throw Error(ErrorCode::Unsupported, "This build has no VkFFT.", "Build where its headers are installed.");
}
std::shared_ptr<Library> makeVkFft(const std::shared_ptr<ClCompute>&, const Candidate&) {
    return vkFftVersion(), nullptr;
}
#endif

#ifndef FFTX_CUDA_LIBRARY_DIR
std::string cuFftVersion() {
    throw Error(ErrorCode::Unsupported, "This build has no cuFFT.", "Build where the CUDA toolkit is installed.");
}
std::shared_ptr<Library> makeCuFft(const std::shared_ptr<ClCompute>&) {
    return cuFftVersion(), nullptr;
}
#endif

std::shared_ptr<Library> makeLibrary(const Candidate& candidate, const std::shared_ptr<ClCompute>& device) {
    switch (candidate.backend) {
    case Backend::ClFft: return makeClFft(device);
    case Backend::Fftw: return makeFftw(FftwPlanner::Estimate);
    case Backend::VkFft: return makeVkFft(device, candidate);
    case Backend::CuFft: return makeCuFft(device);
    case Backend::Direct: return makeDirectDft(device);
    case Backend::Tiled: return makeTiled(device, candidate);
    case Backend::Auto: break;
    }
    throw Error(ErrorCode::Usage, "'auto' is a choice among libraries, not a library.");
}

std::string libraryVersion(Backend backend) {
    switch (backend) {
    case Backend::ClFft: return clFftVersion();
    case Backend::Fftw: return fftwVersion();
    case Backend::VkFft: return vkFftVersion();
    case Backend::CuFft: return cuFftVersion();
    default: return "built in";
    }
}

bool isAvailable(Backend backend) {
    try {
        libraryVersion(backend);
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace fftx

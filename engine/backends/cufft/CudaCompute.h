#pragma once

#include "compute/Compute.h"

#include <dlfcn.h>

namespace fftx {

/// The first of these shared libraries that loads. It stays loaded, as CUDA's must.
void* loadCudaLibrary(const std::vector<std::string>& names, const std::string& advice);

template <class Function>
Function* cudaSymbol(void* library, const char* name) {
    void* symbol = dlsym(library, name);
    if (symbol == nullptr)
        throw Error(ErrorCode::Unsupported, std::string("NVIDIA's libraries lack ") + name + ".", "Update them.");
    return reinterpret_cast<Function*>(symbol);
}

// The extra step expands CUDA's own macros, which add the suffix of the current version to a name.
#define FFTX_STRINGIFY(name) #name
#define FFTX_CUDA_SYMBOL(library, name) cudaSymbol<decltype(name)>(library, FFTX_STRINGIFY(name))

/// CUDA memory on the default stream. Its one helper kernel makes plain copies; other remaps go through the host.
class CudaCompute : public Compute {
public:
    /// An empty name takes the first device.
    static std::shared_ptr<CudaCompute> open(const std::string& deviceName);
    /// Throws if there is no CUDA device.
    static void requireDriver();

    /// Makes the device current on the calling thread.
    virtual void activate() const = 0;
    static void* address(const BufferPtr& buffer);
};

} // namespace fftx

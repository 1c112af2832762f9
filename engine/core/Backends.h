#pragma once

#include <fftexplorer/Transform.h>

#include <array>
#include <string>
#include <string_view>

namespace fftx {

/// What every picker, option and sweep knows of a library. backends/Registry.cpp constructs it.
struct BackendFacts {
    Backend backend;
    /// On the command line and in files.
    std::string_view name;
    std::string_view title;
    bool usesOpenCl;
    std::string_view summary;
};

/// In the order in which they are offered.
inline constexpr auto backendTable = std::to_array<BackendFacts>({
    {Backend::ClFft, "clfft", "clFFT", true, "AMD's OpenCL library. It compiles kernels for each transform."},
    {Backend::VkFft, "vkfft", "VkFFT", true, "A newer OpenCL library, often several times as fast as clFFT."},
    {Backend::Tiled, "tiled", "Tiled", true, "Our own kernels, which cross memory only twice for most transforms."},
    {Backend::Auto, "auto", "Fastest", true, "Times the OpenCL libraries, and keeps the fastest that is accurate."},
    {Backend::CuFft, "cufft", "cuFFT", false, "NVIDIA's CUDA library."},
    {Backend::Fftw, "fftw", "FFTW", false, "Runs on the processor, with no OpenCL."},
    {Backend::Direct, "direct", "Direct DFT", true, "The definition, as a matrix product: N² work, for small lengths."},
});

constexpr const BackendFacts& factsOf(Backend backend) {
    for (const BackendFacts& facts : backendTable) {
        if (facts.backend == backend)
            return facts;
    }
    throw Error(ErrorCode::Usage, "There is no such library.");
}

constexpr auto enumNames(Backend) {
    std::array<std::string_view, backendTable.size()> names;
    for (const BackendFacts& facts : backendTable)
        names.at(static_cast<std::size_t>(facts.backend)) = facts.name;
    return names;
}

/// The library's name as people write it: "clFFT".
inline std::string displayName(Backend backend) {
    return std::string(factsOf(backend).title);
}

/// Whether the library runs on an OpenCL device.
constexpr bool usesOpenCl(Backend backend) {
    return factsOf(backend).usesOpenCl;
}

} // namespace fftx

#pragma once

#include "backends/vkfft/Butterfly.h"

#include <cstdint>
#include <string_view>

// Older versions of VkFFT use Winograd's butterflies for radix 11 and 13. Those save multiplications with large
// constants whose products cancel, which makes the error three times that of the other radices, and often more than
// the limit. Included before vkFFT.h, this puts plain sums in their place, as later versions have.

struct VkFftDetour {};

/// Lets VkFFT print its twiddles and butterfly, and then prints over the butterfly.
template <class Kernel>
auto inlineRadixKernelVkFFT(VkFftDetour, Kernel* kernel, const char* real, const char* integer, std::uint64_t radix,
                            std::uint64_t stageSize, std::uint64_t stageSizeSum, double stageAngle, char** registers) {
    const auto printOriginal = [&] {
        return inlineRadixKernelVkFFT(nullptr, kernel, real, integer, radix, stageSize, stageSizeSum, stageAngle,
                                      registers);
    };
    if (radix != 11 && radix != 13)
        return printOriginal();

    // VkFFT permutes values by renaming variables, so the inputs are named before it prints and the outputs after.
    const std::vector<std::string> inputs(kernel->locID, kernel->locID + radix);
    const std::string lastInput = inputs[0] + " = " + registers[0] + ";\n";
    const auto start = static_cast<std::size_t>(kernel->currentLen);
    const auto status = printOriginal();
    const std::size_t found = std::string_view(kernel->output, kernel->currentLen).find(lastInput, start);
    if (status != 0 || found == std::string_view::npos)
        return status;
    kernel->currentLen = static_cast<std::int64_t>(found + lastInput.size());
    return VkAppendLineFromInput(
        kernel, fftx::oddButterflySource(inputs, {registers, registers + radix}, real, stageAngle < 0).c_str());
}

// In VkFFT's calls the addition is a value, which selects the function above. In its definition the same words declare
// a pointer to a function, for which the call above passes null.
#define inlineRadixKernelVkFFT(...) inlineRadixKernelVkFFT(VkFftDetour(), __VA_ARGS__)

#include "RawLibraries.h"
#include "plan/Timing.h"

#define VKFFT_BACKEND 3
#include <vkFFT.h>

namespace fftx {

double rawVkFftMs(RawTransform& transform) {
    const TransformSpec& spec = transform.spec;
    const auto check = [](VkFFTResult result) {
        if (result != VKFFT_SUCCESS)
            throw Error(ErrorCode::Device, "VkFFT failed with status " + std::to_string(result) + ".");
    };
    std::uint64_t inputBytes = transform.input.getInfo<CL_MEM_SIZE>();
    std::uint64_t outputBytes = transform.output.getInfo<CL_MEM_SIZE>();
    const Shape inStrides = Layout::packed(spec.inputShape()).strides;
    const std::size_t rank = spec.shape.size() - 1;

    VkFFTConfiguration configuration{};
    configuration.FFTdim = rank;
    for (std::size_t axis = 0; axis < rank; ++axis) {
        configuration.size[axis] = spec.shape[rank - axis];
        configuration.inputBufferStride[axis] = inStrides[rank - axis - 1];
    }
    configuration.numberBatches = spec.shape.front();
    configuration.performR2C = spec.kind == Kind::R2C ? 1 : 0;
    configuration.doublePrecision = spec.precision == Precision::Double ? 1 : 0;
    configuration.useLUT = 1;
    configuration.makeForwardPlanOnly = 1;
    configuration.isInputFormatted = 1;
    configuration.device = &transform.device();
    configuration.context = &transform.context();
    configuration.inputBuffer = &transform.input();
    configuration.inputBufferSize = &inputBytes;
    configuration.buffer = &transform.output();
    configuration.bufferSize = &outputBytes;

    VkFFTApplication application{};
    check(initializeVkFFT(&application, configuration));
    const std::unique_ptr<VkFFTApplication, decltype(&deleteVkFFT)> owner(&application, deleteVkFFT);
    VkFFTLaunchParams launch{};
    launch.commandQueue = &transform.queue();
    return measure({[&] { check(VkFFTAppend(&application, -1, &launch)); }, [&] { transform.queue.finish(); }})
        .medianMs;
}

} // namespace fftx

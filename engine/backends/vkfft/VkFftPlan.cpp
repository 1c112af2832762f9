#include "backends/ClLibrary.h"
#include "backends/vkfft/VkFft.h"
#include "core/Lengths.h"

#include <clocale>
#include <cstdint>
#include <cstdio>

#ifdef FFTX_VKFFT_HAS_WINOGRAD
#include "backends/vkfft/ButterflyDetour.h"
#endif

// VkFFT switches the whole process's locale, and restores it from a pointer that the switch may have freed.
// KernelGeneration already gives this thread the "C" locale, so those calls can do nothing.
#define setlocale(category, locale) (static_cast<char*>(nullptr))
// VkFFT uses this for "any number of work groups". Each launch rounds it up in a double and cannot convert it back.
#pragma push_macro("UINT64_MAX")
#undef UINT64_MAX
#define UINT64_MAX (std::uint64_t{1} << 62)
// It prints a kernel that does not compile, and the log, on stdout. BuildWatch has the log.
#define printf(...) static_cast<void>(0)
#define VKFFT_BACKEND 3
#include <vkFFT.h>
#undef printf
#pragma pop_macro("UINT64_MAX")
#undef setlocale

namespace fftx {
namespace {

void checkVkFft(VkFFTResult result, const std::string& action) {
    if (result == VKFFT_ERROR_FAILED_TO_ALLOCATE)
        checkCl(CL_MEM_OBJECT_ALLOCATION_FAILURE, action);
    if (result == VKFFT_ERROR_UNSUPPORTED_RADIX || result == VKFFT_ERROR_UNSUPPORTED_FFT_LENGTH ||
        result == VKFFT_ERROR_UNSUPPORTED_FFT_LENGTH_R2C)
        throw Error(ErrorCode::Unsupported, "VkFFT cannot fit this length into the device's local memory.",
                    "Use another library or device.");
    if (result != VKFFT_SUCCESS)
        throw Error(ErrorCode::Device, action + " failed (VkFFT status " + std::to_string(result) + ").",
                    "Try another library.");
}

/// VkFFT keeps pointers to the members, so a plan never moves.
class VkFftPlan final : public PassPlan {
public:
    VkFftPlan(ClCompute& device, const Pass& pass, const VkFftShape& shape, const Candidate& options)
        : m_device(device.device()), m_context(device.context()), m_queue(device.queue()),
          m_isInverse(pass.direction == Direction::Inverse), m_returnsToInput(pass.kind == Kind::C2R && !pass.inPlace) {
        VkFFTConfiguration configuration = geometry(pass, shape);
        configuration.device = &m_device();
        configuration.context = &m_context();
        configuration.doublePrecision = pass.precision == Precision::Double ? 1 : 0;
        (m_isInverse ? configuration.makeInversePlanOnly : configuration.makeForwardPlanOnly) = 1;
        configuration.normalize = pass.hasInverseScale() ? 1 : 0;
        configuration.useLUT = options.twiddles == Twiddles::Table ? 1 : 0;
        configuration.coalescedMemory = options.coalescedBytes;
        configuration.aimThreads = options.threads;
        // Merged pairs of real rows are read out of bounds by c2r, and wherever a row is left over.
        const Index rows = shape.dimensions.size() > 1 ? shape.dimensions[1].length : shape.batch;
        const bool mayMerge =
            pass.kind == Kind::R2C && rows % 2 == 0 && largestPrimeFactor(shape.dimensions[0].length) <= 13;
        configuration.disableMergeSequencesR2C = mayMerge ? 0 : 1;
        const KernelGeneration generation;
        checkVkFft(initializeVkFFT(&m_application, configuration), "Planning with VkFFT"); // It cleans up on failure.
    }
    VkFftPlan(const VkFftPlan&) = delete;
    VkFftPlan& operator=(const VkFftPlan&) = delete;
    ~VkFftPlan() override { deleteVkFFT(&m_application); }

    void enqueue(const Memory& in, const Memory& out) override {
        m_main = ClCompute::handle((m_returnsToInput ? in : out).values)();
        m_separate = ClCompute::handle((m_returnsToInput ? out : in).values)();
        VkFFTLaunchParams launch{};
        launch.commandQueue = &m_queue();
        launch.buffer = &m_main;
        launch.inputBuffer = &m_separate;
        checkVkFft(VkFFTAppend(&m_application, m_isInverse ? 1 : -1, &launch), "Running VkFFT");
    }

    std::string source() const {
        const VkFFTPlan& plan = *(m_isInverse ? m_application.localFFTPlan_inverse : m_application.localFFTPlan);
        std::string text;
        for (std::uint64_t axis = 0; axis < m_application.configuration.FFTdim; ++axis) {
            for (std::uint64_t pass = 0; pass < plan.numAxisUploads[axis]; ++pass)
                text += "// Axis " + std::to_string(axis) + ", pass " + std::to_string(pass) + "\n" +
                        cl::Program(plan.axes[axis][pass].program, true).getInfo<CL_PROGRAM_SOURCE>() + "\n";
        }
        return text;
    }

private:
    /// The main buffer holds the complex side. Out of place, the separate one holds the input, or c2r's real output.
    VkFFTConfiguration geometry(const Pass& pass, const VkFftShape& shape) {
        VkFFTConfiguration configuration{};
        configuration.FFTdim = shape.dimensions.size();
        configuration.numberBatches = shape.batch;
        configuration.performR2C = pass.kind == Kind::C2C ? 0 : 1;
        std::uint64_t mainCount = 1;
        std::uint64_t separateCount = 1;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto dimension = axis < shape.dimensions.size() ? shape.dimensions[axis] : VkFftShape::Dimension{};
            configuration.size[axis] = dimension.length;
            configuration.omitDimension[axis] = dimension.omitted ? 1 : 0;
            mainCount *= axis == 0 && pass.kind != Kind::C2C ? dimension.length / 2 + 1 : dimension.length;
            separateCount *= dimension.length;
            configuration.bufferStride[axis] = mainCount;
            configuration.inputBufferStride[axis] = pass.inPlace ? 0 : separateCount;
        }
        const Index complexBytes = pass.precision == Precision::Double ? 16 : 8;
        m_mainBytes = mainCount * shape.batch * complexBytes;
        m_separateBytes = separateCount * shape.batch * complexBytes / (pass.kind == Kind::C2C ? 1 : 2);
        configuration.bufferSize = &m_mainBytes;
        configuration.inputBufferSize = &m_separateBytes;
        configuration.isInputFormatted = pass.inPlace ? 0 : 1;
        configuration.inverseReturnToInputBuffer = m_returnsToInput ? 1 : 0;
        return configuration;
    }

    cl::Device m_device;
    cl::Context m_context;
    cl::CommandQueue m_queue;
    bool m_isInverse;
    bool m_returnsToInput;
    std::uint64_t m_mainBytes = 0;
    std::uint64_t m_separateBytes = 0;
    cl_mem m_main = nullptr;
    cl_mem m_separate = nullptr;
    VkFFTApplication m_application{};
};

} // namespace

std::unique_ptr<PassPlan> planVkFft(ClCompute& device, const Pass& pass, const VkFftShape& shape,
                                    const Candidate& options) {
    return std::make_unique<VkFftPlan>(device, pass, shape, options);
}

std::string vkFftKernelSource(ClCompute& device, const Pass& pass, const VkFftShape& shape, const Candidate& options) {
    return VkFftPlan(device, pass, shape, options).source();
}

std::string vkFftVersion() {
    const int version = VkFFTGetVersion();
    return std::to_string(version / 10000) + "." + std::to_string(version / 100 % 100) + "." +
           std::to_string(version % 100);
}

} // namespace fftx

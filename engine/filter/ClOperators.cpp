#include "compute/opencl/ClCompute.h"
#include "compute/opencl/ClSource.h"
#include "core/DTypes.h"
#include "filter/Operators.h"

#include <fmt/format.h>

namespace fftx {
namespace {

constexpr const char* operatorsKernelText =
#include "Operators.cl.inc"
    ;

cl_int4 tripleArgument(Triple triple, Index fourth = 0) {
    return {{cl_int(triple[2]), cl_int(triple[1]), cl_int(triple[0]), cl_int(fourth)}};
}

cl_int4 stackArgument(const Tensor& tensor) {
    return tripleArgument(tensor.stack.lengths, tensor.stack.batch);
}

Index piecesToCover(Index count, Index piece) {
    return (count + piece - 1) / piece;
}

class ClOperators final : public Operators {
public:
    ClOperators(std::shared_ptr<ClCompute> device, DType sampleType)
        : m_device(std::move(device)), m_sampleType(sampleType) {}

    void gather(const Tensor& from, const Tensor& to, Triple shift, Boundary boundary) override {
        m_device->launch(kernel("gather"), groupsFor(to), handle(from), stackArgument(from), handle(to),
                         stackArgument(to), tripleArgument(shift), cl_int(boundary));
    }

    void correlate(const Tensor& from, const Tensor& taps, const Tensor& to, Triple lead, Boundary boundary,
                   const Progress&) override {
        // Every tile fits in 32 KiB, the least local memory that OpenCL promises.
        const Triple lengths = to.stack.lengths;
        const bool isLine = lengths[1] == 1;
        const Index groupX = isLine ? ClCompute::clGroupSize : 32;
        const Index groupY = ClCompute::clGroupSize / groupX;
        const Index sums = m_sampleType == DType::Complex128 ? 1 : 4;
        const std::string tiling = fmt::format(
            "#define GROUP_X {}\n#define GROUP_Y {}\n#define SUMS {}\n#define CHUNK_X {}\n#define CHUNK_Y {}\n", groupX,
            groupY, sums, groupX, isLine ? 1 : 16);
        const Index groups =
            piecesToCover(lengths[2], groupX * sums) * piecesToCover(lengths[1], groupY) * lengths[0] * to.stack.batch;
        m_device->launch(kernel("correlate", tiling), groups, handle(from), stackArgument(from), handle(taps),
                         stackArgument(taps), handle(to), tripleArgument(lead), cl_int(boundary));
    }

    void subtract(const Tensor& a, const Tensor& b, const Tensor& to) override { zip("subtract", a, b, to); }
    void applyGain(const Tensor& bins, const Tensor& gain, const Tensor& to) override {
        zip("applyGain", bins, gain, to);
    }
    void applyGainWithRamps(const Tensor& bins, const Tensor& gain, const Tensor& ramps, const Tensor& heights,
                            const Tensor& to) override {
        m_device->launch(kernel("applyGainWithRamps"), groupsFor(to), handle(bins), handle(gain), handle(ramps),
                         handle(heights), handle(to), stackArgument(to));
    }
    void combine(BinRule rule, const Tensor& a, const Tensor& b, const Tensor& to, double roundOff) override {
        zip("combine", a, b, to, cl_int(rule), cl_float(roundOff));
    }

private:
    static const cl::Buffer& handle(const Tensor& tensor) { return ClCompute::handle(tensor.buffer); }
    static Index groupsFor(const Tensor& tensor) { return piecesToCover(tensor.stack.size(), ClCompute::clGroupSize); }

    template <class... Rest>
    void zip(const char* name, const Tensor& a, const Tensor& b, const Tensor& to, Rest... rest) {
        m_device->launch(kernel(name), groupsFor(to), handle(a), handle(b), handle(to), cl_int(a.stack.size()),
                         cl_int(b.stack.size()), rest...);
    }

    cl::Kernel& kernel(const char* name, const std::string& definitions = {}) {
        cl::Kernel& made = m_kernels[name + definitions];
        if (made() == nullptr)
            made = m_device->kernel(fmt::format("{}typedef {} value;\n#define IS_COMPLEX {:d}\n{}{}",
                                                clPrecisionPrelude(precisionOf(m_sampleType)), clTypeName(m_sampleType),
                                                isComplex(m_sampleType), definitions, operatorsKernelText),
                                    name);
        return made;
    }

    std::shared_ptr<ClCompute> m_device;
    DType m_sampleType;
    std::map<std::string, cl::Kernel> m_kernels;
};

} // namespace

std::unique_ptr<Operators> makeClOperators(std::shared_ptr<ClCompute> device, DType sampleType) {
    return std::make_unique<ClOperators>(std::move(device), sampleType);
}

} // namespace fftx

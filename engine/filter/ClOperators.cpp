#include "compute/opencl/ClCompute.h"
#include "compute/opencl/ClSource.h"
#include "core/DTypes.h"
#include "filter/Operators.h"

#include <fmt/format.h>

#include <algorithm>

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

/// See the correlate kernel.
struct CorrelationTiling {
    Index groupX = 1, groupY = 1, sums = 1, chunkX = 1, chunkY = 1;

    Index tileValues() const { return (groupY + chunkY - 1) * (groupX * sums + chunkX); }
    std::string definitions() const {
        return fmt::format(
            "#define GROUP_X {}\n#define GROUP_Y {}\n#define SUMS {}\n#define CHUNK_X {}\n#define CHUNK_Y {}\n", groupX,
            groupY, sums, chunkX, chunkY);
    }
};

/// Starts from a tile that fits in 32 KiB, and shrinks it for less.
CorrelationTiling correlationTiling(const GroupLimits& limits, DType sampleType, bool isLine) {
    const Index groupX = isLine ? limits.items : std::min<Index>(limits.items, 32);
    CorrelationTiling tiling{groupX, limits.items / groupX, sampleType == DType::Complex128 ? 1 : 4,
                             std::max<Index>(groupX, 16), isLine ? 1 : 16};
    for (Index* size : {&tiling.sums, &tiling.chunkY, &tiling.groupY, &tiling.chunkX, &tiling.groupX}) {
        const Index least = size == &tiling.chunkX ? 16 : 1;
        while (*size > least && !limits.holds(tiling.tileValues() * elementBytes(sampleType)))
            *size /= 2;
    }
    return tiling;
}

class ClOperators final : public Operators {
public:
    ClOperators(std::shared_ptr<ClCompute> device, DType sampleType)
        : m_device(std::move(device)), m_sampleType(sampleType) {}

    void gather(const Tensor& from, const Tensor& to, Triple shift, Boundary boundary) override {
        launchOver(to, "gather", handle(from), stackArgument(from), handle(to), stackArgument(to),
                   tripleArgument(shift), cl_int(boundary));
    }

    void correlate(const Tensor& from, const Tensor& taps, const Tensor& to, Triple lead, Boundary boundary,
                   const Progress&) override {
        const Triple lengths = to.stack.lengths;
        auto& [kernel, tiling] = correlator(lengths[1] == 1);
        const Index groups = piecesToCover(lengths[2], tiling.groupX * tiling.sums) *
                             piecesToCover(lengths[1], tiling.groupY) * lengths[0] * to.stack.batch;
        m_device->launch(kernel, groups, handle(from), stackArgument(from), handle(taps), stackArgument(taps),
                         handle(to), tripleArgument(lead), cl_int(boundary));
    }

    void subtract(const Tensor& a, const Tensor& b, const Tensor& to) override { zip("subtract", a, b, to); }
    void applyGain(const Tensor& bins, const Tensor& gain, const Tensor& to) override {
        zip("applyGain", bins, gain, to);
    }
    void applyGainWithRamps(const Tensor& bins, const Tensor& gain, const Tensor& ramps, const Tensor& heights,
                            const Tensor& to) override {
        launchOver(to, "applyGainWithRamps", handle(bins), handle(gain), handle(ramps), handle(heights), handle(to),
                   stackArgument(to));
    }
    void combine(BinRule rule, const Tensor& a, const Tensor& b, const Tensor& to, double roundOff) override {
        zip("combine", a, b, to, cl_int(rule), cl_float(roundOff));
    }

private:
    struct Correlator {
        ClKernel kernel;
        CorrelationTiling tiling;
    };

    static const cl::Buffer& handle(const Tensor& tensor) { return ClCompute::handle(tensor.buffer); }

    template <class... Rest>
    void zip(const char* name, const Tensor& a, const Tensor& b, const Tensor& to, Rest... rest) {
        launchOver(to, name, handle(a), handle(b), handle(to), cl_int(a.stack.size()), cl_int(b.stack.size()), rest...);
    }

    /// One work item for each element of the tensor.
    template <class... Arguments>
    void launchOver(const Tensor& tensor, const char* name, const Arguments&... arguments) {
        ClKernel& kernel = m_kernels[name];
        if (kernel.handle() == nullptr)
            kernel = m_device->kernel(name, [&](const GroupLimits& limits) {
                return KernelText{source({}), limits.items};
            });
        m_device->launch(kernel, kernel.groupsFor(tensor.stack.size()), arguments...);
    }

    Correlator& correlator(bool isLine) {
        Correlator& made = m_correlators[isLine];
        if (made.kernel.handle() == nullptr)
            made.kernel = m_device->kernel("correlate", [&](const GroupLimits& limits) {
                made.tiling = correlationTiling(limits, m_sampleType, isLine);
                return KernelText{source(made.tiling.definitions()), made.tiling.groupX * made.tiling.groupY};
            });
        return made;
    }

    std::string source(const std::string& definitions) const {
        return fmt::format("{}typedef {} value;\n#define IS_COMPLEX {:d}\n{}{}",
                           clPrecisionPrelude(precisionOf(m_sampleType)), clTypeName(m_sampleType),
                           isComplex(m_sampleType), definitions, operatorsKernelText);
    }

    std::shared_ptr<ClCompute> m_device;
    DType m_sampleType;
    std::map<std::string, ClKernel> m_kernels;
    /// By whether the data is a line.
    std::map<bool, Correlator> m_correlators;
};

} // namespace

std::unique_ptr<Operators> makeClOperators(std::shared_ptr<ClCompute> device, DType sampleType) {
    return std::make_unique<ClOperators>(std::move(device), sampleType);
}

} // namespace fftx

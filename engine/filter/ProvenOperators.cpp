#include "filter/ProvenOperators.h"

#include "analysis/Accuracy.h"
#include "compute/host/HostCompute.h"
#include "compute/opencl/ClCompute.h"
#include "core/DTypes.h"
#include "plan/Noise.h"
#include "plan/Reference.h"
#include "plan/Trial.h"

#include <fmt/format.h>

namespace fftx {
namespace {

/// Each takes several work groups, of which the last is not full.
constexpr Stack trialVolume{2, {2, 9, 135}};
constexpr Stack trialLines{1, {2, 1, 1100}};

class ProvenOperators final : public Operators {
public:
    ProvenOperators(const std::shared_ptr<ClCompute>& device, DType sampleType)
        : m_device(device), m_sample(sampleType), m_bin(complexType(precisionOf(sampleType))),
          m_operators(makeClOperators(device, sampleType)) {}

    void gather(const Tensor& from, const Tensor& to, Triple shift, Boundary boundary) override {
        prove("gather", boundary, {{trialVolume, m_sample}, {{2, {2, 7, 120}}, m_sample}},
              [&](Operators& operators, const Tensors& t) {
                  operators.gather(t[1], t[0], {1, 1, 5}, boundary);
              });
        m_operators->gather(from, to, shift, boundary);
    }

    void correlate(const Tensor& from, const Tensor& taps, const Tensor& to, Triple lead, Boundary boundary,
                   const Progress& progress) override {
        const bool isLine = to.stack.lengths[1] == 1; // Lines have a kernel of their own.
        const Stack& stack = isLine ? trialLines : trialVolume;
        prove(isLine ? "correlate lines" : "correlate", boundary,
              {{stack, m_sample}, {stack, m_sample}, {{1, {2, isLine ? 1 : 2, 3}}, m_sample}},
              [&](Operators& operators, const Tensors& t) {
                  operators.correlate(t[1], t[2], t[0], {1, 0, 1}, boundary, progress);
              });
        m_operators->correlate(from, taps, to, lead, boundary, progress);
    }

    void subtract(const Tensor& a, const Tensor& b, const Tensor& to) override {
        prove("subtract", 0, Operands(3, {trialVolume, m_sample}),
              [](Operators& operators, const Tensors& t) { operators.subtract(t[1], t[2], t[0]); });
        m_operators->subtract(a, b, to);
    }

    void applyGain(const Tensor& bins, const Tensor& gain, const Tensor& to) override {
        prove("gain", 0, {trialBins(), trialBins(), trialGain()},
              [](Operators& operators, const Tensors& t) { operators.applyGain(t[1], t[2], t[0]); });
        m_operators->applyGain(bins, gain, to);
    }

    void applyGainWithRamps(const Tensor& bins, const Tensor& gain, const Tensor& ramps, const Tensor& heights,
                            const Tensor& to) override {
        prove(
            "ramps", 0, {trialBins(), trialBins(), trialGain(), trialBins(), trialBins()},
            [](Operators& operators, const Tensors& t) { operators.applyGainWithRamps(t[1], t[2], t[3], t[4], t[0]); });
        m_operators->applyGainWithRamps(bins, gain, ramps, heights, to);
    }

    void combine(BinRule rule, const Tensor& a, const Tensor& b, const Tensor& to, double roundOff) override {
        prove("combine", rule, Operands(3, trialBins()),
              [&](Operators& operators, const Tensors& t) { operators.combine(rule, t[1], t[2], t[0], 0); });
        m_operators->combine(rule, a, b, to, roundOff);
    }

private:
    struct Operand {
        Stack stack;
        DType dtype;
    };
    using Operands = std::vector<Operand>;
    using Tensors = std::vector<Tensor>;

    Operand trialBins() const { return {trialVolume, m_bin}; }
    Operand trialGain() const { return {{1, trialVolume.lengths}, realType(precisionOf(m_sample))}; }

    /// `call` gets noise for each operand, and writes to the first.
    template <class Variant>
    void prove(const char* name, Variant variant, const Operands& operands,
               const std::function<void(Operators&, const Tensors&)>& call) {
        const auto result = [&](Compute& compute, Operators& operators, std::uint64_t seed) {
            Tensors tensors;
            for (const auto& [stack, dtype] : operands)
                tensors.push_back({compute.receive(noiseIn({dtype, Layout::packed(stack.shape())}, ++seed)), stack});
            call(operators, tensors);
            return compute.release(tensors[0].buffer, {operands[0].dtype, Layout::packed(operands[0].stack.shape())});
        };
        proveOnce(m_device->limits(),
                  fmt::format("operator {} {} {}", name, static_cast<int>(variant), static_cast<int>(m_sample)),
                  16 * epsilonOf(precisionOf(m_sample)), [&](std::uint64_t seed) {
                      return deviationOf(result(*m_device, *m_operators, seed),
                                         result(*hostCompute(), *makeHostOperators(m_sample), seed))
                          .relativeL2;
                  });
    }

    std::shared_ptr<Compute> m_device;
    DType m_sample;
    DType m_bin;
    std::unique_ptr<Operators> m_operators;
};

} // namespace

std::unique_ptr<Operators> makeProvenOperators(const std::shared_ptr<ClCompute>& device, DType sampleType) {
    return std::make_unique<ProvenOperators>(device, sampleType);
}

} // namespace fftx

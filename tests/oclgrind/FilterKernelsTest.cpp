#include "analysis/SectionLine.h"
#include "compute/host/HostCompute.h"
#include "core/DTypes.h"
#include "filter/Operators.h"
#include "jobs/FilterJob.h"
#include "oclgrind/Oclgrind.h"
#include "pipeline/Pipeline.h"
#include "settings/SettingFields.h"

namespace fftx {
namespace {

class OclgrindFilters : public Oclgrind {
protected:
    /// The operands, followed by the result.
    using Tensors = std::vector<Tensor>;
    using Operation = std::function<void(Operators&, const Tensors&)>;
    struct Operand {
        DType dtype;
        Stack stack;
    };

    /// Runs it on noise, on the device and on the host.
    void expectAsOnTheHost(DType sampleType, const std::vector<Operand>& operands, const Operand& result,
                           const Operation& operation) {
        const auto resultOn = [&](Compute& compute, Operators& operators) {
            Tensors tensors;
            tensors.reserve(operands.size() + 1);
            for (const auto& [dtype, stack] : operands)
                tensors.push_back({compute.receive(seededNoise(dtype, stack.shape(), tensors.size())), stack});
            const Storage storage{result.dtype, Layout::packed(result.stack.shape())};
            tensors.push_back({compute.allocate(bufferBytes(storage)), result.stack});
            operation(operators, tensors);
            return compute.release(tensors.back().buffer, storage);
        };
        EXPECT_TRUE(agree(resultOn(*strictDevice(), *makeClOperators(strictDevice(), sampleType)),
                          resultOn(*hostCompute(), *makeHostOperators(sampleType))));
    }

    void expectCorrelation(DType dtype, const Stack& data, Triple taps, Boundary boundary) {
        expectAsOnTheHost(dtype, {{dtype, data}, {dtype, {1, taps}}}, {dtype, data},
                          [&](Operators& on, const Tensors& t) {
                              on.correlate(t[0], t[1], t[2], {taps[0] / 2, taps[1] / 2, taps[2] / 2}, boundary, {});
                          });
    }

    /// 270 elements, which end within a second group.
    const Stack m_batch{2, {3, 5, 9}};
    const Stack m_member{1, m_batch.lengths};
};

TEST_F(OclgrindFilters, GatherAndSubtract) {
    for (const DType dtype : {DType::Float32, DType::Complex128}) {
        for (const Boundary boundary : {Boundary::Zero, Boundary::Clamp, Boundary::Wrap})
            expectAsOnTheHost(dtype, {{dtype, {2, {2, 3, 4}}}}, {dtype, m_batch}, [&](Operators& on, const Tensors& t) {
                on.gather(t[0], t[1], {1, -1, 2}, boundary);
            });
        expectAsOnTheHost(dtype, {{dtype, m_batch}, {dtype, m_member}}, {dtype, m_batch},
                          [](Operators& on, const Tensors& t) { on.subtract(t[0], t[1], t[2]); });
    }
}

TEST_F(OclgrindFilters, GainsRampsAndEveryRuleForBins) {
    const Operand bins{DType::Complex64, m_batch};
    const Operand gain{DType::Float32, m_member};
    expectAsOnTheHost(DType::Float32, {bins, gain}, bins,
                      [](Operators& on, const Tensors& t) { on.applyGain(t[0], t[1], t[2]); });
    const Operand ramps{DType::Complex64, {1, {1, 1, 9 + 5 + 3}}};
    const Operand heights{DType::Complex64, {1, {1, 1, 270 / 9 + 270 / 5 + 270 / 3}}};
    expectAsOnTheHost(DType::Float32, {bins, gain, ramps, heights}, bins,
                      [](Operators& on, const Tensors& t) { on.applyGainWithRamps(t[0], t[1], t[2], t[3], t[4]); });
    for (const BinRule rule : {BinRule::Correlate, BinRule::Magnitude, BinRule::Phase, BinRule::Swap})
        expectAsOnTheHost(DType::Float32, {bins, {DType::Complex64, m_member}}, bins,
                          [&](Operators& on, const Tensors& t) { on.combine(rule, t[0], t[1], t[2], 0.1); });
}

TEST_F(OclgrindFilters, CorrelationOverSeveralTiles) {
    expectCorrelation(DType::Float32, {1, {1, 9, 130}}, {1, 2, 1}, Boundary::Zero);
    expectCorrelation(DType::Complex64, {1, {1, 1, 1030}}, {1, 1, 3}, Boundary::Clamp);
    expectCorrelation(DType::Complex128, {2, {2, 3, 4}}, {2, 1, 2}, Boundary::Wrap);
}

TEST_F(OclgrindFilters, CorrelationWithTapsInSeveralChunks) {
    expectCorrelation(DType::Float32, {1, {1, 3, 5}}, {1, 17, 1}, Boundary::Wrap);
    expectCorrelation(DType::Complex128, {1, {1, 3, 5}}, {1, 1, 33}, Boundary::Clamp);
}

TEST_F(OclgrindFilters, ThePipelineGivesFftwsResultsAndFrames) {
    const Array data = seededNoise(DType::Float32, {6, 8});
    const FrameRequest image = wholeRequest(plainSection({1, 1, 6, 8}, 3, 2), Quantity::MeanReal);
    const FilterQuery query{.fetchesResult = true};
    const auto frameOf = [&](Pipeline& from, const FilterJob& job, FilterStage stage) {
        return from.answer({{{product::Filtered{{std::make_shared<FilterJob>(job)}, stage}}, image}})
            .frames.at(0)
            .values;
    };
    const auto pipeline = makeLocalPipeline();
    for (const SettingTexts& texts :
         std::vector<SettingTexts>{{{"lowpass", "0.2"}},
                                   {{"lowpass", "0.2"}, {"strokes", "block,0.1,0.5:0.1,0.1"}},
                                   {{"highpass", "0.2"}, {"boundary", "extend"}},
                                   {{"keep", "5"}},
                                   {{"operation", "magnitude"}},
                                   {{"kernel", "box:3"}, {"method", "fft"}},
                                   {{"kernel", "box:3"}, {"method", "separable"}}}) {
        SCOPED_TRACE(testing::PrintToString(texts));
        FilterJob job{{.data = plainDataset(data), .device = {.backend = Backend::ClFft}},
                      settingsFromTexts(texts).filter};
        const FilterAnswer onDevice = pipeline->filter(job, query);
        FilterJob onFftw = job;
        onFftw.job.device.backend = Backend::Fftw;
        const FilterAnswer onHost = makeLocalPipeline()->filter(onFftw, query);
        EXPECT_TRUE(onDevice.report.isOnGpu);
        EXPECT_TRUE(agree(onDevice.result, onHost.result));
        for (const FilterStage stage : {FilterStage::Result, FilterStage::Difference})
            EXPECT_TRUE(agree(frameOf(*pipeline, job, stage), frameOf(*makeLocalPipeline(), onFftw, stage)));
    }
}

} // namespace
} // namespace fftx

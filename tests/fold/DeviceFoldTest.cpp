#include "compute/opencl/DeviceMerit.h"
#include "fold/FoldCases.h"
#include "pipeline/FoldCalls.h"
#include "pipeline/Pipeline.h"
#include "support/Oracle.h"

namespace fftx {
namespace {

TEST(DeviceFold, MatchesTheHostInBatchesThatFitAMemoryLimit) {
    const Array values = seededNoise(DType::Complex64, {40'000, 2});
    for (std::complex<float>& value : std::span(values.data<std::complex<float>>(), 30'000))
        value += 10;
    values.at<std::complex<float>>({20'000, 1}) = NAN;
    const auto pipeline = makeLocalPipeline();
    for (const SettingTexts& more : {SettingTexts{{"window", "hann"}}, SettingTexts{{"detrend", "linear"}}}) {
        SettingTexts texts{{"segment", "64"}, {"axes", "0"}, {"backend", "auto"}, {"memory-limit", "1"}};
        texts.insert(texts.end(), more.begin(), more.end());
        const Job job = jobOver(values, texts);
        const FoldAnswer answer = pipeline->fold(job, {.columns = 9});
        EXPECT_NE(answer.route.backend, Backend::Fftw);
        EXPECT_TRUE(answer.route.hasNonFiniteInput);
        EXPECT_TRUE(foldsAgree(*answer.fold, *foldedResultOf(job, {.columns = 9}).fold, 1e-6));
    }
}

TEST(DeviceFold, IsFedIntegersPieceByPiece) {
    const Array values = Array::uninitialized(DType::Int16, {3000});
    for (Index n = 0; n < values.size(); ++n)
        values.data<std::int16_t>()[n] = static_cast<std::int16_t>(n * n % 2001 - 1000);
    for (const std::string backend : {"auto", "fftw"}) {
        const Job job = jobOver(values, {{"segment", "50"}, {"pad", "64"}, {"roll", "3"}, {"backend", backend}});
        const FoldRequest request{.columns = 7, .findsPeaks = false};
        const auto pipeline = makeLocalPipeline();
        const OpenFold open = pipeline->openFold(job, request, DType::Int16);
        Folder folder(open.plan, open.reducer);
        for (Index first = 0; first < values.size(); first += 750)
            folder.add(samplesOf(values).part(0, first, 750));
        EXPECT_TRUE(matchesDirectSums(*pipeline->fold(job, request).fold, job)) << backend;
        EXPECT_TRUE(matchesDirectSums(folder.snapshot(), job)) << backend;
    }
}

TEST(DeviceFold, TakesFftwWhereNothingIsNamedAndThereIsNoGpu) {
    Job job = jobOver(seededNoise(DType::Float32, {1000}), {{"segment", "64"}});
    job.device = {};
    EXPECT_EQ(makeLocalPipeline()->fold(job, {}).route.backend == Backend::Fftw,
              !isRealGpu(chooseDevice(listDevices())));
}

} // namespace
} // namespace fftx

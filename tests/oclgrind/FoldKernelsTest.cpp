#include "fold/FoldCases.h"
#include "oclgrind/Oclgrind.h"

namespace fftx {
namespace {

class OclgrindFolds : public Oclgrind {};

TEST_F(OclgrindFolds, ComplexChannelsWithATrendAndAMissingValue) {
    const Array values = seededNoise(DType::Complex64, {135, 2});
    values.at<std::complex<float>>({40, 1}) = NAN;
    const Job job = jobOver(values, {{"segment", "30"}, {"axes", "0"}, {"detrend", "linear"}});
    EXPECT_TRUE(foldKernelsAgree(strictDevice(), job, 5));
}

TEST_F(OclgrindFolds, PaddedIntegersWithAnOffsetInDouble) {
    const Array values = Array::uninitialized(DType::Int32, {700});
    for (Index n = 0; n < values.size(); ++n)
        values.data<std::int32_t>()[n] = static_cast<std::int32_t>(1000 + n * n % 37);
    const Job job = jobOver(values, {{"segment", "270"}, {"window", "hann"}, {"pad", "280"}, {"roll", "5"}});
    EXPECT_TRUE(foldKernelsAgree(strictDevice(), job, 3));
}

} // namespace
} // namespace fftx

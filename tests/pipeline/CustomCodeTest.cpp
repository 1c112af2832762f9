#include "compute/opencl/ClSource.h"
#include "pipeline/Pipeline.h"
#include "support/Oracle.h"

#include <gmock/gmock.h>

namespace fftx {
namespace {

class CustomCode : public testing::Test {
protected:
    CustomCode() { job.transform.axes = {1}; }

    /// The transform of the input times `before(row, column)`, times `after(row, column)`.
    template <class Before, class After>
    testing::AssertionResult givesWeighted(Before before, After after) {
        const auto weigh = [](const Array& values, auto weight) {
            Array result = values.copy(DType::ComplexLongDouble);
            for (Index i = 0; i < 16; ++i)
                result.data<std::complex<long double>>()[i] *= weight(i / 8, i % 8);
            return result;
        };
        const TransformSpec spec{.shape = {2, 8}, .axes = {1}};
        return meetsLimit(pipeline->fetch(job, Stage::Output),
                          weigh(directDft(weigh(job.data.values, before), spec), after), spec);
    }

    Job job{.data = plainDataset(seededNoise(DType::Complex64, {2, 8}))};
    std::unique_ptr<Pipeline> pipeline = makeLocalPipeline();
};

TEST_F(CustomCode, GivesOneResultAsCallbacksAsKernelsAndAroundFftw) {
    job.transform.pre = "v *= user[i0] + i1;";
    job.transform.post = "if (i1 >= n1 / 2) v = 0;";
    job.userData = {0.5, 3};
    const auto before = [&](Index row, Index column) { return job.userData[row] + static_cast<double>(column); };
    const auto after = [](Index, Index column) { return column < 4 ? 1 : 0; };

    EXPECT_TRUE(pipeline->run(job).usesCallbacks);
    EXPECT_TRUE(givesWeighted(before, after));
    EXPECT_TRUE(pipeline->check(job).pass);
    job.userData = {2, -1};
    EXPECT_TRUE(givesWeighted(before, after));
    job.transform.separateKernels = true;
    EXPECT_FALSE(pipeline->run(job).usesCallbacks);
    EXPECT_TRUE(givesWeighted(before, after));
    job.device.backend = Backend::Fftw;
    EXPECT_TRUE(givesWeighted(before, after));
}

TEST_F(CustomCode, TakesEffectWhenEditedToTheSameLength) {
    for (const int factor : {2, 3}) {
        job.transform.pre = "v *= " + std::to_string(factor) + ";";
        EXPECT_TRUE(givesWeighted([&](Index, Index) { return factor; }, [](Index, Index) { return 1; }));
    }
}

TEST_F(CustomCode, ErrorsPointAtTheUsersLine) {
    job.transform.post = "v *= 2;\nv += missing;";
    EXPECT_THAT([&] { pipeline->run(job); },
                testing::ThrowsMessage<Error>(AllOf(testing::HasSubstr("post:2:"), testing::HasSubstr("missing"))));
    job.transform.post = "v *= user[0];";
    EXPECT_EQ(errorCodeOf([&] { pipeline->run(job); }), ErrorCode::Usage);
}

TEST(CompilerErrors, CountAsTheUserDoesWhereTheDriverIgnoresLineDirectives) {
    const std::string source = "void f() {\n#line 1 \"post\"\nfirst;\nsecond;\n}\n";
    EXPECT_EQ(compilerErrors("<kernel>:4:6: error: no such name\nsecond;\n     ^", source),
              "\npost:2:6: error: no such name");
}

TEST_F(CustomCode, AppearsInTheKernelSource) {
    job.transform.pre = "v *= 2;";
    EXPECT_THAT(pipeline->kernelSource(job), AllOf(testing::HasSubstr("__kernel"), testing::HasSubstr("v *= 2;")));
}

} // namespace
} // namespace fftx

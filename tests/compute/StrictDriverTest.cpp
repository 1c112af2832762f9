#include "compute/StrictDriver.h"

#include "compute/opencl/DriverCures.h"
#include "plan/TransformChecks.h"

#include <gmock/gmock.h>

namespace fftx {
namespace {

class UnderStrictDriver : public testing::Test {
protected:
    /// The list of devices is made once, and must keep the true limits for other tests.
    void SetUp() override { listDevices(); }

    static std::optional<Error> errorOf(const TransformSpec& spec, Backend backend) {
        try {
            Transform(spec, {.backend = backend}).run(seededNoise(spec.inputType(), spec.inputShape()));
        } catch (const Error& error) {
            return error;
        }
        return std::nullopt;
    }
};

TEST(DriverCures, AreForPoCl7Only) {
    EXPECT_TRUE(miscompilesBarriers("OpenCL 3.0 PoCL 7.1  Linux, Release, RELOC, LLVM 19.1.7, SLEEF, DISTRO"));
    EXPECT_FALSE(miscompilesBarriers("OpenCL 3.0 PoCL 6.0+debian  Linux, None+Asserts, RELOC, LLVM 17.0.6"));
    EXPECT_FALSE(miscompilesBarriers("OpenCL 3.0 PoCL 3.1+debian  Linux, None+Asserts, RELOC, LLVM 7.0.1"));
    EXPECT_FALSE(miscompilesBarriers("OpenCL 1.2 CUDA 7.5.0"));
}

TEST(DriverCures, OneThatTheUserOverrulesIsNamed) {
    const auto namesIt = [] {
        setenv("POCL_WORK_GROUP_METHOD", "loopvec", 1);
        std::cerr << refusedCure("OpenCL 3.0 PoCL 6.0") << '<' << refusedCure("OpenCL 3.0 PoCL 7.1") << '>';
        setenv("POCL_WORK_GROUP_METHOD", "cbs", 1);
        std::_Exit(int(refusedCure("OpenCL 3.0 PoCL 7.1").size()));
    };
    EXPECT_EXIT(namesIt(), testing::ExitedWithCode(0), "^< and your POCL_WORK_GROUP_METHOD=loopvec");
}

TEST_F(UnderStrictDriver, ClFftCompilesWherePointersMustMatch) {
    const StrictDriver driver({.preamble = "#pragma clang diagnostic error \"-Wincompatible-pointer-types\"\n"});
    expectCorrect({.shape = {3, 1024}, .axes = {1}, .norm = Norm::Ortho});
}

TEST_F(UnderStrictDriver, AKernelThatDoesNotCompileGivesItsLogAndCanBeTriedAgain) {
    const TransformSpec spec{.shape = {7, 10}, .axes = {1}};
    for (const Backend backend : {Backend::ClFft, Backend::VkFft}) {
        if (!whyUnavailable(backend).empty())
            continue;
        {
            const StrictDriver driver({.preamble = "#warning chatter\n#error no such luck\n"});
            testing::internal::CaptureStdout();
            const std::optional<Error> error = errorOf(spec, backend);
            EXPECT_EQ(testing::internal::GetCapturedStdout(), "");
            ASSERT_TRUE(error);
            EXPECT_EQ(error->code(), ErrorCode::Device);
            EXPECT_THAT(error->problem(),
                        testing::AllOf(testing::HasSubstr("with the driver"), testing::HasSubstr("does not compile"),
                                       testing::HasSubstr("no such luck"),
                                       testing::Not(testing::HasSubstr("chatter"))));
        }
        expectCorrect(spec, {.backend = backend});
    }
}

} // namespace
} // namespace fftx

// Shows that each check is switched on, and that its findings reach the tests.
#include "oclgrind/Oclgrind.h"

#include <gtest/gtest-spi.h>

namespace fftx {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

class OclgrindFaults : public Oclgrind {
protected:
    /// Runs two groups of 16 items on a buffer of 32 zeros.
    void runKernel(const std::string& statements, const std::string& name = "faulty") {
        const std::string source = "__kernel void " + name +
                                   "(__global int* values) {\n"
                                   "__local int shared[16];\n"
                                   "const int i = get_global_id(0), lane = get_local_id(0);\n" +
                                   statements + "}\n";
        const auto program = createCl<cl::Program>("Creating a program", strictDevice()->context(), source, true);
        auto kernel = createCl<cl::Kernel>("Creating a kernel", program, name.c_str());
        const BufferPtr values = strictDevice()->receive(Array::zeros(DType::Int32, {32}));
        checkCl(kernel.setArg(0, ClCompute::handle(values)), "Passing the buffer");
        checkCl(strictDevice()->queue().enqueueNDRangeKernel(kernel, cl::NullRange, {32}, {16}), "Launching");
        strictDevice()->finish();
    }
    std::vector<std::string> findingsOf(const std::string& statements, const std::string& name = "faulty") {
        runKernel(statements, name);
        return takeFindings();
    }
};

TEST_F(OclgrindFaults, RacesAreFound) {
    EXPECT_THAT(findingsOf("shared[lane] = i; barrier(CLK_LOCAL_MEM_FENCE); values[i] = shared[15 - lane];"),
                IsEmpty());
    EXPECT_THAT(findingsOf("shared[lane] = i; values[i] = shared[15 - lane];"),
                Contains(AllOf(HasSubstr("data race at local"), HasSubstr("faulty"))));
    EXPECT_THAT(findingsOf("values[lane] = 1;"), Contains(HasSubstr("data race at global")));
    EXPECT_THAT(findingsOf("if (lane < 8) barrier(CLK_LOCAL_MEM_FENCE);"), Contains(HasSubstr("divergence")));
}

TEST_F(OclgrindFaults, StrayAndUninitialisedAccessesAreFound) {
    EXPECT_THAT(findingsOf("values[i + 1] = i;"), Contains(HasSubstr("Invalid write")));
    EXPECT_THAT(findingsOf("values[i] = values[i + 32];"), Contains(HasSubstr("Invalid read")));
    EXPECT_THAT(
        findingsOf("if (lane > 0) shared[lane] = i; barrier(CLK_LOCAL_MEM_FENCE); values[i] = shared[15 - lane];"),
        Contains(HasSubstr("Uninitialized")));
}

TEST_F(OclgrindFaults, AMisusedCallIsFoundEvenIfItsStatusIsIgnored) {
    strictDevice()->queue().enqueueCopyBuffer(ClCompute::handle(strictDevice()->allocate(4)),
                                              ClCompute::handle(strictDevice()->allocate(4)), 0, 0, 8);
    EXPECT_THAT(takeFindings(), Contains(HasSubstr("clEnqueueCopyBuffer")));
}

TEST_F(OclgrindFaults, ClFftIsExcusedOnlyItsRacesAndTheyHideNothing) {
    for (int round = 0; round < 3; ++round)
        runKernel("for (int k = 0; k < 32; ++k) values[k] = i;", "fft_fwd");
    EXPECT_THAT(takeFindings(), IsEmpty());
    EXPECT_THAT(findingsOf("values[i + 1] = i;", "fft_fwd"), Contains(HasSubstr("Invalid write")));
}

TEST_F(OclgrindFaults, AFindingFailsTheTest) {
    runKernel("values[i + 1] = i;");
    EXPECT_NONFATAL_FAILURE(TearDown(), "Invalid write");
}

} // namespace
} // namespace fftx

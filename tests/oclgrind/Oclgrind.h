#pragma once

#include "compute/opencl/ClCompute.h"
#include "support/Oracle.h"

#include <gmock/gmock.h>

#include <sstream>

namespace fftx {

/// Makes Oclgrind, a simulated GPU that checks every access, the only OpenCL device. A test fails if it leaves
/// findings. Without Oclgrind it is skipped, unless FFTX_REQUIRE_OCLGRIND is set.
class Oclgrind : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    /// A context of its own, which also finds uses of uninitialised values. That check stops at an instruction that
    /// the optimiser emits, so from the first call the test's kernels are not optimised, and run five times slower.
    /// Give it no FFT library: their idle work items copy uninitialised values about.
    const std::shared_ptr<ClCompute>& strictDevice();

    /// Those since the last call.
    std::vector<std::string> takeFindings();

    /// Element by element, within a few roundings; NaN and Inf must be in the same places.
    static testing::AssertionResult agree(const Array& onDevice, const Array& onHost);

private:
    std::shared_ptr<ClCompute> m_strictDevice;
    /// Oclgrind reports to std::cerr. Its option for a file would miss API errors, and each context empties that file.
    std::stringbuf m_log;
    std::streambuf* m_realErrors = nullptr;
};

} // namespace fftx

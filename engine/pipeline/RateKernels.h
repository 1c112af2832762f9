#pragma once

#include "compute/opencl/ClCompute.h"

#include <fftexplorer/Transform.h>

namespace fftx {

/// Kernels that do nothing but arithmetic, or nothing but copy.
class RateKernels {
public:
    RateKernels(ClCompute& device, Precision precision, Index groups);

    /// Returns without waiting, with the number of operations.
    double multiplyAdd(int rounds);
    /// Whether the latest multiplyAdd() did all of that many rounds: a driver that skips work would seem fast.
    bool hasDone(int rounds) const;
    /// `bytes` is a multiple of 16.
    void copy(const BufferPtr& from, const BufferPtr& to, Index bytes);

private:
    ClCompute& m_device;
    Precision m_precision;
    Index m_groups;
    Index m_lanes;
    ClKernel m_arithmetic;
    ClKernel m_copy;
    BufferPtr m_sums;
};

} // namespace fftx

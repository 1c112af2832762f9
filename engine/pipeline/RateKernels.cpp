#include "pipeline/RateKernels.h"

#include "compute/opencl/ClSource.h"
#include "core/DTypes.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace fftx {
namespace {

constexpr const char* rateKernelsText =
#include "RateKernels.cl.inc"
    ;

constexpr int multiplyAddsInRound = 64;

Index nativeLanes(const cl::Device& device, Precision precision) {
    const cl_uint width = precision == Precision::Double ? device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE>()
                                                         : device.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>();
    return std::bit_floor(std::clamp(width, 1U, 16U));
}

ClKernel rateKernel(ClCompute& device, const char* name, Precision precision, Index lanes) {
    const std::string source =
        fmt::format("{}typedef {}{} lanes;\n{}", clPrecisionPrelude(precision), clTypeName(realType(precision)),
                    lanes > 1 ? std::to_string(lanes) : "", rateKernelsText);
    return device.kernel(name, [&](const GroupLimits& limits) { return KernelText{source, limits.items}; });
}

} // namespace

RateKernels::RateKernels(ClCompute& device, Precision precision, Index groups)
    : m_device(device), m_precision(precision), m_groups(groups), m_lanes(nativeLanes(device.device(), precision)),
      m_arithmetic(rateKernel(device, "multiplyAdd", precision, m_lanes)),
      m_copy(rateKernel(device, "copyWords", precision, m_lanes)),
      m_sums(device.allocate(groups * m_arithmetic.groupSize * m_lanes * elementBytes(realType(precision)))) {}

double RateKernels::multiplyAdd(int rounds) {
    // The compiler cannot know that both are 1, which keeps every sum a whole number.
    const auto launch = [&](auto one) {
        m_device.launch(m_arithmetic, m_groups, ClCompute::handle(m_sums), rounds, one, one);
    };
    m_precision == Precision::Double ? launch(1.0) : launch(1.0F);
    return 2.0 * multiplyAddsInRound * rounds * static_cast<double>(m_groups * m_arithmetic.groupSize * m_lanes);
}

bool RateKernels::hasDone(int rounds) const {
    const Array sums = Array::uninitialized(realType(m_precision), {m_groups * m_arithmetic.groupSize * m_lanes});
    m_device.download(*m_sums, sums.base(), m_sums->bytes());
    const Array wide = sums.copy(DType::Float64);
    const double* values = wide.data<double>();
    for (Index i = 0; i < sums.size(); ++i) {
        // The eight chains start at 0 to 7 above the item's number modulo 8.
        if (values[i] != static_cast<double>(8 * (i / m_lanes % 8) + 28 + Index{multiplyAddsInRound} * rounds))
            return false;
    }
    return true;
}

void RateKernels::copy(const BufferPtr& from, const BufferPtr& to, Index bytes) {
    const Index words = bytes / 16;
    m_device.launch(m_copy, m_copy.groupsFor(words), ClCompute::handle(from), ClCompute::handle(to),
                    static_cast<int>(words));
}

} // namespace fftx

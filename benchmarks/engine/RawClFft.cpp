#include "RawLibraries.h"
#include "core/Spec.h"
#include "plan/Timing.h"

#include <clFFT.h>

#include <algorithm>

namespace fftx {

double rawClFftMs(RawTransform& transform) {
    const TransformSpec& spec = transform.spec;
    const auto check = [](clfftStatus status) { checkCl(static_cast<cl_int>(status), "Calling clFFT"); };
    const auto fastestFirst = [](const Shape& values) {
        return std::vector<std::size_t>(values.rbegin(), values.rend());
    };
    const std::vector<std::size_t> lengths = fastestFirst(spec.shape);
    std::vector<std::size_t> inStrides = fastestFirst(Layout::packed(spec.inputShape()).strides);
    std::vector<std::size_t> outStrides = fastestFirst(Layout::packed(spec.outputShape()).strides);
    const auto rank = static_cast<clfftDim>(lengths.size() - 1);
    const bool isReal = spec.kind == Kind::R2C;

    // The engine has set clFFT up, and will tear it down.
    clfftPlanHandle plan = 0;
    check(clfftCreateDefaultPlan(&plan, transform.context(), rank, lengths.data()));
    const std::unique_ptr<clfftPlanHandle, decltype(&clfftDestroyPlan)> owner(&plan, clfftDestroyPlan);
    check(clfftSetPlanPrecision(plan, spec.precision == Precision::Double ? CLFFT_DOUBLE : CLFFT_SINGLE));
    check(clfftSetLayout(plan, isReal ? CLFFT_REAL : CLFFT_COMPLEX_INTERLEAVED,
                         isReal ? CLFFT_HERMITIAN_INTERLEAVED : CLFFT_COMPLEX_INTERLEAVED));
    check(clfftSetResultLocation(plan, CLFFT_OUTOFPLACE));
    check(clfftSetPlanInStride(plan, rank, inStrides.data()));
    check(clfftSetPlanOutStride(plan, rank, outStrides.data()));
    check(clfftSetPlanBatchSize(plan, lengths.back()));
    check(clfftSetPlanDistance(plan, inStrides.back(), outStrides.back()));
    check(clfftBakePlan(plan, 1, &transform.queue(), nullptr, nullptr));
    const auto launch = [&] {
        check(clfftEnqueueTransform(plan, CLFFT_FORWARD, 1, &transform.queue(), 0, nullptr, nullptr, &transform.input(),
                                    &transform.output(), nullptr));
    };
    return measure({launch, [&] { transform.queue.finish(); }}).medianMs;
}

} // namespace fftx

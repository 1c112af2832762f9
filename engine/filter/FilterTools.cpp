#include "filter/FilterTools.h"

#include "compute/host/HostCompute.h"
#include "compute/opencl/ClCompute.h"
#include "core/DTypes.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "filter/ProvenOperators.h"
#include "plan/Trial.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {

FilterTools::FilterTools(Executor executor, DType sampleType)
    : m_executor(std::move(executor)), m_sampleType(sampleType) {
    const auto device = std::dynamic_pointer_cast<ClCompute>(m_executor.library->compute());
    m_home = device ? device : hostCompute();
    m_operators = device ? makeProvenOperators(device, sampleType) : makeHostOperators(sampleType);
    if (precisionOf(sampleType) == Precision::Double && !m_home->limits().hasDouble)
        throw Error(ErrorCode::Unsupported, m_home->limits().name + " has no double precision.",
                    "Use single precision, another device or FFTW.");
}

DType FilterTools::binType() const {
    return complexType(precisionOf(m_sampleType));
}

DType FilterTools::gainType() const {
    return realType(precisionOf(m_sampleType));
}

void FilterTools::requireRoom(const Stack& stack, int arrays) const {
    const ComputeLimits& limits = m_home->limits();
    auto count = static_cast<double>(stack.batch);
    for (const Index length : stack.lengths)
        count *= static_cast<double>(length);
    // A half spectrum is two real values longer in each row.
    count += 2 * count / static_cast<double>(stack.lengths[2]);
    const double bytes = count * static_cast<double>(elementBytes(m_sampleType));
    if (count > static_cast<double>(limits.largestElementCount) ||
        bytes > static_cast<double>(limits.largestAllocationBytes) ||
        bytes * arrays > static_cast<double>(limits.memoryBytes))
        throw Error(
            ErrorCode::TooLarge,
            fmt::format("This filter needs {} arrays of {} on {}, which has {} and allocates at most {} at once.",
                        arrays, formatBytes(bytes), limits.name, formatBytes(static_cast<double>(limits.memoryBytes)),
                        formatBytes(static_cast<double>(limits.largestAllocationBytes))),
            "Take a slice, or use single precision or another device.");
}

Tensor FilterTools::allocate(const Stack& stack, DType dtype) const {
    return {m_home->allocate(stack.size() * elementBytes(dtype)), stack};
}

Tensor FilterTools::allocateBins(const Stack& stack) const {
    return allocate(stack.bins(!isComplex(m_sampleType)), binType());
}

Tensor FilterTools::upload(const Array& values, DType dtype) const {
    const bool isReady = values.dtype() == dtype && values.layout().isPacked(Order::C);
    return {m_home->receive(isReady ? values : values.copy(dtype)), Stack::of(values)};
}

Array FilterTools::download(const Tensor& tensor, DType dtype) const {
    Array values = Array::uninitialized(dtype, tensor.stack.shape());
    m_home->download(*tensor.buffer, values.base(), values.size() * elementBytes(dtype));
    return values;
}

FilterTools::Fft FilterTools::fft(const Stack& samples, Direction direction, const Progress& progress) {
    constexpr std::size_t plansKept = 6;
    const auto known = std::ranges::find_if(
        m_plans, [&](const Plan& kept) { return kept.samples == samples && kept.direction == direction; });
    if (known != m_plans.end())
        m_plans.splice(m_plans.begin(), m_plans, known);
    else
        m_plans.push_front({samples, direction, plan(samples, direction, progress)});
    if (m_plans.size() > plansKept)
        m_plans.pop_back();
    return m_plans.front().run;
}

FilterTools::Fft FilterTools::plan(const Stack& samples, Direction direction, const Progress& progress) const {
    const bool isForward = direction == Direction::Forward;
    const TransformSpec spec = normalized({.shape = samples.shape(),
                                           .axes = {1, 2, 3},
                                           .kind = isComplex(m_sampleType) ? Kind::C2C
                                                   : isForward             ? Kind::R2C
                                                                           : Kind::C2R,
                                           .direction = direction,
                                           .precision = precisionOf(m_sampleType),
                                           .hermitianInput = !isForward && !isComplex(m_sampleType)});
    const Problem problem{.spec = spec,
                          .in = {spec.inputType(), Layout::packed(spec.inputShape())},
                          .out = {spec.outputType(), Layout::packed(spec.outputShape())},
                          .isolatesBatch = true};
    const std::shared_ptr<Compute> compute = m_executor.library->compute();

    const auto program = std::make_shared<Program>(
        provenProgram(problem, makeRecipe(problem, *m_executor.library), m_executor, progress));
    if (!stagesThroughHost())
        return [program](const Tensor& from, const Tensor& to) {
            program->enqueue({from.buffer, {}}, {to.buffer, {}});
        };

    const BufferPtr in = compute->allocate(bufferBytes(problem.in));
    const BufferPtr out = compute->allocate(bufferBytes(problem.out));
    return [=](const Tensor& from, const Tensor& to) {
        compute->upload(hostAddress(from.buffer), *in, in->bytes());
        program->enqueue({in, {}}, {out, {}});
        compute->download(*out, hostAddress(to.buffer), out->bytes());
    };
}

Tensor FilterTools::spectrumOf(const Tensor& samples, const Progress& progress) {
    Tensor bins = allocateBins(samples.stack);
    fft(samples.stack, Direction::Forward, progress)(samples, bins);
    return bins;
}

} // namespace fftx

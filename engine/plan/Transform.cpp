#include <fftexplorer/Transform.h>

#include "compute/opencl/ClCompute.h"
#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Lengths.h"
#include "core/Memory.h"
#include "core/Names.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "plan/Trial.h"
#include "plan/Tuning.h"

#include <fmt/format.h>

namespace fftx {

struct Transform::State {
    TransformSpec spec;
    TransformOptions options;
    std::shared_ptr<ClCompute> device;
    RunRequest request;
    std::unique_ptr<Runner> runner;
    Upload upload;
    std::string tuning;

    Array run(const Array& input, Order outputOrder) {
        if (input.shape() != spec.inputShape() || (isComplex(input.dtype()) && spec.kind == Kind::R2C))
            throw Error(ErrorCode::Usage,
                        fmt::format("The input is {} {}, but the transform takes {} {}.", formatShape(input.shape()),
                                    nameOf(input.dtype()), formatShape(spec.inputShape()), nameOf(spec.inputType())));
        RunRequest wanted = withOptions(plainRequest(spec, input), options);
        wanted.outputOrder = outputOrder;
        if (!runner || wanted != request) {
            runner.reset();
            upload = {};
            const Executor executor{makeLibrary(settledCandidate(options, wanted, device), device), device};
            namingTheDriver(executor, spec, [&] {
                std::unique_ptr<Runner> made = makeRunner(wanted, executor);
                made->prove({}, upload, {});
                runner = std::move(made);
            });
            request = wanted;
            tuning = tuningIdOf(runner->arrangement().recipe, *executor.library);
        }
        upload.host = {}; // The caller may have changed the values since the last run.
        runner->run(input, {}, upload, {});
        return runner->output();
    }
};

Transform::Transform(const TransformSpec& spec, const TransformOptions& options) : m_state(std::make_unique<State>()) {
    m_state->spec = normalized(spec);
    m_state->options = options;
    requireHostMemory(static_cast<double>(elementCount(spec.outputShape())) *
                          static_cast<double>(elementBytes(spec.outputType())),
                      "The result of " + formatShape(spec.outputShape()) + " values");
    if (usesOpenCl(namedCandidate(options).backend) || !spec.code.empty() ||
        (options.backend == Backend::CuFft && !options.device.empty()))
        m_state->device = ClCompute::open(chooseDevice(listDevices(), options.device));
}

Transform::Transform(Transform&&) noexcept = default;
Transform& Transform::operator=(Transform&&) noexcept = default;
Transform::~Transform() = default;

Array Transform::run(const Array& input) {
    return m_state->run(input, Order::C);
}

void Transform::run(const Array& input, const Array& output) {
    const TransformSpec& spec = m_state->spec;
    if (output.shape() != spec.outputShape() || output.dtype() != spec.outputType() ||
        !isNonOverlapping(output.layout()))
        throw Error(ErrorCode::Usage, fmt::format("The output must be {} {}, with no element repeated.",
                                                  formatShape(spec.outputShape()), nameOf(spec.outputType())));
    m_state->run(input, nearestOrder(output.layout())).copyTo(output);
}

Route Transform::route() const {
    if (!m_state->runner)
        throw Error(ErrorCode::Usage, "The transform has not run yet, so it has no route.");
    return m_state->runner->arrangement().route();
}

std::string Transform::tuning() const {
    if (!m_state->runner)
        throw Error(ErrorCode::Usage, "The transform has not run yet, so it has no tuning.");
    return m_state->tuning;
}

Index Transform::memoryBytes() const {
    if (!m_state->runner)
        return 0;
    const Arrangement& arrangement = m_state->runner->arrangement();
    const TransformSpec& spec = m_state->spec;
    // A streamed batch keeps its whole output too.
    Index bytes = arrangement.memoryBytes + (arrangement.piece ? outputBytes(spec) : 0);
    // An allowance for the tables of twiddles, and of the convolution that a large prime needs.
    for (const int axis : spec.axes)
        bytes += spec.shape[axis] * elementBytes(complexType(spec.precision)) *
                 (largestPrimeFactor(spec.shape[axis]) > 13 ? 5 : 1);
    return bytes;
}

} // namespace fftx

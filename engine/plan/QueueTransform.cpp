#include "backends/Registry.h"
#include "compute/opencl/ClCompute.h"
#include "core/Layouts.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "plan/Trial.h"
#include "plan/Tuning.h"

#include <fftexplorer/OpenCL.h>
#include <fmt/format.h>

namespace fftx {
namespace {

Storage callerStorage(const char* side, DType dtype, const Shape& shape, const Layout& layout,
                      const TransformOptions& options) {
    if (layout.shape != shape || layout.strides.size() != shape.size() || extentOf(layout).begin < 0)
        throw Error(
            ErrorCode::Usage,
            fmt::format(
                "The {} layout must have shape {}, a stride for each axis, and no element before the buffer's start.",
                side, formatShape(shape)));
    if (extentOf(layout).end > ComputeLimits().largestElementCount)
        throw Error(ErrorCode::TooLarge, fmt::format("The {} reaches past 2^31 elements.", side),
                    "Transform it in pieces.");
    return {dtype, layout, isComplex(dtype) && options.complexFormat == ComplexFormat::Planar};
}

Memory callerMemory(const char* side, DeviceArray array, const Storage& storage) {
    const auto adopt = [&](cl_mem handle) {
        BufferPtr buffer = handle != nullptr ? ClCompute::adopt(handle) : nullptr;
        if (!buffer || buffer->bytes() < bufferBytes(storage))
            throw Error(ErrorCode::Usage,
                        fmt::format("The {} needs {} of {} bytes.", side, storage.planar ? "two buffers" : "a buffer",
                                    bufferBytes(storage)));
        return buffer;
    };
    return {adopt(array.values), storage.planar ? adopt(array.imaginary) : nullptr};
}

/// The packed transform that is most like the problem.
RunRequest requestLike(const Problem& problem, TransformOptions options) {
    const Order order = nearestOrder(problem.in.layout);
    options.memoryLimitBytes = 0;
    return withOptions({.spec = problem.spec,
                        .source = {problem.in.dtype, Layout::packed(problem.in.layout.shape, order)},
                        .order = order,
                        .outputOrder = nearestOrder(problem.out.layout)},
                       options);
}

struct QueuePlan {
    Executor executor;
    Recipe recipe;
    std::string tuning;
};

QueuePlan plannedOn(const std::shared_ptr<ClCompute>& device, const Problem& problem, const TransformOptions& options) {
    const auto plannedWith = [&](const Candidate& candidate) {
        const Executor executor{makeLibrary(candidate, device), device};
        const Recipe recipe = makeRecipe(problem, *executor.library);
        return QueuePlan{executor, recipe, tuningIdOf(recipe, *executor.library)};
    };
    Candidate candidate = settledCandidate(options, requestLike(problem, options), device);
    try {
        return plannedWith(candidate);
    } catch (const Error&) {
        if (candidate == namedCandidate(options) || candidate.split.empty())
            throw;
    }
    // The winner's split holds for the axes in the packed order, and the caller's may lie in another.
    candidate.split.clear();
    return plannedWith(candidate);
}

/// An in-order queue has waited for its own events already, and a barrier would cost as much as a launch.
std::vector<cl_event> eventsBeyond(cl_command_queue queue, std::span<const cl_event> events) {
    std::vector<cl_event> foreign;
    for (cl_event event : events) {
        cl_command_queue own = nullptr;
        checkCl(
            clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), static_cast<void*>(&own), nullptr),
            "Reading an event");
        if (own != queue)
            foreign.push_back(event);
    }
    return foreign;
}

} // namespace

struct QueueTransform::State {
    std::shared_ptr<ClCompute> device;
    Problem problem;
    Route route = Route::Native;
    std::string tuning;
    std::optional<Program> program;
};

QueueTransform::QueueTransform(cl_command_queue queue, const TransformSpec& given, const Layout& input,
                               const Layout& output, const TransformOptions& options)
    : m_state(std::make_unique<State>()) {
    const TransformSpec spec = normalized(given);
    if (!usesOpenCl(namedCandidate(options).backend))
        throw Error(ErrorCode::Usage, "That library does not run on an OpenCL queue.",
                    "Use clFFT, VkFFT, the tiled kernels or the direct DFT.");
    m_state->problem = {spec,
                        callerStorage("input", spec.inputType(), spec.inputShape(), input, options),
                        callerStorage("output", spec.outputType(), spec.outputShape(), output, options),
                        options.placement == Placement::InPlace,
                        {},
                        options.isolatesBatch};
    if (!isNonOverlapping(output))
        throw Error(ErrorCode::Usage, "The output layout names some elements twice.");
    m_state->device = std::make_shared<ClCompute>(cl::CommandQueue(queue, true));
    const QueuePlan plan = plannedOn(m_state->device, m_state->problem, options);
    const Recipe& recipe = plan.recipe;
    if (recipe.largestElementCount > m_state->device->limits().largestElementCount)
        throw Error(ErrorCode::TooLarge, "The transform's scratch reaches past 2^31 elements.",
                    "Transform it in pieces.");
    namingTheDriver(plan.executor, spec,
                    [&] { m_state->program = provenProgram(m_state->problem, recipe, plan.executor, {}); });
    m_state->route = recipe.route;
    m_state->tuning = plan.tuning;
}

QueueTransform::QueueTransform(QueueTransform&&) noexcept = default;
QueueTransform& QueueTransform::operator=(QueueTransform&&) noexcept = default;
QueueTransform::~QueueTransform() = default;

cl_event QueueTransform::enqueue(DeviceArray input, DeviceArray output, std::span<const cl_event> waitFor) {
    const Problem& problem = m_state->problem;
    if (problem.inPlace != (input.values == output.values))
        throw Error(ErrorCode::Usage,
                    "The input and output must be the same buffer in place, and different ones out of place.");
    Memory in = callerMemory("input", input, problem.in);
    const Memory out = callerMemory("output", output, problem.out);
    if (problem.inPlace && !in.imaginary)
        in.imaginary = out.imaginary;
    cl_command_queue queue = m_state->device->queue()();
    if (const std::vector<cl_event> awaited = eventsBeyond(queue, waitFor); !awaited.empty())
        checkCl(clEnqueueBarrierWithWaitList(queue, static_cast<cl_uint>(awaited.size()), awaited.data(), nullptr),
                "Waiting for events");
    m_state->program->enqueue(in, out);
    // clFFT's own event covers only its last kernel, and VkFFT gives none.
    cl_event done = nullptr;
    checkCl(clEnqueueMarkerWithWaitList(queue, 0, nullptr, &done), "Marking the end of the transform");
    return done;
}

Route QueueTransform::route() const {
    return m_state->route;
}

std::string QueueTransform::tuning() const {
    return m_state->tuning;
}

} // namespace fftx

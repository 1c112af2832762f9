#include "backends/Registry.h"
#include "compute/opencl/ClCompute.h"
#include "core/Layouts.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "plan/Trial.h"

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

} // namespace

struct QueueTransform::State {
    std::shared_ptr<ClCompute> device;
    Problem problem;
    Route route = Route::Native;
    std::optional<Program> program;
};

QueueTransform::QueueTransform(cl_command_queue queue, const TransformSpec& given, const Layout& input,
                               const Layout& output, const TransformOptions& options)
    : m_state(std::make_unique<State>()) {
    const TransformSpec spec = normalized(given);
    const Candidate candidate = namedCandidate(options);
    if (!usesOpenCl(candidate.backend))
        throw Error(ErrorCode::Usage, "That library does not run on an OpenCL queue.",
                    "Use clFFT, VkFFT, the tiled kernels or the direct DFT.");
    m_state->problem = {spec,
                        callerStorage("input", spec.inputType(), spec.inputShape(), input, options),
                        callerStorage("output", spec.outputType(), spec.outputShape(), output, options),
                        options.placement == Placement::InPlace,
                        {}};
    if (!isNonOverlapping(output))
        throw Error(ErrorCode::Usage, "The output layout names some elements twice.");
    m_state->device = std::make_shared<ClCompute>(cl::CommandQueue(queue, true));
    const Executor executor{makeLibrary(candidate, m_state->device), m_state->device};
    const Recipe recipe = makeRecipe(m_state->problem, *executor.library);
    if (recipe.largestElementCount > m_state->device->limits().largestElementCount)
        throw Error(ErrorCode::TooLarge, "The transform's scratch reaches past 2^31 elements.",
                    "Transform it in pieces.");
    namingTheDriver(executor, spec, [&] { m_state->program = provenProgram(m_state->problem, recipe, executor, {}); });
    m_state->route = recipe.route;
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
    if (!waitFor.empty())
        checkCl(clEnqueueBarrierWithWaitList(queue, static_cast<cl_uint>(waitFor.size()), waitFor.data(), nullptr),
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

} // namespace fftx

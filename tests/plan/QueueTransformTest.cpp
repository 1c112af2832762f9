#include "backends/Candidate.h"
#include "compute/opencl/Cl.h"
#include "core/Layouts.h"
#include "core/Lengths.h"
#include "plan/TransformChecks.h"

#include <fftexplorer/OpenCL.h>

namespace fftx {
namespace {

/// A context and queue that the engine did not make.
struct CallerQueue {
    cl::Device device = clDevices().at(chooseDevice(listDevices()).index);
    cl::Context context{device};
    cl::CommandQueue queue{context, device};

    cl::Buffer bufferOf(const Array& packed) const {
        return {context, CL_MEM_COPY_HOST_PTR, static_cast<std::size_t>(packed.size() * elementBytes(packed.dtype())),
                packed.base()};
    }

    /// Reads through another queue, so that only the event orders the read after the transform.
    Array readAfter(cl_event done, const cl::Buffer& buffer, const Shape& shape) const {
        const std::vector<cl::Event> events{cl::Event(done)};
        queue.flush();
        Array values = Array::uninitialized(DType::Complex64, shape);
        cl::CommandQueue(context, device)
            .enqueueReadBuffer(buffer, CL_TRUE, 0, buffer.getInfo<CL_MEM_SIZE>(), values.base(), &events);
        return values;
    }

    void expectCorrect(const Shape& shape) const {
        const TransformSpec spec{shape};
        const Array input = seededNoise(DType::Complex64, shape);
        const cl::Buffer in = bufferOf(input);
        const cl::Buffer out = bufferOf(Array::zeros(DType::Complex64, shape));
        QueueTransform transform(queue(), spec, input.layout(), input.layout());
        EXPECT_TRUE(meetsLimit(readAfter(transform.enqueue({in()}, {out()}), out, shape),
                               expectedTransform(input, spec), spec));
    }
};

TEST(QueueTransform, ReturnsBeforeTheEventsThatItWaitsFor) {
    const CallerQueue caller;
    const TransformSpec spec{.shape = {8}};
    const Array input = seededNoise(DType::Complex64, {8});
    const cl::Buffer in = caller.bufferOf(input);
    const cl::Buffer out = caller.bufferOf(input);
    QueueTransform transform(caller.queue(), spec, input.layout(), input.layout());
    cl::UserEvent gate(caller.context);
    cl_event done = transform.enqueue({in()}, {out()}, {&gate(), 1});
    EXPECT_NE(cl::Event(done, true).getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(), CL_COMPLETE);
    gate.setStatus(CL_COMPLETE);
    EXPECT_TRUE(meetsLimit(caller.readAfter(done, out, {8}), directDft(input, spec), spec));
}

// clFFT's report 221.
TEST(QueueTransform, WorksAtAnOffsetOfOneElement) {
    const CallerQueue caller;
    const TransformSpec spec{.shape = {64}};
    const Array whole = seededNoise(DType::Complex64, {66});
    const Array view = whole.sliced({{1, 65}});
    const cl::Buffer buffer = caller.bufferOf(whole);
    QueueTransform transform(caller.queue(), spec, view.layout(), view.layout(), {.placement = Placement::InPlace});
    const Array result = caller.readAfter(transform.enqueue({buffer()}, {buffer()}), buffer, {66});
    EXPECT_TRUE(meetsLimit(result.sliced({{1, 65}}), directDft(view, spec), spec));
    EXPECT_EQ(relativeError(result.sliced({{0, {}, 65}}), whole.sliced({{0, {}, 65}})), 0);
}

TEST(QueueTransform, AutoServesAxesInAnyOrderAndNamesItsChoice) {
    const CallerQueue caller;
    const TransformSpec spec{.shape = {2, 4, 3}};
    const Array packed = seededNoise(DType::Complex64, {24});
    const Array input = packed.viewed(packedAlong(spec.shape, {1, 0, 2}));
    const cl::Buffer in = caller.bufferOf(packed);
    const cl::Buffer out = caller.bufferOf(packed);
    QueueTransform transform(caller.queue(), spec, input.layout(), Layout::packed(spec.shape),
                             {.backend = Backend::Auto});
    EXPECT_TRUE(meetsLimit(caller.readAfter(transform.enqueue({in()}, {out()}), out, spec.shape),
                           directDft(input, spec), spec, true));
    EXPECT_EQ(tuningIdOf(parseTuningId(transform.tuning())), transform.tuning());
}

TEST(QueueTransform, RefusesABufferThatIsTooSmall) {
    const CallerQueue caller;
    const cl::Buffer in = caller.bufferOf(seededNoise(DType::Complex64, {8}));
    const cl::Buffer out = caller.bufferOf(seededNoise(DType::Complex64, {7}));
    QueueTransform transform(caller.queue(), {.shape = {8}}, Layout::packed({8}), Layout::packed({8}));
    EXPECT_EQ(errorCodeOf([&] { const cl::Event done(transform.enqueue({in()}, {out()})); }), ErrorCode::Usage);
}

// clFFT's report 7.
TEST(LargeQueueTransform, KeepsTheKernelsOfTwoContextsApart) {
    const CallerQueue first;
    const CallerQueue second{clDevices().back()};
    for (const CallerQueue* caller : {&first, &second, &first})
        caller->expectCorrect({1024});
}

// clFFT's reports 248 and 121. Timing waits in the same way.
TEST(LargeQueueTransform, ItsEventCoversEveryKernel) {
    CallerQueue().expectCorrect({1024, 1024});
}

// gearshifft's report 54. Programs, kernels and buffers each hold their context, so a leak shows in its count.
TEST(LargeQueueTransform, RepeatedSweepsLeaveNothingBehind) {
    const CallerQueue caller;
    const auto sweep = [&] {
        Index length = 1;
        for (int size = 0; size < 200; ++size) {
            do
                ++length;
            while (largestPrimeFactor(length) > 13);
            caller.expectCorrect({length});
        }
        caller.queue.finish();
        return caller.context.getInfo<CL_CONTEXT_REFERENCE_COUNT>();
    };
    const cl_uint afterFirst = sweep();
    EXPECT_LE(sweep(), afterFirst);
}

} // namespace
} // namespace fftx

#include "plan/ResidentRunner.h"

#include "core/Layouts.h"
#include "core/Spec.h"
#include "plan/LaunchTiming.h"
#include "plan/Planes.h"
#include "plan/ProfileReport.h"
#include "plan/Timing.h"
#include "plan/Trial.h"

#include <utility>

namespace fftx {

ResidentRunner::ResidentRunner(const RunRequest& request, Arrangement arrangement, const Executor& executor,
                               const Progress& progress)
    : m_request(request), m_arrangement(std::move(arrangement)), m_executor(executor),
      m_compute(executor.library->compute()), m_allocator(m_compute, request.probe.guarded) {
    const Stopwatch stopwatch;
    m_program.emplace(m_arrangement.recipe, executor, m_allocator, progress);
    m_planMs = stopwatch.milliseconds();
}

void ResidentRunner::prove(const Remap& preparation, Upload& upload, const Progress& progress) {
    const auto runOnNoise = [&](Array noise, const Remap& noisy, const std::optional<DeviceCode>& code) {
        std::optional<ResidentRunner> twin;
        if (code) {
            RunRequest request = m_request;
            request.spec.code = *code;
            twin.emplace(request, arrange(request, *m_executor.library), m_executor, progress);
            m_source = nullptr;
            m_input = {};
            m_output = {};
        }
        ResidentRunner& runner = twin ? *twin : *this;
        const Index half = m_compute->limits().memoryBytes / 2;
        const Index room = m_request.memoryLimitBytes > 0 ? std::min(m_request.memoryLimitBytes, half) : half;
        if (upload.buffer && m_arrangement.memoryBytes + upload.buffer->bytes() > room)
            upload = {};
        Upload noiseUpload;
        runner.run(std::exchange(noise, {}), noisy, noiseUpload, progress);
        noiseUpload = {}; // The host's copy makes room for the output.
        return runner.output();
    };
    provePlan({m_executor, problem(), m_arrangement.recipe, m_arrangement.source, preparation}, runOnNoise, progress);
}

void ResidentRunner::run(const Array& source, const Remap& preparation, Upload& upload, const Progress& progress) {
    load(source, preparation, upload);
    progress.throwIfCancelled();
    transform();
}

void ResidentRunner::load(const Array& source, const Remap& preparation, Upload& upload) {
    const Storage& storage = m_arrangement.source;
    if (upload.compute != m_compute || !upload.host.isSameView(source) || upload.storage != storage ||
        m_request.probe.guarded) {
        m_source = nullptr;
        m_input = m_arrangement.readsSource ? Memory{} : m_input;
        // Allocating on a GPU takes longer than a small transform, so new values of the same size keep the buffer.
        const bool keepsBuffer = upload.compute == m_compute && upload.storage == storage &&
                                 upload.buffer.use_count() == 1 && !m_compute->limits().isHost;
        BufferPtr buffer = keepsBuffer ? upload.buffer : nullptr;
        upload = {};
        const Array fitted =
            receivedStorage(source) == storage ? source : source.copy(storage.dtype, nearestOrder(source.layout()));
        if (m_request.probe.guarded)
            buffer = m_allocator.allocate(bufferBytes(storage));
        if (buffer)
            m_compute->upload(firstByte(fitted), *buffer, buffer->bytes());
        upload = {m_compute, source, storage, buffer ? buffer : m_compute->receive(fitted)};
    }
    m_source = upload.buffer;
    if (!m_arrangement.readsSource) {
        Remap remap = preparation;
        remap.from = storage;
        remap.to = problem().in;
        m_prepare = m_compute->compile(remap);
    }
    ownBuffers();
    prepare();
}

void ResidentRunner::ownBuffers() {
    const auto own = [&](BufferPtr& buffer, Index bytes) {
        if (bytes > 0 && buffer.use_count() != 1)
            buffer = m_allocator.allocate(bytes);
    };
    const auto imaginaryBytes = [](const Storage& storage) { return storage.planar ? bufferBytes(storage) : 0; };
    const Storage& in = problem().in;
    const Storage& out = problem().out;
    const Storage& sharer = problem().inPlace ? in : out;
    own(m_output.values, std::max(bufferBytes(out), bufferBytes(sharer)));
    own(m_output.imaginary, std::max(imaginaryBytes(out), imaginaryBytes(sharer)));
    if (m_arrangement.readsSource) {
        m_input = {m_source, {}};
    } else if (!problem().inPlace) {
        own(m_input.values, bufferBytes(in));
        own(m_input.imaginary, imaginaryBytes(in));
    }
}

void ResidentRunner::prepare() {
    if (!m_arrangement.readsSource)
        m_prepare({m_source, {}}, problem().inPlace ? m_output : m_input, {});
}

void ResidentRunner::transform(const Shape& origin) {
    const bool guardsInput = m_request.probe.guarded && inputIsIntact();
    const auto inputBytes = [&] {
        return std::pair(m_allocator.contents(*m_input.values),
                         m_allocator.contents(*(m_input.imaginary ? m_input.imaginary : m_input.values)));
    };
    const auto before = guardsInput ? std::optional(inputBytes()) : std::nullopt;
    const bool isFirst = m_firstRunMs < 0;
    if (isFirst)
        finish();
    const Stopwatch stopwatch;
    m_program->enqueue(problem().inPlace ? m_output : m_input, m_output, origin);
    if (isFirst) {
        finish();
        m_firstRunMs = stopwatch.milliseconds();
    }
    m_allocator.verifyFences();
    if (guardsInput) {
        m_allocator.verifyGaps(m_output, problem().out);
        if (before != inputBytes())
            throw Error(ErrorCode::Device, "An out-of-place transform changed its input.");
    }
}

Memory ResidentRunner::inputMemory() {
    if (inputIsIntact())
        return m_input;
    const Index bytes = bufferBytes(problem().in);
    Memory memory{m_compute->allocate(bytes), problem().in.planar ? m_compute->allocate(bytes) : nullptr};
    m_prepare({m_source, {}}, memory, {});
    return memory;
}

Array ResidentRunner::input() {
    return fetchFrom(*m_compute, inputMemory(), problem().in, m_request.order);
}

Array ResidentRunner::output() {
    return fetchFrom(*m_compute, m_output, problem().out, m_request.outputOrder);
}

std::optional<Frame> ResidentRunner::reduce(bool ofInput, const FrameRequest& request) {
    const Storage& storage = ofInput ? problem().in : problem().out;
    if (!mayReduceFrame(*m_compute, storage, request))
        return std::nullopt;
    return m_compute->reduce(ofInput ? inputMemory() : m_output, storage, request);
}

TimedWork ResidentRunner::repeatedTransform(double peak) {
    ownBuffers();
    prepare();
    TimedWork work{[this] { m_program->enqueue(problem().inPlace ? m_output : m_input, m_output); },
                   [this] { finish(); }};
    if (problem().inPlace) {
        work.restore = [this] { prepare(); };
        work.longestBurst = safeRepeats(problem().spec, peak);
    }
    return work;
}

Index ResidentRunner::timedCopyBytes() const {
    return std::min(m_source->bytes(), m_output.values->bytes());
}

TimingReport ResidentRunner::time(double peak, bool withTransfers, const Progress& progress) {
    const auto wait = [&] { finish(); };
    TimingReport report;
    report.transform = measure(repeatedTransform(peak), progress);
    report.gflops = nominalFlops(problem().spec) / report.transform.medianMs / 1e6;
    report.planMs = planMs(report.transform.medianMs);

    const Index planeBytes = bufferBytes(problem().out);
    if (withTransfers && !m_compute->limits().isHost) {
        const Array host = Array::uninitialized(DType::UInt8, {std::max(m_source->bytes(), planeBytes)});
        const auto fetchOutput = [&] {
            for (const BufferPtr& buffer : {m_output.values, m_output.imaginary}) {
                if (buffer && (buffer == m_output.values || problem().out.planar))
                    m_compute->download(*buffer, host.base(), planeBytes);
            }
        };
        report.download = measure({fetchOutput, wait}, progress);
        m_compute->download(*m_source, host.base(), m_source->bytes());
        report.upload =
            measure({[&] { m_compute->upload(host.base(), *m_source, m_source->bytes()); }, wait}, progress);
    }
    if (withTransfers) {
        const Index bytes = timedCopyBytes();
        report.copy = measure({[&] { m_compute->copy(*m_source, *m_output.values, bytes); }, wait}, progress);
    }
    return report;
}

ProfileReport ResidentRunner::profile(double peak, const Progress& progress) {
    const TimedWork work = repeatedTransform(peak);
    const auto enqueueStep = [&](std::size_t step) {
        m_program->enqueueStep(step, problem().inPlace ? m_output : m_input, m_output);
    };
    return {.launches = timeLaunches(*m_compute, m_arrangement.recipe, work, enqueueStep, progress),
            .copy = m_arrangement.piece ? Duration() : timeFullCopy(progress),
            .memory = m_arrangement.memoryUse()};
}

std::optional<Duration> ResidentRunner::timeFullCopy(const Progress& progress) {
    const Index bytes = std::min(inputBytes(problem().spec), outputBytes(problem().spec));
    if (bytes == timedCopyBytes())
        return std::nullopt;
    // The source is narrower or shorter than the input, or the output lies in two planes.
    const auto ifLargeEnough = [&](const BufferPtr& buffer) {
        return buffer && buffer->bytes() >= bytes ? buffer : nullptr;
    };
    BufferPtr from = ifLargeEnough(m_input.values);
    BufferPtr to = ifLargeEnough(m_output.values);
    const ComputeLimits& limits = m_compute->limits();
    const Index extra = (from ? 0 : bytes) + (to ? 0 : bytes);
    if (bytes > limits.largestAllocationBytes || m_arrangement.memoryBytes + extra > memoryBudget(m_request, limits))
        return Duration();
    to = to ? to : m_compute->allocate(bytes);
    if (!from) {
        from = m_compute->allocate(bytes);
        m_compute->copy(*to, *from, bytes); // Pages that were never written are all one page, and quick to read.
    }
    return measure({[&] { m_compute->copy(*from, *to, bytes); }, [&] { finish(); }}, progress);
}

} // namespace fftx

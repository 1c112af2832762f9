#include "worker/WorkerLink.h"

#include "core/Memory.h"

#include <fmt/format.h>

namespace fftx {
namespace {

constexpr std::chrono::milliseconds politeCancelTime{300};
/// Another worker on a host costs a login and the data's journey, so there the old one is worth a longer wait.
constexpr std::chrono::seconds remoteCancelTime{5};

std::atomic<Index> remoteRoundTrips = 0;
std::atomic<Index> remoteBytes = 0;

Message messageOf(const ToWorker& content, std::vector<Array> attachments = {}) {
    return {Encoder(content).bytes, std::move(attachments)};
}

} // namespace

RemoteTraffic remoteTraffic() {
    return {remoteRoundTrips, remoteBytes};
}

WorkerLink::Worker::Worker(const WorkerLink& link, const Progress& progress)
    : process(link.m_program, link.m_device, progress), growth(link.m_limits),
      held(hostMemoryBytes() / (link.isRemote() ? 2 : 8)), packer(link.isRemote()) {
    process.send(messageOf(WorkerSetup{link.isRemote(), link.m_driverProblem}));
}

WorkerLink::WorkerLink(QString program, DeviceSettings device, const RecyclingLimits& limits,
                       std::atomic<std::int64_t>& processId)
    : m_program(std::move(program)), m_device(std::move(device)), m_limits(limits), m_processId(processId) {}

WorkerLink::~WorkerLink() {
    if (m_worker && m_processId == m_worker->process.id())
        drop();
}

void WorkerLink::drop() {
    m_processId = 0;
    m_worker.reset();
}

void WorkerLink::call(std::uint64_t number, const Encoder& arguments, const Progress& progress,
                      const std::function<void(Decoder&)>& read) {
    for (int driverCrashes = 0;;) {
        try {
            return exchange(number, arguments, progress, read);
        } catch (const MalformedMessage& fault) {
            drop();
            throw LinkError(fmt::format("The worker{} sent a reply that cannot be used: {}.",
                                        isRemote() ? " on " + m_device.remote : "", fault.what()),
                            "It restarts with the next job.");
        } catch (const LinkError&) {
            drop();
            progress.throwIfCancelled(); // Ctrl+C ends an ssh that shares the terminal.
            throw;
        } catch (const Error& error) {
            const bool hasCrashed = error.code() == ErrorCode::Crashed;
            const bool isDriversFault = hasCrashed && m_worker && m_worker->isLoadingDrivers;
            // The first time may have been someone's kill.
            if (isDriversFault && ++driverCrashes == 2)
                m_driverProblem = "A driver crashes as it is loaded" + m_worker->process.lastWords() +
                                  ". Reinstall it, or remove its entry (on Linux, from /etc/OpenCL/vendors).";
            // After a device fault, the context may be lost for the whole process.
            if (hasCrashed || error.code() == ErrorCode::Device)
                drop();
            if (!isDriversFault || driverCrashes > 2)
                throw;
        }
    }
}

void WorkerLink::exchange(std::uint64_t number, const Encoder& arguments, const Progress& progress,
                          const std::function<void(Decoder&)>& read) {
    progress.throwIfCancelled();
    ensureWorker(arguments, progress);
    sendRequest(number, arguments);
    Reply reply = awaitAnswer(progress);
    for (; reply.first.isPartial; reply = awaitAnswer(progress)) {
        if (!progress.stop.stop_requested())
            readAnswer(reply, read);
    }
    if (const std::optional<WorkerFailure>& failure = reply.first.failure)
        throw Error(failure->code, failure->problem, failure->advice);
    progress.throwIfCancelled();
    readAnswer(reply, read);
}

void WorkerLink::readAnswer(const Reply& reply, const std::function<void(Decoder&)>& read) {
    const auto& [answer, message] = reply;
    std::vector<Array> arrays;
    try {
        // One attachment could otherwise be decoded over and over, into any amount of memory.
        double bytes = 0;
        for (const Parcel& parcel : answer.arrays)
            bytes += static_cast<double>(soundCount(parcel.shape) * elementBytes(parcel.dtype));
        requireHostMemory(bytes, "The worker's reply");
        for (const Parcel& parcel : answer.arrays)
            arrays.push_back(unpack(parcel, message, {.mayShare = !isRemote()}));
    } catch (const Error&) {
        if (!m_worker->process.isRunning()) // Its shared memory has vanished with it.
            m_worker->process.throwEnded();
        throw;
    }
    Decoder value(answer.value, arrays, m_device.remote);
    read(value);
}

void WorkerLink::ensureWorker(const Encoder& arguments, const Progress& progress) {
    const auto isOvergrown = [&] {
        return !arguments.jobs.empty() &&
               m_worker->growth.isDueBefore(*arguments.jobs.front(), [&] { return m_worker->residentBytes; });
    };
    if (!m_worker || !m_worker->process.isRunning() || !catchesUp(arguments, progress) || isOvergrown()) {
        drop();
        m_worker.emplace(*this, progress);
        isOvergrown(); // Counts this job as its first.
    }
    m_processId = m_worker->process.id();
}

/// Whether the worker is free, or soon gets free, of a request that was left early.
bool WorkerLink::catchesUp(const Encoder& arguments, const Progress& progress) {
    constexpr Index longUploadBytes = 16 << 20;
    if (!m_worker->owesAnswer)
        return true;
    const auto isHeld = [&](const Array& array) { return m_worker->held.holds(array); };
    if (!m_worker->cancelDeadline ||
        (m_worker->process.unsentBytes() > longUploadBytes && !std::ranges::all_of(arguments.arrays, isHeld)))
        return false;
    try {
        while (!poll({{}, progress.listener}) || m_worker->owesAnswer) {
            if (m_worker->cancelDeadline->hasExpired())
                return false;
            if (progress.stop.stop_requested())
                break;
        }
    } catch (const Error&) {
        return false; // Nobody waits for that request any more.
    }
    progress.throwIfCancelled();
    return true;
}

void WorkerLink::sendRequest(std::uint64_t number, const Encoder& arguments) {
    HeldArrays held = m_worker->held; // Packing may fail.
    HeldArrays::Plan plan = held.plan(arguments.arrays);
    const bool needsDrivers = std::ranges::any_of(arguments.devices, [](const DeviceSettings* device) {
        return usesOpenCl(device->backend.value_or(Backend::ClFft));
    });
    Message packed;
    const WorkerRequest request{
        number,          needsDrivers, arguments.bytes, plan.used, m_worker->packer.pack(plan.missing, {}, packed),
        plan.missingIds, plan.kept};
    m_worker->owesAnswer = true;
    m_worker->held = std::move(held);
    m_worker->process.forgetLastWords();
    m_worker->process.send(messageOf(request, packed.attachments));
    remoteRoundTrips += isRemote() ? 1 : 0;
}

void WorkerLink::cancel() {
    m_worker->process.send(messageOf(WorkerCancel{}));
    m_worker->cancelDeadline = QDeadlineTimer(isRemote() ? remoteCancelTime : politeCancelTime);
}

std::optional<WorkerLink::Reply> WorkerLink::poll(const Progress& progress) {
    Worker& worker = *m_worker;
    const Index movedBefore = worker.process.movedBytes();
    std::optional<Message> message = worker.process.poll();
    if (const Index moved = worker.process.movedBytes() - movedBefore; isRemote() && moved > 0) {
        remoteBytes += moved;
        if (worker.cancelDeadline)
            worker.cancelDeadline = QDeadlineTimer(remoteCancelTime);
    }
    if (!message)
        return std::nullopt;
    auto content = Decoder(message->text).whole<FromWorker>();
    if (auto* answer = std::get_if<WorkerAnswer>(&content)) {
        if (answer->isPartial)
            return Reply(std::move(*answer), std::move(*message));
        worker.owesAnswer = false;
        worker.cancelDeadline.reset();
        worker.packer.releaseShared();
        worker.held.keepOnly(answer->held);
        worker.residentBytes = answer->residentBytes;
        if (worker.residentBytes)
            *worker.residentBytes -= static_cast<double>(worker.held.bytes());
        return Reply(std::move(*answer), std::move(*message));
    }
    if (const auto* loading = std::get_if<DriverLoading>(&content))
        worker.isLoadingDrivers = loading->isUnderWay;
    else if (const auto& [phrase, fraction] = std::get<WorkerActivity>(content); progress.listener)
        progress.listener(phrase, fraction >= 0 ? std::min(fraction, 1.0) : -1);
    return std::nullopt;
}

WorkerLink::Reply WorkerLink::awaitAnswer(const Progress& progress) {
    const WorkerProcess& process = m_worker->process;
    const auto total = static_cast<double>(process.unsentBytes());
    QDeadlineTimer nextReport(politeCancelTime);
    while (true) {
        const bool isCancelled = progress.stop.stop_requested();
        if (isCancelled && !m_worker->cancelDeadline)
            cancel();
        if (std::optional<Reply> reply = poll(progress))
            return std::move(*reply);
        // The next call waits for a host's worker, if there is one.
        if (isCancelled && (isRemote() || m_worker->cancelDeadline->hasExpired())) {
            if (!isRemote())
                drop();
            progress.throwIfCancelled();
        }
        if (isRemote() && process.unsentBytes() > 0 && progress.listener && nextReport.hasExpired()) {
            nextReport = QDeadlineTimer(politeCancelTime);
            progress.listener("Sending the data to " + m_device.remote,
                              1 - static_cast<double>(process.unsentBytes()) / total);
        }
    }
}

} // namespace fftx

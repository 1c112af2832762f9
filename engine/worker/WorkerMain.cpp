#include "backends/Registry.h"
#include "core/Memory.h"
#include "worker/Protocol.h"
#include "worker/System.h"
#include "worker/WorkerPipeline.h"

#include <QSysInfo>

#include <clocale>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace fftx {
namespace {

/// Drivers need no tidying, and the reading thread holds stdin's lock.
[[noreturn]] void endWorker(const char* reason = nullptr) {
    if (reason != nullptr)
        std::fprintf(stderr, "%s\n", reason);
    std::_Exit(reason != nullptr ? 1 : 0);
}

/// Reads stdin on a thread of its own, so that a cancel or the program's end is noticed even in the middle of a compile
/// or of a kernel that never ends.
class Inbox {
public:
    struct Letter {
        ToWorker content;
        Message message;
        std::stop_token stop;
    };

    Inbox() {
        std::thread([this] {
            try {
                readAll();
            } catch (const std::exception& error) {
                endWorker(error.what());
            }
            endWorker();
        }).detach();
    }

    Letter next() {
        std::unique_lock lock(m_mutex);
        m_arrival.wait(lock, [this] { return !m_letters.empty(); });
        Letter letter = std::move(m_letters.front());
        m_letters.pop_front();
        return letter;
    }

private:
    void readAll() {
        MessageReader reader(hostMemoryBytes());
        std::stop_source stop;
        while (const std::size_t count = std::fread(reader.room().data(), 1, reader.room().size(), stdin)) {
            std::optional<Message> message = reader.advance(count);
            if (!message)
                continue;
            auto content = Decoder(message->text).whole<ToWorker>();
            if (std::holds_alternative<WorkerCancel>(content)) {
                stop.request_stop();
                continue;
            }
            stop = {};
            const std::lock_guard lock(m_mutex);
            m_letters.push_back({std::move(content), std::move(*message), stop.get_token()});
            m_arrival.notify_one();
        }
    }

    std::mutex m_mutex;
    std::condition_variable m_arrival;
    std::deque<Letter> m_letters;
};

class Outbox {
public:
    Outbox() {
        const std::string greeting = std::string(greetingMark) + ownBuild() + "\n";
        if (m_stream == nullptr || std::fputs(greeting.c_str(), m_stream) < 0 || std::fflush(m_stream) != 0)
            endWorker("The worker has no output.");
    }

    void send(const FromWorker& content, std::vector<Array> attachments = {}) {
        const std::lock_guard lock(m_mutex);
        for (const Array& row : framed({Encoder(content).bytes, std::move(attachments)}))
            std::fwrite(bytesOf(row).data(), 1, bytesOf(row).size(), m_stream);
        if (std::fflush(m_stream) != 0 || std::ferror(m_stream) != 0)
            endWorker();
    }

private:
    std::mutex m_mutex;
    std::FILE* m_stream = claimStandardOutput();
};

template <auto method>
Encoder performCall(Pipeline& pipeline, Decoder& arguments, const CallProgress& progress) {
    auto value = std::apply([&](const auto&... each) { return std::invoke(method, pipeline, each..., progress); },
                            arguments.whole<typename CallTypes<decltype(method)>::Arguments>());
    if constexpr (std::is_same_v<decltype(value), Inventory>)
        value.system = (QSysInfo::prettyProductName() + ", " + QSysInfo::currentCpuArchitecture()).toStdString();
    return Encoder(value);
}

template <auto... methods>
constexpr auto performersOf(CallList<methods...>) {
    return std::array{&performCall<methods>...};
}

class Servant {
public:
    Servant(Outbox& outbox, bool isRemote) : m_outbox(outbox), m_isRemote(isRemote), m_packer(isRemote) {}

    void serve(const Inbox::Letter& letter) {
        const auto& request = std::get<WorkerRequest>(letter.content);
        const auto report = [this](const std::string& phrase, double fraction) {
            m_outbox.send(WorkerActivity{phrase, fraction});
        };
        const CallProgress progress{{letter.stop, report}, [this](const Encoder& value) { sendPartial(value); }};
        WorkerAnswer answer;
        Message packed;
        try {
            m_packer.releaseShared();
            const std::vector<Array> arrays = arraysFor(request, letter.message);
            if (request.needsDrivers)
                loadDrivers();
            Decoder arguments(request.arguments, arrays);
            const Encoder value = performersOf(WorkerCalls()).at(request.call)(*m_pipeline, arguments, progress);
            progress.throwIfCancelled();
            answer.arrays = m_packer.pack(value.arrays, value.pictures, packed);
            answer.value = value.bytes;
        } catch (const Error& error) {
            answer.failure = {error.code(), error.problem(), error.advice()};
        } catch (const std::bad_alloc&) {
            answer.failure = {ErrorCode::TooLarge, "The worker ran out of memory.", "Use a smaller shape."};
        }
        for (const auto& entry : m_held)
            answer.held.push_back(entry.first);
        answer.residentBytes = residentBytes();
        m_outbox.send(answer, packed.attachments);
    }

private:
    /// In band, as nothing would tell when the program is done with shared memory.
    void sendPartial(const Encoder& value) {
        Message packed;
        const WorkerAnswer partial{
            .value = value.bytes, .arrays = Packer(true).pack(value.arrays, {}, packed), .isPartial = true};
        m_outbox.send(partial, packed.attachments);
    }

    std::vector<Array> arraysFor(const WorkerRequest& request, const Message& message) {
        std::erase_if(m_held, [&](const auto& entry) { return std::ranges::count(request.kept, entry.first) == 0; });
        for (std::size_t i = 0; i < request.missing.size(); ++i) {
            const Array array = unpack(request.missing[i], message, {.mayShare = !m_isRemote, .mayGenerate = true});
            m_held[request.missingIds.at(i)] = withoutGeneration(array);
        }
        std::vector<Array> arrays;
        arrays.reserve(request.used.size());
        for (const ArrayId id : request.used)
            arrays.push_back(m_held.at(id));
        return arrays;
    }

    void loadDrivers() {
        if (std::exchange(m_hasDrivers, true))
            return;
        m_outbox.send(DriverLoading{true});
        listDevices();
        m_outbox.send(DriverLoading{false});
    }

    Outbox& m_outbox;
    bool m_isRemote;
    bool m_hasDrivers = false;
    std::unique_ptr<Pipeline> m_pipeline = makeLocalPipeline();
    std::map<ArrayId, Array> m_held;
    Packer m_packer;
};

} // namespace

int runWorker() {
    qputenv("LC_ALL", "C.UTF-8"); // The libraries print numbers into kernel text.
    std::setlocale(LC_ALL, "C");
    followParent();
    Outbox outbox;
    Inbox inbox;
    try {
        const auto setup = std::get<WorkerSetup>(inbox.next().content);
        if (!setup.driverProblem.empty())
            qputenv("FFT_EXPLORER_NO_OPENCL", QByteArray::fromStdString(setup.driverProblem));
        Servant servant(outbox, setup.isRemote);
        while (true)
            servant.serve(inbox.next());
    } catch (const std::exception& error) {
        endWorker(error.what());
    }
}

} // namespace fftx

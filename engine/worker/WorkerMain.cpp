#include "backends/Registry.h"
#include "worker/Channel.h"
#include "worker/Protocol.h"
#include "worker/WorkerPipeline.h"

#include <QLocalSocket>

#include <clocale>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <thread>
#include <utility>

#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace fftx {
namespace {

/// Listens on stdin, where a byte is the number of a request to cancel and the end means that the parent has gone.
class ParentWatch {
public:
    ParentWatch() {
        std::thread([this] {
            for (int number = 0; (number = std::getchar()) != EOF;) {
                const std::lock_guard lock(m_mutex);
                m_cancelled = number;
                if (number == m_current)
                    m_stop.request_stop();
            }
            std::_Exit(0); // Even in the middle of a compile or a kernel that never ends.
        }).detach();
    }

    std::stop_token beginRequest() {
        const std::lock_guard lock(m_mutex);
        m_stop = {};
        if (std::exchange(m_cancelled, -1) == ++m_current)
            m_stop.request_stop();
        return m_stop.get_token();
    }

private:
    std::mutex m_mutex;
    std::stop_source m_stop;
    unsigned char m_current = 0;
    int m_cancelled = -1;
};

class Servant {
public:
    explicit Servant(QLocalSocket& socket) : m_socket(socket) {}

    std::string answer(const std::string& message, const Progress& progress) {
        m_shared.clear();
        try {
            Decoder request(message);
            const auto call = request.next<Call>();
            takeJob(request.next<WireJob>());
            if (usesOpenCl(m_job.device.backend.value_or(Backend::ClFft)) || call == Call::Inventory)
                loadDrivers();
            const auto stage = request.next<Stage>();
            const auto frame = request.next<FrameRequest>();
            return perform(call, stage, frame, request.next<WireFilter>(), progress);
        } catch (const Error& error) {
            return encode(Reply::Failure, error.code(), error.problem(), error.advice());
        } catch (const std::bad_alloc&) {
            return encode(Reply::Failure, ErrorCode::TooLarge, std::string("The worker ran out of memory."),
                          std::string("Use a smaller shape."));
        }
    }

private:
    /// Lets the parent tell a driver that cannot even be loaded from a job that crashed.
    void loadDrivers() {
        if (std::exchange(m_hasDrivers, true))
            return;
        sendMessage(m_socket, encode(Reply::LoadingDrivers, true));
        listDevices();
        sendMessage(m_socket, encode(Reply::LoadingDrivers, false));
    }

    void takeJob(const WireJob& wire) {
        const Array values = wire.values ? fromWire(*wire.values) : m_job.data.values;
        m_job.data = {.values = values, .axes = wire.axes, .channelAxis = wire.channelAxis, .warnings = wire.warnings};
        const Settings settings = settingsFromTexts(wire.settings);
        m_job = {m_job.data, settings.prepare, settings.transform, settings.device, wire.userData, wire.probe};
    }

    std::string perform(Call call, Stage stage, const FrameRequest& request, const WireFilter& filtering,
                        const Progress& progress) {
        const auto value = [](const auto& result) { return encode(Reply::Value, result); };
        switch (call) {
        case Call::Inventory: return value(m_pipeline->inventory(progress));
        case Call::Describe: return value(m_pipeline->describe(m_job, progress));
        case Call::Run: return value(m_pipeline->run(m_job, progress));
        case Call::Fetch: return value(toWire(m_pipeline->fetch(m_job, stage, progress), m_shared));
        case Call::Check: return value(m_pipeline->check(m_job, progress));
        case Call::Time: return value(m_pipeline->time(m_job, progress));
        case Call::TimeFftw: return value(m_pipeline->timeFftw(m_job, progress));
        case Call::Tune: return value(m_pipeline->tune(m_job, progress));
        case Call::KernelSource: return value(m_pipeline->kernelSource(m_job, progress));
        case Call::Filter: return value(filter(filtering, progress));
        case Call::Frame: break;
        }
        return value(wireFrame(m_pipeline->frame(m_job, stage, request, progress)));
    }

    WireFrame wireFrame(const Frame& frame) {
        return {frame.x, frame.y, toWire(frame.values, m_shared), toWire(frame.companion, m_shared)};
    }

    WireFilterAnswer filter(const WireFilter& wire, const Progress& progress) {
        const FilterJob job{m_job, settingsFromTexts(wire.settings).filter, fromWire(wire.operand)};
        const FilterAnswer answer = m_pipeline->filter(job, wire.query, progress);
        WireFilterAnswer reply{answer.report, {}, toWire(answer.result, m_shared)};
        for (const Frame& frame : answer.frames)
            reply.frames.push_back(wireFrame(frame));
        return reply;
    }

    QLocalSocket& m_socket;
    bool m_hasDrivers = false;
    std::unique_ptr<Pipeline> m_pipeline = makeLocalPipeline();
    Job m_job;
    /// Behind the latest answer.
    std::vector<SharedBytes> m_shared;
};

} // namespace

int runWorker(const std::string& channel) {
    std::setlocale(LC_ALL, "C");
    // A terminal sends Ctrl+C to the whole process group. What it means is for the parent to decide.
    std::signal(SIGINT, SIG_IGN);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL); // For a process so stuck that even its watching thread cannot run.
#endif
    ParentWatch parent;
    QLocalSocket socket;
    socket.connectToServer(QString::fromStdString(channel));
    Servant servant(socket);
    const auto forward = [&](const std::string& activity, double fraction) {
        sendMessage(socket, encode(Reply::Progress, std::pair(activity, fraction)));
    };
    if (socket.waitForConnected()) {
        while (const std::optional<std::string> message = receiveMessage(socket, -1))
            sendMessage(socket, servant.answer(*message, {parent.beginRequest(), forward}));
    }
    std::_Exit(0); // The watching thread holds stdin's lock, and drivers need no tidying.
}

} // namespace fftx

#include "worker/Growth.h"
#include "worker/Protocol.h"
#include "worker/WorkerPipeline.h"
#include "worker/WorkerProcess.h"

#include <QCoreApplication>

#include <utility>

namespace fftx {
namespace {

/// Qt caches the folder on the first call, without a lock. Threads that made that call together would corrupt the heap.
void cacheProgramFolder() {
    QCoreApplication::applicationDirPath();
}
Q_COREAPP_STARTUP_FUNCTION(cacheProgramFolder)

class WorkerProxy final : public WorkerPipeline {
public:
    WorkerProxy(QString program, const RecyclingLimits& limits)
        : m_program(std::move(program)), m_limits(limits), m_growth(limits) {}

    std::int64_t processId() const override { return m_processId; }

    Inventory inventory(const Progress& progress) override { return call<Inventory>(Call::Inventory, {}, progress); }
    RouteReport describe(const Job& job, const Progress& progress) override {
        return call<RouteReport>(Call::Describe, job, progress);
    }
    RouteReport run(const Job& job, const Progress& progress) override {
        return call<RouteReport>(Call::Run, job, progress);
    }
    ErrorReport check(const Job& job, const Progress& progress) override {
        return call<ErrorReport>(Call::Check, job, progress);
    }
    TimingReport time(const Job& job, const Progress& progress) override {
        return call<TimingReport>(Call::Time, job, progress);
    }
    FftwTimingReport timeFftw(const Job& job, const Progress& progress) override {
        return call<FftwTimingReport>(Call::TimeFftw, job, progress);
    }
    RouteReport tune(const Job& job, const Progress& progress) override {
        return call<RouteReport>(Call::Tune, job, progress);
    }
    std::string kernelSource(const Job& job, const Progress& progress) override {
        return call<std::string>(Call::KernelSource, job, progress);
    }

    Array fetch(const Job& job, Stage stage, const Progress& progress) override {
        return adopted(call<WireArray>(Call::Fetch, job, progress, stage));
    }

    Frame frame(const Job& job, Stage stage, const FrameRequest& request, const Progress& progress) override {
        return adopted(call<WireFrame>(Call::Frame, job, progress, stage, request));
    }

    FilterAnswer filter(const FilterJob& job, const FilterQuery& query, const Progress& progress) override {
        std::vector<SharedBytes> shared;
        const WireFilter filtering{settingsToTexts({.filter = job.settings}), toWire(job.operand, shared), query};
        const auto wire = call<WireFilterAnswer>(Call::Filter, job.job, progress, Stage::Output, {}, filtering);
        FilterAnswer answer{wire.report, {}, adopted(wire.result)};
        for (const WireFrame& frame : wire.frames)
            answer.frames.push_back(adopted(frame));
        return answer;
    }

private:
    template <class Value>
    Value call(Call name, const Job& job, const Progress& progress, Stage stage = Stage::Output,
               const FrameRequest& frame = {}, const WireFilter& filtering = {}) {
        const std::string details = encode(stage, frame, filtering);
        for (int driverCrashes = 0;;) {
            try {
                return exchange(name, job, details, progress)->template next<Value>();
            } catch (const Error& error) {
                if (error.code() != ErrorCode::Crashed || !std::exchange(m_isLoadingDrivers, false))
                    throw;
                // The first time may have been someone's kill.
                if (++driverCrashes == 2)
                    m_driverProblem = "A driver crashes as it is loaded" + m_worker->lastWords() +
                                      ". Reinstall it, or remove its entry (on Linux, from /etc/OpenCL/vendors).";
            }
        }
    }

    std::unique_ptr<Decoder> exchange(Call name, const Job& job, const std::string& details, const Progress& progress) {
        progress.throwIfCancelled();
        const auto isOvergrown = [&] { return m_growth.isDueBefore(job, [&] { return m_worker->residentBytes(); }); };
        if (!m_worker || m_owesAnswer || !m_worker->isRunning() || isOvergrown()) {
            m_worker.reset();
            m_sent = {};
            m_isLoadingDrivers = false;
            m_worker.emplace(m_program, m_driverProblem, m_processId, progress);
            m_growth = Growth(m_limits);
            isOvergrown(); // Counts this job as its first.
        }
        std::vector<SharedBytes> shared;
        const WireJob wire = wireJob(job, shared);
        try {
            m_owesAnswer = true;
            m_worker->send(encode(name, wire) + details);
            return awaitValue(progress);
        } catch (const Error& error) {
            // After a device fault, the context may be lost for the whole process.
            if (error.code() == ErrorCode::Device)
                m_worker.reset();
            if (wire.values && error.code() == ErrorCode::TooLarge)
                m_sent = {}; // It may not have been able to take them.
            throw;
        }
    }

    WireJob wireJob(const Job& job, std::vector<SharedBytes>& shared) {
        const Dataset& data = job.data;
        WireJob wire{{},
                     data.axes,
                     data.channelAxis,
                     data.warnings,
                     settingsToTexts({.prepare = job.prepare, .transform = job.transform, .device = job.device}),
                     job.userData,
                     job.probe};
        if (!data.values.isNull() && !data.values.isSameView(m_sent)) {
            wire.values = toWire(data.values, shared);
            m_sent = data.values;
        }
        return wire;
    }

    std::unique_ptr<Decoder> awaitValue(const Progress& progress) {
        while (true) {
            auto reply = std::make_unique<Decoder>(m_worker->receive(progress));
            const auto kind = reply->next<Reply>();
            m_owesAnswer = kind != Reply::Value && kind != Reply::Failure;
            if (kind == Reply::LoadingDrivers) {
                m_isLoadingDrivers = reply->next<bool>();
                continue;
            }
            if (kind == Reply::Value) {
                progress.throwIfCancelled();
                return reply;
            }
            if (kind == Reply::Failure) {
                const auto code = reply->next<ErrorCode>();
                const auto problem = reply->next<std::string>();
                throw Error(code, problem, reply->next<std::string>());
            }
            const auto [activity, fraction] = reply->next<std::pair<std::string, double>>();
            if (progress.listener)
                progress.listener(activity, fraction);
        }
    }

    Frame adopted(const WireFrame& wire) { return {wire.x, wire.y, adopted(wire.values), adopted(wire.companion)}; }

    /// Its shared memory vanishes if the worker dies between answering and our mapping it.
    Array adopted(const WireArray& wire) {
        try {
            return fromWire(wire);
        } catch (const Error&) {
            if (!m_worker->isRunning())
                m_worker->receive({});
            throw;
        }
    }

    QString m_program;
    RecyclingLimits m_limits;
    Growth m_growth;
    std::atomic<std::int64_t> m_processId = 0;
    std::optional<WorkerProcess> m_worker;
    /// Still set at the next call if an exception left the last one, whose answer would be taken for the next's.
    bool m_owesAnswer = false;
    bool m_isLoadingDrivers = false;
    std::string m_driverProblem;
    /// The values that the worker holds. Keeping them alive keeps their address from being reused.
    Array m_sent;
};

} // namespace

std::unique_ptr<WorkerPipeline> makeWorkerPipeline(const std::string& program, const RecyclingLimits& limits) {
    return std::make_unique<WorkerProxy>(program.empty() ? QCoreApplication::applicationDirPath() + "/fft-explorer"
                                                         : QString::fromStdString(program),
                                         limits);
}

} // namespace fftx

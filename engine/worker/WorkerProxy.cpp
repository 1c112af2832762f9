#include "worker/WorkerLink.h"

#include <QCoreApplication>

namespace fftx {
namespace {

/// Qt caches the folder on the first call, without a lock. Threads that made that call together would corrupt the heap.
void cacheProgramFolder() {
    QCoreApplication::applicationDirPath();
}
Q_COREAPP_STARTUP_FUNCTION(cacheProgramFolder)

class WorkerProxy final : public WorkerPipeline {
public:
    WorkerProxy(QString program, const RecyclingLimits& limits) : m_program(std::move(program)), m_limits(limits) {}

    std::int64_t processId() const override { return m_processId; }
    void disconnect(const std::string& host) override {
        std::erase_if(m_links, [&](const auto& entry) { return entry.first.first == host; });
    }

    Inventory inventory(const Progress& progress) override { return inventoryOf({}, progress); }
    Inventory inventoryOf(const DeviceSettings& device, const Progress& progress) override {
        return call<&Pipeline::inventoryOf>(progress, device.hostOnly());
    }
    RouteReport describe(const Job& job, const Progress& progress) override {
        return call<&Pipeline::describe>(progress, job);
    }
    RouteReport run(const Job& job, const Progress& progress) override { return call<&Pipeline::run>(progress, job); }
    ErrorReport check(const Job& job, const Progress& progress) override {
        return call<&Pipeline::check>(progress, job);
    }
    TimingReport time(const Job& job, const Progress& progress) override {
        return call<&Pipeline::time>(progress, job);
    }
    FftwTimingReport timeFftw(const Job& job, const Progress& progress) override {
        return call<&Pipeline::timeFftw>(progress, job);
    }
    ProfileReport profile(const Job& job, const Progress& progress) override {
        return call<&Pipeline::profile>(progress, job);
    }
    DeviceRates measureDevice(const DeviceSettings& device, const Progress& progress) override {
        DeviceSettings onOpenCl = device;
        onOpenCl.backend.reset(); // The worker loads drivers by the library that is named.
        return call<&Pipeline::measureDevice>(progress, onOpenCl);
    }
    RouteReport tune(const Job& job, const Progress& progress) override { return call<&Pipeline::tune>(progress, job); }
    std::string kernelSource(const Job& job, const Progress& progress) override {
        return call<&Pipeline::kernelSource>(progress, job);
    }
    Answers answer(const std::vector<Question>& questions, const Progress& progress) override {
        return call<&Pipeline::answer>(progress, questions);
    }

    FilterAnswer filter(const FilterJob& job, const FilterQuery& query, const Progress& progress) override {
        return call<&Pipeline::filter>(progress, job, query);
    }
    FoldAnswer fold(const Job& job, const FoldRequest& request, const FoldListener& listener,
                    const Progress& progress) override {
        return workerCanRead(job) ? foldInWorker(foldCaller(), job, request, listener, progress)
                                  : Pipeline::fold(job, request, listener, progress);
    }
    OpenFold openFold(const Job& job, const FoldRequest& request, DType number, const Progress& progress) override {
        return openFoldInWorker(foldCaller(), job, request, number, progress);
    }

private:
    FoldCaller foldCaller() {
        return
            [this](const FoldCall& asked, const Progress& progress, const std::function<void(const FoldReply&)>& take) {
                const Encoder encoded(asked);
                linkFor(encoded).call(callNumber<&serveFold>(WorkerCalls()), encoded, progress,
                                      [&](Decoder& reply) { take(reply.whole<FoldReply>()); });
            };
    }

    template <auto method, class... Given>
    typename CallTypes<decltype(method)>::Value call(const Progress& progress, const Given&... arguments) {
        using Types = CallTypes<decltype(method)>;
        static_assert(std::is_same_v<std::tuple<Given...>, typename Types::Arguments>);
        const Encoder encoded(arguments...);
        typename Types::Value value{};
        linkFor(encoded).call(callNumber<method>(WorkerCalls()), encoded, progress, [&](Decoder& reply) {
            value = reply.whole<typename Types::Value>();
            if constexpr (requires { requireAnswers(value, arguments...); })
                requireAnswers(value, arguments...);
        });
        return value;
    }

    WorkerLink& linkFor(const Encoder& arguments) {
        const DeviceSettings host = arguments.devices.empty() ? DeviceSettings() : arguments.devices[0]->hostOnly();
        for (const DeviceSettings* device : arguments.devices) {
            if (device->hostOnly() != host)
                throw Error(ErrorCode::Usage, "Results that lie on different computers cannot be combined.",
                            "Choose a device of the same host for both.");
        }
        return m_links.try_emplace({host.remote, host.remoteProgram}, m_program, host, m_limits, m_processId)
            .first->second;
    }

    QString m_program;
    RecyclingLimits m_limits;
    std::atomic<std::int64_t> m_processId = 0;
    std::map<std::pair<std::string, std::string>, WorkerLink> m_links;
};

} // namespace

std::unique_ptr<WorkerPipeline> makeWorkerPipeline(const std::string& program, const RecyclingLimits& limits) {
    return std::make_unique<WorkerProxy>(program.empty() ? QCoreApplication::applicationDirPath() + "/fft-explorer"
                                                         : QString::fromStdString(program),
                                         limits);
}

} // namespace fftx

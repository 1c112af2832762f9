#include "bench/Sweep.h"

#include "pipeline/Measuring.h"

#include "backends/fftw/Fftw.h"
#include "bench/Forecast.h"
#include "bench/SweepTargets.h"
#include "core/DTypes.h"
#include "core/Memory.h"
#include "core/Text.h"
#include "formats/Load.h"
#include "jobs/Generation.h"
#include "plan/Hermitian.h"
#include "plan/Timing.h"
#include "worker/WorkerPipeline.h"

#include <QDateTime>
#include <QSysInfo>
#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

constexpr const char* sweepMethod =
    "Times are medians over bursts of back-to-back launches after a warm-up, each burst ended by a finish; spread is "
    "the interquartile range. Plan, upload and download are timed apart. GFLOPS is 5 N log2 N times the batch over "
    "the time, and half that for real data. Error is against FFTW one precision higher, from the same input.";

struct SweepCase {
    BenchRow row;
    Settings settings;
    bool usesHostMemory = true;
    /// Of the host that runs it, if that is another.
    std::optional<Index> remoteMemoryBytes;
    /// Where FFTW's own case of this transform is in the sweep, if it has one.
    std::optional<std::size_t> fftwCase;
};

bool isPointless(const SweepRequest& request, const BenchRow& row, const SweepTarget& target) {
    constexpr Index longestUsefulDirectDft = 4096;
    if (request.preset != Preset::Accuracy)
        return false;
    return (row.twiddles == Twiddles::Hardware && row.spec.precision != Precision::Single) ||
           (target.isDefault && row.backend == Backend::Direct && row.length > longestUsefulDirectDft);
}

/// Each transform meets all targets in turn, so that its data is made once and their times are taken close together.
std::vector<SweepCase> sweepCases(const SweepRequest& request, const SweepProblems& problems,
                                  const Inventory& inventory) {
    const std::vector<SweepTarget> targets = sweepTargets(request, inventory);
    std::vector<SweepCase> cases;
    for (const SweepProblem& problem : problems.list) {
        const std::size_t first = cases.size();
        std::optional<std::size_t> fftwCase;
        for (const SweepTarget& target : targets) {
            SweepCase next{problem.row, problem.settings, target.usesHostMemory};
            next.settings.device = target.settings;
            if (!inventory.host.empty())
                next.remoteMemoryBytes = inventory.memoryBytes;
            next.row.device = target.deviceName;
            next.row.backend = target.settings.backend.value();
            next.row.twiddles = target.settings.twiddles;
            next.row.settings = settingsToTexts(next.settings);
            if (isPointless(request, next.row, target))
                continue;
            if (next.row.backend == Backend::Fftw && !fftwCase)
                fftwCase = cases.size();
            cases.push_back(std::move(next));
        }
        for (std::size_t i = first; i < cases.size(); ++i)
            cases[i].fftwCase = fftwCase;
    }
    return cases;
}

/// A stop token that follows another, and also stops by itself after a time.
class CaseDeadline {
public:
    CaseDeadline(const std::stop_token& outer, AlarmClock& clock, double seconds)
        : m_follow(outer, [this] { m_stop.request_stop(); }),
          m_alarm(clock.setAlarm(AlarmClock::Seconds(seconds), [this] { m_stop.request_stop(); })) {}

    std::stop_token token() const { return m_stop.get_token(); }

private:
    std::stop_source m_stop;
    std::stop_callback<std::function<void()>> m_follow;
    AlarmClock::Alarm m_alarm;
};

BenchStatus statusAfter(ErrorCode code) {
    switch (code) {
    case ErrorCode::TooLarge: return BenchStatus::TooLarge;
    case ErrorCode::Unsupported: return BenchStatus::Unsupported;
    case ErrorCode::Crashed: return BenchStatus::Crashed;
    case ErrorCode::Cancelled: return BenchStatus::TimedOut;
    default: return BenchStatus::Failed;
    }
}

/// Checked before the data is made, since the system answers too much use of memory by killing a process.
void requireRoomToMeasure(const SweepCase& sweepCase) {
    const TransformSpec& spec = sweepCase.row.spec;
    // The data, the worker's copy, the output read back and FFTW's arrays; and the buffers of a CPU device.
    const double copies = sweepCase.usesHostMemory ? 8 : 5;
    const double bytes = copies * static_cast<double>(elementCount(spec.inputShape())) *
                         static_cast<double>(elementBytes(spec.inputType()));
    const double available = static_cast<double>(sweepCase.remoteMemoryBytes.value_or(hostMemoryBytes())) / 2;
    if (bytes > available)
        throw Error(ErrorCode::TooLarge, fmt::format("Measuring it needs about {}, and a sweep takes at most {}, half "
                                                     "of {} memory.",
                                                     formatBytes(bytes), formatBytes(available),
                                                     sweepCase.remoteMemoryBytes ? "the host's" : "this computer's"));
}

bool wantsFftwTime(const SweepRequest& request, const BenchRow& row) {
    return row.timing && request.timesFftw && presetInfo(request.preset).timesFftw && row.backend != Backend::Fftw;
}

Array hermitianCopy(const Array& values, const TransformSpec& spec) {
    if (std::optional<Generation> generation = generationOf(values);
        generation && values.layout() == Layout::packed(generation->shape)) {
        generation->hermitianFor = spec;
        return generateNamed(*generation).values;
    }
    Array copy = values.copy(values.dtype());
    makeHermitian(copy, spec);
    return copy;
}

class CaseRunner {
public:
    CaseRunner(Pipeline& pipeline, Loader& loader, const SweepRequest& request)
        : m_pipeline(pipeline), m_loader(loader), m_request(request) {}

    BenchRow run(const SweepCase& sweepCase, const Progress& outer, AlarmClock& clock) {
        const CaseDeadline deadline(outer.stop, clock, m_request.timeoutSeconds);
        BenchRow row = sweepCase.row;
        if (m_linkFailures >= 2) { // One fresh login has been tried.
            row.reason = "The host could not be reached.";
            return row;
        }
        try {
            measureCase(sweepCase, row, {deadline.token(), outer.listener});
            m_linkFailures = 0;
        } catch (const Error& error) {
            m_linkFailures = dynamic_cast<const LinkError*>(&error) != nullptr ? m_linkFailures + 1 : 0;
            const std::string problem = error.code() == ErrorCode::Cancelled
                                            ? fmt::format("Given up after {:g} s.", m_request.timeoutSeconds)
                                            : error.problem();
            if (row.timing) {
                row.reason += (row.reason.empty() ? "FFTW was not timed. " : " FFTW was not timed. ") + problem;
            } else {
                row.status = statusAfter(error.code());
                row.reason = problem;
            }
        }
        return row;
    }

private:
    Job jobFor(const SweepCase& sweepCase, const Progress& progress) {
        if (m_request.preset == Preset::Current)
            return m_loader.job(sweepCase.settings, progress);
        requireRoomToMeasure(sweepCase);
        Job job = m_loader.job(sweepCase.settings, progress);
        // Otherwise the time would include the copy that makes it so.
        if (sweepCase.row.spec.kind == Kind::C2R && !isHermitian(job.data.values, sweepCase.row.spec)) {
            job.data.values = hermitianCopy(job.data.values, sweepCase.row.spec);
        }
        return job;
    }

    void measureCase(const SweepCase& sweepCase, BenchRow& row, const Progress& progress) {
        const Job job = jobFor(sweepCase, progress);
        // A streamed time is mostly transfers, and would not compare with its neighbours.
        if (const RouteReport route = m_pipeline.describe(job, progress);
            route.route == Route::Streamed && m_request.preset != Preset::Current)
            throw Error(ErrorCode::TooLarge, route.reason);
        Measurements taken;
        const auto record = [&] {
            std::tie(row.route, row.error, row.timing) = std::tie(taken.route, taken.error, taken.timing);
            row.spec.precision = taken.route ? taken.route->precision : row.spec.precision;
            row.isStaged = taken.route && taken.route->isStaged;
        };
        try {
            measureJob(m_pipeline, job, {Measure::Tuning, Measure::Route, Measure::Error, Measure::Timing}, taken,
                       progress);
        } catch (const Error&) {
            record();
            throw;
        }
        record();
        if (!row.route || !row.error)
            return;
        row.status = row.error->pass ? BenchStatus::Ok : BenchStatus::Inaccurate;
        if (!row.error->pass)
            row.reason = row.route->hasNonFiniteInput ? "The data holds NaN or Inf."
                                                      : fmt::format("The error of {:.1e} is over the limit of {:.1e}.",
                                                                    row.error->relativeL2, row.error->limit);
        if (!wantsFftwTime(m_request, row) || sweepCase.fftwCase)
            return;
        const auto key = std::pair(row.label, row.spec.precision);
        if (!m_fftwTimes.contains(key))
            m_fftwTimes.emplace(key, m_pipeline.timeFftw(job, progress));
        row.fftw = m_fftwTimes.at(key);
    }

    Pipeline& m_pipeline;
    Loader& m_loader;
    const SweepRequest& m_request;
    /// In a row.
    int m_linkFailures = 0;
    std::map<std::pair<std::string, Precision>, FftwTimingReport> m_fftwTimes;
};

} // namespace

std::vector<BenchRow> plannedRows(const SweepRequest& request, const Inventory& inventory) {
    Loader loader;
    std::vector<BenchRow> rows;
    for (SweepCase& sweepCase : sweepCases(request, sweepProblems(request, loader), inventory))
        rows.push_back(std::move(sweepCase.row));
    return rows;
}

BenchResults runSweep(Pipeline& pipeline, const SweepRequest& request, const SweepListener& listener,
                      const Progress& progress, AlarmClock& clock) {
    if (!(request.timeoutSeconds > 0 && request.longestTransformSeconds > 0))
        throw Error(ErrorCode::Usage, "A time limit must be more than zero seconds.");
    Loader loader;
    const SweepProblems problems = sweepProblems(request, loader, progress);
    BenchResults results{.preset = request.preset,
                         .programVersion = FFTX_VERSION,
                         .started = QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString(),
                         .system =
                             (QSysInfo::prettyProductName() + ", " + QSysInfo::currentCpuArchitecture()).toStdString(),
                         .inventory = pipeline.inventoryOf(request.settings.device, progress),
                         .method = sweepMethod,
                         .ownLength = problems.ownLength};
    if (!results.inventory.host.empty())
        results.system = results.inventory.system;
    const std::vector<SweepCase> cases = sweepCases(request, problems, results.inventory);
    results.plannedRows = std::ssize(cases);
    if (listener.onStart)
        listener.onStart(results);

    Forecast forecast;
    for (const SweepCase& sweepCase : cases)
        forecast.expect(sweepCase.row);
    CaseRunner runner(pipeline, loader, request);
    // FFTW's case is measured as soon as another row needs its time, and then waits for its turn.
    std::map<std::size_t, BenchRow> measured;
    const auto measuredRow = [&](std::size_t index) -> const BenchRow& {
        if (measured.contains(index))
            return measured.at(index);
        const SweepCase& sweepCase = cases[index];
        const Stopwatch stopwatch;
        BenchRow row = sweepCase.row;
        if (const double seconds = forecast.transformSeconds(row); seconds > request.longestTransformSeconds)
            row.reason = fmt::format("One transform would take about {}, and the limit is {:g} s.",
                                     formatMilliseconds(seconds * 1000), request.longestTransformSeconds);
        else
            row = runner.run(sweepCase, progress, clock);
        forecast.learn(row, stopwatch.milliseconds() / 1000);
        return measured[index] = std::move(row);
    };
    for (std::size_t index = 0; index < cases.size() && !progress.stop.stop_requested(); ++index) {
        const SweepCase& sweepCase = cases[index];
        if (listener.onCase)
            listener.onCase(sweepCase.row, forecast.secondsLeft());
        BenchRow row = measuredRow(index);
        if (sweepCase.fftwCase && wantsFftwTime(request, row))
            row.takeFftwTime(measuredRow(*sweepCase.fftwCase),
                             fftwThreadCount(elementCount(row.spec.shape), results.inventory.cores));
        if (progress.stop.stop_requested())
            break;
        results.rows.push_back(row);
        if (listener.onRow)
            listener.onRow(row);
    }
    return results;
}

} // namespace fftx

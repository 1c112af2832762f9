#include "state/Pin.h"

#include "documents/PinnedResult.h"
#include "pipeline/ComputedResult.h"
#include "pipeline/Measuring.h"
#include "pipeline/Overview.h"

namespace fftx {

Pin::Pin(JobRunner& runner) : m_runner(runner) {
    connect(&runner, &JobRunner::statusChanged, this, &Pin::followScreen);
    // Queued, because it gives the runner work, which must not come in the middle of the runner's own step.
    connect(&runner, &JobRunner::statusChanged, this, &Pin::continueRestoring, Qt::QueuedConnection);
}

void Pin::set(bool isOn) {
    if (m_result)
        emit dropping();
    m_isOn = isOn;
    m_outcome.reset();
    m_result.reset();
    m_restoring.reset();
    emit changed();
    followScreen();
    if (isOn && m_runner.outcome().exists())
        m_runner.withArrays({});
}

void Pin::restore(const Settings& settings, const std::shared_ptr<const PinnedResult>& result) {
    if (m_result && m_result != result)
        emit dropping();
    m_isOn = true;
    m_outcome.reset();
    m_restoring.reset();
    m_result = result;
    if (result)
        m_outcome = {.settings = settings, .result = result->result, .route = result->route, .timing = result->timing};
    else
        m_restoring = std::make_shared<Restoring>(Restoring{settings});
    emit changed();
    continueRestoring();
}

std::optional<Settings> Pin::settings() const {
    if (m_restoring)
        return m_restoring->settings;
    return m_outcome ? std::optional(withoutView(m_outcome->settings)) : std::nullopt;
}

std::vector<PinnedTrace> Pin::traces() const {
    return m_outcome ? std::vector<PinnedTrace>{{m_outcome->result}} : std::vector<PinnedTrace>();
}

bool Pin::isRecomputed() const {
    return m_result && m_result->isRecomputed;
}

void Pin::take(const Outcome& outcome, bool isRecomputed) {
    m_outcome = outcome;
    m_result =
        std::make_shared<PinnedResult>(PinnedResult{outcome.result, outcome.route, outcome.timing, isRecomputed});
}

void Pin::followScreen() {
    const Outcome& shown = m_runner.outcome();
    // A result that was pinned early still gets the measurements that follow it.
    if (!m_isOn || m_restoring || !shown.result.hasValues() || (shown.result.fold && shown.isPreview) ||
        (m_outcome && m_outcome->request != shown.request))
        return;
    const bool isNew = !m_outcome || !m_outcome->result.output.isSameView(shown.result.output);
    if (isNew || m_outcome->timing.has_value() != shown.timing.has_value() ||
        m_outcome->result.input.isNull() != shown.result.input.isNull())
        take(shown, false);
    m_outcome = shown;
    if (isNew)
        emit changed();
}

void Pin::continueRestoring() {
    if (!m_restoring || m_isAsking || m_restoring->askedDuring == m_runner.outcome().request)
        return;
    const RunState state = m_runner.state();
    if (!m_outcome && (state == RunState::Measuring || state == RunState::Done))
        askForResult();
    else if (state == RunState::Done)
        askForTiming();
}

void Pin::askForResult() {
    const auto made = std::make_shared<Outcome>(Outcome{.settings = m_restoring->settings});
    const auto compute = [made, inventory = m_runner.inventory().value_or(Inventory())](Pipeline& worker,
                                                                                        const Lane::Context& context) {
        Loader loader(WorkingCopies::Spectrum);
        if (const std::optional<Recording> recording = recordingFor(loader, made->settings, context.progress)) {
            const DeviceSettings device = untimedDevice(made->settings.device, inventory);
            const auto [result, route] = foldRecording(worker, recording->result, device, {}, context.progress);
            std::tie(made->result, made->route) = std::tie(result, route);
            return;
        }
        made->settings = loader.forViewing(made->settings, context.progress).settings;
        const Job job = loader.job(made->settings, context.progress);
        const auto [result, route] = computeResult(worker, job, {PlotKind::Input}, context.progress);
        made->result = result;
        made->route = route;
    };
    ask(compute, [this, made] {
        take(*made, true);
        m_restoring->askedDuring = 0;
        if (made->result.fold) // A recording is not timed.
            m_restoring.reset();
        emit changed();
    });
}

void Pin::askForTiming() {
    const auto timed = std::make_shared<Outcome>(m_outcome.value_or(Outcome()));
    const auto measure = [timed](Pipeline& worker, const Lane::Context& context) {
        Measurements taken;
        measureJob(worker, timed->result.job, {Measure::Tuning, Measure::Route, Measure::Timing}, taken,
                   context.progress);
        std::tie(timed->route, timed->timing) = std::tie(taken.route, taken.timing);
    };
    ask(measure, [this, timed] {
        // A timing that overlapped newer work is worthless.
        if (!m_runner.isCurrent() || m_runner.outcome().request != m_restoring->askedDuring)
            return;
        take(*timed, true);
        m_restoring.reset();
        emit changed();
    });
}

void Pin::ask(WorkerLane::WorkerWork work, std::function<void()> then) {
    m_isAsking = true;
    m_restoring->askedDuring = m_runner.outcome().request;
    const auto done = [this, asked = m_restoring, then = std::move(then)](const std::optional<Error>& failure) {
        m_isAsking = false;
        if (asked != m_restoring)
            return;
        if (!failure) {
            then();
        } else if (failure->code() != ErrorCode::Cancelled && !m_outcome) {
            set(false);
            emit restoreFailed(asked->settings, *failure);
        } else if (failure->code() != ErrorCode::Cancelled) {
            // It stays pinned, with no timing.
            m_restoring.reset();
        }
    };
    m_runner.ask(std::move(work), done);
}

} // namespace fftx

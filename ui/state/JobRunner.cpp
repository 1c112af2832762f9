#include "state/JobRunner.h"

#include "pipeline/Measuring.h"
#include "pipeline/Overview.h"

#include <QElapsedTimer>

namespace fftx {
namespace {

/// Fetching a larger result would hold up the next step of a drag.
constexpr Index mostElementsFetchedAtOnce = Index{1} << 18;

/// Custom code needs OpenCL even around FFTW, and OpenCL stays out of this process.
bool runsHere(const Job& job) {
    return job.device.backend == Backend::Fftw && !job.transform.hasCustomCode() && !isRemote(job);
}

void fetchArrays(Pipeline& pipeline, const Job& job, Result& result, const Progress& progress) {
    result.input = pipeline.fetch(job, Stage::Input, progress);
    result.output = pipeline.fetch(job, Stage::Output, progress);
    if (result.differing)
        result.difference = pipeline.fetch(job, Stage::Difference, progress);
}

/// Returns the milliseconds of the run.
double previewOn(Pipeline& pipeline, Result& result, std::optional<RouteReport>& route, const Progress& progress) {
    Job job = result.job;
    job.device = {.device = job.transform.hasCustomCode() ? job.device.device : "", .backend = Backend::Fftw};
    QElapsedTimer clock;
    clock.start();
    route = pipeline.run(job, progress);
    const double milliseconds = static_cast<double>(clock.nsecsElapsed()) / 1e6;
    fetchArrays(pipeline, job, result, progress);
    return milliseconds;
}

} // namespace

Settings withoutView(Settings settings) {
    settings.view = {};
    settings.figure = {};
    settings.filter = {};
    settings.shiftOutput = false;
    return settings;
}

bool needSamePlan(const Result& first, const Result& second) {
    return first.resolved.spec == second.resolved.spec && first.job.transform == second.job.transform &&
           first.job.device == second.job.device && first.resolved.order == second.resolved.order &&
           first.resolved.source.layout().strides == second.resolved.source.layout().strides;
}

JobRunner::JobRunner(WorkerLane::PipelineFactory makeWorker) : m_scheduler(std::move(makeWorker)) {
    using enum Scheduler::Place;
    m_scheduler.addClient(this, Here, Scheduler::Urgency::Picture, [this]() -> Task {
        if (const std::optional<Request> request = std::exchange(m_toPreview, std::nullopt);
            request && request->id > m_lastAbandoned)
            return previewTask(*request);
        return m_isAside || m_lastLoadStarted == m_newest ? Task() : loadTask();
    });
    m_scheduler.addClient(this, Worker, Scheduler::Urgency::Picture, [this] { return pictureTask(); });
    m_scheduler.addClient(this, Worker, Scheduler::Urgency::Measurement, [this] {
        const bool isDue = m_active && m_active->id == m_newest && m_newest > m_lastAbandoned;
        return isDue && m_active->step != Step::Finished ? stepTask(*m_active) : Task();
    });
    connect(&m_scheduler, &Scheduler::advanced, this, &JobRunner::statusChanged);
    connect(&m_scheduler, &Scheduler::cancelled, this, [this] {
        if (const RunState before = state(); before != RunState::Done && before != RunState::Failed) {
            m_lastAbandoned = m_lastLoadStarted = m_newest;
            m_waiting.reset();
        }
    });
}

void JobRunner::submit(const Settings& settings) {
    if (!std::exchange(m_isAside, false) && m_newest != 0 && withoutView(settings) == withoutView(m_settings))
        return;
    if (settings.source.path != m_settings.source.path) {
        m_lastAbandoned = m_newest;
        m_scheduler.stopOwnTaskHere(this);
    }
    m_settings = settings;
    begin();
}

void JobRunner::standAside() {
    if (std::exchange(m_isAside, true))
        return;
    m_lastAbandoned = m_newest;
    m_mustReread = true;
    m_draft = {};
    m_outcome = {};
    m_waiting.reset();
    m_scheduler.stopOwnTaskHere(this);
    begin();
}

void JobRunner::retry() {
    begin();
}

void JobRunner::reload() {
    m_mustReread = true;
    begin();
}

void JobRunner::begin() {
    ++m_newest;
    m_failure.reset();
    m_scheduler.disturb();
}

void JobRunner::ask(WorkerLane::WorkerWork work, Lane::Done done) {
    m_scheduler.ask({std::move(work), std::move(done), [this] { return m_waiting.has_value(); }});
}

void JobRunner::withArrays(Lane::Done then) {
    const auto result = std::make_shared<Result>(m_outcome.result);
    const auto done = [=, this, id = m_outcome.request, then = std::move(then)](std::optional<Error> failure) {
        if (!failure && id != m_outcome.request)
            failure = Error(ErrorCode::Usage, "The result changed while it was being fetched.", "Try again.");
        if (!failure && m_outcome.result.fold && m_outcome.isPreview)
            failure = Error(ErrorCode::Usage, "The recording has not been read to its end.",
                            state() == RunState::Previewing ? "Wait for that." : "Read it with Transform > Run Again.");
        if (!failure && m_outcome.exists() && !m_outcome.result.hasValues()) {
            m_outcome.result = *result;
            emit resultChanged();
        }
        if (then)
            then(failure);
    };
    if (!m_outcome.exists() || result->hasValues())
        return done({});
    const auto fetch = [result](Pipeline& worker, const Lane::Context& context) {
        context.progress.report("Fetching the result");
        fetchArrays(worker, result->job, *result, context.progress);
    };
    ask(fetch, done);
}

void JobRunner::loseFrames(const Error& error) {
    if (error.code() == ErrorCode::Cancelled || !isCurrent())
        return;
    if (m_active && m_active->id == m_newest)
        m_active->step = Step::Finished;
    m_deviceMs.reset();
    fail(m_newest, error);
    if (!m_outcome.result.hasValues() && !m_outcome.result.job.transform.hasCustomCode())
        m_toPreview = {m_newest, m_outcome.settings, {m_outcome.result.job, m_outcome.result.resolved}};
}

RunState JobRunner::state() const {
    if (m_failure)
        return RunState::Failed;
    if (m_lastAbandoned == m_newest)
        return RunState::Cancelled;
    if (!isCurrent())
        return RunState::Working;
    if (m_outcome.isPreview)
        return RunState::Previewing;
    const bool isFinished = m_active && m_active->id == m_newest && m_active->step == Step::Finished;
    return isFinished ? RunState::Done : RunState::Measuring;
}

void JobRunner::fail(std::uint64_t request, const Error& error) {
    if (request == m_newest && request > m_lastAbandoned && !m_failure)
        m_failure = error;
}

bool JobRunner::present(const Request& request, bool isPreview) {
    const bool deviceWasFirst = isPreview && request.id == m_outcome.request && !m_outcome.isPreview &&
                                (m_outcome.result.hasValues() || !m_failure);
    if (deviceWasFirst || request.id < m_outcome.request || request.id <= m_lastAbandoned)
        return false;
    m_outcome = {request.id, request.settings, request.result, isPreview};
    m_outcome.companion = request.companion;
    addWarnings(request.result.job.data.warnings);
    addWarnings(request.result.resolved.warnings);
    if (request.route)
        addWarnings(request.route->warnings);
    if (!isPreview)
        m_outcome.route = request.route;
    emit resultChanged();
    return true;
}

void JobRunner::addWarnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
        if (std::ranges::find(m_outcome.warnings, warning) == m_outcome.warnings.end())
            m_outcome.warnings.push_back(warning);
    }
}

Scheduler::Task JobRunner::loadTask() {
    m_lastLoadStarted = m_newest;
    const auto draft = std::make_shared<Draft>(Draft{.path = m_settings.source.path, .request = m_newest});
    const auto request = std::make_shared<Request>(Request{m_newest, m_settings});
    const auto data = !m_toExamine.empty() && m_toExamine == draft->path ? std::make_shared<DataCharacter>() : nullptr;
    const auto load = [=, reader = m_reader, companion = m_companion,
                       mustReread = std::exchange(m_mustReread, false)](Pipeline& here, const Lane::Context& context) {
        if (data)
            *data = reader->examine(request->settings, mustReread, *draft, context.progress);
        else
            reader->read(request->settings, mustReread, *draft, context.progress);
        if (companion && !data)
            request->companion = companion(request->settings, here, context.progress);
    };
    return {load, [this, id = m_newest, request, draft, data](const std::optional<Error>& failure) {
                if (id <= m_lastAbandoned || ((failure || data) && id != m_newest))
                    return;
                if (data && !failure) {
                    emit examined(*data);
                    return id == m_newest ? begin() : void();
                }
                m_draft = *draft;
                emit draftChanged();
                if (failure) {
                    fail(id, *failure);
                } else if (draft->recording) {
                    request->result = draft->recording->result;
                    request->step = Step::Fold;
                    onRecordingOpened(*request);
                } else if (draft->job && draft->resolved) {
                    request->result = {*draft->job, *draft->resolved};
                    onLoaded(*request);
                }
            }};
}

void JobRunner::onLoaded(Request request) {
    const Job& job = request.result.job;
    if (runsHere(job)) {
        m_toPreview = std::move(request);
        return;
    }
    const bool isMeasuring = m_scheduler.lane(Scheduler::Place::Worker).isBusy() && m_active &&
                             m_active->step >= Step::Tune && m_active->step != Step::Finished;
    request.skipsPreview = m_active && m_deviceMs && *m_deviceMs < m_previewMs && !isMeasuring &&
                           needSamePlan(m_active->result, request.result);
    if (!request.skipsPreview && !job.transform.hasCustomCode())
        m_toPreview = request;
    else if (!request.skipsPreview && job.device.backend != Backend::Fftw && !isRemote(job))
        request.step = Step::Preview;
    m_waiting = std::move(request);
}

void JobRunner::onRecordingOpened(Request request) {
    request.result = withKnownFolds(request.result, m_outcome.result);
    if (isWhollyFolded(request.result) && m_outcome.route) {
        request.route = m_outcome.route;
        request.step = Step::Finished;
        present(request, false);
    } else {
        m_toPreview = request;
    }
    m_waiting = std::move(request);
}

Scheduler::Task JobRunner::foldTask(Request& request) {
    const DeviceSettings device = untimedDevice(request.result.job.device, m_inventory.value_or(Inventory()));
    const auto fold = [this, device, asked = request](Pipeline& worker, const Lane::Context& context) {
        const auto show = [&](const Result& result, const std::optional<RouteReport>& route) {
            Request made = asked;
            std::tie(made.result, made.route) = std::tie(result, route);
            context.deliver([this, made] { present(made, !made.route); });
        };
        const auto [result, route] = foldRecording(
            worker, asked.result, device, [&](const Result& part) { show(part, {}); }, context.progress);
        show(result, route);
    };
    const auto done = [this, &request](const std::optional<Error>& failure) {
        request.step = Step::Finished;
        if (failure)
            fail(request.id, *failure);
    };
    return {fold, done, [this, &request] { return request.id != m_newest; }};
}

Scheduler::Task JobRunner::previewTask(const Request& request) {
    const auto made = std::make_shared<std::pair<Request, double>>(request, 0);
    const auto preview = [made](Pipeline& pipeline, const Lane::Context& context) {
        Request& previewed = made->first;
        if (previewed.step == Step::Fold)
            previewed.result = sketchRecording(previewed.result, context.progress);
        else
            made->second = previewOn(pipeline, previewed.result, previewed.route, context.progress);
    };
    return {preview, [this, made](const std::optional<Error>& failure) {
                const Request& previewed = made->first;
                const bool isFinal = previewed.step != Step::Fold && runsHere(previewed.result.job);
                if (previewed.step == Step::Fold && m_outcome.request == previewed.id)
                    return;
                // The device may manage what the preview could not.
                if (failure && isFinal)
                    fail(previewed.id, *failure);
                if (failure)
                    return;
                m_previewMs = made->second;
                if (present(previewed, !isFinal) && isFinal) {
                    m_draft.route = previewed.route;
                    emit draftChanged();
                    m_waiting = previewed;
                    m_waiting->step = Step::Check;
                }
            }};
}

JobRunner::Task JobRunner::pictureTask() {
    if (m_waiting) {
        if (!m_active || !needSamePlan(m_active->result, m_waiting->result))
            m_deviceMs.reset();
        m_active = std::exchange(m_waiting, std::nullopt);
    }
    if (!m_inventory && m_lastAbandoned != m_newest)
        return inventoryTask();
    if (!m_active || m_active->id <= m_lastAbandoned || m_active->step >= Step::Tune)
        return {};
    if (m_active->step == Step::Fold)
        return foldTask(*m_active);
    // The preview is the quicker, and a second picture of the same values would only slow the drag.
    const bool hasPreview = !m_active->skipsPreview && !m_active->result.job.transform.hasCustomCode();
    if (m_active->step == Step::Run && hasPreview && m_deviceMs && m_scheduler.isInDrag())
        return {};
    const bool mayWait = m_active->step == Step::Fetch && m_active->skipsPreview &&
                         elementCount(m_active->result.resolved.spec.shape) > mostElementsFetchedAtOnce;
    return mayWait && !m_scheduler.isAtRest() ? Task() : stepTask(*m_active);
}

Scheduler::Task JobRunner::inventoryTask() {
    const auto found = std::make_shared<Inventory>();
    return {[found](Pipeline& worker, const Lane::Context& context) { *found = worker.inventory(context.progress); },
            [this, found](const std::optional<Error>& failure) {
                if (failure && failure->code() == ErrorCode::Cancelled)
                    return;
                if (failure)
                    found->advice = std::string("The devices could not be listed. ") + failure->what();
                m_inventory = *found;
                emit inventoryChanged();
            }};
}

// In the three functions below, `this` and `request` are used only on the GUI thread. `request` is the active one, and
// stays so for as long as its step runs.
Scheduler::Task JobRunner::stepTask(Request& request) {
    const auto fetch = [this, &request, made = request](Pipeline& worker, const Lane::Context& context) mutable {
        if (made.step == Step::Preview)
            previewOn(worker, made.result, made.route, context.progress);
        else
            fetchArrays(worker, made.result.job, made.result, context.progress);
        context.deliver([this, &request, made] {
            if (made.step == Step::Fetch)
                request.result = made.result;
            present(made, made.step == Step::Preview);
        });
    };
    return {request.step == Step::Run   ? runWork(request)
            : request.step < Step::Tune ? fetch
                                        : measuringWork(request),
            [this, &request](const std::optional<Error>& failure) { onStepEnded(request, failure); },
            [this, &request] { return m_waiting && !needSamePlan(request.result, m_waiting->result); }};
}

WorkerLane::WorkerWork JobRunner::runWork(Request& request) {
    const auto noteRoute = [this, &request](const RouteReport& route) {
        if (request.id != m_newest)
            return;
        m_draft.route = route;
        m_draft.resolved = request.result.resolved;
        emit draftChanged();
    };
    return [=, this, &request, job = request.result.job,
            hasPlan = m_deviceMs.has_value()](Pipeline& worker, const Lane::Context& context) {
        // The route is worth knowing while the plan compiles.
        if (!hasPlan)
            context.deliver([this, noteRoute, route = worker.describe(job, context.progress)] {
                noteRoute(route);
                emit statusChanged();
            });
        QElapsedTimer clock;
        clock.start();
        const RouteReport route = worker.run(job, context.progress);
        const double milliseconds = static_cast<double>(clock.nsecsElapsed()) / 1e6;
        // The device settles a precision that the user left open.
        const ResolvedJob resolved = resolveJob(job, route.precision != Precision::Single);
        context.deliver([=, this, &request] {
            request.result = {job, resolved};
            request.route = route;
            m_deviceMs = milliseconds;
            if (request.skipsPreview || isRemote(job))
                present(request, false);
            noteRoute(route);
        });
    };
}

WorkerLane::WorkerWork JobRunner::measuringWork(const Request& request) {
    return [this, job = request.result.job, id = request.id, step = request.step,
            hasArrays = !m_outcome.result.output.isNull()](Pipeline& worker, const Lane::Context& context) {
        Measurements taken;
        Array difference;
        if (step != Step::Difference) {
            const Measure next = step == Step::Tune    ? Measure::Tuning
                                 : step == Step::Check ? Measure::Error
                                 : step == Step::Time  ? Measure::Timing
                                                       : Measure::FftwTiming;
            measureJob(worker, job, {next}, taken, context.progress);
        } else if (hasArrays) {
            difference = worker.fetch(job, Stage::Difference, context.progress);
        }
        context.deliver([=, this] {
            if (m_outcome.request != id || (step >= Step::Time && m_scheduler.wasDisturbed()))
                return;
            m_outcome.error = taken.error ? taken.error : m_outcome.error;
            m_outcome.timing = taken.timing ? taken.timing : m_outcome.timing;
            m_outcome.fftwTiming = taken.fftwTiming;
            if (step != Step::Difference)
                return;
            m_outcome.result.difference = difference;
            m_outcome.result.differing = m_outcome.route ? m_outcome.route->backend : Backend::Fftw;
            emit resultChanged();
        });
    };
}

void JobRunner::onStepEnded(Request& request, const std::optional<Error>& failure) {
    const bool wasStopped = failure && failure->code() == ErrorCode::Cancelled;
    // What gave way to other work is taken up again once that rests.
    if (request.step >= Step::Tune && m_scheduler.wasDisturbed() &&
        (wasStopped || (!failure && request.step >= Step::Time))) {
        m_deviceMs = wasStopped ? std::nullopt : m_deviceMs;
        return;
    }
    if (failure && (request.step < Step::Tune || wasStopped || failure->code() == ErrorCode::Crashed)) {
        m_deviceMs.reset();
        request.step = Step::Finished;
        fail(request.id, *failure);
        // The plots must not be left without arrays behind them.
        const bool hasNoArrays =
            (request.skipsPreview || isRemote(request.result.job)) && request.result.output.isNull();
        if (hasNoArrays && request.id == m_newest && !request.result.job.transform.hasCustomCode())
            m_toPreview = request;
        return;
    }
    if (failure && m_outcome.request == request.id)
        addWarnings({std::string("A measurement was left out. ") + failure->what()});

    const Step last = request.step;
    request.step = last == Step::Tune ? Step::Run : static_cast<Step>(static_cast<int>(last) + 1);
    request.skipsPreview = request.skipsPreview && last != Step::Tune;
    request.isTuned |= last == Step::Tune;
    if (request.step == Step::Fetch && isRemote(request.result.job))
        request.step = Step::Tune;
    if (request.step == Step::Tune && (request.isTuned || !request.route || !request.route->awaitsTuning))
        request.step = Step::Check;
    if (request.step == Step::TimeFftw && request.result.job.device.backend == Backend::Fftw)
        request.step = Step::Finished;
}

} // namespace fftx

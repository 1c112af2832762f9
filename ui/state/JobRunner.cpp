#include "state/JobRunner.h"

#include "documents/Fingerprint.h"

#include <QElapsedTimer>
#include <QPointer>

namespace fftx {
namespace {

/// How long the settings must stay as they are before anything is measured.
constexpr std::chrono::milliseconds restBeforeMeasuring{200};
/// How long obsolete work may go on. Stopping it can cost the worker, and with it every compiled plan.
constexpr std::chrono::seconds patienceWithObsoleteWork{1};

std::optional<SourceInfo> infoIfReadable(const Settings& settings) {
    try {
        return inspectSource(settings);
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

/// Only the local lane's thread uses these.
struct JobRunner::Local {
    std::unique_ptr<Loader> loader = std::make_unique<Loader>(WorkingCopies::Window);
    std::unique_ptr<Pipeline> pipeline = makeLocalPipeline();
    /// The file that the loader holds, and its time when it was first read.
    std::string path;
    Index modifiedMs = 0;
};

Settings withoutView(Settings settings) {
    settings.view = {};
    settings.filter = {};
    settings.shiftOutput = false;
    return settings;
}

bool needSamePlan(const Result& first, const Result& second) {
    return first.resolved.spec == second.resolved.spec && first.job.transform == second.job.transform &&
           first.job.device == second.job.device && first.resolved.order == second.resolved.order &&
           first.resolved.source.layout().strides == second.resolved.source.layout().strides;
}

JobRunner::JobRunner(WorkerLane::PipelineFactory makeWorker)
    : m_rest(restBeforeMeasuring, [this] { advance(); }),
      m_patience(patienceWithObsoleteWork, [this] { stopObsoleteWork(); }), m_localTools(std::make_shared<Local>()),
      m_local(Lane::OnClose::Stop,
              [tools = m_localTools] {
                  *tools = {nullptr, nullptr};
              }),
      m_device(std::move(makeWorker)) {
    // A lane also signals after each task, which is what moves the work along.
    connect(&m_local, &Lane::activityChanged, this, &JobRunner::advance);
    connect(&m_device, &Lane::activityChanged, this, &JobRunner::advance);
}

void JobRunner::submit(const Settings& settings) {
    if (m_newest != 0 && withoutView(settings) == withoutView(m_settings))
        return;
    if (settings.source.path != m_settings.source.path) {
        m_lastAbandoned = m_newest;
        m_local.stop();
    }
    m_settings = settings;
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
    m_rest.start();
    advance();
}

void JobRunner::cancel() {
    const RunState before = state();
    if (before != RunState::Done && before != RunState::Failed) {
        m_lastAbandoned = m_lastLoadStarted = m_newest;
        m_waiting.reset();
    }
    m_local.stop();
    m_device.stop();
    for (const auto& [work, done] : std::exchange(m_questions, {}))
        done(Error(ErrorCode::Cancelled, "Cancelled."));
    advance();
}

void JobRunner::ask(WorkerLane::WorkerWork work, Lane::Done done) {
    m_questions.emplace_back(std::move(work), std::move(done));
    advance();
}

std::shared_ptr<void> JobRunner::holdMeasurements() {
    ++m_holds;
    return {this, [runner = QPointer(this)](void*) {
                if (runner && --runner->m_holds == 0)
                    runner->m_rest.start();
            }};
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

QString JobRunner::activity() const {
    return m_local.isBusy() ? m_local.activity() : m_device.activity();
}

double JobRunner::fraction() const {
    return m_local.isBusy() ? m_local.fraction() : m_device.fraction();
}

void JobRunner::advance() {
    if (!m_local.isBusy() && m_lastLoadStarted != m_newest)
        startLoad();
    advanceDevice();
    emit statusChanged();
}

void JobRunner::fail(std::uint64_t request, const Error& error) {
    if (request == m_newest && request > m_lastAbandoned && !m_failure)
        m_failure = error;
}

bool JobRunner::present(const Request& request, bool isPreview) {
    const bool deviceWasFirst = isPreview && request.id == m_outcome.request && !m_outcome.result.output.isNull();
    if (deviceWasFirst || request.id < m_outcome.request || request.id <= m_lastAbandoned)
        return false;
    m_outcome = {request.id, request.settings, request.result, isPreview};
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

void JobRunner::startLoad() {
    m_lastLoadStarted = m_newest;
    const auto draft = std::make_shared<Draft>(Draft{.path = m_settings.source.path, .request = m_newest});
    const auto settings = std::make_shared<Settings>(m_settings);
    const auto load = [tools = m_localTools, settings, mustReread = std::exchange(m_mustReread, false),
                       draft](const Lane::Context& context) {
        if (mustReread)
            tools->loader->forget();
        if (std::exchange(tools->path, settings->source.path) != settings->source.path || mustReread ||
            tools->modifiedMs == 0)
            tools->modifiedMs = modificationTimeMs(settings->source.path);
        draft->modifiedMs = tools->modifiedMs;
        try {
            const ViewedSource viewed = tools->loader->forViewing(*settings, context.progress);
            *settings = viewed.settings;
            draft->automaticExcerpt = viewed.automaticExcerpt;
            draft->info = tools->loader->load(*settings, context.progress).info;
        } catch (const AmbiguousFile& doubt) {
            draft->readings = doubt.readings();
            throw;
        } catch (const Error& error) {
            // With the file's variables and channels listed, the user can put a wrong choice right.
            if (error.code() != ErrorCode::Cancelled)
                draft->info = infoIfReadable(*settings);
            throw;
        }
        draft->job = tools->loader->job(*settings, context.progress);
        if (draft->automaticExcerpt)
            draft->job->data.warnings.push_back("The file is large, so this is an excerpt: " +
                                                draft->automaticExcerpt->label + ". Move or resize it under Data.");
        draft->resolved = resolveJob(*draft->job);
    };
    m_local.start(load, [this, id = m_newest, settings, draft](const std::optional<Error>& failure) {
        if (id <= m_lastAbandoned || (failure && id != m_newest))
            return;
        m_draft = *draft;
        emit draftChanged();
        if (failure)
            fail(id, *failure);
        else if (draft->job && draft->resolved)
            onLoaded({id, *settings, {*draft->job, *draft->resolved}});
    });
}

void JobRunner::onLoaded(Request request) {
    const bool isOnFftw = request.result.job.device.backend == Backend::Fftw;
    const bool hasCode = !request.result.resolved.spec.code.empty();
    if (isOnFftw && !hasCode) {
        startPreview(request, true);
        return;
    }

    request.skipsPreview = deviceOutrunsPreview(request);
    // Custom code needs OpenCL even around FFTW, and OpenCL stays out of this process.
    if (hasCode && !isOnFftw && !request.skipsPreview)
        request.step = Step::Preview;
    if (!hasCode && !request.skipsPreview)
        startPreview(request, false);
    m_waiting = std::move(request);
}

bool JobRunner::deviceOutrunsPreview(const Request& request) const {
    const bool isMeasuring = m_device.isBusy() && (m_deviceUse != DeviceUse::Step || m_active->step >= Step::Tune);
    return m_active && m_deviceMs && *m_deviceMs < m_previewMs && !isMeasuring &&
           needSamePlan(m_active->result, request.result);
}

void JobRunner::startPreview(const Request& request, bool isFinal) {
    const auto previewed = std::make_shared<Request>(request);
    const auto milliseconds = std::make_shared<double>();
    const auto preview = [tools = m_localTools, previewed, milliseconds](const Lane::Context& context) {
        Job job = previewed->result.job;
        job.device = {.backend = Backend::Fftw};
        QElapsedTimer clock;
        clock.start();
        previewed->route = tools->pipeline->run(job, context.progress);
        *milliseconds = static_cast<double>(clock.nsecsElapsed()) / 1e6;
        previewed->result.input = tools->pipeline->fetch(job, Stage::Input, context.progress);
        previewed->result.output = tools->pipeline->fetch(job, Stage::Output, context.progress);
    };
    m_local.start(preview, [this, previewed, milliseconds, isFinal](const std::optional<Error>& failure) {
        if (failure) {
            // The device may manage what the preview could not.
            if (isFinal)
                fail(previewed->id, *failure);
            return;
        }
        m_previewMs = *milliseconds;
        if (present(*previewed, !isFinal) && isFinal) {
            m_draft.route = previewed->route;
            emit draftChanged();
            m_waiting = *previewed;
            m_waiting->step = Step::Check;
        }
    });
}

} // namespace fftx

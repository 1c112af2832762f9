#include "pages/filter/FilterPresenter.h"

#include "canvas/ChartView.h"
#include "filter/Kernels.h"
#include "formats/FilterFiles.h"
#include "pages/filter/FilterPanel.h"
#include "pipeline/Overview.h"
#include "state/Edits.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace fftx {
namespace {

/// The settings that name a second array; the defaults if the operation reads none.
FilterSettings operandChoiceOf(const FilterSettings& settings) {
    const FilterSettings used = settingsInUse(settings);
    FilterSettings choice{.phasePath = used.phasePath, .phaseGenerator = used.phaseGenerator};
    if (used.kernel && isLoadedKernel(used.kernel->kind))
        choice.kernel = used.kernel;
    return choice;
}

bool isGenerated(const FilterSettings& operandChoice) {
    return operandChoice.kernel ? operandChoice.kernel->kind == KernelKind::Generated : operandChoice.phasePath.empty();
}

/// Whether both hold their values, and these alone differ.
bool hasSameForm(const Job& a, const Job& b) {
    return !a.data.source && !b.data.source && a.data.shape() == b.data.shape() && a.data.dtype() == b.data.dtype() &&
           a.data.channelAxis == b.data.channelAxis && a.prepare == b.prepare && a.transform == b.transform;
}

} // namespace

FilterPresenter::FilterPresenter(Workspace& workspace, FilterBoard& board)
    : m_workspace(workspace), m_board(board),
      m_feed(workspace.runner().scheduler(), board, FrameFeed::Previews::OnFftw),
      m_race(workspace.runner().scheduler()) {
    connect(&workspace.runner(), &JobRunner::draftChanged, this, [this] {
        // A draft that has only gained its route holds the same data, and needs no new scene.
        const std::uint64_t request = m_workspace.runner().draft().request;
        m_draft += std::exchange(m_draftRequest, request) != request ? 1 : 0;
        refresh();
    });
    connect(&workspace.store(), &SettingsStore::changed, this, &FilterPresenter::refresh);
    connect(&workspace.runner(), &JobRunner::statusChanged, this, &FilterPresenter::changed);
    connect(&m_feed, &FrameFeed::supplied, this, &FilterPresenter::showAnswers);
    connect(&m_feed, &FrameFeed::failed, this, [this](const Error& error) {
        showFailure(error.code() == ErrorCode::Cancelled ? Error(error.code(), "The filter was cancelled.") : error);
    });
    connect(&m_race, &MethodRace::changed, this, [this] {
        m_board.chart().setChart(m_race.chart());
        emit changed();
    });
}

bool FilterPresenter::isSettled() const {
    return m_loaded && m_loaded->draft == m_draft && !m_isLoading && m_feed.isSettled() &&
           (m_hasFailed || m_board.isSettled()) && m_workspace.runner().state() != RunState::Working;
}

void FilterPresenter::rest() {
    m_race.setJob({}, false);
    m_workspace.notices().clear(Topic::Filter);
    m_board.forgetAnswers();
}

void FilterPresenter::setWantsChart(bool wantsChart) {
    m_wantsChart = wantsChart;
    refresh();
}

const FilterJob& FilterPresenter::job() const {
    return m_job.value(); // NOLINT(bugprone-unchecked-optional-access): a result has its job.
}

const FilterScene& FilterPresenter::scene() const {
    return m_scene.value(); // NOLINT(bugprone-unchecked-optional-access): a job comes with its scene.
}

bool FilterPresenter::lacksData() const {
    const JobRunner& explorer = m_workspace.runner();
    if (!m_workspace.isStarted())
        return false;
    return explorer.hasCurrentDraft() ? !explorer.draft().resolved : explorer.state() == RunState::Cancelled;
}

void FilterPresenter::holdPlots() {
    // A file that is only being read again must not break off a stroke.
    if (lacksData() || (m_applied && m_applied->source != m_workspace.settings().source)) {
        m_board.lockMask();
        m_sceneKey.reset();
    }
    emit changed();
}

void FilterPresenter::refresh() {
    if (!m_board.isVisible())
        return;
    const std::optional<Job>& data = m_workspace.draft().job;
    const Settings& settings = m_workspace.settings();
    // Data that lags behind a slider keeps the drag live, but it never gets a new filter.
    const bool mayLag =
        m_applied && m_applied->filter == settings.filter && m_applied->source.path == settings.source.path;
    const bool isCurrent = m_workspace.runner().hasCurrentDraft();
    if (!data || !m_workspace.draft().resolved || !(isCurrent || mayLag))
        return holdPlots();
    try {
        const FilterSettings choice = operandChoiceOf(settings.filter);
        if (!m_loaded || m_loaded->draft != m_draft || m_loaded->operandChoice != choice)
            load(*data, choice);
        if (!m_loaded || m_loaded->operandChoice != choice || (m_loaded->draft != m_draft && !mayLag))
            return holdPlots();
        if (isCurrent && m_loaded->draft == m_draft)
            m_applied = settings;

        FilterJob job = filterJobOf(m_loaded->job.job, settings);
        job.operand = m_loaded->job.operand;
        const auto& inventory = m_workspace.runner().inventory();
        if (DeviceSettings& device = job.job.device;
            inventory && device == DeviceSettings{} && !chosenDevice(inventory, device))
            device.backend = Backend::Fftw;
        if (inventory && m_workspace.draft().recording)
            job.job.device = untimedDevice(job.job.device, *inventory);
        const FilterOperation operation = operationOf(job.settings);
        const bool isTimed = !settings.view.isPlain;
        const bool showsChart = slidesKernel(operation) && m_wantsChart && isTimed && settings.view.filterPlots.empty();
        const SceneKey key(operation, settings.view, job.job.prepare, showsChart);
        const bool isNewScene = key != m_sceneKey || !m_scene;
        if (!isNewScene && m_job && m_job->settings == job.settings)
            return m_race.setJob(m_hasFailed || !isTimed ? std::nullopt : m_job, showsChart);
        FilterScene& scene = isNewScene ? m_scene.emplace(job, settings.view) : *m_scene;
        if (!isNewScene)
            scene.setFilter(job);
        m_sceneKey = key;
        m_job = job;
        m_board.setScene(scene, operation == FilterOperation::Mask, showsChart);
        // The report of the earlier answers is gone.
        if (m_hasFailed)
            m_board.forgetAnswers();
        m_race.setJob(isTimed ? m_job : std::nullopt, showsChart);
    } catch (const Error& error) {
        m_job.reset();
        m_feed.halt();
        showFailure(error);
    }
}

void FilterPresenter::load(const Job& job, const FilterSettings& operandChoice) {
    const auto loaded = std::make_shared<Loaded>(Loaded{{job}, m_draft, operandChoice});
    const auto take = [this, loaded] {
        m_loaded = *loaded;
        m_sceneKey.reset();
    };
    if (operandChoice == FilterSettings{} && !job.data.source)
        return take();
    // A slider on the generator must not draw a generated operand again for each of its steps.
    if (m_loaded && m_loaded->operandChoice == operandChoice && isGenerated(operandChoice) &&
        hasSameForm(m_loaded->job.job, job)) {
        loaded->job.operand = m_loaded->job.operand;
        return take();
    }
    if (std::exchange(m_isLoading, true))
        return;
    const std::optional<SourceInfo>& info = m_workspace.draft().info;
    const auto read = [loaded, excerpt = info ? info->excerpt : std::nullopt](const Lane::Context& context) {
        const Job& data = loaded->job.job;
        loaded->job = loadFilterJob(data.data.source ? firstPartOf(data, context.progress) : data,
                                    loaded->operandChoice, context.progress, excerpt);
    };
    m_loader.start(read, [=, this](const std::optional<Error>& failure) {
        m_isLoading = false;
        if (!failure)
            take();
        FilterSettings wanted = m_workspace.settings().filter;
        wanted.operation = shownOperation(m_workspace.settings());
        if (!failure || loaded->draft != m_draft || loaded->operandChoice != operandChoiceOf(wanted))
            return refresh();
        m_job.reset();
        m_feed.halt();
        showFailure(*failure);
    });
}

void FilterPresenter::showAnswers(const Answers& answers, Grade grade, double milliseconds) {
    const FilterReport report = answers.filter.value_or(m_shown.report);
    const bool changesMethods = report.kernelIsSeparable != m_shown.report.kernelIsSeparable ||
                                report.kernelShape.empty() != m_shown.report.kernelShape.empty();
    m_shown = {report, m_job ? toQt(m_job->job.data.name) : m_shown.dataName, milliseconds, grade == Grade::Preview};
    m_hasFailed = m_hasFailed && !m_job;
    if (m_hasFailed)
        return;

    // The banner has the warnings about the data already.
    QStringList warnings;
    for (const std::string& warning : report.warnings) {
        if (std::ranges::count(m_workspace.outcome().warnings, warning) == 0 &&
            (!m_job || std::ranges::count(m_job->job.data.warnings, warning) == 0))
            warnings.append(toQt(warning));
    }
    if (warnings.isEmpty())
        m_workspace.notices().clear(Topic::Filter);
    else
        m_workspace.notices().post(Topic::Filter, {Severity::Warning, warnings.join('\n')});

    if (changesMethods)
        emit m_workspace.refreshed();
}

void FilterPresenter::showFailure(const Error& error) {
    m_hasFailed = true;
    m_race.setJob({}, false);
    if (!m_board.isVisible())
        return;
    Notice notice{error.code() == ErrorCode::Cancelled ? Severity::Note : Severity::Error,
                  QString::fromUtf8(error.what())};
    m_workspace.offerToLocate(
        notice, {shownOperation(m_workspace.settings()) == FilterOperation::Swap ? "phase-from" : "kernel"});
    if (error.code() != ErrorCode::Usage && error.code() != ErrorCode::Unsupported)
        notice.remedies.push_back({tr("Try again"), [this] {
                                       m_job.reset();
                                       refresh();
                                   }});
    notice.remedies.push_back(
        {tr("Clear the filter"),
         [this] { m_workspace.edit(tr("Clear the filter"), [](Settings& settings) { settings.filter = {}; }); }});
    m_workspace.notices().post(Topic::Filter, notice);
    emit changed();
}

void FilterPresenter::requireData() const {
    if (lacksData())
        throw Error(ErrorCode::Usage, "The data of these settings is not loaded, so there is no filtered result.",
                    "Load it, or go back to the previous settings.");
}

const FilterJob& FilterPresenter::currentJob() const {
    requireData();
    const Settings& settings = m_workspace.settings();
    if (!m_job || m_hasFailed || !m_applied || m_applied->source != settings.source ||
        m_applied->filter != settings.filter)
        throw Error(ErrorCode::Usage, "There is no filtered result.", "Wait for it, or change the filter.");
    return *m_job;
}

} // namespace fftx

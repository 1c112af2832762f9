#include "pages/filter/FilterPage.h"

#include "canvas/ChartView.h"
#include "formats/FilterFiles.h"
#include "pages/filter/FilterPanel.h"
#include "state/Edits.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace fftx {
namespace {

/// The settings that name a second array; the defaults if the operation reads none.
FilterSettings operandChoiceOf(const FilterSettings& settings) {
    const FilterSettings used = settingsInUse(settings);
    FilterSettings choice{.phasePath = used.phasePath, .phaseGenerator = used.phaseGenerator};
    if (used.kernel && used.kernel->kind == KernelKind::File)
        choice.kernel = used.kernel;
    return choice;
}

} // namespace

FilterPage::FilterPage(Workspace& workspace)
    : m_workspace(workspace), m_board(new FilterBoard(workspace, m_brush)),
      m_longWait(std::chrono::seconds(1), [this] { m_cancelButton->show(); }),
      m_absence(std::chrono::minutes(2), [this] { m_runner.releaseWorker(); }), m_race(m_runner, workspace.runner()) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_board, 1);
    layout->addLayout(makeStrip());

    connect(&workspace.runner(), &JobRunner::draftChanged, this, [this] {
        ++m_draft;
        refresh();
    });
    connect(&workspace.store(), &SettingsStore::changed, this, [this](const Settings& before) {
        // Other data drops the mask and a new calibration moves it, which are no reasons to come forward.
        const Settings& now = m_workspace.settings();
        Settings moved = before;
        changeSource(moved, now.source);
        const bool isRecalibrated = now.source != before.source && now.source.path == before.source.path &&
                                    now.source.generator == before.source.generator &&
                                    before.filter != FilterSettings{};
        if (now.filter != before.filter && now.filter != moved.filter && now.filter != FilterSettings{} &&
            !isRecalibrated)
            emit wantsToBeSeen();
        refresh();
    });
    connect(&workspace.runner(), &JobRunner::statusChanged, this, &FilterPage::showStatus);
    connect(m_board, &FilterBoard::ordersChanged, this, &FilterPage::order);
    connect(m_board, &FilterBoard::readoutChanged, this, &FilterPage::readoutChanged);
    connect(&m_runner, &FilterRunner::shot, this, &FilterPage::showShots);
    connect(&m_runner, &FilterRunner::failed, this, &FilterPage::showFailure);
    connect(&m_runner, &FilterRunner::stateChanged, this, [this] {
        if (m_runner.isAtRest() && m_race.isFinished())
            m_quiet.reset();
        showStatus();
    });
    connect(&m_race, &MethodRace::changed, this, [this] {
        m_board->chart().setChart(m_race.chart());
        showStatus();
    });
}

SettingsForm* FilterPage::makeSidePanel() {
    return new FilterPanel(m_workspace, m_brush,
                           [this] { return m_report.kernelShape.empty() || m_report.kernelIsSeparable; });
}

bool FilterPage::isSettled() const {
    const JobRunner& explorer = m_workspace.runner();
    return m_loaded && m_loaded->draft == m_draft && !m_isLoading && m_runner.isSettled() &&
           explorer.state() != RunState::Working;
}

void FilterPage::showEvent(QShowEvent*) {
    m_absence.stop();
    refresh();
}

void FilterPage::hideEvent(QHideEvent*) {
    m_ordered.clear();
    m_race.setJob({}, false);
    m_runner.withdraw();
    m_workspace.notices().clear(Topic::Filter);
    m_absence.start();
}

bool FilterPage::lacksData() const {
    const JobRunner& explorer = m_workspace.runner();
    if (!m_workspace.isStarted())
        return false;
    return explorer.hasCurrentDraft() ? !explorer.draft().resolved : explorer.state() == RunState::Cancelled;
}

void FilterPage::holdPlots() {
    // A file that is only being read again must not break off a stroke.
    if (lacksData() || (m_applied && m_applied->source != m_workspace.settings().source)) {
        m_board->lockMask();
        m_sceneKey.reset();
    }
    showStatus();
}

void FilterPage::refresh() {
    if (!isVisible())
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
        const FilterOperation operation = operationOf(job.settings);
        const bool showsChart = usesKernel(operation) && m_chartButton->isChecked();
        if (const SceneKey key(operation, settings.view, job.job.prepare, showsChart); key != m_sceneKey) {
            m_board->setScene(m_scene.emplace(job, settings.view), operation == FilterOperation::Mask, showsChart);
            m_sceneKey = key;
        }
        if (!m_job || m_job->settings != job.settings)
            m_ordered.clear();
        m_job = job;
        m_race.setJob(job, showsChart);
        order();
    } catch (const Error& error) {
        m_job.reset();
        m_runner.withdraw();
        showFailure(error);
    }
}

void FilterPage::load(const Job& job, const FilterSettings& operandChoice) {
    const auto loaded = std::make_shared<Loaded>(Loaded{{job}, m_draft, operandChoice});
    const auto take = [this, loaded] {
        m_loaded = *loaded;
        m_sceneKey.reset();
    };
    if (operandChoice == FilterSettings{})
        return take();
    if (std::exchange(m_isLoading, true))
        return;
    const std::optional<SourceInfo>& info = m_workspace.draft().info;
    const auto read = [loaded, excerpt = info ? info->excerpt : std::nullopt](const Lane::Context& context) {
        loaded->job = loadFilterJob(loaded->job.job, loaded->operandChoice, context.progress, excerpt);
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
        m_runner.withdraw();
        showFailure(*failure);
    });
}

void FilterPage::order() {
    if (!m_job || !isVisible())
        return;
    const std::vector<ShotOrder> orders = m_board->orders();
    std::vector<std::pair<PlanPointer, Viewport>> wanted;
    wanted.reserve(orders.size());
    for (const ShotOrder& one : orders)
        wanted.emplace_back(one.plot.plan, one.viewport);
    if (std::exchange(m_ordered, wanted) == wanted)
        return;
    if (!m_quiet)
        m_quiet = m_workspace.runner().holdMeasurements();
    m_longWait.start();
    m_runner.submit(*m_job, orders);
}

void FilterPage::showShots(const Shots& shots, bool isPreview) {
    const bool changesMethods = shots.report.kernelIsSeparable != m_report.kernelIsSeparable ||
                                shots.report.kernelShape.empty() != m_report.kernelShape.empty();
    m_report = shots.report;
    if (m_job)
        m_dataName = toQt(m_job->job.data.name);
    m_milliseconds = shots.milliseconds;
    m_isPreview = isPreview;
    m_hasFailed = false;

    // The banner has the warnings about the data already.
    QStringList warnings;
    for (const std::string& warning : m_report.warnings) {
        if (std::ranges::count(m_workspace.outcome().warnings, warning) == 0 &&
            (!m_job || std::ranges::count(m_job->job.data.warnings, warning) == 0))
            warnings.append(toQt(warning));
    }
    if (warnings.isEmpty())
        m_workspace.notices().clear(Topic::Filter);
    else
        m_workspace.notices().post(Topic::Filter, {Severity::Warning, warnings.join('\n')});
    m_board->showShots(shots);
    if (changesMethods)
        emit m_workspace.refreshed();
}

void FilterPage::showFailure(const Error& error) {
    m_hasFailed = true;
    m_race.setJob({}, false);
    if (!isVisible())
        return;
    Notice notice{error.code() == ErrorCode::Cancelled ? Severity::Note : Severity::Error,
                  QString::fromUtf8(error.what())};
    m_workspace.offerToLocate(
        notice, {shownOperation(m_workspace.settings()) == FilterOperation::Swap ? "phase-from" : "kernel"});
    if (error.code() != ErrorCode::Usage && error.code() != ErrorCode::Unsupported)
        notice.remedies.push_back({tr("Try again"), [this] {
                                       m_ordered.clear();
                                       refresh();
                                   }});
    notice.remedies.push_back(
        {tr("Clear the filter"),
         [this] { m_workspace.edit(tr("Clear the filter"), [](Settings& settings) { settings.filter = {}; }); }});
    m_workspace.notices().post(Topic::Filter, notice);
    showStatus();
}

} // namespace fftx

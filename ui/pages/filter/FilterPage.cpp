#include "pages/filter/FilterPage.h"

#include "canvas/ChartView.h"
#include "controls/Dialogs.h"
#include "core/Text.h"
#include "documents/CopyAs.h"
#include "filter/Kernels.h"
#include "formats/FilterFiles.h"
#include "pages/filter/FilterPanel.h"
#include "pages/filter/FilterSaving.h"
#include "panels/SoundButton.h"
#include "state/AutomaticExcerpt.h"
#include "state/Edits.h"

#include <QBoxLayout>
#include <QPushButton>

namespace fftx {
namespace {

QString describeMethodTimes(const FilterReport& report) {
    const QString names[] = {QObject::tr("FFT"), QObject::tr("Direct"), QObject::tr("Separable")};
    QStringList parts;
    double gap = 0;
    for (const MethodTime& entry : report.times) {
        parts << names[static_cast<int>(entry.method)] + ' ' +
                     toQt(entry.obstacle.empty() ? formatMilliseconds(entry.time.medianMs)
                                                 : "(" + entry.obstacle + ")");
        gap = std::max(gap, entry.gap);
    }
    if (std::ranges::count(report.times, "", &MethodTime::obstacle) > 1)
        parts << QObject::tr("they agree to %1").arg(gap, 0, 'e', 0);
    return parts.join("  ·  ");
}

QStringList describeWork(const FilterPresenter::Shown& shown, Workspace& workspace) {
    QStringList parts;
    if (!shown.report.kernelShape.empty())
        parts << QObject::tr("Kernel %1").arg(toQt(formatShape(shown.report.kernelShape)).replace('x', " × "));
    parts << (shown.isPreview
                  ? QObject::tr("FFTW preview")
                  : QObject::tr("%1 on %2").arg(toQt(displayName(shown.report.backend)), toQt(shown.report.device)));
    const QString& activity = workspace.runner().scheduler().lane(Scheduler::Place::Worker).activity();
    parts << (activity.isEmpty() ? QObject::tr("last update %1").arg(toQt(formatMilliseconds(shown.milliseconds)))
                                 : activity + "…");
    return parts;
}

QString hintFor(FilterOperation operation) {
    switch (operation) {
    case FilterOperation::Mask: return QObject::tr("Paint on the spectrum; the right button restores.");
    case FilterOperation::Magnitude: return QObject::tr("With no phase, every wave peaks at the origin.");
    case FilterOperation::Phase: return QObject::tr("Every wave has the same strength, and stays in its place.");
    case FilterOperation::Swap: return QObject::tr("Which of the two does the result resemble?");
    case FilterOperation::Autocorrelate: return QObject::tr("Zero lag is in the middle.");
    case FilterOperation::Deconvolve:
        return QObject::tr("Lower the noise ratio for detail; raise it if ripples appear.");
    default: return {};
    }
}

} // namespace

FilterPage::FilterPage(Workspace& workspace)
    : m_workspace(workspace), m_board(new FilterBoard(workspace, m_brush)),
      m_longWait(std::chrono::seconds(1), [this] { m_cancelButton->setVisible(!m_presenter.feed().isSettled()); }),
      m_presenter(workspace, *m_board) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_board, 1);
    layout->addLayout(makeStrip());

    connect(&workspace.store(), &SettingsStore::changed, this, [this](const Settings& before) {
        // Other data drops the mask and a new calibration moves it, which are no reasons to come forward.
        const Settings& now = m_workspace.settings();
        if (now.source.path != before.source.path || now.source.generator.name != before.source.generator.name)
            m_board->bringIntoFocus(std::nullopt);
        Settings moved = before;
        changeSource(moved, now.source);
        const bool isRecalibrated = now.source != before.source && now.source.path == before.source.path &&
                                    now.source.generator == before.source.generator &&
                                    before.filter != FilterSettings{};
        if (now.filter != before.filter && now.filter != moved.filter && now.filter != FilterSettings{} &&
            !isRecalibrated)
            emit wantsToBeSeen();
    });
    connect(m_board, &FilterBoard::readoutChanged, this, &FilterPage::readoutChanged);
    connect(m_board, &FilterBoard::needed, &m_presenter, [this] { m_longWait.start(); });
    connect(&m_presenter, &FilterPresenter::changed, this, &FilterPage::showStatus);
}

void FilterPage::showTopic(const QString& topic) {
    if (topic == "result")
        m_board->bringIntoFocus(FilterStage::Result);
}

SettingsForm* FilterPage::makeSidePanel() {
    return new FilterPanel(m_workspace, m_brush, [&report = m_presenter.shown().report] {
        return report.kernelShape.empty() || report.kernelIsSeparable;
    });
}

QLayout* FilterPage::makeStrip() {
    m_headline->setObjectName("filter-headline");
    m_headline->setEmphasis(1, true);
    m_origin->setObjectName("filter-origin");
    auto* texts = new QVBoxLayout;
    texts->setSpacing(0);
    texts->addWidget(m_headline);
    texts->addWidget(m_origin);

    m_soundButtons = new QWidget;
    auto* sounds = new QHBoxLayout(m_soundButtons);
    sounds->setContentsMargins(0, 0, 0, 0);
    for (const bool isFiltered : {false, true}) {
        const auto prepare = [this, isFiltered]() -> SoundButton::SoundMaker {
            FilterJob job = previewOf(m_presenter.currentJob());
            job.settings = isFiltered ? job.settings : FilterSettings{};
            return [job] {
                const Array values = makeLocalPipeline()->filter(job, {.fetchesResult = true}).result;
                return soundOf(filteredDataset(job, values), filterGeometry(job).filteredAxes.back());
            };
        };
        sounds->addWidget(new SoundButton(m_workspace, isFiltered ? tr("Play result") : tr("Play input"), prepare));
    }
    m_soundButtons->hide();

    m_chartButton = new QPushButton(tr("Chart"));
    m_chartButton->setObjectName("filter-show-chart");
    describeControl(m_chartButton, tr("Show the chart"),
                    tr("Shows where the FFT starts to win, in place of the difference."));
    m_chartButton->setCheckable(true);
    m_chartButton->setChecked(true);
    m_chartButton->hide();
    connect(m_chartButton, &QPushButton::toggled, &m_presenter, &FilterPresenter::setWantsChart);

    m_board->chart().setContextMenuPolicy(Qt::ActionsContextMenu);
    m_board->chart().addAction(tr("Save Chart…"), this, [this] { askToSaveRaceChart(m_workspace, *m_board); });

    m_cancelButton = new QPushButton(tr("Cancel"));
    m_cancelButton->setObjectName("filter-cancel");
    m_cancelButton->hide();
    connect(m_cancelButton, &QPushButton::clicked, &m_workspace.runner(), &JobRunner::cancel);

    m_saveButton = new QPushButton(tr("Save result…"));
    m_saveButton->setObjectName("filter-save");
    connect(m_saveButton, &QPushButton::clicked, this, [this] {
        saveIfDataIsChosen(m_workspace, [this] { askToSaveFilterResult(m_workspace, m_presenter, this); });
    });

    auto* strip = new QHBoxLayout;
    strip->setContentsMargins(10, 6, 10, 4);
    strip->setSpacing(6);
    strip->addLayout(texts, 1);
    strip->addWidget(m_cancelButton);
    strip->addWidget(m_soundButtons);
    strip->addWidget(m_chartButton);
    strip->addWidget(m_saveButton);
    return strip;
}

void FilterPage::showStatus() {
    if (!isVisible())
        return;
    if (m_presenter.feed().isSettled()) {
        m_longWait.stop();
        m_cancelButton->hide();
    }
    const bool isPrevious = m_presenter.lacksData();
    m_saveButton->setEnabled(!isPrevious);
    describeControl(m_saveButton, tr("Save result"),
                    isPrevious ? tr("The data of these settings is not loaded, so there is no result to save.")
                               : tr("As a picture, a sound, a table or a NumPy array."));
    m_headline->setTone(isPrevious ? Tone::Warning : Tone::Normal);
    if (isPrevious)
        return showLackOfData();
    if (!m_presenter.hasResult()) {
        m_headline->setText(m_presenter.hasFailed() ? tr("The filter could not run") : QString());
        m_origin->setText(m_presenter.hasFailed() ? tr("The plots show an earlier result.") : QString());
        return;
    }
    const FilterOperation operation = operationOf(m_presenter.job().settings);
    const ViewSettings& view = m_workspace.settings().view;
    m_chartButton->setVisible(slidesKernel(operation) && !view.isPlain && view.filterPlots.empty());
    m_soundButtons->setVisible(m_presenter.scene().geometry.grid.isLine());

    QString headline = view.isPlain ? QString() : hintFor(operation);
    if (operation == FilterOperation::Strongest && m_presenter.shown().report.kept)
        headline = toQt(describeKeptShare(*m_presenter.shown().report.kept));
    if (slidesKernel(operation) && !view.isPlain) {
        const auto& times = m_presenter.race().ownTimes();
        headline = times                                    ? describeMethodTimes(*times)
                   : m_presenter.race().problem().isEmpty() ? tr("Timing the methods…")
                                                            : m_presenter.race().problem();
    }
    m_headline->setText(headline);
    m_headline->setToolTip(plainTip(headline));

    QStringList origin = view.isPlain ? QStringList() : describeWork(m_presenter.shown(), m_workspace);
    if (m_workspace.draft().recording)
        origin << tr("shows %1; saving filters them all").arg(m_presenter.shown().dataName.section(", ", -1));
    m_origin->setText(origin.join("  ·  "));
}

void FilterPage::showLackOfData() {
    const QString previous = m_workspace.runner().state() == RunState::Cancelled
                                 ? tr("Previous result (%1); the new run was cancelled")
                                 : tr("Previous result (%1); the new settings failed");
    m_headline->setText(m_presenter.shown().report.device.empty() ? tr("No result")
                                                                  : previous.arg(m_presenter.shown().dataName));
    m_headline->setToolTip(plainTip(m_headline->text()));
    m_origin->setText(tr("The filter waits for its data."));
    m_soundButtons->hide();
}

bool FilterPage::askToSaveFigure() {
    askToSaveFilterFigure(m_workspace, m_presenter, *m_board);
    return true;
}

bool FilterPage::copyFigure() {
    copyFilterFigure(m_workspace, m_presenter, m_board->zoom());
    return true;
}

std::optional<std::string> FilterPage::commandLine(const std::string& program) const {
    m_presenter.requireData();
    // The command filters a colour picture in colour unless it is told otherwise.
    Settings settings = settingsWithExcerpt(m_workspace);
    if (const auto& info = m_workspace.draft().info; info && info->isColour && settings.source.channel.empty())
        settings.source.channel = "luma";
    return filterCommandLine(settings, program);
}

std::optional<std::string> FilterPage::methods() const {
    FilterJob job = m_presenter.currentJob();
    if (const std::optional<Recording>& whole = m_workspace.draft().recording)
        job.job.data = whole->result.job.data;
    if (m_presenter.shown().isPreview || !m_presenter.feed().isSettled())
        throw Error(ErrorCode::Usage, "The filter is still running.", "Wait for the device's result.");
    return filterMethodsSentence(settingsWithExcerpt(m_workspace), job, m_presenter.shown().report,
                                 m_workspace.inventory().value_or(Inventory()));
}

} // namespace fftx

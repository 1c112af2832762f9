#include "pages/bench/BenchPage.h"

#include "bench/ResultsFile.h"
#include "canvas/ChartView.h"
#include "controls/Dialogs.h"
#include "pages/bench/BenchOptions.h"
#include "pages/bench/ResultsView.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QProgressBar>
#include <QPushButton>

namespace fftx {
namespace {

FigureStyle themedChartStyle(const Chart& chart) {
    FigureStyle style = styleForCharts({chart});
    style.dark = currentTheme().isDark;
    return style;
}

} // namespace

BenchPage::BenchPage(Workspace& workspace)
    : m_workspace(workspace), m_session(workspace), m_options(new BenchOptions(workspace)),
      m_results(new ResultsView(workspace)), m_presets(new ChoiceBox), m_run(new QPushButton),
      m_progress(new QProgressBar), m_status(new TextLabel), m_help(TextLabel::wrapping(Tone::Muted)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 6, 8, 4);
    layout->setSpacing(4);
    layout->addLayout(makeControls());
    layout->addWidget(m_help);
    layout->addWidget(m_results, 1);

    connect(&m_session, &BenchSession::progressed, this, &BenchPage::showState);
    connect(&m_session, &BenchSession::opened, this, &BenchPage::showPreset);
    connect(&m_session, &BenchSession::rowAdded, this, [this](Preset preset) {
        if (preset == m_preset)
            m_results->addLatestRow();
    });
    connect(&m_session, &BenchSession::runsChanged, this, [this](Preset preset) {
        if (preset == m_preset)
            showPreset(preset);
    });
    m_options->setPreset(m_preset);
    showPreset(m_preset);
}

QLayout* BenchPage::makeControls() {
    m_presets->setObjectName("bench-preset");
    describeControl(m_presets, tr("Sweep"), tr("What to measure. Each keeps its own results."));
    m_presets->setMinimumContentsLength(14);
    connect(m_presets, &ChoiceBox::chosen, this, [this](const std::string& name) { showTopic(toQt(name)); });
    m_run->setObjectName("bench-run");
    m_run->setToolTip(plainTip(tr("Starts or stops the sweep. Other work on this computer disturbs the times.")));
    connect(m_run, &QPushButton::clicked, this, [this] {
        if (m_session.isRunning())
            m_session.stop();
        else
            m_workspace.attempt([this] { m_session.start(m_options->request()); });
    });
    m_progress->setAccessibleName(tr("Benchmark progress"));
    m_progress->setFormat("%v / %m");
    m_progress->setMaximumWidth(130);
    m_status->setObjectName("bench-status");

    auto* controls = new QHBoxLayout;
    controls->addWidget(m_presets);
    controls->addWidget(m_run);
    controls->addWidget(m_progress);
    controls->addWidget(m_status, 1);
    controls->addWidget(makeResultsButton());
    return controls;
}

QPushButton* BenchPage::makeResultsButton() {
    auto* button = new QPushButton(tr("Results"));
    button->setToolTip(plainTip(tr("Open, save and compare results.")));
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    const auto add = [&](const char* name, const QString& text, const std::function<void()>& act) {
        QAction* action = menu->addAction(text, this, act);
        action->setObjectName(name);
        return action;
    };
    add("bench-open", tr("&Open results to compare…"), [this] {
        askForFile(this, m_workspace.preferences(), {tr("Open results"), {tr("Benchmark results (*.json)")}},
                   [this](const QString& path) { m_session.open(path); });
    });
    QAction* keep =
        add("bench-keep", tr("&Keep these to compare with the next run"), [this] { m_session.keepLocalRun(m_preset); });
    QAction* close =
        add("bench-close", tr("C&lose opened and kept results"), [this] { m_session.closeOthers(m_preset); });
    menu->addSeparator();
    QAction* save = add("bench-save", tr("&Save as JSON or CSV…"), [this] { askToSaveResults(); });
    add("bench-save-chart", tr("Save the c&hart…"), [this] { askToSaveFigure(); });
    add("bench-copy-command", tr("&Copy the sweep as a command"), [this] { copyCommand(); });
    connect(menu, &QMenu::aboutToShow, this, [=, this] {
        const std::size_t runs = m_session.runs(m_preset).size();
        keep->setEnabled(m_session.hasLocalRun(m_preset) && !m_session.isRunning());
        close->setEnabled(runs > (m_session.hasLocalRun(m_preset) ? 1U : 0U));
        save->setEnabled(runs > 0);
    });
    return button;
}

SettingsForm* BenchPage::makeSidePanel() {
    return m_options;
}

void BenchPage::showTopic(const QString& topic) {
    m_workspace.attempt([&] { showPreset(parseName<Preset>(topic.toStdString())); });
}

void BenchPage::showPreset(Preset preset) {
    if (std::exchange(m_preset, preset) != preset)
        m_options->setPreset(preset);
    std::vector<Choice> choices;
    for (const std::string_view name : enumNames(Preset{})) {
        const PresetInfo& info = presetInfo(parseName<Preset>(name));
        choices.push_back({toQt(info.title), std::string(name), toQt(info.help)});
    }
    m_presets->setChoices(choices, nameOf(preset));
    m_help->setText(toQt(presetInfo(preset).help));
    m_results->setRuns(m_session.runs(preset));
    showState();
}

void BenchPage::showState() {
    const bool isRunning = m_session.isRunning();
    m_run->setText(isRunning ? tr("Stop") : tr("Run"));
    m_progress->setVisible(isRunning);
    m_progress->setRange(0, static_cast<int>(m_session.casesInAll()));
    m_progress->setValue(static_cast<int>(m_session.casesDone()));
    m_status->setText(isRunning ? m_session.activity() : QString());
    m_results->setFirstRunning(m_session.runningPreset() == m_preset);
}

void BenchPage::askToSaveResults() {
    if (m_session.runs(m_preset).empty())
        return;
    const FileQuestion question{tr("Save results"),
                                {tr("JSON, which opens here again (*.json)"), tr("CSV table (*.csv)")},
                                toQt("bench-" + nameOf(m_preset) + ".json")};
    askForFile(this, m_workspace.preferences(), question,
               [this, results = m_session.runs(m_preset).front()](const QString& path) {
                   m_workspace.doFileWork([=] { saveBenchResults(path.toStdString(), results); },
                                          [this, path] { m_workspace.notices().announce(tr("Saved %1").arg(path)); });
               });
}

bool BenchPage::askToSaveFigure() {
    m_workspace.attempt([this] {
        const FileQuestion question{tr("Save chart"),
                                    {tr("PNG image (*.png)"), tr("SVG drawing (*.svg)"), tr("PDF document (*.pdf)")},
                                    toQt("bench-" + nameOf(m_preset) + ".png")};
        askForFile(
            this, m_workspace.preferences(), question, [this, chart = m_results->shownChart()](const QString& path) {
                if (m_workspace.attempt([&] { saveCharts(path.toStdString(), {chart}, themedChartStyle(chart)); }))
                    m_workspace.notices().announce(tr("Saved %1").arg(path));
            });
    });
    return true;
}

bool BenchPage::copyFigure() {
    m_workspace.attempt([this] {
        const Chart chart = m_results->shownChart();
        QApplication::clipboard()->setImage(renderCharts({chart}, themedChartStyle(chart)));
        m_workspace.notices().announce(tr("Copied the chart"));
    });
    return true;
}

std::optional<std::string> BenchPage::commandLine(const std::string& /*program*/) const {
    return benchCommandLine(m_options->request());
}

void BenchPage::copyCommand() {
    m_workspace.attempt([this] {
        QApplication::clipboard()->setText(toQt(benchCommandLine(m_options->request())));
        m_workspace.notices().announce(tr("Copied the command"));
    });
}

bool BenchPage::takeFile(const QString& path) {
    // No data format has this ending.
    if (!path.endsWith(".json", Qt::CaseInsensitive))
        return false;
    m_session.open(path);
    return true;
}

} // namespace fftx

#include "pages/bench/ResultsView.h"

#include "bench/Advice.h"
#include "bench/Charts.h"
#include "bench/ComparisonReport.h"
#include "canvas/ChartView.h"
#include "controls/PlainText.h"
#include "pages/bench/ResultsTable.h"
#include "pages/bench/VerdictBar.h"

#include <QTabBar>
#include <QTextEdit>
#include <QVBoxLayout>

#include <algorithm>
#include <span>
#include <utility>

namespace fftx {

ResultsView::ResultsView(Workspace& workspace)
    : QSplitter(Qt::Vertical), m_verdict(new VerdictBar), m_tabs(new QTabBar), m_chart(new ChartView),
      m_advice(new QTextEdit), m_table(new ResultsTable(workspace)) {
    m_tabs->setObjectName("bench-charts");
    m_tabs->setAccessibleName(tr("Charts"));
    m_tabs->setExpanding(false);
    m_tabs->setDrawBase(false);
    m_tabs->setShape(QTabBar::RoundedSouth);
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) { m_chart->setChart(m_charts.at(index)); });
    m_chart->setObjectName("bench-chart");
    m_chart->setPlaceholder(tr("Press Run to measure this computer, or drop a results file from another."));
    m_advice->setObjectName("bench-advice");
    m_advice->setAccessibleName(tr("Advice"));
    m_advice->setPlaceholderText(tr("What the results add up to appears here when the sweep ends."));
    m_advice->setReadOnly(true);
    m_advice->setTabChangesFocus(true);
    m_advice->setFrameShape(QFrame::NoFrame);

    auto* charts = new QWidget;
    auto* layout = new QVBoxLayout(charts);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_chart, 1);
    layout->addWidget(m_tabs);
    auto* top = new QSplitter;
    top->addWidget(charts);
    top->addWidget(m_advice);
    top->setSizes({7300, 2700});
    auto* upper = new QWidget;
    auto* upperLayout = new QVBoxLayout(upper);
    upperLayout->setContentsMargins(0, 0, 0, 0);
    upperLayout->setSpacing(0);
    upperLayout->addWidget(m_verdict);
    upperLayout->addWidget(top, 1);
    connect(m_verdict, &VerdictBar::picked, this, &ResultsView::showRuns);
    addWidget(upper);
    addWidget(m_table);
    setSizes({7000, 3000});
}

void ResultsView::setRuns(const std::vector<BenchResults>& runs) {
    m_runs = &runs;
    showRuns();
}

void ResultsView::setFirstRunning(bool isRunning) {
    if (std::exchange(m_isFirstRunning, isRunning) == isRunning)
        return;
    // The table would lose its place for nothing.
    if (m_runs->size() > 1)
        showRuns();
    else
        showAdvice();
}

void ResultsView::addLatestRow() {
    m_table->addLatestRow(m_runs->front());
    showCharts();
}

void ResultsView::showRuns() {
    m_comparison = m_verdict->compare(m_isFirstRunning ? std::span<const BenchResults>() : *m_runs);
    m_table->setRuns(*m_runs, m_comparison);
    showCharts();
    showAdvice();
}

void ResultsView::showCharts() {
    std::string shown = m_chart->shownChart().title;
    std::vector<Chart> charts = benchCharts(*m_runs);
    if (m_comparison && !m_comparison->libraries.empty()) {
        charts.insert(charts.begin(), comparisonChart(*m_comparison));
        if (std::ranges::count(m_charts, charts.front().title, &Chart::title) == 0)
            shown = charts.front().title;
    }
    m_charts = std::move(charts);
    const QSignalBlocker quiet(m_tabs);
    while (m_tabs->count() > 0)
        m_tabs->removeTab(0);
    for (const Chart& chart : m_charts) {
        const int index = m_tabs->addTab(withoutMnemonic(toQt(chart.title)));
        if (chart.title == shown)
            m_tabs->setCurrentIndex(index);
    }
    m_tabs->setVisible(m_charts.size() > 1);
    m_chart->setChart(m_charts.empty() ? Chart() : m_charts[m_tabs->currentIndex()]);
}

void ResultsView::showAdvice() {
    const std::vector<BenchResults>& runs = *m_runs;
    QStringList paragraphs;
    if (m_comparison) {
        paragraphs.append("<b>" + tr("New against old") + "</b>");
        for (const std::vector<std::string>& lines :
             {changesOfSetup(*m_comparison), comparisonFindings(*m_comparison)}) {
            for (const std::string& line : lines)
                paragraphs.append(toQt(line).toHtmlEscaped());
        }
    }
    for (const BenchResults& run : runs) {
        if (m_isFirstRunning && run.origin.empty())
            continue;
        if (runs.size() > 1 || !run.origin.empty())
            paragraphs.append("<b>" + toQt(run.originName()).toHtmlEscaped() + "</b>");
        for (const std::string& sentence : adviceFor(run))
            paragraphs.append(toQt(sentence).toHtmlEscaped());
        const QString small = toQt("Cases: " + statusTally(run) + "\n" + provenanceOf(run)).toHtmlEscaped();
        paragraphs.append("<small>" + QString(small).replace('\n', "<br>") + "</small>");
    }
    const QString html = paragraphs.isEmpty() ? QString() : "<p>" + paragraphs.join("</p><p>") + "</p>";
    // Setting the same text again would lose the reader's place.
    if (std::exchange(m_adviceHtml, html) != html)
        m_advice->setHtml(html);
}

Chart ResultsView::shownChart() const {
    if (m_charts.empty())
        throw Error(ErrorCode::Usage, "There is no chart yet.", "Run the sweep, or open a results file.");
    return m_chart->shownChart();
}

} // namespace fftx

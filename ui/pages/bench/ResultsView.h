#pragma once

#include "analysis/Chart.h"
#include "bench/RunComparison.h"

#include <QSplitter>

class QTextEdit;
class QTabBar;

namespace fftx {

class ChartView;
class ResultsTable;
class VerdictBar;
class Workspace;

/// The charts, the advice and the table of one preset, and the verdict on two of its runs.
class ResultsView : public QSplitter {
    Q_OBJECT

public:
    explicit ResultsView(Workspace& workspace);

    /// They must last until the next call, which must follow any change but a new row.
    void setRuns(const std::vector<BenchResults>& runs);
    /// The first run has one more row.
    void addLatestRow();
    /// Advice or a verdict from half a sweep would mislead, so the first run's waits while this is set.
    void setFirstRunning(bool isRunning);

    /// Throws if there is none.
    Chart shownChart() const;

private:
    void showRuns();
    void showCharts();
    void showAdvice();

    const std::vector<BenchResults>* m_runs = nullptr;
    bool m_isFirstRunning = false;
    std::optional<RunComparison> m_comparison;
    std::vector<Chart> m_charts;
    VerdictBar* m_verdict;
    QTabBar* m_tabs;
    ChartView* m_chart;
    QTextEdit* m_advice;
    ResultsTable* m_table;
    QString m_adviceHtml;
};

} // namespace fftx

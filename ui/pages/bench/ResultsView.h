#pragma once

#include "analysis/Chart.h"
#include "bench/Results.h"

#include <QSplitter>

class QTextEdit;
class QTabBar;

namespace fftx {

class ChartView;
class ResultsTable;
class Workspace;

/// The charts, the advice and the table of one preset.
class ResultsView : public QSplitter {
    Q_OBJECT

public:
    explicit ResultsView(Workspace& workspace);

    void setRuns(const std::vector<BenchResults>& runs);
    /// The same runs, of which the first has one more row.
    void addLatestRow(const std::vector<BenchResults>& runs);
    /// Advice from half a sweep would mislead, so the first run's waits while this is set.
    void showAdvice(const std::vector<BenchResults>& runs, bool isFirstRunning);

    /// Throws if there is none.
    Chart shownChart() const;

private:
    void showCharts(const std::vector<BenchResults>& runs);

    std::vector<Chart> m_charts;
    QTabBar* m_tabs;
    ChartView* m_chart;
    QTextEdit* m_advice;
    ResultsTable* m_table;
    QString m_adviceHtml;
};

} // namespace fftx

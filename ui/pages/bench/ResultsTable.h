#pragma once

#include "pages/bench/ResultsModel.h"

#include <QTreeView>

class QSortFilterProxyModel;

namespace fftx {

class Workspace;

/// The sortable table of results. A row's menu repeats its case, in the window or as a command.
class ResultsTable : public QTreeView {
    Q_OBJECT

public:
    explicit ResultsTable(Workspace& workspace);

    void setRuns(const std::vector<BenchResults>& runs, const std::optional<RunComparison>& comparison);
    void addLatestRow(const BenchResults& firstRun);

private:
    void fitColumns();
    /// The settings of the current row. Throws if there is none.
    Settings currentCase() const;
    void useCurrentCase();
    void copyRows();

    Workspace& m_workspace;
    ResultsModel* m_results;
    QSortFilterProxyModel* m_sorted;
};

} // namespace fftx

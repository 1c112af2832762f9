#pragma once

#include "bench/RunComparison.h"

#include <QAbstractTableModel>

#include <cmath>
#include <optional>

namespace fftx {

/// Rows of results under benchColumns(), after a first column that names the run, and before a last that compares two.
class ResultsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// Numbers sort as numbers, and those of a row that is not Ok after all others.
    static constexpr int sortRole = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;

    /// Any comparison is of two of these runs.
    void setRuns(const std::vector<BenchResults>& runs, const std::optional<RunComparison>& comparison);
    int changeColumn() const { return columnCount() - 1; }
    /// Takes the last row of the first run, while there is no comparison.
    void addLatestRow(const BenchResults& firstRun);
    const BenchRow& rowAt(int row) const { return m_entries.at(row).row; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Entry {
        QString origin;
        BenchRow row;
        QString changeText;
        BenchChange change = BenchChange::NotTimed;
        double ratio = NAN;
    };

    static QVariant changeData(const Entry& entry, int role);

    std::vector<Entry> m_entries;
};

} // namespace fftx

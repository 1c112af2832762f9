#pragma once

#include "bench/Results.h"

#include <QAbstractTableModel>

namespace fftx {

/// Rows of results under benchColumns(), after a first column that names the run.
class ResultsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// Numbers sort as numbers, and those of a row that is not Ok after all others.
    static constexpr int sortRole = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;

    void setRuns(const std::vector<BenchResults>& runs);
    /// Takes the last row of the first run.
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
    };

    std::vector<Entry> m_entries;
};

} // namespace fftx

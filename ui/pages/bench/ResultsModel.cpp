#include "pages/bench/ResultsModel.h"

#include "bench/Columns.h"
#include "controls/PlainText.h"
#include "theme/Theme.h"

#include <cmath>

namespace fftx {

void ResultsModel::setRuns(const std::vector<BenchResults>& runs) {
    beginResetModel();
    m_entries.clear();
    for (const BenchResults& run : runs) {
        for (const BenchRow& row : run.rows)
            m_entries.push_back({toQt(run.originName()), row});
    }
    endResetModel();
}

void ResultsModel::addLatestRow(const BenchResults& firstRun) {
    const int place = static_cast<int>(firstRun.rows.size()) - 1;
    beginInsertRows({}, place, place);
    m_entries.insert(m_entries.begin() + place, {toQt(firstRun.originName()), firstRun.rows.back()});
    endInsertRows();
}

int ResultsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

int ResultsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(benchColumns().size()) + 1;
}

QVariant ResultsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const auto& [origin, row] = m_entries[index.row()];
    if (index.column() == 0)
        return role == Qt::DisplayRole || role == sortRole ? origin : QVariant();
    const BenchColumn& column = benchColumns()[index.column() - 1];
    const bool isExcused = row.status == BenchStatus::Skipped || row.status == BenchStatus::TooLarge ||
                           row.status == BenchStatus::Unsupported;
    switch (role) {
    case Qt::DisplayRole: return toQt(column.text(row));
    case Qt::TextAlignmentRole:
        return static_cast<int>(Qt::AlignVCenter | (column.value ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::ForegroundRole: return row.isOk() ? QVariant() : isExcused ? currentTheme().mutedText : currentTheme().bad;
    case Qt::ToolTipRole: {
        const std::string& why = row.reason.empty() && row.route ? row.route->reason : row.reason;
        return why.empty() ? QVariant() : plainTip(toQt(why));
    }
    case sortRole:
        if (!column.value)
            return toQt(column.text(row));
        return row.isOk() && !std::isnan(column.value(row)) ? column.value(row) : QVariant();
    default: return {};
    }
}

QVariant ResultsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    if (section == 0)
        return role == Qt::DisplayRole ? tr("Run") : tr("This computer, or the file that the row came from.");
    const BenchColumn& column = benchColumns().at(section - 1);
    return role == Qt::DisplayRole ? toQt(column.title) : plainTip(toQt(column.help));
}

} // namespace fftx

#include "pages/bench/ResultsModel.h"

#include "bench/Columns.h"
#include "bench/ComparisonReport.h"
#include "controls/PlainText.h"
#include "theme/Theme.h"

#include <cmath>
#include <map>

namespace fftx {

void ResultsModel::setRuns(const std::vector<BenchResults>& runs, const std::optional<RunComparison>& comparison) {
    std::map<const BenchRow*, const ComparedRow*> changes;
    for (std::size_t i = 0; comparison && i < comparison->rows.size(); ++i)
        changes[&comparison->rows[i].latest()] = &comparison->rows[i];
    // The rows that have ratios come first.
    std::vector<const BenchResults*> listed;
    for (const BenchResults& run : runs)
        listed.insert(comparison && comparison->after == &run ? listed.begin() : listed.end(), &run);
    beginResetModel();
    m_entries.clear();
    for (const BenchResults* run : listed) {
        for (const BenchRow& row : run->rows) {
            Entry& entry = m_entries.emplace_back(Entry{toQt(run->originName()), row});
            if (const auto found = changes.find(&row); found != changes.end()) {
                const ComparedRow& compared = *found->second;
                entry.changeText = toQt(ratioText(compared.ratio.value) + ' ' + changeText(compared)).trimmed();
                entry.change = compared.change;
                entry.ratio = compared.ratio.value;
            }
        }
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
    return parent.isValid() ? 0 : static_cast<int>(benchColumns().size()) + 2;
}

QVariant ResultsModel::changeData(const Entry& entry, int role) {
    switch (role) {
    case Qt::DisplayRole: return entry.changeText;
    case Qt::ForegroundRole:
        return entry.change <= BenchChange::Slower   ? currentTheme().bad
               : entry.change == BenchChange::Faster ? currentTheme().good
                                                     : currentTheme().mutedText;
    case sortRole:
        if (entry.change == BenchChange::Broken)
            return double(INFINITY);
        return std::isnan(entry.ratio) ? QVariant() : entry.ratio;
    default: return {};
    }
}

QVariant ResultsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Entry& entry = m_entries[index.row()];
    const BenchRow& row = entry.row;
    if (index.column() == changeColumn())
        return changeData(entry, role);
    if (index.column() == 0)
        return role == Qt::DisplayRole || role == sortRole ? entry.origin : QVariant();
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
    if (section == changeColumn())
        return role == Qt::DisplayRole ? tr("New / old")
                                       : plainTip(tr("The new run's time over the old one's: above 1 is slower."));
    const BenchColumn& column = benchColumns().at(section - 1);
    return role == Qt::DisplayRole ? toQt(column.title) : plainTip(toQt(column.help));
}

} // namespace fftx

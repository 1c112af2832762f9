#include "pages/bench/ResultsTable.h"

#include "bench/Columns.h"
#include "controls/PlainText.h"
#include "documents/CopyAs.h"
#include "documents/Project.h"
#include "state/Edits.h"
#include "state/Workspace.h"

#include <QApplication>
#include <QClipboard>
#include <QCollator>
#include <QHeaderView>
#include <QScrollBar>
#include <QSortFilterProxyModel>
#include <QStyledItemDelegate>

namespace fftx {
namespace {

/// Keeps rows without a valid figure last in both directions, and puts "64x64" before "128x128".
class ResultsSorter : public QSortFilterProxyModel {
public:
    explicit ResultsSorter(QObject* parent) : QSortFilterProxyModel(parent) { m_collator.setNumericMode(true); }

protected:
    bool lessThan(const QModelIndex& left, const QModelIndex& right) const override {
        const QVariant first = left.data(ResultsModel::sortRole);
        const QVariant second = right.data(ResultsModel::sortRole);
        if (first.isValid() != second.isValid())
            return first.isValid() == (sortOrder() == Qt::AscendingOrder);
        if (first.typeId() == QMetaType::QString)
            return m_collator(first.toString(), second.toString());
        return first.toDouble() < second.toDouble();
    }

private:
    QCollator m_collator{QLocale(QLocale::English)};
};

class RoomyDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(0, 4);
    }
};

} // namespace

ResultsTable::ResultsTable(Workspace& workspace)
    : m_workspace(workspace), m_results(new ResultsModel(this)), m_sorted(new ResultsSorter(this)) {
    setObjectName("bench-table");
    setAccessibleName(tr("Benchmark results"));
    m_sorted->setSourceModel(m_results);
    QTreeView::setModel(m_sorted);
    setItemDelegate(new RoomyDelegate(this));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    setSelectionMode(ExtendedSelection);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    header()->setSortIndicatorClearable(true);
    header()->setDefaultAlignment(Qt::AlignCenter);
    setSortingEnabled(true);
    // The note says why a case failed, which must not lie beyond the edge behind the details.
    const auto firstDetail = std::ranges::find(benchColumns(), ColumnUse::Detail, &BenchColumn::use);
    const auto sectionOf = [](auto column) { return static_cast<int>(column - benchColumns().begin()) + 1; };
    header()->moveSection(sectionOf(benchColumns().end() - 1), sectionOf(firstDetail));
    const auto firstNumber =
        std::ranges::find_if(benchColumns(), [](const BenchColumn& column) { return bool(column.value); });
    header()->moveSection(m_results->changeColumn(), sectionOf(firstNumber) + 1);

    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("Use this case's settings"), this, &ResultsTable::useCurrentCase)->setObjectName("bench-use-case");
    addAction(tr("Copy this case as a command"), this, [this] {
        m_workspace.attempt([&] {
            QApplication::clipboard()->setText(toQt(transformCommandLine(currentCase(), "fft-explorer")));
            m_workspace.notices().announce(tr("Copied the command"));
        });
    })->setObjectName("bench-copy-case");
    addAction(tr("Copy the selected rows"), this, &ResultsTable::copyRows)->setObjectName("bench-copy-rows");
}

void ResultsTable::setRuns(const std::vector<BenchResults>& runs, const std::optional<RunComparison>& comparison) {
    m_results->setRuns(runs, comparison);
    setColumnHidden(0, runs.size() < 2);
    fitColumns();
}

void ResultsTable::addLatestRow(const BenchResults& firstRun) {
    const bool follows = verticalScrollBar()->value() == verticalScrollBar()->maximum() && m_sorted->sortColumn() < 0;
    m_results->addLatestRow(firstRun);
    fitColumns();
    if (follows)
        scrollTo(m_sorted->index(static_cast<int>(firstRun.rows.size()) - 1, columnAt(0)));
}

void ResultsTable::fitColumns() {
    for (int column = 1; column < m_results->columnCount(); ++column) {
        bool isEmpty = m_results->rowCount() > 0 || column == m_results->changeColumn();
        for (int row = 0; isEmpty && row < m_results->rowCount(); ++row)
            isEmpty = m_results->index(row, column).data().toString().isEmpty();
        setColumnHidden(column, isEmpty);
    }
    const int widest = 48 * fontMetrics().averageCharWidth();
    for (int column = 0; column < m_results->columnCount(); ++column)
        header()->resizeSection(
            column, std::max(std::min(sizeHintForColumn(column) + 12, widest), header()->sectionSizeHint(column)));
}

Settings ResultsTable::currentCase() const {
    if (!currentIndex().isValid())
        throw Error(ErrorCode::Usage, "No row is selected.", "Click one first.");
    return settingsFromTexts(m_results->rowAt(m_sorted->mapToSource(currentIndex()).row()).settings);
}

void ResultsTable::useCurrentCase() {
    m_workspace.edit(tr("Use a benchmark case"), [this](Settings& settings) {
        const Settings chosen = currentCase();
        // The row may be from someone else's file.
        if (chosen.transform.hasCustomCode())
            throw Error(ErrorCode::Usage, "This case runs custom device code.",
                        "Copy it as a command, and read the code first.");
        changeSource(settings, chosen.source);
        settings.prepare = chosen.prepare;
        settings.transform = chosen.transform;
        settings.device.backend = chosen.device.backend;
        settings.device.twiddles = chosen.device.twiddles;
        settings.device.tuning.clear();
    });
}

void ResultsTable::copyRows() {
    QStringList lines;
    for (int row = -1; row < m_sorted->rowCount(); ++row) {
        if (row >= 0 && !selectionModel()->isRowSelected(row))
            continue;
        QStringList cells;
        for (int column = 0; column < m_sorted->columnCount(); ++column) {
            const QVariant cell =
                row < 0 ? m_sorted->headerData(column, Qt::Horizontal) : m_sorted->index(row, column).data();
            if (!isColumnHidden(column))
                cells.append(cell.toString());
        }
        lines.append(spreadsheetRow(cells));
    }
    QApplication::clipboard()->setText(lines.join(QString()));
    m_workspace.notices().announce(tr("Copied the rows"));
}

} // namespace fftx

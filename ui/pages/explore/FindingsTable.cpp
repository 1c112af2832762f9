#include "pages/explore/FindingsTable.h"

#include "controls/PlainText.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>

namespace fftx {
namespace {

/// For the eye alone: a spreadsheet needs the hyphen.
QString withMinusSign(QString cell) {
    if (cell.size() > 1 && cell[0] == u'-' && cell[1].isDigit())
        cell[0] = u'−';
    return cell;
}

} // namespace

FindingsTable::FindingsTable(const QStringList& heads)
    : QTableWidget(0, heads.isEmpty() ? 2 : static_cast<int>(heads.size())), m_heads(heads) {
    setEditTriggers(NoEditTriggers);
    setSelectionBehavior(SelectRows);
    setSelectionMode(heads.isEmpty() ? NoSelection : SingleSelection);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    setFrameShape(NoFrame);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    setHorizontalHeaderLabels(heads);
    horizontalHeader()->setVisible(!heads.isEmpty());
    horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);

    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("Copy Table"), this, &FindingsTable::copyRows);
}

void FindingsTable::setRows(const QList<QStringList>& rows) {
    if (rows == m_rows)
        return;
    m_rows = rows;
    clearSelection();
    setRowCount(static_cast<int>(rows.size()));
    for (int row = 0; row < rowCount(); ++row) {
        for (int column = 0; column < columnCount(); ++column) {
            auto* item = new QTableWidgetItem(withMinusSign(rows[row].value(column)));
            item->setTextAlignment((m_heads.isEmpty() && column == 0 ? Qt::AlignLeft : Qt::AlignRight) |
                                   Qt::AlignVCenter);
            item->setToolTip(plainTip(rows[row].join("   ")));
            setItem(row, column, item);
        }
    }
    fitRows();
    fitColumns();
}

void FindingsTable::setSpareColumn(int column) {
    if (std::exchange(m_spareColumn, column) != column)
        fitColumns();
}

bool FindingsTable::hasText(int column) const {
    return std::ranges::any_of(m_rows, [column](const QStringList& row) { return !row.value(column).isEmpty(); });
}

int FindingsTable::widthOfColumn(int column) const {
    int widest = fontMetrics().horizontalAdvance(m_heads.value(column));
    for (const QStringList& row : m_rows)
        widest = std::max(widest, fontMetrics().horizontalAdvance(withMinusSign(row.value(column))));
    return hasText(column) ? widest + fontMetrics().height() * 3 / 4 : 0;
}

int FindingsTable::leastWidth() const {
    int total = 0;
    for (int column = 0; column < columnCount(); ++column)
        total += column == m_spareColumn ? 0 : widthOfColumn(column);
    return total;
}

void FindingsTable::fitRows() {
    const int rowHeight = fontMetrics().height() + 4;
    verticalHeader()->setDefaultSectionSize(rowHeight);
    horizontalHeader()->setFixedHeight(rowHeight + 2);
    setFixedHeight((m_heads.isEmpty() ? 0 : rowHeight + 2) + rowCount() * rowHeight);
}

void FindingsTable::fitColumns() {
    const int spare = m_spareColumn < 0 ? 0 : widthOfColumn(m_spareColumn);
    const bool hasRoom = leastWidth() + spare <= width();
    const double stretch = double(width()) / std::max(1, leastWidth() + (hasRoom ? spare : 0));
    for (int column = 0; column < columnCount(); ++column) {
        setColumnHidden(column, !hasText(column) || (column == m_spareColumn && !hasRoom));
        setColumnWidth(column, static_cast<int>(widthOfColumn(column) * stretch));
    }
}

void FindingsTable::resizeEvent(QResizeEvent* event) {
    QTableWidget::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitColumns();
}

bool FindingsTable::event(QEvent* event) {
    if (event->type() == QEvent::FontChange) {
        fitRows();
        fitColumns();
    }
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy))
        return QTableWidget::event(event);
    // Taking the shortcut keeps the window from copying the figure instead.
    event->accept();
    if (event->type() == QEvent::KeyPress)
        copyRows();
    return true;
}

void FindingsTable::copyRows() const {
    QString text;
    for (const QStringList& row : m_heads.isEmpty() ? m_rows : QList<QStringList>{m_heads} + m_rows) {
        QStringList cells;
        for (int column = 0; column < columnCount(); ++column) {
            if (hasText(column))
                cells << row.value(column);
        }
        text += spreadsheetRow(cells);
    }
    if (!m_remark.isEmpty())
        text += spreadsheetRow({m_remark});
    QApplication::clipboard()->setText(text);
}

} // namespace fftx

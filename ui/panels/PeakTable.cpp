#include "panels/PeakTable.h"

#include "controls/PlainText.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

namespace fftx {

PeakTable::PeakTable() : QTableWidget(0, 4) {
    setObjectName("peak-table");
    setAccessibleName(tr("Peaks"));
    setEditTriggers(NoEditTriggers);
    setSelectionBehavior(SelectRows);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    setAlternatingRowColors(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    horizontalHeader()->setHighlightSections(false);

    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("Copy Peaks"), this, &PeakTable::copyRows);
}

void PeakTable::setPeaks(const std::vector<PeakRow>& peaks) {
    constexpr int mostRowsShown = 10;
    setRowCount(static_cast<int>(peaks.size()));
    for (int row = 0; row < rowCount(); ++row) {
        const PeakRow& peak = peaks[row];
        const QStringList cells{QString(peak.frequency).replace(" cycles/", " /"), peak.period, peak.level,
                                peak.channel};
        for (int column = 0; column < cells.size(); ++column) {
            auto* item = new QTableWidgetItem(cells[column]);
            item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            item->setToolTip(plainTip(cells.join("   ")));
            setItem(row, column, item);
        }
    }
    setHorizontalHeaderLabels({tr("Frequency"), tr("Period"), tr("Level"), tr("Channel")});
    setColumnHidden(3, peaks.empty() || peaks.front().channel.isEmpty());
    const int rowHeight = fontMetrics().height() + 4;
    verticalHeader()->setDefaultSectionSize(rowHeight);
    setFixedHeight(horizontalHeader()->sizeHint().height() + std::min(rowCount(), mostRowsShown) * rowHeight +
                   horizontalScrollBar()->sizeHint().height() + 2 * frameWidth());
}

bool PeakTable::event(QEvent* event) {
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy))
        return QTableWidget::event(event);
    // Taking the shortcut keeps the window from copying the figure instead.
    event->accept();
    if (event->type() == QEvent::KeyPress)
        copyRows();
    return true;
}

void PeakTable::copyRows() const {
    QString text;
    for (int row = -1; row < rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < columnCount(); ++column) {
            if (!isColumnHidden(column))
                cells << (row < 0 ? horizontalHeaderItem(column) : item(row, column))->text();
        }
        text += spreadsheetRow(cells);
    }
    if (!m_remark.isEmpty())
        text += spreadsheetRow({m_remark});
    QApplication::clipboard()->setText(text);
}

} // namespace fftx

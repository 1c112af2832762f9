#include "panels/PeakTable.h"

#include "controls/PlainText.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

namespace fftx {
namespace {

constexpr int frequencyColumn = 0;
constexpr int periodColumn = 1;
constexpr int channelColumn = 3;

} // namespace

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
    setColumnHidden(channelColumn, peaks.empty() || peaks.front().channel.isEmpty());
    fitColumns();
    const int rowHeight = fontMetrics().height() + 4;
    verticalHeader()->setDefaultSectionSize(rowHeight);
    setFixedHeight(horizontalHeader()->sizeHint().height() + std::min(rowCount(), mostRowsShown) * rowHeight +
                   horizontalScrollBar()->sizeHint().height() + 2 * frameWidth());
}

void PeakTable::fitColumns() {
    setColumnHidden(frequencyColumn, false);
    setColumnHidden(periodColumn, false);
    if (isColumnHidden(channelColumn) || rowCount() == 0)
        return;
    resizeColumnsToContents();
    // Each of the two follows from the other. People quote tones by frequency, and other cycles by period.
    const bool keepsFrequency =
        item(0, frequencyColumn)->text().endsWith("Hz") || item(0, periodColumn)->text().isEmpty();
    if (horizontalHeader()->length() > viewport()->width())
        setColumnHidden(keepsFrequency ? periodColumn : frequencyColumn, true);
}

void PeakTable::resizeEvent(QResizeEvent* event) {
    QTableWidget::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitColumns();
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
            if (column != channelColumn || !isColumnHidden(column))
                cells << (row < 0 ? horizontalHeaderItem(column) : item(row, column))->text();
        }
        text += spreadsheetRow(cells);
    }
    if (!m_remark.isEmpty())
        text += spreadsheetRow({m_remark});
    QApplication::clipboard()->setText(text);
}

} // namespace fftx

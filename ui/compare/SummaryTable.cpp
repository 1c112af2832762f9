#include "compare/SummaryTable.h"

#include "controls/PlainText.h"
#include "documents/SettingWords.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

QList<QStringList> cellsOfCsv(const QString& text) {
    QList<QStringList> lines;
    QStringList cells{QString()};
    bool isQuoted = false;
    for (qsizetype i = text.startsWith(QChar::ByteOrderMark) ? 1 : 0; i < text.size(); ++i) {
        const QChar character = text[i];
        if (character == '"' && isQuoted && text.mid(i + 1, 1) == "\"")
            cells.back() += text[++i];
        else if (character == '"')
            isQuoted = !isQuoted;
        else if (character == ',' && !isQuoted)
            cells.append(QString());
        else if (character == '\n' && !isQuoted)
            lines.append(std::exchange(cells, {QString()}));
        else if (character != '\r')
            cells.back() += character;
    }
    return lines;
}

/// "thd_db" reads "THD, dB".
QString headingOfKey(QString key) {
    if (key.endsWith("unit")) // It stands beside its number.
        return {};
    const bool isInDecibels = key.endsWith("_db");
    key.chop(isInDecibels ? 3 : 0);
    const bool isAcronym = QStringList{"thd", "snr", "sinad", "sfdr", "enob"}.contains(key);
    key = isAcronym ? key.toUpper() : key.left(1).toUpper() + key.mid(1).replace('_', ' ');
    return key + (isInDecibels ? ", dB" : "");
}

/// The file has every digit, and whole paths.
QString shortCell(const QString& key, const QString& cell) {
    bool isNumber = false;
    const double number = cell.toDouble(&isNumber);
    if (key == "file")
        return cell.section('/', -1);
    if (!isNumber || key.endsWith("channel"))
        return cell;
    if (key.endsWith("_db") || key == "enob")
        return QString::number(std::round(number * 100) / 100 + 0.0, 'f', 2); // Never "-0.00".
    return QString::number(number, 'g', 7);
}

} // namespace

SummaryTable::SummaryTable(QWidget* parent) : QTableWidget(parent) {
    setAccessibleName(tr("Summary"));
    setEditTriggers(NoEditTriggers);
    setSelectionBehavior(SelectRows);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    setAlternatingRowColors(true);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setMaximumSectionSize(fontMetrics().averageCharWidth() * 45);
}

void SummaryTable::showCsv(const QString& text) {
    m_lines = cellsOfCsv(text);
    QStringList header = m_lines.value(0);
    for (QString& key : header)
        key = headingOfKey(key);
    setRowCount(0);
    setColumnCount(static_cast<int>(header.size()));
    setHorizontalHeaderLabels(header);
    setRowCount(std::max(0, static_cast<int>(m_lines.size()) - 1));
    for (int row = 0; row < rowCount(); ++row) {
        for (int column = 0; column < columnCount(); ++column) {
            const QString cell = toQt(withoutFlags(m_lines[row + 1].value(column).toStdString()));
            bool isNumber = false;
            cell.toDouble(&isNumber);
            auto* item = new QTableWidgetItem(shortCell(m_lines.front()[column], cell));
            item->setToolTip(cell.isEmpty() ? QString() : plainTip(cell));
            if (isNumber && column > 0)
                item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            setItem(row, column, item);
        }
    }
    resizeColumnsToContents();
    for (int column = 0; column < columnCount(); ++column)
        setColumnHidden(column, std::ranges::all_of(m_lines.mid(1), [column](const QStringList& line) {
                            return line.value(column).isEmpty();
                        }));
}

void SummaryTable::keyPressEvent(QKeyEvent* event) {
    if (!event->matches(QKeySequence::Copy))
        return QTableWidget::keyPressEvent(event);
    QStringList rows;
    for (const QStringList& line : m_lines)
        rows << spreadsheetRow(line);
    QApplication::clipboard()->setText(rows.join('\n'));
}

} // namespace fftx

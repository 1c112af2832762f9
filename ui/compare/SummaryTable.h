#pragma once

#include <QTableWidget>

namespace fftx {

/// Shows a CSV text with a header line. Ctrl+C copies all of it for a spreadsheet.
class SummaryTable : public QTableWidget {
public:
    explicit SummaryTable(QWidget* parent = nullptr);

    void showCsv(const QString& text);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QList<QStringList> m_lines;
};

} // namespace fftx

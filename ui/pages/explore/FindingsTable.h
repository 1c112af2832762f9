#pragma once

#include <QTableWidget>

namespace fftx {

/// Rows of plain text. It is as tall as they are, and Copy takes them all, separated by tabs.
class FindingsTable : public QTableWidget {
    Q_OBJECT

public:
    /// With no heads, the first column names the others.
    explicit FindingsTable(const QStringList& heads = {});

    /// A column with no text is left out.
    void setRows(const QList<QStringList>& rows);
    /// A column that gives way where the table is narrow. The tool tips and Copy still have it.
    void setSpareColumn(int column);
    /// A last line for what is copied.
    void setRemark(const QString& remark) { m_remark = remark; }
    /// Without the spare column.
    int leastWidth() const;

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    bool hasText(int column) const;
    int widthOfColumn(int column) const;
    void fitRows();
    void fitColumns();
    void copyRows() const;

    QStringList m_heads;
    QList<QStringList> m_rows;
    int m_spareColumn = -1;
    QString m_remark;
};

} // namespace fftx

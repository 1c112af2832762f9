#pragma once

#include "canvas/PlotGrid.h"

#include <QTableWidget>

namespace fftx {

/// The peaks, strongest first. It is as tall as its rows, and Copy takes them all as tab-separated text.
class PeakTable : public QTableWidget {
    Q_OBJECT

public:
    PeakTable();

    void setPeaks(const std::vector<PeakRow>& peaks);
    /// A last line for what is copied.
    void setRemark(const QString& remark) { m_remark = remark; }

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Makes room for the channel where the side bar is narrow. The tooltip and Copy still have every column.
    void fitColumns();
    void copyRows() const;

    QString m_remark;
};

} // namespace fftx

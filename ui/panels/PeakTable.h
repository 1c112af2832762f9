#pragma once

#include "plots/PlotGrid.h"

#include <QTableWidget>

namespace fftx {

/// The peaks, strongest first. It is as tall as its rows, and Copy takes them all as tab-separated text.
class PeakTable : public QTableWidget {
    Q_OBJECT

public:
    PeakTable();

    void setPeaks(const std::vector<PeakRow>& peaks);

protected:
    bool event(QEvent* event) override;

private:
    void copyRows() const;
};

} // namespace fftx

#pragma once

#include "pipeline/Reports.h"

#include <QWidget>

namespace fftx {

/// Plan, upload, transform and download as one stacked bar, with their times beneath.
class TimeBar : public QWidget {
    Q_OBJECT

public:
    explicit TimeBar(QWidget* parent = nullptr);

    void setTiming(const std::optional<TimingReport>& timing);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::optional<std::array<double, 4>> m_milliseconds;
};

} // namespace fftx

#pragma once

#include "pipeline/Diagnosis.h"

#include <QWidget>

#include <optional>
#include <vector>

namespace fftx {

/// The launches of one transform, one to a row and end to end in time, over the whole transform and any floor.
class LaunchTimeline : public QWidget {
    Q_OBJECT

public:
    explicit LaunchTimeline(QWidget* parent = nullptr);

    void setDiagnosis(const std::optional<Diagnosis>& diagnosis);
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    struct Row {
        QString title;
        QString detail;
        QString tip;
        double startMs = 0;
        double ms = 0;
        /// Unset for the whole transform and the floor.
        std::optional<LaunchRole> role;
        bool isFloor = false;
    };

    void addRows(const Diagnosis& diagnosis);
    int rowHeight() const;
    int widestOf(QString Row::*text) const;

    std::vector<Row> m_rows;
    double m_spanMs = 0;
};

} // namespace fftx

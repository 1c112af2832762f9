#pragma once

#include <QWidget>

class QToolButton;

namespace fftx {

/// A few choices side by side, of which at most one is lit.
class SegmentedChoice : public QWidget {
    Q_OBJECT

public:
    SegmentedChoice();

    QToolButton* addSegment(const QString& name, const QString& text, const QString& tip);
    QToolButton* segment(int index) const { return m_segments.at(index); }
    /// -1 lights none. A click lights nothing by itself, as the choice may be refused.
    void setCurrent(int index);

signals:
    void chosen(int index);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QList<QToolButton*> m_segments;
    int m_current = -1;
};

} // namespace fftx

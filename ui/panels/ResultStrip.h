#pragma once

#include "panels/StripTexts.h"

class QToolButton;

namespace fftx {

class FigureCell;
class TimeBar;

/// One quiet line that says how fast the transform was, how wrong it is, and where it ran. It unfolds for the rest.
/// Cells have fixed shares of the width, so that changing numbers move nothing.
class ResultStrip : public QWidget {
    Q_OBJECT

public:
    explicit ResultStrip(Workspace& workspace);

    void setUnfolded(bool isUnfolded);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QWidget* makeDetails();
    void showOutcome();

    Workspace& m_workspace;
    FigureCell* m_time;
    FigureCell* m_rate;
    FigureCell* m_speedUp;
    FigureCell* m_error;
    FigureCell* m_pinned;
    TextLabel* m_status = new TextLabel;
    TextLabel* m_route = TextLabel::wrapping(Tone::Muted);
    TimeBar* m_bar;
    QToolButton* m_unfold;
};

} // namespace fftx

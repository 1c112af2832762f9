#pragma once

#include "panels/StripTexts.h"

namespace fftx {

class FigureCell;
class TimeBar;

/// How fast the transform was, how wrong it is, and how it ran. Cells have fixed shares of the width, so that
/// changing numbers move nothing.
class ResultStrip : public QWidget {
    Q_OBJECT

public:
    explicit ResultStrip(Workspace& workspace);

private:
    void showOutcome();

    Workspace& m_workspace;
    FigureCell* m_time;
    FigureCell* m_rate;
    FigureCell* m_speedUp;
    FigureCell* m_error;
    FigureCell* m_pinned;
    FigureCell* m_status;
    TimeBar* m_bar;
};

} // namespace fftx

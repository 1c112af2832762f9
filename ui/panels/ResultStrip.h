#pragma once

#include "panels/StripTexts.h"

namespace fftx {

class TimeBar;

/// How fast the transform was, how wrong it is, and how it ran. Cells have fixed shares of the width, so that
/// changing numbers move nothing.
class ResultStrip : public QWidget {
    Q_OBJECT

public:
    explicit ResultStrip(Workspace& workspace);

private:
    class Cell;
    void showOutcome();

    Workspace& m_workspace;
    Cell* m_time;
    Cell* m_rate;
    Cell* m_speedUp;
    Cell* m_error;
    Cell* m_pinned;
    Cell* m_status;
    TimeBar* m_bar;
};

} // namespace fftx

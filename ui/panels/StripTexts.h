#pragma once

#include "controls/PlainText.h"
#include "state/Workspace.h"

namespace fftx {

/// One figure of the result strip.
struct StripFigure {
    QString value;
    QString detail;
    QString tip;
    Tone tone = Tone::Normal;
    Tone detailTone = Tone::Muted;
};

// Each gives `missing` as its value while its measurement is lacking.
StripFigure timeFigure(const Outcome& outcome, const QString& missing);
StripFigure rateFigure(const Outcome& outcome, const QString& missing);
StripFigure speedUpFigure(const Outcome& outcome, const QString& missing);
StripFigure errorFigure(const Outcome& outcome, const QString& missing);
StripFigure pinnedFigure(const Outcome& outcome, const Outcome& pinned, const QString& missing);
/// The winner of "Try Fastest" against the time before it.
StripFigure gainFigure(const Outcome& outcome, const Duration& onClFft, const QString& missing);

/// Whose result is on screen, and whether it belongs to the current settings.
StripFigure statusFigure(Workspace& workspace);

} // namespace fftx

#pragma once

#include "handout/PieceStore.h"
#include "handout/StepPlotter.h"

#include <QJsonObject>

#include <chrono>

namespace fftx {

/// What one step of a web page may take. The step's own picture is made whatever it costs.
struct FrameAllowance {
    /// For smooth sliders, and the most for their essential stops.
    qsizetype bytes = 0;
    qsizetype mostBytes = 0;
    /// A frame of a short trace counts as one, and larger transforms for more.
    double work = 0;
    /// Only for a lesson that asks too much: no frame is begun after this.
    std::chrono::seconds time{};
};

/// The step as handout.js reads it: its text, controls and frames. The frames' pictures go into `pieces`.
QJsonObject framesOfStep(StepPlotter& plotter, const FrameAllowance& allowance, PieceStore& pieces);

/// JSON that can stand within a script element, whatever its strings hold.
QByteArray embeddedJson(const QJsonObject& object);

} // namespace fftx

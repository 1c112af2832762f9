#pragma once

#include "scene/Readout.h"

class QPainter;

namespace fftx {

/// A plot as it is on screen.
struct ShownPlot {
    PlanPointer plan;
    PlotGeometry geometry;
};

/// Draws on the plots of the window, though not in figures, and may take over drags. Points are in the layout's units.
class PlotOverlay {
public:
    virtual ~PlotOverlay() = default;

    virtual void paint(QPainter&, const ShownPlot&) const {}
    /// The cursor reads another bin, or none if the text is empty. Returns whether the input plot needs repainting.
    virtual bool read(const PlotPlan&, const Readout&) { return false; }

    /// Set where the overlay wants the drag that would start at this point.
    virtual std::optional<Qt::CursorShape> cursorAt(const ShownPlot&, QPointF) const { return {}; }
    virtual void beginDrag(const ShownPlot&, QPointF, Qt::KeyboardModifiers) {}
    virtual void continueDrag(QPointF) {}
    virtual void endDrag() {}
};

using PlotOverlays = std::vector<std::unique_ptr<PlotOverlay>>;

} // namespace fftx

#pragma once

#include "canvas/PlotGrid.h"
#include "state/Workspace.h"

namespace fftx {

/// The frequency at a place on an axis of bins, whatever that axis shows, and the other way round.
double frequencyAtPlace(const PlotAxis& axis, double place);
double placeOfFrequency(const PlotAxis& axis, double frequency);

/// Drags on a trace's spectrum that move the cursors and the band whose power is measured. The plot itself draws them.
class SpectrumMarkers final : public PlotOverlay {
public:
    SpectrumMarkers(Workspace& workspace, PlotGrid& grid) : m_workspace(workspace), m_grid(grid) {}

    /// Whether a drag makes a band, although there is none yet.
    bool awaitsBand() const { return m_awaitsBand; }
    void setAwaitsBand(bool isOn) { m_awaitsBand = isOn; }
    /// On the two strongest peaks in view, or else at thirds of the view.
    std::vector<double> startingCursors() const;

    void paint(QPainter& painter, const ShownPlot& plot) const override;
    std::optional<Qt::CursorShape> cursorAt(const ShownPlot& plot, QPointF point) const override;
    void beginDrag(const ShownPlot& plot, QPointF point, Qt::KeyboardModifiers modifiers) override;
    void continueDrag(QPointF point) override;
    void endDrag() override;

private:
    struct Drag {
        ShownPlot plot;
        /// The cursor that moves; or else the end of the band that stays.
        std::optional<std::size_t> cursor;
        double anchor = 0;
        bool isNewBand = false;
    };

    std::optional<Drag> dragAt(const ShownPlot& plot, QPointF point) const;

    Workspace& m_workspace;
    PlotGrid& m_grid;
    bool m_awaitsBand = false;
    std::optional<Drag> m_drag;
};

} // namespace fftx

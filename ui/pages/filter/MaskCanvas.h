#pragma once

#include "canvas/PlotCanvas.h"
#include "pages/filter/MaskHandles.h"
#include "state/Workspace.h"

namespace fftx {

/// What a drag on the spectrum does. It shapes new strokes only, so it is no setting.
struct Brush {
    enum class Tool { Block, Pass, Zoom };

    Tool tool = Tool::Block;
    /// In the plot's units, so that zooming in paints finer.
    double width = 24;
    double softness = 0.6;
};

/// The spectrum, on which the mask is painted and its shapes are dragged. Each gesture is one undo step.
class MaskCanvas : public PlotCanvas {
public:
    MaskCanvas(Workspace& workspace, const Brush& brush, const PlotSurroundings& surroundings, QWidget* parent);

    /// Unset while there is no mask to edit.
    void setGrid(const std::optional<FrequencyGrid>& grid);
    /// Of the picture on show, which must exist.
    SpectrumMap map() const { return {*picture()->plan, shownGeometry()}; }
    MaskOutline outline() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    bool isEditable() const { return !isSmall() && m_grid && hasData(); }
    /// -1 for none.
    int handleAt(QPointF point) const;
    double brushRadiusAt(QPointF point) const;
    /// False leaves the press to zooming and panning.
    bool beginGesture(const QMouseEvent& event);
    void extendStroke(QPointF point, bool isLast);
    void paintHandle(QPainter& painter, const MaskHandle& handle, bool isActive) const;

    Workspace& m_workspace;
    const Brush& m_brush;
    std::optional<FrequencyGrid> m_grid;
    /// In the plot's units.
    std::optional<QPointF> m_pointer;

    /// The stroke under way, the number of those before it, and where it last got a point.
    std::optional<Stroke> m_stroke;
    std::size_t m_earlierStrokes = 0;
    QPointF m_lastPainted;
    /// The handle being dragged, and from the pointer to its centre.
    int m_handle = -1;
    QPointF m_grip;
};

} // namespace fftx

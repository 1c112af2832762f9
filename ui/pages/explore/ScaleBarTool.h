#pragma once

#include "canvas/PlotGrid.h"
#include "state/Workspace.h"

namespace fftx {

/// Calibrates an image: the user draws along its scale bar, and says how long that is.
class ScaleBarTool final : public PlotOverlay {
public:
    /// `changed` is called when the tool puts itself away.
    ScaleBarTool(Workspace& workspace, PlotGrid& grid, std::function<void()> changed)
        : m_workspace(workspace), m_grid(grid), m_changed(std::move(changed)) {}

    bool isOn() const { return m_isOn; }
    void setOn(bool isOn);

    void paint(QPainter& painter, const ShownPlot& plot) const override;
    std::optional<Qt::CursorShape> cursorAt(const ShownPlot& plot, QPointF point) const override;
    void beginDrag(const ShownPlot& plot, QPointF point, Qt::KeyboardModifiers modifiers) override;
    void continueDrag(QPointF point) override;
    void endDrag() override;

private:
    /// In the data's own pixels.
    double lineLength() const;
    void askForLength();
    /// Throws ErrorCode::Usage unless `length` is a number and a unit.
    void calibrate(double pixels, const QString& length);

    Workspace& m_workspace;
    PlotGrid& m_grid;
    std::function<void()> m_changed;
    bool m_isOn = false;
    std::optional<ShownPlot> m_plot;
    /// In places.
    QLineF m_line;
};

} // namespace fftx

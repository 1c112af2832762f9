#pragma once

#include "canvas/PlotCanvas.h"
#include "pages/filter/Shots.h"

namespace fftx {

/// Shows a shot. Its arrays may be on a device, so the cursor reads the values that were drawn.
class FilterCanvas : public PlotCanvas {
public:
    FilterCanvas(PlotRenderer& renderer, Zoom& zoom, QWidget* parent);

    void setShot(std::shared_ptr<const Shot> shot);
    const std::shared_ptr<const Shot>& shot() const { return m_shot; }

    /// shownGeometry() and wantedViewport(), remembered. Laying out measures text, and a brush would have it done many
    /// times for each movement of the mouse.
    const PlotGeometry& shownLayout() const;
    Viewport viewportToOrder() const;

protected:
    bool showsData() const { return m_shot && m_shot->picture->message.empty(); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void readAt(QPointF point);

private:
    /// All that a layout depends on.
    using LayoutKey = std::tuple<PlanPointer, PicturePointer, Zoom, QSize, double, double, ImageScales>;
    LayoutKey layoutKey() const {
        return {plan(), picture(), m_sharedZoom, size(), unitSize(), devicePixelRatioF(), imageScales()};
    }

    const Zoom& m_sharedZoom;
    mutable std::pair<LayoutKey, PlotGeometry> m_layout;
    mutable std::pair<LayoutKey, Viewport> m_viewport;
    std::shared_ptr<const Shot> m_shot;
};

} // namespace fftx

#pragma once

#include "filter/Shots.h"
#include "plots/PlotCanvas.h"

namespace fftx {

/// Shows a shot. Its arrays may be on a device, so the cursor reads the values that were drawn.
class FilterCanvas : public PlotCanvas {
public:
    FilterCanvas(PlotRenderer& renderer, Zoom& zoom, QWidget* parent);

    void setShot(std::shared_ptr<const Shot> shot);
    const std::shared_ptr<const Shot>& shot() const { return m_shot; }

protected:
    bool showsData() const { return m_shot && m_shot->picture->message.empty(); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void readAt(QPointF point);

private:
    std::shared_ptr<const Shot> m_shot;
};

} // namespace fftx

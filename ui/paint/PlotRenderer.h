#pragma once

#include "scene/PlotGeometry.h"
#include "theme/Theme.h"

#include <QPainter>

namespace fftx {

/// The one renderer, for the screen and for every kind of file. One thread at a time uses it, and for a
/// file that may be any thread, so painters use no widget or pixmap.
class PlotRenderer {
public:
    /// Painting on one device, in the units of PlotGeometry.
    class Page {
    public:
        /// `scale` is the device's logical pixels in one unit.
        Page(PlotRenderer& renderer, QPaintDevice& device, double scale, const Theme& theme, bool isVector);

        QPainter& painter() { return m_painter; }
        /// The picture may have been made for an earlier view; it is moved and stretched to fit this one.
        void paintPlot(QPoint corner, const Picture& picture, const PlotGeometry& plot);

    private:
        PlotRenderer& m_renderer;
        QPainter m_painter;
        const Theme& m_theme;
        bool m_isVector;
    };

private:
    /// Kept from frame to frame, as finding fonts takes time.
    const PlotType& typeOf(const QString& family);

    std::optional<PlotType> m_type;
    QString m_family;
    QFont m_programFont;
};

} // namespace fftx

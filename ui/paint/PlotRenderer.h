#pragma once

#include "scene/PlotGeometry.h"
#include "theme/Theme.h"

class QCPPainter;
class QPaintDevice;
class QPainter;

namespace fftx {

/// The one renderer, for the screen and for every kind of file. It runs on the GUI thread.
class PlotRenderer {
public:
    PlotRenderer();
    ~PlotRenderer();

    /// Painting on one device, in the units of PlotGeometry.
    class Page {
    public:
        /// `scale` is the device's logical pixels in one unit.
        Page(PlotRenderer& renderer, QPaintDevice& device, double scale, const Theme& theme, bool isVector);
        ~Page();

        QPainter& painter();
        /// The picture may have been made for an earlier view; it is moved and stretched to fit this one.
        void paintPlot(QPoint corner, const Picture& picture, const PlotGeometry& plot);

    private:
        PlotRenderer& m_renderer;
        std::unique_ptr<QCPPainter> m_painter;
        const Theme& m_theme;
        bool m_isVector;
    };

private:
    class Plot;
    std::unique_ptr<Plot> m_plot;
};

} // namespace fftx

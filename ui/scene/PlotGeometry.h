#pragma once

#include "scene/Picture.h"
#include "scene/PlotText.h"

#include <QMargins>

namespace fftx {

/// Whether an image has its axes and colour bar, as far as there is room. A trace has axes either way.
enum class ImageScales { Shown, Hidden };

/// What a panel of a figure has that a plot on screen does not.
struct PlotDressing {
    /// A figure prints its readings, and its margins fit its labels, which never change.
    bool isFigure = false;
    QString family;
    QString letter;
    /// Each replaces the plot's own text; an empty one leaves it out.
    std::optional<QString> heading;
    std::optional<QString> notes;
    std::optional<QString> xLabel;
    std::optional<QString> yLabel;
    std::optional<QString> barLabel;
    /// The same for the legend, by the layers' labels.
    std::map<std::string, QString> legend;
    bool hasScaleBar = false;
    /// The panel below has the same x axis, and labels it for both.
    bool sharesXLabels = false;
    /// Lines the panel up with its neighbours.
    QMargins leastMargins;
};

/// The stroke before a name in the legend.
struct LegendKey {
    QRectF box;
    /// A layer's; unset is that of NaN.
    std::optional<int> colour;
};

/// Where the parts of a plot lie in its tile.
struct PlotGeometry {
    QSize size;
    /// Whether it has axes. An image may have a scale bar in their place.
    bool hasScales = true;
    bool hasScaleBar = false;
    /// What the header, the axes and the colour bar take on each side.
    QMargins margins;
    QRect header;
    QRect area;
    /// Of images that have room for them: the colours, and the histogram to their left.
    QRect bar;
    QRect histogram;

    Viewport viewport;
    /// The places from the bottom of the area to its top: values for a trace, and for an image perhaps descending.
    Interval vertical;
    Interval values;
    Ticks xTicks;
    Ticks yTicks;
    Ticks barTicks;

    QString family;
    /// All the texts outside the area. None covers another or leaves the tile.
    std::vector<PlotText> texts;
    std::vector<LegendKey> keys;

    QPointF pointOf(QPointF place) const;
    QPointF placeAt(QPointF point) const;
};

/// `picture` gives the range of values, and may be null. `scale` is the device pixels in one unit. A small tile sheds
/// its histogram, notes, axis titles and ticks before its data shrinks. Traces in tiles of one width line up.
PlotGeometry layOutPlot(const PlotPlan& plan, const Zoom& zoom, const Picture* picture, QSize size, double scale,
                        ImageScales scales = ImageScales::Shown, const PlotDressing& dressing = {});

/// Tiles for these plots, in reading order, that fill `page` and show them as large as can be.
std::vector<QRect> tilePlots(const std::vector<PlanPointer>& plans, QRect page,
                             ImageScales scales = ImageScales::Shown);

struct PlotPlaces {
    /// One for each plan.
    std::vector<QRect> tiles;
    QRect findings;
};

/// The large plots on the left, and the others in a column beside them, above the findings. These get no more than
/// the size that they ask for, and none if that is empty. `unit` is as in PlotCanvas::unitSize().
PlotPlaces placePlots(const std::vector<PlanPointer>& plans, const std::vector<bool>& areLarge, QRect page,
                      QSize findings, double unit);

/// Whether both are traces along the same axis, so that one may stand above the other.
bool haveSameXAxis(const PlotPlan& a, const PlotPlan& b);

} // namespace fftx

#pragma once

#include "scene/Picture.h"

#include <QFont>

namespace fftx {

/// Plots are laid out in units of which their type is this tall. One scale then serves HiDPI, large type and print.
inline constexpr int plotTypeSize = 12;
inline constexpr int plotLineHeight = 18;

QFont plotFont(QFont::Weight weight = QFont::Normal);

/// Whether an image has its axes and colour bar. A trace always has axes.
enum class ImageScales { Shown, Hidden };

/// Where the parts of a plot lie in its tile.
struct PlotGeometry {
    QSize size;
    bool hasScales = true;
    QRect header;
    QRect area;
    /// Of images only: the colours, and the histogram to their left.
    QRect bar;
    QRect histogram;

    Viewport viewport;
    /// The places from the bottom of the area to its top: values for a trace, and for an image perhaps descending.
    Interval vertical;
    Interval values;
    Ticks xTicks;
    Ticks yTicks;
    Ticks barTicks;

    QPointF pointOf(QPointF place) const;
    QPointF placeAt(QPointF point) const;
};

/// `picture` gives the range of values, and may be null. `scale` is the device pixels in one unit.
PlotGeometry layOutPlot(const PlotPlan& plan, const Zoom& zoom, const Picture* picture, QSize size, double scale,
                        ImageScales scales = ImageScales::Shown);

/// Tiles for these plots, in reading order, that fill `page` and show them as large as can be.
std::vector<QRect> tilePlots(const std::vector<PlanPointer>& plans, QRect page,
                             ImageScales scales = ImageScales::Shown);

/// The notes of a header as one line.
QString joinedNotes(const std::vector<std::string>& notes);
int legendWidth(const QString& label);

} // namespace fftx

#pragma once

#include "scene/PlotGeometry.h"

// What is written inside a plot's area, and where. No label covers another, a curve or a marked peak.
namespace fftx {

enum class MarkShape { Peak, Harmonic, Cursor };

/// A marked point in view, in the units of the layout.
struct PlacedMark {
    MarkShape shape = MarkShape::Peak;
    QPointF point;
    /// Null, with no lines, where the label found no room.
    QRectF box;
    std::vector<PlotText> lines;
};

struct ScaleBar {
    /// The backing, and the bar on it.
    QRectF box;
    QRectF bar;
    PlotText label;
};

struct PlotLabels {
    std::vector<PlacedMark> marks;
    std::optional<ScaleBar> scaleBar;
};

PlotLabels placeLabels(const Picture& picture, const PlotGeometry& plot, const PlotType& type);

/// From a point to the nearest edge of its label.
QLineF leaderTo(const QRectF& label, QPointF point);

} // namespace fftx

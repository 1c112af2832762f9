#pragma once

#include "filter/StartingShapes.h"
#include "pages/filter/FilterScene.h"
#include "scene/PlotGeometry.h"

#include <QPainterPath>

namespace fftx {

/// A spectrum's plot as it lies on screen.
struct SpectrumMap {
    const PlotPlan& plan;
    PlotGeometry plot;

    /// Points are in the plot's units. A trace has all its frequencies at half its height.
    QPointF pointOf(FrequencyPoint frequency) const;
    FrequencyPoint frequencyAt(QPointF point) const { return frequencyAtPlace(plan, plot.placeAt(point)); }
    /// The nearest point of the data's area.
    QPointF inside(QPointF point) const;
    /// The frequencies that one unit spans along x.
    double resolutionAt(QPointF point) const;
    /// A ring round a frequency; on a trace, the two upright lines that bound it.
    QPainterPath ring(FrequencyPoint centre, double radius) const;
};

struct MaskHandle {
    /// For the undo step.
    QString name;
    /// Always within the plot.
    QPointF point;
    /// The value, with its unit.
    std::string text;
    std::function<void(MaskShapes& shapes, FrequencyPoint to)> move;
};

struct MaskOutline {
    QPainterPath edges;
    std::vector<MaskHandle> handles;
};

/// `isMirrored` draws the twins of notches too.
MaskOutline outlineOf(const MaskShapes& shapes, const SpectrumMap& map, bool isMirrored);

} // namespace fftx

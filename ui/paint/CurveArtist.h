#pragma once

#include "scene/PlotGeometry.h"

#include <QColor>

#include <cmath>
#include <span>

class QPainter;

namespace fftx {

/// A point of a curve on the page, where `top` is not below `bottom`. A gap has NaN for both.
struct CurveStroke {
    double x = 0;
    double top = 0;
    double bottom = 0;

    bool isGap() const { return std::isnan(top); }
    double middle() const { return (top + bottom) / 2; }
};

/// One curve on the page, and the ways to draw it.
class CurveArtist {
public:
    CurveArtist(QPainter& painter, const PlotGeometry& plot, const Curve& curve, QColor colour);
    /// Whether the bins are far enough apart to be told from each other.
    bool isSparse() const { return m_spacing >= 6; }

    /// Whether there is room for a dot at each bin.
    bool hasRoomForDots() const { return m_spacing >= 3; }
    /// The few points that lie between two gaps, as far apart as they truly are. Many would be noise, and give none.
    CurveArtist lonePoints() const;

    /// Whether it turns up and down too often for the eye to follow, and so fills an area.
    bool isNoisy() const;
    /// The line through its highest point in every few columns, which has all its peaks.
    CurveArtist crest() const;
    /// The part that lies in a strip of the area.
    CurveArtist between(double left, double right) const;
    /// Its top and bottom at `x`; NaN where it has none.
    Interval heightsAt(double x) const;
    void markNan() const;
    /// A sample between two gaps has no line to show it.
    void drawLonePoints() const;
    /// A dot grows into a rim around those of the curves `above` that lie on it. Bold dots stand out from a line.
    void drawDots(bool isVector, bool isBold, std::span<const CurveArtist* const> above) const;
    void drawDashed() const;
    void drawStems(double baseValue) const;
    /// One zigzag through every extreme, which is small in a file and stays a curve in an editor.
    void drawAsPath(double opacity) const;
    /// Where a cycle takes only about two columns, some hold only its crest or its trough, and the beat between
    /// the two looks like modulation. A true line would cover those columns from both sides. A column that is short at
    /// both ends, or spans much less than its neighbours, is a real dropout and stays.
    void closeBeats();
    /// Qt takes seconds to stroke a noisy path with a pen wider than a pixel. Filled columns, joined by separate
    /// lines where they do not touch, look the same and take a millisecond at any width.
    void drawAsColumns(double opacity);

private:
    CurveArtist(const CurveArtist& whole, std::vector<CurveStroke> strokes, const QRectF& area);
    std::vector<CurveStroke>::const_iterator strokeAfter(double x) const;
    double closestSpacing() const;
    bool isAlone(std::size_t stroke) const;
    bool hasPointAt(QPointF point) const;
    QColor faded(double opacity) const;
    void addClipped(QList<QLineF>& lines, const QLineF& line) const;
    /// Where the curve only passes through a cell, a smooth line through its middle beats a stair of columns.
    void flattenSlopes();
    /// Noise whose points lie closer than the pen is wide: each line to the next point becomes a column.
    void standUpJoins();
    /// Each device column is filled once, so that a translucent colour stays even.
    void fillColumns(QColor colour) const;

    QPainter& m_painter;
    const PlotGeometry& m_plot;
    QRectF m_area;
    QColor m_colour;
    double m_penWidth;
    std::vector<CurveStroke> m_strokes;
    QList<QLineF> m_nanMarks;
    double m_spacing = 0;
};

} // namespace fftx

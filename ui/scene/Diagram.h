#pragma once

#include "scene/Picture.h"

#include <QPolygonF>

// A plot that is drawn from shapes and words, and not from traces or an image. Points are places. Widths, radii and
// sizes of type are in the units of the layout, in which ordinary type is plotTypeSize tall.
namespace fftx {

struct Ink {
    enum : int { Text = -1, Muted = -2, Rule = -3, Paper = -4 };

    /// One of those, or an index for Theme::series().
    int colour = Text;
    /// Below 1, it pales towards the paper. It stays opaque.
    double strength = 1;
};

struct DiagramPath {
    /// A point with NaN breaks the line.
    QPolygonF points;
    Ink ink;
    double width = 1.5;
    bool isDashed = false;
};

struct DiagramArrow {
    QLineF line;
    Ink ink;
    double width = 2;
};

struct DiagramDot {
    QPointF centre;
    double radius = 3;
    Ink ink;
    /// Above zero, it is a ring with a line this wide.
    double ringWidth = 0;
};

struct DiagramBox {
    QRectF box;
    Ink ink;
    double cornerRadius = 0;
};

struct DiagramImage {
    QRectF box;
    QImage image;
};

/// One line of plain text.
struct DiagramText {
    QPointF anchor;
    QString text;
    Ink ink;
    /// The part of the text that lies at the anchor. Unnamed directions are centred.
    Qt::Alignment alignment = Qt::AlignCenter;
    double size = 12;
    bool isBold = false;
    /// A wider text shrinks to fit, and is left out if it would then be too small to read. Zero is no limit.
    double room = 0;
    /// It hides what lies under it.
    bool hasBacking = false;
};

using DiagramMark = std::variant<DiagramPath, DiagramArrow, DiagramDot, DiagramBox, DiagramImage, DiagramText>;

/// A part that the cursor can read.
struct DiagramSpot {
    QRectF box;
    std::string reading;
    /// The output of the transform that lights up while the cursor is here.
    std::optional<Index> output;
};

struct Diagram {
    /// Later ones lie on top.
    std::vector<DiagramMark> marks;
    /// Where they overlap, the first counts.
    std::vector<DiagramSpot> spots;
    /// Of a diagram with axes: the range of its vertical one, unless the viewport has its own.
    Interval values;
    /// For the header, after the plan's.
    std::vector<std::string> notes;
    /// Stands in for the marks.
    std::string message;
    /// The same diagram with another output lit. It is quick enough for the GUI thread.
    std::function<Diagram(Index output)> lighting;
    /// From a place to the complex plane, if the diagram shows that.
    std::optional<QTransform> toPlane;

    void add(DiagramMark mark) { marks.push_back(std::move(mark)); }
    /// Null if there is none.
    const DiagramSpot* spotAt(QPointF place) const;
};

struct DiagramColumn {
    std::string heading;
    std::vector<double> values;
};

struct DiagramPlan {
    /// All of each is asked for, so they must be small. There may be none.
    std::vector<Product> products;
    /// Gets the products' arrays. Any thread may call it.
    std::function<Diagram(const std::vector<Array>&, const Viewport&)> draw;
    /// Its numbers for a CSV file, in columns of one length. It may be unset.
    std::function<std::vector<DiagramColumn>(const std::vector<Array>&)> tabulate;

    /// With axes it is laid out and zoomed as a trace is, by the plan's `x` and `value`. Without, its places are the
    /// units of the layout from the top left of its area, which is areaOf() the viewport, and it does not zoom.
    bool hasAxes = false;
    /// The width over the height that suits it.
    double shape = 2.6;
};

/// Whether the plot is a diagram without axes.
bool isBareDiagram(const PlotPlan& plan);

QRectF areaOf(const Viewport& viewport);

/// Maps `shown`, whose y runs upwards, into the middle of `box`: as large as fits, or stretched to fill it.
QTransform fittedInto(const QRectF& box, const QRectF& shown, Qt::AspectRatioMode mode = Qt::KeepAspectRatio);

} // namespace fftx

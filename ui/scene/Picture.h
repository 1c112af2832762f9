#pragma once

#include "scene/PlotPlan.h"

#include <QImage>

namespace fftx {

struct Diagram;

/// What is in view, and how finely it is drawn.
struct Viewport {
    Interval x;
    Interval y;
    /// Unset takes the plan's range.
    std::optional<Interval> values;
    /// The data's area in device pixels, and the most cells to draw there.
    QSize pixels{1, 1};
    QSize cells{1, 1};

    bool operator==(const Viewport&) const = default;
};

/// The range of a trace at one place; NaN for both if a bin there is NaN or infinite.
struct CurvePoint {
    double place = 0;
    double low = 0;
    double high = 0;
    /// Round-off, whose phase is not drawn.
    bool isHidden = false;
};

struct Curve {
    int colour = 0;
    /// From left to right.
    std::vector<CurvePoint> points;
    /// Whether each point is one bin.
    bool isExact = true;
    LayerLook look = LayerLook::Automatic;
};

/// A plan's values, reduced and coloured for one viewport.
struct Picture {
    PlanPointer plan;
    Viewport viewport;
    /// Stands in for the data: the plan's message, or why the picture could not be made.
    std::string message;
    std::vector<std::string> notes;
    Interval range;
    bool hasNan = false;

    std::vector<Curve> curves;
    std::shared_ptr<const Diagram> diagram;

    /// Covers the viewport exactly, one pixel for each device pixel.
    QImage image;
    std::string colourMap;
    /// The share of the tallest bar for equal parts of the range, and whether values lie beyond its ends.
    std::vector<double> histogram;
    bool exceedsLow = false;
    bool exceedsHigh = false;

    std::vector<PeakMark> peaks;
    /// Those of all the gauges.
    Findings findings;

    /// Of an image: the cells of each layer, and those of a gain.
    std::vector<Frame> frames;
    Frame gain;
    /// The picture before a gain was laid over it.
    std::shared_ptr<const Picture> bare;
};

using PicturePointer = std::shared_ptr<const Picture>;

/// All that makePicture() will ask.
std::vector<Question> questionsOf(const PlotPlan& plan, const Viewport& viewport);

/// For a layer with an overview, a frame with no values makes that stand in.
using Answerer = std::function<Frame(const Question&)>;

/// Reads values, so it can take a while; any thread may call it. An automatic range covers `leastRange` too. What a
/// new gain leaves as it was is taken from the plot's `previous` picture.
Picture makePicture(const PlanPointer& plan, const Viewport& viewport, const Answerer& answer,
                    std::optional<Interval> leastRange = {}, const PicturePointer& previous = {});

/// Marks NaN and infinity in every plot. No colour map holds it.
inline constexpr QRgb nanColour = 0xffff00ff;

} // namespace fftx

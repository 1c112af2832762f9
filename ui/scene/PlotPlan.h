#pragma once

#include "products/Product.h"
#include "scene/PlotAxis.h"

#include <QLineF>
#include <QRectF>

namespace fftx {

/// What a plot reads: a line or a plane through a product.
struct PlotSource {
    Product product;
    Section section;
};

/// A layer with many of its positions along x in each cell, for a recording that is too long to keep.
struct Overview {
    PlotSource source;
    /// A trace's minima; `source` then has its maxima.
    std::optional<PlotSource> lowest;
    /// Cell c covers the layer's positions from `offset + c * cell`.
    Index cell = 1;
    Index offset = 0;
    /// Whether the layer's own source has finer values.
    bool hasDetail = false;
};

/// Automatic draws stems where bins lie far apart, and otherwise a line.
enum class LayerLook { Automatic, Line, Dashed, Dots, Stems };

/// One trace, the image, or one of the three colours of an image.
struct Layer {
    PlotSource source;
    Quantity quantity = Quantity::Magnitude;
    /// Turns a frame's values into the unit shown.
    double factor = 1;
    /// The complex bins at the same positions, if there are any. They tell the phase, and where it is round-off.
    std::optional<PlotSource> bins;
    std::string label;
    /// For Theme::series(); -1 is grey, and LayerColours.h has the faint shades below that.
    int colour = 0;
    /// The layer's position p lies at the plot's position `offset + p * stretch`.
    double offset = 0;
    double stretch = 1;
    /// The positions that a logarithmic axis can show, which leave out negative frequencies; zero for all.
    Index positiveCount = 0;

    /// Its channel where several are drawn together, or -1.
    Index channel = -1;
    /// The unit of the samples behind it and that of their linear levels, after any prefix has been converted.
    std::string dataUnit;
    std::string levelUnit;
    /// Its own among the units of the plot's values.
    std::optional<std::string> shownUnit;
    std::optional<Overview> overview;
    /// It lies under the current result, and follows that in a legend.
    bool isPinned = false;
    /// The plan's peaks and gauges are of this layer, and not of a pinned or held one.
    bool isMeasured = false;
    LayerLook look = LayerLook::Automatic;
};

/// What the complex bins of a forward transform stand for.
struct BinScale {
    Scale scale = Scale::Raw;
    LevelRule levels;
    /// Turns a bin's magnitude into its two-sided amplitude.
    double amplitudeGain = 1;
};

/// The factor that gives the bin at these positions of a section the phase that the plots show.
using PhaseTurn = std::function<std::complex<double>(const Section& section, Index x, Index y)>;

/// How the range of values follows the data.
enum class RangeRule {
    Decibels,
    FromZero,
    /// Symmetric about zero in an image.
    Signed,
    /// From the least value to the greatest; an image of clearly signed data is symmetric instead.
    Signal,
    /// Wrapped phase, in degrees.
    Turn,
};

/// A peak, ready to show.
struct PeakMark {
    /// Its place; unset if it lies in another slice.
    std::optional<QPointF> place;
    std::string frequency;
    std::string period;
    std::string level;
    std::string channel;
    /// What the plot writes beside it.
    std::vector<std::string> caption;
    /// Of an image or a volume: the direction of its wave.
    std::string angle;
    /// The `ViewSettings::positions` that bring it into view, and the place that it has then.
    Shape positions;
    QPointF placeWhenShown;
    /// That of its layer.
    Index layerChannel = -1;
};

/// One number of a measurement, ready to show: "Distortion", "THD", "−60.1 dB".
struct GaugeReading {
    std::string group;
    std::string name;
    std::string value;

    bool operator==(const GaugeReading&) const = default;
};

/// A point of a trace that a measurement names, such as a harmonic or a cursor.
struct PointMark {
    QPointF place;
    /// "H2" or "A".
    std::string label;
    /// A cursor also has a line across the plot.
    bool isCursor = false;
};

struct Findings {
    std::vector<GaugeReading> readings;
    std::vector<PointMark> marks;
};

/// A measurement: what to compute, and how to show the answer beside the plot's peaks.
struct Gauge {
    Product product;
    std::function<Findings(const Array&, const std::vector<MeasuredPeak>&)> show;
};

/// How the positions along an axis of the input plot relate to the data before slicing.
struct SourceRange {
    int axis = 0;
    Index start = 0;
    Index step = 1;
    Index count = 1;
};

struct DiagramPlan;
struct PlotPlan;
using PlanPointer = std::shared_ptr<const PlotPlan>;

/// A filter's gain, laid over a spectrum.
struct GainOverlay {
    PlanPointer spectrum;
    /// The same plot of the gain.
    PlanPointer gain;
    /// Whether a trace shows the gain as a curve, besides its effect.
    bool drawsGain = false;
};

/// Everything about a plot that can be known without reading values. Plans are cheap, and never change once shared.
struct PlotPlan {
    PlotKind kind = PlotKind::Magnitude;
    std::string title;
    std::vector<std::string> notes;
    /// Stands in for the picture, if there can be none.
    std::string message;

    bool isImage = false;
    bool isSpectrum = false;
    /// NaN stands where nothing was measured, and not for a fault.
    bool showsGaps = false;
    /// Whether it shows a sum along an axis, and whether the pinned result has been subtracted.
    bool isSum = false;
    bool isDifference = false;
    PlotAxis x;
    /// It lies above or below another plot of the same times, and their edges line up.
    bool sharesTime = false;
    /// Of images only.
    PlotAxis y;
    /// The vertical axis of a trace, or the colour bar.
    PlotAxis value;
    /// An image's cell height over its width; zero fills the space.
    double cellAspect = 0;
    std::vector<Layer> layers;
    /// The array axes on which the plot shows one position.
    std::vector<int> fixedAxes;

    RangeRule rangeRule = RangeRule::Signal;
    /// Whether the range belongs to the view settings, and the ends that they fix.
    bool hasLevelRange = false;
    std::optional<double> rangeLow;
    std::optional<double> rangeHigh;
    std::string colourMap;
    /// The strongest bin of the transform that is shown, and the share of it that is round-off.
    std::optional<Product> strongest;
    double roundOff = 0;
    /// The highest linear level of a volume, which tops the range of each of its slices.
    std::optional<Product> topLevel;
    /// For the layers' `bins`, so that the cursor gives a bin one level in every plot.
    std::optional<BinScale> binScale;
    PhaseTurn phaseTurn;

    std::optional<Product> peaks;
    std::function<PeakMark(const MeasuredPeak&)> markOf;
    std::vector<Gauge> gauges;
    /// The places along x whose power is measured.
    std::optional<Interval> measuredBand;
    /// The path of the line profile, in places.
    std::optional<QLineF> profileLine;

    /// For x and then y, where dragging selects a slice; with the current slices and the places that they cover.
    std::vector<SourceRange> selectable;
    std::vector<Slice> slices;
    std::optional<QRectF> selection;

    /// Upright lines across a trace, at places along x, with their names.
    std::vector<std::pair<double, std::string>> guides;
    /// Stands in place of the layers.
    std::shared_ptr<const DiagramPlan> diagram;

    std::optional<GainOverlay> overlay;
    /// The plot of a filter's input. A result that resembles it takes its range, so that the two can be compared and
    /// neither flickers, and a difference is seen against it.
    PlanPointer original;
    /// Whether the range leaves out the extreme values.
    bool trimsRange = false;
    /// Whether the cursor reads the cells that were drawn, and asks for no exact values.
    bool readsDrawnCells = false;

    /// All that it reads.
    std::vector<Product> products() const;
};

/// An array axis that the plots do not span. Its position is `ViewSettings::positions[axis]`.
struct AxisSlider {
    int axis = 0;
    QString name;
    Index length = 1;
    Index position = 0;
    /// The position in words: "3", "left" or "0.25 1/µm".
    QString positionText;

    bool operator==(const AxisSlider&) const = default;
};

/// "Magnitude", for menus.
QString plotTitle(PlotKind kind);

} // namespace fftx

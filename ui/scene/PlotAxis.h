#pragma once

#include "core/Dataset.h"
#include "settings/ViewSettings.h"

#include <QList>
#include <QString>

#include <map>

namespace fftx {

/// A part of an axis.
struct Interval {
    double low = 0;
    double high = 1;

    double size() const { return high - low; }
    bool operator==(const Interval&) const = default;
};

/// The axes that are zoomed, by a name that the plots sharing that zoom agree on.
using Zoom = std::map<std::string, Interval>;

/// The frequency bins behind an axis of a spectrum.
struct BinAxis {
    Axis calibration;
    /// The transform's length, and the logical index at position 0.
    Index length = 1;
    Index rotation = 0;
    bool isOneSided = false;

    Index signedBinAt(Index position) const;
    double frequencyAt(Index position) const;
    double positionOf(double signedBin) const;
};

/// Ties an axis to the zoom of another, whose place for this one's place p is `offset + p * scale`.
struct AxisLink {
    std::string zoomKey;
    double offset = 0;
    double scale = 1;
};

/// One axis of a plot. Views and drawing use *places*, which are always linear on the page: a place is a position in
/// the data on a linear axis, and its logarithm otherwise. Only ticks and readouts use physical values.
struct PlotAxis {
    std::string name;
    std::string unit;
    /// Position p has the value `first + p * step`.
    double first = 0;
    double step = 1;
    Index length = 1;
    FrequencyAxis mode = FrequencyAxis::Linear;
    /// Ticks fall only on multiples of this; zero leaves them free.
    double tickUnit = 0;
    /// Rows of an image count from the top.
    bool runsDown = false;
    /// The places that can be viewed, and those in view until the user zooms.
    Interval extent;
    Interval home;
    std::string zoomKey;
    std::optional<BinAxis> bins;
    std::optional<AxisLink> link;

    double placeOf(double position) const;
    double positionAt(double place) const;
    double valueAt(double place) const;
    double placeOfValue(double value) const;

    /// Sets `extent` and `home` to these positions: their cells for an image, with a small margin for a trace.
    void cover(Interval positions, bool isImage);
    /// The nearest view that lies within the extent and spans a few positions.
    Interval limited(Interval view) const;
    Interval viewIn(const Zoom& zoom) const;
    void setViewIn(Zoom& zoom, Interval view) const;
};

struct Ticks {
    QList<double> places;
    QList<QString> labels;
    QList<double> minorPlaces;
    /// The axis's name with the unit that the labels are in.
    QString title;
    QString unit;
};

/// Round values, as many as fit along `pixels` with each label taking `pixelsPerCharacter` (zero for stacked labels).
Ticks ticksFor(const PlotAxis& axis, Interval view, double pixels, double pixelsPerCharacter);
/// The same under a title of the user's. The numbers are in the unit that it names, such as "Hz" or "MHz". If it names
/// none and they are not in the axis's own, it gains their unit, so that it can never misstate them.
Ticks ticksTitled(const QString& title, const PlotAxis& axis, Interval view, double pixels, double pixelsPerCharacter);

/// Users' text as one line, without the control characters that SVG forbids.
QString plainLine(const std::string& text);

/// The cell aspect that draws equal lengths equally, or zero where that means nothing or leaves only a sliver.
double trueCellAspect(const PlotAxis& x, const PlotAxis& y);

} // namespace fftx

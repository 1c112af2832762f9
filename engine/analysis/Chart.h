#pragma once

#include <string>
#include <vector>

// A chart of a few hundred measurements at most, as plain values. ui/canvas/ChartView.h draws it.
namespace fftx {

struct ChartAxis {
    std::string title;
    bool isLog = false;
    /// Where ticks may fall; empty chooses round values.
    std::vector<double> ticks;
    /// Makes this an axis of names, in which value k is name k. A vertical one counts from the top.
    std::vector<std::string> categories;
    /// A value to keep in view and mark with a rule, and the rule's label.
    std::vector<std::pair<double, std::string>> rules;
};

struct ChartPoint {
    double x = 0;
    double y = 0;
    /// Shown under the cursor.
    std::string note;
};

struct ChartSeries {
    /// The pattern whose marker is an upright bar, for bounds.
    static constexpr int barPattern = -1;

    std::string name;
    /// Those that an axis cannot show, such as NaN or zero on a logarithmic one, are left out.
    std::vector<ChartPoint> points;
    /// An index into the theme's colours; -1 is grey.
    int colour = 0;
    /// Series that share a colour differ in this, which picks the marker and the dashes.
    int pattern = 0;
    bool hasLine = true;
    bool hasMarkers = true;
};

struct Chart {
    std::string title;
    /// In smaller type below the title: the hardware, for example.
    std::string subtitle;
    ChartAxis x;
    ChartAxis y;
    std::vector<ChartSeries> series;
};

} // namespace fftx

#pragma once

#include "scene/Scene.h"

#include <QRect>

#include <array>

// Which plots the window shows, and where.
namespace fftx {

inline constexpr std::array namedPlotSets{PlotSet::Spectrum, PlotSet::Time, PlotSet::Complex, PlotSet::Accuracy,
                                          PlotSet::Workings};

struct ShownPlots {
    std::vector<PlotKind> all;
    /// Those that have most of the room: the one in focus, and any that belongs with it. Empty if all are equal.
    std::vector<PlotKind> large;

    bool isLarge(PlotKind kind) const { return large.empty() || std::ranges::count(large, kind) > 0; }
};

/// The set that the view names, or the one that stands in for it.
PlotSet settledPlotSet(const Scene& scene);
bool offersPlotSet(const Scene& scene, PlotSet set);
/// Drops the plots and the focus that were chosen one by one.
void choosePlotSet(ViewSettings& view, PlotSet set);
QString plotSetTitle(PlotSet set, bool isImage);

/// Only plots that suit the scene.
ShownPlots shownPlotsOf(const Scene& scene);

} // namespace fftx

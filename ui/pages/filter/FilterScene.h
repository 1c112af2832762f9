#pragma once

#include "analysis/Units.h"
#include "jobs/FilterJob.h"
#include "scene/PlotPlan.h"

namespace fftx {

/// One plot of the Filter page. Each layer's source has the name of its FilterStage as its key.
struct FilterPlot {
    FilterStage stage = FilterStage::Input;
    /// An image with three layers is in colour.
    PlanPointer plan;
    /// The same plot of the gain, for a spectrum that has one.
    PlanPointer gainPlan;
    /// Whether a trace shows that gain as a curve, besides its effect.
    bool drawsGain = false;
    /// Whether its range should leave out the extreme values.
    bool trimsRange = false;
    /// Of each channel, or one for all: the unit that its trace is drawn in.
    std::vector<ScaledUnit> units;
    /// Set if the plan shows gaps: a Stack like the input's, with NaN where nothing was measured.
    LazyPointer<Array> measured;
};

/// The plots of one data set and one operation. Painting and dragging leave it as it is.
struct FilterScene {
    /// Throws ErrorCode::Usage.
    FilterScene(const FilterJob& job, const ViewSettings& view);

    FilterGeometry geometry;
    /// The input first.
    std::vector<FilterPlot> plots;
};

/// Between the places of a spectrum's plot and the frequencies of the settings. On a trace, y is zero.
FrequencyPoint frequencyAtPlace(const PlotPlan& plan, QPointF place);
QPointF placeOfFrequency(const PlotPlan& plan, FrequencyPoint frequency);

} // namespace fftx

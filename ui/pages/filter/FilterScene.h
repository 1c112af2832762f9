#pragma once

#include "jobs/FilterJob.h"
#include "scene/PlotPlan.h"

namespace fftx {

struct FilterPlot {
    FilterStage stage = FilterStage::Input;
    PlanPointer plan;
};

/// The plots of one data set and one operation.
struct FilterScene {
    /// Throws ErrorCode::Usage.
    FilterScene(const FilterJob& job, const ViewSettings& view);

    /// For other settings of that operation. The plans that they cannot change stay the same objects.
    void setFilter(const FilterJob& job);

    FilterGeometry geometry;
    /// Those that the view names, in its order; or else those that suit the operation. Never empty.
    std::vector<FilterPlot> plots;

private:
    /// The kernel's plot on the whole of the data's grid, if it is to close in on the kernel.
    PlanPointer m_wholeKernel;
};

/// Between the places of a spectrum's plot and the frequencies of the settings. On a trace, y is zero.
FrequencyPoint frequencyAtPlace(const PlotPlan& plan, QPointF place);
QPointF placeOfFrequency(const PlotPlan& plan, FrequencyPoint frequency);

} // namespace fftx

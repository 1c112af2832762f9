#pragma once

#include "core/Progress.h"
#include "products/Product.h"

namespace fftx {

class FilterStages;
class Hardware;
struct Assignment;

/// Pipeline::filter() in this process. The input and its spectrum stay on the device for as long as the data is the
/// same, and the plans for as long as the library is.
class FilterSession {
public:
    explicit FilterSession(Hardware& hardware);
    ~FilterSession();

    FilterAnswer answer(const FilterJob& job, const FilterQuery& query, const Progress& progress);
    /// Without a request, the whole stage. Sets `report` if the stage depends on the filter.
    Frame frame(const product::Filtered& asked, const std::optional<FrameRequest>& request,
                std::optional<FilterReport>& report, const Progress& progress);
    /// Gives the device's memory back, unless it holds this data.
    void keepOnly(const Array& data);

private:
    /// Single precision overflows in the sums of a transform long before it does in the values.
    FilterJob withRoomForSums(FilterJob job);

    /// Calls `work` with the job's data on a library that can filter it. With `adopts`, the filter is the job's too.
    FilterReport withStages(const FilterJob& asked, bool adopts, const std::function<void(FilterStages&)>& work,
                            const Progress& progress);
    FilterStages& stagesFor(const Assignment& assignment, const FilterJob& job, const FilterGeometry& geometry);

    struct State;
    Hardware& m_hardware;
    std::unique_ptr<State> m_state;
    /// The latest data, and its largest value.
    Array m_surveyed;
    double m_peak = 0;
};

} // namespace fftx

#pragma once

#include "core/Progress.h"
#include "jobs/FilterJob.h"

namespace fftx {

class Hardware;
struct Assignment;

/// Pipeline::filter() in this process. The input and its spectrum stay on the device for as long as the data is the
/// same, and the plans for as long as the library is.
class FilterSession {
public:
    explicit FilterSession(Hardware& hardware);
    ~FilterSession();

    FilterAnswer answer(const FilterJob& job, const FilterQuery& query, const Progress& progress);

private:
    /// Single precision overflows in the sums of a transform long before it does in the values.
    FilterJob withRoomForSums(FilterJob job);

    FilterAnswer answerAs(const Assignment& assignment, const FilterJob& job, const FilterQuery& query,
                          const Progress& progress);

    struct State;
    Hardware& m_hardware;
    std::unique_ptr<State> m_state;
    /// The latest data, and its largest value.
    Array m_surveyed;
    double m_peak = 0;
};

} // namespace fftx

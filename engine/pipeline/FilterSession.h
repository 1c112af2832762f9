#pragma once

#include "core/Progress.h"
#include "pipeline/FilterJob.h"

namespace fftx {

class Hardware;

/// Pipeline::filter() in this process. The input and its spectrum stay on the device for as long as the data is the
/// same, and the plans for as long as the library is.
class FilterSession {
public:
    explicit FilterSession(Hardware& hardware);
    ~FilterSession();

    FilterAnswer answer(const FilterJob& job, const FilterQuery& query, const Progress& progress);

private:
    struct State;
    Hardware& m_hardware;
    std::unique_ptr<State> m_state;
};

} // namespace fftx

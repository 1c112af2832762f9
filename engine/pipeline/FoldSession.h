#pragma once

#include "fold/DeviceReducer.h"
#include "pipeline/FoldCalls.h"
#include "pipeline/Hardware.h"

namespace fftx {

/// Pipeline::fold() and openFold() in this process. It keeps the latest plans, which serve any range of a signal.
class FoldSession {
public:
    explicit FoldSession(Hardware& hardware) : m_hardware(hardware) {}

    FoldAnswer fold(const Job& job, const FoldRequest& request, const FoldListener& listener, const Progress& progress);
    OpenFold open(const Job& job, const FoldRequest& request, DType number, const Progress& progress);

private:
    std::pair<HardwareChoice, ResolvedJob> place(const Job& job, const FoldRequest& request);
    void makeReducer(const ReducerRequest& request, const DeviceSettings& device, const HardwareChoice& chosen,
                     const Progress& progress);

    struct Kept {
        ReducerRequest request;
        DeviceSettings device;
        std::shared_ptr<SegmentReducer> reducer;
        /// Its warnings are only those of a library that had to give way.
        RouteReport route;
    };

    Hardware& m_hardware;
    Kept m_kept;
};

} // namespace fftx

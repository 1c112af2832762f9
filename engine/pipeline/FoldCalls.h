#pragma once

#include "fold/FoldJob.h"
#include "pipeline/Reports.h"

// What Pipeline::fold() and Pipeline::openFold() give.
namespace fftx {

struct FoldAnswer {
    std::shared_ptr<const Fold> fold;
    RouteReport route;
};

/// What `Folder(plan, reducer)` needs to run on the job's device.
struct OpenFold {
    FoldPlan plan;
    std::shared_ptr<SegmentReducer> reducer;
    RouteReport route;
};

/// Adds the warning of any missing values to the route.
FoldAnswer foldAnswerOf(const std::shared_ptr<const Fold>& fold, RouteReport route);

} // namespace fftx

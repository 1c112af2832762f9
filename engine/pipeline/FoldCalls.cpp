#include "pipeline/FoldCalls.h"

#include "fold/SignalReader.h"
#include "pipeline/Pipeline.h"

#include <fmt/format.h>

namespace fftx {

FoldAnswer foldAnswerOf(const std::shared_ptr<const Fold>& fold, RouteReport route) {
    route.hasNonFiniteInput = fold->nonFiniteSamples + fold->skippedSegments > 0;
    if (route.hasNonFiniteInput)
        route.warnings.push_back(
            fmt::format("The data holds {} NaN or Inf values. The {} segments that they touch are left out.",
                        fold->nonFiniteSamples, fold->skippedSegments));
    return {fold, std::move(route)};
}

FoldAnswer Pipeline::fold(const Job& job, const FoldRequest& request, const FoldListener& listener,
                          const Progress& progress) {
    const OpenFold open = openFold(job, request, numberTypeOf(job.data), progress);
    return foldAnswerOf(foldJob(
                            job, open.plan, [&] { return open.reducer; }, listener, progress),
                        open.route);
}

OpenFold Pipeline::openFold(const Job&, const FoldRequest&, DType, const Progress&) {
    throw Error(ErrorCode::Unsupported, "This pipeline cannot fold.");
}

} // namespace fftx

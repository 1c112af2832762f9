#pragma once

#include "pipeline/FoldCalls.h"
#include "worker/CallProgress.h"

// Folds between the program and its worker. Either the worker has the data, or opens it by name, and sends snapshots,
// or the program reads it and sends batches of segments. The worker keeps only plans, so any call can be made again.
namespace fftx {

class Pipeline;

struct FoldCall {
    /// Without values, if `shape` stands for them.
    Job job;
    FoldRequest request;
    DType dtype = DType::Float32;
    Shape shape;
    SourceIdentity identity;
    bool wantsSnapshots = false;
    /// Set if the program reads the data. Without a batch, that only opens the fold.
    std::optional<DType> number;
    std::optional<SegmentBatch> batch;
};

struct FoldReply {
    std::shared_ptr<const Fold> fold;
    RouteReport route;
    Index batchSegments = 0;
    std::vector<SegmentSums> sums;
    /// The problem and the advice of a NeedsResidentData.
    std::optional<std::pair<std::string, std::string>> needsResidentData;
};

/// The worker's side.
FoldReply serveFold(Pipeline& pipeline, const FoldCall& call, const CallProgress& progress);

/// Makes one call. `take` gets each partial reply and then the last, and may throw MalformedMessage.
using FoldCaller =
    std::function<void(const FoldCall&, const Progress&, const std::function<void(const FoldReply&)>& take)>;

/// Whether the job's worker can be given its data, or else open it by name.
bool workerCanRead(const Job& job);
FoldAnswer foldInWorker(const FoldCaller& call, const Job& job, const FoldRequest& request,
                        const FoldListener& listener, const Progress& progress);
OpenFold openFoldInWorker(const FoldCaller& call, const Job& job, const FoldRequest& request, DType number,
                          const Progress& progress);

} // namespace fftx

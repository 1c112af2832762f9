#pragma once

#include "Command.h"
#include "UntimedPipelines.h"
#include "fold/Fold.h"
#include "formats/Load.h"
#include "pipeline/ComputedResult.h"

// What `plot` and `spectrum` share: both apply one set of settings to any number of files.
namespace fftx {

/// Keeps its pipelines, so that a plan compiled for the first file serves the others.
class ResultMaker {
public:
    /// Transforms the source and fetches what its plots show, tuned if need be but not timed. Warnings go to stderr,
    /// and into `summary` with the shape, device and library. With `folding`, a file of many segments is folded as it
    /// is read.
    Result make(const Settings& given, Json& summary, const std::optional<FoldRequest>& folding = {});
    /// Compares the latest result with FFTW's, and adds the verdict to `summary`. Returns whether it passed.
    bool check(const Result& result, Json& summary);

    Pipeline& pipelineOf(const Result& result) const { return m_pipelines.suiting(result.job); }

private:
    ComputedResult computed(const Settings& settings, Json& summary);
    /// Unset for data that is short, or must be in memory.
    std::optional<ComputedResult> folded(const Settings& settings, const FoldRequest& request, Json& summary);
    ComputedResult foldedIfLong(Settings settings, const FoldRequest& request, Json& summary);

    UntimedPipelines m_pipelines;
    Progress m_progress = consoleProgress();
};

/// True if the data held NaN or Inf, which reach every bin of their transform. A fold leaves such segments out, and
/// counts only if the settings ask to keep them, or nothing is left.
bool hasInvalidBins(const Result& result, const Settings& settings);

/// Handles one source, whose output path is empty if none was asked for. Returns an exit status.
using SourceHandler = std::function<int(const Settings& settings, const std::string& outputPath, Json& summary)>;

/// Calls `handle` for each file, or for the generator, and prints the summaries if --json was given. With several
/// files, one that fails is reported and the rest go on. `conclude` gets the array of all the summaries, in which such
/// a file has a "failure"; it is called before the failure of a single file is thrown too.
int forEachSource(const Invocation& invocation, const SourceHandler& handle,
                  const std::function<void(const Json& summaries)>& conclude = {});

} // namespace fftx

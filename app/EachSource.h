#pragma once

#include "Command.h"
#include "io/Load.h"
#include "pipeline/Results.h"

// What `plot` and `spectrum` share: both apply one set of settings to any number of files.
namespace fftx {

/// Runs jobs on one pipeline, so that a plan compiled for the first file serves the others.
class ResultMaker {
public:
    /// The pipeline suits the pinned settings too, which may name another library.
    explicit ResultMaker(const Settings& settings, const std::optional<Settings>& pinned = {});

    /// Transforms the source and fetches what its plots show, tuned if need be but not timed. Warnings go to stderr,
    /// and into `summary` with the shape, device and library.
    Result make(const Settings& settings, Json& summary);
    /// Compares the latest result with FFTW's, and adds the verdict to `summary`. Returns whether it passed.
    bool check(const Result& result, Json& summary);

    Pipeline& pipeline() const { return *m_pipeline; }

private:
    std::unique_ptr<Pipeline> m_pipeline;
    Progress m_progress;
};

/// True if the data held NaN or Inf, which reach every bin of their transform.
bool hasInvalidBins(const Result& result);

/// Handles one source, whose output path is empty if none was asked for. Returns an exit status.
using SourceHandler = std::function<int(const Settings& settings, const std::string& outputPath, Json& summary)>;

/// Calls `handle` for each file, or for the generator, and prints the summaries if --json was given. With several
/// files, one that fails is reported and the rest go on.
int forEachSource(const Invocation& invocation, const SourceHandler& handle);

} // namespace fftx

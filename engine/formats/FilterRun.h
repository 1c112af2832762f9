#pragma once

#include "formats/FilterFiles.h"
#include "pipeline/StreamedFilter.h"

namespace fftx {

struct FilterRequest {
    /// Without an excerpt, they name the whole recording.
    Settings settings;
    /// Where to save the result; empty for nowhere.
    std::string output;
    /// Times all the methods of convolution too.
    bool comparesMethods = false;
    /// If set, gives the settings to filter with, once the data is open. It may be called twice.
    std::function<Settings(const SourceInfo&, const Job&)> adjusted;
};

struct FilterRun {
    FilterJob job;
    /// Its warnings include those of saving.
    FilterReport report;
    /// Set if the signal was filtered in blocks.
    std::optional<FilterStreaming> streaming;
};

/// Reads, filters and saves: a long signal block by block, and all else in memory. A failure, or cancelling, leaves
/// the output as it was.
FilterRun runFilter(const FilterRequest& request, Pipeline& pipeline, const Progress& progress = {});

/// "in blocks of 1048576 samples, at a resolution of 1.46 Hz"
std::string streamingInWords(const FilterStreaming& streaming, const std::string& frequencyUnit);

} // namespace fftx

#pragma once

#include "core/Source.h"
#include "filter/PaddedSignal.h"
#include "jobs/FilterJob.h"
#include "pipeline/Pipeline.h"

// Masks and convolutions of signals of any length, by overlap-save on the blocks of a Source.
namespace fftx {

/// Whether data of this size is streamed where it can be. Less is worked on in memory.
bool isWorthStreaming(const Dataset& data);

struct FilterStreaming {
    /// Why the job needs all its data in memory, as a clause; the rest is then unset.
    std::string obstacle;
    PaddedSignal::Cutting cutting;
    /// For a mask: the band over which a step of its gain is spread, in the unit of its frequencies.
    std::optional<double> resolution;
};

/// Reads no values. The job's data is a Source.
FilterStreaming filterStreamingOf(const FilterJob& job);

/// Hands over the result in order of time, with the axes of the data. filterStreamingOf() must have found no obstacle.
FilterReport filterInBlocks(const FilterJob& job, Pipeline& pipeline, const BlockVisitor& visit,
                            const Progress& progress);

} // namespace fftx

#pragma once

#include "fold/FoldPlan.h"
#include "fold/SampleBlock.h"

namespace fftx {

/// Reads runs of a job's sliced data along its time axis, undecoded where the source allows that.
class SignalReader {
public:
    SignalReader(const Job& job, int timeAxis);

    Index length() const { return m_picks[m_timeAxis].shape[0]; }
    /// False where reading out of order may be slow, as for compressed sound.
    bool seeksFreely() const { return !m_data.source || m_stored; }
    /// The memory that read() needs for this many samples; zero for data that is in memory.
    Index bytesFor(Index samples) const;
    /// A view of `memory`, or of the data itself. Several threads may read at once.
    SampleBlock read(Index first, Index count, const Array& memory, const Progress& progress) const;

private:
    /// The block around these samples, and where they lie in it.
    std::pair<Block, std::vector<Slice>> blockAround(Index first, Index count) const;
    Index bytesOfASample() const;

    Dataset m_data;
    int m_timeAxis;
    /// For each axis, the positions that the slice takes.
    std::vector<Layout> m_picks;
    std::optional<StoredSamples> m_stored;
};

/// `count` of the positions that a slice takes of an axis of this length, from its `first`.
Slice partOfSlice(const Slice& slice, Index length, Index first, Index count);

/// Of the SampleBlock::numbers that are read from this data.
DType numberTypeOf(const Dataset& data);

} // namespace fftx

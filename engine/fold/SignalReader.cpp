#include "fold/SignalReader.h"

#include "core/Parallel.h"

#include <algorithm>

namespace fftx {

SignalReader::SignalReader(const Job& job, int timeAxis)
    : m_data(job.data), m_timeAxis(timeAxis), m_stored(m_data.source ? m_data.source->stored() : std::nullopt) {
    std::vector<Slice> slices = job.prepare.slice;
    slices.resize(m_data.shape().size());
    for (std::size_t axis = 0; axis < slices.size(); ++axis)
        m_picks.push_back(Layout::packed({m_data.shape()[axis]}).sliced({slices[axis]}));
}

std::pair<Block, std::vector<Slice>> SignalReader::blockAround(Index first, Index count) const {
    Block block;
    std::vector<Slice> slices;
    for (int axis = 0; axis < std::ssize(m_picks); ++axis) {
        const Layout& pick = m_picks[axis];
        const Index from = pick.offsetOf({axis == m_timeAxis ? first : 0});
        const Index to = pick.offsetOf({(axis == m_timeAxis ? first + count : pick.shape[0]) - 1});
        block.start.push_back(std::min(from, to));
        block.count.push_back(std::abs(to - from) + 1);
        slices.push_back({.step = from == to ? 1 : pick.strides[0]});
    }
    return {block, slices};
}

Slice partOfSlice(const Slice& slice, Index length, Index first, Index count) {
    const Layout picked = Layout::packed({length}).sliced({slice});
    const Index stop = picked.offsetOf({first + count - 1}) + (slice.step < 0 ? -1 : 1);
    return {picked.offsetOf({first}), stop < 0 ? std::nullopt : std::optional(stop), slice.step};
}

DType numberTypeOf(const Dataset& data) {
    if (const std::optional<StoredSamples> stored = data.source ? data.source->stored() : std::nullopt)
        return stored->part;
    return isComplex(data.dtype()) ? realType(precisionOf(data.dtype())) : data.dtype();
}

Index SignalReader::bytesOfASample() const {
    return elementBytes(numberTypeOf(m_data)) * (isComplex(m_data.dtype()) ? 2 : 1);
}

Index SignalReader::bytesFor(Index samples) const {
    return m_data.source ? elementCount(blockAround(0, std::min(samples, length())).first.count) * bytesOfASample() : 0;
}

SampleBlock SignalReader::read(Index first, Index count, const Array& memory, const Progress& progress) const {
    const auto located = blockAround(first, count);
    const Block& block = located.first;
    if (!m_data.source)
        return samplesOf(ArraySource(m_data.values).read(block, {}).sliced(located.second));
    Source& source = *m_data.source;
    const Layout packed = Layout::packed(block.count, source.order());
    if (!m_stored) {
        const Array values(source.dtype(), packed, memory.base(), std::make_shared<Array>(memory));
        source.readInto(block, values, progress);
        return samplesOf(values.sliced(located.second));
    }
    // One thread cannot copy from the system's cache as fast as a GPU takes the samples.
    const std::size_t slowest = source.order() == Order::C ? 0 : block.count.size() - 1;
    const Index rowBytes = elementCount(block.count) / block.count[slowest] * bytesOfASample();
    const bool isLarge = block.count[slowest] * rowBytes > Index{4} << 20;
    parallelFor(block.count[slowest], isLarge ? std::max<Index>(rowBytes / 4, 1) : 0, [&](Index begin, Index end) {
        Block part = block;
        part.start[slowest] += begin;
        part.count[slowest] = end - begin;
        source.readStored(part, memory.base() + begin * rowBytes);
    });
    SampleBlock samples = storedSamples(memory, *m_stored, isComplex(source.dtype()), block.count, source.order());
    samples.numbers = samples.numbers.sliced(located.second);
    return samples;
}

} // namespace fftx

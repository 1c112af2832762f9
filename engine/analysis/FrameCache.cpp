#include "analysis/FrameCache.h"

#include "analysis/Cells.h"
#include "analysis/SectionLine.h"
#include "core/DTypes.h"
#include "core/Parallel.h"

#include <cmath>
#include <limits>

namespace fftx {
namespace {

constexpr Index levelBudgetBytes = Index{256} << 20;
constexpr std::size_t keptFrameCount = 24;
/// Fewer bins than this are read about as fast as a level would be.
constexpr Index directBinLimit = Index{1} << 20;

/// The coarsest blocks, a power of `base` long, that still leave each cell `blocksPerCell` of them.
Cells blocksFor(Index length, Span span, int cells, Index base, double blocksPerCell) {
    Index block = 1;
    while (static_cast<double>(block * base) * blocksPerCell * cells <= static_cast<double>(span.size()))
        block *= base;
    return {{0, length}, (length + block - 1) / block};
}

Span blocksCovering(const Cells& blocks, Span span) {
    return {blocks.cellOf(span.begin), blocks.cellOf(span.end - 1) + 1};
}

/// Turns a level of phases back into bins, whose strongest a further reduction can pick.
template <class Real>
Array binsFromPolar(const Frame& frame) {
    Array bins = Array::uninitialized(dtypeOf<std::complex<Real>>(), frame.values.shape());
    const Real* phases = frame.values.data<Real>();
    const Real* magnitudes = frame.companion.data<Real>();
    auto* target = bins.data<std::complex<Real>>();
    parallelFor(bins.size(), 16, [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i)
            target[i] = {magnitudes[i] * std::cos(phases[i]), magnitudes[i] * std::sin(phases[i])};
    });
    return bins;
}

} // namespace

Frame FrameCache::frame(const Array& array, const FrameRequest& request) {
    if (const Frame* known = find(m_frames, array, request))
        return *known;
    checkFrameRequest(array, request);
    m_frames.push_front({array, request, fromLevel(array, request)});
    if (m_frames.size() > keptFrameCount)
        m_frames.pop_back();
    return m_frames.front().frame;
}

void FrameCache::keepOnly(const std::vector<Array>& arrays) {
    const auto isUnused = [&](const Entry& entry) {
        return std::ranges::none_of(arrays, [&](const Array& array) { return array.isSameView(entry.array); });
    };
    m_levels.remove_if(isUnused);
    m_frames.remove_if(isUnused);
}

const Frame* FrameCache::find(std::list<Entry>& entries, const Array& array, const FrameRequest& request) {
    const auto found = std::ranges::find_if(
        entries, [&](const Entry& entry) { return entry.array.isSameView(array) && entry.request == request; });
    if (found == entries.end())
        return nullptr;
    entries.splice(entries.begin(), entries, found);
    return &entries.front().frame;
}

Frame FrameCache::level(const Array& array, const FrameRequest& request) {
    if (const Frame* known = find(m_levels, array, request))
        return *known;
    Frame level = renderFrame(array, request);
    if (request.quantity == Quantity::Phase) {
        const bool isSingle = level.values.dtype() == DType::Float32;
        level = {level.x, level.y, isSingle ? binsFromPolar<float>(level) : binsFromPolar<double>(level)};
    }
    m_levels.push_front({array, request, level});

    Index bytes = 0;
    m_levels.remove_if([&](const Entry& entry) {
        bytes += entry.frame.values.size() * elementBytes(entry.frame.values.dtype());
        return bytes > levelBudgetBytes && &entry != &m_levels.front();
    });
    return level;
}

Frame FrameCache::fromLevel(const Array& array, const FrameRequest& request) {
    const Section& section = request.section;
    const bool isTrace = section.yAxis < 0;
    const Index width = section.axes[section.xAxis].length;
    const Cells columns = isTrace ? blocksFor(width, request.x, request.width, 64, 4)
                                  : blocksFor(width, request.x, request.width, 2, 1.4);
    const Cells rows =
        isTrace ? Cells{} : blocksFor(section.axes[section.yAxis].length, request.y, request.height, 2, 1.4);
    const Index bins = request.x.size() * (isTrace ? 1 : request.y.size());
    const bool isCoarser = columns.count < columns.span.size() || rows.count < rows.span.size();
    if (bins <= directBinLimit || !isCoarser || std::max(columns.count, rows.count) > std::numeric_limits<int>::max())
        return renderFrame(array, request);

    const Quantity stored = request.quantity == Quantity::Decibels ? Quantity::Magnitude : request.quantity;
    const Frame coarse = level(array, {section, stored, columns.span, rows.span, static_cast<int>(columns.count),
                                       static_cast<int>(rows.count), request.skipsNan});

    FrameRequest inner = request;
    inner.section = plainSection(coarse.values.shape(), 1, isTrace ? -1 : 0);
    inner.quantity = request.quantity == Quantity::Imaginary ? Quantity::Real : request.quantity;
    inner.x = blocksCovering(columns, request.x);
    inner.y = isTrace ? Span{} : blocksCovering(rows, request.y);
    Frame frame = renderFrame(coarse.values, inner);
    if (!coarse.companion.isNull())
        frame.companion = renderFrame(coarse.companion, inner).companion;
    frame.x = {columns.edge(inner.x.begin), columns.edge(inner.x.end)};
    frame.y = {rows.edge(inner.y.begin), rows.edge(inner.y.end)};
    return frame;
}

} // namespace fftx

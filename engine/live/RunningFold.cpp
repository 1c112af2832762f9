#include "live/RunningFold.h"

#include "core/Layouts.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace fftx {
namespace {

constexpr std::array foldedArrays{&FoldedBins::levels, &FoldedBins::plain, &FoldedBins::searched};
constexpr std::array scrolledArrays{&Fold::spectrogram, &Fold::lowest, &Fold::highest};
constexpr double periodsInAMean = 16;

/// A copy that holds one channel after another: `levels` has them last, and the others first.
Array copyByChannel(const FoldedBins& bins, std::size_t which) {
    const Array& values = bins.*foldedArrays[which];
    return values.isNull() ? values : values.copy(DType::Float64, which == 0 ? Order::F : Order::C);
}

std::span<double> numbersOfCopy(const Array& copy) {
    return copy.isNull() ? std::span<double>() : std::span(copy.data<double>(), copy.size());
}

} // namespace

void RunningFold::Scroll::append(const Array& rows, Index emptyRows, Index kept, bool hasChannels) {
    const Index count = std::min(rows.shape()[0], kept);
    const Index added = std::min(rows.shape()[0] + emptyRows, kept);
    if (m_store.isNull() || m_end + added > 2 * kept) {
        Shape shape = rows.shape();
        shape[0] = 2 * kept;
        std::vector<int> order(shape.size());
        std::iota(order.begin(), order.end(), 0);
        std::rotate(order.begin(), order.end() - (hasChannels ? 1 : 0), order.end());
        const Array store = Array::uninitialized(rows.dtype(), shape).viewed(packedAlong(shape, order));
        // All ones are a NaN in every floating-point type.
        std::fill_n(store.base(), store.size() * elementBytes(store.dtype()), std::byte{0xFF});
        if (!m_store.isNull())
            newest(kept).copyTo(store.sliced({{0, kept}}));
        m_store = store;
        m_end = kept;
    }
    m_end += added;
    rows.sliced({{rows.shape()[0] - count, {}}}).copyTo(m_store.sliced({{m_end - count, m_end}}));
}

void RunningFold::add(const Fold& block, double time, double averaging) {
    if (std::exchange(m_isRestarting, false)) {
        m_periods.clear();
        m_maximum = {};
    }
    addToMean(block, time, averaging);
    addToMaximum(block);
    for (std::size_t i = 0; i < m_scrolls.size(); ++i)
        m_scrolls[i].append(block.*scrolledArrays[i], m_skipped + block.firstColumn, m_columns,
                            block.lowest.rank() > 1);
    m_skipped = 0;
    m_latest = block;
}

void RunningFold::addToMean(const Fold& block, double time, double averaging) {
    if (m_periods.empty() || time - m_periods.back().start >= averaging / periodsInAMean)
        m_periods.push_back({time, time, {}, std::vector<Index>(block.segments.size())});
    Period& period = m_periods.back();
    period.end = time;
    for (std::size_t which = 0; which < foldedArrays.size(); ++which) {
        const Array copy = copyByChannel(block.mean, which);
        const std::span<double> roots = numbersOfCopy(copy);
        const std::size_t bins = roots.size() / block.segments.size();
        period.sums[which].resize(roots.size());
        for (std::size_t channel = 0; channel < block.segments.size(); ++channel) {
            const auto segments = double(block.segments[channel]);
            for (std::size_t at = channel * bins; at < (channel + 1) * bins && segments > 0; ++at)
                period.sums[which][at] += roots[at] * roots[at] * segments;
        }
    }
    std::ranges::transform(period.segments, block.segments, period.segments.begin(), std::plus());
    while (m_periods.size() > 1 && time - m_periods.front().end >= averaging)
        m_periods.pop_front();
}

void RunningFold::addToMaximum(const Fold& block) {
    for (std::size_t which = 0; which < foldedArrays.size(); ++which) {
        const Array copy = copyByChannel(block.maximum, which);
        const std::span<double> held = numbersOfCopy(m_maximum.*foldedArrays[which]);
        std::ranges::transform(held, numbersOfCopy(copy), numbersOfCopy(copy).begin(),
                               [](double first, double second) { return std::fmax(first, second); });
        m_maximum.*foldedArrays[which] = copy;
    }
}

std::shared_ptr<const Fold> RunningFold::snapshot() const {
    if (!m_latest)
        return nullptr;
    Fold fold = *m_latest;
    std::ranges::fill(fold.segments, 0);
    for (const Period& period : m_periods)
        std::ranges::transform(fold.segments, period.segments, fold.segments.begin(), std::plus());
    for (std::size_t which = 0; which < foldedArrays.size(); ++which) {
        const Array mean = fold.mean.*foldedArrays[which] = copyByChannel(m_latest->mean, which);
        const std::span<double> roots = numbersOfCopy(mean);
        const std::size_t bins = roots.size() / fold.segments.size();
        std::ranges::fill(roots, 0);
        for (const Period& period : m_periods)
            std::ranges::transform(roots, period.sums[which], roots.begin(), std::plus());
        for (std::size_t at = 0; at < roots.size(); ++at)
            roots[at] = std::sqrt(roots[at] / double(fold.segments[at / bins]));
    }
    fold.maximum = m_maximum;
    for (std::size_t i = 0; i < m_scrolls.size(); ++i)
        fold.*scrolledArrays[i] = m_scrolls[i].newest(m_columns);
    fold.firstColumn = 0;
    fold.segmentsRead = m_columns * fold.segmentsPerColumn;
    return std::make_shared<Fold>(std::move(fold));
}

} // namespace fftx

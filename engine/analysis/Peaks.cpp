#include "analysis/Peaks.h"

#include "analysis/Levels.h"
#include "analysis/PeakShape.h"
#include "core/Layouts.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>

namespace fftx {
namespace {

class PeakFinder {
public:
    PeakFinder(const Array& levels, const PeakSearch& search)
        : m_search(search), m_layout(levels.layout()), m_levels(levels.data<double>()),
          m_floor(search.roundOff * largestMagnitude(levels)) {
        m_layout.offset = 0;
        for (const PeakAxis& axis : search.axes)
            m_shapes.emplace_back(search.window, axis.samples, axis.length);
    }

    /// Offsets of the strongest local maxima, in no order.
    std::vector<Index> candidates(std::size_t count) const {
        const auto isStronger = [&](Index a, Index b) { return std::pair(m_levels[a], b) > std::pair(m_levels[b], a); };
        std::priority_queue<Index, std::vector<Index>, decltype(isStronger)> weakestOnTop(isStronger);
        const int longest = std::ranges::max(m_search.axes, {}, &PeakAxis::length).axis;
        const Index stride = m_layout.strides[longest];
        double threshold = m_floor;
        for (Index offset = 0, size = elementCount(m_layout.shape); offset < size; ++offset) {
            const double level = m_levels[offset];
            if (!(level > threshold) || std::isinf(level))
                continue;
            // A quick look along one axis spares slopes the full test. Index 1 borders on DC, which is special.
            const Index index = offset / stride % m_layout.shape[longest];
            const bool isInner = index > 1 && index + 1 < m_layout.shape[longest];
            if (isInner && (m_levels[offset - stride] > level || m_levels[offset + stride] > level))
                continue;
            if (!isPeak(offset))
                continue;
            weakestOnTop.push(offset);
            if (weakestOnTop.size() > count) {
                weakestOnTop.pop();
                threshold = m_levels[weakestOnTop.top()];
            }
        }
        std::vector<Index> offsets;
        for (; !weakestOnTop.empty(); weakestOnTop.pop())
            offsets.push_back(weakestOnTop.top());
        return offsets;
    }

    Peak interpolated(Index offset) const {
        Peak peak{.bin = binAt(offset), .binLevel = m_levels[offset], .level = m_levels[offset]};
        peak.hasTwin = m_search.halvedAxis >= 0 && negated(peak.bin) != peak.bin;
        // A bin that is its own twin has mirror images for neighbours, which say nothing about an offset.
        const bool canFit = m_search.halvedAxis < 0 || peak.hasTwin;
        for (std::size_t i = 0; i < m_search.axes.size(); ++i) {
            const PeakAxis& axis = m_search.axes[i];
            PeakShape::Fit fit;
            if (canFit && axis.length > 3 && axis.samples > 1)
                fit = m_shapes[i].fit({levelBeside(peak.bin, axis, -1), peak.binLevel, levelBeside(peak.bin, axis, 1)});
            const Index index = peak.bin[axis.axis];
            const bool isNegative = axis.axis != m_search.halvedAxis && 2 * index >= axis.length;
            peak.place.push_back(static_cast<double>(isNegative ? index - axis.length : index) + fit.offset);
            peak.level *= fit.gain;
        }
        return peak;
    }

private:
    Shape binAt(Index offset) const {
        Shape bin(m_layout.shape.size());
        for (std::size_t axis = 0; axis < bin.size(); ++axis)
            bin[axis] = offset / m_layout.strides[axis] % m_layout.shape[axis];
        return bin;
    }

    Shape negated(Shape bin) const {
        for (const PeakAxis& axis : m_search.axes)
            bin[axis.axis] = (axis.length - bin[axis.axis]) % axis.length;
        return bin;
    }

    bool isDc(const Shape& bin) const {
        return std::ranges::all_of(m_search.axes, [&](const PeakAxis& axis) { return bin[axis.axis] == 0; });
    }

    bool isStored(const Shape& bin) const {
        return m_search.halvedAxis < 0 || bin[m_search.halvedAxis] < m_layout.shape[m_search.halvedAxis];
    }

    Index offsetOf(const Shape& bin) const { return m_layout.offsetOf(isStored(bin) ? bin : negated(bin)); }

    static void stepAlong(Shape& bin, const PeakAxis& axis, Index step) {
        bin[axis.axis] = (bin[axis.axis] + step + axis.length) % axis.length;
    }

    /// NaN for DC, whose level says nothing about the peak.
    double levelBeside(Shape bin, const PeakAxis& axis, Index step) const {
        stepAlong(bin, axis, step);
        return isDc(bin) ? std::numeric_limits<double>::quiet_NaN() : m_levels[offsetOf(bin)];
    }

    bool isPeak(Index offset) const {
        const Shape bin = binAt(offset);
        if (isDc(bin))
            return false;
        // Both twins are stored where the halved axis is at DC or Nyquist; the one of positive frequency counts.
        const Shape twin = m_search.halvedAxis < 0 ? bin : negated(bin);
        if (isStored(twin) && twin < bin)
            return false;

        const double level = m_levels[offset];
        const Shape around(m_search.axes.size(), 3);
        Shape steps(around.size());
        Shape neighbour;
        bool standsOut = false;
        do {
            neighbour = bin;
            for (std::size_t i = 0; i < steps.size(); ++i)
                stepAlong(neighbour, m_search.axes[i], steps[i] - 1);
            if (neighbour == twin)
                continue;
            const Index otherOffset = offsetOf(neighbour);
            const double other = m_levels[otherOffset] * (isDc(neighbour) ? dcAllowance(steps) : 1);
            if (isDc(neighbour) && isShoulderOfDc(bin, steps))
                return false;
            if (other > level || (other == level && otherOffset < offset))
                return false;
            standsOut |= other < level * (1 - 1e-5) && !isDc(neighbour);
        } while (advance(steps, around));
        return standsOut || std::ranges::all_of(m_search.axes, [](const PeakAxis& axis) { return axis.length <= 3; });
    }

    /// The spectrum of a pulse falls gently from DC, which is then the top of the lobe and no mere offset.
    bool isShoulderOfDc(const Shape& bin, const Shape& stepsToDc) const {
        Shape dc = bin;
        Shape beyond = bin;
        for (std::size_t i = 0; i < stepsToDc.size(); ++i) {
            stepAlong(dc, m_search.axes[i], stepsToDc[i] - 1);
            stepAlong(beyond, m_search.axes[i], 1 - stepsToDc[i]);
        }
        const double level = m_levels[offsetOf(bin)];
        const double top = m_levels[offsetOf(dc)];
        return top >= level && top < 1.3 * level && m_levels[offsetOf(beyond)] > level / 2;
    }

    /// Beside DC, a bin is a peak if it clearly exceeds what the window lets DC leak into it.
    double dcAllowance(const Shape& steps) const {
        double leak = 1.5;
        for (std::size_t i = 0; i < steps.size(); ++i)
            leak *= m_shapes[i].at(static_cast<double>(steps[i] - 1));
        return leak;
    }

    const PeakSearch& m_search;
    Layout m_layout;
    const double* m_levels;
    double m_floor;
    std::vector<PeakShape> m_shapes;
};

} // namespace

std::vector<Peak> findPeaks(const Array& levels, const PeakSearch& search) {
    std::vector<Peak> peaks;
    if (search.count <= 0 || search.axes.empty())
        return peaks;
    const PeakFinder finder(levels, search);
    // Interpolation can reorder peaks of about the same level, so it sees more than were asked for.
    for (Index offset : finder.candidates(2 * static_cast<std::size_t>(search.count) + 8))
        peaks.push_back(finder.interpolated(offset));
    std::ranges::sort(peaks,
                      [](const Peak& a, const Peak& b) { return std::tie(a.level, b.bin) > std::tie(b.level, a.bin); });
    peaks.resize(std::min<std::size_t>(peaks.size(), search.count));
    return peaks;
}

} // namespace fftx

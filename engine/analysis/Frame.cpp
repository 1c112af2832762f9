#include "analysis/Frame.h"

#include "analysis/Cells.h"
#include "analysis/SectionLine.h"
#include "core/DTypes.h"
#include "core/Parallel.h"

#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace fftx {
namespace {

/// Long traces are read in pieces that stay in the first-level cache.
constexpr Index traceChunk = 2048;

template <class Real>
Real finishedValue(Quantity quantity, Real value) {
    return quantity == Quantity::Decibels ? static_cast<Real>(20 / std::numbers::ln10) * std::log(value) : value;
}

template <class Real>
Real phaseOfBin(std::complex<double> bin) {
    return std::atan2(static_cast<Real>(bin.imag()), static_cast<Real>(bin.real()));
}

/// Free of branches, so that loops over it vectorise.
template <class Real>
Real largerOrNan(Real soFar, Real value) {
    return ((value > soFar) | std::isnan(value)) ? value : soFar;
}

/// The range of some values; both ends are NaN once a NaN has been added.
template <class Real>
struct Extremes {
    Real low = std::numeric_limits<Real>::infinity();
    Real high = -std::numeric_limits<Real>::infinity();

    void add(const Real* values, Index count) {
        // Separate lanes vectorise; a single running minimum does not, because of NaN.
        constexpr Index laneCount = 32;
        Index i = 0;
        if (count >= 4 * laneCount) {
            std::array<Real, laneCount> lows;
            std::array<Real, laneCount> highs;
            lows.fill(low);
            highs.fill(high);
            for (; i + laneCount <= count; i += laneCount) {
                for (Index lane = 0; lane < laneCount; ++lane) {
                    const Real value = values[i + lane];
                    lows[lane] = value < lows[lane] ? value : lows[lane];
                    highs[lane] = largerOrNan(highs[lane], value);
                }
            }
            for (Index lane = 0; lane < laneCount; ++lane)
                widen(lows[lane], highs[lane]);
        }
        for (; i < count; ++i)
            widen(values[i], values[i]);
        if (std::isnan(high))
            low = high;
    }

    void addAllButNan(const Real* values, Index count) {
        for (Index i = 0; i < count; ++i) {
            low = values[i] < low ? values[i] : low;
            high = values[i] > high ? values[i] : high;
        }
    }

    void widen(Real lower, Real higher) {
        low = lower < low ? lower : low;
        high = largerOrNan(high, higher);
    }
};

template <class Real>
void reduceTraceCells(const Array& array, const FrameRequest& request, Cells cells, Span part, const Frame& frame) {
    const SectionLine line(array, request.section, request.section.xAxis);
    const Quantity quantity = request.quantity;
    Real* const highs = frame.values.data<Real>();
    Real* const companions = frame.companion.data<Real>();
    const Index partEnd = cells.edge(part.end);
    std::array<Real, traceChunk> chunk;
    Span loaded{0, 0};

    Index position = cells.edge(part.begin);
    for (Index cell = part.begin; cell < part.end; ++cell) {
        Extremes<Real> extremes;
        Index strongest = position;
        for (const Index end = cells.edge(cell + 1); position < end;) {
            if (position >= loaded.end) {
                loaded = {position, std::min(position + traceChunk, partEnd)};
                line.read(quantity, loaded, chunk.data());
            }
            const Real* values = chunk.data() + (position - loaded.begin);
            const Index count = std::min(end, loaded.end) - position;
            const Real highBefore = extremes.high;
            if (request.skipsNan)
                extremes.addAllButNan(values, count);
            else
                extremes.add(values, count);
            if (quantity == Quantity::Phase && extremes.high > highBefore)
                strongest = position + (std::find(values, values + count, extremes.high) - values);
            position += count;
        }
        if (extremes.low > extremes.high)
            extremes.low = extremes.high = std::numeric_limits<Real>::quiet_NaN();
        if (quantity == Quantity::Phase) {
            highs[cell] = std::isnan(extremes.high) ? extremes.high : phaseOfBin<Real>(line.valueAt(strongest));
            companions[cell] = extremes.high;
        } else {
            highs[cell] = finishedValue(quantity, extremes.high);
            companions[cell] = finishedValue(quantity, extremes.low);
        }
    }
}

/// Reduces an image one band of cells at a time. Lines run along whichever axis is closer in memory; the lines of a
/// band are first merged element by element, which vectorises, and only that one line is then cut into cells.
template <class Real>
class BandReducer {
public:
    BandReducer(const Array& array, const FrameRequest& request, bool alongX, const Frame& frame)
        : m_quantity(request.quantity), m_alongX(alongX),
          m_acrossAxis(alongX ? request.section.yAxis : request.section.xAxis),
          m_line(array, request.section, alongX ? request.section.xAxis : request.section.yAxis),
          m_along(alongX ? Cells::atMost(request.x, request.width) : Cells::atMost(request.y, request.height)),
          m_values(frame.values.data<Real>()),
          m_companions(frame.companion.isNull() ? nullptr : frame.companion.data<Real>()),
          m_cellStride(alongX ? 1 : frame.values.shape()[1]), m_bandStride(alongX ? frame.values.shape()[1] : 1),
          m_read(m_along.span.size()) {
        for (Index cell = 0; cell <= m_along.count; ++cell)
            m_edges.push_back(m_along.edge(cell) - m_along.span.begin);
    }

    void reduce(Index band, Span lines) {
        if (m_quantity == Quantity::MeanReal)
            average(band, lines);
        else if (m_quantity == Quantity::Magnitude || m_quantity == Quantity::Decibels)
            keepLargest(band, lines);
        else
            keepStrongest(band, lines);
    }

private:
    const Real* readLine(Index position, std::vector<Real>& values) {
        values.resize(m_read.size());
        m_line.moveTo(m_acrossAxis, position);
        m_line.read(m_quantity, m_along.span, values.data());
        return values.data();
    }

    Index offsetOf(Index band, Index cell) const { return band * m_bandStride + cell * m_cellStride; }

    void average(Index band, Span lines) {
        m_sums.assign(m_read.size(), 0);
        for (Index line = lines.begin; line < lines.end; ++line) {
            const Real* values = readLine(line, m_read);
            std::transform(m_sums.begin(), m_sums.end(), values, m_sums.begin(), std::plus<>());
        }
        for (Index cell = 0; cell < m_along.count; ++cell) {
            double sum = 0;
            for (Index i = m_edges[cell]; i < m_edges[cell + 1]; ++i)
                sum += m_sums[i];
            const auto bins = static_cast<double>(lines.size() * (m_edges[cell + 1] - m_edges[cell]));
            m_values[offsetOf(band, cell)] = static_cast<Real>(sum / bins);
        }
    }

    /// Magnitudes need no record of where the largest lay.
    void keepLargest(Index band, Span lines) {
        readLine(lines.begin, m_best);
        for (Index line = lines.begin + 1; line < lines.end; ++line) {
            const Real* values = readLine(line, m_read);
            std::transform(m_best.begin(), m_best.end(), values, m_best.begin(),
                           [](Real best, Real value) { return largerOrNan(best, value); });
        }
        for (Index cell = 0; cell < m_along.count; ++cell) {
            Real largest = 0;
            bool hasNan = false;
            for (Index i = m_edges[cell]; i < m_edges[cell + 1]; ++i) {
                largest = std::max(largest, m_best[i]);
                hasNan |= std::isnan(m_best[i]);
            }
            m_values[offsetOf(band, cell)] =
                hasNan ? std::numeric_limits<Real>::quiet_NaN() : finishedValue(m_quantity, largest);
        }
    }

    void keepStrongest(Index band, Span lines) {
        readLine(lines.begin, m_best);
        m_bestLine.assign(m_best.size(), 0);
        for (Index line = 1; line < lines.size(); ++line)
            mergeStronger(readLine(lines.begin + line, m_read), static_cast<std::uint32_t>(line));

        for (Index cell = 0; cell < m_along.count; ++cell) {
            const Index at = strongestOf(m_edges[cell], m_edges[cell + 1]);
            const Index offset = offsetOf(band, cell);
            m_values[offset] = m_best[at];
            if (m_quantity != Quantity::Phase)
                continue;
            m_companions[offset] = m_best[at];
            if (!std::isnan(m_best[at])) {
                m_line.moveTo(m_acrossAxis, lines.begin + m_bestLine[at]);
                m_values[offset] = phaseOfBin<Real>(m_line.valueAt(m_along.span.begin + at));
            }
        }
    }

    void mergeStronger(const Real* values, std::uint32_t line) {
        Real* const best = m_best.data();
        std::uint32_t* const bestLine = m_bestLine.data();
        for (Index i = 0, count = std::ssize(m_best); i < count; ++i) {
            const Real value = values[i];
            const Real old = best[i];
            const bool isNan = std::isnan(value);
            const bool stronger = (std::abs(value) > std::abs(old)) | isNan;
            best[i] = stronger ? value : old;
            bestLine[i] = std::max(bestLine[i], stronger ? line : 0U);
        }
    }

    /// Ties go to the first position, row by row, whichever way the lines run.
    Index strongestOf(Index begin, Index end) const {
        Index at = begin;
        for (Index i = begin + 1; i < end; ++i) {
            const Real size = std::abs(m_best[i]);
            const Real sizeSoFar = std::abs(m_best[at]);
            const bool winsTie = m_alongX & (size == sizeSoFar) & (m_bestLine[i] < m_bestLine[at]);
            at = ((size > sizeSoFar) | std::isnan(size) | winsTie) ? i : at;
        }
        return at;
    }

    Quantity m_quantity;
    bool m_alongX;
    int m_acrossAxis;
    SectionLine m_line;
    Cells m_along;
    Real* m_values;
    Real* m_companions;
    Index m_cellStride;
    Index m_bandStride;
    std::vector<Index> m_edges;
    std::vector<Real> m_read;
    std::vector<Real> m_best;
    std::vector<std::uint32_t> m_bestLine;
    std::vector<double> m_sums;
};

template <class Real>
Frame renderFrameAs(const Array& array, const FrameRequest& request) {
    const Section& section = request.section;
    const bool isTrace = section.yAxis < 0;
    const Cells columns = Cells::atMost(request.x, request.width);
    const Cells rows = isTrace ? Cells{} : Cells::atMost(request.y, request.height);
    const auto allocate = [&] { return Array::uninitialized(dtypeOf<Real>(), {rows.count, columns.count}); };
    Frame frame{columns.span, rows.span, allocate()};
    if (isTrace || request.quantity == Quantity::Phase)
        frame.companion = allocate();

    if (isTrace) {
        parallelFor(columns.count, request.x.size() / columns.count, [&](Index begin, Index end) {
            reduceTraceCells<Real>(array, request, columns, {begin, end}, frame);
        });
        return frame;
    }
    const Shape& strides = array.layout().strides;
    const bool alongX = std::abs(strides[section.xAxis]) <= std::abs(strides[section.yAxis]);
    const Cells& bands = alongX ? rows : columns;
    parallelFor(bands.count, request.x.size() * request.y.size() / bands.count, [&](Index begin, Index end) {
        BandReducer<Real> reducer(array, request, alongX, frame);
        for (Index band = begin; band < end; ++band)
            reducer.reduce(band, {bands.edge(band), bands.edge(band + 1)});
    });
    return frame;
}

} // namespace

Section plainSection(const Shape& shape, int xAxis, int yAxis) {
    Section section{.xAxis = xAxis, .yAxis = yAxis};
    for (Index length : shape)
        section.axes.push_back({.length = length});
    return section;
}

FrameRequest wholeRequest(const Section& section, Quantity quantity) {
    const Index columns = section.axes.at(section.xAxis).length;
    const Index rows = section.yAxis < 0 ? 1 : section.axes.at(section.yAxis).length;
    if (std::max(columns, rows) > std::numeric_limits<int>::max())
        throw Error(ErrorCode::TooLarge, "This view needs every bin of an axis that is too long.", "Take a slice.");
    return {section, quantity, {0, columns}, {0, rows}, static_cast<int>(columns), static_cast<int>(rows)};
}

Frame renderFrame(const Array& array, const FrameRequest& request) {
    checkFrameRequest(array, request);
    return precisionOf(array.dtype()) == Precision::Single ? renderFrameAs<float>(array, request)
                                                           : renderFrameAs<double>(array, request);
}

} // namespace fftx

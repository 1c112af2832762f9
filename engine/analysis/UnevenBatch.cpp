#include "analysis/UnevenBatch.h"

#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Parallel.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <mutex>
#include <utility>

namespace fftx {
namespace {

constexpr double endlessPeak = std::numeric_limits<double>::infinity();

/// The largest real or imaginary part along a line, where NaN counts as infinite.
class LinePeaks {
public:
    LinePeaks(const Array& values, Index length, Index stride)
        : m_values(values), m_length(length), m_stride(stride), m_parts(isComplex(values.dtype()) ? 2 : 1),
          m_convert(rowConverter(values.dtype(), m_parts == 2 ? DType::Complex128 : DType::Float64)) {}

    double from(Index offset) {
        double peak = 0;
        for (Index done = 0; done < m_length; done += piece) {
            const Index count = std::min(piece, m_length - done);
            m_convert(m_values.base() + (offset + done * m_stride) * elementBytes(m_values.dtype()), m_stride,
                      reinterpret_cast<std::byte*>(m_numbers.data()), 1, count);
            for (Index i = 0; i < count * m_parts; ++i)
                peak = std::isnan(m_numbers[i]) ? endlessPeak : std::max(peak, std::abs(m_numbers[i]));
        }
        return peak;
    }

private:
    static constexpr Index piece = 512;

    const Array& m_values;
    Index m_length;
    Index m_stride;
    Index m_parts;
    RowConverter m_convert;
    std::array<double, 2 * piece> m_numbers{};
};

} // namespace

bool isUnevenBatch(const Array& values, const std::vector<int>& axes) {
    constexpr double mostRatio = 256;
    Layout members = values.layout();
    Layout lines{Shape(values.rank(), 1), members.strides};
    int fastest = axes.front();
    for (const int axis : axesByStride(values.layout())) {
        if (std::ranges::count(axes, axis) > 0) {
            std::swap(members.shape[axis], lines.shape[axis]);
            fastest = axis;
        }
    }
    const Index points = elementCount(lines.shape);
    const Index length = std::exchange(lines.shape[fastest], 1);

    std::mutex mutex;
    double least = endlessPeak;
    double most = 0;
    parallelFor(elementCount(members.shape), points, [&](Index begin, Index end) {
        LinePeaks peaks(values, length, lines.strides[fastest]);
        Shape member = positionAt(members.shape, begin);
        Shape line(values.rank());
        double ownLeast = endlessPeak;
        double ownMost = 0;
        for (Index i = begin; i < end; ++i, advance(member, members.shape)) {
            double peak = 0;
            do
                peak = std::max(peak, peaks.from(members.offsetOf(member) + lines.offsetOf(line)));
            while (advance(line, lines.shape));
            ownLeast = std::min(ownLeast, peak);
            ownMost = std::max(ownMost, peak);
        }
        const std::lock_guard lock(mutex);
        least = std::min(least, ownLeast);
        most = std::max(most, ownMost);
    });
    return std::isinf(most) || most / mostRatio > least;
}

} // namespace fftx

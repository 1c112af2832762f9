#include "io/Gaps.h"

#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Parallel.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>

namespace fftx {
namespace {

template <class T>
bool isPresentValue(const T& value) {
    if constexpr (isComplexValue<T>)
        return std::isfinite(value.real()) && std::isfinite(value.imag());
    else
        return std::isfinite(value);
}

/// Calls `visitor(T{})` for floating-point types only, as integers have no gaps.
template <class Visitor>
void visitFloatingType(DType dtype, Visitor visitor) {
    visitDType(dtype, [&]<class T>(T zero) {
        if constexpr (!std::is_integral_v<T>)
            visitor(zero);
    });
}

template <class T>
T valueBetween(const T& from, const T& to, double share) {
    return from + (to - from) * decltype(std::abs(from))(share);
}

template <class T>
void interpolateLine(T* line, Index length, Index stride, std::span<const double> times) {
    const auto position = [&](Index i) { return times.empty() ? double(i) : times[i]; };
    Index before = -1;
    for (Index after = 0; after <= length; ++after) {
        if (after < length ? !isPresentValue(line[after * stride]) : before < 0)
            continue;
        for (Index i = before + 1; i < after; ++i) {
            const Index from = before < 0 ? after : before;
            const Index to = after == length ? before : after;
            const double span = position(to) - position(from);
            line[i * stride] = valueBetween(line[from * stride], line[to * stride],
                                            span > 0 ? (position(i) - position(from)) / span : 0);
        }
        before = after;
    }
}

std::string gapAdvice(const GapReport& report) {
    if (report.uneven)
        return "The spectrum assumes even steps: resample the data (--gaps resample).";
    return "Interpolate them or set them to zero (--gaps interpolate, --gaps zero).";
}

} // namespace

Index countMissingValues(const Array& values) {
    if (!isFloating(values.dtype()))
        return 0;
    const Array dense = isDense(values.layout()) ? values : values.copy(values.dtype());
    std::atomic<Index> missing = 0;
    visitFloatingType(dense.dtype(), [&]<class T>(T) {
        const T* first = dense.data<T>();
        parallelFor(dense.size(), 1, [&](Index begin, Index end) {
            missing += std::count_if(first + begin, first + end, [](const T& value) { return !isPresentValue(value); });
        });
    });
    return missing;
}

Array withMissingValuesFilled(const Array& values, int channelAxis, GapRemedy remedy, std::span<const double> times) {
    Array filled = values.copy(values.dtype(), nearestOrder(values.layout()));
    visitFloatingType(filled.dtype(), [&]<class T>(T) {
        T* first = filled.data<T>();
        // A line with no value at all is filled along the next axis.
        for (int axis = filled.rank() - 1; axis >= 0 && remedy != GapRemedy::Zero; --axis) {
            if (axis == channelAxis)
                continue;
            Shape lines = filled.shape();
            lines[axis] = 1;
            Shape position(lines.size(), 0);
            do {
                interpolateLine(first + filled.layout().offsetOf(position), filled.shape()[axis],
                                filled.layout().strides[axis], axis == 0 ? times : std::span<const double>());
            } while (advance(position, lines));
        }
        std::replace_if(
            first, first + filled.size(), [](const T& value) { return !isPresentValue(value); }, T{});
    });
    return filled;
}

Array onEvenGrid(const Array& rows, std::span<const double> times, double step, Index count, GapRemedy remedy) {
    const Array source = rows.copy(rows.dtype());
    Shape shape = rows.shape();
    shape[0] = count;
    Array grid = Array::zeros(rows.dtype(), shape);
    const Index width = grid.size() / count;
    const Index last = std::ssize(times) - 1;
    visitFloatingType(rows.dtype(), [&]<class T>(T) {
        const T* from = source.data<T>();
        T* to = grid.data<T>();
        if (remedy == GapRemedy::Zero) {
            for (Index row = 0; row <= last; ++row) {
                const Index point = std::clamp<Index>(std::llround((times[row] - times[0]) / step), 0, count - 1);
                std::copy_n(from + row * width, width, to + point * width);
            }
            return;
        }
        for (Index point = 0, row = 0; point < count; ++point) {
            const double time = double(point) * step;
            while (row + 1 < last && times[row + 1] - times[0] <= time)
                ++row;
            const Index next = std::min(row + 1, last);
            const double span = times[next] - times[row];
            const double share = span > 0 ? std::clamp((time - (times[row] - times[0])) / span, 0.0, 1.0) : 0;
            for (Index i = 0; i < width; ++i)
                to[point * width + i] = valueBetween(from[row * width + i], from[next * width + i], share);
        }
    });
    return grid;
}

Array handleGaps(Array values, std::span<const double> times, GapRemedy remedy, SourceInfo& info) {
    GapReport& report = info.gaps;
    const std::string timeProblem = report.summary;
    report.missingValues = countMissingValues(values);
    if (report.missingValues > 0)
        report.summary =
            fmt::format("{} of {} values {} missing (empty, NaN or Inf).{}{}", report.missingValues, values.size(),
                        report.missingValues == 1 ? "is" : "are", timeProblem.empty() ? "" : " ", timeProblem);
    if (report.summary.empty())
        return values;
    report.remedies =
        report.uneven ? std::vector{GapRemedy::Resample} : std::vector{GapRemedy::Interpolate, GapRemedy::Zero};
    if (remedy == GapRemedy::Keep || remedy == GapRemedy::Auto) {
        info.warnings.push_back(report.summary + " " + gapAdvice(report));
        return values;
    }

    const char* action = remedy == GapRemedy::Zero ? "set to zero" : "interpolated linearly";
    if (report.missingValues > 0) {
        values = withMissingValuesFilled(values, info.channelAxis, remedy, times);
        info.facts.push_back({"Missing values", fmt::format("{} {}", report.missingValues, action)});
    }
    if (report.uneven && remedy == GapRemedy::Zero) {
        info.warnings.push_back(timeProblem + " " + gapAdvice(report));
    } else if (!times.empty()) {
        const double step = info.axes[0].step;
        const Index count = std::llround((times.back() - times.front()) / step) + 1;
        info.facts.push_back(report.uneven
                                 ? SourceFact{"Time steps", "resampled linearly to their mean"}
                                 : SourceFact{"Missing rows", fmt::format("{} {}", count - values.shape()[0], action)});
        values = onEvenGrid(values, times, step, count, remedy);
    }
    return values;
}

} // namespace fftx

#include "formats/gaps/Resampling.h"

#include "formats/gaps/Filling.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fftx {
namespace {

// Lagrange's polynomial through up to 64 points, in barycentric form. Unlike a sinc it is exact for a trend, and can
// shrink towards the ends.
Array valuesAtPositions(const Array& columns, std::span<const double> positions) {
    const Array points = columns.copy(DType::Float64);
    const Index length = points.shape()[0];
    const Index width = points.shape()[1];
    Array rows = Array::zeros(DType::Float64, {std::ssize(positions), width});
    double* row = rows.data<double>();
    for (const double position : positions) {
        const auto before = static_cast<Index>(std::floor(position));
        const bool isOnPoint = std::abs(std::remainder(position, 1)) < 1e-9;
        const Index count =
            isOnPoint ? 1 : std::min(length, 2 * std::clamp<Index>(std::min(before + 1, length - 1 - before), 3, 32));
        const Index first =
            std::clamp<Index>(isOnPoint ? std::llround(position) : before + 1 - count / 2, 0, length - count);
        double binomial = 1;
        double total = 0;
        for (Index i = 0; i < count; ++i) {
            const double weight = isOnPoint ? 1 : binomial / (position - static_cast<double>(first + i));
            for (Index column = 0; column < width; ++column)
                row[column] += weight * points.data<double>()[(first + i) * width + column];
            total += weight;
            binomial *= -static_cast<double>(count - 1 - i) / static_cast<double>(i + 1);
        }
        row = std::transform(row, row + width, row, [=](double sum) { return sum / total; });
    }
    return rows;
}

/// The filter's gain at the top of the band, which is all that repeated differences leave.
double gainAtNyquist(const Array& before, const Array& after) {
    const auto topOfBand = [](const Array& line) {
        std::vector<double> values(line.size());
        line.copyTo(Array::wrap(values.data(), line.shape()));
        for (int pass = 0; pass < 32 && values.size() > 8; ++pass) {
            std::transform(values.begin() + 1, values.end(), values.begin(), values.begin(),
                           [](double next, double value) { return (next - value) / 2; });
            values.pop_back();
        }
        return values;
    };
    const std::vector<double> input = topOfBand(before);
    const double gain = std::transform_reduce(input.begin(), input.end(), topOfBand(after).begin(), 0.0) /
                        std::transform_reduce(input.begin(), input.end(), input.begin(), 0.0);
    return std::isfinite(gain) ? gain : 0;
}

} // namespace

Array filteredRows(const Array& rows, std::span<const double> positions, const Array& before, const Array& after) {
    Array result = valuesAtPositions(after, positions);
    if (rows.shape() != result.shape() || before.shape() != after.shape())
        return result;
    // Close rows hold detail that is too fine for the grid. It passes as the grid's finest does.
    const Array onGrid = valuesAtPositions(before, positions);
    const Array measured = rows.copy(DType::Float64);
    const Index width = rows.shape()[1];
    for (Index column = 0; column < width; ++column) {
        const double gain = gainAtNyquist(lineOf(before, 0, {0, column}), lineOf(after, 0, {0, column}));
        for (Index at = column; at < result.size(); at += width) {
            const double value = measured.data<double>()[at];
            result.data<double>()[at] += std::isfinite(value) ? gain * (value - onGrid.data<double>()[at]) : NAN;
        }
    }
    return result;
}

} // namespace fftx

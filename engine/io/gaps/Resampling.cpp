#include "io/gaps/Resampling.h"

#include <algorithm>
#include <cmath>

namespace fftx {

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

} // namespace fftx

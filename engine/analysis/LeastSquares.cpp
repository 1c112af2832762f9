#include "analysis/LeastSquares.h"

namespace fftx {

std::vector<double> solveNormalEquations(std::vector<double> products, std::vector<double> sums) {
    const std::size_t size = sums.size();
    const auto at = [&](std::size_t row, std::size_t column) -> double& { return products[row * size + column]; };
    std::vector<double> norms(size);
    for (std::size_t i = 0; i < size; ++i)
        norms[i] = at(i, i);
    const auto isNew = [&](std::size_t i) { return at(i, i) > 1e-12 * norms[i]; };
    for (std::size_t pivot = 0; pivot < size; ++pivot) {
        for (std::size_t row = pivot + 1; row < size && isNew(pivot); ++row) {
            const double share = at(row, pivot) / at(pivot, pivot);
            for (std::size_t column = pivot + 1; column <= row; ++column)
                at(row, column) -= share * at(column, pivot);
            sums[row] -= share * sums[pivot];
        }
    }
    for (std::size_t i = size; i-- > 0;) {
        for (std::size_t later = i + 1; later < size; ++later)
            sums[i] -= at(later, i) * sums[later];
        sums[i] = isNew(i) ? sums[i] / at(i, i) : 0;
    }
    return sums;
}

} // namespace fftx

#pragma once

#include <vector>

namespace fftx {

/// Solves the normal equations of a small least-squares fit. `products` holds the columns' products with each other,
/// row by row, of which the lower triangle is read; `sums` their products with the data. A column that the earlier
/// ones already span gets a coefficient of zero.
std::vector<double> solveNormalEquations(std::vector<double> products, std::vector<double> sums);

} // namespace fftx

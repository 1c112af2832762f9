#include "analysis/PeakShape.h"

#include "signal/Windows.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace fftx {

// Near its top, a window's spectrum hardly depends on the length, so a short copy of the window stands in for it.
PeakShape::PeakShape(const WindowSpec& window, Index samples, Index length)
    : m_weights(windowWeights(window, std::min<Index>(samples, 1024))),
      m_radiansPerBin(2 * std::numbers::pi * static_cast<double>(samples) /
                      (static_cast<double>(length) * static_cast<double>(m_weights.size()))) {
    const double sum = std::accumulate(m_weights.begin(), m_weights.end(), 0.0);
    for (double& weight : m_weights)
        weight /= sum;
}

double PeakShape::at(double bins) const {
    const std::complex<double> turn = std::polar(1.0, m_radiansPerBin * bins);
    std::complex<double> sum;
    for (double weight : m_weights)
        sum = sum * turn + weight;
    return std::abs(sum);
}

double PeakShape::misfit(const std::array<double, 3>& levels, double offset) const {
    double product = 0;
    double modelEnergy = 0;
    double energy = 0;
    for (int i = 0; i < 3; ++i) {
        if (std::isnan(levels[i]))
            continue;
        const double level = levels[i] / levels[1];
        const double model = at(i - 1 - offset);
        product += level * model;
        modelEnergy += model * model;
        energy += level * level;
    }
    return 1 - product * product / (modelEnergy * energy);
}

double PeakShape::bestOffsetBetween(const std::array<double, 3>& levels, double low, double high) const {
    while (high - low > 1e-7) {
        const double third = (high - low) / 3;
        if (misfit(levels, low + third) < misfit(levels, high - third))
            high -= third;
        else
            low += third;
    }
    return (low + high) / 2;
}

PeakShape::Fit PeakShape::fit(const std::array<double, 3>& levels) const {
    // A flat top can make the second-nearest bin the strongest, so the search goes a little beyond half a bin.
    constexpr double reach = 0.65;
    constexpr double largestMisfit = 0.02;
    // Each side is searched alone: without a window, each has a minimum of its own.
    const double left = bestOffsetBetween(levels, -reach, 0);
    const double right = bestOffsetBetween(levels, 0, reach);
    const double offset = misfit(levels, left) < misfit(levels, right) ? left : right;
    if (misfit(levels, offset) <= largestMisfit)
        return std::abs(offset) < 1e-6 ? Fit{} : Fit{offset, 1 / at(offset)};

    const double slope = (levels[2] - levels[0]) / 2;
    const double curvature = 2 * levels[1] - levels[0] - levels[2];
    if (!(curvature > 0))
        return {};
    return {slope / curvature, 1 + slope * slope / (2 * curvature * levels[1])};
}

} // namespace fftx

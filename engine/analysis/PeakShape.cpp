#include "analysis/PeakShape.h"

#include "signal/Windows.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace fftx {
namespace {

constexpr int skirtStepsPerBin = 8;
constexpr Index tabulatedSkirtBins = 32;

} // namespace

// Near its top, a window's spectrum hardly depends on the length, so a short copy of the window stands in for it.
PeakShape::PeakShape(const WindowSpec& window, Index length) : m_length(static_cast<double>(length)) {
    const std::vector<double> weights = windowWeights(window, std::min(length, 4 * tabulatedSkirtBins));
    const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
    m_isTapered = weights.front() < 0.5;
    m_skirt.resize(skirtStepsPerBin * std::clamp<Index>(length / 2, 1, tabulatedSkirtBins) + 1);
    for (std::size_t step = 0; step < m_skirt.size(); ++step) {
        const std::complex<double> turn = std::polar(1.0, 2 * std::numbers::pi * static_cast<double>(step) /
                                                              static_cast<double>(skirtStepsPerBin * weights.size()));
        std::complex<double> response;
        for (const double weight : weights)
            response = response * turn + weight;
        m_skirt[step] = std::abs(response) / sum;
    }
    m_betweenBins = m_skirt[skirtStepsPerBin / 2];

    std::size_t edge = 0;
    while (edge + 1 < m_skirt.size() && (m_skirt[edge] > 0.5 || m_skirt[edge + 1] < m_skirt[edge]))
        ++edge;
    m_lobeWidth = static_cast<double>(edge) / skirtStepsPerBin;
    // The table may end on a zero, so its last bin stands for all beyond. The main lobe's flank has no tops.
    double highest = *std::max_element(m_skirt.end() - skirtStepsPerBin, m_skirt.end());
    for (std::size_t step = m_skirt.size(); step-- > 0;) {
        if (step >= edge || m_skirt[step] > 0.6)
            highest = std::max(highest, m_skirt[step]);
        m_skirt[step] = highest;
    }
}

double PeakShape::skirtAt(double distance) const {
    distance = std::abs(std::remainder(distance, m_length));
    if (const auto step = static_cast<std::size_t>(distance * skirtStepsPerBin); step < m_skirt.size())
        return m_skirt[step];
    // No window's side lobes fall more slowly than those of none.
    return m_skirt.back() * std::sin(std::numbers::pi * tabulatedSkirtBins / m_length) /
           std::sin(std::numbers::pi * distance / m_length);
}

} // namespace fftx

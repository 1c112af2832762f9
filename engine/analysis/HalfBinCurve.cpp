#include "analysis/HalfBinCurve.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

constexpr Index leastHalfBinReach = 6;
constexpr Index mostHalfBinReach = 2048;
/// The weights of this order have died away within that reach.
constexpr Index widestHalfBinOrder = 100'000;

} // namespace

// Powers span twice the decibels that bins do, so the rounding of a far stronger peak would swamp this one. Maxima have
// kinks where one segment takes over from another, so there any stronger peak would ring.
HalfBinCurve::HalfBinCurve(std::span<const double> levels, Index centre, bool areHeld)
    : m_levels(levels), m_reach(leastHalfBinReach) {
    const double limit = (areHeld ? 2 : 1e5) * powerOf(2 * centre);
    while (m_reach < mostHalfBinReach &&
           std::max(powerOf(2 * centre - m_reach), powerOf(2 * centre + m_reach)) <= limit)
        ++m_reach;
    m_reach = m_reach < mostHalfBinReach ? m_reach : widestHalfBinOrder;
}

double HalfBinCurve::powerOf(Index halfBin) const {
    const Index count = std::ssize(m_levels);
    const double level = m_levels[(halfBin % count + count) % count];
    return level * level;
}

// Lagrange's polynomial in barycentric form. Its weights are binomial, and it tends to the sinc as it lengthens.
double HalfBinCurve::powerAt(double place) const {
    const double below = std::floor(2 * place);
    const double fraction = 2 * place - below;
    const auto first = static_cast<Index>(below);
    if (fraction < 1e-12 || fraction > 1 - 1e-12)
        return powerOf(first + std::llround(fraction));
    double sum = 0;
    double total = 0;
    double weight = 1;
    for (Index step = 0; step < m_reach && std::abs(weight) > 1e-17; ++step) {
        const double left = weight / (static_cast<double>(step) + fraction);
        const double right = weight / (static_cast<double>(step) + 1 - fraction);
        sum += left * powerOf(first - step) + right * powerOf(first + 1 + step);
        total += left + right;
        weight *= -static_cast<double>(m_reach - 1 - step) / static_cast<double>(m_reach + 1 + step);
    }
    return std::max(sum / total, 0.0);
}

} // namespace fftx

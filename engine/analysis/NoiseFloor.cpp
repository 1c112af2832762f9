#include "analysis/NoiseFloor.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

double medianPower(std::vector<double> powers) {
    std::erase_if(powers, [](double power) { return std::isnan(power); });
    const auto middle = powers.begin() + std::ssize(powers) / 2;
    std::nth_element(powers.begin(), middle, powers.end());
    return powers.empty() ? 0 : *middle;
}

} // namespace

NoiseFloor::NoiseFloor(const Spectra& spectra, double segments)
    : m_powers(spectra.binCount()), m_length(spectra.lengths.front()) {
    for (Index segment = 0; segment < spectra.segments(); ++segment) {
        const std::complex<double>* const bins = spectra.binsOf(0, segment);
        for (std::size_t bin = 0; bin < m_powers.size(); ++bin)
            m_powers[bin] += std::norm(bins[bin]);
    }
    m_median = medianPower(m_powers);
    // One bin of noise exceeds this many times its mean in one spectrum out of fifty.
    const double rare = std::log(50 * static_cast<double>(m_powers.size()));
    if (spectra.areHeld)
        m_reach = (std::log(segments) + rare) / (std::log(segments) + 0.5);
    else // The tail and the median of a gamma distribution.
        m_reach = (1 + std::sqrt(2 * rare * (segments - 1)) / segments + (rare - 1) / segments) / (1 - 0.31 / segments);
}

double NoiseFloor::powerAt(Index bin) const {
    const Index wrapped = (bin % m_length + m_length) % m_length;
    return m_powers[wrapped < std::ssize(m_powers) ? wrapped : m_length - wrapped];
}

bool NoiseFloor::isClearedAt(double place) const {
    constexpr Index neighbours = 64;
    const Index nearest = std::llround(place);
    std::vector<double> nearby;
    for (Index bin = nearest - neighbours; bin <= nearest + neighbours; ++bin)
        nearby.push_back(powerAt(bin));
    // So few bins may happen to lie a little low.
    return !(powerAt(nearest) <= m_reach * std::min(m_median, 1.5 * medianPower(std::move(nearby))));
}

} // namespace fftx

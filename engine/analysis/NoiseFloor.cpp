#include "analysis/NoiseFloor.h"

#include "core/Layouts.h"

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
    : m_layout{.lengths = spectra.lengths, .isReal = spectra.isReal}, m_powers(spectra.binCount()),
      m_isAveraged(segments > 1) {
    for (Index segment = 0; segment < spectra.segments(); ++segment) {
        const std::complex<double>* const bins = spectra.binsOf(0, segment);
        for (std::size_t bin = 0; bin < m_powers.size(); ++bin)
            m_powers[bin] += std::norm(bins[bin]);
    }
    std::vector<double> sample;
    for (std::size_t bin = 0; bin<m_powers.size(); bin += m_powers.size()> 1 << 20 ? 37 : 1)
        sample.push_back(m_powers[bin]);
    m_median = medianPower(std::move(sample));
    // One bin of noise exceeds this many times its mean in one spectrum out of fifty.
    const double rare = std::log(50 * static_cast<double>(m_powers.size()));
    if (spectra.areHeld)
        m_reach = (std::log(segments) + rare) / (std::log(segments) + 0.5);
    else // The tail and the median of a gamma distribution.
        m_reach = (1 + std::sqrt(2 * rare * (segments - 1)) / segments + (rare - 1) / segments) / (1 - 0.31 / segments);
}

bool NoiseFloor::isRipple(Index bin) const {
    const double top = std::max({powerAt({bin - 1}), powerAt({bin}), powerAt({bin + 1})});
    for (const Index direction : {-1, 1}) {
        for (Index distance = 2; distance < m_layout.lengths.front() / 2; ++distance) {
            const double power = powerAt({bin + direction * distance});
            if (power * m_reach < top)
                break;
            if (power > top)
                return true;
        }
    }
    return false;
}

bool NoiseFloor::isClearedAt(const std::vector<double>& place) const {
    const Index neighbours = place.size() == 1 ? 64 : place.size() == 2 ? 8 : 3;
    Shape nearest(place.size());
    std::ranges::transform(place, nearest.begin(), [](double bins) { return std::llround(bins); });
    std::vector<double> nearby;
    Shape offset(place.size());
    do {
        Shape bin = nearest;
        for (std::size_t axis = 0; axis < bin.size(); ++axis)
            bin[axis] += offset[axis] - neighbours;
        nearby.push_back(powerAt(bin));
    } while (advance(offset, Shape(place.size(), 2 * neighbours + 1)));
    // So few bins may happen to lie a little low.
    if (powerAt(nearest) <= m_reach * std::min(m_median, 1.5 * medianPower(std::move(nearby))))
        return false;
    return !m_isAveraged || !isRipple(nearest.front());
}

} // namespace fftx

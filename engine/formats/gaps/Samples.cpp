#include "formats/gaps/Samples.h"

#include "core/DTypes.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace fftx {

GridTaps::GridTaps(std::span<const double> positions, double origin) {
    for (const double position : positions) {
        const Index nearest = std::llround(position - origin);
        const double fraction = position - origin - static_cast<double>(nearest);
        const Index side = std::abs(fraction) < 1e-9 ? 0 : reach;
        const double sine = std::sin(std::numbers::pi * fraction) / std::numbers::pi;
        for (Index tap = -side; tap <= side; ++tap) {
            const double distance = fraction - static_cast<double>(tap);
            const double fade = 1 - distance * distance / ((reach + 0.5) * (reach + 0.5));
            m_weights.push_back(side == 0 ? 1 : (tap % 2 == 0 ? sine : -sine) / distance * fade * fade);
        }
        m_firstPoints.push_back(nearest - side);
        m_starts.push_back(std::ssize(m_weights));
    }
}

template <class Visit>
void GridTaps::forEachSample(Index length, const Visit& visit) const {
    for (Index i = 0; i < std::ssize(m_firstPoints); ++i) {
        const Index first = std::max<Index>(m_firstPoints[i], 0);
        const Index end = std::min(m_firstPoints[i] + m_starts[i + 1] - m_starts[i], length);
        if (first < end)
            visit(i, first, std::span(m_weights).subspan(m_starts[i] + first - m_firstPoints[i], end - first));
    }
}

void GridTaps::spread(const SignalValues& values, const Array& grid) const {
    const auto add = [](auto value, std::span<const double> weights, auto* points) {
        for (const double weight : weights)
            *points++ += value * weight;
    };
    auto* const complexPoints = isComplex(grid.dtype()) ? grid.data<std::complex<double>>() : nullptr;
    auto* const realPoints = complexPoints ? nullptr : grid.data<double>();
    forEachSample(grid.size(), [&](Index i, Index first, std::span<const double> weights) {
        if (complexPoints)
            add(values[i], weights, complexPoints + first);
        else
            add(values[i].real(), weights, realPoints + first);
    });
}

SignalValues GridTaps::read(const Array& grid) const {
    SignalValues values(m_firstPoints.size());
    const auto* const complexPoints = isComplex(grid.dtype()) ? grid.data<std::complex<double>>() : nullptr;
    const auto* const realPoints = complexPoints ? nullptr : grid.data<double>();
    forEachSample(grid.size(), [&](Index i, Index first, std::span<const double> weights) {
        if (complexPoints)
            values[i] = std::transform_reduce(weights.begin(), weights.end(), complexPoints + first, values[i]);
        else
            values[i] = std::transform_reduce(weights.begin(), weights.end(), realPoints + first, 0.0);
    });
    return values;
}

} // namespace fftx

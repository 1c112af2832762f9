#include "formats/gaps/Periodogram.h"

#include "core/Lengths.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fftx {
namespace {

bool isTopOfPowers(const std::vector<double>& powers, Index bin) {
    return (bin == 0 || powers[bin] > powers[bin - 1]) &&
           (bin + 1 == std::ssize(powers) || powers[bin] >= powers[bin + 1]);
}

} // namespace

Periodogram::Periodogram(const Samples& samples)
    : m_sampleCount(samples.size()), m_span(samples.span()), m_isReal(samples.isReal),
      m_length(nextFastLength(static_cast<Index>((m_span + 2 * GridTaps::reach) * (m_span < 0x1p20 ? 4 : 2)))),
      m_taps(samples.positions, std::floor(samples.positions.front()) - GridTaps::reach),
      m_transform({.shape = {m_length}, .kind = m_isReal ? Kind::R2C : Kind::C2C, .precision = Precision::Double},
                  {.backend = Backend::Fftw}),
      m_window(powersOf(SignalValues(samples.size(), 1))) {
    m_window.resize(m_length / 2 + 1);
    std::ranges::transform(m_window, m_window.begin(), [top = m_window[0]](double power) { return power / top; });
    // Even complete data has side lobes of 0.047.
    for (const PeriodogramTop& top : highestTops(m_window, 5)) {
        if (top.frequency > 0 && top.power > 0.06)
            m_aliases.push_back(top);
    }
}

std::vector<double> Periodogram::powersOf(const SignalValues& values) {
    const Array grid = Array::zeros(m_isReal ? DType::Float64 : DType::Complex128, {m_length});
    m_taps.spread(values, grid);
    const Array spectrum = m_transform.run(grid);
    std::vector<double> powers(spectrum.size());
    std::ranges::transform(std::span(spectrum.data<std::complex<double>>(), powers.size()), powers.begin(),
                           [](std::complex<double> bin) { return std::norm(bin); });
    return powers;
}

double Periodogram::folded(double frequency) const {
    return m_isReal ? std::abs(std::remainder(frequency, 1)) : std::remainder(frequency, 1);
}

double Periodogram::powerAt(const std::vector<double>& powers, double frequency) const {
    const Index bin = (std::llround(folded(frequency) * static_cast<double>(m_length)) + m_length) % m_length;
    return powers[std::min(bin, std::ssize(powers) - 1)];
}

PeriodogramTop Periodogram::topAt(const std::vector<double>& powers, Index bin) const {
    const double below = powers[bin > 0 ? bin - 1 : 1];
    const double above = bin + 1 < std::ssize(powers) ? powers[bin + 1] : below;
    const double curvature = 2 * powers[bin] - above - below;
    const double shift = curvature > 0 ? (above - below) / (2 * curvature) : 0;
    const double cycles = (static_cast<double>(bin) + shift) / static_cast<double>(m_length);
    return {!m_isReal && cycles > 0.5 ? cycles - 1 : cycles, powers[bin] + shift * (above - below) / 4};
}

std::vector<PeriodogramTop> Periodogram::highestTops(const std::vector<double>& powers, std::size_t count) const {
    std::vector<PeriodogramTop> tops;
    for (Index bin = 0; bin < std::ssize(powers); ++bin) {
        if ((tops.size() < count || powers[bin] > tops.back().power) && isTopOfPowers(powers, bin)) {
            const PeriodogramTop top = topAt(powers, bin);
            tops.insert(std::ranges::upper_bound(tops, top.power, std::greater(), &PeriodogramTop::power), top);
            tops.resize(std::min(tops.size(), count));
        }
    }
    return tops;
}

std::vector<PeriodogramTop> Periodogram::significantTops(const std::vector<double>& powers) const {
    const Index count = std::ssize(powers);
    const Index bands = std::max<Index>(1, count / std::max<Index>(256, 64 * m_length / m_sampleCount));
    const double overMedian = (std::log(m_span) + 4) / std::numbers::ln2;
    std::vector<PeriodogramTop> found;
    for (Index band = 0; band < bands; ++band) {
        const Index begin = band * count / bands;
        std::vector<double> sorted(powers.begin() + begin, powers.begin() + (band + 1) * count / bands);
        const auto median = sorted.begin() + std::ssize(sorted) / 2;
        std::ranges::nth_element(sorted, median);
        for (Index bin = std::max<Index>(begin, 1); bin < begin + std::ssize(sorted); ++bin) {
            if (powers[bin] > overMedian * *median && isTopOfPowers(powers, bin))
                found.push_back(topAt(powers, bin));
        }
    }
    std::ranges::sort(found, std::greater(), &PeriodogramTop::power);
    return found;
}

double Periodogram::coupling(double frequency, double other) const {
    const auto at = [&](double distance) { return powerAt(m_window, std::abs(std::remainder(distance, 1))); };
    return std::max(at(frequency - other), m_isReal ? at(frequency + other) : 0);
}

} // namespace fftx

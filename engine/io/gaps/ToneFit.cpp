#include "io/gaps/ToneFit.h"

#include "analysis/LeastSquares.h"
#include "core/Lengths.h"

#include <fftexplorer/Transform.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace fftx {
namespace {

using Tone = ToneModel::Tone;

struct ToneCandidate {
    double frequency = 0;
    /// The squared sum of the residual against it.
    double power = 0;
};

constexpr int tabledTurnCount = 256;
const auto tabledTurns = [] {
    std::array<std::complex<double>, tabledTurnCount> turns;
    for (int i = 0; i < tabledTurnCount; ++i)
        turns[i] = std::polar(1.0, 2 * std::numbers::pi * i / tabledTurnCount);
    return turns;
}();

/// exp(2 pi i cycles). The fit spends most of its time here, and std::polar takes several times as long.
inline std::complex<double> turnOf(double cycles) {
    const double parts = cycles * tabledTurnCount;
    const auto nearest = static_cast<std::int64_t>(parts + std::copysign(0.5, parts));
    const double x = (parts - static_cast<double>(nearest)) * (2 * std::numbers::pi / tabledTurnCount);
    const double cosine = 1 - x * x * (1.0 / 2 - x * x * (1.0 / 24));
    const double sine = x - x * x * x * (1.0 / 6 - x * x * (1.0 / 120));
    const std::complex<double> tabled = tabledTurns[nearest & (tabledTurnCount - 1)];
    return {tabled.real() * cosine - tabled.imag() * sine, tabled.real() * sine + tabled.imag() * cosine};
}

/// Normal equations of a size that the compiler can unroll.
template <std::size_t Size>
struct ToneEquations {
    std::array<double, Size * Size> products{};
    std::array<double, Size> sums{};

    void add(const std::array<double, 7>& row, double value) {
        for (std::size_t i = 0; i < Size; ++i) {
            for (std::size_t j = 0; j <= i; ++j)
                products[i * Size + j] += row[i] * row[j];
            sums[i] += row[i] * value;
        }
    }
};

class ToneFitter {
public:
    ToneFitter(const Samples& samples, double resolution)
        : m_samples(samples), m_resolution(resolution),
          m_span(std::max(1.0, samples.positions.back() - samples.positions.front())),
          m_gridLength(nextFastLength(static_cast<Index>((m_span + 16) * (m_span < 0x1p20 ? 4 : 2)))),
          m_transform(
              {.shape = {m_gridLength}, .kind = samples.isReal ? Kind::R2C : Kind::C2C, .precision = Precision::Double},
              {.backend = Backend::Fftw}) {
        m_fit.model = {samples.isReal, samples.positions.front() + m_span / 2};
        m_fit.residual = samples.values;
        m_fit.drift.resize(samples.size());
        improve(m_fit, nullptr);
    }

    ToneFit run(std::size_t mostTones) {
        const double roundOff = 1e-22 * m_fit.misfit;
        double settled = m_fit.misfit;
        while (m_fit.model.tones.size() < mostTones && m_refused.size() < 8 && m_fit.misfit > roundOff) {
            const std::vector<double> powers = powersOf(m_fit.residual);
            // A drift has aliases too, which would pass for tones.
            if (isMostlyDrift(powers) && 32 * m_driftPieces < m_samples.size()) {
                m_driftPieces = std::max<Index>(1, 2 * m_driftPieces);
                removeDrift();
            } else if (const std::vector<ToneCandidate> found = candidates(powers); !found.empty()) {
                addTones(found, mostTones);
            } else {
                break;
            }
            // What takes little of the misfit has hardly disturbed the earlier tones.
            if (m_fit.misfit < 0.7 * settled)
                settled = settleTones();
        }
        if (m_fit.misfit < settled)
            settleTones();
        return std::move(m_fit);
    }

private:
    /// Puts the tone back into the residual, and returns the step of Gauss and Newton for its terms and the line's.
    template <std::size_t Size>
    std::vector<double> stepFor(ToneFit& fit, const Tone* tone) const {
        constexpr bool isReal = Size == 5;
        ToneEquations<Size> equations;
        const Tone before = tone ? *tone : Tone();
        const double centre = fit.model.centre;
        const double perSpan = 1 / m_span;
        for (Index i = 0; i < m_samples.size(); ++i) {
            const double time = m_samples.positions[i] - centre;
            const double x = time * perSpan;
            const std::complex<double> turn = tone ? turnOf(before.frequency * time) : 0;
            const std::complex<double> value = before.amplitude * turn;
            std::complex<double>& left = fit.residual[i];
            equations.add({1, x, turn.real(), -turn.imag(), -x * value.imag()}, left.real());
            if (!isReal)
                equations.add({0, 0, turn.imag(), turn.real(), x * value.real(), 1, x}, left.imag());
            left += isReal ? value.real() : value;
        }
        // A real tone at Nyquist's frequency has one phase only; rounding must not pass for the other.
        for (const std::size_t part : {2, 3})
            equations.products[part * Size + part] += 1e-12 * static_cast<double>(m_samples.size());
        return solveNormalEquations({equations.products.begin(), equations.products.end()},
                                    {equations.sums.begin(), equations.sums.end()});
    }

    /// Moves the line and, unless it is null, one tone closer to the samples.
    void improve(ToneFit& fit, Tone* tone) const {
        ToneModel& model = fit.model;
        std::vector<double> step = model.isReal ? stepFor<5>(fit, tone) : stepFor<7>(fit, tone);
        step.resize(7);
        const std::complex<double> offset(step[0], step[5]);
        const std::complex<double> slope = std::complex(step[1], step[6]) / m_span;
        model.offset += offset;
        model.slope += slope;
        if (tone) {
            tone->amplitude += std::complex(step[2], step[3]);
            tone->frequency += std::clamp(step[4], -1.0, 1.0) / (2 * std::numbers::pi * m_span);
        }
        const ToneModel change{model.isReal, model.centre, offset, slope};
        const Tone after = tone ? *tone : Tone();
        double misfit = 0;
        for (Index i = 0; i < m_samples.size(); ++i) {
            const double position = m_samples.positions[i];
            fit.residual[i] -= offset + slope * (position - change.centre) + change.valueOf(after, position);
            misfit += std::norm(fit.residual[i]);
        }
        fit.misfit = misfit;
    }

    /// A parabola through each piece of the record.
    void removeDrift() {
        for (Index piece = 0; piece < m_driftPieces; ++piece) {
            const Index begin = piece * m_samples.size() / m_driftPieces;
            const Index end = (piece + 1) * m_samples.size() / m_driftPieces;
            const double first = m_samples.positions[begin];
            const double width = std::max(1.0, m_samples.positions[end - 1] - first);
            const auto termsAt = [&](Index i) {
                const double x = 2 * (m_samples.positions[i] - first) / width - 1;
                return std::array{1.0, x, x * x};
            };
            std::vector<double> products(9);
            std::vector<double> real(3);
            std::vector<double> imaginary(3);
            for (Index i = begin; i < end; ++i) {
                const std::array<double, 3> terms = termsAt(i);
                for (std::size_t row = 0; row < 3; ++row) {
                    for (std::size_t column = 0; column <= row; ++column)
                        products[3 * row + column] += terms[row] * terms[column];
                    real[row] += terms[row] * m_fit.residual[i].real();
                    imaginary[row] += terms[row] * m_fit.residual[i].imag();
                }
            }
            real = solveNormalEquations(products, real);
            imaginary = solveNormalEquations(products, imaginary);
            for (Index i = begin; i < end; ++i) {
                const std::array<double, 3> terms = termsAt(i);
                std::complex<double> value;
                for (std::size_t term = 0; term < 3; ++term)
                    value += terms[term] * std::complex(real[term], imaginary[term]);
                m_fit.misfit += std::norm(m_fit.residual[i] - value) - std::norm(m_fit.residual[i]);
                m_fit.residual[i] -= value;
                m_fit.drift[i] += value;
            }
        }
    }

    /// The distance from a tone to its first strong alias: one cycle more or less in a long gap. Zero if there is none.
    double fringeSpacing() {
        if (!m_fringe) {
            const std::vector<double> powers = powersOf(std::vector<std::complex<double>>(m_samples.size(), 1));
            m_fringe = 0;
            for (Index bin = m_gridLength / 2 - 1; bin > 0; --bin) {
                if (powers[bin] > std::max({powers[0] / 2, powers[bin - 1], powers[bin + 1]}))
                    m_fringe = candidateAt(powers, bin).frequency;
            }
        }
        return m_fringe.value_or(0);
    }

    void tryNeighbouringFringes(std::size_t index) {
        for (const double step : {fringeSpacing(), -fringeSpacing()}) {
            for (int hop = 0; hop < 100 && step != 0; ++hop) {
                ToneFit trial = m_fit;
                Tone& tone = trial.model.tones[index];
                for (Index i = 0; i < m_samples.size(); ++i)
                    trial.residual[i] += trial.model.valueOf(tone, m_samples.positions[i]);
                tone = {tone.frequency + step};
                for (int round = 0; round < 3; ++round)
                    improve(trial, &tone);
                const double frequency = std::abs(tone.frequency);
                if (!(trial.misfit < m_fit.misfit) || frequency < m_resolution || frequency > 0.5)
                    break;
                m_fit = std::move(trial);
            }
        }
    }

    /// Each tone was fitted beside the leakage of the later ones. Returns the misfit.
    double settleTones() {
        for (int sweep = 0; sweep < 8; ++sweep) {
            const double before = m_fit.misfit;
            removeDrift();
            for (Tone& tone : m_fit.model.tones)
                improve(m_fit, &tone);
            for (std::size_t tone = 0; tone < m_fit.model.tones.size() && sweep == 0; ++tone)
                tryNeighbouringFringes(tone);
            if (m_fit.misfit > 0.98 * before)
                break;
        }
        return m_fit.misfit;
    }

    bool isFree(double frequency) const {
        const auto isNear = [&](double other) { return std::abs(frequency - other) < m_resolution; };
        return !isNear(0) && std::ranges::none_of(m_refused, isNear) &&
               std::ranges::none_of(m_fit.model.tones, isNear, &Tone::frequency);
    }

    std::vector<double> powersOf(const std::vector<std::complex<double>>& values) {
        std::vector<std::complex<double>> grid(m_gridLength);
        const double first = std::floor(m_samples.positions.front()) - 8;
        for (Index i = 0; i < m_samples.size(); ++i)
            spreadOnGrid(grid, m_samples.positions[i] - first, values[i]);
        const Array input = Array::wrap(grid.data(), {m_gridLength});
        const Array spectrum = m_transform.run(m_samples.isReal ? input.copy(DType::Float64) : input);
        std::vector<double> powers(spectrum.size());
        std::ranges::transform(std::span(spectrum.data<std::complex<double>>(), powers.size()), powers.begin(),
                               [](std::complex<double> bin) { return std::norm(bin); });
        return powers;
    }

    ToneCandidate candidateAt(const std::vector<double>& powers, Index bin) const {
        const double below = powers[bin > 0 ? bin - 1 : 1];
        const double above = bin + 1 < std::ssize(powers) ? powers[bin + 1] : below;
        const double curvature = 2 * powers[bin] - above - below;
        const double shift = curvature > 0 ? (above - below) / (2 * curvature) : 0;
        const double cycles = (static_cast<double>(bin) + shift) / static_cast<double>(m_gridLength);
        return {!m_samples.isReal && cycles > 0.5 ? cycles - 1 : cycles, powers[bin] + shift * (above - below) / 4};
    }

    /// Whether the strongest power lies where finer pieces of drift would take it.
    bool isMostlyDrift(const std::vector<double>& powers) const {
        const ToneCandidate top = candidateAt(powers, std::ranges::max_element(powers) - powers.begin());
        return std::abs(top.frequency) < 2.5 * m_resolution;
    }

    /// The maxima that noise of the level around them would reach in one record out of fifty, strongest first.
    std::vector<ToneCandidate> candidates(const std::vector<double>& powers) const {
        const Index count = std::ssize(powers);
        const Index bands = std::max<Index>(1, count / std::max<Index>(256, 64 * m_gridLength / m_samples.size()));
        const double overMedian = (std::log(m_span) + 4) / std::numbers::ln2;
        std::vector<ToneCandidate> found;
        for (Index band = 0; band < bands; ++band) {
            const Index begin = band * count / bands;
            std::vector<double> sorted(powers.begin() + begin, powers.begin() + (band + 1) * count / bands);
            const auto median = sorted.begin() + std::ssize(sorted) / 2;
            std::ranges::nth_element(sorted, median);
            for (Index bin = std::max<Index>(begin, 1); bin < begin + std::ssize(sorted); ++bin) {
                const bool isTop =
                    powers[bin] > powers[bin - 1] && (bin + 1 == count || powers[bin] >= powers[bin + 1]);
                if (isTop && powers[bin] > overMedian * *median && isFree(candidateAt(powers, bin).frequency))
                    found.push_back(candidateAt(powers, bin));
            }
        }
        std::ranges::sort(found, std::greater(), &ToneCandidate::power);
        return found;
    }

    ToneFit withTone(double frequency) const {
        ToneFit fit = m_fit;
        Tone& tone = fit.model.tones.emplace_back(Tone{frequency});
        for (int step = 0; step < 3; ++step)
            improve(fit, &tone);
        return fit;
    }

    /// Of two fits that differ in their last tone. Where the samples cannot tell distant aliases apart, the slower
    /// wins.
    bool isLikelier(const ToneFit& rival, const ToneFit& best) const {
        const double rise = std::abs(rival.model.tones.back().frequency) - std::abs(best.model.tones.back().frequency);
        const double doubt = 8 * best.misfit / static_cast<double>(m_samples.size()) + 1e-9 * m_fit.misfit;
        return rival.misfit + (std::abs(rise) > 0.02 ? std::copysign(doubt, rise) : 0) < best.misfit;
    }

    /// Gaps give each tone aliases of almost its own height, so the fit decides among those.
    void addTones(std::vector<ToneCandidate> found, std::size_t mostTones) {
        const double sampleShare = static_cast<double>(m_samples.size()) / (m_samples.isReal ? 2 : 1);
        const double highest = found.front().power;
        for (bool isFirst = true; !found.empty() && found.front().power > 0.1 * highest; isFirst = false) {
            const ToneCandidate leader = found.front();
            ToneFit best = withTone(leader.frequency);
            for (std::size_t i = 1; i < std::min<std::size_t>(found.size(), 8); ++i) {
                if (found[i].power < 0.9 * leader.power)
                    break;
                if (ToneFit rival = withTone(found[i].frequency); isLikelier(rival, best))
                    best = std::move(rival);
            }
            const Tone& tone = best.model.tones.back();
            const double gain = m_fit.misfit - best.misfit;
            if (!isFirst && gain * sampleShare < 0.7 * leader.power)
                return; // It was an alias of a tone that has been taken out since.
            // A tone that the samples hardly see could be of any size in the gaps.
            if (!isFree(tone.frequency) || !(std::norm(tone.amplitude) * sampleShare < 4 * gain))
                return m_refused.push_back(leader.frequency);
            m_fit = std::move(best);
            if (m_fit.model.tones.size() == mostTones)
                return;
            std::erase_if(found, [&](const ToneCandidate& candidate) { return !isFree(candidate.frequency); });
        }
    }

    const Samples& m_samples;
    double m_resolution;
    double m_span;
    Index m_gridLength;
    Transform m_transform;
    ToneFit m_fit;
    std::vector<double> m_refused;
    Index m_driftPieces = 0;
    std::optional<double> m_fringe;
};

} // namespace

void spreadOnGrid(std::span<std::complex<double>> grid, double position, std::complex<double> value) {
    constexpr Index reach = 12;
    const Index nearest = std::llround(position);
    const double fraction = position - static_cast<double>(nearest);
    if (std::abs(fraction) < 1e-9) {
        grid[nearest] += value;
        return;
    }
    const double sine = std::sin(std::numbers::pi * fraction) / std::numbers::pi;
    for (Index point = std::max<Index>(0, nearest - reach); point <= nearest + reach && point < std::ssize(grid);
         ++point) {
        const double distance = position - static_cast<double>(point);
        const double fade = 1 - distance * distance / ((reach + 0.5) * (reach + 0.5));
        grid[point] += value * (((point - nearest) % 2 == 0 ? sine : -sine) / distance * fade * fade);
    }
}

std::complex<double> ToneModel::valueOf(const Tone& tone, double position) const {
    const std::complex<double> value = tone.amplitude * turnOf(tone.frequency * (position - centre));
    return isReal ? value.real() : value;
}

std::complex<double> ToneModel::valueAt(double position) const {
    std::complex<double> value = offset + slope * (position - centre);
    for (const Tone& tone : tones)
        value += valueOf(tone, position);
    return value;
}

ToneFit fitTones(const Samples& samples, double resolution, std::size_t mostTones) {
    return ToneFitter(samples, resolution).run(std::min<std::size_t>(mostTones, samples.size() / 8));
}

} // namespace fftx

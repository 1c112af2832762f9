#include "formats/gaps/ToneTrials.h"

#include <algorithm>

namespace fftx {
namespace {

/// Tones that show this share of their power at each other's frequency are fitted together.
constexpr double leastCoupling = 0.01;
constexpr std::size_t mostCoupledTones = 7;
/// Only the strongest tones repay the trial of each of their aliases.
constexpr std::size_t mostDoubtedTones = 10;

} // namespace

double ToneTrials::clearance(const ToneFit& fit, double frequency, std::size_t but) {
    double distance = std::abs(frequency);
    for (std::size_t other = 0; other < fit.model.tones.size(); ++other) {
        if (other != but)
            distance = std::min(distance, std::abs(frequency - fit.model.tones[other].frequency));
    }
    return distance;
}

std::vector<std::size_t> ToneTrials::groupOf(const ToneFit& fit, std::size_t index) const {
    const std::vector<SteadyTone>& tones = fit.model.tones;
    const auto coupling = [&](std::size_t other) {
        return m_periodogram.coupling(tones[index].frequency, tones[other].frequency);
    };
    std::vector<std::size_t> group{index};
    for (std::size_t other = 0; other < tones.size() && !m_periodogram.aliases().empty(); ++other) {
        if (other != index && coupling(other) > leastCoupling)
            group.push_back(other);
    }
    std::ranges::sort(group.begin() + 1, group.end(), std::greater(), coupling);
    group.resize(std::min(group.size(), mostCoupledTones));
    return group;
}

double ToneTrials::cycleOfGaps() const {
    const std::vector<PeriodogramTop>& aliases = m_periodogram.aliases();
    return !aliases.empty() && aliases.front().frequency > 4 * m_resolution ? aliases.front().frequency : 0;
}

bool ToneTrials::keepsTimeWithGaps(double frequency) const {
    return cycleOfGaps() > 0 && std::abs(std::remainder(frequency, cycleOfGaps())) < m_resolution / 2;
}

ToneFit ToneTrials::withToneAt(ToneFit fit, std::size_t index, double frequency, double hopeless) const {
    fit.model.tones[index].frequency = frequency;
    const std::vector<std::size_t> group = groupOf(fit, index);
    for (int step = 0; step < 3 && (step == 0 || fit.misfit < hopeless); ++step)
        fit.improve(m_samples, group);
    return fit;
}

bool ToneTrials::isSeen(const ToneFit& fit, std::size_t index, const ToneFit& before) const {
    const double frequency = fit.model.tones[index].frequency;
    const bool isInBand = std::abs(frequency) <= 0.5 + m_resolution && (frequency > 0 || !m_samples.isReal);
    const std::vector<std::size_t> group = groupOf(fit, index);
    bool areDistant = true;
    for (const std::size_t member : group) {
        const double place = fit.model.tones[member].frequency;
        const double distance = clearance(fit, place, member);
        if (distance < 0.9 * m_resolution)
            return false;
        areDistant &= distance > 4 * m_resolution && place < 0.5 - m_resolution;
    }
    const double energy = energyOfTones(fit);
    const double gain = before.misfit - fit.misfit;
    const double allowed = !areDistant        ? 4 * gain + 1e-3 * energy
                           : group.size() > 2 ? 60 * gain + 0.3 * energy
                                              : 60 * m_variation;
    return isInBand && energy - energyOfTones(before) < allowed;
}

bool ToneTrials::isLikelier(const ToneFit& rival, const ToneFit& best, std::size_t index) const {
    const SteadyTone& tone = best.model.tones[index];
    const double rise = std::abs(rival.model.tones[index].frequency) - std::abs(tone.frequency);
    const double doubt = chanceGain(best) + 1e-9 * energyOfTones({.model = {.tones = {tone}}});
    return rival.misfit + (std::abs(rise) > 2 * m_resolution ? std::copysign(doubt, rise) : 0) < best.misfit;
}

bool ToneTrials::isDoubted(std::size_t index) const {
    return index < mostDoubtedTones && !m_periodogram.aliases().empty();
}

void ToneTrials::tryAliases(ToneFit& fit, std::size_t index, const ToneFit& without) const {
    for (int hop = 0; hop < 100; ++hop) {
        const double from = fit.model.tones[index].frequency;
        const double hopeless = fit.misfit + 0.3 * (without.misfit - fit.misfit);
        bool hasMoved = false;
        for (const PeriodogramTop& alias : m_periodogram.aliases()) {
            for (const double moved : {from - alias.frequency, from + alias.frequency}) {
                const double frequency = m_periodogram.folded(moved);
                if (clearance(fit, frequency, index) < m_resolution)
                    continue;
                ToneFit rival = withToneAt(without, index, frequency, hopeless);
                if (isLikelier(rival, fit, index) && isSeen(rival, index, without)) {
                    hasMoved |= std::abs(rival.model.tones[index].frequency - from) > 0.2 / m_samples.span();
                    fit = std::move(rival);
                }
            }
        }
        if (!hasMoved)
            return;
    }
}

bool ToneTrials::reconsider(ToneFit& fit, std::size_t index) const {
    ToneFit without = fit;
    std::vector<std::size_t> others = groupOf(fit, index);
    others.erase(others.begin());
    without.silence(m_samples, index);
    for (int step = 0; step < 2; ++step)
        without.improve(m_samples, others);
    if (without.misfit > fit.misfit + 3 * chanceGain(fit) ||
        (!others.empty() && !isSeen(without, others.front(), fit))) {
        tryAliases(fit, index, without);
        return true;
    }
    fit = std::move(without);
    fit.model.tones.erase(fit.model.tones.begin() + static_cast<Index>(index));
    return false;
}

void ToneTrials::tryHarmonicsOfTheGaps(ToneFit& best) const {
    if (cycleOfGaps() == 0 || !m_samples.isReal)
        return;
    ToneFit trial = best;
    std::vector<SteadyTone>& tones = trial.model.tones;
    for (std::size_t index = tones.size(); index-- > 0;) {
        if (keepsTimeWithGaps(tones[index].frequency)) {
            trial.silence(m_samples, index);
            tones.erase(tones.begin() + static_cast<Index>(index));
        }
    }
    const auto cost = [price = 3 * chanceGain(best)](const ToneFit& fit) {
        return fit.misfit + price * static_cast<double>(fit.model.tones.size());
    };
    const std::size_t count = std::min(best.model.tones.size() - tones.size(), mostCoupledTones - 1);
    for (std::size_t harmonic = 1; count > 0 && harmonic <= count + 1; ++harmonic) {
        const double frequency = static_cast<double>(harmonic) * cycleOfGaps();
        const std::size_t index = tones.size();
        tones.emplace_back();
        ToneFit next = withToneAt(trial, index, frequency);
        if (frequency > 0.5 || !isSeen(next, index, trial))
            return;
        trial = std::move(next);
        if (cost(trial) < cost(best))
            best = trial;
    }
}

double ToneTrials::energyOfTones(const ToneFit& fit) const {
    double energy = 0;
    for (const SteadyTone& tone : fit.model.tones)
        energy += std::norm(tone.amplitude);
    return energy * static_cast<double>(m_samples.size()) / (m_samples.isReal ? 2 : 1);
}

double ToneTrials::chanceGain(const ToneFit& fit) const {
    return 4 * std::min(fit.misfit, fit.roughness() / 2) / static_cast<double>(m_samples.size());
}

} // namespace fftx

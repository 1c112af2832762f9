#include "formats/gaps/ToneSearch.h"

#include "formats/gaps/ToneTrials.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

ToneFit lineThrough(const Samples& samples) {
    ToneFit fit{{samples.isReal, samples.positions.front() + samples.span() / 2}, samples.values};
    fit.improve(samples, {});
    return fit;
}

class ToneSearch {
public:
    ToneSearch(const Samples& samples, const ToneLimits& limits)
        : m_samples(samples), m_limits(limits), m_resolution(limits.resolution), m_periodogram(samples),
          m_fit(lineThrough(samples)), m_trials(samples, m_periodogram, m_resolution, m_fit.misfit),
          m_drift(samples.size()) {}

    FoundTones run() {
        const double roundOff = 1e-22 * m_fit.misfit;
        double settled = m_fit.misfit;
        for (std::size_t round = 0; round < 2 * m_limits.mostTones + 16; ++round) {
            if (m_fit.model.tones.size() >= m_limits.mostTones || m_refused.size() >= 8 || !(m_fit.misfit > roundOff))
                break;
            const std::vector<double> powers = m_periodogram.powersOf(m_fit.residual);
            const std::vector<PeriodogramTop> tops = m_periodogram.highestTops(powers, 1);
            const PeriodogramTop highest = tops.empty() ? PeriodogramTop() : tops.front();
            // A drift has aliases too, which would pass for tones.
            if (std::abs(highest.frequency) < 2.5 * m_resolution && 32 * m_driftPieces < m_samples.size()) {
                m_driftPieces = std::max<Index>(1, 2 * m_driftPieces);
                m_fit.takeOutDrift(m_samples, m_driftPieces, m_drift);
            } else if (const std::vector<PeriodogramTop> found = candidates(powers, highest); !found.empty()) {
                addTones(found);
            } else {
                break;
            }
            // What takes little of the misfit has hardly disturbed the earlier tones.
            if (m_fit.misfit < 0.7 * settled)
                settled = settleTones();
        }
        if (m_fit.misfit < settled)
            settleTones();
        const std::vector<PeriodogramTop>& aliases = m_periodogram.aliases();
        return {std::move(m_fit), std::move(m_drift), aliases.empty() ? 0 : aliases.front().power};
    }

private:
    bool isFree(double frequency) const {
        return ToneTrials::clearance(m_fit, frequency) >= m_resolution &&
               std::ranges::none_of(m_refused,
                                    [&](double refused) { return std::abs(frequency - refused) < m_resolution; });
    }

    /// Whether a tone here would be the third of a cluster, which stands for one that changes.
    bool joinsCluster(double frequency) const {
        const std::vector<SteadyTone>& tones = m_fit.model.tones;
        for (std::size_t index = 0; index < tones.size(); ++index) {
            if (std::abs(frequency - tones[index].frequency) < 4 * m_resolution &&
                ToneTrials::clearance(m_fit, tones[index].frequency, index) < 4 * m_resolution)
                return true;
        }
        return false;
    }

    bool leadsTheHarmonicsOfTheGaps(const std::vector<double>& powers, const PeriodogramTop& top) const {
        bool leads = m_trials.keepsTimeWithGaps(top.frequency) && top.frequency < 3.5 * m_trials.cycleOfGaps();
        for (int step = 1; leads && step <= 64; ++step)
            leads = m_periodogram.powerAt(powers, top.frequency + step * m_trials.cycleOfGaps()) < 1.1 * top.power;
        return leads;
    }

    /// Significant tops that are free, and are not the aliases of something higher that cannot be a tone.
    std::vector<PeriodogramTop> candidates(const std::vector<double>& powers, const PeriodogramTop& highest) const {
        std::vector<PeriodogramTop> found;
        bool hasEnded = false;
        for (const PeriodogramTop& top : m_periodogram.significantTops(powers)) {
            const auto explains = [&](double source) {
                const double power = m_periodogram.powerAt(powers, source);
                const auto isSource = [&](const PeriodogramTop& other) {
                    return std::abs(other.frequency - m_periodogram.folded(source)) < m_resolution / 2;
                };
                return power > top.power && std::abs(top.frequency - source) > 3 * m_resolution &&
                       4 * m_periodogram.coupling(top.frequency, source) * power > top.power &&
                       std::ranges::none_of(found, isSource);
            };
            const bool isAlias =
                explains(highest.frequency) ||
                std::ranges::any_of(m_periodogram.aliases(), [&](const PeriodogramTop& alias) {
                    return explains(top.frequency - alias.frequency) || explains(top.frequency + alias.frequency);
                });
            const bool isTone = isFree(top.frequency) && !isAlias;
            hasEnded |= m_limits.onlyLines &&
                        (!isTone || joinsCluster(top.frequency) || (found.empty() && top.power < 0.9 * highest.power));
            // Only a fit can tell such a tone from the offset, however weak it is.
            if (isTone && (!hasEnded || (leadsTheHarmonicsOfTheGaps(powers, top) && !joinsCluster(top.frequency))))
                found.push_back(top);
            if (found.size() > 4 * m_limits.mostTones)
                break;
        }
        return found;
    }

    /// Each tone was fitted beside the leakage of the later ones. Returns the misfit.
    double settleTones() {
        m_trials.tryHarmonicsOfTheGaps(m_fit);
        for (int sweep = 0; sweep < 8; ++sweep) {
            const double before = m_fit.misfit;
            m_fit.takeOutDrift(m_samples, m_driftPieces, m_drift);
            std::vector<bool> isDone(m_fit.model.tones.size());
            for (std::size_t index = 0; index < isDone.size(); ++index) {
                if (isDone[index])
                    continue;
                const std::vector<std::size_t> group = m_trials.groupOf(m_fit, index);
                ToneFit improved = m_fit;
                improved.improve(m_samples, group);
                if (m_trials.isSeen(improved, index, m_fit))
                    m_fit = std::move(improved);
                for (const std::size_t member : group)
                    isDone[member] = true;
            }
            for (std::size_t index = 0; sweep == 0 && index < m_fit.model.tones.size();)
                index += !m_trials.isDoubted(index) || m_trials.reconsider(m_fit, index) ? 1 : 0;
            if (m_fit.misfit > 0.98 * before)
                break;
        }
        return m_fit.misfit;
    }

    /// Gaps give each tone aliases of almost its own height, so the fit decides among those.
    void addTones(std::vector<PeriodogramTop> found) {
        const double sampleShare = static_cast<double>(m_samples.size()) / (m_samples.isReal ? 2 : 1);
        const double highest = found.front().power;
        for (bool isFirst = true; !found.empty() && found.front().power > 0.1 * highest; isFirst = false) {
            const PeriodogramTop leader = found.front();
            const std::size_t index = m_fit.model.tones.size();
            ToneFit without = m_fit;
            without.model.tones.emplace_back();
            ToneFit best = m_trials.withToneAt(without, index, leader.frequency);
            // It may have been an alias of a tone that has been taken out since.
            if (!isFirst && (m_trials.groupOf(best, index).size() > 1 ||
                             (without.misfit - best.misfit) * sampleShare < 0.7 * leader.power))
                return;
            for (std::size_t i = 1; i < std::min<std::size_t>(found.size(), 8); ++i) {
                if (found[i].power < 0.9 * leader.power)
                    break;
                if (ToneFit rival = m_trials.withToneAt(without, index, found[i].frequency);
                    m_trials.isLikelier(rival, best, index))
                    best = std::move(rival);
            }
            if (m_trials.isDoubted(index))
                m_trials.tryAliases(best, index, without);
            if (!m_trials.isSeen(best, index, without))
                return m_refused.push_back(leader.frequency);
            m_fit = std::move(best);
            if (m_fit.model.tones.size() == m_limits.mostTones)
                return;
            std::erase_if(found, [&](const PeriodogramTop& top) { return !isFree(top.frequency); });
        }
    }

    const Samples& m_samples;
    ToneLimits m_limits;
    double m_resolution;
    Periodogram m_periodogram;
    ToneFit m_fit;
    ToneTrials m_trials;
    SignalValues m_drift;
    Index m_driftPieces = 0;
    std::vector<double> m_refused;
};

} // namespace

FoundTones findTones(const Samples& samples, ToneLimits limits) {
    limits.mostTones = std::min<std::size_t>(limits.mostTones, samples.size() / 8);
    return ToneSearch(samples, limits).run();
}

} // namespace fftx

#pragma once

#include "formats/gaps/Periodogram.h"
#include "formats/gaps/ToneModel.h"

#include <cmath>

namespace fftx {

/// Decides between a tone and its aliases, which gaps can make almost alike, by fitting each in turn.
class ToneTrials {
public:
    /// `variation` is the misfit of a straight line.
    ToneTrials(const Samples& samples, const Periodogram& periodogram, double resolution, double variation)
        : m_samples(samples), m_periodogram(periodogram), m_resolution(resolution), m_variation(variation) {}

    /// The distance from a frequency to DC and to every tone but one.
    static double clearance(const ToneFit& fit, double frequency, std::size_t but = SIZE_MAX);
    /// The tone, then those that the samples mix with it most.
    std::vector<std::size_t> groupOf(const ToneFit& fit, std::size_t index) const;
    /// The frequency at which the gaps recur, if the record holds several; else zero.
    double cycleOfGaps() const;
    bool keepsTimeWithGaps(double frequency) const;
    /// `fit` with a silent tone moved to a frequency and fitted. It stops early if the misfit is above `hopeless`.
    ToneFit withToneAt(ToneFit fit, std::size_t index, double frequency, double hopeless = HUGE_VAL) const;
    /// Whether the samples see enough of what `fit` adds to `before` around one tone. Else that could be of any size in
    /// the gaps. Close tones cancel in one gap by chance. Distant ones do only if the gaps keep time with them, as
    /// nights do with a daily cycle, and then little of the change may show.
    bool isSeen(const ToneFit& fit, std::size_t index, const ToneFit& before) const;
    /// Of two fits that differ in one tone. Where the samples cannot tell distant aliases apart, the slower wins.
    bool isLikelier(const ToneFit& rival, const ToneFit& best, std::size_t index) const;
    bool isDoubted(std::size_t index) const;
    /// Moves a tone from alias to alias while that fits better. An alias can be the higher top where it adds to that
    /// of another tone, or where the offset has taken most of the tone itself.
    void tryAliases(ToneFit& fit, std::size_t index, const ToneFit& without) const;
    /// Later tones may have shown this one to be an alias, or needless. Returns whether it stays.
    bool reconsider(ToneFit& fit, std::size_t index) const;
    /// A cycle that keeps time with the gaps has harmonics that are each other's aliases, and swapping one at a time
    /// may not lead from the wrong ones to the right. This tries the first few in their place.
    void tryHarmonicsOfTheGaps(ToneFit& best) const;

private:
    /// What the tones would amount to if they were measured apart and throughout.
    double energyOfTones(const ToneFit& fit) const;
    /// How much misfit a term that fits only noise may take. Slow wander is no such noise.
    double chanceGain(const ToneFit& fit) const;

    const Samples& m_samples;
    const Periodogram& m_periodogram;
    double m_resolution;
    double m_variation;
};

} // namespace fftx

#pragma once

#include "analysis/TonePowers.h"
#include "core/Progress.h"
#include "products/Measurement.h"

namespace fftx {

/// How pure a signal's strongest tone is. It comes from the samples themselves, so the window, the segments, padding
/// and the device make no difference.
struct MeasuredDistortion {
    enum class Obstacle { None, TooFewSamples, NoTone, UnderOneCycle, ToneChanges };

    Obstacle obstacle = Obstacle::None;
    TonePowers powers;
    /// Those that were measured, which leave out gaps and most of a very long signal; and all.
    Index samples = 0;
    Index totalSamples = 0;

    /// A sentence; empty if the rest holds.
    std::string problem() const;
    /// What a reader of the figures should know, each to follow a comma.
    std::vector<std::string> remarks() const;

    /// In decibels. THD is the harmonics over the fundamental, and the others are the fundamental over the rest.
    double thd() const;
    double snr() const;
    double sinad() const;
    double sfdr() const;
    /// (SINAD - 1.76) / 6.02, at the tone's own level and not corrected to full scale.
    double enob() const;
};

/// Why none of the result's signals can be measured; empty if they may.
std::string objectionToDistortion(const Result& result);

/// For one of signalsOf() a result that is withReadableSamples().
MeasuredDistortion measuredDistortion(const Result& result, const Shape& member, const Progress& progress = {});
/// The same from the values of a product::Distortion.
MeasuredDistortion distortionFrom(const Array& values);

/// Where a line lies on the result's frequency axis.
double frequencyOfLine(const Result& result, const TonePowers::Line& line);
/// The level that it has as a peak.
double levelOfLine(const Result& result, const TonePowers::Line& line, const LevelOptions& options);

} // namespace fftx

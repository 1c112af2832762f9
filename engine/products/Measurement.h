#pragma once

#include "analysis/Levels.h"
#include "analysis/Scale.h"
#include "jobs/Result.h"

// Calibrated levels of a forward transform, shared by the plots and the `spectrum` command.
namespace fftx {

struct LevelOptions {
    Scale scale = Scale::Raw;
    /// Averages the power of the segments, if there are any: Welch's method. The segment axis keeps length 1.
    bool averaged = true;
    /// For r2c, adds the negative frequencies' share to the stored half. Raw levels are never folded.
    bool oneSided = true;
    Average average = Average::Mean;

    bool operator==(const LevelOptions&) const = default;
};

/// A scale that relates each channel to another.
struct Relation {
    Scale scale = Scale::Transfer;
    /// Its position on the result's channel axis.
    Index reference = 0;

    bool operator==(const Relation&) const = default;
};

/// Whether plots show only the stored half, as they do for real data along one axis.
bool showsOneSide(const TransformSpec& spec);

LevelRule levelRule(const Result& result, const LevelOptions& options);
/// Bins like the output, without the segments that lie in a gap: they are NaN or, for an average, zero. A mean is made
/// up for them.
Array withoutEmptySegments(const Result& result, const Array& bins, bool forAverage, Average average = Average::Mean);
bool hasEmptySegments(const Result& result);
/// How many segments the mean takes in; the fewest, where channels differ.
Index averagedSegments(const Result& result);

/// "mean of 63 segments"
std::string describeAverage(const Result& result, Average average);

/// What levelRule() turns into levels: the output, or the part of the fold that stands for it.
Array binsToMeasure(const Result& result, const LevelOptions& options);
/// Linear levels, as float64, with the output's shape and each channel in its own unit. It needs `result.output` or
/// `result.fold`, whose columns then take the place of the segments.
Array measuredLevels(const Result& result, const LevelOptions& options);

/// The prepared samples behind an output, or a part of its batch, without padding or roll and times normScale(). They
/// come by way of the inverse and not from the data, so that they include what custom code has done.
Array samplesBehind(const ResolvedJob& job, const Array& output);

/// The factor that makes the magnitude of a bin, taken through `window`, the root of a two-sided level.
double twoSidedGain(const Result& result, Scale scale, const WindowSpec& window);
/// What folding in the negative frequency does to the root of a level.
double foldGainOf(const LevelOptions& options);

/// "Amplitude", "PSD", ...
std::string levelName(Scale scale);
/// The same, within a sentence.
std::string levelNoun(Scale scale);
/// "V", "V²/Hz", ... for samples in `dataUnit`. Unset takes the unit that all channels share, and else gives none.
std::string levelUnit(const Result& result, Scale scale, const std::optional<std::string>& dataUnit = {});
/// What a density is per: "/Hz", or "·µm²" for the two axes of an image; for an amplitude, "/√Hz" and "·µm".
std::string densitySuffix(const Result& result, bool isOfAmplitude = false);
/// "dB", "dBFS", "dB re 1 V²/Hz", ...
std::string decibelUnit(const Result& result, Scale scale, const std::optional<std::string>& dataUnit = {});
double levelInDecibels(double level, Scale scale);

/// The window's equivalent noise bandwidth along a transformed axis, in that axis's frequency unit.
double resolutionBandwidth(const Result& result, int axis);

/// The share of the strongest bin below which a bin may hold nothing but round-off.
double roundOffShare(const Result& result);

/// The transformed axes in ascending order.
std::vector<int> frequencyAxes(const Result& result);
/// The channel axis among the result's axes, or -1.
int channelAxisOf(const Result& result);
/// The label of a position on an axis, or else its number.
std::string positionLabel(const Axis& axis, Index position);

/// The result with another centre frequency on its last transformed axis; unset changes nothing.
Result withCentreFrequency(Result result, std::optional<double> centre);

} // namespace fftx

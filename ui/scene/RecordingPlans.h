#pragma once

#include "scene/Scene.h"

// The plots along time of a result whose segments were folded. Around a range, they show the whole recording.
namespace fftx {

/// Whether it is the fold of a signal that has no name, and so cannot be read again.
bool isLive(const Result& result);

PlotPlan recordingWaveformPlan(const Scene& scene);
PlotPlan recordingSpectrogramPlan(const Scene& scene);

/// "mean of 63 segments", and how much of the recording is still to be read.
std::string averageNote(const Scene& scene);

/// Makes a spectrogram follow the zoom of the waveform and, if both are shown, open on the same times.
void followWaveform(PlotPlan& spectrogram, const PlotPlan& waveform);

} // namespace fftx

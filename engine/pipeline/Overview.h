#pragma once

#include "pipeline/ComputedResult.h"

// Folds a long recording for viewing: the range that is selected, and all of the recording around it.
namespace fftx {

/// The result with those complete folds of an earlier one that are its own too.
Result withKnownFolds(Result result, const Result& earlier);

bool isWhollyFolded(const Result& result);

/// Gives what is not folded yet a sketch from a few of its segments, in a moment, on FFTW.
Result sketchRecording(Result result, const Progress& progress = {});

/// Completes the folds on `device`. `listener` gets the result as it fills in. Without one, nobody looks at
/// the recording around a range, and it is left out.
ComputedResult foldRecording(Pipeline& pipeline, Result result, const DeviceSettings& device,
                             const std::function<void(const Result&)>& listener = {}, const Progress& progress = {});

/// The settings with FFTW chosen if there is no GPU, and they name no library or device. For work that is not timed,
/// compiling for OpenCL would only keep the user waiting.
DeviceSettings untimedDevice(DeviceSettings settings, const Inventory& inventory);

/// Whether the plot can be drawn from a fold.
constexpr bool isShownOfFolds(PlotKind kind) {
    return kind == PlotKind::Input || kind == PlotKind::Spectrogram || kind == PlotKind::Magnitude;
}

/// As many as the widest plot can show.
inline constexpr Index overviewColumns = 2048;

} // namespace fftx

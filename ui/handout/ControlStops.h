#pragma once

#include "documents/Lesson.h"

namespace fftx {

/// The values at which a handout can show one control, the most useful first. The first is the step's own.
struct ControlStops {
    /// A slider's numbers, or the indices of a list's choices; -1 is a written value that the list lacks.
    std::vector<double> values;
    /// How many of the first no reader should miss: the ends, a few round ones, what the text names, and
    /// all of a few.
    std::size_t essential = 1;
    bool isList = false;
    /// Indices of a few others to show where the control cannot be worked, the most telling first.
    std::vector<std::size_t> telling;
};

std::vector<ControlStops> stopsOfControls(const LessonStep& step);

/// For each control, an index into its stops.
using StopIndices = std::vector<std::size_t>;

struct ControlledSettings {
    Settings settings;
    /// What each control reads: "10.5 Hz" or "Hann". Empty where another control has taken its effect away.
    std::vector<std::string> readings;
};

/// Throws Error if the settings refuse a value.
ControlledSettings settingsAtStops(const LessonStep& step, const std::vector<ControlStops>& stops,
                                   const StopIndices& indices);

/// The title of a list's stop.
std::string titleOfStop(const LessonControl& control, double value);
/// The number of a slider's stop: "−0.00005" or "2 × 10⁻⁹".
std::string numberOfStop(double value);

} // namespace fftx

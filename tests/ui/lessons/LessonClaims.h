#pragma once

#include "documents/Lesson.h"
#include "jobs/Result.h"

#include <gmock/gmock.h>

// What the lessons' own steps compute, so that a test fails if a lesson's settings stop bearing out its text.
namespace fftx {

/// The lesson is named by the start of its title, and steps count from 1.
const LessonStep& lessonStep(std::string_view title, int number);
/// The step's settings with its first slider, or another, at `value`.
Settings withSlider(const LessonStep& step, double value, std::size_t control = 0);

/// On FFTW, unless the settings name a library.
Job lessonJob(Settings settings);
Result lessonResult(const Settings& settings);

/// The real parts or the magnitudes of a trace, or of one row of an image.
std::vector<double> realRow(const Array& values, Index row = 0);
std::vector<double> magnitudeRow(const Array& values, Index row = 0);

} // namespace fftx

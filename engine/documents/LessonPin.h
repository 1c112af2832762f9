#pragma once

#include "documents/Lesson.h"
#include "documents/Pin.h"

namespace fftx {

/// The comparison of a step that has one, yet to be computed. It is hidden while nothing tells it from `current`.
Pin pinOfStep(const LessonStep& step, const Settings& current);

/// Whether the data is still the step's own, or of a kind that its controls choose. Its comparison is about no other.
bool hasDataOfStep(const LessonStep& step, const Settings& current);

/// Whether the step shows how long its transforms take.
bool showsTimes(const LessonStep& step);

} // namespace fftx

#pragma once

#include "documents/Lesson.h"

namespace fftx {

/// The files of resources/lessons, which are compiled into the program, in the order of their names.
const std::vector<Lesson>& builtInLessons();

} // namespace fftx

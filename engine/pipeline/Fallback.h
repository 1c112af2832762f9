#pragma once

#include "pipeline/Assignment.h"

namespace fftx {

/// What a library is asked to do with an assignment. One that fails to transform may still filter, and the reverse.
/// Describing goes by what is known of the transform, and proves nothing.
enum class Purpose { Transform, Describe, Filter, Fold };

/// Calls `work` with the assignment and then, while that fails on the device, with each of its alternatives, adding a
/// notice that says why. Libraries that are known to fail are passed over. If none works, throws the first error.
void withFallback(const Assignment& assignment, Purpose purpose, Hardware& hardware,
                  const std::function<void(const Assignment&)>& work);

} // namespace fftx

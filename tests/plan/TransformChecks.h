#pragma once

#include "support/Oracle.h"

namespace fftx {

/// The plain sums where they are affordable, else FFTW one precision higher.
Array expectedTransform(const Array& input, const TransformSpec& spec);

/// Transforms the input, which must not change, and returns the route.
Route expectCorrect(const TransformSpec& spec, const TransformOptions& options, const Array& input);
/// The same, on noise.
Route expectCorrect(const TransformSpec& spec, const TransformOptions& options = {});

/// Why this computer cannot run the library; empty if it can.
std::string whyUnavailable(Backend backend);

#define FFTX_SKIP_WITHOUT(backend)                                                                                     \
    do {                                                                                                               \
        if (const std::string problem = whyUnavailable(backend); !problem.empty())                                     \
            GTEST_SKIP() << problem;                                                                                   \
    } while (false)

} // namespace fftx

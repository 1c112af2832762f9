#pragma once

#include <fftexplorer/Array.h>

namespace fftx {

/// Both are NaN if either array holds NaN or Inf. Zero against zero is zero.
struct Deviation {
    double relativeL2 = 0;
    double maxAbs = 0;
};

/// Compares floating-point arrays of one shape. Also stores `actual - expected` in `difference`, unless that is null.
Deviation deviationOf(const Array& actual, const Array& expected, const Array& difference = {});

struct ValueSurvey {
    Index nanCount = 0;
    Index infiniteCount = 0;
    /// The largest finite real or imaginary part.
    double peak = 0;
};
ValueSurvey surveyValues(const Array& array);

} // namespace fftx

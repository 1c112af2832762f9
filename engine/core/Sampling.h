#pragma once

#include <fftexplorer/Array.h>

#include <string>
#include <vector>

namespace fftx {

/// How a Dataset's evenly spaced values came from samples with gaps or uneven times.
struct Sampling {
    /// For a figure: "true times, 17% measured".
    std::string note;
    /// For a paper, to follow "The data were": "interpolated linearly across 59 missing values".
    std::string method;
    /// The shape of the values: what was measured, and NaN in the gaps.
    Array measured;
    /// The shape of the values: the best estimate of the signal itself. The values differ from it in their noise, which
    /// is weighted so that the spectrum has the right level.
    Array filled;
    /// The samples as they were read; null if the user asked for the grid itself.
    Array rows;
    /// Where each row of a table lies on the first axis, in steps; empty if there is one row for each step.
    std::vector<double> rowPositions;
    /// Null, or uint8 with the shape of the job's segments but a length of 1 along them: 1 where one lies in a gap.
    Array emptySegments;
};

} // namespace fftx

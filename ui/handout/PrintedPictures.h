#pragma once

#include "handout/StepPlotter.h"

namespace fftx {

/// What stands in for a step's controls on paper.
struct PrintedPictures {
    /// The first control at another value. Its view keeps only the plots that this changes, and the lines.
    struct Variant {
        std::string reading;
        StepView view;
    };

    StepView main;
    /// At most three, in the order of the control, each unlike the rest.
    std::vector<Variant> variants;
    /// The scales that they share.
    Zoom held;
};

/// The result needs the plotter for as long as it is used.
PrintedPictures printedPicturesOf(StepPlotter& plotter);

} // namespace fftx

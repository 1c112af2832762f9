#pragma once

#include "pages/filter/FilterScene.h"
#include "scene/Picture.h"

namespace fftx {

/// A plot of the Filter page, ready to show.
struct Shot {
    FilterPlot plot;
    PicturePointer picture;
    /// The picture before the gain was laid over it.
    PicturePointer bare;
    /// Of an image, for the cursor: a frame for each layer, and the gain's.
    std::vector<Frame> frames;
    Frame gain;
};

struct ShotOrder {
    FilterPlot plot;
    Viewport viewport;
    /// The plot's latest shot. What the filter's settings cannot change is taken from it if it still fits.
    std::shared_ptr<const Shot> previous;
};

struct Shots {
    /// One for each order.
    std::vector<std::shared_ptr<const Shot>> shots;
    FilterReport report;
    /// For the filter and the frames, without colouring them.
    double milliseconds = 0;
};

/// Asks the pipeline for all the frames at once, and makes the pictures. It blocks; any thread may call it. The input's
/// order, if there is one, comes first, so that the result can share its range.
Shots takeShots(Pipeline& pipeline, const FilterJob& job, const std::vector<ShotOrder>& orders,
                const Progress& progress);

} // namespace fftx

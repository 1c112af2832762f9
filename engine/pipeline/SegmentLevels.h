#pragma once

#include "core/Source.h"
#include "pipeline/Pipeline.h"
#include "products/Measurement.h"

namespace fftx {

/// The levels of every segment of a folded result, in pieces that follow each other in C order. It reads the data
/// again, a range at a time.
void forEachSegmentLevels(Pipeline& pipeline, const Result& result, LevelOptions options, const BlockVisitor& visit,
                          const Progress& progress = {}, Index levelsInAPiece = Index{1} << 21);

} // namespace fftx

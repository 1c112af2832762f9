#pragma once

#include "backends/Library.h"

namespace fftx {

/// Estimate plans at once, and always alike, so that a result repeats to the last bit. Measure tries algorithms for at
/// most fftwMeasureSeconds. Recall plans at once with what Measure has learnt.
enum class FftwPlanner { Estimate, Measure, Recall };
inline constexpr double fftwMeasureSeconds = 1;

std::shared_ptr<Library> makeFftw(FftwPlanner planner);
std::string fftwVersion();

/// The threads that FFTW gets for this many points: all cores, unless starting them would cost more than they save.
/// Zero cores means this computer's.
int fftwThreadCount(Index points, int cores = 0);

/// What Measure has learnt, as text for one precision. Text that FFTW does not recognise is ignored.
std::string exportFftwWisdom(Precision precision);
void importFftwWisdom(Precision precision, const std::string& wisdom);

std::unique_ptr<PassPlan> planFftw(const Pass& pass, FftwPlanner planner, int threads);

/// A cache-friendly plan for large passes of several axes, made of estimated ones. Its c2r overwrites the input.
bool suitsBlockedFftw(const Pass& pass);
std::unique_ptr<PassPlan> planBlockedFftw(const Pass& pass);

} // namespace fftx

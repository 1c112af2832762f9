#pragma once

#include "fold/FoldJob.h"
#include "jobs/Result.h"
#include "settings/SettingFields.h"

#include <gtest/gtest.h>

namespace fftx {

class ClCompute;

/// On FFTW, unless the settings name another library.
Job jobOver(const Array& values, const SettingTexts& texts);
/// The job folded on FFTW.
Result foldedResultOf(const Job& job, const FoldRequest& request = {});

/// Small, with any type, channels, slice, overlap, detrending, window, roll and padding.
Job randomFoldJob(unsigned seed);
/// Against plain sums in long double, which owe nothing to the fold.
testing::AssertionResult matchesDirectSums(const Fold& fold, const Job& job);
/// Every array and count, to this relative error.
testing::AssertionResult foldsAgree(const Fold& actual, const Fold& expected, double limit);
/// Whether our own kernels, with FFTW between them, give the host's fold.
testing::AssertionResult foldKernelsAgree(const std::shared_ptr<ClCompute>& device, const Job& job,
                                          Index batchSegments);

} // namespace fftx

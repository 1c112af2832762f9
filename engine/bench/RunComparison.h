#pragma once

#include "bench/RowMatching.h"

#include <cmath>
#include <string>
#include <vector>

namespace fftx {

/// The first four are also verdicts on whole runs, and come in the order in which they decide one.
enum class BenchChange { Broken, Slower, Faster, Same, Mended, NotTimed, OnlyOld, OnlyNew };
constexpr auto enumNames(BenchChange) {
    return nameList("broken", "slower", "faster", "same", "mended", "not-timed", "only-old", "only-new");
}

/// A new time over an old one.
struct TimeRatio {
    double value = NAN;
    /// Noise may explain any value from the reciprocal of this up to it.
    double noise = NAN;

    BenchChange change() const {
        return value > noise ? BenchChange::Slower : value < 1 / noise ? BenchChange::Faster : BenchChange::Same;
    }
};

struct ComparedRow : RowPair {
    BenchChange change = BenchChange::NotTimed;
    /// NaN unless both rows are ok.
    TimeRatio ratio;
    /// Its error has more than doubled, but is still within the limit.
    bool isLessAccurate = false;
};

/// The cases of one library on one device that both runs timed.
struct ComparedLibrary {
    /// With the device, if there are several.
    std::string name;
    const BenchRow* first = nullptr;
    Index cases = 0;
    TimeRatio geometricMean;
};

/// It points into the two runs, and must not outlive them.
struct RunComparison {
    const BenchResults* before = nullptr;
    const BenchResults* after = nullptr;
    bool namesDevices = false;
    std::vector<ComparedRow> rows;
    std::vector<ComparedLibrary> libraries;
    /// NotTimed if no case has a time in both, and none broke.
    BenchChange verdict = BenchChange::NotTimed;

    bool isRegression() const { return verdict == BenchChange::Broken || verdict == BenchChange::Slower; }
    Index count(BenchChange change) const;
    /// "clFFT", or "clFFT on NVIDIA H100" if a run has several devices.
    std::string libraryName(const BenchRow& row) const;
};

RunComparison compareRuns(const BenchResults& before, const BenchResults& after);

} // namespace fftx

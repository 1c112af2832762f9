#pragma once

#include "analysis/Frame.h"
#include "core/Progress.h"
#include "jobs/FilterJob.h"
#include "products/PeakMeasurement.h"
#include "settings/ViewSettings.h"

#include <variant>

// The kinds of product. Each holds all that its values depend on besides its inputs, which derive() gets as arrays.
// To add one, declare it here and list it in ProductKind.
namespace fftx {

/// The prepared input, the output, or the output minus the higher-precision reference (zero where not checked).
enum class Stage { Input, Output, Difference };

/// Each has the four axes of a Stack. The spectrum and the gain of real data hold only half of the x axis. The gain
/// has a batch of one unless the strongest coefficients are kept; for a kernel, it is the size of the frequency
/// response over its peak.
enum class FilterStage { Input, Spectrum, Gain, Result, Difference, Lender, Kernel };
constexpr auto enumNames(FilterStage) {
    return nameList("input", "spectrum", "gain", "result", "difference", "lender", "kernel");
}

/// Whether both give the same values. Arrays are compared by identity, which is safe as they never change.
bool isSameWork(const Job& a, const Job& b);
bool isSameWork(const FilterJob& a, const FilterJob& b);
bool isSameWork(const Result& a, const Result& b);

/// A job that many products refer to.
template <class Work>
struct Shared {
    std::shared_ptr<const Work> work;

    const Work& operator*() const { return *work; }
    const Work* operator->() const { return work.get(); }
    bool operator==(const Shared& other) const { return work == other.work || isSameWork(*work, *other.work); }
};

/// A result's settings and calibration, without its stages.
using Meaning = Shared<Result>;
Meaning meaningOf(Result result);

namespace product {

using Inputs = std::vector<Array>;

/// A product that only rescales its input has the frames of that input, rescaled. It is then never computed whole.
struct Rescaling {
    /// Positive.
    double gain = 1;
    bool isOfMagnitude = false;
    bool isSquared = false;
};

// These four have no inputs. Only a pipeline can supply a job's or a filter's stage.

struct Given {
    Array values;

    Array derive(const Inputs&) const { return values; }
    bool operator==(const Given& other) const { return values.isSameView(other.values); }
};

struct Transformed {
    Shared<Job> job;
    Stage stage = Stage::Output;

    bool operator==(const Transformed&) const = default;
};

struct Filtered {
    Shared<FilterJob> job;
    FilterStage stage = FilterStage::Result;

    bool operator==(const Filtered&) const = default;
};

/// A long recording at full resolution, of which a frame reads only its own range: the levels of the segments, in the
/// shape of the output, or without `levels` the samples. It runs on FFTW, and has no whole array.
struct Reread {
    Meaning of;
    std::optional<LevelOptions> levels;

    /// Reread.cpp
    Frame frame(const FrameRequest& request, const Progress& progress) const;
    bool operator==(const Reread&) const = default;
};

// LevelKinds.cpp

/// measuredLevels() of the input, which has the shape of the result's output.
struct Levels {
    Meaning of;
    LevelOptions options;

    Array derive(const Inputs& inputs) const;
    std::optional<Rescaling> rescaling() const;
    bool operator==(const Levels&) const = default;
};

/// The input, scaled so that each bin's magnitude is its level, or the root of a power.
struct LevelledBins {
    Meaning of;
    LevelOptions options;

    Array derive(const Inputs& inputs) const;
    std::optional<Rescaling> rescaling() const;
    bool operator==(const LevelledBins&) const = default;
};

/// The input times a positive factor for each position on an axis, or one for all.
struct Scaled {
    int axis = 0;
    std::vector<double> factors;

    Array derive(const Inputs& inputs) const;
    std::optional<Rescaling> rescaling() const;
    bool operator==(const Scaled&) const = default;
};

/// One value: the largest finite magnitude in a part of the input.
struct Strongest {
    std::vector<Slice> part;

    Array derive(const Inputs& inputs) const;
    bool operator==(const Strongest&) const = default;
};

/// The magnitudes of some elements of the input.
struct Picked {
    std::vector<Shape> elements;

    Array derive(const Inputs& inputs) const;
    bool operator==(const Picked&) const = default;
};

// BandPower.cpp

/// binPowersOf() the input, which is the result's output.
struct PowersOfBins {
    Meaning of;

    Array derive(const Inputs& inputs) const;
    bool operator==(const PowersOfBins&) const = default;
};

/// bandPowers() of the input, which is PowersOfBins.
struct BandPowers {
    Meaning of;
    double low = 0;
    double high = 0;

    Array derive(const Inputs& inputs) const;
    bool operator==(const BandPowers&) const = default;
};

// Distortion.cpp

/// measuredDistortion() of one signal, for distortionFrom(). It has no inputs, as it reads the data's own samples.
struct Distortion {
    Meaning of;
    Shape member;

    Array derive(const Inputs& inputs) const;
    bool operator==(const Distortion&) const = default;
};

// Relations.cpp

/// crossSums() of the input, which is the result's output. Without an input, the data is read and transformed again.
struct CrossSums {
    Meaning of;
    Index reference = 0;

    Array derive(const Inputs& inputs) const;
    bool operator==(const CrossSums&) const = default;
};

/// relatedBins() of the input, which is CrossSums.
struct Related {
    Meaning of;
    Scale scale = Scale::Transfer;

    Array derive(const Inputs& inputs) const;
    bool operator==(const Related&) const = default;
};

// SectionKinds.cpp. Each of these is a plane, or a line as one row, in displayed order; see analysis/Profiles.h.

struct Sum {
    Section section;
    int axis = 0;
    Quantity quantity = Quantity::Real;

    Array derive(const Inputs& inputs) const;
    bool operator==(const Sum&) const = default;
};

struct RadialAverage {
    Section section;
    std::vector<double> steps;
    bool arePowers = false;

    Array derive(const Inputs& inputs) const;
    bool operator==(const RadialAverage&) const = default;
};

struct LineProfile {
    Section section;
    std::vector<double> steps;
    double degrees = 0;

    Array derive(const Inputs& inputs) const;
    bool operator==(const LineProfile&) const = default;
};

/// A plane of the input, summed along the direction at right angles to `degrees`, as one row. With that row as a
/// second input, its transform.
struct Projection {
    Section section;
    std::vector<double> steps;
    double degrees = 0;

    Array derive(const Inputs& inputs) const;
    bool operator==(const Projection&) const = default;
};

/// Its inputs are the bins and their strongest; or related bins, their highest coherence, and the coherence itself.
struct UnwrappedPhase {
    Section section;
    double roundOff = 0;
    Index anchor = 0;

    Array derive(const Inputs& inputs) const;
    bool operator==(const UnwrappedPhase&) const = default;
};

/// The first input's levels minus the second's. Decibels stop at round-off, so that two empty bins do not differ.
struct LevelDifference {
    std::vector<Section> sections;
    bool isInDecibels = false;
    bool arePowers = false;
    double roundOff = 0;

    Array derive(const Inputs& inputs) const;
    bool operator==(const LevelDifference&) const = default;
};

// ShownKinds.cpp

/// The input, a spectrum, with its phases taken about another sample than the first.
struct Recentred {
    /// For each axis: that sample, and the length of the transform.
    Shape origin;
    Shape lengths;
    /// The share of the strongest bin that is round-off.
    double roundOff = 0;

    /// What multiplies a bin, for one axis.
    std::complex<double> turnAt(int axis, Index bin) const;
    Array derive(const Inputs& inputs) const;
    bool operator==(const Recentred&) const = default;
};

/// A window function as one row, rising from the least value of these traces of the input to the greatest.
struct WindowOutline {
    WindowSpec window;
    Index length = 1;
    std::vector<Section> traces;

    Array derive(const Inputs& inputs) const;
    bool operator==(const WindowOutline&) const = default;
};

// SignalKinds.cpp

/// partialSum() of the input, which is the result's output.
struct Rebuilt {
    Meaning of;
    Index terms = 0;

    Array derive(const Inputs& inputs) const;
    bool operator==(const Rebuilt&) const = default;
};

/// The input, a stage of this filter, with NaN where its data was not measured. The filter bridges the gaps, but what
/// it makes of them was never there.
struct WithGaps {
    Shared<FilterJob> job;

    Array derive(const Inputs& inputs) const;
    bool operator==(const WithGaps&) const = default;
};

/// rankedPeaks() of the input, which is the result's output; or with a relation, relatedPeaks() of CrossSums.
struct Peaks {
    Meaning of;
    LevelOptions options;
    int count = 0;
    Shape batch;
    std::optional<Relation> relation;

    Array derive(const Inputs& inputs) const;
    /// Throws ErrorCode::BadData unless `values` is what derive() gives.
    std::vector<MeasuredPeak> listOf(const Array& values) const;
    bool operator==(const Peaks&) const = default;
};

// WorkingKinds.cpp

/// One signal of the input wound round a circle at `cycles` across its length.
struct Wound {
    Section section;
    double cycles = 0;
    Index count = 0;

    Array derive(const Inputs& inputs) const;
    bool operator==(const Wound&) const = default;
};

/// The centre of mass of that winding, at `count` frequencies from `low` to `high` cycles.
struct Centroids {
    Section section;
    double low = 0;
    double high = 0;
    Index count = 0;

    Array derive(const Inputs& inputs) const;
    bool operator==(const Centroids&) const = default;
};

/// The rotating arrows that add up to one signal.
struct Phasors {
    Meaning of;
    Section section;
    Index count = 0;

    Array derive(const Inputs& inputs) const;
    bool operator==(const Phasors&) const = default;
};

/// The values of a radix-2 transform of one signal, with a row for each stage.
struct Butterflies {
    Section section;
    bool isInverse = false;

    Array derive(const Inputs& inputs) const;
    bool operator==(const Butterflies&) const = default;
};

// SampleKinds.cpp

/// One signal of the input, `factor` times as finely, from its samples alone.
struct Reconstructed {
    Section section;
    Reconstruction method = Reconstruction::Sinc;
    Index factor = 1;

    Array derive(const Inputs& inputs) const;
    bool operator==(const Reconstructed&) const = default;
};

/// A generated signal at `factor` points for each of its samples. It has no inputs.
struct Continuous {
    Meaning of;
    Section section;
    Index factor = 1;

    Array derive(const Inputs& inputs) const;
    bool operator==(const Continuous&) const = default;
};

// Energy.cpp

/// The energy of one signal, summed over its samples and over its bins. Its inputs are those two; given only
/// the bins, it prepares the samples itself.
struct Energies {
    Meaning of;
    Shape member;

    Array derive(const Inputs& inputs) const;
    bool operator==(const Energies&) const = default;
};

} // namespace product

using ProductKind =
    std::variant<product::Given, product::Transformed, product::Filtered, product::Reread, product::Levels,
                 product::LevelledBins, product::Scaled, product::Strongest, product::Picked, product::PowersOfBins,
                 product::BandPowers, product::Distortion, product::CrossSums, product::Related, product::Sum,
                 product::RadialAverage, product::LineProfile, product::UnwrappedPhase, product::LevelDifference,
                 product::Rebuilt, product::WithGaps, product::Peaks, product::Recentred, product::WindowOutline,
                 product::Wound, product::Centroids, product::Phasors, product::Butterflies, product::Reconstructed,
                 product::Continuous, product::Energies, product::Projection>;

} // namespace fftx

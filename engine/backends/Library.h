#pragma once

#include "compute/Compute.h"
#include "core/Lengths.h"

namespace fftx {

/// A length, with its stride on each side in that side's elements.
struct Dim {
    Index length = 1;
    Index inStride = 1;
    Index outStride = 1;
};

/// One call of an FFT library. Both arrays start at the start of their buffers.
struct Pass {
    Kind kind = Kind::C2C;
    Direction direction = Direction::Forward;
    Precision precision = Precision::Single;
    /// Slowest first, none of length 1. Lengths are those of the real side; the last one is halved.
    std::vector<Dim> axes;
    /// Slowest first, merged where possible; may be empty.
    std::vector<Dim> batch;
    bool inPlace = false;
    bool planarIn = false;
    bool planarOut = false;
    /// The input is scratch, which the library may overwrite.
    bool mayDestroyInput = false;
    long double scale = 1;

    /// Custom code with the whole array's layout on its side, from which a callback finds the indices.
    struct Callback {
        ElementCode code;
        Layout layout;
    };
    std::optional<Callback> pre;
    std::optional<Callback> post;

    /// The batch axes, then the transformed ones.
    Layout inLayout() const;
    Layout outLayout() const;
    DType inType() const;
    DType outType() const;
    Index pointCount() const;
    Index batchCount() const;
    /// The one batch axis; without any, a batch of 1 whose strides step over the whole array.
    Dim singleBatch() const;
    /// The size of the whole pass as complex values.
    Index complexBytes() const;
    /// Whether the scale is the 1/N of an inverse transform, which libraries apply exactly.
    bool hasInverseScale() const;
    /// Whether both sides have the same strides or, for real data, each row lies where its half spectrum will.
    bool suitsInPlace() const;
};

class PassPlan {
public:
    virtual ~PassPlan() = default;
    /// Returns without waiting where the Compute has a queue. In place, both are the same memory.
    virtual void enqueue(const Memory& in, const Memory& out) = 0;
};

/// An FFT library on one Compute. It says what it can do and plans that; the planner builds everything else on top.
class Library {
public:
    virtual ~Library() = default;

    virtual Backend backend() const = 0;
    virtual const std::shared_ptr<Compute>& compute() const = 0;
    /// Options other than the defaults, in words.
    virtual std::string tuning() const { return {}; }
    /// What repeats the library with its options; empty for one that Backend::Auto never chooses.
    virtual std::string tuningId() const { return {}; }
    /// The same with all that it would choose for this one pass.
    virtual std::string tuningIdFor(const Pass&) const { return tuningId(); }

    /// Throws ErrorCode::Unsupported for work that no route should attempt.
    virtual void requireFeasible(const TransformSpec&) const {}
    /// The most axes in a pass that has one of this length.
    virtual int maxRankWith(Index) const { return 3; }
    /// Why no pass of this kind can have such an axis, as in "has the prime factor 17"; empty if one can.
    virtual std::string lengthProblem(Index length, Kind kind, bool isHalved, Precision precision) const = 0;
    /// A length from `least` on that it transforms quickly.
    virtual Index convolutionLength(Index least) const { return nextPowerOfTwo(least); }
    /// Whether it runs the pass, whose rank and lengths are fine. A packed pass, out of place, with one batch axis and
    /// expendable input must be accepted.
    virtual bool accepts(const Pass& pass) const = 0;
    /// Whether it may put two rows of such a pass through one complex transform.
    virtual bool pairsRealRows(Kind) const { return false; }
    /// Whether it applies a scale other than 1 exactly.
    virtual bool appliesScale(const Pass&) const { return false; }
    virtual bool runsCallbacks(const Pass&) const { return false; }
    /// Whether it uses hardware twiddles or its own chirp-z here, which triples the error limit.
    virtual bool isCoarse(const Pass&) const { return false; }
    /// An allowance for the memory that it allocates itself.
    virtual Index scratchBytes(const Pass& pass) const = 0;
    /// The same for the largest one of its buffers, which must not pass the device's largest allocation.
    virtual Index largestScratchBytes(const Pass& pass) const { return scratchBytes(pass); }

    virtual std::unique_ptr<PassPlan> plan(const Pass& pass) = 0;
    /// Puts the latest plan's kernels in the disk cache, from where later plans take them.
    virtual void keepLatestBinaries() {}
    /// The OpenCL source of the pass's kernels; empty for libraries that have none.
    virtual std::string kernelSource(const Pass&) { return {}; }
};

} // namespace fftx

#pragma once

#include "compute/Compute.h"
#include "core/Progress.h"
#include "filter/FilterSettings.h"
#include "filter/Stack.h"

namespace fftx {

class ClCompute;

/// How a bin a of one spectrum and the bin b of another make a new one. A bin of round-off has no phase to give.
enum class BinRule {
    Correlate, ///< a conj(b)
    Magnitude, ///< |a|
    Phase,     ///< b / |b|, or zero for round-off
    Swap,      ///< |a| b / |b|, or |a| for round-off
};

/// A packed array on a Compute.
struct Tensor {
    BufferPtr buffer;
    Stack stack;
};

/// What filters compute besides FFTs, on one Compute and for one type of sample. Calls need not wait for the work.
/// Where a second operand has a batch of one, it serves every member of the first's.
class Operators {
public:
    virtual ~Operators() = default;

    /// to[i] = from[i - shift] along each axis, for samples.
    virtual void gather(const Tensor& from, const Tensor& to, Triple shift, Boundary boundary) = 0;
    /// to[i] = sum over k of taps[k] from[i + k - lead], for samples.
    virtual void correlate(const Tensor& from, const Tensor& taps, const Tensor& to, Triple lead, Boundary boundary,
                           const Progress& progress) = 0;
    virtual void subtract(const Tensor& a, const Tensor& b, const Tensor& to) = 0;

    /// Gains are real.
    virtual void applyGain(const Tensor& bins, const Tensor& gain, const Tensor& to) = 0;
    /// Also adds, for each axis longer than one, the outer product of its line in `ramps` and its face in `heights`.
    /// Both tables hold x, then y, then z; `heights` skips axes of length one. A face is the stack without that axis.
    virtual void applyGainWithRamps(const Tensor& bins, const Tensor& gain, const Tensor& ramps, const Tensor& heights,
                                    const Tensor& to) = 0;
    /// Bins of `b` no larger than `roundOff` count as round-off. `to` may be `a`.
    virtual void combine(BinRule rule, const Tensor& a, const Tensor& b, const Tensor& to, double roundOff) = 0;
};

std::unique_ptr<Operators> makeHostOperators(DType sampleType);
std::unique_ptr<Operators> makeClOperators(std::shared_ptr<ClCompute> device, DType sampleType);

} // namespace fftx

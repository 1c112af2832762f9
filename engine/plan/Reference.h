#pragma once

#include "core/Progress.h"
#include "plan/Measures.h"

#include <fftexplorer/Transform.h>

namespace fftx {

/// 2^-23 or 2^-52.
double epsilonOf(Precision precision);

/// False for double where long double has no more digits, as on 32-bit ARM. The reference is then as wrong as the
/// result.
bool hasWiderReference(Precision precision);
inline constexpr std::string_view narrowReferenceNote =
    "On this system long double is no wider than double, so the reference is no better than the result.";

class Compute;

/// The pass limit on relative L2 error: 2 eps sqrt(log2 N), at least 2 eps, and three times that if `isCoarse`.
double errorLimit(const TransformSpec& spec, bool isCoarse);

/// What FFTW makes of a transform's own input, one precision higher. Of a large batch, only the first transforms.
class Reference {
public:
    /// Custom code runs round FFTW as kernels on `codeDevice`, in the transform's precision.
    Reference(const TransformSpec& spec, const Array& input, Compute* codeDevice, const Progress& progress);

    /// Leaves `fftwRelativeL2` at zero.
    ErrorReport judge(const Array& output, bool isCoarse) const;
    /// The relative L2 error of FFTW in the transform's precision.
    double fftwError() const;
    /// The output minus the reference; zero where there is no reference.
    Array difference(const Array& output) const;

private:
    Array runFftw(Precision precision) const;

    TransformSpec m_spec;
    Compute* m_codeDevice;
    /// The part that is checked.
    TransformSpec m_part;
    std::vector<Slice> m_slices;
    /// After the pre code.
    Array m_input;
    Array m_expected;
};

} // namespace fftx

#include "plan/Reference.h"

#include "analysis/Accuracy.h"
#include "backends/fftw/Fftw.h"
#include "core/Layouts.h"
#include "core/Spec.h"
#include "plan/Runner.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

Array withCode(const Array& values, DType dtype, const std::optional<ElementCode>& code, Compute* device) {
    if (!code)
        return values;
    const Array rounded = values.copy(dtype, nearestOrder(values.layout()));
    return remapped(*device, rounded, {.to = receivedStorage(rounded), .code = code});
}

} // namespace

double epsilonOf(Precision precision) {
    return std::ldexp(1.0, precision == Precision::Single ? -23 : -52);
}

bool hasWiderReference(Precision precision) {
    // Tried, because emulators and the x87's control word can take digits that the type claims to have.
    volatile long double sum = 1;
    sum = sum + 0x1p-60L;
    return precision == Precision::Single || sum != 1;
}

double errorLimit(const TransformSpec& spec, bool isCoarse) {
    return (isCoarse ? 3 : 1) * 2 * epsilonOf(spec.precision) *
           std::sqrt(std::max(1.0, std::log2(static_cast<double>(pointCount(spec)))));
}

Reference::Reference(const TransformSpec& spec, const Array& input, Compute* codeDevice, const Progress& progress)
    : m_spec(spec), m_codeDevice(codeDevice), m_part(spec), m_slices(spec.shape.size()) {
    // About a second of FFTW's work; long double has no vector instructions.
    const Index budget = Index{1} << (spec.precision == Precision::Single ? 25 : 22);
    for (int axis = 0; axis < input.rank(); ++axis) {
        if (isTransformed(spec, axis))
            continue;
        Index& length = m_part.shape[axis];
        length = std::clamp<Index>(budget / (elementCount(m_part.shape) / length), 1, length);
        m_slices[axis].stop = length;
    }
    m_part.code = {};
    m_part.hermitianInput = false;
    progress.report("Computing the reference");
    m_input = withCode(input.sliced(m_slices), spec.inputType(), preCodeOf(spec), codeDevice);
    m_expected = runFftw(spec.precision == Precision::Single ? Precision::Double : Precision::Extended);
}

Array Reference::runFftw(Precision precision) const {
    TransformSpec spec = m_part;
    spec.precision = precision;
    return withCode(transformOnce(makeFftw(FftwPlanner::Estimate), spec, m_input), m_spec.outputType(),
                    postCodeOf(m_spec), m_codeDevice);
}

ErrorReport Reference::judge(const Array& output, bool isCoarse) const {
    const Deviation deviation = deviationOf(output.sliced(m_slices), m_expected);
    const double limit = errorLimit(m_spec, isCoarse);
    return {.relativeL2 = deviation.relativeL2,
            .maxAbs = deviation.maxAbs,
            .limit = limit,
            .pass = deviation.relativeL2 <= limit,
            .checkedTransforms = batchCount(m_part),
            .totalTransforms = batchCount(m_spec)};
}

double Reference::fftwError() const {
    return deviationOf(runFftw(m_spec.precision), m_expected).relativeL2;
}

Array Reference::difference(const Array& output) const {
    Array result = Array::zeros(output.dtype(), output.shape(), nearestOrder(output.layout()));
    deviationOf(output.sliced(m_slices), m_expected, result.sliced(m_slices));
    return result;
}

} // namespace fftx

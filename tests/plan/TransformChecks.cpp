#include "plan/TransformChecks.h"

#include "core/Lengths.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "pipeline/Hardware.h"

#include <algorithm>
#include <numeric>

namespace fftx {

Array expectedTransform(const Array& input, const TransformSpec& spec) {
    if (elementCount(spec.shape) * std::reduce(spec.shape.begin(), spec.shape.end()) < 20'000'000)
        return directDft(input, spec);
    TransformSpec higher = spec;
    higher.precision = spec.precision == Precision::Single ? Precision::Double : Precision::Extended;
    return Transform(higher, {.backend = Backend::Fftw}).run(input);
}

Route expectCorrect(const TransformSpec& spec, const TransformOptions& options, const Array& input) {
    SCOPED_TRACE(formatShape(spec.shape) + " " + nameOf(spec.kind) + " " + nameOf(spec.precision));
    const Array before = input.copy(input.dtype());
    Transform transform(spec, options);
    const Array output = transform.run(input);
    const bool hasLargePrime =
        std::ranges::any_of(normalized(spec).axes, [&](int axis) { return largestPrimeFactor(spec.shape[axis]) > 13; });
    const bool isCoarse = transform.route() == Route::ChirpZ || options.twiddles == Twiddles::Hardware ||
                          (hasLargePrime && options.backend != Backend::Fftw && options.backend != Backend::Direct);
    EXPECT_TRUE(meetsLimit(output, expectedTransform(before, spec), spec, isCoarse));
    EXPECT_EQ(relativeError(input, before), 0) << "the input changed";
    return transform.route();
}

Route expectCorrect(const TransformSpec& spec, const TransformOptions& options) {
    return expectCorrect(spec, options, seededNoise(spec.inputType(), spec.inputShape()));
}

std::string whyUnavailable(Backend backend) {
    return backend == Backend::Fftw ? "" : Hardware::inventory().backends.at(static_cast<int>(backend)).problem;
}

} // namespace fftx

#include "core/Layouts.h"
#include "plan/TransformChecks.h"

#include <numeric>

// The cases of gpyfft's test suite, on clFFT, held to this project's error limit.
namespace fftx {
namespace {

Array rampFor(const TransformSpec& spec) {
    std::vector<double> values(elementCount(spec.shape));
    std::iota(values.begin(), values.end(), 0);
    return Array::wrap(values.data(), spec.shape).copy(spec.inputType());
}

void expectRampCorrect(const TransformSpec& spec, Placement placement = Placement::OutOfPlace) {
    EXPECT_EQ(expectCorrect(spec, {.placement = placement}, rampFor(spec)), Route::Native);
}

Array weighted(const Array& values, const std::vector<double>& weights) {
    Array result = values.copy(DType::ComplexLongDouble);
    for (std::size_t i = 0; i < weights.size(); ++i)
        result.data<std::complex<long double>>()[i] *= weights[i];
    return result;
}

TEST(GpyfftCases, Complex1D) {
    expectRampCorrect({.shape = {32}}, Placement::InPlace);
    expectRampCorrect({.shape = {32}});
    expectRampCorrect({.shape = {32}, .precision = Precision::Double}, Placement::InPlace);
}

TEST(GpyfftCases, Real) {
    expectRampCorrect({.shape = {32}, .kind = Kind::R2C});
    // gpyfft halves the first axis listed, so its (1, 0) is NumPy's (0, 1).
    for (const Precision precision : {Precision::Single, Precision::Double})
        expectRampCorrect({.shape = {64, 32}, .axes = {0, 1}, .kind = Kind::R2C, .precision = precision});
}

TEST(GpyfftCases, Batched2D) {
    expectRampCorrect({.shape = {4, 64, 32}, .axes = {-1, -2}});
    expectRampCorrect({.shape = {4, 5, 64, 32}, .axes = {-1, -2}});
}

TEST(GpyfftCases, Callbacks) {
    const std::vector<double> weights{2, 1, 0.5, 3, 1, 2, 4, 0.25};
    const std::string weighting = "v *= user[i0 * n1 + i1];";
    const TransformSpec plain{.shape = {2, 4}};
    const Array input = seededNoise(DType::Complex64, plain.shape);
    EXPECT_TRUE(meetsLimit(Transform({.shape = {2, 4}, .code = {weighting, "", weights}}).run(input),
                           directDft(weighted(input, weights), plain), plain));
    EXPECT_TRUE(meetsLimit(Transform({.shape = {2, 4}, .code = {"", weighting, weights}}).run(input),
                           weighted(directDft(input, plain), weights), plain));
}

} // namespace
} // namespace fftx

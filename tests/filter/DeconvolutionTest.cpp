#include "FilterCases.h"
#include "core/DTypes.h"
#include "core/Text.h"
#include "formats/FilterFiles.h"
#include "pipeline/StreamedFilter.h"

#include <numbers>

namespace fftx {
namespace {

/// The sum of the values against one wave of a periodic grid, with their origin at `centre`.
std::complex<double> waveSum(const Array& values, const Shape& bin, const Shape& grid, const Shape& centre, int sign) {
    std::complex<double> sum;
    Shape at(grid.size());
    do {
        double turns = 0;
        for (std::size_t axis = 0; axis < grid.size(); ++axis)
            turns += double(bin[axis] * (at[axis] - centre[axis]) % grid[axis]) / double(grid[axis]);
        sum += values.value(at) * std::polar(1.0, sign * 2 * std::numbers::pi * turns);
    } while (advance(at, values.shape()));
    return sum;
}

Shape centreOfKernel(const Array& kernel) {
    Shape centre = kernel.shape();
    for (Index& length : centre)
        length /= 2;
    return centre;
}

/// Wiener's formula, by direct sums.
Array wienerByDefinition(const Array& data, const Array& kernel, double ratio) {
    const Shape& grid = data.shape();
    const Shape origin(grid.size());
    double peak = 0;
    const Array response = tabulated(grid, [&](const Shape& bin) {
        const std::complex<double> value = waveSum(kernel, bin, grid, centreOfKernel(kernel), -1);
        peak = std::max(peak, std::norm(value));
        return value;
    });
    const Array bins = tabulated(grid, [&](const Shape& bin) {
        const std::complex<double> h = response.value(bin);
        return waveSum(data, bin, grid, origin, -1) * (1 + ratio) * std::conj(h) / (std::norm(h) + ratio * peak);
    });
    return tabulated(grid, [&](const Shape& at) { return waveSum(bins, at, grid, origin, 1) / double(data.size()); });
}

/// A slope, a wave and a step, none of which repeats with the data or stops at its ends.
double sceneAt(const Shape& at) {
    const auto x = double(at.back());
    const double y = at.size() > 1 ? double(at.front()) : 0;
    return 5 + 0.01 * x + 0.02 * y + std::sin(0.5 * x + 0.3 * y + 1) + (x + y > 12 ? 1 : 0);
}

/// A part of that scene after all of it was blurred.
Array croppedBlur(const Shape& shape, const Array& kernel) {
    const Shape centre = centreOfKernel(kernel);
    return tabulated(shape,
                     [&](const Shape& at) {
                         std::complex<double> sum;
                         Shape tap(shape.size());
                         Shape from = at;
                         do {
                             for (std::size_t axis = 0; axis < shape.size(); ++axis)
                                 from[axis] = at[axis] - tap[axis] + centre[axis];
                             sum += kernel.value(tap) * sceneAt(from);
                         } while (advance(tap, kernel.shape()));
                         return sum;
                     })
        .copy(DType::Float32);
}

class DeconvolutionTest : public FilterCases {};

TEST_P(DeconvolutionTest, WrappedItIsWienersFormula) {
    const std::tuple<DType, Shape, Shape> cases[] = {
        {DType::Float64, {24}, {4}}, {DType::Float32, {7, 10}, {2, 3}}, {DType::Complex64, {9}, {20}}};
    for (const auto& [dtype, shape, kernelShape] : cases) {
        const Array data = seededNoise(dtype, shape);
        const Array kernel = seededNoise(dtype, kernelShape, 3);
        EXPECT_LT(relativeError(filtered(data, {{"kernel", "k.npy"}, {"noise-ratio", "0.003"}}, kernel),
                                wienerByDefinition(data, kernel, 0.003)),
                  precisionOf(dtype) == Precision::Single ? 2e-6 : 1e-14)
            << formatShape(shape);
    }
}

TEST_P(DeconvolutionTest, ExtendedItRestoresACropUpToItsEdges) {
    // The second and the last are long enough to be solved on strips.
    for (const Shape& shape : {Shape{50}, Shape{700}, Shape{20, 26}, Shape{300, 14}}) {
        const Array kernel = tabulated(Shape(shape.size(), 5), [&](const Shape& at) {
                                 return (1.0 + double(at.back())) / (shape.size() == 1 ? 15 : 75);
                             }).copy(DType::Float64);
        const Array blurred = croppedBlur(shape, kernel);
        const Array sharp = tabulated(shape, sceneAt);
        const auto errorWith = [&](const char* boundary) {
            const SettingTexts texts{{"kernel", "k.npy"}, {"noise-ratio", "1e-4"}, {"boundary", boundary}};
            return relativeError(filtered(blurred, texts, kernel), sharp);
        };
        const double error = errorWith("extend");
        EXPECT_LT(error, relativeError(blurred, sharp) / 2) << formatShape(shape);
        EXPECT_LT(error, errorWith("wrap") / 4) << formatShape(shape);
    }
}

TEST_P(DeconvolutionTest, EachChannelKeepsItsLevel) {
    const Array levels = tabulated({3, 40}, [](const Shape& at) { return 100.0 * double(at[0]); }).copy(DType::Float32);
    const SettingTexts texts{{"operation", "deconvolve"}, {"kernel", "box:7"}, {"boundary", "extend"}, {"axes", "1"}};
    EXPECT_LT(relativeError(filtered(levels, texts), levels), 2e-6);
}

TEST_P(DeconvolutionTest, AKernelOfZerosIsRefused) {
    const Array zeros = Array::zeros(DType::Float32, {3});
    EXPECT_EQ(errorCodeOf([&] {
                  filtered(seededNoise(DType::Float32, {16}), {{"kernel", "k.npy"}, {"noise-ratio", "1"}}, zeros);
              }),
              ErrorCode::BadData);
}

TEST_P(DeconvolutionTest, AComplexGeneratedKernelSpansTheFilteredAxis) {
    const Array impulses =
        tabulated({2, 16}, [](const Shape& at) { return at[1] == 8 ? 1.0 : 0; }).copy(DType::Float32);
    const FilterJob job = jobFor(impulses, {{"kernel", "generated:4:tone:frequency=1,complex=1"}, {"axes", "1"}});
    const Array expected = tabulated({2, 16}, [](const Shape& at) {
        return std::polar(at[1] >= 6 && at[1] < 10 ? 1.0 : 0, std::numbers::pi * double(at[1] - 6) / 2);
    });
    EXPECT_LT(relativeError(run(loadFilterJob(job.job, job.settings)).result, expected), 2e-6);
}

INSTANTIATE_TEST_SUITE_P(Filter, DeconvolutionTest, testing::Values(Backend::Fftw, Backend::Direct), filterCaseName);

TEST(DeconvolutionOfLongSignals, IsNotCutIntoBlocks) {
    FilterJob job{{plainDataset(Array::zeros(DType::Float32, {1 << 18}))}, {.operation = FilterOperation::Deconvolve}};
    EXPECT_THAT(filterStreamingOf(job).obstacle, testing::HasSubstr("whole spectrum"));
}

} // namespace
} // namespace fftx

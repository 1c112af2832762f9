#include "FilterCases.h"
#include "core/DTypes.h"
#include "core/Text.h"

#include <random>

namespace fftx {
namespace {

/// scipy.ndimage's convolve or correlate, as a plain sum over arrays of one rank.
Array slidingSum(const Array& data, const Array& kernel, Boundary boundary, bool correlates) {
    Shape tap(kernel.rank());
    Shape source(kernel.rank());
    return tabulated(data.shape(), [&](const Shape& position) {
        std::complex<double> sum;
        do {
            bool isOutside = false;
            for (int axis = 0; axis < data.rank(); ++axis) {
                const Index length = data.shape()[axis];
                const Index offset = tap[axis] - kernel.shape()[axis] / 2;
                const Index index = position[axis] + (correlates ? offset : -offset);
                isOutside |= index < 0 || index >= length;
                source[axis] = boundary == Boundary::Wrap ? (index + 1000 * length) % length
                                                          : std::clamp<Index>(index, 0, length - 1);
            }
            if (!isOutside || boundary != Boundary::Zero)
                sum += data.value(source) * (correlates ? std::conj(kernel.value(tap)) : kernel.value(tap));
        } while (advance(tap, kernel.shape()));
        return sum;
    });
}

Array outerProductKernel(DType dtype, const Shape& shape) {
    const Array lines = seededNoise(dtype, {std::ssize(shape), std::ranges::max(shape)}, 7);
    return tabulated(shape,
                     [&](const Shape& position) {
                         std::complex<double> weight = 1;
                         for (Index axis = 0; axis < std::ssize(shape); ++axis)
                             weight *= lines.value({axis, position[axis]});
                         return weight;
                     })
        .copy(dtype);
}

Array arrayOfValues(const Shape& shape, std::vector<double> values) {
    return Array::wrap(values.data(), shape).copy(DType::Float64);
}

class ConvolutionTest : public FilterCases {
protected:
    void expectEveryWay(DType dtype, const Shape& shape, const Shape& kernelShape, const std::string& axes = {}) {
        const Array data = seededNoise(dtype, shape);
        const Array kernel = outerProductKernel(dtype, kernelShape);
        for (const Boundary boundary : {Boundary::Zero, Boundary::Clamp, Boundary::Wrap}) {
            for (const std::string operation : {"convolve", "correlate"}) {
                const Array expected = slidingSum(data, kernel, boundary, operation == "correlate");
                for (const std::string method : {"fft", "direct", "separable"}) {
                    const SettingTexts texts{{"operation", operation},
                                             {"kernel", "k.npy"},
                                             {"axes", axes},
                                             {"method", method},
                                             {"boundary", nameOf(boundary)}};
                    EXPECT_LT(relativeError(filtered(data, texts, kernel), expected),
                              precisionOf(dtype) == Precision::Single ? 2e-6 : 4e-15)
                        << operation << " " << formatShape(shape) << " " << nameOf(dtype) << " with "
                        << formatShape(kernelShape) << " by " << method << ", " << nameOf(boundary);
                }
            }
        }
    }
};

TEST_P(ConvolutionTest, AllMethodsMatchTheSumForOddAndEvenKernels) {
    expectEveryWay(DType::Float32, {13, 10}, {3, 4});
    expectEveryWay(DType::Float32, {13, 10}, {2, 5});
}

TEST_P(ConvolutionTest, KernelsMayExceedATileAndTheData) {
    expectEveryWay(DType::Float32, {9, 7}, {18, 35});
    expectEveryWay(DType::Float32, {10, 131}, {2, 3});
    expectEveryWay(DType::Float32, {40}, {270});
}

TEST_P(ConvolutionTest, VolumesBatchesAndThinDataWork) {
    expectEveryWay(DType::Float32, {4, 5, 6}, {3, 2, 3});
    expectEveryWay(DType::Float32, {6, 5, 3}, {3, 2, 1}, "1,0");
    expectEveryWay(DType::Float32, {1, 12}, {3, 4});
}

TEST_P(ConvolutionTest, ComplexDoubleDataWorks) {
    expectEveryWay(DType::Complex128, {7, 9}, {4, 3});
}

TEST_P(ConvolutionTest, AnEvenKernelIsCentredAsInSciPy) {
    // scipy.ndimage.convolve([0, 0, 1, 0, 0], [1, 2], mode="constant"), and correlate.
    const Array impulse = arrayOfValues({5}, {0, 0, 1, 0, 0}).copy(DType::Float32);
    const Array kernel = arrayOfValues({2}, {1, 2});
    EXPECT_LT(relativeError(filtered(impulse, {{"kernel", "k"}}, kernel), arrayOfValues({5}, {0, 1, 2, 0, 0})), 1e-6);
    EXPECT_LT(relativeError(filtered(impulse, {{"kernel", "k"}, {"operation", "correlate"}}, kernel),
                            arrayOfValues({5}, {0, 0, 2, 1, 0})),
              1e-6);
}

TEST_P(ConvolutionTest, NamedKernelsHaveTheirTextbookWeights) {
    const Array data = seededNoise(DType::Float32, {13, 10});
    const auto expectWeights = [&](const std::string& name, const Array& weights, bool isSeparable) {
        const FilterAnswer answer = run(jobFor(data, {{"kernel", name}, {"method", "direct"}}));
        EXPECT_LT(relativeError(answer.result, slidingSum(data, weights, Boundary::Zero, false)), 1e-6) << name;
        EXPECT_EQ(answer.report.kernelIsSeparable, isSeparable) << name;
    };
    expectWeights("sobel", arrayOfValues({3, 3}, {1, 0, -1, 2, 0, -2, 1, 0, -1}), true);
    expectWeights("sobel-y", arrayOfValues({3, 3}, {1, 2, 1, 0, 0, 0, -1, -2, -1}), true);
    expectWeights("laplacian", arrayOfValues({3, 3}, {0, 1, 0, 1, -4, 1, 0, 1, 0}), false);
    expectWeights("box:2", arrayOfValues({2, 2}, {0.25, 0.25, 0.25, 0.25}), true);
    const double sum = 1 + 2 * std::exp(-2) + 2 * std::exp(-8);
    expectWeights("gaussian:0.5",
                  tabulated({5, 5},
                            [&](const Shape& at) {
                                return std::exp(-2.0 * double((at[0] - 2) * (at[0] - 2) + (at[1] - 2) * (at[1] - 2))) /
                                       sum / sum;
                            }),
                  true);
}

TEST_P(ConvolutionTest, EachChannelCorrelatesWithItself) {
    const Array data = seededNoise(DType::Float32, {2, 6, 5});
    for (const Boundary boundary : {Boundary::Zero, Boundary::Clamp, Boundary::Wrap}) {
        const Array result =
            filtered(data, {{"operation", "autocorrelate"}, {"axes", "1,2"}, {"boundary", nameOf(boundary)}});
        for (const Slice channel : {Slice{0, 1}, Slice{1, 2}}) {
            const Array own = data.sliced({channel});
            EXPECT_LT(relativeError(result.sliced({channel}), slidingSum(own, own, boundary, true)), 2e-6);
        }
    }
}

TEST_P(ConvolutionTest, UnfitKernelsAreRefused) {
    const Array data = seededNoise(DType::Float32, {13, 10});
    const auto codeOf = [&](const SettingTexts& texts, const Array& kernel = {}) {
        return errorCodeOf([&] { filtered(data, texts, kernel); });
    };
    EXPECT_EQ(codeOf({{"kernel", "disc:5"}, {"method", "separable"}}), ErrorCode::Unsupported);
    EXPECT_EQ(codeOf({{"kernel", "k"}}, seededNoise(DType::Float32, {3})), ErrorCode::Usage);
    EXPECT_EQ(codeOf({{"kernel", "k"}, {"axes", "1"}}, seededNoise(DType::Float32, {3, 3})), ErrorCode::Usage);
    EXPECT_EQ(codeOf({{"kernel", "k"}}, arrayOfValues({1, 2}, {1, NAN})), ErrorCode::BadData);
    EXPECT_EQ(codeOf({{"kernel", "gaussian:1e90"}}), ErrorCode::TooLarge);
}

TEST_P(ConvolutionTest, TimingComparesTheMethodsAndLeavesTheResult) {
    const FilterJob job = jobFor(seededNoise(DType::Float32, {13, 10}), {{"kernel", "laplacian"}});
    const Array before = run(job).result;
    using enum ConvolutionMethod;
    const auto times =
        m_pipeline->filter(job, {.comparesMethods = true, .methodsToTime = {Fft, Direct, Separable}}).report.times;
    ASSERT_EQ(times.size(), 3U);
    EXPECT_GT(times[1].time.runs, 0);
    EXPECT_GT(times[1].gap, 0);
    EXPECT_LT(times[1].gap, 1e-6);
    EXPECT_EQ(times[2].obstacle, "not separable");
    EXPECT_EQ(relativeError(run(job).result, before), 0);
}

INSTANTIATE_TEST_SUITE_P(Filter, ConvolutionTest, testing::Values(Backend::Fftw, Backend::Direct), filterCaseName);

using ConvolutionOnLibraryTest = ConvolutionTest;

TEST_P(ConvolutionOnLibraryTest, SeededCasesMatchTheSum) {
    std::mt19937 random(5); // NOLINT(cert-msc32-c,cert-msc51-cpp)
    for (const DType dtype : {DType::Float32, DType::Float64, DType::Complex64, DType::Complex128}) {
        const auto length = [&](Index most) { return 2 + static_cast<Index>(random() % most); };
        expectEveryWay(dtype, {length(40), length(200)}, {length(20), length(40)});
        expectEveryWay(dtype, {3, length(3000)}, {1, length(300)}, "1");
    }
}

INSTANTIATE_TEST_SUITE_P(LargeFilter, ConvolutionOnLibraryTest,
                         testing::Values(Backend::Fftw, Backend::ClFft, Backend::VkFft), filterCaseName);

} // namespace
} // namespace fftx

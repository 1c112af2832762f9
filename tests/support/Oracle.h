#pragma once

#include <fftexplorer/Transform.h>
#include <gtest/gtest.h>

// Answers that owe nothing to the engine's planner or to any FFT library.
namespace fftx {

/// Uniform in [-0.5, 0.5).
Array seededNoise(DType dtype, const Shape& shape, unsigned seed = 1, Order order = Order::C);

/// What NumPy's fftn, ifftn, rfftn or irfftn returns, as plain sums in long double.
Array directDft(const Array& input, const TransformSpec& spec);

double relativeError(const Array& actual, const Array& expected);

/// Whether `actual` is within the error limit of `expected`. Chirp-z is coarse.
testing::AssertionResult meetsLimit(const Array& actual, const Array& expected, const TransformSpec& spec,
                                    bool isCoarse = false);

/// The code of the Error that `action` throws, if it throws one.
template <class Action>
std::optional<ErrorCode> errorCodeOf(Action action) {
    try {
        action();
    } catch (const Error& error) {
        return error.code();
    }
    return std::nullopt;
}

} // namespace fftx

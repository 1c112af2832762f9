#pragma once

#include "core/DTypes.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace fftx {

template <class Value>
Value conjugateOf(Value value) {
    if constexpr (isComplexValue<Value>)
        return std::conj(value);
    else
        return value;
}

/// Linear prediction, fitted by Burg's method, which cannot grow exponentially. It continues tones and trends as they
/// are, and lets noise die away. `Value` is double or its complex.
template <class Value>
class Predictor {
public:
    /// The samples that lead up to an end of the data. Those of its start are reversed and conjugated.
    using End = std::vector<Value>;

    /// One model for all the ends, which have one length.
    Predictor(const std::vector<End>& ends, Index mostWeights)
        : m_doubted(std::min<Index>(8, std::ssize(ends.front()) / 16)) {
        std::vector<End> forward;
        std::minstd_rand random; // Unseeded, so that the same data gives the same result.
        for (const End& end : ends) {
            const Value mean = meanOf(end);
            double spread = 0;
            for (const Value value : end)
                spread = std::max(spread, std::abs(value - mean));
            // Without a trace of noise, very smooth data earns weights so large that their round-off explodes.
            for (Value& value : forward.emplace_back(end.begin() + m_doubted, end.end() - m_doubted))
                value += 1e-7 * spread * (static_cast<double>(random()) * 0x1p-30 - 1) - mean;
        }
        std::vector<End> backward = forward;
        const Index length = std::ssize(forward.front());
        for (Index order = 1; order <= std::min(mostWeights, std::ssize(ends.front()) / 3); ++order) {
            Value product{};
            double power = 0;
            for (std::size_t i = 0; i < ends.size(); ++i) {
                const Value* f = forward[i].data() + order;
                for (const Value *b = backward[i].data(), *last = b + length - order; b < last; ++f, ++b) {
                    product += *f * conjugateOf(*b);
                    power += std::norm(*f) + std::norm(*b);
                }
            }
            m_usualError = std::sqrt(power / static_cast<double>(2 * std::ssize(ends) * (length - order)));
            if (!std::isnormal(power))
                break;
            const Value reflection = -2.0 * product / power;
            for (std::size_t i = 0; i < ends.size(); ++i) {
                Value* f = forward[i].data() + order;
                for (Value *b = backward[i].data(), *last = b + length - order; b < last; ++f, ++b) {
                    const Value old = *f;
                    *f += reflection * *b;
                    *b += conjugateOf(reflection) * old;
                }
            }
            m_weights.insert(m_weights.begin(), Value{});
            const End lower = m_weights;
            for (Index k = 0; k <= order; ++k)
                m_weights[k] += reflection * conjugateOf(lower[order - k]);
        }
    }

    Index order() const { return std::ssize(m_weights) - 1; }

    double usualError() const { return m_usualError; }

    /// A sample less what the order() samples before it predict. All have had their mean removed.
    Value errorAt(const Value* sample) const {
        return std::transform_reduce(m_weights.begin(), m_weights.end(), sample - order(), Value{});
    }

    /// The end with `count` more samples. Its own last few are held near their prediction, or a lone spike there would
    /// pass for the start of something.
    End continued(End end, Index count) const {
        const Index known = std::ssize(end);
        const Value mean = meanOf(end);
        for (Value& value : end)
            value -= mean;
        end.resize(known + count);
        for (Index i = known - m_doubted; i < known + count; ++i) {
            const Value error = errorAt(&end[i]);
            if (const double allowed = i < known ? 4 * m_usualError : 0; std::abs(error) > allowed)
                end[i] -= error * (1 - allowed / std::abs(error));
            // What has died away would go on as denormals, which are slow.
            if (std::abs(end[i]) < 1e-200)
                end[i] = 0;
        }
        for (Value& value : end)
            value += mean;
        return end;
    }

    static Value meanOf(const End& end) {
        return std::reduce(end.begin(), end.end()) / static_cast<double>(end.size());
    }

private:
    /// How many samples at an end are kept out of the fit.
    Index m_doubted;
    /// Of the prediction error, the oldest sample's first.
    End m_weights{Value(1)};
    double m_usualError = 0;
};

} // namespace fftx

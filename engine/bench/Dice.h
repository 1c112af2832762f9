#pragma once

#include <fftexplorer/Array.h>

#include <random>

namespace fftx {

/// The standard fixes the generator's numbers but not those of its distributions, so none is used.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : m_engine(seed) {}

    Index below(Index count) { return static_cast<Index>(m_engine() % static_cast<std::uint64_t>(count)); }
    bool oneIn(Index count) { return below(count) == 0; }
    template <class Value>
    Value pick(std::initializer_list<Value> values) {
        return values.begin()[below(std::ssize(values))];
    }

private:
    std::mt19937_64 m_engine;
};

} // namespace fftx

#pragma once

#include "fold/WideVectors.h"

#include <fftexplorer/Array.h>

#include <array>

// The loops that a fold spends its time in. Complex values are pairs of numbers, and `count` counts numbers.
namespace fftx::loops {

/// Sums are kept in this many lanes, since a compiler may not reorder them itself.
inline constexpr Index sumLanes = 32;

/// The sums of `termAt(i)` over even and over odd i.
template <class Sum, class Term>
std::array<Sum, 2> alternateSums(Index count, const Term& termAt) {
    std::array<Sum, 2> result{};
    withWideVectors([=, &result] {
        Sum lanes[sumLanes]{};
        Index i = 0;
        for (; i + sumLanes <= count; i += sumLanes) {
            for (Index lane = 0; lane < sumLanes; ++lane)
                lanes[lane] += termAt(i + lane);
        }
        for (Index lane = 0; lane < sumLanes; ++lane)
            result[lane % 2] += lanes[lane];
        for (; i < count; ++i)
            result[i % 2] += termAt(i);
    });
    return result;
}

template <class Body>
void forEachIndex(Index count, const Body& body) {
    withWideVectors([=] {
        const Body local = body; // Which no store can alias.
        for (Index i = 0, end = count; i < end; ++i)
            local(i);
    });
}

/// `to = (from - offset) * weights`, for samples of one or two parts.
template <class Real>
void weigh(const Real* from, std::array<Real, 2> offset, const Real* weights, Index parts, Index count, Real* to) {
    if (parts == 1 || offset[0] == offset[1])
        return forEachIndex(count, [=](Index i) { to[i] = (from[i] - offset[0]) * weights[i]; });
    forEachIndex(count / 2, [=](Index i) {
        const Real re = (from[2 * i] - offset[0]) * weights[2 * i];
        const Real im = (from[2 * i + 1] - offset[1]) * weights[2 * i + 1];
        to[2 * i] = re;
        to[2 * i + 1] = im;
    });
}

/// The same with complex weights and a complex result.
template <class Real>
void weighInComplex(const Real* from, std::array<Real, 2> offset, const Real* weights, Index parts, Index count,
                    Real* to) {
    if (parts == 1)
        return forEachIndex(count, [=](Index i) {
            const Real re = (from[i] - offset[0]) * weights[2 * i];
            const Real im = (from[i] - offset[0]) * weights[2 * i + 1];
            to[2 * i] = re;
            to[2 * i + 1] = im;
        });
    forEachIndex(count / 2, [=](Index i) {
        const Real x = from[2 * i] - offset[0];
        const Real y = from[2 * i + 1] - offset[1];
        const Real re = x * weights[2 * i] - y * weights[2 * i + 1];
        const Real im = y * weights[2 * i] + x * weights[2 * i + 1];
        to[2 * i] = re;
        to[2 * i + 1] = im;
    });
}

/// Keeps the power of each bin, and adds and holds it.
template <class Real>
void takePowers(const Real* bins, Index binCount, Real* powers, Real* sums, Real* maxima) {
    forEachIndex(binCount, [=](Index i) {
        const Real power = bins[2 * i] * bins[2 * i] + bins[2 * i + 1] * bins[2 * i + 1];
        const Real highest = maxima[i];
        powers[i] = power;
        sums[i] += power;
        maxima[i] = power > highest ? power : highest;
    });
}

template <class Real>
void addAndHold(const Real* powers, Index count, Real* sums, Real* maxima) {
    forEachIndex(count, [=](Index i) {
        const Real power = powers[i];
        const Real highest = maxima[i];
        sums[i] += power;
        maxima[i] = power > highest ? power : highest;
    });
}

template <class From, class To>
void add(const From* values, Index count, To* sums) {
    forEachIndex(count, [=](Index i) { sums[i] += static_cast<To>(values[i]); });
}

template <class From, class To>
void hold(const From* values, Index count, To* maxima) {
    forEachIndex(count, [=](Index i) {
        const auto value = static_cast<To>(values[i]);
        const To highest = maxima[i];
        maxima[i] = value > highest ? value : highest;
    });
}

} // namespace fftx::loops

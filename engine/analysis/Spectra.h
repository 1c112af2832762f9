#pragma once

#include "signal/SignalSpec.h"

#include <cmath>
#include <numbers>

namespace fftx {

/// Unpadded transforms in one layout, scaled so that a complex tone on a bin reads its amplitude.
struct Spectra {
    /// Packed complex128 of shape (members, segments, stored bins). A member's level is the RMS of its segments.
    Array bins;
    /// Of the transformed axes.
    Shape lengths;
    /// The data was real, so only half of the last axis is stored.
    bool isReal = false;
    /// What the samples were multiplied by, along each axis.
    std::vector<WindowSpec> windows;
    /// For each axis, the bins 0 to length / 2 of its window's own spectrum, with a top of 1, as far as they hold
    /// anything. They are real, as the window is symmetric.
    std::vector<std::vector<double>> windowBins;
    /// Set where `bins` are only the levels of many segments of a trace, whose phases are gone. It is float64 of shape
    /// (members, 2 * length), with their levels at every half bin.
    Array halfBins;
    /// Those levels are maxima, and not means.
    bool areHeld = false;

    Index members() const { return bins.shape()[0]; }
    Index segments() const { return bins.shape()[1]; }
    bool isOneRecord() const { return segments() == 1 && halfBins.isNull(); }
    Index binCount() const { return bins.shape()[2]; }
    std::complex<double>* binsOf(Index member, Index segment) const {
        return bins.data<std::complex<double>>() + (member * segments() + segment) * binCount();
    }

    Shape storedShape() const {
        Shape shape = lengths;
        shape.back() = isReal ? shape.back() / 2 + 1 : shape.back();
        return shape;
    }

    struct Cell {
        Index offset = 0;
        bool isConjugate = false;

        std::complex<double> in(const std::complex<double>* bins) const {
            return isConjugate ? std::conj(bins[offset]) : bins[offset];
        }
    };
    /// Where a bin is stored. Its indices may be negative, or beyond the end.
    Cell cellOf(const Shape& bin) const {
        const auto wrapped = [](Index index, Index length) { return (index % length + length) % length; };
        Cell cell{.isConjugate = isReal && 2 * wrapped(bin.back(), lengths.back()) > lengths.back()};
        for (std::size_t axis = 0; axis < bin.size(); ++axis) {
            const Index stored = isReal && axis + 1 == bin.size() ? lengths[axis] / 2 + 1 : lengths[axis];
            cell.offset = cell.offset * stored + wrapped(cell.isConjugate ? -bin[axis] : bin[axis], lengths[axis]);
        }
        return cell;
    }

    double levelAt(Index member, const Shape& bin) const {
        const Index offset = cellOf(bin).offset;
        double power = 0;
        for (Index segment = 0; segment < segments(); ++segment)
            power += std::norm(binsOf(member, segment)[offset]);
        return std::sqrt(power / static_cast<double>(segments()));
    }
};

/// What a complex tone of amplitude 1 puts into a bin that lies `distance` bins above it, with no window.
inline std::complex<double> dirichletKernel(double distance, Index length) {
    const auto points = static_cast<double>(length);
    const double angle = std::numbers::pi * std::remainder(distance, points);
    if (std::abs(angle) < 1e-9)
        return 1;
    return std::sin(angle) / (points * std::sin(angle / points)) * std::polar(1.0, angle / points - angle);
}

} // namespace fftx

#pragma once

#include <fftexplorer/Array.h>

#include <span>

namespace fftx {

using SignalValues = std::vector<std::complex<double>>;

/// Values at rising positions, which count the steps of a grid and may lie between its points.
struct Samples {
    std::vector<double> positions;
    SignalValues values;
    bool isReal = true;

    Index size() const { return std::ssize(positions); }
    double span() const { return std::max(1.0, positions.back() - positions.front()); }
};

/// Carries values between samples and a grid, each as a band-limited impulse.
class GridTaps {
public:
    /// How far an impulse spreads. What falls outside a grid is dropped.
    static constexpr Index reach = 12;

    /// The grid's first point is at position `origin`.
    GridTaps(std::span<const double> positions, double origin);

    /// Adds to a packed line of float64 or complex128.
    void spread(const SignalValues& values, const Array& grid) const;
    SignalValues read(const Array& grid) const;

private:
    template <class Visit>
    void forEachSample(Index length, const Visit& visit) const;

    std::vector<Index> m_firstPoints;
    /// Those of each sample begin at its entry in m_starts, which has one more for the end.
    std::vector<double> m_weights;
    std::vector<Index> m_starts{0};
};

} // namespace fftx

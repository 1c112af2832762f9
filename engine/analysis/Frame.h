#pragma once

#include <fftexplorer/Array.h>

namespace fftx {

/// How one array axis is shown: displayed position p is logical index (p + rotation) % length.
struct ShownAxis {
    /// For a halved axis that is shown two-sided, the full length, which exceeds the array's.
    Index length = 1;
    Index rotation = 0;
    /// Transformed axes negate their index where the missing Hermitian half is mirrored.
    bool transformed = false;
    /// The displayed position, for axes that are neither x nor y.
    Index position = 0;

    bool operator==(const ShownAxis&) const = default;
};

/// A line or a plane through an array. A logical index beyond the array's end on `halvedAxis` reads the conjugate of
/// the element at the negated indices.
struct Section {
    std::vector<ShownAxis> axes;
    int xAxis = 0;
    /// -1 for a trace.
    int yAxis = -1;
    int halvedAxis = -1;

    bool operator==(const Section&) const = default;
};

/// What a cell of a frame holds, and so how the bins under it are reduced. In a trace, every quantity but Phase keeps
/// the minimum and maximum. NaN in any bin makes its cell NaN.
enum class Quantity {
    Magnitude, ///< Images keep the strongest bin.
    Decibels,  ///< 20 log10 of Magnitude; -Inf for zero.
    Phase,     ///< Radians, of the strongest bin.
    Real,      ///< Images keep the value furthest from zero.
    Imaginary, ///< The same.
    MeanReal,  ///< Images average, as suits a photograph.
};

/// Displayed positions [begin, end).
struct Span {
    Index begin = 0;
    Index end = 1;

    Index size() const { return end - begin; }
    bool operator==(const Span&) const = default;
};

struct FrameRequest {
    Section section;
    Quantity quantity = Quantity::Magnitude;
    /// Within the section's lengths.
    Span x;
    Span y;
    /// The most cells wanted: the size of the plot in device pixels.
    int width = 1;
    int height = 1;
    /// For a host trace whose NaNs are gaps: a cell is NaN only if it holds nothing else.
    bool skipsNan = false;

    bool operator==(const FrameRequest&) const = default;
};

/// The whole of an array as it is stored, along one axis or two.
Section plainSection(const Shape& shape, int xAxis, int yAxis = -1);

/// Every displayed position of a section, with no reduction.
FrameRequest wholeRequest(const Section& section, Quantity quantity);

/// A screen-sized reduction. With n positions and w = min(n, width) cells, cell c covers positions
/// begin + [c n / w, (c + 1) n / w), rounded down.
struct Frame {
    /// The positions covered, which may reach a little beyond the request.
    Span x;
    Span y;
    /// Shape (rows, cells), float32 for single-precision data and else float64. A trace has one row: its maxima.
    Array values;
    /// A trace's minima; for Phase, the magnitude of each cell's bin; otherwise null.
    Array companion;

    /// Stands for all of an array, of any shape and type, where a frame could have been asked for.
    static Frame ofWhole(Array values) { return {{0, 0}, {0, 0}, std::move(values)}; }
    bool isWhole() const { return x.size() == 0; }
};

/// Reduces host data exactly, reading every bin of the region once. Takes any element type and layout.
Frame renderFrame(const Array& array, const FrameRequest& request);

} // namespace fftx

#pragma once

#include "analysis/Frame.h"

namespace fftx {

/// The exact value at one displayed position. A trace ignores `y`.
std::complex<double> sectionValue(const Array& array, const Section& section, Index x, Index y = 0);

/// Throws ErrorCode::Usage unless the request lies within the array.
void checkFrameRequest(const Array& array, const FrameRequest& request);

/// Reads a section along one of its axes, in displayed order. It hides rotation, mirroring, strides and element types
/// from the reductions.
class SectionLine {
public:
    SectionLine(const Array& array, const Section& section, int alongAxis);

    /// Moves the line to a displayed position on another axis.
    void moveTo(int axis, Index position);

    /// Writes the real or imaginary parts for those quantities, and the magnitudes for the others.
    template <class Real>
    void read(Quantity quantity, Span span, Real* values) const;

    std::complex<double> valueAt(Index position) const;

private:
    /// Displayed neighbours that are also evenly spaced in memory.
    struct Run {
        const std::byte* first;
        Index stride;
        Index count;
        bool conjugate;
    };
    Run runFrom(Index position, Index most) const;
    void locate();

    const Array& m_array;
    Section m_section;
    int m_alongAxis;
    /// What the other axes add to an offset, for a stored bin and for a mirrored one.
    Index m_storedOffset = 0;
    Index m_mirroredOffset = 0;
    bool m_isMirrored = false;
};

} // namespace fftx

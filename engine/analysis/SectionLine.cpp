#include "analysis/SectionLine.h"

#include "core/DTypes.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fftx {
namespace {

Index logicalIndexOf(const ShownAxis& axis, Index position) {
    return (position + axis.rotation) % axis.length;
}

Index negatedIndex(const ShownAxis& axis, Index index) {
    return axis.transformed && index > 0 ? axis.length - index : index;
}

/// Squares vectorise but overflow and underflow, so a run in which that happened is done again by hypot.
template <class Real, class Part, class Stride>
void readMagnitudes(const Part* parts, Stride stride, Index count, Real* values) {
    constexpr Real largest = std::numeric_limits<Real>::max();
    constexpr Real smallest = std::numeric_limits<Real>::min();
    int outOfRange = 0;
    for (Index i = 0; i < count; ++i) {
        const auto re = static_cast<Real>(parts[2 * i * stride]);
        const auto im = static_cast<Real>(parts[2 * i * stride + 1]);
        const Real square = re * re + im * im;
        outOfRange |= (square > largest) | ((square < smallest) & ((re != 0) | (im != 0)));
        values[i] = std::sqrt(square);
    }
    for (Index i = 0; outOfRange && i < count; ++i) {
        if (!std::isnan(values[i]))
            values[i] = static_cast<Real>(std::hypot(parts[2 * i * stride], parts[2 * i * stride + 1]));
    }
}

/// `Stride` is a constant for contiguous runs, which lets the compiler vectorise them.
template <class Real, class Element, class Stride>
void readElements(const Element* first, Stride stride, Index count, Quantity quantity, bool conjugate, Real* values) {
    const bool wantsReal = quantity == Quantity::Real || quantity == Quantity::MeanReal;
    if constexpr (isComplexValue<Element>) {
        const auto* parts = reinterpret_cast<const typename Element::value_type*>(first);
        if (!wantsReal && quantity != Quantity::Imaginary)
            return readMagnitudes(parts, stride, count, values);
        parts += wantsReal ? 0 : 1;
        const Real sign = conjugate && !wantsReal ? -1 : 1;
        for (Index i = 0; i < count; ++i)
            values[i] = sign * static_cast<Real>(parts[2 * i * stride]);
    } else if (wantsReal) {
        for (Index i = 0; i < count; ++i)
            values[i] = static_cast<Real>(first[i * stride]);
    } else if (quantity == Quantity::Imaginary) {
        std::fill_n(values, count, Real(0));
    } else {
        for (Index i = 0; i < count; ++i)
            values[i] = std::abs(static_cast<Real>(first[i * stride]));
    }
}

bool liesWithin(Span span, Index length) {
    return span.begin >= 0 && span.begin < span.end && span.end <= length;
}

bool sectionFits(const Array& array, const Section& section) {
    const int rank = array.rank();
    if (array.isNull() || std::ssize(section.axes) != rank || section.xAxis < 0 || section.xAxis >= rank ||
        section.yAxis < -1 || section.yAxis >= rank || section.yAxis == section.xAxis || section.halvedAxis >= rank)
        return false;
    for (int axis = 0; axis < rank; ++axis) {
        const ShownAxis& shown = section.axes[axis];
        const Index stored = array.shape()[axis];
        const bool isMirrored = axis == section.halvedAxis && shown.transformed && shown.length / 2 + 1 == stored;
        const bool isSpanned = axis == section.xAxis || axis == section.yAxis;
        if ((shown.length != stored && !isMirrored) || shown.length < 1 || shown.rotation < 0 ||
            (!isSpanned && !liesWithin({shown.position, shown.position + 1}, shown.length)))
            return false;
    }
    return true;
}

} // namespace

std::complex<double> sectionValue(const Array& array, const Section& section, Index x, Index y) {
    checkFrameRequest(array, {.section = section, .x = {x, x + 1}, .y = {y, y + 1}});
    SectionLine line(array, section, section.xAxis);
    if (section.yAxis >= 0)
        line.moveTo(section.yAxis, y);
    return line.valueAt(x);
}

void checkFrameRequest(const Array& array, const FrameRequest& request) {
    const Section& section = request.section;
    const bool isImage = section.yAxis >= 0;
    if (!sectionFits(array, section) || request.width < 1 ||
        !liesWithin(request.x, section.axes[section.xAxis].length) ||
        (isImage && (request.height < 1 || !liesWithin(request.y, section.axes[section.yAxis].length))))
        throw Error(ErrorCode::Usage, "The view lies outside the data.");
}

SectionLine::SectionLine(const Array& array, const Section& section, int alongAxis)
    : m_array(array), m_section(section), m_alongAxis(alongAxis) {
    locate();
}

void SectionLine::moveTo(int axis, Index position) {
    m_section.axes[axis].position = position;
    locate();
}

void SectionLine::locate() {
    const Layout& layout = m_array.layout();
    m_storedOffset = m_mirroredOffset = layout.offset;
    m_isMirrored = false;
    for (int axis = 0; axis < layout.rank(); ++axis) {
        if (axis == m_alongAxis)
            continue;
        const ShownAxis& shown = m_section.axes[axis];
        const Index index = logicalIndexOf(shown, shown.position);
        m_storedOffset += index * layout.strides[axis];
        m_mirroredOffset += negatedIndex(shown, index) * layout.strides[axis];
        m_isMirrored |= index >= layout.shape[axis];
    }
}

SectionLine::Run SectionLine::runFrom(Index position, Index most) const {
    const ShownAxis& shown = m_section.axes[m_alongAxis];
    const Index stored = m_array.shape()[m_alongAxis];
    const Index stride = m_array.layout().strides[m_alongAxis];
    const Index index = logicalIndexOf(shown, position);
    const auto address = [&](Index offset) { return m_array.base() + offset * elementBytes(m_array.dtype()); };

    if (!m_isMirrored && index < stored)
        return {address(m_storedOffset + index * stride), stride, std::min(most, stored - index), false};
    // Index 0 is its own negative, so it does not continue the descending run.
    const Index count = shown.transformed && index == 0 ? 1 : std::min(most, shown.length - index);
    return {address(m_mirroredOffset + negatedIndex(shown, index) * stride), shown.transformed ? -stride : stride,
            count, true};
}

template <class Real>
void SectionLine::read(Quantity quantity, Span span, Real* values) const {
    visitDType(m_array.dtype(), [&]<class Element>(Element) {
        constexpr std::integral_constant<Index, 1> contiguous;
        for (Index position = span.begin; position < span.end;) {
            const Run run = runFrom(position, span.end - position);
            const auto* first = reinterpret_cast<const Element*>(run.first);
            Real* target = values + (position - span.begin);
            if (std::abs(run.stride) == 1) {
                const Element* lowest = run.stride < 0 ? first - (run.count - 1) : first;
                readElements(lowest, contiguous, run.count, quantity, run.conjugate, target);
                if (run.stride < 0)
                    std::reverse(target, target + run.count);
            } else {
                readElements(first, run.stride, run.count, quantity, run.conjugate, target);
            }
            position += run.count;
        }
    });
}

template void SectionLine::read(Quantity, Span, float*) const;
template void SectionLine::read(Quantity, Span, double*) const;

std::complex<double> SectionLine::valueAt(Index position) const {
    const Run run = runFrom(position, 1);
    return visitDType(m_array.dtype(), [&]<class Element>(Element) -> std::complex<double> {
        const Element element = *reinterpret_cast<const Element*>(run.first);
        if constexpr (isComplexValue<Element>)
            return std::complex<double>(run.conjugate ? std::conj(element) : element);
        else
            return static_cast<double>(element);
    });
}

} // namespace fftx

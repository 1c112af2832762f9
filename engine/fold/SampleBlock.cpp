#include "fold/SampleBlock.h"

#include "core/Layouts.h"
#include "fold/SegmentLoops.h"

namespace fftx {
namespace {

Array numbersIn(const Array& memory, DType part, Layout layout, Index parts) {
    for (Index& stride : layout.strides)
        stride *= parts;
    layout.offset *= parts;
    layout.shape.push_back(parts);
    layout.strides.push_back(1);
    return {part, std::move(layout), memory.base(), std::make_shared<Array>(memory)};
}

template <class Number, class Real>
void widenNumbers(const std::byte* bytes, Index count, Real* target) {
    const auto* numbers = reinterpret_cast<const Number*>(bytes);
    loops::forEachIndex(count, [=](Index i) { target[i] = static_cast<Real>(numbers[i]); });
}

} // namespace

SampleBlock SampleBlock::part(int axis, Index first, Index count) const {
    Layout layout = numbers.layout();
    layout.offset += first * layout.strides[axis];
    layout.shape[axis] = count;
    return {numbers.viewed(std::move(layout)), zero, fullScale};
}

SampleBlock samplesOf(const Array& values) {
    const DType dtype = values.dtype();
    return {isComplex(dtype) ? numbersIn(values, realType(precisionOf(dtype)), values.layout(), 2)
                             : numbersIn(values, dtype, values.layout(), 1)};
}

SampleBlock storedSamples(const Array& bytes, const StoredSamples& stored, bool isComplex, const Shape& shape,
                          Order order) {
    const Index parts = isComplex ? 2 : 1;
    if (bytes.layout().offset != 0 ||
        elementCount(shape) * parts * elementBytes(stored.part) > bytes.size() * elementBytes(bytes.dtype()))
        throw Error(ErrorCode::Usage, "A block of samples does not fit its memory.");
    return {numbersIn(bytes, stored.part, Layout::packed(shape, order), parts), stored.zero, stored.fullScale};
}

SampleRows::SampleRows(const SampleBlock& samples, int timeAxis)
    : m_numbers(samples.numbers), m_bytes(elementBytes(m_numbers.dtype())),
      m_sampleStride(m_numbers.layout().strides[timeAxis]) {
    Shape channels = m_numbers.shape();
    channels[timeAxis] = channels.back() = 1;
    Shape position(channels.size());
    do {
        m_channelOffsets.push_back(m_numbers.layout().offsetOf(position));
    } while (advance(position, channels));
}

template <class Real>
void SampleRows::read(Index channel, Index first, Index count, Real* target) const {
    const DType dtype = m_numbers.dtype();
    const RowConverter convert = rowConverter(dtype, dtypeOf<Real>());
    const std::byte* from = m_numbers.base() + (m_channelOffsets[channel] + first * m_sampleStride) * m_bytes;
    if (m_sampleStride != parts() || (parts() == 2 && partStride() != 1)) {
        for (Index part = 0; part < parts(); ++part)
            convert(from + part * partStride() * m_bytes, m_sampleStride, reinterpret_cast<std::byte*>(target + part),
                    parts(), count);
        return;
    }
    // What radios give, at rates where the width of the vectors matters.
    if constexpr (std::is_same_v<Real, float>) {
        if (dtype == DType::UInt8)
            return widenNumbers<std::uint8_t>(from, count * parts(), target);
        if (dtype == DType::Int8)
            return widenNumbers<std::int8_t>(from, count * parts(), target);
        if (dtype == DType::Int16)
            return widenNumbers<std::int16_t>(from, count * parts(), target);
    }
    convert(from, 1, reinterpret_cast<std::byte*>(target), 1, count * parts());
}

template void SampleRows::read(Index, Index, Index, float*) const;
template void SampleRows::read(Index, Index, Index, double*) const;
template void SampleRows::read(Index, Index, Index, long double*) const;

} // namespace fftx

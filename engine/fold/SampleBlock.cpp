#include "fold/SampleBlock.h"

#include "core/Layouts.h"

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

} // namespace fftx

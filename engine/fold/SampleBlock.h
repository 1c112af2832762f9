#pragma once

#include "core/DTypes.h"
#include "core/Source.h"

namespace fftx {

/// A block of a signal as it is stored, so that integers stay integers. Each stands for `(number - zero) / fullScale`.
struct SampleBlock {
    /// Real numbers, with the data's axes and then one for the one or two parts of a sample.
    Array numbers;
    double zero = 0;
    double fullScale = 1;

    /// The same for a run of samples along an axis.
    SampleBlock part(int axis, Index first, Index count) const;
};

/// A view of any array's values.
SampleBlock samplesOf(const Array& values);
/// A view of packed numbers, such as Source::readStored() gives, at the start of `bytes`.
SampleBlock storedSamples(const Array& bytes, const StoredSamples& stored, bool isComplex, const Shape& shape,
                          Order order = Order::C);

/// Where each channel's samples lie. The channels are all positions on the axes other than time's, in C order.
class SampleRows {
public:
    SampleRows(const SampleBlock& samples, int timeAxis);

    /// In numbers, from the array's base.
    const Shape& channelOffsets() const { return m_channelOffsets; }
    Index sampleStride() const { return m_sampleStride; }
    Index partStride() const { return m_numbers.layout().strides.back(); }
    Index parts() const { return m_numbers.shape().back(); }

    /// The numbers themselves, with the parts of each sample side by side.
    template <class Real>
    void read(Index channel, Index first, Index count, Real* target) const;

private:
    Array m_numbers;
    Index m_bytes;
    Index m_sampleStride;
    Shape m_channelOffsets;
};

} // namespace fftx

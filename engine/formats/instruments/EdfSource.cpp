#include "formats/instruments/EdfSource.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

DType edfValueType(const EdfHeader& header, const std::vector<EdfSignal>& channels) {
    // Single precision would round small steps away beside a large offset.
    const bool fitsSingle = std::ranges::all_of(channels, [](const EdfSignal& channel) {
        const double scale = std::abs(channel.scale);
        return scale > 1e-20 && scale < 1e20 && std::abs(channel.offset) <= 1e5 * scale;
    });
    return fitsSingle && header.sampleBytes == 2 ? DType::Float32 : DType::Float64;
}

class EdfSource final : public Source {
public:
    EdfSource(InputFile file, const EdfHeader& header, std::vector<EdfSignal> channels, const Shape& shape)
        : Source(edfValueType(header, channels), shape), m_file(std::move(file)), m_dataStart(header.dataStart),
          m_recordBytes(header.recordBytes), m_sampleBytes(header.sampleBytes), m_channels(std::move(channels)) {}

    Array read(const Block& block, const Progress& progress) override {
        Array values = Array::uninitialized(dtype(), block.count);
        if (dtype() == DType::Float32)
            fill(values.data<float>(), block, progress);
        else
            fill(values.data<double>(), block, progress);
        return values;
    }

private:
    template <class Real>
    void fill(Real* rows, const Block& block, const Progress& progress) const {
        const Index firstChannel = block.start.size() > 1 ? block.start[1] : 0;
        const Index width = block.count.size() > 1 ? block.count[1] : 1;
        const Index perRecord = m_channels.front().samples;
        const Index end = block.start[0] + block.count[0];
        const Index from = m_channels[firstChannel].position;
        const Index reach = m_channels[firstChannel + width - 1].position - from;
        std::vector<std::uint8_t> bytes;
        for (Index sample = block.start[0]; sample < end;) {
            if (sample / perRecord % 256 == 255)
                progress.report("Reading " + m_file.name(), double(sample - block.start[0]) / double(block.count[0]));
            const Index inRecord = sample % perRecord;
            const Index count = std::min(perRecord - inRecord, end - sample);
            // One record may be the whole recording, so the channels of a part of one are read apart.
            const bool isWhole = count == perRecord;
            const Index offset = m_dataStart + sample / perRecord * m_recordBytes + inRecord * m_sampleBytes;
            bytes.resize((isWhole ? reach : 0) + count * m_sampleBytes);
            for (Index column = 0; column < width; ++column) {
                const EdfSignal& channel = m_channels[firstChannel + column];
                if (column == 0 || !isWhole)
                    m_file.read(offset + channel.position, std::ssize(bytes), bytes.data());
                const std::uint8_t* stored = bytes.data() + (isWhole ? channel.position - from : 0);
                for (Index i = 0; i < count; ++i, stored += m_sampleBytes)
                    rows[i * width + column] = Real(storedNumber(stored) * channel.scale + channel.offset);
            }
            rows += count * width;
            sample += count;
        }
    }

    int storedNumber(const std::uint8_t* bytes) const {
        return m_sampleBytes == 2 ? std::int8_t(bytes[1]) * 256 + bytes[0]
                                  : std::int8_t(bytes[2]) * 65536 + bytes[1] * 256 + bytes[0];
    }

    InputFile m_file;
    Index m_dataStart;
    Index m_recordBytes;
    Index m_sampleBytes;
    std::vector<EdfSignal> m_channels;
};

} // namespace

std::shared_ptr<Source> edfSource(const InputFile& file, const EdfHeader& header, std::vector<EdfSignal> channels,
                                  const Shape& shape) {
    return std::make_shared<EdfSource>(file, header, std::move(channels), shape);
}

} // namespace fftx

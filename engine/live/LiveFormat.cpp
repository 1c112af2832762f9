#include "live/LiveFormat.h"

#include "core/DTypes.h"
#include "core/Text.h"
#include "formats/Calibration.h"
#include "formats/Channels.h"
#include "formats/Sensitivity.h"
#include "formats/recordings/RawFormat.h"
#include "formats/recordings/SoundLayout.h"
#include "live/LiveInput.h"

#include <QByteArray>
#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace fftx {
namespace {

/// Enough for no reader to take the samples for a single value.
constexpr Index specimenItems = 64;

/// The ordinary reader opens a specimen of the stream, so that a live signal and its file cannot be read differently.
OpenedFile openSpecimen(const std::string& name, const std::string& header, Index sampleBytes, SourceSettings source) {
    source.shape.clear();
    source.raw.offsetBytes = 0;
    if (source.iq == IqChoice::Auto && namesChannels(source.channel))
        source.iq = IqChoice::Off;
    const InputFile file(name, QByteArray::fromStdString(header + std::string(sampleBytes, '\0')));
    return openFile({file, source, {}});
}

OpenedFile describeWave(LiveFormat& format, const std::string& name, SourceSettings source) {
    const WaveHeader& wave = *format.wave;
    format.type = wave.type;
    format.numberBytes = wave.numberBytes;
    format.itemBytes = wave.numberBytes * wave.channels;
    format.firstByte = std::ssize(wave.bytes);
    source.format = "audio";
    source.raw = {};
    // A header that states no true length is mended in memory, where libsndfile would otherwise want a file.
    constexpr Index unknownLength = 0x7FFF0000;
    OpenedFile opened = openSpecimen(name, wave.completed(unknownLength), specimenItems * format.itemBytes, source);
    format.itemShape.assign(opened.info.shape.begin() + 1, opened.info.shape.end());
    return opened;
}

OpenedFile describeBare(LiveFormat& format, const std::string& name, SourceSettings source) {
    if (source.raw.offsetBytes < 0)
        throw Error(ErrorCode::Usage, "The offset cannot be negative.", "Give the bytes to pass over (--offset).");
    source.format = "raw";
    OpenedFile opened = openSpecimen(name, {}, specimenItems * elementBytes(DType::Complex128), source);
    opened.info.raw.offsetBytes = format.firstByte = source.raw.offsetBytes;
    format.type = parseRawType(opened.info.raw.type).value();
    format.type.byteOrder = source.raw.byteOrder;
    format.numberBytes = elementBytes(format.type.part);
    format.hasFrames = !source.shape.empty();
    format.itemShape = source.shape;
    if (valueCountOf(source.shape) * double(format.type.bytes()) > double(LiveInput::usualCapacity) / 3)
        throw Error(ErrorCode::TooLarge,
                    fmt::format("A live frame of {} is larger than {}.", formatShape(source.shape),
                                formatBytes(double(LiveInput::usualCapacity) / 3)),
                    "Check the shape and the type (--shape, --raw-type).");
    format.itemBytes = elementCount(source.shape) * format.type.bytes();
    if (format.hasFrames) {
        opened.info.shape = source.shape;
        opened.info.axes.assign(source.shape.size(), {});
    }
    return opened;
}

class StretchSource final : public Source {
public:
    StretchSource(const LiveFormat& format, ByteStretch stretch, ItemRange items, Shape shape)
        : Source(format.dtype, std::move(shape)), m_stretch(std::move(stretch)), m_type(format.type),
          m_numberBytes(format.numberBytes), m_itemBytes(format.itemBytes), m_firstByte(format.byteOf(items.begin)) {}

    Array read(const Block& block, const Progress&) override {
        Array values = Array::uninitialized(dtype(), block.count);
        const Layout flat = Layout::packed({values.size() * (isComplex(dtype()) ? 2 : 1)});
        const Array parts(isFloating(dtype()) ? realType(precisionOf(dtype())) : dtype(), flat, values.base());
        if (parts.dtype() == m_type.part) {
            readStored(block, values.base());
            return values;
        }
        const Array numbers = Array::uninitialized(m_type.part, flat.shape);
        readStored(block, numbers.base());
        if (m_type.isHalf)
            return decodedValues(numbers, m_type, block.count);
        numbers.copyTo(parts);
        parts.dtype() == DType::Float32 ? scale<float>(parts) : scale<double>(parts);
        return values;
    }

    std::optional<StoredSamples> stored() const override {
        return m_type.isHalf ? std::nullopt : std::optional(StoredSamples{m_type.part, m_type.zero, m_type.fullScale});
    }

    void readStored(const Block& block, void* target) const override {
        Block items = Block::whole(shape());
        items.start[0] = block.start[0];
        items.count[0] = block.count[0];
        if (items == block)
            return readItems(block.start[0], block.count[0], static_cast<std::byte*>(target));
        // As bytes, so that a complex element's two numbers stay together.
        Block part = block;
        part.start[0] = 0;
        part.start.push_back(0);
        part.count.push_back(elementBytes(m_type.part) * (isComplex(dtype()) ? 2 : 1));
        items.count.push_back(part.count.back());
        const Array all = Array::uninitialized(DType::UInt8, items.count);
        readItems(block.start[0], block.count[0], all.base());
        ArraySource(all).read(part, {}).copyTo({DType::UInt8, Layout::packed(part.count), target});
    }

private:
    void readItems(Index first, Index count, std::byte* target) const {
        const Index numbers = count * m_itemBytes / m_numberBytes;
        const Index width = elementBytes(m_type.part);
        m_stretch.copy(m_firstByte + first * m_itemBytes, count * m_itemBytes, target);
        // From the back, as 24 bits widen to 32 where they lie.
        for (Index i = width == m_numberBytes ? 0 : numbers; i-- > 0;) {
            std::copy_backward(target + 3 * i, target + 3 * i + 3, target + 4 * i + 4);
            target[4 * i] = {};
        }
        if (width > 1 && (m_type.byteOrder == ByteOrder::Big) != (std::endian::native == std::endian::big)) {
            for (Index i = 0; i < numbers; ++i)
                std::reverse(target + i * width, target + (i + 1) * width);
        }
    }

    template <class Real>
    void scale(const Array& parts) const {
        for (Real& part : std::span(parts.data<Real>(), parts.size()))
            part = (part - Real(m_type.zero)) / Real(m_type.fullScale);
    }

    ByteStretch m_stretch;
    StoredType m_type;
    Index m_numberBytes;
    Index m_itemBytes;
    Index m_firstByte;
};

} // namespace

double LiveFormat::rate() const {
    return !hasFrames && info.axes[0].unit == "s" ? 1 / info.axes[0].step : 0;
}

ItemRange LiveFormat::itemsIn(const ByteStretch& stretch) const {
    Index end = stretch.end();
    // Recorders state too little, so the samples end where the header says only if no more of them follow.
    if (wave && wave->statedBytes) {
        const Index stated = firstByte + *wave->statedBytes;
        const Index next = stated + stated % 2;
        const bool isSeen = next >= stretch.begin() && next + 4 <= end;
        if (end < next + 4 || (isSeen && isKnownChunkName(stretch.text(next, 4))))
            end = std::min(end, stated);
    }
    const Index first = (std::max<Index>(stretch.begin() - firstByte, 0) + itemBytes - 1) / itemBytes;
    return {first, std::max(first, (end - firstByte) / itemBytes)};
}

std::optional<LiveFormat> liveFormatOf(std::string_view head, const std::string& name, const Settings& settings) {
    const SourceSettings& source = settings.source;
    const std::optional<bool> isWave =
        source.raw.offsetBytes != 0 || !source.shape.empty() ? false : startsAsWave(head);
    if (!isWave.has_value())
        return std::nullopt;
    LiveFormat format;
    if (*isWave) {
        format.wave = readWaveHeader(head, name);
        if (!format.wave)
            return std::nullopt;
    }
    const OpenedFile opened = *isWave ? describeWave(format, name, source) : describeBare(format, name, source);
    format.dtype = opened.source->dtype();
    format.info = opened.info;
    format.factors = applyValueUnits(format.info, source);
    calibrate(format.info, source, settings.transform.axes);
    return format;
}

std::shared_ptr<Source> liveSamples(const LiveFormat& format, ByteStretch stretch, ItemRange items) {
    Shape shape = format.itemShape;
    shape.insert(shape.begin(), items.count());
    return scaledSource(std::make_shared<StretchSource>(format, std::move(stretch), items, std::move(shape)),
                        format.factors, format.info.channelAxis);
}

Array liveFrame(const LiveFormat& format, const ByteStretch& stretch, Index item) {
    // Flat, as a frame may have as many axes as an array can.
    const Shape flat{1, elementCount(format.itemShape)};
    return scaledSource(std::make_shared<StretchSource>(format, stretch, ItemRange{item, item + 1}, flat),
                        format.factors, -1)
        ->read(Block::whole(flat), {})
        .viewed(Layout::packed(format.itemShape));
}

} // namespace fftx

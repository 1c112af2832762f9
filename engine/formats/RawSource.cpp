#include "formats/RawSource.h"

#include "compute/Compute.h"
#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Parallel.h"

#include <QFloat16>
#include <QtEndian>

#include <algorithm>
#include <bit>
#include <utility>

namespace fftx {
namespace {

void reverseBytesOfEach(std::byte* numbers, Index count, Index width) {
    if (width == 2)
        qbswap<2>(numbers, count, numbers);
    else if (width == 4)
        qbswap<4>(numbers, count, numbers);
    else if (width == 8)
        qbswap<8>(numbers, count, numbers);
    else if (width > 8)
        for (Index i = 0; i < count; ++i)
            std::reverse(numbers + i * width, numbers + (i + 1) * width);
}

template <class Real>
void scaleStoredParts(const Array& parts, const StoredType& type) {
    auto* values = parts.data<Real>();
    parallelFor(parts.size(), 1, [&](Index begin, Index end) {
        const Real zero(type.zero), fullScale(type.fullScale);
        for (Index i = begin; i < end; ++i)
            values[i] = (values[i] - zero) / fullScale;
    });
}

/// `values` is packed.
void decodeStored(std::byte* stored, const StoredType& type, const Array& values) {
    const Layout flat = Layout::packed({values.size() * (type.isComplex ? 2 : 1)});
    const Array parts(realType(precisionOf(values.dtype())), flat, firstByte(values));
    if (type.isHalf) {
        qFloatFromFloat16(parts.data<float>(), reinterpret_cast<const qfloat16*>(stored), parts.size());
        return;
    }
    Array(type.part, flat, stored).copyTo(parts);
    if (parts.dtype() == DType::Float32)
        scaleStoredParts<float>(parts, type);
    else
        scaleStoredParts<double>(parts, type);
}

class RawFileSource final : public Source {
public:
    RawFileSource(InputFile file, Index offset, const StoredType& type, const Shape& shape, Order order)
        : Source(type.dtype(), shape, order), m_file(std::move(file)), m_offset(offset), m_type(type) {}

    Array read(const Block& block, const Progress& progress) override {
        Array values = Array::uninitialized(dtype(), block.count, order());
        readInto(block, values, progress);
        m_undecoded = {};
        return values;
    }

    void readInto(const Block& block, const Array& target, const Progress& progress) override {
        if (target.dtype() != dtype() || !target.layout().isPacked(order()))
            return Source::readInto(block, target, progress);
        if (!m_type.needsDecoding())
            return readNumbers(block, firstByte(target), progress);
        if (const Index bytes = target.size() * m_type.bytes(); m_undecoded.isNull() || m_undecoded.size() < bytes)
            m_undecoded = Array::uninitialized(DType::UInt8, {bytes});
        readNumbers(block, m_undecoded.base(), progress);
        decodeStored(m_undecoded.base(), m_type, target);
    }

    std::optional<StoredSamples> stored() const override {
        return m_type.isHalf ? std::nullopt : std::optional(StoredSamples{m_type.part, m_type.zero, m_type.fullScale});
    }

    void readStored(const Block& block, void* target) const override {
        readNumbers(block, static_cast<std::byte*>(target), {});
    }

private:
    void readNumbers(const Block& block, std::byte* target, const Progress& progress) const {
        readBytes(block, target, progress);
        if ((m_type.byteOrder == ByteOrder::Big) != (std::endian::native == std::endian::big))
            reverseBytesOfEach(target, elementCount(block.count) * (m_type.isComplex ? 2 : 1),
                               elementBytes(m_type.part));
    }

    /// One read for each unbroken run of the block, in pieces so that it can be cancelled.
    void readBytes(Block block, std::byte* target, const Progress& progress) const {
        Shape lengths = shape();
        if (order() == Order::F) {
            for (Shape* list : {&lengths, &block.start, &block.count})
                std::reverse(list->begin(), list->end());
        }
        const Layout layout = Layout::packed(lengths);
        const Index total = elementCount(block.count) * m_type.bytes();
        Shape runs = block.count;
        Index runBytes = m_type.bytes();
        for (int axis = layout.rank() - 1; axis >= 0; --axis) {
            runBytes *= std::exchange(runs[axis], 1);
            if (block.count[axis] != lengths[axis])
                break;
        }

        constexpr Index piece = Index(64) << 20;
        Shape position(lengths.size(), 0);
        Index done = 0;
        do {
            const Index from = m_offset + (layout.offsetOf(block.start) + layout.offsetOf(position)) * m_type.bytes();
            for (Index at = 0; at < runBytes; at += piece) {
                const Index count = std::min(piece, runBytes - at);
                if (done / piece != (done + count) / piece)
                    progress.report("Reading " + m_file.name(), double(done) / double(total));
                m_file.read(from + at, count, target + done);
                done += count;
            }
        } while (advance(position, runs));
    }

    InputFile m_file;
    Index m_offset;
    StoredType m_type;
    Array m_undecoded;
};

} // namespace

DType StoredType::dtype() const {
    if (isComplex)
        return complexType(precisionOf(part));
    return isHalf ? DType::Float32 : part;
}

std::string StoredType::name() const {
    if (isFloating(part))
        return nameOf(dtype());
    return (isComplex ? "complex " : "") + (isHalf ? "float16" : nameOf(part));
}

std::optional<DType> numberType(char kind, Index bytes) {
    for (int candidate = 0; candidate <= int(DType::LongDouble); ++candidate) {
        const auto dtype = DType(candidate);
        if (kind == (isFloating(dtype) ? 'f' : nameOf(dtype).front()) && bytes == elementBytes(dtype))
            return dtype;
    }
    return std::nullopt;
}

std::shared_ptr<Source> rawSource(const InputFile& file, Index offset, const StoredType& type, const Shape& shape,
                                  Order order) {
    file.requireSize(double(offset) + double(elementCount(shape)) * double(type.bytes()));
    return std::make_shared<RawFileSource>(file, offset, type, shape, order);
}

Array decodedValues(const Array& stored, const StoredType& type, const Shape& shape, Order order) {
    Array values = Array::uninitialized(type.dtype(), shape, order);
    decodeStored(stored.base(), type, values);
    return values;
}

} // namespace fftx

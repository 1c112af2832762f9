#include "formats/RawSource.h"
#include "formats/instruments/DicomCodecs.h"

#include <QtEndian>

#include <algorithm>
#include <bit>

namespace fftx {
namespace {

/// Writes `count` bytes, `stride` apart. False if the runs end first.
bool unpackRuns(std::string_view runs, std::byte* target, Index stride, Index count) {
    Index done = 0;
    while (done < count && runs.size() >= 2) {
        const int code = std::uint8_t(runs.front());
        const bool isLiteral = code < 128;
        const Index length = isLiteral ? std::min<Index>(code + 1, std::ssize(runs) - 1) : code == 128 ? 0 : 257 - code;
        for (Index i = 0; i < length && done < count; ++i)
            target[stride * done++] = std::byte(runs[isLiteral ? 1 + i : 1]);
        runs.remove_prefix(1 + (isLiteral ? length : std::min<Index>(length, 1)));
    }
    return done == count;
}

} // namespace

/// Each byte of each sample has a segment of its own, the most significant first.
DecodedFrame decodeDicomRle(CodedFrame& frame) {
    const std::string_view bytes = frame.bytes;
    const auto word = [&](Index i) { return Index(qFromLittleEndian<quint32>(&bytes[4 * i])); };
    const Index segments = frame.samples * frame.sampleBytes;
    const Index pixels = frame.rows * frame.columns;
    if (bytes.size() < 64 || segments > 15 || word(0) != segments || segments * pixels > 64 * std::ssize(bytes))
        throw frame.undecodable("run-length");

    const Array values = Array::uninitialized(numberType('u', frame.sampleBytes).value_or(DType::UInt8),
                                              {frame.rows, frame.columns, frame.samples});
    for (Index segment = 0; segment < segments; ++segment) {
        const Index start = word(1 + segment);
        const Index end = segment + 1 < segments ? word(2 + segment) : std::ssize(bytes);
        const Index fromTop = segment % frame.sampleBytes;
        const Index place =
            std::endian::native == std::endian::big ? segment : segment - fromTop + frame.sampleBytes - 1 - fromTop;
        if (start > end || end > std::ssize(bytes) ||
            !unpackRuns(bytes.substr(start, end - start), values.base() + place, segments, pixels))
            throw frame.undecodable("run-length");
    }
    return {values};
}

} // namespace fftx

#include "formats/recordings/SoundLayout.h"

#include <QtEndian>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// About three minutes. Later blocks are not visited if they are evenly spaced, so that a long file opens at once.
constexpr std::size_t kiwiTimedBlocks = 4096;

struct KiwiBlock {
    Index bytes = 0;
    /// Within the GPS week; 0 without a fix.
    double seconds = 0;
};

std::optional<KiwiBlock> kiwiBlockAt(const InputFile& file, Index offset) {
    const std::string head = file.bytes(offset, kiwiHeaderBytes);
    if (std::ssize(head) < kiwiHeaderBytes || !head.starts_with("kiwi") || head.substr(18, 4) != "data")
        return std::nullopt;
    const auto number = [&](int at) { return qFromLittleEndian<quint32>(&head[at]); };
    const bool hasFix = head[8] != '\xFF';
    return KiwiBlock{number(22), hasFix ? number(10) + 1e-9 * number(14) : 0};
}

void appendKiwiRun(std::vector<ByteRun>& runs, Index block, Index bytes, Index count) {
    if (!runs.empty() && runs.back().bytes == bytes)
        runs.back().count += count;
    else
        runs.push_back({block + kiwiHeaderBytes, bytes, count, kiwiHeaderBytes + bytes});
}

/// How many blocks of this size fill the file from `offset`, if a few probes agree that they do.
Index evenKiwiBlockCount(const InputFile& file, Index offset, Index bytes) {
    constexpr Index probes = 16;
    const Index stride = kiwiHeaderBytes + bytes;
    const Index count = (file.size() - offset) / stride;
    for (Index i = 0; i <= probes && count > 0; ++i) {
        const std::optional<KiwiBlock> block = kiwiBlockAt(file, offset + (count - 1) * i / probes * stride);
        if (!block || block->bytes != bytes)
            return 0;
    }
    return count;
}

void timeKiwiBlocks(const std::vector<KiwiBlock>& blocks, SoundLayout& layout) {
    std::vector<KiwiBlock> spans;
    for (std::size_t i = 1; i < blocks.size(); ++i) {
        if (blocks[i - 1].seconds > 0 && blocks[i].seconds > blocks[i - 1].seconds)
            spans.push_back({blocks[i - 1].bytes, blocks[i].seconds - blocks[i - 1].seconds});
    }
    if (spans.empty())
        return;
    const auto rateOf = [](const KiwiBlock& span) { return double(span.bytes) / span.seconds; };
    std::ranges::sort(spans, {}, rateOf);
    const double usual = rateOf(spans[spans.size() / 2]);
    // The first block carries the time of an earlier connection, so one gap there is none.
    const bool startsStale = blocks[0].seconds > 0 && blocks[1].seconds > blocks[0].seconds &&
                             rateOf({blocks[0].bytes, blocks[1].seconds - blocks[0].seconds}) < 0.6 * usual;
    layout.gpsGaps = startsStale ? -1 : 0;
    KiwiBlock steady;
    for (const KiwiBlock& span : spans) {
        if (std::abs(rateOf(span) - usual) <= 0.02 * usual)
            steady = {steady.bytes + span.bytes, steady.seconds + span.seconds};
        layout.gpsGaps += rateOf(span) < 0.6 * usual ? 1 : 0;
    }
    layout.gpsByteRate = rateOf(steady);
}

} // namespace

std::vector<ByteRun> kiwiSampleRuns(const InputFile& file, Index offset, SoundLayout& layout) {
    std::vector<ByteRun> runs;
    std::vector<KiwiBlock> timed;
    while (const std::optional<KiwiBlock> block = kiwiBlockAt(file, offset)) {
        const Index bytes = std::min(block->bytes, file.size() - offset - kiwiHeaderBytes);
        layout.isCutOff = bytes < block->bytes;
        Index count = 1;
        if (timed.size() < kiwiTimedBlocks) {
            timed.push_back(*block);
            if (timed.size() == kiwiTimedBlocks && runs.size() <= 2)
                count = std::max<Index>(1, evenKiwiBlockCount(file, offset, bytes));
        }
        appendKiwiRun(runs, offset, bytes, count);
        offset += count * (kiwiHeaderBytes + bytes);
    }
    const Index statedEnd = 8 + Index(qFromLittleEndian<quint32>(file.bytes(4, 4).data()));
    if (statedEnd > file.size() + 8 && !isStreamingLength(statedEnd))
        layout.isCutOff = true;
    if (file.size() - offset > Index(1) << 16)
        throw file.damaged("its KiwiSDR blocks break off at byte " + std::to_string(offset));
    timeKiwiBlocks(timed, layout);
    return runs;
}

} // namespace fftx

#include "formats/recordings/SoundLayout.h"

#include <algorithm>
#include <array>

namespace fftx {
namespace {

/// How a container frames its chunks.
struct ChunkStyle {
    Index firstChunk = 12;
    Index nameBytes = 4;
    Index sizeBytes = 4;
    Index alignment = 2;
    bool isBigEndian = false;
    bool countsHeader = false;
    std::string_view samplesName = "data";

    Index headerBytes() const { return nameBytes + sizeBytes; }
    Index padded(Index bytes) const { return (bytes + alignment - 1) / alignment * alignment; }
};

struct SoundChunk {
    std::string name;
    Index body = 0;
    Index bytes = 0;
};

/// A number in a header.
struct SizeField {
    Index offset = 0;
    Index bytes = 4;
    bool isBigEndian = false;

    /// Small enough for sums not to overflow.
    Index read(const InputFile& file) const {
        std::string digits = file.bytes(offset, bytes);
        if (!isBigEndian)
            std::ranges::reverse(digits);
        std::uint64_t value = 0;
        for (const unsigned char digit : digits)
            value = value << 8 | digit;
        return Index(std::min(value, std::uint64_t(1) << 60));
    }

    /// libsndfile takes some 32-bit sizes as signed.
    std::string encoded(Index value) const {
        if (bytes == 4)
            value = std::min<Index>(value, 0x7FFF0000);
        std::string digits;
        for (; std::ssize(digits) < bytes; value >>= 8)
            digits += char(value & 0xFF);
        if (isBigEndian)
            std::ranges::reverse(digits);
        return digits;
    }
};

/// What a header says of its samples.
struct StatedSamples {
    Index start = 0;
    Index bytes = 0;
    SizeField field;
    /// What the field counts besides samples.
    Index overhead = 0;
};

std::optional<ChunkStyle> chunkStyleOf(std::string_view magic) {
    if (magic == "RIFF" || magic == "RF64" || magic == "BW64")
        return ChunkStyle{};
    if (magic == "RIFX")
        return ChunkStyle{.isBigEndian = true};
    if (magic == "FORM")
        return ChunkStyle{.isBigEndian = true, .samplesName = "SSND"};
    if (magic == "riff")
        return ChunkStyle{.firstChunk = 40, .nameBytes = 16, .sizeBytes = 8, .alignment = 8, .countsHeader = true};
    if (magic == "caff")
        return ChunkStyle{.firstChunk = 8, .sizeBytes = 8, .alignment = 1, .isBigEndian = true};
    if (magic == ".snd" || magic == "dns.")
        return ChunkStyle{.alignment = 1, .isBigEndian = magic == ".snd", .samplesName = {}};
    return std::nullopt;
}

class SoundContainer {
public:
    SoundContainer(InputFile file, const ChunkStyle& style)
        : m_file(std::move(file)), m_style(style), m_magic(m_file.bytes(0, 4)), m_end(m_file.size()) {}

    SoundLayout layout() {
        const std::optional<StatedSamples> stated = m_style.samplesName.empty() ? findAuSamples() : findSampleChunk();
        if (!stated || stated->start > m_end)
            return {};
        const bool isKiwi = m_firstKiwiBlock > 0 && m_firstKiwiBlock + kiwiHeaderBytes == stated->start;
        const std::vector<ByteRun> runs =
            isKiwi ? kiwiSampleRuns(m_file, m_firstKiwiBlock, m_layout) : std::vector{measure(*stated)};
        if (m_format > 0)
            m_layout.waveCodec = int(SizeField{m_format, 2, m_style.isBigEndian}.read(m_file));
        if (!isKiwi && (m_layout.waveCodec == mpegCodec || m_layout.waveCodec == mp3Codec))
            return unwrapMpeg(runs[0]);
        // libsndfile does not know BW64, and reads a W64 to its last byte whatever follows the samples.
        if (runs.size() != 1 || runs[0].bytes * runs[0].count != stated->bytes || m_magic == "BW64" ||
            m_magic == "riff")
            mend(*stated, runs);
        return m_layout;
    }

private:
    static constexpr int mostChunks = 4096;
    static constexpr int mostTrailingChunks = 32;
    static constexpr int mpegCodec = 0x50;
    static constexpr int mp3Codec = 0x55;

    SizeField sizeFieldAt(Index chunk) const {
        return {chunk + m_style.nameBytes, m_style.sizeBytes, m_style.isBigEndian};
    }

    std::optional<SoundChunk> chunkAt(Index offset) const {
        if (offset + m_style.headerBytes() > m_end)
            return std::nullopt;
        const std::string name = m_file.bytes(offset, 4);
        // W64's names are GUIDs, and not all of them start with letters.
        if (m_style.nameBytes == 4 && !std::ranges::all_of(name, [](char c) { return c >= ' ' && c <= '~'; }))
            return std::nullopt;
        const Index bytes = sizeFieldAt(offset).read(m_file) - (m_style.countsHeader ? m_style.headerBytes() : 0);
        if (bytes < 0 && name != m_style.samplesName)
            return std::nullopt;
        return SoundChunk{name, offset + m_style.headerBytes(), std::max<Index>(bytes, 0)};
    }

    /// Some writers leave out the padding.
    Index after(const SoundChunk& chunk) const {
        const Index padded = chunk.body + m_style.padded(chunk.bytes);
        const Index bare = chunk.body + chunk.bytes;
        return padded > bare && bare < m_end && m_file.bytes(bare, 1)[0] != 0 && startsTrailer(bare) ? bare : padded;
    }

    void noteRadioChunk(const SoundChunk& chunk) {
        if (chunk.name == "auxi" || chunk.name == "rcvr" || chunk.name == "kiwi")
            m_layout.radioChunks.emplace(chunk.name, m_file.bytes(chunk.body, std::min<Index>(chunk.bytes, 1 << 16)));
    }

    std::optional<StatedSamples> findAuSamples() const {
        const SizeField field{8, 4, m_style.isBigEndian};
        const Index start = SizeField{4, 4, m_style.isBigEndian}.read(m_file);
        return start < 24 ? std::nullopt : std::optional(StatedSamples{start, field.read(m_file), field});
    }

    std::optional<StatedSamples> findSampleChunk() {
        Index offset = m_style.firstChunk;
        for (int i = 0; i < mostChunks; ++i) {
            const std::optional<SoundChunk> chunk = chunkAt(offset);
            if (!chunk)
                break;
            if (chunk->name == m_style.samplesName)
                return samplesOf(*chunk);
            if (chunk->name == "fmt ")
                m_format = chunk->body;
            if (chunk->name == "ds64" && m_magic != "RIFF")
                m_longSizes = chunk->body;
            if (chunk->name == "kiwi" && m_magic == "RIFF")
                m_firstKiwiBlock = offset;
            noteRadioChunk(*chunk);
            offset = after(*chunk);
        }
        return std::nullopt;
    }

    StatedSamples samplesOf(const SoundChunk& chunk) const {
        const Index preamble = m_magic == "caff"   ? 4
                               : m_magic == "FORM" ? 8 + SizeField{chunk.body, 4, true}.read(m_file)
                                                   : 0;
        if (m_longSizes > 0) {
            const SizeField field{m_longSizes + 8, 8};
            return {chunk.body, field.read(m_file), field};
        }
        return {chunk.body + preamble, std::max<Index>(chunk.bytes - preamble, 0),
                sizeFieldAt(chunk.body - m_style.headerBytes()),
                preamble + (m_style.countsHeader ? m_style.headerBytes() : 0)};
    }

    /// Where the header says that the file ends, or 0.
    Index statedEnd() const {
        if (m_style.countsHeader)
            return SizeField{16, 8}.read(m_file);
        if (m_style.alignment == 1)
            return 0;
        return 8 + (m_longSizes > 0 ? SizeField{m_longSizes, 8} : sizeFieldAt(0)).read(m_file);
    }

    /// Taggers append these to any file.
    bool startsTag(Index offset) const {
        const std::string start = m_file.bytes(offset, 8);
        return (start.starts_with("TAG") && offset + 128 == m_end) || start == "APETAGEX" ||
               (start.size() == 8 && start.starts_with("ID3") && start[3] >= 2 && start[3] <= 4 && start[4] == 0);
    }

    bool startsTrailer(Index offset) const {
        const std::string name = m_file.bytes(offset, 4);
        return startsTag(offset) || isKnownChunkName(name) || name == m_style.samplesName;
    }

    bool chunksRunToEnd(Index offset) const {
        const Index end = statedEnd();
        for (int i = 0; i < mostTrailingChunks; ++i) {
            const std::optional<SoundChunk> chunk = chunkAt(offset);
            if (!chunk || chunk->body + chunk->bytes > m_end)
                return false;
            offset = after(*chunk);
            if (offset >= m_end || offset == end || startsTag(offset))
                return true;
        }
        return true;
    }

    /// Recorders fill up a sector, or a file that they reserved, with zeros.
    bool isFiller(Index offset) const {
        constexpr Index probe = 1 << 16;
        const std::string ends = m_file.bytes(offset, probe) + m_file.bytes(std::max(offset, m_end - probe), probe);
        return m_end - offset < Index(1) << 32 && ends.find_first_not_of('\0') == std::string::npos;
    }

    bool endsWhereStated(const SoundChunk& samples) const {
        const Index next = after(samples);
        if (next >= m_end || startsTrailer(next) || chunksRunToEnd(next))
            return true;
        constexpr Index strayBytes = 8;
        return samples.bytes > 0 && !isStreamingLength(samples.bytes) && (m_end - next <= strayBytes || isFiller(next));
    }

    /// Where the chunks or tags that follow samples of unknown length begin.
    Index trailerAfter(Index start) const {
        const Index from = std::max(start, m_end - (Index(1) << 20));
        const std::string tail = m_file.bytes(from, m_end - from);
        int tries = 0;
        for (Index at = 0; at + 8 <= std::ssize(tail) && tries < 64; ++at) {
            if (tail[at] < '(' || tail[at + 1] < '3' || tail[at + 2] < ')')
                continue;
            const std::string_view name = std::string_view(tail).substr(at, 4);
            const bool isChunk = isKnownChunkName(name);
            if (isChunk
                    ? chunksRunToEnd(from + at)
                    : (name.starts_with("TAG") || name.starts_with("ID3") || name == "APET") && startsTag(from + at))
                return from + at;
            tries += isChunk ? 1 : 0;
        }
        return m_end;
    }

    ByteRun measure(const StatedSamples& stated) {
        Index start = stated.start;
        // On a pipe, libsndfile writes the header again each time that it means to update it.
        if (const std::string opening = m_file.bytes(0, 16); m_file.bytes(start, 16) == opening) {
            if (m_end >= 3 * start && m_file.bytes(m_end - start, 16) == opening)
                m_end -= start;
            start = std::min(2 * start, m_end);
        } else if (start + stated.bytes > m_end) {
            // Some writers count the 8 bytes before the size.
            m_layout.isCutOff = !isStreamingLength(stated.bytes) && statedEnd() != m_end && statedEnd() != m_end + 8;
            if (m_layout.isCutOff)
                return {start, m_end - start};
        } else if (const SoundChunk samples{{}, start, stated.bytes}; endsWhereStated(samples)) {
            std::optional<SoundChunk> chunk = samples;
            for (int i = 0; i < mostTrailingChunks && chunk; ++i, chunk = chunkAt(after(*chunk)))
                noteRadioChunk(*chunk);
            return {start, stated.bytes};
        }
        m_layout.isLengthMeasured = true;
        return {start, trailerAfter(start) - start};
    }

    /// Inside a WAV, libsndfile guesses the length of layer III and refuses the other layers.
    SoundLayout unwrapMpeg(const ByteRun& run) const {
        const std::string head = m_file.bytes(run.offset, std::min<Index>(run.bytes, 1 << 14));
        // Some encoders begin with zeros, or with part of a frame.
        std::string_view rest = head;
        while (!rest.empty() && !startsWithMpegFrames(rest))
            rest.remove_prefix(1);
        const Index skipped = rest.empty() ? 0 : std::ssize(head) - std::ssize(rest);
        SoundLayout layout = mp3LayoutOf(m_file, run.offset + skipped, run.offset + run.bytes);
        layout.isCutOff = m_layout.isCutOff;
        return layout;
    }

    void mend(const StatedSamples& stated, std::vector<ByteRun> runs) {
        const Index bytes = m_layout.samples.emplace(m_file, runs).size();
        runs.insert(runs.begin(), {0, stated.start});
        SplicedFile& mended = m_layout.mended.emplace(m_file, runs);
        mended.replace(stated.field.offset, stated.field.encoded(bytes + stated.overhead));
        // In a W64, libsndfile takes any extensible format for integers. The true one starts its GUID.
        if (m_magic == "riff" && m_file.bytes(m_format, 2) == "\xFE\xFF")
            mended.replace(m_format, m_file.bytes(m_format + 24, 2));
        if (m_magic == "BW64")
            mended.replace(0, m_longSizes > 0 ? "RF64" : "RIFF");
    }

    InputFile m_file;
    ChunkStyle m_style;
    std::string m_magic;
    Index m_end;
    /// The offset of RF64's 64-bit sizes, or 0.
    Index m_longSizes = 0;
    Index m_format = 0;
    Index m_firstKiwiBlock = 0;
    SoundLayout m_layout;
};

Index bytesOfLeadingId3(const InputFile& file) {
    const std::string head = file.bytes(0, 10);
    if (head.size() < 10 || !head.starts_with("ID3"))
        return 0;
    Index bytes = 0;
    for (const char digit : head.substr(6))
        bytes = bytes << 7 | (digit & 0x7F);
    return 10 + bytes;
}

} // namespace

bool isKnownChunkName(std::string_view name) {
    static constexpr std::array<std::string_view, 37> names{
        "LIST", "list", "id3 ", "ID3 ", "cue ", "smpl", "inst", "acid", "bext", "iXML", "axml", "_PMX", "JUNK",
        "junk", "PAD ", "PEAK", "levl", "cart", "fact", "DISP", "guan", "wamd", "auxi", "RIFF", "COMM", "COMT",
        "MARK", "INST", "NAME", "AUTH", "ANNO", "APPL", "(c) ", "info", "free", "pakt", "kuki"};
    return std::ranges::find(names, name) != names.end();
}

SoundLayout soundLayoutOf(const InputFile& file) {
    if (const std::optional<ChunkStyle> style = chunkStyleOf(file.bytes(0, 4)))
        return SoundContainer(file, *style).layout();
    const Index start = bytesOfLeadingId3(file);
    return file.bytes(start, 4) == "fLaC" ? flacLayoutOf(file, start) : mp3LayoutOf(file, start, file.size());
}

} // namespace fftx

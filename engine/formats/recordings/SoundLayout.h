#pragma once

#include "formats/recordings/SplicedFile.h"

#include <cstdlib>
#include <map>
#include <optional>

// libsndfile believes a header's length, and stops at the first data chunk. These find what a file really holds.
namespace fftx {

struct SoundLayout {
    /// The file as it would be with a true header. Unset if it has one.
    std::optional<SplicedFile> mended;
    /// With `mended`, the sample data alone: there may be more than a header can count. Unset for FLAC and MP3.
    std::optional<SplicedFile> samples;
    /// A FLAC that was cut from a longer stream numbers its samples from here.
    Index firstSample = 0;
    /// To a channel, where the decoder can only guess; otherwise unset.
    std::optional<Index> countedSamples;
    /// The number by which a WAV names its codec, or 0.
    int waveCodec = 0;
    /// The header's length was never filled in, or is too short.
    bool isLengthMeasured = false;
    /// The header states a real length, and the file ends before it.
    bool isCutOff = false;

    /// The contents of the chunks that radio programs add, by name.
    std::map<std::string, std::string> radioChunks;
    /// From a KiwiSDR's GPS times: the bytes of samples in a second, or 0, and the places where some are missing.
    double gpsByteRate = 0;
    Index gpsGaps = 0;
};

/// Says nothing of a file that it cannot follow, and leaves the verdict to libsndfile.
SoundLayout soundLayoutOf(const InputFile& file);

/// The parts of soundLayoutOf() for streams of frames, which begin at `start`.
SoundLayout flacLayoutOf(const InputFile& file, Index start);
/// For MPEG audio of any layer.
SoundLayout mp3LayoutOf(const InputFile& file, Index start, Index end);

/// MPEG audio has no signature, but its frames follow each other.
bool startsWithMpegFrames(std::string_view bytes);

/// A "kiwi" chunk of 10 bytes, and the header of the "data" chunk that it dates.
inline constexpr Index kiwiHeaderBytes = 26;

/// Joins a KiwiSDR's blocks, of which the first starts at `offset`, and notes in `layout` what their times tell.
std::vector<ByteRun> kiwiSampleRuns(const InputFile& file, Index offset, SoundLayout& layout);

/// Names that samples will not spell by chance.
bool isKnownChunkName(std::string_view name);

/// Writers that cannot go back put a huge count of bytes: near 2^31 or 2^32, or beyond any disk.
inline bool isStreamingLength(Index bytes) {
    constexpr Index slack = 0x10100;
    return std::abs(bytes - 0x7F000000) < slack || std::abs(bytes - 0x80000000) < slack ||
           std::abs(bytes - 0x100000000) < slack || bytes >= Index(1) << 59;
}

} // namespace fftx

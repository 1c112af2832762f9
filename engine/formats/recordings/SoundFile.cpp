#include "formats/recordings/SoundFile.h"

#include <fmt/format.h>

#include <bit>
#include <utility>

namespace fftx {
namespace {

bool hasFixedSampleWidth(int encoding) {
    return (encoding >= SF_FORMAT_PCM_S8 && encoding <= SF_FORMAT_DOUBLE) || encoding == SF_FORMAT_ULAW ||
           encoding == SF_FORMAT_ALAW;
}

/// Null for plain samples. libsndfile calls the header of any codec that it lacks malformed.
const char* foreignWaveCodec(int codec) {
    switch (codec) {
    case 0:
    case 1:
    case 3:
    case 0xFFFE: return nullptr;
    case 0xFF:
    case 0x1610: return "AAC sound";
    case 0x160:
    case 0x161:
    case 0x162:
    case 0x163: return "WMA sound";
    case 0x2000: return "AC-3 sound";
    case 0x2001: return "DTS sound";
    default: return "a kind of compressed sound";
    }
}

} // namespace

SoundFile::SoundFile(InputFile file, const SoundLayout& layout) : m_file(std::move(file)), m_layout(layout) {
    open();
}

void SoundFile::open() {
    const SoundLayout& layout = m_layout;
    m_info = {};
    if (layout.mended)
        openSpliced(*layout.mended, m_info);
    else
        m_handle.reset(sf_open(m_file.nativePath().c_str(), SFM_READ, &m_info));
    if (const char* codec = m_handle ? nullptr : foreignWaveCodec(layout.waveCodec))
        throw m_file.error(fmt::format("is a WAV file that holds {} (codec {:#06x}), which FFT Explorer does not read",
                                       codec, layout.waveCodec),
                           "Convert it to plain WAV: ffmpeg -i FILE sound.wav", ErrorCode::Unsupported);
    requireOpen();

    // Without a header, there is no 32-bit size to limit the length.
    if (layout.samples && m_info.frames > 0 && hasFixedSampleWidth(encoding())) {
        const bool isSwapped = sf_command(m_handle.get(), SFC_RAW_DATA_NEEDS_ENDSWAP, nullptr, 0) == SF_TRUE;
        const int order = isSwapped == (std::endian::native == std::endian::little) ? SF_ENDIAN_BIG : SF_ENDIAN_LITTLE;
        SF_INFO bare{0, m_info.samplerate, m_info.channels, SF_FORMAT_RAW | encoding() | order};
        openSpliced(*layout.samples, bare);
        requireOpen();
        m_info.frames = bare.frames;
    }
    if (layout.countedSamples > m_info.frames)
        throw m_file.error("is MPEG layer I or II sound whose bit rate varies widely, which FFT Explorer does not read",
                           "Convert it to WAV: ffmpeg -i FILE sound.wav", ErrorCode::Unsupported);
    m_info.frames = layout.countedSamples.value_or(m_info.frames);
    if (m_info.frames == SF_COUNT_MAX)
        throw m_file.damaged("its last samples cannot be found");
    m_info.frames -= layout.firstSample;
    if (m_info.frames <= 0)
        throw m_file.error("holds no samples", "Record or export it again.");
}

void SoundFile::openSpliced(const SplicedFile& bytes, SF_INFO& info) {
    static constexpr auto self = [](void* sound) { return static_cast<SoundFile*>(sound); };
    SF_VIRTUAL_IO calls{
        .get_filelen = [](void* sound) -> sf_count_t { return self(sound)->m_spliced->size(); },
        .seek = [](sf_count_t offset, int whence, void* sound) -> sf_count_t {
            Index& position = self(sound)->m_splicedOffset;
            const Index from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? position : self(sound)->m_spliced->size();
            if (offset < -from || offset > SF_COUNT_MAX - from)
                return -1;
            return position = from + offset;
        },
        .read = [](void* target, sf_count_t count, void* sound) -> sf_count_t {
            Index& position = self(sound)->m_splicedOffset;
            try {
                count = self(sound)->m_spliced->read(position, count, static_cast<char*>(target));
            } catch (const Error&) {
                return 0; // An exception cannot pass through C. read() reports the missing samples.
            }
            position += count;
            return count;
        },
        .tell = [](void* sound) -> sf_count_t { return self(sound)->m_splicedOffset; }};
    m_handle.reset();
    m_spliced = bytes;
    m_splicedOffset = 0;
    m_handle.reset(sf_open_virtual(&calls, SFM_READ, &info, this));
}

void SoundFile::requireOpen() const {
    if (m_handle)
        return;
    std::string reason = sf_strerror(nullptr);
    reason.erase(reason.find_last_not_of(". ") + 1);
    throw m_file.error(fmt::format("cannot be read as audio ({})", reason),
                       "Convert it to WAV or FLAC, as with ffmpeg. If that fails too, copy it again.");
}

void SoundFile::moveTo(Index start) {
    Index position = std::exchange(m_position, -1);
    if (m_info.seekable != 0) {
        if (sf_seek(m_handle.get(), m_layout.firstSample + start, SEEK_SET) < 0)
            throw m_file.damaged(fmt::format("sample {} cannot be reached", start));
        return;
    }
    if (position < 0 || position > start) {
        m_file.requireUnchanged();
        open();
        position = 0;
    }
    constexpr Index piece = 4096;
    std::vector<float> passed(piece * m_info.channels);
    for (; position < start; position += piece) {
        const Index count = std::min(piece, start - position);
        if (sf_readf_float(m_handle.get(), passed.data(), count) != count)
            throw m_file.damaged(fmt::format("sample {} cannot be reached", start));
    }
}

template <class Real>
void SoundFile::read(Index start, Index count, Real* target) {
    if (m_position != start)
        moveTo(start);
    m_position = -1;
    Index got = 0;
    if constexpr (std::is_same_v<Real, double>)
        got = sf_readf_double(m_handle.get(), target, count);
    else
        got = sf_readf_float(m_handle.get(), target, count);
    if (got != count)
        throw m_file.damaged(fmt::format("it ends after {} of {} samples", start + got, m_info.frames));
    m_position = start + count;
}

template void SoundFile::read(Index, Index, float*);
template void SoundFile::read(Index, Index, double*);

} // namespace fftx

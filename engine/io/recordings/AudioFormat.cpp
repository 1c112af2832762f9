#include "io/recordings/RecordingFormats.h"

#include <QtEndian>
#include <fmt/format.h>
#include <sndfile.h>

#include <algorithm>

namespace fftx {
namespace {

struct SoundFile {
    explicit SoundFile(const InputFile& file) : handle(sf_open(file.nativePath().c_str(), SFM_READ, &info), sf_close) {
        if (!handle) {
            std::string reason = sf_strerror(nullptr);
            reason.erase(reason.find_last_not_of(". ") + 1);
            throw file.error(fmt::format("cannot be read as audio ({})", reason),
                             "It may be damaged or cut off. Copy it again, or export it as WAV or FLAC.");
        }
        if (info.frames <= 0)
            throw file.error("holds no samples", "Record or export it again.");
        if (info.frames == SF_COUNT_MAX)
            throw file.damaged("its length is unknown");
    }

    Shape shape() const { return info.channels == 1 ? Shape{info.frames} : Shape{info.frames, info.channels}; }

    SF_INFO info{};
    std::unique_ptr<SNDFILE, decltype(&sf_close)> handle;
};

class AudioSource final : public Source {
public:
    AudioSource(InputFile file, SoundFile sound, DType dtype)
        : Source(dtype, sound.shape()), m_file(std::move(file)), m_sound(std::move(sound)) {}

    Array read(const Block& block, const Progress& progress) override {
        Shape lengths = shape();
        lengths[0] = block.count[0];
        const Array frames = Array::uninitialized(dtype(), lengths);
        SNDFILE* handle = m_sound.handle.get();
        if (m_position != block.start[0] && sf_seek(handle, block.start[0], SEEK_SET) < 0)
            throw m_file.damaged(fmt::format("sample {} cannot be reached", block.start[0]));
        m_position = -1;

        constexpr Index piece = Index(1) << 20;
        for (Index done = 0; done < lengths[0]; done += piece) {
            progress.report("Reading " + m_file.name(), double(done) / double(lengths[0]));
            const Index count = std::min(piece, lengths[0] - done);
            const Index at = done * m_sound.info.channels;
            const Index got = dtype() == DType::Float64 ? sf_readf_double(handle, frames.data<double>() + at, count)
                                                        : sf_readf_float(handle, frames.data<float>() + at, count);
            if (got != count)
                throw m_file.damaged(
                    fmt::format("it ends after {} of {} samples", block.start[0] + done + got, shape()[0]));
        }
        m_position = block.start[0] + lengths[0];
        Block channels = block;
        channels.start[0] = 0;
        return ArraySource(frames).read(channels, progress);
    }

private:
    InputFile m_file;
    SoundFile m_sound;
    /// Some codecs cannot seek, even to where they are.
    Index m_position = 0;
};

std::string soundFormatName(int format) {
    SF_FORMAT_INFO info{format};
    return sf_command(nullptr, SFC_GET_FORMAT_INFO, &info, sizeof info) == 0 ? info.name : "unknown";
}

std::string soundSampleType(int encoding) {
    switch (encoding) {
    case SF_FORMAT_PCM_U8: return "uint8";
    case SF_FORMAT_PCM_S8: return "int8";
    case SF_FORMAT_PCM_16: return "int16";
    case SF_FORMAT_PCM_24: return "int24";
    case SF_FORMAT_PCM_32: return "int32";
    case SF_FORMAT_DOUBLE: return "float64";
    default: return "float32";
    }
}

/// The size that a container's header gives for the whole file, or 0. libsndfile reads a shorter one without a word.
double promisedSoundBytes(const InputFile& file) {
    const std::string head = file.bytes(0, 32);
    if (head.size() < 32)
        return 0;
    if (head.starts_with("RF64"))
        return double(qFromLittleEndian<quint64>(&head[20])) + 8;
    if (head.starts_with("riff"))
        return double(qFromLittleEndian<quint64>(&head[16]));
    const quint32 size = head.starts_with("RIFF")                               ? qFromLittleEndian<quint32>(&head[4])
                         : head.starts_with("RIFX") || head.starts_with("FORM") ? qFromBigEndian<quint32>(&head[4])
                         : head.starts_with(".snd")                             ? qFromBigEndian<quint32>(&head[8])
                                                                                : 0;
    // Streaming writers, which cannot know the size, put all ones.
    return size == 0xFFFFFFFF ? 0 : double(size) + 8;
}

OpenedFile openAudio(const OpenRequest& request) {
    SoundFile sound(request.file);
    const SF_INFO info = sound.info;
    const int encoding = info.format & SF_FORMAT_SUBMASK;
    // Only 32-bit integers have more digits than single precision keeps.
    const bool isDouble = encoding == SF_FORMAT_DOUBLE || encoding == SF_FORMAT_PCM_32 || encoding == SF_FORMAT_ALAC_32;

    OpenedFile opened(
        fmt::format("{} audio, {}", soundFormatName(info.format & SF_FORMAT_TYPEMASK), soundFormatName(encoding)),
        std::make_shared<AudioSource>(request.file, std::move(sound), isDouble ? DType::Float64 : DType::Float32));
    opened.info.storedType = soundSampleType(encoding);
    opened.info.unit = "FS";
    opened.info.axes[0] = {.name = "time", .step = 1.0 / info.samplerate, .unit = "s"};
    if (info.channels > 1)
        opened.setChannels(1,
                           info.channels == 2 ? std::vector<std::string>{"Left", "Right"} : std::vector<std::string>{});
    opened.addFact("Sample rate", fmt::format("{} Hz", info.samplerate));

    // Some writers count the 8 bytes before the size, or a final pad byte that they leave out.
    const double promised = promisedSoundBytes(request.file);
    const auto actual = double(request.file.size());
    if (promised > actual + 1 && promised != actual + 8)
        opened.info.warnings.push_back(
            fmt::format("The file is cut off: it has {:.0f} of {:.0f} bytes. The {} samples that remain were read.",
                        actual, promised, info.frames));
    return opened;
}

bool recognisesAudio(std::string_view head) {
    const std::string_view form = head.size() >= 12 ? head.substr(8, 4) : "";
    const std::string_view magic = head.substr(0, 4);
    return ((magic == "RIFF" || magic == "RIFX" || magic == "RF64") && form == "WAVE") ||
           (magic == "FORM" && form.starts_with("AIF")) ||
           (!looksLikeText(head.substr(0, 24)) && (magic == "fLaC" || magic == "OggS" || magic == "caff" ||
                                                   magic == ".snd" || magic == "riff" || magic.starts_with("ID3")));
}

} // namespace

FileFormat audioFormat() {
    return {"audio",
            "Audio",
            {"wav", "flac", "ogg", "oga", "opus", "mp3", "aif", "aiff", "aifc", "au", "caf", "w64", "rf64"},
            recognisesAudio,
            openAudio};
}

} // namespace fftx

#include "compute/Compute.h"
#include "core/DTypes.h"
#include "formats/recordings/IqSigns.h"
#include "formats/recordings/RecordingFormats.h"
#include "formats/recordings/SoundFile.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// A complex type takes two channels as I and Q.
class AudioSource final : public Source {
public:
    AudioSource(std::unique_ptr<SoundFile> sound, DType dtype)
        : Source(dtype, sound->info().channels == 1 || isComplex(dtype)
                            ? Shape{sound->info().frames}
                            : Shape{sound->info().frames, sound->info().channels}),
          m_sound(std::move(sound)) {}

    Array read(const Block& block, const Progress& progress) override {
        Shape lengths = shape();
        lengths[0] = block.count[0];
        const Array frames = Array::uninitialized(dtype(), lengths);
        readFrames(block.start[0], frames, progress);
        Block channels = block;
        channels.start[0] = 0;
        return ArraySource(frames).read(channels, progress);
    }

    void readInto(const Block& block, const Array& target, const Progress& progress) override {
        const bool hasAllChannels = shape().size() == 1 || block.count[1] == shape()[1];
        if (hasAllChannels && target.dtype() == dtype() && target.layout().isPacked(Order::C))
            readFrames(block.start[0], target, progress);
        else
            Source::readInto(block, target, progress);
    }

private:
    void readFrames(Index start, const Array& frames, const Progress& progress) {
        const Index length = frames.shape()[0];
        constexpr Index piece = Index(1) << 20;
        for (Index done = 0; done < length; done += piece) {
            progress.report("Reading " + m_sound->file().name(), double(done) / double(length));
            const Index count = std::min(piece, length - done);
            const Index at = done * m_sound->info().channels;
            if (precisionOf(dtype()) == Precision::Double)
                m_sound->read(start + done, count, reinterpret_cast<double*>(firstByte(frames)) + at);
            else
                m_sound->read(start + done, count, reinterpret_cast<float*>(firstByte(frames)) + at);
        }
    }

    std::unique_ptr<SoundFile> m_sound;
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

/// A KiwiSDR's header has the rate in whole hertz, and its GPS times give the true one.
void describeSoundRate(OpenedFile& opened, const SF_INFO& info, const SoundLayout& layout) {
    const Index frameBytes = layout.samples ? layout.samples->size() / info.frames : 1;
    const double measured = layout.gpsByteRate / double(frameBytes);
    const bool isMeasured = std::abs(measured / info.samplerate - 1) < 0.01;
    const double rate = isMeasured ? measured : info.samplerate;
    opened.info.axes[0] = {.name = "time", .step = 1 / rate, .unit = "s"};
    opened.addFact("Sample rate", fmt::format("{:.10g} Hz{}", rate, isMeasured ? ", from the GPS times" : ""));
    if (isMeasured && layout.gpsGaps > 0)
        opened.info.warnings.emplace_back(
            "The GPS times show that the receiver lost samples. Those on either side of a loss were joined.");
}

void describeIq(OpenedFile& opened, const IqSigns& signs) {
    opened.addFact("Channels", signs.evidence.empty() ? "I and Q" : "I and Q, by " + signs.evidence);
    opened.info.axes[0].centreFrequency = signs.centre;
    if (signs.centre > 0)
        opened.addFact("Centre", fmt::format("{:.12g} Hz, from {}", signs.centre, signs.centreEvidence));
}

OpenedFile openAudio(const OpenRequest& request) {
    const InputFile& file = request.file;
    const SoundLayout layout = soundLayoutOf(file);
    auto sound = std::make_unique<SoundFile>(file, layout);
    const SF_INFO info = sound->info();
    const int encoding = sound->encoding();

    const IqChoice choice = request.settings.iq;
    if (choice == IqChoice::On && info.channels != 2)
        throw file.error(
            fmt::format("has {} channel{}, but I and Q take two", info.channels, info.channels == 1 ? "" : "s"),
            "Leave out --iq on.", ErrorCode::Usage);
    const IqSigns signs = info.channels == 2 ? iqSignsOf(file.name(), layout, info.samplerate) : IqSigns{};
    const bool isIq = choice == IqChoice::On || (choice == IqChoice::Auto && !signs.evidence.empty());
    // Only 32-bit integers have more digits than single precision keeps.
    const bool isDouble = encoding == SF_FORMAT_DOUBLE || encoding == SF_FORMAT_PCM_32 || encoding == SF_FORMAT_ALAC_32;
    const Precision precision = isDouble ? Precision::Double : Precision::Single;

    OpenedFile opened(
        fmt::format("{} {}, {}", soundFormatName(info.format & SF_FORMAT_TYPEMASK), isIq ? "IQ recording" : "audio",
                    soundFormatName(encoding)),
        std::make_shared<AudioSource>(std::move(sound), isIq ? complexType(precision) : realType(precision)));
    opened.info.storedType = (isIq ? "complex " : "") + soundSampleType(encoding);
    opened.info.unit = "FS";
    describeSoundRate(opened, info, layout);
    if (info.channels == 2)
        opened.info.iq = isIq ? IqChoice::On : IqChoice::Off;
    if (isIq)
        describeIq(opened, signs);
    else if (info.channels == 2)
        opened.setChannels(1, {"Left", "Right"});
    else if (info.channels > 2)
        opened.setChannels(1);

    if (layout.isLengthMeasured)
        opened.addFact("Length", "from the samples themselves, as the header's was not filled in or is out of date");
    if (layout.isCutOff)
        opened.info.warnings.push_back(fmt::format(
            "The file is cut off: it is shorter than its header says. The {} samples that remain were read.",
            info.frames));
    return opened;
}

bool recognisesAudio(std::string_view head) {
    const std::string_view form = head.size() >= 12 ? head.substr(8, 4) : "";
    const std::string_view magic = head.substr(0, 4);
    return ((magic == "RIFF" || magic == "RIFX" || magic == "RF64" || magic == "BW64") && form == "WAVE") ||
           (magic == "FORM" && form.starts_with("AIF")) || startsWithMpegFrames(head) ||
           (!looksLikeText(head.substr(0, 24)) && (magic == "fLaC" || magic == "OggS" || magic == "caff" ||
                                                   magic == ".snd" || magic == "riff" || magic.starts_with("ID3")));
}

} // namespace

FileFormat audioFormat() {
    return {"audio",
            "Audio",
            {"wav", "flac", "ogg", "oga", "opus", "mp3", "mp2", "mp1", "mpa", "aif", "aiff", "aifc", "au", "caf", "w64",
             "rf64"},
            recognisesAudio,
            openAudio};
}

} // namespace fftx

#include "FuzzTargets.h"
#include "SoundFixtures.h"
#include "formats/ForeignFormats.h"
#include "formats/recordings/IqSigns.h"
#include "formats/recordings/RadioName.h"
#include "formats/recordings/SigmfFormat.h"

#include <cmath>

namespace fftx {
namespace {

InputFile fuzzedRecording(std::string_view bytes) {
    return {"fuzzed.bin", QByteArray(bytes.data(), std::ssize(bytes))};
}

/// Stops short of libsndfile, which is not ours.
void fuzzSoundLayout(std::string_view bytes) {
    const SoundLayout layout = soundLayoutOf(fuzzedRecording(bytes));
    for (const std::optional<SplicedFile>& spliced : {layout.mended, layout.samples}) {
        if (!spliced)
            continue;
        ensure(spliced->size() >= 0 && spliced->size() <= 2 * std::ssize(bytes),
               "a splice is about as long as its file");
        std::string all(spliced->size(), '\0');
        try {
            ensure(spliced->read(0, spliced->size(), all.data()) == spliced->size(), "all of a splice can be read");
        } catch (const Error&) {
            ensure(false, "a splice lies inside its file");
        }
    }
    ensure(std::isfinite(layout.gpsByteRate), "the rate is finite");
    ensure(std::isfinite(iqSignsOf("a.wav", layout, 12000).centre), "the centre is finite");
}

std::vector<std::string> soundLayoutSeeds() {
    const auto hex = [](const char* digits) { return QByteArray::fromHex(digits).toStdString(); };
    const std::string samples(40, '\x90');
    const std::string unfilled = "data" + littleEndianBytes(0, 4) + samples;
    const std::string guid(12, '\xAC');
    const std::string w64 = "riff" + guid + littleEndianBytes(0, 8) + "wave" + guid + "fmt " + guid +
                            littleEndianBytes(64, 8) + "\xFE\xFF" + std::string(38, '\1') + "data" + guid +
                            littleEndianBytes(23, 8);
    return {stereoWave(binaryAuxiChunk(7100000) + riffChunk("data", samples) + riffChunk("LIST", "INFOa")),
            stereoWave(riffChunk("auxi", R"(<?xml?><a RadioCenterFreq="1.5"/>)") + unfilled + riffChunk("id3 ", "a")),
            stereoWave(riffChunk("rcvr", "abcd") + unfilled) + "TAG" + std::string(125, ' '),
            stereoWave(kiwiTimedBlock(1000000, samples) + kiwiTimedBlock(2000000, samples) +
                       kiwiTimedBlock(3000000, samples)),
            "RF64\xFF\xFF\xFF\xFFWAVE" + riffChunk("ds64", std::string(28, '\0')) + stereoFormatChunk() + unfilled,
            w64 + w64 + samples + w64,
            "FORM" + hex("00000000") + "AIFFSSND" + hex("00000010 00000002 00000000") + samples,
            "caff" + hex("00010000") + "data" + hex("ffffffffffffffff 00000000") + samples,
            ".snd" + hex("00000018 ffffffff 00000003 00001f40 00000002") + samples,
            pipedFlacOfSilence(),
            waveOfCodec(0x50, "ab" + silentMp2Frame(true) + silentMp2Frame(false) + silentMp2Frame(true)),
            "ID3" + hex("0400 00 00000002 0000") + pipedFlacOfSilence(),
            silentMp3Frame(false) + silentMp3Frame(true) + silentMp3Frame(false)};
}

void fuzzRadioName(std::string_view bytes) {
    // File systems allow no longer name.
    const RadioName name = parseRadioName(std::string(bytes.substr(0, 255)));
    ensure(name.rate == 0 || std::isnormal(1 / name.rate), "a rate gives a step");
    ensure(name.centre >= 0 && std::isfinite(name.centre), "the centre is a frequency");
}

void fuzzSigmf(std::string_view bytes) {
    const auto open = [](const OpenRequest& request) {
        return openSigmfPair(request, request.file, fuzzedRecording(std::string(256, '\1')));
    };
    readEverything({.open = open}, bytes);
}

void fuzzForeignFormats(std::string_view bytes) {
    const std::optional<Error> refusal = foreignFormatRefusal(fuzzedRecording(bytes), bytes);
    ensure(!refusal || !refusal->problem().empty(), "a refusal says what the file is");
}

} // namespace

std::vector<FuzzTarget> recordingTargets() {
    return {{"sound", fuzzSoundLayout, soundLayoutSeeds()},
            {"radio-name",
             fuzzRadioName,
             {"HackRF-20240102_030405-433_920MHz-2_4MSps-1_75MHz.complex16s", "g001_433.92M_250k.cu8",
              "gqrx_20240101_120000_433920000_250000_fc.raw", "20240102T030405Z_77500_iq.wav"}},
            {"sigmf",
             fuzzSigmf,
             {R"({"global": {"core:datatype": "ci16_be", "core:sample_rate": 2e6, "core:num_channels": 2,
                 "core:offset": 1, "core:trailing_bytes": 4}, "captures": [
                 {"core:sample_start": 1, "core:frequency": 1e6, "core:header_bytes": 4},
                 {"core:sample_start": 9, "core:frequency": 2e6}, {"core:sample_start": 20, "core:frequency": 3}]})"}},
            {"foreign",
             fuzzForeignFormats,
             {"Title: a\nPlotname: b\nNo. Variables: 2\n", ":WFMPRE:BYT_NR 2;", "<?xml version=\"1.0\"?><usi:tdm>"}}};
}

} // namespace fftx

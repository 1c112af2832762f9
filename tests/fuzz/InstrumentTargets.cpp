#include "../formats/instruments/DicomFixture.h"
#include "../formats/instruments/DmFixture.h"
#include "../formats/instruments/EdfFixture.h"
#include "../formats/instruments/NiftiFixture.h"
#include "FuzzTargets.h"
#include "formats/instruments/InstrumentFormats.h"

#include <QByteArray>
#include <charls/charls.h>

namespace fftx {
namespace {

void readInstrumentFile(const FileFormat& format, std::string_view bytes) {
    format.recognises(bytes);
    const SourceSettings settings{.gaps = GapRemedy::Keep};
    // A few bytes can hold a blank picture of any size, which the loader would weigh against the memory.
    const InputFile file("fuzzed", QByteArray(bytes.data(), std::ssize(bytes)));
    const OpenedFile opened = format.open({file, settings, {}});
    ensure(std::ranges::is_sorted(opened.times), "times rise");
    if (valueCountOf(opened.info.shape) < 1e6)
        readEverything(format, bytes, settings);
}

/// 2 x 3 pixels of 16 bits in one tile, with one empty packet.
std::string blankJpeg2000Seed() {
    return QByteArray::fromHex("FF4F FF51 0029 0000 00000003 00000002 00000000 00000000 00000003 00000002 00000000 "
                               "00000000 0001 0F0101 FF52 000C 00 00000100 0004040001 FF5C 0004 40 80 "
                               "FF90 000A 0000 0000000F 00 01 FF93 00 FFD9")
        .toStdString();
}

std::vector<std::string> dicomSeeds() {
    using namespace fixture;
    const Dicom plain;
    const Dicom film = plain.withFrames(3);
    const std::string jpeg = losslessJpegFrame({0, 1, 2, 3, 4, 5});
    const std::string jpegLs = packed(charls::jpegls_encoder::encode(std::vector<std::uint8_t>(6, 9), {3, 2, 8, 1}));
    const DicomSet table{{0x00283002, dicomWords({2, 3, 16})}, {0x00283006, dicomWords({70, 900})}};
    std::vector<std::string> seeds{
        plain.encoded(plain.data),
        Dicom{"1.2.840.10008.1.2.1.99"}.meta() +
            qCompress(QByteArray::fromStdString(plain.encoded(plain.data))).mid(6).toStdString()};
    for (const Dicom& dicom :
         {Dicom{"1.2.840.10008.1.2"}, Dicom{"1.2.840.10008.1.2.2"}, enhancedDicom({0, 0, 3, 3}),
          enhancedDicom({1, 1, 1}), paletteDicom(),
          plain.with({{0x00280030, {"DS", "0.5\\0.25"}},
                      {0x00280101, dicomWords({12})},
                      {0x00280102, dicomWords({11})},
                      {0x00280103, dicomWords({1})},
                      {0x00280120, dicomWords({0})},
                      {0x00280121, dicomWords({2})},
                      {0x00281052, {"DS", "-1024"}},
                      {0x00281053, {"DS", "2"}}}),
          plain.with({{0x00283000, dicomSequence({table})}}),
          plain.with({{0x00186011, dicomSequence({ultrasoundRegion(0, 3, 0.1), ultrasoundRegion(1, 4, 0.1)})}}),
          film.with({{0x00181065, {"DS", "0\\40\\40"}}, {0x00280100, dicomWords({1})}}),
          film.with({{0x00280002, dicomWords({3})},
                     {0x00280004, {"CS", "YBR_FULL_422"}},
                     {0x00280006, dicomWords({1})},
                     {0x00280011, dicomWords({2})},
                     {0x00280100, dicomWords({8})},
                     {0x3004000C, {"DS", "0\\1\\2"}}}),
          plain.compressed("5", {rleFrame()}),
          plain.withFrames(2).compressed("4.70", {jpeg.substr(0, 20), jpeg.substr(20), jpeg}),
          plain.compressed("4.80", {jpegLs}), plain.compressed("4.90", {blankJpeg2000Seed()})})
        seeds.push_back(dicom.bytes());
    return seeds;
}

std::vector<std::string> dmSeeds() {
    using namespace fixture;
    const DmPicture stack{2,          {2, 3, 2}, counting<float>(12), {{1, 2, u"1/nm"}, {0, 3, u"eV"}}, {1, 2, u"e-"},
                          u"Spectrum"};
    return {Dm().bytes({stack}), Dm{4, true}.bytes({{23, {2, 2}, counting<std::uint32_t>(4)}})};
}

std::vector<std::string> edfSeeds() {
    using fixture::Edf;
    return {Edf{.channels = {{"Fz"}, {"Status", 2}, {"Cz", 4, "\xB5V"}}}.bytes(),
            Edf{.statedRecords = "-1", .starts = {"+0", "+0.5", "+1.5"}}.bytes(),
            Edf().bytes().replace(0, 8, std::string("\xFF") + "BIOSEMI")};
}

std::vector<std::string> niftiSeeds() {
    using fixture::Nifti;
    const std::string values = fixture::counting<float>(48);
    return {Nifti{.slope = 2, .isFlipped = true}.header() + values,
            Nifti{.version = 2, .isBig = true, .lengths = {2, 2, 1, 3, 2}, .datatype = 128}.header() + values};
}

} // namespace

std::vector<FuzzTarget> instrumentTargets() {
    return {{"dicom", [](std::string_view bytes) { readInstrumentFile(dicomFormat(), bytes); }, dicomSeeds()},
            {"dm", [](std::string_view bytes) { readInstrumentFile(dmFormat(), bytes); }, dmSeeds()},
            {"edf", [](std::string_view bytes) { readInstrumentFile(edfFormat(), bytes); }, edfSeeds()},
            {"nifti", [](std::string_view bytes) { readInstrumentFile(niftiFormat(), bytes); }, niftiSeeds()}};
}

} // namespace fftx

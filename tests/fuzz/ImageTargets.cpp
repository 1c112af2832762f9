#include "FuzzTargets.h"

#include "../formats/images/TiffBytes.h"
#include "formats/images/ImageFormats.h"
#include "formats/images/Orientation.h"

#include <QByteArray>
#include <QtEndian>

namespace fftx {
namespace {

std::string mrcSeed(int spaceGroup, int sectionsInCell) {
    std::string bytes(1024 + 4 * 3 * 4 * 4, '\0');
    for (const auto& [word, value] : {std::pair(0, 4),
                                      {1, 3},
                                      {2, 4},
                                      {3, 2},
                                      {7, 4},
                                      {9, sectionsInCell},
                                      {10, 0x41000000},
                                      {16, 1},
                                      {22, spaceGroup}})
        qToLittleEndian<qint32>(value, &bytes[std::size_t(word) * 4]);
    return bytes;
}

void fuzzTiff(std::string_view bytes) {
    // A few compressed bytes may rightly stand for gigabytes.
    const InputFile file("fuzzed", QByteArray(bytes.data(), std::ssize(bytes)));
    const OpenedFile opened = tiffFormat().open({file, {}, {}});
    if (valueCountOf(opened.info.shape) > 1e6)
        return;
    for (const VariableInfo& variable : opened.info.variables)
        ensure(variable.name != opened.info.variable || variable.shape == opened.info.shape,
               "the list gives the shape");
    readEverything(tiffFormat(), bytes);
}

/// The tags that hold text for us to parse. The first byte of an input chooses one, and the rest is its text.
constexpr auto tiffTextTags = std::to_array<std::uint16_t>({270, 34118, 34682, 34683, 40092, 42112, 42113, 50431});

void fuzzTiffText(std::string_view bytes) {
    if (bytes.size() < 2)
        return;
    const std::uint16_t tag = tiffTextTags[std::uint8_t(bytes[0]) % tiffTextTags.size()];
    std::vector<tiffbytes::Page> pages(4);
    pages[0].tags = {{tag, tiffbytes::text(std::string(bytes.substr(1)))},
                     {282, tiffbytes::ratio(2000)},
                     {283, tiffbytes::ratio(2000)}};
    fuzzTiff(tiffbytes::file(pages));
}

std::vector<std::string> tiffTextSeeds() {
    const auto jeol = [](const std::string& mode) {
        return "0<TemReporter><ElectronGun><AccelerationVoltage>2e5</AccelerationVoltage></ElectronGun><Eos><EosMode>"
               "eosTEM</EosMode></Eos><ImageFormingSystem><ModeString>" +
               mode +
               "</ModeString><SelectorValue>5</SelectorValue><SelectorUnitString>cm</SelectorUnitString>"
               "</ImageFormingSystem></TemReporter>";
    };
    const std::string ome = R"(0<OME UUID="a"><Image><Pixels DimensionOrder="XYZCT" SizeC="2" SizeZ="2" SizeT="1"
        PhysicalSizeX="2" PhysicalSizeZ="3" PhysicalSizeZUnit="nm" TimeIncrement="1"><Channel Name="A"
        SamplesPerPixel="1"/><Channel Name="B"/><TiffData IFD="2" FirstZ="0" FirstT="0" PlaneCount="2"><UUID
        FileName="a.tif">a</UUID></TiffData><TiffData FirstC="1" PlaneCount="2"/></Pixels></Image></OME>)";
    const std::string phenom = R"(3<FeiImage><pixelWidth unit="nm">2</pixelWidth><databarHeight>1</databarHeight>
        <cropHint><bottom>1</bottom></cropHint></FeiImage>)";
    return {
        "0ImageJ=1\nimages=4\nchannels=2\nslices=2\nframes=1\nunit=\\u00C5\nspacing=2\nxorigin=1\ntunit=ms",
        "0ImageJ=1\nframes=4\nfinterval=2\ncf=1\nc0=1\nc1=2\nc2=3\nvunit=K\nzeroclip=true\nunit=1/nm",
        R"(0{"shape": [2, 2, 2, 3], "axes": "TCYX", "truncated": true})",
        "0shape=(4,2,3)",
        ome,
        R"(0<OME><Pixels DimensionOrder="XYZCT" SizeT="4"><Plane TheT="0" DeltaT="0"/><Plane TheT="1" DeltaT="1"/>
            <Plane TheT="3" TheZ="0" TheC="0" DeltaT="3000" DeltaTUnit="ms"/></Pixels></OME>)",
        jeol("MAG"),
        jeol("DIFF"),
        "10\n0\n0\n1e-9\nAP_WIDTH\nWidth = 1 um\nImage Pixel Size = 2 nm\nPixel Size = 1 nm",
        "2[Scan]\nPixelWidth=1e-9\nPixelHeight=1e-9\n[Image]\nResolutionX=3\nResolutionY=1\nDatabarHeight=1",
        phenom,
        "4[SemImageFile]\nDataSize=3x2\nPixelSize=2",
        "4$CM_FULL_SIZE 3 1\n$$SM_MICRON_BAR 2\n$$SM_MICRON_MARKER 1um",
        R"(5<M><Item sample="0" role="scale">2</Item><Item role="offset">1</Item><Item role="unittype">m</Item></M>)",
        "6-3.40282e38",
        "7PixelSizeX=1e-9\nPixelSizeY=1e-9\nImageStripSize=1"};
}

std::vector<std::string> tiffSeeds() {
    using namespace tiffbytes;
    const Tags gatan{{65003, text("nm")}, {65006, doubles({1})}, {65009, doubles({2})}, {65025, doubles({2})}};
    const Tags map{{33550, doubles({1, 1, 0})},
                   {34735, shorts({1, 1, 0, 2, 1024, 0, 1, 1, 3076, 0, 1, 9001})},
                   {42112, text(R"(<M><Item sample="1" role="scale">2</Item></M>)")},
                   {42113, text("1")}};
    const Tags planar{{270, text(R"({"shape": [3, 2, 3], "axes": "ZYX"})")},
                      {273, longs({8, 14, 20})},
                      {279, longs({6, 6, 6})},
                      {284, shorts({2})}};
    return {file({{.tags = {{254, longs({1})}, {274, shorts({6})}}}, {.tags = gatan, .bits = 16, .isSub = true}}),
            file({{.samples = 3}, {.tags = {{33560, longs({8})}}, .bits = 16}}, sisBlocks(-9, 1, 1)),
            file({{.tags = map, .samples = 2}}),
            file({{.tags = planar, .samples = 3}}),
            file({{.rows = 33, .columns = 32, .tags = {{34118, raw("AP_WIDTH\nWidth = 1 um")}}}}),
            file({{.tags = {{270, text("ImageJ=1\nimages=2\ncf=4\nc0=1\nc1=1")}}}})};
}

} // namespace

std::vector<FuzzTarget> imageTargets() {
    return {{"mrc",
             [](std::string_view bytes) { readEverything(mrcFormat(), bytes); },
             {mrcSeed(1, 4), mrcSeed(0, 1), mrcSeed(401, 2)}},
            {"tiff", fuzzTiff, tiffSeeds()},
            {"tiff-text", fuzzTiffText, tiffTextSeeds()},
            {"exif", [](std::string_view bytes) { exifOrientation(bytes); }, {tiffbytes::exif(6)}}};
}

} // namespace fftx

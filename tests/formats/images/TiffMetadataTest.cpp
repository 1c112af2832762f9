#include "formats/FileFormat.h"
#include "formats/FileTest.h"
#include "formats/images/TiffBytes.h"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>
#include <random>

namespace fftx {
namespace {

namespace tb = tiffbytes;

MATCHER_P2(HasTiffStep, step, unit, "") {
    return arg.unit == unit && std::abs(arg.step / step - 1) < 1e-6;
}

class TiffMetadata : public FileTest {
protected:
    std::string tiff(const std::vector<tb::Page>& pages, const std::string& name = "a.tif") const {
        return write(name, tb::file(pages));
    }
    LoadedSource tagged(const tb::Tags& tags, const SettingTexts& texts = {}) const {
        return loadFile(tiff({{.tags = tags}}), texts);
    }

    /// Pages of one pixel's height, each starting at its value. The first has the description.
    std::string planes(const std::string& description, const std::vector<int>& values,
                       const std::string& name = "a.tif") const {
        std::vector<tb::Page> pages;
        pages.reserve(values.size());
        for (const int value : values)
            pages.push_back({.rows = 1, .columns = 1, .first = value});
        pages[0].tags[270] = tb::text(description);
        return tiff(pages, name);
    }

    static std::string omeImage(int sizeC, int sizeZ, const std::string& data) {
        return fmt::format(
            R"(<Image><Pixels DimensionOrder="XYZCT" SizeC="{}" SizeZ="{}" SizeT="1">{}</Pixels></Image>)", sizeC,
            sizeZ, data);
    }

    /// 100 x 64 pixels of noise. With lettering, rows 85 to 97 are a white box below a black rule.
    static tb::Page micrograph(const tb::Tags& tags, bool isLettered) {
        std::mt19937 random(1);
        tb::Page page{100, 64, tags};
        for (int i = 0; i < 6400; ++i) {
            const int row = i / 64;
            const bool isInk = row == 85 || (isLettered && row > 88 && row < 95 && i % 5 == 0);
            page.pixels += char(row < 85 || row > 97 ? 40 + random() % 150 : isInk ? 0 : 255);
        }
        return page;
    }
};

TEST_F(TiffMetadata, RenderingsAndPreviewsNeverWin) {
    const tb::Page measured{.rows = 4, .columns = 5, .bits = 16, .first = 1000};
    const std::string rendered = tiff({{.rows = 8, .columns = 10, .samples = 3}, measured});
    EXPECT_EQ(numbersOf(loadFile(rendered)).front(), 1000);
    EXPECT_THAT(loadFile(rendered, {{"variable", "image0"}}).info.shape, ElementsAre(8, 10, 3));

    const tb::Page mask{.rows = 9, .columns = 9, .tags = {{254, tb::longs({4})}}, .bits = 16};
    const std::string masked = tiff({measured, mask, measured});
    EXPECT_THAT(loadFile(masked).info.shape, ElementsAre(2, 4, 5));
    EXPECT_THAT(loadFile(masked, {{"variable", "image1"}}).info.shape, ElementsAre(9, 9));

    // A deep page that is far smaller is the thumbnail.
    EXPECT_THAT(loadFile(tiff({measured, {.rows = 40, .columns = 50}})).info.shape, ElementsAre(40, 50));
}

TEST_F(TiffMetadata, FindsTheImageBelowItsThumbnail) {
    const std::string path = tiff({{.tags = {{254, tb::longs({1})}}}, {.rows = 4, .columns = 5, .isSub = true}});
    EXPECT_EQ(numbersOf(loadFile(path)), countingTo(20));
    EXPECT_THAT(loadFile(path, {{"variable", "image0"}}).info.shape, ElementsAre(2, 3));
}

TEST_F(TiffMetadata, AppliesAllEightOrientationsWithTheirSteps) {
    const std::vector<std::vector<double>> upright{{0, 1, 2, 3, 4, 5}, {2, 1, 0, 5, 4, 3}, {5, 4, 3, 2, 1, 0},
                                                   {3, 4, 5, 0, 1, 2}, {0, 3, 1, 4, 2, 5}, {3, 0, 4, 1, 5, 2},
                                                   {5, 2, 4, 1, 3, 0}, {2, 5, 1, 4, 0, 3}};
    for (std::uint16_t code = 1; code <= 8; ++code) {
        const LoadedSource read = tagged({{274, tb::shorts({code})}, {282, tb::ratio(25400)}, {283, tb::ratio(12700)}});
        EXPECT_EQ(numbersOf(read), upright[code - 1]) << code;
        EXPECT_THAT(read.data.axes,
                    ElementsAre(Axis{"y", code < 5 ? 2.0 : 1.0, 0, "µm"}, Axis{"x", code < 5 ? 1.0 : 2.0, 0, "µm"}));
    }
    EXPECT_THAT(numbersOf(tagged({{274, tb::shorts({4})}}, {{"excerpt-start", "1"}})), ElementsAre(4, 5, 1, 2));
}

TEST_F(TiffMetadata, TakesNoPrintersOrScannersResolution) {
    for (const std::uint32_t dots : {72, 300, 1200, 2400, 4000, 9600})
        EXPECT_EQ(tagged({{282, tb::ratio(dots)}, {283, tb::ratio(dots)}}).data.axes[0].unit, "px") << dots;
    EXPECT_THAT(tagged({{282, tb::ratio(3937)}, {283, tb::ratio(3937)}}).data.axes[0],
                HasTiffStep(25400.0 / 3937, "µm"));
}

TEST_F(TiffMetadata, ReadsAPaletteOfEightBitLevels) {
    std::vector<std::uint16_t> levels(768);
    for (std::size_t i = 0; i < levels.size(); ++i)
        levels[i] = std::uint16_t(255 - i % 256);
    EXPECT_THAT(numbersOf(tagged({{262, tb::shorts({3})}, {320, tb::shorts(levels)}})),
                ElementsAre(255, 254, 253, 252, 251, 250));
}

TEST_F(TiffMetadata, TiffDataOrdersThePages) {
    std::string data;
    for (int page = 0; page < 6; ++page)
        data += fmt::format(R"(<TiffData IFD="{}" FirstC="{}" FirstZ="{}"/>)", page, page % 2, page / 2);
    const LoadedSource read = loadFile(planes("<OME>" + omeImage(2, 3, data) + "</OME>", {0, 10, 1, 11, 2, 12}));
    EXPECT_THAT(read.info.shape, ElementsAre(2, 3, 1, 1));
    EXPECT_THAT(numbersOf(read), ElementsAre(0, 1, 2, 10, 11, 12));

    const std::string two = planes("<OME>" + omeImage(1, 2, R"(<TiffData IFD="3" PlaneCount="2"/>)") +
                                       omeImage(1, 3, R"(<TiffData PlaneCount="3"/>)") + "</OME>",
                                   {0, 1, 2, 3, 4});
    EXPECT_THAT(numbersOf(loadFile(two, {{"variable", "image0"}})), ElementsAre(3, 4));
    EXPECT_THAT(numbersOf(loadFile(two)), ElementsAre(0, 1, 2));
}

TEST_F(TiffMetadata, OmePlanesMayLieInFilesBesideIt) {
    const std::string image = omeImage(2, 2, R"(<TiffData PlaneCount="2"><UUID FileName="c0.tif">u0</UUID></TiffData>
                          <TiffData FirstC="1" PlaneCount="2"><UUID FileName="c1.tif">u1</UUID></TiffData>)");
    const std::string other = planes(R"(<OME UUID="u0">)" + image + "</OME>", {0, 1}, "c0.tif");
    const std::string renamed = planes(R"(<OME UUID="u1">)" + image + "</OME>", {10, 11}, "renamed.tif");
    EXPECT_THAT(numbersOf(loadFile(renamed)), ElementsAre(0, 1, 10, 11));
    EXPECT_THAT(companionFiles(renamed), ElementsAre(other));

    write("set.companion.ome", "<OME>" + image + "</OME>");
    const std::string binary =
        planes(R"(<OME UUID="u1"><BinaryOnly MetadataFile="set.companion.ome"/></OME>)", {20, 21}, "c1.tif");
    EXPECT_THAT(numbersOf(loadFile(binary)), ElementsAre(0, 1, 20, 21));

    std::filesystem::remove(other);
    const LoadedSource alone = loadFile(renamed);
    EXPECT_THAT(numbersOf(alone), ElementsAre(10, 11));
    EXPECT_EQ(alone.data.axes[0].name, "z");
    EXPECT_THAT(alone.data.warnings, ElementsAre(HasSubstr("describes 4 pages")));
}

TEST_F(TiffMetadata, TifffilesShapeAndAxesCount) {
    std::vector<tb::Page> pages;
    pages.reserve(6);
    for (int page = 0; page < 6; ++page)
        pages.push_back({.first = 6 * page});
    pages[0].tags[270] = tb::text(R"({"shape": [3, 1, 2, 2, 3], "axes": "TZCYX", "gain": NaN})");
    const LoadedSource read = loadFile(tiff(pages));
    EXPECT_THAT(read.info.shape, ElementsAre(3, 2, 2, 3));
    EXPECT_EQ(numbersOf(read), countingTo(36));
    EXPECT_EQ(read.data.axes[0].name, "time");
    EXPECT_EQ(read.data.channelAxis, 1);

    for (tb::Page& page : pages)
        page.tags[270] = tb::text(R"({"shape": [2, 3]})");
    EXPECT_THAT(loadFile(tiff(pages)).info.shape, ElementsAre(6, 2, 3));

    const LoadedSource depths =
        loadFile(tiff({{.tags = {{270, tb::text(R"({"shape": [2, 3, 3], "axes": "YXZ"})")}}, .samples = 3}}));
    EXPECT_EQ(numbersOf(depths), countingTo(18));
    EXPECT_EQ(depths.data.channelAxis, -1);
}

TEST_F(TiffMetadata, ImageJGivesEscapedUnitsOriginsAndValues) {
    const auto read = [&](const std::string& lines) {
        return tagged({{270, tb::text("ImageJ=1.54f\n" + lines)}, {282, tb::ratio(2)}, {283, tb::ratio(2)}});
    };
    EXPECT_EQ(read("unit=\\u00C5\nxorigin=4").data.axes[1], (Axis{"x", 0.5, -2, "Å"}));
    EXPECT_EQ(read("unit=1/\\u00B5m").data.axes[1].unit, "1/µm");
    const LoadedSource linear = read("cf=0\nc0=-1\nc1=0.5\nvunit=\\u00B0C");
    EXPECT_THAT(numbersOf(linear), ElementsAre(-1, -0.5, 0, 0.5, 1, 1.5));
    EXPECT_EQ(linear.data.unit, "°C");
    EXPECT_THAT(numbersOf(read("cf=1\nc0=-2\nc1=0\nc2=1\nzeroclip=true")), ElementsAre(0, 0, 2, 7, 14, 23));
    EXPECT_THAT(read("cf=21\nvunit=OD").data.warnings, ElementsAre(HasSubstr("as stored")));

    const tb::Tags shifted{{270, tb::text("ImageJ=1.54f\ncf=0\nc0=-32768.0\nc1=1.0\nvunit=Gray Value")}};
    const LoadedSource isSigned = loadFile(tiff({{.tags = shifted, .bits = 16, .first = 32766}}));
    EXPECT_THAT(numbersOf(isSigned), ElementsAre(-2, -1, 0, 1, 2, 3));
    EXPECT_EQ(isSigned.data.unit, "");
}

TEST_F(TiffMetadata, GdalGivesMissingValuesAndEachBandsScale) {
    const tb::Tag scales = tb::text(R"(<GDALMetadata><Item sample="0" role="scale">0.5</Item>
        <Item sample="0" role="offset">100</Item><Item sample="0" role="unittype">K</Item></GDALMetadata>)");
    const LoadedSource one = tagged({{42112, scales}, {42113, tb::text("2")}}, {{"gaps", "keep"}});
    EXPECT_THAT(numbersOf(one), ElementsAre(100, 100.5, testing::IsNan(), 101.5, 102, 102.5));
    EXPECT_EQ(one.data.unit, "K");
    const LoadedSource two = loadFile(tiff({{.rows = 1, .columns = 2, .tags = {{42112, scales}}, .samples = 2}}));
    EXPECT_THAT(numbersOf(two), ElementsAre(100, 1, 101, 3));
    EXPECT_THAT(two.data.channelUnits, ElementsAre("K", ""));
}

TEST_F(TiffMetadata, PiecesThatGdalLeftOutAreMissing) {
    tb::Page page{.tags = {{273, tb::longs({8, 0})}, {278, tb::longs({1})}, {279, tb::longs({3, 0})}}};
    EXPECT_THAT(refusalOf(tiff({page})), HasSubstr("damaged"));
    page.tags[42113] = tb::text("255");
    const auto isNan = testing::IsNan();
    EXPECT_THAT(numbersOf(loadFile(tiff({page}), {{"gaps", "keep"}})), ElementsAre(0, 1, 2, isNan, isNan, isNan));
}

TEST_F(TiffMetadata, RefusesAVolumeInOnePage) {
    EXPECT_THAT(refusalOf(tiff({{.tags = {{32997, tb::longs({2})}}}})), HasSubstr("ImageDepth"));
}

TEST_F(TiffMetadata, AMapsScaleNeedsItsUnit) {
    const auto axes = [&](std::uint16_t model, std::uint16_t key, std::uint16_t code) {
        const tb::Tag keys = tb::shorts({1, 1, 0, 2, 1024, 0, 1, model, key, 0, 1, code});
        return tagged({{33550, tb::doubles({30, 20, 0})}, {34735, keys}}).data.axes;
    };
    EXPECT_THAT(axes(1, 3076, 9001), ElementsAre(HasTiffStep(20, "m"), HasTiffStep(30, "m")));
    EXPECT_THAT(axes(1, 3076, 9002)[1], HasTiffStep(9.144, "m"));
    EXPECT_THAT(axes(2, 2054, 9102)[1], HasTiffStep(30, "deg"));
    EXPECT_EQ(axes(1, 3072, 2263)[1].unit, "px");
}

TEST_F(TiffMetadata, FeisDataBarIsLeftOutBeforeThePictureIsTurned) {
    const tb::Tag settings = tb::text("[User]\r\nUser=Ada\r\n[Scan]\r\nPixelWidth=5e-009\r\nPixelHeight=6e-009\r\n"
                                      "[Image]\r\nResolutionX=3\r\nResolutionY=2\r\n");
    const std::string path = tiff({{.rows = 3, .tags = {{34682, settings}, {274, tb::shorts({6})}}}});
    const LoadedSource read = loadFile(path);
    EXPECT_THAT(numbersOf(read), ElementsAre(3, 0, 4, 1, 5, 2));
    EXPECT_THAT(read.data.axes, ElementsAre(HasTiffStep(5e-9, "m"), HasTiffStep(6e-9, "m")));
    EXPECT_THAT(read.info.variables[0].shape, ElementsAre(3, 2));
    for (const SourceFact& fact : read.info.facts)
        EXPECT_THAT(fact.value, testing::Not(HasSubstr("Ada")));
    EXPECT_THAT(loadFile(path, {{"variable", "image0_with_bar"}}).info.shape, ElementsAre(3, 3));

    const LoadedSource resized = loadFile(tiff({{.rows = 6, .columns = 6, .tags = {{34682, settings}}}}));
    EXPECT_EQ(resized.data.axes[0].unit, "px");
    EXPECT_THAT(resized.data.warnings, ElementsAre(HasSubstr("3 pixels wide")));
}

TEST_F(TiffMetadata, PhenomAndTescanStateTheirBars) {
    const LoadedSource phenom = tagged({{34683, tb::text(R"(<FeiImage><databarHeight>1</databarHeight>
        <pixelWidth unit="um">0.25</pixelWidth></FeiImage>)")}});
    EXPECT_THAT(phenom.info.shape, ElementsAre(1, 3));
    EXPECT_THAT(phenom.data.axes[1], HasTiffStep(0.25, "µm"));
    const LoadedSource tescan =
        tagged({{50431, tb::raw("\xFF\x4F\xFF\r\nImageStripSize=1\r\nPixelSizeX=40.0e-9\r\n")}});
    EXPECT_THAT(tescan.info.shape, ElementsAre(1, 3));
    EXPECT_THAT(tescan.data.axes[1], HasTiffStep(4e-8, "m"));
}

TEST_F(TiffMetadata, ZeissDrawsItsBarOverThePicture) {
    const std::string head = "0\r\n0\r\n0\r\n1.234567e-007\r\nAP_PIXEL_SIZE\r\nPixel Size = 123.5 nm\r\n";
    const tb::Tags tags{{34118, tb::raw(head + "AP_IMAGE_PIXEL_SIZE\r\nImage Pixel Size = 1.975 \xB5m\r\n")}};
    const LoadedSource read = loadFile(tiff({micrograph(tags, true)}));
    EXPECT_THAT(read.info.shape, ElementsAre(85, 64));
    EXPECT_THAT(read.data.axes[0], HasTiffStep(1.234567e-7 * 16, "m"));
    EXPECT_THAT(tagged({{34118, tb::raw("AP_IMAGE_PIXEL_SIZE\r\nImage Pixel Size = 2.5 \xB5m")}}).data.axes[0],
                HasTiffStep(2.5e-6, "m"));
    EXPECT_THAT(loadFile(tiff({micrograph(tags, false)})).info.shape, ElementsAre(100, 64));
    EXPECT_THAT(loadFile(tiff({micrograph({}, true)})).info.shape, ElementsAre(100, 64));
}

TEST_F(TiffMetadata, JeolAndHitachiKeepNotesBesideThePicture) {
    const std::string path = tiff({micrograph({}, true)});
    const std::string notes =
        write("a.txt", "$CM_FULL_SIZE 64 80\r\n$$SM_MICRON_BAR 20\r\n$$SM_MICRON_MARKER 10um\r\n");
    EXPECT_THAT(loadFile(path).info.shape, ElementsAre(80, 64));
    EXPECT_THAT(loadFile(path).data.axes[0], HasTiffStep(5e-7, "m"));
    EXPECT_THAT(companionFiles(path), ElementsAre(notes));

    const std::u16string wide = u"\uFEFF[SemImageFile]\r\nDataSize=64x100\r\nPixelSize=12.4\r\n";
    write("a.txt", bytesOf(std::vector(wide.begin(), wide.end())));
    EXPECT_THAT(loadFile(path).info.shape, ElementsAre(85, 64));
    EXPECT_THAT(loadFile(path).data.axes[0], HasTiffStep(12.4, "nm"));

    write("a.txt", "PixelSize=3");
    EXPECT_EQ(loadFile(path).data.axes[0].unit, "px");
    EXPECT_THAT(companionFiles(path), IsEmpty());
}

TEST_F(TiffMetadata, GatanCalibratesAxesAndValues) {
    const LoadedSource read = tagged({{65003, tb::text("\xB5m")},
                                      {65004, tb::text("1/nm")},
                                      {65006, tb::doubles({7})},
                                      {65009, tb::doubles({0.25})},
                                      {65010, tb::doubles({0.5})},
                                      {65022, tb::text("e-")},
                                      {65025, tb::doubles({2})}});
    EXPECT_THAT(read.data.axes, ElementsAre(Axis{"y", 0.5, 0, "1/nm"}, Axis{"x", 0.25, 7, "µm"}));
    EXPECT_THAT(numbersOf(read), ElementsAre(0, 2, 4, 6, 8, 10));
    EXPECT_EQ(read.data.unit, "e-");
}

TEST_F(TiffMetadata, JeolsCameraPixelsAreScaledToTheSpecimen) {
    const auto axis = [&](const char* eos, const char* mode, int value, const char* unit) {
        const std::string xml = fmt::format(
            "<TemReporter><Comment>\x01</Comment><ElectronGun><AccelerationVoltage>200000</AccelerationVoltage>"
            "</ElectronGun><Eos><EosMode>{}</EosMode></Eos><ImageFormingSystem><ModeString>{}</ModeString>"
            "<SelectorValue>{}</SelectorValue><SelectorUnitString>{}</SelectorUnitString></ImageFormingSystem>"
            "</TemReporter>",
            eos, mode, value, unit);
        return tagged({{270, tb::text(xml)}, {282, tb::ratio(2540)}, {283, tb::ratio(2540)}}).data.axes[0];
    };
    EXPECT_THAT(axis("eosTEM", "MAG", 50000, "X"), HasTiffStep(0.2, "nm"));
    // 10 µm on the camera, over the camera length and a wavelength of 2.507934 pm.
    EXPECT_THAT(axis("eosTEM", "DIFF", 50, "cm"), HasTiffStep(1e-5 / 0.5 / 2.507934e-3, "1/nm"));
    EXPECT_EQ(axis("eosASID", "MAG", 50000, "X").unit, "px");
}

TEST_F(TiffMetadata, OlympusKeepsItsPixelSizeInABlock) {
    const auto axes = [&](const std::string& blocks) {
        const tb::Page rendering{.tags = {{33560, tb::longs({8})}}, .samples = 3};
        return loadFile(write("a.tif", tb::file({rendering, {.bits = 16}}, blocks))).data.axes;
    };
    EXPECT_THAT(axes(tb::sisBlocks(-9, 2, 3)), ElementsAre(HasTiffStep(3e-9, "m"), HasTiffStep(2e-9, "m")));
    EXPECT_EQ(axes(tb::sisBlocks(0, 1, 1))[0].unit, "px");
}

TEST_F(TiffMetadata, OmePlaneTimesGiveTheStepIfEven) {
    const auto timed = [&](const std::vector<int>& milliseconds, const std::string& stated = {}) {
        std::string text = R"(<OME><Image><Pixels DimensionOrder="XYZCT" SizeC="2" SizeT="3" )" + stated + ">";
        for (int page = 0; page < 6; ++page)
            text += fmt::format(R"(<Plane TheT="{}" TheC="{}" DeltaT="{}" DeltaTUnit="ms"/>)", page / 2, page % 2,
                                milliseconds[page / 2] + page % 2 * 7);
        return loadFile(planes(text + "</Pixels></Image></OME>", {0, 1, 2, 3, 4, 5})).info;
    };
    EXPECT_THAT(timed({20, 71, 120}).axes[0], HasTiffStep(0.05, "s"));
    EXPECT_THAT(timed({20, 71, 120}).warnings, IsEmpty());
    EXPECT_THAT(timed({20, 70, 120}, R"(TimeIncrement="0.001")").axes[0], HasTiffStep(0.05, "s"));
    EXPECT_THAT(timed({0, 0, 0}, R"(TimeIncrement="2")").axes[0], HasTiffStep(2, "s"));
    EXPECT_THAT(timed({0, 50, 150}).warnings, ElementsAre(HasSubstr("not evenly spaced")));
    EXPECT_NE(timed({0, 50, 150}).axes[0].unit, "s");
}

TEST_F(TiffMetadata, ImageJsPlaybackRateIsOnlyShown) {
    const SourceInfo info = loadFile(planes("ImageJ=1\nimages=2\nframes=2\nfps=20", {0, 1})).info;
    EXPECT_NE(info.axes[0].unit, "s");
    EXPECT_THAT(info.facts, Contains(testing::FieldsAre("Playback rate", HasSubstr("20 frames a second"))));
}

TEST_F(TiffMetadata, ATagOfNoKnownTypeIsIgnored) {
    EXPECT_EQ(numbersOf(tagged({{34118, {255, 1, "a"}}, {33550, {255, 1, "a"}}})), countingTo(6));
}

} // namespace
} // namespace fftx

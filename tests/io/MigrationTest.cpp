#include "io/FileTest.h"
#include "io/Project.h"
#include "io/Save.h"
#include "io/images/TiffBytes.h"

#include <fmt/format.h>

namespace fftx {
namespace {

class Version1Projects : public FileTest {
protected:
    Settings opened(const std::string& settings) const {
        const std::string text =
            fmt::format(R"({{"format": "fft-explorer project", "version": 1, "settings": {{{}}}}})", settings);
        return parseProject(text, pathOf("a.fftx")).settings;
    }
};

TEST_F(Version1Projects, AMaskInPixelsFollowsANewPixelSize) {
    const auto lowpassOn = [&](std::uint16_t resolutionUnit, std::uint32_t resolution) {
        const tiffbytes::Tag dots = tiffbytes::ratio(resolution);
        write("a.tif",
              tiffbytes::file({{8, 8, {{282, dots}, {283, dots}, {296, tiffbytes::shorts({resolutionUnit})}}}}));
        return settingField("lowpass").get(opened(R"("file": "a.tif", "lowpass": "0.1")"));
    };
    constexpr std::uint16_t inch = 2;
    constexpr std::uint16_t centimetre = 3;
    EXPECT_EQ(lowpassOn(inch, 50800), "0.2"); // Pixels of 0.5 µm.
    EXPECT_EQ(lowpassOn(inch, 72), "0.1");
    EXPECT_EQ(lowpassOn(centimetre, 20000), "0.1"); // Version 1 knew this one.
}

TEST_F(Version1Projects, SlicesOfAnIqRecordingKeepItsTwoChannels) {
    saveSound(pathOf("a_iq.wav"), Array::zeros(DType::Float64, {32, 2}), 8000, false);
    EXPECT_THAT(Loader().load(opened(R"("file": "a_iq.wav", "slice": "4:,1")")).info.shape, ElementsAre(32, 2));
    EXPECT_THAT(Loader().load(opened(R"("file": "a_iq.wav")")).info.shape, ElementsAre(32));
}

} // namespace
} // namespace fftx

#include "documents/Project.h"
#include "documents/ProjectMigration.h"
#include "formats/FileTest.h"
#include "formats/Save.h"
#include "formats/images/TiffBytes.h"

#include <fmt/format.h>

#include <cmath>

namespace fftx {
namespace {

class Version1Projects : public FileTest {
protected:
    Project projectWith(const std::string& settings) const {
        const std::string text =
            fmt::format(R"({{"format": "fft-explorer project", "version": 1, "settings": {{{}}}}})", settings);
        return parseProject(text, pathOf("a.fftx"));
    }
    Settings opened(const std::string& settings) const { return projectWith(settings).settings; }

    /// 200 rows, in which {0} is `start` and a `step` more each row, and {1} a wave.
    void writeTable(const std::string& header, const char* row, double step, double start = 0) const {
        std::string text = header;
        for (int i = 0; i < 200; ++i)
            text += fmt::format(fmt::runtime(row), start + step * i, std::sin(0.3 * i + 1)) + '\n';
        write("a.csv", text);
    }
    /// In cycles a row, where the project of a.csv has its low pass at `cutoff`.
    double cyclesPerRow(double cutoff, const std::string& more = "") const {
        const Settings settings = opened(fmt::format(R"("file": "a.csv", "lowpass": "{}"{})", cutoff, more));
        return settings.filter.shapes.lowpass.value() * Loader().load(settings).data.axes[0].step;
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

TEST_F(Version1Projects, AMaskOnATableStaysOnItsBins) {
    struct Case {
        const char* header;
        const char* row;
        double step;
        double start;
        /// As 0.1.0 reports it.
        double stepThen;
    };
    for (const Case& table : std::vector<Case>{{"time,U\n", "{0},{1}", 0.25, 0, 0.25},
                                               {"Time (ms),U\n", "{0},{1}", 2, 0, 0.002},
                                               {"timestamp,U\n", "{0},{1}", 20, 1709634000000, 0.02},
                                               {"# fs = 2 kHz\nU\n", "{1}", 0, 0, 5e-4},
                                               {"# fs = 500\ntime,U\n", "{0},{1}", 2, 0, 0.002},
                                               {"", "{1},{0}", 0.004, 0, 1},
                                               {"mag,MJD\n", "{1},{0}", 2, 50000, 1},
                                               {"timeMs,U\n", "{0},{1}", 4, 0, 4},
                                               {"Time (hrs),U\n", "{0},{1}", 0.5, 0, 0.5},
                                               {"timestamp,U\n", "{0},{1}", 20, 0, 20},
                                               {"timestamp,U\n", "{0},{1}", 1 / 144.0, 45356, 1 / 144.0},
                                               {"time,U\n", "10:20:00:{0:03},{1}", 4, 0, 1},
                                               {"U,T\n", "{1},{0:.1f}", 1 / 199.0, 20, 1 / 199.0},
                                               {"", "{0:.2f},{1}", 0.002, 20, 1},
                                               {"Sample rate,50,kHz\n\nU\n", "{1}", 0, 0, 0.02},
                                               {"XDelta,2E-05\n\nU\n", "{1}", 0, 0, 1},
                                               {"Sample interval: 20 m\n\nU\n", "{1}", 0, 0, 20}}) {
        writeTable(table.header, table.row, table.step, table.start);
        EXPECT_NEAR(cyclesPerRow(0.1 / table.stepThen), 0.1, 1e-6) << table.header << table.row;
    }
    writeTable("timeMs,U\n", "{0},{1}", 4);
    EXPECT_NEAR(cyclesPerRow(0.025, R"(, "unit": "ms")"), 0.1, 1e-9);
    EXPECT_NEAR(cyclesPerRow(25, R"(, "rate": "250")"), 0.1, 1e-9);
}

TEST_F(Version1Projects, SlicesAndNumberedChannelsKeepATablesColumns) {
    writeTable("", "{1},{0}", 0.004);
    EXPECT_THAT(Loader().load(opened(R"("file": "a.csv", "slice": "4:,0")")).info.shape, ElementsAre(200, 2));
    EXPECT_NEAR(cyclesPerRow(0.1, R"(, "channel": "1")"), 0.1, 1e-9);
    EXPECT_THAT(Loader().load(opened(R"("file": "a.csv")")).info.shape, ElementsAre(200));
}

TEST_F(Version1Projects, AMaskWaitsForItsDataEvenInASitting) {
    Project project = projectWith(R"("file": "lost.csv", "lowpass": "0.1")");
    project.pins = {{project.settings}};
    project = parseProject(formatProject(project, {}), {});
    ASSERT_TRUE(awaitsMigration(project));
    writeTable("", "{1},{0}", 0.004);
    migrateWithData(project, pathOf("a.csv"));
    project = parseProject(formatProject(project, {}), {});
    EXPECT_THAT(project.missing, IsEmpty());
    EXPECT_EQ(project.settings.filter.shapes.lowpass, 25);
    EXPECT_EQ(project.pins.at(0).settings, project.settings);
}

} // namespace
} // namespace fftx

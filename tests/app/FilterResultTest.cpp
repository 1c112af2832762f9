#include "documents/Project.h"
#include "formats/Load.h"
#include "formats/Save.h"
#include "settings/SettingFields.h"
#include "support/Program.h"

#include <QFile>
#include <QImage>
#include <QTemporaryDir>
#include <gmock/gmock.h>

#include <numbers>

namespace fftx {
namespace {

using testing::HasSubstr;

/// What `filter` makes of files under default settings, and what it saves of that.
class FilterResultTest : public testing::Test {
protected:
    std::string path(const char* name) const { return m_folder.filePath(name).toStdString(); }
    Dataset read(const char* name) const { return Loader().load({{.path = path(name), .channel = "all"}}).data; }
    std::string textOf(const char* name) const {
        QFile file(m_folder.filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "no file";
    }
    void write(const char* name, const std::string& text) const {
        writeAtomically(path(name), [&](QIODevice& file) { file.write(text.c_str()); });
    }
    void writeArray(const char* name, const Shape& shape, const std::function<double(double)>& valueAt) const {
        const Array values = Array::uninitialized(DType::Float64, shape);
        for (Index i = 0; i < values.size(); ++i)
            values.data<double>()[i] = valueAt(double(i));
        saveNpy(path(name), values);
    }
    /// 100 rows from 20 to 79.4.
    void writeRamp(double step = 0.01) const {
        std::string text = "time (s),T (C)\n";
        for (int row = 0; row < 100; ++row)
            text += std::to_string(row * step) + ',' + std::to_string(20 + 0.6 * row) + '\n';
        write("ramp.csv", text);
    }

    /// The default filter changes nothing.
    ProgramResult filter(const char* input, const char* output,
                         std::vector<std::string> options = {"--kernel", "box:1", "--method", "direct"}) const {
        options.insert(options.begin(), {"filter", path(input), "--backend", "fftw", "-o", path(output)});
        return runProgram(options);
    }
    double valueIn(const char* name, const Shape& position) const { return read(name).values.value(position).real(); }

    QTemporaryDir m_folder;
};

TEST_F(FilterResultTest, AFileKeepsItsEndsUnlessItIsToldToWrap) {
    writeRamp();
    const auto firstAfter = [this](const std::vector<std::string>& options) {
        EXPECT_EQ(filter("ramp.csv", "out.npy", options).status, 0);
        return valueIn("out.npy", {0});
    };
    EXPECT_NEAR(firstAfter({"--lowpass", "5"}), 20, 1e-6);
    EXPECT_NEAR(valueIn("out.npy", {99}), 79.4, 1e-6);
    EXPECT_NEAR(firstAfter({"--lowpass", "5", "--boundary", "wrap"}), 46.7, 1e-6);
    EXPECT_NEAR(firstAfter({"--kernel", "box:3"}), 20.2, 1e-9);
    EXPECT_NEAR(firstAfter({"--kernel", "box:3", "--boundary", "zero"}), 40.6 / 3, 1e-9);
    const auto generated = runProgram({"filter", "--generate=noise", "--lowpass=0.1", "--backend=fftw", "--json"});
    EXPECT_EQ(generated.json()["boundary"], "wrap");
}

TEST_F(FilterResultTest, OnlyATypedWindowEntersTheResult) {
    writeRamp();
    saveProject(path("view.fftx"), {settingsFromTexts({{"file", path("ramp.csv")},
                                                       {"window", "hann"},
                                                       {"detrend", "linear"},
                                                       {"pad", "pow2"},
                                                       {"operation", "mask"},
                                                       {"kernel", "box:3"},
                                                       {"lowpass", "50"}})});
    ASSERT_EQ(filter("view.fftx", "out.npy", {}).status, 0);
    EXPECT_EQ(read("out.npy").values.shape(), Shape{100});
    EXPECT_NEAR(valueIn("out.npy", {25}), 35, 1e-9);
    ASSERT_EQ(filter("view.fftx", "out.npy", {"--window", "hann"}).status, 0);
    EXPECT_NEAR(valueIn("out.npy", {25}), 17.5, 1e-9);
}

TEST_F(FilterResultTest, AProjectsMaskStaysOnItsBinsButATypedOneIsInTheNewUnit) {
    writeArray("in.npy", {64}, [](double n) { return 3 + std::cos(n * std::numbers::pi / 2); });
    saveProject(path("mask.fftx"), {settingsFromTexts({{"file", path("in.npy")}, {"strokes", "block,0.02,0:0.25"}})});
    ASSERT_EQ(filter("mask.fftx", "out.npy", {"--rate", "1000"}).status, 0);
    EXPECT_NEAR(valueIn("out.npy", {0}), 3, 1e-9);
    ASSERT_EQ(filter("mask.fftx", "out.npy", {"--rate", "1000", "--strokes", "block,20,0:0"}).status, 0);
    EXPECT_NEAR(valueIn("out.npy", {0}), 1, 1e-9);
}

TEST_F(FilterResultTest, ATableKeepsItsTimesDatesNamesAndUnits) {
    for (const std::string table :
         {"Time (s),A (mV),\"B, left (V)\"\n-0.2,0.1234567890123456,1\n-0.1,2,1e-30\n0,3,1\n0.1,4,1\n",
          "date,U\n2024-02-28,1\n2024-02-29,2\n2024-03-01,4\n",
          "stamp,U (V)\n2024-01-01 10:00:00.750,1\n2024-01-01 10:00:01.000,2\n2024-01-01 10:00:01.250,4\n",
          "sample,Real,Imag\n0,1,2\n1,7,-4\n2,5,6\n"}) {
        write("in.csv", table);
        ASSERT_EQ(filter("in.csv", "out.csv").status, 0);
        EXPECT_EQ(textOf("out.csv"), table);
    }
    write("in.csv", "date,A (mV),B (V)\n2024-02-28,1,7\n2024-02-29,2,8\n2024-03-01,4,9\n");
    filter("in.csv", "out.csv", {"--kernel=box:1", "--method=direct", "--channel=B", "--slice=1:", "--unit=day"});
    EXPECT_EQ(textOf("out.csv"), "date,B (V)\n2024-02-29,8\n2024-03-01,9\n");
}

TEST_F(FilterResultTest, MeasurementsAreStretchedOverAPicturesLevels) {
    writeArray("height.npy", {4, 4}, [](double n) { return 0.1 + 0.2 * n; });
    EXPECT_THAT(filter("height.npy", "out.png").err, HasSubstr("black is 0.1 and white 3.1"));
    EXPECT_EQ(valueIn("out.png", {1, 1}), 65535 / 3);

    writeArray("counts.npy", {16, 16}, [](double n) { return n < 128 ? 100 : 4095; });
    savePng16(path("camera.png"), read("counts.npy").values, 0, 65535);
    EXPECT_EQ(filter("camera.png", "out.png").err, "");
    EXPECT_EQ(valueIn("out.png", {15, 0}), 4095);
    EXPECT_THAT(filter("camera.png", "out.jpg").err, HasSubstr("black is 100 and white 4095"));
    EXPECT_NEAR(valueIn("out.jpg", {15, 0}), 255, 1);
}

TEST_F(FilterResultTest, APngKeepsItsAlphaUnfiltered) {
    QImage picture(8, 6, QImage::Format_ARGB32);
    for (int i = 0; i < 48; ++i)
        picture.setPixel(i % 8, i / 8, qRgba(50 + i % 2 * 100, 100, 100, i % 2 * 200 + 9));
    picture.save(m_folder.filePath("in.png"));
    for (const std::string channel : {"all", "luma"}) {
        ASSERT_EQ(filter("in.png", "out.png", {"--lowpass", "0.2", "--channel", channel}).status, 0);
        const QImage saved(m_folder.filePath("out.png"));
        EXPECT_EQ(saved.pixel(2, 3), qRgba(100, 100, 100, 9));
        EXPECT_EQ(saved.pixel(3, 3), qRgba(100, 100, 100, 209));
    }
    EXPECT_THAT(filter("in.png", "out.jpg").err, HasSubstr("alpha"));
}

TEST_F(FilterResultTest, ATiffKeepsItsPixelSize) {
    writeArray("in.npy", {4, 6}, [](double n) { return n; });
    filter("in.npy", "in.tif", {"--lowpass=1", "--step=0.25,0.065", "--unit=um"});
    ASSERT_EQ(filter("in.tif", "out.tif").status, 0);
    EXPECT_EQ(read("out.tif").axes, (std::vector<Axis>{{"y", 0.25, 0, "µm"}, {"x", 0.065, 0, "µm"}}));
    filter("in.npy", "out.tif", {"--lowpass=1", "--step=2e-11", "--unit=m"});
    EXPECT_EQ(read("out.tif").axes[1], (Axis{"x", 0.02, 0, "nm"}));
}

TEST_F(FilterResultTest, SoundIsScaledToFitButItsRateIsNeverRounded) {
    writeRamp();
    EXPECT_THAT(filter("ramp.csv", "out.flac").err, HasSubstr("full scale is 79.4 C"));
    EXPECT_NEAR(valueIn("out.flac", {0}), 20 / 79.4, 1e-6);
    writeRamp(0.4);
    const ProgramResult slow = filter("ramp.csv", "out.wav");
    EXPECT_EQ(slow.status, 2);
    EXPECT_THAT(slow.err, HasSubstr("2.5 Hz"));
    EXPECT_EQ(textOf("out.wav"), "no file");
}

TEST_F(FilterResultTest, WhatFloatsCannotHoldIsRefused) {
    for (const double offset : {1e9, 1e300}) {
        writeArray("in.npy", {4, 4}, [=](double n) { return offset + n; });
        EXPECT_THAT(filter("in.npy", "out.tif").err, HasSubstr("32-bit floats cannot hold"));
        EXPECT_EQ(textOf("out.tif"), "no file");
    }
}

} // namespace
} // namespace fftx

#include "formats/Load.h"
#include "formats/Save.h"
#include "support/Program.h"

#include <QFile>
#include <QImage>
#include <QTemporaryDir>
#include <gmock/gmock.h>

#include <numbers>

namespace fftx {
namespace {

class FilterCommandTest : public testing::Test {
protected:
    std::string path(const char* name) const { return m_folder.filePath(name).toStdString(); }
    Dataset read(const char* name) const { return Loader().load({{.path = path(name), .channel = "all"}}).data; }
    static ProgramResult filter(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"filter", "--backend", "fftw"});
        return runProgram(arguments);
    }

    /// Red alternates along x between 50 and 150, green is 200, and blue is a ramp along y.
    std::string writeColourPicture() const {
        QImage picture(8, 6, QImage::Format_RGB32);
        for (int i = 0; i < 48; ++i)
            picture.setPixel(i % 8, i / 8, qRgb(50 + i % 2 * 100, 200, 10 * (i / 8)));
        picture.save(m_folder.filePath("in.png"));
        return path("in.png");
    }

    QTemporaryDir m_folder;
};

TEST_F(FilterCommandTest, RefusesAGeneratedKernelThatShrinksToAPoint) {
    const auto statusWith = [this](const char* kernel) {
        return filter({"--generate", "noise", "--shape", "32x32", "--kernel", kernel}).status;
    };
    EXPECT_EQ(statusWith("generated:15:disc"), 2);
    EXPECT_EQ(statusWith("generated:15:disc:diameter=9"), 0);
}

TEST_F(FilterCommandTest, DeconvolvesWhatAGeneratedKernelBlurred) {
    const std::string kernel = "generated:3:formula(2^n)";
    std::vector<double> impulse(32);
    impulse[9] = 1;
    saveNpy(path("in.npy"), Array::wrap(impulse.data(), {32}));
    ASSERT_EQ(filter({path("in.npy"), "--kernel", kernel, "-o", path("blurred.npy")}).status, 0);
    for (Index n = 0; n < 3; ++n)
        EXPECT_NEAR(read("blurred.npy").values.value({8 + n}).real(), 1 << n, 1e-12);

    const ProgramResult run =
        filter({path("blurred.npy"), "--kernel", kernel, "--noise-ratio", "1e-12", "-o", path("out.npy")});
    EXPECT_THAT(run.out, testing::HasSubstr("extend boundary; noise ratio 1e-12"));
    const Array restored = read("out.npy").values;
    for (Index n = 0; n < 32; ++n)
        EXPECT_NEAR(restored.value({n}).real(), impulse[n], 2e-3);
    for (const char* unsuited : {"--method=direct", "--boundary=zero", "--compare"})
        EXPECT_EQ(filter({path("blurred.npy"), "--operation", "deconvolve", unsuited}).status, 2) << unsuited;
}

TEST_F(FilterCommandTest, ConvolvesWithAFileByEveryMethod) {
    std::vector<double> impulse{0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0};
    std::vector<double> weights{1, 2, 3, 6};
    saveNpy(path("in.npy"), Array::wrap(impulse.data(), {3, 4}));
    saveNpy(path("k.npy"), Array::wrap(weights.data(), {2, 2}));
    const std::vector<double> expected{1, 2, 0, 0, 3, 6, 0, 0, 0, 0, 0, 0};
    for (const char* method : {"fft", "direct", "separable"}) {
        const ProgramResult run = filter({path("in.npy"), "--kernel", path("k.npy"), "--method", method, "--boundary",
                                          "zero", "-o", path("out.npy"), "--json"});
        ASSERT_EQ(run.status, 0) << run.err;
        EXPECT_EQ(run.json()["method"], method);
        const Array result = read("out.npy").values;
        EXPECT_THAT(std::vector(result.data<double>(), result.data<double>() + result.size()),
                    testing::Pointwise(testing::DoubleNear(1e-14), expected));
    }
    const auto compared = filter({path("in.npy"), "--kernel", path("k.npy"), "--compare", "--json"}).json()["methods"];
    EXPECT_GT(compared["separable"]["runs"], 0);
    EXPECT_LT(compared["direct"]["relative_l2"], 1e-14);
}

TEST_F(FilterCommandTest, AColourPictureStaysInColourAtItsOwnLevels) {
    const ProgramResult run = filter({writeColourPicture(), "--notch", "0,0.5,0.01", "-o", path("out.png")});
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(read("out.png").values.dtype(), DType::UInt8);
    EXPECT_EQ(QImage(m_folder.filePath("out.png")).pixel(3, 4), qRgb(100, 200, 40));
}

TEST_F(FilterCommandTest, ASignedResultIsStretchedAndSaysSo) {
    const std::string source = writeColourPicture();
    const ProgramResult run = filter({source, "--channel", "red", "--highpass", "0.1", "-o", path("out.png")});
    EXPECT_THAT(run.err, testing::HasSubstr("black is -50 and white 50"));
    EXPECT_EQ(read("out.png").values.value({0, 1}), 255.0);
    filter({source, "--channel", "red", "--highpass", "0.1", "-o", path("out.tif")});
    EXPECT_NEAR(read("out.tif").values.value({0, 0}).real(), -50, 1e-4);
}

TEST_F(FilterCommandTest, SoundIsFilteredInHertzAndKeepsItsRateAndChannels) {
    const auto tone = [](double hertz, Index n) {
        return 0.4 * std::sin(2 * std::numbers::pi * hertz * double(n) / 8000);
    };
    const Array frames = Array::uninitialized(DType::Float64, {800, 2});
    for (Index n = 0; n < 800; ++n) {
        frames.at<double>({n, 0}) = tone(440, n) + tone(3000, n);
        frames.at<double>({n, 1}) = tone(100, n) + tone(1100, n);
    }
    saveSound(path("in.wav"), frames, 8000, false);
    for (const char* name : {"out.wav", "out.flac"}) {
        ASSERT_EQ(filter({path("in.wav"), "--lowpass", "1000", "-o", path(name)}).status, 0);
        const Dataset result = read(name);
        EXPECT_EQ(result.axes[0].step, 1.0 / 8000);
        for (Index n = 0; n < 800; n += 37) {
            EXPECT_NEAR(result.values.value({n, 0}).real(), tone(440, n), 1e-6);
            EXPECT_NEAR(result.values.value({n, 1}).real(), tone(100, n), 1e-6);
        }
    }
}

TEST_F(FilterCommandTest, APicturesOwnPhaseGivesItBack) {
    const std::string source = writeColourPicture();
    ASSERT_EQ(filter({source, "--phase-from", source, "-o", path("out.png")}).status, 0);
    EXPECT_EQ(QImage(m_folder.filePath("out.png")), QImage(m_folder.filePath("in.png")));
}

TEST_F(FilterCommandTest, AFailureLeavesTheOldOutput) {
    const std::string source = writeColourPicture();
    writeAtomically(path("out.npy"), [](QIODevice& file) { file.write("old"); });
    const auto statusOf = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {source, "-o", path("out.npy")});
        return filter(arguments).status;
    };
    EXPECT_EQ(statusOf({}), 2);
    EXPECT_EQ(statusOf({"--lowpass", "0.1", "--kernel", "box:3"}), 2);
    EXPECT_EQ(statusOf({"--lowpass", "0.1", "--boundary", "clamp"}), 2);
    EXPECT_EQ(statusOf({"--kernel", path("missing.npy")}), 1);
    EXPECT_EQ(statusOf({"--kernel", "laplacian", "--method", "separable"}), 1);
    EXPECT_EQ(QFile(m_folder.filePath("out.npy")).size(), 3);
    EXPECT_EQ(filter({source, "--lowpass", "0.1", "-o", path("out.wav")}).status, 2);
    EXPECT_EQ(filter({source, "--lowpass", "0.1", "-o", path("out.doc")}).status, 2);
}

} // namespace
} // namespace fftx

#include "SittingTest.h"
#include "bench/ResultsFile.h"
#include "documents/Document.h"
#include "pages/bench/BenchPage.h"
#include "support/Program.h"

#include <QApplication>
#include <QDialog>

namespace fftx {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAreArray;

class ReleasedFiles : public SittingTest {
protected:
    static QString released(const QString& name) {
        return QDir::cleanPath(QApplication::applicationDirPath() + "/../tests/released/" + name);
    }
    static std::string data(const QString& name) { return released("data/" + name).toStdString(); }

    static void expectSettings(const Settings& settings, const SettingTexts& expected) {
        EXPECT_THAT(settingsToTexts(settings), UnorderedElementsAreArray(expected));
    }
    double magnitudeAt(const Shape& bin) { return std::abs(outcome().result.output.value(bin)); }
    double pinnedMagnitudeAt(Index bin) {
        EXPECT_TRUE(eventually([this] { return workspace().pin().outcome().has_value(); }));
        return std::abs(m_window->grid().figure().pinned.at(0).result.output.value({bin}));
    }
};

/// before.npy is cos(2 pi 5 n / 64), after.npy 2 cos(2 pi 9 n / 64), and weights.npy [3].
TEST_F(ReleasedFiles, AProjectWithCodePinAndZoom) {
    launch();
    dropFile(released("compare.fftx"));
    clickButton(find<QDialog>("code-consent"), "Run the code");
    awaitPicture();
    const auto sharedAnd = [](SettingTexts own) {
        own.insert(own.end(), {{"window", "hann"},
                               {"precision", "double"},
                               {"norm", "ortho"},
                               {"post", "v *= user[0];"},
                               {"user-data", data("weights.npy")},
                               {"backend", "fftw"}});
        return own;
    };
    expectSettings(settings(), sharedAnd({{"file", data("after.npy")}}));
    expectSettings(workspace().pin().stored().at(0).settings,
                   sharedAnd({{"file", data("before.npy")}, {"rate", "64"}}));
    EXPECT_EQ(m_window->grid().figure().zoom, (Zoom{{"bins 0 33 0", {11.091114099667772, 27.868330099667773}}}));
    EXPECT_NEAR(magnitudeAt({9}), 2 * 16 * 3 / 8.0, 1e-6);
    EXPECT_NEAR(pinnedMagnitudeAt(5), 16 * 3 / 8.0, 1e-6);
    EXPECT_THAT(banner(), HasSubstr("recomputed"));
}

/// stripes.npy is 10 + cos(2 pi 4 x / 16) + cos(2 pi y / 16).
TEST_F(ReleasedFiles, AProjectWithAPaintedMask) {
    launch({{"file", released("mask.fftx").toStdString()}});
    awaitPicture();
    expectSettings(settings(), {{"file", data("stripes.npy")},
                                {"step", "0.5,0.5"},
                                {"unit", "mm"},
                                {"backend", "fftw"},
                                {"colour-map", "magma"},
                                {"lowpass", "0.4"},
                                {"notch", "0.0625,0,0.02"},
                                {"edge", "butterworth"},
                                {"edge-order", "3"},
                                {"strokes", "block,0.097,0.6:-0.03,0.502:0.035,0.502"}});
    EXPECT_EQ(m_window->pageName(), "filter");

    // The stroke still covers the stripes along x, of which the low-pass alone would leave a half.
    const ProgramResult filtered =
        runProgram({"filter", released("mask.fftx").toStdString(), "-o", path("out.npy").toStdString()});
    ASSERT_EQ(filtered.status, 0) << filtered.err;
    const Array result = readArray(path("out.npy"));
    EXPECT_NEAR(result.value({0, 0}).real(), result.value({0, 2}).real(), 1e-4);
}

/// The probe in scope.csv is cos(2 pi 4 n / 32).
TEST_F(ReleasedFiles, Figures) {
    launch();
    dropFile(released("figure.png"));
    awaitPicture();
    expectSettings(settings(), {{"file", data("scope.csv")},
                                {"channel", "probe"},
                                {"window", "hann"},
                                {"pad", "64"},
                                {"backend", "fftw"},
                                {"scale", "amplitude"},
                                {"peaks", "1"}});
    EXPECT_NEAR(magnitudeAt({8}), 8, 1e-5);

    dropFile(released("pinned.png"));
    awaitPicture();
    expectSettings(settings(), {{"file", data("after.npy")}, {"backend", "fftw"}, {"compare", "difference"}});
    expectSettings(workspace().pin().stored().at(0).settings, {{"file", data("before.npy")}, {"backend", "fftw"}});
    EXPECT_NEAR(pinnedMagnitudeAt(5), 32, 1e-4);

    const ProgramResult redrawn =
        runProgram({"plot", "--project", released("pinned.png").toStdString(), "-o", path("a.png").toStdString()});
    EXPECT_EQ(redrawn.status, 0);
    EXPECT_THAT(redrawn.err, HasSubstr("recomputed"));
}

TEST_F(ReleasedFiles, ALesson) {
    launch();
    dropFile(released("beats.fftlesson"));
    ASSERT_TRUE(eventually([this] { return m_window->lessons().step() != nullptr; }));
    awaitPicture();
    EXPECT_EQ(label("lesson-title"), "1 of 2: Beats");
    EXPECT_EQ(label("lesson-text"), "Between bins they leak. Try a window.");
    SettingTexts beats{{"generate", "tone:frequency=50.5+tone:frequency=54.5"},
                       {"shape", "1024"},
                       {"rate", "1024"},
                       {"backend", "fftw"},
                       {"view", "input,magnitude"},
                       {"band", "0,100"}};
    expectSettings(workspace().pin().stored().at(0).settings,
                   {beats[0], beats[1], beats[2], beats[3], {"window", "none"}});
    beats.emplace_back("window", "hann");
    beats.emplace_back("plain", "true");
    expectSettings(settings(), beats);
    choose("lesson-control-0", "none");
    type("lesson-control-1", "60");
    EXPECT_EQ(settings().prepare.window.kind, WindowKind::None);
    EXPECT_EQ(settings().source.generator.added.at(0).parameters.at("frequency"), 60);

    click("lesson-next");
    expectSettings(settings(), {{"file", data("before.npy")},
                                {"rate", "1024"},
                                {"backend", "fftw"},
                                {"view", "input,magnitude"},
                                {"plain", "true"},
                                {"kernel", "box:3"}});
    EXPECT_EQ(m_window->pageName(), "filter");
    type("lesson-control-0", "5");
    EXPECT_EQ(settings().filter.kernel.value().size, 5);
}

TEST_F(ReleasedFiles, BenchmarkResults) {
    launch();
    dropFile(released("results.json"));
    awaitFiles();
    const auto& runs = find<BenchPage>().session().runs(Preset::Sizes);
    ASSERT_EQ(runs.size(), 1U);
    EXPECT_EQ(runs[0].rows.at(1).milliseconds(), 6.43095703125e-05);

    DocumentJson stored = DocumentJson::parse(DocumentKind().readText(released("results.json").toStdString()));
    // These two are worked out anew.
    stored.erase("advice");
    stored.erase("ratios");
    const DocumentJson values = stored.flatten();
    const DocumentJson opened = benchJson(runs[0]).flatten();
    for (const auto& value : values.items())
        EXPECT_EQ(opened.at(value.key()), value.value()) << value.key();
}

TEST_F(ReleasedFiles, PreviousWorkAndRecoveryFilesJoinTheList) {
    const QString recovery = QString::fromStdString(userDataFolder("recovery"));
    ASSERT_TRUE(QDir().mkpath(recovery) && QDir().mkpath(path("preferences/fft-explorer")));
    ASSERT_TRUE(QFile::copy(released("recovery.fftx"), recovery + "/63c9374c.fftx"));
    ASSERT_TRUE(QFile::copy(released("window.ini"), path("preferences/fft-explorer/window.ini")));
    launch();
    awaitSittings();
    clickButton(find("banner"), "Restore");
    awaitPicture();
    const SettingTexts crashed{{"generate", "tone"}, {"shape", "32"}, {"window", "blackman"}, {"backend", "fftw"}};
    expectSettings(settings(), crashed);
    expectSettings(workspace().pin().stored().at(0).settings, crashed);
    closeWindow();

    launch();
    EXPECT_THAT(recentWork(), testing::ElementsAre("tone (pin)", "disc (mask)"));
    restoreWork("disc (mask)");
    expectSettings(settings(), {{"generate", "disc"},
                                {"shape", "16x16"},
                                {"backend", "fftw"},
                                {"highpass", "0.05"},
                                {"strokes", "block,0.049,0.6:-0.015,0.251:0.017,0.251"}});
}

} // namespace
} // namespace fftx

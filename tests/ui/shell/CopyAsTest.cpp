#include "WindowTest.h"

#include "io/Save.h"

#include <QApplication>
#include <QClipboard>
#include <QProcess>

namespace fftx {
namespace {

class Copying : public WindowTest {
protected:
    QString copied(const QString& action) {
        QApplication::clipboard()->clear();
        trigger(action);
        return QApplication::clipboard()->text();
    }

    void execute(const QString& interpreter, const QString& text) {
        QProcess process;
        process.setWorkingDirectory(path(""));
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(interpreter, {"-c", text});
        ASSERT_TRUE(process.waitForFinished(120000)) << interpreter.toStdString();
        ASSERT_EQ(process.exitCode(), 0) << text.toStdString() << '\n' << process.readAll().toStdString();
    }

    /// Runs the copied command and script, and compares both with what the window saves.
    void expectCopiesRepeatTheResult() {
        awaitPicture();
        trigger("save-spectrum");
        answerFileDialog(path("window.npy"));
        const Array shown = readArray(path("window.npy"));
        execute("/bin/sh", copied("copy-command"));
        EXPECT_LT(relativeGap(readArray(path("spectrum.npy")), shown), 1e-14);
        execute("/usr/bin/python3", copied("copy-script") + "np.save('script.npy', spectrum)\n");
        EXPECT_LT(relativeGap(readArray(path("script.npy")), shown), 1e-13);
    }
};

class CopyingSettings : public Copying, public testing::WithParamInterface<SettingTexts> {};

} // namespace

TEST_P(CopyingSettings, CommandAndScriptRepeatTheResult) {
    SettingTexts texts = GetParam();
    texts.emplace_back("precision", "double");
    launch(texts);
    expectCopiesRepeatTheResult();
}

INSTANTIATE_TEST_SUITE_P(, CopyingSettings,
                         testing::Values(SettingTexts{{"generate", "noise:seed=4"},
                                                      {"shape", "3x10x9"},
                                                      {"axes", "-1,1"},
                                                      {"slice", "1,::-1,1:"},
                                                      {"detrend", "linear"},
                                                      {"window", "kaiser:5"},
                                                      {"roll", "-2,3"},
                                                      {"unshift", "true"},
                                                      {"pad", "11x13"},
                                                      {"norm", "ortho"},
                                                      {"shift", "true"}},
                                         SettingTexts{{"generate", "noise:complex=1"},
                                                      {"shape", "7x5"},
                                                      {"type", "c2r"},
                                                      {"length", "9"},
                                                      {"unshift", "true"},
                                                      {"shift", "true"},
                                                      {"norm", "forward"}},
                                         SettingTexts{{"generate", "noise:complex=1"},
                                                      {"shape", "4x6"},
                                                      {"inverse", "true"},
                                                      {"roll", "1"},
                                                      {"window", "flattop"},
                                                      {"out-order", "F"}},
                                         SettingTexts{{"generate", "chirp"},
                                                      {"shape", "100x2"},
                                                      {"axes", "0"},
                                                      {"segment", "15"},
                                                      {"detrend", "mean"},
                                                      {"window", "hann"},
                                                      {"rate", "8000"}}));

TEST_F(Copying, AwkwardFileNamesStayFileNames) {
    launch({{"file", writeCosine("it's \"µ\" $(touch run) `touch run`;\\\n*.npy", 24, 5).toStdString()}});
    expectCopiesRepeatTheResult();
    EXPECT_FALSE(QFile::exists(path("run")));
}

TEST_F(Copying, ThePlotCommandDrawsAFigure) {
    launch({{"generate", "disc"}, {"shape", "32x32"}, {"linear", "true"}, {"range-low", "-1"}});
    awaitPicture();
    execute("/bin/sh", copied("copy-plot-command"));
    EXPECT_FALSE(QImage(path("figure.png")).isNull());
}

TEST_F(Copying, TheMethodsSentenceNamesEveryStep) {
    launch(
        {{"file", writeCosine("tone.npy", 50, 5).toStdString()}, {"rate", "200"}, {"window", "hann"}, {"pad", "pow2"}});
    awaitState(RunState::Done);
    EXPECT_THAT(copied("copy-methods").toStdString(),
                testing::AllOf(testing::StartsWith("The data (tone.npy, 50 samples at 200 Hz) were multiplied by a "
                                                   "periodic Hann window, zero-padded to 64 and transformed by a 1D "
                                                   "real-to-complex FFT (double precision, unscaled), using FFTW"),
                               testing::HasSubstr("against FFTW in extended precision")));
}

} // namespace fftx

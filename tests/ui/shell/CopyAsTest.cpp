#include "WindowTest.h"
#include "support/NarrowLongDouble.h"

#include "../plots/PlotDriver.h"
#include "formats/Save.h"
#include "paint/BareSpectrum.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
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
        QFile::remove(path("window.npy"));
        trigger("save-spectrum");
        if (!m_window->findChild<QFileDialog*>())
            clickButton(find("banner"), "Save only this excerpt");
        answerFileDialog(path("window.npy"));
        const Array shown = readArray(path("window.npy"));
        execute("/bin/sh", copied("copy-command"));
        EXPECT_LT(relativeGap(readArray(path("spectrum.npy")), shown), 1e-14);
        execute("/usr/bin/python3", copied("copy-script") + "np.save('script.npy', spectrum)\n");
        EXPECT_LT(relativeGap(readArray(path("script.npy")), shown), 1e-13);
    }
};

class CopyingLevels : public Copying, public testing::WithParamInterface<SettingTexts> {};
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

TEST_F(Copying, ProgramsAreThoseOfTheCommandLine) {
    launch({{"generate", "noise"}, {"shape", "3x17"}, {"norm", "ortho"}, {"placement", "in"}});
    awaitPicture();
    const auto expectSameProgram = [this](const QString& language) {
        QString command = copied("copy-command");
        execute("/bin/sh", command.replace("-o spectrum.npy", "-o program.cpp --emit " + language));
        QFile saved(path("program.cpp"));
        ASSERT_TRUE(saved.open(QIODevice::ReadOnly));
        EXPECT_EQ(copied("copy-" + language).toStdString(), saved.readAll().toStdString());
    };
    expectSameProgram("cpp");
    EXPECT_TRUE(copied("copy-clfft").isEmpty());
    EXPECT_THAT(banner(), testing::HasSubstr("prime factor 17"));
    choose("pad", "fast");
    awaitPicture();
    expectSameProgram("clfft");
}

TEST_P(CopyingLevels, TheScriptEndsWithTheLevelsOnScreen) {
    QByteArray table = "Time (s),A (mV),B (V)\n";
    for (int row = 0; row < 90; ++row)
        table += QString("%1,%2,%3\n").arg(row / 8.0).arg(row * row % 17).arg(row * 7 % 13).toUtf8();
    SettingTexts texts = GetParam();
    texts.emplace_back("file", writeFile("table.csv", table).toStdString());
    launch(texts);
    awaitPicture();
    saveBareSpectrum(path("shown.tif").toStdString(), find<PlotGrid>().figure(PlotKind::Magnitude));
    const char* const shown = settings().view.linear ? "levels" : "decibels";
    execute("/usr/bin/python3", copied("copy-script") + QString("np.save('script.npy', %1.T)\n").arg(shown));
    EXPECT_LT(relativeGap(readArray(path("script.npy")), readArray(path("shown.tif"))), 1e-7);
}

INSTANTIATE_TEST_SUITE_P(
    , CopyingLevels,
    testing::Values(SettingTexts{{"scale", "psd"}, {"segment", "16"}, {"window", "hann"}, {"slice", "::-2"}},
                    SettingTexts{{"scale", "amplitude"}, {"pad", "101"}, {"norm", "ortho"}, {"linear", "true"}},
                    SettingTexts{{"scale", "rms"}, {"type", "c2c"}, {"shift", "true"}, {"norm", "forward"}},
                    SettingTexts{{"scale", "power"}, {"window", "kaiser:4"}, {"linear", "true"}},
                    SettingTexts{{"segment", "16"}, {"average", "max"}, {"scale", "rms"}},
                    SettingTexts{{"scale", "asd"}, {"decibels", "dbm"}, {"load", "75"}, {"segment", "16"}},
                    SettingTexts{{"scale", "asd"}, {"sensitivity", "20 mV/g"}, {"linear", "true"}},
                    SettingTexts{{"segment", "15"}, {"norm", "ortho"}}));

TEST_F(Copying, TheScriptRelatesTheChannelsAsScipyDoes) {
    QByteArray table = "Time (s),A (mV),B (V)\n";
    for (int row = 0; row < 90; ++row)
        table += QString("%1,%2,%3\n").arg(row / 8.0).arg(row * row % 17).arg(row * 7 % 13).toUtf8();
    launch({{"file", writeFile("table.csv", table).toStdString()},
            {"scale", "cross"},
            {"reference", "B"},
            {"segment", "16"},
            {"detrend", "mean"},
            {"window", "hann"}});
    awaitPicture();
    execute("/usr/bin/python3", copied("copy-script") +
                                    "rows = np.arange(90)\n"
                                    "pair = rows * 7 % 13, rows * rows % 17 / 1000\n"
                                    "assert np.allclose(related[:, 0], signal.csd(*pair, 8, nperseg=16)[1], atol=0)\n"
                                    "assert np.allclose(coherence[:, 0], signal.coherence(*pair, nperseg=16)[1])\n");
}

TEST_F(Copying, CountsBeyondDoubleSurviveTheScript) {
    std::vector<std::int64_t> counts(32);
    for (std::size_t i = 0; i < counts.size(); ++i)
        counts[i] = (std::int64_t{1} << 62) + static_cast<std::int64_t>(i * i % 11);
    saveNpy(path("counts.npy").toStdString(), Array::wrap(counts.data(), {32}));
    launch({{"file", path("counts.npy").toStdString()}, {"detrend", "mean"}, {"slice", "3:"}});
    expectCopiesRepeatTheResult();
}

TEST_F(Copying, CopiesReadTheSamePartOfAHugeFile) {
    // Zeros that take no room on the disk, but for some samples at the start and some far beyond the first excerpt.
    QFile file(writeFile("huge.u8", "near"));
    ASSERT_TRUE(file.open(QIODevice::ReadWrite) && file.seek(140'000'000) && file.write("far away") > 0);
    file.close();
    for (const char* slice : {"139999990:140000006", "::65536"}) {
        launch({{"file", file.fileName().toStdString()}, {"slice", slice}, {"precision", "double"}});
        expectCopiesRepeatTheResult();
        closeWindow();
    }
}

TEST_F(Copying, ThePlotCommandNamesThePinAndTheZoom) {
    launch(
        {{"file", writeCosine("before.npy", 64, 5).toStdString()}, {"compare", "difference"}, {"view", "magnitude"}});
    awaitPicture();
    workspace().pin().add();
    EXPECT_TRUE(copied("copy-plot-command").isEmpty()) << "No command can subtract a result from itself.";
    workspace().edit("Open",
                     [&](Settings& edited) { edited.source.path = writeCosine("after.npy", 64, 9).toStdString(); });
    awaitPicture();
    const PlotDriver plot(*m_window, "magnitude");
    plot.drag(plot.at(8, 100), plot.at(16, -100));
    const QString command = copied("copy-plot-command");
    EXPECT_THAT(command.toStdString(), testing::ContainsRegex("--band=0.12[0-9]*,0.2[45][0-9]* .*--pin=.*before.npy"));
    execute("/bin/sh", command);
    awaitState(RunState::Done);
    EXPECT_THAT(copied("copy-methods").toStdString(), testing::HasSubstr("were subtracted, in decibels"));
}

TEST_F(Copying, AwkwardFileNamesStayFileNames) {
    launch({{"file", writeCosine("it's \"µ\" $(touch run) `touch run`;\\\n*.npy", 24, 5).toStdString()}});
    expectCopiesRepeatTheResult();
    EXPECT_FALSE(QFile::exists(path("run")));
}

TEST_F(Copying, GapsAreBridgedInCopiesAsInTheWindow) {
    QString text = "time (s),U (V)\n";
    for (int row = 0; row < 400; ++row) {
        const double time = row + (row < 200 ? 0 : 300.4) + 0.2 * std::sin(row * row);
        text += QString("%1,%2\n").arg(time, 0, 'g', 12).arg(std::sin(time) + 0.1 * std::cos(row * row));
    }
    launch({{"file", writeFile("pause.csv", text.toUtf8()).toStdString()},
            {"window", "hann"},
            {"segment", "64"},
            {"slice", "5:"},
            {"roll", "3"},
            {"pad", "80"},
            {"scale", "psd"}});
    expectCopiesRepeatTheResult();
    execute("/usr/bin/python3", copied("copy-script") + "np.save('levels.npy', levels[None])\n");
    EXPECT_LT(relativeGap(readArray(path("levels.npy")), measuredLevels(outcome().result, {Scale::Psd})), 1e-12);
    awaitState(RunState::Done);
    EXPECT_THAT(copied("copy-methods").toStdString(),
                testing::AllOf(testing::HasSubstr("at the true times"), testing::HasSubstr("gap were left out")));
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
    EXPECT_THAT(
        copied("copy-methods").toStdString(),
        testing::AllOf(testing::StartsWith("The data (tone.npy, 50 samples at 200 Hz) were multiplied by a "
                                           "periodic Hann window, zero-padded to 64 and transformed by a 1D "
                                           "real-to-complex FFT (double precision, unscaled), using FFTW"),
                       testing::HasSubstr(NarrowLongDouble::isWiderOtherwise ? "against FFTW in extended precision"
                                                                             : "against FFTW in double precision")));
}

TEST_F(Copying, TheMethodsSentenceNamesNoWindowOrAxisThatIsNotThere) {
    launch({{"file", writeCosine("tone.npy", 64, 5).toStdString()}, {"segment", "16"}, {"scale", "psd"}});
    awaitState(RunState::Done);
    EXPECT_THAT(copied("copy-methods").toStdString(),
                testing::AllOf(testing::HasSubstr("transformed by a 1D"),
                               testing::HasSubstr("Levels are one-sided power spectral densities, averaged")));
    choose("average", "max");
    awaitState(RunState::Done);
    EXPECT_THAT(copied("copy-methods").toStdString(), testing::HasSubstr("held at the maximum of each bin"));
    EXPECT_THAT(copied("copy-plot-command").toStdString(), testing::HasSubstr("--average=max"));
    choose("segment", "0");
    awaitState(RunState::Done);
    EXPECT_THAT(copied("copy-methods").toStdString(), testing::HasSubstr("power spectral densities."));
}

TEST_F(Copying, TheScriptSaysWhatItLeavesOut) {
    launch({{"generate", "noise"}, {"shape", "16x16"}, {"compare", "difference"}, {"view", "magnitude,radial"}});
    awaitPicture();
    EXPECT_THAT(copied("copy-script").toStdString(), testing::HasSubstr("# It leaves out the radial average,"));
    trigger("pin");
    awaitPicture();
    const QString script = copied("copy-script");
    const std::string leftOut = "the difference from the pinned result and the radial average";
    EXPECT_THAT(script.toStdString(), testing::HasSubstr("# It leaves out " + leftOut));
    EXPECT_FALSE(script.contains("as the plots show"));
    EXPECT_EQ(label("readout"), "Copied the NumPy script, without " + leftOut);
    execute("/usr/bin/python3", script);
}

TEST_F(Copying, NoEntryDescribesAHiddenPage) {
    launch();
    const auto enabledOn = [this](const QString& page) {
        m_window->showPage(page);
        QStringList names;
        for (const char* name : {"save-figure", "save-spectrum", "save-levels", "copy-figure", "copy-command",
                                 "copy-plot-command", "copy-script", "copy-methods"}) {
            const auto& action = find<QAction>(name);
            EXPECT_NE(action.isEnabled(), action.toolTip().contains("Explore page")) << name;
            if (action.isEnabled())
                names.append(name);
        }
        return names;
    };
    EXPECT_EQ(enabledOn("filter"), (QStringList{"save-figure", "copy-figure", "copy-command", "copy-methods"}));
    EXPECT_EQ(enabledOn("benchmark"), (QStringList{"save-figure", "copy-figure", "copy-command"}));
    EXPECT_THAT(copied("copy-command").toStdString(), testing::HasSubstr(" bench "));
    EXPECT_EQ(enabledOn("devices"), QStringList());
    EXPECT_EQ(enabledOn("explore").size(), 8);
}

} // namespace fftx

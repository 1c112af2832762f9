#include "pages/filter/FilterPage.h"

#include "canvas/ChartView.h"
#include "documents/Project.h"
#include "formats/Load.h"
#include "formats/Save.h"
#include "ui/shell/WindowTest.h"

#include <QApplication>
#include <QClipboard>
#include <QProcess>

#include <numbers>
#include <numeric>

namespace fftx {
namespace {

/// On 32 by 32 samples: a slow wave at (1/16, 1/32) cycles per sample, and a fast one at (-1/4, 5/16).
Array twoWaves(double slow, double fast) {
    Array values = Array::uninitialized(DType::Float32, {32, 32});
    for (Index i = 0; i < values.size(); ++i) {
        const auto wave = [y = i / 32, x = i % 32](Index alongY, Index alongX) {
            return std::cos(2 * std::numbers::pi * double(alongY * y + alongX * x) / 32);
        };
        values.data<float>()[i] = float(slow * wave(2, 1) + fast * wave(-8, 10));
    }
    return values;
}

class FilterPageTest : public WindowTest {
protected:
    void open(const Array& values, SettingTexts texts = {}) {
        saveNpy(path("data.npy").toStdString(), values);
        texts.emplace_back("file", path("data.npy").toStdString());
        launch(texts);
        m_window->showPage("filter");
        settle();
    }
    FilterPage& page() { return find<FilterPage>(); }
    MaskCanvas& spectrum() { return dynamic_cast<MaskCanvas&>(find("filter-spectrum")); }
    const Picture& resultPicture() { return *dynamic_cast<PlotCanvas&>(find("filter-result")).picture(); }
    void settle() {
        ASSERT_TRUE(eventually([this] { return page().presenter().isSettled(); })) << banner();
    }

    /// Each sample has a cell of its own in these small pictures.
    Array shownResult() {
        settle();
        return resultPicture().frames.front().values;
    }
    Array savedResult() {
        QFile::remove(path("result.npy"));
        click("filter-save");
        answerFileDialog(path("result.npy"));
        EXPECT_TRUE(eventually([this] { return QFile::exists(path("result.npy")); }));
        return readArray(path("result.npy"));
    }

    Array resultOfCopiedCommand() {
        trigger("copy-command");
        QProcess shell;
        shell.setWorkingDirectory(m_folder.path());
        shell.start("sh", {"-c", QApplication::clipboard()->text()});
        EXPECT_TRUE(shell.waitForFinished(120000));
        return readArray(path("filtered.npy"));
    }

    QPoint pixelOf(FrequencyPoint frequency) {
        return (spectrum().map().pointOf(frequency) * spectrum().unitSize()).toPoint();
    }
    void dragTo(QPoint from, QPoint to) {
        for (int step = 1; step <= 8; ++step)
            QTest::mouseMove(&spectrum(), from + (to - from) * step / 8);
    }
    void drag(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton) {
        QTest::mousePress(&spectrum(), button, {}, from);
        dragTo(from, to);
        QTest::mouseRelease(&spectrum(), button, {}, to);
    }
    void dragHandle(std::size_t handle, FrequencyPoint to) {
        settle();
        drag((spectrum().outline().handles.at(handle).point * spectrum().unitSize()).toPoint(), pixelOf(to));
    }
};

TEST_F(FilterPageTest, ChannelsAreDrawnInOneUnit) {
    QByteArray table = "Time (s),A (mV),B (V)\n";
    for (int row = 0; row < 8; ++row)
        table += QByteArray::number(row) + ",20,2\n";
    launch({{"file", writeFile("table.csv", table).toStdString()}});
    m_window->showPage("filter");
    settle();
    const Picture& input = *dynamic_cast<PlotCanvas&>(find("filter-input")).picture();
    EXPECT_EQ(input.plan->value.unit, "V");
    EXPECT_DOUBLE_EQ(input.curves.at(0).points.at(0).high, 0.02);
    const std::vector<Curve>& spectra = spectrum().picture()->bare->curves;
    EXPECT_NEAR(spectra.at(1).points.at(0).high - spectra.at(0).points.at(0).high, 40, 1e-9);
}

TEST_F(FilterPageTest, TheResultFollowsAStrokeWhichIsOneUndoStep) {
    open(twoWaves(1, 1));
    type("brush-softness", "0");
    // Over the twin, in the half of the spectrum that is not stored.
    const QPoint start = pixelOf({0.25, -0.45});
    const QPoint end = pixelOf({0.25, -0.2});
    QTest::mousePress(&spectrum(), Qt::LeftButton, {}, start);
    EXPECT_LT(relativeGap(shownResult(), twoWaves(1, 1)), 1e-5);
    dragTo(start, end);
    EXPECT_LT(relativeGap(shownResult(), twoWaves(1, 0)), 1e-5) << "with the button still down";
    QTest::mouseRelease(&spectrum(), Qt::LeftButton, {}, end);
    EXPECT_LT(relativeGap(savedResult(), twoWaves(1, 0)), 1e-5);
    EXPECT_LT(
        relativeGap(dynamic_cast<PlotCanvas&>(find("filter-difference")).picture()->frames[0].values, twoWaves(0, 1)),
        1e-5);

    drag(pixelOf({-0.3, 0.3125}), pixelOf({-0.2, 0.3125}), Qt::RightButton);
    EXPECT_LT(relativeGap(shownResult(), twoWaves(1, 1)), 1e-5);
    press(QKeySequence::Undo);
    EXPECT_LT(relativeGap(shownResult(), twoWaves(1, 0)), 1e-5);
    press(QKeySequence::Undo);
    EXPECT_LT(relativeGap(shownResult(), twoWaves(1, 1)), 1e-5);
    EXPECT_EQ(outcome().request, 1U) << "painting must not rerun the Explore page's transform";
}

TEST_F(FilterPageTest, ASoftBrushWeakensWhatItGrazes) {
    open(twoWaves(1, 1));
    type("brush-size", "60");
    type("brush-softness", "1");
    QTest::mouseClick(&spectrum(), Qt::LeftButton, {}, pixelOf({-0.25, 0.3125}) + QPoint(15, 0));
    const Stroke dab = settings().filter.strokes.at(0);
    const double away = std::hypot(dab.points[0].y + 0.25, dab.points[0].x - 0.3125) / dab.radius;
    EXPECT_NEAR(away, 0.5, 0.1);
    EXPECT_LT(relativeGap(shownResult(), twoWaves(1, away * away * (3 - 2 * away))), 1e-5);
}

TEST_F(FilterPageTest, HandlesMoveShapesInPhysicalUnits) {
    open(twoWaves(1, 1), {{"step", "0.001,0.001"}, {"unit", "s"}});
    choose("mask-shape", "lowpass");
    EXPECT_LT(relativeGap(shownResult(), twoWaves(1, 0)), 1e-5);
    dragHandle(0, {270, 360});
    EXPECT_NEAR(settings().filter.shapes.lowpass.value_or(0), 450, 10);
    EXPECT_TRUE(settings().filter.strokes.empty());
    EXPECT_LT(relativeGap(shownResult(), twoWaves(1, 1)), 1e-5);

    choose("mask-shape", "notch");
    dragHandle(0, {-250, 312.5});
    EXPECT_LT(relativeGap(shownResult(), twoWaves(1, 0)), 1e-5);
    choose("mask-shape", "wedge");
    dragHandle(0, {-250, 312.5});
    EXPECT_LT(relativeGap(shownResult(), twoWaves(0, 1)), 1e-5);
}

TEST_F(FilterPageTest, ATraceIsPaintedToo) {
    const Array slow = readArray(writeCosine("slow.npy", 64, 3));
    const Array both = readArray(writeCosine("fast.npy", 64, 20)).copy(DType::Float64);
    for (Index n = 0; n < 64; ++n)
        both.at<double>({n}) += slow.at<double>({n});
    open(both);
    drag(pixelOf({0, 0.25}), pixelOf({0, 0.4}));
    EXPECT_LT(relativeGap(savedResult(), slow), 1e-12);
}

TEST_F(FilterPageTest, TheViewOfTheSpectrumStaysOutOfTheResultUnlessAskedFor) {
    Array ramp = Array::uninitialized(DType::Float64, {100});
    std::iota(ramp.data<double>(), ramp.data<double>() + 100, 20.0);
    open(ramp, {{"lowpass", "0.05"}, {"window", "hann"}, {"detrend", "mean"}, {"roll", "9"}, {"pad", "pow2"}});
    EXPECT_LT(relativeGap(savedResult(), ramp), 1e-9);
    EXPECT_LT(relativeGap(resultOfCopiedCommand(), ramp), 1e-9);

    choose("boundary", "wrap");
    settle();
    EXPECT_NEAR(savedResult().value({0}).real(), 69.5, 6);

    click("prepared");
    settle();
    const Array prepared = savedResult();
    EXPECT_EQ(prepared.shape(), Shape{128});
    EXPECT_EQ(relativeGap(resultOfCopiedCommand(), prepared), 0);
}

TEST_F(FilterPageTest, TheGainIsDrawnInDecibelsOnAnAxisOfDecibels) {
    open(readArray(writeCosine("tone.npy", 64, 3)), {{"lowpass", "0.125"}, {"edge", "butterworth"}});
    const Picture& picture = *spectrum().picture();
    const std::vector<CurvePoint>& gain = picture.curves.back().points;
    EXPECT_NEAR(gain.at(8).high - gain.at(0).high, -10 * std::log10(2.0), 1e-4);
    EXPECT_NEAR(gain.at(24).high - gain.at(0).high, -10 * std::log10(82.0), 1e-4);
    EXPECT_EQ(picture.plan->layers.back().label,
              "gain (1 drawn at " + std::to_string(qRound(gain.at(0).high)) + " dB)");
}

TEST_F(FilterPageTest, AMaskStaysOnItsSpotsWhenTheCalibrationIsCorrected) {
    open(twoWaves(1, 1));
    type("brush-softness", "0");
    drag(pixelOf({-0.3, 0.3125}), pixelOf({-0.2, 0.3125}));
    const Settings painted = settings();
    const std::pair<QString, QString> corrections[] = {
        {"step", "0.2,0.5"}, {"unit", "µm"}, {"step", ""}, {"rate", "50"}};
    for (const auto& [field, text] : corrections) {
        if (field == "rate")
            type("unit", "");
        type(field, text);
        EXPECT_LT(relativeGap(shownResult(), twoWaves(1, 0)), 1e-5) << text.toStdString();
    }
    EXPECT_NEAR(settings().filter.strokes.at(0).points.at(0).x, 50 * painted.filter.strokes[0].points[0].x, 1e-9);
    for (int step = 0; step < 5; ++step)
        press(QKeySequence::Undo);
    EXPECT_EQ(settings(), painted);

    m_window->showPage("explore");
    type("step", "3");
    EXPECT_EQ(m_window->pageName(), "explore");
}

TEST_F(FilterPageTest, ATableIsSavedAsATable) {
    launch({{"file", writeFile("log.csv", "day,T (C)\n3,20\n4,22\n5,24\n6,26\n").toStdString()},
            {"kernel", "box:1"},
            {"method", "direct"}});
    settle();
    click("filter-save");
    answerFileDialog(path("out.csv"));
    QFile saved(path("out.csv"));
    ASSERT_TRUE(eventually([&] { return saved.open(QIODevice::ReadOnly); }));
    EXPECT_EQ(saved.readAll().toStdString(), "day,T (C)\n3,20\n4,22\n5,24\n6,26\n");
}

TEST_F(FilterPageTest, ASavedRadioCaptureKeepsTheCentreThatIsShown) {
    const std::string capture = path("a_7100000Hz_iq.wav").toStdString();
    saveSound(capture, twoWaves(0.25, 0.25).viewed(Layout::packed({512, 2})).copy(DType::Float64), 8000, false);
    launch({{"file", capture}, {"lowpass", "2000"}});
    m_window->showPage("filter");
    const auto savedCentre = [this](const QString& name) {
        settle();
        click("filter-save");
        answerFileDialog(path(name));
        EXPECT_TRUE(eventually([&] { return QFile::exists(path(name)); }));
        return Loader().load({{.path = path(name).toStdString()}}).data.axes[0].centreFrequency;
    };
    EXPECT_EQ(savedCentre("b.wav"), 7.1e6);
    workspace().edit({}, [](Settings& settings) { settings.view.centreFrequency = 14e6; });
    EXPECT_EQ(savedCentre("c.wav"), 14e6);
}

TEST_F(FilterPageTest, StrokesReturnFromAProjectAndFromACopiedCommand) {
    open(twoWaves(1, 1));
    drag(pixelOf({-0.3, 0.3125}), pixelOf({-0.2, 0.3125}));
    const Array painted = savedResult();
    EXPECT_LT(relativeGap(painted, twoWaves(1, 0)), 0.05);

    EXPECT_EQ(relativeGap(resultOfCopiedCommand(), painted), 0);

    trigger("save-project");
    answerFileDialog(path("painted.fftx"));
    closeWindow();
    launch();
    dropFile(path("painted.fftx"));
    EXPECT_EQ(m_window->pageName(), "filter");
    EXPECT_EQ(relativeGap(shownResult(), painted), 0);
}

TEST_F(FilterPageTest, ADeviceTakesOverFromThePreview) {
    open(twoWaves(1, 1), {{"backend", "direct"}});
    std::vector<bool> previews;
    QObject::connect(&page().presenter().feed(), &FrameFeed::supplied, &page(),
                     [&](const Answers& answers, Grade grade) {
                         const bool isPreview = grade == Grade::Preview;
                         if (!answers.filter) // The input alone.
                             return;
                         previews.push_back(isPreview);
                         EXPECT_EQ(answers.filter->backend, isPreview ? Backend::Fftw : Backend::Direct);
                     });
    choose("mask-shape", "highpass");
    EXPECT_LT(relativeGap(shownResult(), twoWaves(0, 1)), 1e-5);
    EXPECT_FALSE(previews.back());
    EXPECT_THAT(label("filter-origin"), testing::StartsWith(displayName(Backend::Direct)));
    closeWindow();
}

TEST_F(FilterPageTest, KeepingTheStrongestReportsTheShareAndTheError) {
    open(twoWaves(3, 4));
    choose("operation", "strongest");
    type("keep-count", "2");
    EXPECT_LT(relativeGap(shownResult(), twoWaves(0, 4)), 1e-5);
    EXPECT_EQ(label("filter-headline"), "2 of 1024 coefficients (0.195%) hold 64% of the energy; the error is 60%");
}

TEST_F(FilterPageTest, ThePhaseComesFromAChosenFile) {
    open(twoWaves(1, 2));
    saveNpy(path("other.npy").toStdString(), twoWaves(-5, 7));
    choose("operation", "swap");
    settle();
    EXPECT_THAT(resultPicture().message, testing::HasSubstr("Choose"));
    choose("phase-from", "file");
    answerFileDialog(path("other.npy"));
    EXPECT_LT(relativeGap(shownResult(), twoWaves(-1, 2)), 1e-5);
}

TEST_F(FilterPageTest, ConvolutionIsTimedThreeWaysAndCharted) {
    open(twoWaves(1, 0));
    choose("operation", "convolve");
    choose("kernel", "box");
    type("kernel-size", "3");
    choose("boundary", "wrap");
    choose("method", "separable");
    const auto response = [](double cycles) { return (1 + 2 * std::cos(2 * std::numbers::pi * cycles / 32)) / 3; };
    EXPECT_LT(relativeGap(shownResult(), twoWaves(response(2) * response(1), 0)), 1e-5);
    ASSERT_TRUE(eventually([this] { return page().presenter().race().isFinished(); }));
    EXPECT_THAT(label("filter-headline"), testing::ContainsRegex("FFT .*Direct .*Separable .*agree"));
    EXPECT_EQ(find<ChartView>("filter-chart").shownChart().series.size(), 3U);
}

TEST_F(FilterPageTest, AMissingKernelIsReportedAndCanBeCleared) {
    open(twoWaves(1, 1));
    workspace().edit("Kernel",
                     [this](Settings& all) { settingField("kernel").set(all, path("gone.npy").toStdString()); });
    ASSERT_TRUE(eventually([this] { return !banner().empty(); }));
    EXPECT_THAT(banner(), testing::HasSubstr("gone.npy"));
    clickButton(*m_window, "Clear the filter");
    EXPECT_LT(relativeGap(shownResult(), twoWaves(1, 1)), 1e-5);
    EXPECT_EQ(banner(), "");
}

TEST_F(FilterPageTest, ALongConvolutionCanBeCancelled) {
    open(Array::zeros(DType::Float32, {900, 900}));
    workspace().edit("Kernel", [](Settings& all) {
        all.filter = {.kernel = KernelSpec{KernelKind::Box, 1001}, .method = ConvolutionMethod::Direct};
    });
    ASSERT_TRUE(eventually([this] { return find("filter-cancel").isVisible(); }));
    click("filter-cancel");
    EXPECT_THAT(banner(), testing::HasSubstr("cancelled"));
    press(QKeySequence::Undo);
    settle();
    EXPECT_EQ(banner(), "");
}

TEST_F(FilterPageTest, ASavedFigureHoldsItsFilter) {
    open(twoWaves(1, 1), {{"lowpass", "0.2"}});
    trigger("save-figure");
    answerFileDialog(path("figure.png"));
    ASSERT_TRUE(QFile::exists(path("figure.png"))) << banner();
    EXPECT_EQ(readProject(path("figure.png").toStdString()).value_or(Project{}).settings.filter, settings().filter);
}

TEST_F(FilterPageTest, TheMethodsSentenceDescribesTheFilter) {
    open(readArray(writeCosine("tone.npy", 64, 3)),
         {{"rate", "200"}, {"window", "hann"}, {"lowpass", "20"}, {"notch", "50,4"}, {"edge", "butterworth"}});
    const auto sentence = [this] {
        settle();
        trigger("copy-methods");
        return QApplication::clipboard()->text().toStdString();
    };
    EXPECT_THAT(sentence(), testing::AllOf(testing::StartsWith(
                                               "The data (data.npy, 64 samples at 200 Hz) were filtered without phase "
                                               "shift, by multiplying their spectrum by a low-pass at 20 Hz times a "
                                               "notch 4 Hz wide at 50 Hz (Butterworth edges of order 2, −3 dB at the "
                                               "cut-off), using FFTW"),
                                           testing::EndsWith("continued by linear prediction.")));
    click("prepared");
    drag(pixelOf({0, 70}), pixelOf({0, 80}));
    EXPECT_THAT(sentence(), testing::ContainsRegex("Hann window and filtered.* in 1 brush stroke,.*taken to repeat"));
    for (const auto& [operation, words] :
         {std::pair("convolve", "convolved with a Gaussian kernel (sigma = 2 samples)"),
          {"strongest", "of 64 coefficients"},
          {"phase", "every Fourier magnitude set to one"},
          {"autocorrelate", "autocorrelated"}}) {
        choose("operation", operation);
        EXPECT_THAT(sentence(), testing::HasSubstr(words));
    }
}

TEST(FilterCrossoverTest, ItLiesWhereTheLinesLastCross) {
    using enum ConvolutionMethod;
    const auto lap = [](Index width, double direct) { return RaceLap{width, {{Fft, {1}}, {Direct, {direct}}}}; };
    EXPECT_NEAR(crossoverWidth({lap(3, 2), lap(4, 0.25), lap(16, 4), lap(32, 16)}, Direct).value_or(0), 8, 1e-12);
    EXPECT_FALSE(crossoverWidth({lap(3, 2), lap(4, 0.5)}, Direct));
}

} // namespace
} // namespace fftx

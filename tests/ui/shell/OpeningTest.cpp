#include "WindowTest.h"

#include "documents/Examples.h"
#include "documents/Project.h"
#include "documents/Readable.h"
#include "formats/Save.h"
#include "pages/filter/FilterPage.h"
#include "scene/PlotPlans.h"
#include "support/ComputedResults.h"

#include <QLabel>
#include <QLineEdit>

namespace fftx {
namespace {

DataCharacter characterOfSignal(const std::string& generator, const Shape& shape, std::optional<double> rate = {}) {
    return characterOf({signalOf(generator, shape, rate)});
}

Settings readableFor(const DataCharacter& data, const SettingTexts& texts = {}) {
    Settings settings = settingsFromTexts(texts);
    makeReadable(settings, data);
    return settings;
}

const SettingTexts readableSignal{{"detrend", "mean"}, {"window", "hann"}, {"scale", "amplitude"}, {"peaks", "5"}};

TEST(Readable, ASteadySignalGetsAWindowAndATransientDoesNot) {
    for (const char* steady : {"tone:frequency=30.5", "noise", "formula(50*t + sin(400*t))", "chirp",
                               "tone:frequency=100+tone:frequency=103,phase=180"})
        EXPECT_EQ(settingsToTexts(readableFor(characterOfSignal(steady, {1024}))), readableSignal) << steady;
    for (const char* transient : {"formula(exp(-6*t)*sin(400*t))", "gaussian", "impulse", "pulse:shift=200"}) {
        const Settings settings = readableFor(characterOfSignal(transient, {1024}));
        EXPECT_EQ(settings.prepare, PrepareSettings()) << transient;
        EXPECT_EQ(settings.view.scale, Scale::Amplitude);
    }
}

TEST(Readable, WhatPreparingWouldSpoilIsLeftAlone) {
    EXPECT_EQ(readableFor(characterOfSignal("noise", {8})), Settings());
    EXPECT_EQ(readableFor(characterOfSignal("tone:complex=1", {128})).prepare.detrend, Detrend::None);
    EXPECT_EQ(readableFor(characterOfSignal("tone:frequency=500.3", {1 << 18})).prepare.detrend, Detrend::None);
    EXPECT_EQ(readableFor(characterOfSignal("formula(0.2+sin(n))", {1 << 18})).prepare.detrend, Detrend::Mean);
    EXPECT_TRUE(isPlainTransform(readableFor(characterOfSignal("noise:complex=1", {16, 16}))));
    EXPECT_TRUE(isPlainTransform(readableFor(characterOfSignal("tone", {128}), {{"inverse", "true"}})));
    Settings filtered;
    filtered.filter.isPrepared = true;
    makeReadable(filtered, characterOfSignal("tone", {128}));
    EXPECT_EQ(filtered.prepare, PrepareSettings());
}

TEST(Readable, OnlyALongRecordingGetsSegments) {
    EXPECT_EQ(readableFor(characterOfSignal("noise", {16384}, 1e5)).prepare.segment, 0);
    EXPECT_EQ(readableFor(characterOfSignal("noise", {1 << 18}, 1e6)).prepare.segment, 4096);
    EXPECT_EQ(readableFor(characterOfSignal("noise", {1 << 18}, 1 / 60.0)).prepare.segment, 0);
    Dataset sound = signalOf("noise", {24000}, 8000);
    sound.unit = "FS";
    EXPECT_EQ(readableFor(characterOf({sound})).prepare.segment, 256);
}

TEST(Readable, AnImageGetsPeaksOnlyIfItsSpectrumHasSpots) {
    const Settings lattice = readableFor(characterOfSignal("grating:frequency=13.3+noise", {64, 64}));
    EXPECT_EQ(settingsToTexts(lattice), (SettingTexts{{"detrend", "smooth"}, {"peaks", "6"}}));
    for (const char* picture : {"noise", "polygon:diameter=40+noise:gain=0.01", "formula(x > 0.3*y)"})
        EXPECT_EQ(readableFor(characterOfSignal(picture, {64, 64})).view.peaks, 0) << picture;
}

TEST(Readable, TheNextFileKeepsWhatFitsIt) {
    DataCharacter pair = characterOfSignal("tone", {1024}, 1000);
    pair.channels = {"in", "out"};
    Settings chosen = readableFor(pair);
    for (const auto& [name, text] : SettingTexts{{"window", "flattop"},
                                                 {"segment", "512"},
                                                 {"scale", "transfer"},
                                                 {"reference", "out"},
                                                 {"view", "magnitude,coherence,spectrogram"},
                                                 {"cursors", "40,400"},
                                                 {"band", "0,450"}})
        settingField(name).set(chosen, text);
    Settings next = chosen;
    chooseOpeningSettings(next, pair, EarlierFile{chosen, pair});
    EXPECT_EQ(next, chosen);

    chooseOpeningSettings(next, characterOfSignal("tone", {256}, 100), EarlierFile{chosen, pair});
    EXPECT_EQ(next, settingsFromTexts({{"detrend", "mean"},
                                       {"window", "flattop"},
                                       {"scale", "amplitude"},
                                       {"peaks", "5"},
                                       {"view", "magnitude"},
                                       {"cursors", "40"}}));
}

class FileOpening : public WindowTest {
protected:
    FileOpening() { m_opensReadable = true; }

    QString write(const QString& name, const std::string& generator, const Shape& shape) {
        saveNpy(path(name).toStdString(), signalOf(generator, shape).values);
        return path(name);
    }
    void openAndWait(const QString& file) {
        dropFile(file);
        awaitPicture();
    }
};

TEST_F(FileOpening, ShowsNoPlainPictureFirstAndIsOneUndoStep) {
    launch();
    awaitPicture();
    const Settings before = settings();
    int plainPictures = 0;
    QObject context;
    QObject::connect(&runner(), &JobRunner::resultChanged, &context, [&] {
        plainPictures += !outcome().settings.source.path.empty() && isPlainTransform(outcome().settings) ? 1 : 0;
    });
    openAndWait(write("tone.npy", "tones:frequency=20,amplitude2=0,offset=3", {256}));
    EXPECT_EQ(plainPictures, 0);
    EXPECT_NEAR(std::abs(outcome().result.output.value({0})), 0, 1e-9);
    EXPECT_NEAR(std::abs(outcome().result.output.value({21})), 32, 1e-9);
    const Settings opened = settings();

    press(QKeySequence::Undo);
    EXPECT_EQ(settings(), before);
    workspace().store().history().redo();
    EXPECT_EQ(settings(), opened);
    trigger("generate-pulse");
    EXPECT_TRUE(isPlainTransform(settings()));
    EXPECT_EQ(settings().view.peaks, 0);
}

TEST_F(FileOpening, TheCommandLineWinsEvenWithADefault) {
    launch({{"file", writeCosine("tone.npy", 64, 5).toStdString()}, {"window", "none"}});
    workspace().opener().setTyped({{"window", "none"}, {"peaks", "0"}});
    awaitPicture();
    EXPECT_EQ(settings().prepare.detrend, Detrend::Mean);
    EXPECT_EQ(settings().prepare.window.kind, WindowKind::None);
    EXPECT_EQ(settings().view.peaks, 0);
    EXPECT_EQ(workspace().store().history().count(), 0);
}

TEST_F(FileOpening, KeepsTheViewPastABadFileButNotForAnotherKind) {
    launch();
    openAndWait(writeCosine("first.npy", 64, 5));
    workspace().edit("Plain", [](Settings& settings) {
        makePlain(settings);
        settings.view.traceName = settings.figure.texts["title"] = "First";
    });
    awaitPicture();
    dropFile(writeFile("bad.npy", "\x93NUMPY"));
    awaitState(RunState::Failed);
    openAndWait(writeCosine("second.npy", 64, 7));
    EXPECT_TRUE(isPlainTransform(settings()));
    EXPECT_EQ(settings().view.traceName, "");
    EXPECT_TRUE(settings().figure.texts.empty());

    openAndWait(write("image.npy", "noise", {16, 16}));
    EXPECT_EQ(settings().prepare, PrepareSettings{.detrend = Detrend::Smooth});
}

TEST_F(FileOpening, AProjectKeepsItsOwnSettings) {
    const Settings plain{.source = {writeCosine("tone.npy", 64, 5).toStdString()},
                         .device = {.backend = Backend::Fftw}};
    saveProject(path("plain.fftx").toStdString(), {plain});
    launch();
    openAndWait(path("plain.fftx"));
    EXPECT_EQ(settings(), plain);
}

TEST_F(FileOpening, TheFilterStillGetsTheImageAsItIs) {
    const QString file = write("lattice.npy", "grating:frequency=7.3+formula(5 + x)", {32, 32});
    launch({{"file", file.toStdString()}});
    awaitPicture();
    ASSERT_EQ(settings().prepare.detrend, Detrend::Smooth);
    m_window->showPage("filter");
    const FilterPresenter& presenter = find<FilterPage>().presenter();
    ASSERT_TRUE(eventually([&] { return presenter.isSettled(); }));
    const Array result = makeLocalPipeline()->filter(presenter.currentJob(), {.fetchesResult = true}).result;
    EXPECT_LT(relativeGap(result, readArray(file)), 1e-12);
}

using CentredShapes = WindowTest;

TEST_F(CentredShapes, TheWorkerTurnsTheBinsThatItHolds) {
    launch({{"generate", "gaussian:sigma=2"}, {"shape", "31"}});
    awaitPicture();
    const Result unfetched{outcome().result.job, outcome().result.resolved};
    const Product real = planPlot(PlotKind::Real, Scene(unfetched, {}), {})->layers.front().source.product;
    ASSERT_NE(real.job(), nullptr);
    Array bins;
    bool isDone = false;
    runner().ask([&](Pipeline& worker, const Lane::Context&) { bins = worker.answer({{real}}).frames.at(0).values; },
                 [&](const std::optional<Error>&) { isDone = true; });
    ASSERT_TRUE(eventually([&] { return isDone; }));
    ASSERT_FALSE(bins.isNull());
    const double pi = std::acos(-1);
    EXPECT_LT(std::abs(bins.value({1}) - 2 * std::sqrt(2 * pi) * std::exp(-8 * std::pow(pi / 31, 2))), 1e-5);
}

using GeneratorFields = WindowTest;

TEST_F(GeneratorFields, AToneSetTo440Stays440Hertz) {
    launch({{"generate", "tone:complex=1"}, {"shape", "128"}, {"rate", "8000"}});
    const auto hertz = [this] {
        awaitPicture();
        const Dataset& data = outcome().result.job.data;
        return std::arg(data.values.value({1})) / (2 * std::acos(-1) * data.axes[0].step);
    };
    EXPECT_EQ(unitOf("generator-frequency"), "Hz");
    type("generator-frequency", "440 Hz");
    EXPECT_NEAR(hertz(), 440, 1e-3);
    EXPECT_EQ(settings().source.generator.parameters.at("frequency"), 7.04);
    type("shape", "1000");
    EXPECT_NEAR(hertz(), 440, 1e-3);
    type("rate", "44100");
    EXPECT_NEAR(hertz(), 440, 1e-3);
    EXPECT_EQ(find("generator-frequency").findChild<QLineEdit*>()->text(), "440");
}

TEST_F(GeneratorFields, SizesAreInTheUnitOfTheSteps) {
    launch({{"generate", "disc"}, {"shape", "32x32"}, {"step", "0.5,0.5"}, {"unit", "µm"}});
    EXPECT_EQ(unitOf("generator-diameter"), "µm");
    type("generator-diameter", "6");
    EXPECT_EQ(settings().source.generator.parameters.at("diameter"), 12);
}

TEST(Examples, EachRunsWithoutAWarning) {
    for (Example example : examples()) {
        example.settings.device.backend = Backend::Fftw;
        EXPECT_THAT(makeLocalPipeline()->run(Loader().job(example.settings)).warnings, testing::IsEmpty())
            << example.title;
    }
}

} // namespace
} // namespace fftx

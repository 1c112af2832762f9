#include "documents/Project.h"
#include "formats/AmbiguousFile.h"
#include "formats/containers/ArchiveTest.h"

#include <matio.h>

namespace fftx {
namespace {

using ArrayAxes = ArchiveTest;

TEST_F(ArrayAxes, ARisingVectorIsTheAxisWhateverItsNameAndPlace) {
    for (const auto& [name, step, unit] : {std::tuple("t", 0.25, "s"),
                                           {"tvec", 0.25, "s"},
                                           {"time_ms", 0.25e-3, "s"},
                                           {"position_mm", 0.25, "mm"},
                                           {"a", 0.25, "unit"}}) {
        SCOPED_TRACE(name);
        add(name, {100}, ramp(0.25, 2));
        add("v", {100});
        const LoadedSource read = load();
        EXPECT_EQ(read.info.variable, "v");
        EXPECT_DOUBLE_EQ(read.data.axes[0].step, step);
        EXPECT_DOUBLE_EQ(read.data.axes[0].origin, 8 * step);
        EXPECT_EQ(read.data.axes[0].unit, unit);
    }
}

TEST_F(ArrayAxes, TextsBesideTheArraysGiveUnitsAndRates) {
    for (const char* name : {"t_unit", "time_unit"}) {
        add("t", {100}, ramp(2));
        add("x", {100});
        addText(name, "ms");
        addText("x_units", "V");
        const LoadedSource read = load();
        EXPECT_DOUBLE_EQ(read.data.axes[0].step, 0.002);
        EXPECT_EQ(read.data.unit, "V");
        EXPECT_THAT(read.info.assumptions, IsEmpty());
    }
    add("x", {100});
    addText("settings", R"({"operator": "x", "fs": 500})");
    EXPECT_DOUBLE_EQ(load().data.axes[0].step, 0.002);

    add("x", {100});
    addScalar("dt", 2);
    addText("units", "ms");
    const std::string path = archive();
    EXPECT_THAT(refusalOf(path), AllOf(HasSubstr("--rate 500"), HasSubstr("--rate 0.5")));
    EXPECT_DOUBLE_EQ(loadFile(path, {{"rate", "500"}}).data.axes[0].step, 0.002);
}

TEST_F(ArrayAxes, TimesThatStampBlocksLeaveTheRateToTheSamples) {
    add("data", {20, 100});
    add("timestamps", {20}, ramp(0.2, 1741082400));
    addScalar("sample_rate", 500);
    const LoadedSource read = load();
    EXPECT_EQ(read.data.channelAxis, 0);
    EXPECT_DOUBLE_EQ(read.data.axes[1].step, 0.002);

    add("data", {8, 100});
    add("timestamps", {8}, ramp(10, 1741082400));
    addScalar("sample_rate", 500);
    EXPECT_DOUBLE_EQ(load().data.axes[1].step, 0.002);

    add("data", {20, 64});
    add("timestamps", {20}, ramp(1, 1741082400));
    addScalar("sample_rate", 500);
    EXPECT_THAT(load().data.warnings, ElementsAre(HasSubstr("although \"sample_rate\" gives 0.002 s")));
}

TEST_F(ArrayAxes, ARateBesideANearSquareAsksForItsAxis) {
    for (const Shape& shape : {Shape{100, 256}, Shape{600, 75}}) {
        add("data", shape);
        addScalar("fs", 500);
        const std::string path = archive();
        EXPECT_THAT(refusalOf(path), AllOf(HasSubstr("500 Hz"), HasSubstr("--time-axis 1"), HasSubstr("--axes 0,1")));
        for (const int axis : {0, 1}) {
            const LoadedSource read = loadFile(path, {{"time-axis", std::to_string(axis)}});
            EXPECT_EQ(read.data.channelAxis, 1 - axis);
            EXPECT_DOUBLE_EQ(read.data.axes[axis].step, 0.002);
            const LoadedSource one = loadFile(path, {{"time-axis", std::to_string(axis)}, {"channel", "3"}});
            EXPECT_EQ(one.data.values.shape(), Shape{shape[axis]});
            EXPECT_DOUBLE_EQ(one.data.axes[0].step, 0.002);
        }
        EXPECT_EQ(loadFile(path, {{"axes", "0,1"}}).data.values.shape(), shape);
        EXPECT_THAT(refusalOf(path, {{"time-axis", "2"}}), HasSubstr("cannot run along axis 2"));
    }
    add("data", {100, 256});
    addScalar("fs", 500);
    EXPECT_DOUBLE_EQ(load({{"axes", "1"}}).data.axes[1].step, 0.002);
}

TEST_F(ArrayAxes, ASolversTimeStepLeavesAxesOfSpaceAlone) {
    for (const std::string name : {"x", "dx", "ny"}) {
        add("u", {32, 512});
        addScalar("dt", 0.001);
        name == "x" ? add(name, {512}, ramp(0.5)) : addScalar(name, name == "dx" ? 0.5 : 32);
        const LoadedSource read = load();
        EXPECT_EQ(read.data.channelAxis, -1) << name;
        EXPECT_EQ(read.data.axes[1].step, name == "ny" ? 1 : 0.5) << name;
    }
}

TEST_F(ArrayAxes, TheUnwrittenEndOfArraysMadeInAdvanceIsLeftOut) {
    for (const Index length : {250, 9000}) {
        const auto written = double(length - 50);
        add("t", {length}, [=](double i) { return i < written ? i / 100 : 0; });
        add("x", {length}, [=](double i) { return i < written ? wobbleAt(i) : 0; });
        const LoadedSource read = load();
        EXPECT_EQ(read.info.variable, "x");
        EXPECT_EQ(read.data.values.shape(), Shape{length - 50});
        EXPECT_NEAR(read.data.axes[0].step, 0.01, 1e-15);
        EXPECT_THAT(read.data.warnings, ElementsAre(HasSubstr("The last 50 of")));
    }
}

TEST_F(ArrayAxes, WholeTimesWithNoUnitAreAskedAboutUnlessARateIsGiven) {
    add<std::int32_t>("timestamp", {100}, ramp(20));
    add("x", {100});
    const std::string path = archive();
    Loader loader;
    EXPECT_EQ(loader.load(settingsFor(path, {{"rate", "8"}})).data.axes[0].step, 0.125);
    EXPECT_THROW(loader.load(settingsFor(path)), AmbiguousFile);
    EXPECT_DOUBLE_EQ(loader.load(settingsFor(path, {{"time-unit", "ms"}})).data.axes[0].step, 0.02);
}

TEST_F(ArrayAxes, TimesInSinglePrecisionAreEven) {
    add<float>("t", {200000}, ramp(1e-3, 5000));
    add<float>("x", {200000});
    const LoadedSource read = load();
    EXPECT_NEAR(read.data.axes[0].step, 1e-3, 1e-8);
    EXPECT_EQ(read.info.gaps.summary, "");
}

TEST_F(ArrayAxes, NumpysDatesKeepTheirNanoseconds) {
    std::vector<std::int64_t> stamps(64);
    for (std::size_t i = 0; i < stamps.size(); ++i)
        stamps[i] = 1'700'000'000'000'000'000 + 40 * std::int64_t(i);
    std::string preamble = npyPreamble(DType::Int64, {64}, Order::C);
    preamble.replace(preamble.find("i8'"), 3, "M8[ns]'").erase(preamble.size() - 5, 4);
    m_members.emplace_back("index.npy", preamble + bytesOf(stamps));
    add("x", {64});
    const LoadedSource read = load();
    EXPECT_NEAR(read.data.axes[0].step, 40e-9, 1e-18);
    EXPECT_EQ(read.info.startDate, 1.7e9);
}

TEST_F(ArrayAxes, GapsInTheTimesCountEitherWayRound) {
    const Formula withPause = [](double i) { return 0.01 * (i < 150 ? i : i + 40); };
    add("t", {300}, withPause);
    add("x", {2, 300}, [&](double i) { return std::sin(2 * std::numbers::pi * 7 * withPause(std::fmod(i, 300))); });
    const LoadedSource read = load();
    ASSERT_THAT(read.data.values.shape(), ElementsAre(340, 2));
    EXPECT_EQ(read.data.channelAxis, 1);
    EXPECT_EQ(read.info.gaps.missingRows, 40);
    EXPECT_NEAR(read.data.values.value({170, 1}).real(), std::sin(2 * std::numbers::pi * 7 * 1.7), 1e-3);
}

TEST_F(ArrayAxes, TimesThatGoBackAreNotPassedOver) {
    add("time", {10000}, [](double i) { return std::fmod(i, 5000); });
    add("x", {10000});
    const std::string path = archive();
    EXPECT_THROW(loadFile(path), AmbiguousFile);
    EXPECT_EQ(loadFile(path, {{"time-column", "none"}}).info.variable, "x");
}

TEST_F(ArrayAxes, SamplesWithARateAreChannelsEitherWayRound) {
    for (const auto& [shape, across] : {std::pair(Shape{400, 3}, 1), {Shape{3, 400}, 0}, {Shape{64, 400}, 0}}) {
        add("x", shape);
        addScalar("samplingFrequency_kHz", 2);
        const LoadedSource stated = load();
        EXPECT_EQ(stated.data.channelAxis, across);
        EXPECT_EQ(stated.data.axes[1 - across], (Axis{"time", 1 / 2000.0, 0, "s"}));

        add("x", shape);
        const std::string bare = archive();
        Loader loader;
        const auto axesWith = [&](const SettingTexts& texts) {
            return resolveJob(loader.job(settingsFor(bare, texts))).spec.axes;
        };
        EXPECT_THAT(axesWith({}), ElementsAre(0, 1));
        EXPECT_THAT(axesWith({{"rate", "100"}}), ElementsAre(1 - across));
        EXPECT_THAT(axesWith({{"rate", "100"}, {"axes", "0,1"}}), ElementsAre(0, 1));
        EXPECT_THAT(axesWith({}), ElementsAre(0, 1));
    }
}

TEST_F(ArrayAxes, AFewColumnsBesideAnUnnamedVectorAreChannels) {
    add("arr_0", {400}, ramp(0.25));
    add("arr_1", {400, 3});
    const std::string file = archive();
    EXPECT_EQ(loadFile(file).data.channelAxis, 1);
    const LoadedSource timed = loadFile(file, {{"time-unit", "ms"}, {"time-column", "2"}});
    EXPECT_DOUBLE_EQ(timed.data.axes[0].step, 0.25e-3);
    EXPECT_THAT(timed.data.warnings, ElementsAre(HasSubstr("was not used")));
}

TEST_F(ArrayAxes, AColumnWithARateHasOneFrequencyAxis) {
    add("x", {400, 1});
    addScalar("dt", 0.5);
    const ResolvedJob job = resolveJob(Loader().job(settingsFor(archive())));
    EXPECT_THAT(job.spec.axes, ElementsAre(0));
    EXPECT_EQ(job.outputAxes[0].unit, "Hz");
}

TEST_F(ArrayAxes, EachRunTakesItsOwnRate) {
    add("one/x", {400});
    addScalar("one/fs", 100);
    add("two/x", {500});
    const std::string path = archive();
    EXPECT_EQ(loadFile(path).data.axes[0].unit, "");
    EXPECT_EQ(loadFile(path, {{"variable", "one/x"}}).data.axes[0].step, 0.01);
}

TEST_F(ArrayAxes, ASquareTakesItsAxesAsMeshgridGivesThem) {
    add("x", {32}, ramp(0.5));
    add("y", {32}, ramp(2));
    add("field", {32, 32});
    const LoadedSource read = load();
    EXPECT_THAT(read.data.axes, ElementsAre(Axis{"y", 2, 0, "unit", 0, {}, true}, Axis{"x", 0.5, 0, "unit"}));
}

TEST_F(ArrayAxes, MeshgridsGiveTheAxesOfTheirField) {
    add("X", {20, 30}, [](double i) { return 0.5 * std::fmod(i, 30); });
    add("Y", {20, 30}, [](double i) { return 0.25 * std::floor(i / 30); });
    add("Z", {20, 30});
    const LoadedSource read = load();
    EXPECT_EQ(read.info.variable, "Z");
    EXPECT_THAT(read.data.axes, ElementsAre(Axis{"Y", 0.25, 0, "unit", 0, {}, true}, Axis{"X", 0.5, 0, "unit"}));
}

TEST_F(ArrayAxes, AFirstColumnThatTicksHoldsTheTimes) {
    add("data", {100, 3}, [](double i) { return std::fmod(i, 3) == 0 ? i / 300 : wobbleAt(i); });
    const LoadedSource read = load();
    ASSERT_THAT(read.data.values.shape(), ElementsAre(100, 2));
    EXPECT_EQ(read.data.values.value({4, 0}).real(), wobbleAt(13));
    EXPECT_DOUBLE_EQ(read.data.axes[0].step, 0.01);
    EXPECT_EQ(read.data.channelAxis, 1);

    add("data", {100, 3}, ramp(1));
    EXPECT_THAT(load().data.values.shape(), ElementsAre(100, 3));

    add("charging", {100, 2}, [](double i) { return std::fmod(i, 2) == 0 ? 1 - std::exp(-i / 50) : wobbleAt(i); });
    EXPECT_THAT(load().data.values.shape(), ElementsAre(100, 2));

    add("sweep", {100, 2}, [](double i) { return std::fmod(i, 2) == 0 ? 0.03 * i : wobbleAt(i); });
    addScalar("fs", 500);
    EXPECT_THAT(load().data.values.shape(), ElementsAre(100, 2));
}

TEST_F(ArrayAxes, ARateThatSharesTheArraysNameIsItsOwn) {
    addScalar("Fs", 48000);
    addScalar("Fs_ds", 500);
    addScalar("ecg2_fs", 250);
    add("x_ds", {400});
    add("ecg2", {300});
    add("raw", {200});
    const std::string path = archive();
    for (const auto& [name, rate] : {std::pair("x_ds", 500), {"ecg2", 250}, {"raw", 48000}})
        EXPECT_DOUBLE_EQ(loadFile(path, {{"variable", name}}).data.axes[0].step, 1.0 / rate) << name;
}

TEST_F(ArrayAxes, AStatedRateBeatsWhatMerelyRises) {
    for (const char* name : {"T", "spike_times", "odometer"}) {
        add(name, {100}, ramp(0.3, 20));
        add("x", {100});
        addScalar("fs", 500);
        EXPECT_EQ(load().data.axes[0].step, 0.002) << name;
    }
}

TEST_F(ArrayAxes, EpochsAreTransformedAlongTimeAndFieldsAlongSpace) {
    add("data", {4, 200, 10});
    addScalar("fs", 500);
    EXPECT_THAT(resolveJob(Loader().job(settingsFor(archive()))).spec.axes, ElementsAre(1));

    add("u", {20, 200});
    for (const auto& [name, value] : {std::pair("dt", 0.1), {"dx_nm", 200.0}, {"dy_um", 0.5}})
        addScalar(name, value);
    const std::vector<Axis> axes = load().data.axes;
    EXPECT_EQ(axes[1], (Axis{"x", 200, 0, "nm"}));
    EXPECT_NEAR(axes[0].step, 500, 1e-9);
    EXPECT_EQ(axes[0].unit, "nm");
}

TEST_F(ArrayAxes, AnOldProjectsMaskStaysOnItsBins) {
    add("t", {100}, ramp(1e-3));
    add("x", {100});
    archive();
    const auto lowpassOf = [&](int version) {
        const std::string text = R"({"format": "fft-explorer project", "version": )" + std::to_string(version) +
                                 R"(, "settings": {"file": "a.npz", "variable": "x", "lowpass": "0.1"}})";
        return settingField("lowpass").get(parseProject(text, pathOf("a.fftx")).settings);
    };
    EXPECT_EQ(lowpassOf(1), "100");
    EXPECT_EQ(lowpassOf(2), "0.1");
}

TEST_F(ArrayAxes, AnOldProjectsMaskOnASquareNeedsNoAnswer) {
    add("x", {40, 50});
    addScalar("fs", 500);
    archive();
    const std::string text =
        R"({"format": "fft-explorer project", "version": 1, "settings": {"file": "a.npz", "lowpass": "0.1"}})";
    const Settings settings = parseProject(text, pathOf("a.fftx")).settings;
    EXPECT_EQ(settingField("lowpass").get(settings), "0.1");
    const Job job = Loader().job(settings);
    EXPECT_THAT(job.transform.axes, ElementsAre(0, 1));
    EXPECT_EQ(job.data.axes[1].step, 1);

    add("x", {600, 75});
    addScalar("fs", 500);
    archive();
    EXPECT_EQ(Loader().job(parseProject(text, pathOf("a.fftx")).settings).data.axes[0].step, 0.002);
}

TEST_F(ArrayAxes, MatlabStructuresKeepTheirTimesAndUnits) {
    mat_t* file = Mat_CreateVer(pathOf("a.mat").c_str(), nullptr, MAT_FT_MAT5);
    std::vector<double> times = countingTo(50);
    std::vector<double> values(50);
    std::ranges::transform(times, values.begin(), wobbleAt);
    const auto column = [](const char* name, std::vector<double>& data) {
        std::array<std::size_t, 2> lengths{data.size(), 1};
        return Mat_VarCreate(name, MAT_C_DOUBLE, MAT_T_DOUBLE, 2, lengths.data(), data.data(), 0);
    };
    std::array<std::size_t, 2> one{1, 1};
    std::array<std::size_t, 2> two{1, 2};
    std::string unit = "ms";
    std::array fields{"tout", "level"};
    matvar_t* run = Mat_VarCreateStruct("run", 2, one.data(), fields.data(), 2);
    Mat_VarSetStructFieldByName(run, "tout", 0, column("", times));
    Mat_VarSetStructFieldByName(run, "level", 0, column("", values));
    for (matvar_t* variable :
         {column("time", times), column("data", values), run,
          Mat_VarCreate("horizontalUnits", MAT_C_CHAR, MAT_T_UINT8, 2, two.data(), unit.data(), 0)}) {
        Mat_VarWrite(file, variable, MAT_COMPRESSION_ZLIB);
        Mat_VarFree(variable);
    }
    Mat_Close(file);

    const LoadedSource read = loadFile(pathOf("a.mat"));
    EXPECT_EQ(numbersOf(read), values);
    EXPECT_EQ(read.data.axes[0], (Axis{"time", 1e-3, 0, "s"}));
    EXPECT_THAT(loadFile(pathOf("a.mat"), {{"variable", "run.level"}}).info.facts,
                Contains(testing::Field(&SourceFact::value, "from \"run.tout\"")));
}

} // namespace
} // namespace fftx

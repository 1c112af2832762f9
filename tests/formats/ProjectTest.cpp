#include "documents/Project.h"

#include "core/Sampling.h"
#include "documents/PinnedResult.h"
#include "formats/Load.h"
#include "formats/Save.h"
#include "pipeline/ComputedResult.h"
#include "settings/SettingFields.h"
#include "support/Program.h"

#include <QFile>
#include <QImage>
#include <QTemporaryDir>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <numeric>

namespace fftx {
namespace {

/// As the first release wrote it. Every later release must read it alike, so it never changes.
constexpr std::string_view versionOneProject = R"({
  "format": "fft-explorer project",
  "version": 1,
  "settings": {
    "file": "../data/r\u00fcn 1.wav",
    "channel": "1",
    "slice": "100:900:2",
    "detrend": "linear",
    "window": "kaiser:8.5",
    "pad": "2048",
    "type": "c2c",
    "axes": "0",
    "precision": "double",
    "norm": "ortho",
    "placement": "in",
    "post": "v.y = 0;\n",
    "user-data": "weights.npy",
    "shift": "true",
    "backend": "vkfft",
    "view": "input,phase",
    "range-low": "-90.5"
  },
  "pinned": {"file": "../data/baseline.wav", "window": "hann"},
  "zoom": {"bins 0 2048 1024": [10.5, 2000]}
})";

std::string projectRefusal(std::string_view text) {
    try {
        parseProject(text, "/lab/work.fftx");
    } catch (const Error& error) {
        EXPECT_EQ(error.code(), ErrorCode::BadData) << text;
        return error.what();
    }
    return {};
}

std::string projectWith(const std::string& rest) {
    return R"({"format": "fft-explorer project", "version": 1, )" + rest + '}';
}

/// Rows 10, 12, 14 and 16 of 50 rows and two channels, whose values count up.
Project projectPinningARamp(const std::shared_ptr<const Sampling>& sampling) {
    const Settings settings = settingsFromTexts({{"file", "/gone.csv"}, {"slice", "10:18:2"}, {"backend", "fftw"}});
    Dataset data{Array::uninitialized(DType::Float64, {50, 2}),
                 {{"time", 0.5, 0, "s"}, {.name = "channel", .labels = {"a", "b"}}},
                 1};
    std::iota(data.values.data<double>(), data.values.data<double>() + 100, 0);
    data.channelUnits = {"V", "A"};
    data.sampling = sampling;
    const Job job{data, settings.prepare, settings.transform, settings.device};
    const auto pin = std::make_shared<PinnedResult>(PinnedResult{computeResult(*makeLocalPipeline(), job, {}).result});
    return {settings, {}, {{settings, pin}}};
}

} // namespace

TEST(Project, ReadsVersionOne) {
    Project expected{{}, {{"bins 0 2048 1024", {10.5, 2000}}}};
    expected.pins = {{settingsFromTexts({{"file", "/lab/data/baseline.wav"}, {"window", "hann"}})}};
    Settings& settings = expected.settings;
    settings.source.path = "/lab/data/rün 1.wav";
    settings.source.channel = "1";
    settings.prepare.slice = {{100, 900, 2}};
    settings.prepare.detrend = Detrend::Linear;
    settings.prepare.window = {WindowKind::Kaiser, 8.5};
    settings.prepare.pad = {PadMode::Lengths, {2048}};
    settings.transform.kind = Kind::C2C;
    settings.transform.axes = {0};
    settings.transform.precision = Precision::Double;
    settings.transform.norm = Norm::Ortho;
    settings.transform.placement = Placement::InPlace;
    settings.transform.post = "v.y = 0;\n";
    settings.userDataPath = "/lab/projects/weights.npy";
    settings.shiftOutput = true;
    settings.device.backend = Backend::VkFft;
    settings.view.plots = {PlotKind::Input, PlotKind::Phase};
    settings.view.rangeLow = -90.5;

    const std::string path = "/lab/projects/work.fftx";
    EXPECT_EQ(parseProject(formatProject(expected, path), path), expected);
    // Its slice counts in the data as version 1 read it.
    expected.missing = {{.name = "file", .formerPath = settings.source.path}};
    EXPECT_EQ(parseProject(versionOneProject, path), expected);
    EXPECT_THAT(formatProject(expected, path), testing::HasSubstr(R"("user-data": "weights.npy")"));
}

TEST(Project, SaysWhenItIsFromANewerVersion) {
    EXPECT_THAT(projectRefusal(R"({"format": "fft-explorer project", "version": 3})"), testing::HasSubstr("newer"));
    EXPECT_THAT(projectRefusal(projectWith(R"("settings": {"hologram": "true"})")), testing::HasSubstr("newer"));
}

TEST(Project, RefusesDamage) {
    for (const std::string& text :
         {std::string(), std::string(versionOneProject.substr(0, 200)), std::string(100000, '['), std::string("{}"),
          projectWith(R"("settings": 3)"), projectWith(R"("settings": {})"),
          projectWith(R"("settings": {"generate": "noise", "norm": "sideways"})"),
          projectWith(R"("settings": {"generate": "noise", "memory-limit": "-1"})"),
          projectWith(R"("settings": {"generate": ["noise"]})"),
          projectWith(R"("settings": {"generate": "noise"}, "zoom": {"x": [2, 1]})"),
          projectWith(R"("settings": {"generate": "noise"}, "pinned": {})"),
          projectWith(R"("settings": {"generate": "noise"}, "pins": 4)"),
          projectWith(R"("settings": {"generate": "noise"}, "pins": [{"settings": {"file": "a"}, "name": 4}])"),
          projectWith(
              R"("settings": {"generate": "noise"}, "pins": [{"settings": {"generate": "tone"}, "follows": true}])"),
          projectWith(
              R"("settings": {"generate": "noise"}, "pins": [{"settings": {"file": "a"}}], "pinned_results": [])"),
          projectWith(R"("settings": {"generate": "noise"}, "zoom": 4)")})
        EXPECT_NE(projectRefusal(text), "") << text.substr(0, 120);
}

TEST(Project, HoldsLongPainting) {
    const QTemporaryDir folder;
    const std::string path = folder.filePath("work.fftx").toStdString();
    Project painted{
        settingsFromTexts({{"generate", "disc"}, {"strokes", "block,0.1,0:0.123456789012345,-0.123456789012345"}})};
    auto& points = painted.settings.filter.strokes.at(0).points;
    points.resize(200'000, points.front());
    saveProject(path, painted);
    EXPECT_TRUE(readProject(path) == painted);
}

TEST(Project, KeepsThePartOfItsPinThatWasUsedWithItsMeaning) {
    Project project = projectPinningARamp(nullptr);
    project.pins.at(0).settings.transform.post = "v *= 2;";
    const Project opened = parseProject(formatProject(project, {}), {});
    const Result& result = opened.pins.at(0).result->result;
    EXPECT_EQ(result.job.data.values.shape(), (Shape{7, 2}));
    EXPECT_EQ(result.resolved.source.value({3, 1}).real(), 2 * 16 + 1);
    EXPECT_EQ(result.output.value({0, 0}).real(), 2 * (10 + 12 + 14 + 16));
    EXPECT_EQ(result.resolved.inputAxes.at(0), (Axis{"time", 1, 5, "s"}));
    EXPECT_EQ(result.resolved.inputAxes.at(1).labels, (std::vector<std::string>{"a", "b"}));
    EXPECT_EQ(result.job.data.channelUnits, (std::vector<std::string>{"V", "A"}));
    EXPECT_FALSE(opened.pins.at(0).runsCode());
    EXPECT_EQ(result.job.transform.post, "");
    EXPECT_EQ(formatProject(opened, {}), formatProject(project, {}));
}

TEST(Project, KeepsEveryPinWithItsNameColourAndVisibility) {
    Project project = projectPinningARamp(nullptr);
    project.pins.insert(project.pins.begin(), followingPin("/lab/data/b.csv", 5));
    project.pins[0].name = "Run \"B\", 5 µm";
    project.pins[1].isVisible = false;
    const std::string text = formatProject(project, "/lab/work.fftx");
    EXPECT_THAT(text, testing::HasSubstr(R"("data/b.csv")"));
    Project opened = parseProject(text, "/lab/work.fftx");
    EXPECT_EQ(opened.pins.at(1).result->result.output.value({0, 0}).real(), 2 * (10 + 12 + 14 + 16));
    opened.pins[1].result = project.pins[1].result;
    EXPECT_TRUE(opened == project);
}

TEST(Project, ReadsASinglePinnedResult) {
    nlohmann::ordered_json json = parseProjectJson(formatProject(projectPinningARamp(nullptr), {}));
    const nlohmann::ordered_json single{{"format", json["format"]},
                                        {"version", 2},
                                        {"settings", json["settings"]},
                                        {"pinned", json["pins"][0]["settings"]},
                                        {"pinned_result", json["pinned_results"][0]}};
    EXPECT_EQ(parseProject(single.dump(), {}).pins.at(0).result->result.output.value({0, 0}).real(),
              2 * (10 + 12 + 14 + 16));
}

TEST(Project, ResultsThatWereStoredForOtherPinsAreNotTaken) {
    Project two = projectPinningARamp(nullptr);
    two.pins.push_back(two.pins.front());
    Project one{two.settings, {}, {{two.settings}}};
    takePinnedResults(one, pinnedResultsOf(two));
    EXPECT_FALSE(hasPinnedResults(one));
}

TEST(Project, KeepsTheTrueTimesOfItsPin) {
    const Array measured = Array::zeros(DType::Float64, {50, 2});
    measured.at<double>({12, 1}) = NAN;
    const Sampling sampling{"true times", "fitted", measured, Array::zeros(DType::Float64, {50, 2}), {}, {0, 1.5, 49}};
    const Project opened =
        parseProject(formatProject(projectPinningARamp(std::make_shared<Sampling>(sampling)), {}), {});
    const Sampling& kept = *opened.pins.at(0).result->result.job.data.sampling;
    EXPECT_EQ(kept.note + kept.method, "true timesfitted");
    EXPECT_TRUE(std::isnan(kept.measured.value({12, 1}).real()));
    EXPECT_EQ(kept.filled.value({12, 1}).real(), 0);
    EXPECT_EQ(kept.rowPositions, sampling.rowPositions);
}

TEST(Project, KeepsAPinOfSegmentsOfATableWithGaps) {
    const QTemporaryDir folder;
    const std::string path = folder.filePath("gaps.csv").toStdString();
    writeAtomically(path, [](QIODevice& file) {
        file.write("time (s),a (V),b (mA)\n");
        for (int n = 0; n < 256; n += n == 63 ? 65 : 1)
            file.write(QString("%1,%2,%3\n").arg(n).arg(std::sin(n)).arg(n % 7).toUtf8());
    });
    const Settings settings =
        settingsFromTexts({{"file", path}, {"segment", "16"}, {"slice", "8:"}, {"backend", "fftw"}});
    const Result result = computeResult(*makeLocalPipeline(), Loader().job(settings), {}).result;
    const std::string text =
        formatProject({settings, {}, {{settings, std::make_shared<PinnedResult>(PinnedResult{result})}}}, {});
    const Project opened = parseProject(text, {});
    EXPECT_EQ(opened.pins.at(0).result->result.resolved.outputAxes, result.resolved.outputAxes);
    EXPECT_EQ(formatProject(opened, {}), text);
}

TEST(Project, RefusesADamagedPinBeforeAllocatingForIt) {
    const QString sound = QString::fromStdString(formatProject(projectPinningARamp(nullptr), {}));
    for (const auto& [from, to] : {std::pair(R"("7x2")", R"("7000000000x2")"),
                                   {R"("3x2")", R"("2x3")"},
                                   {R"("base64": ")", R"("base64": "?)"},
                                   {R"("channel_axis":1)", R"("channel_axis":2)"},
                                   {R"(["a","b"])", R"(["a"])"},
                                   {R"("output")", R"("other")"}}) {
        ASSERT_TRUE(sound.contains(from)) << from;
        EXPECT_THAT(projectRefusal(QString(sound).replace(from, to).toStdString()), testing::HasSubstr("pinned")) << to;
    }
}

TEST(Project, TravelsInsideAPng) {
    const QTemporaryDir folder;
    const std::string path = folder.filePath("figure.png").toStdString();
    QImage image(4, 4, QImage::Format_RGB32);
    image.fill(Qt::white);
    ASSERT_TRUE(image.save(path.c_str()));
    EXPECT_FALSE(readProject(path));

    const Project project{settingsFromTexts({{"generate", "disc:diameter=9"}, {"pre", "v  *= 2; // µ\n\n"}})};
    image.setText(projectPngKeyword.data(), formatProject(project, path).c_str());
    ASSERT_TRUE(image.save(path.c_str()));
    EXPECT_EQ(readProject(path), project);
}

TEST(Project, SuppliesTheSettingsOfACommand) {
    const QTemporaryDir folder;
    const std::string project = folder.filePath("work.fftx").toStdString();
    saveProject(project,
                {settingsFromTexts({{"generate", "noise"}, {"shape", "10"}, {"pad", "pow2"}, {"backend", "fftw"}})});
    const auto outputShape = [](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"transform", "--json", "--no-check"});
        const ProgramResult result = runProgram(arguments);
        EXPECT_EQ(result.status, 0) << result.err;
        return result.json()["output_shape"].get<Shape>();
    };
    EXPECT_EQ(outputShape({project}), Shape{9});
    EXPECT_EQ(outputShape({project, "--pad", "none"}), Shape{6});

    const std::string other = folder.filePath("other.npy").toStdString();
    saveNpy(other, Array::zeros(DType::Float32, {20}));
    EXPECT_EQ(outputShape({other, "--project", project}), Shape{17});
}

TEST(Project, CodeRunsOnTheCommandLineOnlyWhenTrusted) {
    const QTemporaryDir folder;
    const std::string project = folder.filePath("code.fftx").toStdString();
    saveProject(project, {settingsFromTexts({{"generate", "impulse"},
                                             {"shape", "16"},
                                             {"type", "c2c"},
                                             {"backend", "fftw"},
                                             {"pre", "v *= 3; /* \x1b[2K */"}})});
    const ProgramResult refused = runProgram({"transform", project});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, testing::AllOf(testing::HasSubstr("v *= 3;"), testing::HasSubstr("--trust-code"),
                                            testing::Not(testing::HasSubstr("\x1b"))));
    EXPECT_EQ(runProgram({"transform", project, "--trust-code"}).status, 0);
}

} // namespace fftx

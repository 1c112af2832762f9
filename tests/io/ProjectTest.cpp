#include "io/Project.h"

#include "io/Save.h"
#include "pipeline/SettingFields.h"
#include "support/Program.h"

#include <QFile>
#include <QImage>
#include <QTemporaryDir>
#include <gmock/gmock.h>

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

} // namespace

TEST(Project, ReadsVersionOne) {
    Project expected{{}, {{"bins 0 2048 1024", {10.5, 2000}}}};
    expected.pinned = settingsFromTexts({{"file", "/lab/data/baseline.wav"}, {"window", "hann"}});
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
    EXPECT_EQ(parseProject(versionOneProject, path), expected);
    EXPECT_EQ(parseProject(formatProject(expected, path), path), expected);
    EXPECT_THAT(formatProject(expected, path), testing::HasSubstr(R"("user-data": "weights.npy")"));
}

TEST(Project, SaysWhenItIsFromANewerVersion) {
    EXPECT_THAT(projectRefusal(R"({"format": "fft-explorer project", "version": 2})"), testing::HasSubstr("newer"));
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
          projectWith(R"("settings": {"generate": "noise"}, "zoom": 4)")})
        EXPECT_NE(projectRefusal(text), "") << text.substr(0, 120);
}

TEST(Project, HoldsLongPaintingAndIsNeverReplacedByOneTooLargeToOpen) {
    const QTemporaryDir folder;
    const std::string path = folder.filePath("work.fftx").toStdString();
    Project painted{
        settingsFromTexts({{"generate", "disc"}, {"strokes", "block,0.1,0:0.123456789012345,-0.123456789012345"}})};
    auto& points = painted.settings.filter.strokes.at(0).points;
    points.resize(100'000, points.front());
    saveProject(path, painted);

    Project tooLarge = painted;
    tooLarge.settings.filter.strokes.push_back(painted.settings.filter.strokes.front());
    EXPECT_THROW(saveProject(path, tooLarge), Error);
    EXPECT_TRUE(readProject(path) == painted);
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

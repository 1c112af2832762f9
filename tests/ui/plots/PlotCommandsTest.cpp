#include "documents/Project.h"
#include "formats/Load.h"
#include "formats/Save.h"
#include "support/ComputedResults.h"
#include "support/Program.h"

#include <QDir>
#include <QImage>
#include <QTemporaryDir>
#include <gmock/gmock.h>

namespace fftx {
namespace {

class PlotCommands : public testing::Test {
protected:
    std::string path(const char* name) const { return m_folder.filePath(name).toStdString(); }

    std::string saved(const char* name, const char* generator, const Shape& shape) const {
        saveNpy(path(name), signalOf(generator, shape).values);
        return path(name);
    }

    static ProgramResult run(std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"--backend", "fftw"});
        return runProgram(arguments);
    }

    QStringList linesOf(const char* name) const {
        QFile file(m_folder.filePath(name));
        return file.open(QIODevice::ReadOnly) ? QString(file.readAll()).split('\n', Qt::SkipEmptyParts) : QStringList();
    }

    QTemporaryDir m_folder;
};

TEST_F(PlotCommands, SpectrumReportsPeaksAndSavesEveryBin) {
    const std::string data = saved("a.npy", "formula(2 + 0.5*sin(2*pi*10*t))", {100});
    const ProgramResult result =
        run({"spectrum", data, "--rate", "10000", "--window", "flattop", "--json", "-o", path("a.csv")});
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_NEAR(result.json()["peaks"][0]["frequency"], 1000, 0.1);
    EXPECT_NEAR(result.json()["peaks"][0]["value"], 0.5, 1e-6);
    const QStringList lines = linesOf("a.csv");
    ASSERT_EQ(lines.size(), 52);
    EXPECT_EQ(lines[0].toStdString(), "frequency (Hz),Amplitude");
    EXPECT_NEAR(lines[1].section(',', 1).toDouble(), 2, 1e-9);
    EXPECT_TRUE(lines[51].startsWith("5000,"));
}

TEST_F(PlotCommands, TwoSidedTablesRiseThroughTheCentre) {
    ASSERT_EQ(run({"spectrum", saved("a.npy", "tone:frequency=-1,complex=1", {5}), "--rate", "5", "--centre", "100",
                   "-o", path("a.csv")})
                  .status,
              0);
    const QStringList lines = linesOf("a.csv");
    EXPECT_TRUE(lines.value(1).startsWith("98,"));
    EXPECT_NEAR(lines.value(2).section(',', 1).toDouble(), 1, 1e-12);
}

TEST_F(PlotCommands, WelchArraysHaveScipysShapes) {
    const std::vector<std::string> welch{
        "spectrum", saved("a.npy", "noise", {256}), "--segment", "64", "--scale", "psd", "-o", path("s.npy")};
    ASSERT_EQ(run(welch).status, 0);
    EXPECT_EQ(Loader().load({{path("s.npy")}}).data.values.shape(), Shape{33});
    std::vector<std::string> spectrogram = welch;
    spectrogram.emplace_back("--spectrogram");
    ASSERT_EQ(run(spectrogram).status, 0);
    EXPECT_EQ(Loader().load({{path("s.npy")}}).data.values.shape(), (Shape{7, 33}));
}

TEST_F(PlotCommands, OneBadFileAmongManyCostsOnlyItself) {
    const ProgramResult result =
        run({"plot", saved("a.npy", "tone", {64}), path("missing.npy"), saved("b.npy", "disc", {16, 16}), "--size",
             "85x60mm", "--dpi", "100", "--window", "hann", "-o", path("{name}.png")});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, testing::HasSubstr("missing.npy"));
    for (const char* name : {"a.png", "b.png"}) {
        EXPECT_EQ(QImage(m_folder.filePath(name)).size(), QSize(335, 236));
        EXPECT_EQ(readProject(path(name)).value().settings.prepare.window.kind, WindowKind::Hann);
    }
}

TEST_F(PlotCommands, AFigureIsDrawnAgainFromItsOwnProjectWithPinAndZoom) {
    const std::string baseline = saved("baseline.npy", "noise", {64});
    ASSERT_EQ(run({"plot", "--generate", "tone", "--shape", "128", "--pin", baseline, "-o", path("a.png")}).status, 0);
    const QImage original(m_folder.filePath("a.png"));
    const auto redrawn = [this](const char* project, const std::vector<std::string>& more = {}) {
        std::vector<std::string> arguments{"plot", "--project", path(project), "-o", path("b.png")};
        arguments.insert(arguments.end(), more.begin(), more.end());
        EXPECT_EQ(run(arguments).err, "");
        return QImage(m_folder.filePath("b.png"));
    };
    EXPECT_EQ(redrawn("a.png"), original);
    EXPECT_NE(redrawn("a.png", {"--pin", ""}), original);

    Project project = readProject(path("a.png")).value();
    project.zoom["bins 0 65 0"] = {10, 20};
    saveProject(path("zoomed.fftx"), project);
    EXPECT_NE(redrawn("zoomed.fftx"), original);
    EXPECT_EQ(formatProject(readProject(path("b.png")).value(), {}), formatProject(project, {}));

    project.pins = {{project.pins.at(0).settings}};
    project.pins[0].settings.transform.pre = "v *= 3;";
    saveProject(path("code.fftx"), project);
    EXPECT_THAT(run({"plot", path("code.fftx"), "-o", path("c.png")}).err, testing::HasSubstr("--trust-code"));
}

TEST_F(PlotCommands, SeveralPinsAreNamedByTheirFilesOrByLabels) {
    const std::vector<std::string> files{saved("first.npy", "noise", {64}), "--pin", saved("second.npy", "tone", {64}),
                                         "--pin", saved("third.npy", "pulse", {64})};
    const auto plotted = [&](const std::vector<std::string>& more) {
        std::vector<std::string> arguments{"plot", "--title", "", "-o", path("a.svg")};
        arguments.insert(arguments.end(), files.begin(), files.end());
        arguments.insert(arguments.end(), more.begin(), more.end());
        const ProgramResult result = run(arguments);
        QFile figure(m_folder.filePath("a.svg"));
        return result.status == 0 && figure.open(QIODevice::ReadOnly) ? figure.readAll().toStdString() : result.err;
    };
    using testing::AllOf, testing::HasSubstr, testing::Not;
    EXPECT_THAT(plotted({}), AllOf(HasSubstr("first.npy"), HasSubstr("second.npy"), HasSubstr("third.npy")));
    EXPECT_THAT(plotted({"--label", "Dry", "--label", "", "--label=[wet,cold]"}),
                AllOf(HasSubstr("Dry"), HasSubstr("second.npy"), HasSubstr("[wet,cold]"), Not(HasSubstr("third.npy"))));
    EXPECT_THAT(plotted({"--label=a", "--label=b", "--label=c", "--label=d"}), HasSubstr("4 labels for 3 traces"));
    const std::string image = path("image.png");
    ASSERT_TRUE(QImage(4, 4, QImage::Format_Grayscale8).save(image.c_str()));
    EXPECT_EQ(run({"plot", files[0], "--pin", image, "--pin", files[2], "-o", image}).status, 2);
}

TEST_F(PlotCommands, ABareSpectrumHasOnePixelForEachBin) {
    const std::string data = saved("a.npy", "formula(1 + cos(2*pi*2*x))", {6, 9});
    ASSERT_EQ(run({"plot", data, "--bare", "--linear", "--range-low", "0", "-o", path("a.png")}).status, 0);
    const QImage image(m_folder.filePath("a.png"));
    ASSERT_EQ(image.size(), QSize(9, 6));
    ASSERT_EQ(image.format(), QImage::Format_Grayscale16);
    const auto* row = reinterpret_cast<const quint16*>(image.scanLine(3));
    EXPECT_EQ(row[4], 65535);
    EXPECT_NEAR(row[2], 32767.5, 0.5);
    EXPECT_EQ(row[3], 0);
}

TEST_F(PlotCommands, AnAnimationIsNumberedFramesOnOneScale) {
    ASSERT_EQ(run({"plot", "--generate", "tone", "--view", "input", "--animate", "amplitude=0.1:2", "--frames", "3",
                   "--size", "400x300", "-o", path("f.png")})
                  .status,
              0);
    EXPECT_EQ(QDir(m_folder.path()).entryList(QDir::Files), (QStringList{"f-0001.png", "f-0002.png", "f-0003.png"}));
    const QImage first(m_folder.filePath("f-0001.png"));
    const QImage last(m_folder.filePath("f-0003.png"));
    EXPECT_NE(first, last);
    EXPECT_EQ(first.copy(0, 40, 35, 260), last.copy(0, 40, 35, 260));
}

TEST_F(PlotCommands, WrongRequestsAreRefusedAndLoseNothing) {
    const std::string data = saved("a.npy", "noise", {64});
    const std::vector<std::vector<std::string>> wrong{{"plot", data, "-o", path("a.gif")},
                                                      {"plot", data, "--view", "radial", "-o", path("a.png")},
                                                      {"plot", data, "--size", "wide", "-o", path("a.png")},
                                                      {"plot", data, "--animate", "nothing=1:2", "-o", path("a.png")},
                                                      {"spectrum", data, "-o", data},
                                                      {"spectrum", data, "--segment", "65"}};
    for (const auto& arguments : wrong)
        EXPECT_EQ(run(arguments).status, 2) << arguments[2] << ' ' << arguments[3];
    EXPECT_EQ(QDir(m_folder.path()).entryList(QDir::Files), QStringList{"a.npy"});
    EXPECT_EQ(run({"spectrum", saved("b.npy", "formula(1/n)", {8}), "--gaps", "keep"}).status, 3);
}

} // namespace
} // namespace fftx

#include "WindowTest.h"
#include "documents/Document.h"
#include "documents/FigureProject.h"
#include "documents/Fingerprint.h"
#include "support/Program.h"

#include <QApplication>
#include <QClipboard>
#include <QDateTime>
#include <QDialog>
#include <QDir>

#include <numbers>

namespace fftx {
namespace {

using testing::HasSubstr;
using testing::Not;

class FigurePrivacy : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        QDir(path("")).mkdir("secret-folder");
    }

    std::string file(const QString& name) const { return path(name).toStdString(); }
    std::string secretCosine(const QString& name, int bin) {
        return writeCosine("secret-folder/secret-" + name + ".npy", 64, bin).toStdString();
    }

    static ProgramResult run(std::vector<std::string> arguments, const std::string& dataHome = {}) {
        arguments.insert(arguments.end(), {"--backend", "fftw", "--json"});
        return dataHome.empty() ? runProgram(arguments) : runProgram(arguments, {{"XDG_DATA_HOME", dataHome}});
    }
    void plot(std::vector<std::string> arguments, const QString& figure = "figure.png") {
        arguments.insert(arguments.begin(), {"plot", "--title", "", "--size", "400x300", "-o", file(figure)});
        const ProgramResult result = run(arguments);
        ASSERT_EQ(result.status, 0) << result.err;
    }
    static void forgetIndex() { QDir(QString::fromStdString(userDataFolder("figures"))).removeRecursively(); }

    static std::string textsOf(const QImage& image) {
        QString texts;
        for (const QString& key : image.textKeys())
            texts += key + image.text(key);
        return texts.toStdString();
    }
    void expectNoSecret(const QString& name) {
        QFile figure(path(name));
        ASSERT_TRUE(figure.open(QIODevice::ReadOnly));
        // PDF holds its metadata as UTF-16.
        const std::string all = figure.readAll().replace('\0', "").toStdString() + textsOf(QImage(path(name)));
        for (const std::string& secret : {std::string("secret"), QDir(path("")).dirName().toStdString()})
            EXPECT_EQ(all.find(secret), std::string::npos) << name.toStdString() << " holds " << secret;
    }
    void exportFigure(const QString& name, bool togglesProject = false) {
        ASSERT_TRUE(eventually([this] { return !m_window->findChild<QDialog*>("export-dialog"); }));
        trigger("save-figure");
        ASSERT_TRUE(eventually([this] { return find("export-save").isEnabled(); }));
        if (togglesProject)
            click("export-project");
        click("export-save");
        answerFileDialog(path(name));
    }
};

TEST_F(FigurePrivacy, NoFormatHoldsAPathANameOrAPinnedSample) {
    const std::vector<std::string> arguments{secretCosine("after", 9), "--pin", secretCosine("before", 5), "--label=A",
                                             "--label=B"};
    for (const char* name : {"figure.png", "figure.svg", "figure.pdf"}) {
        plot(arguments, name);
        expectNoSecret(name);
    }
    EXPECT_LT(textsOf(QImage(path("figure.png"))).size(), 400U);
    plot({arguments[0], "--pin", arguments[2], "--label=secret", "--label=secret too"}, "named.png");
    expectNoSecret("named.png");
    EXPECT_EQ(readProject(file("named.png")).value().pins.at(0).name, "secret too");
    plot({arguments[0], "--no-project"}, "plain.png");
    EXPECT_EQ(textsOf(QImage(path("plain.png"))), "");
}

TEST_F(FigurePrivacy, ReopensHereWithItsPinAfterTheFigureMovesAndThePinnedFileGoes) {
    const std::string before = secretCosine("before", 5);
    plot({secretCosine("after", 9), "--pin", before, "--window", "hann"});
    ASSERT_TRUE(QFile::remove(before.c_str()) && QFile::rename(path("figure.png"), path("secret-folder/moved.png")));
    plot({"--project", file("secret-folder/moved.png")}, "again.png");
    EXPECT_EQ(QImage(path("again.png")), QImage(path("secret-folder/moved.png")));
}

TEST_F(FigurePrivacy, FollowsDataThatMovedWithIt) {
    plot({secretCosine("data", 9)}, "secret-folder/figure.png");
    ASSERT_TRUE(QDir(path("")).rename("secret-folder", "moved"));
    const Project project = readProject(file("moved/figure.png")).value();
    EXPECT_THAT(project.missing, testing::IsEmpty());
    EXPECT_EQ(project.settings.source.path, file("moved/secret-data.npy"));
}

TEST_F(FigurePrivacy, ElsewhereACommandAsksForTheDataAndTakesTheSameColumns) {
    QByteArray table = "secret-other,secret-time,77123987,secret-probe\n";
    for (int n = 0; n < 64; ++n)
        table += QString("7,%1,1,%2\n").arg(n / 64.0).arg(std::cos(2 * std::numbers::pi * 9 * n / 64)).toUtf8();
    const std::string data = writeFile("secret-folder/secret.csv", table).toStdString();
    plot({data, "--time-column", "secret-time", "--columns", "secret-probe,77123987", "--channel", "secret-probe"});
    expectNoSecret("figure.png");
    EXPECT_THAT(textsOf(QImage(path("figure.png"))), HasSubstr(R"("columns":"3,2")"));
    EXPECT_EQ(readProject(file("figure.png")).value().settings.source.channel, "secret-probe");

    const ProgramResult asked = run({"spectrum", "--project", file("figure.png")}, file("elsewhere"));
    EXPECT_EQ(asked.status, 1);
    EXPECT_THAT(asked.err, HasSubstr("fft-explorer spectrum FILE --project"));
    const ProgramResult given = run({"spectrum", data, "--project", file("figure.png")}, file("elsewhere"));
    ASSERT_EQ(given.status, 0) << given.err;
    EXPECT_NEAR(given.json()["peaks"][0]["frequency"], 9, 1e-3);
}

TEST_F(FigurePrivacy, AReferenceChannelGoesByItsPosition) {
    QByteArray table = "time,secret-spare,secret-out,secret-in\n";
    for (int n = 0; n < 256; ++n)
        table +=
            QString("%1,%2,%3,%4\n").arg(n).arg(std::cos(n)).arg(3 * std::sin(n * n)).arg(std::sin(n * n)).toUtf8();
    const std::string data = writeFile("secret-folder/secret.csv", table).toStdString();
    for (const char* channel : {"all", "secret-out"}) {
        plot({data, "--scale", "transfer", "--segment", "32", "--reference", "secret-in", "--channel", channel});
        expectNoSecret("figure.png");
        const ProgramResult again =
            run({"spectrum", data, "--project", file("figure.png"), "-o", file("h.npy")}, file("elsewhere"));
        ASSERT_EQ(again.status, 0) << again.err;
        const Array gains = readArray(path("h.npy"));
        EXPECT_NEAR(std::abs(gains.value(gains.rank() == 1 ? Shape{5} : Shape{5, 1})), 3, 1e-3) << channel;
    }
}

TEST_F(FigurePrivacy, OtherFilesAreWithheldAndAskedForOnlyWhereTheyAreUsed) {
    const std::string data = secretCosine("data", 9);
    const Project project{settingsFromTexts({{"file", data},
                                             {"kernel", secretCosine("kernel", 1)},
                                             {"phase-from", secretCosine("phase", 2)},
                                             {"user-data", secretCosine("user", 3)},
                                             {"device", "secret card"}})};
    const std::string text = figureProjectText(project, file("figure.png"), modificationTimeMs(data)).text;
    EXPECT_THAT(text, Not(HasSubstr("secret")));
    EXPECT_EQ(parseFigureProject(text, file("figure.png")), project);

    forgetIndex();
    QImage image(4, 4, QImage::Format_RGB32);
    image.fill(Qt::white);
    image.setText(projectPngKeyword.data(), text.c_str());
    ASSERT_TRUE(image.save(path("figure.png")));
    EXPECT_THAT(run({"spectrum", data, "--project", file("figure.png")}).err, HasSubstr("--user-data FILE"));
    EXPECT_EQ(run({"spectrum", data, "--project", file("figure.png"), "--user-data", data}).status, 0);
    EXPECT_THAT(run({"filter", data, "--project", file("figure.png"), "-o", file("out.npy")}).err,
                HasSubstr("--kernel FILE"));
}

TEST_F(FigurePrivacy, ChangedDataIsNeverPassedOffAsTheFigures) {
    const std::string data = secretCosine("data", 9);
    plot({data, "--window", "hann"});
    secretCosine("data", 3);
    const ProgramResult refused = run({"spectrum", "--project", file("figure.png")});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, testing::AllOf(HasSubstr("changed"), HasSubstr(data + " --project")));

    launch();
    dropFile(path("figure.png"));
    EXPECT_THAT(banner(), HasSubstr("changed"));
    EXPECT_EQ(settings().source.path, "");
    clickButton(find("banner"), "Use it as it is");
    awaitPicture();
    EXPECT_NEAR(std::abs(outcome().result.output.value({3})), 16, 1e-9);

    // The picture is of what was read, not of what is on disk when it is saved.
    trigger("watch");
    secretCosine("data", 4);
    QFile rewritten(data.c_str());
    ASSERT_TRUE(rewritten.open(QIODevice::ReadWrite) &&
                rewritten.setFileTime(QDateTime::currentDateTime().addSecs(5), QFile::FileModificationTime));
    exportFigure("stale.png");
    EXPECT_EQ(readProject(file("stale.png")).value().missing.at(0).changedPath, data);
}

TEST_F(FigurePrivacy, AHugeFileIsSampledAndAnyRewriteCounts) {
    QFile huge(path("huge.raw"));
    ASSERT_TRUE(huge.open(QIODevice::ReadWrite | QIODevice::Unbuffered) && huge.resize(qint64(1) << 28));
    ASSERT_TRUE(huge.setFileTime(QDateTime::fromSecsSinceEpoch(1000), QFile::FileModificationTime));
    const Fingerprint before = fingerprintOf(file("huge.raw"));
    EXPECT_TRUE(before.matches(fingerprintOf(file("huge.raw"))));
    ASSERT_TRUE(huge.seek(100000) && huge.putChar('x'));
    const Fingerprint after = fingerprintOf(file("huge.raw"));
    EXPECT_EQ(before.digest, after.digest);
    EXPECT_FALSE(before.matches(after));
}

TEST_F(FigurePrivacy, AnUnwritableIndexCostsOnlyAWarning) {
    const ProgramResult result =
        run({"plot", secretCosine("data", 9), "-o", file("figure.png")}, writeFile("no-folder", "x").toStdString());
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, HasSubstr("ask for its data"));
    EXPECT_EQ(readProject(file("figure.png")).value().missing.at(0).name, "file");
}

TEST_F(FigurePrivacy, AMaskTooLargeForAPngIsNeverDroppedSilently) {
    Project project{
        settingsFromTexts({{"generate", "disc"}, {"strokes", "block,0.1,0:0.123456789012345,-0.123456789012345"}})};
    auto& points = project.settings.filter.strokes.at(0).points;
    points.resize(130'000, points.front());
    const FigureProjectText made = figureProjectText(project, file("figure.png"), 0);
    EXPECT_THAT(made.warnings, testing::ElementsAre(HasSubstr("'strokes' is too large")));
    EXPECT_TRUE(parseFigureProject(made.text, file("figure.png")) == project);
    forgetIndex();
    EXPECT_EQ(parseFigureProject(made.text, file("figure.png")).missing.at(0).name, "strokes");
}

TEST_F(FigurePrivacy, TheWindowLeaksNothingAndAsksForTheDataElsewhere) {
    const std::string before = secretCosine("before", 5);
    launch({{"file", before}, {"window", "hann"}});
    awaitPicture();
    trigger("pin");
    dropFile(QString::fromStdString(secretCosine("after", 9)));
    awaitPicture();
    const SourceSettings source = settings().source;
    exportFigure("figure.png");
    expectNoSecret("figure.png");
    trigger("copy-figure");
    awaitFiles();
    EXPECT_FALSE(QApplication::clipboard()->image().isNull());
    EXPECT_EQ(textsOf(QApplication::clipboard()->image()), "");
    exportFigure("plain.png", true);
    EXPECT_EQ(textsOf(QImage(path("plain.png"))), "");
    closeWindow();

    forgetIndex();
    launch({{"file", file("figure.png")}});
    awaitPicture();
    EXPECT_THAT(banner(), HasSubstr("not its data"));
    clickButton(find("banner"), "Locate…");
    answerFileDialog(QString::fromStdString(before));
    EXPECT_THAT(banner(), HasSubstr("is not the data"));
    clickButton(find("banner"), "Locate…");
    answerFileDialog(QString::fromStdString(source.path));
    awaitPicture();
    EXPECT_EQ(settings().source, source);
    EXPECT_EQ(settings().prepare.window.kind, WindowKind::Hann);
    EXPECT_THAT(banner(), HasSubstr("pinned result is not on this computer"));
}

} // namespace
} // namespace fftx

#include "WindowTest.h"

#include "documents/Project.h"
#include "formats/Save.h"
#include "ui/plots/PlotDriver.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>

#include <filesystem>

namespace fftx {

using testing::HasSubstr;
using Documenting = WindowTest;

TEST_F(Documenting, AProjectRestoresSettingsAndZoomAfterItsFolderMoves) {
    ASSERT_TRUE(QDir(path("")).mkdir("here"));
    launch({{"file", writeCosine("here/tone.npy", 64, 5).toStdString()}, {"window", "tukey:0.3"}, {"linear", "true"}});
    awaitPicture();
    m_window->grid().setZoom({{"bins 0 33 0", {3, 12}}});
    const Zoom zoom = m_window->grid().figure().zoom;
    ASSERT_FALSE(zoom.empty());
    Settings saved = settings();
    press(QKeySequence::Save);
    answerFileDialog(path("here/work"));
    closeWindow();

    ASSERT_TRUE(QDir(path("")).rename("here", "there"));
    saved.source.path = path("there/tone.npy").toStdString();
    launch({{"file", path("there/work.fftx").toStdString()}});
    awaitPicture();
    EXPECT_EQ(settings(), saved);
    EXPECT_EQ(m_window->grid().figure().zoom, zoom);
    EXPECT_FALSE(workspace().store().history().canUndo());
}

TEST_F(Documenting, AValueThatAProjectCouldNotHoldIsRefused) {
    launch({{"generate", "tone"}, {"shape", "64"}, {"window", "kaiser:5"}, {"backend", "fftw"}, {"scale", "psd"}});
    awaitPicture();
    type("window-parameter", "-60");
    EXPECT_THAT(banner(), HasSubstr("from 0 to 700"));
    EXPECT_EQ(settings().prepare.window.parameter, 5);
    EXPECT_EQ(find("window-parameter").findChild<QLineEdit*>()->text(), "5");
}

TEST_F(Documenting, AProjectFromAnotherComputerOffersThisOnesDevice) {
    saveProject(
        path("far.fftx").toStdString(),
        {settingsFromTexts({{"generate", "impulse"}, {"shape", "16"}, {"type", "c2c"}, {"device", "Far card"}})});
    launch();
    dropFile(path("far.fftx"));
    awaitState(RunState::Failed);
    clickButton(find("banner"), "Use the default");
    awaitPicture();
    EXPECT_EQ(banner(), "");
}

TEST_F(Documenting, CodeInAProjectRunsOnlyWithConsent) {
    const Settings withCode = settingsFromTexts(
        {{"generate", "impulse"}, {"shape", "16"}, {"type", "c2c"}, {"backend", "fftw"}, {"pre", "v *= 3;"}});
    saveProject(path("code.fftx").toStdString(), {withCode});
    launch();
    const auto answer = [this](const QString& button) {
        dropFile(path("code.fftx"));
        auto& dialog = find<QDialog>("code-consent");
        EXPECT_EQ(dialog.findChild<QPlainTextEdit*>()->toPlainText(), "v *= 3;");
        EXPECT_FALSE(settings().transform.hasCustomCode());
        clickButton(dialog, button);
        EXPECT_TRUE(eventually([this] { return !m_window->findChild<QDialog*>("code-consent"); }));
        awaitPicture();
    };
    answer("Cancel");
    EXPECT_EQ(settings().source.generator.name, "noise");
    answer("Open without it");
    EXPECT_NEAR(std::abs(outcome().result.output.value({1})), 1, 1e-6);
    answer("Run the code");
    EXPECT_NEAR(std::abs(outcome().result.output.value({1})), 3, 1e-6);
}

TEST_F(Documenting, TheNextWindowOffersRecentFiles) {
    launch();
    dropFile(writeCosine("tone.npy", 32, 3));
    closeWindow();

    launch();
    auto& recent = find<QMenu>("recent");
    emit recent.aboutToShow();
    EXPECT_EQ(recent.actions().front()->text(), path("tone.npy"));
}

TEST_F(Documenting, ReloadsAFileEachTimeItIsReplaced) {
    launch({{"file", writeCosine("live.npy", 32, 3).toStdString()}});
    awaitPicture();
    for (const int bin : {5, 9}) {
        writeCosine("live.npy", 32, bin);
        EXPECT_TRUE(eventually([&] { return std::abs(outcome().result.output.value({bin})) > 15; }));
    }
}

TEST_F(Documenting, PastesAnImageAndATable) {
    launch();
    QImage image(6, 4, QImage::Format_Grayscale8);
    image.fill(10);
    QApplication::clipboard()->setImage(image);
    press(QKeySequence::Paste);
    awaitPicture();
    EXPECT_EQ(outcome().result.output.shape(), (Shape{4, 4}));
    EXPECT_NEAR(outcome().result.output.value({0, 0}).real(), 240, 1e-3);

    QApplication::clipboard()->setText("time (s)\tvolts\n0\t1\n0.5\t2\n1\t3\n1.5\t5\n");
    press(QKeySequence::Paste);
    awaitPicture();
    EXPECT_NEAR(outcome().result.output.value({0}).real(), 11, 1e-12);
    EXPECT_EQ(outcome().result.job.data.axes.at(0).step, 0.5);
}

TEST_F(Documenting, BridgesGapsShowsThemAndOffersOtherRemedies) {
    launch({{"file", writeFile("gaps.csv", "t,v\n0,1\n1,2\n2,\n3,4\n4,5\n").toStdString()}});
    awaitPicture();
    EXPECT_THAT(banner(), testing::AllOf(HasSubstr("missing"), HasSubstr("true times")));
    EXPECT_NEAR(outcome().result.output.value({0}).real(), 15, 1e-12);
    const Picture& input = PlotDriver(*m_window, "input").picture();
    EXPECT_TRUE(std::isnan(input.curves.at(0).points.at(2).high));
    EXPECT_EQ(input.curves.at(0).points.at(3).high, 4);
    EXPECT_FALSE(input.hasNan);
    EXPECT_THAT(PlotDriver(*m_window, "magnitude").picture().plan->notes, testing::Contains(HasSubstr("gaps bridged")));
    choose("gaps", "keep");
    awaitPicture();
    clickButton(find("banner"), "Interpolate");
    awaitPicture();
    EXPECT_NEAR(outcome().result.output.value({0}).real(), 15, 1e-12);
    choose("gaps", "zero");
    awaitPicture();
    EXPECT_NEAR(outcome().result.output.value({0}).real(), 12, 1e-12);
}

TEST_F(Documenting, ShowsTheSpacingAndOffersDaysForASlowSeries) {
    launch({{"file", writeFile("fast.csv", "time (ms),v\n0,1\n0.5,2\n1,4\n1.5,3\n").toStdString()}});
    awaitPicture();
    EXPECT_THAT(label("source-details"), HasSubstr("sampled at 2 kHz"));
    EXPECT_FALSE(find("time-in").isVisible());

    dropFile(writeFile("weekly.csv", "date,v\n2020-01-01,1\n2020-01-08,2\n2020-01-15,4\n2020-01-22,3\n"));
    awaitPicture();
    choose("time-in", "day");
    awaitPicture();
    EXPECT_DOUBLE_EQ(outcome().result.job.data.axes.at(0).step, 7);
}

TEST_F(Documenting, OffersEachReadingOfADoubtfulFile) {
    launch({{"file", writeFile("a.csv", "date,v\n01/02/2024,1\n01/03/2024,2\n01/04/2024,4\n").toStdString()}});
    awaitState(RunState::Failed);
    EXPECT_THAT(banner(), HasSubstr("two ways"));
    ASSERT_EQ(workspace().draft().readings.size(), 2U);
    const Reading monthFirst = workspace().draft().readings[1];
    clickButton(find("banner"), QString::fromStdString(monthFirst.label));
    awaitPicture();
    EXPECT_EQ(outcome().result.job.data.axes.at(0).step, 86400);
    EXPECT_EQ(banner(), "");
}

TEST_F(Documenting, AsksAlongWhichAxisAMatrixsRateRuns) {
    // MATLAB 4: the type, the rows, the columns, whether complex and the name's length; then the name and the values.
    QByteArray bytes;
    const auto add = [&](const char* name, int rows, int columns, double value) {
        const std::array<std::int32_t, 5> header{0, rows, columns, 0, 3};
        bytes.append(reinterpret_cast<const char*>(header.data()), sizeof header).append(name, 3);
        bytes.append(
            QByteArray(reinterpret_cast<const char*>(&value), sizeof value).repeated(qsizetype(rows) * columns));
    };
    add("xs", 20, 30, 1);
    add("fs", 1, 1, 500);
    launch({{"file", writeFile("a.mat", bytes).toStdString()}});
    awaitState(RunState::Failed);
    EXPECT_THAT(banner(), testing::AllOf(HasSubstr("500 Hz"), testing::Not(HasSubstr("--time-axis"))));
    clickButton(find("banner"), "20 signals of 30 samples");
    awaitPicture();
    EXPECT_EQ(outcome().result.job.data.channelAxis, 0);
    EXPECT_EQ(outcome().result.job.data.axes.at(1).step, 0.002);
    choose("time-axis", "0");
    awaitPicture();
    EXPECT_EQ(outcome().result.job.data.channelAxis, 1);
    EXPECT_EQ(outcome().result.job.data.axes.at(0).step, 0.002);
}

TEST_F(Documenting, OffersToReadStereoAsIq) {
    const Array frames = Array::zeros(DType::Float64, {64, 2});
    frames.at<double>({0, 1}) = 0.5;
    saveSound(path("a.wav").toStdString(), frames, 8000, false);
    launch({{"file", path("a.wav").toStdString()}, {"channel", "1"}});
    awaitPicture();
    choose("iq", "on");
    awaitPicture();
    ASSERT_THAT(outcome().result.output.shape(), testing::ElementsAre(64));
    EXPECT_NEAR(outcome().result.output.value({5}).imag(), 0.5, 1e-6);
    choose("iq", "off");
    awaitPicture();
    EXPECT_EQ(outcome().result.job.data.channelAxis, 1);
}

TEST_F(Documenting, OpensADroppedFileWhoseNameIsNotUtf8) {
    const std::string name = path("M").toStdString() + "\xE4rz.npy";
    std::filesystem::rename(writeCosine("a.npy", 64, 5).toStdString(), name);
    launch();
    QMimeData data;
    data.setData("text/uri-list", "file://" + QByteArray::fromStdString(name).toPercentEncoding("/"));
    drop(data);
    ASSERT_TRUE(eventually([&] { return outcome().settings.source.path == name; }));
    EXPECT_NEAR(outcome().result.output.value({5}).real(), 32, 1e-3);
    std::filesystem::remove(name); // Qt could not.
}

TEST_F(Documenting, AnExportedFigureReopensAsItsProject) {
    launch({{"file", writeCosine("tone.npy", 64, 5).toStdString()}, {"window", "hann"}, {"view", "magnitude"}});
    awaitPicture();
    const Settings exported = settings();
    press(Qt::CTRL | Qt::Key_E);
    ASSERT_TRUE(eventually([this] { return find("export-save").isEnabled(); }));
    click("export-save");
    answerFileDialog(path("figure.png"));
    ASSERT_TRUE(eventually([this] { return QFile::exists(path("figure.png")); }));
    closeWindow();

    launch();
    dropFile(path("figure.png"));
    awaitPicture();
    EXPECT_EQ(settings(), exported);
    clickButton(find("banner"), "Transform the picture itself");
    awaitPicture();
    EXPECT_EQ(outcome().result.output.rank(), 2);
}

TEST_F(Documenting, PicksChannelsAndColumnsOfATable) {
    launch({{"file", writeFile("three.csv", "t;a;b;c\n0;1;10;0,5\n1;1;20;0,5\n2;2;30;1\n3;1;50;0\n").toStdString()}});
    awaitPicture();
    EXPECT_EQ(outcome().result.output.shape(), (Shape{3, 3}));
    EXPECT_EQ(find<QComboBox>("separator").currentText(), "Automatic (semicolon)");
    choose("channel", "1");
    awaitPicture();
    EXPECT_NEAR(outcome().result.output.value({0}).real(), 110, 1e-12);

    QMenu* columns = find<QPushButton>("columns").menu();
    emit columns->aboutToShow();
    columns->actions().at(1)->trigger();
    awaitPicture();
    ASSERT_EQ(outcome().result.output.shape(), (Shape{3, 2}));
    EXPECT_NEAR(outcome().result.output.value({0, 1}).real(), 2, 1e-12);
}

TEST_F(Documenting, AnUnknownFileCanBeReadAsRawSamplesAndInExcerpts) {
    launch({{"file", writeFile("capture.xyz", QByteArray("HEAD\0\1\0\2\0\3\0\4\0\5\0\6", 16)).toStdString()}});
    awaitState(RunState::Failed);
    choose("raw-type", "u16");
    choose("byte-order", "big");
    type("offset", "4");
    awaitPicture();
    EXPECT_NEAR(outcome().result.output.value({0}).real(), 21, 1e-5);

    type("excerpt-length", "2");
    awaitPicture();
    QTest::keyClick(&find("excerpt"), Qt::Key_End);
    awaitPicture();
    EXPECT_NEAR(outcome().result.output.value({0}).real(), 11, 1e-5);
    EXPECT_THAT(label("excerpt-label"), HasSubstr("4 to 5 of 6"));
}

} // namespace fftx

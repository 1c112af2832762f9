#include "pages/filter/FilterPage.h"

#include "documents/Project.h"
#include "ui/shell/WindowTest.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>

namespace fftx {
namespace {

using testing::HasSubstr;

class MissingData : public WindowTest {
protected:
    void settle() {
        ASSERT_TRUE(eventually([this] { return find<FilterPage>().presenter().isSettled(); })) << banner();
    }
    MaskCanvas& spectrum() { return dynamic_cast<MaskCanvas&>(find("filter-spectrum")); }
    double firstResultSample() {
        return dynamic_cast<PlotCanvas&>(find("filter-result")).picture()->curves.back().points.at(0).high;
    }

    /// Shows a fast tone on the Filter page, then opens a project that would remove it from a file that is not there.
    void openProjectOfLostFile() {
        m_project.settings = settingsFromTexts({{"file", path("lost.npy").toStdString()},
                                                {"backend", "fftw"},
                                                {"window", "hann"},
                                                {"lowpass", "0.1"},
                                                {"boundary", "wrap"}});
        m_project.zoom = {{"bins 0 33 0", {3, 12}}};
        saveProject(path("lost.fftx").toStdString(), m_project);
        launch({{"file", writeCosine("other.npy", 64, 20).toStdString()}});
        m_window->showPage("filter");
        settle();
        m_window->showPage("explore");
        dropFile(path("lost.fftx"));
        awaitState(RunState::Failed);
        ASSERT_EQ(m_window->pageName(), "filter");
        ASSERT_TRUE(eventually(
            [this] { return !workspace().runner().isBusy() && find<FilterPage>().presenter().feed().isSettled(); }));
    }

    Project m_project;
};

TEST_F(MissingData, TheOldDataIsMarkedAndNeitherFilteredNorExported) {
    openProjectOfLostFile();
    EXPECT_NEAR(firstResultSample(), 1, 1e-6);
    EXPECT_THAT(label("filter-headline"), testing::StartsWith("Previous result (other.npy)"));
    EXPECT_THAT(spectrum().outline().handles, testing::IsEmpty());
    QTest::mouseClick(&spectrum(), Qt::LeftButton);
    EXPECT_EQ(settings(), m_project.settings);

    EXPECT_FALSE(find("filter-save").isEnabled());
    QApplication::clipboard()->setText("as it was");
    for (const char* action : {"save-figure", "copy-figure", "copy-command", "copy-methods"}) {
        workspace().notices().clear(Topic::Action);
        trigger(action);
        awaitFiles();
        EXPECT_THAT(banner(), HasSubstr("no filtered result")) << action;
    }
    EXPECT_EQ(m_window->findChild<QFileDialog*>(), nullptr);
    EXPECT_EQ(QApplication::clipboard()->text(), "as it was");

    clickButton(find("banner"), "Go back");
    settle();
    EXPECT_THAT(label("filter-headline"), HasSubstr("Paint"));
    EXPECT_TRUE(find("filter-save").isEnabled());
}

TEST_F(MissingData, LocatingItKeepsEverySettingAndTheZoom) {
    openProjectOfLostFile();
    clickButton(find("banner"), "Locate…");
    answerFileDialog(writeCosine("found.npy", 64, 21));
    settle();
    m_project.settings.source.path = path("found.npy").toStdString();
    EXPECT_EQ(settings(), m_project.settings);
    EXPECT_NEAR(firstResultSample(), 0, 1e-6);
    EXPECT_EQ(spectrum().outline().handles.size(), 1U);
    EXPECT_EQ(banner(), "");
    EXPECT_EQ(m_window->grid().figure().zoom, (Zoom{{"bins 0 33 0", {3, 12}}}));
}

TEST_F(MissingData, LocatingTheDataOfVersion1ConvertsItsMask) {
    QByteArray table = "U,timeMs\n";
    for (int row = 0; row < 64; ++row)
        table += QByteArray::number(row % 3) + ',' + QByteArray::number(4 * row) + '\n';
    launch();
    dropFile(writeFile("old.fftx", R"({"format": "fft-explorer project", "version": 1,
                                      "settings": {"file": "lost.csv", "backend": "fftw", "lowpass": "0.1"}})"));
    EXPECT_THAT(banner(), HasSubstr("no longer at '" + path("lost.csv").toStdString()));
    clickButton(find("banner"), "Locate…");
    answerFileDialog(writeFile("found.csv", table));
    ASSERT_TRUE(eventually([this] { return settings().source.path == path("found.csv").toStdString(); }));
    EXPECT_EQ(settings().filter.shapes.lowpass, 25);
}

TEST_F(MissingData, AKernelCanBeLocatedToo) {
    launch({{"file", writeCosine("tone.npy", 64, 3).toStdString()}, {"kernel", path("gone.npy").toStdString()}});
    ASSERT_TRUE(eventually([this] { return !banner().empty(); }));
    clickButton(find("banner"), "Locate…");
    answerFileDialog(writeCosine("one.npy", 1, 0));
    settle();
    EXPECT_EQ(settings().filter.kernel.value().path, path("one.npy").toStdString());
    EXPECT_NEAR(firstResultSample(), 1, 1e-6);
}

TEST_F(MissingData, AFigureFromThisComputerNamesTheFile) {
    const QString data = writeCosine("tone.npy", 64, 3);
    launch({{"file", data.toStdString()}, {"lowpass", "0.1"}});
    settle();
    trigger("save-figure");
    answerFileDialog(path("figure.png"));
    closeWindow();
    ASSERT_TRUE(QFile::remove(data));
    launch();
    dropFile(path("figure.png"));
    EXPECT_THAT(banner(), HasSubstr("no longer at '" + data.toStdString()));
}

} // namespace
} // namespace fftx

#include "../shell/WindowTest.h"
#include "documents/Project.h"
#include "export/ExportDialog.h"
#include "export/FigureExport.h"

#include <QComboBox>
#include <QDir>
#include <QLineEdit>

namespace fftx {
namespace {

class Exporting : public WindowTest {
protected:
    void pick(const char* name, int index) {
        auto& box = find<QComboBox>(name);
        QTest::keyClick(&box, Qt::Key_Home);
        for (int step = 0; step < box.count() && box.currentIndex() != index; ++step)
            QTest::keyClick(&box, Qt::Key_Down);
    }

    QImage preview() {
        auto& preview = find<FigurePreview>();
        EXPECT_TRUE(eventually([&] { return preview.isCurrent(); }));
        return preview.image();
    }

    void saveAs(const char* name) {
        preview();
        click("export-save");
        answerFileDialog(path(name));
    }
};

TEST_F(Exporting, ASpectrumsFigureKeepsItsPanelsAndReopensOnItsOwnPage) {
    launch({{"generate", "disc"}, {"shape", "32x32"}, {"lowpass", "0.2"}});
    m_window->showPage("explore");
    awaitPicture();
    find("shape").setFocus();
    QTest::keyClick(&find("shape"), Qt::Key_E, Qt::ControlModifier);
    click("export-phase");
    saveAs("figure.png");
    ASSERT_TRUE(eventually([this] { return !m_window->findChild<ExportDialog*>(); }));
    trigger("save-figure");
    EXPECT_THAT(find<ExportDialog>().choice().figure.view.plots,
                testing::ElementsAre(PlotKind::Input, PlotKind::Magnitude));

    closeWindow();
    launch({{"file", path("figure.png").toStdString()}});
    awaitFiles();
    EXPECT_EQ(settings().filter.shapes.lowpass, 0.2);
    EXPECT_EQ(m_window->pageName(), "explore");
}

TEST_F(Exporting, TheDialogPreviewsSavesAndRemembersAJournalFigure) {
    launch({{"generate", "disc"}, {"shape", "32x32"}});
    awaitPicture();
    trigger("save-figure");
    const QImage first = preview();
    pick("export-preset", 2);
    pick("export-theme", 1);
    click("export-input");
    click("export-phase");
    EXPECT_NE(preview(), first);
    EXPECT_EQ(label("export-status"), "2008 × 1535 pixels, 85 × 65 mm");
    saveAs("figure.png");

    const QImage saved(path("figure.png"));
    EXPECT_EQ(saved.size(), QSize(2008, 1535));
    EXPECT_LT(qGray(saved.pixel(1, 1)), 50);
    EXPECT_EQ(readProject(path("figure.png").toStdString()).value().settings.view.plots.front(), PlotKind::Magnitude);

    ASSERT_TRUE(eventually([this] { return !m_window->findChild<ExportDialog*>(); }));
    trigger("save-figure");
    EXPECT_EQ(find<ExportDialog>().choice().style.size, saved.size());
}

TEST_F(Exporting, EditedTextsAreDrawnKeptAndUndoneTogether) {
    launch({{"generate", "tone"}, {"shape", "32"}, {"view", "magnitude"}});
    awaitPicture();
    trigger("save-figure");
    preview();
    EXPECT_LE(find<ExportDialog>().height(), 660);
    find("export-tabs").setProperty("currentIndex", 1);
    for (const auto& [name, text] : {std::pair("export-title", "Run 7"), std::pair("export-magnitude.y", "Loudness")}) {
        find<QLineEdit>(name).selectAll();
        QTest::keyClicks(&find<QLineEdit>(name), text);
    }
    click("export-letters");
    find("export-tabs").setProperty("currentIndex", 0);
    pick("export-format", 1);
    saveAs("figure.svg");
    QFile svg(path("figure.svg"));
    ASSERT_TRUE(svg.open(QIODevice::ReadOnly));
    EXPECT_THAT(svg.readAll().toStdString(),
                testing::AllOf(testing::HasSubstr(">Run 7<"), testing::HasSubstr(">Loudness<")));

    EXPECT_EQ(settings().figure,
              (FigureSettings{.texts = {{"title", "Run 7"}, {"magnitude.y", "Loudness"}}, .hasPanelLetters = true}));
    workspace().store().history().undo();
    EXPECT_EQ(settings().figure, FigureSettings());
}

TEST_F(Exporting, RunsInAJournalColumnAreOnePanelInAPdf) {
    launch({{"file", writeCosine("first.npy", 256, 20).toStdString()}, {"peaks", "3"}});
    awaitPicture();
    trigger("pin");
    dropFile(writeCosine("second.npy", 256, 30));
    awaitPicture();
    trigger("save-figure");
    pick("export-preset", 2);
    const ExportChoice choice = find<ExportDialog>().choice();
    EXPECT_EQ(choice.ending, "pdf");
    EXPECT_EQ(choice.figure.view.plots, std::vector{PlotKind::Magnitude});
    EXPECT_EQ(titleOfFigure(choice.figure), "");
}

TEST_F(Exporting, TheCurvesOfAPlotAreSaved) {
    launch({{"generate", "formula(n*n)"}, {"shape", "4"}});
    awaitPicture();
    askToSaveCurves(workspace(), find<PlotGrid>(), m_window.get(), PlotKind::Input);
    answerFileDialog(path("input.csv"));
    QFile table(path("input.csv"));
    ASSERT_TRUE(table.open(QIODevice::ReadOnly));
    EXPECT_THAT(table.readAll().toStdString(), testing::EndsWith("\n0,0\n1,1\n2,4\n3,9\n"));
}

TEST_F(Exporting, AnImpossiblePageSaysWhyAndCannotBeSaved) {
    launch();
    awaitPicture();
    trigger("save-figure");
    find("export-width").setProperty("value", 20);
    EXPECT_TRUE(preview().isNull());
    EXPECT_THAT(label("export-status"), testing::HasSubstr("no room"));
    EXPECT_FALSE(find("export-save").isEnabled());
}

TEST_F(Exporting, TheBareSpectrumAndTheLevelsHoldTheNumbers) {
    launch({{"generate", "formula(3*cos(2*pi*2*x))"}, {"shape", "6x8"}, {"scale", "amplitude"}, {"linear", "true"}});
    awaitPicture();
    trigger("save-figure");
    pick("export-format", 4);
    saveAs("bare.tif");
    const Array pixels = readArray(path("bare.tif"));
    ASSERT_EQ(pixels.shape(), (Shape{6, 8}));
    EXPECT_NEAR(pixels.value({3, 2}).real(), 1.5, 1e-6);

    trigger("save-levels");
    answerFileDialog(path("levels.csv"));
    QFile table(path("levels.csv"));
    ASSERT_TRUE(table.open(QIODevice::ReadOnly));
    EXPECT_THAT(table.readAll().toStdString(), testing::AllOf(testing::ContainsRegex("\n0,-0.25,(1.5|1.49999)"),
                                                              testing::ContainsRegex("\n0,0.25,(1.5|1.49999)")));
}

TEST_F(Exporting, AnAnimationIsSavedAsNumberedFrames) {
    launch({{"generate", "tone"}, {"shape", "32"}, {"view", "magnitude"}});
    awaitPicture();
    type("animate-seconds", "0.12");
    click("animate-save");
    pick("export-format", 1);
    saveAs("sweep.svg");
    ASSERT_TRUE(eventually([this] { return QFile::exists(path("sweep-0003.svg")) || !banner().empty(); }));
    awaitFiles();
    EXPECT_EQ(QDir(m_folder.path()).entryList({"*.svg"}).size(), 3) << banner();
    QFile middle(path("sweep-0002.svg"));
    ASSERT_TRUE(middle.open(QIODevice::ReadOnly));
    EXPECT_TRUE(middle.readAll().contains("Tone, frequency = 16"));
}

} // namespace
} // namespace fftx

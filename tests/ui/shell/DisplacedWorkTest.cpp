#include "SittingTest.h"
#include "documents/Document.h"

#include <QPlainTextEdit>
#include <QPushButton>

namespace fftx {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class DisplacedWork : public SittingTest {
protected:
    double pinnedLevel(Index bin) {
        return std::abs(m_window->grid().figure().pinned.at(0).result.output.value({bin}));
    }

    void paint() {
        workspace().edit("Paint",
                         [](Settings& settings) { settingField("strokes").set(settings, "block,0.02,0.5:0.1:0.2"); });
    }

    QString code(const QString& editor) { return find<QPlainTextEdit>(editor).toPlainText(); }
    void draftCode() {
        press(Qt::CTRL | Qt::Key_K);
        find<QPlainTextEdit>("pre").setPlainText("v *= half a thou");
        find<QPlainTextEdit>("post").setPlainText("v.x = unfini");
    }
    void chooseExample(const QString& title) {
        QMenu& menu = *find<QPushButton>("code-examples").menu();
        emit menu.aboutToShow();
        const QList<QAction*> actions = menu.actions();
        const auto example = std::ranges::find(actions, title, &QAction::text);
        ASSERT_NE(example, actions.end());
        (*example)->trigger();
    }
};

TEST_F(DisplacedWork, ADroppedPinOfAnOverwrittenFileComesBack) {
    launch({{"file", writeCosine("live.npy", 64, 5).toStdString()}});
    awaitPicture();
    press(Qt::CTRL | Qt::Key_P);
    writeCosine("live.npy", 64, 9);
    ASSERT_TRUE(eventually([this] { return std::abs(outcome().result.output.value({9})) > 31; }));
    click("trace-remove");
    EXPECT_THAT(label("readout"), HasSubstr("pin is kept under File > Recent Work"));
    EXPECT_THAT(recentWork(), ElementsAre("live.npy (pin)"));

    restoreWork("live.npy (pin)");
    EXPECT_NEAR(pinnedLevel(5), 32, 1e-9);
    workspace().pin().clear();
    EXPECT_THAT(recentWork(), ElementsAre("live.npy (pin)")) << "It is on the list already.";
}

TEST_F(DisplacedWork, APinThatAProjectReplacesComesBack) {
    for (const auto& [name, bin] : {std::pair(QString("first"), 5), {QString("second"), 9}}) {
        launch({{"file", writeCosine(name + ".npy", 64, bin).toStdString()}});
        awaitPicture();
        trigger("pin");
        trigger("save-project");
        answerFileDialog(path(name + ".fftx"));
        closeWindow();
    }
    QDir(sittingsFolder()).removeRecursively();
    launch({{"file", path("first.fftx").toStdString()}});
    awaitPicture();
    dropFile(path("second.fftx"));
    EXPECT_THAT(label("readout"), HasSubstr("pin is kept"));
    EXPECT_THAT(recentWork(), ElementsAre("first.npy (pin)"));
    restoreWork("first.npy (pin)");
    EXPECT_NEAR(pinnedLevel(5), 32, 1e-9);
}

TEST_F(DisplacedWork, AProjectKeepsAnArrayThatPythonShowed) {
    const QDir shown(QString::fromStdString(userDataFolder("shown/1")));
    ASSERT_TRUE(shown.mkpath("."));
    ASSERT_TRUE(QFile::copy(writeCosine("tone.npy", 64, 5), shown.filePath("array.npy")));
    launch({{"file", shown.filePath("array.npy").toStdString()}});
    awaitPicture();
    trigger("save-project");
    answerFileDialog(path("work.fftx"));
    closeWindow();
    ASSERT_TRUE(QDir(shown).removeRecursively());
    launch({{"file", path("work.fftx").toStdString()}});
    awaitPicture();
    EXPECT_EQ(settings().source.path, path("work-data/1/array.npy").toStdString());
    trigger("pin");
    EXPECT_NEAR(pinnedLevel(5), 32, 1e-9);
}

TEST_F(DisplacedWork, ClearedStrokesAndShapesOutliveQuitting) {
    launch();
    paint();
    const Settings painted = settings();
    click("strokes");
    EXPECT_THAT(label("readout"), HasSubstr("mask is kept"));
    choose("mask-shape", "lowpass");
    choose("mask-shape", "highpass");
    const Settings shaped = settings();
    choose("mask-shape", "none");
    closeWindow();

    const std::vector<SittingSummary> list = listSittings();
    ASSERT_EQ(list.size(), 2U);
    EXPECT_EQ(readSitting(list[0].id).project.settings, shaped);
    EXPECT_EQ(readSitting(list[1].id).project.settings, painted);
}

TEST_F(DisplacedWork, EditedBinsOutliveOpeningAnotherFile) {
    launch({{"file", writeCosine("first.npy", 64, 5).toStdString()}});
    workspace().edit({}, [](Settings& settings) { settingField("set-bins").set(settings, "7:0.5"); });
    awaitPicture();
    dropFile(writeCosine("second.npy", 64, 9));
    awaitPicture();
    restoreWork("first.npy (own signal)");
    EXPECT_NEAR(std::abs(outcome().result.output.value({7})), 16, 1e-9);
}

TEST_F(DisplacedWork, AStrokeThatIsTakenBackIsNotListed) {
    launch();
    paint();
    press(QKeySequence::Undo);
    EXPECT_THAT(settings().filter.strokes, IsEmpty());
    EXPECT_THAT(recentWork(), IsEmpty());
}

TEST_F(DisplacedWork, AnExampleKeepsTheDraftThatItReplacesAndAppliesNoOther) {
    launch();
    awaitPicture();
    draftCode();
    chooseExample("Gaussian weighting");
    EXPECT_THAT(settings().transform.pre, HasSubstr("Fade the input"));
    EXPECT_EQ(settings().transform.post, "");
    EXPECT_EQ(code("post"), "v.x = unfini");
    EXPECT_THAT(label("readout"), HasSubstr("code is kept"));

    chooseExample("Weights from the user data file");
    EXPECT_THAT(recentWork(), ElementsAre("noise (code)")) << "An example is nobody's work.";
    restoreWork("noise (code)");
    EXPECT_EQ(code("pre"), "v *= half a thou");
    EXPECT_FALSE(settings().transform.hasCustomCode());
}

TEST_F(DisplacedWork, NoCodeAndUndoKeepTheDraftsThatTheyReplace) {
    launch();
    awaitPicture();
    draftCode();
    chooseExample("No code");
    EXPECT_EQ(code("pre") + code("post"), "");
    chooseExample("Gaussian weighting");
    find<QPlainTextEdit>("pre").setPlainText("v = second thou");
    press(QKeySequence::Undo);
    EXPECT_EQ(code("pre"), "");
    awaitSittings();

    const std::vector<SittingSummary> list = listSittings();
    ASSERT_EQ(list.size(), 2U);
    EXPECT_THAT(readSitting(list[0].id).unappliedCode, Contains("v = second thou"));
    EXPECT_THAT(readSitting(list[1].id).unappliedCode, ElementsAre("v *= half a thou", "v.x = unfini"));
}

TEST_F(DisplacedWork, SavingAProjectSaysWhereUnappliedCodeIsKept) {
    launch();
    draftCode();
    press(QKeySequence::Save);
    answerFileDialog(path("work.fftx"));
    EXPECT_THAT(banner(), HasSubstr("kept under File > Recent Work"));
    EXPECT_THAT(recentWork(), ElementsAre("noise (code)"));
    closeWindow();
    EXPECT_EQ(listSittings().size(), 1U);
}

} // namespace
} // namespace fftx

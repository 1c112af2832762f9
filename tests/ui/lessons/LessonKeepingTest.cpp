#include "Authoring.h"
#include "documents/Project.h"
#include "lessons/BuiltInLessons.h"
#include "ui/shell/WindowClock.h"

#include <QAction>

namespace fftx {

using testing::ElementsAre;
using testing::HasSubstr;

class KeepingLessons : public Authoring {
protected:
    static QByteArray lessonSaying(const QByteArray& second, int frequency = 4) {
        return R"({"format": "fft-explorer lesson", "version": 2, "title": "Mine",
                   "settings": {"shape": 64, "generate": "tone:frequency=)" +
               QByteArray::number(frequency) + R"("}, "steps": [{"text": "One"}, {"text": ")" + second + "\"}]}";
    }
    void openAtSecondStep() {
        launch();
        dropFile(writeFile("mine.fftlesson", lessonSaying("Two")));
        click("lesson-next");
    }
    /// The system reports a change when it likes, so the clock runs until the window has reacted.
    void passTimeUntil(const std::function<bool()>& condition) {
        ASSERT_TRUE(eventually([&] {
            m_clock.advance(std::chrono::seconds(1));
            return condition();
        }));
        awaitFiles();
    }
    QStringList copies() { return QDir(lessonRecoveryFolder()).entryList({"*.fftlesson"}); }

    WindowClock m_clock;
};

TEST_F(Authoring, SavingOffersToKeepAViewThatHasChanged) {
    startLesson();
    choose("window", "hann");
    click("editor-save-as");
    answer("lesson-view-moved", "Update the Step");
    answerFileDialog(path("a.fftlesson"));
    EXPECT_EQ(readLesson(path("a.fftlesson").toStdString()).steps.at(0).settings.prepare.window.kind, WindowKind::Hann);
}

TEST_F(KeepingLessons, AChangedFileIsReloadedOnTheSameStep) {
    openAtSecondStep();
    type("generator-frequency", "7");
    writeFile("mine.fftlesson", lessonSaying("Replaced"));
    passTimeUntil([&] { return label("lesson-text") == "Replaced"; });
    EXPECT_EQ(settings().source.generator.parameters.at("frequency"), 7) << "Only the words changed.";

    QFile file(path("mine.fftlesson"));
    ASSERT_TRUE(file.open(QIODevice::WriteOnly) && file.write("{\n\"format") > 0);
    file.close();
    passTimeUntil([&] { return !banner().empty(); });
    EXPECT_THAT(banner(), HasSubstr("line 2"));
    EXPECT_EQ(label("lesson-text"), "Replaced");

    ASSERT_TRUE(file.remove());
    for (int round = 0; round < 5; ++round)
        passTimeUntil([] { return true; });
    writeFile("mine.fftlesson", lessonSaying("Back", 9));
    passTimeUntil([&] { return label("lesson-text") == "Back"; });
    EXPECT_EQ(settings().source.generator.parameters.at("frequency"), 9);
    EXPECT_EQ(banner(), "");
}

TEST_F(KeepingLessons, NeitherAReloadNorASaveOverwritesTheOthersWork) {
    openAtSecondStep();
    trigger("edit-lesson");
    write(" mine");
    writeFile("mine.fftlesson", lessonSaying("Theirs"));
    passTimeUntil([&] { return !banner().empty(); });
    EXPECT_EQ(step().text, "Two mine");

    const auto onDisk = [&] { return readLesson(path("mine.fftlesson").toStdString()).steps.at(1).text; };
    click("editor-save");
    answer("lesson-conflict", "Cancel");
    EXPECT_EQ(onDisk(), "Theirs");

    clickButton(find("banner"), "Load the File");
    awaitFiles();
    EXPECT_EQ(step().text, "Theirs");
    click("editor-undo-button");
    EXPECT_EQ(step().text, "Two mine");

    writeFile("mine.fftlesson", "{ half done");
    click("editor-save");
    answer("lesson-conflict", "Replace It");
    EXPECT_EQ(onDisk(), "Two mine");
    write("!");
    click("editor-save");
    click("editor-save");
    awaitFiles();
    EXPECT_EQ(onDisk(), "Two mine!");
    EXPECT_FALSE(m_window->findChild<QMessageBox*>());
}

TEST_F(KeepingLessons, UnsavedChangesAreAskedAboutBeforeTheyGo) {
    startLesson();
    write("Mine");
    click("lesson-close");
    answer("lesson-unsaved", "Cancel");
    player().open(builtInLessons().front());
    answer("lesson-unsaved", "Cancel");
    trigger("quit");
    answer("lesson-unsaved", "Cancel");
    EXPECT_TRUE(m_window->isVisible());
    EXPECT_THAT(texts(), ElementsAre("Mine"));

    trigger("new-lesson");
    answer("lesson-unsaved", "Save");
    answerFileDialog(path("mine.fftlesson"));
    EXPECT_EQ(readLesson(path("mine.fftlesson").toStdString()).steps.at(0).text, "Mine");
    EXPECT_THAT(texts(), ElementsAre(""));
    EXPECT_EQ(player().path(), "");

    passTimeUntil([&] { return !copies().isEmpty(); });
    trigger("quit");
    answer("lesson-unsaved", "Discard");
    EXPECT_FALSE(m_window->isVisible());
    EXPECT_THAT(copies(), testing::IsEmpty());
}

TEST_F(KeepingLessons, AProjectOpensWithinTheLessonThatIsBeingWritten) {
    saveProject(path("a.fftx").toStdString(),
                {settingsFromTexts({{"generate", "noise"}, {"shape", "32"}, {"backend", "fftw"}})});
    startLesson();
    dropFile(path("a.fftx"));
    click("step-add");
    EXPECT_EQ(player().lesson().steps.at(0).settings.source.generator.name, "tone");
    EXPECT_EQ(player().lesson().steps.at(1).settings.source.generator.name, "noise");
}

TEST_F(KeepingLessons, UnsavedEditsOutliveACrash) {
    startLesson();
    write("Precious");
    passTimeUntil([&] { return !copies().isEmpty(); });
    {
        MainWindow other(settings());
        ASSERT_TRUE(eventually([&] { return !other.workspace().hasFileWork(); }));
        EXPECT_FALSE(other.findChild<QAction*>("recover-lesson")->isVisible()) << "Its window is still open.";
    }
    // What a crash leaves: the copy as it is now, with no living owner.
    ASSERT_TRUE(QFile::copy(lessonRecoveryFolder() + '/' + copies().front(), path("left")));
    trigger("close-lesson");
    answer("lesson-unsaved", "Discard");
    closeWindow();
    ASSERT_TRUE(QFile::copy(path("left"), lessonRecoveryFolder() + "/left.fftlesson"));

    launch();
    awaitFiles();
    EXPECT_THAT(banner(), HasSubstr("Untitled lesson"));
    clickButton(find("banner"), "Recover");
    awaitFiles();
    EXPECT_THAT(texts(), ElementsAre("Precious"));
    EXPECT_EQ(label("editor-state"), "Not saved");
    EXPECT_THAT(copies(), ElementsAre("left.fftlesson"));
    savedAs("mine.fftlesson");
    EXPECT_THAT(copies(), testing::IsEmpty());
}

TEST_F(KeepingLessons, DataFromElsewhereIsCopiedBesideTheLesson) {
    ASSERT_TRUE(QDir(path("")).mkpath("private") && QDir(path("")).mkpath("course/week1-data"));
    writeFile("course/week1-data/tone.npy", "Someone else's");
    startLesson({{"file", writeCosine("private/tone.npy", 32, 3).toStdString()}});
    click("editor-save");
    answerFileDialog(path("course/week1.fftlesson"));
    answer("lesson-data", "Copy the Data");

    QFile file(path("course/week1.fftlesson"));
    ASSERT_TRUE(file.open(QIODevice::ReadOnly));
    EXPECT_THAT(file.readAll().toStdString(),
                testing::AllOf(HasSubstr("\"week1-data/2/tone.npy\""), testing::Not(HasSubstr("private"))));
    EXPECT_EQ(relativeGap(readArray(path("course/week1-data/2/tone.npy")), readArray(path("private/tone.npy"))), 0);
    EXPECT_EQ(QFileInfo(path("course/week1-data/tone.npy")).size(), 14);
    EXPECT_EQ(label("editor-state"), "week1.fftlesson");
}

} // namespace fftx

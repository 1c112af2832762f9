#include "WindowTest.h"
#include "controls/PlainText.h"
#include "documents/Project.h"
#include "export/FigurePreview.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QFileDialog>
#include <QMessageBox>

#include <fstream>

namespace fftx {
namespace {

using testing::HasSubstr;

class SafeSaving : public WindowTest {
protected:
    /// Says yes when the file dialog asks whether to replace the file.
    void answerAndConfirm(const QString& file) {
        find<QFileDialog>().setOption(QFileDialog::DontConfirmOverwrite);
        answerFileDialog(file);
    }
    void openHugeFile() {
        std::ofstream(path("huge.cs8").toStdString(), std::ios::binary).seekp(Index{1} << 42) << "\x40\x20";
        launch({{"file", path("huge.cs8").toStdString()}, {"excerpt-start", "16"}, {"view", "magnitude"}});
        awaitPicture();
    }
    std::string copied() { return QApplication::clipboard()->text().toStdString(); }
};

TEST_F(SafeSaving, NeitherTheOpenDataNorThePinsIsReplaced) {
    launch({{"file", writeCosine("pinned.npy", 16, 1).toStdString()}});
    awaitPicture();
    workspace().pin().add();
    dropFile(writeCosine("open.npy", 16, 2));
    awaitPicture();
    ASSERT_TRUE(QFile::link(path("open.npy"), path("link.npy")));
    for (const char* name : {"open.npy", "pinned.npy", "link.npy"}) {
        workspace().notices().clear(Topic::Action);
        trigger("save-spectrum");
        answerAndConfirm(path(name));
        EXPECT_THAT(banner(), HasSubstr("would replace an input")) << name;
        EXPECT_EQ(readArray(path(name)).size(), 16);
    }
    workspace().pin().clear();
    trigger("save-spectrum");
    answerAndConfirm(path("pinned.npy"));
    EXPECT_EQ(readArray(path("pinned.npy")).size(), 9);
}

TEST_F(SafeSaving, AnAutomaticExcerptIsSavedOnlyOnRequestAndIsNamedInProjectsAndCommands) {
    openHugeFile();
    trigger("copy-command");
    EXPECT_THAT(copied(), HasSubstr("--excerpt-length=1048576"));
    trigger("save-project");
    answerFileDialog(path("work.fftx"));
    EXPECT_EQ(readProject(path("work.fftx").toStdString()).value_or(Project()).settings.source.excerptLength, 1 << 20);

    for (const char* action : {"save-levels", "save-spectrum"}) {
        trigger(action);
        EXPECT_EQ(m_window->findChild<QFileDialog*>(), nullptr);
        EXPECT_THAT(banner(), HasSubstr("Nothing was saved"));
    }
    clickButton(find("banner"), "Save only this excerpt");
    answerFileDialog(path("part.npy"));
    EXPECT_EQ(readArray(path("part.npy")).size(), 1 << 20);

    trigger("save-levels");
    clickButton(find("banner"), "Read the whole file");
    awaitState(RunState::Failed);
    EXPECT_THAT(banner(), HasSubstr("values are too many"));
}

TEST_F(SafeSaving, FramesReplaceAnEarlierAnimationWholeAndOnlyWithConsent) {
    for (int frame = 1; frame <= 5; ++frame)
        writeFile(QString("sweep-000%1.png").arg(frame), "earlier");
    launch({{"generate", "tone"}, {"shape", "32"}, {"view", "magnitude"}});
    awaitPicture();
    type("animate-seconds", "0.12");
    const auto saveFrames = [this](const QString& answer) {
        click("animate-save");
        ASSERT_TRUE(eventually([this] { return find<FigurePreview>().isCurrent(); }));
        click("export-save");
        answerFileDialog(path("sweep.png"));
        clickButton(find<QMessageBox>(), answer);
        ASSERT_TRUE(eventually([this] { return !m_window->findChild<QDialog*>(); }));
    };
    const auto names = [this] { return QDir(m_folder.path()).entryList({"sweep*", "new-frames*"}); };
    saveFrames("Cancel");
    EXPECT_EQ(names().size(), 5);
    EXPECT_EQ(QFileInfo(path("sweep-0001.png")).size(), 7);
    saveFrames("Replace");
    ASSERT_TRUE(eventually([&] { return names().size() == 3 || !banner().empty(); }));
    EXPECT_FALSE(QImage(path("sweep-0003.png")).isNull()) << banner();
}

TEST_F(SafeSaving, CopiedPeaksHoldNoFormula) {
    QByteArray table = "t,=A1*2,@SUM(A1)\n";
    for (int row = 0; row < 32; ++row)
        table += QString("%1,%2,%3\n").arg(row).arg(std::cos(row) / 2).arg(std::cos(2 * row) / 4).toUtf8();
    launch({{"file", writeFile("names.csv", table).toStdString()}, {"peaks", "3"}, {"view", "magnitude"}});
    awaitPicture();
    ASSERT_TRUE(eventually([this] {
        find("peak-table").actions().front()->trigger();
        return copied().find("A1*2") != std::string::npos;
    }));
    EXPECT_THAT(copied(), HasSubstr("\t'=A1*2\n"));
    EXPECT_EQ(spreadsheetRow({"-3.5 dB", "-3 +cmd|x!A0", " @x", "\"=1", "a\t=b"}),
              "-3.5 dB\t'-3 +cmd|x!A0\t'@x\t'\"=1\ta =b\n");
}

} // namespace
} // namespace fftx

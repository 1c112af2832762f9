#pragma once

#include "lessons/LessonRecovery.h"
#include "ui/shell/WindowTest.h"

#include <QDir>
#include <QMessageBox>
#include <QTextEdit>

namespace fftx {

/// A window in which a lesson is written, with none left over from another test.
class Authoring : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        QDir(lessonRecoveryFolder()).removeRecursively();
    }

    LessonPlayer& player() { return m_window->lessons(); }
    const LessonStep& step() { return player().lesson().steps.at(player().index()); }
    std::vector<std::string> texts() {
        std::vector<std::string> all;
        for (const LessonStep& each : player().lesson().steps)
            all.push_back(each.text);
        return all;
    }

    void startLesson(const SettingTexts& view = {{"generate", "tone:frequency=4"}, {"shape", "64"}}) {
        launch(view);
        awaitPicture();
        trigger("new-lesson");
    }
    void write(const QString& text) { QTest::keyClicks(&find<QTextEdit>("editor-text"), text); }
    void pointAt(const QString& control) {
        click("control-point");
        click(control);
    }
    void answer(const QString& question, const QString& button) {
        awaitFiles();
        const QPointer<QMessageBox> box = &find<QMessageBox>(question);
        clickButton(*box, button);
        ASSERT_TRUE(eventually([&] { return box.isNull(); }));
        awaitFiles();
    }
    Lesson savedAs(const QString& name) {
        click("editor-save-as");
        answerFileDialog(path(name));
        return readLesson(path(name).toStdString());
    }
};

} // namespace fftx

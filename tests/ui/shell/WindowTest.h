#pragma once

#include "settings/SettingFields.h"
#include "shell/MainWindow.h"

#include <QTemporaryDir>
#include <QTest>
#include <gmock/gmock.h>

class QMimeData;

namespace fftx {

/// Runs the event loop until the condition holds. False after two minutes.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// The largest difference between two arrays over the largest magnitude in the second. Infinite for unequal shapes.
double relativeGap(const Array& actual, const Array& expected);

/// Drives the real window, with its real worker, through input events.
class WindowTest : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    /// Opens the window as these command-line settings would. FFTW is the library unless they name one.
    void launch(SettingTexts texts = {{"generate", "noise"}, {"shape", "16x12"}});
    void closeWindow();

    Workspace& workspace() { return m_window->workspace(); }
    JobRunner& runner() { return workspace().runner(); }
    const Settings& settings() { return workspace().settings(); }
    const Outcome& outcome() { return workspace().outcome(); }

    /// Each waits, and throws if what it waits for does not come.
    void awaitPicture();
    void awaitState(RunState state);
    void awaitFiles();

    template <class Widget = QWidget>
    Widget& find(const QString& name = {}) {
        auto* found = m_window->findChild<Widget*>(name);
        if (!found)
            throw std::runtime_error("The window has no " + name.toStdString());
        return *found;
    }
    std::string label(const QString& name);
    /// That of the field in a control.
    std::string unitOf(const QString& name);
    std::string banner();

    /// These unfold the control's section first, and throw if a user could not reach it.
    void click(const QString& name);
    void choose(const QString& name, const QString& value);
    void type(const QString& name, const QString& text);
    void clickButton(QWidget& parent, const QString& text);
    void press(const QKeySequence& keys);
    void trigger(const QString& actionName);
    /// From the menu, by a part of its title.
    void chooseLesson(const QString& title);
    void answerFileDialog(const QString& path);
    void drop(const QMimeData& data);
    void dropFile(const QString& path);

    QString path(const QString& name) const { return m_folder.filePath(name); }
    QString writeFile(const QString& name, const QByteArray& bytes);
    /// Saves cos(2 pi bin n / length) as .npy.
    QString writeCosine(const QString& name, Index length, int bin);
    static Array readArray(const QString& path);

    /// Most tests are about the numbers of the plain transform, so launch() turns that preference off.
    bool m_opensReadable = false;
    QTemporaryDir m_folder;
    std::unique_ptr<MainWindow> m_window;

private:
    QWidget& reach(const QString& name);
};

} // namespace fftx

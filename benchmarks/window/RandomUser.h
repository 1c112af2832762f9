#pragma once

#include "../../tests/support/FedPipe.h"
#include "../../tests/support/LoopbackSsh.h"
#include "shell/MainWindow.h"

#include <QDir>

#include <random>

namespace fftx {

/// Does to the window whatever a user could, at random. It finds the controls by looking, so new ones join by
/// themselves.
class RandomUser {
public:
    /// Writes good and bad files to open into `folder`.
    RandomUser(MainWindow& window, unsigned seed, const QDir& folder);

    /// Does one thing, and says what.
    QString act();
    /// Closes any dialog or menu that an action has opened.
    void closeDialogs();

private:
    int below(qsizetype limit) { return static_cast<int>(m_random() % static_cast<unsigned>(limit)); }
    template <class List>
    auto anyOf(const List& list) {
        return list[below(std::ssize(list))];
    }
    /// Null if the window shows none that is enabled.
    template <class Widget>
    Widget* anyVisible();
    QPoint pointIn(const QWidget& widget);
    void drop(const QString& path);

    QString chooseFromList();
    QString dragSlider();
    QString clickButton();
    QString typeText();
    QString useMenu();
    QString usePlot();
    QString dropFile();
    QString changePage();
    QString resizeWindow();
    QString killWorker();
    QString changeHost();
    QString dropLink();
    QString useLiveInput();
    QString growFile();

    MainWindow& m_window;
    std::mt19937 m_random;
    QStringList m_files;
    LoopbackSsh m_ssh;
    QString m_growingFile;
    std::optional<FedPipe> m_pipe;
};

} // namespace fftx

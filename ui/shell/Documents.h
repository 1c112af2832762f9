#pragma once

#include "io/Project.h"
#include "state/Workspace.h"

#include <QFileSystemWatcher>

class QMimeData;

namespace fftx {

/// How data and projects get into the window: dialogs, drops, the clipboard, recent files and changes on disk.
class Documents : public QObject {
    Q_OBJECT

public:
    Documents(Workspace& workspace, PlotGrid& grid, QWidget* window);

    /// Starts the workspace on its settings or, if their file turns out to be a project, on that.
    void openInitial();
    void askToOpen();
    /// A data file, a project, or a PNG that holds a project.
    void open(const QString& path);

    /// `taker` is offered each file that holds no project, and says whether it has dealt with it.
    void setFileTaker(std::function<bool(const QString& path)> taker) { m_taker = std::move(taker); }

    /// A local file, an image, or text that may be a table.
    static bool canTake(const QMimeData& data);
    void take(const QMimeData& data);

    Project currentProject() const;
    void askToSaveProject();
    QStringList recentFiles() const;

    /// Closing asks no questions, because the settings are kept for restorePrevious().
    void keepForNextTime();
    bool canRestorePrevious() const { return !m_previous.isEmpty(); }
    void restorePrevious();
    /// Opens recovered work, which also becomes the previous work.
    void restore(const Project& project);

    bool reloadsOnChange() const;
    void setReloadsOnChange(bool isOn);

private:
    void showExampleInstead();
    void openData(const QString& path);
    void openProject(const Project& project, const QString& path);
    void applyProject(const Project& project, const QString& path);
    void openPasted(const QString& ending, std::function<void(QIODevice&)> write);
    void remember(const QString& path);
    void watchFiles();

    Workspace& m_workspace;
    PlotGrid& m_grid;
    QWidget* m_window;
    std::function<bool(const QString&)> m_taker;
    QString m_projectPath;
    QString m_previous;
    /// A project's zoom waits for its result.
    std::optional<Zoom> m_pendingZoom;
    QFileSystemWatcher m_watcher;
    QTimer m_settling;
};

} // namespace fftx

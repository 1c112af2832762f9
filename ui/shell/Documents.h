#pragma once

#include "canvas/PlotGrid.h"
#include "documents/Project.h"
#include "shell/FileWatch.h"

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
    /// A data file, a project, or a PNG that holds a project, with files to lay over it.
    void open(const QString& path, const QStringList& overlays = {});
    /// Opens the first that can be read, and overlays the others.
    void openSeveral(const QStringList& paths);

    /// `taker` is offered each file that holds no project, and says whether it has dealt with it.
    void setFileTaker(std::function<bool(const QString& path)> taker) { m_taker = std::move(taker); }

    /// Local files, an image, or text that may be a table.
    static bool canTake(const QMimeData& data);
    void take(const QMimeData& data);

    /// First asks for whatever a figure lacks, and for consent to any code. `then` runs only if it opens.
    void openProject(const Project& project, const QString& path, const std::function<void()>& then = {});
    /// Puts the project's settings, zoom and any pins on screen as one undo step, with no questions.
    void showProject(const Project& project, const QString& label);
    Project currentProject() const;
    void askToSaveProject();
    QStringList recentFiles() const;

    FileWatch& watch() { return m_watch; }

signals:
    void aboutToOpenProject(const fftx::Project& project);
    void projectOpened();
    /// Follows projectOpened() for a figure of the spectrum's plots, which may hold a mask as well.
    void spectrumFigureOpened();
    void projectSaved();

private:
    void showExampleInstead();
    void overlay(const QStringList& paths);
    void openData(const QString& path);
    void askForMissing(const Project& project, const QString& path);
    void locateMissing(const Project& project, const QString& path, const QString& located);
    /// Points a setting at the file that the user finds, and changes nothing else.
    void askToLocate(const std::string& settingName);
    Remedy transformingPicture(const QString& path);
    void applyProject(const Project& project, const QString& path);
    void openPasted(const QString& ending, std::function<void(QIODevice&)> write);
    void remember(const QString& path);

    Workspace& m_workspace;
    PlotGrid& m_grid;
    QWidget* m_window;
    std::function<bool(const QString&)> m_taker;
    QString m_projectPath;
    /// A project's zoom waits for its result.
    std::optional<Zoom> m_pendingZoom;
    FileWatch m_watch;
};

} // namespace fftx

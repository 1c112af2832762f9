#pragma once

#include "canvas/PlotGrid.h"
#include "lessons/LessonPlayer.h"
#include "shell/Appearance.h"
#include "shell/Documents.h"
#include "shell/Exports.h"

class QDockWidget;
class QMainWindow;
class QMenu;

namespace fftx {

/// The menu bar, and with it every shortcut.
class Menus : public QObject {
    Q_OBJECT

public:
    struct Targets {
        QMainWindow& window;
        Workspace& workspace;
        PlotGrid& grid;
        Documents& documents;
        Exports& exports;
        Appearance& appearance;
        QDockWidget& codeDock;
        LessonPlayer& lessons;
    };
    explicit Menus(const Targets& targets);

    QAction* openAction() const { return m_open; }
    QAction* pinAction() const { return m_pin; }
    QAction* presentAction() const { return m_present; }
    QAction* sideBarAction() const { return m_sideBar; }
    QAction* freezeAction() const { return m_freeze; }
    QMenu* liveMenu() const { return m_live; }
    QMenu* exportMenu() const { return m_export; }
    QMenu* recentWorkMenu() const { return m_recentWork; }
    void addPage(const QString& title, const std::function<void()>& show);
    /// Leaves enabled only the exports that describe the page in front.
    void followPage(const Page& page);

private:
    QAction* add(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                 const std::function<void()>& action);
    void addFileMenu();
    void addExportMenu(QMenu* file);
    void addEditMenu();
    void addViewMenu();
    void addAppearanceEntries();
    void addTransformMenu();
    void addLessonMenu();
    void addHelpMenu();
    void fillRecent(QMenu* menu);
    void fillPlots(QMenu* menu);
    void fillMaximise(QMenu* menu);

    Targets m_targets;
    QAction* m_open = nullptr;
    QAction* m_pin = nullptr;
    QAction* m_present = nullptr;
    QAction* m_sideBar = nullptr;
    QAction* m_freeze = nullptr;
    QMenu* m_live = nullptr;
    QMenu* m_export = nullptr;
    std::vector<std::pair<QAction*, ExportKind>> m_exportKinds;
    QMenu* m_recentWork = nullptr;
    QMenu* m_view = nullptr;
    QAction* m_afterPages = nullptr;
    int m_pageCount = 0;
};

} // namespace fftx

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

class ExplorePage;
class TopBar;

/// The menus and the tool bar, and with them every shortcut.
class Menus : public QObject {
    Q_OBJECT

public:
    struct Targets {
        QMainWindow& window;
        TopBar& bar;
        Workspace& workspace;
        ExplorePage& explore;
        PlotGrid& grid;
        Documents& documents;
        Exports& exports;
        Appearance& appearance;
        QDockWidget& codeDock;
        LessonPlayer& lessons;
    };
    explicit Menus(const Targets& targets);

    QAction* openAction() const { return m_open; }
    QAction* searchAction() const { return m_search; }
    QAction* startAction() const { return m_start; }
    QAction* presentAction() const { return m_present; }
    QAction* sideBarAction() const { return m_sideBar; }
    QAction* freezeAction() const { return m_freeze; }
    QMenu* liveMenu() const { return m_live; }
    QMenu* lessonMenu() const { return m_lessons; }
    QMenu* recentWorkMenu() const { return m_recentWork; }
    void addPage(const QString& title, const std::function<void()>& show);
    /// Leaves enabled only the exports that describe the page in front.
    void followPage(const Page& page);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QAction* add(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                 const std::function<void()>& action);
    QMenu* addSelfFilling(QMenu* menu, const char* name, const QString& title, const std::function<void(QMenu*)>& fill);
    void addToolButtons();
    void addFileMenu();
    void addExportMenu(QMenu* file);
    void addEditMenu();
    void addViewMenu();
    void addAppearanceEntries();
    void addMeasureMenu();
    void addTransformMenu();
    void addLessonMenu();
    void addHelpMenu();
    void fillRecent(QMenu* menu);
    void fillMaximise(QMenu* menu);

    Targets m_targets;
    QAction* m_open = nullptr;
    QAction* m_pin = nullptr;
    QAction* m_present = nullptr;
    QAction* m_sideBar = nullptr;
    QAction* m_freeze = nullptr;
    QAction* m_undo = nullptr;
    QAction* m_redo = nullptr;
    QAction* m_search = nullptr;
    QAction* m_start = nullptr;
    QMenu* m_generate = nullptr;
    QMenu* m_lessons = nullptr;
    QMenu* m_live = nullptr;
    QMenu* m_export = nullptr;
    std::vector<std::pair<QAction*, ExportKind>> m_exportKinds;
    QMenu* m_recentWork = nullptr;
    QMenu* m_view = nullptr;
    QAction* m_afterPages = nullptr;
    int m_pageCount = 0;
};

} // namespace fftx

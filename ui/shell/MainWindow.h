#pragma once

#include "canvas/PlotGrid.h"
#include "lessons/LessonPlayer.h"
#include "shell/Appearance.h"
#include "state/Workspace.h"

#include <QMainWindow>

class QDockWidget;
class QHBoxLayout;
class QSplitter;
class QStackedWidget;
class QTabBar;

namespace fftx {

class Documents;
class ExplorePage;
class Exports;
class LessonEditor;
class Menus;
class Page;
class Presenting;
class SideBar;
class Sittings;
class StartScreen;
class TopBar;

/// Arranges the side bar, the pages and the lines around them. The work is in the Workspace.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Starts computing at once. Settings with no source get the opening example's.
    explicit MainWindow(const Settings& settings = {});
    ~MainWindow() override;

    Workspace& workspace() { return m_workspace; }
    LessonPlayer& lessons() { return m_lessons; }
    LessonEditor& lessonEditor() { return *m_lessonEditor; }
    Sittings& sittings() { return *m_sittings; }
    PlotGrid& grid() const;

    /// By the name given in addPages(). An unknown one shows the first page.
    void showPage(const QString& name);
    QString pageName() const;
    /// Shows the start screen, unless this user has seen it.
    void greetOnFirstStart();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void addPages();
    /// Adds a tab, with an entry and a shortcut in the View menu.
    void addPage(const QString& name, const QString& title, Page* page);
    Page* page(int index) const;
    /// Whether a file that holds no project is a lesson, or something that a page wants.
    bool takeFile(const QString& path);
    void followLesson();
    void makeLessonEditor();
    QDockWidget* makeCodeDock();
    void makeBody(QDockWidget* codeDock);
    QWidget* makeHeader();
    void showTitle();
    void showSideBar();
    void askToSearch();
    void showStartScreen();
    void leaveStartScreen();

    Workspace m_workspace;
    Appearance m_appearance;
    LessonPlayer m_lessons;
    ExplorePage* m_explore;
    std::unique_ptr<Documents> m_documents;
    std::unique_ptr<Exports> m_exports;
    std::unique_ptr<Menus> m_menus;
    std::unique_ptr<LessonEditor> m_lessonEditor;
    std::unique_ptr<Presenting> m_presenting;
    std::unique_ptr<Sittings> m_sittings;
    SideBar* m_sideBar = nullptr;
    TopBar* m_topBar;
    /// The side bar with the pages, and over them the start screen while there is one.
    QStackedWidget* m_screens;
    StartScreen* m_start = nullptr;
    QSplitter* m_splitter;
    QHBoxLayout* m_header = nullptr;
    QTabBar* m_tabs;
    QStackedWidget* m_pages;
};

} // namespace fftx

#include "shell/Menus.h"

#include "canvas/PlotMenu.h"
#include "compare/FolderDialog.h"
#include "compare/OverlayFiles.h"
#include "controls/Dialogs.h"
#include "handout/HandoutDialog.h"
#include "lessons/BuiltInLessons.h"
#include "pages/explore/ExplorePage.h"
#include "pages/explore/MeasureTools.h"
#include "panels/CodePanel.h"
#include "panels/DataPanel.h"
#include "panels/LiveBar.h"
#include "shell/KeyList.h"
#include "shell/ManualViewer.h"
#include "shell/TopBar.h"
#include "theme/Icons.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QDockWidget>
#include <QKeyEvent>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>

namespace fftx {

Menus::Menus(const Targets& targets) : m_targets(targets) {
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addMeasureMenu();
    addTransformMenu();
    addLessonMenu();
    addHelpMenu();
    addToolButtons();
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* now) {
        if (now && now->inherits("QLineEdit") && now->window() == &m_targets.window)
            now->installEventFilter(this);
    });
}

bool Menus::eventFilter(QObject*, QEvent* event) {
    // On X11 a field would take these for Emacs's keys, long after its text was entered.
    const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    return key && key->modifiers() == Qt::ControlModifier && (key->key() == Qt::Key_E || key->key() == Qt::Key_K);
}

void Menus::addToolButtons() {
    TopBar& bar = m_targets.bar;
    const auto addAction = [&](const char* name, const QString& text, QAction* action, Icon icon) {
        action->setIcon(iconOf(icon));
        action->setIconVisibleInMenu(false);
        bar.addButton(name, text, action);
    };
    const auto addMenu = [&](const char* name, const QString& text, QMenu* menu, Icon icon, const QString& tip) {
        menu->setIcon(iconOf(icon));
        menu->menuAction()->setIconVisibleInMenu(false);
        bar.addButton(name, text, menu, tip);
    };
    bar.addSeparator();
    addAction("open-button", tr("Open"), m_open, Icon::Open);
    addMenu("generate-button", tr("Generate"), m_generate, Icon::Generate,
            tr("Make a signal or a pattern, and vary it with sliders."));
    addMenu("live-button", tr("Live"), m_live, Icon::Microphone,
            tr("Show the spectrum of a microphone, or of any audio input, as it happens."));
    bar.addSeparator();
    addAction("undo-button", {}, m_undo, Icon::Undo);
    addAction("redo-button", {}, m_redo, Icon::Redo);
    bar.addSeparator();
    addAction("pin-button", tr("Pin"), m_pin, Icon::Pin);
    addMenu("export-button", tr("Export"), m_export, Icon::Export,
            tr("Save or copy the figure, the numbers, or a way to repeat them."));
    bar.addSeparator();
    addAction("search-button", {}, m_search, Icon::Search);
}

QMenu* Menus::addSelfFilling(QMenu* menu, const char* name, const QString& title,
                             const std::function<void(QMenu*)>& fill) {
    QMenu* added = menu->addMenu(title);
    added->setObjectName(name);
    connect(added, &QMenu::aboutToShow, this, [added, fill] { fill(added); });
    return added;
}

QAction* Menus::add(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                    const std::function<void()>& action) {
    QAction* added = menu->addAction(text, keys, this, action);
    added->setObjectName(name);
    return added;
}

void Menus::addFileMenu() {
    Documents& documents = m_targets.documents;
    QMenu* file = m_targets.bar.menus().addMenu(tr("&File"));
    m_open = add(file, "open", tr("&Open…"), QKeySequence::Open, [&] { documents.askToOpen(); });
    addSelfFilling(file, "recent", tr("Open &Recent"), [this](QMenu* menu) { fillRecent(menu); });
    add(file, "overlay-files", tr("O&verlay Files…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O,
        [this] { askToOverlayFiles(m_targets.workspace, &m_targets.window); });
    m_generate = makeGeneratorMenu(m_targets.workspace, file);
    file->addMenu(m_generate);
    m_live = makeLiveMenu(m_targets.workspace, file);
    file->addMenu(m_live);
    m_freeze = add(file, "freeze", tr("Freeze"), Qt::CTRL | Qt::Key_L,
                   [&live = m_targets.workspace.live()] { live.isShown() ? live.freeze() : live.resume(); });
    m_freeze->setToolTip(plainTip(tr("Turn the last seconds into ordinary data, or go back to the input (Ctrl+L).")));
    m_recentWork = file->addMenu(tr("Recent &Work"));
    m_recentWork->setObjectName("recent-work");
    file->addSeparator();

    add(file, "reload", tr("Re&load"), Qt::Key_F5, [this] { m_targets.workspace.runner().reload(); });
    QAction* watch =
        add(file, "watch", tr("Reload on &Change"), {}, [&] { documents.watch().setOn(!documents.watch().isOn()); });
    watch->setCheckable(true);
    watch->setChecked(documents.watch().isOn());
    FileOpener& opener = m_targets.workspace.opener();
    QAction* readable = add(file, "open-readable", tr("Open Files Rea&dy to Read"), {},
                            [&] { opener.setOpensReadable(!opener.opensReadable()); });
    readable->setCheckable(true);
    readable->setChecked(opener.opensReadable());
    file->addSeparator();

    add(file, "save-project", tr("&Save Project…"), QKeySequence::Save, [&] { documents.askToSaveProject(); });
    addExportMenu(file);
    add(file, "apply-to-folder", tr("&Apply to Folder…"), {},
        [this] { askToProcessFolder(m_targets.workspace, m_targets.grid, &m_targets.window); });
    file->addSeparator();
    add(file, "quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q, [this] { m_targets.window.close(); });
}

void Menus::addExportMenu(QMenu* file) {
    Exports& exports = m_targets.exports;
    m_export = file->addMenu(tr("&Export"));
    m_export->setToolTipsVisible(true);
    const auto addExport = [this](ExportKind kind, const char* name, const QString& text, const QKeySequence& keys,
                                  const std::function<void()>& action) {
        m_exportKinds.emplace_back(add(m_export, name, text, keys, action), kind);
    };
    addExport(ExportKind::Figure, "save-figure", tr("Save &Figure…"), Qt::CTRL | Qt::Key_E,
              [&] { exports.askToSaveFigure(); });
    addExport(ExportKind::Spectrum, "save-spectrum", tr("Save &Spectrum as .npy…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E,
              [&] { exports.askToSaveSpectrum(); });
    addExport(ExportKind::Spectrum, "save-levels", tr("Save &Levels as .csv…"), {}, [&] { exports.askToSaveLevels(); });
    addExport(ExportKind::Spectrum, "save-curves", tr("Save Cur&ves in Focus as .csv…"), {}, [&grid = m_targets.grid] {
        const std::vector<PlotKind>& large = grid.largePlots();
        emit grid.curvesRequested(grid.maximised().value_or(large.empty() ? PlotKind::Magnitude : large.front()));
    });
    addExport(ExportKind::Spectrum, "save-pinned-levels", tr("Save Pinned or &Held Levels as .csv…"), {},
              [&] { exports.askToSavePinnedLevels(); });
    m_export->addSeparator();
    addExport(ExportKind::Figure, "copy-figure", tr("&Copy Figure"), QKeySequence::Copy, [&] { exports.copyFigure(); });
    addExport(ExportKind::Command, "copy-command", tr("Copy as C&ommand"), Qt::CTRL | Qt::SHIFT | Qt::Key_C,
              [&] { exports.copyTransformCommand(); });
    addExport(ExportKind::Spectrum, "copy-plot-command", tr("Copy as &Plot Command"), {},
              [&] { exports.copyPlotCommand(); });
    addExport(ExportKind::Spectrum, "copy-script", tr("Copy as &NumPy Script"), {}, [&] { exports.copyScript(); });
    addExport(ExportKind::Spectrum, "copy-cpp", tr("Copy as C++ Pro&gram"), {}, [&] { exports.copyLibraryProgram(); });
    addExport(ExportKind::Spectrum, "copy-clfft", tr("Copy as clFF&T Program"), {},
              [&] { exports.copyClFftProgram(); });
    addExport(ExportKind::Methods, "copy-methods", tr("Copy &Methods Sentence"), {}, [&] { exports.copyMethods(); });
}

void Menus::followPage(const Page& page) {
    for (const auto& [action, kind] : m_exportKinds) {
        action->setEnabled(page.offers(kind));
        action->setToolTip(page.offers(kind)
                               ? QString()
                               : plainTip(tr("This would describe the Explore page, and not what is on screen. "
                                             "Go there first (Ctrl+1).")));
    }
}

void Menus::addEditMenu() {
    QMenu* edit = m_targets.bar.menus().addMenu(tr("&Edit"));
    edit->setToolTipsVisible(true);
    const QUndoStack& history = m_targets.workspace.store().history();
    m_undo = history.createUndoAction(edit, tr("&Undo"));
    m_undo->setShortcut(QKeySequence::Undo);
    m_redo = history.createRedoAction(edit, tr("&Redo"));
    m_redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    edit->addActions({m_undo, m_redo});
    edit->addSeparator();

    // The copying entries of the Export menu, where people also look for them.
    for (QAction* action : m_export->actions()) {
        if (action->objectName().startsWith("copy-"))
            edit->addAction(action);
    }
    edit->addSeparator();
    add(edit, "paste", tr("Paste &Image or Table"), QKeySequence::Paste, [this] {
        const QMimeData nothing;
        const QMimeData* data = QApplication::clipboard()->mimeData();
        m_targets.documents.take(data ? *data : nothing);
    });
}

void Menus::addViewMenu() {
    m_view = m_targets.bar.menus().addMenu(tr("&View"));
    m_afterPages = m_view->addSeparator();
    QMenu* sets = m_view->addMenu(tr("&Arrangement"));
    for (const PlotSet set : namedPlotSets) {
        const QString title = set == PlotSet::Time ? tr("Time, or Image") : plotSetTitle(set, false);
        QAction* action = sets->addAction(title, QKeySequence(QString("Alt+%1").arg(sets->actions().size() + 1)), this,
                                          [this, set] { m_targets.explore.showPlotSet(set); });
        connect(&m_targets.grid, &PlotGrid::replanned, action, [action, set, &grid = m_targets.grid] {
            action->setEnabled(grid.scene() && offersPlotSet(*grid.scene(), set));
        });
    }
    addSelfFilling(m_view, "plots", tr("&Plots"), [this](QMenu* menu) { fillWithPlots(*menu, m_targets.grid); });
    addSelfFilling(m_view, "maximise", tr("&Maximise"), [this](QMenu* menu) { fillMaximise(menu); });
    add(m_view, "reset-zoom", tr("Reset &Zoom"), Qt::CTRL | Qt::Key_0, [this] { m_targets.grid.resetZoom(); });
    m_view->addSeparator();
    addAppearanceEntries();
}

void Menus::addAppearanceEntries() {
    Appearance& appearance = m_targets.appearance;
    QMenu* themes = m_view->addMenu(tr("&Theme"));
    auto* group = new QActionGroup(themes);
    const auto addTheme = [&](const char* name, const QString& text, ThemeChoice choice) {
        QAction* action = add(themes, name, text, {}, [&appearance, choice] { appearance.setTheme(choice); });
        action->setCheckable(true);
        action->setChecked(appearance.theme() == choice);
        group->addAction(action);
    };
    addTheme("theme-system", tr("As the &Desktop"), ThemeChoice::System);
    addTheme("theme-light", tr("&Light"), ThemeChoice::Light);
    addTheme("theme-dark", tr("Dar&k"), ThemeChoice::Dark);

    add(m_view, "larger-type", tr("&Larger Type"), {}, [&] {
        appearance.setTypeSteps(appearance.typeSteps() + 1);
    })->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    add(m_view, "smaller-type", tr("&Smaller Type"), Qt::CTRL | Qt::Key_Minus,
        [&] { appearance.setTypeSteps(appearance.typeSteps() - 1); });
    m_sideBar = add(m_view, "show-side-bar", tr("Side &Bar"), Qt::Key_F9, [] {});
    m_present = add(m_view, "present", tr("P&resent"), Qt::Key_F11, [] {});
    m_present->setCheckable(true);
    m_present->setToolTip(plainTip(tr("Full screen with large type (F11). Left and Right step through a lesson, Up and "
                                      "Down work its control, and Escape leaves.")));
}

void Menus::addMeasureMenu() {
    QMenu* menu = m_targets.bar.menus().addMenu(tr("&Measure"));
    menu->setToolTipsVisible(true);
    for (QAction* tool : m_targets.explore.tools().actions()) {
        tool->setIconVisibleInMenu(false);
        menu->addAction(tool);
    }
}

void Menus::addTransformMenu() {
    Workspace& workspace = m_targets.workspace;
    QMenu* transform = m_targets.bar.menus().addMenu(tr("&Transform"));
    m_pin = add(transform, "pin", tr("&Pin"), Qt::CTRL | Qt::Key_P, [&] {
        workspace.pin().add();
        workspace.live().freeze();
    });
    m_pin->setToolTip(plainTip(tr("Keep this result, to compare its spectrum and its time with the next (Ctrl+P).")));
    QAction* unpin = add(transform, "clear-pins", tr("Remove &All Pins"), {}, [&] { workspace.pin().clear(); });
    const auto enableUnpin = [&workspace, unpin] { unpin->setEnabled(workspace.pin().isOn()); };
    connect(&workspace.pin(), &Pins::changed, unpin, enableUnpin);
    enableUnpin();
    transform->addSeparator();

    QAction* code = m_targets.codeDock.toggleViewAction();
    code->setObjectName("show-code");
    code->setText(tr("Custom &Device Code"));
    code->setShortcut(Qt::CTRL | Qt::Key_K);
    transform->addAction(code);
    add(transform, "kernel-source", tr("Generated &Kernel Source…"), {},
        [&] { showKernelSource(workspace, &m_targets.window); });
    transform->addSeparator();

    add(transform, "run-again", tr("&Run Again"), Qt::CTRL | Qt::Key_R, [&] { workspace.runner().retry(); });
    QAction* cancel = add(transform, "cancel", tr("&Cancel"), Qt::Key_Escape, [&] { workspace.runner().cancel(); });
    connect(&workspace.runner(), &JobRunner::statusChanged, cancel,
            [&runner = workspace.runner(), cancel] { cancel->setEnabled(runner.isBusy()); });
}

void Menus::addLessonMenu() {
    LessonPlayer& player = m_targets.lessons;
    QMenu* menu = m_lessons = m_targets.bar.menus().addMenu(tr("&Lessons"));
    menu->setObjectName("lessons");
    const std::vector<Lesson>& course = builtInLessons();
    QMenu* chapter = nullptr;
    for (std::size_t place = 0; place < course.size(); ++place) {
        if (place == 0 || course[place].chapter != course[place - 1].chapter)
            chapter = menu->addMenu(withoutMnemonic(toQt(course[place].chapter)));
        chapter->addAction(QString("%1. %2").arg(place + 1).arg(withoutMnemonic(toQt(course[place].title))), this,
                           [&player, place] { player.openBuiltIn(place); });
    }
    menu->addSeparator();
    add(menu, "open-lesson", tr("&Open Lesson File…"), {}, [&] {
        askForFile(&m_targets.window, m_targets.workspace.preferences(),
                   {tr("Open lesson"), {tr("Lessons (*%1)").arg(lessonEnding.data())}},
                   [&](const QString& path) { player.openFile(path); });
    });
    const std::array whileOpen{
        add(menu, "next-step", tr("&Next Step"), Qt::ALT | Qt::Key_Right, [&] { player.advance(1); }),
        add(menu, "previous-step", tr("&Previous Step"), Qt::ALT | Qt::Key_Left, [&] { player.advance(-1); }),
        add(menu, "save-handout", tr("Save &Handout…"), {},
            [&] { askToSaveHandout(m_targets.workspace, player.lesson(), &m_targets.window); }),
        add(menu, "close-lesson", tr("&Close Lesson"), Qt::CTRL | Qt::Key_W, [&] { player.close(); })};
    const auto enable = [&player, whileOpen] {
        for (QAction* action : whileOpen)
            action->setEnabled(player.step() != nullptr);
    };
    connect(&player, &LessonPlayer::stepChanged, menu, enable);
    enable();
    menu->addAction(m_present);
}

void Menus::addHelpMenu() {
    QMenu* help = m_targets.bar.menus().addMenu(tr("&Help"));
    add(help, "show-manual", tr("&Manual"), Qt::Key_F1, [&window = m_targets.window] {
        auto* manual = window.findChild<ManualViewer*>();
        (manual ? manual : new ManualViewer(&window))->showPage("docs/tasks.md");
    });
    m_search = add(help, "search", tr("&Find an Action or Setting…"), Qt::CTRL | Qt::SHIFT | Qt::Key_P, [] {});
    m_start = add(help, "show-start", tr("&Start Screen"), {}, [] {});
    add(help, "shortcuts", tr("&Keys and Mouse"), Qt::SHIFT | Qt::Key_F1,
        [this] { showText(&m_targets.window, tr("Keys and mouse"), keyList(m_targets.bar.menus())); });
    add(help, "about", tr("&About"), {}, [this] {
        auto* box = new QMessageBox(QMessageBox::NoIcon, tr("About"), "FFT Explorer " FFTX_VERSION, QMessageBox::Close,
                                    &m_targets.window);
        box->setInformativeText(tr("The spectrum of your data, how fast your device computed it, and how wrong it is."
                                   "\n\nFree software under the GNU General Public License, version 3 or later."));
        box->setIconPixmap(m_targets.window.windowIcon().pixmap(64));
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    });
}

void Menus::addPage(const QString& title, const std::function<void()>& show) {
    auto* action = new QAction(title, m_view);
    action->setShortcut(QKeySequence(QString("Ctrl+%1").arg(++m_pageCount)));
    connect(action, &QAction::triggered, this, show);
    m_view->insertAction(m_afterPages, action);
}

void Menus::fillRecent(QMenu* menu) {
    menu->clear();
    for (const QString& path : m_targets.documents.recentFiles())
        menu->addAction(withoutMnemonic(path), this, [this, path] { m_targets.documents.open(path); });
    if (menu->isEmpty())
        menu->addAction(tr("No files yet"))->setEnabled(false);
}

void Menus::fillMaximise(QMenu* menu) {
    menu->clear();
    const auto addEntry = [&](const QString& text, std::optional<PlotKind> kind) {
        QAction* action = menu->addAction(text, this, [this, kind] { m_targets.grid.setMaximised(kind); });
        action->setCheckable(true);
        action->setChecked(m_targets.grid.maximised() == kind);
    };
    addEntry(tr("None"), std::nullopt);
    for (const PlotKind kind : m_targets.grid.shownPlots())
        addEntry(plotTitle(kind), kind);
}

} // namespace fftx

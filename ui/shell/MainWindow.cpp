#include "shell/MainWindow.h"

#include "formats/Paths.h"
#include "lessons/LessonEditor.h"
#include "pages/bench/BenchPage.h"
#include "pages/devices/DevicesPage.h"
#include "pages/explore/ExplorePage.h"
#include "pages/explore/MeasureTools.h"
#include "pages/filter/FilterPage.h"
#include "panels/CodePanel.h"
#include "panels/DevicePicker.h"
#include "panels/LiveBar.h"
#include "shell/Banner.h"
#include "shell/CommandSearch.h"
#include "shell/Menus.h"
#include "shell/Presenting.h"
#include "shell/SideBar.h"
#include "shell/Sittings.h"
#include "shell/StartScreen.h"
#include "shell/StatusLine.h"
#include "shell/TopBar.h"
#include "state/Edits.h"

#include <QDockWidget>
#include <QDropEvent>
#include <QFileInfo>
#include <QMenu>
#include <QScreen>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

namespace fftx {
namespace {

Settings openingSettings(Settings settings) {
    SourceSettings& source = settings.source;
    if (source.path.empty() && source.generator.name.empty()) {
        const SourceSettings example = exampleSettings().source;
        source.generator = example.generator;
        if (source.shape.empty())
            source.shape = example.shape;
    }
    // Projects and copied commands are used from other folders.
    for (std::string* path : pathsIn(settings)) {
        if (path != &source.path || *path != livePath)
            *path = absolutePathOf(*path);
    }
    return settings;
}

} // namespace

MainWindow::MainWindow(const Settings& settings)
    : m_workspace(openingSettings(settings)), m_appearance(m_workspace.preferences()), m_lessons(m_workspace),
      m_explore(new ExplorePage(m_workspace)), m_documents(std::make_unique<Documents>(m_workspace, grid(), this)),
      m_exports(std::make_unique<Exports>(m_workspace, grid(), this)), m_topBar(new TopBar),
      m_screens(new QStackedWidget), m_splitter(new QSplitter), m_tabs(new QTabBar), m_pages(new QStackedWidget) {
    // First, so that the data is read while the widgets are built.
    m_documents->openInitial();

    QDockWidget* codeDock = makeCodeDock();
    m_menus = std::make_unique<Menus>(Menus::Targets{*this, *m_topBar, m_workspace, *m_explore, grid(), *m_documents,
                                                     *m_exports, m_appearance, *codeDock, m_lessons});
    m_topBar->addTrailing(new DevicePicker(m_workspace));
    setMenuWidget(m_topBar);
    makeBody(codeDock);
    m_pages->setObjectName("pages");
    m_screens->addWidget(m_splitter);
    setCentralWidget(m_screens);
    connect(m_menus->searchAction(), &QAction::triggered, this, &MainWindow::askToSearch);
    connect(m_menus->startAction(), &QAction::triggered, this, &MainWindow::showStartScreen);
    connect(m_pages, &QStackedWidget::currentChanged, m_menus.get(),
            [this](int index) { m_menus->followPage(*page(index)); });
    addPages();
    m_tabs->updateGeometry(); // While it is hidden, it does not tell its layout of new tabs.
    m_documents->setFileTaker([this](const QString& path) { return takeFile(path); });
    connect(m_documents.get(), &Documents::spectrumFigureOpened, this, [this] { showPage("explore"); });
    m_exports->setFrontPage([this] { return page(m_pages->currentIndex()); });
    connect(&m_lessons, &LessonPlayer::stepChanged, this, &MainWindow::followLesson);
    m_sittings = std::make_unique<Sittings>(Sittings::Parts{
        *this, *m_documents, *findChild<CodePanel*>(), findChild<BenchPage*>()->session(), *m_menus->recentWorkMenu()});

    setAcceptDrops(true);
    setWindowIcon(applicationIcon());
    if (!restoreGeometry(m_workspace.preferences().value("geometry").toByteArray()))
        resize(QSize(1400, 880).boundedTo(screen()->availableSize() - QSize(0, 30)));
    connect(&m_workspace.store(), &SettingsStore::changed, this, &MainWindow::showTitle);
    showTitle();
    m_tabs->setFocus();
}

void MainWindow::addPages() {
    addPage("explore", tr("Explore"), m_explore);
    auto* filter = new FilterPage(m_workspace);
    addPage("filter", tr("Filter"), filter);
    connect(filter, &FilterPage::readoutChanged, findChild<StatusLine*>(), &StatusLine::setReadout);
    connect(filter, &FilterPage::wantsToBeSeen, this, [this] { showPage("filter"); });
    connect(&m_explore->tools(), &MeasureTools::filterRequested, this, [this] { showPage("filter:result"); });
    const auto fitSideBar = [this] { m_sideBar->setExploring(m_pages->currentWidget() == m_explore); };
    connect(m_pages, &QStackedWidget::currentChanged, m_menus.get(), fitSideBar);
    connect(&m_workspace, &Workspace::refreshed, m_menus.get(), fitSideBar);
    LiveSession& live = m_workspace.live();
    connect(&live, &LiveSession::wantsToBeSeen, this, [this] { showPage("explore"); });
    connect(m_pages, &QStackedWidget::currentChanged, m_menus.get(), [this, &live, filter] {
        live.setWatched(m_pages->currentWidget() == m_explore);
        if (m_pages->currentWidget() == filter)
            live.freeze();
    });
    if (m_workspace.settings().filter != FilterSettings{} && !live.isShown())
        showPage("filter");
    addPage("benchmark", tr("Benchmark"), new BenchPage(m_workspace));
    addPage("devices", tr("Devices"), new DevicesPage(m_workspace));
}

MainWindow::~MainWindow() {
    // Widgets refer to the workspace, and QWidget would destroy them only after it. A field that loses the focus on the
    // way still makes its edit, so that comes first.
    if (QWidget* focused = focusWidget())
        focused->clearFocus();
    delete std::exchange(m_start, nullptr);
    m_sittings.reset();
    m_presenting.reset();
    m_lessonEditor.reset();
    m_menus.reset();
    m_exports.reset();
    m_documents.reset();
    while (auto* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly))
        delete child;
}

PlotGrid& MainWindow::grid() const {
    return m_explore->grid();
}

void MainWindow::makeLessonEditor() {
    const auto frontPage = [this] { return FrontPage{m_pages->currentWidget(), pageName().toStdString()}; };
    m_lessonEditor =
        std::make_unique<LessonEditor>(LessonEditor::Parts{*this, m_workspace, m_lessons, *m_sideBar, frontPage});
    connect(m_lessonEditor.get(), &LessonEditor::wantsSideBar, this, &MainWindow::showSideBar);
    m_menus->lessonMenu()->addSeparator();
    m_menus->lessonMenu()->addActions(m_lessonEditor->actions());
}

QDockWidget* MainWindow::makeCodeDock() {
    auto* dock = new QDockWidget(tr("Custom device code"), this);
    dock->setObjectName("code-dock");
    auto* panel = new CodePanel(m_workspace);
    dock->setWidget(panel);
    connect(panel, &CodePanel::wantsToBeSeen, dock, &QWidget::show);
    addDockWidget(Qt::RightDockWidgetArea, dock);
    dock->setVisible(m_workspace.settings().transform.hasCustomCode());
    // Code that changes the result must never be at work unseen.
    connect(&m_workspace.store(), &SettingsStore::changed, dock, [this, dock](const Settings& before) {
        if (m_workspace.settings().transform.hasCustomCode() && !before.transform.hasCustomCode())
            dock->show();
    });
    return dock;
}

void MainWindow::makeBody(QDockWidget* codeDock) {
    m_sideBar = new SideBar(m_workspace, grid(), m_explore->tools().actions());
    m_splitter->addWidget(m_sideBar);
    auto* right = new QWidget;
    m_splitter->addWidget(right);
    m_splitter->setStretchFactor(1, 1);
    m_splitter->setCollapsible(1, false);

    auto* status = new StatusLine(m_workspace);
    connect(&grid(), &PlotGrid::readoutChanged, status, &StatusLine::setReadout);

    connect(m_menus->sideBarAction(), &QAction::triggered, this, [this] {
        const bool isOut = m_sideBar->isHidden() || m_splitter->sizes().front() == 0;
        isOut ? showSideBar() : m_sideBar->hide();
    });

    makeLessonEditor();
    QWidget* header = makeHeader();
    auto* lessonBar = new LessonBar(m_workspace, m_lessons, m_menus->presentAction());
    m_presenting = std::make_unique<Presenting>(Presenting::Parts{*this,
                                                                  m_appearance,
                                                                  m_lessons,
                                                                  *lessonBar,
                                                                  {m_sideBar, header, codeDock, m_lessonEditor->dock()},
                                                                  m_explore->resultStrip(),
                                                                  m_workspace.live()},
                                                *m_menus->presentAction());

    auto* layout = new QVBoxLayout(right);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(header);
    layout->addWidget(lessonBar);
    layout->addWidget(new LiveBar(m_workspace.live(), m_menus->freezeAction()));
    layout->addWidget(new Banner(m_workspace.notices()));
    layout->addWidget(m_pages, 1);
    layout->addWidget(status);
}

QWidget* MainWindow::makeHeader() {
    m_tabs->setAccessibleName(tr("Pages"));
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    m_tabs->setToolTip(plainTip(tr("Ctrl+1, Ctrl+2 and so on change the page.")));
    connect(m_tabs, &QTabBar::currentChanged, m_pages, &QStackedWidget::setCurrentIndex);

    auto* header = new QWidget;
    m_header = new QHBoxLayout(header);
    m_header->setContentsMargins(2, 0, 6, 0);
    m_header->addWidget(m_tabs);
    m_header->addStretch();
    return header;
}

void MainWindow::showSideBar() {
    m_sideBar->show();
    if (m_splitter->sizes().front() == 0)
        m_splitter->setSizes({m_sideBar->sizeHint().width(), 1});
}

void MainWindow::askToSearch() {
    std::vector<SearchEntry> entries = entriesOfMenus(m_topBar->menus());
    const auto reveal = [this](QWidget* control) {
        leaveStartScreen();
        showSideBar();
        m_sideBar->reveal(control);
    };
    std::ranges::move(entriesOfControls(*m_sideBar, reveal), std::back_inserter(entries));
    std::ranges::move(entriesOfControls(*findChild<DevicePicker*>(), [](QWidget* control) { control->setFocus(); }),
                      std::back_inserter(entries));
    (new CommandSearch(std::move(entries), this))->show();
}

void MainWindow::greetOnFirstStart() {
    Preferences& preferences = m_workspace.preferences();
    if (preferences.value("has-started").toBool())
        return;
    preferences.setValue("has-started", true);
    showStartScreen();
}

void MainWindow::showStartScreen() {
    if (m_start)
        return;
    m_start = new StartScreen(m_workspace, m_menus->openAction(), m_menus->liveMenu(), m_menus->lessonMenu());
    m_screens->addWidget(m_start);
    m_screens->setCurrentWidget(m_start);
    m_start->setFocus();
    connect(m_start, &StartScreen::left, this, &MainWindow::leaveStartScreen);
    connect(&m_workspace.store(), &SettingsStore::changed, m_start, [this](const Settings& before) {
        Settings now = m_workspace.settings();
        now.device = before.device;
        if (now != before)
            leaveStartScreen();
    });
    connect(&m_workspace.notices(), &Notices::changed, m_start, [this] {
        // A file that did not open has its message there.
        if (m_workspace.notices().current().contains(Topic::Action))
            leaveStartScreen();
    });
    connect(&m_lessons, &LessonPlayer::stepChanged, m_start, [this] { leaveStartScreen(); });
    connect(m_tabs, &QTabBar::currentChanged, m_start, [this] { leaveStartScreen(); });
}

void MainWindow::leaveStartScreen() {
    if (!m_start)
        return;
    m_screens->setCurrentIndex(0);
    std::exchange(m_start, nullptr)->deleteLater();
}

void MainWindow::addPage(const QString& name, const QString& title, Page* page) {
    page->setObjectName("page-" + name);
    // The window must fit the screen at any size of type, whatever a page would like.
    page->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    const int index = m_pages->addWidget(page);
    m_tabs->setTabData(m_tabs->addTab(title), name);
    m_menus->addPage(title, [this, name] { showPage(name); });
    const auto showWithPage = [this, index](QWidget* part) {
        part->setVisible(index == m_tabs->currentIndex());
        connect(m_tabs, &QTabBar::currentChanged, part, [part, index](int front) { part->setVisible(front == index); });
    };
    if (SettingsForm* panel = page->makeSidePanel())
        showWithPage(m_sideBar->addPageSection(name, title, panel));
    if (QWidget* control = page->makeHeaderControl()) {
        m_header->addWidget(control);
        showWithPage(control);
    }
}

Page* MainWindow::page(int index) const {
    return static_cast<Page*>(m_pages->widget(index));
}

void MainWindow::showPage(const QString& name) {
    int index = m_tabs->count() - 1;
    while (index > 0 && m_tabs->tabData(index) != name.section(':', 0, 0))
        --index;
    if (name.contains(':'))
        page(index)->showTopic(name.section(':', 1));
    m_tabs->setCurrentIndex(index);
}

QString MainWindow::pageName() const {
    return m_tabs->tabData(m_tabs->currentIndex()).toString();
}

bool MainWindow::takeFile(const QString& path) {
    if (hasLessonEnding(path.toStdString())) {
        m_lessons.openFile(path);
        return true;
    }
    for (int index = 0; index < m_pages->count(); ++index) {
        if (page(index)->takeFile(path)) {
            m_tabs->setCurrentIndex(index);
            return true;
        }
    }
    return false;
}

void MainWindow::followLesson() {
    if (const LessonStep* step = m_lessons.step()) {
        showPage(toQt(step->page));
        grid().setMaximised(std::nullopt);
        grid().resetZoom();
    }
}

void MainWindow::showTitle() {
    // Qt would take "[*]" in a file's name for its mark of unsaved changes, unless it is doubled.
    QString name = QFileInfo(toQt(m_workspace.settings().source.path)).fileName().replace("[*]", "[*][*]");
    if (m_workspace.settings().source.path == livePath)
        name = tr("Live");
    setWindowTitle(name.isEmpty() ? "FFT Explorer" : name + " – FFT Explorer");
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->source() == nullptr && Documents::canTake(*event->mimeData())) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    m_documents->take(*event->mimeData());
    // Never a move, after which the sender would delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!m_lessonEditor->mayQuit([this] { close(); }))
        return event->ignore();
    m_menus->presentAction()->setChecked(false);
    m_workspace.preferences().setValue("geometry", saveGeometry());
    m_sittings->keepNow();
    m_workspace.runner().cancel();
    QMainWindow::closeEvent(event);
}

} // namespace fftx

#include "shell/Documents.h"

#include "compare/OverlayFiles.h"
#include "controls/Dialogs.h"
#include "controls/PlainText.h"
#include "documents/Document.h"
#include "documents/FigureProject.h"
#include "documents/Fingerprint.h"
#include "documents/Lesson.h"
#include "documents/ProjectMigration.h"
#include "documents/ShownArrays.h"
#include "formats/Paths.h"
#include "formats/Save.h"
#include "settings/HostName.h"
#include "settings/SettingFields.h"
#include "shell/CodeConsent.h"
#include "state/AutomaticExcerpt.h"
#include "state/Edits.h"

#include <QDateTime>
#include <QDir>
#include <QMimeData>
#include <QPointer>

namespace fftx {
namespace {

constexpr int mostRecentFiles = 10;

QString projectFilter() {
    return Documents::tr("FFT Explorer projects (*%1)").arg(projectEnding.data());
}

QStringList openingFilters() {
    QStringList filters = dataFilters(Documents::tr("Data and projects"),
                                      QString("*%1 *%2").arg(projectEnding.data(), lessonEnding.data()));
    filters.insert(filters.size() - 1, projectFilter());
    return filters;
}

} // namespace

Documents::Documents(Workspace& workspace, PlotGrid& grid, QWidget* window)
    : m_workspace(workspace), m_grid(grid), m_window(window), m_watch(workspace) {
    connect(&workspace.store(), &SettingsStore::changed, this, [this] { m_pendingZoom.reset(); });
    connect(&workspace.live(), &LiveSession::frozen, this, [this](const std::string& path) {
        m_projectPath.clear();
        remember(pathToText(path));
    });
    connect(&workspace, &Workspace::locateRequested, this, &Documents::askToLocate);
    connect(&workspace.runner(), &JobRunner::statusChanged, this, [this] {
        if (m_pendingZoom && m_workspace.runner().isCurrent())
            m_grid.setZoom(*std::exchange(m_pendingZoom, std::nullopt));
    });
}

void Documents::openInitial() {
    const Settings given = m_workspace.settings();
    if (given.source.path.empty() || given.source.path == livePath) {
        m_workspace.startOnRememberedDevice();
        return;
    }
    const auto project = std::make_shared<std::optional<Project>>();
    m_workspace.doFileWork([project, path = given.source.path] { *project = readProject(path); },
                           [this, project, given] {
                               const QString path = pathToText(given.source.path);
                               remember(path);
                               if (!*project) {
                                   if (m_taker(path))
                                       showExampleInstead();
                                   m_workspace.opener().openInitial();
                                   m_workspace.startOnRememberedDevice();
                                   return;
                               }
                               // Settings on the command line win over the project's.
                               for (const auto& [name, text] : settingsToTexts(given)) {
                                   if (name == "file")
                                       continue;
                                   settingField(name).set((*project)->settings, text);
                                   std::erase_if((*project)->missing, [key = name](const MissingSetting& missing) {
                                       return missing.name == key;
                                   });
                               }
                               if (!(*project)->missing.empty())
                                   showExampleInstead();
                               openProject(**project, path);
                           });
}

void Documents::showExampleInstead() {
    m_workspace.edit({}, [](Settings& settings) { changeSource(settings, exampleSettings().source); });
    m_workspace.store().history().clear();
}

void Documents::askToOpen() {
    askForFiles(m_window, m_workspace.preferences(), tr("Open"), openingFilters(),
                [this](const QStringList& paths) { openSeveral(paths); });
}

void Documents::openSeveral(const QStringList& paths) {
    if (paths.size() == 1)
        return open(paths.front());
    const auto files = std::make_shared<std::vector<std::string>>();
    std::ranges::transform(paths, std::back_inserter(*files), pathFromText);
    m_workspace.doFileWork([files] { *files = withReadableFirst(*files); },
                           [this, files] {
                               QStringList others;
                               std::ranges::transform(*files, std::back_inserter(others), pathToText);
                               const QString first = others.takeFirst();
                               open(first, others);
                           });
}

void Documents::open(const QString& path, const QStringList& overlays) {
    const auto project = std::make_shared<std::optional<Project>>();
    m_workspace.doFileWork([project, path] { *project = readProject(pathFromText(path)); },
                           [this, project, path, overlays] {
                               remember(path);
                               if (*project) {
                                   openProject(**project, path, [this, overlays] { overlay(overlays); });
                               } else if (!m_taker(path)) {
                                   // A new set of runs takes the place of the last.
                                   if (!overlays.isEmpty())
                                       m_workspace.pin().removeIf(
                                           [](const PinEntry& entry) { return entry.pin.follows; });
                                   openData(path);
                                   overlay(overlays);
                               }
                           });
}

void Documents::overlay(const QStringList& paths) {
    if (!paths.isEmpty())
        overlayFiles(m_workspace, paths);
}

void Documents::openData(const QString& path) {
    const std::string absolute = absolutePathOf(pathFromText(path));
    const bool isOpenAlready = absolute == m_workspace.settings().source.path;
    m_projectPath.clear();
    m_workspace.opener().open(absolute, tr("Open %1").arg(withoutMnemonic(QFileInfo(path).fileName())));
    m_workspace.start();
    if (isOpenAlready)
        m_workspace.runner().reload();
}

void Documents::openProject(const Project& project, const QString& path, const std::function<void()>& then) {
    if (!project.missing.empty()) {
        askForMissing(project, path);
        return;
    }
    const std::function<void(bool)> answer = [this, project = project, path, then](bool mayRun) mutable {
        if (!mayRun) {
            project.settings.transform.pre.clear();
            project.settings.transform.post.clear();
            std::erase_if(project.pins, std::mem_fn(&Pin::runsCode));
        }
        applyProject(project, path);
        // Saving under the same name would drop the code from the file.
        if (!mayRun)
            m_projectPath.clear();
        if (then)
            then();
    };
    if (project.settings.transform.hasCustomCode() || std::ranges::any_of(project.pins, &Pin::runsCode))
        askForCodeConsent(m_window, project, answer);
    else
        answer(true);
}

Remedy Documents::transformingPicture(const QString& path) {
    return {tr("Transform the picture itself"), [this, path] { openData(path); }};
}

void Documents::askForMissing(const Project& project, const QString& path) {
    const MissingSetting& missing = project.missing.front();
    const auto goOnWith = [=, this](const std::string& text) {
        return [=, this] {
            Project settled = project;
            settingField(project.missing.front().name).set(settled.settings, text);
            settled.missing.erase(settled.missing.begin());
            openProject(settled, path);
        };
    };
    Notice notice{Severity::Warning, toQt(describeMissing(missing))};
    if (missing.isFile)
        notice.remedies.push_back({tr("Locate…"), [=, this] {
                                       askForFile(
                                           m_window, m_workspace.preferences(), {tr("Locate"), openingFilters()},
                                           [=, this](const QString& file) { locateMissing(project, path, file); });
                                   }});
    if (!missing.changedPath.empty())
        notice.remedies.push_back({tr("Use it as it is"), goOnWith(missing.changedPath)});
    if (missing.name != "file")
        notice.remedies.push_back({tr("Open without it"), goOnWith("")});
    if (!path.isEmpty() && !hasProjectEnding(path.toStdString()))
        notice.remedies.push_back(transformingPicture(path));
    // Another figure's notice may read the same, and its buttons would stay.
    m_workspace.notices().clear(Topic::Action);
    m_workspace.notices().post(Topic::Action, notice);
}

void Documents::locateMissing(const Project& project, const QString& path, const QString& located) {
    if (awaitsMigration(project)) {
        const auto migrated = std::make_shared<Project>(project);
        m_workspace.doFileWork([=] { migrateWithData(*migrated, pathFromText(located)); },
                               [=, this] { openProject(*migrated, path); });
        return;
    }
    const auto print = std::make_shared<Fingerprint>();
    m_workspace.doFileWork([=] { *print = fingerprintOf(pathFromText(located)); },
                           [=, this] {
                               Project settled = project;
                               MissingSetting& missing = settled.missing.front();
                               if (missing.fingerprint == print->publicHalf()) {
                                   settingField(missing.name).set(settled.settings, pathFromText(located));
                                   settled.missing.erase(settled.missing.begin());
                               } else {
                                   missing.changedPath = pathFromText(located);
                               }
                               openProject(settled, path);
                           });
}

void Documents::askToLocate(const std::string& settingName) {
    askForFile(m_window, m_workspace.preferences(), {tr("Locate"), openingFilters()}, [=, this](const QString& file) {
        const std::optional<Zoom> zoom = m_pendingZoom;
        m_workspace.edit(tr("Locate"), [&](Settings& settings) {
            if (const auto paths = pathsBySetting(settings); paths.contains(settingName))
                *paths.at(settingName) = pathFromText(file);
        });
        m_pendingZoom = zoom;
        // It may have been put back under its old name, which is no edit.
        if (m_workspace.runner().failure())
            m_workspace.runner().retry();
    });
}

void Documents::showProject(const Project& project, const QString& label) {
    emit m_workspace.leavingWork();
    m_workspace.opener().abandon();
    m_workspace.edit(label, [&](Settings& settings) {
        const DeviceSettings own = settings.device;
        settings = project.settings;
        settings.device = keepingHost(settings.device, own);
    });
    // Otherwise the pins stay, so that one project can be compared with another.
    if (!project.pins.empty())
        m_workspace.pin().replace(project.pins);
    m_pendingZoom = zoomOf(project);
    if (m_workspace.runner().isCurrent() && m_workspace.outcome().exists())
        m_grid.setZoom(*std::exchange(m_pendingZoom, std::nullopt));
}

void Documents::applyProject(const Project& project, const QString& path) {
    const bool isFirst = !m_workspace.isStarted();
    emit aboutToOpenProject(project);
    showProject(project, tr("Open project"));
    if (isFirst)
        m_workspace.store().history().clear();
    emit projectOpened();

    const bool isFigure = !path.isEmpty() && !hasProjectEnding(path.toStdString());
    m_projectPath = isFigure ? QString() : path;
    if (!isFigure)
        return;
    if (!project.settings.view.plots.empty())
        emit spectrumFigureOpened();
    const QString text = project.lacksPin
                             ? tr("This figure's settings are restored, but its pinned result is not on this computer.")
                             : tr("This figure holds its settings, which are now restored.");
    m_workspace.notices().post(
        Topic::Action, {project.lacksPin ? Severity::Warning : Severity::Note, text, {transformingPicture(path)}});
}

bool Documents::canTake(const QMimeData& data) {
    return !localFilesIn(data).isEmpty() || data.hasImage() || (data.hasText() && !data.hasUrls());
}

void Documents::take(const QMimeData& data) {
    // A spreadsheet offers its cells both as text and as a picture; the numbers are what is meant.
    const bool isTable = data.hasText() && !data.hasUrls() && (!data.hasImage() || data.text().count('\n') > 1);
    if (const QStringList paths = localFilesIn(data); !paths.isEmpty()) {
        openSeveral(paths);
    } else if (isTable) {
        openPasted(".txt", [text = data.text()](QIODevice& file) { file.write(text.toUtf8()); });
    } else if (data.hasImage()) {
        openPasted(".png", [image = qvariant_cast<QImage>(data.imageData())](QIODevice& file) {
            if (!image.save(&file, "png"))
                throw Error(ErrorCode::BadData, "The pasted image is empty.", "Copy it again.");
        });
    } else {
        m_workspace.report(Error(ErrorCode::BadData, "There is nothing to paste.",
                                 "Copy an image, a table of numbers or a file first."));
    }
}

void Documents::openPasted(const QString& ending, std::function<void(QIODevice&)> write) {
    // As a lasting file, pasted data works with undo, projects and copied commands like any other.
    const QDir folder(toQt(userDataFolder("pasted")));
    const QString path =
        folder.filePath(QDateTime::currentDateTime().toString("'pasted-'yyyyMMdd-HHmmss-zzz") + ending);
    m_workspace.doFileWork(
        [folder = folder.path(), path, write = std::move(write)] {
            QDir().mkpath(folder);
            writeAtomically(path.toStdString(), write);
        },
        [this, path] {
            remember(path);
            openData(path);
        });
}

Project Documents::currentProject() const {
    // Like the project's own data, a file that follows is only named.
    std::vector<Pin> pins = m_workspace.pin().stored();
    for (Pin& pin : pins) {
        if (!pin.follows)
            continue;
        pin.settings = followedBy({}, pin.settings.source.path);
        pin.result.reset();
    }
    if (m_workspace.settings().source.path == livePath)
        return projectOf(m_workspace.live().lastStillSettings().value_or(exampleSettings()), {}, pins);
    return projectOf(settingsWithExcerpt(m_workspace), m_pendingZoom.value_or(m_grid.figure().zoom), pins);
}

void Documents::askToSaveProject() {
    if (m_workspace.settings().source.path == livePath)
        return m_workspace.live().freeze([self = QPointer(this)] { self ? self->askToSaveProject() : void(); });
    const QString name =
        m_projectPath.isEmpty() ? fileStem(m_workspace.settings()) + projectEnding.data() : m_projectPath;
    askForFile(m_window, m_workspace.preferences(), {tr("Save project"), {projectFilter()}, name},
               [this](const QString& path) {
                   if (!hasProjectEnding(path.toStdString())) {
                       m_workspace.report(Error(ErrorCode::Usage,
                                                "A project's name must end in " + std::string(projectEnding) + ".",
                                                "Save it again under such a name."));
                       return;
                   }
                   m_workspace.doFileWork(
                       [file = path.toStdString(), project = currentProject()] {
                           saveProject(file, withShownArraysKept(project, file));
                       },
                       [this, path] {
                           m_projectPath = path;
                           remember(path);
                           m_workspace.notices().announce(tr("Saved %1").arg(path));
                           emit projectSaved();
                       });
               });
}

QStringList Documents::recentFiles() const {
    return m_workspace.preferences().value("recent").toStringList();
}

void Documents::remember(const QString& path) {
    m_workspace.preferences().prepend("recent", QFileInfo(path).absoluteFilePath(), mostRecentFiles);
}

} // namespace fftx

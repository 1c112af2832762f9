#include "shell/FileWatch.h"

#include "live/Following.h"

#include <QFileInfo>

namespace fftx {
namespace {

/// A program that writes a file does so in many steps.
constexpr std::chrono::milliseconds fileSettlingTime{300};
constexpr std::chrono::milliseconds timeBetweenLooks{500};
/// After this long with no change, a file is no longer being written.
constexpr std::chrono::seconds writersSilence{3};

} // namespace

FileWatch::FileWatch(Workspace& workspace)
    : m_workspace(workspace), m_settling(fileSettlingTime, [this] { reload(); }),
      m_look(timeBetweenLooks, [this] { lookForGrowth(); }), m_silence(writersSilence,
                                                                       [this] {
                                                                           m_size.reset();
                                                                           m_workspace.live().stopFollowing();
                                                                       }),
      m_overlaySettling(fileSettlingTime, [this] { rereadOverlays(); }) {
    connect(&workspace.pin(), &Pins::changed, this, &FileWatch::watchOverlays);
    connect(&m_overlayWatcher, &QFileSystemWatcher::fileChanged, this, [this](const QString& path) {
        m_changedOverlays.insert(path.toStdString());
        m_overlaySettling.start();
    });
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &FileWatch::noteChange);
    connect(&workspace.store(), &SettingsStore::changed, this, [this](const Settings& before) {
        const Settings& now = m_workspace.settings();
        if (now.source.path != before.source.path || now.userDataPath != before.userDataPath)
            startAfresh();
    });
    watch();
}

void FileWatch::setOn(bool isOn) {
    m_workspace.preferences().setValue("reload", isOn);
    m_workspace.live().stopFollowing();
    startAfresh();
    watchOverlays();
}

void FileWatch::watchOverlays() {
    QStringList stale = m_overlayWatcher.files();
    for (const PinEntry& entry : m_workspace.pin().entries()) {
        const QString path = QString::fromStdString(entry.pin.settings.source.path);
        if (entry.pin.follows && isOn() && !stale.removeOne(path) && QFileInfo::exists(path))
            m_overlayWatcher.addPath(path);
    }
    if (!stale.isEmpty())
        m_overlayWatcher.removePaths(stale);
}

void FileWatch::rereadOverlays() {
    watchOverlays();
    for (const std::string& path : std::exchange(m_changedOverlays, {}))
        m_workspace.pin().reread(path);
}

void FileWatch::startAfresh() {
    m_settling.stop();
    m_look.stop();
    m_size.reset();
    // It may be a file that was followed, whose writer has finished since.
    if (m_workspace.live().isShown())
        m_silence.start();
    watch();
}

void FileWatch::watch() {
    if (!m_watcher.files().isEmpty())
        m_watcher.removePaths(m_watcher.files());
    for (const std::string& path : {m_workspace.settings().source.path, m_workspace.settings().userDataPath}) {
        if (!path.empty() && path != livePath && isOn())
            m_watcher.addPath(QString::fromStdString(path));
    }
}

void FileWatch::noteChange() {
    m_settling.start();
    m_silence.start();
    if (!m_look.isActive())
        m_look.start();
}

void FileWatch::lookForGrowth() {
    LiveSession& live = m_workspace.live();
    if (!live.isOn())
        live.stopFollowing();
    const Index size = QFileInfo(QString::fromStdString(m_workspace.settings().source.path)).size();
    const Index growth = size - std::exchange(m_size, size).value_or(size);
    const auto& info = m_workspace.draft().info;
    if (growth <= 0 || (info && !growsByAppending(*info)) || live.followFile(growth))
        return;
    // A file that takes long to read is read no more often than that.
    if (m_settling.isActive() && m_workspace.runner().state() != RunState::Working)
        reload();
}

void FileWatch::reload() {
    // A file that was replaced, not rewritten, has dropped out of the watcher.
    watch();
    if (!m_workspace.live().isShown())
        m_workspace.runner().reload();
}

} // namespace fftx

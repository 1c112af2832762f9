#pragma once

#include "state/Delay.h"
#include "state/Workspace.h"

#include <QFileSystemWatcher>

#include <set>

namespace fftx {

/// Keeps the window up with its files. One that is rewritten is read once its writer has finished; one that grows is
/// followed live, or else read again twice a second.
class FileWatch : public QObject {
    Q_OBJECT

public:
    explicit FileWatch(Workspace& workspace);

    bool isOn() const { return m_workspace.preferences().value("reload", true).toBool(); }
    void setOn(bool isOn);

private:
    void startAfresh();
    void watch();
    void noteChange();
    void lookForGrowth();
    void reload();
    void watchOverlays();
    void rereadOverlays();

    Workspace& m_workspace;
    QFileSystemWatcher m_watcher;
    /// At the last look, if that was a moment ago.
    std::optional<Index> m_size;
    Delay m_settling;
    Delay m_look;
    Delay m_silence;

    QFileSystemWatcher m_overlayWatcher;
    std::set<std::string> m_changedOverlays;
    Delay m_overlaySettling;
};

} // namespace fftx

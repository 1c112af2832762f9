#pragma once

#include "lessons/LessonPlayer.h"
#include "state/Delay.h"

#include <QFileSystemWatcher>

namespace fftx {

/// Keeps the player's lesson and its file together: it notices changes on disk, and saves without overwriting one.
class LessonFile : public QObject {
    Q_OBJECT

public:
    using Then = std::function<void()>;

    LessonFile(Workspace& workspace, LessonPlayer& player, QWidget& window);

    /// The player has another lesson, or none. One that is not `isKept` is nowhere but in this window.
    void startAfresh(bool isKept = true);
    bool isModified() const { return m_player.lesson() != m_kept; }

    /// `then` runs once the lesson is safely in its file, and otherwise never.
    void save(const Then& then = {});
    void saveAs(const Then& then = {});
    /// Runs `then`, which must leave the lesson, at once if nothing is unsaved. Otherwise it asks first.
    void settle(const Then& then);
    /// The first answer is the default one. Cancel is added.
    void ask(const char* name, const QString& text, const std::vector<Remedy>& answers);

signals:
    /// The player should be given this one.
    void superseded(const fftx::Lesson& lesson, const QString& label);
    /// The edits were saved or given up.
    void settled();

private:
    void watch();
    void reload(bool displacesEdits);
    void saveWithData(const QString& path, const Then& then);
    void write(const QString& path, bool overwrites, const Then& then);
    /// As Workspace::doFileWork(), but `then` is dropped if another lesson has been opened meanwhile.
    void doWork(std::function<void()> work, const Then& then);

    Workspace& m_workspace;
    LessonPlayer& m_player;
    QWidget& m_window;
    /// The lesson when it was last opened or saved, and what its file gave then. They may differ in spelling.
    Lesson m_kept;
    Lesson m_onDisk;
    int m_generation = 0;
    bool m_hasComplained = false;
    QFileSystemWatcher m_watcher;
    Delay m_settling;
};

} // namespace fftx

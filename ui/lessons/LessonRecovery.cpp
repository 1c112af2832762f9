#include "lessons/LessonRecovery.h"

#include "documents/Document.h"
#include "state/Workspace.h"

#include <QDir>
#include <QLockFile>
#include <QUuid>

namespace fftx {

/// Only the thread of the file work touches its file and its lock.
struct LessonRecovery::Copy {
    explicit Copy(const QString& path) : path(path), lock(path + ".lock") {
        // A lock goes stale when its process ends, never by age.
        lock.setStaleLockTime(0);
    }

    QString path;
    QLockFile lock;
    /// Of one that was found.
    Lesson lesson;
};

QString lessonRecoveryFolder() {
    return QString::fromStdString(userDataFolder("unsaved-lessons"));
}

LessonRecovery::LessonRecovery(Workspace& workspace)
    : m_workspace(workspace), m_pause(std::chrono::seconds(1), [this] { write(); }) {
    search();
}

LessonRecovery::~LessonRecovery() {
    write();
}

void LessonRecovery::keep(const Lesson& lesson) {
    m_unwritten = lesson;
    // Not started anew, or steady typing would never be kept.
    if (!m_pause.isActive())
        m_pause.start();
}

void LessonRecovery::write() {
    if (!m_unwritten)
        return;
    if (!m_own)
        m_own = std::make_shared<Copy>(lessonRecoveryFolder() + '/' + QUuid::createUuid().toString(QUuid::Id128) +
                                       lessonEnding.data());
    m_workspace.doFileWork(
        [copy = m_own, lesson = *std::exchange(m_unwritten, {})] {
            QDir().mkpath(lessonRecoveryFolder());
            QFile::setPermissions(lessonRecoveryFolder(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
            if (!copy->lock.isLocked())
                copy->lock.tryLock();
            try {
                saveLesson(copy->path.toStdString(), lesson);
            } catch (const Error& error) {
                throw Error(error.code(),
                            "No copy of the unsaved lesson can be kept, so save it yourself. " + error.problem());
            }
        },
        {});
}

void LessonRecovery::forget() {
    m_unwritten.reset();
    m_pause.stop();
    if (m_own)
        m_workspace.doFileWork([copy = std::exchange(m_own, {})] { QFile::remove(copy->path); }, {});
}

const Lesson* LessonRecovery::found() const {
    return m_found ? &m_found->lesson : nullptr;
}

void LessonRecovery::adoptFound() {
    forget();
    m_own = std::exchange(m_found, {});
    search();
}

void LessonRecovery::discardFound() {
    if (m_found)
        m_workspace.doFileWork([copy = std::exchange(m_found, {})] { QFile::remove(copy->path); }, {});
    search();
}

void LessonRecovery::search() {
    const auto found = std::make_shared<std::shared_ptr<Copy>>();
    const auto look = [found] {
        const QDir folder(lessonRecoveryFolder());
        for (const QFileInfo& file :
             folder.entryInfoList({QString("*") + lessonEnding.data()}, QDir::Files, QDir::Time)) {
            auto copy = std::make_shared<Copy>(file.filePath());
            if (!copy->lock.tryLock())
                continue;
            try {
                copy->lesson = readLesson(copy->path.toStdString());
            } catch (const Error&) {
                continue; // It may be a newer version's, and stays for that.
            }
            *found = std::move(copy);
            return;
        }
    };
    m_workspace.doFileWork(look, [this, found] {
        m_found = *found;
        emit foundChanged();
    });
}

} // namespace fftx

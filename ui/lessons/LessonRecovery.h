#pragma once

#include "documents/Lesson.h"
#include "state/Delay.h"

#include <QObject>

#include <memory>

namespace fftx {

class Workspace;

/// Keeps a copy of a lesson's unsaved edits, and finds the copies that a program left when it ended unexpectedly.
class LessonRecovery : public QObject {
    Q_OBJECT

public:
    explicit LessonRecovery(Workspace& workspace);
    ~LessonRecovery() override;

    /// The copy follows within a second.
    void keep(const Lesson& lesson);
    void forget();

    /// The newest that was left behind; null for none.
    const Lesson* found() const;
    /// That one becomes this window's own copy, and so stays on disk until forget().
    void adoptFound();
    void discardFound();

signals:
    void foundChanged();

private:
    struct Copy;
    void write();
    void search();

    Workspace& m_workspace;
    std::optional<Lesson> m_unwritten;
    std::shared_ptr<Copy> m_own;
    std::shared_ptr<Copy> m_found;
    Delay m_pause;
};

QString lessonRecoveryFolder();

} // namespace fftx

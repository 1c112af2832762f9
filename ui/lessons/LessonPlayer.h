#pragma once

#include "documents/Lesson.h"
#include "state/Workspace.h"

namespace fftx {

/// Walks the workspace through a lesson. Each step is an ordinary edit, so every control and undo go on working.
class LessonPlayer : public QObject {
    Q_OBJECT

public:
    explicit LessonPlayer(Workspace& workspace);

    void open(Lesson lesson);
    /// One of builtInLessons(), from whose ends the steps lead on to its neighbours.
    void openBuiltIn(std::size_t place, int index = 0);
    void openFile(const QString& path);
    void close();
    /// Ignores a step that the lesson lacks. The current one is put back as it was written.
    void showStep(int index);
    /// By 1 or -1, into the neighbour() if need be.
    void advance(int direction);
    bool canAdvance(int direction) const;
    /// The lesson of the course that lies one step in this direction; null within a lesson, or at the course's end.
    const Lesson* neighbour(int direction) const;

    /// Null while no lesson is open.
    const LessonStep* step() const { return m_lesson.steps.empty() ? nullptr : &m_lesson.steps.at(m_index); }
    const Lesson& lesson() const { return m_lesson; }
    int index() const { return m_index; }

signals:
    /// Also as a lesson opens or closes. The settings and the pin are still untouched.
    void aboutToChangeStep();
    /// Whoever kept what was there before the lesson puts it back.
    void closed();
    void stepChanged();

private:
    void leaveStep();
    void enterStep();
    Settings onOwnDevice(Settings settings) const;

    Workspace& m_workspace;
    Lesson m_lesson;
    int m_index = 0;
    /// The user's own choice, for the steps that name no library.
    DeviceSettings m_ownDevice;
    std::optional<std::size_t> m_placeInCourse;
};

} // namespace fftx

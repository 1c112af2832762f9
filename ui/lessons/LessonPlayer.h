#pragma once

#include "documents/Lesson.h"
#include "state/Workspace.h"

namespace fftx {

/// Walks the workspace through a lesson. Each step is an ordinary edit, so every control and undo go on working.
class LessonPlayer : public QObject {
    Q_OBJECT

public:
    explicit LessonPlayer(Workspace& workspace);

    /// Asked before the lesson is closed or another is opened. It calls `proceed`, now or later, unless that is not to
    /// be.
    using Guard = std::function<void(const std::function<void()>& proceed)>;
    void setGuard(Guard guard) { m_guard = std::move(guard); }

    void open(Lesson lesson, const QString& path = {});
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
    /// Swaps in an edited lesson. Unless it `appliesStep`, the view stays as it is.
    void replace(Lesson lesson, int index, bool appliesStep);

    /// The lesson's file; empty if it has none.
    const QString& path() const { return m_path; }
    void setPath(QString path) { m_path = std::move(path); }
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
    /// In place of stepChanged(), where only the words or the controls are others.
    void replaced();

private:
    void leaveStep();
    void enterStep();
    Settings onThisComputer(Settings settings) const;
    void noteLocatedFile(const Settings& before);

    Workspace& m_workspace;
    Lesson m_lesson;
    QString m_path;
    Guard m_guard = [](const std::function<void()>& proceed) { proceed(); };
    int m_index = 0;
    /// The user's own choice, for the steps that name no library.
    DeviceSettings m_ownDevice;
    /// What the step set, and so no choice of the user's.
    DeviceSettings m_stepsDevice;
    /// Where the user found files that a lesson names, for its other steps.
    std::map<std::string, std::string> m_locatedFiles;
    std::optional<std::size_t> m_placeInCourse;
};

} // namespace fftx

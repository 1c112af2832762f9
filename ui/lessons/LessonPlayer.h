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
    void openFile(const QString& path);
    void close();
    /// Ignores a step that the lesson lacks. The current one is put back as it was written.
    void showStep(int index);

    /// Null while no lesson is open.
    const LessonStep* step() const { return m_lesson.steps.empty() ? nullptr : &m_lesson.steps.at(m_index); }
    const Lesson& lesson() const { return m_lesson; }
    int index() const { return m_index; }
    /// The step's comparison is running, ahead of the step itself.
    bool isPreparing() const { return m_awaitedPin.has_value(); }

signals:
    /// Also as a lesson opens or closes. The settings and the pin are still untouched.
    void aboutToChangeStep();
    /// Whoever kept what was there before the lesson puts it back.
    void closed();
    void stepChanged();
    void preparingChanged();

private:
    void leaveStep();
    void enterStep();
    void apply(Settings settings);
    void followRunner();

    Workspace& m_workspace;
    Lesson m_lesson;
    int m_index = 0;
    /// The user's own choice, for the steps that name no library.
    DeviceSettings m_ownDevice;
    std::optional<Settings> m_awaitedPin;
};

} // namespace fftx

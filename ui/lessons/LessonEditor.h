#pragma once

#include "lessons/LessonFile.h"
#include "lessons/LessonRecovery.h"
#include "lessons/StepFromView.h"

class QDockWidget;
class QMainWindow;
class QScrollArea;

namespace fftx {

class LessonPanel;
struct PointedControl;

/// Writes lessons in the window. The lesson being edited is the player's own, so the bar shows it as a class will see
/// it.
class LessonEditor : public QObject {
    Q_OBJECT

public:
    struct Parts {
        QMainWindow& window;
        Workspace& workspace;
        LessonPlayer& player;
        QScrollArea& sideBar;
        std::function<FrontPage()> frontPage;
    };
    explicit LessonEditor(Parts parts);
    ~LessonEditor() override;

    /// For the Lessons menu.
    const QList<QAction*>& actions() const { return m_actions; }
    QWidget* dock() const;
    bool isEditing() const;
    /// False if there are unsaved changes. It then asks, and calls `retry` unless the author wants to stay.
    bool mayQuit(const std::function<void()>& retry);

    // The rest is for the panel. Each edit is one step of history().
    const Parts& parts() const { return m_parts; }
    LessonFile& file() { return m_file; }
    QUndoStack& history() { return m_history; }
    void save();
    void saveAs();
    void setTitle(const QString& title);
    void addStep();
    void updateStep();
    void removeStep();
    void moveStep(int by);
    /// Edits of one step with the same label make one step of history if they are `isTyping`.
    void editStep(const QString& label, const std::function<void(LessonStep&)>& edit, bool isTyping = false);
    void addControl(const PointedControl& pointed);
    void setControl(std::size_t index, const LessonControl& control);
    void removeControl(std::size_t index);
    /// Whether updateStep() would change what the step shows.
    bool hasViewMoved() const;

signals:
    /// The lesson, the step or whether it is saved.
    void changed();
    /// What the last edit could not keep, or why it was not made.
    void noted(const QString& text);
    void wantsSideBar();

private:
    class Edit;

    void addActions();
    void newLesson();
    void startUnsaved(const Lesson& lesson, bool wasRecovered);
    void showPanel();
    void finishTyping();
    /// Asks first, if the view on screen is not what the step would save.
    void settleView(const std::function<void()>& then);
    void offerRecovery();
    CapturedStep capture(const LessonStep& base) const;
    void change(const QString& label, Lesson lesson, int index, bool isTyping = false);
    void show(const Lesson& lesson, int index);
    void noteChange();

    Parts m_parts;
    LessonFile m_file;
    LessonRecovery m_recovery;
    QUndoStack m_history;
    QList<QAction*> m_actions;
    std::unique_ptr<QDockWidget> m_dock;
    /// Made when it is first wanted.
    LessonPanel* m_panel = nullptr;
};

} // namespace fftx

#pragma once

#include "state/Delay.h"

#include <QPointer>
#include <QScrollArea>

class QCheckBox;
class QLayout;
class QLineEdit;
class QListWidget;
class QPushButton;
class QToolButton;

namespace fftx {

class ControlPointer;
class LessonControlRow;
class LessonEditor;
class LessonTextEdit;
class TextLabel;

/// The editor's column: the title, the steps, and the text and controls of the step on show.
class LessonPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit LessonPanel(LessonEditor& editor);
    ~LessonPanel() override;

    QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;

private:
    QLayout* makeSteps();
    QLayout* makeText();
    QLayout* makeControls();
    QLayout* makeSaving();
    void takePointed(QWidget* control);
    void showNote(const QString& text);
    void showLesson();
    void showStep();
    void showWhetherViewMoved();

    LessonEditor& m_editor;
    QLineEdit* m_title = nullptr;
    QListWidget* m_steps = nullptr;
    QToolButton* m_up = nullptr;
    QToolButton* m_down = nullptr;
    QToolButton* m_remove = nullptr;
    LessonTextEdit* m_text = nullptr;
    /// The step whose text is in the field, and that text as the step has it.
    std::pair<int, std::string> m_shownText;
    std::vector<LessonControlRow*> m_rows;
    QPushButton* m_point = nullptr;
    /// It belongs to the side bar.
    QPointer<ControlPointer> m_pointer;
    QCheckBox* m_measurements = nullptr;
    TextLabel* m_note = nullptr;
    TextLabel* m_moved = nullptr;
    TextLabel* m_state = nullptr;
    Delay m_viewCheck;
};

} // namespace fftx

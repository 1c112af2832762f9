#pragma once

#include "controls/PlainText.h"
#include "lessons/LessonPlayer.h"

class QHBoxLayout;
class QToolButton;

namespace fftx {

/// The step's text and its controls, above the plots. Hidden while no lesson is open.
class LessonBar : public QWidget {
    Q_OBJECT

public:
    /// `present` becomes a button.
    LessonBar(Workspace& workspace, LessonPlayer& player, QAction* present);

    /// Moves a slider by a visible amount, or a list by one entry. `direction` is 1 or -1.
    void nudgeControl(std::size_t index, int direction);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLayout* makeNavigation(QAction* present);
    void showStep();
    QWidget* makeControls(const LessonStep& step);

    Workspace& m_workspace;
    LessonPlayer& m_player;
    TextLabel* m_title = new TextLabel;
    QLabel* m_text = new QLabel;
    QToolButton* m_back = nullptr;
    QToolButton* m_next = nullptr;
    QHBoxLayout* m_body;
    QWidget* m_form = nullptr;
    std::vector<QWidget*> m_controls;
};

} // namespace fftx

#pragma once

#include "controls/ChoiceBox.h"
#include "controls/PlainText.h"
#include "state/Workspace.h"

class QMenu;
class QToolButton;

namespace fftx {

/// Offers the audio inputs, which it looks for each time that it opens.
QMenu* makeLiveMenu(Workspace& workspace, QWidget* parent);

/// Says what is being heard and how much of it is dropped, and freezes it.
class LiveBar : public QWidget {
    Q_OBJECT

public:
    /// `freeze` also resumes, and is named here for what it would do.
    LiveBar(LiveSession& live, QAction* freeze);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showSession();
    QString details() const;

    LiveSession& m_live;
    QAction* m_freeze;
    TextLabel* m_lamp = new TextLabel;
    TextLabel* m_name = new TextLabel;
    TextLabel* m_dropped = new TextLabel;
    ChoiceBox* m_averaging = new ChoiceBox;
    QToolButton* m_reset = nullptr;
    QToolButton* m_start = nullptr;
    QToolButton* m_stop = nullptr;
};

} // namespace fftx

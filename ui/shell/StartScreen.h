#pragma once

#include "state/Workspace.h"

#include <QWidget>

class QMenu;

namespace fftx {

/// The ways to begin: a file, the microphone, a lesson, or one of the examples.
class StartScreen : public QWidget {
    Q_OBJECT

public:
    StartScreen(Workspace& workspace, QAction* open, QMenu* live, QMenu* lessons);

signals:
    /// The user has chosen an example, or to go on with what is there.
    void left();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QLayout* makeExamples(Workspace& workspace);

    Lane m_pictures;
};

} // namespace fftx

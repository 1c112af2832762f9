#pragma once

#include "controls/PlainText.h"
#include "state/Delay.h"
#include "state/Workspace.h"

#include <QElapsedTimer>
#include <QTimer>

class QProgressBar;
class QToolButton;

namespace fftx {

/// The bottom line: the value under the cursor and, once work has lasted a moment, its progress and Cancel.
class StatusLine : public QWidget {
    Q_OBJECT

public:
    explicit StatusLine(Workspace& workspace);

    void setReadout(const QString& text);

private:
    void followRunner();
    void showProgress();

    JobRunner& m_runner;
    const LiveSession& m_live;
    TextLabel* m_readout = new TextLabel;
    TextLabel* m_activity = new TextLabel(Tone::Muted);
    QProgressBar* m_bar;
    QToolButton* m_button;
    QElapsedTimer m_busySince;
    QTimer m_tick;
    Delay m_announcement;
};

} // namespace fftx

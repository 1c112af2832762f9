#pragma once

#include "signal/Sound.h"
#include "state/Workspace.h"

#include <QProcess>
#include <QPushButton>

namespace fftx {

/// Plays a sound, and stays down until it ends or is pressed again.
class SoundButton : public QPushButton {
    Q_OBJECT

public:
    /// Runs off the GUI thread, so it holds copies of what it needs.
    using SoundMaker = std::function<Sound()>;

    /// `prepare` runs on the GUI thread at each press, and may throw Error.
    SoundButton(Workspace& workspace, const QString& text, std::function<SoundMaker()> prepare);
    ~SoundButton() override;

private:
    void start();
    void play(const Sound& sound);

    Workspace& m_workspace;
    std::function<SoundMaker()> m_prepare;
    Lane m_lane;
    QProcess m_player;
};

} // namespace fftx

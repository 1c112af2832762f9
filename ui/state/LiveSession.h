#pragma once

#include "live/AudioInputs.h"
#include "live/LiveRun.h"
#include "state/Delay.h"
#include "state/Lane.h"
#include "state/Outcome.h"

namespace fftx {

class Workspace;

/// As SourceSettings::path in the window: whichever pipe or audio input the user has turned on. It names none itself,
/// so no settings can turn one on, wherever they come from.
inline constexpr std::string_view livePath = "-";

/// The window's live input. While the settings name it, its pictures take the place of the runner's.
class LiveSession : public QObject {
    Q_OBJECT

public:
    explicit LiveSession(Workspace& workspace);

    /// The pipe is read from now until it or the window closes, whatever is shown, so that its writer never waits.
    /// `source` says how to read it.
    void openPipe(LiveOrigin origin, const SourceSettings& source);
    bool hasOpenPipe() const { return m_pipe && !m_pipe->input->hasEnded(); }
    void showPipe() { show(m_pipe); }
    /// The input is on only while it is shown.
    void listen(const AudioInputInfo& audio);
    /// Follows the open file, if it has grown enough for that and the settings allow. It is no step to undo.
    bool followFile(Index newBytes);
    void stopFollowing();

    /// Opens the last seconds as a file of their own, and pins the held maximum. `then` runs once the settings name it.
    void freeze(const std::function<void()>& then = {});
    void resume() { show(m_heard); }
    /// Lets go of the input. What was seen stays.
    void stop();
    void setAveraging(double seconds);
    void restart();
    /// Off the page that shows it, the device is left to others.
    void setWatched(bool isWatched);

    /// To be told of every change. Returns isShown().
    bool followSettings();
    bool isShown() const { return m_isShown; }
    bool isFrozen() const;
    bool canFreeze() const { return m_isShown && lastSeen().capture; }
    /// It is on, but has brought no new picture for a while.
    bool isStalled() const { return m_isStalled; }
    bool isOn() const { return m_heard && !m_heard->isStopped && !m_heard->input->hasEnded(); }
    bool canResume() const { return m_heard && (isOn() ? !m_isShown : m_heard->audio.has_value()); }
    /// Null before the first.
    const LiveInput* input() const { return m_heard ? m_heard->input.get() : nullptr; }
    double averaging() const { return m_averaging; }
    const LiveState& state() const { return m_state; }
    const Draft& draft() const { return m_draft; }
    /// What was open before; they stand in for the live settings in files that must open later.
    const std::optional<Settings>& lastStillSettings() const { return m_lastStill; }

signals:
    void wantsToBeSeen();
    void changed();
    void draftChanged();
    void pictureReady(const fftx::Result& result);
    void frozen(const std::string& path);

private:
    struct Heard {
        std::shared_ptr<LiveInput> input;
        /// As they were when it was last shown.
        Settings settings;
        std::optional<AudioInputInfo> audio;
        std::string frozenPath;
        /// What was on screen when it was turned on again, which may fail.
        LiveState seenBefore;
        bool hasRun = false;
        bool isStopped = false;
    };

    void show(const std::shared_ptr<Heard>& heard);
    void startRun();
    void takeState();
    void askDevice();
    void keepMaximum(const Result& live);
    const LiveState& lastSeen() const { return m_state.capture || !m_heard ? m_state : m_heard->seenBefore; }

    Workspace& m_workspace;
    std::shared_ptr<Heard> m_heard;
    std::shared_ptr<Heard> m_pipe;
    std::optional<Settings> m_lastStill;
    double m_averaging = 0.25;
    bool m_isShown = false;
    bool m_isWatched = true;
    bool m_isFreezing = false;
    bool m_isAsking = false;
    bool m_isStalled = false;
    Delay m_stall;

    std::shared_ptr<LiveRun> m_run;
    LiveState m_state;
    Draft m_draft;
    Lane m_lane;
};

} // namespace fftx

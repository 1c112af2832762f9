#pragma once

#include "live/LiveAnalysis.h"

namespace fftx {

/// How a live input stands.
struct LiveState {
    /// With the live defaults. These three are unset until the input's format is known.
    Settings settings;
    std::optional<SourceInfo> info;
    Result result;

    bool hasFrames = false;
    LiveCounts counts;
    /// Set once there is a picture.
    std::optional<LiveCapture> capture;
    /// Set if a device drew it, and not FFTW in this process.
    std::optional<RouteReport> route;
    /// Why the settings do not suit the input, or why FFTW goes on standing in for the device.
    std::optional<Error> problem;
    /// Set once the input has ended and all of it has been shown: what to tell the user.
    std::optional<std::string> ending;
};

/// Keeps a LiveAnalysis going at some 30 pictures a second. FFTW takes the steps, on one thread, until another thread
/// has the chosen device ready; so nothing is dropped while a plan compiles, or if a driver crashes.
/// Any thread may call it, and only the two that run wait for anything.
class LiveRun {
public:
    LiveRun(const std::shared_ptr<LiveInput>& input, LiveAnalysis::Start start)
        : m_input(input), m_analysis(input, start) {}

    void choose(const Settings& settings, double averagingSeconds);
    void restart();
    LiveState state();

    /// Returns only when it is asked to stop. It calls `announce` when state() has changed, and not again until that
    /// has been read.
    void runOnHost(const std::function<void()>& announce, const Progress& progress);
    /// Whether runOnDevice() has anything to do.
    bool wantsDevice() const;
    /// Takes steps for a moment, so that the pipeline's other users get their turns.
    void runOnDevice(Pipeline& pipeline, const Progress& progress);

private:
    using Clock = std::chrono::steady_clock;
    struct Choice {
        Settings settings;
        double averaging = 0;
        int restarts = 0;

        bool operator==(const Choice&) const = default;
    };
    /// What the device has made of some settings.
    struct Verdict {
        Settings settings;
        std::optional<RouteReport> route;
        std::optional<Error> failure;
    };

    /// Each needs m_turn. takeChoice() says whether the analysis can step.
    bool takeChoice();
    Clock::time_point takeStep(Pipeline& pipeline, bool isOnDevice, const Progress& progress);
    const Verdict* verdict() const;
    void publish(const std::optional<Error>& problem, bool isFinished);
    std::string endingText() const;

    std::shared_ptr<LiveInput> m_input;
    std::atomic<bool> m_isStopped = false;

    /// Held for a whole step.
    std::mutex m_turn;
    LiveAnalysis m_analysis;
    std::optional<Choice> m_taken;
    bool m_canStep = false;
    bool m_isFinished = false;
    std::optional<Verdict> m_verdict;
    Clock::time_point m_due;

    /// Held only for moments.
    mutable std::mutex m_mutex;
    Choice m_choice;
    LiveState m_state;
    enum class News { None, Fresh, Announced } m_news = News::None;
    bool m_wantsDevice = false;
};

} // namespace fftx

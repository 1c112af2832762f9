#pragma once

#include "scene/PinnedTrace.h"
#include "state/JobRunner.h"

namespace fftx {

struct PinnedResult;

/// The result that later ones are compared with.
class Pin : public QObject {
    Q_OBJECT

public:
    explicit Pin(JobRunner& runner);

    /// Pins the result on screen once it has its arrays, or lets go of the pinned one.
    void set(bool isOn);
    /// Pins `result`. Without one, it computes and times the settings on the worker, after the picture on screen.
    void restore(const Settings& settings, const std::shared_ptr<const PinnedResult>& result = {});

    bool isOn() const { return m_isOn; }
    const std::optional<Outcome>& outcome() const { return m_outcome; }
    /// What the plots draw.
    std::vector<PinnedTrace> traces() const;
    /// What restore() needs to bring it back. Known while it is being restored, too.
    std::optional<Settings> settings() const;
    /// Null until there is an outcome, and the same object for as long as nothing in it changes.
    const std::shared_ptr<const PinnedResult>& result() const { return m_result; }
    bool isRecomputed() const;

signals:
    void changed();
    /// result() is about to be let go of or replaced.
    void dropping();
    /// The pin is off again.
    void restoreFailed(const fftx::Settings& settings, const fftx::Error& error);

private:
    struct Restoring {
        Settings settings;
        /// The request on screen when the worker was last asked. Work that was stopped waits for another.
        std::uint64_t askedDuring = 0;
    };

    void take(const Outcome& outcome, bool isRecomputed);
    void followScreen();
    void continueRestoring();
    void askForResult();
    void askForTiming();
    void ask(WorkerLane::WorkerWork work, std::function<void()> then);

    JobRunner& m_runner;
    bool m_isOn = false;
    bool m_isAsking = false;
    std::optional<Outcome> m_outcome;
    std::shared_ptr<const PinnedResult> m_result;
    std::shared_ptr<Restoring> m_restoring;
};

} // namespace fftx

#pragma once

#include "state/JobRunner.h"

namespace fftx {

/// The result that later ones are compared with.
class Pin : public QObject {
    Q_OBJECT

public:
    explicit Pin(JobRunner& runner);

    /// Pins the result on screen once it has its arrays, or lets go of the pinned one.
    void set(bool isOn);
    /// Computes and times these settings on the worker, after the picture on screen, and pins their result.
    void restore(const Settings& settings);

    bool isOn() const { return m_isOn; }
    const std::optional<Outcome>& outcome() const { return m_outcome; }
    /// What restore() needs to bring it back. Known while it is being restored, too.
    std::optional<Settings> settings() const;

signals:
    void changed();
    /// The pin is off again.
    void restoreFailed(const fftx::Settings& settings, const fftx::Error& error);

private:
    struct Restoring {
        Settings settings;
        /// The request on screen when the worker was last asked. Work that was stopped waits for another.
        std::uint64_t askedDuring = 0;
    };

    void followScreen();
    void continueRestoring();
    void askForResult();
    void askForTiming();
    void ask(WorkerLane::WorkerWork work, std::function<void()> then);

    JobRunner& m_runner;
    bool m_isOn = false;
    bool m_isAsking = false;
    std::optional<Outcome> m_outcome;
    std::shared_ptr<Restoring> m_restoring;
};

} // namespace fftx

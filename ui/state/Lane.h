#pragma once

#include "core/Progress.h"

#include <QObject>

#include <chrono>
#include <deque>
#include <memory>
#include <optional>

namespace fftx {

/// A thread that runs tasks in order and reports back to the GUI thread. No method waits, not even the destructor:
/// the thread winds down by itself, and what it then reports goes nowhere.
class Lane : public QObject {
    Q_OBJECT

public:
    /// What a running task may use.
    struct Context {
        Progress progress;
        /// Runs a function on the GUI thread, if the lane still exists. Only such functions may touch its owner.
        std::function<void(std::function<void()>)> deliver;
    };
    using Work = std::function<void(const Context&)>;
    using Done = std::function<void(const std::optional<Error>& failure)>;

    /// Whether destroying the lane stops its tasks, or lets them finish, as saving must.
    enum class OnClose { Stop, Finish };

    /// `cleanUp` is the thread's last act.
    explicit Lane(OnClose onClose = OnClose::Stop, std::function<void()> cleanUp = {});
    ~Lane() override;

    /// `done` runs on the GUI thread, after everything that `work` delivered.
    void start(Work work, Done done);
    /// Asks the running task and the queued ones to stop.
    void stop();

    bool isBusy() const { return !m_pending.empty(); }
    /// The running task's latest report; empty if it has made none.
    const QString& activity() const { return m_activity; }
    double fraction() const { return m_fraction; }

    /// For the end of the program, once no window is left. Waits for lanes that must finish however long they take,
    /// and for the others no longer than `limit`. Returns whether all have ended.
    static bool waitForAll(std::chrono::milliseconds limit);

signals:
    void activityChanged();

private:
    struct Shared;
    struct Pending {
        std::stop_source stop;
        Done done;
    };

    void setActivity(const QString& activity, double fraction);
    void finish(const std::optional<Error>& failure);

    std::shared_ptr<Shared> m_shared;
    std::deque<Pending> m_pending;
    OnClose m_onClose;
    QString m_activity;
    double m_fraction = -1;
};

} // namespace fftx

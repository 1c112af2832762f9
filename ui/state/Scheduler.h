#pragma once

#include "state/Delay.h"
#include "state/WorkerLane.h"

#include <QPointer>

#include <list>

namespace fftx {

/// Shares one thread of this process and one worker among all that the window computes. Each runs one task at a time.
/// Clients are asked for a task only when it can start, so work that newer settings have overtaken is never begun.
class Scheduler : public QObject {
    Q_OBJECT

public:
    /// Only FFTW runs here: OpenCL stays out of this process.
    enum class Place { Here, Worker };

    /// Clients of one urgency take turns. Measurements wait until all else has been at rest for a moment.
    enum class Urgency { Picture, Question, Measurement };

    struct Task {
        WorkerLane::WorkerWork work;
        Lane::Done done;
        /// If this holds for a second, the task is stopped. A measurement is also obsolete once it was disturbed.
        std::function<bool()> isObsolete;
    };

    using Client = std::function<std::optional<Task>()>;

    explicit Scheduler(WorkerLane::PipelineFactory makeWorker = {});

    /// For as long as `owner` lives. Call advance() whenever the client may have a task.
    void addClient(QObject* owner, Place place, Urgency urgency, Client next);
    void advance();

    /// Runs on the worker once the pictures are there.
    void ask(Task task);

    /// Stops what is under way, and fails what was asked with ErrorCode::Cancelled.
    void cancel();

    /// Stops at once what `owner` has running in this process.
    void stopOwnTaskHere(const QObject* owner);

    /// The user has changed something that gives work.
    void disturb();
    bool isAtRest() const { return !m_rest.isActive(); }
    /// Whether such changes keep coming from a drag.
    bool isInDrag() const { return m_holds > 0 && !isAtRest(); }
    /// Whether one has come since the worker began its task. A timing that overlapped other work is worthless.
    bool wasDisturbed() const { return m_wasDisturbed; }

    /// While any holder is left, nothing is measured. For other work that would disturb a timing, or be disturbed.
    [[nodiscard]] std::shared_ptr<void> holdMeasurements();

    bool isBusy() const { return m_here.lane.isBusy() || m_worker.lane.isBusy(); }
    const WorkerLane& lane(Place place) const { return (place == Place::Here ? m_here : m_worker).lane; }
    /// The one whose activity the user is waiting for.
    const Lane& leadingLane() const { return m_here.lane.isBusy() ? m_here.lane : m_worker.lane; }

signals:
    void advanced();
    void cancelled();

private:
    struct Entry {
        QPointer<QObject> owner;
        Urgency urgency;
        Client next;
    };

    struct Station {
        explicit Station(WorkerLane::PipelineFactory factory);

        /// The one that has waited longest first.
        std::list<Entry> clients;
        /// Set until the task's `done` has returned, so that no client is asked halfway through that.
        std::function<bool()> isObsolete;
        Delay patience;
        WorkerLane lane;
    };

    void advance(Station& station);

    std::deque<Task> m_questions;
    int m_holds = 0;
    bool m_wasDisturbed = false;
    Delay m_rest;
    Station m_here;
    Station m_worker;
};

} // namespace fftx

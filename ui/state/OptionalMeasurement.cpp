#include "state/OptionalMeasurement.h"

#include <QMetaObject>

#include <utility>

namespace fftx {

OptionalMeasurement::OptionalMeasurement(Scheduler& scheduler) : m_scheduler(scheduler) {
    scheduler.addClient(this, Scheduler::Place::Worker, Scheduler::Urgency::Measurement, [this] { return nextTask(); });
    connect(&scheduler, &Scheduler::cancelled, this, [this] {
        if (const auto asked = std::exchange(m_asked, nullptr))
            asked->done(Error(ErrorCode::Cancelled, "Cancelled."));
    });
}

void OptionalMeasurement::ask(WorkerLane::WorkerWork work, Lane::Done done) {
    m_asked = std::make_shared<Scheduler::Task>(Scheduler::Task{std::move(work), std::move(done)});
    // Later, as the caller may be answering the scheduler's own signal.
    QMetaObject::invokeMethod(
        this, [this] { m_scheduler.advance(); }, Qt::QueuedConnection);
}

std::optional<Scheduler::Task> OptionalMeasurement::nextTask() {
    if (!m_asked)
        return {};
    const auto done = [this, asked = m_asked](const std::optional<Error>& failure) {
        const bool startsOver = m_scheduler.wasDisturbed() && (!failure || failure->code() == ErrorCode::Cancelled);
        if (asked != m_asked || startsOver)
            return;
        m_asked.reset();
        asked->done(failure);
    };
    return Scheduler::Task{m_asked->work, done, [this, asked = m_asked] { return asked != m_asked; }};
}

} // namespace fftx

#pragma once

#include "state/Scheduler.h"

#include <memory>
#include <optional>

namespace fftx {

/// A measurement that is taken only because the user asked for it. It runs on the worker once all else rests, and
/// starts over if other work disturbs it.
class OptionalMeasurement : public QObject {
public:
    explicit OptionalMeasurement(Scheduler& scheduler);

    /// In place of any earlier one, whose `done` is then never called.
    void ask(WorkerLane::WorkerWork work, Lane::Done done);
    void withdraw() { m_asked.reset(); }
    bool isPending() const { return m_asked != nullptr; }

private:
    std::optional<Scheduler::Task> nextTask();

    Scheduler& m_scheduler;
    std::shared_ptr<Scheduler::Task> m_asked;
};

} // namespace fftx

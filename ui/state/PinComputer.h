#pragma once

#include "documents/Pin.h"
#include "state/JobRunner.h"

namespace fftx {

class Pins;
struct PinEntry;

/// Gives the scheduler the work for pins that have no result: files that follow the settings, and snapshots of which
/// only the settings were saved.
class PinComputer : public QObject {
public:
    PinComputer(Pins& pins, JobRunner& runner);

    /// Computes the entry of this id as `derive` makes it of the runner's settings.
    static JobRunner::Companion companionOf(int id, std::function<Pin(const Settings&)> derive);

    /// The settings that the entry is yet to be computed with.
    std::optional<Settings> dueSettings(const PinEntry& entry) const;

private:
    using Task = std::optional<Scheduler::Task>;

    Task resultTask(Scheduler::Place place);
    Task timingTask();
    void takeComputed(PinEntry& entry, const Settings& asked, const Outcome& made, std::optional<Error> failure);
    void followCancel();

    Pins& m_pins;
    JobRunner& m_runner;
};

} // namespace fftx

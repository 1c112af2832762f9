#pragma once

#include "bench/Presets.h"
#include "core/AlarmClock.h"

namespace fftx {

class Pipeline;

/// Called on the working thread.
struct SweepListener {
    /// Once, with everything but the rows.
    std::function<void(const BenchResults&)> onStart;
    /// Before each case, with the row that it will fill.
    std::function<void(const BenchRow&, std::optional<double> secondsLeft)> onCase;
    std::function<void(const BenchRow&)> onRow;
};

/// Whatever goes wrong in a case becomes its row, and the sweep goes on. Cancelling returns the rows so far. Throws
/// only if the sweep cannot start. `clock` ends the cases that outlast their limit.
BenchResults runSweep(Pipeline& pipeline, const SweepRequest& request, const SweepListener& listener = {},
                      const Progress& progress = {}, AlarmClock& clock = threadClock());

/// The rows that runSweep() would fill.
std::vector<BenchRow> plannedRows(const SweepRequest& request, const Inventory& inventory);

} // namespace fftx

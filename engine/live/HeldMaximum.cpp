#include "live/HeldMaximum.h"

#include "fold/Fold.h"

namespace fftx {

Result heldMaximumOf(const Result& live) {
    Job job = live.job;
    Shape shape = job.data.shape();
    shape.front() = job.prepare.segment;
    job.data.values = Array::zeros(job.data.dtype(), shape);
    job.data.source.reset();
    job.data.name = "held maximum of " + job.data.name;
    job.transform.precision = live.resolved.spec.precision;
    Result held{.job = job, .resolved = resolveJob(job), .isHeldMaximum = true};
    held.output = live.fold->maximum.levels.copy(held.resolved.spec.outputType());
    return held;
}

} // namespace fftx

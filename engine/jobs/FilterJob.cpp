#include "jobs/FilterJob.h"

#include "core/Layouts.h"
#include "core/Sampling.h"
#include "core/Spec.h"
#include "filter/Kernels.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {

Settings settingsForFilter(Settings settings) {
    FilterSettings& filter = settings.filter;
    PrepareSettings& prepare = settings.prepare;
    filter = settingsInUse(filter);
    if (!filter.isPrepared)
        prepare = {.slice = prepare.slice};
    prepare.segment = 0;
    prepare.overlap.reset();
    if (filter.boundary || settings.source.path.empty())
        return settings;
    // A window, a roll and padding each say how the ends are to meet.
    const bool hasOwnEnds = prepare.window.kind == WindowKind::None && prepare.roll.empty() && !prepare.unshift &&
                            prepare.pad.mode == PadMode::None;
    if (canExtendEnds(operationOf(filter)) && hasOwnEnds)
        filter.boundary = Boundary::Extend;
    // A loaded kernel may be a template or an impulse response, for which nothing lies beyond the data.
    if (slidesKernel(operationOf(filter)) && !isLoadedKernel(filter.kernel.value_or(KernelSpec{}).kind))
        filter.boundary = Boundary::Clamp;
    return settings;
}

FilterJob filterJobOf(Job job, const Settings& settings) {
    Settings used = settingsForFilter(settings);
    used.prepare.slice = job.prepare.slice; // It counts from the start of what was read.
    job.prepare = used.prepare;
    if (job.data.sampling)
        job.data.values = job.data.sampling->filled;
    return {std::move(job), std::move(used.filter)};
}

Job jobForFilter(const FilterJob& whole) {
    Job job = whole.job;
    const TransformSettings& chosen = whole.job.transform;
    if (chosen.hasCustomCode() || chosen.inverse || chosen.kind == Kind::C2R || chosen.length)
        job.data.warnings.emplace_back("A filter takes the data as a signal, and runs its own forward and inverse "
                                       "transforms: the direction and any custom code play no part.");
    job.transform = {.axes = chosen.axes, .precision = chosen.precision};
    if (!chosen.axes.empty()) {
        job.transform.axes = normalizedAxes(chosen.axes, int(job.data.shape().size()));
        std::ranges::sort(job.transform.axes);
    }
    if (!whole.operand.isNull() && isComplex(whole.operand.dtype()))
        job.transform.kind = Kind::C2C;
    job.prepare.segment = 0;
    job.prepare.overlap.reset();
    job.userData.clear();
    return job;
}

Layout FilterGeometry::dataLayout() const {
    std::vector<int> order = batchAxes;
    order.insert(order.end(), filteredAxes.begin(), filteredAxes.end());
    return packedAlong(resolved.spec.shape, order);
}

FilterGeometry filterGeometry(const FilterJob& job, bool deviceHasDouble) {
    FilterGeometry geometry{resolveJob(jobForFilter(job), deviceHasDouble)};
    ResolvedJob& resolved = geometry.resolved;
    const TransformSpec& spec = resolved.spec;
    const bool isOnePoint = pointCount(spec) == 1;
    for (int axis = 0; axis < std::ssize(spec.shape); ++axis) {
        const bool isFiltered =
            isOnePoint ? axis == spec.axes.back() : isTransformed(spec, axis) && spec.shape[axis] > 1;
        (isFiltered ? geometry.filteredAxes : geometry.batchAxes).push_back(axis);
    }
    const std::vector<int>& axes = geometry.filteredAxes;
    if (axes.size() > 3)
        throw Error(ErrorCode::Usage, fmt::format("A filter spans at most 3 axes, not {}.", axes.size()),
                    "Choose them with --axes.");

    geometry.frequencyUnit = resolved.outputAxes[axes.back()].unit;
    geometry.centreFrequency = resolved.inputAxes[axes.back()].centreFrequency;
    if (std::ranges::any_of(axes, [&](int axis) { return resolved.outputAxes[axis].unit != geometry.frequencyUnit; })) {
        for (const int axis : axes) {
            resolved.outputAxes[axis] = reciprocalAxis({.name = resolved.inputAxes[axis].name}, spec.shape[axis]);
            geometry.frequencyUnit = resolved.outputAxes[axis].unit;
        }
        resolved.warnings.emplace_back("The filtered axes differ in unit, so frequencies are in cycles/sample.");
    }
    FrequencyGrid& grid = geometry.grid;
    grid.stack.batch = batchCount(spec);
    grid.isReal = spec.kind == Kind::R2C;
    for (std::size_t i = 0; i < axes.size(); ++i) {
        grid.stack.lengths[3 - axes.size() + i] = spec.shape[axes[i]];
        grid.steps[3 - axes.size() + i] = resolved.outputAxes[axes[i]].step;
    }
    return geometry;
}

} // namespace fftx

#include "jobs/PhaseOrigins.h"

#include "jobs/Generation.h"
#include "signal/Components.h"

#include <algorithm>

namespace fftx {
namespace {

/// Where the middle sample of a generated shape lies after slicing, or else the first.
Index slicedMiddle(const Job& job, int axis) {
    const Index length = job.data.shape()[axis];
    const Slice slice = axis < std::ssize(job.prepare.slice) ? job.prepare.slice[axis] : Slice();
    const Layout kept = Layout::packed({length}).sliced({slice});
    const Index position = (length / 2 - kept.offset) / slice.step;
    return position >= 0 && position < kept.shape[0] ? position : 0;
}

} // namespace

Shape phaseOriginOf(const Result& result, PhaseOrigin choice) {
    const ResolvedJob& job = result.resolved;
    if (choice == PhaseOrigin::Start || job.spec.direction != Direction::Forward || result.fold)
        return {};
    std::vector<int> axes = job.spec.axes;
    if (choice == PhaseOrigin::Auto) {
        const std::optional<Generation> generation = generationOf(result.job.data.values);
        if (!generation || !liesAboutTheMiddle(generation->generator) || job.segmentAxis >= 0)
            return {};
        // A generator spans no more than the last three.
        std::ranges::sort(axes);
        axes.erase(axes.begin(), axes.end() - std::min<Index>(3, std::ssize(axes)));
    }

    Shape origin(job.spec.shape.size());
    for (const int axis : axes) {
        const Index length = job.source.shape()[axis];
        const Index middle = choice == PhaseOrigin::Auto ? slicedMiddle(result.job, axis) : length / 2;
        // A small roll is to show as a tilt. One that brings the middle to the start has done the centring already.
        const Index rolled = (middle + job.roll[axis]) % length;
        const bool isAtStart = std::min(rolled, length - rolled) < std::abs(rolled - middle);
        origin[axis] = (choice == PhaseOrigin::Auto ? isAtStart : result.job.prepare.unshift) ? 0 : middle;
    }
    return std::ranges::max(origin) > 0 ? origin : Shape();
}

} // namespace fftx

#include "jobs/Counts.h"

#include "core/Layouts.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

template <class Count>
Array subtractFirstCounts(const Array& values, const Array& firsts) {
    // A binary digit short of 2^53, as later counts may be larger than the first.
    const auto isLarge = [](Count count) { return std::abs(static_cast<double>(count)) > 0x1p52; };
    if (std::none_of(firsts.data<Count>(), firsts.data<Count>() + firsts.size(), isLarge))
        return values;

    Array differences = Array::uninitialized(DType::Int64, values.shape(), nearestOrder(values.layout()));
    Shape position(values.shape().size());
    Shape member = position;
    do {
        for (std::size_t axis = 0; axis < member.size(); ++axis)
            member[axis] = firsts.shape()[axis] == 1 ? 0 : position[axis];
        // Counts that are this far apart lose nothing that matters to rounding.
        if (__builtin_sub_overflow(values.at<Count>(position), firsts.at<Count>(member),
                                   &differences.at<std::int64_t>(position)))
            return values;
    } while (advance(position, values.shape()));
    return differences;
}

} // namespace

Array countsFromFirst(const Job& job) {
    const Array& values = job.data.values;
    if (values.dtype() != DType::Int64 && values.dtype() != DType::UInt64)
        return values;
    std::vector<Slice> slices = job.prepare.slice;
    slices.resize(values.shape().size());
    std::vector<Slice> first(slices.size());
    for (const int axis :
         resolveJob({job.data, {.slice = job.prepare.slice}, {.axes = job.transform.axes}}).spec.axes) {
        const Index start = Layout::packed({values.shape()[axis]}).sliced({slices[axis]}).offset;
        first[axis] = {start, start + 1};
    }
    const Array firsts = values.sliced(first).copy(values.dtype());
    return values.dtype() == DType::Int64 ? subtractFirstCounts<std::int64_t>(values, firsts)
                                          : subtractFirstCounts<std::uint64_t>(values, firsts);
}

} // namespace fftx

#pragma once

#include "core/Source.h"

namespace fftx {

/// What the settings take from a file's array, in this order.
struct SourceSelection {
    Block excerpt;
    int channelAxis = -1;
    /// Empty for all. A single one leaves no channel axis.
    std::vector<Index> channels;
    std::vector<Slice> slices;
};

/// What loading would have mended had it seen all the values. Reading such a value throws NeedsResidentData.
struct ValueChecks {
    std::string fileName;
    bool refusesMissing = false;
    /// Values whose sums would overflow in single precision.
    bool refusesHuge = false;
};

/// The selection as a source, which holds a few megabytes at most of what lies between the values that it gives.
/// Several threads may read it if they may read `file`.
std::shared_ptr<Source> streamedSource(std::shared_ptr<Source> file, const SourceSelection& selection,
                                       ValueChecks checks, SourceIdentity identity);

} // namespace fftx

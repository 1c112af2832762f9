#pragma once

#include "core/Dataset.h"
#include "signal/SignalSpec.h"

namespace fftx {

/// All that it takes to make generated data again, as on another host.
struct Generation {
    /// The arguments of generate().
    GeneratorSpec generator;
    Shape shape;
    std::vector<int> axes;
    Precision precision = Precision::Single;
    std::optional<double> rateHz;
    /// The values are then copied into this type and order,
    std::optional<std::pair<DType, Order>> storage;
    /// and made the half spectrum of real data for this c2r.
    std::optional<TransformSpec> hermitianFor;
    /// Last of all, these bins are set.
    std::vector<BinEdit> editedBins;
};

/// Every view of its values knows how they were made, so they must never be changed.
Dataset generateNamed(const Generation& generation);
/// Unset for an array that is no view of such values.
std::optional<Generation> generationOf(const Array& array);
/// The same view, which no longer knows.
Array withoutGeneration(const Array& array);

} // namespace fftx

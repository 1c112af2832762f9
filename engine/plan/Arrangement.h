#pragma once

#include "plan/MemoryUse.h"
#include "plan/Probe.h"
#include "plan/Recipe.h"

namespace fftx {

/// A transform of a host array, with everything that decides its buffers and kernels.
struct RunRequest {
    /// Normalised.
    TransformSpec spec;
    /// receivedStorage() of the host array, whose shape differs from the input's if it is padded or cropped.
    Storage source;
    /// Whether preparation changes any value.
    bool prepares = false;
    Order order = Order::C;
    Order outputOrder = Order::C;
    Placement placement = Placement::OutOfPlace;
    ComplexFormat complexFormat = ComplexFormat::Interleaved;
    Index memoryLimitBytes = 0;
    Probe probe;
    /// See Problem.
    Shape wholeShape;
    bool isolatesBatch = false;

    bool operator==(const RunRequest&) const = default;
};

/// Out of place, in the source's order.
RunRequest plainRequest(const TransformSpec& spec, const Array& source);
/// With the placement, format, memory limit and isolation that the options ask for.
RunRequest withOptions(RunRequest request, const TransformOptions& options);

/// How a request lies on the device.
struct Arrangement {
    /// The source as uploaded: as it is, unless its type is unfit for the device or it is a very sparse view.
    Storage source;
    /// The transform reads that upload directly, rather than a prepared copy.
    bool readsSource = false;
    Problem problem;
    Recipe recipe;
    Index memoryBytes = 0;
    /// Set if the batch is streamed; the members above then describe one piece.
    std::optional<RunRequest> piece;

    Route route() const { return piece ? Route::Streamed : recipe.route; }
    /// The parts of `memoryBytes`.
    MemoryUse memoryUse() const;
};

/// How much of the device's memory a request may use.
Index memoryBudget(const RunRequest& request, const ComputeLimits& limits);

/// Compiles and allocates nothing. Throws ErrorCode::TooLarge if not even one transform fits.
Arrangement arrange(const RunRequest& request, const Library& library);

} // namespace fftx

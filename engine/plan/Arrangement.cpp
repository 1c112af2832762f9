#include "plan/Arrangement.h"

#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Spec.h"
#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace fftx {
namespace {

Storage uploadStorage(const RunRequest& request, const ComputeLimits& limits) {
    const Storage& source = request.source;
    const Precision precision = request.spec.precision;
    const Index extent = extentOf(source.layout).end;
    const bool isSparse = extent > 1 << 22 && extent > 4 * elementCount(source.layout.shape);
    const bool isTooWide = precisionOf(source.dtype) > precision;
    if (limits.isHost || (!isSparse && !isTooWide))
        return source;
    const DType narrowed = isComplex(source.dtype) ? complexType(precision) : realType(precision);
    return {isTooWide ? narrowed : source.dtype, Layout::packed(source.layout.shape, nearestOrder(source.layout))};
}

/// Real rows padded to the length of their half spectra, if the halved axis is the one that they run along.
Layout inPlaceRealLayout(const TransformSpec& spec, Order order) {
    const int halved = halvedAxis(spec);
    Shape padded = spec.shape;
    if (halved == (order == Order::C ? static_cast<int>(padded.size()) - 1 : 0))
        padded[halved] = 2 * (padded[halved] / 2 + 1);
    return {spec.shape, Layout::packed(padded, order).strides};
}

Layout probeLayout(const Shape& shape, Order order, const Probe& probe) {
    Shape spread = shape;
    std::vector<Slice> slices;
    for (std::size_t axis = 0; axis < probe.outputSteps.size(); ++axis) {
        spread[axis] *= std::abs(probe.outputSteps[axis]);
        slices.push_back({{}, {}, probe.outputSteps[axis]});
    }
    Layout layout = Layout::packed(spread, order).sliced(slices);
    layout.offset += probe.outputOffset;
    return layout;
}

Arrangement arrangeResident(const RunRequest& request, const Library& library) {
    const TransformSpec& spec = request.spec;
    const bool inPlace = request.placement == Placement::InPlace;
    const auto storageOf = [&](DType dtype, const Shape& shape, Order order) {
        return Storage{dtype,
                       inPlace && !isComplex(dtype) ? inPlaceRealLayout(spec, order) : Layout::packed(shape, order),
                       isComplex(dtype) && request.complexFormat == ComplexFormat::Planar};
    };
    Arrangement result;
    result.source = uploadStorage(request, library.compute()->limits());
    Problem& problem = result.problem;
    problem = {spec,
               storageOf(spec.inputType(), spec.inputShape(), request.order),
               storageOf(spec.outputType(), spec.outputShape(), request.outputOrder),
               inPlace,
               request.wholeShape,
               request.isolatesBatch};
    if (!inPlace)
        problem.out.layout = probeLayout(spec.outputShape(), request.outputOrder, request.probe);
    const Layout& given = result.source.layout;
    result.readsSource = !request.prepares && !inPlace && !problem.in.planar &&
                         result.source.dtype == spec.inputType() && given.shape == spec.inputShape() &&
                         (nearestOrder(given) == request.order || given.isPacked(request.order));
    if (result.readsSource)
        problem.in = result.source;
    result.recipe = makeRecipe(problem, library);
    result.memoryBytes = result.memoryUse().total();
    return result;
}

Index largestBufferBytes(const Arrangement& arrangement) {
    return std::max({bufferBytes(arrangement.source), bufferBytes(arrangement.problem.in),
                     bufferBytes(arrangement.problem.out), arrangement.recipe.largestScratchBytes});
}

bool fitsDevice(const Arrangement& arrangement, Index budget, const ComputeLimits& limits) {
    const Index elements =
        std::max({extentOf(arrangement.source.layout).end, extentOf(arrangement.problem.in.layout).end,
                  extentOf(arrangement.problem.out.layout).end, arrangement.recipe.largestElementCount});
    return arrangement.memoryBytes <= budget && elements <= limits.largestElementCount &&
           largestBufferBytes(arrangement) <= limits.largestAllocationBytes;
}

/// Halves the slowest batch axis that can be. False if only one transform is left.
bool halvePiece(RunRequest& piece) {
    TransformSpec& spec = piece.spec;
    for (const int axis : axesByStride(Layout::packed(spec.shape, piece.order))) {
        if (!isTransformed(spec, axis) && spec.shape[axis] > 1) {
            spec.shape[axis] = (spec.shape[axis] + 1) / 2;
            return true;
        }
    }
    return false;
}

} // namespace

MemoryUse Arrangement::memoryUse() const {
    const auto bytesOf = [](const Storage& storage) { return bufferBytes(storage) * (storage.planar ? 2 : 1); };
    const Index in = bytesOf(problem.in);
    const Index out = bytesOf(problem.out);
    return {.source = readsSource ? 0 : bytesOf(source),
            .input = problem.inPlace ? 0 : in,
            .output = problem.inPlace ? std::max(in, out) : out,
            .scratch = std::reduce(recipe.scratchBytes.begin(), recipe.scratchBytes.end()),
            .libraryScratch = recipe.libraryScratchBytes};
}

RunRequest plainRequest(const TransformSpec& spec, const Array& source) {
    const Order order = nearestOrder(source.layout());
    return {.spec = normalized(spec), .source = receivedStorage(source), .order = order, .outputOrder = order};
}

RunRequest withOptions(RunRequest request, const TransformOptions& options) {
    request.placement = options.placement;
    request.complexFormat = options.complexFormat;
    request.memoryLimitBytes = options.memoryLimitBytes;
    // It is set only where it matters, so that other transforms share their tuning with the program's.
    request.isolatesBatch = options.isolatesBatch && hasRealBatch(request.spec);
    return request;
}

Index memoryBudget(const RunRequest& request, const ComputeLimits& limits) {
    const Index most = limits.memoryBytes / 10 * 9;
    return request.memoryLimitBytes > 0 ? std::min(request.memoryLimitBytes, most) : most;
}

Arrangement arrange(const RunRequest& request, const Library& library) {
    const ComputeLimits& limits = library.compute()->limits();
    const Index budget = memoryBudget(request, limits);
    Arrangement arrangement = arrangeResident(request, library);
    if (fitsDevice(arrangement, budget, limits))
        return arrangement;

    const Index wholeBytes = arrangement.memoryBytes;
    RunRequest piece = request;
    piece.prepares = false; // The host prepares.
    piece.wholeShape = request.spec.shape;
    do {
        piece.source = {piece.spec.inputType(), Layout::packed(piece.spec.inputShape(), piece.order)};
        arrangement = arrangeResident(piece, library);
        if (fitsDevice(arrangement, budget, limits)) {
            arrangement.piece = piece;
            arrangement.recipe.reason =
                fmt::format("The whole job needs {}, which does not fit in {} with buffers of at most {}.",
                            formatBytes(static_cast<double>(wholeBytes)), formatBytes(static_cast<double>(budget)),
                            formatBytes(static_cast<double>(std::min(budget, limits.largestAllocationBytes))));
            return arrangement;
        }
    } while (halvePiece(piece));
    const MemoryUse use = arrangement.memoryUse();
    if (fitsDevice(arrangement, memoryBudget({}, limits), limits))
        throw Error(
            ErrorCode::TooLarge,
            fmt::format("One transform of {} points needs {}, of which {} is scratch, and the memory limit is {}.",
                        pointCount(request.spec), formatBytes(static_cast<double>(arrangement.memoryBytes)),
                        formatBytes(static_cast<double>(use.scratch + use.libraryScratch)),
                        formatBytes(static_cast<double>(budget))),
            "Raise the limit (--memory-limit), or use a smaller shape or another library.");
    throw Error(
        ErrorCode::TooLarge,
        fmt::format("One transform of {} points needs {}, with {} in one buffer, on {}, which has {} to spare and "
                    "allocates at most {} at once.",
                    pointCount(request.spec), formatBytes(static_cast<double>(arrangement.memoryBytes)),
                    formatBytes(static_cast<double>(largestBufferBytes(arrangement))), limits.name,
                    formatBytes(static_cast<double>(budget)),
                    formatBytes(static_cast<double>(limits.largestAllocationBytes))),
        "Use a smaller shape, single precision, or another device or library.");
}

} // namespace fftx

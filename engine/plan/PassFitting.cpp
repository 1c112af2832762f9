#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Names.h"
#include "plan/RecipeBuilder.h"

#include <algorithm>
#include <utility>

namespace fftx {
namespace {

DType taskInType(const Task& task, Precision precision) {
    return task.kind == Kind::R2C ? realType(precision) : complexType(precision);
}
DType taskOutType(const Task& task, Precision precision) {
    return task.kind == Kind::C2R ? realType(precision) : complexType(precision);
}

/// Batch axes, then transformed ones, each group in the stride order of `like`, but with a halved axis last.
std::vector<int> libraryOrder(const Task& task, const Layout& like) {
    std::vector<int> order = axesByStride(like);
    const auto group = [&](int axis) {
        return std::ranges::count(task.axes, axis) + (task.kind != Kind::C2C && axis == task.axes.back() ? 1 : 0);
    };
    std::ranges::stable_sort(order, {}, group);
    return order;
}

Pass passOf(const Task& task, Precision precision) {
    const Storage& in = task.in.storage;
    const Storage& out = task.out.storage;
    Pass pass{.kind = task.kind,
              .direction = task.direction,
              .precision = precision,
              .inPlace = task.in.slot == task.out.slot,
              .planarIn = in.planar,
              .planarOut = out.planar,
              .mayDestroyInput = task.in.isScratch(),
              .scale = task.scale};
    for (const int axis : libraryOrder(task, in.layout)) {
        const Dim dim{task.shape[axis], in.layout.strides[axis], out.layout.strides[axis]};
        if (std::ranges::count(task.axes, axis) > 0)
            pass.axes.push_back(dim);
        else if (!pass.batch.empty() && pass.batch.back().inStride == dim.length * dim.inStride &&
                 pass.batch.back().outStride == dim.length * dim.outStride)
            pass.batch.back() = {pass.batch.back().length * dim.length, dim.inStride, dim.outStride};
        else if (dim.length > 1)
            pass.batch.push_back(dim);
    }
    return pass;
}

/// Each call gets a sub-buffer, and those can only start at aligned offsets.
bool startsAreAligned(const PassStep& step, const Task& task, Index alignmentBytes) {
    const auto aligned = [&](Index in, Index out) {
        return in * task.in.storage.unitBytes() % alignmentBytes == 0 &&
               out * task.out.storage.unitBytes() % alignmentBytes == 0;
    };
    return aligned(step.inOffset, step.outOffset) &&
           std::ranges::all_of(step.loops, [&](const Dim& loop) { return aligned(loop.inStride, loop.outStride); });
}

/// A launch costs about as much as moving a few hundred thousand elements, so many small calls lose to repacking.
/// So do calls that use only part of each cache line.
bool isWorthLooping(const Pass& whole, const Pass& piece) {
    const Index calls = whole.batchCount() / piece.batchCount();
    const auto isContiguous = [](const Dim& axis) { return axis.inStride == 1 && axis.outStride == 1; };
    return calls <= 4 ||
           (piece.pointCount() * piece.batchCount() >= 1 << 20 && std::ranges::any_of(piece.axes, isContiguous));
}

std::string whyRepacked(const RecipeBuilder& builder, const Task& task) {
    if (task.needsProjection)
        return "The input may not be the spectrum of real data, so a copy is made Hermitian first, as NumPy assumes.";
    const Backend backend = builder.library().backend();
    const std::string library = displayName(backend);
    if (std::ranges::min(task.out.storage.layout.strides) < 0)
        return library + " cannot write with negative strides.";
    if (std::ranges::min(task.in.storage.layout.strides) < 0 && backend != Backend::Fftw)
        return library + " takes no negative strides.";
    if (task.kind == Kind::C2R && task.in.slot != task.out.slot && backend != Backend::ClFft)
        return library + " would overwrite the input of c2r.";
    return library + " cannot take this combination of strides, offset, placement and format.";
}

/// Where the library's call reads and writes, if not in the task's own operands.
struct Repacking {
    bool gathers = false;
    bool scatters = false;
    std::vector<int> order;
    bool sharesScratch = false;
};

/// From the fewest and cheapest copies to those that every library accepts.
std::vector<Repacking> repackings(const Task& task) {
    const Layout& in = task.in.storage.layout;
    const Layout& out = task.out.storage.layout;
    return {{},
            {true, false, axesByStride(out)},
            {false, true, axesByStride(in)},
            {true, false, libraryOrder(task, out)},
            {false, true, libraryOrder(task, in)},
            {true, true, libraryOrder(task, in), task.kind == Kind::C2C},
            {true, true, libraryOrder(task, in)}};
}

/// The task between its scratch buffers, which `scratch(dtype, layout)` provides.
template <class Scratch>
Task repackedTask(const Task& task, const Repacking& how, Precision precision, Scratch scratch) {
    Task inner = task;
    if (how.gathers) {
        inner.in = scratch(taskInType(task, precision), packedAlong(task.inShape(), how.order));
        inner.needsProjection = inner.doublesHalfSpectrum = false;
    }
    if (how.scatters)
        inner.out = how.sharesScratch ? inner.in
                                      : scratch(taskOutType(task, precision), packedAlong(task.outShape(), how.order));
    return inner;
}

void addGather(RecipeBuilder& builder, const Task& task, const Operand& packed, long double scale) {
    RemapStep& step = builder.addRemap(task.needsProjection ? "Make a Hermitian copy" : "Gather into a packed buffer",
                                       task.in, packed, scale);
    const int last = task.axes.back();
    if (task.needsProjection)
        step.remap.projection = {task.axes, task.shape[last]};
    if (!task.doublesHalfSpectrum)
        return;
    step.addTables = [last, length = task.shape[last], precision = builder.precision()](Remap& remap) {
        std::vector<std::uint8_t> weights(length / 2 + 1);
        for (Index bin = 0; bin <= length / 2; ++bin)
            weights[bin] = halfSpectrumWeight(bin, length);
        remap.factors.resize(remap.to.layout.shape.size());
        remap.factors[last] = Array::wrap(weights.data(), {length / 2 + 1}).copy(realType(precision));
    };
}

} // namespace

std::optional<PassStep> directPass(const RecipeBuilder& builder, const Task& task) {
    const Storage& in = task.in.storage;
    const Storage& out = task.out.storage;
    if (task.needsProjection || task.doublesHalfSpectrum || in.dtype != taskInType(task, builder.precision()) ||
        out.dtype != taskOutType(task, builder.precision()) || in.layout.shape != task.inShape() ||
        out.layout.shape != task.outShape())
        return std::nullopt;
    const Pass whole = passOf(task, builder.precision());
    if (whole.inPlace &&
        (!whole.suitsInPlace() || in.layout.offset * in.unitBytes() != out.layout.offset * out.unitBytes()))
        return std::nullopt;

    // First the whole batch, then each of its axes alone with loops over the others, the longest first.
    std::vector<PassStep> attempts{{"", task.in.slot, task.out.slot, whole, in.layout.offset, out.layout.offset, {}}};
    for (std::size_t kept = 0; whole.batch.size() > 1 && kept < whole.batch.size(); ++kept) {
        PassStep step = attempts.front();
        step.pass.batch = {whole.batch[kept]};
        step.loops = whole.batch;
        step.loops.erase(step.loops.begin() + static_cast<std::ptrdiff_t>(kept));
        attempts.push_back(step);
    }
    std::ranges::stable_sort(attempts, std::greater(), [](const PassStep& step) { return step.pass.batchCount(); });
    for (const PassStep& step : attempts) {
        if (startsAreAligned(step, task, builder.library().compute()->limits().offsetAlignmentBytes) &&
            isWorthLooping(whole, step.pass) && builder.library().accepts(step.pass))
            return step;
    }
    return std::nullopt;
}

void addFittedPass(RecipeBuilder& builder, const Task& task) {
    const Precision precision = builder.precision();
    for (const Repacking& how : repackings(task)) {
        int trialSlot = 1000;
        const auto pretend = [&](DType dtype, const Layout& layout) { return Operand{trialSlot++, {dtype, layout}}; };
        std::optional<PassStep> step = directPass(builder, repackedTask(task, how, precision, pretend));
        if (!step)
            continue;
        const Task inner = repackedTask(
            task, how, precision, [&](DType dtype, const Layout& layout) { return builder.acquire(dtype, layout); });
        step->from = inner.in.slot;
        step->to = inner.out.slot;
        if (!step->loops.empty())
            builder.noteRoute(Route::Looped, "The batch axes do not join into the one stride that the library takes.");
        if (how.gathers || how.scatters)
            builder.noteRoute(Route::Repacked, whyRepacked(builder, task));
        const long double ownScale =
            task.scale == 1 || builder.library().appliesScale(step->pass) ? 1 : std::exchange(step->pass.scale, 1);

        if (how.gathers)
            addGather(builder, task, inner.in, how.scatters ? 1 : ownScale);
        builder.addPass(*step);
        if (how.scatters)
            builder.addRemap("Scatter into the output", inner.out, task.out, ownScale);
        else if (!how.gathers && ownScale != 1)
            builder.addRemap("Scale", task.out, task.out, ownScale);
        if (how.gathers)
            builder.release(inner.in);
        if (how.scatters)
            builder.release(inner.out);
        return;
    }
    throw Error(ErrorCode::Unsupported,
                displayName(builder.library().backend()) + " refuses even a packed copy of this data.",
                "Try another library.");
}

} // namespace fftx

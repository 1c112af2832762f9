#include "bench/SelfTestCase.h"

#include "bench/Dice.h"
#include "core/DTypes.h"
#include "core/Text.h"
#include "jobs/Generation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace fftx {
namespace {

/// At most `most`. The lists hold the lengths at which the libraries change algorithm.
Index randomLength(Dice& dice, Index most) {
    for (;;) {
        const Index family = dice.below(12);
        const Index length = family < 6   ? 1 + dice.below(16)
                             : family < 8 ? dice.pick<Index>({20, 25, 27, 32, 33, 49, 60, 64, 105, 128, 143, 256})
                             : family < 10
                                 ? dice.pick<Index>({17, 19, 23, 34, 67, 101, 134, 257, 309, 1009, 4099})
                                 : dice.pick<Index>({512, 1000, 1024, 2048, 2187, 4096, 8192, 10000, 16384, 65536});
        if (length <= most)
            return length;
    }
}

std::vector<int> randomAxes(Dice& dice, int rank) {
    std::vector<int> axes(rank);
    std::iota(axes.begin(), axes.end(), 0);
    for (int i = rank - 1; i > 0; --i)
        std::swap(axes[i], axes[dice.below(i + 1)]);
    axes.resize(1 + dice.below(dice.oneIn(4) ? rank : std::min(rank, 3)));
    if (dice.oneIn(2)) // The usual order, which is the one that reaches native routes most.
        std::ranges::sort(axes);
    return axes;
}

Shape randomShape(Dice& dice, int rank, const std::vector<int>& axes, Index mostPoints, Index mostLength) {
    Shape shape(rank, 1);
    const auto room = [&](Index most) { return std::max<Index>(1, most / elementCount(shape)); };
    for (std::size_t i = 0; i < axes.size(); ++i) // Leaves a length of 2 for each axis still to come.
        shape[axes[i]] =
            randomLength(dice, std::clamp<Index>(room(mostPoints) >> (axes.size() - 1 - i), 1, mostLength));
    for (int axis = 0; axis < rank; ++axis) {
        if (std::ranges::count(axes, axis) == 0)
            shape[axis] = std::min(dice.pick<Index>({1, 2, 3, 4, 5, 16, 33}), room(2 * mostPoints));
    }
    return shape;
}

/// Widens `stored` so that the slices leave its present shape.
std::vector<Slice> randomSlices(Dice& dice, Shape& stored) {
    std::vector<Slice> slices(stored.size());
    const Index mostElements = 8 * elementCount(stored) + 64;
    for (std::size_t axis = 0; axis < stored.size() && elementCount(stored) < mostElements; ++axis) {
        const auto step = dice.pick<Index>({1, 1, 1, 2, 3, -1, -2});
        const auto margin = dice.pick<Index>({0, 0, 1, 3, 16});
        const Index reach = (stored[axis] - 1) * std::abs(step) + 1;
        slices[axis] = step > 0 ? Slice{margin, {}, step} : Slice{reach - 1, {}, step};
        stored[axis] = reach + margin;
    }
    return slices;
}

void chooseMemory(Dice& dice, int rank, Job& job) {
    TransformSettings& transform = job.transform;
    if (dice.oneIn(5))
        transform.order = dice.pick({Order::C, Order::F});
    if (dice.oneIn(3))
        transform.outputOrder = dice.pick({Order::C, Order::F});
    transform.placement = dice.oneIn(3) ? Placement::InPlace : Placement::OutOfPlace;
    transform.complexFormat = dice.oneIn(5) ? ComplexFormat::Planar : ComplexFormat::Interleaved;
    job.probe.guarded = true;
    if (transform.placement == Placement::InPlace || !dice.oneIn(4))
        return;
    job.probe.outputSteps.assign(rank, 1);
    for (int i = 0; i < 2; ++i) {
        const auto step = dice.pick<Index>({1, 2, 3, -1});
        job.probe.outputSteps[dice.below(rank)] = step;
    }
    job.probe.outputOffset = dice.pick<Index>({0, 1, 7, 128});
}

void choosePreparation(Dice& dice, Job& job) {
    if (job.transform.kind != Kind::C2R && dice.oneIn(8))
        job.prepare.pad.mode = dice.pick({PadMode::PowerOfTwo, PadMode::Fast});
    if (dice.oneIn(10))
        job.prepare.roll = {dice.below(41) - 20};
    job.prepare.unshift = dice.oneIn(10);
    if (dice.oneIn(10))
        job.prepare.window.kind = WindowKind::Hamming;
}

void chooseCode(Dice& dice, int rank, Job& job) {
    const auto weighting = [&] {
        const Index first = dice.below(rank);
        return fmt::format("v *= user[(i{} + 3 * i{} + n0) % 5];", first, dice.below(rank));
    };
    const Index sides = dice.below(3);
    job.transform.pre = sides == 1 ? "" : weighting();
    job.transform.post = sides == 0 ? "" : weighting();
    job.transform.separateKernels = dice.oneIn(4);
    job.userData = {1, -0.75, 1.25, 0.5, -1.5};
}

} // namespace

Job selfTestJob(std::uint64_t seed, const DeviceSettings& device, const SelfTestAbilities& abilities) {
    Dice dice(seed);
    Job job{.device = device};
    TransformSettings& transform = job.transform;
    const Kind kind = dice.pick({Kind::C2C, Kind::C2C, Kind::R2C, Kind::C2R});
    const Precision precision = dice.oneIn(3) && abilities.hasDouble ? Precision::Double : Precision::Single;
    transform.kind = kind;
    transform.precision = precision;
    transform.inverse = kind == Kind::C2C && dice.oneIn(2);
    transform.norm = dice.pick({Norm::Backward, Norm::Backward, Norm::Ortho, Norm::Forward});

    const int rank = dice.pick({1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 6, 7, 8});
    transform.axes = randomAxes(dice, rank);
    const bool streams = dice.oneIn(8) && std::ssize(transform.axes) < rank;
    Shape shape = randomShape(dice, rank, transform.axes, streams ? 256 : 1 << 17,
                              device.backend == Backend::Direct ? 512 : 1 << 17);
    if (streams) {
        int batchAxis = 0;
        while (std::ranges::count(transform.axes, batchAxis) > 0)
            ++batchAxis;
        shape[batchAxis] *= (1 << 17) / elementCount(shape) + 1;
        job.device.memoryLimitMiB = 1;
    }
    if (kind == Kind::C2R) {
        transform.length = shape[transform.axes.back()];
        shape[transform.axes.back()] = *transform.length / 2 + 1;
    }
    if (dice.oneIn(3))
        job.prepare.slice = randomSlices(dice, shape);
    chooseMemory(dice, rank, job);
    choosePreparation(dice, job);
    if (dice.oneIn(6) && abilities.runsCustomCode)
        chooseCode(dice, rank, job);

    const bool isComplexData = kind == Kind::C2R || (kind == Kind::C2C && !dice.oneIn(6));
    const GeneratorSpec noise{"noise",
                              {{"complex", isComplexData ? 1 : 0}, {"seed", static_cast<double>(dice.below(1000))}}};
    const Order order = dice.oneIn(4) ? Order::F : Order::C;
    // Values made in single precision are exact in both, so the prepared input can still be compared exactly.
    const bool isCast = dice.oneIn(4);
    const Precision other = precision == Precision::Single ? Precision::Double : Precision::Single;
    const Precision stored = isCast ? other : precision;
    const std::pair storage(isComplexData ? complexType(stored) : realType(stored), order);
    job.data =
        plainDataset(generateNamed({noise, shape, {}, isCast ? Precision::Single : precision, {}, storage}).values);
    return job;
}

std::string describeSelfTestJob(const Job& job) {
    const TransformSettings& transform = job.transform;
    const ResolvedJob resolved = resolveJob(job);
    const TransformSpec& spec = resolved.spec;
    std::string text = fmt::format("{}{} {} {}, axes {}, {} to {}", transform.inverse ? "inverse " : "",
                                   nameOf(spec.kind), nameOf(spec.precision), formatShape(spec.shape),
                                   fmt::join(spec.axes, ","), nameOf(resolved.order), nameOf(resolved.outputOrder));
    const auto mention = [&](bool applies, const std::string& words) { text += applies ? ", " + words : ""; };
    mention(spec.norm != Norm::Backward, "norm " + nameOf(spec.norm));
    mention(transform.placement == Placement::InPlace, "in place");
    mention(transform.complexFormat == ComplexFormat::Planar, "planar");
    mention(spec.kind == Kind::C2C && !isComplex(job.data.values.dtype()), "real input");
    mention(precisionOf(job.data.values.dtype()) != spec.precision, "input of the other precision");
    mention(!job.prepare.slice.empty(), "slice " + formatSlices(job.prepare.slice));
    mention(!job.probe.outputSteps.empty(), "strided output");
    mention(job.prepare.pad.mode != PadMode::None, "padded");
    mention(!job.prepare.roll.empty() || job.prepare.unshift, "rolled");
    mention(job.prepare.window.kind != WindowKind::None, "windowed");
    mention(!spec.code.empty(), "custom code");
    mention(job.device.memoryLimitMiB > 0, fmt::format("{} MiB", job.device.memoryLimitMiB));
    return text;
}

} // namespace fftx

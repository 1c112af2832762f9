#include "jobs/Job.h"

#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Lengths.h"
#include "core/Memory.h"
#include "core/Spec.h"
#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace fftx {
namespace {

/// The segments are a view whose rows overlap, so they cost no memory until they are prepared.
void cutIntoSegments(const PrepareSettings& prepare, ResolvedJob& resolved) {
    std::vector<int>& axes = resolved.spec.axes;
    Layout layout = resolved.source.layout();
    if (axes.size() != 1 || layout.rank() == maxRank)
        throw Error(ErrorCode::Usage, "Segments need exactly one transformed axis.", "Choose it with --axes.");
    if (prepare.detrend == Detrend::Smooth)
        throw Error(ErrorCode::Usage, "The smooth part is removed from whole signals and images, not from segments.",
                    "Remove the mean or a linear trend instead.");
    const int axis = axes.front();
    const Index overlap = prepare.overlap.value_or(prepare.segment / 2);
    if (prepare.segment < 1 || prepare.segment > layout.shape[axis])
        throw Error(ErrorCode::Usage, fmt::format("A segment of {} samples does not fit.", prepare.segment),
                    fmt::format("Use 1 to {}.", layout.shape[axis]));
    if (overlap < 0 || overlap >= prepare.segment)
        throw Error(ErrorCode::Usage,
                    fmt::format("Segments of {} samples cannot overlap by {}.", prepare.segment, overlap),
                    fmt::format("Use 0 to {}.", prepare.segment - 1));
    const Index hop = prepare.segment - overlap;
    layout.shape.insert(layout.shape.begin() + axis, (layout.shape[axis] - overlap) / hop);
    layout.strides.insert(layout.strides.begin() + axis, layout.strides[axis] * hop);
    layout.shape[axis + 1] = prepare.segment;
    resolved.source = resolved.source.viewed(layout);

    Axis centres = resolved.inputAxes[axis];
    centres.origin += centres.step * static_cast<double>(prepare.segment) / 2;
    centres.step *= static_cast<double>(hop);
    resolved.inputAxes.insert(resolved.inputAxes.begin() + axis, centres);
    resolved.segmentAxis = axis;
    axes = {axis + 1};
}

Kind chosenKind(const TransformSettings& settings, bool dataIsComplex) {
    const Kind kind = settings.kind.value_or(settings.length                     ? Kind::C2R
                                             : dataIsComplex || settings.inverse ? Kind::C2C
                                                                                 : Kind::R2C);
    if (kind == Kind::R2C && dataIsComplex)
        throw Error(ErrorCode::Usage, "r2c would drop the imaginary part of this complex data.", "Use c2c.");
    if (kind == Kind::R2C && settings.inverse)
        throw Error(ErrorCode::Usage, "r2c has no inverse direction.", "Use c2r, or inverse c2c.");
    if (kind != Kind::C2R && settings.length)
        throw Error(ErrorCode::Usage, "A real length applies only to c2r.", "To lengthen the data, pad it.");
    return kind;
}

void chooseRealLength(const TransformSettings& settings, ResolvedJob& resolved) {
    Index& length = resolved.spec.shape[resolved.spec.axes.back()];
    const Index bins = length;
    length = settings.length.value_or(2 * (bins - 1));
    if (length < 1)
        throw Error(ErrorCode::Usage, fmt::format("c2r cannot give {} real points.", length),
                    "Set a length of 1 or more.");
    if (length / 2 + 1 != bins)
        resolved.warnings.push_back(
            fmt::format("A real length of {} takes {} bins, and the data has {}: {}, as in NumPy.", length,
                        length / 2 + 1, bins, length / 2 + 1 < bins ? "the rest are left out" : "zeros are added"));
}

void applyPadding(const Padding& pad, TransformSpec& spec) {
    if (pad.mode == PadMode::Lengths && pad.lengths.size() != spec.axes.size())
        throw Error(ErrorCode::Usage,
                    fmt::format("The padding {} does not match the {} transformed axes.", formatShape(pad.lengths),
                                spec.axes.size()),
                    "Give one length for each.");
    for (std::size_t i = 0; i < spec.axes.size() && pad.mode != PadMode::None; ++i) {
        Index& length = spec.shape[spec.axes[i]];
        if (pad.mode == PadMode::Lengths && pad.lengths[i] < length)
            throw Error(ErrorCode::Usage,
                        fmt::format("Axis {} has {} points, so it cannot be padded to {}.", spec.axes[i], length,
                                    pad.lengths[i]),
                        "To shorten it, use a slice.");
        length = pad.mode == PadMode::Lengths ? pad.lengths[i]
                 : pad.mode == PadMode::Fast  ? nextFastLength(length)
                                              : nextPowerOfTwo(length);
    }
}

Shape totalRoll(const PrepareSettings& prepare, const TransformSpec& spec, const Shape& shape) {
    if (prepare.roll.size() > 1 && prepare.roll.size() != spec.axes.size())
        throw Error(ErrorCode::Usage,
                    fmt::format("There are {} shifts for {} transformed axes.", prepare.roll.size(), spec.axes.size()),
                    "Give one, or one for each.");
    Shape roll(shape.size());
    for (std::size_t i = 0; i < spec.axes.size(); ++i) {
        const int axis = spec.axes[i];
        const Index length = shape[axis];
        const bool isHalf = spec.kind == Kind::C2R && axis == halvedAxis(spec);
        const Index shift = prepare.roll.empty() ? 0 : prepare.roll[i % prepare.roll.size()] % length;
        roll[axis] = (shift - (prepare.unshift && !isHalf ? length / 2 : 0) + 2 * length) % length;
    }
    return roll;
}

/// Of unread data only a segment, or what padding adds, must fit.
void requireRoom(const ResolvedJob& resolved) {
    const TransformSpec& spec = resolved.spec;
    Shape held = spec.shape;
    if (resolved.source.isUnread() && resolved.segmentAxis >= 0)
        held = {spec.shape[spec.axes.front()]};
    else if (resolved.source.isUnread() && held == resolved.source.shape())
        return;
    double elements = 1;
    for (const Index length : held)
        elements *= static_cast<double>(length);
    const auto bytes = static_cast<double>(elementBytes(realType(spec.precision))) * (spec.kind == Kind::C2C ? 4 : 2);
    requireHostMemory(elements * bytes, fmt::format("A transform of {}", formatShape(held)));
}

} // namespace

std::vector<Axis> slicedAxes(std::vector<Axis> axes, const Shape& shape, const std::vector<Slice>& slices) {
    axes.resize(shape.size());
    for (std::size_t i = 0; i < slices.size(); ++i) {
        const Layout picked = Layout::packed({shape[i]}).sliced({slices[i]});
        Axis& axis = axes[i];
        axis.origin += axis.step * static_cast<double>(picked.offset);
        axis.step *= static_cast<double>(picked.strides[0]);
        const std::vector<std::string> labels = std::exchange(axis.labels, {});
        for (Index k = 0; std::ssize(labels) == shape[i] && k < picked.shape[0]; ++k)
            axis.labels.push_back(labels[picked.offsetOf({k})]);
    }
    return axes;
}

std::vector<int> axesToTransform(const Dataset& data, const std::vector<int>& named) {
    std::vector<int> axes = normalizedAxes(named, int(data.shape().size()));
    if (!named.empty() || axes.size() < 2)
        return axes;
    std::erase(axes, data.channelAxis);
    std::vector<int> along = axes;
    std::erase_if(along, [&](int axis) { return data.shape()[axis] == 1; });
    const auto unitOf = [&](int axis) { return axis < std::ssize(data.axes) ? data.axes[axis].unit : ""; };
    if (along.size() > 2 && std::ranges::count(along, "s", unitOf) == 1)
        std::erase_if(along, [&](int axis) { return unitOf(axis).empty(); });
    const auto isCalibrated = [&](int axis) { return !unitOf(axis).empty() && unitOf(axis) != "px"; };
    return std::ranges::any_of(along, isCalibrated) ? along : axes;
}

ResolvedJob resolveJob(const Job& job, bool deviceHasDouble) {
    if (job.data.isNull())
        throw Error(ErrorCode::Usage, "There is no data.", "Open a file or choose a generator.");
    const TransformSettings& settings = job.transform;
    ResolvedJob resolved;
    TransformSpec& spec = resolved.spec;
    resolved.warnings = job.data.warnings;
    spec.axes = axesToTransform(job.data, job.transform.axes);
    resolved.source = job.data.view().sliced(job.prepare.slice);
    resolved.inputAxes = slicedAxes(job.data.axes, job.data.shape(), job.prepare.slice);
    if (job.prepare.segment != 0)
        cutIntoSegments(job.prepare, resolved);

    const Array& source = resolved.source;
    const bool dataIsDouble = precisionOf(source.dtype()) != Precision::Single;
    spec.shape = source.shape();
    spec.kind = chosenKind(settings, isComplex(source.dtype()));
    spec.direction = settings.inverse ? Direction::Inverse : Direction::Forward;
    spec.precision =
        settings.precision.value_or(dataIsDouble && deviceHasDouble ? Precision::Double : Precision::Single);
    spec.norm = settings.norm;
    spec.code = {settings.pre, settings.post, job.userData, !settings.separateKernels};
    if (dataIsDouble && !deviceHasDouble && !settings.precision)
        resolved.warnings.emplace_back("The device has no double precision, so the data is rounded to single.");
    if (spec.kind == Kind::C2R)
        chooseRealLength(settings, resolved);
    requireRoom(resolved); // First too, as an absurd length could overflow while it is padded.
    applyPadding(job.prepare.pad, spec);
    requireRoom(resolved);
    spec = normalized(spec);

    resolved.order = settings.order.value_or(nearestOrder(source.layout()));
    resolved.outputOrder = settings.outputOrder.value_or(resolved.order);
    resolved.roll = totalRoll(job.prepare, spec, source.shape());
    resolved.outputAxes = resolved.inputAxes;
    for (const int axis : spec.axes)
        resolved.outputAxes[axis] = reciprocalAxis(resolved.inputAxes[axis], spec.shape[axis]);
    return resolved;
}

Array shiftedOutput(const Array& output, const TransformSpec& spec) {
    Shape shifts(output.shape().size());
    for (const int axis : spec.axes)
        shifts[axis] = spec.kind == Kind::R2C && axis == halvedAxis(spec) ? 0 : output.shape()[axis] / 2;
    return rolled(output, shifts);
}

} // namespace fftx

#include "formats/LoadingRoom.h"

#include "core/DTypes.h"
#include "core/Lengths.h"
#include "core/Memory.h"
#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

Shape shapeToWorkOn(const PlannedRead& read, std::vector<Slice> slices) {
    Shape shape = read.shape;
    if (read.channelAxis >= 0 && (read.channels.isLuma || read.channels.channels.size() == 1))
        shape.erase(shape.begin() + read.channelAxis);
    else if (read.channelAxis >= 0 && !read.channels.channels.empty())
        shape[read.channelAxis] = std::ssize(read.channels.channels);
    slices.resize(std::min(slices.size(), shape.size()));
    return Layout::packed(shape).sliced(slices).shape;
}

double bytesToWorkOn(const PlannedRead& read, const Settings& settings, WorkingCopies copies, bool isOnFftw) {
    const PrepareSettings& prepare = settings.prepare;
    const Shape shape = shapeToWorkOn(read, prepare.slice);
    const Index longest = shape.empty() ? 1 : std::ranges::max(shape);
    auto values = static_cast<double>(elementCount(shape));
    const Index overlap = prepare.overlap.value_or(prepare.segment / 2);
    if (prepare.segment > overlap && prepare.segment <= longest)
        values *= static_cast<double>(prepare.segment) / static_cast<double>(prepare.segment - overlap);

    // A device's buffers may lie in this memory too, and chirp-z pads its complex arrays up to fourfold.
    const bool isAwkward =
        prepare.segment == 0 && prepare.pad.mode == PadMode::None && largestPrimeFactor(longest) > 13;
    const auto usual = static_cast<double>(copies);
    const double count = isOnFftw ? usual + (isAwkward ? 4 : 0) : (usual + 7) * (isAwkward ? 2.6 : 1);
    const bool isComplexWork = isComplex(read.dtype) || settings.transform.kind == Kind::C2C;
    const Precision precision = settings.transform.precision.value_or(precisionOf(read.dtype));
    return values * count * static_cast<double>(elementBytes(realType(precision))) * (isComplexWork ? 2 : 1);
}

} // namespace

void requireRoomToLoad(const PlannedRead& read, const Settings& settings, WorkingCopies copies) {
    const Index values = elementCount(read.shape);
    const auto needed = [&](bool isOnFftw) {
        return static_cast<double>(values) * static_cast<double>(elementBytes(read.dtype)) +
               (copies == WorkingCopies::None ? 0 : bytesToWorkOn(read, settings, copies, isOnFftw));
    };
    const double bytes = needed(settings.device.backend == Backend::Fftw);
    const auto available = static_cast<double>(freeHostMemoryBytes());
    if (bytes <= available)
        return;
    const std::string onFftw =
        needed(true) <= available
            ? fmt::format(" On FFTW (--backend fftw) all of it fits, in {}.", formatBytes(needed(true)))
            : "";
    throw Error(ErrorCode::TooLarge,
                fmt::format("{} values are too many: the work needs about {} of memory, and {} is free.", values,
                            formatBytes(bytes), formatBytes(available)),
                "Take a part of the file (--slice, or --excerpt-start and --excerpt-length)." + onFftw);
}

} // namespace fftx

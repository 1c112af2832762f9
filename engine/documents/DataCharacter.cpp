#include "documents/DataCharacter.h"

#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Sampling.h"
#include "formats/Excerpts.h"
#include "jobs/Counts.h"
#include "signal/Windows.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace fftx {
namespace {

using Probed = std::complex<double>;

constexpr Index shortestPreparedSignal = 16;
constexpr Index narrowestPreparedImage = 8;
constexpr Index longCapture = Index{1} << 18;
/// The picture waits for its peaks, which would double the time that a larger image takes to open.
constexpr Index mostPointsSearchedForSpots = Index{1} << 23;

bool isLongSignal(const Dataset& data, const Axis& time, Index length) {
    const double step = std::abs(time.step);
    // A log of years, or a scan along a line, is read for its longest periods, which segments would cut off.
    if (!time.unit.empty() && (time.unit != "s" || step >= 1))
        return false;
    const bool isSound = data.unit == "FS" && time.unit == "s" && length > 8192;
    return length >= longCapture || (isSound && static_cast<double>(length) * step > 1.001);
}

/// Whether it dies away early, or rests on one level at both ends. Unset for a constant.
std::optional<bool> comesAndGoes(std::span<const Probed> samples) {
    constexpr std::size_t parts = 16;
    std::array<Probed, parts> means;
    // Each about its own mean, so that a drift does not count as activity at the ends.
    std::array<double, parts> powers{};
    for (std::size_t i = 0; i < parts; ++i) {
        const std::size_t begin = i * samples.size() / parts;
        const auto part = samples.subspan(begin, (i + 1) * samples.size() / parts - begin);
        const auto count = static_cast<double>(part.size());
        means[i] = std::accumulate(part.begin(), part.end(), Probed()) / count;
        for (const Probed sample : part)
            powers[i] += std::norm(sample - means[i]) / count;
    }
    const double most = std::ranges::max(powers);
    if (!(most > 0))
        return std::nullopt;

    const std::vector<double> hann = windowWeights({WindowKind::Hann}, 2 * parts);
    double kept = 0;
    for (std::size_t i = 0; i < parts; ++i)
        kept += powers[i] * hann[2 * i + 1] * hann[2 * i + 1] / 0.375;
    const double quiet = 0.02 * most;
    const bool diesAway = kept < 0.6 * std::accumulate(powers.begin(), powers.end(), 0.0);
    const bool startsAtRest = powers.front() < quiet && std::norm(means.front() - means.back()) < quiet;
    // Beats and the pulses of a train may leave both ends quiet too, but they come back.
    int bursts = 0;
    for (std::size_t i = 1; i < parts; ++i)
        bursts += powers[i - 1] < 10 * quiet && powers[i] >= 10 * quiet ? 1 : 0;
    return powers.back() < quiet && (diesAway || (startsAtRest && bursts == 1));
}

/// The first `length` samples of each of the first few channels, as packed Probed values.
std::vector<Array> probedChannels(const Array& values, int time, Index length) {
    constexpr Index mostChannelsProbed = 8;
    const Layout& layout = values.layout();
    Shape members = values.shape();
    members[time] = 1;
    std::vector<Array> lines(std::min(elementCount(members), mostChannelsProbed));
    for (Index member = 0; member < std::ssize(lines); ++member)
        lines[member] = values.viewed({{length}, {layout.strides[time]}, layout.offsetOf(positionAt(members, member))})
                            .copy(DType::Complex128);
    return lines;
}

/// True if all the channels that vary are transients, as far as the first few tell.
bool holdsTransients(const Array& values, int time) {
    const Index length = values.shape()[time];
    bool hasOne = false;
    for (const Array& line : probedChannels(values, time, length)) {
        const std::optional<bool> verdict = comesAndGoes({line.data<Probed>(), static_cast<std::size_t>(length)});
        if (!verdict.value_or(true))
            return false;
        hasOne = hasOne || verdict.has_value();
    }
    return hasOne;
}

/// Whether the start of one of the first few channels has a mean of over a twentieth of its RMS value.
bool holdsOffset(const Array& values, int time) {
    const Index length = std::min(values.shape()[time], longCapture);
    for (const Array& line : probedChannels(values, time, length)) {
        Probed sum;
        double squares = 0;
        for (const Probed sample : std::span(line.data<Probed>(), length)) {
            sum += sample;
            squares += std::norm(sample);
        }
        if (!(400 * std::norm(sum) <= squares * static_cast<double>(length)))
            return true;
    }
    return false;
}

/// The power spectrum, through a Hann window, of the middle of the plane that the last two of `axes` span.
Array powerOfMiddle(const Array& values, const std::vector<int>& axes) {
    constexpr Index widest = 512;
    Shape corner(values.rank());
    for (const int axis : axes)
        corner[axis] = values.shape()[axis] / 2;
    Layout plane;
    for (const int axis : std::span(axes).last(2)) {
        plane.shape.push_back(std::min(widest, values.shape()[axis]));
        plane.strides.push_back(values.layout().strides[axis]);
        corner[axis] = (values.shape()[axis] - plane.shape.back()) / 2;
    }
    plane.offset = values.layout().offsetOf(corner);
    const Array middle = values.viewed(plane).copy(DType::Complex128);
    const std::span cells(middle.data<Probed>(), middle.size());
    const Probed mean = std::accumulate(cells.begin(), cells.end(), Probed()) / static_cast<double>(cells.size());
    const std::vector<double> down = windowWeights({WindowKind::Hann}, plane.shape[0]);
    const std::vector<double> across = windowWeights({WindowKind::Hann}, plane.shape[1]);
    for (std::size_t i = 0; i < cells.size(); ++i)
        cells[i] = (cells[i] - mean) * (down[i / across.size()] * across[i % across.size()]);
    const Array bins =
        Transform({.shape = plane.shape, .precision = Precision::Double}, {.backend = Backend::Fftw}).run(middle);
    Array power = Array::uninitialized(DType::Float64, plane.shape);
    std::transform(bins.data<Probed>(), bins.data<Probed>() + bins.size(), power.data<double>(),
                   [](Probed bin) { return std::norm(bin); });
    return power;
}

/// A spot towers over a whole frame of bins around it. A photograph's streaks cross that frame, and noise has no
/// towers.
bool spectrumHasSpots(const Array& values, const std::vector<int>& axes) {
    constexpr Index reach = 5;
    const Array power = powerOfMiddle(values, axes);
    const Index rows = power.shape()[0];
    const Index columns = power.shape()[1];
    const double* cells = power.data<double>();
    const auto at = [&](Index row, Index column) {
        return cells[(row + rows) % rows * columns + (column + columns) % columns];
    };
    const double floor = 1e-6 * *std::max_element(cells, cells + power.size());
    for (Index row = 0; row < rows; ++row) {
        for (Index column = 0; column < columns; ++column) {
            const double limit = cells[row * columns + column] / 20;
            bool towers =
                limit > floor && std::max(std::min(row, rows - row), std::min(column, columns - column)) >= reach;
            for (Index i = -reach; i <= reach && towers; ++i)
                towers = std::max({at(row - reach, column + i), at(row + reach, column + i),
                                   at(row + i, column - reach), at(row + i, column + reach)}) < limit;
            if (towers)
                return true;
        }
    }
    return false;
}

} // namespace

DataCharacter characterOf(const Job& job) {
    const Dataset& data = job.data;
    const Array values = (data.sampling ? data.sampling->filled : data.view()).sliced(job.prepare.slice);
    const Shape& shape = values.shape();
    std::vector<int> axes = axesToTransform(data, job.transform.axes);
    const std::size_t transformed = axes.size();
    std::erase_if(axes, [&](int axis) { return shape[axis] == 1; });
    const std::vector<Axis> calibration = slicedAxes(data.axes, data.shape(), job.prepare.slice);

    DataCharacter character{.isComplex = isComplex(values.dtype())};
    character.hasHugeCounts = !data.source && !countsFromFirst(job).isSameView(data.values);
    if (data.channelAxis >= 0) {
        character.channels = calibration[data.channelAxis].labels;
        character.channels.resize(shape[data.channelAxis]);
    }
    const auto isWide = [&](int axis) { return shape[axis] >= narrowestPreparedImage; };
    if (axes.size() == 1 && shape[axes[0]] >= shortestPreparedSignal) {
        const Axis& time = calibration[axes[0]];
        const double nyquist = 0.5 / std::abs(time.step);
        character.kind = DataKind::Signal;
        character.length = shape[axes[0]];
        character.lowestFrequency = time.centreFrequency - (character.isComplex ? nyquist : 0);
        character.highestFrequency = time.centreFrequency + nyquist;
        character.frequencyUnit = reciprocalUnit(time.unit);
        character.isHuge = isHuge(shape);
        character.isLong = transformed == 1 && values.rank() < maxRank && isLongSignal(data, time, character.length);
        if (character.isLong)
            character.hasOffset = values.isUnread() ? data.unit != "FS" : holdsOffset(values, axes[0]);
        // A part needs a few samples to have a power.
        character.isTransient = !values.isUnread() && !character.isLong && character.length >= 64 &&
                                character.length < 4 * longCapture && holdsTransients(values, axes[0]);
    } else if ((axes.size() == 2 || axes.size() == 3) && std::ranges::count_if(axes, isWide) >= 2) {
        character.kind = axes.size() == 2 ? DataKind::Image : DataKind::Volume;
        std::stable_partition(axes.begin(), axes.end(), std::not_fn(isWide));
        character.hasSpots =
            !values.isUnread() && values.size() <= mostPointsSearchedForSpots && spectrumHasSpots(values, axes);
    }
    return character;
}

} // namespace fftx

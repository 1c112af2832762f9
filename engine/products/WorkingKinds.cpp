#include "analysis/SectionLine.h"
#include "core/DTypes.h"
#include "products/Kinds.h"
#include "products/Measurement.h"
#include "products/Workings.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace fftx {
namespace {

using ComplexList = std::vector<std::complex<double>>;

/// The numbers that stand before the lists in the arrays of Wound and Phasors.
constexpr std::size_t workingHeadLength = 3;

Error damagedWorkings() {
    return Error(ErrorCode::BadData, "The numbers of a diagram are damaged.");
}

Array arrayOfList(const ComplexList& list) {
    return Array::wrap(list.data(), {1, std::ssize(list)}).copy(DType::Complex128);
}

ComplexList signalAlong(const Array& array, const Section& section) {
    const Index length = section.axes.at(section.xAxis).length;
    if (length > mostWorkingSamples)
        throw Error(ErrorCode::TooLarge, "The signal is too long for a diagram.");
    checkFrameRequest(array, wholeRequest(section, Quantity::Real));
    const SectionLine line(array, section, section.xAxis);
    ComplexList signal(length);
    for (Index n = 0; n < length; ++n)
        signal[n] = line.valueAt(n);
    // The spectrum of real data has no imaginary part in these bins, and c2r ignores any.
    if (section.halvedAxis >= 0) {
        signal.front().imag(0);
        if (length % 2 == 0)
            signal[length / 2].imag(0);
    }
    return signal;
}

/// The plain sums, with no factor in either direction.
ComplexList plainTransformOf(const ComplexList& values, Direction direction) {
    const TransformSpec spec{.shape = {std::ssize(values)},
                             .kind = Kind::C2C,
                             .direction = direction,
                             .precision = Precision::Double,
                             .norm = direction == Direction::Forward ? Norm::Backward : Norm::Forward};
    const Array sums = Transform(spec, {.backend = Backend::Fftw}).run(Array::wrap(values.data(), spec.shape));
    const ComplexValues list = complexValuesOf(sums);
    return {list.begin(), list.end()};
}

double strongestCycles(const Array& bins, Section section) {
    const Index length = section.axes.at(section.xAxis).length;
    const Index stored = section.axes[section.xAxis].length = bins.shape().at(section.xAxis);
    const ComplexList line = signalAlong(bins, section);
    Index best = std::min<Index>(1, stored - 1);
    // Of twins, which differ only by rounding, the positive one wins.
    for (Index bin = 2; bin < stored; ++bin)
        best = std::norm(line[bin]) > 1.0001 * std::norm(line[best]) ? bin : best;
    return static_cast<double>(stored == length && 2 * best >= length && best > 0 ? best - length : best);
}

/// On the Catmull-Rom cubic from sample `n` to the next, which keeps the wound loops round.
std::complex<double> betweenSamples(const ComplexList& signal, Index n, double share) {
    const std::complex<double> rise = signal[n + 1] - signal[n];
    const std::complex<double> slopeBefore = n > 0 ? (signal[n + 1] - signal[n - 1]) / 2.0 : rise;
    const std::complex<double> slopeAfter = n + 2 < std::ssize(signal) ? (signal[n + 2] - signal[n]) / 2.0 : rise;
    return signal[n] + share * rise +
           share * (1 - share) * ((1 - share) * (slopeBefore - rise) + share * (rise - slopeAfter));
}

struct TurningArrow {
    Index cycles = 0;
    std::complex<double> start;
};

/// Those above `roundOff` of the longest, the slowest first. For a real signal, one stands for a bin and its twin.
std::vector<TurningArrow> arrowsOfSignal(const ComplexList& signal, bool isReal, double roundOff) {
    const ComplexList bins = plainTransformOf(signal, Direction::Forward);
    const Index length = std::ssize(signal);
    const auto points = static_cast<double>(length);
    std::vector<TurningArrow> arrows;
    double longest = 0;
    for (Index k = 0; 2 * k <= length; ++k) {
        const bool hasTwin = k > 0 && 2 * k < length;
        if (isReal || hasTwin || k == 0)
            arrows.push_back({k, bins[k] * (isReal && hasTwin ? 2.0 : 1.0) / points});
        if (!isReal && k > 0)
            arrows.push_back({-k, bins[length - k] / points});
    }
    for (const TurningArrow& arrow : arrows)
        longest = std::max(longest, std::abs(arrow.start));
    std::erase_if(arrows, [&](const TurningArrow& arrow) { return !(std::abs(arrow.start) > roundOff * longest); });
    return arrows;
}

void keepLongestArrows(std::vector<TurningArrow>& arrows, Index count) {
    if (std::ssize(arrows) <= count)
        return;
    std::ranges::stable_sort(arrows, {}, [](const TurningArrow& arrow) { return -std::norm(arrow.start); });
    arrows.resize(std::max<Index>(count, 0));
    std::ranges::sort(arrows, {},
                      [](const TurningArrow& arrow) { return std::pair(std::abs(arrow.cycles), -arrow.cycles); });
}

ComplexList curveOfArrows(const std::vector<TurningArrow>& arrows) {
    const Index fastest = arrows.empty() ? 0 : std::abs(arrows.back().cycles);
    const auto steps = static_cast<Index>(std::bit_ceil<std::size_t>(std::max<Index>(1024, 16 * fastest)));
    ComplexList bins(steps);
    for (const TurningArrow& arrow : arrows)
        bins[(arrow.cycles + steps) % steps] = arrow.start;
    ComplexList curve = plainTransformOf(bins, Direction::Inverse);
    curve.push_back(curve.front());
    return curve;
}

} // namespace

Index bitReversed(Index index, int bits) {
    Index reversed = 0;
    for (int bit = 0; bit < bits; ++bit)
        reversed = reversed << 1 | (index >> bit & 1);
    return reversed;
}

std::complex<double> unitTurn(double turns) {
    const double angle = 2 * std::numbers::pi * (turns - std::round(turns));
    return {std::cos(angle), std::sin(angle)};
}

ComplexValues complexValuesOf(const Array& values) {
    if (values.isNull() || values.dtype() != DType::Complex128 || values.rank() == 0 ||
        values.size() != values.shape().back() || (values.size() > 1 && values.layout().strides.back() != 1))
        throw damagedWorkings();
    return {values.data<std::complex<double>>(), static_cast<std::size_t>(values.size())};
}

WoundSignal::WoundSignal(const Array& values) {
    const ComplexValues all = complexValuesOf(values);
    if (all.size() < workingHeadLength || !(all[0].imag() >= 0 && all[0].imag() < 1e9))
        throw damagedWorkings();
    cycles = all[0].real();
    pointsPerSample = static_cast<Index>(all[0].imag());
    centre = all[1];
    reach = all[2].real();
    points = all.subspan(workingHeadLength);
}

PhasorSum::PhasorSum(const Array& values) {
    const ComplexValues all = complexValuesOf(values);
    if (all.size() < workingHeadLength ||
        !(all[0].real() >= 0 && 2 * all[0].real() + workingHeadLength + 2 <= static_cast<double>(all.size())))
        throw damagedWorkings();
    const auto count = static_cast<std::size_t>(all[0].real());
    available = std::llround(all[0].imag());
    lowest = all[1];
    highest = all[2];
    for (const std::complex<double> turns : all.subspan(workingHeadLength, count))
        cycles.push_back(turns.real());
    arrows = all.subspan(workingHeadLength + count, count);
    curve = all.subspan(workingHeadLength + 2 * count);
}

namespace product {

Array Wound::derive(const Inputs& inputs) const {
    const ComplexList signal = signalAlong(inputs.at(0), section);
    const Index length = std::ssize(signal);
    const double turns = inputs.size() > 1 ? strongestCycles(inputs[1], section) : cycles;
    const double turnsPerSample = turns / static_cast<double>(length);
    const auto woundAt = [&](Index n) {
        return signal[n] * unitTurn(-std::remainder(turnsPerSample, 1.0) * static_cast<double>(n));
    };
    std::complex<double> sum;
    double reach = 0;
    for (Index n = 0; n < length; ++n) {
        sum += woundAt(n);
        reach = std::isfinite(std::abs(signal[n])) ? std::max(reach, std::abs(signal[n])) : HUGE_VAL;
    }

    // Straight lines between samples would cut across the circle.
    constexpr double pointsPerTurn = 48;
    const double needed = std::max(1.0, std::ceil(pointsPerTurn * std::abs(turnsPerSample)));
    const Index steps = needed * static_cast<double>(length) <= static_cast<double>(count) ? std::llround(needed) : 0;
    ComplexList list{{turns, static_cast<double>(steps)}, sum / static_cast<double>(length), reach};
    for (Index point = 0; steps > 0 && point <= (length - 1) * steps; ++point) {
        const Index n = point / steps;
        const double share = static_cast<double>(point % steps) / static_cast<double>(steps);
        const std::complex<double> value = share > 0 ? betweenSamples(signal, n, share) : signal[n];
        list.push_back(value * unitTurn(-turnsPerSample * (static_cast<double>(n) + share)));
    }
    // Every hundredth sample would draw the pattern of an alias.
    const Index picked = steps > 0 ? 0 : std::min(length, count);
    std::uint32_t scatter = 1;
    for (Index i = 0; i < picked; ++i) {
        const Index first = i * length / picked;
        scatter = scatter * 1664525U + 1013904223U;
        list.push_back(woundAt(first + (scatter >> 16) % ((i + 1) * length / picked - first)));
    }
    return arrayOfList(list);
}

// Bluestein's chirp makes the sums at evenly spaced frequencies into one convolution.
Array Centroids::derive(const Inputs& inputs) const {
    const ComplexList signal = signalAlong(inputs.at(0), section);
    if (count < 1 || count > 8 * mostWorkingSamples)
        throw Error(ErrorCode::TooLarge, "The centre of mass cannot be traced at so many frequencies.");
    const Index length = std::ssize(signal);
    const auto points = static_cast<double>(length);
    const double step = count > 1 ? (high - low) / static_cast<double>(count - 1) / points : 0;
    const auto chirp = [step](Index i) { return unitTurn(step / 2 * static_cast<double>(i * i)); };
    const auto size = static_cast<Index>(std::bit_ceil<std::size_t>(length + count - 1));
    ComplexList chirped(size);
    ComplexList kernel(size);
    for (Index n = 0; n < length; ++n)
        chirped[n] = signal[n] * unitTurn(-low / points * static_cast<double>(n)) * std::conj(chirp(n));
    for (Index lag = 1 - length; lag < count; ++lag)
        kernel[(lag + size) % size] = chirp(lag);
    chirped = plainTransformOf(chirped, Direction::Forward);
    kernel = plainTransformOf(kernel, Direction::Forward);
    std::ranges::transform(chirped, kernel, chirped.begin(), std::multiplies<>());
    ComplexList centres = plainTransformOf(chirped, Direction::Inverse);
    centres.resize(count);
    for (Index i = 0; i < count; ++i)
        centres[i] *= std::conj(chirp(i)) / (points * static_cast<double>(size));
    return arrayOfList(centres);
}

Array Phasors::derive(const Inputs& inputs) const {
    const TransformSpec& spec = of->resolved.spec;
    const bool isReal =
        spec.direction == Direction::Forward ? !isComplex(of->resolved.source.dtype()) : spec.kind == Kind::C2R;
    std::vector<TurningArrow> arrows = arrowsOfSignal(signalAlong(inputs.at(0), section), isReal, roundOffShare(*of));
    const auto available = static_cast<double>(arrows.size());
    keepLongestArrows(arrows, count);
    const ComplexList curve = curveOfArrows(arrows);

    std::complex<double> lowest;
    std::complex<double> highest;
    const auto cover = [&](std::complex<double> point, double radius) {
        lowest = {std::min(lowest.real(), point.real() - radius), std::min(lowest.imag(), point.imag() - radius)};
        highest = {std::max(highest.real(), point.real() + radius), std::max(highest.imag(), point.imag() + radius)};
    };
    // A prime number of moments, so that no arrow is always caught at the same angle.
    constexpr int moments = 127;
    for (int moment = 0; moment < moments; ++moment) {
        std::complex<double> tip;
        for (const TurningArrow& arrow : arrows) {
            cover(tip, isReal && arrow.cycles != 0 ? std::abs(arrow.start) : 0);
            tip += arrow.start * unitTurn(static_cast<double>(arrow.cycles * moment) / moments);
        }
    }
    for (const std::complex<double> point : curve)
        cover(point, 0);

    ComplexList list{{static_cast<double>(arrows.size()), available}, lowest, highest};
    for (const TurningArrow& arrow : arrows)
        list.emplace_back(static_cast<double>(arrow.cycles));
    for (const TurningArrow& arrow : arrows)
        list.push_back(arrow.start);
    list.insert(list.end(), curve.begin(), curve.end());
    return arrayOfList(list);
}

Array Butterflies::derive(const Inputs& inputs) const {
    const ComplexList signal = signalAlong(inputs.at(0), section);
    if (!std::has_single_bit(signal.size()))
        throw Error(ErrorCode::Usage, "A radix-2 transform needs a power of two points.");
    const Index length = std::ssize(signal);
    const int stages = std::countr_zero(signal.size());
    ComplexList list((stages + 1) * length);
    for (Index row = 0; row < length; ++row)
        list[row] = signal[bitReversed(row, stages)];
    for (int stage = 0; stage < stages; ++stage) {
        const Index half = Index{1} << stage;
        const std::complex<double>* const before = &list[stage * length];
        std::complex<double>* const after = &list[(stage + 1) * length];
        for (Index upper = 0; upper < length; ++upper) {
            if ((upper & half) != 0)
                continue;
            const double turns = static_cast<double>(upper % half) / static_cast<double>(2 * half);
            const std::complex<double> twiddled = before[upper + half] * unitTurn(isInverse ? turns : -turns);
            after[upper] = before[upper] + twiddled;
            after[upper + half] = before[upper] - twiddled;
        }
    }
    return arrayOfList(list);
}

} // namespace product
} // namespace fftx

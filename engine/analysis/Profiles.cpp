#include "analysis/Profiles.h"

#include "analysis/SectionLine.h"
#include "core/Layouts.h"
#include "core/Parallel.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <span>

namespace fftx {
namespace {

double signedBinAt(const ShownAxis& axis, Index position) {
    const Index index = (position + axis.rotation) % axis.length;
    return static_cast<double>(2 * index >= axis.length ? index - axis.length : index);
}

Index positionOfSignedBin(const ShownAxis& axis, double bin) {
    return (std::llround(bin) - axis.rotation + 2 * axis.length) % axis.length;
}

/// How many bins of x and of y a unit of frequency along a line crosses.
std::pair<double, double> binsPerFrequency(const Section& section, const std::vector<double>& steps, double degrees) {
    const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
    return {std::cos(radians) / steps[section.xAxis], std::sin(radians) / steps[section.yAxis]};
}

/// An axis of an image, and how far along a line one of its steps leads.
struct ProjectedAxis {
    int axis = 0;
    Index length = 1;
    double advance = 0;
};

/// The one that leads further comes first.
std::pair<ProjectedAxis, ProjectedAxis> projectedAxes(const Section& section, const std::vector<double>& steps,
                                                      double degrees) {
    const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
    const ProjectedAxis x{section.xAxis, section.axes[section.xAxis].length, std::cos(radians) * steps[section.xAxis]};
    const ProjectedAxis y{section.yAxis, section.axes[section.yAxis].length, std::sin(radians) * steps[section.yAxis]};
    return std::abs(x.advance) >= std::abs(y.advance) ? std::pair(x, y) : std::pair(y, x);
}

/// Catmull-Rom's shares for the four samples round a point that lies `t` past the second.
std::array<double, 4> cubicShares(double t) {
    const double u = 1 - t;
    return {-t * u * u / 2, 1 + t * t * (3 * t - 5) / 2, 1 + u * u * (3 * u - 5) / 2, -u * t * t / 2};
}

} // namespace

Array sumAlong(const Array& array, const Section& section, int axis, Quantity quantity) {
    const FrameRequest whole = wholeRequest(section, quantity);
    Array sums = Array::zeros(DType::Float64, {whole.y.size(), whole.x.size()});
    SectionLine line(array, section, section.xAxis);
    std::vector<double> values(whole.x.size());
    for (Index row = 0; row < whole.y.size(); ++row) {
        if (section.yAxis >= 0)
            line.moveTo(section.yAxis, row);
        double* const target = &sums.at<double>({row, 0});
        for (Index position = 0; position < section.axes[axis].length; ++position) {
            line.moveTo(axis, position);
            line.read(quantity, whole.x, values.data());
            std::transform(values.begin(), values.end(), target, target, std::plus<>());
        }
    }
    return sums;
}

Array unwrappedPhase(const Array& array, const Section& section, double floor, Index anchor) {
    constexpr double turn = 2 * std::numbers::pi;
    const Index length = section.axes[section.xAxis].length;
    Array phases = Array::uninitialized(DType::Float64, {1, length});
    double* const target = phases.data<double>();
    const SectionLine line(array, section, section.xAxis);
    double previous = 0;
    for (Index position = 0; position < length; ++position) {
        const std::complex<double> bin = line.valueAt(position);
        if (std::abs(bin) > floor && !std::isnan(std::arg(bin)))
            previous += std::remainder(std::arg(bin) - previous, turn);
        target[position] = previous;
    }
    const double excess = turn * std::nearbyint(target[anchor] / turn);
    std::transform(target, target + length, target, [&](double phase) { return phase - excess; });
    return phases;
}

LineSampling radialSampling(const Section& section, const std::vector<double>& steps) {
    double step = 0;
    double reach = std::numeric_limits<double>::infinity();
    for (std::size_t axis = 0; axis < section.axes.size(); ++axis) {
        const ShownAxis& shown = section.axes[axis];
        if (!shown.transformed || shown.length == 1)
            continue;
        const Index highestBin = shown.length / 2;
        step = std::max(step, std::abs(steps[axis]));
        reach = std::min(reach, std::abs(steps[axis]) * static_cast<double>(highestBin));
    }
    return {0, step, static_cast<Index>(reach / step + 1e-9) + 1};
}

Array radialAverage(const Array& array, const Section& section, const std::vector<double>& steps, bool arePowers) {
    const LineSampling rings = radialSampling(section, steps);
    Array means = Array::zeros(DType::Float64, {1, rings.count});
    double* const sums = means.data<double>();
    std::vector<double> counts(rings.count);

    const int along = section.xAxis;
    const auto squaredRadius = [&](int axis, Index position) {
        return std::pow(signedBinAt(section.axes[axis], position) * steps[axis] / rings.step, 2);
    };
    std::vector<double> alongSquares;
    alongSquares.reserve(section.axes[along].length);
    for (Index position = 0; position < section.axes[along].length; ++position)
        alongSquares.push_back(squaredRadius(along, position));
    Shape lines;
    for (int axis = 0; axis < array.rank(); ++axis)
        lines.push_back(section.axes[axis].transformed && axis != along ? section.axes[axis].length : 1);

    SectionLine line(array, section, along);
    std::vector<double> values(alongSquares.size());
    Shape position(lines.size());
    do {
        double acrossSquare = 0;
        for (int axis = 0; axis < array.rank(); ++axis) {
            if (lines[axis] > 1) {
                line.moveTo(axis, position[axis]);
                acrossSquare += squaredRadius(axis, position[axis]);
            }
        }
        line.read(Quantity::Magnitude, {0, std::ssize(values)}, values.data());
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (const Index ring = std::llround(std::sqrt(acrossSquare + alongSquares[i])); ring < rings.count) {
                sums[ring] += arePowers ? values[i] : values[i] * values[i];
                ++counts[ring];
            }
        }
    } while (advance(position, lines));

    for (Index ring = 0; ring < rings.count; ++ring)
        sums[ring] = arePowers ? sums[ring] / counts[ring] : std::sqrt(sums[ring] / counts[ring]);
    return means;
}

LineSampling profileSampling(const Section& section, const std::vector<double>& steps, double degrees) {
    const auto [xRate, yRate] = binsPerFrequency(section, steps, degrees);
    const double step = 1 / std::max(std::abs(xRate), std::abs(yRate));
    const auto samplesWithin = [&](int axis, double rate) {
        const Index highestBin = (section.axes[axis].length - 1) / 2;
        return (static_cast<double>(highestBin) + 0.49) / std::abs(rate * step);
    };
    const double side = std::floor(std::min(samplesWithin(section.xAxis, xRate), samplesWithin(section.yAxis, yRate)));
    return {-side * step, step, 2 * static_cast<Index>(side) + 1};
}

Array lineProfile(const Array& array, const Section& section, const std::vector<double>& steps, double degrees) {
    const LineSampling samples = profileSampling(section, steps, degrees);
    const auto [xRate, yRate] = binsPerFrequency(section, steps, degrees);
    Array profile = Array::uninitialized(DType::Float64, {1, samples.count});
    SectionLine line(array, section, section.xAxis);
    for (Index i = 0; i < samples.count; ++i) {
        const double frequency = samples.first + static_cast<double>(i) * samples.step;
        line.moveTo(section.yAxis, positionOfSignedBin(section.axes[section.yAxis], frequency * yRate));
        profile.data<double>()[i] =
            std::abs(line.valueAt(positionOfSignedBin(section.axes[section.xAxis], frequency * xRate)));
    }
    return profile;
}

LineSampling projectionSampling(const Section& section, const std::vector<double>& steps, double degrees) {
    const auto [along, across] = projectedAxes(section, steps, degrees);
    const double step = std::abs(along.advance);
    const Index furthestLine = across.length / 2;
    const double slant = std::abs(across.advance) / step * static_cast<double>(furthestLine);
    const Index side = along.length / 2 + static_cast<Index>(slant) + 3; // With room for the interpolation.
    return {-static_cast<double>(side) * step, step, 2 * side + 1};
}

Array projection(const Array& array, const Section& section, const std::vector<double>& steps, double degrees) {
    const LineSampling samples = projectionSampling(section, steps, degrees);
    const auto [along, across] = projectedAxes(section, steps, degrees);
    const Index parts = isComplex(array.dtype()) ? 2 : 1;
    Array sums = Array::zeros(parts == 2 ? DType::Complex128 : DType::Float64, {1, samples.count});
    auto* const numbers = reinterpret_cast<double*>(sums.base());
    const double pathInLine = std::sqrt(steps[along.axis] * steps[across.axis]) / samples.step;
    const Index direction = along.advance > 0 ? 1 : -1;

    // Each line has the sums' own spacing, so it is only shifted. Sharing out single pixels would give moiré.
    SectionLine line(array, section, along.axis);
    std::vector<double> values(along.length);
    for (Index position = 0; position < across.length; ++position) {
        line.moveTo(across.axis, position);
        const Index fromMiddle = position - across.length / 2;
        const double shift = static_cast<double>(fromMiddle) * across.advance / samples.step;
        const std::array<double, 4> shares = cubicShares(shift - std::floor(shift));
        const Index first = samples.count / 2 + std::llround(std::floor(shift)) - 1 - direction * (along.length / 2);
        for (Index part = 0; part < parts; ++part) {
            line.read(part == 0 ? Quantity::Real : Quantity::Imaginary, {0, along.length}, values.data());
            for (Index tap = 0; tap < 4; ++tap) {
                const double weight = shares[tap] * pathInLine;
                for (Index i = 0; i < along.length; ++i)
                    numbers[(first + tap + direction * i) * parts + part] += weight * values[i];
            }
        }
    }
    return sums;
}

Array transformOfProjection(const Array& sums, const Section& section, const std::vector<double>& steps,
                            double degrees) {
    std::vector<double> binSteps;
    binSteps.reserve(steps.size());
    for (std::size_t axis = 0; axis < steps.size(); ++axis)
        binSteps.push_back(1 / (steps[axis] * static_cast<double>(section.axes[axis].length)));
    const LineSampling frequencies = profileSampling(section, binSteps, degrees);
    const double step = projectionSampling(section, steps, degrees).step;
    const double gain = step / std::sqrt(steps[section.xAxis] * steps[section.yAxis]);
    const Array values = sums.copy(DType::Complex128);
    const std::span samples(values.data<std::complex<double>>(), values.size());

    // Those frequencies need not be bins of any one length, so each is summed by itself, by Horner's rule.
    Array sizes = Array::uninitialized(DType::Float64, {1, frequencies.count});
    parallelFor(frequencies.count, values.size(), [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
            const double frequency = frequencies.first + static_cast<double>(i) * frequencies.step;
            const std::complex<double> turn = std::polar(1.0, 2 * std::numbers::pi * frequency * step);
            std::complex<double> sum;
            for (const std::complex<double>& sample : samples)
                sum = sum * turn + sample;
            sizes.data<double>()[i] = gain * std::abs(sum);
        }
    });
    return sizes;
}

} // namespace fftx

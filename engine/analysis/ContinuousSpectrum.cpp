#include "analysis/ContinuousSpectrum.h"

#include "core/Layouts.h"

#include <algorithm>
#include <array>

namespace fftx {
namespace {

/// How many bins of each axis take part: as many as a modest amount of work allows.
Shape interpolationTaps(const Spectra& spectra, bool isTapered) {
    const auto rank = static_cast<double>(spectra.lengths.size());
    const double affordable = std::pow(3e4 / static_cast<double>(spectra.segments()), 1 / rank);
    const double most = rank > 1 ? 40 : isTapered ? 256 : 1024;
    const auto reach = static_cast<Index>(std::clamp(affordable / 2, rank == 1 ? 16.0 : 2.0, most));
    Shape taps;
    for (const Index length : spectra.lengths)
        taps.push_back(std::min(length, 2 * reach + 1));
    return taps;
}

} // namespace

ContinuousSpectrum::ContinuousSpectrum(const Spectra& spectra, std::span<const PeakShape> shapes, Index member,
                                       const Shape& centre)
    : m_shapes(shapes), m_lengths(spectra.lengths), m_centre(centre),
      m_taps(interpolationTaps(spectra, shapes[0].isTapered())), m_segments(spectra.segments()) {
    if (!spectra.halfBins.isNull()) {
        m_curve.emplace(std::span(&spectra.halfBins.at<double>({member, 0}), 2 * m_lengths[0]), centre[0],
                        spectra.areHeld);
        return;
    }
    std::vector<Spectra::Cell> cells;
    Shape tap(m_taps.size());
    Shape bin = centre;
    do {
        for (std::size_t axis = 0; axis < bin.size(); ++axis)
            bin[axis] = centre[axis] + tap[axis] - m_taps[axis] / 2;
        cells.push_back(spectra.cellOf(bin));
    } while (advance(tap, m_taps));
    m_patch.reserve(cells.size() * m_segments);
    for (Index segment = 0; segment < m_segments; ++segment) {
        const std::complex<double>* bins = spectra.binsOf(member, segment);
        for (const Spectra::Cell& cell : cells)
            m_patch.push_back(cell.in(bins));
    }
}

// With all the bins, Dirichlet's kernel is exact. A shorter one fades out, or it would cut through a strong peak at its
// end. That blurs the very ends of the data, which matters only if no window has faded them.
ContinuousSpectrum::Kernel ContinuousSpectrum::kernelAt(std::size_t axis, double place) const {
    const Index taps = m_taps[axis];
    Kernel kernel{Values(taps), 0};
    for (Index tap = 0; tap < taps; ++tap) {
        const Index bin = m_centre[axis] + tap - taps / 2;
        const double distance = place - static_cast<double>(bin);
        const double fade =
            taps == m_lengths[axis] ? 1 : std::cos(std::numbers::pi * distance / static_cast<double>(taps + 1));
        const std::complex<double> weight = dirichletKernel(distance, m_lengths[axis]);
        kernel.weights[tap] = fade * fade * weight;
        kernel.share += fade * fade * std::norm(weight);
    }
    kernel.share = m_shapes[axis].isTapered() ? 1 : kernel.share;
    return kernel;
}

ContinuousSpectrum::Values ContinuousSpectrum::linesThrough(const std::vector<double>& place, std::size_t along) const {
    Values values = m_patch;
    Index inner = 1;
    for (std::size_t axis = m_taps.size(); axis-- > 0;) {
        const Index taps = m_taps[axis];
        if (axis == along) {
            inner = taps;
            continue;
        }
        const Kernel kernel = kernelAt(axis, place[axis]);
        Values reduced(values.size() / taps);
        for (Index i = 0; i < std::ssize(reduced); ++i) {
            for (Index tap = 0; tap < taps; ++tap)
                reduced[i] += kernel.weights[tap] * values[(i / inner * taps + tap) * inner + i % inner];
            reduced[i] /= kernel.share;
        }
        values = std::move(reduced);
    }
    return values;
}

double ContinuousSpectrum::powerOn(const Values& lines, const Kernel& kernel) const {
    double power = 0;
    for (auto value = lines.begin(); value != lines.end();) {
        std::complex<double> sum;
        for (const std::complex<double>& weight : kernel.weights)
            sum += weight * *value++;
        power += std::norm(sum);
    }
    return power / static_cast<double>(m_segments);
}

std::optional<double> ContinuousSpectrum::topOn(const Values& lines, std::size_t axis) const {
    const auto powerAt = [&](double place) {
        if (m_curve)
            return m_curve->powerAt(place);
        const Kernel kernel = kernelAt(axis, place);
        return powerOn(lines, kernel) / kernel.share;
    };
    const auto heightAt = [&](double place) {
        return m_shapes[axis].hasFlatTop() ? std::sqrt(powerAt(place - 1.5)) * std::sqrt(powerAt(place + 1.5))
                                           : powerAt(place);
    };
    constexpr double scanStep = 0.25;
    const double first = static_cast<double>(m_centre[axis]) - 1.25;
    std::array<double, 11> heights{};
    for (std::size_t i = 0; i < heights.size(); ++i)
        heights[i] = heightAt(first + scanStep * static_cast<double>(i));
    std::size_t best = 0;
    for (std::size_t i = 1; i + 1 < heights.size(); ++i) {
        if (heights[i] > heights[i - 1] && heights[i] >= heights[i + 1] && (best == 0 || heights[i] > heights[best]))
            best = i;
    }
    if (best == 0)
        return std::nullopt;

    double place = first + scanStep * static_cast<double>(best);
    for (const double step : {scanStep, scanStep / 8, scanStep / 128}) {
        const double before = heightAt(place - step);
        const double after = heightAt(place + step);
        if (const double curvature = 2 * heightAt(place) - before - after; curvature > 0)
            place += step * std::clamp((after - before) / (2 * curvature), -2.0, 2.0);
    }
    return place;
}

std::optional<std::vector<double>> ContinuousSpectrum::top() const {
    std::vector<double> place(m_centre.begin(), m_centre.end());
    bool hasTop = false;
    for (int round = 0; round < (place.size() == 1 ? 1 : 3); ++round) {
        for (std::size_t axis = 0; axis < place.size(); ++axis) {
            // A ridge has a top across it alone.
            const std::optional<double> found = topOn(linesThrough(place, axis), axis);
            place[axis] = m_lengths[axis] > 2 ? found.value_or(place[axis]) : place[axis];
            hasTop |= found.has_value();
        }
    }
    return hasTop ? std::optional(place) : std::nullopt;
}

double ContinuousSpectrum::levelAt(const std::vector<double>& place) const {
    if (m_curve)
        return std::sqrt(m_curve->powerAt(place[0]));
    const Kernel kernel = kernelAt(0, place[0]);
    return std::sqrt(powerOn(linesThrough(place, 0), kernel)) / kernel.share;
}

} // namespace fftx

#include "analysis/SineFit.h"

#include "analysis/LeastSquares.h"
#include "core/DTypes.h"

#include <fftexplorer/Transform.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace fftx {
namespace {

/// The offset and the slope.
constexpr std::size_t trendColumns = 2;

double meanOfSamples(const std::vector<double>& samples) {
    return std::reduce(samples.begin(), samples.end()) / static_cast<double>(samples.size());
}

} // namespace

SampleRun SampleRun::of(const Array& samples) {
    const Index partCount = isComplex(samples.dtype()) ? 2 : 1;
    const Array packed = samples.copy(partCount == 2 ? DType::Complex128 : DType::Float64);
    const auto* const numbers = reinterpret_cast<const double*>(packed.base());
    SampleRun record;
    for (Index part = 0; part < partCount; ++part) {
        std::vector<double>& values = record.parts.emplace_back(packed.size());
        for (Index n = 0; n < packed.size(); ++n)
            values[n] = numbers[n * partCount + part];
    }
    return record;
}

double SampleRun::variance() const {
    double sum = 0;
    for (const std::vector<double>& part : parts) {
        const double mean = meanOfSamples(part);
        for (const double value : part)
            sum += (value - mean) * (value - mean);
    }
    return sum / static_cast<double>(length());
}

BinPowers BinPowers::of(const SampleRun& record, const std::vector<double>& window) {
    const Index length = record.length();
    const double weights = std::reduce(window.begin(), window.end());
    const double squares = std::inner_product(window.begin(), window.end(), window.begin(), 0.0);
    const Array input = Array::zeros(DType::Complex128, {length});
    auto* const numbers = reinterpret_cast<double*>(input.base());
    for (Index part = 0; part < std::ssize(record.parts); ++part) {
        const std::vector<double>& values = record.parts[part];
        const double offset = std::inner_product(values.begin(), values.end(), window.begin(), 0.0) / weights;
        for (Index n = 0; n < length; ++n)
            numbers[2 * n + part] = (values[n] - offset) * window[n];
    }
    const Array output =
        Transform({.shape = {length}, .precision = Precision::Double}, {.backend = Backend::Fftw}).run(input);
    const auto points = static_cast<double>(length);
    BinPowers result{std::vector<double>(length), points * squares / (weights * weights)};
    const auto* const bins = output.data<std::complex<double>>();
    std::transform(bins, bins + length, result.powers.begin(),
                   [&](std::complex<double> bin) { return std::norm(bin) / (points * squares); });
    return result;
}

double BinPowers::sumAround(Index bin, Index reach) const {
    double sum = 0;
    for (Index other = bin - reach; other <= bin + reach; ++other)
        sum += at(other);
    return sum;
}

double BinPowers::median() const {
    std::vector<double> sorted = powers;
    std::nth_element(sorted.begin(), sorted.begin() + length() / 2, sorted.end());
    return sorted[length() / 2];
}

Index BinPowers::strongest(bool isReal) const {
    const Index bin =
        std::max_element(powers.begin(), powers.begin() + (isReal ? length() / 2 + 1 : length())) - powers.begin();
    return 2 * bin > length() ? bin - length() : bin;
}

// A smooth window's main lobe is close to a Gaussian, which is a parabola in decibels.
std::pair<double, double> BinPowers::topAt(Index bin) const {
    const double below = std::log(at(bin - 1) / at(bin));
    const double above = std::log(at(bin + 1) / at(bin));
    const bool isTop = std::isfinite(below + above) && below <= 0 && above <= 0 && below + above < 0;
    const double offset = isTop ? (below - above) / (2 * (below + above)) : 0;
    // No window loses more than 4 dB between bins.
    const double gain = isTop ? std::min(std::exp((above - below) * offset / 4), 2.5) : 1;
    return {static_cast<double>(bin) + offset, at(bin) * gain * bandwidth};
}

template <class Visit>
void SineFit::forEachRow(const Visit& visit) const {
    const auto points = static_cast<double>(m_length);
    const int highest = std::ranges::max(m_orders);
    std::vector<double> columns(trendColumns + 2 * m_orders.size(), 1);
    std::vector<double> cosines(highest + 1, 1);
    std::vector<double> sines(highest + 1, 0);
    for (Index n = 0; n < m_length; ++n) {
        const double time = (static_cast<double>(n) + 0.5) / points - 0.5;
        const double cycles = m_frequency * time;
        const double angle = 2 * std::numbers::pi * (cycles - std::floor(cycles));
        const double cosine = std::cos(angle);
        const double sine = std::sin(angle);
        for (int order = 1; order <= highest; ++order) {
            cosines[order] = cosines[order - 1] * cosine - sines[order - 1] * sine;
            sines[order] = sines[order - 1] * cosine + cosines[order - 1] * sine;
        }
        columns[1] = m_hasSlope ? time : 0;
        for (std::size_t i = 0; i < m_orders.size(); ++i) {
            columns[trendColumns + 2 * i] = cosines[m_orders[i]];
            columns[trendColumns + 2 * i + 1] = sines[m_orders[i]];
        }
        visit(n, time, columns);
    }
}

SineFit::SineFit(const SampleRun& record, double frequency, std::vector<int> orders, bool hasSlope)
    : SineFit(record, frequency, std::move(orders), hasSlope, nullptr) {}

SineFit::SineFit(const SampleRun& record, double frequency, std::vector<int> orders, bool hasSlope,
                 const SineFit* start)
    : m_length(record.length()), m_frequency(frequency), m_orders(std::move(orders)), m_hasSlope(hasSlope) {
    const std::size_t size = trendColumns + 2 * m_orders.size();
    const std::size_t partCount = record.parts.size();
    std::vector<double> products(size * size);
    // For each part: the columns' products with its samples and with the change of `start`, and that change's own.
    struct Sums {
        double offset = 0;
        std::vector<double> withSamples;
        std::vector<double> withChange;
        double changeWithSamples = 0;
        double changeSquared = 0;
    };
    std::vector<Sums> sums;
    sums.reserve(partCount);
    for (const std::vector<double>& part : record.parts)
        sums.push_back({meanOfSamples(part), std::vector<double>(size), std::vector<double>(size)});

    forEachRow([&](Index n, double time, const std::vector<double>& columns) {
        const double weight = 1 + std::cos(2 * std::numbers::pi * time);
        for (std::size_t row = 0; row < size; ++row) {
            const double weighted = weight * columns[row];
            for (std::size_t column = 0; column <= row; ++column)
                products[row * size + column] += weighted * columns[column];
        }
        for (std::size_t part = 0; part < partCount; ++part) {
            Sums& own = sums[part];
            const double sample = record.parts[part][n] - own.offset;
            double change = 0;
            for (std::size_t i = 0, at = trendColumns; start && i < m_orders.size(); ++i, at += 2) {
                const std::vector<double>& known = start->m_coefficients[part];
                change += m_orders[i] * (known[at + 1] * columns[at] - known[at] * columns[at + 1]);
            }
            change *= 2 * std::numbers::pi * time;
            for (std::size_t row = 0; row < size; ++row) {
                own.withSamples[row] += weight * sample * columns[row];
                own.withChange[row] += weight * change * columns[row];
            }
            own.changeWithSamples += weight * change * sample;
            own.changeSquared += weight * change * change;
        }
    });

    // A column that is only rounding, as the one of a tone at Nyquist that the samples miss, must not be fitted.
    for (std::size_t row = 0; row < size; ++row) {
        if (products[row * size + row] < 1e-16 * products[0])
            std::fill_n(products.begin() + static_cast<std::ptrdiff_t>(row * size), row + 1, 0.0);
    }
    // Gauss and Newton's step, in what the columns leave of the samples and of the change.
    const auto dot = [](const std::vector<double>& a, const std::vector<double>& b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    double along = 0;
    double squared = 0;
    for (const Sums& own : sums) {
        std::vector<double>& coefficients =
            m_coefficients.emplace_back(solveNormalEquations(products, own.withSamples));
        m_explained += dot(coefficients, own.withSamples);
        along += own.changeWithSamples - dot(coefficients, own.withChange);
        squared += own.changeSquared - dot(solveNormalEquations(products, own.withChange), own.withChange);
        coefficients[0] += own.offset;
    }
    m_step = squared > 0 ? along / squared : 0;
}

double SineFit::bestFrequency(const SampleRun& record, double frequency, const std::vector<int>& orders,
                              bool hasSlope) {
    constexpr int mostSteps = 12;
    constexpr double longestStep = 0.25;
    SineFit fit(record, frequency, orders, hasSlope);
    for (int steps = 0; steps < mostSteps; ++steps) {
        fit = SineFit(record, frequency, orders, hasSlope, &fit);
        frequency += std::clamp(fit.m_step, -longestStep, longestStep);
        // The error that is left is about the square of the step.
        if (std::abs(fit.m_step) < 1e-6)
            break;
    }
    return frequency;
}

double SineFit::strongestFrequency(const SampleRun& record, const BinPowers& powers) {
    const Index bin = powers.strongest(record.isReal());
    double frequency = powers.topAt(bin).first;
    // So close to DC or Nyquist, the window blurs a tone with the offset or with its own mirror image.
    constexpr Index blur = 4;
    const double nyquist = static_cast<double>(record.length()) / 2;
    if (std::abs(bin) <= blur || (record.isReal() && record.length() / 2 - bin <= blur)) {
        double most = -1;
        for (int fifths = -12; fifths <= 12; ++fifths) {
            const double trial = static_cast<double>(bin) + 0.2 * fifths + 0.1;
            if (record.isReal() && (trial < 0 || trial > nyquist))
                continue;
            if (const double explained = SineFit(record, trial, {1}).m_explained; explained > most)
                std::tie(most, frequency) = std::pair(explained, trial);
        }
    }
    frequency = bestFrequency(record, frequency, {1});
    if (record.isReal())
        return std::abs(std::remainder(frequency, 2 * nyquist));
    const SineFit fit(record, frequency, {1});
    return fit.powerOf(1) >= fit.powerOf(-1) ? frequency : -frequency;
}

double SineFit::powerOf(int order) const {
    const std::size_t at = trendColumns + 2 * (std::ranges::find(m_orders, std::abs(order)) - m_orders.begin());
    const double sign = order > 0 ? 1 : -1;
    std::complex<double> amplitude(m_coefficients[0][at], -sign * m_coefficients[0][at + 1]);
    if (m_coefficients.size() > 1)
        amplitude += std::complex<double>(sign * m_coefficients[1][at + 1], m_coefficients[1][at]);
    return std::norm(amplitude) / 4;
}

SampleRun SineFit::tones(const std::vector<int>& orders) const {
    SampleRun sum{std::vector(m_coefficients.size(), std::vector<double>(m_length))};
    forEachRow([&](Index n, double, const std::vector<double>& columns) {
        for (std::size_t i = 0, at = trendColumns; i < m_orders.size(); ++i, at += 2) {
            for (std::size_t part = 0; part < sum.parts.size() && std::ranges::count(orders, m_orders[i]) > 0; ++part)
                sum.parts[part][n] +=
                    m_coefficients[part][at] * columns[at] + m_coefficients[part][at + 1] * columns[at + 1];
        }
    });
    return sum;
}

SampleRun SineFit::residual(SampleRun record) const {
    forEachRow([&](Index n, double, const std::vector<double>& columns) {
        for (std::size_t part = 0; part < record.parts.size(); ++part)
            record.parts[part][n] -=
                std::inner_product(columns.begin(), columns.end(), m_coefficients[part].begin(), 0.0);
    });
    return record;
}

} // namespace fftx

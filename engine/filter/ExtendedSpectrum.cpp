#include "filter/ExtendedSpectrum.h"

#include "backends/fftw/Fftw.h"
#include "core/DTypes.h"
#include "core/Layouts.h"
#include "filter/Seams.h"
#include "plan/Runner.h"

#include <numbers>

namespace fftx {
namespace {

/// Copies, since the host would go on using the vector itself.
Tensor uploadedBins(const FilterTools& bench, const std::vector<std::complex<double>>& bins) {
    return bench.upload(Array::wrap(bins.data(), {1, 1, 1, std::ssize(bins)}).copy(bench.binType()), bench.binType());
}

} // namespace

ExtendedSpectrum::ExtendedSpectrum(FilterTools& bench, const Tensor& samples, const Progress& progress)
    : m_bench(bench), m_stack(samples.stack) {
    m_stack.lengths[2] = bridgedLength(samples.stack);
    bench.requireRoom(m_stack, 10);
    const bool isReal = !isComplex(bench.sampleType());
    Array periodic = bench.download(samples, bench.sampleType()).copy(isReal ? DType::Float64 : DType::Complex128);
    takeApart(periodic, {});
    progress.throwIfCancelled();
    if (m_stack != samples.stack) {
        periodic = withBridge(periodic, m_stack.lengths[2]);
        m_longResult = bench.allocateSamples(m_stack);
    }
    m_periodicBins = bench.spectrumOf(bench.upload(periodic, bench.sampleType()), progress);
    m_product = bench.allocateBins(m_stack);

    std::vector<std::complex<double>> table;
    for (int axis = 2; axis >= 0; --axis) {
        const auto length = static_cast<double>(m_stack.lengths[axis]);
        table.emplace_back();
        for (Index bin = 1; bin < m_product.stack.lengths[axis]; ++bin)
            table.emplace_back(-0.5, 0.5 / std::tan(std::numbers::pi * static_cast<double>(bin) / length));
        if (axis > 0 && m_stack.points() > m_stack.lengths[axis])
            m_rampBins[axis].assign(table.end() - m_product.stack.lengths[axis], table.end());
    }
    m_rampTable = uploadedBins(bench, table);
}

void ExtendedSpectrum::takeApart(const Array& values, const std::vector<int>& axes) {
    for (int axis = axes.empty() ? 0 : axes.back() + 1; axis < 3; ++axis) {
        if (m_stack.lengths[axis] == 1)
            continue;
        std::vector<int> more = axes;
        more.push_back(axis);
        const Array heights = takeRampsOut(values, axis, m_stack.lengths[axis]);
        takeApart(heights, more); // The heights have ends of their own.
        const TransformSpec spec{.shape = heights.shape(), .axes = {1, 2, 3}, .precision = Precision::Double};
        m_ramps.push_back({more, transformOnce(makeFftw(FftwPlanner::Estimate), spec, heights)});
    }
}

FrequencyGrid ExtendedSpectrum::gridFor(FrequencyGrid grid) const {
    grid.steps[2] *= static_cast<double>(grid.stack.lengths[2]) / static_cast<double>(m_stack.lengths[2]);
    grid.stack = m_stack;
    return grid;
}

Tensor ExtendedSpectrum::filteredHeights(Gains& gains) const {
    const Stack& bins = m_product.stack;
    const Layout gainLayout = Layout::packed(gains.bins().shape());
    std::vector<std::complex<double>> table;
    for (int axis = 2; axis >= 0; --axis) {
        Stack face = bins;
        face.lengths[axis] = 1;
        const Shape shape = face.shape();
        const std::size_t start = table.size();
        table.resize(start + (bins.lengths[axis] > 1 ? face.size() : 0));
        for (const Ramps& ramps : m_ramps) {
            if (ramps.axes.front() != axis)
                continue;
            Shape position(4);
            Shape at;
            std::size_t i = start;
            do {
                std::complex<double> factor = 1;
                at = position;
                for (const int other : ramps.axes) {
                    factor *= other == axis ? 1.0 : m_rampBins[other][position[other + 1]];
                    at[other + 1] = 0;
                }
                factor *= ramps.heights.at<std::complex<double>>(at);
                at[0] = 0;
                table[i++] += factor * gains.data()[gainLayout.offsetOf(at)];
            } while (advance(position, shape));
        }
    }
    return uploadedBins(m_bench, table);
}

void ExtendedSpectrum::filter(Gains& gains, const Tensor& result, const Progress& progress) {
    Operators& operators = m_bench.operators();
    operators.applyGainWithRamps(m_periodicBins, gains.tensor(m_bench), m_rampTable, filteredHeights(gains), m_product);
    m_bench.fft(m_stack, Direction::Inverse, progress)(m_product, m_longResult.buffer ? m_longResult : result);
    if (m_longResult.buffer)
        operators.gather(m_longResult, result, {}, Boundary::Zero);
}

} // namespace fftx

#include "fold/FoldColumns.h"

#include "core/Memory.h"
#include "fold/SegmentLoops.h"

#include <algorithm>
#include <limits>

namespace fftx {
namespace {

void fillWithNan(std::byte* cells, DType dtype, Index count) {
    if (dtype == DType::Float32)
        std::fill_n(reinterpret_cast<float*>(cells), count, std::numeric_limits<float>::quiet_NaN());
    else
        std::fill_n(reinterpret_cast<double*>(cells), count, std::numeric_limits<double>::quiet_NaN());
}

} // namespace

FoldColumns::FoldColumns(const FoldPlan& plan)
    : m_plan(plan), m_cells(Array::uninitialized(columnType(plan.steps.precision),
                                                 {plan.steps.channels, plan.columns, plan.steps.bins()})),
      m_ranges(plan.steps.channels * plan.columns) {
    fillWithNan(m_cells.base(), m_cells.dtype(), m_cells.size());
}

std::byte* FoldColumns::cellsOf(Index channel, Index column) const {
    return m_cells.base() + slotOf(channel, column) * m_plan.steps.bins() * elementBytes(m_cells.dtype());
}

void FoldColumns::reach(Index column) {
    const Index first = std::max(m_first, column - m_plan.columns + 1);
    for (Index dropped = std::max(m_first, first - m_plan.columns); dropped < first; ++dropped) {
        for (Index channel = 0; channel < m_plan.steps.channels; ++channel) {
            fillWithNan(cellsOf(channel, dropped), m_cells.dtype(), m_plan.steps.bins());
            m_ranges[slotOf(channel, dropped)] = {};
        }
    }
    m_first = first;
}

void FoldColumns::include(const SegmentBatch& batch, const SampleSurvey& survey) {
    const Index first = batch.columnOf(0);
    reach(first + survey.columns - 1);
    for (Index channel = 0; channel < m_plan.steps.channels; ++channel) {
        for (Index column = std::max(first, m_first); column < first + survey.columns; ++column) {
            SampleRange range = survey.ranges[channel * survey.columns + column - first];
            for (double* end : {&range.low[0], &range.low[1], &range.high[0], &range.high[1]})
                *end = (*end - batch.samples.zero) / batch.samples.fullScale;
            m_ranges[slotOf(channel, column)].include(range);
        }
    }
}

template <class Cell>
void FoldColumns::includeCells(const SegmentSums& sums, double scale) {
    const Index end = sums.firstColumn + sums.columns.shape()[1];
    for (Index channel = 0; channel < m_plan.steps.channels; ++channel) {
        for (Index column = std::max(sums.firstColumn, m_first); column < end; ++column) {
            const Cell* powers = &sums.columns.at<Cell>({channel, column - sums.firstColumn, 0});
            auto* cells = reinterpret_cast<Cell*>(cellsOf(channel, column));
            loops::forEachIndex(powers[0] < 0 ? 0 : m_plan.steps.bins(), [=](Index bin) {
                const auto magnitude = static_cast<Cell>(std::sqrt(powers[bin]) * scale);
                const Cell held = cells[bin];
                cells[bin] = held > magnitude ? held : magnitude; // Which replaces NaN.
            });
        }
    }
}

void FoldColumns::include(const SegmentSums& sums, double scale) {
    if (m_cells.dtype() == DType::Float32)
        includeCells<float>(sums, scale);
    else
        includeCells<double>(sums, scale);
}

void FoldColumns::copyInto(Fold& fold) const {
    const FoldSteps& steps = m_plan.steps;
    const Index columns = m_plan.columns;
    const Array cells = Array::uninitialized(m_cells.dtype(), m_cells.shape());
    const DType valueType = steps.parts == 2 ? DType::Complex128 : DType::Float64;
    const Array lowest = Array::uninitialized(valueType, {steps.channels, columns});
    const Array highest = Array::uninitialized(valueType, {steps.channels, columns});
    const Index rowBytes = steps.bins() * elementBytes(cells.dtype());
    const Index wrapped = m_first % columns;
    auto* low = reinterpret_cast<double*>(lowest.base());
    auto* high = reinterpret_cast<double*>(highest.base());
    for (Index channel = 0; channel < steps.channels; ++channel) {
        std::byte* target = cells.base() + channel * columns * rowBytes;
        copyBytes(cellsOf(channel, m_first), target, (columns - wrapped) * rowBytes);
        copyBytes(cellsOf(channel, 0), target + (columns - wrapped) * rowBytes, wrapped * rowBytes);
        for (Index column = m_first; column < m_first + columns; ++column) {
            const SampleRange& range = m_ranges[slotOf(channel, column)];
            for (Index part = 0; part < steps.parts; ++part) {
                const bool isEmpty = range.low[part] > range.high[part];
                *low++ = isEmpty ? NAN : range.low[part];
                *high++ = isEmpty ? NAN : range.high[part];
            }
        }
    }
    fold.spectrogram = inDataShape(cells, m_plan);
    fold.lowest = inDataShape(lowest, m_plan);
    fold.highest = inDataShape(highest, m_plan);
    fold.segmentsPerColumn = m_plan.segmentsPerColumn;
    fold.firstColumn = m_first;
}

Array inDataShape(const Array& byChannel, const FoldPlan& plan) {
    const Layout& rows = byChannel.layout();
    Shape channels = plan.shape;
    channels.erase(channels.begin() + plan.timeAxis);
    Layout layout = Layout::packed(channels);
    for (Index& stride : layout.strides)
        stride *= rows.strides[0];
    layout.shape.insert(layout.shape.begin() + plan.timeAxis, rows.shape.begin() + 1, rows.shape.end());
    layout.strides.insert(layout.strides.begin() + plan.timeAxis, rows.strides.begin() + 1, rows.strides.end());
    layout.offset = rows.offset;
    return byChannel.viewed(layout);
}

} // namespace fftx

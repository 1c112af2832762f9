#include "filter/PaddedSignal.h"

#include "filter/Seams.h"

#include <algorithm>
#include <cstring>

namespace fftx {
namespace {

Array samplesOfLines(const Array& lines, Index begin, Index end) {
    return lines.sliced({{}, {begin, end}});
}

} // namespace

PaddedSignal::PaddedSignal(Source& source, DType dtype, const Cutting& cutting)
    : m_source(source), m_cutting(cutting),
      m_lines(Array::zeros(dtype, {elementCount(source.shape()) / source.shape()[cutting.axis], cutting.blockLength})) {
}

const Array& PaddedSignal::next(const Progress& progress) {
    const Index length = m_cutting.blockLength;
    const Index margin = m_cutting.margin;
    const Index width = elementBytes(m_lines.dtype());
    const auto addressOf = [&](Index line, Index sample) { return m_lines.base() + (line * length + sample) * width; };
    // Positions in the block: of the first sample that the last block lacked, and of the signal's end.
    const Index fresh = m_start == 0 ? margin : 2 * margin;
    const Index end = m_source.shape()[m_cutting.axis] - m_start + margin;

    for (Index line = 0; m_start > 0 && line < m_lines.shape()[0]; ++line)
        std::memmove(addressOf(line, 0), addressOf(line, m_cutting.hop()), 2 * margin * width);
    const Index known = std::min(end, length);
    if (fresh < known)
        read(m_start - margin + fresh, samplesOfLines(m_lines, fresh, known), progress);
    if (m_start == 0)
        beyond(samplesOfLines(m_lines, margin, known), true, progress).copyTo(samplesOfLines(m_lines, 0, margin));
    if (end < length) {
        if (m_future.isNull())
            m_future = beyond(samplesOfLines(m_lines, m_start == 0 ? margin : 0, end), false, progress);
        const Index reach = std::min(margin, length - end);
        samplesOfLines(m_future, 0, reach).copyTo(samplesOfLines(m_lines, end, end + reach));
        for (Index line = 0; line < m_lines.shape()[0]; ++line)
            std::memset(addressOf(line, end + reach), 0, (length - end - reach) * width);
    }
    m_start += m_cutting.hop();
    return m_lines;
}

Array PaddedSignal::withSourceAxes(const Array& lines) const {
    Layout layout{m_source.shape(), Shape(m_source.shape().size()), lines.layout().offset};
    Index stride = lines.layout().strides[0];
    for (int axis = layout.rank() - 1; axis >= 0; --axis) {
        layout.strides[axis] = stride;
        stride *= axis == m_cutting.axis ? 1 : layout.shape[axis];
    }
    layout.shape[m_cutting.axis] = lines.shape()[1];
    layout.strides[m_cutting.axis] = 1;
    return lines.viewed(layout);
}

void PaddedSignal::read(Index start, const Array& lines, const Progress& progress) const {
    const Array target = withSourceAxes(lines);
    Block block = Block::whole(target.shape());
    block.start[m_cutting.axis] = start;
    m_source.readInto(block, target, progress);
}

Array PaddedSignal::beyond(const Array& known, bool isStart, const Progress& progress) const {
    const Index margin = m_cutting.margin;
    if (m_cutting.boundary == Boundary::Extend)
        return predictedBeyond(known, margin, isStart, progress);
    Array lines = Array::zeros(known.dtype(), {known.shape()[0], margin});
    if (m_cutting.boundary == Boundary::Wrap)
        read(isStart ? m_source.shape()[m_cutting.axis] - margin : 0, lines, progress);
    if (m_cutting.boundary == Boundary::Clamp) {
        const Layout& from = known.layout();
        const Index edge = from.offsetOf({0, isStart ? 0 : from.shape[1] - 1});
        known.viewed({lines.shape(), {from.strides[0], 0}, edge}).copyTo(lines);
    }
    return lines;
}

} // namespace fftx

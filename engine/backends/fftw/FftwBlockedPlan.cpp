#include "backends/fftw/Fftw.h"
#include "compute/host/HostCompute.h"
#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Parallel.h"

#include <algorithm>

// Without measuring, FFTW transforms columns where they lie, and misses the cache on every element. Here FFTW gets
// only contiguous lines: the rows as they are, and the columns a few at a time, turned into a small buffer.
namespace fftx {
namespace {

constexpr Index blockColumns = 16;

/// Copies `length` rows of `width` values between an array and a buffer that holds its columns as lines.
template <bool intoLines, class Value>
void turnBlock(Value* array, Index rowStride, Value* lines, Index lineStride, Index length, Index width) {
    constexpr Index tileRows = 8;
    for (Index top = 0; top < length; top += tileRows) {
        const Index bottom = std::min(top + tileRows, length);
#ifdef __GNUC__
        // Rows lie on different pages, where the processor does not look ahead by itself.
        for (Index row = top + 2 * tileRows; row < std::min(bottom + 2 * tileRows, length); ++row) {
            for (Index column = 0; column < width; column += 64 / sizeof(Value))
                __builtin_prefetch(array + row * rowStride + column);
            __builtin_prefetch(array + row * rowStride + width - 1);
        }
#endif
        for (Index column = 0; column < width; ++column) {
            for (Index row = top; row < bottom; ++row) {
                if constexpr (intoLines)
                    lines[column * lineStride + row] = array[row * rowStride + column];
                else
                    array[row * rowStride + column] = lines[column * lineStride + row];
            }
        }
    }
}

template <class Value>
void transformColumns(const Pass& pass, const Memory& memory, const Layout& layout, int axis) {
    const Index length = layout.shape[axis];
    const Index columns = layout.shape.back();
    const Index lineStride = (length + 15) / 16 * 16 + 8; // Never a power of two, so lines use different cache sets.
    Layout blocks = layout;
    blocks.shape[axis] = 1;
    blocks.shape.back() = (columns + blockColumns - 1) / blockColumns;
    blocks.strides.back() = blockColumns;
    const Pass linePass{.direction = pass.direction,
                        .precision = pass.precision,
                        .axes = {{length, 1, 1}},
                        .batch = {{blockColumns, lineStride, lineStride}},
                        .inPlace = true};
    auto* const values = reinterpret_cast<Value*>(hostAddress(memory.values));
    parallelFor(elementCount(blocks.shape), length * blockColumns, [&](Index begin, Index end) {
        const Memory buffer{hostCompute()->allocate(blockColumns * lineStride * Index{sizeof(Value)}), {}};
        auto* const lines = reinterpret_cast<Value*>(hostAddress(buffer.values));
        std::fill_n(lines, blockColumns * lineStride, Value{});
        const std::unique_ptr<PassPlan> plan = planFftw(linePass, FftwPlanner::Estimate, 1);
        for (Index block = begin; block < end; ++block) {
            const Shape position = positionAt(blocks.shape, block);
            const Index width = std::min(blockColumns, columns - position.back() * blockColumns);
            Value* const corner = values + blocks.offsetOf(position);
            turnBlock<true>(corner, layout.strides[axis], lines, lineStride, length, width);
            plan->enqueue(buffer, buffer);
            turnBlock<false>(corner, layout.strides[axis], lines, lineStride, length, width);
        }
    });
}

class FftwBlockedPlan final : public PassPlan {
public:
    explicit FftwBlockedPlan(Pass pass) : m_pass(std::move(pass)) {
        Pass rows = m_pass;
        rows.batch.insert(rows.batch.end(), rows.axes.begin(), rows.axes.end() - 1);
        rows.axes = {m_pass.axes.back()};
        m_rows = planFftw(rows, FftwPlanner::Estimate, fftwThreadCount(rows.pointCount() * rows.batchCount()));
    }

    void enqueue(const Memory& in, const Memory& out) override {
        if (m_pass.kind == Kind::C2R) {
            transformOtherAxes(in, m_pass.inLayout());
            m_rows->enqueue(in, out);
        } else {
            m_rows->enqueue(in, out);
            transformOtherAxes(out, m_pass.outLayout());
        }
    }

private:
    void transformOtherAxes(const Memory& memory, const Layout& layout) const {
        for (auto axis = static_cast<int>(m_pass.batch.size()); axis < layout.rank() - 1; ++axis) {
            if (m_pass.precision == Precision::Single)
                transformColumns<std::complex<float>>(m_pass, memory, layout, axis);
            else
                transformColumns<std::complex<double>>(m_pass, memory, layout, axis);
        }
    }

    Pass m_pass;
    std::unique_ptr<PassPlan> m_rows;
};

} // namespace

bool suitsBlockedFftw(const Pass& pass) {
    const Dim& rows = pass.axes.back();
    const auto fitsCache = [](const Dim& axis) { return axis.length <= 1 << 14; };
    return pass.axes.size() > 1 && pass.pointCount() >= 1 << 18 && pass.precision != Precision::Extended &&
           !pass.planarIn && !pass.planarOut && rows.inStride == 1 && rows.outStride == 1 &&
           rows.length >= 4 * blockColumns && std::all_of(pass.axes.begin(), pass.axes.end() - 1, fitsCache);
}

std::unique_ptr<PassPlan> planBlockedFftw(const Pass& pass) {
    return std::make_unique<FftwBlockedPlan>(pass);
}

} // namespace fftx

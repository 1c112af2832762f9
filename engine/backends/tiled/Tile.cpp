#include "backends/tiled/Tile.h"

#include <algorithm>

namespace fftx::tiled {
namespace {

class TileMaker {
public:
    TileMaker(const Crossing& crossing, const TileShape& shape)
        : m_crossing(crossing), m_shape(shape), m_cellsOfStage(shape.stages.size()) {
        const PerAxis spans = shape.spans();
        PerAxis done = ones;
        for (std::size_t stage = 0; stage < shape.stages.size(); ++stage) {
            for (int axis = 0; axis < mostAxes; ++axis) {
                const Index radix = shape.stages[stage][axis];
                if (radix > 1)
                    m_cellsOfStage[stage].push_back(add({radix, axis, spans[axis] / done[axis] / radix, done[axis]}));
                done[axis] *= radix;
            }
        }
        if (shape.columns > 1)
            add({shape.columns, columnAxis});
        m_stagedDigits = static_cast<int>(m_tile.digits.size());
    }

    Tile make() {
        const std::size_t last = m_shape.stages.size() - 1;
        for (std::size_t stage = 0; stage <= last; ++stage) {
            const bool isEnd = stage == last && last > 0;
            visitStage(stage, isEnd ? &Digit::out : &Digit::in, isEnd ? &Extent::far : &Extent::near);
            append({Operation::Butterflies, Operation::Twiddles});
        }
        if (m_shape.chirped > 0)
            convolve();
        if (m_crossing.samples == Samples::Paired)
            visitMirrorImages();
        if (m_crossing.samples == Samples::Real && m_crossing.runsBackwards)
            append({Operation::Weigh});
        append({Operation::CrossTwiddles, Operation::Scale});
        if (m_crossing.isInverse) {
            prepend(Operation::Conjugate);
            append({Operation::Conjugate});
        }
        if (m_crossing.samples == Samples::Paired && m_crossing.inner[0].size % 2 == 0)
            addMiddle();
        return m_tile;
    }

private:
    int add(const Digit& digit) {
        m_tile.digits.push_back(digit);
        return static_cast<int>(m_tile.digits.size()) - 1;
    }

    void append(std::initializer_list<Operation> more) {
        std::vector<Operation>& operations = m_tile.visits.back().operations;
        operations.insert(operations.end(), more);
    }

    void prepend(Operation operation) {
        std::vector<Operation>& operations = m_tile.visits.front().operations;
        operations.insert(operations.begin(), operation);
    }

    void addVisit(Visit visit, Index Extent::*side) {
        std::ranges::stable_sort(visit.lanes, {}, [&](int lane) {
            const Digit& digit = m_tile.digits[lane];
            return m_crossing.inner.at(digit.axis).*side * digit.*visit.weight;
        });
        for (const int cell : visit.cells)
            visit.cellCount *= m_tile.digits[cell].size;
        for (const int lane : visit.lanes)
            visit.laneCount *= m_tile.digits[lane].size;
        m_tile.visits.push_back(std::move(visit));
    }

    void visitStage(std::size_t stage, Index Digit::*weight, Index Extent::*side) {
        Visit visit{.cells = m_cellsOfStage[stage], .weight = weight};
        for (int digit = 0; digit < m_stagedDigits; ++digit) {
            if (std::ranges::count(visit.cells, digit) == 0)
                visit.lanes.push_back(digit);
        }
        addVisit(std::move(visit), side);
    }

    /// Bluestein's method. The way back passes the stages in reverse, so nothing is reordered in between.
    void convolve() {
        prepend(Operation::Chirp);
        append({Operation::ChirpSpectrum, Operation::Conjugate, Operation::Butterflies});
        for (std::size_t stage = m_shape.stages.size() - 1; stage-- > 0;) {
            visitStage(stage, &Digit::in, stage == 0 ? &Extent::far : &Extent::near);
            append({Operation::Twiddles, Operation::Butterflies});
        }
        append({Operation::Conjugate, Operation::Chirp});
    }

    void visitMirrorImages() {
        Visit visit{.mirrors = true, .operations = {Operation::Untangle}, .cellCount = 2};
        for (int axis = 0; axis <= columnAxis; ++axis) {
            const Index size = axis == columnAxis ? m_shape.columns : m_crossing.inner.at(axis).size;
            visit.lanes.push_back(add({axis == 0 ? (size + 1) / 2 : size, axis}));
        }
        addVisit(std::move(visit), &Extent::far);
    }

    void addMiddle() {
        Visit& middle = m_tile.middle.emplace(m_tile.visits.back());
        middle.middleDigit = m_stagedDigits;
        middle.laneCount /= m_tile.digits[middle.middleDigit].size;
        std::erase(middle.lanes, middle.middleDigit);
    }

    const Crossing& m_crossing;
    const TileShape& m_shape;
    std::vector<std::vector<int>> m_cellsOfStage;
    int m_stagedDigits = 0;
    Tile m_tile;
};

} // namespace

Tile layOutTile(const Crossing& crossing, const TileShape& shape) {
    return TileMaker(crossing, shape).make();
}

} // namespace fftx::tiled

#include "formats/images/DataBar.h"

#include <algorithm>
#include <span>

namespace fftx {
namespace {

/// A specimen has noise, so its rows hold many values. A drawn row is mostly a ground and an ink.
struct RowTones {
    float ground = 0;
    double groundShare = 0;
    double inkShare = 0;

    explicit RowTones(std::span<float> row) {
        std::ranges::sort(row);
        for (auto run = row.begin(); run != row.end();) {
            const auto end = std::upper_bound(run, row.end(), *run);
            const double share = double(end - run) / double(row.size());
            inkShare = std::max(inkShare, std::min(share, groundShare));
            if (share > groundShare) {
                groundShare = share;
                ground = *run;
            }
            run = end;
        }
    }

    bool isPlain() const { return groundShare >= 0.97; }
    bool isDrawn() const { return groundShare + inkShare >= 0.6; }
};

std::vector<RowTones> tonesOfFoot(Source& pictures, int rowAxis, Index rowCount, const Progress& progress) {
    const Shape& shape = pictures.shape();
    Block foot{Shape(shape.size(), 0), Shape(shape.size(), 1)};
    foot.start[rowAxis] = shape[rowAxis] - rowCount;
    foot.count[rowAxis] = rowCount;
    foot.count[rowAxis + 1] = shape[rowAxis + 1];
    std::vector<Slice> someColumns(rowAxis + 2);
    someColumns.back().step = 1 + shape[rowAxis + 1] / 1024;
    const Array values = pictures.read(foot, progress).sliced(someColumns).copy(DType::Float32);
    const Index columns = values.shape()[rowAxis + 1];
    std::vector<RowTones> tones;
    tones.reserve(rowCount);
    for (Index row = 0; row < rowCount; ++row)
        tones.emplace_back(std::span(values.data<float>() + row * columns, columns));
    return tones;
}

} // namespace

Index rowsAboveDrawnBar(Source& pictures, int rowAxis, const Progress& progress) {
    const Index rows = pictures.shape()[rowAxis];
    if (rows < 32 || pictures.shape()[rowAxis + 1] < 32)
        return rows;
    const std::vector<RowTones> foot = tonesOfFoot(pictures, rowAxis, rows / 3, progress);

    // The bar is the last run of drawn rows. Zeiss leaves a sliver of the picture below it.
    const auto last = std::find_if(foot.rbegin(), foot.rend(), std::mem_fn(&RowTones::isDrawn));
    const auto above = std::find_if_not(last, foot.rend(), std::mem_fn(&RowTones::isDrawn));
    if (last - foot.rbegin() > 2 + rows / 25 || above == foot.rend())
        return rows;
    // It starts with a rule or a margin. A saturated part of the specimen has no such edge, or no lettering below it.
    const auto end = last.base();
    const auto top = std::find_if(above.base(), end, std::mem_fn(&RowTones::isPlain));
    const bool hasEdge = top != end && (!top[-1].isDrawn() || top[-1].ground != top->ground);
    const auto lettered = std::count_if(top, end, [](const RowTones& row) { return !row.isPlain(); });
    return hasEdge && end - top >= 8 && lettered >= 3 ? rows - (foot.end() - top) : rows;
}

} // namespace fftx

#include "backends/tiled/Accesses.h"

namespace fftx::tiled {
namespace {

// A condition is "0" if it never holds, and empty if it always does.

std::string both(const std::string& a, const std::string& b) {
    return a == "0" || b.empty() ? a : b == "0" || a.empty() ? b : a + " && " + b;
}

std::string isBelow(const Linear& index, Index limit) {
    return index.offset >= limit                      ? "0"
           : index.offset + index.largestLane < limit ? ""
                                                      : fmt::format("{} < {}", index.lane, limit - index.offset);
}

std::string isAtLeast(const Linear& index, Index limit) {
    const std::string below = isBelow(index, limit);
    return below == "0" ? "" : below.empty() ? "0" : "!(" + below + ")";
}

/// Whether a cell's index is within the tile's part of each axis, which a chirp's padding and the upper bins of real
/// data are not.
std::string presenceOf(const Turn& turn, Index cell, bool isHalved) {
    std::string condition;
    for (int axis = 0; axis < mostAxes && !turn.visit.mirrors; ++axis) {
        const Index size = turn.crossing.inner.at(axis).size;
        condition = both(condition, isBelow(turn.along(axis, cell), isHalved && axis == 0 ? size / 2 + 1 : size));
    }
    return condition;
}

void writeMoveIf(Access access, const std::string& value, const std::string& element, const std::string& condition,
                 Code& code) {
    if (condition != "0")
        code.line("{}{} = {};", condition.empty() ? "" : "if (" + condition + ") ",
                  access == Access::Read ? value : element, access == Access::Read ? element : value);
}

void writeMove(Access access, const std::string& value, const std::string& element, const std::string& condition,
               Code& code) {
    if (access == Access::Read && !condition.empty())
        code.line("{} = 0;", value);
    writeMoveIf(access, value, element, condition, code);
}

Linear addressOf(const Turn& turn, Index cell, const std::function<Index(const Extent&)>& stride) {
    return turn.sum(cell, [&](int number) {
        const Digit& digit = turn.tile.digits[number];
        return digit.*turn.visit.weight * stride(turn.crossing.inner.at(digit.axis));
    });
}

/// Where an image is also a bin of another lane, only that one writes it.
std::string hasOwnImage(const Turn& turn, bool wraps) {
    const Linear bin = turn.along(0, 0);
    if (turn.visit.middleDigit >= 0)
        return "0";
    return !wraps || bin.offset > 0 ? "" : bin.varies() ? bin.lane + " != 0" : "0";
}

/// Whether bin `k0` is beyond the middle. For most cells that is the same in all lanes, which saves time in compiling.
std::string flipOf(const Turn& turn, Index cell, Index middle) {
    const Linear digit = turn.along(0, cell);
    const Index weight = turn.crossing.inner[0].binWeight;
    if (weight > 0 && digit.offset * weight > middle)
        return "true";
    if (weight > 0 && (digit.offset + digit.largestLane + 1) * weight <= middle + 1)
        return "false";
    return fmt::format("k0 > {}u", middle);
}

void writeFoldedAccess(Access access, const Turn& turn, Index cell, const std::string& presence, Code& code) {
    const Crossing& crossing = turn.crossing;
    const Crossing::Fold& fold = crossing.fold.value();
    const Extent& columns = crossing.inner[columnAxis];
    std::string direct = "0";
    std::string image = "0";
    std::string withinPeriod;
    code.open("");
    for (int axis = 0; axis < mostAxes && fold.lengths.at(axis) > 1; ++axis) {
        const std::string start = fmt::format("bin{} + {} * {}u", axis, turn.along(columnAxis, 0).text(),
                                              columns.axis == axis ? columns.binWeight : 0);
        code.line("const uint k{} = {} + {} * {}u;", axis, start, turn.along(axis, cell).text(),
                  crossing.inner.at(axis).binWeight);
        direct += fmt::format(" + k{} * {}u", axis, fold.strides.at(axis));
        image += fmt::format(axis == 0 ? fmt::runtime(" + ({1}u - k{0}) * {2}u")
                                       : fmt::runtime(" + negated(k{0}, {1}u) * {2}u"),
                             axis, fold.lengths.at(axis), fold.strides.at(axis));
        if (axis == 0)
            withinPeriod = fmt::format("({}) % {}", start, fold.period);
    }
    code.line("const bool flips = {};", flipOf(turn, cell, fold.lengths[0] / 2));
    const Linear batch = addressOf(turn, cell, [](const Extent& extent) { return extent.axis < 0 ? extent.far : 0; });
    const std::string at = fmt::format("[{} + (flips ? {} : {})]", batch.text(), image, direct);
    const std::string value = turn.name(cell);
    if (access == Access::Read)
        writeMove(access, value, "source" + at, presence, code);
    code.line("{0}.y = flips ? -{0}.y : {0}.y;", value);
    // The first and middle bins of each period are their own images, and are computed on both sides.
    if (access == Access::Write)
        writeMove(access, value, "target" + at,
                  both(presence, fmt::format("(!flips || {} * 2 % {} != 0)", withinPeriod, fold.period)), code);
    code.close();
}

} // namespace

void writeNearAccess(Access access, const Turn& turn, Code& code) {
    const Crossing& crossing = turn.crossing;
    const std::string array = access == Access::Read ? "source" : "target";
    for (Index cell = 0; cell < turn.visit.cellCount; ++cell) {
        const std::string value = turn.name(cell);
        const std::string presence = presenceOf(turn, cell, false);
        Linear address = addressOf(
            turn, cell, [&](const Extent& extent) { return extent.near / (crossing.movesPairsWhole ? 2 : 1); });
        if (crossing.samples == Samples::Complex || crossing.movesPairsWhole) {
            writeMove(access, value, address.in(array), presence, code);
            continue;
        }
        writeMove(access, value + ".x", address.in(array), presence, code);
        address.offset += crossing.pairStride;
        writeMove(access, value + ".y", address.in(array), crossing.samples == Samples::Paired ? presence : "0", code);
    }
}

void writeFarAccess(Access access, const Turn& turn, Code& code) {
    for (Index cell = 0; cell < turn.visit.cellCount; ++cell) {
        const bool writesImage = turn.visit.mirrors && cell == 1 && access == Access::Write;
        const std::string presence =
            writesImage ? hasOwnImage(turn, false) : presenceOf(turn, cell, turn.crossing.samples == Samples::Real);
        if (turn.crossing.fold && presence != "0")
            writeFoldedAccess(access, turn, cell, presence, code);
        else
            writeMove(access, turn.name(cell),
                      addressOf(turn, cell, &Extent::far).in(access == Access::Read ? "source" : "target"), presence,
                      code);
    }
}

void writeLocalAccess(Access access, const Turn& turn, const Round& round, Code& code) {
    const Exchange& exchange = round.exchange;
    for (Index cell = 0; cell < turn.visit.cellCount; ++cell) {
        const bool writesImage = turn.visit.mirrors && cell == 1 && access == Access::Write;
        std::string presence = writesImage          ? hasOwnImage(turn, true)
                               : round.meetsMirrors ? presenceOf(turn, cell, false)
                                                    : "";
        Linear address = turn.sum(
            cell, [&](int digit) { return exchange.strides[digit]; }, true);
        if (const std::optional<Exchange::Cut>& cut = exchange.cut) {
            const Linear index = turn.sum(
                cell, [&](int digit) { return cut->weights[digit]; }, true);
            const Index start = round.piece * cut->pieceLength;
            presence = both(presence, both(isAtLeast(index, start), isBelow(index, start + cut->pieceLength)));
            address.subtract(start * cut->stride, index.offset * cut->stride);
        }
        const std::string value = turn.name(cell) + round.suffix;
        if (round.piece > 0)
            writeMoveIf(access, value, address.in("tile"), presence, code);
        else
            writeMove(access, value, address.in("tile"), presence, code);
    }
}

} // namespace fftx::tiled

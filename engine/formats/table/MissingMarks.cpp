#include "formats/table/Table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace fftx {
namespace {

/// A display may stop at 99 or 999, so those count only below zero. -127 is from an unplugged DS18B20 thermometer.
bool isUsualMark(double value) {
    constexpr std::array marks{99.9, 99.99, 999.9, 999.99, 9999.0, 9999.9, 9999.99, 99999.0, 99999.9, 999999.0};
    return std::ranges::count(marks, std::abs(value)) > 0 || value == -99 || value == -999 || value == -127 ||
           value == -32768;
}

/// The usual mark at one end of a column's values, if the others lie far from it.
std::optional<double> missingMarkOf(const std::vector<double>& values) {
    std::optional<double> mark;
    for (const double sign : {1.0, -1.0}) {
        double end = -std::numeric_limits<double>::infinity();
        for (const double value : values)
            end = std::fmax(end, sign * value);
        if (!isUsualMark(sign * end))
            continue;
        double nearest = noValue;
        double farthest = noValue;
        Index others = 0;
        for (const double value : values) {
            if (sign * value < end && !isUsualMark(value)) {
                nearest = std::fmax(nearest, sign * value);
                farthest = std::fmin(farthest, sign * value);
                ++others;
            }
        }
        // Rain and radiation are never negative, however wide their range.
        const double leastGap = sign < 0 && nearest <= 0 && end > 900 ? 0.5 : 3;
        if (others >= 8 && nearest > farthest && end - nearest > leastGap * (nearest - farthest))
            mark = sign * end;
    }
    return mark;
}

} // namespace

void forgetMissingMarks(Table& table, const std::vector<std::size_t>& columns) {
    std::string warning;
    for (const std::size_t index : columns) {
        TableColumn& column = table.columns[index];
        const auto forget = [&](double mark) {
            column.valueCount -= std::ranges::count(column.values, mark);
            std::ranges::replace(column.values, mark, noValue);
        };
        if (column.kind != CellKind::Number)
            continue;
        if (table.metadata.missingMark)
            forget(*table.metadata.missingMark);
        while (const std::optional<double> mark = missingMarkOf(column.values)) {
            if (warning.empty())
                warning =
                    fmt::format("Line {} has {}, which is far from the other values and counts as missing.",
                                table.lines[std::ranges::find(column.values, *mark) - column.values.begin()], *mark);
            forget(*mark);
        }
    }
    if (!warning.empty())
        table.warnings.push_back(warning);
}

} // namespace fftx

#include "core/Text.h"
#include "formats/AmbiguousFile.h"
#include "formats/table/RowTimes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// One of the first `count` rows has the number of rows after them, which is far from all values below it.
bool statesRowCount(const Table& table, Index count) {
    const auto rest = double(table.rows() - count);
    return std::ranges::any_of(table.columns, [&](const TableColumn& column) {
        if (column.kind != CellKind::Number)
            return false;
        const auto body = column.values.begin() + count;
        return std::find(column.values.begin(), body, rest) != body &&
               std::none_of(body, column.values.end(),
                            [&](double value) { return value > rest / 2 && value < 2 * rest; });
    });
}

/// The times fall after the first `count` rows, and never again.
bool timeStartsAfter(const std::vector<double>& times, Index count) {
    return !times.empty() && times[count] < times[count - 1] && std::is_sorted(times.begin() + count, times.end());
}

} // namespace

void checkRowsAgainstHeader(const OpenRequest& request, Table& table, const RowTimes& time) {
    const double excess = double(table.rows()) - table.metadata.length.value_or(noValue);
    if (excess < -1)
        table.warnings.push_back(
            fmt::format("The header states {:.0f} samples, but there are {} rows; the file may be cut off.",
                        table.metadata.length.value_or(0), table.rows()));

    const TableSettings& settings = request.settings.table;
    const bool hasTimes = !time.times.empty();
    if (table.hasNames || settings.skipLines > 0 || settings.layout == TableLayout::Matrix ||
        (hasTimes ? settings.repeatedTimes != RepeatedTimes::Auto : lowercase(settings.timeColumn) == "none"))
        return;
    for (Index count = 1; count <= 8 && count + 16 <= table.rows(); ++count) {
        const char* cause = statesRowCount(table, count)           ? "they give the number of rows after them"
                            : timeStartsAfter(time.times, count)   ? "the times start anew after them"
                            : !hasTimes && excess == double(count) ? "the stated length leaves them out"
                                                                   : nullptr;
        if (!cause)
            continue;
        const std::string skipped = std::to_string(table.lines[count] - 1);
        const SettingTexts keeping{hasTimes ? std::pair("repeated-times", "merge") : std::pair("time-column", "none")};
        throw AmbiguousFile(request.file.error(fmt::format("has numbers above line {} that may be a header, as {}",
                                                           table.lines[count], cause),
                                               fmt::format("Pass over them (--skip-lines {}), or keep them (--{} {}).",
                                                           skipped, keeping[0].first, keeping[0].second)),
                            {{"A header", {{"skip-lines", skipped}}}, {"Data", keeping}});
    }
}

} // namespace fftx

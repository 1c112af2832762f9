#include "core/Text.h"
#include "io/Units.h"
#include "io/gaps/Filling.h"
#include "io/table/Clock.h"
#include "io/table/Dates.h"
#include "io/table/Table.h"
#include "io/table/TimeSteps.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fftx {
namespace {

Index countNoValues(const std::vector<double>& values) {
    return std::count_if(values.begin(), values.end(), [](double value) { return std::isnan(value); });
}

/// Turns one column into positions along an axis.
class TimeReader {
public:
    TimeReader(const OpenRequest& request, const Table& table, std::size_t column, TableTime& result)
        : m_request(request), m_table(table), m_column(table.columns[column]), m_label(table.label(column)),
          m_result(result), m_times(m_column.values) {
        if (m_column.kind < CellKind::Number || m_column.kind == CellKind::Complex)
            throw refusal("does not hold times");
        result.columns = {column};
        result.axis = {.name = "time", .unit = "s"};
        if (m_column.kind == CellKind::Date)
            chooseDateOrder();
        else if (m_column.kind == CellKind::Clock)
            unwrapMidnight();
        else if (!joinCalendarColumns() && !decodeNumericDates())
            applyUnit();
        if (m_isDated)
            addClockColumn(result.columns.back() + 1);
    }

    void finish() {
        fillMissingTimes();
        sortRows();
        const double span = m_times.back() - m_times.front();
        if (m_isDated) {
            m_result.startDate = m_times.front();
            m_result.facts.push_back({"Starts", formatDate(m_times.front())});
        } else {
            m_result.axis.origin = m_times.front();
        }
        const double stated = m_result.axis.unit == "s" ? m_table.metadata.step.value_or(0) : 0;
        if (m_times.size() == 1 || (span == 0 && stated > 0)) {
            m_result.axis.step = stated > 0 ? stated : 1;
            return;
        }
        if (!(span > 1e-200 && span < 1e200))
            throw refusal(span == 0 ? "has the same time in every row" : "spans an impossible range");

        TimeSteps steps = measureTimeSteps(m_times, [&](double step) {
            return stated > 0 ? std::abs(stated - step) < 0.01 * step : stampsBeatEvenTimes(stampedRows(), step);
        });
        const std::optional<double> burstStep = steps.isUneven ? stepBehindBursts(m_times, stated) : std::nullopt;
        const bool seeksClock = (steps.isUneven || steps.missingRows > 0) && !(burstStep && stated > 0);
        if (auto clock = seeksClock ? clockBehind(stampedRows(), !burstStep) : std::nullopt) {
            m_times = std::move(*clock);
            steps = measureTimeSteps(m_times, [](double) { return true; });
            m_result.facts.push_back({"Time step", "that of an even clock, which the stamps only approximate"});
        } else if (burstStep) {
            m_result.axis.step = *burstStep;
            m_result.facts.push_back({"Time step", fmt::format("{}, as the times only say when bursts of rows arrived",
                                                               stated > 0 ? "from the header" : "the mean")});
            return;
        }
        // A stated step has more digits than a printed time. It is ignored if the export kept only some samples.
        const bool agrees = std::abs(stated - steps.step) <= 1e-3 * steps.step;
        m_result.axis.step = agrees ? stated : steps.step;
        reportGaps(steps);
    }

private:
    Error refusal(std::string_view problem) const {
        return m_request.file.error(fmt::format("has a time column, {}, that {}", quotedExcerpt(m_label), problem),
                                    "Choose another, or none and give the rate (--time-column none --rate HZ).");
    }

    StampedRows stampedRows() const {
        StampedRows rows{m_times};
        for (std::size_t other = 0; other < m_table.columns.size() && rows.columns.size() < 4; ++other) {
            const TableColumn& column = m_table.columns[other];
            if (column.kind != CellKind::Number || std::ranges::count(m_result.columns, other) > 0 ||
                isTimeName(column.name))
                continue;
            std::vector<double>& signal = rows.columns.emplace_back(std::min(m_times.size(), StampedRows::mostRows));
            for (Index row = 0; row < std::ssize(signal); ++row)
                signal[row] = column.values[m_result.order.empty() ? row : m_result.order[row]];
        }
        return rows;
    }

    void chooseDateOrder() {
        m_isDated = true;
        const std::vector<double>& monthFirst = m_column.others;
        DateOrder order = m_request.settings.table.dateOrder;
        if (order == DateOrder::Auto && countNoValues(m_times) != countNoValues(monthFirst))
            order = countNoValues(m_times) < countNoValues(monthFirst) ? DateOrder::DayFirst : DateOrder::MonthFirst;
        if (order == DateOrder::MonthFirst)
            m_times = monthFirst;
        if (order != DateOrder::Auto)
            return m_result.facts.push_back({"Dates", nameOf(order)});
        // The order does not matter if it moves all rows alike.
        double shift = noValue;
        for (std::size_t row = 0; row < m_times.size(); ++row) {
            const double difference = m_times[row] - monthFirst[row];
            if (std::abs(difference - shift) > 1)
                throw m_request.file.error(fmt::format("has dates that can be read in two ways: line {} is {} or {}",
                                                       m_table.lines[row], formatDate(m_times[row]),
                                                       formatDate(monthFirst[row])),
                                           "Set their order (--date-order day-first, --date-order month-first).");
            shift = std::isnan(difference) ? shift : difference;
        }
    }

    void unwrapMidnight() {
        double days = 0;
        double previous = noValue;
        for (double& time : m_times) {
            if (std::abs(time - previous) > secondsPerDay / 2)
                days += time < previous ? 1 : -1;
            previous = std::isnan(time) ? previous : time;
            time += days * secondsPerDay;
        }
    }

    /// Year and month, and perhaps day, hour, minute and second, each in a column.
    bool joinCalendarColumns() {
        std::vector<std::size_t> parts;
        for (const char* unit : {"year", "month", "day", "h", "min", "s"}) {
            const auto found = std::find_if(m_table.columns.begin(), m_table.columns.end(), [&](const auto& column) {
                return column.kind == CellKind::Number && unitSymbol(column.name) == unit;
            });
            if (found == m_table.columns.end())
                break;
            parts.push_back(found - m_table.columns.begin());
        }
        if (parts.size() < 2 || std::count(parts.begin(), parts.end(), m_result.columns.front()) == 0)
            return false;
        m_isDated = parts.size() > 2;
        for (std::size_t row = 0; row < m_times.size(); ++row) {
            const auto part = [&](std::size_t i) {
                return i < parts.size() ? m_table.columns[parts[i]].values[row] : 0;
            };
            const auto whole = [&](std::size_t i) { return Index(std::abs(part(i)) < 1e4 ? part(i) : 0); };
            m_times[row] = m_isDated
                               ? secondsAtDate(whole(0), whole(1), whole(2)) + part(3) * 3600 + part(4) * 60 + part(5)
                               : part(0) + (part(1) - 1) / 12;
        }
        m_result.axis.unit = m_isDated ? "s" : "year";
        m_result.columns = parts;
        return true;
    }

    /// 19580329, 195803, a spreadsheet's count of days, or a count since 1970.
    bool decodeNumericDates() {
        const std::string name = lowercase(m_column.name);
        const bool isNamedDate = name.starts_with("dat");
        if (unitFactor(m_column.unit, "s"))
            return false;
        const auto decode = [&](const char* spelling, auto secondsOf) {
            std::vector<double> seconds(m_times.size());
            std::transform(m_times.begin(), m_times.end(), seconds.begin(), secondsOf);
            if (countNoValues(seconds) != countNoValues(m_times))
                return false;
            m_times = std::move(seconds);
            m_result.facts.push_back({"Dates", spelling});
            return m_isDated = true;
        };
        const auto packedDate = [](double value) {
            const auto digits = Index(value >= 1e7 && value < 3e7 && value == std::floor(value) ? value : 0);
            return secondsAtDate(digits / 10000, digits / 100 % 100, digits % 100);
        };
        const auto within = [](double low, double high, double offset, double scale) {
            return [=](double value) { return value >= low && value < high ? (value - offset) * scale : noValue; };
        };
        if (decode("YYYYMMDD", packedDate) ||
            (isNamedDate && decode("YYYYMM", [&](double value) { return packedDate(value * 100 + 1); })) ||
            (isNamedDate && decode("days as spreadsheets count them", within(1e4, 8e4, 25569, secondsPerDay))))
            return true;
        return (isTimeName(name) || name.empty()) && (decode("seconds since 1970", within(9e8, 3e9, 0, 1)) ||
                                                      decode("milliseconds since 1970", within(9e11, 3e12, 0, 1e-3)) ||
                                                      decode("microseconds since 1970", within(9e14, 3e15, 0, 1e-6)) ||
                                                      decode("nanoseconds since 1970", within(9e17, 3e18, 0, 1e-9)));
    }

    /// Clock time is turned into seconds; days, years and lengths keep their unit.
    void applyUnit() {
        std::string unit = m_column.unit.empty() ? m_table.metadata.timeUnit : m_column.unit;
        const std::string name = lowercase(m_column.name);
        if (isJulianDayName(name) && !unitFactor(unit, "s"))
            unit = "day";
        if (unit.empty() && !name.starts_with("dat") && scaleToStatedStep())
            return;
        if (unit.empty() && name.starts_with("dat") && m_times.front() >= 1000 && m_times.front() < 3000)
            unit = "year";
        if (unit.empty() && (m_table.metadata.step || (isTimeName(name) && !name.starts_with("dat")) || name.empty())) {
            unit = "s";
            m_result.facts.push_back({"Time unit", "not given, so taken as seconds"});
        }
        const std::optional<double> seconds = unitFactor(unit, "s");
        if (!seconds)
            m_result.axis.name = m_label;
        if (!seconds || *seconds >= secondsPerDay) {
            m_result.axis.unit = unit.empty() ? "unit" : unit;
            return;
        }
        for (double& time : m_times)
            time *= *seconds;
    }

    /// With the step stated, times that have no unit may prove to count samples, or milli-, micro- or nanoseconds.
    bool scaleToStatedStep() {
        const TableMetadata& metadata = m_table.metadata;
        std::vector<double> steps(m_times.size());
        std::adjacent_difference(m_times.begin(), m_times.end(), steps.begin());
        std::erase_if(steps, [](double step) { return std::isnan(step); });
        if (!metadata.step || steps.size() < 2)
            return false;
        const auto middle = steps.begin() + std::ssize(steps) / 2;
        std::nth_element(steps.begin() + 1, middle, steps.end());
        const double scale = *metadata.step / std::abs(*middle);
        for (const double factor : {1.0, *metadata.step, 1e-3, 1e-6, 1e-9}) {
            if (!(std::abs(scale / factor - 1) < 0.05))
                continue;
            for (double& time : m_times)
                time = time * factor + (factor == *metadata.step ? metadata.start : 0);
            return true;
        }
        if (std::ranges::is_sorted(m_times) && stepBehindBursts(m_times, *metadata.step))
            return false;
        m_result.warnings.push_back(fmt::format("The header states a step of {:.6g} s, but the times are {:.6g} apart. "
                                                "They were taken as seconds; if they are not, set the rate (--rate).",
                                                *metadata.step, std::abs(*middle)));
        return false;
    }

    void addClockColumn(std::size_t column) {
        if (column >= m_table.columns.size() || m_table.columns[column].kind != CellKind::Clock)
            return;
        std::transform(m_times.begin(), m_times.end(), m_table.columns[column].values.begin(), m_times.begin(),
                       std::plus());
        m_result.columns.push_back(column);
    }

    /// A row with no time lies between its neighbours, or one step beyond an end.
    void fillMissingTimes() {
        const auto isKnown = [](double time) { return std::isfinite(time); };
        const Index missing = std::ssize(m_times) - std::count_if(m_times.begin(), m_times.end(), isKnown);
        if (missing == 0)
            return;
        if (2 * missing > std::ssize(m_times) || std::ssize(m_times) - missing < 2)
            throw refusal("lacks a time in most rows");
        const Index firstMissing = std::find_if_not(m_times.begin(), m_times.end(), isKnown) - m_times.begin();
        m_result.warnings.push_back(
            fmt::format("The time on line {}{} is missing or unreadable{}; it was estimated from the rows around it.",
                        m_table.lines[firstMissing], missing > 1 ? fmt::format(" and {} more", missing - 1) : "",
                        m_column.strayCount > 0
                            ? fmt::format(" (line {} has {})", m_column.strayLine, quotedExcerpt(m_column.stray))
                            : ""));

        const Index first = std::find_if(m_times.begin(), m_times.end(), isKnown) - m_times.begin();
        const Index last = m_times.rend() - std::find_if(m_times.rbegin(), m_times.rend(), isKnown) - 1;
        const Array times = Array::wrap(m_times.data(), {std::ssize(m_times)});
        withMissingValuesFilled(times, -1, GapRemedy::Interpolate).copyTo(times);
        const double step = (m_times[last] - m_times[first]) / double(last - first);
        for (Index row = 0; row < std::ssize(m_times); ++row)
            m_times[row] += double(row - std::clamp(row, first, last)) * step;
        if (!std::all_of(m_times.begin(), m_times.end(), isKnown))
            throw refusal("spans an impossible range");
    }

    void sortRows() {
        const auto fall = std::is_sorted_until(m_times.begin(), m_times.end());
        if (fall == m_times.end())
            return;
        std::vector<Index>& order = m_result.order;
        order.resize(m_times.size());
        std::iota(order.begin(), order.end(), 0);
        if (std::is_sorted(m_times.rbegin(), m_times.rend())) {
            std::reverse(order.begin(), order.end());
            m_result.facts.push_back({"Rows", "reversed, as the latest came first"});
        } else {
            std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return m_times[a] < m_times[b]; });
            m_result.warnings.push_back(fmt::format(
                "Time goes backwards on line {}, so the rows were sorted. To keep their order, use no time column "
                "(--time-column none).",
                m_table.lines[fall - m_times.begin()]));
        }
        std::sort(m_times.begin(), m_times.end());
    }

    void reportGaps(const TimeSteps& steps) {
        const std::string& unit = m_result.axis.unit;
        GapReport& gaps = m_result.gaps;
        gaps.uneven = steps.isUneven;
        gaps.missingRows = steps.missingRows;
        if (steps.isUneven)
            gaps.summary = fmt::format("The time steps are uneven: from {:.3g} to {:.3g} {}, with a mean of {:.4g}.",
                                       steps.shortest, steps.longest, unit, steps.step);
        else if (steps.missingRows > 0)
            gaps.summary = fmt::format(
                "The time column has gaps: {} missing row{}, which makes steps of {:.4g} {} uneven, up to {:.4g}.",
                steps.missingRows, steps.missingRows == 1 ? "" : "s", steps.step, unit, steps.longest);
        if (!gaps.summary.empty())
            m_result.times = std::move(m_times);
    }

    const OpenRequest& m_request;
    const Table& m_table;
    const TableColumn& m_column;
    std::string m_label;
    TableTime& m_result;
    std::vector<double> m_times;
    bool m_isDated = false;
};

} // namespace

TableTime readTableTime(const OpenRequest& request, const Table& table, std::optional<std::size_t> column) {
    TableTime result;
    const TableMetadata& metadata = table.metadata;
    if (column && !countsRows(table.columns[*column])) {
        TimeReader(request, table, *column, result).finish();
    } else {
        if (column)
            result.columns = {*column};
        if (metadata.step) {
            result.axis = {"time", *metadata.step, metadata.start, metadata.timeUnit.empty() ? "s" : metadata.timeUnit};
            result.facts.push_back({"Time step", "from the header"});
        }
    }
    for (std::size_t other = 0; column && other < table.columns.size(); ++other) {
        const TableColumn& candidate = table.columns[other];
        const bool repeatsTime = candidate.values == table.columns[*column].values && other > 0 &&
                                 (table.columns[other - 1].isSettings || isTimeName(candidate.name));
        const bool restatesTime = ((candidate.name.size() > 3 && isTimeName(candidate.name)) ||
                                   lowercase(candidate.name).ends_with("date")) &&
                                  std::is_sorted(candidate.values.begin(), candidate.values.end());
        if (other != *column && (repeatsTime || restatesTime || (other < *column && countsRows(candidate))))
            result.columns.push_back(other);
    }
    return result;
}

} // namespace fftx

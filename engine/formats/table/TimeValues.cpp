#include "analysis/UnitNames.h"
#include "core/Text.h"
#include "formats/AmbiguousFile.h"
#include "formats/gaps/Filling.h"
#include "formats/table/Dates.h"
#include "formats/table/RowTimes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

Index countNoValues(const std::vector<double>& values) {
    return std::count_if(values.begin(), values.end(), [](double value) { return std::isnan(value); });
}

/// The longest step, forward or back, in usual steps.
double longestLeap(const std::vector<double>& times) {
    double longest = 0;
    for (std::size_t row = 1; row < times.size(); ++row)
        longest = std::max(longest, std::abs(times[row] - times[row - 1]));
    return longest / usualRise(times);
}

/// Turns one column into positions along an axis.
class TimeReader {
public:
    TimeReader(const OpenRequest& request, const Table& table, std::size_t column, RowTimes& result)
        : m_request(request), m_table(table), m_column(table.columns[column]), m_result(result), m_times(result.times) {
    }

    void read() {
        m_times = m_column.values;
        m_result.rests.assign(m_column.rests.begin(), m_column.rests.end());
        m_result.rests.resize(m_times.size());
        m_result.axis = {.name = "time", .unit = "s"};
        if (m_column.kind == CellKind::Date) {
            chooseDateOrder();
        } else if (m_column.kind == CellKind::Clock) {
            stretchFrames();
            unwrapMidnight();
        } else {
            const std::string given = lowercase(m_request.settings.table.timeUnit);
            const bool isGiven = !given.empty() && !given.starts_with("yyyymm");
            if (isGiven || (!joinCalendarColumns() && !decodePackedDates()))
                applyTimeUnit(m_request, m_table, m_result);
            if (m_result.isDated)
                addTimeOfDay({&m_times});
        }
        const std::size_t used = m_result.columns.size();
        while (addClockPart()) {
        }
        if (m_result.columns.size() > used && clockPartSize(m_column) == 3600)
            unwrapMidnight();
        restoreLostDigits();
        forgetStrayTimes();
    }

private:
    void addSeconds(std::vector<double>& times, const std::vector<double>& parts, double size) {
        for (std::size_t row = 0; row < times.size(); ++row) {
            const double sum = times[row] + parts[row] * size;
            if (&times == &m_times && std::isfinite(sum))
                m_result.rests[row] += parts[row] * size - (sum - times[row]);
            times[row] = sum;
        }
    }

    /// The next column, if it has the minutes, seconds or fractions that the times lack.
    bool addClockPart() {
        const std::size_t next = m_result.columns.back() + 1;
        if (next >= m_table.columns.size() || m_result.axis.unit != "s")
            return false;
        const TableColumn& column = m_table.columns[next];
        // Python's logging writes "10:00:00,122", whose comma then parts two cells.
        const bool mayBeMilliseconds =
            m_column.kind >= CellKind::Date && column.kind == CellKind::Number && column.name.empty() &&
            column.firstValue.size() == 3 && areWhole(column.values) &&
            std::ranges::none_of(column.values, [](double part) { return part < 0 || part > 999; });
        const double size = mayBeMilliseconds ? 1e-3 : clockPartSize(column);
        if (size == 0 || size == 3600 || !areWhole(m_times, size < 1 ? 1 : 1 / (60 * size)) ||
            std::ranges::count(m_result.columns, next) > 0 || countNoValues(column.values) > countNoValues(m_times) + 8)
            return false;
        std::vector<double> sums = m_times;
        addSeconds(sums, column.values, size);
        const ColumnTrend before(m_times);
        const ColumnTrend after(sums);
        // A measured duration would not put the rows of each time in order.
        const bool isPart =
            before.oftenStalls() ||
            (mayBeMilliseconds && (column.firstValue[0] == '0' ||
                                   after.largest - after.smallest < 0.3 * (before.largest - before.smallest))) ||
            (unitFactor(column.name, "s") && (size <= 1 || usualRise(column.values) == 0));
        if (!isPart || std::min(after.rises, after.falls) > std::min(before.rises, before.falls) + before.steps / 100)
            return false;
        addSeconds(m_times, column.values, size);
        m_result.columns.push_back(next);
        return true;
    }

    /// Seconds since 1970 reach only to a quarter of a microsecond, so short steps are counted from the first row.
    void restoreLostDigits() {
        const std::vector<double> rests = std::move(m_result.rests);
        const double first = m_times.front();
        if (!(std::abs(m_times.back() - first) < 1e-12 * std::abs(first) * double(m_times.size())))
            return;
        m_result.base = first;
        for (std::size_t row = 0; row < m_times.size(); ++row)
            m_times[row] = m_times[row] - first + (rests[row] - rests[0]);
    }

    /// From the next column, if that has clock times or hours.
    void addTimeOfDay(std::initializer_list<std::vector<double>*> dates) {
        const std::size_t next = m_result.columns.back() + 1;
        if (next >= m_table.columns.size())
            return;
        const TableColumn& column = m_table.columns[next];
        const auto isAfterMidnight = [](double date) { return std::fmod(date, secondsPerDay) > 0; };
        const bool isHour = column.kind == CellKind::Number && unitSymbol(column.name) == "h" &&
                            column.name.size() > 1 && !column.name.ends_with('s') &&
                            std::ranges::none_of(m_times, isAfterMidnight) &&
                            std::ranges::none_of(column.values, [](double hour) { return hour < 0 || hour > 24; });
        if (column.kind != CellKind::Clock && !isHour)
            return;
        m_result.columns.push_back(next);
        for (std::vector<double>* times : dates)
            addSeconds(*times, column.values, isHour ? 3600 : 1);
    }

    /// A time that is far from its neighbours, which leave just room for one, was garbled.
    void forgetStrayTimes() {
        if (std::ranges::is_sorted(m_times))
            return;
        const double step = usualRise(m_times);
        for (std::size_t row = 2; row + 1 < m_times.size(); ++row) {
            const auto isSteps = [&](std::size_t from, std::size_t to) {
                return std::abs(m_times[to] - m_times[from] - double(to - from) * step) < step / 4;
            };
            if (isSteps(row - 2, row - 1) && isSteps(row - 1, row + 1) &&
                std::abs(m_times[row] - m_times[row - 1]) > 16 * step)
                m_times[row] = noValue;
        }
    }

    /// Two digits after a third colon were read as milliseconds. If none reaches 100, they are frames or hundredths.
    void stretchFrames() {
        const std::string& text = m_column.firstValue;
        if (std::ranges::count(text, ':') != 3 || text.rfind(':') + 3 != text.size())
            return;
        double last = 0;
        for (const double time : m_times)
            last = std::max(last, std::round(1000 * (time - std::floor(time))));
        if (last >= 100)
            return;
        const double frames = last >= 60 ? 100 : last + std::min(1000 * usualRise(m_times), 100.0);
        for (double& time : m_times)
            time =
                std::floor(time) + (last > 0 ? std::round(1000 * (time - std::floor(time))) / std::round(frames) : 0);
    }

    void chooseDateOrder() {
        m_result.isDated = true;
        std::vector<double> monthFirst = m_column.others;
        addTimeOfDay({&m_times, &monthFirst});
        DateOrder& order = m_result.dateOrder = m_request.settings.table.dateOrder;
        if (order == DateOrder::Auto && countNoValues(m_times) != countNoValues(monthFirst))
            order = countNoValues(m_times) < countNoValues(monthFirst) ? DateOrder::DayFirst : DateOrder::MonthFirst;
        if (order == DateOrder::Auto)
            order = likelierOrder(monthFirst);
        if (order == DateOrder::MonthFirst)
            m_times = std::move(monthFirst);
        if (order != DateOrder::Auto)
            m_result.facts.push_back({"Dates", nameOf(order)});
    }

    /// Auto if the order moves all rows alike. Otherwise it is the one that alone gives even steps.
    DateOrder likelierOrder(const std::vector<double>& monthFirst) const {
        double shift = noValue;
        for (std::size_t row = 0; row < m_times.size(); ++row) {
            const double difference = m_times[row] - monthFirst[row];
            if (!(std::abs(difference - shift) > 1)) {
                shift = std::isnan(difference) ? shift : difference;
                continue;
            }
            const double byDay = longestLeap(m_times);
            const double byMonth = longestLeap(monthFirst);
            if (std::min(byDay, byMonth) <= 4 && std::max(byDay, byMonth) > 20)
                return byDay < byMonth ? DateOrder::DayFirst : DateOrder::MonthFirst;
            throw AmbiguousFile(
                m_request.file.error(fmt::format("has dates that can be read in two ways: line {} is {} or {}",
                                                 m_table.lines[row], formatDate(m_times[row]),
                                                 formatDate(monthFirst[row])),
                                     "Set their order (--date-order day-first, --date-order month-first)."),
                {{"Day first", {{"date-order", "day-first"}}}, {"Month first", {{"date-order", "month-first"}}}});
        }
        return DateOrder::Auto;
    }

    void unwrapMidnight() {
        if (std::ranges::any_of(m_times, [](double time) { return time > secondsPerDay; }))
            return; // They are durations.
        // Spreadsheets show a time with tenths as "59:59.9", and save it so.
        const bool lacksHours = std::ranges::none_of(m_times, [](double time) { return time >= 3600; });
        const double period = lacksHours ? 3600 : secondsPerDay;
        const double leastLeap = lacksHours ? 3540 : period / 2;
        double turns = 0;
        double previous = noValue;
        for (double& time : m_times) {
            if (std::abs(time - previous) > leastLeap)
                turns += time < previous ? 1 : -1;
            previous = std::isnan(time) ? previous : time;
            time += turns * period;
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
        m_result.isDated = parts.size() > 2;
        for (std::size_t row = 0; row < m_times.size(); ++row) {
            const auto part = [&](std::size_t i) {
                return i < parts.size() ? m_table.columns[parts[i]].values[row] : 0;
            };
            const auto whole = [&](std::size_t i) { return Index(std::abs(part(i)) < 1e4 ? part(i) : 0); };
            m_times[row] = m_result.isDated
                               ? secondsAtDate(whole(0), whole(1), whole(2)) + part(3) * 3600 + part(4) * 60 + part(5)
                               : part(0) + (part(1) - 1) / 12;
        }
        m_result.axis.unit = m_result.isDated ? "s" : "year";
        m_result.columns = parts;
        return true;
    }

    /// 19580329, or 195803 where the heading or the turn of a year shows it.
    bool decodePackedDates() {
        const auto decode = [&](const char* spelling, double scale, double day) {
            std::vector<double> seconds(m_times.size());
            std::ranges::transform(m_times, seconds.begin(), [&](double number) {
                const double value = number * scale + day;
                const auto digits = Index(value >= 1e7 && value < 3e7 && number == std::floor(number) ? value : 0);
                return secondsAtDate(digits / 10000, digits / 100 % 100, digits % 100);
            });
            if (countNoValues(seconds) != countNoValues(m_times))
                return false;
            m_times = std::move(seconds);
            m_result.facts.push_back({"Dates", spelling});
            return m_result.isDated = true;
        };
        const std::string words = lowercase(m_column.name + m_column.unit + m_request.settings.table.timeUnit);
        const bool mayBeMonths = words.starts_with("dat") || words.find("yyyymm") != std::string::npos ||
                                 words.find("month") != std::string::npos ||
                                 (m_times.size() > 12 && usualRise(m_times) == 1);
        return (!unitFactor(m_column.unit, "s") && decode("YYYYMMDD", 1, 0)) ||
               (mayBeMonths && decode("YYYYMM", 100, 1));
    }

    const OpenRequest& m_request;
    const Table& m_table;
    const TableColumn& m_column;
    RowTimes& m_result;
    std::vector<double>& m_times;
};

} // namespace

Error timeRefusal(const OpenRequest& request, const Table& table, std::size_t column, std::string_view problem) {
    return request.file.error(
        fmt::format("has a time column, {}, that {}", quotedExcerpt(table.label(column)), problem),
        "Choose another, or none and give the rate (--time-column none --rate HZ).");
}

RowTimes readRowTimes(const OpenRequest& request, const Table& table, std::optional<std::size_t> column) {
    RowTimes result;
    if (column)
        result.columns = {*column};
    const TableMetadata& metadata = table.metadata;
    if (column && (!countsRows(table.columns[*column]) || !request.settings.table.timeUnit.empty())) {
        const CellKind kind = table.columns[*column].kind;
        if (kind < CellKind::Number || kind == CellKind::Complex)
            throw timeRefusal(request, table, *column, "does not hold times");
        TimeReader(request, table, *column, result).read();
    } else if (metadata.step) {
        const std::string& unit = metadata.stepUnit.empty() ? metadata.timeUnit : metadata.stepUnit;
        result.axis = {unitFactor(unit, "m") ? "x" : "time", *metadata.step, metadata.start, unit.empty() ? "s" : unit};
        result.facts.push_back({"Time step", "from the header"});
    } else if (!metadata.unreadStep.empty() && !request.settings.rateHz && request.settings.steps.empty()) {
        throw request.file.error(
            fmt::format("states its rate or interval on {}, in a way that cannot be read with certainty",
                        metadata.unreadStep),
            "Give the rate (--rate HZ).");
    }
    return result;
}

void fillMissingTimes(const OpenRequest& request, const Table& table, RowTimes& time) {
    std::vector<double>& times = time.times;
    const TableColumn& column = table.columns[time.columns.front()];
    const auto isKnown = [](double value) { return std::isfinite(value); };
    const Index missing = std::ssize(times) - std::count_if(times.begin(), times.end(), isKnown);
    if (missing == 0)
        return;
    if (2 * missing > std::ssize(times) || std::ssize(times) - missing < 2)
        throw timeRefusal(request, table, time.columns.front(), "lacks a time in most rows");
    const Index firstMissing = std::find_if_not(times.begin(), times.end(), isKnown) - times.begin();
    time.warnings.push_back(fmt::format(
        "The time on line {}{} is missing or unreadable{}; it was estimated from the rows around it.",
        table.lines[firstMissing], missing > 1 ? fmt::format(" and {} more", missing - 1) : "",
        column.strayCount > 0 ? fmt::format(" (line {} has {})", column.strayLine, quotedExcerpt(column.stray)) : ""));

    const Index first = std::find_if(times.begin(), times.end(), isKnown) - times.begin();
    const Index last = times.rend() - std::find_if(times.rbegin(), times.rend(), isKnown) - 1;
    const Array line = Array::wrap(times.data(), {std::ssize(times)});
    withMissingValuesFilled(line, -1, GapRemedy::Interpolate).copyTo(line);
    const double step = (times[last] - times[first]) / double(last - first);
    for (Index row = 0; row < std::ssize(times); ++row)
        times[row] += double(row - std::clamp(row, first, last)) * step;
    if (!std::all_of(times.begin(), times.end(), isKnown))
        throw timeRefusal(request, table, time.columns.front(), "spans an impossible range");
}

} // namespace fftx

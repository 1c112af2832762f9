#include "analysis/UnitNames.h"
#include "core/Text.h"
#include "formats/AmbiguousFile.h"
#include "formats/table/Dates.h"
#include "formats/table/RowTimes.h"
#include "formats/table/TimeSteps.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace fftx {
namespace {

/// A logger is set to whole hours, to a part of an hour, or to whole samples a second.
bool isLoggingInterval(double seconds) {
    const auto isWhole = [](double value) { return std::abs(value / std::round(value) - 1) < 2e-3; };
    return seconds < 1 ? isWhole(1 / seconds)
                       : isWhole(seconds) && (std::fmod(3600, std::round(seconds)) == 0 || isWhole(seconds / 3600));
}

bool isNearly(double value, double wanted, double tolerance) {
    return std::abs(value / wanted - 1) < tolerance;
}

/// A step that is so round in seconds if it is in days would otherwise be a rate such as 86.4 kHz.
bool isShortStepInDays(double step) {
    const double seconds = step * secondsPerDay;
    const double digits = seconds / std::pow(10.0, std::floor(std::log10(seconds) + 0.01));
    const auto isDigits = [&](double round) { return isNearly(digits, round, 1e-4); };
    return seconds < 25 && (std::ranges::any_of(std::array{1.0, 2.0, 2.5, 4.0, 5.0}, isDigits) ||
                            (seconds < 1 && isNearly(seconds, std::exp2(std::round(std::log2(seconds))), 1e-4)));
}

/// Finds what a column's numbers count: by the settings, the heading, their size, the stated step and their steps.
class TimeUnitJudge {
public:
    TimeUnitJudge(const OpenRequest& request, const Table& table, RowTimes& time)
        : m_request(request), m_table(table), m_column(table.columns[time.columns.front()]),
          m_name(lowercase(m_column.name)), m_time(time), m_times(time.times) {}

    void apply() {
        unwrapCounter();
        const std::string unit = m_time.unitOfNumbers = findUnit();
        const std::optional<double> seconds =
            mentionsTime(m_name) || hasDigit(unit) ? secondsInUnit(unit) : unitFactor(unit, "s");
        const bool isStated = unit == m_column.unit;
        // Days in steps of seconds are a spreadsheet's durations.
        if (unit == "day" && !isStated && !isJulian() && areWithin(-1e4, 1e4) &&
            isShortStepInDays(meanNear(usualStep())))
            return scale(0, secondsPerDay);
        if (unit == "day" && !isStated && !isJulian() && areWithin(1e4, 8e4))
            return scaleToDates(spreadsheetEpochDay, secondsPerDay, "days as spreadsheets count them");
        if (seconds && *seconds <= 1 && !isStated && areWithin(9e8 / *seconds, 3e9 / *seconds))
            return scaleToDates(0, *seconds, unit + " since 1970");
        if (!seconds)
            m_time.axis.name = m_table.label(m_time.columns.front());
        if (m_countsSamples) {
            m_time.axis.name = "time";
            for (double& time : m_times)
                time = time * m_table.metadata.step.value_or(1) + m_table.metadata.start;
        } else if (!seconds || *seconds >= secondsPerDay) {
            m_time.axis.unit = unit.empty() ? "unit" : unit;
        } else {
            scale(0, *seconds);
        }
    }

private:
    /// A microcontroller's clock overflows.
    void unwrapCounter() {
        if (std::ranges::is_sorted(m_times) || !areWhole(m_times))
            return;
        const double step = usualRise(m_times);
        double added = 0;
        for (std::size_t row = 1; row < m_times.size(); ++row) {
            for (const double range : {0x1p16, 0x1p24, 0x1p32}) {
                const double unwrapped = m_column.values[row] + range - m_column.values[row - 1];
                added += unwrapped > 0 && unwrapped <= 2 * step && 16 * step < range ? range : 0;
            }
            m_times[row] += added;
        }
    }

    bool isJulian() const { return isJulianDayName(m_name) || isJulianDayName(m_column.unit); }

    bool areWithin(double low, double high) const {
        return std::ranges::none_of(m_times, [&](double value) { return value < low || value >= high; });
    }

    void scale(double epoch, double seconds) {
        for (std::size_t row = 0; row < m_times.size(); ++row) {
            const double count = m_times[row] - epoch;
            m_times[row] = count * seconds;
            m_time.rests[row] = m_time.rests[row] * seconds + std::fma(count, seconds, -m_times[row]);
        }
    }

    void scaleToDates(double epoch, double seconds, const std::string& spelling) {
        scale(epoch, seconds);
        m_time.isDated = true;
        m_time.facts.push_back({"Dates", spelling});
    }

    /// Empty for a position in no known unit, and for a count of samples.
    std::string findUnit() {
        if (const std::string& given = m_request.settings.table.timeUnit; !given.empty()) {
            if (!unitFactor(given, "s") && !unitFactor(given, "m"))
                throw Error(ErrorCode::Usage, fmt::format("\"{}\" is not a unit of time or length.", given),
                            "Use one such as s, ms, us, min, day or mm (--time-unit).");
            return unitSymbol(given);
        }
        if (unitFactor(m_column.unit, "s"))
            return m_column.unit;
        if (isJulian())
            return "day";
        if (std::string named = timeUnitInName(m_column.name);
            !named.empty() && (m_column.unit.empty() || unitFactor(m_name, "s")))
            return named;
        const bool isNamedDate = m_name.starts_with("dat");
        const bool isTime = m_name.empty() || (mentionsTime(m_name) && !(isCounterName(m_name) && areWhole(m_times)));
        if (isNamedDate && areWithin(1e4, 8e4))
            return "day";
        for (const auto& [unit, size] : {std::pair("s", 1.0), {"ms", 1e3}, {"µs", 1e6}, {"ns", 1e9}}) {
            if (isTime && areWithin(9e8 * size, 3e9 * size))
                return unit;
        }
        if (!m_column.unit.empty() || !m_table.metadata.timeUnit.empty())
            return m_column.unit.empty() ? m_table.metadata.timeUnit : m_column.unit;
        if (isNamedDate)
            return areWithin(1000, 3000) ? "year" : "";
        if (const std::optional<double> stated = m_table.metadata.step)
            return unitByStatedStep(*stated);
        if (m_column.isIndex)
            return "";
        // A simulator's sweeps of other quantities have larger steps.
        if (isAbscissa(m_table, m_time.columns.front()) && (m_name == "x" ? !areWhole(m_times) : usualStep() < 1e-4))
            return assumeSeconds();
        return isTime ? unitBySteps() : "";
    }

    double usualStep() const {
        const double rise = usualRise(m_times);
        return rise > 0 ? rise : usualRise({m_times.rbegin(), m_times.rend()});
    }

    std::string unitByStatedStep(double stated) {
        const double step = usualStep();
        // Coarse stamps rise less often than there are rows.
        const double mean = std::abs(m_times.back() - m_times.front()) / double(m_times.size() - 1);
        for (const double found : {step, mean}) {
            for (const char* unit : {"s", "", "ms", "µs", "ns"}) {
                if (std::abs(unitFactor(unit, "s").value_or(stated) * found / stated - 1) < 0.05) {
                    m_countsSamples = *unit == '\0';
                    return unit;
                }
            }
        }
        // A sensor's clock may count tenths of a millisecond.
        for (const double tick : {1e-4, 1e-5, 1e-7, 1e-8}) {
            if (areWhole(m_times) && isNearly(step * tick, stated, 0.01))
                return fmt::format("{:.8f} s", tick);
        }
        if (step == 0 || (std::ranges::is_sorted(m_times) && stepBehindBursts(m_times, stated)) || needsNoUnit())
            return assumeSeconds();
        const std::string rate = fmt::format("{:.12g}", 1 / stated);
        std::vector<Reading> readings{{"Times in seconds", {{"time-unit", "s"}}},
                                      {"The header's rate", {{"rate", rate}, {"time-unit", "s"}}}};
        std::string advice =
            fmt::format("Set their unit (--time-unit s), and the rate too if the header is right (--rate {}).", rate);
        if (m_name.empty()) {
            readings.push_back({"Not times", {{"time-column", "none"}}});
            advice += " If that column is a signal, use no time column (--time-column none).";
        }
        throw AmbiguousFile(
            m_request.file.error(
                fmt::format("states a step of {:.6g} s, but its times are {:.6g} apart and have no unit", stated, step),
                advice),
            std::move(readings));
    }

    std::string unitBySteps() {
        const double step = usualStep();
        // From 1982 to 2050. They are also the seconds of a morning.
        const bool mayBeDays = areWithin(3e4, 5.5e4);
        const double mean = meanNear(step);
        const bool suitsDays = mayBeDays && isLoggingInterval(mean * secondsPerDay);
        const bool suitsSeconds = areWhole(m_times, 1000);
        if (suitsDays && !suitsSeconds)
            return "day";
        if (isShortStepInDays(mean)) {
            m_time.facts.push_back({"Time unit", "not given, but the steps are round only as days"});
            return "day";
        }
        const auto isPartOf = [&](double tolerance, std::initializer_list<double> counts) {
            return std::ranges::any_of(counts, [&](double count) { return isNearly(1 / mean, count, tolerance); });
        };
        const bool mayBeYears = areWithin(1600, 2200);
        if (mayBeYears && isPartOf(0.02, {12, 52.18, 365.25}))
            return "year";
        const bool suitsYears = mayBeYears && (step >= 0.25 || !isLoggingInterval(mean));
        // Hours and minutes as parts of a day are also the rates of cameras.
        const bool suitsDurations =
            isPartOf(1e-4, {288, 1440, 2880}) || (m_table.metadata.isSheet && isPartOf(1e-4, {24, 48, 96, 144, 720}));
        // A microcontroller's milliseconds start where it has finished booting.
        const bool isCount =
            areWhole(m_times) && (step > 1 || m_name.empty() || m_name.find("stamp") != std::string::npos ||
                                  (std::ranges::min(m_times) > 60 && !mayBeYears));
        if (step == 0 || needsNoUnit() ||
            !(isCount || suitsDays || suitsYears || suitsDurations || (mayBeDays && !suitsSeconds)))
            return assumeSeconds();

        std::vector<Reading> readings;
        std::vector<std::string> names;
        std::vector<std::string> options;
        const auto offer = [&](bool isPlausible, const char* label, const char* unit) {
            if (!isPlausible)
                return;
            readings.push_back({label, {{"time-unit", unit}}});
            names.push_back(lowercase(label));
            options.push_back(fmt::format("--time-unit {}", unit));
        };
        offer(true, "Seconds", "s");
        offer(isCount, "Milliseconds", "ms");
        offer(isCount && step >= 20, "Microseconds", "us");
        offer(isCount && step >= 2e4, "Nanoseconds", "ns");
        offer(mayBeDays || suitsDurations, "Days", "day");
        offer(suitsYears, "Years", "year");
        if (m_name.empty()) {
            readings.push_back({"Not times", {{"time-column", "none"}}});
            options.emplace_back("or --time-column none");
        }
        throw AmbiguousFile(
            m_request.file.error(fmt::format("has times with no unit in {}: its steps of {:.6g} could be {}",
                                             quotedExcerpt(m_table.label(m_time.columns.front())), step,
                                             fmt::join(names, " or ")),
                                 fmt::format("Set their unit ({}). Any other may be given too, such as min, h or day.",
                                             fmt::join(options, ", "))),
            std::move(readings));
    }

    /// Each step is as coarse as the last printed digit, and their mean is not.
    double meanNear(double step) const {
        double sum = 0;
        double count = 0;
        for (std::size_t row = 1; row < m_times.size(); ++row) {
            if (const double own = std::abs(m_times[row] - m_times[row - 1]); std::abs(own - step) < 0.3 * step) {
                sum += own;
                ++count;
            }
        }
        return sum / count;
    }

    bool needsNoUnit() const {
        const SourceSettings& settings = m_request.settings;
        return settings.rateHz || settings.table.layout == TableLayout::Matrix;
    }

    std::string assumeSeconds() {
        m_time.facts.push_back({"Time unit", "not given, so taken as seconds"});
        m_time.assumesSeconds = !needsNoUnit();
        return "s";
    }

    const OpenRequest& m_request;
    const Table& m_table;
    const TableColumn& m_column;
    std::string m_name;
    RowTimes& m_time;
    std::vector<double>& m_times;
    bool m_countsSamples = false;
};

} // namespace

std::string secondsAssumption(const InputFile& file) {
    return fmt::format(R"(The times in "{}" have no unit, and were taken as seconds. --time-unit chooses.)",
                       file.name());
}

void applyTimeUnit(const OpenRequest& request, const Table& table, RowTimes& time) {
    TimeUnitJudge(request, table, time).apply();
    if (!unitFactor(time.unitOfNumbers, "s") && !unitFactor(time.unitOfNumbers, "m"))
        time.unitOfNumbers.clear();
}

} // namespace fftx

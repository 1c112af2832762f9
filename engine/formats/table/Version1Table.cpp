#include "formats/table/Version1Table.h"

#include "analysis/UnitNames.h"
#include "core/Text.h"
#include "formats/table/Dates.h"
#include "formats/table/RowTimes.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

QRegularExpressionMatch matchInLine(const QString& pattern, const std::string& line) {
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption).match(QString::fromStdString(line));
}

bool namedTimeInVersion1(const TableColumn& column) {
    return isTimeName(column.name) && !isJulianDayName(column.name);
}

/// Frames after a third colon, days before a clock and local spellings were text.
bool heldValuesInVersion1(const TableColumn& column) {
    return column.kind >= CellKind::Date
               ? !matchInLine(R"(\d:\d+:\d+:\d|\d days?|[^ -~]|\. ?m\.|klo| \d+\.\d\d\.\d\d$)", column.firstValue)
                      .hasMatch()
               : column.kind >= CellKind::Number;
}

int likelihoodInVersion1(const TableColumn& column, bool isFirst) {
    if (column.kind != CellKind::Number)
        return column.kind >= CellKind::Date ? 4 : 0;
    const ColumnTrend trend(column.values);
    const std::string name = lowercase(column.name);
    const bool hasTimeUnit = unitFactor(column.unit, "s").has_value();
    if (name == "t" || name.starts_with("t_"))
        return trend.goesOneWay() && (column.unit.empty() || hasTimeUnit) && (isFirst || trend.falls == 0) ? 3 : 0;
    if (namedTimeInVersion1(column) && trend.goesOneWay())
        return hasTimeUnit && column.unit != "year" ? 5 : 4;
    if ((namedTimeInVersion1(column) && isFirst) || (hasTimeUnit && trend.goesOneWay()))
        return 3;
    if (countsRows(column) && (isFirst || !name.empty()))
        return 1;
    const bool mayBeTime = name.empty() || name == "x" || unitFactor(column.unit, "m");
    return isFirst && (trend.risesEvenly() || (trend.rises == trend.steps && trend.steps >= 7 && mayBeTime)) ? 2 : 0;
}

/// What a rise of 1 in the numbers makes of the times. The leaps of a counter that overflows are left out.
double timePerNumber(const std::vector<double>& numbers, const std::vector<double>& times) {
    double ofNumbers = 0;
    double ofTimes = 0;
    for (std::size_t row = 1; row < numbers.size(); ++row) {
        const double number = numbers[row] - numbers[row - 1];
        const double time = times[row] - times[row - 1];
        if (number * time > 0) {
            ofNumbers += std::abs(number);
            ofTimes += std::abs(time);
        }
    }
    return ofTimes / ofNumbers;
}

} // namespace

Version1Table::Version1Table(const SourceSettings& source) : m_file(source.path) {
    const Progress unseen;
    const OpenRequest request{m_file, source, unseen};
    const std::string text = readTableText(request);
    const TableDialect dialect = detectDialect(request, text);
    m_decimal = dialect.decimal;
    m_isTurned = source.table.layout == TableLayout::Auto &&
                 turnRowsToColumns(text, dialect, source.table.skipLines).has_value();
    if (m_isTurned)
        return;
    m_table = parseTable(request, text, dialect, source.table.skipLines);
    if (m_table.rows() == 0)
        return;
    // Tektronix keeps its settings beside the first rows.
    const Index end = m_table.lines.front() + (m_table.columns.front().isSettings ? 30 : 0);
    RecordReader reader(text, dialect.separator);
    reader.skipLines(source.table.skipLines);
    for (Record record; reader.next(record) && record.line < end;)
        m_header.emplace_back(record.text.substr(0, 1000));
    m_column = chooseColumn(source.table);
}

std::optional<std::size_t> Version1Table::chooseColumn(const TableSettings& settings) const {
    if (!settings.timeColumn.empty())
        return findTimeColumn(m_table, settings);
    std::vector<std::size_t> filled;
    for (std::size_t index = 0; index < m_table.columns.size(); ++index) {
        if (heldValuesInVersion1(m_table.columns[index]))
            filled.push_back(index);
    }
    std::optional<std::size_t> best;
    int bestLikelihood = 0;
    for (std::size_t i = 0; filled.size() >= 2 && i < filled.size(); ++i) {
        const TableColumn& column = m_table.columns[filled[i]];
        const bool isFirst =
            i == 0 || (i == 1 && !column.name.empty() && filled.size() > 2 && countsRows(m_table.columns[filled[0]]));
        const bool isWanted = std::ranges::any_of(settings.columns, [&](const std::string& name) {
            return name == std::to_string(filled[i]) || lowercase(name) == lowercase(m_table.label(filled[i]));
        });
        if (const int likelihood = isWanted ? 0 : likelihoodInVersion1(column, isFirst); likelihood > bestLikelihood) {
            best = filled[i];
            bestLikelihood = likelihood;
        }
    }
    return best;
}

std::string Version1Table::timeColumn() const {
    return m_column ? m_table.label(*m_column) : "none";
}

/// 0.1.0 knew few names, no thousands, and no unit in the next cell.
std::optional<double> Version1Table::statedStep() const {
    const QString pattern = R"((?<![\w/])(?:%1)\s*(?:[(\[]([^)\]]{1,8})[)\]])?["':=,;\s]+(?:\w{1,8}:\s*)?)"
                            R"((\d+(?:[.,]\d+)?(?:e[-+]?\d+)?) ?([\p{L}\x{FFFD}/]*))";
    const QString steps = R"(sampl(?:e|ing)[ _]?(?:interval|period)|time[ _]?(?:step|interval|increment)|)"
                          R"([xt][ _]?inc(?:rement)?|delta[ _]?[tx]|dt)";
    for (const QString& names : {steps, QString("sampl(?:e|ing)[ _]?(?:rate|freq(?:uency)?)|fs")}) {
        for (const std::string& line : m_header) {
            const QRegularExpressionMatch match = matchInLine(pattern.arg(names), line);
            if (!match.hasMatch())
                continue;
            QString digits = match.captured(2);
            const double number =
                (m_decimal == DecimalMark::Comma ? digits.replace(u',', u'.') : digits.section(u',', 0, 0)).toDouble();
            const std::string unit = match.captured(match.capturedLength(3) > 0 ? 3 : 1).toStdString();
            const bool hasPrefix = unit.size() > 2 && std::string_view("GMkKm").find(unit[0]) != std::string_view::npos;
            const double step = names == steps ? number * unitFactor(unit, "s").value_or(1)
                                               : 1 / (number * (hasPrefix ? prefixFactor(unit[0]) : 1));
            return std::isnormal(step) ? std::optional(step) : std::nullopt;
        }
    }
    const auto namesIncrement = [](const std::string& line) {
        return matchInLine(R"(\bincrement\b)", line).hasMatch();
    };
    return std::ranges::any_of(m_header, namesIncrement) ? m_table.metadata.step : std::nullopt;
}

Axis Version1Table::countedAxis() const {
    const std::optional<double> step = statedStep();
    return {.step = step.value_or(1), .unit = step ? "s" : "px"};
}

std::optional<Axis> Version1Table::axisOfNumbers() const {
    const TableColumn& column = m_table.columns[m_column.value()];
    const double first = column.values.front();
    const bool isTime = namedTimeInVersion1(column) || column.name.empty();
    const bool isDate =
        lowercase(column.name).starts_with("dat")
            ? first >= 1e4
            : (first >= 1e7 && first < 3e7 && usualRise(column.values) == 1) || (isTime && first >= 9e8);
    if (column.kind != CellKind::Number || (isDate && !unitFactor(column.unit, "s")))
        return std::nullopt;
    const std::string& unit = column.unit.empty() ? m_table.metadata.timeUnit : column.unit;
    if (const std::optional<double> stated = statedStep(); stated && unit.empty()) {
        for (const double factor : {1.0, *stated, 1e-3, 1e-6, 1e-9}) {
            if (std::abs(*stated / usualRise(column.values) / factor - 1) < 0.05)
                return Axis{.step = factor, .unit = "s"};
        }
    }
    if (unit.empty())
        return Axis{.unit = isTime ? "s" : "unit"};
    const auto hasNewSpelling = [](const std::string& line) {
        return matchInLine(R"((?<!\p{L})(?:(?:p|nano|micro|milli)secs?|millisekunden|minuten|minutos?|hrs|stunden|)"
                           R"(heures?|horas?|[нм]с|мкс|мин|ч|微秒|毫秒|ミリ秒|分钟|小时)(?!\p{L}))",
                           line)
            .hasMatch();
    };
    const std::optional<double> seconds = unitFactor(unit, "s");
    if (std::any_of(m_header.end() - std::min<Index>(2, std::ssize(m_header)), m_header.end(), hasNewSpelling))
        return Axis{.unit = "unit"};
    return seconds && *seconds < secondsPerDay ? Axis{.step = *seconds, .unit = "s"} : Axis{.unit = unit};
}

std::optional<Axis> Version1Table::axisFor(const SourceSettings& source, const SourceInfo& today) const {
    if (!m_column || countsRows(m_table.columns[*m_column]))
        return countedAxis();
    std::optional<Axis> axis = axisOfNumbers();
    if (!axis)
        return std::nullopt;
    std::vector<double> numbers = m_table.columns[*m_column].values;
    if (today.table.timeColumn != timeColumn()) {
        // Another clock in the same unit tells the same time.
        if (today.fileAxes[0].unit == axis->unit && !m_table.columns[*m_column].unit.empty())
            return std::nullopt;
        std::erase_if(numbers, [](double number) { return std::isnan(number); });
        const auto [lowest, highest] = std::ranges::minmax(numbers);
        axis->step *= (highest - lowest) / double(m_table.rows() - 1);
        return axis;
    }
    const Progress unseen;
    const RowTimes time = readRowTimes({m_file, source, unseen}, m_table, m_column);
    if (time.columns.size() > 1)
        return std::nullopt;
    axis->step *= today.fileAxes[0].step / timePerNumber(numbers, time.times);
    return axis;
}

} // namespace fftx

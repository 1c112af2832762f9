#include "analysis/UnitNames.h"
#include "core/Text.h"
#include "formats/table/Dates.h"
#include "formats/table/Table.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <cmath>

// Makers differ in layout far more than in words, so settings are found by name wherever they stand.
namespace fftx {
namespace {

constexpr auto stepSettingNames =
    R"((?:sampl(?:e|ing)|log(?:ging)?)[ _]?(?:interval|period)|time[ _]?(?:step|interval|increment)|abtastintervall|)"
    R"([xt][ _]?inc(?:rement)?|delta[ _]?[tx]|xdelta|dt|hresolution|^\W*interval|^(?=[\d.]+ ?\w+/sample))";
constexpr auto rateSettingNames =
    R"((?:sampl(?:e|ing)|update|acquisition)[ _]?(?:rate|freq(?:uency)?)|abtast(?:rate|frequenz)|fs)";

/// In hertz: "k", "MSa/s", "ksps", "samples per minute".
std::optional<double> hertzInUnit(const std::string& unit) {
    static const QRegularExpression pattern(
        R"(^([kmg]??)(?:hz|hertz|[sf]ps|sa?|samples?|(?:sa?|samples?|pts|points|scans|frames|1)? ?(?:/ ?|per )(\w+))?$)",
        QRegularExpression::CaseInsensitiveOption);
    const auto match = pattern.match(QString::fromStdString(unit));
    const std::optional<double> seconds = match.hasCaptured(2) ? secondsInUnit(match.captured(2).toStdString()) : 1;
    if (!match.hasMatch() || !seconds || unit == "m")
        return std::nullopt;
    const QString prefix = match.captured(1).toUpper();
    return (unit == "mHz" ? 1e-3 : prefix.isEmpty() ? 1 : prefixFactor(prefix.front().toLatin1())) / *seconds;
}

struct SettingValue {
    /// NaN if it cannot be read with certainty.
    double number = 0;
    std::string unit;
    const Record* row = nullptr;
};

/// Finds "Sample Rate,50,kHz", "XInc:,2e-9", "Sample Interval,CH1:4e-9", "dt_ms = 2" or "# fs = 50 000 Hz".
class NumberSetting {
public:
    explicit NumberSetting(const char* names)
        : m_pattern(
              QStringLiteral(
                  R"((?<![\w/])(?:%1)(?:\s*[(\[](?<unit>[^)\]]{1,20})[)\]]|(?:_| in | ?/ ?| )?(?<word>[\p{L}/]{2,8}| s|_s))??)"
                  R"((?<lead>["':=,;\s]+|^)(?:[a-z]\w{0,7}:\s*)?(?<number>\d+:\d\d:[\d.]+|[-+]?)"
                  R"((?:[1-9]\d{0,2}(?:[ _'’,.\x{A0}\x{202F}]\d{3}(?!\d))+|\d+|(?=\.\d))(?:[.,]\d+)?(?:e[-+]?\d+)?)(?<tail>.*))")
                  .arg(names),
              QRegularExpression::CaseInsensitiveOption) {}

    std::optional<SettingValue> find(std::span<const Record> rows, DecimalMark decimal) const {
        for (const Record& row : rows) {
            const auto match = m_pattern.match(QString::fromUtf8(row.text.substr(0, 1000)));
            const std::string word = match.captured("word").remove(u'_').trimmed().toStdString();
            if (!match.hasMatch() || (!word.empty() && !secondsInUnit(word) && !hertzInUnit(word)))
                continue;
            QString digits = match.captured("number");
            QString tail = match.captured("tail");
            const bool isCertain = cutAtNextCell(digits, tail, match.captured("lead"));
            std::string unit = unitAfterNumber(tail);
            if (unit.empty())
                unit = word + match.captured("unit").trimmed().toStdString();
            return SettingValue{isCertain ? numberOf(digits, decimal) : noValue, unit, &row};
        }
        return std::nullopt;
    }

private:
    /// After a comma, another may end the cell or mark thousands; and a value may be repeated for each column.
    static bool cutAtNextCell(QString& digits, QString& tail, const QString& lead) {
        const bool isCell = lead.contains(u',') && !lead.endsWith(u'"');
        const QChar mark = isCell ? u',' : u' ';
        const QString first = digits.section(mark, 0, 0);
        const QString second = digits.section(mark, 1, 1);
        const bool mayBeGroup = second.size() == 3 && first.size() <= 3 && first != second && first != u"0";
        if (second.isEmpty() || (mayBeGroup && (!isCell || second.startsWith(u'0') || !unitAfterNumber(tail).empty())))
            return true;
        digits = first;
        // The unit may follow the last of the repeats.
        if (first != second)
            tail.clear();
        return !mayBeGroup;
    }

    static double numberOf(QString digits, DecimalMark decimal) {
        const std::string text = digits.remove(u'_').toStdString();
        if (digits.contains(u':'))
            return parseDateCell(text).value_or(Cell()).value;
        const std::optional<double> point = parseTableNumber(text, DecimalMark::Point);
        const std::optional<double> comma = parseTableNumber(text, DecimalMark::Comma);
        if (point && comma && digits.contains(u'e', Qt::CaseInsensitive))
            return digits.contains(u',') ? *comma : *point;
        if (!point || !comma || decimal != DecimalMark::Comma)
            return point.value_or(comma.value_or(noValue));
        // Instruments keep the point in the header of a table with decimal commas.
        return digits.contains(u'.') ? noValue : *comma;
    }

    /// What follows in the same cell, or else a word in the next. Another setting or value is no unit.
    static std::string unitAfterNumber(const QString& tail) {
        static const QRegularExpression pattern(
            R"re(^(?:[ \x{A0}]*|["\s]*[,;\t]["\s]*)(?![\w.]+\s*[=:])[(\[]?)re"
            R"re(((?:1(?=/)|[\p{L}\x{FFFD}]+)(?:(?: ?/ ?| per )\p{L}+)?|(?:/|per )\w+|[\^*×].*))re");
        const auto match = pattern.match(tail);
        const std::string unit = match.captured(1).toStdString();
        static const QRegularExpression nextSetting(R"(^["\s]*[,;\t][^,;\t]+[,;\t]["\s]*[^"\s,;]|^ +\w{2,} +\d)");
        // "1 min 30 s" is left unread, and not cut short.
        static const QRegularExpression compound(R"(^ ?(?:h|min) ?\d+ ?(?:min|s))");
        if (compound.match(tail).hasMatch())
            return tail.toStdString();
        const bool isKnown = secondsInUnit(unit) || hertzInUnit(unit);
        return !isKnown && nextSetting.match(tail).hasMatch() ? "" : unit;
    }

    QRegularExpression m_pattern;
};

/// Loggers also give an interval as their rate, and the other way round, so the unit decides.
void takeStatedStep(TableMetadata& metadata, const SettingValue& found, bool isRate) {
    std::string unit = found.unit;
    for (const std::string_view each : {"/sample", " per sample", "/pt", "/point"})
        unit.resize(unit.size() - (lowercase(unit).ends_with(each) ? each.size() : 0));
    const bool isSmallPrefix = unit == "u" || unit == "µ" || unit == "n" || unit == "p";
    // As a rate, these may be samples or seconds.
    const bool isDoubtful = isRate && (unit == "MS" || unit == "S");
    const std::optional<double> seconds = secondsInUnit(isSmallPrefix ? unit + "s" : unit);
    const std::optional<double> hertz = isRate || unit.size() > 1 ? hertzInUnit(unit) : std::nullopt;
    const bool isLength = !isRate && !seconds && unit != "m" && unitFactor(unit, "m");
    const double step = isDoubtful                 ? noValue
                        : seconds                  ? found.number * *seconds
                        : hertz                    ? 1 / (found.number * *hertz)
                        : unit.empty() || isLength ? found.number
                                                   : noValue;
    if (std::isnan(step)) {
        metadata.unreadStep = fmt::format("line {}, {}", found.row->line, quotedExcerpt(found.row->text));
        return;
    }
    metadata.step = step;
    metadata.stepUnit = isLength ? unitSymbol(unit) : seconds || hertz ? "s" : "";
    if (isLength)
        metadata.timeUnit = metadata.stepUnit;
}

} // namespace

bool isSettingName(std::string_view cell) {
    static const QRegularExpression pattern(
        QStringLiteral(
            R"(^(?:%1|%2|record length|(?:vertical|horizontal|trigger|probe|model|serial|firmware|software) \w+))"
            R"(\s*(?:$|[:=(\[\d]))")
            .arg(stepSettingNames, rateSettingNames),
        QRegularExpression::CaseInsensitiveOption);
    return pattern.match(QString::fromUtf8(cell.substr(0, 60))).hasMatch();
}

void readStatedNumbers(TableMetadata& metadata, std::span<const Record> rows, DecimalMark decimal) {
    static const NumberSetting step(stepSettingNames);
    static const NumberSetting rate(rateSettingNames);
    static const NumberSetting start("t0|x[ _]?org|x[ _]?origin|x0|xstart|hoffset");
    static const NumberSetting length("record[ _]?length|block[ _]?size|^\\W*(?:samples|points)");
    static const NumberSetting centre("inputcenter|cent(?:er|re)[ _]?freq(?:uency)?");
    static const NumberSetting missing("missing(?:[ _]?(?:values?|data))?|no[ _]?data(?:[ _]?value)?|fill[ _]?value");
    // "Missing values: 120" counts them.
    const auto isMark = [](double number) {
        return number < 0 || number >= 1e9 ||
               (number >= 99 && fmt::format("{}", number).find_first_not_of("9.") == std::string::npos);
    };
    if (const auto found = missing.find(rows, decimal); found && isMark(found->number))
        metadata.missingMark = found->number;
    if (const auto found = length.find(rows, decimal); found && (found->unit.empty() || found->unit == "Points"))
        metadata.length = found->number;
    if (const auto found = step.find(rows, decimal))
        takeStatedStep(metadata, *found, false);
    if (const auto found = rate.find(rows, decimal); found && !metadata.step)
        takeStatedStep(metadata, *found, true);
    if (const auto found = start.find(rows, decimal))
        metadata.start = found->number * secondsInUnit(found->unit).value_or(1);
    if (const auto found = centre.find(rows, decimal)) {
        const double hertz = found->number * hertzInUnit(found->unit).value_or(0);
        metadata.centreFrequency = std::isfinite(hertz) ? hertz : 0;
    }
}

} // namespace fftx

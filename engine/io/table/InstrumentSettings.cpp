#include "core/Text.h"
#include "io/Units.h"
#include "io/table/Table.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

// Makers differ in layout far more than in words, so settings are found by name wherever they stand.
namespace fftx {
namespace {

constexpr auto stepSettingNames = R"(sampl(?:e|ing)[ _]?(?:interval|period)|time[ _]?(?:step|interval|increment)|)"
                                  R"([xt][ _]?inc(?:rement)?|delta[ _]?[tx]|dt)";
constexpr auto rateSettingNames = R"(sampl(?:e|ing)[ _]?(?:rate|freq(?:uency)?)|fs)";

struct SettingValue {
    double number = 0;
    std::string unit;
};

/// Finds "Sample Rate,1e6", "XInc:,2e-9", "Sample Interval,CH1:4e-9" or "# fs = 2.5 kHz".
class NumberSetting {
public:
    explicit NumberSetting(const char* names)
        : m_pattern(QStringLiteral(R"((?<![\w/])(?:%1)\s*(?:[(\[]([^)\]]{1,8})[)\]])?["':=,;\s]+(?:\w{1,8}:\s*)?)"
                                   R"(([-+]?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?) ?([\p{L}\x{FFFD}/]*))")
                        .arg(names),
                    QRegularExpression::CaseInsensitiveOption) {}

    std::optional<SettingValue> find(std::span<const Record> rows, DecimalMark decimal) const {
        for (const Record& row : rows) {
            const auto match = m_pattern.match(QString::fromUtf8(row.text.substr(0, 1000)));
            if (!match.hasMatch())
                continue;
            QString digits = match.captured(2);
            digits = decimal == DecimalMark::Comma ? digits.replace(',', '.') : digits.section(',', 0, 0);
            return SettingValue{digits.toDouble(), match.captured(match.capturedLength(3) > 0 ? 3 : 1).toStdString()};
        }
        return std::nullopt;
    }

private:
    QRegularExpression m_pattern;
};

double ratePrefixFactor(std::string_view unit) {
    const char prefix = unit.size() > 2 ? unit.front() : ' ';
    return prefix == 'G' ? 1e9 : prefix == 'M' ? 1e6 : prefix == 'k' || prefix == 'K' ? 1e3 : prefix == 'm' ? 1e-3 : 1;
}

std::string settingKey(std::string_view cell) {
    std::string key = lowercase(cell.substr(0, 40));
    std::erase_if(key, [](char c) { return c < 'a' || c > 'z'; });
    return key;
}

/// "CH1:V CH2:V" gives "V".
std::string settingWord(std::string_view cell) {
    cell = trimmed(cell.substr(cell.find(':') + 1));
    return std::string(cell.substr(0, std::min<std::size_t>(cell.find(' '), 40)));
}

void readStep(TableMetadata& metadata, std::span<const Record> rows, DecimalMark decimal) {
    static const NumberSetting step(stepSettingNames);
    static const NumberSetting rate(rateSettingNames);
    static const NumberSetting start("t0|x[ _]?org|x[ _]?origin");
    if (const auto found = step.find(rows, decimal))
        metadata.step = found->number * unitFactor(found->unit, "s").value_or(1);
    else if (const auto frequency = rate.find(rows, decimal); frequency && frequency->number > 0)
        metadata.step = 1 / (frequency->number * ratePrefixFactor(frequency->unit));
    if (const auto found = start.find(rows, decimal))
        metadata.start = found->number * unitFactor(found->unit, "s").value_or(1);
}

/// Rigol heads two empty columns "Start" and "Increment", and puts their values in the row of units.
void readStepBelowHeading(TableHeader& header, const std::vector<Record>& sample, DecimalMark decimal) {
    if (!header.namesRow)
        return;
    const Record& names = sample[*header.namesRow];
    const Record& below = sample[*header.namesRow + 1];
    for (std::size_t i = header.dataColumns.back() + 1; i < std::min(names.cells.size(), header.columns.size()); ++i) {
        const std::string key = settingKey(names.cells[i]);
        const std::optional<double> value = parseTableNumber(below.cell(i), decimal);
        if (key == "increment" && value)
            header.metadata.step = value;
        if (key == "start" && value)
            header.metadata.start = *value;
        header.columns[i].isSettings =
            key == "increment" || key == "start" || names.cells[i].find('=') != std::string_view::npos;
    }
}

/// A setting belongs to the samples beside it, or else to the column under its value or any after.
void readNamesAndUnits(TableHeader& header, const Record& row, bool isAboveData) {
    std::vector<TableColumn>& columns = header.columns;
    const std::size_t width = std::min(row.cells.size(), columns.size());
    for (std::size_t at = 0; at < width; ++at) {
        const bool isBeside = columns[at].isSettings;
        if (!isBeside && (!isAboveData || at > 0))
            continue;
        const std::string key = settingKey(row.cells[at]);
        if (key == "horizontalunits" || key == "horizontalunit" || key == "xunits" || key == "xunit")
            header.metadata.timeUnit = unitSymbol(settingWord(row.cell(at + 1)));
        const bool isUnit =
            key == "verticalunits" || key == "verticalunit" || key == "yunits" || key == "yunit" || key == "yunitlabel";
        if (!isUnit && key != "source")
            continue;
        const std::size_t first = isBeside ? at + 4 : std::min<std::size_t>(1, columns.size() - 1);
        for (std::size_t i = first; i < columns.size() && !columns[i].isSettings; ++i) {
            const std::string_view own =
                isBeside ? (i == first ? row.cell(at + 1) : "") : row.cell(std::max<std::size_t>(i, 1));
            if (isUnit && columns[i].unit.empty())
                columns[i].unit = unitSymbol(settingWord(own.empty() ? row.cell(at + 1) : own));
            const bool lacksName =
                columns[i].name.empty() || isKnownUnit(columns[i].name) || settingKey(columns[i].name) == "value";
            if (!isUnit && lacksName && !own.empty())
                columns[i].name = settingWord(own);
        }
    }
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

void readInstrumentSettings(TableHeader& header, const std::vector<Record>& sample, DecimalMark decimal) {
    const bool hasSideSettings = header.columns.front().isSettings;
    const auto rows = std::span(sample).first(std::min(sample.size(), header.firstRow + (hasSideSettings ? 30 : 0)));
    readStep(header.metadata, rows, decimal);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        // Above a single column, nothing has split "YUnits:,Volt".
        Record record = rows[row];
        if (record.cells.size() == 1)
            RecordReader(record.text, Separator::Comma).next(record);
        readNamesAndUnits(header, record, row < header.firstRow);
    }
    readStepBelowHeading(header, sample, decimal);
    if (const double step = header.metadata.step.value_or(1); !(step > 0) || !std::isnormal(step))
        header.metadata.step.reset();
    if (!std::isfinite(header.metadata.start))
        header.metadata.start = 0;
}

} // namespace fftx

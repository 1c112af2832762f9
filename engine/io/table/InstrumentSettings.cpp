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
                                  R"([xt][ _]?inc(?:rement)?|delta[ _]?[tx]|dt|hresolution)";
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
    static const NumberSetting start("t0|x[ _]?org|x[ _]?origin|x0|hoffset");
    static const NumberSetting length("record[ _]?length|block[ _]?size|^\\W*(?:samples|points)");
    if (const auto found = length.find(rows, decimal); found && found->unit.empty())
        metadata.length = found->number;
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

/// The runs of columns that stand side by side, with an empty column or settings between them.
std::vector<std::vector<std::size_t>> blocksOf(const TableHeader& header) {
    std::vector<std::vector<std::size_t>> blocks;
    for (const std::size_t column : header.dataColumns) {
        if (blocks.empty() || blocks.back().back() + 1 != column)
            blocks.emplace_back();
        blocks.back().push_back(column);
    }
    return blocks;
}

/// A setting that a row has once for each block belongs to that block. Any other has a value over each column, or one
/// for them all.
void readNamesAndUnits(TableHeader& header, const Record& row, bool isAboveData) {
    constexpr auto timeUnitKeys =
        nameList("horizontalunits", "horizontalunit", "xunits", "xunit", "hunit", "xunitlabel");
    constexpr auto unitKeys = nameList("verticalunits", "verticalunit", "yunits", "yunit", "yunitlabel", "vunit");
    std::vector<TableColumn>& columns = header.columns;
    if (!isAboveData && !columns.front().isSettings)
        return;
    const std::string key = settingKey(row.cell(0));
    if (std::ranges::count(timeUnitKeys, key) > 0)
        header.metadata.timeUnit = unitOfLabel(settingWord(row.cell(1)));
    if (key == "xdimension" && row.cell(1) == "Time" && header.metadata.timeUnit.empty())
        header.metadata.timeUnit = "s";
    const bool isUnit = std::ranges::count(unitKeys, key) > 0;
    if (!isUnit && key != "source" && key != "tracename")
        return;

    std::vector<std::string_view> ofBlocks;
    for (std::size_t at = 0; at < row.cells.size(); ++at) {
        if (row.cells[at] == row.cells[0])
            ofBlocks.push_back(row.cell(at + 1));
    }
    const std::vector<std::vector<std::size_t>> blocks = blocksOf(header);
    const bool isByBlock = ofBlocks.size() > 1 || columns.front().isSettings;
    for (std::size_t block = 0; block < blocks.size() && (!isByBlock || block < ofBlocks.size()); ++block) {
        for (const std::size_t i : blocks[block]) {
            TableColumn& column = columns[i];
            const bool leads = blocks[block].size() > 1 && i == blocks[block].front() && (isByBlock || i == 0);
            if (leads || (isTimeName(column.name) && column.name.size() > 1))
                continue;
            const std::string_view own = isByBlock ? ofBlocks[block] : row.cell(std::max<std::size_t>(i, 1));
            const bool isOneForAll = row.cells.size() == 2;
            if (isUnit && column.unit.empty())
                column.unit = unitOfLabel(settingWord(isOneForAll ? row.cell(1) : own));
            if (!isUnit && !own.empty() &&
                (column.name.empty() || isKnownUnit(column.name) || settingKey(column.name) == "value"))
                column.name = settingWord(own);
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

#include "analysis/UnitNames.h"
#include "core/Text.h"
#include "formats/table/Table.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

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

/// The cell after each repeat of a row's first.
std::vector<std::string_view> settingOfEachBlock(const Record& row) {
    std::vector<std::string_view> values;
    for (std::size_t at = 0; at < row.cells.size(); ++at) {
        if (row.cells[at] == row.cells[0])
            values.push_back(row.cell(at + 1));
    }
    return values;
}

/// GW Instek's fast format has the converter's counts, 25 to a division, and no times.
void scaleScreenCounts(TableHeader& header, std::span<const Record> rows, DecimalMark decimal) {
    const auto scales =
        std::ranges::find(rows, "verticalscale", [](const Record& row) { return settingKey(row.cell(0)); });
    const std::vector<std::vector<std::size_t>> blocks = blocksOf(header);
    if (scales == rows.end() || blocks.size() != header.dataColumns.size())
        return;
    const std::vector<std::string_view> values = settingOfEachBlock(*scales);
    for (std::size_t block = 0; block < std::min(blocks.size(), values.size()); ++block)
        header.columns[blocks[block].front()].scale = parseTableNumber(values[block], decimal).value_or(25) / 25;
}

/// A setting that a row has once for each block belongs to that block. Any other has a value over each column, or one
/// for them all.
void readNamesAndUnits(TableHeader& header, const Record& row, bool isAboveData) {
    constexpr auto timeUnitKeys =
        nameList("horizontalunits", "horizontalunit", "xunits", "xunit", "hunit", "horzunits", "xunitlabel");
    constexpr auto unitKeys =
        nameList("verticalunits", "verticalunit", "yunits", "yunit", "yunitlabel", "vunit", "vertunits", "unitname");
    std::vector<TableColumn>& columns = header.columns;
    if (!isAboveData && !columns.front().isSettings)
        return;
    const std::string key = settingKey(row.cell(0));
    if (std::ranges::count(timeUnitKeys, key) > 0)
        header.metadata.timeUnit = unitOfLabel(settingWord(row.cell(1)));
    if (key == "xdimension" && row.cell(1) == "Time" && header.metadata.timeUnit.empty())
        header.metadata.timeUnit = "s";
    const bool isUnit = std::ranges::count(unitKeys, key) > 0;
    if (!isUnit && key != "source" && key != "tracename" && key != "channeltitle")
        return;

    const std::vector<std::string_view> ofBlocks = settingOfEachBlock(row);
    // The label has a cell of its own, or stands over the times.
    const std::size_t shift = row.cells.size() == columns.size() + 1 && !header.isIndented ? 1 : 0;
    const std::vector<std::vector<std::size_t>> blocks = blocksOf(header);
    const bool isByBlock = ofBlocks.size() > 1 || columns.front().isSettings;
    for (std::size_t block = 0; block < blocks.size() && (!isByBlock || block < ofBlocks.size()); ++block) {
        for (const std::size_t i : blocks[block]) {
            TableColumn& column = columns[i];
            const bool leads = blocks[block].size() > 1 && i == blocks[block].front() && (isByBlock || i + shift == 0);
            if (leads || (isTimeName(column.name) && column.name.size() > 1))
                continue;
            const std::string_view own = isByBlock ? ofBlocks[block] : row.cell(std::max<std::size_t>(i + shift, 1));
            const bool isOneForAll = row.cells.size() == 2;
            if (isUnit && column.unit.empty())
                column.unit = unitOfLabel(settingWord(isOneForAll ? row.cell(1) : own));
            if (!isUnit && !own.empty() &&
                (column.name.empty() || isKnownUnit(column.name) || settingKey(column.name) == "value"))
                column.name = key == "channeltitle" ? std::string(own.substr(0, 200)) : settingWord(own);
        }
    }
}

} // namespace

void readInstrumentSettings(TableHeader& header, const std::vector<Record>& sample, DecimalMark decimal) {
    const bool hasSideSettings = header.columns.front().isSettings;
    const auto rows = std::span(sample).first(std::min(sample.size(), header.firstRow + (hasSideSettings ? 30 : 0)));
    readStatedNumbers(header.metadata, rows, decimal);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        // Above a single column, nothing has split "YUnits:,Volt".
        Record record = rows[row];
        if (record.cells.size() == 1)
            RecordReader(record.text, Separator::Comma).next(record);
        readNamesAndUnits(header, record, row < header.firstRow);
    }
    readStatedUnits(header, rows.first(header.firstRow));
    readStepBelowHeading(header, sample, decimal);
    const std::string_view above = header.firstRow > 0 ? sample[header.firstRow - 1].text : "";
    if (above.starts_with("Waveform Data") && sample[header.firstRow].text.find('.') == std::string_view::npos)
        scaleScreenCounts(header, rows, decimal);
    // Keysight's signal analysers put the two parts of each sample under one name.
    if (trimmed(above) == "Y" && header.columns.size() == 2 && header.metadata.step) {
        header.namesRow = header.firstRow - 1;
        header.columns = {{"I", header.columns[1].unit}, {"Q", header.columns[1].unit}};
    }
    if (const double step = header.metadata.step.value_or(1); !(step > 0) || !std::isnormal(step))
        header.metadata.step.reset();
    if (!std::isfinite(header.metadata.start))
        header.metadata.start = 0;
}

} // namespace fftx

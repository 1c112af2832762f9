#include "analysis/UnitNames.h"
#include "core/Text.h"
#include "formats/table/Table.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

// Units that a file states elsewhere than in its heading.
namespace fftx {
namespace {

/// "Time unit: ms", "time in ms" or "Column 1: time (ms)", but not "Exposure time (ms)" or "Time (s): 20".
void readTimeUnitInWords(TableMetadata& metadata, const std::vector<QString>& lines) {
    static const QRegularExpression pattern(
        R"((?:^|[^\w\s]|\d)\s*(?:(?:all )?times?|zeit|t(?=[ _]?units?\b))(?:(?:[ _]?(?:units?|einheit))[\s:=,;"]+(?:is |in )?| (?:is |are )?in |_| ?[(\[/] ?))"
        R"((?<unit>\p{L}++)(?![/\w]|[^,;\d]*[:=]\s*\d|[)\]]?[\s:=,;"]*[-+.]?\d))",
        QRegularExpression::CaseInsensitiveOption);
    std::set<std::string> units;
    for (const QString& line : lines) {
        for (const auto& match : pattern.globalMatch(line)) {
            if (const std::string unit = match.captured("unit").toLower().toStdString(); unitFactor(unit, "s"))
                units.insert(unitSymbol(unit));
        }
    }
    if (units.size() == 1 && metadata.timeUnit.empty())
        metadata.timeUnit = *units.begin();
}

/// Astropy's ECSV lists the columns: "- {name: time, unit: d, datatype: float64}", or with each key on a line.
void readListedUnits(std::vector<TableColumn>& columns, const std::vector<QString>& lines) {
    static const QRegularExpression name(R"(^#\s*-\s+\{?name: '?([^,'}]+))");
    static const QRegularExpression unit(R"((?:^#\s+|, )unit: '?([^,'}]+))");
    auto column = columns.end();
    for (const QString& line : lines) {
        if (const auto match = name.match(line); match.hasMatch())
            column = std::ranges::find(columns, match.captured(1).toStdString(), &TableColumn::name);
        if (const auto match = unit.match(line); match.hasMatch() && column != columns.end() && column->unit.empty())
            column->unit = unitOfLabel(match.captured(1).toStdString());
    }
}

/// "units: ms, V" has one for each column.
void readRowOfUnits(TableHeader& header, const std::vector<QString>& lines) {
    static const QRegularExpression pattern(R"(^\W*units\s*[:=]\s*(.*))", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression gap(R"([,;\s]+)");
    for (const QString& line : lines) {
        const QStringList units = pattern.match(line).captured(1).split(gap, Qt::SkipEmptyParts);
        if (units.size() < 2 || units.size() != std::ssize(header.dataColumns) ||
            !isKnownUnit(units.front().toStdString()))
            continue;
        for (qsizetype i = 0; i < units.size(); ++i) {
            std::string& unit = header.columns[header.dataColumns[i]].unit;
            unit = unit.empty() ? unitOfLabel(units[i].toStdString()) : unit;
        }
    }
}

} // namespace

void readStatedUnits(TableHeader& header, std::span<const Record> rows) {
    std::vector<QString> lines;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (row != header.namesRow)
            lines.push_back(QString::fromUtf8(rows[row].text.substr(0, 1000)));
    }
    readTimeUnitInWords(header.metadata, lines);
    readListedUnits(header.columns, lines);
    readRowOfUnits(header, lines);
}

void readUnitColumns(Table& table) {
    static const QRegularExpression ending(R"([ _.]?units?$)", QRegularExpression::CaseInsensitiveOption);
    std::map<std::string, std::string> units;
    for (const TableColumn& column : table.columns) {
        if (column.words.size() != 1)
            continue;
        if (const auto match = ending.match(QString::fromStdString(column.name)); match.capturedStart() > 0)
            units[lowercase(QString::fromStdString(column.name).first(match.capturedStart()).toStdString())] =
                unitOfLabel(column.words.front());
    }
    for (TableColumn& column : table.columns) {
        const auto found = units.find(lowercase(column.name));
        if (found != units.end() && column.unit.empty())
            column.unit = found->second;
    }
    if (const auto found = units.find("time"); found != units.end() && unitFactor(found->second, "s"))
        table.metadata.timeUnit = found->second;
}

} // namespace fftx

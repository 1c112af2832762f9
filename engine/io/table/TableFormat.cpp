#include "core/Memory.h"
#include "core/Text.h"
#include "io/Channels.h"
#include "io/table/Table.h"
#include "io/table/TableFormats.h"

#include <QIODevice>
#include <QTextStream>
#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

constexpr Index tableByteLimit = Index(1) << 30;

std::string readTableText(const OpenRequest& request) {
    const InputFile& file = request.file;
    if (file.size() > tableByteLimit)
        throw file.error(fmt::format("has {}, and the limit for a text table is {}", formatBytes(double(file.size())),
                                     formatBytes(tableByteLimit)),
                         "Split it, or save it as .npy.", ErrorCode::TooLarge);
    requireHostMemory(8 * double(file.size()), "This table");
    file.device().seek(0);
    QTextStream stream(&file.device());
    std::string text;
    text.reserve(file.size());
    while (!stream.atEnd()) {
        request.progress.throwIfCancelled();
        text += stream.read(1 << 16).toStdString();
    }
    return text;
}

bool holdsSignal(const TableColumn& column) {
    return column.kind == CellKind::Number || column.kind == CellKind::Complex;
}

/// The columns that the settings name, or else all that hold numbers and are not time.
std::vector<std::size_t> valueColumns(const OpenRequest& request, Table& table,
                                      const std::vector<std::size_t>& timeColumns) {
    std::vector<std::string> labels;
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        labels.push_back(table.label(column));
    std::vector<std::size_t> chosen;
    for (const std::string& name : request.settings.table.columns) {
        chosen.push_back(indexOfLabel(labels, name, "column"));
        if (!holdsSignal(table.columns[chosen.back()]))
            throw request.file.error(
                fmt::format("has no numbers in the column {}", quotedExcerpt(labels[chosen.back()])),
                "Choose another (--columns).", ErrorCode::Usage);
    }
    if (!chosen.empty())
        return chosen;

    std::vector<bool> isTime(labels.size());
    for (const std::size_t column : timeColumns)
        isTime[column] = true;
    std::vector<std::size_t> sparse;
    std::vector<std::size_t> empty;
    constexpr auto oftenEmpty = nameList("", "sequence", "comment", "comments", "note", "notes");
    std::string unreadable;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const TableColumn& column = table.columns[index];
        if (holdsSignal(column) && !isTime[index])
            (4 * column.valueCount >= table.rows() ? chosen : sparse).push_back(index);
        else if (column.kind == CellKind::Missing && !column.isSettings &&
                 std::count(oftenEmpty.begin(), oftenEmpty.end(), lowercase(column.name)) == 0)
            empty.push_back(index);
        else if (column.kind == CellKind::Text && unreadable.empty() &&
                 (column.valueCount > 0 || column.stray.find_first_of("0123456789") < 4))
            unreadable = fmt::format("column {} was left out, as line {} has {}, which is not a plain number",
                                     quotedExcerpt(labels[index]), column.strayLine, quotedExcerpt(column.stray));
    }
    if (chosen.empty())
        chosen.swap(sparse);
    // What is left may be only the times, whose spectrum nobody wants.
    if (chosen.empty() ||
        (chosen.size() == 1 && timeColumns.empty() && !unreadable.empty() && isTimeName(labels[chosen[0]])))
        throw request.file.error("has no column of values" + (unreadable.empty() ? "" : ": the " + unreadable),
                                 "Cells must hold plain numbers, with any unit in the heading. If they do, set the "
                                 "decimal mark or the time column (--decimal, --time-column).");
    if (!unreadable.empty())
        table.warnings.push_back("The " + unreadable + ".");
    if (!empty.empty())
        table.warnings.push_back(fmt::format("The column {} has no values.", quotedExcerpt(labels[empty.front()])));
    if (chosen.size() == 1 && timeColumns.empty() && isTimeName(labels[chosen[0]]) && labels[chosen[0]].size() > 1)
        table.warnings.push_back(fmt::format("The only column of numbers, {}, seems to hold times, not a signal.",
                                             quotedExcerpt(labels[chosen[0]])));
    if (!sparse.empty())
        table.warnings.push_back(
            fmt::format("The column {} is mostly empty and was left out; choose it to use it (--columns).",
                        quotedExcerpt(labels[sparse.front()])));
    return chosen;
}

/// Two columns headed "I" and "Q", or "Real" and "Imag", are one complex signal.
bool areComplexParts(const TableColumn& first, const TableColumn& second) {
    const std::string names = lowercase(first.name + "," + second.name);
    return first.kind == CellKind::Number && second.kind == CellKind::Number && first.unit == second.unit &&
           (names == "i,q" || names == "re,im" || names == "real,imag" || names == "real,imaginary");
}

bool looksLikeMatrix(const Table& table, bool hasTime) {
    const Index columns = std::count_if(table.columns.begin(), table.columns.end(), holdsSignal);
    if (table.hasNames || table.columns.front().isSettings || table.columns.front().kind >= CellKind::Date)
        return false;
    const bool isTall = table.rows() > 4 * columns;
    return table.rows() == 1 || (columns > 16 && !(hasTime && isTall)) ||
           (columns >= 4 && table.rows() <= (hasTime ? 2 : 4) * columns);
}

Array gatherColumns(const Table& table, const std::vector<std::size_t>& columns, const std::vector<Index>& order,
                    bool isPair) {
    const bool complex = isPair || std::any_of(columns.begin(), columns.end(), [&](std::size_t column) {
                             return table.columns[column].kind == CellKind::Complex;
                         });
    const Index width = isPair ? 1 : std::ssize(columns);
    const Shape shape = width == 1          ? Shape{table.rows()}
                        : table.rows() == 1 ? Shape{width}
                                            : Shape{table.rows(), width};
    Array values = Array::zeros(complex ? DType::Complex128 : DType::Float64, shape);
    auto* numbers = reinterpret_cast<double*>(values.base());
    const Index parts = complex ? 2 : 1;
    for (Index i = 0; i < width; ++i) {
        const TableColumn& column = table.columns[columns[i]];
        const std::vector<double>& imaginary = isPair ? table.columns[columns[1]].values : column.others;
        for (Index row = 0; row < table.rows(); ++row) {
            const Index from = order.empty() ? row : order[row];
            numbers[(row * width + i) * parts] = column.values[from];
            if (!imaginary.empty())
                numbers[(row * width + i) * parts + 1] = imaginary[from];
        }
    }
    return values;
}

void describeColumns(OpenedFile& opened, const Table& table, const std::vector<std::size_t>& chosen,
                     const TableTime& time) {
    SourceInfo& info = opened.info;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const TableColumn& column = table.columns[index];
        info.columns.push_back({table.label(index), column.isSettings ? "" : column.unit,
                                column.kind >= CellKind::Number ? ColumnRole::Unused : ColumnRole::Text});
    }
    if (!time.columns.empty())
        info.columns[time.columns.front()].role = ColumnRole::Time;
    std::vector<std::string> labels;
    for (const std::size_t index : chosen) {
        info.columns[index].role = ColumnRole::Values;
        info.channelUnits.push_back(info.columns[index].unit);
        labels.push_back(info.columns[index].name);
    }
    if (std::count(info.channelUnits.begin(), info.channelUnits.end(), info.channelUnits.front()) ==
        std::ssize(chosen)) {
        info.unit = info.channelUnits.front();
        info.channelUnits.clear();
    }
    for (std::size_t i = 0; i < info.channelUnits.size(); ++i)
        labels[i] += info.channelUnits[i].empty() ? "" : " (" + info.channelUnits[i] + ")";
    if (info.shape.size() == 2)
        opened.setChannels(1, std::move(labels));
}

void warnOfStrayCells(Table& table, const std::vector<std::size_t>& chosen) {
    Index count = 0;
    const TableColumn* first = nullptr;
    for (const std::size_t index : chosen) {
        count += table.columns[index].strayCount;
        first = first || count == 0 ? first : &table.columns[index];
    }
    if (first)
        table.warnings.push_back(fmt::format("Line {} has {}, which is not a plain number and counts as missing{}.",
                                             first->strayLine, quotedExcerpt(first->stray),
                                             count > 1 ? fmt::format(" (and {} more like it)", count - 1) : ""));
}

Table parseTable(const OpenRequest& request, TableDialect& dialect) {
    const std::string text = readTableText(request);
    dialect = detectDialect(request, text);
    RecordReader reader(text, dialect.separator);
    reader.skipLines(request.settings.table.skipLines);
    const std::vector<Record> sample = reader.sample();
    TableHeader header = locateData(request.file, sample, dialect);
    nameColumns(header, sample, dialect);
    readInstrumentSettings(header, sample, dialect.decimal);
    reader.rewindTo(sample[header.firstRow]);
    Table table = readTableBody(request, reader, std::move(header), dialect);
    table.warnings.insert(table.warnings.begin(), dialect.warnings.begin(), dialect.warnings.end());
    return table;
}

OpenedFile openTable(const OpenRequest& request) {
    const TableSettings& settings = request.settings.table;
    TableDialect dialect;
    Table table = parseTable(request, dialect);
    std::optional<std::size_t> timeColumn = findTimeColumn(table, settings);
    const bool isMatrix =
        settings.layout == TableLayout::Auto
            ? settings.timeColumn.empty() && settings.columns.empty() && looksLikeMatrix(table, timeColumn.has_value())
            : settings.layout == TableLayout::Matrix;
    if (isMatrix && settings.timeColumn.empty() && !table.hasNames)
        timeColumn.reset();
    TableTime time = table.rows() > 0 ? readTableTime(request, table, timeColumn) : TableTime();
    const std::vector<std::size_t> chosen = valueColumns(request, table, time.columns);
    warnOfStrayCells(table, chosen);

    const bool isPair = chosen.size() == 2 && areComplexParts(table.columns[chosen[0]], table.columns[chosen[1]]);
    OpenedFile opened(isMatrix ? "Text matrix" : "Text table",
                      std::make_shared<ArraySource>(gatherColumns(table, chosen, time.order, isPair)));
    SourceInfo& info = opened.info;
    info.axes[0] = time.axis;
    info.startDate = time.startDate;
    if (!isMatrix)
        describeColumns(opened, table, chosen, time);
    opened.times = std::move(time.times);
    info.gaps = time.gaps;
    info.warnings = std::move(table.warnings);
    info.warnings.insert(info.warnings.end(), time.warnings.begin(), time.warnings.end());

    info.table = settings;
    info.table.separator = dialect.separator;
    info.table.decimal = dialect.decimal;
    info.table.layout = isMatrix ? TableLayout::Matrix : TableLayout::Channels;
    info.table.timeColumn = timeColumn ? table.label(*timeColumn) : "none";
    opened.addFact("Separator", dialect.separator == Separator::Auto ? "none" : nameOf(dialect.separator));
    opened.addFact("Decimal mark", nameOf(dialect.decimal));
    opened.addFact("Data", fmt::format("lines {} to {}", table.lines.front(), table.lines.back()));
    info.facts.insert(info.facts.end(), time.facts.begin(), time.facts.end());
    return opened;
}

} // namespace

FileFormat tableFormat() {
    return {"table", "Tables and oscilloscope exports", {"csv", "tsv", "txt", "dat", "asc", "prn"}, nullptr, openTable};
}

} // namespace fftx

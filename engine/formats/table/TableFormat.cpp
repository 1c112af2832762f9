#include "core/Memory.h"
#include "core/Text.h"
#include "formats/Channels.h"
#include "formats/table/RowTimes.h"
#include "formats/table/TableFormats.h"

#include <QIODevice>
#include <QRegularExpression>
#include <QTextStream>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace fftx {
namespace {

bool holdsSignal(const TableColumn& column) {
    return column.kind == CellKind::Number || column.kind == CellKind::Complex;
}

/// Most rows have a value, or it comes regularly, as a slower sensor's does. Marks of events do neither.
bool isSampledThroughout(const TableColumn& column) {
    const Index rows = std::ssize(column.values);
    Index longest = 0;
    for (Index row = 0, gap = 0; row < rows; ++row) {
        gap = std::isnan(column.values[row]) ? gap + 1 : 0;
        longest = std::max(longest, gap);
    }
    return 4 * column.valueCount >= rows || (column.valueCount >= 16 && longest * column.valueCount <= 3 * rows);
}

/// The columns that the settings name, or else all that hold numbers and are not time.
std::vector<std::size_t> valueColumns(const OpenRequest& request, Table& table,
                                      const std::vector<std::size_t>& timeColumns) {
    std::vector<std::string> labels;
    labels.reserve(table.columns.size());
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
    constexpr auto oftenEmpty = nameList("", "sequence", "comment", "comments", "note", "notes", "x_value");
    const auto followsOwnTimes = [&](std::size_t index) {
        return index > 0 && isTime[index - 1] && table.columns[index - 1].valueCount == table.columns[index].valueCount;
    };
    std::string unreadable;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const TableColumn& column = table.columns[index];
        if (holdsSignal(column) && !isTime[index])
            (isSampledThroughout(column) || followsOwnTimes(index) ? chosen : sparse).push_back(index);
        else if (column.kind == CellKind::Missing && !column.isSettings &&
                 std::count(oftenEmpty.begin(), oftenEmpty.end(), lowercase(column.name)) == 0)
            empty.push_back(index);
        else if (column.kind == CellKind::Text && unreadable.empty() &&
                 (column.valueCount > 0 || column.stray.find_first_of("0123456789") < 4 ||
                  hasDigit(column.stray.substr(std::min(column.stray.find('='), column.stray.size()), 3))))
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

/// Their ramps would take the top peak. They stay if there is nothing else.
void leaveOutCounters(const Table& table, std::vector<std::size_t>& chosen, RowTimes& time) {
    std::vector<std::size_t> signalColumns;
    std::string names;
    for (const std::size_t column : chosen) {
        if (onlyCounts(table.columns[column], !time.columns.empty()))
            names += (names.empty() ? "" : ", ") + table.label(column);
        else
            signalColumns.push_back(column);
    }
    if (names.empty() || signalColumns.empty())
        return;
    chosen = std::move(signalColumns);
    time.facts.push_back({"Counters and clocks left out", names});
}

/// Two columns headed "I" and "Q", or "Real" and "Imag", are one complex signal.
bool areComplexParts(const TableColumn& first, const TableColumn& second) {
    const std::string names = lowercase(first.name + "," + second.name);
    return first.kind == CellKind::Number && second.kind == CellKind::Number && first.unit == second.unit &&
           (names == "i,q" || names == "re,im" || names == "real,imag" || names == "real,imaginary");
}

/// Its numbers for the columns are no names, and those for the rows no seconds.
void undoPandasLabels(Table& table) {
    TableColumn& first = table.columns.front();
    const auto allWithin = [&](double low, double high) {
        return std::ranges::all_of(first.values, [&](double value) { return value >= low && value <= high; });
    };
    const bool isBlank = table.hasNames && (first.name.empty() || first.name == "Unnamed: 0");
    const bool mayBeYears = allWithin(1600, 2200);
    first.isIndex = isBlank && first.kind == CellKind::Number && first.unit.empty() && allWithin(0, 1e7) &&
                    !mayBeYears && first.firstValue.find_first_of(".,") == std::string::npos && areWhole(first.values);
    for (std::size_t column = 0; table.metadata.numbersColumns && column < table.columns.size(); ++column)
        table.columns[column].name.clear();
}

/// numpy.savetxt writes the times beside a complex signal as complex too.
void undoComplexTimes(Table& table) {
    const auto hasImaginary = [](const TableColumn& column) {
        return column.kind == CellKind::Complex &&
               std::ranges::any_of(column.others, [](double part) { return part != 0; });
    };
    TableColumn& first = table.columns.front();
    if (first.kind == CellKind::Complex && !hasImaginary(first) && ColumnTrend(first.values).falls == 0 &&
        table.rows() > 4 * std::ssize(table.columns) && std::ranges::any_of(table.columns, hasImaginary)) {
        first.kind = CellKind::Number;
        first.others.clear();
    }
}

bool looksLikeMatrix(const Table& table, bool hasTime) {
    const Index columns = std::count_if(table.columns.begin(), table.columns.end(), holdsSignal);
    if (table.hasNames || table.columns.front().isSettings || table.columns.front().kind >= CellKind::Date)
        return false;
    const bool isTall = table.rows() > 4 * columns;
    return table.rows() == 1 || (columns > 16 && !(hasTime && isTall)) ||
           (columns >= 4 && table.rows() <= (hasTime ? 2 : 4) * columns);
}

/// One column of one series, or two that are the parts of a complex signal.
struct TableChannel {
    const TableSeries* series;
    const TableColumn* column;
    /// Empty for real values.
    const std::vector<double>* imaginary;
    std::string label;
    std::string unit;
};

std::vector<TableChannel> channelsOf(const Table& table, const std::vector<TableSeries>& all) {
    std::vector<TableChannel> channels;
    for (const TableSeries& series : all) {
        const std::vector<std::size_t>& columns = series.columns;
        const bool isPair =
            columns.size() == 2 && areComplexParts(table.columns[columns[0]], table.columns[columns[1]]);
        const std::size_t count = isPair ? 1 : columns.size();
        for (std::size_t i = 0; i < count; ++i) {
            const TableColumn& column = table.columns[columns[i]];
            const std::string label = table.label(columns[i]);
            channels.push_back({&series, &column, isPair ? &table.columns[columns[1]].values : &column.others,
                                series.name.empty() ? label
                                : count == 1        ? series.name
                                                    : series.name + " " + label,
                                column.unit.empty() ? series.unit : column.unit});
        }
    }
    return channels;
}

Array gatherChannels(const std::vector<TableChannel>& channels, Index rows) {
    const bool complex =
        std::ranges::any_of(channels, [](const TableChannel& channel) { return !channel.imaginary->empty(); });
    const Index width = std::ssize(channels);
    const Shape shape = width == 1 ? Shape{rows} : rows == 1 ? Shape{width} : Shape{rows, width};
    Array values = Array::zeros(complex ? DType::Complex128 : DType::Float64, shape);
    auto* numbers = reinterpret_cast<double*>(values.base());
    const Index parts = complex ? 2 : 1;
    for (Index i = 0; i < width; ++i) {
        const TableChannel& channel = channels[i];
        for (Index row = 0; row < rows; ++row) {
            numbers[(row * width + i) * parts] = channel.series->at(channel.column->values, row);
            if (!channel.imaginary->empty())
                numbers[(row * width + i) * parts + 1] = channel.series->at(*channel.imaginary, row);
        }
    }
    return values;
}

void describeColumns(SourceInfo& info, const Table& table, const std::vector<TableSeries>& all, const RowTimes& time) {
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const TableColumn& column = table.columns[index];
        info.columns.push_back({table.label(index), column.isSettings ? "" : column.unit,
                                column.kind >= CellKind::Number ? ColumnRole::Unused : ColumnRole::Text});
    }
    if (!time.columns.empty()) {
        ColumnInfo& column = info.columns[time.columns.front()];
        column.role = ColumnRole::Time;
        if (column.unit.empty())
            column.unit = timeUnitInName(column.name);
    }
    for (const TableSeries& series : all) {
        for (const std::size_t index : series.columns)
            info.columns[index].role = ColumnRole::Values;
    }
}

void nameChannels(OpenedFile& opened, const std::vector<TableChannel>& channels) {
    SourceInfo& info = opened.info;
    const bool sharesUnit =
        std::ranges::count(channels, channels.front().unit, &TableChannel::unit) == std::ssize(channels);
    std::vector<std::string> labels;
    for (const TableChannel& channel : channels) {
        labels.push_back(sharesUnit || channel.unit.empty() ? channel.label
                                                            : channel.label + " (" + channel.unit + ")");
        if (!sharesUnit)
            info.channelUnits.push_back(channel.unit);
    }
    info.unit = sharesUnit ? channels.front().unit : "";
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

/// East Asian keyboards type full-width digits. Those that follow a letter belong to a name.
std::string withNarrowNumbers(const std::string& text) {
    static const QRegularExpression number(R"((?<![\p{L}\p{N}])[\x{FF0B}\x{FF0D}\x{FF0E}\x{FF10}-\x{FF19}]+)");
    QString wide = QString::fromStdString(text);
    for (const QRegularExpressionMatch& match : number.globalMatch(QString(wide)))
        wide.replace(match.capturedStart(), match.capturedLength(),
                     match.captured().normalized(QString::NormalizationForm_KC));
    return wide.toStdString();
}

OpenedFile openTable(const OpenRequest& request) {
    std::string text = readTableText(request);
    if (std::optional<OpenedFile> log = openLabelledLog(request, text))
        return std::move(*log);
    const TableDialect dialect = detectDialect(request, text);
    OpenedFile opened = openTableText(request, std::move(text), dialect);
    opened.info.facts.insert(opened.info.facts.begin(),
                             {{"Separator", dialect.separator == Separator::Auto ? "none" : nameOf(dialect.separator)},
                              {"Decimal mark", nameOf(dialect.decimal)}});
    return opened;
}

} // namespace

Index tableByteLimit() {
    return std::min(Index(1) << 30, hostMemoryBytes() / 8);
}

std::string readTableText(const OpenRequest& request) {
    const InputFile& file = request.file;
    if (file.size() > tableByteLimit())
        throw file.error(fmt::format("has {}, and the limit for a text table is {}", formatBytes(double(file.size())),
                                     formatBytes(double(tableByteLimit()))),
                         "Split it, or save it as .npy.", ErrorCode::TooLarge);
    file.device().seek(0);
    QTextStream stream(&file.device());
    std::string text;
    text.reserve(file.size());
    while (!stream.atEnd()) {
        request.progress.throwIfCancelled();
        text += stream.read(1 << 16).toStdString();
    }
    if (text.find("\xEF\xBC") != std::string::npos)
        text = withNarrowNumbers(text);
    return text;
}

Table parseTable(const OpenRequest& request, std::string_view text, const TableDialect& dialect, Index skipLines) {
    RecordReader reader(text, dialect.separator);
    reader.skipLines(skipLines);
    std::vector<Record> sample = reader.sample();
    for (Record& record : sample)
        record.line -= dialect.addedLine > 0 && record.line > dialect.addedLine ? 1 : 0;
    TableHeader header = locateData(request.file, sample, dialect);
    nameColumns(header, sample, dialect);
    readInstrumentSettings(header, sample, dialect.decimal);
    return readTableBody(request, text, sample, std::move(header), dialect);
}

OpenedFile openTableText(const OpenRequest& request, std::string text, const TableDialect& dialect) {
    const TableSettings& settings = request.settings.table;
    std::optional<std::string> turned =
        settings.layout == TableLayout::Matrix ? std::nullopt : turnRowsToColumns(text, dialect, settings.skipLines);
    Table table =
        turned ? parseTable(request, std::exchange(*turned, {}), {Separator::Tab, dialect.decimal, dialect.isSheet}, 0)
               : parseTable(request, std::exchange(text, {}), dialect, settings.skipLines);
    undoPandasLabels(table);
    readUnitColumns(table);
    undoComplexTimes(table);
    dropRowsThatAreNoSamples(request, table);
    std::optional<std::size_t> timeColumn = findTimeColumn(table, settings);
    const bool isMatrix =
        settings.layout == TableLayout::Auto
            ? settings.timeColumn.empty() && settings.columns.empty() && looksLikeMatrix(table, timeColumn.has_value())
            : settings.layout == TableLayout::Matrix;
    if (isMatrix && settings.timeColumn.empty() && !table.hasNames)
        timeColumn.reset();
    RowTimes time = table.rows() > 0 ? readRowTimes(request, table, timeColumn) : RowTimes();
    std::vector<std::size_t> timeColumns = time.columns;
    if (!timeColumns.empty())
        std::ranges::copy(columnsLikeTime(table, timeColumns.front()), std::back_inserter(timeColumns));
    std::vector<std::size_t> chosen = valueColumns(request, table, timeColumns);
    if (!isMatrix && settings.columns.empty() && lowercase(settings.timeColumn) != "none")
        leaveOutCounters(table, chosen, time);
    warnOfStrayCells(table, chosen);
    forgetMissingMarks(table, chosen);
    checkRowsAgainstHeader(request, table, time);
    if (!time.times.empty())
        askIfTimesOnlyDrift(request, table, *timeColumn);
    const std::vector<TableSeries> series = isMatrix && time.times.empty()
                                                ? std::vector<TableSeries>{{.columns = chosen}}
                                                : arrangeSeries(request, table, time, chosen);
    const std::vector<TableChannel> channels = channelsOf(table, series);

    const Index untimedRows = series.front().rows.empty() ? table.rows() : std::ssize(series.front().rows);
    const Index rows = time.times.empty() ? untimedRows : std::ssize(time.times);
    OpenedFile opened(isMatrix ? "Text matrix" : "Text table",
                      std::make_shared<ArraySource>(gatherChannels(channels, rows)));
    SourceInfo& info = opened.info;
    if (!isMatrix) {
        describeColumns(info, table, series, time);
        nameChannels(opened, channels);
    }
    if (!time.times.empty() && table.isUnnamed() && settings.timeColumn.empty() &&
        table.columns[*timeColumn].kind == CellKind::Number && !table.columns[*timeColumn].isIndex)
        info.assumptions.push_back(
            fmt::format(R"(Took {} of "{}", which has no headings, as the times{}. --time-column chooses.)",
                        table.label(*timeColumn), request.file.name(),
                        time.unitOfNumbers.empty() ? "" : " in " + time.unitOfNumbers));
    else if (time.assumesSeconds)
        info.assumptions.push_back(secondsAssumption(request.file));
    info.table = settings;
    info.table.separator = dialect.separator;
    info.table.decimal = dialect.decimal;
    info.table.dateOrder = time.dateOrder;
    info.table.layout = isMatrix ? TableLayout::Matrix : TableLayout::Channels;
    info.table.timeColumn = timeColumn ? table.label(*timeColumn) : "none";
    info.table.timeUnit = time.unitOfNumbers;
    info.table.repeatedTimes = time.repeatedTimes;

    TableTime calibrated = calibrateRows(request, table, series, std::move(time));
    info.axes[0] = calibrated.axis;
    if (!channels.front().imaginary->empty())
        info.axes[0].centreFrequency = table.metadata.centreFrequency;
    info.startDate = calibrated.startDate;
    info.gaps = calibrated.gaps;
    opened.times = std::move(calibrated.times);
    info.warnings = std::move(table.warnings);
    if (!table.passedOver.empty())
        info.warnings.push_back(table.passedOver);
    std::ranges::move(calibrated.warnings, std::back_inserter(info.warnings));
    opened.addFact("Data", turned ? "a signal in each row"
                                  : fmt::format("lines {} to {}", table.lines.front(), table.lines.back()));
    std::ranges::move(calibrated.facts, std::back_inserter(info.facts));
    return opened;
}

FileFormat tableFormat() {
    return {"table",
            "Tables and oscilloscope exports",
            {"csv", "tsv", "txt", "dat", "asc", "prn", "lvm"},
            nullptr,
            openTable};
}

} // namespace fftx

#include "panels/ReadingPanel.h"

#include "controls/TickButton.h"
#include "core/Text.h"
#include "state/Edits.h"

#include <fmt/ranges.h>

namespace fftx {
namespace {

QString columnTitle(const ColumnInfo& column) {
    return toQt(column.unit.empty() ? column.name : column.name + " (" + column.unit + ')');
}

} // namespace

ReadingPanel::ReadingPanel(Workspace& workspace) : SettingsForm(workspace) {
    addFacts();

    std::vector<Choice> formats{{tr("As recognised"), ""}};
    for (const FileFilter& format : readableFormats()) {
        if (!format.name.empty())
            formats.push_back({toQt(format.description), format.name});
    }
    auto* format = addChoice("format", tr("Read as"), tr("Overrides the kind of file that was recognised."), formats);
    addTableRows();
    addRawRows();
    addChannelTicks();
    const auto counted = [this] {
        return sampledAxes(draft()).size() > 2   ? tr("pages")
               : sampledAxes(draft()).size() > 1 ? tr("rows")
                                                 : tr("samples");
    };
    auto* start =
        addQuantity("excerpt-start", tr("Start at"), tr("The first sample, row or page to read."), "0", counted);
    auto* length =
        addQuantity("excerpt-length", tr("Read at most"),
                    tr("How many samples, rows or pages to read; 0 reads to the end. Left empty, a huge file "
                       "opens on an overview, or a stack of images on its first ones."),
                    tr("automatic"), counted);
    onRefresh([this, format, start, length] {
        for (QWidget* row : std::initializer_list<QWidget*>{format, start, length})
            showRow(row, !settings().source.path.empty());
    });
}

void ReadingPanel::addFacts() {
    auto* facts = TextLabel::wrapping(Tone::Muted);
    facts->setObjectName("source-facts");
    addRow(facts);
    onRefresh([this, facts] {
        QStringList lines;
        if (const auto& info = draft().info) {
            for (const SourceFact& fact : info->facts)
                lines.append(toQt(fact.name + ": " + fact.value).left(200));
            if (!info->unit.empty())
                lines.append(tr("Values in %1").arg(toQt(info->unit)));
        }
        facts->setText(lines.join('\n'));
        showRow(facts, !lines.isEmpty());
    });
}

void ReadingPanel::addTableRows() {
    addColumnRows();
    const auto addGuess = [this](const char* name, const QString& label, const QString& tip,
                                 std::vector<Choice> choices) {
        const auto withGuess = [this, choices = std::move(choices), field = Binding(name)] {
            Settings guessed;
            guessed.source.table = draft().info ? draft().info->table : TableSettings();
            const auto guess = std::ranges::find(choices, field.get(guessed), &Choice::value);
            const bool isKnown = guess != choices.end() && field.get(settings()) == "auto";
            std::vector<Choice> all{
                {isKnown ? tr("Automatic (%1)").arg(guess->text.toLower()) : tr("Automatic"), "auto"}};
            all.insert(all.end(), choices.begin(), choices.end());
            return all;
        };
        showForFormat(addLiveChoice(name, label, tip, withGuess), "table");
    };
    addGuess("table-layout", tr("Table holds"), tr("Whether the columns are separate signals or one 2D array."),
             {{tr("Signals"), "channels"}, {tr("A matrix"), "matrix"}});
    addGuess("separator", tr("Separator"), tr("What stands between the cells."),
             {{tr("Comma"), "comma"},
              {tr("Semicolon"), "semicolon"},
              {tr("Tab"), "tab"},
              {tr("Spaces"), "space"},
              {tr("Bar"), "bar"}});
    addGuess("decimal", tr("Decimal mark"), tr("1.5 or 1,5."), {{tr("Point"), "point"}, {tr("Comma"), "comma"}});
    addGuess("date-order", tr("Dates"), tr("Whether 01/02/2024 is in February or in January."),
             {{tr("Day first"), "day-first"}, {tr("Month first"), "month-first"}});
    addGuess("repeated-times", tr("Rows are"), tr("What rows with the same time, or under different names, are."),
             {{tr("Separate signals"), "channels"}, {tr("One signal"), "merge"}});
    showForFormat(addText("time-unit", tr("Times count"), tr("The unit of the time column's numbers: s, ms, day, ..."),
                          tr("as in the file")),
                  "table");
    showForFormat(addQuantity("skip-lines", tr("Skip"), tr("Lines at the top to pass over unread."), "0", tr("lines")),
                  "table");
}

void ReadingPanel::addColumnRows() {
    const auto columns = [this] { return draft().info ? draft().info->columns : std::vector<ColumnInfo>(); };
    const auto timeChoices = [this, columns] {
        std::vector<Choice> choices{{tr("Automatic"), ""}, {tr("None"), "none", tr("Every column is a signal.")}};
        for (const ColumnInfo& column : columns()) {
            if (column.role == ColumnRole::Time && settings().source.table.timeColumn.empty())
                choices.front().text = tr("Automatic (%1)").arg(toQt(column.name));
            choices.push_back({columnTitle(column), std::to_string(choices.size() - 2)});
        }
        return choices;
    };
    showForFormat(addLiveChoice("time-column", tr("Time column"),
                                tr("The column of times or positions, which gives the sample rate."), timeChoices),
                  "table");

    auto* values = new TickButton;
    values->setObjectName("columns");
    describeControl(values, tr("Columns"), tr("The columns to read as signals."));
    addRow(tr("Columns"), values);
    connect(values, &TickButton::ticked, this, [this](const std::vector<std::string>& chosen) {
        workspace().edit(tr("Columns"), [&](Settings& settings) {
            settings.source.table.columns = chosen;
            settings.source.channel.clear();
        });
    });
    onRefresh([this, values, columns] {
        std::vector<TickButton::Entry> entries;
        int index = 0;
        for (const ColumnInfo& column : columns()) {
            if (column.role == ColumnRole::Values || column.role == ColumnRole::Unused)
                entries.push_back({columnTitle(column), std::to_string(index), column.role == ColumnRole::Values});
            ++index;
        }
        showRow(values, entries.size() > 1);
        values->setEntries(std::move(entries));
    });
}

void ReadingPanel::addRawRows() {
    const auto typeChoices = [this] {
        const auto& info = draft().info;
        const bool isKnown = info && !info->raw.type.empty() && settings().source.raw.type.empty();
        std::vector<Choice> choices{{isKnown ? tr("Automatic (%1)").arg(toQt(info->raw.type)) : tr("Automatic"), ""}};
        for (const std::string& name : rawTypeNames())
            choices.push_back({toQt(name), name});
        return choices;
    };
    showForFormat(addLiveChoice("raw-type", tr("Sample type"),
                                tr("For a file with no header. c is complex (I and Q), u unsigned, s signed and f "
                                   "floating point; the number counts bits."),
                                typeChoices),
                  "raw");
    showForFormat(addText({"raw-shape", Binding("shape").get, Binding("shape").set}, tr("Shape"),
                          tr("The lengths of the axes, slowest first: 480x640."), tr("one axis")),
                  "raw");
    showForFormat(addChoice("byte-order", tr("Byte order"), tr("Nearly all computers and radios write little-endian."),
                            {{tr("Little-endian"), "little"}, {tr("Big-endian"), "big"}}),
                  "raw");
    showForFormat(addQuantity("offset", tr("Offset"), tr("The length of a header to pass over."), "0", tr("bytes")),
                  "raw");
}

void ReadingPanel::addChannelTicks() {
    auto* ticks = new TickButton;
    ticks->setObjectName("channels");
    describeControl(ticks, tr("Channels"), tr("Picks several channels at once."));
    addRow(tr("Channels"), ticks);
    connect(ticks, &TickButton::ticked, this, [this](const std::vector<std::string>& chosen) {
        workspace().edit(tr("Channels"), [&](Settings& settings) {
            settings.source.channel = fmt::format("{}", fmt::join(chosen, ","));
        });
    });
    onRefresh([this, ticks] {
        const auto& info = draft().info;
        std::vector<TickButton::Entry> entries;
        // A table has its columns for this.
        if (info && info->channelAxis >= 0 && !info->isColour && info->columns.empty()) {
            const std::string& channel = settings().source.channel;
            const std::vector<std::string_view> chosen = split(channel, ',');
            for (const std::string& label : info->axes[info->channelAxis].labels) {
                const std::string index = std::to_string(entries.size());
                const bool isNamed = std::ranges::count(chosen, index) + std::ranges::count(chosen, label) > 0;
                entries.push_back({toQt(label), index, isNamed || channel.empty() || channel == "all"});
            }
        }
        showRow(ticks, entries.size() > 2);
        ticks->setEntries(std::move(entries));
    });
}

void ReadingPanel::showForFormat(QWidget* control, const std::string& format) {
    onRefresh([this, control, format] {
        const SourceSettings& source = settings().source;
        const auto& info = draft().info;
        // For a file that could not be read at all, any correction may be the one it needs.
        const std::string reader = info ? info->formatName : source.format;
        const bool mayApply = reader.empty() || reader == format || (reader == "xlsx" && format == "table");
        // A container's times may have been settled with a table's option.
        const std::string name = control->objectName().toStdString();
        const bool isSet = (name == "time-unit" && !source.table.timeUnit.empty()) ||
                           (name == "time-column" && !source.table.timeColumn.empty());
        showRow(control, !source.path.empty() && (mayApply || isSet));
    });
}

} // namespace fftx

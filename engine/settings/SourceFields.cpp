#include "settings/FieldBuilder.h"
#include "signal/Generators.h"

namespace fftx {
namespace {

/// Adds a row for a member of a struct inside SourceSettings.
template <class Part, class T>
void addReadingField(std::vector<SettingField>& fields, const std::string& name, Part SourceSettings::*part,
                     T Part::*member, const std::string& valueHint, const std::string& help) {
    const auto get = [=](const Settings& settings) { return FieldText<T>::format(settings.source.*part.*member); };
    const auto set = [=](Settings& settings, std::string_view text) {
        try {
            settings.source.*part.*member = FieldText<T>::parse(text);
        } catch (const Error& error) {
            throw Error(error.code(), "--" + name + ": " + error.problem(), error.advice());
        }
    };
    fields.push_back({name, SettingGroup::Source, valueHint, help, get, set});
}

/// "3:0.5@-90": the bin, then its amplitude, its phase or both.
BinEdit parseBinEdit(std::string_view text) {
    const std::size_t at = text.find('@');
    const std::string_view head = text.substr(0, at);
    const std::size_t colon = head.find(':');
    if (at == std::string_view::npos && colon == std::string_view::npos)
        throw Error(ErrorCode::Usage, fmt::format("'{}' gives no amplitude or phase for a bin.", text),
                    "Write 3:0.5 for the amplitude of bin 3, 3@-90 for its phase in degrees, or 3:0.5@-90 for both.");
    BinEdit edit{FieldText<int>::parse(trimmed(head.substr(0, colon)))};
    if (colon != std::string_view::npos)
        edit.amplitude = parseNumber(trimmed(head.substr(colon + 1)));
    if (at != std::string_view::npos)
        edit.degrees = parseNumber(trimmed(text.substr(at + 1)));
    if (edit.amplitude.value_or(0) < 0)
        throw Error(ErrorCode::Usage, fmt::format("Bin {} cannot have a negative amplitude.", edit.bin),
                    "To turn its sinusoid over, add 180 degrees to its phase.");
    return edit;
}

std::vector<BinEdit> parseBinEdits(std::string_view text) {
    std::vector<BinEdit> edits;
    for (const std::string_view part : split(text, ','))
        edits.push_back(parseBinEdit(part));
    return edits;
}

std::string formatBinEdits(const std::vector<BinEdit>& edits) {
    std::string text;
    for (const BinEdit& edit : edits) {
        text += fmt::format("{}{}", text.empty() ? "" : ",", edit.bin);
        text += edit.amplitude ? fmt::format(":{}", *edit.amplitude) : "";
        text += edit.degrees ? fmt::format("@{}", *edit.degrees) : "";
    }
    return text;
}

void addTableFields(std::vector<SettingField>& fields) {
    using T = TableSettings;
    const auto table = &SourceSettings::table;
    addReadingField(fields, "columns", table, &T::columns, "NAME|INDEX,...", "A table's values. Default: all numbers");
    addReadingField(fields, "time-column", table, &T::timeColumn, "NAME|INDEX|none", "A table's time or position");
    addReadingField(fields, "time-unit", table, &T::timeUnit, "s|ms|day|...", "Of the numbers in that column");
    addReadingField(fields, "repeated-times", table, &T::repeatedTimes, choicesOf<RepeatedTimes>(),
                    "Rows that share a time or differ in name are several signals, or one");
    addReadingField(fields, "separator", table, &T::separator, choicesOf<Separator>(), "Between a table's cells");
    addReadingField(fields, "decimal", table, &T::decimal, choicesOf<DecimalMark>(), "A table's decimal mark");
    addReadingField(fields, "date-order", table, &T::dateOrder, choicesOf<DateOrder>(), "How to read 01/02/2024");
    addReadingField(fields, "skip-lines", table, &T::skipLines, "N", "Lines to pass over at the top of a table");
    addReadingField(fields, "table-layout", table, &T::layout, choicesOf<TableLayout>(), "Signals, or one 2D array");
}

void addRawFields(std::vector<SettingField>& fields) {
    using R = RawSettings;
    const auto raw = &SourceSettings::raw;
    addReadingField(fields, "raw-type", raw, &R::type, "cu8|cs16|cf32|f32|u16|...", "Read bare samples of this type");
    addReadingField(fields, "byte-order", raw, &R::byteOrder, choicesOf<ByteOrder>(), "Of bare samples");
    addReadingField(fields, "offset", raw, &R::offsetBytes, "BYTES", "Where bare samples start");
}

} // namespace

void addSourceFields(std::vector<SettingField>& fields) {
    using S = SourceSettings;
    const FieldBuilder<S> source{fields, SettingGroup::Source, &Settings::source};
    source.add("file", &S::path, "FILE", "The file to read; the same as naming it on its own");
    source.add("generate", &S::generator, "NAME[:key=value,...][+NAME...]", "Generate the data instead", parseGenerator,
               formatGenerator);
    source.add("shape", &S::shape, "4x1024x1024", "The shape of generated or raw data", parseShape, formatShape);
    source.add("channel", &S::channel, "INDEX|NAME|all|luma", "Default: luma for colour images, else all");
    source.add("variable", &S::variable, "NAME", "An array in a container, or a sheet. Default: the measurement");
    source.add("iq", &S::iq, choicesOf<IqChoice>(), "Two audio channels as one complex signal. Default: by the file");
    source.add("rate", &S::rateHz, "HZ", "The sample rate. Default: the file's");
    source.add("step", &S::steps, "STEP,...", "The spacing of each axis. Default: the file's");
    source.add("unit", &S::unit, "UNIT", "The unit of --step, or one to convert the file's steps to, such as year");
    source.add("value-unit", &S::valueUnit, "UNIT", "The unit of the values, such as V. Default: the file's");
    source.add("sensitivity", &S::sensitivity, "100mV/g",
               "A sensor's, to convert the values to what it measures; or each channel's, between semicolons");
    source.add("time-axis", &S::timeAxis, "AXIS",
               "Of a matrix; the other holds channels. Default: with a rate, the longer");
    source.add("gaps", &S::gaps, choicesOf<GapRemedy>(),
               "For missing values and uneven times. Default: auto, but keep for transform and convert");
    source.add("excerpt-start", &S::excerptStart, "N", "The first sample, row or page to read");
    source.add("excerpt-length", &S::excerptLength, "N",
               "How many to read. Default: all, but the window opens a huge file on a part");
    source.add("format", &S::format, "table|raw|npy|...", "The reader to use. Default: by the file's content");
    source.add("set-bins", &S::editedBins, "BIN[:AMPLITUDE][@DEGREES],...",
               "Change one signal so that its spectrum has these bins", parseBinEdits, formatBinEdits);
    addTableFields(fields);
    addRawFields(fields);
}

} // namespace fftx

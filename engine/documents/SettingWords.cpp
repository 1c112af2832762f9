#include "documents/SettingWords.h"

#include "core/Backends.h"
#include "core/Text.h"
#include "settings/SettingFields.h"
#include "signal/Generators.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace fftx {
namespace {

constexpr qsizetype longestValueInWords = 24;

std::string withCapital(std::string text) {
    if (!text.empty())
        text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text;
}

std::string shortValue(const std::string& value) {
    const QString text = QString::fromStdString(value).simplified();
    return (text.size() > longestValueInWords ? text.left(longestValueInWords - 1) + "…" : text).toStdString();
}

std::string windowWords(const WindowSpec& window) {
    constexpr auto titles =
        nameList("No window", "Hann", "Hamming", "Blackman", "Blackman-Harris", "Flat top", "Kaiser", "Tukey");
    return std::string(titles.at(static_cast<std::size_t>(window.kind))) +
           (window.parameter ? fmt::format(" {:g}", *window.parameter) : "");
}

std::string paddingWords(const Padding& pad) {
    switch (pad.mode) {
    case PadMode::None: return "No padding";
    case PadMode::PowerOfTwo: return "Padded to a power of 2";
    case PadMode::Fast: return "Padded to a fast length";
    default: return "Padded to " + formatShape(pad.lengths);
    }
}

void addGeneratorWords(const SourceSettings& source, std::vector<std::string>& words) {
    const GeneratorSpec& generator = source.generator;
    const auto info = std::ranges::find(generators(), generator.name, &GeneratorInfo::name);
    if (info == generators().end())
        return;
    // A default may follow the shape, which then is the difference to name.
    for (const ParameterInfo& parameter :
         generatorParameters(generator.name, source.shape.empty() ? info->defaultShape : source.shape)) {
        const auto given = generator.parameters.find(parameter.name);
        words.push_back(fmt::format("{} {:g}", parameter.name,
                                    given == generator.parameters.end() ? parameter.defaultValue : given->second));
    }
    words.push_back(shortValue(generator.text.value_or(info->exampleText)));
    words.push_back(generator.added.empty() ? "alone" : "plus " + shortValue(formatGenerator(generator.added.back())));
}

std::string fieldWords(const SettingField& field, const Settings& settings) {
    const std::string name = controlName(field.name);
    const std::string text = field.get(settings);
    if (field.valueHint.empty())
        return text == "true" ? name : "No " + lowercase(name);
    return text.empty() ? "Default " + lowercase(name) : name + ' ' + shortValue(text);
}

/// Whether a word that follows a flag in a sentence is its value.
bool isValueOfFlag(const QString& flag, const QString& word) {
    const auto field = std::ranges::find(settingFields(), flag.toStdString(), &SettingField::name);
    if (field != settingFields().end() && field->valueHint.find('|') != std::string::npos)
        return QString::fromStdString(field->valueHint).split('|').contains(word) || word.front().isDigit();
    static const QStringList prose{"and", "or", "the", "to", "is", "it", "its", "chooses", "reads", "if", "for", "in"};
    return !prose.contains(word);
}

} // namespace

std::string controlName(std::string_view setting) {
    static const std::map<std::string_view, std::string_view> names{{"axes", "Axes"},
                                                                    {"backend", "Library"},
                                                                    {"date-order", "Dates"},
                                                                    {"decimal", "Decimal mark"},
                                                                    {"detrend", "Remove"},
                                                                    {"decibels", "Shown in"},
                                                                    {"value-unit", "Values in"},
                                                                    {"step", "Steps"},
                                                                    {"unit", "Step unit"},
                                                                    {"band-power", "Band"},
                                                                    {"band", "Span"},
                                                                    {"excerpt-length", "Read at most"},
                                                                    {"excerpt-start", "Start at"},
                                                                    {"format", "Read as"},
                                                                    {"iq", "I and Q"},
                                                                    {"length", "Real length"},
                                                                    {"order", "Input order"},
                                                                    {"out-order", "Output order"},
                                                                    {"pad", "Padding"},
                                                                    {"raw-type", "Sample type"},
                                                                    {"remote", "Host"},
                                                                    {"repeated-times", "Rows are"},
                                                                    {"scale", "Level"},
                                                                    {"segment", "Segments"},
                                                                    {"set-bins", "Edited bins"},
                                                                    {"table-layout", "Table holds"},
                                                                    {"time-axis", "Time along"},
                                                                    {"time-unit", "Times count"},
                                                                    {"unshift", "Centre at start"}};
    if (const auto found = names.find(setting); found != names.end())
        return std::string(found->second);
    std::string name(setting);
    std::ranges::replace(name, '-', ' ');
    return withCapital(name);
}

std::vector<std::string> settingWords(const Settings& settings) {
    const SourceSettings& source = settings.source;
    const PrepareSettings& prepare = settings.prepare;
    const TransformSettings& transform = settings.transform;
    constexpr auto trends = nameList("Mean kept", "Mean removed", "Trend removed", "Edges matched");
    std::vector<std::string> words{
        source.shape.empty() ? "Default size" : formatShape(source.shape) + " points",
        windowWords(prepare.window),
        prepare.segment == 0 ? "No segments" : fmt::format("Segments of {}", prepare.segment),
        std::string(trends.at(static_cast<std::size_t>(prepare.detrend))),
        paddingWords(prepare.pad),
        prepare.slice.empty() ? "All the data" : "Slice " + formatSlices(prepare.slice),
        withCapital(transform.precision ? nameOf(*transform.precision) : "automatic") + " precision",
        settings.device.backend ? displayName(*settings.device.backend) : "Default library",
        transform.hasCustomCode() ? shortValue(transform.pre + ' ' + transform.post) : "No code",
        source.excerptLength.value_or(0) == 0 ? "Whole file" : fmt::format("{} read", source.excerptLength.value_or(0)),
        source.editedBins.empty() ? "Unedited" : "Bins edited: " + shortValue(settingField("set-bins").get(settings))};
    addGeneratorWords(source, words);

    // Those above, and those that change nothing on screen or would put a path or a host in a legend.
    static const std::vector<std::string> passedOver{
        "file",           "generate", "shape",   "window", "segment",        "detrend", "pad",       "slice",
        "precision",      "pre",      "backend", "post",   "excerpt-length", "shift",   "user-data", "remote",
        "remote-program", "tuning",   "set-bins"};
    for (const SettingField& field : settingFields()) {
        if (field.group <= SettingGroup::Device && std::ranges::count(passedOver, field.name) == 0)
            words.push_back(fieldWords(field, settings));
    }
    return words;
}

std::string withoutFlags(const std::string& message) {
    if (message.find("--") == std::string::npos)
        return message;
    static const QRegularExpression pattern(R"((?<![^\s(])(?:'[^'\n]*'|"[^"\n]*"|“[^”\n]*”|fft-explorer [^\n]*|)"
                                            R"(--([a-z][a-z-]*[a-z])(?: (\w(?:[\w.,:+-]*\w)?))?))");
    const QString text = QString::fromStdString(message);
    QString plain;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        const QString flag = match.captured(1);
        if (flag.isEmpty())
            continue;
        const QString word = match.captured(2);
        const bool hasValue = !word.isEmpty() && isValueOfFlag(flag, word);
        // "HZ" and "FILE" only stand for a value.
        const bool isPlaceholder = word == word.toUpper() && word != word.toLower();
        plain += text.mid(done, match.capturedStart() - done) + "“" +
                 QString::fromStdString(controlName(flag.toStdString())) +
                 (hasValue && !isPlaceholder ? ": " + word : QString()) + "”";
        done = match.capturedEnd(hasValue ? 2 : 1);
    }
    return (plain + text.mid(done)).toStdString();
}

} // namespace fftx

#include "formats/table/LogLine.h"

#include "formats/table/CellText.h"

#include <QRegularExpression>

#include <map>

namespace fftx {
namespace {

constexpr std::size_t longestLogLine = 2000;

/// Puts a space in place of the match, and returns its first group.
std::string cutFromLine(QString& text, const QRegularExpression& pattern) {
    const auto match = pattern.match(text);
    std::string found = match.captured(1).toStdString();
    if (match.hasMatch())
        text.replace(match.capturedStart(), match.capturedLength(), u' ');
    return found;
}

/// Returns the text round them.
QString takeLabelledValues(const QString& text, std::vector<LabelledValue>& values) {
    static const QRegularExpression labelled(
        R"re((?<![\w.-])(\p{L}[\w.]*+(?: ?[(\[][^()\[\]\t]{1,12}[)\]])?)["']? *[=:] *)re"
        R"(([-+]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[-+]?\d+)?|[-+]?(?:nan|inf)\b|none\b|null\b)(?![.,:]?\d))"
        R"((?: ?([\p{L}°%][\p{L}/]*+(?:\^\d)?)(?! *[=:]|[\w.]))?)",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    QString rest;
    qsizetype end = 0;
    std::map<std::string, int> counts;
    for (const auto& match : labelled.globalMatch(text)) {
        const std::string withUnit =
            text.sliced(match.capturedStart(2), match.capturedEnd() - match.capturedStart(2)).toStdString();
        const bool isUnit =
            parseCell(withUnit, DecimalMark::Point).isValue() || parseCell(withUnit, DecimalMark::Comma).isValue();
        std::string label = match.captured(1).toStdString();
        if (const int count = ++counts[label]; count > 1)
            label += " " + std::to_string(count);
        values.push_back({label, isUnit ? withUnit : match.captured(2).toStdString()});
        rest += text.sliced(end, match.capturedStart() - end) + u' ';
        // "m/s^2" is no cell's unit, but no sensor's name either.
        end = match.capturedEnd(isUnit || match.captured(3).contains(u'/') ? 0 : 2);
    }
    return rest + text.sliced(end);
}

} // namespace

std::optional<LogLine> parseLogLine(std::string_view line) {
    static const QRegularExpression dated(
        R"((?<![\d.])((?:\d[\d./-]{5,9}[ T_])?\d\d?:\d\d:\d\d(?:[.,:]\d+)?(?: [AP]M\b|Z|[-+]\d\d:?\d\d)?))");
    static const QRegularExpression placeInSource(R"(\w\.(?:py|c|cc|cpp|rs|go|js|java|ino):\d+)");
    static const QRegularExpression loose(R"((?<![\w.^-])(-?\.?\d[\d.]*(?: ?[mun]?s\b)?))");
    static const QRegularExpression wordBreak(R"([^\w.-]+|(?<!\w)[.-]+)",
                                              QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression level("^(?:trace|debug|info|notice|warn(?:ing)?|error|critical)$",
                                          QRegularExpression::CaseInsensitiveOption);
    if (line.size() > longestLogLine || line.find_first_of("=:") == std::string_view::npos)
        return std::nullopt;
    QString text = QString::fromUtf8(line).remove(placeInSource);
    LogLine parsed{cutFromLine(text, dated)};
    text = takeLabelledValues(text, parsed.values);
    if (parsed.stamp.empty())
        parsed.stamp = cutFromLine(text, loose);
    if (parsed.values.empty() || loose.match(text).hasMatch())
        return std::nullopt;
    for (const QString& word : text.split(wordBreak, Qt::SkipEmptyParts)) {
        if (!level.match(word).hasMatch())
            parsed.words.push_back(word.toStdString());
    }
    return parsed;
}

} // namespace fftx

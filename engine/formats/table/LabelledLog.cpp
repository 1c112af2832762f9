#include "core/Text.h"
#include "formats/AmbiguousFile.h"
#include "formats/table/KeyMeaning.h"
#include "formats/table/LogLine.h"
#include "formats/table/Table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

namespace fftx {
namespace {

constexpr std::size_t mostLogLabels = 64;
constexpr std::size_t mostLogSensors = 16;

/// With tabs between its cells, and each row on the line that it came from.
struct TabulatedLog {
    std::string text;
    Index headingLine = 0;
    std::string passedOver;
};

std::optional<LogLine> logLineOf(const Record& record) {
    return record.isComment ? std::nullopt : parseLogLine(record.text);
}

bool namesTheTime(const LabelledValue& value) {
    return value.label == "t" || value.label == "ts" || value.label == "ms" ||
           (value.label.size() > 1 && isTimeName(value.label));
}

bool isLabelledLog(const std::vector<Record>& sample) {
    const std::vector<const Record*> rows = likelyDataRows(sample);
    Index count = 0;
    Index falls = 0;
    double later = noValue;
    for (const Record* row : rows) {
        if (const std::optional<LogLine> line = parseLogLine(row->text)) {
            const double stamp = parseTableNumber(line->stamp, DecimalMark::Point).value_or(noValue);
            falls += stamp > std::exchange(later, stamp) ? 1 : 0;
            ++count;
        }
    }
    // A bare number that rises and falls is the signal, and the labels are only notes.
    return count >= 4 && 2 * count > std::ssize(rows) && 10 * falls <= count;
}

bool isKeyOfSensors(const std::string& word) {
    constexpr auto names = nameList("ch", "chan", "channel", "sensor", "sensor_id", "id", "node", "device", "dev",
                                    "probe", "axis", "pin", "addr");
    return std::ranges::count(names, lowercase(word)) > 0;
}

/// What follows such a key, as in "sensor=inlet"; empty if the line has none.
std::string sensorWordOf(const LogLine& line) {
    const auto key = std::ranges::find_if(line.words, isKeyOfSensors);
    return std::distance(key, line.words.end()) > 1 ? key[1] : "";
}

/// That word, or the number of the line's sensor.
std::string sensorOf(const LogLine& line) {
    const auto key = std::ranges::find_if(line.values, isKeyOfSensors, &LabelledValue::label);
    return key != line.values.end() && line.values.size() > 1 ? key->cell : sensorWordOf(line);
}

/// Learns from the start of a log which labels several sensors share, as in "inlet temp=" and "channel=1 value=".
class LogLabels {
public:
    explicit LogLabels(const std::vector<Record>& sample) {
        std::vector<LogLine> lines;
        for (const Record& record : sample) {
            if (std::optional<LogLine> line = logLineOf(record))
                lines.push_back(std::move(*line));
        }
        findNumbersOfSensors(lines);
        std::set<std::string> sensors;
        for (const LogLine& line : lines)
            sensors.insert(sensorWordOf(line));
        sensors.erase("");
        m_namesSensors |= sensors.size() > 1 && sensors.size() <= mostLogSensors && 4 * sensors.size() <= lines.size();
        for (LogLine& line : lines) {
            moveSensorToWords(line);
            for (const LabelledValue& value : line.values)
                m_uses[value.label].add(line.words);
        }
    }

    /// Start-up messages have labels too.
    bool isRegular(const LogLine& line) const {
        return std::ranges::any_of(line.values, [&](const LabelledValue& value) {
            const auto use = m_uses.find(value.label);
            return use != m_uses.end() && use->second.count >= 4;
        });
    }

    /// Puts the sensor before each label that is shared, which uses up the line's words.
    void qualify(LogLine& line) const {
        moveSensorToWords(line);
        bool isQualified = false;
        for (LabelledValue& value : line.values) {
            const auto use = m_uses.find(value.label);
            if (use == m_uses.end() || !(m_namesSensors || use->second.isShared()) || namesTheTime(value))
                continue;
            std::vector<std::string> words = line.words;
            std::erase_if(words, [&](const std::string& word) { return use->second.commonWords.contains(word); });
            words.push_back(value.label);
            value.label = fmt::format("{}", fmt::join(words, " "));
            isQualified = true;
        }
        if (isQualified)
            line.words.clear();
    }

private:
    struct LabelUse {
        struct Company {
            Index lines = 0;
            Index runs = 0;
        };
        Index count = 0;
        /// By the other words on the line.
        std::map<std::vector<std::string>, Company> companies;
        std::vector<std::string> last;
        std::set<std::string> commonWords;

        void add(const std::vector<std::string>& words) {
            Company& company = companies[words];
            ++company.lines;
            company.runs += count == 0 || words != last ? 1 : 0;
            if (count++ == 0)
                commonWords = {words.begin(), words.end()};
            std::erase_if(commonWords, [&](const std::string& word) { return std::ranges::count(words, word) == 0; });
            last = words;
        }

        /// Sensors take turns, while a state such as "heater=on" lasts.
        bool isShared() const {
            const auto takesTurns = [](const auto& entry) {
                return entry.second.runs >= 2 && 2 * entry.second.lines < 3 * entry.second.runs;
            };
            return companies.size() <= mostLogLabels && std::ranges::any_of(companies, takesTurns);
        }
    };

    void findNumbersOfSensors(const std::vector<LogLine>& lines) {
        std::map<std::string, std::set<std::string>> numbers;
        for (const LogLine& line : lines) {
            for (const auto& [label, cell] : line.values) {
                if (line.values.size() > 1 && isKeyOfSensors(label))
                    numbers[label].insert(cell);
            }
        }
        for (const auto& [label, cells] : numbers) {

            if (cells.size() <= mostLogSensors && 4 * cells.size() <= lines.size() &&
                std::ranges::all_of(cells, isAllDigits)) {
                m_sensorLabels.insert(label);
                m_namesSensors |= cells.size() > 1;
            }
        }
    }

    void moveSensorToWords(LogLine& line) const {
        const auto isSensor = [&](const LabelledValue& value) { return m_sensorLabels.contains(value.label); };
        for (const LabelledValue& value : line.values) {
            if (isSensor(value))
                line.words.push_back(value.label + " " + value.cell);
        }
        std::erase_if(line.values, isSensor);
    }

    std::set<std::string> m_sensorLabels;
    /// Sensors that a key names or numbers stay apart even if each writes many lines at a time.
    bool m_namesSensors = false;
    std::map<std::string, LabelUse> m_uses;
};

/// The words beside a log's first signal. Where they vary, as in "left temp=" and later "right temp=", they become a
/// column, which the table's reader judges like any other.
class LogWords {
public:
    void add(const LogLine& line, Index rowLine) {
        const auto signal = std::ranges::find_if_not(line.values, namesTheTime);
        if (signal == line.values.end() || m_phrases.size() > mostLogLabels)
            return;
        if (m_label.empty())
            m_label = signal->label;
        if (signal->label == m_label)
            m_rows.emplace_back(rowLine, &*m_phrases.insert(line.words).first);
    }

    /// By the line of each row. Empty if the words tell no rows apart.
    std::map<Index, std::string> cells() const {
        if (m_phrases.size() < 2 || m_phrases.size() > mostLogLabels)
            return {};
        const auto isCommon = [&](const std::string& word) {
            return std::ranges::all_of(m_phrases, [&](const Phrase& own) { return std::ranges::count(own, word) > 0; });
        };
        std::map<const Phrase*, std::string> names;
        for (const Phrase& phrase : m_phrases) {
            Phrase own;
            for (std::size_t i = 0; i < phrase.size(); ++i) {
                if (!isCommon(phrase[i]) && !(i > 0 && isStateName(phrase[i - 1])))
                    own.push_back(phrase[i]);
            }
            names[&phrase] = fmt::format("{}", fmt::join(own, " "));
        }
        std::map<Index, std::string> cells;
        for (const auto& [line, phrase] : m_rows) {
            if (!names[phrase].empty())
                cells[line] = names[phrase];
        }
        return 2 * cells.size() > m_rows.size() ? cells : std::map<Index, std::string>();
    }

private:
    using Phrase = std::vector<std::string>;

    std::string m_label;
    std::set<Phrase> m_phrases;
    std::vector<std::pair<Index, const Phrase*>> m_rows;
};

/// A row ends where a label comes again, so each sensor may have a line of its own. It has its first line's time.
class LogRows {
public:
    LogRows(const OpenRequest& request, std::size_t textSize) : m_request(request), m_textSize(textSize) {}

    bool hasBegun() const { return !m_cells.empty(); }

    void add(const LogLine& line, const Record& record) {
        const auto isFilled = [&](const LabelledValue& value) {
            const std::size_t column = columnOf(value.label);
            return column < m_cells.size() && !m_cells[column].empty() &&
                   (!namesTheTime(value) || std::ranges::all_of(line.values, namesTheTime));
        };
        if (!hasBegun() || std::ranges::any_of(line.values, isFilled)) {
            endRow();
            m_cells = {line.stamp};
            m_lineOfCells = record.line;
        }
        m_hasStamps |= !line.stamp.empty();
        m_words.add(line, m_lineOfCells);
        for (const auto& [label, cell] : line.values) {
            const std::size_t column = columnOf(label);
            m_cells.resize(std::max(m_cells.size(), column + 1));
            askAboutComma(cell, record);
            if (m_cells[column].empty())
                m_cells[column] = cell;
        }
    }

    /// It stays as a comment, which may state the rate or name a run.
    void addOther(const Record& record) {
        m_lines[record.line] = {"# " + std::string(record.text.substr(0, record.text.find_first_of("\r\n"))), 0};
        // The serial monitor stamps empty lines too.
        if (!record.isComment && hasBegun() && !trimmed(record.text).ends_with("->"))
            m_passedOver.add(record);
    }

    TabulatedLog finish() {
        endRow();
        TabulatedLog log{.passedOver = m_passedOver.message("is not data and was passed over")};
        const Index first = m_hasStamps ? 0 : 1;
        Index written = 0;
        const std::map<Index, std::string> words = m_words.cells();
        for (const auto& [number, line] : m_lines) {
            log.text.append(number - std::exchange(written, number) - 1, '\n');
            if (line.cellCount > 0 && log.headingLine == 0) {
                log.text += fmt::format("{}{}\n", fmt::join(m_labels.begin() + first, m_labels.end(), "\t"),
                                        words.empty() ? "" : "\tlabel");
                log.headingLine = number;
            }
            if (line.cellCount > 0)
                log.text.append(line.text, first).append(m_labels.size() - line.cellCount, '\t');
            else
                log.text += line.text;
            if (line.cellCount > 0 && !words.empty())
                log.text += '\t' + (words.contains(number) ? words.at(number) : "");
            log.text += '\n';
        }
        return log;
    }

private:
    struct Line {
        std::string text;
        std::size_t cellCount = 0;
    };

    std::size_t columnOf(const std::string& label) {
        const auto column = std::size_t(std::find(m_labels.begin() + 1, m_labels.end(), label) - m_labels.begin());
        if (column == m_labels.size())
            m_labels.push_back(label);
        if (column > mostLogLabels || m_lines.size() * m_labels.size() > 4 * m_textSize)
            throw m_request.file.error("labels its values in too many ways to be one table",
                                       "Keep only the lines that you need.", ErrorCode::TooLarge);
        return column;
    }

    void askAboutComma(const std::string& value, const Record& record) const {
        if (value.find(',') != std::string::npos && m_request.settings.table.decimal == DecimalMark::Auto)
            throw AmbiguousFile(
                m_request.file.error(
                    fmt::format("has {} on line {}, which could be one number with a decimal comma or two",
                                quotedExcerpt(value), record.line),
                    "Set the decimal mark (--decimal comma), or give each number a label."),
                {{"One number", {{"decimal", "comma"}}}});
    }

    void endRow() {
        if (!m_cells.empty())
            m_lines[m_lineOfCells] = {fmt::format("{}", fmt::join(m_cells, "\t")), m_cells.size()};
    }

    const OpenRequest& m_request;
    std::size_t m_textSize;
    std::vector<std::string> m_labels{"timestamp"};
    std::vector<std::string> m_cells;
    Index m_lineOfCells = 0;
    std::map<Index, Line> m_lines;
    bool m_hasStamps = false;
    LogWords m_words;
    FlawedLines m_passedOver;
};

/// Adds to `sample` a line of each sensor that first writes after it.
TabulatedLog tabulateBySample(const OpenRequest& request, RecordReader reader, std::size_t textSize,
                              std::vector<Record>& sample) {
    const LogLabels labels(sample);
    const Index lastSampled = std::ranges::max(sample, {}, &Record::line).line;
    std::set<std::string> sensors{""};
    LogRows rows(request, textSize);
    for (Record record; reader.next(record);) {
        if (record.line % 4096 == 0)
            request.progress.report("Reading " + request.file.name(), reader.shareRead());
        request.progress.throwIfCancelled();
        std::optional<LogLine> line = logLineOf(record);
        if (line && (rows.hasBegun() || labels.isRegular(*line))) {
            if (sensors.size() <= mostLogSensors + 1 && sensors.insert(sensorOf(*line)).second &&
                record.line > lastSampled)
                sample.push_back(record);
            labels.qualify(*line);
            rows.add(*line, record);
        } else {
            rows.addOther(record);
        }
    }
    return rows.finish();
}

std::optional<TabulatedLog> tabulateLog(const OpenRequest& request, std::string_view text) {
    RecordReader reader(text, Separator::Auto);
    reader.skipLines(request.settings.table.skipLines);
    std::vector<Record> sample = RecordReader(reader).sample();
    if (!isLabelledLog(sample))
        return std::nullopt;
    const std::size_t sampled = sample.size();
    TabulatedLog log = tabulateBySample(request, reader, text.size(), sample);
    return sample.size() == sampled ? std::move(log) : tabulateBySample(request, reader, text.size(), sample);
}

} // namespace

std::optional<OpenedFile> openLabelledLog(const OpenRequest& request, std::string_view text) {
    std::optional<TabulatedLog> log = tabulateLog(request, text);
    if (!log)
        return std::nullopt;
    const TableDialect dialect{.separator = Separator::Tab,
                               .decimal = request.settings.table.decimal == DecimalMark::Comma ? DecimalMark::Comma
                                                                                               : DecimalMark::Point,
                               .addedLine = log->headingLine};
    OpenedFile opened = openTableText(request, std::move(log->text), dialect);
    opened.info.format = "Log of labelled values";
    if (!log->passedOver.empty())
        opened.info.warnings.push_back(log->passedOver);
    return opened;
}

} // namespace fftx

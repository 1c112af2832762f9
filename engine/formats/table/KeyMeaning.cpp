#include "formats/table/KeyMeaning.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <set>

namespace fftx {
namespace {

class WordPattern {
public:
    explicit WordPattern(const char* pattern) : m_pattern(pattern, QRegularExpression::CaseInsensitiveOption) {}

    bool operator()(std::string_view text) const { return m_pattern.match(QString::fromUtf8(text)).hasMatch(); }

private:
    QRegularExpression m_pattern;
};

/// The whole heading says what each row belongs to. "Sensor 2" would head a signal.
bool headsSensors(const std::string& name) {
    static const WordPattern pattern(R"(^(?:sensor|chann?el|chan|ch|kanal|capteur|device|node|probe|axis|topic|)"
                                     R"(variable|metric|series|signal(?=.))(?:[\W_]?(?:id|name|no|nr|number))?$)");
    return pattern(name);
}

bool headsNumbersOfRuns(const std::string& name) {
    static const WordPattern pattern(R"(^(?:id|run|trial|sweep|station)(?:[\W_]?(?:id|no|nr|number))?$)");
    return pattern(name);
}

bool areStates(const std::vector<std::string>& words) {
    static const WordPattern pattern(
        R"(^(?:ok|on|off|true|false|yes|no|good|bad|pass|fail(?:ed)?|(?:in)?valid|normal|idle|run(?:ning)?|ready|busy|)"
        R"(stop(?:ped)?|(?:in)?active|standby|open|closed|warn(?:ing)?|error|alarm|fault|info|(?:un)?locked|)"
        R"((?:un)?stable|warm(?:ing)?[\W_]?up|(?:dis)?charging|heating|cooling|day|night|[ap]m|q[1-4]|)"
        R"(jan(?:uary)?|feb(?:ruary)?|mon(?:day)?|tue(?:sday)?)$)");
    // One such word among many may be a coincidence, unless it starts a calendar's list.
    const auto count = std::ranges::count_if(words, std::cref(pattern));
    return count >= 2 || (count == 1 && words.size() <= 3);
}

/// "left" and "right", "x" and "y", or "ch1" and "ch2".
bool resembleSensorNames(const std::vector<std::string>& words) {
    static const WordPattern place(R"(^[a-z]$|(?:^|[\W_])(?:left|right|front|rear|back|top|bottom|upper|lower|inlet|)"
                                   R"(outlet|in(?:side|door|put)|out(?:side|door|put)|north|south|east|west|[xyz])$)");
    std::set<std::string> stems;
    for (const std::string& word : words)
        stems.insert(word.substr(0, word.find_last_not_of("0123456789") + 1));
    return stems.size() == 1 || std::ranges::all_of(words, std::cref(place));
}

/// The stretches of rows that have one key.
struct KeyBlocks {
    /// Where each begins among the rows, and then the end.
    std::vector<std::size_t> starts;

    KeyBlocks(const TableColumn& key, std::span<const Index> rows) {
        const auto keyAt = [&](std::size_t i) {
            return key.words.empty() ? key.values[rows[i]] : key.wordOfRow[rows[i]];
        };
        for (std::size_t i = 0; i <= rows.size(); ++i) {
            if (i == 0 || i == rows.size() || keyAt(i) != keyAt(i - 1))
                starts.push_back(i);
        }
    }

    std::size_t count() const { return starts.size() - 1; }
    /// The last may have been cut short.
    bool areEven() const {
        for (std::size_t block = 1; block < count(); ++block) {
            const double share = double(starts[block + 1] - starts[block]) / double(starts[1]);
            if (share > 1.1 || (share < 0.9 && (block + 1 < count() || count() == 2)))
                return false;
        }
        return true;
    }
};

/// Whether the values leap where the key changes, far more than they move within a block.
bool leapBetween(const KeyBlocks& blocks, const std::vector<double>& values, std::span<const Index> rows) {
    double within = 0;
    double moves = 0;
    std::vector<double> across;
    for (std::size_t i = 1, next = 1; i < rows.size(); ++i) {
        const double step = std::abs(values[rows[i]] - values[rows[i - 1]]);
        const bool isAcross = i == blocks.starts[next];
        next += isAcross;
        if (isAcross && !std::isnan(step)) {
            across.push_back(step);
        } else if (step > 0) { // Coarse values often stand still, and then any step would pass for a leap.
            within += step;
            ++moves;
        }
    }
    const auto isLeap = [&](double step) { return step * moves > 5 * within; };
    return 2 * std::ranges::count_if(across, isLeap) > std::ssize(across);
}

} // namespace

bool isStateName(std::string_view name) {
    static const WordPattern pattern(
        R"(status|state|zustand|flag|quality|comment|remark|(?:^|[\W_])(?:mode|phase|stage|event|activity|condition|)"
        R"(notes?|level|valid|alarm|error|range|qc|(?:week)?day|month|season|quarter)$)");
    return pattern(name);
}

bool isNamedAsKey(const TableColumn& column) {
    static const WordPattern pattern(
        R"(sensor|chann?el|kanal|capteur|device|station|node|probe|topic|variable|parameter|metric|series|)"
        R"((?:^|[\W_])(?:id|name|tag|run|trial|sweep|site|band|filter|axis|source)$)");
    return pattern(column.name);
}

KeyMeaning meaningOfKey(const Table& table, const RowGroups& groups, std::span<const Index> rows,
                        const std::vector<std::size_t>& values) {
    using enum KeyMeaning;
    const TableColumn& key = table.columns[groups.keys.front()];
    const auto isSignal = [](const std::vector<Index>& own) { return own.size() >= 8; };
    if (std::ranges::count_if(groups.rows, isSignal) < 2 || isStateName(key.name))
        return State;
    const KeyBlocks blocks(key, rows);
    const bool comeOnce = blocks.count() == groups.rows.size();
    const bool takeTurns = 10 * blocks.count() >= 9 * rows.size();
    // Numbers under such a heading may still be what a sensor measured.
    if (key.words.empty())
        return (headsSensors(key.name) || headsNumbersOfRuns(key.name)) && groups.rows.size() <= 16 &&
                       (comeOnce || (takeTurns && blocks.areEven()))
                   ? MaybeSensors
                   : State;
    if (areStates(key.words))
        return State;
    if (headsSensors(key.name))
        return Sensors;

    const auto leaps = [&](std::size_t column) { return leapBetween(blocks, table.columns[column].values, rows); };
    const bool areTidy = comeOnce || blocks.areEven();
    if (std::ranges::any_of(values, leaps) || (takeTurns && groups.rows.size() <= 4) ||
        (areTidy && resembleSensorNames(key.words)) || (isNamedAsKey(key) && blocks.areEven()))
        return MaybeSensors;
    return areTidy || isNamedAsKey(key) ? Unknown : State;
}

} // namespace fftx

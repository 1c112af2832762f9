#include "formats/table/Dates.h"

#include "core/Text.h"

#include <QDateTime>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>

// QDateTime::fromString would need each spelling tried in turn, at several microseconds a try and a cell.
namespace fftx {
namespace {

bool isDateDigit(char c) {
    return c >= '0' && c <= '9';
}

/// -1 unless it is 1 to 8 digits.
Index dateNumber(std::string_view digits) {
    Index value = -1;
    if (digits.size() <= 8 && std::all_of(digits.begin(), digits.end(), isDateDigit))
        std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return value;
}

Index yearNumber(std::string_view digits) {
    const Index year = dateNumber(digits);
    if (digits.size() == 2 && year >= 0)
        return year + (year < 69 ? 2000 : 1900);
    return digits.size() == 4 ? year : -1;
}

/// From 1, or 0 if `word` starts none of them.
template <std::size_t count>
Index positionOfWord(std::string_view word, const std::array<std::string_view, count>& names) {
    const auto found =
        std::find_if(names.begin(), names.end(), [&](std::string_view name) { return name.starts_with(word); });
    return word.size() < 3 || found == names.end() ? 0 : found - names.begin() + 1;
}

/// Seconds east of UTC for "", "z", "utc", "+01:00" or "-0500"; else NaN.
double zoneOffset(std::string_view zone) {
    if (zone.starts_with("utc") || zone.starts_with("gmt"))
        zone.remove_prefix(3);
    if (zone.empty() || zone == "z")
        return 0;
    std::string digits(zone.substr(1));
    std::erase(digits, ':');
    const Index number = dateNumber(digits) * (digits.size() <= 2 ? 100 : 1);
    if ((zone.front() != '+' && zone.front() != '-') || number < 0 || number > 1400)
        return noValue;
    const Index minutes = number / 100 * 60 + number % 100;
    return double(zone.front() == '-' ? -minutes : minutes) * 60;
}

/// "10:00", "10:00:05.25 pm", "10:00:05:250", "10:00:05+01:00", or minutes and seconds such as "12:30.5". NaN if it is
/// none.
double clockSeconds(std::string_view text) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789:.,"), text.size());
    std::vector<std::string_view> parts = split(text.substr(0, end), ':');
    double fraction = 0;
    if (parts.size() == 4 && dateNumber(parts[3]) >= 0) {
        // Milliseconds may lack their leading zeros.
        fraction = double(dateNumber(parts[3])) / std::pow(10.0, std::max(3.0, double(parts[3].size())));
        parts.pop_back();
    }
    if (parts.size() < 2 || parts.size() > 3)
        return noValue;
    const bool hasFraction = parts.back().find_first_of(".,") != std::string_view::npos;
    const bool hasHours = parts.size() == 3 || !hasFraction;
    Index hours = hasHours ? dateNumber(parts[0]) : 0;
    const Index minutes = dateNumber(parts[hasHours ? 1 : 0]);
    const DecimalMark mark = parts.back().find(',') == std::string_view::npos ? DecimalMark::Point : DecimalMark::Comma;
    const double seconds = parts.size() == 2 && hasHours ? 0 : parseTableNumber(parts.back(), mark).value_or(noValue);
    if (hours < 0 || minutes < 0 || minutes > 59 || !(seconds < 61))
        return noValue;

    std::string_view rest = trimmed(text.substr(end));
    if (rest.starts_with("am") || rest.starts_with("pm")) {
        hours = hours % 12 + (rest.front() == 'p' ? 12 : 0);
        rest = trimmed(rest.substr(2));
    }
    return double(hours * 3600 + minutes * 60) + seconds + fraction - zoneOffset(rest);
}

/// The date if the day comes first, and if the month does.
std::pair<double, double> calendarSeconds(std::string_view text, bool hasClock) {
    constexpr auto months = nameList("january", "february", "march", "april", "may", "june", "july", "august",
                                     "september", "october", "november", "december");
    constexpr auto weekdays = nameList("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday");
    const auto only = [](double seconds) { return std::pair(seconds, seconds); };
    if ((text.size() == 6 || (text.size() == 7 && (text[4] == '-' || text[4] == ' '))) && text.end()[-2] == 'q')
        return only(secondsAtDate(yearNumber(text.substr(0, 4)), 3 * dateNumber(text.substr(text.size() - 1)) - 2, 1));
    std::vector<std::string_view> numbers;
    Index month = 0;
    for (std::size_t from = 0; from < text.size();) {
        const std::size_t to = std::min(text.find_first_of("-/., ", from), text.size());
        const std::string_view word = text.substr(from, to - from);
        from = to + 1;
        if (dateNumber(word) >= 0)
            numbers.push_back(word);
        else if (month == 0 && positionOfWord(word, months) > 0)
            month = positionOfWord(word, months);
        else if (!word.empty() && positionOfWord(word, weekdays) == 0)
            return only(noValue);
    }
    const auto number = [&](std::size_t i) { return dateNumber(numbers[i]); };
    const bool yearIsFirst = !numbers.empty() && numbers[0].size() == 4;

    if (month > 0 && numbers.size() == 1)
        return only(secondsAtDate(yearNumber(numbers[0]), month, 1));
    if (month > 0 && numbers.size() == 2)
        return only(secondsAtDate(yearNumber(numbers[yearIsFirst ? 0 : 1]), month, number(yearIsFirst ? 1 : 0)));
    if (month == 0 && numbers.size() == 1 && numbers[0].size() == 8 && hasClock)
        return only(secondsAtDate(number(0) / 10000, number(0) / 100 % 100, number(0) % 100));

    // Digits alone are a date only with one kind of mark between them; "1 2 2000" and "1.5,2000" are numbers.
    while (numbers.size() == 3 && (text.ends_with(' ') || text.ends_with('.')))
        text.remove_suffix(1);
    const std::size_t markAt = text.find_first_of("-/.");
    const char mark = markAt == std::string_view::npos ? '\0' : text[markAt];
    if (month > 0 || std::count(text.begin(), text.end(), mark) + 1 != std::ssize(numbers))
        return only(noValue);
    if (numbers.size() == 2 && mark != '.' && (yearIsFirst || numbers[1].size() == 4))
        return only(secondsAtDate(number(yearIsFirst ? 0 : 1), number(yearIsFirst ? 1 : 0), 1));
    if (numbers.size() != 3)
        return only(noValue);
    if (yearIsFirst)
        return only(secondsAtDate(number(0), number(1), number(2)));
    const double dayFirst = secondsAtDate(yearNumber(numbers[2]), number(1), number(0));
    return mark == '.' ? only(dayFirst)
                       : std::pair(dayFirst, secondsAtDate(yearNumber(numbers[2]), number(0), number(1)));
}

/// Turns "2024年3月5日 下午1:20:00", "1:20:00 p. m." and "5.3.2024 13.20.00" into forms with colons, dashes and "pm".
std::string withoutLocalSpelling(std::string text) {
    const auto replace = [&](std::string_view from, std::string_view to) {
        const std::size_t at = text.find(from);
        if (at != std::string::npos)
            text.replace(at, from.size(), to);
        return at != std::string::npos;
    };
    if (std::ranges::any_of(text, [](unsigned char c) { return c > 127; })) {
        using Spelling = std::pair<std::string_view, std::string_view>;
        constexpr auto marks = std::to_array<Spelling>({{"\u00A0", " "},
                                                        {"\u202F", " "},
                                                        {"\uFFFD", " "},
                                                        {"年", "-"},
                                                        {"月", "-"},
                                                        {"日", " "},
                                                        {"년", "-"},
                                                        {"월", "-"},
                                                        {"일", " "},
                                                        {"時", ":"},
                                                        {"时", ":"},
                                                        {"分", ":"},
                                                        {"秒", ""}});
        for (const auto& [from, to] : marks) {
            while (replace(from, to)) {
            }
        }
        if (text.ends_with(':') || text.ends_with('-'))
            text.pop_back();
        constexpr auto halves = std::to_array<Spelling>(
            {{"上午", " am"}, {"午前", " am"}, {"오전", " am"}, {"下午", " pm"}, {"午後", " pm"}, {"오후", " pm"}});
        for (const auto& [from, to] : halves)
            text += replace(from, " ") ? to : "";
        text = std::string(trimmed(text));
    }
    if (text.ends_with("m.") && (replace(". m.", "m") || replace(".m.", "m")))
        return text;
    replace(" klo ", " ");
    const std::size_t point = text.find('.', text.find_last_of(" t"));
    if (point != std::string::npos && point > 8 && point < text.find(':') && text.size() >= point + 3 &&
        isDateDigit(text[point - 1]) && isDateDigit(text[point + 2]) &&
        (text.size() == point + 3 || text[point + 3] == '.')) {
        text[point] = ':';
        if (text.size() > point + 3)
            text[point + 3] = ':';
    }
    return text;
}

} // namespace

double secondsAtDate(Index year, Index month, Index day) {
    if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31)
        return noValue;
    const auto date = std::chrono::year(int(year)) / int(month) / int(day);
    return date.ok() ? double(std::chrono::sys_days(date).time_since_epoch().count()) * secondsPerDay : noValue;
}

std::optional<Cell> parseDateCell(std::string_view text) {
    const std::string lower = withoutLocalSpelling(lowercase(text));
    std::string_view date = lower;
    double clock = 0;
    const std::size_t colon = lower.find(':');
    if (colon != std::string::npos) {
        std::size_t hour = colon;
        while (hour > 0 && isDateDigit(lower[hour - 1]))
            --hour;
        clock = clockSeconds(date.substr(hour));
        if (std::isnan(clock))
            return std::nullopt;
        if (hour == 0)
            return Cell{CellKind::Clock, clock};
        // A duration from pandas: "2 days 10:00:00", or "-1 days +23:59:57" for three seconds before zero.
        const std::size_t sign = date.starts_with('-') ? 1 : 0;
        const std::size_t word = lower.find(" day");
        if (const Index days = word < hour ? dateNumber(date.substr(sign, word - sign)) : -1; days >= 0)
            return Cell{CellKind::Clock, double(sign == 1 ? -days : days) * secondsPerDay + clock};
        if (std::string_view(" t_").find(lower[hour - 1]) == std::string_view::npos)
            return std::nullopt;
        date = date.substr(0, hour - 1);
    }
    const auto [dayFirst, monthFirst] = calendarSeconds(date, colon != std::string::npos);
    if (std::isnan(dayFirst) && std::isnan(monthFirst))
        return std::nullopt;
    const double day = std::isnan(dayFirst) ? monthFirst : dayFirst;
    return Cell{CellKind::Date, dayFirst + clock, monthFirst + clock, {}, float(clock - (day + clock - day))};
}

std::string formatDate(double seconds) {
    const QDateTime moment = QDateTime::fromSecsSinceEpoch(qint64(std::clamp(seconds, -1e12, 1e12))).toUTC();
    return moment.toString(moment.time() == QTime(0, 0) ? u"yyyy-MM-dd" : u"yyyy-MM-dd HH:mm:ss").toStdString();
}

} // namespace fftx

#include "formats/containers/Positions.h"

#include "analysis/UnitNames.h"
#include "core/Memory.h"
#include "formats/containers/ArrayValues.h"
#include "formats/containers/AxisVectors.h"
#include "formats/containers/StatedRate.h"
#include "formats/table/Dates.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fftx {
namespace {

/// "days since 1970-1-1", or a plain unit.
struct PositionUnit {
    std::string symbol;
    std::string epoch;
};

PositionUnit positionUnitOf(const Container& container, const StoredArray& vector) {
    std::string unit = statedUnit(vector.attributes);
    if (const std::size_t since = unit.find(" since "); since != std::string::npos)
        return {unitSymbol(unit.substr(0, since)), unit.substr(since + 7)};
    // NumPy's type, or the one that pandas notes beside its index.
    static const QRegularExpression dated(R"(^(datetime|timedelta)64(?:\[(\w+)[\],])?)");
    const auto match = dated.match(QString::fromStdString(vector.attributes.text("kind") + vector.info.storedType));
    if (match.hasMatch()) {
        static const std::map<QString, std::string> codes{{"", "ns"},   {"m", "min"},   {"W", "week"},
                                                          {"D", "day"}, {"M", "month"}, {"Y", "year"}};
        const QString code = match.captured(2);
        return {codes.contains(code) ? codes.at(code) : unitSymbol(code.toStdString()),
                match.captured(1) == u"datetime" ? "1970-01-01" : ""};
    }
    const std::vector<std::string> words = vector.words();
    if (unit.empty() && words.size() > 1 && isKnownUnit(words.back()) &&
        words.back().size() + isNamedAsTime(vector) > 1)
        unit = unitSymbol(words.back());
    if (unit.empty() && words.size() > 1 && (words.back() == "kyr" || words.back() == "ka"))
        unit = words.back();
    if (unit.empty() && isNamedAsTime(vector))
        unit = timeUnitAround(container, vector);
    return {unit};
}

std::optional<double> secondsAtEpoch(const std::string& epoch, const Attributes& attributes) {
    static const QRegularExpression pattern(
        R"(^(\d{1,4})-(\d\d?)-(\d\d?)(?:[ T](\d\d?):(\d\d?)(?::([\d.]+))?)?\s*(?:Z|UTC|\+00:?00)?$)");
    const auto match = pattern.match(QString::fromStdString(epoch));
    const QString calendar = QString::fromStdString(attributes.text("calendar")).toLower();
    const auto part = [&](int i) { return match.captured(i).toDouble(); };
    // Before 1583 the standard calendar is the Julian one.
    const bool isOurs = calendar == u"proleptic_gregorian" ||
                        ((calendar.isEmpty() || calendar == u"standard" || calendar == u"gregorian") && part(1) > 1582);
    const double seconds =
        secondsAtDate(Index(part(1)), Index(part(2)), Index(part(3))) + part(4) * 3600 + part(5) * 60 + part(6);
    return match.hasMatch() && isOurs && std::isfinite(seconds) ? std::optional(seconds) : std::nullopt;
}

bool isEvenWithin(const std::vector<double>& offsets, Index start, double step, double tolerance) {
    for (Index i = 0; i < std::ssize(offsets); ++i) {
        if (!(std::abs(offsets[i] - double(start + i) * step) <= tolerance))
            return false;
    }
    return true;
}

/// The whole vector, unless it is even: then its first elements stand for it, without the rounding of their type.
VectorPart readEnough(const StoredArray& vector, const Progress& progress) {
    constexpr Index part = Index(1) << 16;
    constexpr Index mostReadWhole = Index(1) << 22;
    const auto count = Index(valueCountOf(vector.info.shape));
    const Index tailStart = count > mostReadWhole ? count - part : 0;
    VectorPart tail = readVectorPart(vector, tailStart, count - tailStart, progress);
    const double step = tail.offsets.back() / double(count - 1);
    const double tolerance = std::max(tail.rounding, tailStart > 0 ? 1e-3 * std::abs(step) : 0);
    bool isEven = tolerance > 0 && isEvenWithin(tail.offsets, tailStart, step, tolerance);
    for (const Index start : tailStart > 0 ? std::vector{Index(0), count / 2} : std::vector<Index>())
        isEven = isEven && isEvenWithin(readVectorPart(vector, start, part, progress).offsets, start, step, tolerance);
    if (isEven) {
        // The fewest digits that the ends allow.
        double round = step;
        for (int digits = 9; digits > 0; --digits) {
            const double candidate = QString::number(step, 'g', digits).toDouble();
            round = std::abs(candidate - step) * double(count - 1) <= tail.rounding ? candidate : round;
        }
        tail.first = tail.rounding > 0 ? meantNumber(float(tail.first)) : tail.first;
        tail.offsets.resize(std::min(count, part));
        std::ranges::generate(tail.offsets, [round, i = 0.0]() mutable { return round * i++; });
        return tail;
    }
    if (tailStart == 0)
        return tail;
    requireHostMemory(double(count) * 64, "The uneven axis of this array");
    return readVectorPart(vector, 0, count, progress);
}

} // namespace

std::optional<TableTime> readPositions(const OpenRequest& request, const Container& container,
                                       const StoredArray& vector, std::optional<double> statedSeconds,
                                       const std::function<std::vector<double>()>& signal) {
    VectorPart part = readEnough(vector, request.progress);
    std::vector<double>& values = part.offsets;
    PositionUnit unit = positionUnitOf(container, vector);
    for (std::size_t i = 1; unit.symbol == "deg" && i < values.size(); ++i)
        values[i] -=
            std::abs(values[i] - values[i - 1]) > 270 ? 360 * std::round((values[i] - values[i - 1]) / 360) : 0;
    const bool falls = values.back() < 0;
    if (falls)
        std::ranges::transform(values, values.begin(), std::negate());
    if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); }) ||
        !std::ranges::is_sorted(values) || values.back() == 0)
        return std::nullopt;

    const bool isTime = holdsTimes(vector);
    // MATLAB's datenum counts days from the year 0.
    const bool isDatenum = unit.symbol.empty() && isTime && part.first > 7.1e5 && part.first < 7.5e5 &&
                           request.settings.table.timeUnit.empty() && vector.info.storedType == "float64" &&
                           container.format.starts_with("MATLAB");
    if (isDatenum) {
        unit = {"day", "1970-01-01"};
        part.first -= 719529;
    }
    const double seconds = unit.epoch.empty() ? 0 : unitFactor(unit.symbol, "s").value_or(0);
    for (double& value : values)
        value = seconds > 0 ? value * seconds : double(value + (falls ? -part.first : part.first));

    Table table{.metadata = {.step = statedSeconds}, .hasNames = true};
    table.lines.resize(values.size());
    std::iota(table.lines.begin(), table.lines.end(), 0);
    const std::string name = !isTime ? "position" : isTimeName(vector.leaf()) ? vector.leaf() : "time";
    table.columns.push_back({.name = name, .unit = seconds > 0 ? "s" : unit.symbol, .kind = CellKind::Number});
    table.columns[0].valueCount = std::ssize(values);
    table.columns[0].values = std::move(values);
    if (isTime) {
        table.columns.push_back({.name = "signal", .kind = CellKind::Number, .values = signal()});
        table.columns[1].values.resize(table.lines.size(), noValue);
    }
    SourceSettings settings{.rateHz = request.settings.rateHz};
    settings.table.timeUnit = (isTime || unit.symbol.empty()) && seconds == 0 ? request.settings.table.timeUnit : "";
    TableTime time = readTableTime({request.file, settings, request.progress}, table, 0);

    if (!isTime)
        time.axis.name = vector.attributes.text("name").empty() ? vector.leaf() : vector.attributes.text("name");
    // Steps are positive, and the array stays as other programs give it.
    if (falls)
        time.axis.name = "−" + time.axis.name;
    else if (const auto start = seconds > 0 ? secondsAtEpoch(unit.epoch, vector.attributes) : std::nullopt)
        time.facts.push_back({"Starts", formatDate(time.startDate.emplace(*start + double(part.first * seconds)))});
    else if (seconds > 0)
        time.facts.push_back({"Starts", fmt::format("{:.12g} {} after {}", part.first, unit.symbol, unit.epoch)});
    time.axis.runsUpward = !falls && !isTime;
    return time;
}

} // namespace fftx

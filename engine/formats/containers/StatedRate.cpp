#include "formats/containers/StatedRate.h"

#include "analysis/UnitNames.h"
#include "core/Text.h"
#include "formats/containers/ArrayValues.h"

#include <QRegularExpression>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// The step, if the name is that of a rate or a step. `value` is asked only then.
std::optional<StatedStep> stepNamed(const std::string& name, std::string unit, const std::string& timeUnit,
                                    const std::function<double()>& value) {
    static const QRegularExpression gaps("[ _()\\[\\]-]");
    static const QRegularExpression pattern(
        "^(?:(fs|sr|s?rate|sfreq|fsamp(?:le)?|samp(?:le|ling)?(?:rate|freq(?:uency)?))(hz|khz|mhz)?|"
        "(?:dt|ts|step|deltat|tinterval|xspacing|xinc(?:rement)?|wfincrement|timestep|interval|isi|sampl(?:e|ing)(?:"
        "interval|period))"
        "(s|sec|ms|us|ns)?)$");
    const auto match = pattern.match(QString::fromStdString(name).remove(gaps).toLower());
    // "ts" is a time stamp, and "dT" a change of temperature.
    if (!match.hasMatch() || name == "ts" || name == "dT")
        return std::nullopt;
    if (unit.empty())
        unit = (match.captured(2) + match.captured(3)).toStdString();
    if (unit.empty() && (name == "isi" || lowercase(name).starts_with("step")))
        return std::nullopt;
    if (unit.empty() && match.captured(1).isEmpty())
        unit = timeUnit;

    const double number = value();
    double step = number * (unit.empty() ? 1 : unitFactor(unit, "s").value_or(0));
    if (!match.captured(1).isEmpty()) {
        const QString multiple = QString::fromStdString(unit).toLower();
        step = (multiple == u"khz" ? 1e-3 : multiple == u"mhz" ? 1e-6 : multiple == u"ghz" ? 1e-9 : 1) / number;
        // Much else is called a rate, even an interval.
        if ((match.captured(1) == u"rate" && step > 1) || unitFactor(unit, "s"))
            return std::nullopt;
    }
    if (!(step > 0) || !std::isnormal(step) || !std::isnormal(1 / step))
        return std::nullopt;
    return StatedStep{step, name, unit.empty() && match.captured(1).isEmpty()};
}

/// What is left of the name without the words that it shares with the array's: "fs" of "fs_mic" beside "mic".
std::string nameWithout(const std::string& name, const std::string& arrayName) {
    static const QRegularExpression breaks(R"([^\p{L}\d]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d))");
    const QStringList own = QString::fromStdString(arrayName).split(breaks, Qt::SkipEmptyParts);
    QStringList words = QString::fromStdString(name).split(breaks, Qt::SkipEmptyParts);
    const bool isShared =
        words.removeIf([&](const QString& word) { return own.contains(word, Qt::CaseInsensitive); }) > 0;
    return isShared ? words.join('_').toStdString() : "";
}

double scalarOf(const StoredArray& scalar) {
    const std::shared_ptr<Source> source = scalar.open();
    const Block all = Block::whole(source->shape());
    return source->read(all, {}).value(all.start).real();
}

/// A number with its unit beside it, or a text such as "2 ms".
std::pair<double, std::string> quantityIn(const Attributes& attributes, const std::string& name) {
    if (const std::optional<double> number = attributes.number(name))
        return {*number, unitBeside(attributes, name)};
    static const QRegularExpression quantity(R"(^\s*(\d[\d.]*(?:[eE][-+]?\d+)?)\s*(\p{L}*)\s*$)");
    const auto match = quantity.match(QString::fromStdString(attributes.text(name)));
    const std::string unit = match.captured(2).toStdString();
    return {match.captured(1).toDouble(), unit.empty() ? unitBeside(attributes, name) : unit};
}

std::optional<StatedStep> stepAmong(const Attributes& attributes, const std::string& timeUnit) {
    for (const auto& entry : attributes.byName) {
        const auto quantity = quantityIn(attributes, entry.first);
        if (auto step = stepNamed(entry.first, quantity.second, timeUnit, [&] { return quantity.first; }))
            return step;
    }
    return std::nullopt;
}

std::optional<StatedStep> stepInGroup(const Container& container, const std::string& group, const StoredArray& array) {
    const std::string timeUnit = timeUnitAround(container, array);
    for (const bool isItsOwn : {true, false}) {
        for (const StoredArray& scalar : container.arrays) {
            if (valueCountOf(scalar.info.shape) != 1 || scalar.group() != group)
                continue;
            const std::string name = isItsOwn ? nameWithout(scalar.leaf(), array.leaf()) : scalar.leaf();
            if (const auto step =
                    stepNamed(name, statedUnit(scalar.attributes), timeUnit, [&] { return scalarOf(scalar); }))
                return StatedStep{step->seconds, scalar.leaf(), step->isBare};
            // Neurodata Without Borders notes the rate on the time of the start.
            if (auto step = name == "starting_time" ? stepAmong(scalar.attributes, timeUnit) : std::nullopt)
                return step;
        }
    }
    const auto attributes = container.groups.find(group);
    return attributes == container.groups.end() ? std::nullopt : stepAmong(attributes->second, timeUnit);
}

/// Those around the array, nearest first; then those beside them that hold only settings, such as "params.".
std::vector<std::string> groupsThatDescribe(const Container& container, const std::string& own) {
    std::map<std::string, bool> holdsSamples;
    for (const auto& entry : container.groups)
        holdsSamples[entry.first] = false;
    for (const StoredArray& array : container.arrays)
        holdsSamples[array.group()] |= array.info.role != VariableRole::Auxiliary;

    std::vector<std::string> around;
    std::vector<std::string> beside;
    for (const auto& [group, hasSamples] : holdsSamples) {
        const std::string parent = StoredArray{{group.substr(0, group.size() - 1)}}.group();
        if (own.starts_with(group))
            around.insert(around.begin(), group);
        else if (!hasSamples && own.starts_with(parent) && beside.size() < 16)
            beside.push_back(group);
    }
    std::ranges::stable_sort(beside, std::greater(), [&](const std::string& group) {
        return std::ranges::mismatch(group, own).in1 - group.begin();
    });
    around.insert(around.end(), beside.begin(), beside.end());
    return around;
}

} // namespace

std::string timeUnitAround(const Container& container, const StoredArray& array) {
    std::vector<const Attributes*> around{&array.attributes};
    for (auto group = container.groups.rbegin(); group != container.groups.rend(); ++group) {
        if (array.group().starts_with(group->first))
            around.push_back(&group->second);
    }
    for (const Attributes* attributes : around) {
        for (const char* name : {"time", "t", "x"}) {
            if (std::string unit = unitBeside(*attributes, name); unitFactor(unit, "s"))
                return unit;
        }
    }
    return {};
}

std::optional<StatedStep> statedStepOf(const Container& container, const StoredArray& array) {
    if (auto step = stepAmong(array.attributes, timeUnitAround(container, array)))
        return step;
    for (const std::string& group : groupsThatDescribe(container, array.group())) {
        if (auto step = stepInGroup(container, group, array))
            return step;
    }
    return std::nullopt;
}

std::optional<Axis> statedSpacingOf(const Container& container, const StoredArray& array, char letter) {
    if (const auto [step, unit] = quantityIn(array.attributes, {'d', letter}); step > 0)
        return spacedAxis(std::string(1, letter), step, unit.empty() ? "unit" : unit);
    for (const StoredArray& scalar : container.arrays) {
        if (valueCountOf(scalar.info.shape) != 1 || scalar.group() != array.group())
            continue;
        std::vector<std::string> words = scalar.words();
        std::string unit = statedUnit(scalar.attributes);
        if (words.size() > 1 && unitFactor(words.back(), "m")) {
            unit = words.back();
            words.pop_back();
        }
        const std::string name = fmt::format("{}", fmt::join(words, ""));
        if (name == std::string{'d', letter} || (name == "pixelsize" && letter != 'z'))
            return spacedAxis(std::string(1, letter), scalarOf(scalar), unit.empty() ? "unit" : unit);
    }
    return std::nullopt;
}

} // namespace fftx

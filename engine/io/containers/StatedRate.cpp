#include "io/containers/StatedRate.h"

#include "io/Units.h"
#include "io/containers/ArrayValues.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// The step in seconds, if the name is that of a rate or a step. `value` is asked only then.
std::optional<double> stepNamed(const std::string& name, std::string unit, const std::function<double()>& value) {
    static const QRegularExpression gaps("[ _()\\[\\]-]");
    static const QRegularExpression pattern(
        "^(?:(fs|sr|s?rate|sfreq|fsamp(?:le)?|samp(?:le|ling)?(?:rate|freq(?:uency)?))(hz|khz|mhz)?|"
        "(?:dt|ts|deltat|tinterval|xspacing|xinc(?:rement)?|wfincrement|timestep|sampl(?:e|ing)(?:interval|period))"
        "(s|sec|ms|us|ns)?)$");
    const auto match = pattern.match(QString::fromStdString(name).remove(gaps).toLower());
    // "ts" is a time stamp, and "dT" a change of temperature.
    if (!match.hasMatch() || name == "ts" || name == "dT")
        return std::nullopt;
    if (unit.empty())
        unit = (match.captured(2) + match.captured(3)).toStdString();
    const double number = value();
    double step = number * (unit.empty() ? 1 : unitFactor(unit, "s").value_or(0));
    if (!match.captured(1).isEmpty()) {
        const QString multiple = QString::fromStdString(unit).toLower();
        step = (multiple == u"khz" ? 1e-3 : multiple == u"mhz" ? 1e-6 : multiple == u"ghz" ? 1e-9 : 1) / number;
        // Much else is called a rate.
        if (match.captured(1) == u"rate" && step > 1)
            return std::nullopt;
    }
    return step > 0 && std::isnormal(step) && std::isnormal(1 / step) ? std::optional(step) : std::nullopt;
}

std::optional<StatedStep> stepAmong(const Attributes& attributes) {
    for (const auto& entry : attributes.byName) {
        const std::optional<double> number = attributes.number(entry.first);
        if (const auto step = stepNamed(entry.first, "", [&] { return number.value_or(0); }))
            return StatedStep{*step, entry.first};
    }
    return std::nullopt;
}

std::optional<StatedStep> stepInGroup(const Container& container, const std::string& group) {
    for (const StoredArray& scalar : container.arrays) {
        if (valueCountOf(scalar.info.shape) != 1 || scalar.group() != group)
            continue;
        const auto step = stepNamed(scalar.leaf(), statedUnit(scalar.attributes), [&] {
            const std::shared_ptr<Source> source = scalar.open();
            const Block all = Block::whole(source->shape());
            return source->read(all, {}).value(all.start).real();
        });
        if (step)
            return StatedStep{*step, scalar.leaf()};
    }
    const auto attributes = container.groups.find(group);
    return attributes == container.groups.end() ? std::nullopt : stepAmong(attributes->second);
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

std::optional<StatedStep> statedStepOf(const Container& container, const StoredArray& array) {
    if (auto step = stepAmong(array.attributes))
        return step;
    for (const std::string& group : groupsThatDescribe(container, array.group())) {
        if (auto step = stepInGroup(container, group))
            return step;
    }
    return std::nullopt;
}

} // namespace fftx

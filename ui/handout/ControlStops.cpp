#include "handout/ControlStops.h"

#include "documents/GeneratorUnits.h"
#include "settings/SettingFields.h"
#include "signal/Windows.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

constexpr double mostSliderIntervals = 80;
constexpr double fewWholeIntervals = 16;
constexpr std::size_t mostNamedStops = 8;

/// The index of the choice that the settings hold, or -1.
double choiceHeldBy(const Settings& settings, const LessonControl& control) {
    const auto indexOf = [&](const std::string& text) {
        const auto found =
            std::ranges::find_if(control.choices, [&](const auto& choice) { return choice.second == text; });
        return found == control.choices.end() ? -1.0 : static_cast<double>(found - control.choices.begin());
    };
    const std::string text = settingField(control.setting).get(settings);
    const double index = indexOf(text);
    // The plots have no window until one is named.
    return index < 0 && control.setting == "window" && settings.prepare.window == WindowSpec() ? indexOf("none")
                                                                                               : index;
}

ControlStops stopsOfList(const LessonStep& step, const LessonControl& control) {
    ControlStops stops{.values = {choiceHeldBy(step.settings, control)}, .isList = true};
    for (Index choice = 0; choice < std::ssize(control.choices); ++choice) {
        if (static_cast<double>(choice) != stops.values.front())
            stops.values.push_back(static_cast<double>(choice));
    }
    stops.essential = stops.values.size();
    return stops;
}

std::vector<double> numbersNamedIn(const std::string& text) {
    static const QRegularExpression number(R"((?<![\w.])-?\d+(\.\d+)?(e-?\d+)?)");
    std::vector<double> numbers;
    for (const QRegularExpressionMatch& match : number.globalMatch(QString::fromStdString(text).replace(u'−', u'-')))
        numbers.push_back(match.captured().toDouble());
    return numbers;
}

struct RoundStop {
    double value = 0;
    /// Rounder numbers are taken a little sooner than even spacing would have them.
    double weight = 1;
};

std::vector<RoundStop> roundStopsOf(const LessonControl& control) {
    const double finest =
        std::max((control.maximum - control.minimum) / mostSliderIntervals, control.isWhole ? 1. : 0.);
    const double decade = std::pow(10, std::floor(std::log10(finest)));
    const double digit = finest / decade / (1 + 1e-9);
    const double unit = decade * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
    std::vector<RoundStop> stops;
    for (int i = 0; i <= mostSliderIntervals; ++i) {
        const double value = (std::ceil(control.minimum / unit) + i) * unit;
        const auto isMultipleOf = [&](double size) { return std::abs(std::remainder(value / size, 1)) < 1e-6; };
        // Through text, so that three tenths is 0.3.
        stops.push_back({QString::number(value, 'g', 12).toDouble(), isMultipleOf(10 * decade)  ? 2.1
                                                                     : isMultipleOf(5 * decade) ? 1.6
                                                                                                : 1});
    }
    // A count from 1 to thousands does most near its start, where even steps have nothing.
    for (const double share : {0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0}) {
        if (control.isWhole && control.minimum >= 0 && share * decade < unit)
            stops.push_back({std::round(share * decade), 2});
    }
    return stops;
}

ControlStops stopsOfSlider(const LessonStep& step, const LessonControl& control) {
    ControlStops stops{{control.numberIn(step.settings).value_or(control.minimum)}};
    std::vector<double>& values = stops.values;
    const double range = control.maximum - control.minimum;
    const auto gapAt = [&](double value) {
        double gap = HUGE_VAL;
        for (const double other : values)
            gap = std::min(gap, std::abs(value - other));
        return gap;
    };
    const auto add = [&](double value) {
        if (value >= control.minimum && value <= control.maximum && gapAt(value) > 1e-9 * range &&
            (!control.isWhole || value == std::round(value)))
            values.push_back(value);
    };
    add(control.isWhole ? std::ceil(control.minimum) : control.minimum);
    add(control.isWhole ? std::floor(control.maximum) : control.maximum);
    const std::size_t unnamed = values.size();
    for (const double named : numbersNamedIn(step.text)) {
        if (values.size() < unnamed + mostNamedStops)
            add(named);
    }
    stops.essential = values.size();

    // Each next stop halves the widest gap, so that any number of the first cover the slider.
    for (std::vector<RoundStop> rest = roundStopsOf(control); !rest.empty();) {
        const auto best =
            std::ranges::max_element(rest, {}, [&](const RoundStop& stop) { return gapAt(stop.value) * stop.weight; });
        add(best->value);
        rest.erase(best);
    }
    if (control.isWhole && range <= fewWholeIntervals)
        stops.essential = values.size();
    return stops;
}

std::string readingOfSlider(const Settings& settings, const LessonControl& control) {
    const std::optional<double> value = control.numberIn(settings);
    if (!value)
        return {};
    // A lesson's text quotes the parameter's own numbers, unless the control names a unit.
    const ParameterUnit unit = unitOfParameter(settings, control.parameter);
    const bool hasUnit = (unit.factor == 1 || !control.unit.empty()) && !unit.name.empty();
    return fmt::format("{}{:.10g}{}{}", *value < 0 ? "−" : "", std::abs(*value), hasUnit && unit.name != "°" ? " " : "",
                       hasUnit ? unit.name : "");
}

} // namespace

std::vector<ControlStops> stopsOfControls(const LessonStep& step) {
    std::vector<ControlStops> stops;
    stops.reserve(step.controls.size());
    for (const LessonControl& control : step.controls)
        stops.push_back(control.choices.empty() ? stopsOfSlider(step, control) : stopsOfList(step, control));
    return stops;
}

ControlledSettings settingsAtStops(const LessonStep& step, const std::vector<ControlStops>& stops,
                                   const StopIndices& indices) {
    ControlledSettings controlled{step.settings};
    Settings& settings = controlled.settings;
    // Lists go first, as one may replace the generator or the kernel that a slider adjusts.
    for (std::size_t i = 0; i < stops.size(); ++i) {
        const LessonControl& control = step.controls[i];
        if (stops[i].isList && indices[i] > 0)
            control.choose(settings, control.choices.at(static_cast<std::size_t>(stops[i].values[indices[i]])).second);
    }
    for (std::size_t i = 0; i < stops.size(); ++i) {
        const LessonControl& control = step.controls[i];
        const double value = stops[i].values[indices[i]];
        const bool isOverruled = stops[i].isList && choiceHeldBy(settings, control) != value;
        controlled.readings.push_back(stops[i].isList && !isOverruled ? titleOfStop(control, value) : "");
    }
    for (std::size_t i = 0; i < stops.size(); ++i) {
        const double value = stops[i].values[indices[i]];
        if (!stops[i].isList && step.controls[i].numberIn(settings).value_or(value) != value)
            step.controls[i].setNumber(settings, value);
    }
    // Read back, because a parameter may round what it is given.
    for (std::size_t i = 0; i < stops.size(); ++i) {
        if (!stops[i].isList)
            controlled.readings[i] = readingOfSlider(settings, step.controls[i]);
    }
    return controlled;
}

std::string titleOfStop(const LessonControl& control, double value) {
    return value < 0 ? "As at first" : control.choices.at(static_cast<std::size_t>(value)).first;
}

} // namespace fftx

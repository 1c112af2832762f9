#include "handout/ControlStops.h"

#include "documents/GeneratorUnits.h"
#include "settings/SettingFields.h"
#include "signal/Windows.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

constexpr double mostSliderIntervals = 80;
constexpr double fewWholeIntervals = 16;
constexpr std::size_t mostNamedStops = 8;
constexpr std::size_t mostEssentialRoundStops = 7;
constexpr std::size_t mostTellingStops = 6;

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

void addTellingStop(ControlStops& stops, std::size_t index) {
    if (index > 0 && index < stops.values.size() && stops.telling.size() < mostTellingStops &&
        std::ranges::count(stops.telling, index) == 0)
        stops.telling.push_back(index);
}

ControlStops stopsOfList(const LessonStep& step, const LessonControl& control) {
    ControlStops stops{.values = {choiceHeldBy(step.settings, control)}, .isList = true};
    for (Index choice = 0; choice < std::ssize(control.choices); ++choice) {
        if (static_cast<double>(choice) != stops.values.front())
            stops.values.push_back(static_cast<double>(choice));
    }
    stops.essential = stops.values.size();
    addTellingStop(stops, 1);
    for (std::size_t index = stops.values.size() - 1; index > 1; --index)
        addTellingStop(stops, index);
    return stops;
}

/// A setting does not state its unit, so there the label tells.
bool countsDegrees(const LessonStep& step, const LessonControl& control) {
    static const QRegularExpression angle(R"(phase|angle|degree|°)", QRegularExpression::CaseInsensitiveOption);
    const double range = control.maximum - control.minimum;
    return range >= 45 && range <= 1200 &&
           (unitOfParameter(step.settings, control.parameter).name == "°" ||
            QString::fromStdString(control.label + ' ' + control.setting).contains(angle));
}

/// Those that may be values of the slider: no exponent, index or part of a fraction, and angles only for an angle.
std::vector<double> numbersNamedIn(const std::string& text, bool isInDegrees) {
    static const QRegularExpression number(
        R"((\b[Tt]o |\b[Aa]t )?(?<![\w./])(-?\d++(?:\.\d++)?+(?:e-?\d++)?+)(?!/)(°| degrees)?)");
    QString plain;
    for (const LessonSpan& span : lessonSpans(text)) {
        const bool isScript = std::ranges::count(span.tags, "sub") + std::ranges::count(span.tags, "sup") > 0;
        plain += isScript ? " " : QString::fromStdString(span.text);
    }
    std::vector<double> numbers;
    for (const QRegularExpressionMatch& match : number.globalMatch(plain.replace(u'−', u'-'))) {
        const bool isAngle = match.capturedLength(3) > 0;
        if (!isInDegrees || isAngle || match.capturedLength(1) > 0)
            numbers.push_back(match.captured(2).toDouble());
    }
    return numbers;
}

/// Ever finer spacings of round numbers. The last gives up to about 80 stops.
std::vector<double> spacingsOf(const LessonControl& control, bool isInDegrees) {
    const double range = control.maximum - control.minimum;
    if (isInDegrees)
        return range <= 90    ? std::vector{90., 45., 15., 5., 1.}
               : range <= 400 ? std::vector{90., 45., 15., 5.}
                              : std::vector{180., 90., 45., 15.};
    const double finest = std::max(range / mostSliderIntervals, control.isWhole ? 1. : 0.);
    const double decade = std::pow(10, std::floor(std::log10(finest)));
    const double digit = finest / decade / (1 + 1e-9);
    const double last = digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10;
    std::vector<double> spacings;
    for (const double size : {500, 100, 50, 10, 5}) {
        if (size > last && std::fmod(size, last) == 0)
            spacings.push_back(size * decade);
    }
    spacings.push_back(last * decade);
    return spacings;
}

std::vector<double> multiplesAlong(const LessonControl& control, double spacing) {
    const double first = std::ceil(control.minimum / spacing - 1e-9);
    const double count = std::floor(control.maximum / spacing + 1e-9) - first + 1;
    std::vector<double> values;
    // Through text, so that three tenths is 0.3.
    for (int i = 0; i < count && i < 2 * mostSliderIntervals; ++i)
        values.push_back(QString::number((first + i) * spacing, 'g', 12).toDouble());
    return values;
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
    const std::size_t ownAndEnds = values.size();
    // Each next stop halves the widest gap, so that any number of the first cover the slider.
    const auto addSpread = [&](std::vector<double> rest) {
        while (!rest.empty()) {
            const auto best = std::ranges::max_element(rest, {}, gapAt);
            add(*best);
            rest.erase(best);
        }
    };
    const bool isInDegrees = countsDegrees(step, control);
    const std::vector<double> spacings = spacingsOf(control, isInDegrees);
    for (const double spacing : spacings) {
        if (std::vector<double> even = multiplesAlong(control, spacing); even.size() <= mostEssentialRoundStops)
            addSpread(std::move(even));
    }
    const std::size_t unnamed = values.size();
    std::vector<std::size_t> named;
    for (const double number : numbersNamedIn(step.text, isInDegrees)) {
        if (values.size() < unnamed + mostNamedStops)
            add(number);
        if (const auto found = std::ranges::find(values, number); found != values.end() && found != values.begin())
            named.push_back(static_cast<std::size_t>(found - values.begin()));
    }
    stops.essential = values.size();

    for (const double spacing : spacings) {
        // A count from 1 to thousands does most near its start, where even steps have nothing.
        for (const double count : {1, 2, 5, 10, 20, 50, 100, 200, 500}) {
            if (control.isWhole && control.minimum >= 0 && !isInDegrees && spacing == spacings.back() &&
                count < spacing)
                add(count);
        }
        addSpread(multiplesAlong(control, spacing));
    }

    addTellingStop(stops, named.empty() ? 0 : named.front());
    for (std::size_t end = 1; end < ownAndEnds; ++end)
        addTellingStop(stops, end);
    for (const std::size_t index : named)
        addTellingStop(stops, index);
    for (std::size_t index = ownAndEnds; index < values.size(); ++index)
        addTellingStop(stops, index);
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
    std::string name = unit.factor == 1 || !control.unit.empty() ? unit.name : "";
    static const QRegularExpression separators(R"([\s,()\[\]]+)");
    const QStringList words = QString::fromStdString(control.label).split(separators);
    if (name.empty() || words.contains(QString::fromStdString(name), Qt::CaseInsensitive) ||
        (name == "px" && words.contains("pixels", Qt::CaseInsensitive)))
        return numberOfStop(*value);
    if (std::abs(*value) == 1 && (name == "samples" || name == "cycles"))
        name.pop_back();
    if (name.starts_with("1/"))
        name.replace(0, 2, "per ");
    return numberOfStop(*value) + (name == "°" ? "" : " ") + name;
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

std::string numberOfStop(double value) {
    const QStringList parts = QString::number(std::abs(value), 'g', 10).split('e');
    QString text = parts.front();
    if (const int exponent = parts.size() > 1 ? parts.back().toInt() : 0; exponent < 0 && exponent >= -6) {
        text = "0." + QString(-exponent - 1, '0') + text.remove('.');
    } else if (exponent != 0) {
        text += exponent < 0 ? " × 10⁻" : " × 10";
        for (const QChar digit : QString::number(std::abs(exponent)))
            text += QStringView(u"⁰¹²³⁴⁵⁶⁷⁸⁹")[digit.digitValue()];
    }
    return (value < 0 ? "−" : "") + text.toStdString();
}

} // namespace fftx

// What a step's controls and its pin do to settings.
#include "core/Text.h"
#include "documents/GeneratorUnits.h"
#include "documents/Lesson.h"
#include "filter/KeptShare.h"
#include "settings/SettingFields.h"
#include "signal/Windows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

void setLessonSetting(Settings& settings, const SettingField& field, std::string_view text) {
    if (text == field.get(settings))
        return;
    if (text != field.get({})) {
        field.set(settings, text);
        return;
    }
    // Not every default can be parsed back: a shape or a precision, for two.
    SettingTexts others = settingsToTexts(settings);
    std::erase_if(others, [&](const auto& entry) { return entry.first == field.name; });
    settings = settingsFromTexts(others);
}

/// The start and the length of one of the numbers in a setting's text.
std::pair<std::size_t, std::size_t> placeOfLessonPart(const LessonControl& control, const std::string& text) {
    std::vector<std::pair<std::size_t, std::size_t>> places;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of(",;:", start), text.size());
        places.emplace_back(start, end - start);
        start = end + 1;
    }
    const auto index = control.part > 0 ? control.part - 1 : std::ssize(places) + control.part;
    if (index < 0 || index >= std::ssize(places))
        throw Error(ErrorCode::Usage, fmt::format("'{}' moves a number that its setting lacks.", control.label));
    return places[index];
}

/// The lengths of the transformed axes, where the settings alone tell them.
std::optional<Shape> lengthsInLesson(const Settings& settings) {
    const PrepareSettings& prepare = settings.prepare;
    if (prepare.pad.mode == PadMode::Lengths)
        return prepare.pad.lengths;
    if (!settings.source.path.empty() || !prepare.slice.empty() || prepare.segment > 0 ||
        prepare.pad.mode != PadMode::None || !settings.transform.axes.empty())
        return {};
    const SourceSettings& source = settings.source;
    return source.shape.empty() ? generatorInfo(source.generator.name).defaultShape : source.shape;
}

/// What stands in for a setting that is unset. None if only the data can tell.
std::optional<double> unsetLessonNumber(const LessonControl& control, const Settings& settings) {
    const std::string& name = control.setting;
    const bool isGenerated = settings.source.path.empty();
    if (name == "winding" || name == "range-low" || name == "range-high" || name == "length" ||
        name == "excerpt-length")
        return {};
    if (name == "rate" || name == "step")
        return isGenerated && settings.source.steps.empty() && !settings.source.rateHz ? std::optional(1.0)
                                                                                       : std::nullopt;
    if (name == "centre")
        return isGenerated ? std::optional(0.0) : std::nullopt;
    if (name == "overlap")
        return std::floor(static_cast<double>(settings.prepare.segment) / 2);
    // With no cut-off, everything passes.
    if (name == "lowpass")
        return control.maximum;
    if (name != "keep" && name != "stage" && name != "shape")
        return 0;

    const std::optional<Shape> lengths = lengthsInLesson(settings);
    if (!lengths || (name != "keep" && lengths->size() != 1))
        return {};
    Index points = 1;
    for (const Index length : *lengths)
        points *= length;
    if (name == "stage")
        return std::ceil(std::log2(static_cast<double>(points)));
    return static_cast<double>(name == "keep" ? defaultKeptCount(points) : points);
}

/// The setting's text, with any number that it leaves to a default spelt out.
std::string lessonSettingText(const std::string& name, const Settings& settings) {
    const WindowSpec& window = settings.prepare.window;
    if (const auto parameter = windowParameter(window.kind); name == "window" && parameter)
        return formatWindow({window.kind, window.parameter.value_or(parameter->defaultValue)});
    if (name == "kernel" && !settings.filter.kernel)
        return settingField(name).get({.filter = {.kernel = KernelSpec()}});
    return settingField(name).get(settings);
}

double lessonUnitFactor(const LessonControl& control, const Settings& settings) {
    if (control.unit.empty())
        return 1;
    const ParameterUnit unit = unitOfParameter(settings, control.parameter);
    if (unit.name != control.unit)
        throw Error(ErrorCode::Usage, fmt::format("'{}' does not count {} here.", control.label, control.unit));
    return unit.factor;
}

/// So that a frequency on a bin stays a whole number.
double withoutLessonDust(double value) {
    return parseNumber(fmt::format("{:.14g}", value));
}

/// Within a generator too, a parameter follows unless the pin gave it a value of its own.
void followParameters(SourceSettings& pin, const SourceSettings& written, const SourceSettings& moved) {
    const auto parametersOf = [&](const SourceSettings& source) {
        return source.generator.name.empty() ? std::vector<SignalParameter>()
                                             : signalParameters(source.generator, written.shape);
    };
    const auto start = parametersOf(written);
    const auto own = parametersOf(pin);
    for (const SignalParameter& now : parametersOf(moved)) {
        const auto before = std::ranges::find(start, now.key, &SignalParameter::key);
        const auto theirs = std::ranges::find(own, now.key, &SignalParameter::key);
        if (before != start.end() && theirs != own.end() && theirs->value == before->value &&
            now.value != before->value)
            setSignalParameter(pin.generator, written.shape, now.key, now.value);
    }
}

} // namespace

std::optional<double> LessonControl::numberIn(const Settings& settings) const {
    try {
        if (setting.empty()) {
            const auto parameters = signalParameters(settings.source.generator, settings.source.shape);
            const auto found = std::ranges::find(parameters, parameter, &SignalParameter::key);
            if (found == parameters.end())
                return {};
            return unit.empty() ? found->value : withoutLessonDust(found->value * lessonUnitFactor(*this, settings));
        }
        const std::string text = lessonSettingText(setting, settings);
        if (part != 0) {
            const auto [start, length] = placeOfLessonPart(*this, text);
            return parseNumber(text.substr(start, length));
        }
        // Failing that, the end that limits least.
        const bool isCeiling = setting == "range-high" || setting == "excerpt-length" || setting == "stage";
        if (text.empty() && prefix.empty())
            return unsetLessonNumber(*this, settings).value_or(isCeiling ? maximum : minimum);
        return text.starts_with(prefix) ? std::optional(parseNumber(text.substr(prefix.size()))) : std::nullopt;
    } catch (const Error&) {
        return {};
    }
}

void LessonControl::setNumber(Settings& settings, double value) const {
    value = isWhole ? std::round(value) + 0.0 : value;
    if (setting.empty()) {
        setSignalParameter(settings.source.generator, settings.source.shape, parameter,
                           unit.empty() ? value : withoutLessonDust(value / lessonUnitFactor(*this, settings)));
    } else if (part == 0) {
        settingField(setting).set(settings, fmt::format("{}{}", prefix, value));
    } else {
        std::string text = lessonSettingText(setting, settings);
        const auto [start, length] = placeOfLessonPart(*this, text);
        settingField(setting).set(settings, text.replace(start, length, fmt::format("{}", value)));
    }
}

void LessonControl::choose(Settings& settings, std::string_view value) const {
    setLessonSetting(settings, settingField(setting), value);
}

bool LessonControl::lacksStart(const Settings& settings) const {
    return choices.empty() && !setting.empty() && prefix.empty() && part == 0 &&
           lessonSettingText(setting, settings).empty() && !unsetLessonNumber(*this, settings);
}

void LessonControl::tryOn(const Settings& settings) const {
    Settings tried = settings;
    for (const auto& [title, value] : choices) {
        choose(tried, value);
        refuseCodeInLesson(tried);
    }
    if (!choices.empty())
        return;
    for (const double end : {minimum, maximum}) {
        tried = settings;
        setNumber(tried, end);
        refuseCodeInLesson(tried);
    }
}

Settings LessonStep::comparisonWith(Settings current) const {
    const Settings& other = pinned.value();
    const SourceSettings moved = current.source;
    const auto isHeld = [this](const std::string& name) { return std::ranges::count(held, name) > 0; };
    for (const SettingField& field : settingFields()) {
        if (const std::string text = field.get(other); text != field.get(settings) || isHeld(field.name))
            setLessonSetting(current, field, text);
    }
    const bool hasOwnGenerator = other.source.generator != settings.source.generator;
    // A file and a generator exclude each other, so a pin that names one has neither follow.
    if (hasOwnGenerator || other.source.path != settings.source.path || isHeld("generate") || isHeld("file")) {
        current.source.path = other.source.path;
        current.source.generator = other.source.generator;
    }
    if (hasOwnGenerator)
        followParameters(current.source, settings.source, moved);
    return current;
}

void refuseCodeInLesson(const Settings& settings) {
    if (settings.transform.hasCustomCode())
        throw Error(ErrorCode::BadData, "A lesson cannot hold custom device code.",
                    "Take the code out, or share it as a project, which asks before it runs any.");
}

void visitLessonPaths(Lesson& lesson, const std::function<void(std::string& path)>& visit) {
    const auto visitAll = [&](Settings& settings) {
        for (std::string* path : pathsIn(settings))
            visit(*path);
    };
    for (LessonStep& step : lesson.steps) {
        visitAll(step.settings);
        if (step.pinned)
            visitAll(*step.pinned);
        for (LessonControl& control : step.controls) {
            for (auto& [title, value] : control.choices) {
                Settings chosen;
                control.choose(chosen, value);
                visitAll(chosen);
                value = settingField(control.setting).get(chosen);
            }
        }
    }
}

} // namespace fftx

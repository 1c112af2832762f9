#include "documents/Lesson.h"

#include "core/Text.h"
#include "documents/Document.h"
#include "documents/Project.h"
#include "signal/Components.h"

#include <QRegularExpression>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace fftx {
namespace {

constexpr DocumentKind lessonKind{"lesson", 2, "Correct it in a text editor, and open it again.", 4 << 20};
constexpr std::size_t mostLessonControls = 3;

/// A misspelt key would otherwise be passed over in silence.
void requireKeysAmong(const DocumentJson& object, std::initializer_list<std::string_view> known) {
    if (!object.is_object())
        throw lessonKind.damaged("a step or a control is not in braces.");
    for (const auto& entry : object.items()) {
        if (std::ranges::count(known, entry.key()) == 0)
            throw lessonKind.damaged(fmt::format("'{}' is none of {}.", entry.key(), fmt::join(known, ", ")));
    }
}

/// A member of the same JSON type as `fallback`, which stands in if it is absent.
DocumentJson lessonMember(const DocumentJson& object, const char* key, const DocumentJson& fallback) {
    DocumentJson value = object.value(key, fallback);
    if (std::string_view(value.type_name()) != fallback.type_name())
        throw lessonKind.damaged(fmt::format("'{}' must be a JSON {}.", key, fallback.type_name()));
    return value;
}

std::string lessonText(const DocumentJson& object, const char* key, bool isRequired = false) {
    auto text = lessonMember(object, key, "").get<std::string>();
    if (isRequired && text.empty())
        throw lessonKind.damaged(fmt::format("'{}' is missing.", key));
    return text;
}

/// `base` with the changes under `key`, where null takes a setting away.
DocumentJson withLessonChanges(DocumentJson base, const DocumentJson& object, const char* key) {
    base.merge_patch(lessonMember(object, key, DocumentJson::object()));
    return base;
}

void refuseCodeInLesson(const Settings& settings) {
    if (settings.transform.hasCustomCode())
        throw Error(ErrorCode::BadData, "A lesson cannot hold custom device code.",
                    "Share that as a project, which asks before it runs the code.");
}

Settings parseLessonSettings(const DocumentJson& json, const std::string& filePath) {
    Settings settings = lessonKind.parseSettings(json);
    refuseCodeInLesson(settings);
    resolvePaths(settings, filePath);
    settings.view.isPlain = settings.view.isPlain || !json.contains("plain");
    return settings;
}

/// Uses the control on a copy of the step's settings, so that a mistake shows now and not in front of a class. Choices
/// get the spelling that the setting gives back.
void tryLessonControl(LessonControl& control, Settings settings) {
    for (auto& [title, value] : control.choices) {
        const SettingField& field = settingField(control.setting);
        field.set(settings, value);
        value = field.get(settings);
        refuseCodeInLesson(settings);
    }
    if (!control.choices.empty())
        return;
    if (!(control.minimum < control.maximum))
        throw lessonKind.damaged(fmt::format("'{}' needs choices, or a min below its max.", control.label));
    for (const double end : {control.minimum, control.maximum})
        control.setNumber(settings, end);
    refuseCodeInLesson(settings);
}

LessonControl parseLessonControl(const DocumentJson& json) {
    requireKeysAmong(json, {"label", "setting", "parameter", "choices", "min", "max", "whole", "prefix"});
    LessonControl control{lessonText(json, "label", true), lessonText(json, "setting"), lessonText(json, "parameter")};
    if (control.setting.empty() == control.parameter.empty())
        throw lessonKind.damaged(fmt::format("'{}' must name either a setting or a parameter.", control.label));
    if (control.setting.starts_with("remote"))
        throw Error(ErrorCode::BadData, "A lesson cannot choose a host.", "It runs on the one that its reader chose.");
    const DocumentJson choices = lessonMember(json, "choices", DocumentJson::object());
    for (const auto& choice : choices.items())
        control.choices.emplace_back(choice.key(), textOfScalar(choice.value()));
    control.minimum = lessonMember(json, "min", 0).get<double>();
    control.maximum = lessonMember(json, "max", 0).get<double>();
    control.isWhole = lessonMember(json, "whole", false).get<bool>();
    control.prefix = lessonText(json, "prefix");
    return control;
}

LessonStep parseLessonStep(const DocumentJson& json, const DocumentJson& shared, const std::string& filePath) {
    requireKeysAmong(json, {"text", "settings", "pin", "controls", "page", "measurements"});
    const DocumentJson own = withLessonChanges(shared, json, "settings");
    LessonStep step{lessonText(json, "text", true), parseLessonSettings(own, filePath)};
    if (json.contains("pin"))
        step.pinned = parseLessonSettings(withLessonChanges(own, json, "pin"), filePath);
    for (const DocumentJson& control : lessonMember(json, "controls", DocumentJson::array())) {
        if (step.controls.size() == mostLessonControls)
            throw lessonKind.damaged(fmt::format("it has more than {} controls.", mostLessonControls));
        step.controls.push_back(parseLessonControl(control));
        tryLessonControl(step.controls.back(), step.settings);
    }
    step.page = lessonText(json, "page");
    step.showsMeasurements = lessonMember(json, "measurements", false).get<bool>();
    return step;
}

} // namespace

std::optional<double> LessonControl::numberIn(const Settings& settings) const {
    try {
        if (!setting.empty()) {
            const std::string text = settingField(setting).get(settings);
            if (text.empty() && prefix.empty())
                return 0;
            return text.starts_with(prefix) ? std::optional(parseNumber(text.substr(prefix.size()))) : std::nullopt;
        }
        const auto parameters = signalParameters(settings.source.generator, settings.source.shape);
        const auto found = std::ranges::find(parameters, parameter, &SignalParameter::key);
        return found == parameters.end() ? std::nullopt : std::optional(found->value);
    } catch (const Error&) {
        return std::nullopt;
    }
}

void LessonControl::setNumber(Settings& settings, double value) const {
    value = isWhole ? std::round(value) : value;
    if (setting.empty())
        setSignalParameter(settings.source.generator, settings.source.shape, parameter, value);
    else
        settingField(setting).set(settings, fmt::format("{}{}", prefix, value));
}

Settings LessonStep::comparisonWith(Settings current) const {
    const Settings& other = pinned.value();
    const GeneratorSpec moved = current.source.generator;
    for (const SettingField& field : settingFields()) {
        if (const std::string text = field.get(other); text != field.get(settings))
            field.set(current, text);
    }
    if (other.source.generator == settings.source.generator || moved.name.empty())
        return current;
    // Within the generator too, a parameter follows unless the pin gave it a value of its own.
    const auto parametersOf = [&](const GeneratorSpec& spec) { return signalParameters(spec, settings.source.shape); };
    const auto written = parametersOf(settings.source.generator);
    const auto own = parametersOf(other.source.generator);
    for (const SignalParameter& now : parametersOf(moved)) {
        const auto before = std::ranges::find(written, now.key, &SignalParameter::key);
        const auto theirs = std::ranges::find(own, now.key, &SignalParameter::key);
        if (before != written.end() && theirs != own.end() && theirs->value == before->value &&
            now.value != before->value)
            setSignalParameter(current.source.generator, current.source.shape, now.key, now.value);
    }
    return current;
}

std::string lessonHtml(std::string_view text) {
    static const QRegularExpression markup("&lt;(/?(?:b|i|sub|sup))&gt;|&amp;(lt;|amp;)");
    const QString escaped = QString::fromUtf8(text).toHtmlEscaped();
    QString html;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : markup.globalMatch(escaped)) {
        html += escaped.mid(done, match.capturedStart() - done);
        html += match.captured(1).isEmpty() ? '&' + match.captured(2) : '<' + match.captured(1) + '>';
        done = match.capturedEnd();
    }
    return (html + escaped.mid(done)).toStdString();
}

bool hasLessonEnding(const std::string& path) {
    return lowercase(path).ends_with(lessonEnding);
}

Lesson parseLesson(std::string_view text, const std::string& filePath) {
    const DocumentJson json = lessonKind.parse(text);
    requireKeysAmong(json, {"format", "version", "title", "chapter", "settings", "steps"});
    Lesson lesson{lessonText(json, "title", true)};
    lesson.chapter = lessonText(json, "chapter");
    const DocumentJson shared = lessonMember(json, "settings", DocumentJson::object());
    for (const DocumentJson& step : lessonMember(json, "steps", DocumentJson::array())) {
        try {
            lesson.steps.push_back(parseLessonStep(step, shared, filePath));
        } catch (const Error& error) {
            throw Error(ErrorCode::BadData, fmt::format("Step {}: {}", lesson.steps.size() + 1, error.problem()),
                        error.advice());
        }
    }
    if (lesson.steps.empty())
        throw lessonKind.damaged("it has no steps.");
    return lesson;
}

Lesson readLesson(const std::string& path) {
    return parseLesson(lessonKind.readText(path), path);
}

} // namespace fftx

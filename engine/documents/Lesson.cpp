#include "documents/Lesson.h"

#include "core/Text.h"
#include "documents/Document.h"
#include "documents/Project.h"
#include "formats/Save.h"

#include <QIODevice>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace fftx {
namespace {

constexpr DocumentKind lessonKind{"lesson", lessonVersion, "Correct it in a text editor, and open it again.", 4 << 20};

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

Settings parseLessonSettings(const DocumentJson& json) {
    Settings settings = lessonKind.parseSettings(json);
    settings.view.isPlain = settings.view.isPlain || !json.contains("plain");
    return settings;
}

LessonControl parseLessonControl(const DocumentJson& json) {
    requireKeysAmong(json,
                     {"label", "setting", "parameter", "choices", "min", "max", "whole", "prefix", "part", "unit"});
    LessonControl control{lessonText(json, "label", true), lessonText(json, "setting"), lessonText(json, "parameter")};
    if (control.setting.empty() == control.parameter.empty())
        throw lessonKind.damaged(fmt::format("'{}' must name either a setting or a parameter.", control.label));
    if (control.setting.starts_with("remote"))
        throw Error(ErrorCode::BadData, "A lesson cannot choose a host.", "It runs on the one that its reader chose.");
    const DocumentJson choices = lessonMember(json, "choices", DocumentJson::object());
    for (const auto& choice : choices.items()) {
        // Choices get the spelling that the setting gives back.
        Settings chosen;
        control.choose(chosen, textOfScalar(choice.value()));
        control.choices.emplace_back(choice.key(), settingField(control.setting).get(chosen));
    }
    if (control.choices.empty()) {
        control.minimum = lessonMember(json, "min", 0).get<double>();
        control.maximum = lessonMember(json, "max", 0).get<double>();
        if (!(control.minimum < control.maximum))
            throw lessonKind.damaged(fmt::format("'{}' needs choices, or a min below its max.", control.label));
    }
    control.isWhole = lessonMember(json, "whole", false).get<bool>();
    control.prefix = lessonText(json, "prefix");
    control.part = static_cast<int>(std::clamp(lessonMember(json, "part", 0).get<double>(), -1e6, 1e6));
    control.unit = lessonText(json, "unit");
    return control;
}

bool isLessonPage(std::string_view page) {
    constexpr auto pages = nameList("", "explore", "filter", "filter:result", "devices", "benchmark");
    // The sweeps lie in a higher layer; a test keeps the two lists alike.
    constexpr auto sweeps =
        nameList("current", "sizes", "batches", "layouts", "volumes", "accuracy", "scaling", "peers", "random");
    constexpr std::string_view ofSweep = "benchmark:";
    return page.starts_with(ofSweep) ? std::ranges::count(sweeps, page.substr(ofSweep.size())) > 0
                                     : std::ranges::count(pages, page) > 0;
}

/// Version 1 had no markup, and passed over a page that it did not know. Its pins stayed behind, so one that starts as
/// its step does was there to show what the controls change.
void upgradeLessonStep(LessonStep& step) {
    step.text = lessonMarkup({{step.text}});
    const auto isMoved = [&](const SettingField& field) {
        return std::ranges::any_of(step.controls, [&](const LessonControl& control) {
            return field.name == (control.setting.empty() ? "generate" : control.setting);
        });
    };
    if (step.pinned == step.settings) {
        step.held.clear();
        for (const SettingField& field : settingFields()) {
            if (isMoved(field))
                step.held.push_back(field.name);
        }
    }
    if (!isLessonPage(step.page))
        step.page = step.page.substr(0, step.page.find(':'));
    if (!isLessonPage(step.page))
        step.page.clear();
}

void readLessonPin(LessonStep& step, const DocumentJson& json, const DocumentJson& own) {
    step.pinned = parseLessonSettings(withLessonChanges(own, json, "pin"));
    for (const SettingField& field : settingFields()) {
        if (json["pin"].contains(field.name) && field.get(*step.pinned) == field.get(step.settings))
            step.held.push_back(field.name);
    }
}

LessonStep parseLessonStep(const DocumentJson& json, const DocumentJson& shared, bool isVersion1) {
    requireKeysAmong(json, {"text", "settings", "pin", "controls", "page", "measurements"});
    const DocumentJson own = withLessonChanges(shared, json, "settings");
    LessonStep step{lessonText(json, "text", !json.contains("text")), parseLessonSettings(own)};
    if (json.contains("pin"))
        readLessonPin(step, json, own);
    for (const DocumentJson& control : lessonMember(json, "controls", DocumentJson::array())) {
        if (step.controls.size() == mostLessonControls)
            throw lessonKind.damaged(fmt::format("it has more than {} controls.", mostLessonControls));
        step.controls.push_back(parseLessonControl(control));
    }
    step.page = lessonText(json, "page");
    step.showsMeasurements = lessonMember(json, "measurements", false).get<bool>();
    if (isVersion1)
        upgradeLessonStep(step);
    return step;
}

void checkLessonStep(const LessonStep& step) {
    refuseCodeInLesson(step.settings);
    if (step.pinned)
        refuseCodeInLesson(*step.pinned);
    for (const LessonControl& control : step.controls)
        control.tryOn(step.settings);
    if (!isLessonPage(step.page))
        throw Error(ErrorCode::BadData, fmt::format("There is no page '{}'.", step.page),
                    "Use explore, filter, filter:result, devices, benchmark, or a sweep such as benchmark:sizes.");
}

} // namespace

bool hasLessonEnding(const std::string& path) {
    return lowercase(path).ends_with(lessonEnding);
}

Lesson parseLesson(std::string_view text, const std::string& filePath) {
    const DocumentJson json = lessonKind.parse(text);
    requireKeysAmong(json, {"format", "version", "title", "chapter", "settings", "steps"});
    Lesson lesson{lessonText(json, "title", true)};
    lesson.chapter = lessonText(json, "chapter");
    const DocumentJson shared = lessonMember(json, "settings", DocumentJson::object());
    const auto resolve = [&](std::string& path) {
        Settings holder{.source = {.path = path}};
        resolvePaths(holder, filePath);
        path = holder.source.path;
    };
    for (const DocumentJson& step : lessonMember(json, "steps", DocumentJson::array())) {
        try {
            Lesson one{.steps = {parseLessonStep(step, shared, json["version"] == 1)}};
            visitLessonPaths(one, resolve);
            checkLessonStep(one.steps.front());
            lesson.steps.push_back(std::move(one.steps.front()));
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

Lesson saveLesson(const std::string& path, const Lesson& lesson) {
    const std::string text = formatLesson(lesson, path);
    Lesson stored;
    try {
        lessonKind.requireReadableSize(std::ssize(text));
        stored = parseLesson(text, path);
    } catch (const Error& error) {
        throw Error(error.code(), "The lesson was not saved, as it would not open again. " + error.problem());
    }
    writeAtomically(path, [&](QIODevice& file) { file.write(text.data(), std::ssize(text)); });
    return stored;
}

} // namespace fftx

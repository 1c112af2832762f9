#include "documents/Document.h"
#include "documents/Lesson.h"
#include "formats/Paths.h"
#include "settings/HostName.h"

#include <QDir>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// Numbers and switches go without quotes, where that gives the same text back.
DocumentJson lessonScalar(const std::string& text) {
    if (text == "true" || text == "false" || text.find_first_not_of("-.0123456789") == std::string::npos) {
        DocumentJson bare = DocumentJson::parse(text, nullptr, false);
        if (!bare.is_discarded() && bare.dump() == text)
            return bare;
    }
    return text;
}

DocumentJson lessonNumber(double value) {
    return value == std::round(value) && std::abs(value) < 1e15 ? DocumentJson(std::llround(value))
                                                                : DocumentJson(value);
}

DocumentJson lessonSettingsJson(Settings settings) {
    settings.device = withoutHost(settings.device);
    DocumentJson json = DocumentJson::object();
    for (const auto& [name, text] : settingsToTexts(settings))
        json[name] = lessonScalar(text);
    // In a lesson this one is on unless it is said to be off.
    json.erase("plain");
    if (!settings.view.isPlain)
        json["plain"] = false;
    return json;
}

/// What turns `base` into `wanted`, where null takes a setting away. It names those that are `held` in any case.
DocumentJson lessonChanges(const DocumentJson& base, const DocumentJson& wanted, const std::vector<std::string>& held) {
    DocumentJson changes = DocumentJson::object();
    for (const SettingField& field : settingFields()) {
        const DocumentJson value = wanted.value(field.name, DocumentJson());
        if (value != base.value(field.name, DocumentJson()) || std::ranges::count(held, field.name) > 0)
            changes[field.name] = value;
    }
    return changes;
}

DocumentJson lessonControlJson(const LessonControl& control) {
    DocumentJson json{{"label", control.label}};
    for (const auto& [key, text] : {std::pair{"setting", control.setting},
                                    {"parameter", control.parameter},
                                    {"prefix", control.prefix},
                                    {"unit", control.unit}}) {
        if (!text.empty())
            json[key] = text;
    }
    if (control.part != 0)
        json["part"] = control.part;
    for (const auto& [title, value] : control.choices)
        json["choices"][title] = lessonScalar(value);
    if (control.choices.empty()) {
        json["min"] = lessonNumber(control.minimum);
        json["max"] = lessonNumber(control.maximum);
    }
    if (control.isWhole)
        json["whole"] = true;
    return json;
}

DocumentJson lessonStepJson(const LessonStep& step, const DocumentJson& shared) {
    DocumentJson json{{"text", step.text}};
    if (!step.page.empty())
        json["page"] = step.page;
    const DocumentJson own = lessonSettingsJson(step.settings);
    if (own != shared)
        json["settings"] = lessonChanges(shared, own, {});
    if (step.pinned)
        json["pin"] = lessonChanges(own, lessonSettingsJson(*step.pinned), step.held);
    for (const LessonControl& control : step.controls)
        json["controls"].push_back(lessonControlJson(control));
    if (step.showsMeasurements)
        json["measurements"] = true;
    return json;
}

DocumentJson settingsOfEveryStep(const std::vector<LessonStep>& steps) {
    DocumentJson shared = steps.empty() ? DocumentJson::object() : lessonSettingsJson(steps.front().settings);
    for (const LessonStep& step : steps) {
        const DocumentJson changes = lessonChanges(shared, lessonSettingsJson(step.settings), {});
        for (const auto& change : changes.items())
            shared.erase(change.key());
    }
    return shared;
}

} // namespace

std::string formatLesson(Lesson lesson, const std::string& filePath) {
    const QDir folder = QFileInfo(pathToText(absolutePathOf(filePath))).dir();
    for (const LessonStep& step : lesson.steps) {
        refuseCodeInLesson(step.settings);
        refuseCodeInLesson(step.pinned.value_or(step.settings));
    }
    visitLessonPaths(lesson, [&](std::string& path) {
        path = folder.relativeFilePath(pathToText(absolutePathOf(path))).toStdString();
    });

    DocumentJson json{{"format", "fft-explorer lesson"}, {"version", lessonVersion}, {"title", lesson.title}};
    if (!lesson.chapter.empty())
        json["chapter"] = lesson.chapter;
    const DocumentJson shared = settingsOfEveryStep(lesson.steps);
    json["settings"] = shared;
    for (const LessonStep& step : lesson.steps)
        json["steps"].push_back(lessonStepJson(step, shared));
    // Not in ASCII, as people read and edit these texts.
    return json.dump(2, ' ', false, DocumentJson::error_handler_t::replace) + '\n';
}

} // namespace fftx

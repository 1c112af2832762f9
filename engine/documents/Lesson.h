#pragma once

#include "settings/Settings.h"

#include <functional>

namespace fftx {

/// Something to try: a list if it has choices, else a slider.
struct LessonControl {
    std::string label;
    /// A row of settingFields(). Empty if `parameter` names one of the generator's.
    std::string setting;
    std::string parameter;
    /// Titles, and the setting's text for each.
    std::vector<std::pair<std::string, std::string>> choices;
    double minimum = 0;
    double maximum = 1;
    bool isWhole = false;
    /// What comes before a slider's number in the setting's text, such as "gaussian:".
    std::string prefix;
    /// Which of a setting's several numbers a slider moves: 1 is the first, and -1 the last. Zero if it has only one.
    int part = 0;
    /// What a parameter's slider counts, as unitOfParameter() names it. Empty takes the parameter's own numbers.
    std::string unit;

    /// The number in effect. Unset if the settings no longer hold such a number.
    std::optional<double> numberIn(const Settings& settings) const;
    void setNumber(Settings& settings, double value) const;
    /// Takes the text of one of the choices.
    void choose(Settings& settings, std::string_view value) const;
    /// Whether a slider's setting is unset, and only the data could tell what stands in for it.
    bool lacksStart(const Settings& settings) const;
    /// Uses the control on these settings, so that a mistake is thrown now and not in front of a class.
    void tryOn(const Settings& settings) const;

    bool operator==(const LessonControl&) const = default;
};

inline constexpr std::size_t mostLessonControls = 3;

struct LessonStep {
    /// For lessonHtml().
    std::string text;
    Settings settings;
    /// Run first, and pinned for comparison.
    std::optional<Settings> pinned;
    std::vector<LessonControl> controls;
    /// The window's page; empty is the first.
    std::string page;
    /// The step is about time or error, so the result strip stays while presenting and a pin waits for its timing.
    bool showsMeasurements = false;
    /// Settings in which the pin starts as the step does, and yet does not follow it. In the order of settingFields().
    std::vector<std::string> held;

    /// What to compare `current` with, once controls have moved it on from `settings`. The step must have a pin.
    Settings comparisonWith(Settings current) const;

    bool operator==(const LessonStep&) const = default;
};

struct Lesson {
    std::string title;
    std::vector<LessonStep> steps;
    /// The part of a course that it belongs to, if any.
    std::string chapter;

    bool operator==(const Lesson&) const = default;
};

/// A stretch of a step's text, and the tags that it lies within, outermost first: "b", "i", "sub" or "sup".
struct LessonSpan {
    std::string text;
    std::vector<std::string> tags;
};

/// A step's text may hold <b>, <i>, <sub> and <sup>, and "&lt;", "&gt;" and "&amp;". All else is text.
std::vector<LessonSpan> lessonSpans(std::string_view text);
std::string lessonMarkup(const std::vector<LessonSpan>& spans);
/// With those tags, balanced, and <br>. It has no attribute, so it can load nothing.
std::string lessonHtml(std::string_view text);
/// For where there is no formatting: "x_n", "e^(2πi)".
std::string lessonPlainText(std::string_view text);

inline constexpr int lessonVersion = 2;
inline constexpr std::string_view lessonEnding = ".fftlesson";
bool hasLessonEnding(const std::string& path);

void refuseCodeInLesson(const Settings& settings);
/// Every file name that the steps, their pins and their lists hold.
void visitLessonPaths(Lesson& lesson, const std::function<void(std::string& path)>& visit);

/// Both throw ErrorCode::BadData, naming the step. Paths in a lesson are relative to its own.
Lesson parseLesson(std::string_view text, const std::string& filePath);
Lesson readLesson(const std::string& path);

/// The text of a file at `filePath`. It names no host.
std::string formatLesson(Lesson lesson, const std::string& filePath);
/// Returns the lesson as that file gives it. One that could not be opened again is not written.
Lesson saveLesson(const std::string& path, const Lesson& lesson);

} // namespace fftx

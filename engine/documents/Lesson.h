#pragma once

#include "settings/Settings.h"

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

    /// Unset if the settings no longer hold such a number.
    std::optional<double> numberIn(const Settings& settings) const;
    void setNumber(Settings& settings, double value) const;
};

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

    /// What to compare `current` with, once controls have moved it on from `settings`. The step must have a pin.
    Settings comparisonWith(Settings current) const;
};

struct Lesson {
    std::string title;
    std::vector<LessonStep> steps;
    /// The part of a course that it belongs to, if any.
    std::string chapter;
};

/// A step's text may hold <b>, <i>, <sub> and <sup>, and "&lt;" and "&amp;". All else is text, and stays so in HTML.
std::string lessonHtml(std::string_view text);

inline constexpr std::string_view lessonEnding = ".fftlesson";
bool hasLessonEnding(const std::string& path);

/// Both throw ErrorCode::BadData, naming the step. Paths in a lesson are relative to its own.
Lesson parseLesson(std::string_view text, const std::string& filePath);
Lesson readLesson(const std::string& path);

} // namespace fftx

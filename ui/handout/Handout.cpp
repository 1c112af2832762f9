#include "handout/Handout.h"

#include "core/Text.h"
#include "formats/OutputChecks.h"
#include "formats/Save.h"
#include "handout/HandoutFormats.h"
#include "lessons/BuiltInLessons.h"

#include <QIODevice>
#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

constexpr std::size_t mostHandoutSteps = 100;
constexpr std::size_t mostHandoutChoices = 40;
constexpr std::size_t longestHandoutText = 4000;
constexpr std::size_t longestHandoutName = 300;

void requireHandoutLimit(std::size_t size, std::size_t limit, const char* what) {
    if (size > limit)
        throw Error(ErrorCode::TooLarge, fmt::format("A handout takes at most {} {}, not {}.", limit, what, size),
                    "Shorten the lesson, or divide it.");
}

std::vector<std::string> filesOfLesson(const Lesson& lesson) {
    std::vector<std::string> files;
    for (const LessonStep& step : lesson.steps) {
        std::ranges::copy(filesIn(step.settings), std::back_inserter(files));
        std::ranges::copy(filesIn(step.pinned.value_or(Settings())), std::back_inserter(files));
    }
    return files;
}

} // namespace

CourseWords courseWordsOf(const Lesson& lesson) {
    const std::vector<Lesson>& course = builtInLessons();
    const auto found = std::ranges::find(course, lesson);
    if (found == course.end())
        return {lesson.title, lesson.chapter};
    const auto number = found - course.begin() + 1;
    return {fmt::format("Lesson {}: {}", number, lesson.title), fmt::format("Lesson {} · {}", number, lesson.chapter),
            found + 1 == course.end() ? "" : fmt::format("Next is lesson {}: {}", number + 1, found[1].title)};
}

void checkHandoutRequest(const std::string& path, const Lesson& lesson) {
    const std::string name = lowercase(path);
    if (!name.ends_with(".html") && !name.ends_with(".htm") && !name.ends_with(".pdf"))
        throw Error(ErrorCode::Usage, fmt::format("'{}' does not name a kind of handout.", path),
                    "End it in .html or .pdf.");
    requireHandoutLimit(lesson.steps.size(), mostHandoutSteps, "steps");
    requireHandoutLimit(std::max(lesson.title.size(), lesson.chapter.size()), longestHandoutName, "bytes in a title");
    for (const LessonStep& step : lesson.steps) {
        requireHandoutLimit(step.text.size(), longestHandoutText, "bytes in a step's text");
        for (const LessonControl& control : step.controls) {
            requireHandoutLimit(control.label.size(), longestHandoutName, "bytes in a label");
            requireHandoutLimit(control.choices.size(), mostHandoutChoices, "choices in a list");
            for (const auto& choice : control.choices)
                requireHandoutLimit(choice.first.size(), longestHandoutName, "bytes in a choice");
        }
    }
}

HandoutReport saveHandout(const std::string& path, const Lesson& lesson, const HandoutMeans& means) {
    checkHandoutRequest(path, lesson);
    const ProtectedInputs data(filesOfLesson(lesson));
    checkOutputs({path});
    HandoutReport report;
    const QByteArray bytes = (lowercase(path).ends_with(".pdf") ? pdfHandout : htmlHandout)(lesson, means, report);
    means.progress.throwIfCancelled();
    writeAtomically(path, [&](QIODevice& file) { file.write(bytes); });
    report.bytes = bytes.size();
    return report;
}

} // namespace fftx

#include "Commands.h"
#include "LongWork.h"
#include "core/Text.h"
#include "handout/Handout.h"
#include "lessons/BuiltInLessons.h"
#include "worker/WorkerPipeline.h"

#include <algorithm>
#include <filesystem>
#include <numeric>

namespace fftx {
namespace {

int listLessons(const Invocation& invocation) {
    if (!invocation.operands.empty() || invocation.has("output"))
        throw Error(ErrorCode::Usage, "--list takes no lesson and writes no file.");
    Json lessons = Json::array();
    std::string chapter;
    for (const Lesson& lesson : builtInLessons()) {
        lessons.push_back({{"number", lessons.size() + 1},
                           {"title", lesson.title},
                           {"chapter", lesson.chapter},
                           {"steps", lesson.steps.size()}});
        if (invocation.json)
            continue;
        if (std::exchange(chapter, lesson.chapter) != lesson.chapter)
            printLine(chapter);
        printLine("{:>4}  {}", lessons.size(), lesson.title);
    }
    if (invocation.json)
        printJson({{"lessons", lessons}});
    return ExitDone;
}

/// A file, or else a built-in lesson by its number, its title or the start of that.
Lesson lessonNamed(const std::string& name) {
    std::error_code ignored;
    if (hasLessonEnding(name) || std::filesystem::is_regular_file(name, ignored))
        return readLesson(name);
    std::vector<const Lesson*> begun;
    int number = 0;
    for (const Lesson& lesson : builtInLessons()) {
        ++number;
        if (name == std::to_string(number) || name == fmt::format("{:02}", number) ||
            lowercase(name) == lowercase(lesson.title))
            return lesson;
        if (lowercase(lesson.title).starts_with(lowercase(name)))
            begun.push_back(&lesson);
    }
    if (begun.size() != 1)
        throw Error(ErrorCode::Usage,
                    begun.empty() ? fmt::format("'{}' is neither a file nor a built-in lesson.", name)
                                  : fmt::format("{} built-in lessons begin with '{}'.", begun.size(), name),
                    "See: fft-explorer lesson --list");
    return *begun.front();
}

int runLesson(const Invocation& invocation) {
    if (invocation.has("list"))
        return listLessons(invocation);
    const std::string path = invocation.option("output");
    if (invocation.operands.empty() || path.empty())
        throw Error(ErrorCode::Usage, "lesson needs a lesson, and a file to write.",
                    "Use: fft-explorer lesson FILE -o handout.html, or --list for the built-in ones.");
    const Lesson lesson = lessonNamed(invocation.operands.front());
    const HandoutReport report = [&] {
        LongWork work;
        return saveHandout(path, lesson, {*makeWorkerPipeline(), invocation.settings.device, work.progress()});
    }();
    printWarnings(report.warnings);
    if (invocation.json)
        printJson({{"title", lesson.title},
                   {"steps", lesson.steps.size()},
                   {"frames", report.frames},
                   {"bytes", report.bytes},
                   {"warnings", report.warnings},
                   {"output", path}});
    else
        printLine("{}: {} pictures, {}", path, std::reduce(report.frames.begin(), report.frames.end()),
                  formatBytes(static_cast<double>(report.bytes)));
    return ExitDone;
}

} // namespace

Command lessonCommand() {
    return {.name = "lesson",
            .summary = "Save a lesson file, or a built-in lesson by number or title, as a handout",
            .operands = Operands::Word,
            .settingGroups = {SettingGroup::Device},
            .options = {{"output", "FILE", "A .html page with working sliders, or a .pdf with a step to a page", 'o'},
                        {"list", "", "List the built-in lessons"}},
            .qtMode = QtMode::Offscreen,
            .run = runLesson};
}

} // namespace fftx

#include "documents/LessonData.h"

#include "formats/FileFormat.h"
#include "formats/OutputChecks.h"
#include "formats/Paths.h"
#include "formats/Save.h"

#include <QIODevice>

#include <algorithm>
#include <filesystem>

namespace fftx {
namespace {

void copyLessonFile(const std::string& from, const std::string& to) {
    const InputFile original(from);
    writeAtomically(to, [&](QIODevice& copy) {
        constexpr qint64 blockBytes = 1 << 20;
        for (qint64 left = original.device().size(); left > 0;) {
            const QByteArray block = original.device().read(std::min(left, blockBytes));
            if (block.isEmpty())
                throw notWritten(to, "its original cannot be read");
            copy.write(block);
            left -= block.size();
        }
    });
}

} // namespace

std::vector<std::string> filesOutsideLesson(Lesson lesson, const std::string& lessonPath) {
    const std::filesystem::path folder = std::filesystem::path(absolutePathOf(lessonPath)).parent_path();
    std::vector<std::string> outside;
    visitLessonPaths(lesson, [&](std::string& path) {
        const bool isOutside =
            std::filesystem::path(absolutePathOf(path)).lexically_relative(folder).string().starts_with("../");
        if (isOutside && std::ranges::count(outside, path) == 0)
            outside.push_back(path);
    });
    return outside;
}

std::map<std::string, std::string> copyBesideLesson(const std::vector<std::string>& files,
                                                    const std::string& lessonPath) {
    namespace fs = std::filesystem;
    const fs::path home = fs::path(absolutePathOf(lessonPath)).replace_extension().string() + "-data";
    std::map<std::string, std::string> copies;
    for (const std::string& file : files) {
        std::error_code failure;
        std::vector<std::string> group = companionFiles(file);
        std::erase_if(group, [&](const std::string& other) { return other == file || !fs::exists(other, failure); });
        group.push_back(file);
        // The files of one recording find each other by name, so they change their folder and never their names.
        fs::path folder = home;
        const auto placeOf = [&](const std::string& path) { return folder / fs::path(path).filename(); };
        const auto isTaken = [&](const std::string& path) { return fs::exists(placeOf(path), failure); };
        for (int number = 2; std::ranges::any_of(group, isTaken); ++number)
            folder = home / std::to_string(number);
        if (fs::create_directories(folder, failure); failure)
            throw notWritten(folder.string(), writeFailureText(failure.value()));
        for (const std::string& member : group)
            copyLessonFile(member, placeOf(member).string());
        copies[file] = placeOf(file).string();
    }
    return copies;
}

} // namespace fftx

#pragma once

#include "documents/Lesson.h"

#include <map>

// The data files that must travel with a lesson.
namespace fftx {

/// Those that lie neither in the folder of `lessonPath` nor below it, each once.
std::vector<std::string> filesOutsideLesson(Lesson lesson, const std::string& lessonPath);

/// Copies the files, with those that they draw on, into a folder beside the lesson and replaces none that is there.
/// Returns the path of each one's copy. Throws ErrorCode::Output.
std::map<std::string, std::string> copyBesideLesson(const std::vector<std::string>& files,
                                                    const std::string& lessonPath);

} // namespace fftx

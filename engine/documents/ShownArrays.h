#pragma once

#include "documents/Project.h"

namespace fftx {

/// Python's show() clears its folder of old arrays. This copies those that the project names to a folder beside
/// `filePath`, and names the copies. Throws ErrorCode::Output.
Project withShownArraysKept(Project project, const std::string& filePath);

} // namespace fftx

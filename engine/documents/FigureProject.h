#pragma once

#include "documents/Project.h"

// The project of an exported PNG is in two places. The picture, which gets passed around, has the settings without any
// path, name or pinned sample. An index on this computer has the whole project, under a key that the picture holds.
namespace fftx {

struct FigureProjectText {
    /// For the chunk named projectPngKeyword.
    std::string text;
    /// What the figure will not bring back.
    std::vector<std::string> warnings;
};

bool canHoldProject(const std::string& figurePath);

/// Also enters the figure in the index; if that fails, it only warns. `dataModifiedMs` is modificationTimeMs() of the
/// data's file when it was read for the picture.
FigureProjectText figureProjectText(const Project& project, const std::string& figurePath, Index dataModifiedMs);

/// The whole project if the index has it, else what the picture has. Throws ErrorCode::BadData.
Project parseFigureProject(std::string_view text, const std::string& figurePath);

/// One sentence, with no advice.
std::string describeMissing(const MissingSetting& missing);

} // namespace fftx

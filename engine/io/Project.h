#pragma once

#include "pipeline/Settings.h"

namespace fftx {

/// Everything that restores the window.
struct Project {
    Settings settings;
    /// The ends of each zoomed axis, by the name that the plots give it.
    std::map<std::string, std::pair<double, double>> zoom;
    /// Those of the pinned result, which is computed anew.
    std::optional<Settings> pinned;

    bool operator==(const Project&) const = default;
};

inline constexpr int projectVersion = 1;
inline constexpr std::string_view projectEnding = ".fftx";
/// The keyword of the text chunk in which an exported PNG carries its project. Qt cannot read one with a space.
inline constexpr std::string_view projectPngKeyword = "fft-explorer-project";

/// JSON text. Paths in it are relative to the folder of `filePath`, the file that will hold it; with no `filePath`
/// they are absolute.
std::string formatProject(const Project& project, const std::string& filePath);
/// Throws ErrorCode::BadData. The caller must get the user's consent before custom code in the result runs.
Project parseProject(std::string_view text, const std::string& filePath);

/// Makes the paths in settings absolute, given the file that held them.
void resolvePaths(Settings& settings, const std::string& filePath);

void saveProject(const std::string& path, const Project& project);
/// Reads a project file, or the project inside an exported PNG. Unset for any other file.
std::optional<Project> readProject(const std::string& path);

/// Every file name in the settings that is not empty.
std::vector<std::string*> pathsIn(Settings& settings);

bool hasProjectEnding(const std::string& path);
bool hasCustomCode(const Settings& settings);

} // namespace fftx

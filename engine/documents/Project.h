#pragma once

#include "documents/Pin.h"

#include <nlohmann/json_fwd.hpp>

#include <functional>

namespace fftx {

/// A setting that an exported PNG left out, and that this computer cannot supply as it was.
struct MissingSetting {
    /// A row of settingFields().
    std::string name;
    /// Otherwise it was too large for a PNG.
    bool isFile = true;
    std::string fingerprint;
    /// A file that is where this one was, but differs from it.
    std::string changedPath;
    /// Where it was, if the figure was made on this computer.
    std::string formerPath;

    bool operator==(const MissingSetting&) const = default;
};

/// Everything that restores the window.
struct Project {
    Settings settings;
    /// The ends of each zoomed axis, by the name that the plots give it.
    std::map<std::string, std::pair<double, double>> zoom;
    /// Oldest first.
    std::vector<Pin> pins;

    /// Only the project of an exported PNG has these two. Whoever opens it must settle what is missing.
    std::vector<MissingSetting> missing;
    bool lacksPin = false;

    bool operator==(const Project&) const = default;
};

inline constexpr int projectVersion = 2;
inline constexpr std::string_view projectEnding = ".fftx";
/// The keyword of the text chunk in which an exported PNG carries its project. Qt cannot read one with a space.
inline constexpr std::string_view projectPngKeyword = "fft-explorer-project";

/// All but the pinned results. Paths in it are relative to the folder of `filePath`, the file that will hold it; with
/// no `filePath` they are absolute.
nlohmann::ordered_json projectJson(const Project& project, const std::string& filePath);
/// The whole project as JSON text, in pieces.
void writeProject(const Project& project, const std::string& filePath,
                  const std::function<void(std::string_view)>& write);
std::string formatProject(const Project& project, const std::string& filePath);

/// These throw ErrorCode::BadData. The caller must get the user's consent before custom code in the result runs.
nlohmann::ordered_json parseProjectJson(std::string_view text);
Project projectFromJson(nlohmann::ordered_json& json, const std::string& filePath);
Project parseProject(std::string_view text, const std::string& filePath);

/// Makes the paths in settings absolute, given the file that held them.
void resolvePaths(Settings& settings, const std::string& filePath);

void saveProject(const std::string& path, const Project& project);
/// Reads a project file, or the project inside an exported PNG. Unset for any other file.
std::optional<Project> readProject(const std::string& path);

bool hasProjectEnding(const std::string& path);

bool hasPinnedResults(const Project& project);
/// The pins' results as a project of their own, for where they are stored apart from the rest.
Project pinnedResultsOf(const Project& project);
/// Puts them back. It does nothing if they were stored for other pins.
void takePinnedResults(Project& project, const Project& results);

} // namespace fftx

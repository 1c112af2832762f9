#pragma once

#include "settings/SettingFields.h"

#include <nlohmann/json.hpp>

namespace fftx {

using DocumentJson = nlohmann::ordered_json;

/// A kind of versioned JSON file that holds settings: a project, a lesson or a sitting. Everything throws Error.
struct DocumentKind {
    /// "project"
    std::string_view noun;
    int version = 1;
    /// What to try if a file is damaged.
    std::string_view advice;
    /// Unset leaves the limit to the computer's memory.
    std::optional<Index> largestBytes;

    /// The value of the key "format".
    std::string formatName() const { return "fft-explorer " + std::string(noun); }
    Error damaged(const std::string& problem) const;

    /// Throws if a file of this size could not be read.
    void requireReadableSize(Index bytes) const;
    std::string readText(const std::string& path) const;
    /// Checks the format and the version.
    DocumentJson parse(std::string_view text) const;
    /// An object whose keys are the command line's flags.
    Settings parseSettings(const DocumentJson& json) const;
};

/// People who edit these files write numbers and switches without quotes.
std::string textOfScalar(const DocumentJson& value);
/// In ASCII. An `indent` of -1 gives one line.
std::string documentText(const DocumentJson& json, int indent = -1);

/// Where the program keeps what the user did not name a file for. It need not exist yet.
std::string userDataFolder(std::string_view below);

} // namespace fftx

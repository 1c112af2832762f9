#pragma once

#include "pipeline/SettingFields.h"

#include <nlohmann/json.hpp>

namespace fftx {

using DocumentJson = nlohmann::ordered_json;

/// A kind of versioned JSON file that holds settings: a project or a lesson. Everything throws ErrorCode::BadData.
struct DocumentKind {
    static constexpr std::int64_t largestBytes = 4 << 20;

    /// "project"
    std::string_view noun;
    int version = 1;
    /// What to try if a file is damaged.
    std::string_view advice;

    /// The value of the key "format".
    std::string formatName() const { return "fft-explorer " + std::string(noun); }
    Error damaged(const std::string& problem) const;

    std::string readText(const std::string& path) const;
    /// Checks the format and the version.
    DocumentJson parse(std::string_view text) const;
    /// An object whose keys are the command line's flags.
    Settings parseSettings(const DocumentJson& json) const;
};

/// People who edit these files write numbers and switches without quotes.
std::string textOfScalar(const DocumentJson& value);

} // namespace fftx

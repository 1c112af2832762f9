#pragma once

#include "core/Progress.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

// All that a command prints goes through here. Characters that a terminal would obey are spelled out, and bytes
// that are not UTF-8 replaced. Nothing throws for a stream that fails, so that the work is still saved.
namespace fftx {

using Json = nlohmann::ordered_json;

/// On stdout, with its line breaks and tabs.
void printText(std::string_view text);
/// On stdout. Line breaks within it are spelled out too, so that a name cannot pass for a line of results.
void printLine(std::string_view line = {});
template <class First, class... Rest>
void printLine(fmt::format_string<First, Rest...> format, First&& first, Rest&&... rest) {
    printLine(fmt::format(format, std::forward<First>(first), std::forward<Rest>(rest)...));
}
/// A line of a report, with its text in a column after the label.
inline void printLabelled(std::string_view label, const std::string& text) {
    printLine("{:<11}{}", label, text);
}
/// With the keys of `more` after its own.
void printJson(Json object, const Json& more = Json::object());
/// Throws ErrorCode::Output if stdout lost any of it.
void requireAllPrinted();

/// On stderr, with its line breaks and tabs.
void printMessage(std::string_view text);
void printNote(std::string_view line);
void printWarnings(const std::vector<std::string>& warnings);
bool stderrIsTerminal();
/// On stderr. A terminal shows it until the next one, or an empty one, takes its place.
void printStatus(std::string_view line);
/// Shows long activities on stderr.
Progress consoleProgress();

/// Keeps a file that is opened later from taking the place of a closed stdin, stdout or stderr.
void occupyClosedStreams();

} // namespace fftx

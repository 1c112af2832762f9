#pragma once

#include <optional>
#include <string>
#include <vector>

namespace fftx {

struct LabelledValue {
    /// A label that comes again on its line is numbered: "x", "x 2".
    std::string label;
    /// With its unit, as a table's cell.
    std::string cell;
};

/// "10:20:00 INFO inlet temp=20.7"
struct LogLine {
    std::string stamp;
    std::vector<LabelledValue> values;
    /// The other words, but for the level of the message: "inlet".
    std::vector<std::string> words;
};

/// Unset unless the line has labelled numbers, and no other number but its time stamp.
std::optional<LogLine> parseLogLine(std::string_view line);

} // namespace fftx

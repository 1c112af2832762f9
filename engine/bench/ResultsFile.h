#pragma once

#include "bench/Results.h"

#include <nlohmann/json_fwd.hpp>

namespace fftx {

/// Raised only by a change that would make an older reader misread a file; new keys leave it as it is.
inline constexpr int benchFormatVersion = 1;

nlohmann::ordered_json benchJson(const BenchResults& results);
/// Throws ErrorCode::BadData.
BenchResults parseBenchJson(std::string_view text);

/// One header line and one line for each row, which repeats the versions, the hardware and the method.
std::string benchCsv(const BenchResults& results);

/// Writes CSV or JSON, as the path's ending says, atomically.
void saveBenchResults(const std::string& path, const BenchResults& results);
/// Throws what saveBenchResults() would for this ending, so that a caller can refuse before long work.
void checkBenchResultsName(const std::string& path);

/// Reads a JSON export, and sets its origin to the file's name.
BenchResults loadBenchResults(const std::string& path);

} // namespace fftx

#pragma once

#include "documents/Pin.h"

namespace fftx {

/// What tells each trace from the others, for those that the user has not named: its file, or else its settings in
/// plain words. The first is for the current result, and is empty if nothing differs; one for each pin follows.
std::vector<std::string> automaticTraceNames(const Settings& current, const std::vector<Pin>& pins);

/// The file's name without its folder, or the generator's.
std::string subjectName(const SourceSettings& source);

/// File names, with as much of the folder as tells equal ones apart. Long ones lose the start and end that all share.
std::vector<std::string> distinguishingNames(const std::vector<std::string>& paths);

} // namespace fftx

#pragma once

#include "formats/FileFormat.h"

#include <string>
#include <string_view>
#include <vector>

namespace fftx {

/// One of our own parsers, with checks on whatever it accepts.
struct FuzzTarget {
    std::string name;
    /// Throws Error where the parser refuses the bytes. Any other exception is a fault.
    void (*parse)(std::string_view bytes);
    /// Inputs that it accepts, for mutation to start from.
    std::vector<std::string> seeds;
};

const std::vector<FuzzTarget>& fuzzTargets();

std::vector<FuzzTarget> containerTargets();
std::vector<FuzzTarget> imageTargets();
std::vector<FuzzTarget> instrumentTargets();
std::vector<FuzzTarget> recordingTargets();
std::vector<FuzzTarget> tableTargets();

void ensure(bool condition, const char* promise);
/// Opens the bytes as a file, reads all its values and checks what is said of them.
void readEverything(const FileFormat& format, std::string_view bytes, const SourceSettings& settings = {});

} // namespace fftx

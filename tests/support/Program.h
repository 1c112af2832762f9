#pragma once

#include <nlohmann/json.hpp>

#include <map>
#include <string>
#include <vector>

namespace fftx {

struct ProgramResult {
    /// -1 after a crash.
    int status = -1;
    std::string out;
    std::string err;

    nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// The fft-explorer beside the test program.
std::string programPath();

/// Runs it to its end, with these additions to the environment.
ProgramResult runProgram(const std::vector<std::string>& arguments,
                         const std::map<std::string, std::string>& environment = {});

} // namespace fftx

#pragma once

#include <fftexplorer/Error.h>

#include <filesystem>
#include <string>
#include <vector>

namespace fftx {

struct Settings;

/// Every file that the settings name.
std::vector<std::string> filesIn(Settings settings);

/// While it lives, nothing in this process replaces its files, or those that they draw on, such as the other half of a
/// SigMF recording. A running command has one, and so has the window; writeAtomically() heeds them all.
class ProtectedInputs {
public:
    explicit ProtectedInputs(std::vector<std::string> paths = {});
    ProtectedInputs(const ProtectedInputs&) = delete;
    ProtectedInputs& operator=(const ProtectedInputs&) = delete;
    ~ProtectedInputs();

    void set(std::vector<std::string> paths);
};

/// Where the bytes would go. A link is followed even if what it names is yet to be written.
std::filesystem::path destinationOf(const std::string& output);

/// For use before any work. Throws ErrorCode::Usage if one of them is a protected input or another of them, by any
/// spelling or link, and ErrorCode::Output if one cannot be written.
void checkOutputs(const std::vector<std::string>& outputs);

/// The system's reason for an `errno`, to follow a colon: "the disk is full".
std::string writeFailureText(int code);
Error notWritten(const std::string& path, const std::string& reason);

} // namespace fftx

#include "oclgrind/Findings.h"

#include <sstream>

namespace fftx {
namespace {

/// A message is a headline and the indented lines below it.
std::vector<std::string> messagesIn(const std::string& log) {
    std::vector<std::string> messages;
    std::istringstream lines(log);
    for (std::string line; std::getline(lines, line);) {
        if (line.empty())
            continue;
        if (messages.empty() || !line.starts_with('\t'))
            messages.emplace_back();
        messages.back() += line + '\n';
    }
    return messages;
}

/// Empty if the message names none.
std::string kernelOf(const std::string& message) {
    const std::string label = "\tKernel: ";
    const std::size_t start = message.find(label);
    std::string name;
    if (start != std::string::npos)
        std::istringstream(message.substr(start + label.size())) >> name;
    return name;
}

/// A stray access in a library's kernel is never excused: it may come from a buffer or a stride that we gave it.
bool isExcused(const std::string& message) {
    const std::string headline = message.substr(0, message.find('\n'));
    const std::string kernel = kernelOf(message);
    const bool isClFftPass = kernel == "fft_fwd" || kernel == "fft_back";
    return isClFftPass && headline.find(" data race ") != std::string::npos;
}

} // namespace

std::vector<std::string> findingsIn(const std::string& log) {
    std::vector<std::string> messages = messagesIn(log);
    std::erase_if(messages, isExcused);
    return messages;
}

} // namespace fftx

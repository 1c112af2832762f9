#pragma once

#include <string>

namespace fftx {

/// An apostrophe keeps a spreadsheet from running the text as a formula.
inline std::string withoutFormula(const std::string& text) {
    const std::size_t start = text.find_first_of("=+-@\t\r");
    return start != std::string::npos && start == text.find_first_not_of(" \n\"") ? "'" + text : text;
}

/// A cell of text, quoted where need be.
inline std::string csvText(std::string text) {
    text = withoutFormula(text);
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos)
        return text;
    std::string quoted = "\"";
    for (char character : text)
        quoted.append(character == '"' ? 2 : 1, character);
    return quoted + '"';
}

} // namespace fftx

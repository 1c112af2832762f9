#pragma once

#include <string>

namespace fftx {

/// A cell of text, quoted where need be. An apostrophe keeps a spreadsheet from running it as a formula.
inline std::string csvText(std::string text) {
    if (text.find_first_of("=+-@\t\r") == 0)
        text.insert(0, "'");
    if (text.find_first_of(",;\"\r\n") == std::string::npos)
        return text;
    std::string quoted = "\"";
    for (char character : text)
        quoted.append(character == '"' ? 2 : 1, character);
    return quoted + '"';
}

} // namespace fftx

#pragma once

#include <map>
#include <string>

namespace fftx {

/// What a saved figure has that the plots on screen do not.
struct FigureSettings {
    /// What replaces a text of the figure, by its name, such as "title" or "magnitude.x". An empty one leaves it out.
    std::map<std::string, std::string> texts;
    /// A family; empty takes the program's.
    std::string font;
    bool hasScaleBar = false;
    bool hasPanelLetters = false;

    bool operator==(const FigureSettings&) const = default;
};

} // namespace fftx

#include "documents/Pin.h"

#include <algorithm>

namespace fftx {

Pin followingPin(const std::string& path, int colour) {
    Pin pin{.follows = true, .colour = colour};
    pin.settings.source.path = path;
    return pin;
}

Settings followedBy(const Settings& current, const std::string& path) {
    Settings settings;
    // The rate of a generator or of a live input would replace the file's own.
    if (!current.source.path.empty() && current.source.path != "-")
        settings.source = current.source;
    settings.source.path = path;
    settings.source.editedBins.clear();
    settings.prepare = current.prepare;
    settings.transform = current.transform;
    settings.userDataPath = current.userDataPath;
    return settings;
}

int freeTraceColour(int currentColour, const std::vector<Pin>& pins) {
    int colour = 0;
    while (colour == currentColour || std::ranges::count(pins, colour, &Pin::colour) > 0)
        ++colour;
    return colour;
}

} // namespace fftx

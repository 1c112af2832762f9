#pragma once

#include "documents/Pin.h"
#include "paint/Figure.h"

// What the plot command needs to be told to draw what the window shows.
namespace fftx {

/// The figure's view, with the zoom of its levels as a band and a range, which a command can name.
ViewSettings viewWithZoom(const Figure& figure);

struct PinArguments {
    /// --pin and --label, not quoted.
    std::vector<std::string> arguments;
    /// Whether a visible pin is left out, as it is no file that is read and transformed like the current one.
    bool lacksSome = false;
    /// Whether the newest is, which a difference is taken against.
    bool lacksNewest = false;
};
PinArguments pinArguments(const Settings& shown, const std::vector<Pin>& pins);

} // namespace fftx

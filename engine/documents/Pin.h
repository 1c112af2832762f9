#pragma once

#include "settings/Settings.h"

#include <memory>

namespace fftx {

struct PinnedResult;

/// A trace that the current result is compared with: a snapshot, or a file that follows the current settings.
struct Pin {
    /// Those that made the result. Of a file that follows and has no result, only the path counts.
    Settings settings;
    /// If this is null, as in version 1, it can only be computed anew.
    std::shared_ptr<const PinnedResult> result;
    bool follows = false;
    /// Empty says what differs from the others.
    std::string name;
    /// An index into the theme's series.
    int colour = 1;
    bool isVisible = true;

    /// Whether showing it would run custom code of its own.
    bool runsCode() const { return !follows && !result && settings.transform.hasCustomCode(); }
    bool operator==(const Pin&) const = default;
};

inline constexpr int traceColourCount = 8;

Pin followingPin(const std::string& path, int colour);

/// How a file that follows is read and transformed. No device is named, as any gives the same spectrum.
Settings followedBy(const Settings& current, const std::string& path);

/// The first colour that neither the current result nor a pin has. Past the palette's end it counts on.
int freeTraceColour(int currentColour, const std::vector<Pin>& pins);

} // namespace fftx

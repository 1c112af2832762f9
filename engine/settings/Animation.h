#pragma once

#include "settings/Settings.h"

namespace fftx {

/// One number of the settings, swept evenly between two values.
struct Animation {
    /// One of animatedParameters(), or any setting that takes a number.
    std::string key;
    double from = 0;
    double to = 1;
    Index frames = 50;
};

inline constexpr Index mostAnimationFrames = 9999;

/// "frequency=10:11"
Animation parseAnimation(std::string_view text, Index frames);

/// What is worth animating with these settings: the generator's parameters, then those of the window function and the
/// view. Each is named by its key; `shape` is the data's.
std::vector<ParameterInfo> animatedParameters(const Settings& settings, const Shape& shape);

/// Sets the parameter to its value at `share` of the sweep, from 0 to 1, and returns that value. Throws
/// ErrorCode::Usage for a key that these settings lack.
double applyAnimation(Settings& settings, const Animation& animation, double share);

/// "sweep.png" and 0 give "sweep-0001.png".
std::string numberedPath(const std::string& path, Index frame);

} // namespace fftx

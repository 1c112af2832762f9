#pragma once

#include "settings/Settings.h"

namespace fftx {

struct Example {
    std::string title;
    /// One line.
    std::string summary;
    /// On the default device.
    Settings settings;
};

/// Generated data that shows what the window can do, for a first start. The first is exampleSettings().
std::vector<Example> examples();

} // namespace fftx

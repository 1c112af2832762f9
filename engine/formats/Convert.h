#pragma once

#include "formats/Load.h"

namespace fftx {

struct Conversion {
    SourceInfo info;
    Shape shape;
    DType dtype = DType::Float32;
    std::vector<std::string> warnings;
};

/// Saves the data that the settings name as .npy, or with `isPrepared` what would be transformed. A large file is
/// streamed, unless mending its gaps or preparing it concerns all of it at once.
Conversion convertToNpy(const Settings& settings, bool isPrepared, const std::string& path,
                        const Progress& progress = {});

} // namespace fftx

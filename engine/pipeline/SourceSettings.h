#pragma once

#include "signal/SignalSpec.h"

namespace fftx {

/// Where the data comes from, and how to read it.
struct SourceSettings {
    /// A file, in UTF-8. If empty, the generator makes the data.
    std::string path;
    GeneratorSpec generator;
    /// Of generated data or a raw file.
    Shape shape;
    /// An index, a name, "all" or "luma"; empty takes luma for colour images, else all.
    std::string channel;
    /// An array inside a container; empty takes the largest.
    std::string variable;
    /// These replace the file's calibration: samples a second, or the spacing of each axis.
    std::optional<double> rateHz;
    std::vector<double> steps;

    bool operator==(const SourceSettings&) const = default;
};

} // namespace fftx

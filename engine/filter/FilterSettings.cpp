#include "filter/FilterSettings.h"

#include "filter/Kernels.h"

#include <fmt/format.h>

namespace fftx {

FilterOperation operationOf(const FilterSettings& settings) {
    using enum FilterOperation;
    if (settings.operation)
        return *settings.operation;
    std::vector<FilterOperation> suggested;
    if (settings.shapes != MaskShapes{} || !settings.strokes.empty())
        suggested.push_back(Mask);
    if (settings.keep)
        suggested.push_back(Strongest);
    if (!settings.phasePath.empty() || !settings.phaseGenerator.name.empty())
        suggested.push_back(Swap);
    if (settings.noiseRatio)
        suggested.push_back(Deconvolve);
    else if (settings.kernel)
        suggested.push_back(Convolve);
    if (suggested.size() > 1)
        throw Error(ErrorCode::Usage,
                    fmt::format("The settings ask for two filters at once: {} and {}.", nameOf(suggested[0]),
                                nameOf(suggested[1])),
                    "Run one after the other, or choose with --operation.");
    return suggested.empty() ? Mask : suggested.front();
}

FilterSettings settingsInUse(const FilterSettings& settings) {
    const FilterOperation operation = operationOf(settings);
    FilterSettings used{.operation = operation, .isPrepared = settings.isPrepared};
    if (operation == FilterOperation::Mask) {
        used.shapes = settings.shapes;
        used.strokes = settings.strokes;
    } else if (operation == FilterOperation::Strongest) {
        used.keep = settings.keep;
    } else if (operation == FilterOperation::Swap) {
        used.phasePath = settings.phasePath;
        used.phaseGenerator = settings.phaseGenerator;
    } else if (operation == FilterOperation::Deconvolve) {
        used.kernel = settings.kernel;
        used.noiseRatio = settings.noiseRatio;
    } else if (usesKernel(operation)) {
        used.kernel = settings.kernel;
        used.method = settings.method;
    }
    if (hasBoundary(operation) && settings.boundary == boundaryOf(settings))
        used.boundary = settings.boundary;
    return used;
}

Boundary boundaryOf(const FilterSettings& settings) {
    if (canExtendEnds(operationOf(settings)))
        return settings.boundary == Boundary::Extend ? Boundary::Extend : Boundary::Wrap;
    return settings.boundary == Boundary::Extend ? Boundary::Zero : settings.boundary.value_or(Boundary::Zero);
}

} // namespace fftx

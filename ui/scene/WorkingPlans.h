#pragma once

#include "scene/Scene.h"

// The diagrams of how the transform works.
namespace fftx {

inline constexpr Index mostMatrixPoints = 256;
inline constexpr Index mostButterflyPoints = 32;
/// Where the phasors stand until a time is set. At the start, they often lie on each other.
inline constexpr double restingPhasorTime = 0.3;

constexpr bool showsWorkings(PlotKind kind) {
    return kind >= PlotKind::Winding && kind <= PlotKind::Butterfly;
}

/// Why the transform has no such diagram, or why not at its length; each is empty if it has.
std::string objectionToWorkings(const Scene& scene, PlotKind kind);
std::string objectionToLength(const Scene& scene, PlotKind kind);

PlotPlan workingPlan(const Scene& scene, PlotKind kind);

} // namespace fftx

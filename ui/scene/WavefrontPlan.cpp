#include "scene/WavefrontPlan.h"

#include "jobs/Generation.h"
#include "signal/Components.h"
#include "signal/Formula.h"

#include <algorithm>
#include <numbers>

namespace fftx {

void showAsWavefront(const Scene& scene, PlotPlan& plan) {
    // A range of values asks for the real part.
    if (plan.kind != PlotKind::Input || !plan.isImage || plan.isSpectrum || plan.isSum || plan.layers.size() != 1 ||
        !scene.view.inputRange.empty())
        return;
    const std::optional<Generation> generation = generationOf(scene.result.job.data.values);
    const auto isWave = [](const GeneratorSpec& component) {
        return component.name == "formula" && isComplexFormula(textOf(component));
    };
    if (!generation || std::ranges::none_of(componentsOf(generation->generator), isWave))
        return;
    Layer& layer = plan.layers.front();
    layer.quantity = Quantity::Phase;
    layer.factor = 180 / std::numbers::pi;
    layer.label = "phase";
    layer.shownUnit = "°";
    plan.value = {.name = "Phase", .unit = "°"};
    plan.rangeRule = RangeRule::Turn;
    plan.colourMap = "cyclic";
    std::ranges::replace(plan.notes, std::string("real part"), std::string("hue is phase, brightness is magnitude"));
}

} // namespace fftx

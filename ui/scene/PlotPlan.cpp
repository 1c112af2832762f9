#include "scene/PlotPlan.h"

#include "scene/Diagram.h"

namespace fftx {

QString plotTitle(PlotKind kind) {
    constexpr auto titles =
        nameList("Input", "Magnitude", "Phase", "Real part", "Imaginary part", "Error", "Spectrogram", "Radial average",
                 "Line profile", "Side slice", "Top slice", "Coherence", "Projection", "Winding", "Centre of mass",
                 "Phasors", "DFT matrix", "Butterflies", "Time taken");
    return plainLine(std::string(titles.at(static_cast<std::size_t>(kind))));
}

std::vector<Product> PlotPlan::products() const {
    std::vector<Product> all = diagram ? diagram->products : std::vector<Product>();
    for (const Layer& layer : layers) {
        all.push_back(layer.source.product);
        if (layer.overview)
            all.push_back(layer.overview->source.product);
        if (layer.overview && layer.overview->lowest)
            all.push_back(layer.overview->lowest->product);
        if (layer.bins)
            all.push_back(layer.bins->product);
    }
    for (const std::optional<Product>* detail : {&strongest, &topLevel, &peaks}) {
        if (*detail)
            all.push_back(**detail);
    }
    for (const Gauge& gauge : gauges)
        all.push_back(gauge.product);
    for (const PlanPointer& other : {original, overlay ? overlay->gain : nullptr}) {
        if (other)
            std::ranges::move(other->products(), std::back_inserter(all));
    }
    return all;
}

} // namespace fftx

#include "paint/ShownLevels.h"

#include "analysis/Units.h"
#include "formats/CsvText.h"
#include "formats/Save.h"
#include "formats/SpectrumTable.h"
#include "paint/FigurePage.h"
#include "scene/Scene.h"

#include <fmt/format.h>

#include <QIODevice>

namespace fftx {
namespace {

/// The plot alone, with all its bins in rising order.
PlanPointer levelPlanOf(Figure figure) {
    figure.view.plots = {levelPlotOf(figure)};
    figure.view.frequencyAxis = FrequencyAxis::Linear;
    figure.view.rawOrder = false;
    if (figure.view.comparison == Comparison::Overlay)
        figure.pinned.clear();
    PlanPointer plan = plansOfFigure(figure).front();
    if (plan->isDifference)
        return plan;
    figure.view.linear = true;
    figure.pinned.clear();
    return plansOfFigure(figure).front();
}

double csvCoordinate(const PlotAxis& axis, Index position) {
    // Adding zero turns -0 into 0.
    return (axis.bins ? axis.bins->frequencyAt(position) : axis.first + static_cast<double>(position) * axis.step) +
           0.0;
}

std::string planCsvHeader(const PlotPlan& plan) {
    std::string text = plan.isImage ? csvText(withUnit(plan.y.name, plan.y.unit)) + ',' : "";
    text += csvText(withUnit(plan.x.name, plan.x.unit));
    for (const Layer& layer : plan.layers) {
        const std::string unit = layer.shownUnit.value_or(plan.value.unit);
        std::string name = plan.value.name + (layer.label.empty() ? "" : " " + layer.label);
        if (const std::string ending = withUnit("", layer.dataUnit); !unit.empty() && name.ends_with(ending))
            name.resize(name.size() - ending.size());
        text += ',' + csvText(withUnit(name, unit));
    }
    return text + '\n';
}

void writePlanCsv(QIODevice& file, const PlotPlan& plan) {
    std::vector<Array> layers;
    layers.reserve(plan.layers.size());
    for (const Layer& layer : plan.layers)
        layers.push_back(
            exactFrame(layer.source, wholeRequest(layer.source.section, layer.quantity)).values.copy(DType::Float64));

    std::string text = planCsvHeader(plan);
    const auto end = std::back_inserter(text);
    const Index rows = plan.isImage ? plan.y.length : 1;
    for (Index cell = 0; cell < rows * plan.x.length; ++cell) {
        const Index row = cell / plan.x.length;
        if (plan.isImage)
            fmt::format_to(end, "{:.15g},", csvCoordinate(plan.y, row));
        fmt::format_to(end, "{:.15g}", csvCoordinate(plan.x, cell % plan.x.length));
        for (const Array& levels : layers)
            fmt::format_to(end, ",{}", levels.data<double>()[cell]);
        text += '\n';
        if (text.size() > 1 << 20) {
            file.write(text.data(), std::ssize(text));
            text.clear();
        }
    }
    file.write(text.data(), std::ssize(text));
}

} // namespace

PlotKind levelPlotOf(const Figure& figure) {
    using enum PlotKind;
    const Scene scene(figure.result, figure.view);
    for (const PlotKind kind : {Radial, Profile, Magnitude, Spectrogram, Side, Top}) {
        if (std::ranges::count(figure.view.plots, kind) > 0 && scene.objectionTo(kind).empty())
            return kind;
    }
    return Magnitude;
}

bool showsDerivedLevels(const Figure& figure) {
    const PlanPointer plan = levelPlanOf(figure);
    return plan->isDifference || plan->isSum || plan->kind == PlotKind::Radial || plan->kind == PlotKind::Profile;
}

void saveShownLevels(const std::string& path, const Figure& figure) {
    if (showsDerivedLevels(figure)) {
        writeAtomically(path, [&](QIODevice& file) { writePlanCsv(file, *levelPlanOf(figure)); });
        return;
    }
    if (figure.result.fold && levelPlotOf(figure) == PlotKind::Spectrogram)
        throw Error(
            ErrorCode::TooLarge, "The window keeps only an overview of this spectrogram.",
            "Show the magnitude to save its levels, or save every segment with: fft-explorer spectrum --spectrogram");
    const Scene scene(figure.result, figure.view);
    saveSpectrumCsv(path, scene.result,
                    {scene.scale, levelPlotOf(figure) != PlotKind::Spectrogram, scene.isOneSided, figure.view.average});
}

} // namespace fftx

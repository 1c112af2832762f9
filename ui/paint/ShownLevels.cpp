#include "paint/ShownLevels.h"

#include "analysis/Units.h"
#include "formats/CsvText.h"
#include "formats/ReferenceChannel.h"
#include "formats/Save.h"
#include "formats/SpectrumTable.h"
#include "paint/FigurePage.h"
#include "products/ProductStore.h"
#include "scene/Diagram.h"
#include "scene/PlotHeader.h"
#include "scene/RelationPlans.h"
#include "scene/Scene.h"

#include <fmt/format.h>

#include <QIODevice>

#include <algorithm>
#include <cmath>
#include <span>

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

Error overviewOnly() {
    return Error(ErrorCode::TooLarge, "Only an overview of this spectrogram is kept.",
                 "Show the magnitude to save its levels, or save every segment with the spectrum command.");
}

/// Columns that have the same places.
struct CsvBlock {
    std::vector<std::string> placeHeadings;
    /// Along x; and for an image, whose cells are listed row by row, along y.
    std::vector<double> x;
    std::vector<double> y;
    std::vector<std::string> headings;
    std::vector<Array> columns;
    /// For each column, the cells that the plot leaves blank; empty for none.
    std::vector<std::vector<bool>> blanks;

    std::size_t rows() const { return x.size() * std::max<std::size_t>(1, y.size()); }
};

/// Those of `count` positions, from `offset` in steps of `stretch`.
std::vector<double> csvCoordinates(const PlotAxis& axis, Index count, double offset = 0, double stretch = 1) {
    const bool isOwn = axis.bins && offset == 0 && stretch == 1 && count <= axis.length;
    std::vector<double> values(count);
    for (Index i = 0; i < count; ++i) {
        const double value =
            isOwn ? axis.bins->frequencyAt(i) : axis.first + (offset + static_cast<double>(i) * stretch) * axis.step;
        // Rounding must leave neither -0 nor a speck where zero belongs.
        values[i] = std::abs(value) < 1e-9 * std::abs(stretch * axis.step) ? 0 : value;
    }
    return values;
}

std::string csvHeading(const PlotPlan& plan, const Layer& layer, const std::string& part) {
    const std::string unit = layer.shownUnit.value_or(plan.value.unit);
    const bool isBackdrop = layer.label.empty() && layer.colour < 0;
    const std::string grey = layer.channel < 0 ? " in grey" : fmt::format(" {} in grey", layer.channel);
    std::string name = plan.value.name + part + (isBackdrop ? grey : layer.label.empty() ? "" : " " + layer.label);
    if (const std::string ending = withUnit("", layer.dataUnit); !unit.empty() && name.ends_with(ending))
        name.resize(name.size() - ending.size());
    return withUnit(name, unit);
}

class CsvTable {
public:
    void add(const PlotPlan& plan) {
        if (!plan.message.empty())
            throw Error(ErrorCode::Usage, "This plot has no values yet.", plan.message + '.');
        std::vector<const Layer*> layers = legendLayers(plan);
        for (const Layer& layer : plan.layers) {
            if (std::ranges::count(layers, &layer) == 0)
                layers.push_back(&layer);
        }
        for (const Layer* layer : layers) {
            if (layer->overview)
                addOverview(plan, *layer, *layer->overview);
            else
                addLayer(plan, *layer);
        }
    }

    void write(QIODevice& file) const {
        std::string text;
        const auto end = std::back_inserter(text);
        std::size_t rows = 0;
        for (const CsvBlock& block : m_blocks) {
            rows = std::max(rows, block.rows());
            for (const auto* headings : {&block.placeHeadings, &block.headings}) {
                for (const std::string& heading : *headings)
                    text += csvText(heading) + ',';
            }
        }
        text.back() = '\n';
        for (std::size_t row = 0; row < rows; ++row) {
            for (const CsvBlock& block : m_blocks) {
                if (row >= block.rows()) {
                    text.append(block.placeHeadings.size() + block.headings.size(), ',');
                    continue;
                }
                if (!block.y.empty())
                    fmt::format_to(end, "{:.15g},", block.y[row / block.x.size()]);
                fmt::format_to(end, "{:.15g},", block.x[row % block.x.size()]);
                for (std::size_t i = 0; i < block.columns.size(); ++i) {
                    if (block.blanks[i].empty() || !block.blanks[i][row])
                        fmt::format_to(end, "{}", block.columns[i].data<double>()[row]);
                    text += ',';
                }
            }
            text.back() = '\n';
            if (text.size() > 1 << 20) {
                file.write(text.data(), std::ssize(text));
                text.clear();
            }
        }
        file.write(text.data(), std::ssize(text));
    }

private:
    Array valuesOf(const PlotSource& source, Quantity quantity, double factor) {
        Array values =
            m_store.answer({source.product, wholeRequest(source.section, quantity)}).values.copy(DType::Float64);
        for (double& value : std::span(values.data<double>(), values.size()))
            value *= factor;
        return values;
    }

    /// The phase of round-off means nothing.
    std::vector<bool> blanksOf(const PlotPlan& plan, const Layer& layer) {
        if (plan.kind != PlotKind::Phase || !layer.bins || !plan.strongest)
            return {};
        const double floor = plan.roundOff * m_store.answer({*plan.strongest}).values.value({0}).real();
        const Array sizes = valuesOf(*layer.bins, Quantity::Magnitude, 1);
        std::vector<bool> blanks;
        for (const double size : std::span(sizes.data<double>(), sizes.size()))
            blanks.push_back(size <= floor);
        return blanks;
    }

    void addLayer(const PlotPlan& plan, const Layer& layer) {
        const Array values = valuesOf(layer.source, layer.quantity, layer.factor);
        addColumn(plan, layer, csvCoordinates(plan.x, values.shape().back(), layer.offset, layer.stretch), "", values,
                  blanksOf(plan, layer));
    }

    /// What is on screen of a long recording: the extremes of each stretch of it, at the middle of that stretch.
    void addOverview(const PlotPlan& plan, const Layer& layer, const Overview& overview) {
        if (!overview.lowest)
            throw overviewOnly();
        const auto cell = static_cast<double>(overview.cell);
        for (const auto& [source, part] :
             {std::pair(&*overview.lowest, " minimum"), std::pair(&overview.source, " maximum")}) {
            const Array values = valuesOf(*source, layer.quantity, layer.factor);
            addColumn(
                plan, layer,
                csvCoordinates(plan.x, values.size(), static_cast<double>(overview.offset) + (cell - 1) / 2, cell),
                part, values, {});
        }
    }

    void addColumn(const PlotPlan& plan, const Layer& layer, std::vector<double> x, const std::string& part,
                   const Array& values, std::vector<bool> blanks) {
        const std::string heading = withUnit(plan.x.name, plan.x.unit);
        const auto isSame = [](double a, double b) { return std::abs(a - b) <= 1e-14 * std::abs(a); };
        auto block = std::ranges::find_if(m_blocks, [&](const CsvBlock& other) {
            return other.placeHeadings.back().starts_with(plan.x.name) &&
                   other.placeHeadings.back().ends_with(withUnit("", plan.x.unit)) &&
                   std::ranges::equal(other.x, x, isSame);
        });
        if (block == m_blocks.end()) {
            const bool isRepeated = !layer.label.empty() && std::ranges::any_of(m_blocks, [&](const CsvBlock& other) {
                return other.placeHeadings.back() == heading;
            });
            block = m_blocks.insert(
                m_blocks.end(),
                {{isRepeated ? withUnit(plan.x.name + ' ' + layer.label, plan.x.unit) : heading}, std::move(x)});
            if (plan.isImage) {
                block->placeHeadings.insert(block->placeHeadings.begin(), withUnit(plan.y.name, plan.y.unit));
                block->y = csvCoordinates(plan.y, values.shape().front());
            }
        }
        block->headings.push_back(csvHeading(plan, layer, part));
        block->columns.push_back(values);
        block->blanks.push_back(std::move(blanks));
    }

    ProductStore m_store;
    std::vector<CsvBlock> m_blocks;
};

void saveDiagramAsCsv(const std::string& path, const PlotPlan& plan) {
    if (!plan.message.empty())
        throw Error(ErrorCode::Usage, "This plot has no values.", plan.message);
    if (!plan.diagram->tabulate)
        throw Error(ErrorCode::Usage, "This diagram has no table of numbers.", "Save it as a figure.");
    ProductStore store;
    std::vector<Array> arrays;
    arrays.reserve(plan.diagram->products.size());
    for (const Product& product : plan.diagram->products)
        arrays.push_back(store.answer({product}).values);
    const std::vector<DiagramColumn> columns = plan.diagram->tabulate(arrays);
    std::string text;
    for (const DiagramColumn& column : columns)
        text += csvText(column.heading) + ',';
    text.back() = '\n';
    for (std::size_t row = 0; row < columns.front().values.size(); ++row) {
        for (const DiagramColumn& column : columns)
            fmt::format_to(std::back_inserter(text), "{},", column.values.at(row));
        text.back() = '\n';
    }
    writeAtomically(path, [&](QIODevice& file) { file.write(text.data(), std::ssize(text)); });
}

void savePlansAsCsv(const std::string& path, const std::vector<PlanPointer>& plans) {
    CsvTable table;
    for (const PlanPointer& plan : plans)
        table.add(*plan);
    writeAtomically(path, [&](QIODevice& file) { table.write(file); });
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
        savePlansAsCsv(path, {levelPlanOf(figure)});
        return;
    }
    if (figure.result.fold && levelPlotOf(figure) == PlotKind::Spectrogram)
        throw overviewOnly();
    const Scene scene(figure.result, figure.view);
    if (scene.relatesChannels(levelPlotOf(figure))) {
        if (const std::string problem = relationPlan(scene, PlotKind::Magnitude).message; !problem.empty())
            throw Error(ErrorCode::Usage, problem);
        const Relation relation = relationOf(scene.result, scene.view);
        saveRelationCsv(path, scene.result, relation, ProductStore().answer({crossSumsOf(scene, relation)}).values);
        return;
    }
    saveSpectrumCsv(path, scene.result,
                    {scene.scale, levelPlotOf(figure) != PlotKind::Spectrogram, scene.isOneSided, figure.view.average});
}

void saveShownCurves(const std::string& path, const Figure& figure) {
    // All the bins, in rising order.
    Figure whole = figure;
    whole.view.frequencyAxis = FrequencyAxis::Linear;
    whole.view.rawOrder = false;
    const std::vector<PlanPointer> plans = plansOfFigure(whole);
    if (plans.size() > 1 && std::ranges::any_of(plans, &PlotPlan::isImage))
        throw Error(ErrorCode::Usage, "An image takes a table of its own.", "Choose one plot, or only curves.");
    if (std::ranges::none_of(plans, isDiagram, &PlotPlan::kind))
        savePlansAsCsv(path, plans);
    else if (plans.size() == 1)
        saveDiagramAsCsv(path, *plans.front());
    else
        throw Error(ErrorCode::Usage, "A diagram takes a table of its own.", "Choose one plot, or only curves.");
}

} // namespace fftx

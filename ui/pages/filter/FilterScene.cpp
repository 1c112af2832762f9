#include "pages/filter/FilterScene.h"

#include "core/DTypes.h"
#include "core/Lengths.h"
#include "core/Sampling.h"
#include "core/Spec.h"
#include "filter/Kernels.h"
#include "formats/FilterFiles.h"
#include "jobs/EditedBins.h"
#include "pipeline/FilterOperands.h"
#include "products/ChannelUnits.h"
#include "scene/InputPlan.h"

#include <algorithm>

namespace fftx {
namespace {

/// A swap that still lacks its second data set shows the rest meanwhile.
Shared<FilterJob> possibleFilter(FilterJob job) {
    if (operationOf(job.settings) == FilterOperation::Swap && job.operand.isNull())
        job.settings = {};
    return {std::make_shared<const FilterJob>(std::move(job))};
}

PlanPointer planWithFilter(const PlanPointer& plan, const Shared<FilterJob>& job) {
    PlotPlan changed = *plan;
    for (Layer& layer : changed.layers)
        layer.source.product = withFilter(layer.source.product, job);
    if (changed.overlay)
        changed.overlay->gain = planWithFilter(changed.overlay->gain, job);
    return changed.products() == plan->products() ? plan : std::make_shared<const PlotPlan>(std::move(changed));
}

/// A small kernel would be lost on the data's grid. The window comes in few sizes, so that a kernel is seen to grow.
PlanPointer closedInOnKernel(const PlotPlan& whole, Triple lengths) {
    PlotPlan plan = whole;
    const Index reach = nextPowerOfTwo(std::max<Index>({3, lengths[1] / 2 + 2, lengths[2] / 2 + 2}));
    for (PlotAxis* axis : {&plan.x, &plan.y}) {
        const Index middle = axis->length / 2;
        if (axis == &plan.x || plan.isImage)
            axis->cover(
                {double(std::max<Index>(0, middle - reach)), double(std::min(axis->length - 1, middle + reach))},
                plan.isImage);
    }
    if (lengths[2] > plan.x.length || (plan.isImage && lengths[1] > plan.y.length))
        plan.notes.emplace_back("cut to the size of the data");
    return std::make_shared<const PlotPlan>(std::move(plan));
}

/// Borrows the axes and the cut through the data from the Explore page's scene, and recasts them for a Stack.
class FilterPlanner {
public:
    FilterPlanner(const FilterJob& job, const FilterGeometry& geometry, const ViewSettings& view)
        : m_job(possibleFilter(job)), m_geometry(geometry), m_operation(operationOf(job.settings)),
          m_hasOperand(!job.operand.isNull()),
          m_scene(
              {jobForFilter(job), geometry.resolved},
              {.colourMap = view.colourMap,
               .positions = view.positions,
               .frequencyAxis = view.frequencyAxis == FrequencyAxis::Period ? FrequencyAxis::Log : view.frequencyAxis,
               .centreFrequency = view.centreFrequency}),
          m_view(view), m_isLinear(view.linear), m_units(m_scene.units) {
        m_scene.view.band = view.band;
        if (m_scene.channelAxis < 0 && m_units.size() > 1) // One channel is shown at a time.
            m_units = {{1, channelUnitsOf(
                               m_scene.result)[m_scene.input.section.axes[channelAxisOf(m_scene.result)].position]}};
        const Dataset data = filteredDataset(job, {});
        if (m_scene.isImage() && hasColourChannels(data) && !isTransformed(geometry.resolved.spec, data.channelAxis))
            m_colourAxis = data.channelAxis;
        const auto& sampling = job.job.data.sampling;
        m_showsGaps = !m_scene.isImage() && sampling && !sampling->measured.isNull();
    }

    std::vector<FilterPlot> plots() const {
        using enum FilterPlotKind;
        std::vector<FilterPlot> plots = plotsOf(m_view.filterPlots);
        if (!plots.empty())
            return plots;
        if (m_operation == FilterOperation::Deconvolve)
            return plotsOf({Input, Kernel, Spectrum, Result});
        if (m_operation == FilterOperation::Swap)
            return plotsOf({Input, Spectrum, Kernel, Result});
        return usesKernel(m_operation) ? plotsOf({Input, Kernel, Spectrum, Result, Difference})
                                       : plotsOf({Input, Spectrum, Result, Difference});
    }

private:
    /// Leaves out what the operation lacks. The data that lends its phase stands in the kernel's place.
    std::vector<FilterPlot> plotsOf(const std::vector<FilterPlotKind>& kinds) const {
        using enum FilterPlotKind;
        constexpr auto titles = nameList("Result", "Result", "Magnitude alone", "Phase alone", "With the lent phase",
                                         "Convolution", "Correlation", "Autocorrelation", "Deconvolution");
        static_assert(titles.size() == enumNames(FilterOperation{}).size());
        const FilterPlot input = signalPlot(FilterStage::Input, "Input");
        std::vector<FilterPlot> plots;
        for (auto kind = kinds.begin(); kind != kinds.end(); ++kind) {
            if (std::find(kinds.begin(), kind, *kind) != kind)
                continue;
            if (*kind == Input)
                plots.push_back(input);
            else if (*kind == Spectrum)
                plots.push_back(spectrumPlot());
            else if (*kind == Result)
                plots.push_back(
                    signalPlot(FilterStage::Result, titles.at(static_cast<std::size_t>(m_operation)), input.plan));
            else if (*kind == Difference && hasGain())
                plots.push_back(signalPlot(FilterStage::Difference, "Input − result", input.plan));
            else if (*kind == Kernel && m_operation == FilterOperation::Swap)
                plots.push_back(signalPlot(FilterStage::Lender, "Lends its phase"));
            else if (*kind == Kernel && (usesKernel(m_operation) || m_operation == FilterOperation::Mask))
                plots.push_back(kernelPlot());
        }
        return plots;
    }

    bool hasGain() const { return m_operation <= FilterOperation::Strongest || usesKernel(m_operation); }

    bool keepsUnit(FilterStage stage) const {
        return stage != FilterStage::Lender && stage != FilterStage::Kernel &&
               (stage != FilterStage::Result || hasGain());
    }

    /// `channel` replaces the position on `channelAxis`, if that is not -1.
    PlotSource sourceOf(FilterStage stage, const Side& side, int channelAxis, Index channel) const {
        Section section{std::vector<ShownAxis>(4), 3, m_scene.isImage() ? 2 : -1};
        ShownAxis& batch = section.axes.front();
        for (const int axis : m_geometry.batchAxes) {
            const ShownAxis& shown = side.section.axes[axis];
            batch.length *= shown.length;
            batch.position = batch.position * shown.length + (axis == channelAxis ? channel : shown.position);
        }
        std::ranges::transform(m_geometry.filteredAxes, section.axes.end() - std::ssize(m_geometry.filteredAxes),
                               [&](int axis) { return side.section.axes[axis]; });
        if (side.isSpectrum && section.axes[3].length != m_geometry.grid.bins().lengths[2])
            section.halvedAxis = 3;
        return {{product::Filtered{m_job, stage}}, section};
    }

    void addLayers(PlotPlan& plan, FilterStage stage, const Side& side, Layer layer) const {
        const int axis = stage == FilterStage::Kernel ? -1
                         : !plan.isImage              ? m_scene.channelAxis
                         : side.isSpectrum            ? -1
                                                      : m_colourAxis;
        const Index count = axis < 0 ? 1 : plan.isImage ? 3 : side.section.axes[axis].length;
        layer.positiveCount = plan.x.mode == FrequencyAxis::Linear ? 0 : plan.x.length;
        const Layer first = layer;
        for (Index channel = 0; channel < count; ++channel) {
            layer.source = sourceOf(stage, side, axis, channel);
            Product& shown = layer.source.product;
            if (plan.showsGaps)
                shown = {product::WithGaps{m_job}, {shown}};
            if (m_units.size() > 1 && stage != FilterStage::Gain && keepsUnit(stage))
                shown = {product::Scaled{0, {1 / m_units[channel].factor}}, {shown}};
            layer.channel = m_units.size() > 1 ? channel : -1;
            if (axis >= 0 && !plan.isImage && first.colour >= 0) {
                layer.label = withUnit(channelName(m_scene.result, channel),
                                       m_units.size() > 1 && keepsUnit(stage) ? m_units[channel].unit : "") +
                              (first.label.empty() ? "" : " " + first.label);
                layer.colour = static_cast<int>(first.colour * count + channel);
            }
            plan.layers.push_back(layer);
            layer.label.clear();
        }
    }

    PlotPlan framed(FilterStage stage, const Side& side, std::string_view title) const {
        PlotPlan plan{.kind = side.isSpectrum ? PlotKind::Magnitude : PlotKind::Input,
                      .title = std::string(title),
                      .isImage = m_scene.isImage(),
                      .isSpectrum = side.isSpectrum,
                      .x = m_scene.plotAxis(side, m_scene.xAxis, m_scene.isImage())};
        plan.readsDrawnCells = true;
        if (plan.isImage) {
            plan.y = m_scene.plotAxis(side, m_scene.yAxis, true);
            plan.y.runsDown = !side.axes[m_scene.yAxis].runsUpward;
            plan.cellAspect = trueCellAspect(plan.x, plan.y);
        }
        if (side.isSpectrum)
            m_scene.applyBand(plan.x, 0);
        if (side.isSpectrum && plan.isImage)
            m_scene.applyBand(plan.y, 1);
        plan.value = {.name = "Value", .zoomKey = "value " + nameOf(stage) + " " + nameOf(m_operation)};
        for (int axis = 0; axis < std::ssize(side.axes); ++axis) {
            const bool isSpanned = axis == m_scene.xAxis || axis == m_scene.yAxis || axis == m_scene.channelAxis ||
                                   (axis == m_colourAxis && !side.isSpectrum);
            if (!isSpanned && side.section.axes[axis].length > 1)
                plan.notes.push_back(m_scene.describePosition(side, axis));
        }
        if (const auto& sampling = m_scene.result.job.data.sampling; sampling && stage == FilterStage::Input)
            plan.notes.push_back(sampling->note);
        if (hasEditedBins(m_scene.result.job.data.values))
            plan.notes.emplace_back("bins edited");
        return plan;
    }

    /// The input's side, with zero offset in the middle.
    Side centredSide(const std::string& suffix = " lag") const {
        Side side = m_scene.input;
        for (const int axis : m_geometry.filteredAxes) {
            const Index length = side.section.axes[axis].length;
            const Index middle = length / 2;
            side.axes[axis].origin = -static_cast<double>(middle) * side.axes[axis].step;
            side.axes[axis].name += suffix;
            if (m_operation == FilterOperation::Magnitude)
                side.section.axes[axis].rotation = (length - middle) % length;
        }
        return side;
    }

    /// Where channels measure different things, only the legend and the cursor can name their units.
    void nameUnits(PlotPlan& plan) const {
        for (Layer& layer : plan.layers)
            layer.shownUnit = m_units[std::max<Index>(layer.channel, 0)].unit;
        if (std::ranges::count(m_units, m_units.front().unit, &ScaledUnit::unit) == std::ssize(m_units))
            plan.value.unit = m_units.front().unit;
    }

    FilterPlot signalPlot(FilterStage stage, std::string_view title, const PlanPointer& original = {}) const {
        const bool isResult = stage == FilterStage::Result;
        const bool isCentred =
            isResult && (m_operation == FilterOperation::Magnitude || m_operation == FilterOperation::Autocorrelate);
        const Side side = isCentred ? centredSide() : m_scene.input;
        PlotPlan plan = framed(stage, side, title);
        plan.original = original;
        plan.trimsRange =
            isResult && (m_operation == FilterOperation::Deconvolve ||
                         (m_operation >= FilterOperation::Magnitude && m_operation <= FilterOperation::Swap));
        // The other results do not lie at the input's times.
        plan.showsGaps = m_showsGaps && keepsUnit(stage);
        if (stage == FilterStage::Difference)
            plan.rangeRule = RangeRule::Signed;
        if (stage != FilterStage::Input && m_operation == FilterOperation::Swap && !m_hasOperand)
            plan.message = "Choose the data that lends its phase, in the side bar.";

        const bool isComplexTrace = !m_geometry.grid.isReal && !plan.isImage;
        // A correlation does not resemble its input, which would only hide the peaks.
        const bool hasUnderlay =
            isResult && hasGain() && m_operation != FilterOperation::Correlate && !plan.isImage && !isComplexTrace;
        if (hasUnderlay)
            addLayers(plan, FilterStage::Input, side, {.quantity = Quantity::MeanReal, .label = "input", .colour = -1});
        addLayers(plan, stage, side, {.quantity = Quantity::MeanReal, .label = isComplexTrace ? "real" : ""});
        if (isComplexTrace)
            addLayers(plan, stage, side, {.quantity = Quantity::Imaginary, .label = "imaginary", .colour = 1});
        else if (!m_geometry.grid.isReal)
            plan.notes.emplace_back("real part");
        if (keepsUnit(stage))
            nameUnits(plan);
        if (!isCentred) {
            ViewSettings limits{.inputSpan = m_view.inputSpan};
            if (keepsUnit(stage) && stage != FilterStage::Difference)
                limits.inputRange = m_view.inputRange;
            applyInputLimits(limits, plan);
        }
        return {stage, std::make_shared<const PlotPlan>(std::move(plan))};
    }

    FilterPlot kernelPlot() const {
        Side side = centredSide(" offset");
        for (const int axis : m_geometry.filteredAxes)
            side.section.axes[axis].position = side.section.axes[axis].length / 2;
        PlotPlan plan = framed(FilterStage::Kernel, side,
                               m_operation == FilterOperation::Mask        ? "Response to an impulse"
                               : m_operation == FilterOperation::Correlate ? "Template"
                                                                           : "Kernel");
        plan.notes.clear(); // All channels share it.
        if (m_geometry.filteredAxes.size() > 2)
            plan.notes.emplace_back("middle plane");
        plan.value.name = "Weight";
        const bool isComplexTrace = !m_geometry.grid.isReal && !plan.isImage;
        addLayers(plan, FilterStage::Kernel, side,
                  {.quantity = Quantity::MeanReal, .label = isComplexTrace ? "real" : ""});
        if (isComplexTrace)
            addLayers(plan, FilterStage::Kernel, side,
                      {.quantity = Quantity::Imaginary, .label = "imaginary", .colour = 1});
        else if (!m_geometry.grid.isReal)
            plan.notes.emplace_back("real part");

        // As wide as the input's plot, so that the two can be compared.
        PlotPlan input = framed(FilterStage::Input, m_scene.input, "");
        applyInputLimits(m_view, input);
        for (const auto& [axis, like] : {std::pair(&plan.x, &input.x), std::pair(&plan.y, &input.y)}) {
            const double middle = std::floor(double(axis->length) / 2);
            axis->home = axis->limited({middle - like->home.size() / 2, middle + like->home.size() / 2});
            axis->zoomKey += " of the kernel";
        }
        return {FilterStage::Kernel, std::make_shared<const PlotPlan>(std::move(plan))};
    }

    std::string_view spectrumTitle() const {
        if (m_operation == FilterOperation::Deconvolve)
            return m_scene.isImage() ? "Spectrum, grey where it is lost" : "Spectrum and the gain that restores it";
        return usesKernel(m_operation) ? "Spectrum and the kernel's response"
               : hasGain()             ? "Spectrum and mask"
                                       : "Spectrum";
    }

    FilterPlot spectrumPlot() const {
        const Side& side = m_scene.output;
        PlotPlan plan = framed(FilterStage::Spectrum, side, spectrumTitle());
        plan.value.name = "Magnitude";
        plan.value.unit = m_isLinear ? "" : "dB";
        plan.value.zoomKey += plan.value.unit;
        plan.rangeRule = m_isLinear ? RangeRule::FromZero : RangeRule::Decibels;
        plan.colourMap = m_scene.view.colourMap;
        plan.roundOff = roundOffShare(m_scene.result);
        PlotPlan gain = plan;
        // These are raw levels, which a range that was set for another scale would miss.
        if (m_view.scale.value_or(Scale::Raw) == Scale::Raw && m_view.decibels == DecibelReference::Unit)
            std::tie(plan.rangeLow, plan.rangeHigh) = std::pair(m_view.rangeLow, m_view.rangeHigh);
        addLayers(plan, FilterStage::Spectrum, side,
                  {.quantity = m_isLinear ? Quantity::Magnitude : Quantity::Decibels});
        if (!hasGain())
            return {FilterStage::Spectrum, std::make_shared<const PlotPlan>(std::move(plan))};

        // An average would hide lone coefficients, and a maximum a narrow notch.
        gain.rangeRule = RangeRule::FromZero;
        addLayers(gain, FilterStage::Gain, side,
                  {.quantity = m_operation == FilterOperation::Strongest ? Quantity::Real : Quantity::MeanReal});
        plan.overlay = {std::make_shared<const PlotPlan>(plan), std::make_shared<const PlotPlan>(std::move(gain)),
                        m_operation != FilterOperation::Strongest};
        return {FilterStage::Spectrum, std::make_shared<const PlotPlan>(std::move(plan))};
    }

    Shared<FilterJob> m_job;
    const FilterGeometry& m_geometry;
    FilterOperation m_operation;
    bool m_hasOperand;
    Scene m_scene;
    const ViewSettings& m_view;
    bool m_isLinear;
    std::vector<ScaledUnit> m_units;
    int m_colourAxis = -1;
    bool m_showsGaps = false;
};

} // namespace

FilterScene::FilterScene(const FilterJob& job, const ViewSettings& view)
    : geometry(filterGeometry(job)), plots(FilterPlanner(job, geometry, view).plots()) {
    const auto kernel = std::ranges::find(plots, FilterStage::Kernel, &FilterPlot::stage);
    if (kernel != plots.end() && usesKernel(operationOf(job.settings)) && view.inputSpan.empty()) {
        m_wholeKernel = kernel->plan;
        kernel->plan = closedInOnKernel(*m_wholeKernel, kernelLengthsOf(job, geometry));
    }
}

void FilterScene::setFilter(const FilterJob& job) {
    const Shared<FilterJob> possible = possibleFilter(job);
    for (FilterPlot& plot : plots) {
        if (plot.stage == FilterStage::Kernel && m_wholeKernel)
            plot.plan = closedInOnKernel(*m_wholeKernel, kernelLengthsOf(job, geometry));
        plot.plan = planWithFilter(plot.plan, possible);
    }
}

FrequencyPoint frequencyAtPlace(const PlotPlan& plan, QPointF place) {
    const auto along = [](const PlotAxis& axis, double at) {
        return axis.bins ? (axis.positionAt(at) - axis.bins->positionOf(0)) * axis.bins->calibration.step : 0;
    };
    return {along(plan.y, place.y()), along(plan.x, place.x())};
}

QPointF placeOfFrequency(const PlotPlan& plan, FrequencyPoint frequency) {
    const auto along = [](const PlotAxis& axis, double value) {
        if (!axis.bins)
            return 0.0;
        const double position = value / axis.bins->calibration.step + axis.bins->positionOf(0);
        return axis.placeOf(axis.mode == FrequencyAxis::Log ? std::max(position, 1e-3) : position);
    };
    return {along(plan.x, frequency.x), along(plan.y, frequency.y)};
}

} // namespace fftx

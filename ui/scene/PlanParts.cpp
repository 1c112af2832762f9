#include "scene/PlanParts.h"

#include "products/ChannelUnits.h"

#include <fmt/ranges.h>

namespace fftx {
namespace {

/// Each of the texts once, in order.
std::string distinctList(const std::vector<std::string>& texts) {
    std::vector<std::string> distinct;
    for (const std::string& text : texts) {
        if (std::ranges::count(distinct, text) == 0)
            distinct.push_back(text);
    }
    if (distinct.size() > 1)
        std::ranges::replace(distinct, std::string(), std::string("no unit"));
    return fmt::format("{}", fmt::join(distinct, ", "));
}

std::string valueUnit(const Scene& scene, const PlotPlan& plan, const std::string& dataUnit) {
    const Scale scale = scene.scale;
    const std::string linear = levelUnit(scene.result, scale, dataUnit);
    switch (plan.kind) {
    case PlotKind::Input: return plan.isSpectrum ? plan.value.unit : dataUnit;
    case PlotKind::Projection: return dataUnit;
    case PlotKind::Phase: return plan.value.unit;
    case PlotKind::Real:
    case PlotKind::Imaginary:
        return scale == Scale::Psd ? "√(" + linear + ")" : scale == Scale::Power ? dataUnit : linear;
    default: return plan.rangeRule == RangeRule::Decibels ? scene.decibelScale(dataUnit).unit : linear;
    }
}

/// `factorOf` takes each channel's unit.
template <class Factor>
PlotSource scaledByChannel(const Scene& scene, Product product, const Section& section, const Factor& factorOf) {
    std::vector<double> factors(scene.units.size());
    std::ranges::transform(scene.units, factors.begin(), factorOf);
    if (std::ranges::count(factors, 1.0) == std::ssize(factors))
        return {std::move(product), section};
    const int axis = factors.size() == 1 ? 0 : channelAxisOf(scene.result);
    return {{product::Scaled{axis, factors}, {std::move(product)}}, section};
}

} // namespace

PlotSource convertedSource(const Scene& scene, Product product, const Section& section) {
    return scaledByChannel(scene, std::move(product), section, [](const ScaledUnit& unit) { return 1 / unit.factor; });
}

double levelFactor(const Scene& scene, const ScaledUnit& unit) {
    return std::pow(scene.decibelScale(unit.unit).gain / unit.factor, isPowerScale(scene.scale) ? 2 : 1);
}

PlotSource levelSource(const Scene& scene, Product levels, const Section& section) {
    return scaledByChannel(scene, std::move(levels), section,
                           [&](const ScaledUnit& unit) { return levelFactor(scene, unit); });
}

PlotSource sourceOf(const Scene& scene, Stage stage) {
    return convertedSource(scene, stageOf(scene.result, stage),
                           (stage == Stage::Input ? scene.input : scene.output).section);
}

PlotSource flatSource(Product product, Index rows, Index columns, bool isImage) {
    return {std::move(product), plainSection({rows, columns}, 1, isImage ? 0 : -1)};
}

void nameUnits(const Scene& scene, PlotPlan& plan) {
    const int axis = channelAxisOf(scene.result);
    std::vector<std::string> planUnits;
    std::vector<std::string> conversions;
    for (Layer& layer : plan.layers) {
        // An image or a sum may cover all the channels.
        std::span channels(scene.units);
        if (scene.units.size() > 1 && (layer.channel >= 0 || std::ranges::count(plan.fixedAxes, axis) > 0))
            channels =
                channels.subspan(layer.channel >= 0 ? layer.channel : scene.output.section.axes[axis].position, 1);
        std::vector<std::string> dataUnits;
        std::vector<std::string> shownUnits;
        for (const ScaledUnit& channel : channels) {
            dataUnits.push_back(channel.unit);
            shownUnits.push_back(valueUnit(scene, plan, channel.unit));
            if (channel.factor != 1 && layer.label.empty() && plan.kind != PlotKind::Phase)
                conversions.push_back(channel.unit);
        }
        layer.dataUnit = distinctList(dataUnits);
        layer.levelUnit = levelUnit(scene.result, scene.scale, layer.dataUnit);
        layer.shownUnit = distinctList(shownUnits);
        planUnits.insert(planUnits.end(), shownUnits.begin(), shownUnits.end());
    }
    plan.value.unit = distinctList(planUnits);
    // A list of references would not fit along the axis. The legend has them.
    if (plan.rangeRule == RangeRule::Decibels && plan.value.unit != planUnits.front())
        plan.value.unit = "dB re own unit";
    if (!conversions.empty())
        plan.notes.push_back("converted to " + distinctList(conversions));
}

PlotPlan framedPlan(const Scene& scene, const Side& side, int xAxis, int yAxis) {
    PlotPlan plan{.isImage = yAxis >= 0, .isSpectrum = side.isSpectrum, .roundOff = roundOffShare(scene.result)};
    plan.x = scene.plotAxis(side, xAxis, plan.isImage);
    if (plan.x.bins)
        scene.applyBand(plan.x, 0);
    if (plan.x.length < side.section.axes[xAxis].length)
        plan.notes.emplace_back("positive frequencies only");
    if (plan.isImage) {
        plan.y = scene.plotAxis(side, yAxis, true);
        plan.y.runsDown = !side.axes[yAxis].runsUpward;
        if (plan.y.bins)
            scene.applyBand(plan.y, 1);
        plan.cellAspect = trueCellAspect(plan.x, plan.y);
    }
    for (int axis = 0; axis < std::ssize(side.section.axes); ++axis) {
        const bool isDrawn = axis == xAxis || axis == yAxis || (axis == scene.channelAxis && !plan.isImage);
        if (!isDrawn && side.section.axes[axis].length > 1)
            plan.fixedAxes.push_back(axis);
    }
    return plan;
}

void addChannels(const Scene& scene, PlotPlan& plan, const Layer& layer) {
    const int axis = scene.channelAxis;
    const Index count = axis < 0 ? 1 : scene.input.section.axes[axis].length;
    for (Index channel = 0; channel < count; ++channel) {
        Layer& added = plan.layers.emplace_back(layer);
        added.positiveCount = plan.x.mode == FrequencyAxis::Linear ? 0 : plan.x.length;
        if (count == 1)
            continue;
        added.source.section.axes[axis].position = channel;
        if (added.bins)
            added.bins->section.axes[axis].position = channel;
        added.channel = channel;
        added.label =
            withUnit(channelName(scene.result, channel), scene.units.size() > 1 ? scene.units[channel].unit : "") +
            (layer.label.empty() ? "" : ", " + layer.label);
        added.colour = static_cast<int>(layer.colour * count + channel);
    }
}

void sumLayers(const Scene& scene, PlotPlan& plan) {
    const int axis = scene.sumAxis;
    if (axis >= 0 && axis == channelAxisOf(scene.result) &&
        std::ranges::count(scene.units, scene.units.front().unit, &ScaledUnit::unit) < std::ssize(scene.units)) {
        plan.notes.emplace_back("no sum, as the channels differ in unit");
        return;
    }
    plan.isSum = std::erase(plan.fixedAxes, axis) > 0;
    if (!plan.isSum)
        return;
    plan.notes.push_back("summed along " + scene.input.axes[axis].name);
    plan.strongest.reset();
    for (Layer& layer : plan.layers) {
        const Quantity part = layer.quantity == Quantity::Decibels ? Quantity::Magnitude : layer.quantity;
        const FrameRequest whole = wholeRequest(layer.source.section, part);
        layer.source = flatSource({product::Sum{layer.source.section, axis, part}, {layer.source.product}},
                                  whole.y.size(), whole.x.size(), plan.isImage);
        layer.bins.reset();
        if (layer.quantity == Quantity::Imaginary)
            layer.quantity = Quantity::Real;
    }
}

Product strongestOf(const PlotPlan& plan, const PlotSource& source) {
    std::vector<Slice> transform;
    for (int axis = 0; axis < std::ssize(source.section.axes); ++axis) {
        const ShownAxis& shown = source.section.axes[axis];
        const bool isFixed = !shown.transformed && std::ranges::count(plan.fixedAxes, axis) > 0;
        transform.push_back(isFixed ? Slice{shown.position, shown.position + 1} : Slice{});
    }
    return {product::Strongest{transform}, {source.product}};
}

} // namespace fftx

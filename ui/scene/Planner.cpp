#include "scene/Planner.h"

#include "analysis/Levels.h"
#include "analysis/Profiles.h"
#include "analysis/SectionLine.h"
#include "core/Text.h"
#include "plan/Reference.h"
#include "products/ChannelUnits.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numbers>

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

} // namespace

QString plotTitle(PlotKind kind) {
    constexpr auto titles = nameList("Input", "Magnitude", "Phase", "Real part", "Imaginary part", "Error",
                                     "Spectrogram", "Radial average", "Line profile", "Side slice", "Top slice");
    return plainLine(std::string(titles.at(static_cast<std::size_t>(kind))));
}

std::vector<AxisSlider> slidersOfPlans(const Scene& scene, const std::vector<PlanPointer>& plans) {
    std::map<int, AxisSlider> byAxis;
    for (const PlanPointer& plan : plans) {
        const Side& side = plan->kind == PlotKind::Input ? scene.input : scene.output;
        for (int axis : plan->fixedAxes) {
            // One slider cuts both sides; it reads out the output's position if that is on show.
            if (plan->kind == PlotKind::Input && byAxis.contains(axis))
                continue;
            const ShownAxis& shown = side.section.axes[axis];
            byAxis[axis] = {axis, plainLine(side.axes[axis].name), shown.length, shown.position,
                            plainLine(scene.positionText(side, axis))};
        }
    }
    std::vector<AxisSlider> list;
    list.reserve(byAxis.size());
    for (const auto& entry : byAxis)
        list.push_back(entry.second);
    return list;
}

std::string sectionKey(const PlotSource& source) {
    const Section& section = source.section;
    std::string key = fmt::format("{} | {} {} {}", source.key, section.xAxis, section.yAxis, section.halvedAxis);
    for (const ShownAxis& axis : section.axes)
        key += fmt::format(" {}:{}:{}:{}", axis.length, axis.rotation, axis.transformed, axis.position);
    return key;
}

double trueCellAspect(const PlotAxis& x, const PlotAxis& y) {
    constexpr double thinnest = 6;
    if (x.bins.has_value() != y.bins.has_value())
        return 0;
    const auto stepOf = [](const PlotAxis& axis) { return axis.bins ? axis.bins->calibration.step : axis.step; };
    const auto unitOf = [](const PlotAxis& axis) { return axis.bins ? axis.bins->calibration.unit : axis.unit; };
    const double aspect = std::abs(stepOf(y) / stepOf(x));
    const double shape = aspect * static_cast<double>(y.length) / static_cast<double>(x.length);
    return unitOf(x) == unitOf(y) && shape <= thinnest && shape >= 1 / thinnest ? aspect : 0;
}

Planner::Planner(const Scene& scene, LazyPool& pool, const std::vector<std::string>& preferredUnits)
    : m_scene(scene), m_pool(pool), m_units(commonUnits(channelUnitsOf(scene.result), preferredUnits)) {}

PlanPointer Planner::plan(PlotKind kind, const Scene* pinned) const {
    PlotPlan plan = planAlone(kind);
    if (pinned && plan.hasLevelRange && pinned->objectionTo(kind).empty()) {
        const Scene alike(withAxisUnitsOf(m_scene.result, pinned->result), pinned->view);
        std::vector<std::string> units(m_units.size());
        std::ranges::transform(m_units, units.begin(), &ScaledUnit::unit);
        compareWithPinned(plan, Planner(alike, m_pool, units).planAlone(kind), m_scene.view.comparison, m_pool);
    }
    if (kind == PlotKind::Magnitude && !plan.isDifference)
        addPeaks(plan);
    plan.value.zoomKey = fmt::format("value {} {} {}", nameOf(kind), plan.value.name, plan.value.unit);
    return std::make_shared<const PlotPlan>(std::move(plan));
}

PlotPlan Planner::planAlone(PlotKind kind) const {
    PlotPlan plan = [&] {
        switch (kind) {
        case PlotKind::Input: return inputPlan();
        case PlotKind::Phase: return phasePlan();
        case PlotKind::Real:
        case PlotKind::Imaginary: return partPlan(kind);
        case PlotKind::Error: return errorPlan();
        case PlotKind::Spectrogram: return spectrogramPlan();
        case PlotKind::Radial:
        case PlotKind::Profile: return curvePlan(kind);
        case PlotKind::Side: return magnitudePlan(m_scene.depthAxis, m_scene.yAxis);
        case PlotKind::Top: return magnitudePlan(m_scene.xAxis, m_scene.depthAxis);
        default: return magnitudePlan(m_scene.xAxis, m_scene.yAxis);
        }
    }();
    plan.kind = kind;
    if (plan.title.empty())
        plan.title = plotTitle(kind).toStdString();
    nameUnits(plan);
    if (m_scene.isForward && plan.layers.front().bins)
        plan.binScale = binScale();
    if (kind == PlotKind::Magnitude)
        addProfileLine(plan);
    // A saved figure has no sliders, so each plot says where it cuts the array.
    for (int axis : plan.fixedAxes) {
        const Side& side = kind == PlotKind::Input ? m_scene.input : m_scene.output;
        plan.notes.push_back(m_scene.describePosition(side, axis));
    }
    return plan;
}

PlotSource Planner::sourceOf(const Array& array, std::optional<Stage> stage, const Section& section) const {
    const Layout& layout = array.layout();
    const PlotSource source{array.isNull() ? nullptr : std::make_shared<Lazy<Array>>(array), stage,
                            fmt::format("{} {} {} {} {}", fmt::ptr(array.base()), nameOf(array.dtype()), layout.offset,
                                        layout.shape, layout.strides),
                            section};
    // Around a selection of channels, the input plot shows others too, whose units the result does not have.
    const bool hasOtherChannels =
        m_units.size() > 1 && !array.isNull() && array.shape()[channelAxisOf(m_scene.result)] != std::ssize(m_units);
    return hasOtherChannels ? source : converted(source);
}

PlotSource Planner::sourceOf(Stage stage) const {
    const Result& result = m_scene.result;
    if (stage == Stage::Input)
        return sourceOf(result.input, stage, m_scene.input.section);
    return sourceOf(stage == Stage::Output ? result.output : result.difference, stage, m_scene.output.section);
}

PlotSource Planner::converted(PlotSource source) const {
    std::vector<double> factors(m_units.size());
    std::ranges::transform(m_units, factors.begin(), [](const ScaledUnit& unit) { return 1 / unit.factor; });
    if (std::ranges::count(factors, 1.0) == std::ssize(factors))
        return source;
    const int axis = factors.size() == 1 ? 0 : channelAxisOf(m_scene.result);
    source.stage.reset();
    source.key += fmt::format(" > times {} along {}", factors, axis);
    if (source.array) {
        source.array = m_pool.share<Array>(source.key, [array = source.array, axis, factors] {
            return scaledAlong(array->get(), axis, [&](Index at) { return factors[at % factors.size()]; });
        });
    }
    return source;
}

std::string Planner::valueUnit(const PlotPlan& plan, const std::string& dataUnit) const {
    const Scale scale = m_scene.scale;
    const std::string linear = levelUnit(m_scene.result, scale, dataUnit);
    switch (plan.kind) {
    case PlotKind::Input: return plan.isSpectrum ? plan.value.unit : dataUnit;
    case PlotKind::Phase: return plan.value.unit;
    case PlotKind::Real:
    case PlotKind::Imaginary: return scale == Scale::Psd ? "√(" + linear + ")" : scale == Scale::Raw ? "" : dataUnit;
    default: return plan.rangeRule == RangeRule::Decibels ? decibelUnit(m_scene.result, scale, dataUnit) : linear;
    }
}

void Planner::nameUnits(PlotPlan& plan) const {
    const int axis = channelAxisOf(m_scene.result);
    std::vector<std::string> planUnits;
    std::vector<std::string> conversions;
    for (Layer& layer : plan.layers) {
        // An image or a sum may cover all the channels.
        std::span channels(m_units);
        if (m_units.size() > 1 && (layer.channel >= 0 || std::ranges::count(plan.fixedAxes, axis) > 0))
            channels =
                channels.subspan(layer.channel >= 0 ? layer.channel : m_scene.output.section.axes[axis].position, 1);
        std::vector<std::string> dataUnits;
        std::vector<std::string> shownUnits;
        for (const ScaledUnit& channel : channels) {
            dataUnits.push_back(channel.unit);
            shownUnits.push_back(valueUnit(plan, channel.unit));
            if (channel.factor != 1 && layer.label.empty() && plan.kind != PlotKind::Phase)
                conversions.push_back(channel.unit);
        }
        layer.dataUnit = distinctList(dataUnits);
        layer.levelUnit = levelUnit(m_scene.result, m_scene.scale, layer.dataUnit);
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

PlotSource Planner::derived(const PlotSource& from, const std::string& recipe, const Shape& shape, bool isImage,
                            const std::function<Array(const Array&, const Section&)>& make) const {
    PlotSource source{.key = sectionKey(from) + " > " + recipe, .section = plainSection(shape, 1, isImage ? 0 : -1)};
    if (from.array)
        source.array = m_pool.share<Array>(source.key, [from, make] { return make(from.array->get(), from.section); });
    return source;
}

PlotPlan Planner::framed(const Side& side, int xAxis, int yAxis) const {
    PlotPlan plan{.isImage = yAxis >= 0, .isSpectrum = side.isSpectrum, .roundOff = roundOffShare(m_scene.result)};
    plan.x = m_scene.plotAxis(side, xAxis, plan.isImage);
    if (plan.x.bins)
        m_scene.applyBand(plan.x, 0);
    if (plan.x.length < side.section.axes[xAxis].length)
        plan.notes.emplace_back("positive frequencies only");
    if (plan.isImage) {
        plan.y = m_scene.plotAxis(side, yAxis, true);
        plan.y.runsDown = !side.axes[yAxis].runsUpward;
        if (plan.y.bins)
            m_scene.applyBand(plan.y, 1);
        plan.cellAspect = trueCellAspect(plan.x, plan.y);
    }
    for (int axis = 0; axis < std::ssize(side.section.axes); ++axis) {
        const bool isDrawn = axis == xAxis || axis == yAxis || (axis == m_scene.channelAxis && !plan.isImage);
        if (!isDrawn && side.section.axes[axis].length > 1)
            plan.fixedAxes.push_back(axis);
    }
    return plan;
}

void Planner::addChannels(PlotPlan& plan, const Layer& layer) const {
    const int axis = m_scene.channelAxis;
    const Index count = axis < 0 ? 1 : m_scene.input.section.axes[axis].length;
    for (Index channel = 0; channel < count; ++channel) {
        Layer& added = plan.layers.emplace_back(layer);
        added.positiveCount = plan.x.mode == FrequencyAxis::Linear ? 0 : plan.x.length;
        if (count == 1)
            continue;
        added.source.section.axes[axis].position = channel;
        if (added.bins)
            added.bins->section.axes[axis].position = channel;
        added.channel = channel;
        added.label = withUnit(channelName(m_scene.result, channel), m_units.size() > 1 ? m_units[channel].unit : "") +
                      (layer.label.empty() ? "" : ", " + layer.label);
        added.colour = static_cast<int>(layer.colour * count + channel);
    }
}

void Planner::sumLayers(PlotPlan& plan) const {
    const int axis = m_scene.sumAxis;
    if (axis >= 0 && axis == channelAxisOf(m_scene.result) &&
        std::ranges::count(m_units, m_units.front().unit, &ScaledUnit::unit) < std::ssize(m_units)) {
        plan.notes.emplace_back("no sum, as the channels differ in unit");
        return;
    }
    plan.isSum = std::erase(plan.fixedAxes, axis) > 0;
    if (!plan.isSum)
        return;
    plan.notes.push_back("summed along " + m_scene.input.axes[axis].name);
    plan.strongest = nullptr;
    for (Layer& layer : plan.layers) {
        const Quantity part = layer.quantity == Quantity::Decibels ? Quantity::Magnitude : layer.quantity;
        const FrameRequest whole = wholeRequest(layer.source.section, part);
        layer.source =
            derived(layer.source, fmt::format("sum {} {}", axis, static_cast<int>(part)),
                    {whole.y.size(), whole.x.size()}, plan.isImage,
                    [=](const Array& array, const Section& section) { return sumAlong(array, section, axis, part); });
        layer.bins.reset();
        if (layer.quantity == Quantity::Imaginary)
            layer.quantity = Quantity::Real;
    }
}

LazyPointer<double> Planner::strongestOf(const PlotPlan& plan, const PlotSource& source) const {
    if (!source.array)
        return nullptr;
    std::vector<Slice> transform;
    for (int axis = 0; axis < std::ssize(source.section.axes); ++axis) {
        const ShownAxis& shown = source.section.axes[axis];
        const bool isFixed = !shown.transformed && std::ranges::count(plan.fixedAxes, axis) > 0;
        transform.push_back(isFixed ? Slice{shown.position, shown.position + 1} : Slice{});
    }
    return m_pool.share<double>(source.key + " > strongest " + formatSlices(transform), [source, transform] {
        return largestMagnitude(source.array->get().sliced(transform));
    });
}

PlotPlan Planner::partPlan(PlotKind kind) const {
    PlotPlan plan = framed(m_scene.output, m_scene.xAxis, m_scene.yAxis);
    const bool isReal = m_scene.result.resolved.spec.kind == Kind::C2R;
    plan.title = isReal ? "Output" : "";
    plan.value.name = isReal ? "Value" : plotTitle(kind).toStdString();
    plan.rangeRule = plan.isSpectrum ? RangeRule::Signed : RangeRule::Signal;
    const Quantity real = plan.isSpectrum ? Quantity::Real : Quantity::MeanReal;
    const PlotSource output = sourceOf(Stage::Output);
    if (const Scale scale = m_scene.scale; scale != Scale::Raw)
        plan.notes.push_back((isPowerScale(scale) ? "of the root of the " : "of the ") + levelNoun(scale));
    addChannels(plan, {scaledOutput(), kind == PlotKind::Real ? real : Quantity::Imaginary, 1,
                       isReal ? std::nullopt : std::optional(output)});
    plan.strongest = strongestOf(plan, output);
    return plan;
}

PlotPlan Planner::phasePlan() const {
    constexpr double degrees = 180 / std::numbers::pi;
    PlotPlan plan = framed(m_scene.output, m_scene.xAxis, m_scene.yAxis);
    plan.value = {.name = "Phase", .unit = "°"};
    plan.rangeRule = RangeRule::Turn;
    plan.colourMap = "cyclic";
    const PlotSource output = sourceOf(Stage::Output);
    addChannels(plan, {output, Quantity::Phase, degrees, output});
    plan.strongest = strongestOf(plan, output);
    if (!m_scene.view.unwrapPhase || plan.isImage)
        return plan;

    plan.title = "Unwrapped phase";
    plan.rangeRule = RangeRule::Signal;
    const Index anchor = plan.x.bins ? std::llround(plan.x.bins->positionOf(0)) : 0;
    for (Layer& layer : plan.layers) {
        layer.quantity = Quantity::Real;
        layer.source = derived(
            layer.source, "unwrap", {1, output.section.axes[m_scene.xAxis].length}, false,
            [anchor, strongest = plan.strongest, share = plan.roundOff](const Array& array, const Section& section) {
                return unwrappedPhase(array, section, share * strongest->get(), anchor);
            });
    }
    return plan;
}

PlotPlan Planner::errorPlan() const {
    PlotPlan plan = framed(m_scene.output, m_scene.xAxis, m_scene.yAxis);
    const bool isLinear = m_scene.view.linear || !plan.isSpectrum;
    const Precision precision = m_scene.result.resolved.spec.precision;
    const std::string library = m_scene.result.differing ? displayName(*m_scene.result.differing) + " " : "";
    plan.notes.push_back(fmt::format("{}against FFTW{}", library,
                                     precision == Precision::Single ? " in double"
                                     : hasWiderReference(precision) ? " in long double"
                                                                    : ", which is no better here"));
    plan.value = {.name = isLinear && isPowerScale(m_scene.scale) ? "Power of the error" : "Absolute error"};
    plan.rangeRule = isLinear ? RangeRule::FromZero : RangeRule::Decibels;
    plan.roundOff = 0;
    plan.colourMap = "magma";
    addChannels(plan, levelLayer(false, Stage::Difference));
    if (plan.layers.size() == 1)
        plan.layers.front().colour = 3;
    if (m_scene.result.difference.isNull())
        plan.message = "Waiting for the comparison with FFTW";
    return plan;
}

} // namespace fftx

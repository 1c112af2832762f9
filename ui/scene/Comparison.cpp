#include "scene/Comparison.h"

#include "products/ShownAxes.h"
#include "scene/LayerColours.h"
#include "scene/PhasePlans.h"
#include "scene/PlanParts.h"
#include "scene/PlotPlans.h"

#include <algorithm>
#include <set>

namespace fftx {
namespace {

/// Frequencies are compared even where the plot counts bins, or offsets from the centre.
bool haveSameBins(const PlotAxis& x, const PlotAxis& y) {
    const auto calibrationOf = [](const PlotAxis& axis) {
        return axis.bins ? axis.bins->calibration : Axis{.step = axis.step, .origin = axis.first, .unit = axis.unit};
    };
    const Axis a = calibrationOf(x);
    const Axis b = calibrationOf(y);
    const double tolerance = 1e-6 * std::abs(a.step);
    return x.length == y.length && a.unit == b.unit && std::abs(a.origin - b.origin) <= tolerance &&
           std::abs(a.step - b.step) * static_cast<double>(x.length) <= 1e3 * tolerance;
}

/// Raw magnitudes show no unit, yet they have one. Data that names none may be in any.
bool mayShareUnit(const Layer& a, const Layer& b) {
    return a.dataUnit == b.dataUnit || a.dataUnit.empty() || b.dataUnit.empty();
}

void noteOnce(PlotPlan& plan, const std::string& note) {
    // The plot of the levels has said so.
    if (plan.hasLevelRange && std::ranges::count(plan.notes, note) == 0)
        plan.notes.push_back(note);
}

std::string nameOfPinned(const PinnedTrace& trace) {
    return !trace.name.empty() ? trace.name : trace.result.isHeldMaximum ? "held max" : "pinned";
}

/// For the current result and then each pin, a colour for each channel. The first has the trace's own, and the others
/// take those that are left, so that a channel has one colour in every plot.
std::vector<std::vector<int>> channelColours(const Scene& scene, const std::vector<PinnedTrace>& pinned,
                                             const std::vector<Scene>& scenes) {
    std::vector<std::vector<int>> colours{{scene.view.traceColour}};
    std::set<int> taken{scene.view.traceColour};
    for (const PinnedTrace& trace : pinned) {
        colours.push_back({trace.colour});
        taken.insert(trace.colour);
    }
    int next = 0;
    for (std::size_t i = 0; i < colours.size(); ++i) {
        const Scene& own = i == 0 ? scene : scenes[i - 1];
        const Index channels = own.channelAxis < 0 ? 1 : own.input.section.axes[own.channelAxis].length;
        while (std::ssize(colours[i]) < channels) {
            if (taken.insert(next).second)
                colours[i].push_back(next);
            ++next;
        }
    }
    return colours;
}

void colourChannels(std::vector<Layer>& layers, const std::vector<int>& colours) {
    for (Layer& layer : layers) {
        const Index channel = std::max<Index>(layer.channel, 0);
        const bool isFaint = layer.colour < 0;
        int colour = isFaint ? faintTwinOf(layer.colour) : layer.colour;
        if (colour == channel && channel < std::ssize(colours))
            colour = colours[channel];
        else if (colour == colours.front()) // A further curve, such as the window's shape.
            colour = 0;
        layer.colour = isFaint ? faintTwinOf(colour) : colour;
    }
}

void nameLayers(std::vector<Layer>& layers, const std::string& name) {
    for (Layer& layer : layers)
        layer.label = layer.label.empty() ? name : name + ", " + layer.label;
}

/// Noise has a phase too, but that of one segment among many, or of a held maximum, tells nothing.
bool isCompared(const PlotPlan& plan, const Scene& scene, const Result& pinned) {
    if (plan.kind == PlotKind::Spectrogram)
        return !scene.result.fold && !pinned.fold && !pinned.isHeldMaximum;
    if (plan.hasLevelRange)
        return true;
    if (plan.isImage || scene.view.comparison == Comparison::Difference || pinned.isHeldMaximum)
        return false;
    const bool hasSegments = scene.result.resolved.segmentAxis >= 0 || pinned.resolved.segmentAxis >= 0;
    return plan.kind == PlotKind::Coherence ||
           (plan.kind == PlotKind::Phase && (!hasSegments || needsReference(scene.scale)));
}

/// Phases about different origins must not share a plot, so the pin takes the current result's. False if it cannot.
bool sharePhaseOrigin(const Scene& scene, Scene& pinned) {
    const bool isCentred = static_cast<bool>(phaseTurnOf(scene));
    if (static_cast<bool>(phaseTurnOf(pinned)) != isCentred)
        pinned.view.phaseOrigin = isCentred ? PhaseOrigin::Centre : PhaseOrigin::Start;
    return static_cast<bool>(phaseTurnOf(pinned)) == isCentred;
}

bool shareAxes(const PlotPlan& plan, const PlotPlan& pinned) {
    return plan.isImage == pinned.isImage && plan.x.unit == pinned.x.unit && plan.value.unit == pinned.value.unit &&
           (!plan.hasLevelRange ||
            std::ranges::find_first_of(plan.layers, pinned.layers, mayShareUnit) != plan.layers.end());
}

void subtractPinned(PlotPlan& plan, const PlotPlan& pinned, const std::string& name) {
    if (!haveSameBins(plan.x, pinned.x) || !haveSameBins(plan.y, pinned.y) ||
        plan.layers.size() != pinned.layers.size())
        return noteOnce(plan, name + " has other bins, so there is no difference");
    if (!std::ranges::equal(plan.layers, pinned.layers, mayShareUnit))
        return noteOnce(plan, "the channels of " + name + " have other units, so there is no difference");
    const bool isInDecibels = plan.rangeRule == RangeRule::Decibels;
    const double roundOff = std::max(plan.roundOff, pinned.roundOff);
    for (std::size_t i = 0; i < plan.layers.size(); ++i) {
        const Layer mine = plan.layers[i];
        const Layer& theirs = pinned.layers[i];
        const FrameRequest whole = wholeRequest(mine.source.section, Quantity::Real);
        const product::LevelDifference difference{{mine.source.section, theirs.source.section},
                                                  mine.quantity == Quantity::Decibels,
                                                  mine.factor != 1,
                                                  roundOff};
        plan.layers[i] = {.source = flatSource({difference, {mine.source.product, theirs.source.product}},
                                               whole.y.size(), whole.x.size(), plan.isImage),
                          .quantity = Quantity::Real,
                          .label = mine.label,
                          .colour = mine.colour,
                          .positiveCount = mine.positiveCount,
                          .dataUnit = mine.dataUnit,
                          .shownUnit = isInDecibels ? std::nullopt : mine.shownUnit};
    }
    plan.title += " minus " + name;
    plan.value = {.name = "Difference", .unit = isInDecibels ? "dB" : plan.value.unit};
    plan.rangeRule = RangeRule::Signed;
    plan.isDifference = true;
    plan.showsGaps |= pinned.showsGaps;
    plan.hasLevelRange = false;
    plan.rangeLow = plan.rangeHigh = std::nullopt;
    plan.strongest = plan.topLevel = std::nullopt;
}

/// Adds the pinned layers to `under`, and their positions to `covered`.
void overlayPinned(PlotPlan& plan, const PlotPlan& pinned, const std::string& name, std::vector<Layer>& under,
                   Interval& covered) {
    if (plan.kind == PlotKind::Spectrogram)
        return;
    if (plan.isImage)
        return noteOnce(plan, "choose Difference to compare with the pinned image");
    const double offset = (pinned.x.first - plan.x.first) / plan.x.step;
    const double stretch = pinned.x.step / plan.x.step;
    if (!(stretch > 0) || pinned.x.mode != plan.x.mode)
        return noteOnce(plan, name + " has another frequency axis");
    std::vector<Layer> layers = pinned.layers;
    nameLayers(layers, name);
    for (Layer& layer : layers) {
        layer.isPinned = true;
        layer.offset = offset;
        layer.stretch = stretch;
        // An unwrapped phase needs its bins, to leave out those that are round-off.
        if (plan.kind != PlotKind::Phase || layer.quantity == Quantity::Phase)
            layer.bins.reset();
    }
    under.insert(under.end(), layers.begin(), layers.end());

    const double lowest = plan.x.mode == FrequencyAxis::Linear ? 0 : 1;
    covered = {std::min(covered.low, offset + lowest * stretch),
               std::max(covered.high, offset + static_cast<double>(pinned.x.length - 1) * stretch)};
}

} // namespace

void compareWithPinned(PlotPlan& plan, const Scene& scene, const std::vector<PinnedTrace>& pinned) {
    if (!plan.message.empty())
        return;
    std::vector<Scene> scenes;
    scenes.reserve(pinned.size());
    for (const PinnedTrace& trace : pinned)
        scenes.emplace_back(withAxisUnitsOf(scene.result, trace.result), scene.view, scene.units);
    const std::vector<std::vector<int>> colours = channelColours(scene, pinned, scenes);
    if (!plan.isImage)
        colourChannels(plan.layers, colours.front());

    const bool subtracts = scene.view.comparison == Comparison::Difference;
    std::vector<Layer> under;
    std::vector<std::string> unlike;
    Interval covered{plan.x.mode == FrequencyAxis::Linear ? 0.0 : 1.0, static_cast<double>(plan.x.length - 1)};
    for (std::size_t i = subtracts && !pinned.empty() ? pinned.size() - 1 : 0; i < pinned.size(); ++i) {
        if (!isCompared(plan, scene, pinned[i].result) || !scenes[i].objectionTo(plan.kind).empty())
            continue;
        if (plan.kind == PlotKind::Phase && !needsReference(scene.scale) && !sharePhaseOrigin(scene, scenes[i]))
            continue;
        PlotPlan theirs = planAlone(scenes[i], plan.kind);
        colourChannels(theirs.layers, colours[i + 1]);
        const std::string name = nameOfPinned(pinned[i]);
        if (!theirs.message.empty() || !shareAxes(plan, theirs))
            unlike.push_back(name);
        else if (subtracts)
            subtractPinned(plan, theirs, name);
        else
            overlayPinned(plan, theirs, name, under, covered);
    }
    if (!unlike.empty())
        noteOnce(plan, (unlike.size() == 1 ? unlike.front() + " has" : std::to_string(unlike.size()) + " traces have") +
                           " other axes or units");
    if (under.empty()) {
        // A name that the user gave is worth a legend even so.
        if (!scene.view.traceName.empty() && plan.kind == PlotKind::Magnitude && !plan.isImage && !plan.isDifference)
            nameLayers(plan.layers, scene.view.traceName);
        return;
    }

    const std::string& name = scene.view.traceName.empty() ? pinned.front().nameOfCurrent : scene.view.traceName;
    if (!name.empty() || plan.layers.front().label.empty())
        nameLayers(plan.layers, name.empty() ? "current" : name);
    plan.layers.insert(plan.layers.begin(), under.begin(), under.end());
    const bool isZoomed = plan.x.home != plan.x.extent;
    const Interval home = plan.x.home;
    plan.x.cover(covered, false);
    if (isZoomed)
        plan.x.home = home;
}

} // namespace fftx

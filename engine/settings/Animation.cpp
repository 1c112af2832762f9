#include "settings/Animation.h"

#include "core/Text.h"
#include "settings/SettingFields.h"
#include "signal/Components.h"
#include "signal/Windows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace fftx {
namespace {

constexpr std::string_view windowParameterKey = "window-parameter";
/// The view's terms, whose own name a square wave's parameter may have taken.
constexpr std::string_view rebuiltTermsKey = "rebuild";

std::vector<SignalParameter> generatedParameters(const SourceSettings& source) {
    return source.path.empty() ? signalParameters(source.generator, source.shape) : std::vector<SignalParameter>();
}

/// The table does not say which settings count in whole numbers; refusing a fraction does.
double setNumericSetting(Settings& settings, const SettingField& field, double value) {
    try {
        field.set(settings, fmt::format("{}", value));
        return value;
    } catch (const Error&) {
        field.set(settings, fmt::format("{}", std::llround(value)));
        return std::round(value);
    }
}

/// Those of the diagrams that the view may show.
void addDiagramParameters(std::vector<ParameterInfo>& infos, const Settings& settings, double length) {
    const ViewSettings& view = settings.view;
    const auto shows = [&](PlotKind kind) {
        return view.plots.empty() ? view.plotSet == PlotSet::Workings : std::ranges::count(view.plots, kind) > 0;
    };
    if (shows(PlotKind::Winding) || shows(PlotKind::Centroid)) {
        // The settings do not hold a file's own rate, so the present frequency gives the scale.
        const double highest =
            view.windingFrequency > 0 ? 2 * view.windingFrequency.value_or(0) : settings.source.rateHz.value_or(1) / 2;
        const bool hasBand = view.band.size() >= 2;
        infos.push_back({"winding", "The frequency at which the signal is wound", 0, hasBand ? view.band[0] : 0,
                         hasBand ? view.band[1] : highest});
    }
    if (shows(PlotKind::Phasors))
        infos.push_back({"phasor-time", "How far through the signal the phasors have turned", 0, 0, 1});
    if (shows(PlotKind::Butterfly))
        infos.push_back({"stage", "The stages of butterflies that are done", 0, 0,
                         std::clamp(std::ceil(std::log2(length)), 1.0, 5.0), true});
    if (shows(PlotKind::Matrix) || shows(PlotKind::Butterfly))
        infos.push_back({"bin", "The output that is lit", 0, 0, length - 1, true});
}

} // namespace

Animation parseAnimation(std::string_view text, Index frames) {
    const auto sides = split(text, '=');
    const auto ends = sides.size() == 2 ? split(sides[1], ':') : std::vector<std::string_view>();
    if (ends.size() != 2)
        throw Error(ErrorCode::Usage, fmt::format("\"{}\" is not a parameter with a range.", text),
                    "Try frequency=10:11.");
    if (frames < 2 || frames > mostAnimationFrames)
        throw Error(ErrorCode::Usage, fmt::format("An animation has 2 to {} frames.", mostAnimationFrames));
    return {lowercase(trimmed(sides[0])), parseNumber(ends[0]), parseNumber(ends[1]), frames};
}

std::vector<ParameterInfo> animatedParameters(const Settings& settings, const Shape& shape) {
    std::vector<ParameterInfo> infos;
    for (const SignalParameter& parameter : generatedParameters(settings.source)) {
        if (parameter.info.name == "complex")
            continue;
        infos.push_back(parameter.info);
        infos.back().name = parameter.key;
        infos.back().defaultValue = parameter.value;
    }
    if (const auto window = windowParameter(settings.prepare.window.kind))
        infos.emplace_back(*window).name = windowParameterKey;
    const auto length = static_cast<double>(shape.empty() ? 1 : std::ranges::max(shape));
    infos.push_back(
        {std::string(rebuiltTermsKey), "The terms that the input is rebuilt from", 1, 1, std::min(50.0, length), true});
    infos.push_back({"roll", "A circular shift of the input, in samples", 0, 0, length, true});
    if (shape.size() > 1)
        infos.push_back({"profile-angle", "The direction of the line profile", 0, 0, 180});
    if (shape.size() > 2)
        infos.push_back({"position", "The slice or batch member along the first axis", 0, 0,
                         static_cast<double>(shape[0] - 1), true});
    addDiagramParameters(infos, settings, length);
    return infos;
}

double applyAnimation(Settings& settings, const Animation& animation, double share) {
    // Through text, so that a third of the way from 10 to 10.3 is 10.1.
    const double value = parseNumber(fmt::format("{:.10g}", std::lerp(animation.from, animation.to, share)));
    const std::string name = animation.key == rebuiltTermsKey ? "terms" : animation.key;
    SourceSettings& source = settings.source;
    const std::vector<SignalParameter> generated = generatedParameters(source);
    const auto parameter = std::ranges::find(generated, animation.key, &SignalParameter::key);
    if (name == windowParameterKey) {
        settings.prepare.window = parseWindow(fmt::format("{}:{}", nameOf(settings.prepare.window.kind), value));
        return value;
    }
    if (!source.path.empty() ||
        (parameter == generated.end() && std::ranges::count(settingFields(), name, &SettingField::name) > 0))
        return setNumericSetting(settings, settingField(name), value);
    setSignalParameter(source.generator, source.shape, animation.key, value);
    return parameter->info.isInteger ? std::round(value) : value;
}

std::string numberedPath(const std::string& path, Index frame) {
    const std::size_t ending = std::filesystem::path(path).extension().string().size();
    return std::string(path).insert(path.size() - ending, fmt::format("-{:04}", frame + 1));
}

} // namespace fftx

#pragma once

#include "LessonClaims.h"
#include "settings/SettingFields.h"
#include "ui/plots/PlottedCurves.h"

// The curves that a lesson's step draws.
namespace fftx {

inline PlottedCurve lessonCurve(const Settings& settings, PlotKind kind = PlotKind::Magnitude,
                                const std::string& label = "") {
    return plottedCurve(plottedPlan(lessonResult(settings), settings.view, kind), label);
}

/// The step's settings for each choice of its first control, or of another.
inline std::vector<Settings> everyChoiceOf(const LessonStep& step, std::size_t control = 0) {
    std::vector<Settings> all;
    for (const auto& choice : step.controls.at(control).choices)
        settingField(step.controls[control].setting).set(all.emplace_back(step.settings), choice.second);
    return all;
}

/// The curve without its points within `reach` of these places.
inline PlottedCurve awayFrom(const PlottedCurve& curve, const std::vector<double>& places, double reach = 0.1) {
    PlottedCurve rest;
    for (std::size_t i = 0; i < curve.x.size(); ++i) {
        if (std::ranges::none_of(places, [&](double place) { return std::abs(curve.x[i] - place) <= reach; })) {
            rest.x.push_back(curve.x[i]);
            rest.y.push_back(curve.y[i]);
        }
    }
    return rest;
}

/// How many separate stretches lie above this share of the highest value.
inline int humpsOf(const std::vector<double>& values, double share) {
    const double level = share * std::ranges::max(values);
    int count = 0;
    for (std::size_t i = 0; i < values.size(); ++i)
        count += values[i] > level && (i == 0 || values[i - 1] <= level) ? 1 : 0;
    return count;
}

/// At half of its height.
inline double peakWidthOf(const PlottedCurve& curve) {
    const double half = curve.top() / 2;
    const auto above = std::ranges::count_if(curve.y, [&](double value) { return value > half; });
    return static_cast<double>(above) * (curve.x.at(1) - curve.x.at(0));
}

} // namespace fftx

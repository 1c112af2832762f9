#include "documents/LessonPin.h"

#include "documents/SettingWords.h"

#include <algorithm>

namespace fftx {

Pin pinOfStep(const LessonStep& step, const Settings& current) {
    if (!hasDataOfStep(step, current))
        return {.settings = current, .isVisible = false};
    Pin pin;
    try {
        pin.settings = step.comparisonWith(current);
    } catch (const Error&) {
        // The settings have left the step so far behind that nothing compares.
        return {.settings = current, .isVisible = false};
    }
    if (pin.settings.view.traceName != current.view.traceName)
        pin.name = pin.settings.view.traceName;
    pin.isVisible = pin.settings.source != current.source || settingWords(pin.settings) != settingWords(current);
    pin.settings.view = {};
    pin.settings.figure = {};
    pin.settings.filter = {};
    return pin;
}

bool hasDataOfStep(const LessonStep& step, const Settings& current) {
    const auto choosesData = [](const LessonControl& control) {
        return control.setting == "generate" || control.setting == "file";
    };
    const SourceSettings& own = step.settings.source;
    return (current.source.path == own.path && current.source.generator.name == own.generator.name) ||
           std::ranges::any_of(step.controls, choosesData);
}

bool showsTimes(const LessonStep& step) {
    return step.showsMeasurements || std::ranges::count(step.settings.view.plots, PlotKind::Cost) > 0;
}

} // namespace fftx

#include "documents/LessonPin.h"

#include "documents/SettingWords.h"

#include <algorithm>

namespace fftx {

Pin pinOfStep(const LessonStep& step, const Settings& current) {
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

bool showsTimes(const LessonStep& step) {
    return step.showsMeasurements || std::ranges::count(step.settings.view.plots, PlotKind::Cost) > 0;
}

} // namespace fftx

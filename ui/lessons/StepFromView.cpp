#include "lessons/StepFromView.h"

#include "canvas/PlotGrid.h"
#include "controls/PlainText.h"
#include "documents/LessonPin.h"
#include "filter/StartingShapes.h"
#include "settings/SettingFields.h"
#include "state/Workspace.h"

#include <QComboBox>

#include <algorithm>
#include <set>

namespace fftx {
namespace {

bool areSameTransform(const Settings& first, const Settings& second) {
    return first.source == second.source && first.prepare == second.prepare && first.transform == second.transform;
}

std::vector<double> roundedEnds(double from, double to) {
    const double resolution = std::abs(to - from) / 200;
    return {roundedTo(std::min(from, to), resolution), roundedTo(std::max(from, to), resolution)};
}

/// Puts what is in view of the axes into a band or a span, if any is zoomed.
void takeAxesZoom(std::vector<double>& ends, const std::vector<const PlotAxis*>& axes, const Zoom& zoom,
                  std::set<std::string>& taken) {
    if (std::ranges::all_of(axes, [&](const PlotAxis* axis) { return axis->viewIn(zoom) == axis->home; }))
        return;
    ends.clear();
    for (const PlotAxis* axis : axes) {
        const Interval view = axis->viewIn(zoom);
        for (const double end : roundedEnds(axis->first + axis->step * axis->positionAt(view.low),
                                            axis->first + axis->step * axis->positionAt(view.high)))
            ends.push_back(end);
        taken.insert(axis->link ? axis->link->zoomKey : axis->zoomKey);
    }
}

void takePlotZoom(ViewSettings& view, const PlotPlan& plan, const Zoom& zoom, std::set<std::string>& taken) {
    std::vector<const PlotAxis*> axes{&plan.x};
    if (plan.isImage)
        axes.push_back(&plan.y);
    if (plan.kind == PlotKind::Spectrogram)
        takeAxesZoom(view.band, {&plan.y}, zoom, taken);
    else if (plan.isSpectrum && !plan.diagram && plan.kind != PlotKind::Side && plan.kind != PlotKind::Top)
        takeAxesZoom(view.band, axes, zoom, taken);
    else if (plan.kind == PlotKind::Input)
        takeAxesZoom(view.inputSpan, axes, zoom, taken);

    const auto values = zoom.find(plan.value.zoomKey);
    if (values == zoom.end())
        return;
    const std::vector<double> ends = roundedEnds(values->second.low, values->second.high);
    if (plan.hasLevelRange) {
        view.rangeLow = ends[0];
        view.rangeHigh = ends[1];
    } else if (plan.kind == PlotKind::Input && !plan.original) {
        view.inputRange = ends;
    } else if (plan.kind == PlotKind::Phase && view.unwrapPhase && !plan.isImage) {
        view.phaseRange = ends;
    } else {
        return;
    }
    taken.insert(plan.value.zoomKey);
}

void takeBoard(CapturedStep& captured, const PlotBoard& board) {
    ViewSettings& view = captured.step.settings.view;
    QList<PlotCanvas*> shown = board.findChildren<PlotCanvas*>();
    shown.removeIf([&](const PlotCanvas* canvas) { return !canvas->isVisibleTo(&board) || !canvas->plan(); });
    std::set<std::string> taken;
    for (const PlotCanvas* canvas : shown)
        takePlotZoom(view, *canvas->plan(), board.zoom(), taken);
    for (const PlotCanvas* canvas : shown) {
        const PlotPlan& plan = *canvas->plan();
        const auto isLost = [&](const std::string& key) { return board.zoom().contains(key) && !taken.contains(key); };
        if (isLost(plan.x.zoomKey) || isLost(plan.y.zoomKey) || isLost(plan.value.zoomKey))
            captured.losses << QObject::tr("A step cannot hold all of the zoom of “%1”.").arg(canvas->accessibleName());
    }

    if (const auto* grid = qobject_cast<const PlotGrid*>(&board)) {
        if (const std::optional<PlotKind> alone = grid->maximised()) {
            view.plots = {*alone};
            view.focus.reset();
        }
    } else if (shown.size() == 1) {
        const std::string name = shown.front()->objectName().section('-', 1).toStdString();
        if (std::ranges::count(enumNames(FilterPlotKind{}), name) > 0)
            view.filterPlots = {parseName<FilterPlotKind>(name)};
    }
}

/// Leaves out what is the author's own affair: the hardware, the dressing of figures, and files that are not in use.
Settings settingsForClass(Settings settings, const LessonStep& base, bool isFiltering) {
    const DeviceSettings own = std::exchange(settings.device, {});
    if (base.settings.device.backend) {
        settings.device = base.settings.device;
        settings.device.backend = own.backend.value_or(*base.settings.device.backend);
    }
    settings.figure = base.settings.figure;
    settings.userDataPath.clear();
    settings.view.isPlain = settings.view.isPlain || base.settings.view.isPlain;

    FilterSettings& filter = settings.filter;
    if (!isFiltering) {
        filter = {};
    } else if (filter.operation && filter != base.settings.filter) {
        if (filter.operation != FilterOperation::Swap)
            filter.phasePath.clear();
        if (filter.kernel && !filter.kernel->path.empty() && !usesKernel(*filter.operation))
            filter.kernel.reset();
    }
    return settings;
}

void takePin(CapturedStep& captured, const Pins& pins, const Settings& shown, const LessonStep& base) {
    LessonStep& step = captured.step;
    step.pinned.reset();
    step.held.clear();
    const std::optional<Settings> followed =
        base.pinned && hasDataOfStep(base, shown) ? std::optional(base.comparisonWith(step.settings)) : std::nullopt;
    for (auto entry = pins.entries().rbegin(); entry != pins.entries().rend(); ++entry) {
        const Pin& pin = entry->pin;
        const Settings& made = entry->awaitsScreen ? shown : pin.settings;
        const bool isStepsOwn = followed && !pin.follows &&
                                (areSameTransform(made, *followed) || areSameTransform(made, base.pinned.value()));
        if (!pin.isVisible && !isStepsOwn)
            continue;
        if (step.pinned) {
            captured.losses << QObject::tr("A step has one comparison: the newest pin.");
        } else if (isStepsOwn) {
            step.pinned = followed;
            step.held = base.held;
        } else if (!pin.follows && (made.transform.hasCustomCode() || made.source.path == livePath)) {
            captured.losses << QObject::tr("A pin of live input or of custom code cannot be kept.");
        } else {
            const Settings other = pin.follows ? followedBy(step.settings, made.source.path) : made;
            Settings& pinned = step.pinned.emplace(step.settings);
            pinned.source = other.source;
            pinned.prepare = other.prepare;
            pinned.transform = other.transform;
            if (!pin.name.empty())
                pinned.view.traceName = pin.name;
            // Two libraries are compared only if the step names both.
            if (!pin.follows && made.device.backend != shown.device.backend && areSameTransform(made, shown)) {
                pinned.device = {.backend = made.device.backend.value_or(Backend::ClFft)};
                step.settings.device = {.backend = shown.device.backend.value_or(Backend::ClFft)};
            }
        }
    }
}

} // namespace

CapturedStep stepFromView(Workspace& workspace, const FrontPage& page, const LessonStep& base) {
    const Settings& shown = workspace.settings();
    if (shown.source.path == livePath)
        throw Error(ErrorCode::Usage, "A step cannot hold live input.",
                    "Freeze it, which keeps the last seconds as a file.");
    refuseCodeInLesson(shown);

    CapturedStep captured{base};
    LessonStep& step = captured.step;
    if (!base.page.starts_with(page.name))
        step.page = page.name == "explore" ? "" : page.name;
    if (const auto* sweep = page.widget->findChild<QComboBox*>("bench-preset"))
        step.page = page.name + ':' + sweep->currentData().toString().toStdString();
    step.settings = settingsForClass(shown, base, page.name == "filter");
    if (const auto* board = page.widget->findChild<PlotBoard*>())
        takeBoard(captured, *board);
    takePin(captured, workspace.pin(), shown, base);
    std::erase_if(step.controls, [&](const LessonControl& control) {
        const bool isUseless = control.choices.empty() && !control.numberIn(step.settings);
        if (isUseless)
            captured.losses
                << QObject::tr("The control “%1” does nothing in this view, and is gone.").arg(toQt(control.label));
        return isUseless;
    });
    // A control must be able to come back to where the step starts.
    for (LessonControl& control : step.controls) {
        if (control.choices.empty()) {
            const double start = control.numberIn(step.settings).value_or(control.minimum);
            control.minimum = std::min(control.minimum, start);
            control.maximum = std::max(control.maximum, start);
        }
    }
    holdPinAgainstControls(step);
    captured.losses.removeDuplicates();
    return captured;
}

bool fitsSettings(const LessonControl& control, const Settings& settings) {
    try {
        control.tryOn(settings);
    } catch (const Error&) {
        return false;
    }
    if (control.choices.empty())
        return control.numberIn(settings) && !control.lacksStart(settings);
    const std::string start = settingField(control.setting).get(settings);
    return std::ranges::any_of(control.choices, [&](const auto& choice) { return choice.second == start; });
}

void holdPinAgainstControls(LessonStep& step) {
    if (!step.pinned || !step.held.empty() || step.controls.empty() || !areSameTransform(*step.pinned, step.settings) ||
        step.pinned->device != step.settings.device)
        return;
    const std::string& setting = step.controls.front().setting;
    step.held = {setting.empty() ? "generate" : setting};
}

} // namespace fftx

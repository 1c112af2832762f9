#include "handout/StepPlotter.h"

#include "canvas/PlotSets.h"
#include "core/Backends.h"
#include "core/Text.h"
#include "documents/LessonPin.h"
#include "documents/PinnedResult.h"
#include "formats/FilterFiles.h"
#include "handout/HeldRanges.h"
#include "pages/filter/FilterScene.h"
#include "panels/DevicePicker.h"
#include "pipeline/ComputedResult.h"
#include "products/ProductStore.h"
#include "scene/PlotPlans.h"
#include "settings/HostName.h"
#include "state/Edits.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

constexpr Index mostHandoutPoints = Index{1} << 24;

/// In units of the layout. Plots side by side can stand in a column on a phone, so they are preferred.
QSize handoutPageSize(const std::vector<PlanPointer>& plans) {
    const auto followsFirst = [&](const PlanPointer& plan) { return haveSameXAxis(*plan, *plans.front()); };
    const bool hasDiagram = std::ranges::any_of(plans, [](const PlanPointer& plan) { return isDiagram(plan->kind); });
    const bool areImages = std::ranges::all_of(plans, &PlotPlan::isImage);
    if (plans.size() == 1)
        return hasDiagram ? QSize(800, 480) : QSize(640, 380);
    if (hasDiagram)
        return {880, plans.size() == 2 ? 440 : 540};
    if (std::ranges::all_of(plans, followsFirst) || std::ranges::count(plans, true, &PlotPlan::sharesTime) == 2)
        return {680, 430};
    if (plans.size() == 2)
        return {880, 370};
    if (plans.size() == 3 && areImages)
        return {1020, 330};
    return {plans.size() == 4 && areImages ? 720 : 880, 540};
}

bool showsPlot(const std::vector<PlotKind>& plots, PlotKind kind) {
    return std::ranges::count(plots, kind) > 0;
}

/// Lessons contrast GPUs with processors, and a model's name does not tell a student which it is.
std::string deviceInPlainWords(Pipeline& pipeline, const Job& job, const RouteReport& route, const Progress& progress) {
    DeviceType type = route.backend == Backend::Fftw ? DeviceType::Cpu : DeviceType::Other;
    if (route.backend != Backend::Fftw) {
        const std::vector<DeviceInfo> devices = pipeline.inventoryOf(job.device, progress).devices;
        if (const auto found = std::ranges::find(devices, route.device, &DeviceInfo::name); found != devices.end())
            type = found->type;
    }
    QString name = plainDeviceName(nameWithoutHost(route.device, job.device.remote));
    const char* kind = type == DeviceType::Cpu ? "processor" : type == DeviceType::Gpu ? "GPU" : "device";
    return fmt::format("{}, {}", kind, name.remove(" (PoCL)").toStdString());
}

} // namespace

FigureStyle StepView::style(double scale) const {
    return {.size = size.value_or(handoutPageSize(plans)) * scale, .dpi = 96 * scale, .fontPoints = 9};
}

FigurePage StepView::page(double scale, const Zoom& held) const {
    FigurePage free(plans, {}, "", style(scale), scale, answer, {}, inFocus);
    const Zoom own = rangesToHold(free);
    Zoom ranges = own;
    widenRanges(ranges, held);
    if (ranges == own)
        return free;
    return {plans, ranges, "", style(scale), scale, answer, {}, inFocus};
}

StepPlotter::StepPlotter(const Lesson& lesson, std::size_t index, const HandoutMeans& means, JobTimes& times,
                         std::vector<std::string>& warnings)
    : m_step(lesson.steps.at(index)), m_index(index), m_stepCount(lesson.steps.size()), m_means(means), m_times(times),
      m_warnings(warnings), m_quiet{means.progress.stop} {}

void StepPlotter::report(double share) const {
    m_means.progress.report(fmt::format("Step {} of {}", m_index + 1, m_stepCount),
                            (static_cast<double>(m_index) + std::min(share, 1.0)) / static_cast<double>(m_stepCount));
}

void StepPlotter::warn(const std::string& text) {
    addWarning(fmt::format("Step {}: {}", m_index + 1, text));
}

void StepPlotter::addWarning(const std::string& warning) {
    if (std::ranges::count(m_warnings, warning) == 0)
        m_warnings.push_back(warning);
}

StepView StepPlotter::writtenView() {
    try {
        return view(m_step.settings);
    } catch (const Error& error) {
        if (error.code() == ErrorCode::Cancelled)
            throw;
        throw Error(ErrorCode::BadData, fmt::format("Step {}: {}", m_index + 1, error.problem()), error.advice());
    }
}

StepView StepPlotter::view(const Settings& settings) {
    if (m_step.page.starts_with("benchmark") || m_step.page == "devices")
        return {.lines = {"This step measures the reader's own device, so it has no picture here. Open the lesson in "
                          "FFT Explorer to run it."}};
    try {
        return m_step.page.starts_with("filter") ? filterView(settings) : exploreView(settings);
    } catch (const Error& error) {
        const ErrorCode code = error.code();
        if (code != ErrorCode::TooLarge && code != ErrorCode::Unsupported && code != ErrorCode::Device &&
            code != ErrorCode::Crashed)
            throw;
        warn(fmt::format("a picture is left out. {}", error.problem()));
        return {.lines = {code == ErrorCode::TooLarge
                              ? "This transform is too large for a handout. Open the lesson in FFT Explorer to see it."
                              : "This needs a library or a device that the author's computer could not provide, so it "
                                "has no picture here."}};
    }
}

Settings StepPlotter::withDevice(Settings settings, bool isAboutLibrary) const {
    DeviceSettings& device = settings.device;
    if (!device.backend)
        device = isAboutLibrary ? m_means.device : DeviceSettings{.backend = Backend::Fftw};
    else if (device.device.empty())
        device.device = m_means.device.device;
    device = isAboutLibrary ? keepingHost(device, m_means.device) : withoutHost(device);
    return settings;
}

Job StepPlotter::jobOf(const Settings& settings, Loader& loader) const {
    const auto requireFew = [](const Shape& shape) {
        if (elementCount(shape) > mostHandoutPoints)
            throw Error(ErrorCode::TooLarge, fmt::format("A handout transforms at most {} points.", mostHandoutPoints));
    };
    if (settings.source.path.empty())
        requireFew(settings.source.shape);
    Job job = loader.job(settings, m_quiet);
    requireFew(resolveJob(job).spec.shape);
    return job;
}

StepPlotter::Trace StepPlotter::traceOf(const Settings& settings, const std::vector<PlotKind>& plots, Loader& loader) {
    const Job job = jobOf(settings, loader);
    const bool isLocal = job.device.backend == Backend::Fftw && job.device.remote.empty();
    Pipeline& pipeline = isLocal ? *m_local : m_means.worker;
    Trace trace{settings};
    try {
        if (job.device.backend == Backend::Auto)
            pipeline.tune(job, m_quiet);
        std::vector<PlotKind> untimed = plots;
        const bool isTimed = std::erase(untimed, PlotKind::Cost) > 0;
        const ComputedResult computed = computeResult(pipeline, job, untimed, m_quiet);
        trace.result = computed.result;
        if (isTimed)
            addCost(trace, pipeline, computed.route);
    } catch (const Error& error) {
        // The job is sound, as it has been resolved, so it is the device that the settings name which is missing.
        if (!isLocal && error.code() == ErrorCode::Usage)
            throw Error(ErrorCode::Device, error.problem());
        throw;
    }
    return trace;
}

void StepPlotter::addCost(Trace& trace, Pipeline& pipeline, const RouteReport& route) {
    const Job& job = trace.result.job;
    const JobTimes::Timing timing = m_times.of(trace.settings, [&] { return pipeline.time(job, m_quiet); });
    Cost& cost = trace.result.cost.emplace(costOf(timing.report, route));
    cost.device = nameWithoutHost(cost.device, job.device.remote);
    trace.device = deviceInPlainWords(pipeline, job, route, m_quiet);
    trace.isSteady = timing.isSteady;
    if (!timing.isSteady)
        addWarning("The computer was busy, so some times are unsteady, and the handout says so. Save it again when "
                   "the computer is idle.");
    if (m_step.showsMeasurements)
        trace.measured = fmt::format("{} with {}; relative error {:.1e}", formatMilliseconds(cost.milliseconds),
                                     displayName(cost.library), pipeline.check(job, m_quiet).relativeL2);
}

StepView StepPlotter::exploreView(const Settings& given) {
    std::vector<PlotKind> plots = given.view.plots;
    if (plots.empty() && given.view.plotSet == PlotSet::Accuracy)
        plots.push_back(PlotKind::Error);
    plots.push_back(PlotKind::Input);
    if (m_step.showsMeasurements)
        plots.push_back(PlotKind::Cost);
    std::vector<Pin> pins;
    if (m_step.pinned)
        pins.push_back(pinOfStep(m_step, given));
    std::erase_if(pins, [](const Pin& pin) { return !pin.isVisible; });
    const auto namesLibrary = [](const Settings& settings) {
        return settings.device.backend.value_or(Backend::Fftw) != Backend::Fftw;
    };
    const bool isAboutLibrary = showsPlot(plots, PlotKind::Cost) || showsPlot(plots, PlotKind::Error) ||
                                namesLibrary(given) || (!pins.empty() && namesLibrary(pins.front().settings));
    for (Pin& pin : pins) {
        pin.settings = withDevice(pin.settings, isAboutLibrary);
        if (!m_pin || m_pin->settings != pin.settings || m_pinPlots != plots)
            m_pin = traceOf(pin.settings, plots, m_pinLoader);
        m_pinPlots = plots;
        pin.result = std::make_shared<PinnedResult>(PinnedResult{.result = m_pin->result});
    }
    const Trace current = traceOf(withDevice(given, isAboutLibrary), plots, m_loader);
    const std::vector<PinnedTrace> traces = tracesOf(current.settings, pins);

    const auto store = std::make_shared<ProductStore>();
    StepView view{.answer = [store](const Question& question) { return store->answer(question); },
                  .points = elementCount(current.result.resolved.spec.shape)};
    const Scene scene(current.result, given.view);
    const ShownPlots shown = shownPlotsOf(scene);
    view.inFocus = shown.large;
    for (const PlotKind kind : shown.all)
        view.plans.push_back(planPlot(kind, scene, traces));

    std::vector<std::string> devices;
    bool isSteady = true;
    const auto describe = [&](const Trace& trace, const std::string& name) {
        const std::optional<Cost>& cost = trace.result.cost;
        if (!cost)
            return;
        devices.push_back(trace.device);
        isSteady = isSteady && trace.isSteady;
        const bool needsName = !name.empty() && name != displayName(cost->library);
        if (!trace.measured.empty())
            view.lines.push_back(needsName ? name + ": " + trace.measured : trace.measured);
    };
    const bool isNamed = !given.view.traceName.empty() || traces.empty();
    describe(current, isNamed ? given.view.traceName : traces.front().nameOfCurrent);
    if (!traces.empty() && m_pin)
        describe(*m_pin, traces.front().name);
    if (!devices.empty()) {
        const std::string other = devices.back() == devices.front() ? "" : ", and " + devices.back();
        view.lines.push_back(fmt::format("Times were taken on the author's {}{}.", devices.front(), other));
    }
    if (!isSteady)
        view.lines.emplace_back("That computer was busy, so these times are only rough.");
    return view;
}

StepView StepPlotter::filterView(const Settings& given) {
    const Settings settings = withDevice(given, false);
    const FilterJob bare = filterJobOf(jobOf(settings, m_loader), settings);
    const FilterJob job = loadFilterJob(bare.job, bare.settings, m_quiet);
    const FilterScene scene(job, settings.view);
    StepView view{
        .answer =
            [this](const Question& question) {
                return m_local->answer({{previewOf(question.product), question.request}}, m_quiet).frames.at(0);
            },
        .points = elementCount(scene.geometry.resolved.spec.shape)};
    std::ranges::transform(scene.plots, std::back_inserter(view.plans), &FilterPlot::plan);
    if (m_step.showsMeasurements)
        view.lines = exploreView(given).lines;
    return view;
}

} // namespace fftx

#include "pages/filter/MethodRace.h"

#include "core/Text.h"

#include <fmt/format.h>

namespace fftx {
namespace {

/// Zero if the method was not timed.
double lapTime(const RaceLap& lap, ConvolutionMethod method) {
    const auto entry = std::ranges::find(lap.times, method, &MethodTime::method);
    return entry == lap.times.end() ? 0 : entry->time.medianMs;
}

} // namespace

std::optional<double> crossoverWidth(const std::vector<RaceLap>& laps, ConvolutionMethod rival) {
    std::optional<double> crossover;
    std::optional<QPointF> behind;
    for (const RaceLap& lap : laps) {
        if (lapTime(lap, rival) == 0 || lapTime(lap, ConvolutionMethod::Fft) == 0)
            continue;
        const QPointF lead(std::log(lap.width), std::log(lapTime(lap, rival) / lapTime(lap, ConvolutionMethod::Fft)));
        if (lead.y() <= 0) {
            behind = lead;
            crossover.reset();
        } else if (!crossover) {
            crossover =
                std::exp(behind ? std::lerp(behind->x(), lead.x(), behind->y() / (behind->y() - lead.y())) : lead.x());
        }
    }
    return crossover;
}

MethodRace::MethodRace(Scheduler& scheduler) : m_scheduler(scheduler) {
    scheduler.addClient(this, Scheduler::Place::Worker, Scheduler::Urgency::Measurement, [this] { return nextLap(); });
}

void MethodRace::setJob(const std::optional<FilterJob>& job, bool wantsChart) {
    m_wantsChart = wantsChart;
    if (!job || !usesKernel(operationOf(job->settings))) {
        m_job.reset();
        return;
    }
    const FilterGeometry geometry = filterGeometry(*job);
    const Course course{geometry.grid, geometry.resolved.spec.precision, job->job.device, boundaryOf(job->settings),
                        static_cast<int>(geometry.filteredAxes.size())};
    const bool isNewCourse = std::exchange(m_course, course) != course;
    const bool isNewKernel =
        !m_job || job->settings.kernel != m_job->settings.kernel || !job->operand.isSameView(m_job->operand);
    m_job = job;
    if (isNewCourse)
        m_laps.clear();
    if (isNewCourse || isNewKernel) {
        m_own.reset();
        m_problem.clear();
        ++m_heat;
        emit changed();
    }
    m_scheduler.advance();
}

std::vector<Index> MethodRace::widths() const {
    if (m_course.rank == 1)
        return {3, 9, 17, 33, 65, 129, 257, 513, 1025, 2049};
    if (m_course.rank == 2)
        return {3, 5, 7, 11, 17, 25, 37, 61};
    return {3, 5, 7, 9, 13, 17};
}

std::vector<ConvolutionMethod> MethodRace::entrants() const {
    using enum ConvolutionMethod;
    std::vector<ConvolutionMethod> methods{Fft};
    // A method that has long lost would only make the race slow.
    const bool hasLost =
        !m_laps.empty() && (lapTime(m_laps.back(), Direct) == 0 ||
                            lapTime(m_laps.back(), Direct) > std::max(30.0, 4 * lapTime(m_laps.back(), Fft)));
    if (!hasLost)
        methods.push_back(Direct);
    if (m_course.rank > 1)
        methods.push_back(Separable);
    return methods;
}

bool MethodRace::isFinished() const {
    return !m_job || !m_problem.isEmpty() || (m_own && (!m_wantsChart || m_laps.size() == widths().size()));
}

std::optional<Scheduler::Task> MethodRace::nextLap() {
    if (!m_job || isFinished())
        return {};
    using enum ConvolutionMethod;
    FilterJob job = *m_job;
    FilterQuery query{.comparesMethods = true, .methodsToTime = {Fft, Direct, Separable}};
    const Index width = m_own ? widths()[m_laps.size()] : 0;
    if (width > 0) {
        job.settings.kernel = {KernelKind::Box, static_cast<double>(width)};
        query = {.methodsToTime = entrants()};
    }

    const auto report = std::make_shared<FilterReport>();
    const auto measure = [=](Pipeline& pipeline, const Lane::Context& context) {
        *report = pipeline.filter(job, query, context.progress).report;
    };
    return Scheduler::Task{measure, [=, this, heat = m_heat](const std::optional<Error>& failure) {
                               if (heat != m_heat || m_scheduler.wasDisturbed())
                                   return;
                               if (failure)
                                   m_problem = QString::fromUtf8(failure->what());
                               else if (width == 0)
                                   m_own = *report;
                               else
                                   m_laps.push_back({width, report->times});
                               if (!failure)
                                   m_hardware = fmt::format("{} on {}", displayName(report->backend), report->device);
                               emit changed();
                           }};
}

Chart MethodRace::chart() const {
    using enum ConvolutionMethod;
    Chart chart{"Time against kernel width", m_hardware, {"Kernel width (samples)", true}, {"Time (ms)", true}};
    for (const auto& [method, name] : {std::pair(Fft, "FFT"), {Direct, "Direct"}, {Separable, "Separable"}}) {
        ChartSeries series{.name = name, .colour = static_cast<int>(method)};
        for (const RaceLap& lap : m_laps) {
            if (const double time = lapTime(lap, method); time > 0)
                series.points.push_back({static_cast<double>(lap.width), time,
                                         fmt::format("{}, {} wide: {}", name, lap.width, formatMilliseconds(time))});
        }
        if (!series.points.empty())
            chart.series.push_back(std::move(series));
    }
    for (const Index width : widths())
        chart.x.ticks.push_back(static_cast<double>(width));
    if (const std::optional<double> width = crossoverWidth(m_laps, Direct)) {
        chart.title = fmt::format("The FFT beats the direct sum from a width of {:.0f}", std::ceil(*width - 1e-9));
        chart.x.rules.emplace_back(*width, "");
    }
    return chart;
}

} // namespace fftx

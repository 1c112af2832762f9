#include "pages/filter/MethodRace.h"

#include "filter/Kernels.h"

#include <fmt/format.h>

namespace fftx {

MethodRace::MethodRace(Scheduler& scheduler) : m_scheduler(scheduler) {
    scheduler.addClient(this, Scheduler::Place::Worker, Scheduler::Urgency::Measurement, [this] { return nextLap(); });
}

void MethodRace::setJob(const std::optional<FilterJob>& job, bool wantsChart) {
    m_wantsChart = wantsChart;
    if (!job || !slidesKernel(operationOf(job->settings))) {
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

bool MethodRace::isFinished() const {
    return !m_job || !m_problem.isEmpty() ||
           (m_own && (!m_wantsChart || m_laps.size() == raceWidths(m_course.rank).size()));
}

std::optional<Scheduler::Task> MethodRace::nextLap() {
    if (!m_job || isFinished())
        return {};
    using enum ConvolutionMethod;
    FilterJob job = *m_job;
    FilterQuery query{.comparesMethods = true, .methodsToTime = {Fft, Direct, Separable}};
    const Index width = m_own ? raceWidths(m_course.rank)[m_laps.size()] : 0;
    if (width > 0) {
        job.settings.kernel = {KernelKind::Box, static_cast<double>(width)};
        query = {.methodsToTime = raceEntrants(m_laps, m_course.rank)};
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

} // namespace fftx

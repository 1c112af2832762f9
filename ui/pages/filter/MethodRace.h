#pragma once

#include "pipeline/RaceLaps.h"
#include "state/Scheduler.h"

namespace fftx {

/// Times the three methods on the chosen device whenever nothing else runs: first with the user's kernel, and then with
/// box kernels of growing width. A measurement that a change disturbed is made again.
class MethodRace : public QObject {
    Q_OBJECT

public:
    explicit MethodRace(Scheduler& scheduler);

    /// Unset, or a job that slides no kernel, stops the race. The chart is kept for as long as it would come out the
    /// same.
    void setJob(const std::optional<FilterJob>& job, bool wantsChart);

    /// For the user's kernel; unset until it has been timed.
    const std::optional<FilterReport>& ownTimes() const { return m_own; }
    /// Why the race stopped; empty if it has not.
    const QString& problem() const { return m_problem; }
    Chart chart() const { return raceChart(m_laps, m_course.rank, m_hardware); }
    bool isFinished() const;

signals:
    void changed();

private:
    /// What the chart depends on.
    struct Course {
        FrequencyGrid grid;
        Precision precision = Precision::Single;
        DeviceSettings device;
        Boundary boundary = Boundary::Zero;
        int rank = 0;

        bool operator==(const Course&) const = default;
    };

    std::optional<Scheduler::Task> nextLap();

    Scheduler& m_scheduler;
    std::optional<FilterJob> m_job;
    Course m_course;
    bool m_wantsChart = false;
    /// Counts the changes of the kernel and the course.
    int m_heat = 0;
    std::optional<FilterReport> m_own;
    std::vector<RaceLap> m_laps;
    std::string m_hardware;
    QString m_problem;
};

} // namespace fftx

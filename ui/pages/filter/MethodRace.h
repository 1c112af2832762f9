#pragma once

#include "analysis/Chart.h"
#include "state/Scheduler.h"

namespace fftx {

/// The times of the methods of convolution for a box kernel of one width.
struct RaceLap {
    Index width = 0;
    std::vector<MethodTime> times;
};

/// The width from which the FFT stays ahead of a method, between two laps on logarithmic axes. Unset if it is behind
/// in the last lap that timed both.
std::optional<double> crossoverWidth(const std::vector<RaceLap>& laps, ConvolutionMethod rival);

/// Times the three methods on the chosen device whenever nothing else runs: first with the user's kernel, and then with
/// box kernels of growing width. A measurement that a change disturbed is made again.
class MethodRace : public QObject {
    Q_OBJECT

public:
    explicit MethodRace(Scheduler& scheduler);

    /// Unset, or a job without a kernel, stops the race. The chart is kept for as long as it would come out the same.
    void setJob(const std::optional<FilterJob>& job, bool wantsChart);

    /// For the user's kernel; unset until it has been timed.
    const std::optional<FilterReport>& ownTimes() const { return m_own; }
    /// Why the race stopped; empty if it has not.
    const QString& problem() const { return m_problem; }
    Chart chart() const;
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

    std::vector<Index> widths() const;
    std::vector<ConvolutionMethod> entrants() const;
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

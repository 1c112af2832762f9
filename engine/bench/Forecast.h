#pragma once

#include "bench/Results.h"

namespace fftx {

/// Learns from the finished cases of a sweep how long the others will take.
class Forecast {
public:
    void expect(const BenchRow& row);
    /// `seconds` is the wall time of the whole case.
    void learn(const BenchRow& row, double seconds);

    /// Unset until a case has been measured.
    std::optional<double> secondsLeft() const;
    /// One transform at the best rate that this back end and device have shown. Zero while that is unknown.
    double transformSeconds(const BenchRow& row) const;

private:
    struct Pace {
        double effortLeft = 0;
        double effortDone = 0;
        double seconds = 0;
        std::optional<double> secondsPerOperation;
    };

    std::map<std::string, Pace> m_paces;
    /// The least seconds for an operation that any back end has taken on each device.
    std::map<std::string, double> m_deviceRates;
};

/// "about 40 s left", "about 3 min left"
std::string formatTimeLeft(double seconds);

} // namespace fftx

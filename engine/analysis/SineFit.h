#pragma once

#include <fftexplorer/Array.h>

#include <complex>
#include <vector>

// Steady tones in a record, by least squares. Frequencies are in bins, which are cycles in the record.
namespace fftx {

/// The samples of a real signal, or the real and the imaginary parts of a complex one.
struct SampleRun {
    std::vector<std::vector<double>> parts;

    /// From an array of one axis.
    static SampleRun of(const Array& samples);
    Index length() const { return std::ssize(parts.front()); }
    bool isReal() const { return parts.size() == 1; }
    /// The mean square about the mean.
    double variance() const;
};

/// The power in each bin, once round the spectrum. It adds up to the mean square as the window weighs it.
struct BinPowers {
    std::vector<double> powers;
    /// The window's equivalent noise bandwidth, in bins.
    double bandwidth = 1;

    /// Leaves out the record's offset.
    static BinPowers of(const SampleRun& record, const std::vector<double>& window);
    Index length() const { return std::ssize(powers); }
    Index wrapped(Index bin) const { return (bin % length() + length()) % length(); }
    double at(Index bin) const { return powers[wrapped(bin)]; }
    double sumAround(Index bin, Index reach) const;
    double median() const;
    /// Signed; never negative for a real signal.
    Index strongest(bool isReal) const;
    /// The place of the top beside a bin, and the power of a complex tone that would make it.
    std::pair<double, double> topAt(Index bin) const;
};

/// A tone with some of its harmonics, on an offset.
class SineFit {
public:
    /// `orders` are multiples of the frequency, and start with 1. Samples are weighted by a Hann window, so that tones
    /// which are not fitted hardly leak into those that are.
    SineFit(const SampleRun& record, double frequency, std::vector<int> orders, bool hasSlope = false);
    /// The frequency near this one at which the fit is best.
    static double bestFrequency(const SampleRun& record, double frequency, const std::vector<int>& orders,
                                bool hasSlope = false);
    /// The same for the record's strongest tone alone. `powers` are those through a Blackman-Harris window.
    static double strongestFrequency(const SampleRun& record, const BinPowers& powers);

    /// Of the rotation at `order` times the frequency. The order may be negative; a real tone has half on each side.
    double powerOf(int order) const;
    /// The sum of these orders alone.
    SampleRun tones(const std::vector<int>& orders) const;
    /// The record without all that was fitted.
    SampleRun residual(SampleRun record) const;

private:
    /// With `start`, one more column is the change of that fit with its frequency.
    SineFit(const SampleRun& record, double frequency, std::vector<int> orders, bool hasSlope, const SineFit* start);
    /// Calls `visit(n, time, columns)` for each sample, with the time from -1/2 to 1/2. The columns are 1, the time or
    /// 0, and each order's cosine and sine.
    template <class Visit>
    void forEachRow(const Visit& visit) const;

    Index m_length;
    double m_frequency;
    std::vector<int> m_orders;
    bool m_hasSlope;
    /// For each part, one for each column.
    std::vector<std::vector<double>> m_coefficients;
    /// Towards a better frequency than `start`'s.
    double m_step = 0;
    /// The weighted sum of squares that the fit accounts for.
    double m_explained = 0;
};

} // namespace fftx

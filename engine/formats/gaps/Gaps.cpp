#include "formats/gaps/Gaps.h"

#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Memory.h"
#include "core/Parallel.h"
#include "formats/gaps/Bands.h"
#include "formats/gaps/Filling.h"
#include "formats/gaps/GridSignal.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>

namespace fftx {
namespace {

Samples samplesOfLine(const Array& line, const TimeGrid& grid) {
    const Array copy = line.copy(DType::Complex128);
    Samples samples{.isReal = !isComplex(line.dtype())};
    for (Index row = 0; row < copy.size(); ++row) {
        const std::complex<double> value = copy.data<std::complex<double>>()[row];
        if (!std::isfinite(value.real()) || !std::isfinite(value.imag()))
            continue;
        samples.positions.push_back(grid.positions.empty() ? static_cast<double>(row) : grid.positions[row]);
        samples.values.push_back(value);
    }
    return samples;
}

/// Returns how many signals have no value at all.
Index fitSignals(const GappyData& data, const TimeGrid& grid, Sampling& sampling, MendedData& mended,
                 const Progress& progress) {
    const int axis = mended.signalAxis = data.axes.front();
    Shape shape = data.values.shape();
    const Index length = shape[axis] = grid.positions.empty() ? shape[axis] : grid.length;
    constexpr double workingBytesPerPoint = 200;
    requireHostMemory(static_cast<double>(elementCount(shape) * elementBytes(data.values.dtype())) * 6 +
                          static_cast<double>(length) * workingBytesPerPoint,
                      "Bridging the gaps");
    for (Array* part : {&mended.steady, &mended.noise, &sampling.filled, &sampling.measured})
        *part = Array::uninitialized(data.values.dtype(), shape);
    mended.coverage = Array::uninitialized(DType::UInt8, shape);

    progress.report("Bridging the gaps");
    shape[axis] = 1;
    std::atomic<Index> emptySignals = 0;
    parallelFor(elementCount(shape), 256 * length, [&](Index begin, Index end) {
        for (Index line = begin; line < end; ++line) {
            const Shape start = positionAt(shape, line);
            const Samples samples = samplesOfLine(lineOf(data.values, axis, start), grid);
            emptySignals += samples.size() == 0 ? 1 : 0;
            // Nothing can be said of a signal with no value at all.
            const std::vector<std::complex<double>> unknown(samples.size() == 0 ? length : 0, {NAN, NAN});
            const GridSignal signal = samples.size() > 0 ? putOnGrid(samples, length, progress)
                                                         : GridSignal{unknown, unknown, unknown, unknown,
                                                                      std::vector(length, Coverage::Complete)};
            const auto store = [&](const auto* values, const Array& array) {
                Array::wrap(values, {length}).copyTo(lineOf(array, axis, start));
            };
            store(signal.steady.data(), mended.steady);
            store(signal.noise.data(), mended.noise);
            store(signal.filled.data(), sampling.filled);
            store(signal.measured.data(), sampling.measured);
            store(reinterpret_cast<const std::uint8_t*>(signal.coverage.data()), mended.coverage);
        }
    });
    return emptySignals;
}

/// "3 missing values and uneven times"
std::string gapsInWords(const GappyData& data, Index missingValues, const TimeGrid& grid) {
    const Index missingRows = grid.length - std::ssize(data.times);
    std::string times = data.times.empty() ? ""
                        : data.isUneven    ? "uneven times"
                                           : fmt::format("{} missing row{}", missingRows, missingRows == 1 ? "" : "s");
    if (missingValues == 0)
        return times;
    return fmt::format("{} missing value{}{}{}", missingValues, missingValues == 1 ? "" : "s",
                       times.empty() ? "" : " and ", times);
}

} // namespace

void reportGaps(const Array& values, GapReport& report) {
    report.missingValues = countMissingValues(values);
    if (report.missingValues > 0)
        report.summary =
            fmt::format("{} of {} values {} missing (empty, NaN or Inf).{}{}", report.missingValues, values.size(),
                        report.missingValues == 1 ? "is" : "are", report.summary.empty() ? "" : " ", report.summary);
    using enum GapRemedy;
    if (!report.summary.empty())
        report.remedies = report.uneven ? std::vector{Fit, Resample, Hold} : std::vector{Fit, Interpolate, Hold, Zero};
}

MendedData mendGaps(const GappyData& data, GapRemedy remedy, const Progress& progress) {
    const Index missingValues = countMissingValues(data.values);
    if (missingValues == 0 && data.times.empty())
        return {};
    if (remedy == GapRemedy::Auto)
        remedy = !data.times.empty() && isLogOfChanges(data.values) ? GapRemedy::Hold : GapRemedy::Fit;
    const bool isImage = data.axes.size() != 1;
    if (remedy == GapRemedy::Zero && data.isUneven)
        throw Error(ErrorCode::Usage, "The times are uneven, so there are no places to put zeros in.",
                    "Use the true times (--gaps fit), or the rows as they stand (--gaps keep).");

    MendedData mended;
    const auto sampling = std::make_shared<Sampling>();
    mended.sampling = sampling;
    TimeGrid grid{data.step};
    if (!data.times.empty())
        grid = gridForTimes(data.values, data.times, data.step, data.isUneven, remedy);
    mended.stepRatio = grid.step / data.step;
    const std::string gaps = gapsInWords(data, missingValues, grid);
    if (remedy == GapRemedy::Fit && isImage) {
        progress.report("Bridging the gaps");
        sampling->filled = withPatternsContinued(data.values, data.axes, progress);
        sampling->measured = data.values;
        sampling->note = "gaps bridged by a fit";
        sampling->method = fmt::format(
            "completed across {} (any strong patterns by least squares; the rest by linear interpolation)", gaps);
        return mended;
    }
    if (remedy == GapRemedy::Fit) {
        const Index emptySignals = fitSignals(data, grid, *sampling, mended, progress);
        sampling->rows = data.values;
        sampling->rowPositions = grid.positions;
        const std::string bridged =
            gapsInWords(data, missingValues - emptySignals * data.values.shape()[mended.signalAxis], grid);
        sampling->note = bridged.empty() ? "empty signals left out"
                         : data.isUneven ? "fitted at true times"
                                         : "gaps bridged by a fit";
        sampling->method =
            bridged.empty()
                ? "taken as they are"
                : fmt::format("put on an even grid by a fit at the true times, to bridge {} (trend, tones and "
                              "narrow bands by least squares; the rest weighted to keep its power)",
                              bridged);
        if (emptySignals > 0)
            sampling->method += fmt::format(", but for {} signal{} with no value at all, and so no spectrum",
                                            emptySignals, emptySignals == 1 ? "" : "s");
        return mended;
    }

    Array& values = sampling->filled = data.values;
    if (missingValues > 0)
        values = withMissingValuesFilled(values, data.channelAxis, remedy, data.times);
    if (!data.times.empty())
        values = onEvenGrid(values, grid, remedy);
    if (isImage)
        sampling->measured = data.times.empty() ? data.values : Array();
    const bool isZero = remedy == GapRemedy::Zero;
    sampling->note = remedy == GapRemedy::Hold ? "values held" : isZero ? "zeros in gaps" : "gaps interpolated";
    sampling->method = remedy == GapRemedy::Hold ? "held at their last value between samples"
                       : isZero                  ? "set to zero at " + gaps
                                                 : "interpolated linearly across " + gaps;
    return mended;
}

} // namespace fftx

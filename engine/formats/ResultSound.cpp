#include "analysis/UnitNames.h"
#include "core/DTypes.h"
#include "formats/Calibration.h"
#include "formats/ResultWriters.h"
#include "formats/Save.h"
#include "formats/recordings/IqSigns.h"

#include <fmt/format.h>

#include <cmath>
#include <span>

namespace fftx {
namespace {

/// Packed (samples, channels), with I and Q as two channels.
Array soundFramesOf(const Array& columns, Precision precision) {
    const Index samples = columns.shape()[0];
    if (isComplex(columns.dtype())) {
        Array frames = Array::uninitialized(realType(precision), {samples, 2});
        columns.copyTo({complexType(precision), Layout::packed({samples, 1}), frames.base()});
        return frames;
    }
    // Along time, as a frame is too short a run to copy quickly.
    Array frames = Array::uninitialized(realType(precision), columns.shape());
    for (Index channel = 0; channel < columns.shape()[1]; ++channel) {
        const std::vector<Slice> one{{}, {channel, channel + 1}};
        columns.sliced(one).copyTo(frames.sliced(one));
    }
    return frames;
}

bool isTooLoud(const ValueRange& range) {
    return range.peak() > 1.0001;
}

/// Abandons a FLAC file that was begun in the hope that it would need no scaling.
struct FlacNeedsScaling : std::exception {};

} // namespace

/// Sound files hold whole rates only. Times that were printed with few digits may miss one by a little.
int sampleRateOf(const Axis& axis, bool isFlac) {
    const double rate = 1 / (std::abs(axis.step) * unitFactor(axis.unit, "s").value_or(0));
    if (!std::isfinite(rate))
        throw Error(ErrorCode::Usage, "The data has no sample rate that a sound file can hold.",
                    "Set one (--rate), or save it as .csv or .npy.");
    const double most = isFlac ? 655350 : 2e9;
    if (std::abs(std::round(rate) - rate) > 1e-4 * rate || rate > most)
        throw Error(ErrorCode::Usage,
                    fmt::format("The sample rate is {:g} Hz, and this format holds only whole rates up to {:g} Hz.",
                                rate, most),
                    "Save it as .csv or .npy, or set another rate (--rate).");
    return static_cast<int>(std::round(rate));
}

void ValueRange::add(const Array& values) {
    const auto widen = [&]<class Real>(const Real* numbers) {
        auto low = Real(least);
        auto high = Real(most);
        for (const Real number : std::span(numbers, values.size())) {
            low = std::min(low, number);
            high = std::max(high, number);
        }
        least = std::min<double>(least, low);
        most = std::max<double>(most, high);
    };
    if (values.dtype() == DType::Float32)
        widen(values.data<float>());
    else
        widen(values.data<double>());
}

void ValueRange::requireFitInFloats() const {
    // Fewer than 256 steps of a float from the least to the most, unless that is all round-off.
    const bool isSwamped = isOfDoubles && most - least > 1e-12 * peak() && most - least < 0x1p-15 * peak();
    if (std::isfinite(peak()) && (peak() > std::numeric_limits<float>::max() || isSwamped))
        throw Error(
            ErrorCode::Output,
            fmt::format("The result runs from {:.12g} to {:.12g}, which 32-bit floats cannot hold.", least, most),
            "Save it as .npy or .csv.");
}

std::vector<std::string> saveResultSound(const std::string& path, bool isFlac, const Dataset& result,
                                         const BlockProducer& blocks) {
    const std::vector<int> axes = longAxesOf(result.shape(), result.channelAxis);
    const Axis& time = result.axes[axes.front()];
    const int rate = sampleRateOf(time, isFlac);
    Shape shape = withChannelsLast(result.values, axes, result.channelAxis).shape();
    const bool isIq = isComplex(result.dtype());
    shape[1] = isIq ? 2 : shape[1];
    const double centreHz = time.centreFrequency / unitFactor(time.unit, "s").value_or(1);
    const bool holdsCentre = isIq && !isFlac && centreHz >= 0 && centreHz < 1e15;
    const std::string radioChunk = isIq && !isFlac ? auxiChunkFor(holdsCentre ? centreHz : 0, rate) : "";
    std::vector<std::string> warnings =
        holdsCentre ? std::vector<std::string>() : lostCentreWarnings({{.centreFrequency = centreHz}});
    if (isIq && isFlac)
        warnings.emplace_back("I and Q are the two channels of the sound; --iq on reads them as one signal.");
    const auto framesOf = [&](const Array& block) {
        const bool isSingle = !isFlac && precisionOf(block.dtype()) == Precision::Single;
        return soundFramesOf(withChannelsLast(block, axes, result.channelAxis),
                             isSingle ? Precision::Single : Precision::Double);
    };

    ValueRange range;
    const auto asTheyAre = [&](const BlockVisitor& write) {
        blocks([&](const Shape&, const Array& block) {
            const Array frames = framesOf(block);
            range.isOfDoubles = block.dtype() == DType::Float64;
            range.add(frames);
            if (!isFlac || !isTooLoud(range))
                write({}, frames);
        });
        if (!isFlac)
            range.requireFitInFloats();
        else if (isTooLoud(range) || (result.unit != "FS" && range.peak() > 0 && range.peak() < 0x1p-8))
            throw FlacNeedsScaling();
    };
    const auto scaled = [&](const BlockVisitor& write) {
        blocks([&, peak = range.peak()](const Shape&, const Array& block) {
            const Array frames = framesOf(block);
            for (double& sample : std::span(frames.data<double>(), frames.size()))
                sample /= peak;
            write({}, frames);
        });
    };
    try {
        saveSound(path, shape, asTheyAre, rate, isFlac, radioChunk);
        if (isTooLoud(range))
            warnings.push_back(fmt::format(
                "The result reaches {:.3g} times full scale, which the file keeps but players clip.", range.peak()));
    } catch (const FlacNeedsScaling&) {
        saveSound(path, shape, scaled, rate, isFlac);
        warnings.push_back(fmt::format("The sound is scaled to fit FLAC: full scale is {:g}{}. WAV keeps the values.",
                                       range.peak(), result.unit.empty() ? "" : " " + result.unit));
    }
    return warnings;
}

} // namespace fftx

#include "fold/SampleSurvey.h"

#include "core/Parallel.h"
#include "fold/SegmentLoops.h"

#include <algorithm>
#include <mutex>

namespace fftx {
namespace {

constexpr Index surveyedAtOnce = 2048;

/// The quick way, which gives up on NaN and Inf.
template <class Real>
bool includeIfFinite(const Real* x, Index count, Index parts, SampleRange& range) {
    const auto flaws = loops::alternateSums<Real>(count, [=](Index i) { return x[i] * 0; });
    if (count < loops::sumLanes || flaws[0] != 0 || flaws[1] != 0)
        return false;
    constexpr Index lanes = loops::sumLanes;
    std::array<Real, lanes> low{};
    std::array<Real, lanes> high{};
    withWideVectors([=, &low, &high] {
        std::array<Real, lanes> least{};
        std::copy_n(x, lanes, least.begin());
        std::array<Real, lanes> most = least;
        for (Index start = lanes; start < count; start += lanes) {
            const Real* run = x + std::min(start, count - lanes);
            for (Index lane = 0; lane < lanes; ++lane) {
                least[lane] = run[lane] < least[lane] ? run[lane] : least[lane];
                most[lane] = run[lane] > most[lane] ? run[lane] : most[lane];
            }
        }
        low = least;
        high = most;
    });
    for (Index lane = 0; lane < lanes; ++lane) {
        const Index part = lane & (parts - 1);
        range.low[part] = std::min<double>(range.low[part], low[lane]);
        range.high[part] = std::max<double>(range.high[part], high[lane]);
    }
    return true;
}

/// In the working precision, where a number that is too large for it is Inf.
template <class Real>
SampleRange rangeOfRun(const SampleRows& rows, Index channel, Index begin, Index end) {
    SampleRange range;
    std::array<Real, 2 * surveyedAtOnce> x; // Only what is read into it is used.
    const Index parts = rows.parts();
    for (; begin < end; begin += surveyedAtOnce) {
        const Index count = std::min(surveyedAtOnce, end - begin);
        rows.read(channel, begin, count, x.data());
        if (includeIfFinite(x.data(), count * parts, parts, range))
            continue;
        for (Index n = 0; n < count; ++n) {
            const double re = x[n * parts];
            const double im = x[n * parts + parts - 1];
            range.include(std::isfinite(re) && std::isfinite(im) ? SampleRange{{re, im}, {re, im}}
                                                                 : SampleRange{.nonFinite = 1});
        }
    }
    return range;
}

double gainFor(const SampleRange& range, Precision precision) {
    const double peak = std::max({-range.low[0], -range.low[1], range.high[0], range.high[1]});
    const int limit = precision == Precision::Single ? 120 : 1000;
    const int exponent = peak > 0 ? std::clamp(std::ilogb(peak), -limit, limit) : 0;
    return std::abs(exponent) <= 10 ? 1 : std::ldexp(1.0, -exponent);
}

} // namespace

void SampleRange::include(const SampleRange& other) {
    for (const int part : {0, 1}) {
        low[part] = std::min(low[part], other.low[part]);
        high[part] = std::max(high[part], other.high[part]);
    }
    nonFinite += other.nonFinite;
}

SampleSurvey surveyBatch(SegmentBatch& batch, const FoldSteps& steps, bool startsSignal, bool endsSignal) {
    batch.isUsable.assign(steps.channels * batch.segments, 1);
    const bool isTame = batch.samples.numbers.dtype() <= DType::Int16;
    const bool hasColumns = batch.segmentsPerColumn > 0;
    if (isTame && !hasColumns)
        return {};

    const SampleRows rows(batch.samples, batch.timeAxis);
    const auto rangeOf = isTame || steps.precision == Precision::Single ? rangeOfRun<float> : rangeOfRun<double>;
    const Index length = batch.samples.numbers.shape()[batch.timeAxis];
    const Index margin = (steps.segment - steps.hop) / 2;
    const auto edgeOf = [&](Index segment) {
        return segment == 0 && startsSignal              ? 0
               : segment == batch.segments && endsSignal ? length
                                                         : margin + segment * steps.hop;
    };
    const auto columnOf = [&](Index segment) { return hasColumns ? batch.columnOf(segment) - batch.columnOf(0) : 0; };
    SampleSurvey survey{.columns = columnOf(batch.segments - 1) + 1};
    survey.ranges.resize(steps.channels * survey.columns);
    std::mutex mutex;
    parallelFor(batch.segments, steps.channels * steps.hop / 4 + 1, [&](Index begin, Index end) {
        for (Index next = begin; begin < end; begin = next) {
            next = hasColumns ? (batch.columnOf(begin) + 1) * batch.segmentsPerColumn - batch.firstSegment : end;
            next = std::min(next, end);
            for (Index channel = 0; channel < steps.channels; ++channel) {
                const SampleRange range = rangeOf(rows, channel, edgeOf(begin), edgeOf(next));
                const std::lock_guard lock(mutex);
                survey.ranges[channel * survey.columns + columnOf(begin)].include(range);
            }
        }
    });
    if (isTame)
        return survey;

    SampleRange all;
    for (Index channel = 0; channel < steps.channels; ++channel) {
        SampleRange whole = rangeOf(rows, channel, 0, edgeOf(0));
        whole.include(rangeOf(rows, channel, edgeOf(batch.segments), length));
        for (Index column = 0; column < survey.columns; ++column)
            whole.include(survey.ranges[channel * survey.columns + column]);
        for (Index segment = 0; segment < batch.segments && whole.nonFinite > 0; ++segment)
            batch.isUsable[channel * batch.segments + segment] =
                rangeOf(rows, channel, segment * steps.hop, segment * steps.hop + steps.segment).nonFinite == 0;
        all.include(whole);
    }
    batch.gain = gainFor(all, steps.precision);
    return survey;
}

} // namespace fftx

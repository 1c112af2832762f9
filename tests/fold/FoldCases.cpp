#include "fold/FoldCases.h"

#include "compute/opencl/ClCompute.h"
#include "core/Layouts.h"
#include "core/Spec.h"
#include "fold/ClReducer.h"
#include "fold/SignalReader.h"
#include "signal/Windows.h"
#include "support/Oracle.h"

#include <algorithm>
#include <random>

namespace fftx {
namespace {

using WideComplex = std::complex<long double>;

/// The magnitudes of one segment, which starts at `position` of the segmented data.
std::vector<double> directMagnitudes(const Job& job, const ResolvedJob& resolved, Shape position) {
    const int axis = resolved.segmentAxis + 1;
    const Index count = job.prepare.segment;
    const Index length = resolved.spec.shape[axis];
    const auto centred = [&](Index n) { return static_cast<long double>(2 * n + 1 - count) / 2; };
    std::vector<WideComplex> samples;
    WideComplex mean, moment;
    long double spread = 0;
    for (Index n = 0; n < count; ++n) {
        position[axis] = n;
        samples.emplace_back(resolved.source.value(position));
        mean += samples.back() / static_cast<long double>(count);
        moment += samples.back() * centred(n);
        spread += centred(n) * centred(n);
    }
    const std::vector<double> weights = windowWeights(job.prepare.window, count);
    std::vector<double> magnitudes;
    for (Index bin = 0; bin < resolved.spec.outputShape()[axis]; ++bin) {
        WideComplex sum;
        for (Index n = 0; n < count; ++n) {
            WideComplex value = samples[n] - (job.prepare.detrend == Detrend::None ? 0 : mean);
            value -= job.prepare.detrend == Detrend::Linear ? moment / spread * centred(n) : 0;
            const Index turns = (n + resolved.roll[axis]) % count * bin % length;
            sum += value * std::polar<long double>(1, -2 * std::numbers::pi_v<long double> * turns / length) *
                   static_cast<long double>(weights[n]);
        }
        magnitudes.push_back(static_cast<double>(std::abs(sum) * normScale(resolved.spec)));
    }
    return magnitudes;
}

testing::AssertionResult arraysAgree(const char* name, const Array& actual, const Array& expected, double limit) {
    if (actual.isNull() != expected.isNull() || actual.shape() != expected.shape())
        return testing::AssertionFailure() << name << " has another shape";
    if (actual.isNull())
        return testing::AssertionSuccess();
    double error = 0;
    double size = 0;
    Shape position(actual.shape().size());
    do {
        if (std::isnan(actual.value(position).real()) && std::isnan(expected.value(position).real()))
            continue;
        error = std::hypot(error, std::abs(actual.value(position) - expected.value(position)));
        size = std::hypot(size, std::abs(expected.value(position)));
    } while (advance(position, actual.shape()));
    return error <= limit * size ? testing::AssertionSuccess()
                                 : testing::AssertionFailure() << name << " is off by " << error / size;
}

} // namespace

Job jobOver(const Array& values, const SettingTexts& texts) {
    Settings settings = settingsFromTexts(texts);
    settings.device.backend = settings.device.backend.value_or(Backend::Fftw);
    return {plainDataset(values), settings.prepare, settings.transform, settings.device};
}

Result foldedResultOf(const Job& job, const FoldRequest& request) {
    Result result{job, resolveJob(job)};
    result.fold = foldJob(job, planFold(job, result.resolved, request));
    return result;
}

Job randomFoldJob(unsigned seed) {
    std::mt19937 random(seed);
    const auto below = [&](Index count) { return static_cast<Index>(random() % count); };
    const auto oneOf = [&]<class Value>(std::initializer_list<Value> values) {
        return values.begin()[below(std::ssize(values))];
    };
    const DType dtype = oneOf({DType::UInt8, DType::Int16, DType::Int32, DType::Float32, DType::Float64,
                               DType::Complex64, DType::Complex64, DType::Complex128});
    Shape shape(1 + below(3));
    std::ranges::generate(shape, [&] { return 1 + below(3); });
    const int axis = static_cast<int>(below(std::ssize(shape)));
    shape[axis] = 110 + below(100);
    const Order order = oneOf({Order::C, Order::F});
    Array values = isFloating(dtype) ? seededNoise(dtype, shape, seed, order) : Array::zeros(dtype, shape, order);
    for (Index i = 0; !isFloating(dtype) && i < values.size() * elementBytes(dtype); ++i)
        values.base()[i] = static_cast<std::byte>(random());

    Job job = jobOver(values, {{"window", oneOf({"auto", "none", "hann", "kaiser:5"})},
                               {"detrend", oneOf({"none", "mean", "linear"})},
                               {"norm", oneOf({"backward", "ortho", "forward"})}});
    job.transform.axes = {axis};
    job.prepare.segment = 3 + below(38);
    job.prepare.overlap = below(job.prepare.segment * 3 / 4);
    job.prepare.roll = {below(3)};
    job.prepare.pad = oneOf({Padding{}, Padding{}, Padding{PadMode::Lengths, {job.prepare.segment + below(9)}}});
    job.prepare.slice.resize(shape.size());
    job.prepare.slice[axis] = oneOf({Slice{}, Slice{}, Slice{7, -3}, Slice{.step = -2}});
    if (below(4) == 0)
        job.transform.kind = Kind::C2C;
    return job;
}

testing::AssertionResult matchesDirectSums(const Fold& fold, const Job& job) {
    const ResolvedJob resolved = resolveJob(job);
    const int axis = resolved.segmentAxis;
    Shape shape = resolved.spec.outputShape();
    const Index segments = std::exchange(shape[axis], 1);
    const Array mean = Array::zeros(DType::Float64, shape);
    const Array maximum = Array::zeros(DType::Float64, shape);
    shape[axis] = (segments - 1) / fold.segmentsPerColumn + 1;
    const Array columns = Array::zeros(DType::Float64, shape);
    shape[axis] = segments;
    shape[axis + 1] = 1;
    Shape position(shape.size());
    do {
        Shape bin = position;
        for (const double magnitude : directMagnitudes(job, resolved, position)) {
            bin[axis] = position[axis] / fold.segmentsPerColumn;
            columns.at<double>(bin) = std::max(columns.at<double>(bin), magnitude);
            bin[axis] = 0;
            mean.at<double>(bin) = std::hypot(mean.at<double>(bin), magnitude / std::sqrt(segments));
            maximum.at<double>(bin) = std::max(maximum.at<double>(bin), magnitude);
            ++bin[axis + 1];
        }
    } while (advance(position, shape));

    const double limit = resolved.spec.precision == Precision::Single ? 1e-6 : 1e-14;
    if (std::ranges::count(fold.segments, segments) != std::ssize(fold.segments))
        return testing::AssertionFailure() << "segments are missing";
    if (auto verdict = arraysAgree("the mean", fold.mean.levels, mean, limit); !verdict)
        return verdict;
    if (auto verdict = arraysAgree("the maximum", fold.maximum.levels, maximum, limit); !verdict)
        return verdict;
    return arraysAgree("the spectrogram", fold.spectrogram, columns, limit);
}

testing::AssertionResult foldsAgree(const Fold& actual, const Fold& expected, double limit) {
    const auto countsOf = [](const Fold& fold) {
        return std::tie(fold.segments, fold.nonFiniteSamples, fold.skippedSegments, fold.segmentsPerColumn,
                        fold.firstColumn, fold.segmentsRead);
    };
    if (countsOf(actual) != countsOf(expected))
        return testing::AssertionFailure() << testing::PrintToString(countsOf(actual)) << " are counted, not "
                                           << testing::PrintToString(countsOf(expected));
    for (const Average average : {Average::Mean, Average::Max}) {
        for (const auto member : {&FoldedBins::levels, &FoldedBins::plain, &FoldedBins::searched}) {
            auto verdict =
                arraysAgree("an average", actual.bins(average).*member, expected.bins(average).*member, limit);
            if (!verdict)
                return verdict;
        }
    }
    return arraysAgree("the spectrogram", actual.spectrogram, expected.spectrogram, limit);
}

testing::AssertionResult foldKernelsAgree(const std::shared_ptr<ClCompute>& device, const Job& job,
                                          Index batchSegments) {
    const FoldRequest request{.columns = 3};
    const FoldPlan plan = planFold(job, resolveJob(job), request);
    const auto planRows = [&](Index length) -> RowFft {
        const TransformSpec spec{
            {plan.steps.channels * batchSegments, length}, {1}, Kind::C2C, {}, plan.steps.precision};
        return [device, spec](const Memory& in, const Memory& out) {
            const Array rows = device->release(in.values, {spec.inputType(), Layout::packed(spec.shape)});
            const Array bins = Transform(spec, {.backend = Backend::Fftw}).run(rows);
            device->upload(bins.base(), *out.values, bins.size() * elementBytes(bins.dtype()));
        };
    };
    auto reducer = makeClReducer(device, plan.steps, {numberTypeOf(job.data), batchSegments}, planRows);
    return foldsAgree(*foldJob(job, plan, [&] { return reducer; }), *foldedResultOf(job, request).fold,
                      plan.steps.precision == Precision::Single ? 1e-6 : 1e-12);
}

} // namespace fftx

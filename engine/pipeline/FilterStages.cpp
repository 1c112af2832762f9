#include "pipeline/FilterStages.h"

#include "analysis/Accuracy.h"
#include "compute/host/HostCompute.h"
#include "core/DTypes.h"
#include "core/Layouts.h"
#include "filter/Deconvolution.h"
#include "jobs/Preparation.h"
#include "pipeline/FilterOperands.h"
#include "plan/Timing.h"
#include "plan/Trial.h"

#include <algorithm>
#include <map>

namespace fftx {
namespace {

/// The sum of |a - b|^2 over packed arrays of one floating-point type. A null `b` is zero.
double squaredDistance(const Array& a, const Array& b = {}) {
    const auto sum = [&]<class Real>(Real) {
        const auto parts = [](const Array& array) { return reinterpret_cast<const Real*>(firstByte(array)); };
        const Real* first = parts(a);
        const Real* second = b.isNull() ? nullptr : parts(b);
        double total = 0;
        for (Index i = 0, count = a.size() * (isComplex(a.dtype()) ? 2 : 1); i < count; ++i) {
            const double difference = static_cast<double>(first[i]) - (second ? second[i] : 0);
            total += difference * difference;
        }
        return total;
    };
    return precisionOf(a.dtype()) == Precision::Single ? sum(0.0F) : sum(0.0);
}

/// An FFT's error in a bin is a few eps times the L2 norm of the samples.
double roundOffOfBins(const Array& samples) {
    const double eps = precisionOf(samples.dtype()) == Precision::Single ? 0x1p-23 : 0x1p-52;
    return 16 * eps * std::sqrt(squaredDistance(samples) / static_cast<double>(samples.shape()[0]));
}

/// An operand reaches a worker anew with each call, so its address says nothing.
bool hasSameBytes(const Array& a, const Array& b) {
    if (a.isSameView(b) || a.isNull() || b.isNull())
        return a.isSameView(b);
    return receivedStorage(a) == receivedStorage(b) &&
           std::equal(firstByte(a), firstByte(a) + bufferBytes(receivedStorage(a)), firstByte(b));
}

} // namespace

FilterStages::FilterStages(FilterTools& bench, const FilterJob& job, const FilterGeometry& geometry)
    : m_bench(bench), m_geometry(geometry), m_prepare(job.job.prepare) {
    bench.requireRoom(geometry.grid.stack, 8);
    m_input = bench.upload(preparedSamples(), bench.sampleType());
}

Array FilterStages::preparedSamples() {
    Array samples = preparedOnHost(m_prepare, m_geometry.resolved, {m_bench.sampleType(), m_geometry.dataLayout()})
                        .viewed(Layout::packed(m_geometry.grid.stack.shape()));
    m_roundOff = roundOffOfBins(samples);
    const ValueSurvey survey = surveyValues(samples);
    m_hasNonFiniteInput = survey.nanCount + survey.infiniteCount > 0;
    return samples;
}

bool FilterStages::replaceData(const FilterJob& job, const FilterGeometry& geometry) {
    if (!slidesKernel(operation()) || settingsInUse(job.settings) != m_chosen.settings ||
        geometry.resolved.spec != m_geometry.resolved.spec || job.job.prepare != m_prepare)
        return false;
    m_geometry = geometry;
    try {
        const Array samples = preparedSamples();
        m_bench.home().upload(samples.base(), *m_input.buffer, samples.size() * elementBytes(samples.dtype()));
    } catch (const Error&) {
        m_geometry.resolved.source = {}; // It then holds no job's data.
        throw;
    }
    m_spectrum = {};
    m_extended.reset();
    m_ranking.reset();
    m_chosen = {m_chosen.settings, m_chosen.grid, m_chosen.operand,     m_chosen.warnings,
                m_chosen.kernel,   m_chosen.taps, m_chosen.convolution, true};
    return true;
}

bool FilterStages::holds(const FilterJob& job, const FilterGeometry& geometry) const {
    return geometry.resolved.source.isSameView(m_geometry.resolved.source) &&
           geometry.resolved.spec == m_geometry.resolved.spec && job.job.prepare == m_prepare;
}

void FilterStages::adopt(const FilterJob& job, const FilterGeometry& geometry) {
    Chosen next{settingsInUse(job.settings), geometry.grid, job.operand};
    if (next.settings == m_chosen.settings && next.grid == m_chosen.grid &&
        hasSameBytes(next.operand, m_chosen.operand))
        return;
    const FilterOperation wanted = operationOf(next.settings);
    next.warnings = checkMask(next.grid, next.settings, geometry.frequencyUnit, geometry.centreFrequency);
    if (usesKernel(wanted)) {
        const bool isCoarse = !job.operand.isNull() && isFloating(job.operand.dtype()) &&
                              precisionOf(job.operand.dtype()) == Precision::Single;
        next.kernel = kernelOf(job, geometry);
        next.taps = tapsOf(next.kernel, wanted == FilterOperation::Correlate,
                           isCoarse ? Precision::Single : precisionOf(m_bench.sampleType()));
    } else if (wanted == FilterOperation::Swap) {
        const Array lender = lenderOf(job, geometry, next.warnings);
        next.lender = m_bench.upload(lender, m_bench.sampleType());
        next.lenderRoundOff = roundOffOfBins(lender);
    }
    m_chosen = std::move(next);
}

const Tensor& FilterStages::spectrum(const Progress& progress) {
    if (!m_spectrum.buffer)
        m_spectrum = m_bench.spectrumOf(m_input, progress);
    return m_spectrum;
}

const Tensor& FilterStages::gain(const Progress& progress) {
    if (m_chosen.gain.buffer)
        return m_chosen.gain;
    const FilterSettings& settings = m_chosen.settings;
    if (operation() == FilterOperation::Strongest) {
        Ranking& ranking =
            m_ranking ? *m_ranking
                      : m_ranking.emplace(m_chosen.grid, m_bench.download(spectrum(progress), m_bench.binType()));
        m_chosen.kept = ranking.keep(settings.keep.value_or(defaultKeptCount(m_input.stack.points())));
        return m_chosen.gain = ranking.gains().tensor(m_bench);
    }
    if (usesKernel(operation())) {
        const Array gains = slidesKernel(operation())
                                ? relativeResponse(m_chosen.kernel, m_chosen.grid)
                                : shownDeconvolutionGain(m_chosen.kernel, m_chosen.grid, noiseRatio());
        return m_chosen.gain = m_bench.upload(gains, m_bench.gainType());
    }
    return m_chosen.gain = m_mask.paint(m_chosen.grid, settings.shapes, settings.strokes).tensor(m_bench);
}

/// On the data's own grid, about its middle. That of a mask is its response to an impulse.
const Tensor& FilterStages::centredKernel(const Progress& progress) {
    if (m_chosen.centredKernel.buffer)
        return m_chosen.centredKernel;
    const bool isOfMask = operation() == FilterOperation::Mask;
    if (!isOfMask && !usesKernel(operation()))
        throw Error(ErrorCode::Usage, "This filter has no kernel.");
    const Tensor weights =
        m_bench.upload(isOfMask ? namedKernel({KernelKind::Box, 1}, 1) : m_chosen.kernel, m_bench.sampleType());
    const Tensor centred = m_bench.allocateSamples({1, m_input.stack.lengths});
    Triple shift{};
    for (int axis = 0; axis < 3; ++axis)
        shift[axis] = centred.stack.lengths[axis] / 2 - weights.stack.lengths[axis] / 2;
    m_bench.operators().gather(weights, centred, shift, Boundary::Zero);
    if (isOfMask) {
        const Tensor bins = m_bench.spectrumOf(centred, progress);
        m_bench.operators().applyGain(bins, gain(progress), bins);
        m_bench.fft(centred.stack, Direction::Inverse, progress)(bins, centred);
    }
    return m_chosen.centredKernel = centred;
}

void FilterStages::filterSpectrum(const Progress& progress) {
    const Tensor& bins = spectrum(progress);
    if (!m_product.buffer)
        m_product = m_bench.allocateBins(m_input.stack);
    Operators& operators = m_bench.operators();
    switch (operation()) {
    case FilterOperation::Magnitude: operators.combine(BinRule::Magnitude, bins, bins, m_product, 0); break;
    case FilterOperation::Phase: operators.combine(BinRule::Phase, bins, bins, m_product, m_roundOff); break;
    case FilterOperation::Swap:
        operators.combine(BinRule::Swap, bins, m_bench.spectrumOf(m_chosen.lender, progress), m_product,
                          m_chosen.lenderRoundOff);
        break;
    default: operators.applyGain(bins, gain(progress), m_product);
    }
    m_bench.fft(m_input.stack, Direction::Inverse, progress)(m_product, m_result);
}

void FilterStages::maskExtendedSpectrum(const Progress& progress) {
    ExtendedSpectrum& extended = m_extended ? *m_extended : m_extended.emplace(m_bench, m_input, progress);
    const FrequencyGrid grid = extended.gridFor(m_chosen.grid);
    Mask& mask = grid == m_chosen.grid ? m_mask : m_finerMask;
    extended.filter(mask.paint(grid, m_chosen.settings.shapes, m_chosen.settings.strokes), m_result, progress);
}

void FilterStages::convolve(const Progress& progress) {
    const FilterSettings& settings = m_chosen.settings;
    const Convolution run = m_chosen.convolution ? m_chosen.convolution
                                                 : planConvolution(m_bench, m_input, m_result, m_chosen.taps,
                                                                   boundaryOf(settings), settings.method, progress);
    if (m_chosen.keepsConvolution)
        m_chosen.convolution = run;
    run(progress);
}

const Tensor& FilterStages::result(const Progress& progress) {
    if (m_chosen.hasResult)
        return m_result;
    if (!m_result.buffer)
        m_result = m_bench.allocateSamples(m_input.stack);
    const FilterSettings& settings = m_chosen.settings;
    const Boundary boundary = boundaryOf(settings);
    if (operation() == FilterOperation::Deconvolve)
        deconvolve(m_bench, m_input, m_result, m_chosen.kernel, noiseRatio(), boundary, progress);
    else if (usesKernel(operation()))
        convolve(progress);
    else if (operation() == FilterOperation::Autocorrelate)
        planAutocorrelation(m_bench, m_input, m_result, boundary, progress)(progress);
    else if (boundary == Boundary::Extend && m_input.stack.points() > 1 && !m_hasNonFiniteInput)
        maskExtendedSpectrum(progress);
    else
        filterSpectrum(progress);
    m_chosen.hasResult = true;
    return m_result;
}

const Tensor& FilterStages::difference(const Progress& progress) {
    if (!m_difference.buffer)
        m_difference = m_bench.allocateSamples(m_input.stack);
    if (!m_chosen.hasDifference)
        m_bench.operators().subtract(m_input, result(progress), m_difference);
    m_chosen.hasDifference = true;
    return m_difference;
}

std::pair<Tensor, DType> FilterStages::stage(FilterStage stage, const Progress& progress) {
    switch (stage) {
    case FilterStage::Input: return {m_input, m_bench.sampleType()};
    case FilterStage::Spectrum: return {spectrum(progress), m_bench.binType()};
    case FilterStage::Gain: return {gain(progress), m_bench.gainType()};
    case FilterStage::Result: return {result(progress), m_bench.sampleType()};
    case FilterStage::Difference: return {difference(progress), m_bench.sampleType()};
    case FilterStage::Kernel: return {centredKernel(progress), m_bench.sampleType()};
    case FilterStage::Lender: break;
    }
    if (!m_chosen.lender.buffer)
        throw Error(ErrorCode::Usage, "This filter has no second data set.");
    return {m_chosen.lender, m_bench.sampleType()};
}

Frame FilterStages::frame(FilterStage wanted, std::optional<FrameRequest> request, const Progress& progress) {
    const auto [tensor, dtype] = stage(wanted, progress);
    if (!request)
        return Frame::ofWhole(m_bench.download(tensor, dtype));
    Compute& home = m_bench.home();
    const Storage storage{dtype, Layout::packed(tensor.stack.shape())};
    if (tensor.stack.batch == 1)
        request->section.axes.at(0) = {};
    if (mayReduceFrame(home, storage, *request))
        return home.reduce({tensor.buffer, {}}, storage, *request);
    Array& values = m_chosen.onHost[wanted];
    if (values.isNull())
        values = home.release(tensor.buffer, storage);
    return renderFrame(values, *request);
}

Array FilterStages::fetchResult(const Progress& progress) {
    const Array values = m_bench.download(result(progress), m_bench.sampleType());
    if (const ValueSurvey survey = surveyValues(values);
        survey.nanCount + survey.infiniteCount > 0 && !m_hasNonFiniteInput)
        throw Error(ErrorCode::BadData, "The values are so large that the filter overflows.",
                    precisionOf(values.dtype()) == Precision::Single ? "Use double precision (--precision double)."
                                                                     : "Store them in a larger unit.");
    return values.viewed(m_geometry.dataLayout());
}

std::vector<MethodTime> FilterStages::time(const FilterQuery& query, const Progress& progress) {
    if (!slidesKernel(operation()))
        throw Error(ErrorCode::Usage, "Only a convolution or a correlation has methods to time.",
                    "Give a kernel with --kernel.");
    // About a second of work, so that a dozen runs end in reasonable time.
    const double mostProducts = m_bench.home().limits().reducesFrames ? 5e11 : 3e9;
    const Tensor out = m_bench.allocateSamples(m_input.stack);
    std::vector<MethodTime> times;
    Array first;
    for (const ConvolutionMethod method : query.methodsToTime) {
        MethodTime& entry = times.emplace_back(MethodTime{method});
        if (method == ConvolutionMethod::Separable && m_chosen.taps.factors.empty())
            entry.obstacle = "not separable";
        else if (method != ConvolutionMethod::Fft && productCount(out.stack, m_chosen.taps, method) > mostProducts)
            entry.obstacle = "too slow to time";
        if (!entry.obstacle.empty())
            continue;
        const Convolution run =
            planConvolution(m_bench, m_input, out, m_chosen.taps, boundaryOf(m_chosen.settings), method, progress);
        progress.report("Timing");
        entry.time = measure({[&] { run(progress); }, [&] { m_bench.home().finish(); }}, progress);
        if (!query.comparesMethods)
            continue;
        const Array values = m_bench.download(out, m_bench.sampleType());
        first = first.isNull() ? values : first;
        if (const double distance = squaredDistance(values, first); distance != 0)
            entry.gap = std::sqrt(distance / squaredDistance(first));
    }
    return times;
}

void FilterStages::describe(FilterReport& report) const {
    report.hasNonFiniteInput = m_hasNonFiniteInput;
    if (m_hasNonFiniteInput)
        report.warnings.emplace_back("The data holds NaN or Inf, which an FFT spreads over the whole result. Fill the "
                                     "gaps, or slice them away.");
    report.warnings.insert(report.warnings.end(), m_chosen.warnings.begin(), m_chosen.warnings.end());
    report.kept = m_chosen.kept;
    if (const Array& weights = m_chosen.taps.weights; !weights.isNull()) {
        report.kernelShape.assign(weights.shape().end() - std::ssize(m_geometry.filteredAxes), weights.shape().end());
        report.kernelIsSeparable = !m_chosen.taps.factors.empty();
    }
}

} // namespace fftx

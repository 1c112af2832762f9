#include "pipeline/StreamedFilter.h"

#include "core/DTypes.h"
#include "core/Lengths.h"
#include "filter/Convolution.h"
#include "filter/Mask.h"
#include "filter/MaskKernel.h"
#include "filter/Seams.h"
#include "jobs/Preparation.h"
#include "pipeline/FilterOperands.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace fftx {
namespace {

/// In one call of the pipeline, which holds about eight arrays of that size, unless a single line is longer.
constexpr Index mostValuesInCall = Index(1) << 21;
constexpr Index shortestStreamedSignal = Index(1) << 18;

Index powerOfTwoWithin(Index most) {
    return Index(std::bit_floor(std::uint64_t(std::max<Index>(most, 1))));
}

/// Three quarters of a block are its own samples, or half of it where memory counts for more than time.
Index blockLengthFor(Index margin, Index lines) {
    const Index overlap = nextPowerOfTwo(2 * margin);
    if (4 * overlap > mostValuesInCall || 4 * overlap * lines > 8 * mostValuesInCall)
        return 2 * overlap;
    return std::max(4 * overlap, std::min<Index>(1 << 18, powerOfTwoWithin(mostValuesInCall / lines)));
}

/// The points of the grid on which a mask is sampled, or zero if its `narrowest` band, in cycles a sample, is too fine.
Index maskPointsFor(double narrowest, const Stack& stack) {
    const Index most = std::min<Index>(1 << 24, powerOfTwoWithin(stack.lengths[2] / 2));
    const double least = maskEdgeBins / narrowest;
    if (least > double(most))
        return 0;
    const Index usual = std::clamp<Index>(powerOfTwoWithin((1 << 22) / stack.batch), learningSamples, 1 << 18);
    // An edge should take no more than an eighth of any band, as far as a few hundred megabytes allow.
    const double wanted = std::max({double(usual), least, std::min(8 * least, 0x1p21)});
    return std::min(most, nextPowerOfTwo(Index(std::ceil(wanted))));
}

std::string obstacleToStreaming(const FilterJob& job, const FilterGeometry& geometry) {
    const FilterOperation operation = operationOf(job.settings);
    if (operation != FilterOperation::Mask && !slidesKernel(operation))
        return fmt::format("the operation '{}' needs the whole spectrum at once", nameOf(operation));
    if (geometry.filteredAxes.size() > 1)
        return "it filters more than one axis";
    const ResolvedJob& resolved = geometry.resolved;
    if (preparesValues(job.job.prepare, resolved) || resolved.spec.shape != resolved.source.shape())
        return "detrending, a window, a roll and padding each concern the whole signal";
    return geometry.grid.stack.points() < shortestStreamedSignal ? "each of the signals is short" : "";
}

/// What the pipeline does to each block, but for its values. Circular convolution spoils only the margins.
FilterJob blockJobOf(const FilterJob& job, const FilterGeometry& geometry, const FilterStreaming& streaming) {
    FilterJob block{{.transform = {.axes = {1}, .precision = job.job.transform.precision}, .device = job.job.device},
                    settingsInUse(job.settings)};
    const DType sampleType = geometry.resolved.spec.inputType();
    if (streaming.resolution) {
        FrequencyGrid grid = geometry.grid;
        const Index points = 2 * streaming.cutting.margin;
        grid.steps[2] *= double(grid.stack.lengths[2]) / double(points);
        grid.stack = {1, {1, 1, points}};
        block.operand = maskKernel(grid, job.settings).copy(sampleType);
        block.settings = {.operation = FilterOperation::Convolve, .kernel = {{KernelKind::File, 0, "mask"}}};
    } else if (!job.operand.isNull()) {
        const Array kernel = kernelOf(job, geometry);
        block.operand = kernel.viewed(Layout::packed({kernel.size()})).copy(sampleType);
    }
    block.settings.boundary = Boundary::Wrap;
    return block;
}

void addBlockReport(FilterReport& whole, FilterReport block) {
    std::vector<std::string> warnings = std::move(whole.warnings);
    for (std::string& warning : block.warnings) {
        if (std::ranges::count(warnings, warning) == 0)
            warnings.push_back(std::move(warning));
    }
    block.warnings = std::move(warnings);
    block.hasNonFiniteInput |= whole.hasNonFiniteInput;
    whole = std::move(block);
}

/// Filters the lines in groups of one size, so that the pipeline keeps its plans.
class BlockFilter {
public:
    BlockFilter(FilterJob job, Pipeline& pipeline) : m_job(std::move(job)), m_pipeline(pipeline) {}

    Array filtered(const Array& lines, const Slice& kept, FilterReport& report, const Progress& progress) {
        const Index count = lines.shape()[0];
        const Index most = std::max<Index>(1, mostValuesInCall / lines.shape()[1]);
        const Index groups = (count + most - 1) / most;
        const Index size = (count + groups - 1) / groups;
        Array result;
        for (Index next = 0; next < count; next += size) {
            // The last group overlaps the one before it, if it would be smaller.
            const Slice group{std::min(next, count - size), std::min(next + size, count)};
            // A copy, as the pipeline takes an array that it has seen for unchanged.
            m_job.job.data = plainDataset(lines.sliced({group}).copy(lines.dtype()));
            if (m_job.job.device.backend == Backend::Auto && !std::exchange(m_isTuned, true))
                m_pipeline.tune(jobForFilter(m_job), progress);
            FilterAnswer answer = m_pipeline.filter(m_job, {.fetchesResult = true}, progress);
            addBlockReport(report, std::move(answer.report));
            Array part = answer.result.sliced({{}, kept});
            if (groups == 1)
                return part;
            if (result.isNull())
                result = Array::uninitialized(part.dtype(), {count, part.shape()[1]});
            part.copyTo(result.sliced({group}));
        }
        return result;
    }

private:
    FilterJob m_job;
    Pipeline& m_pipeline;
    bool m_isTuned = false;
};

} // namespace

bool isWorthStreaming(const Dataset& data) {
    const Index width = std::max(elementBytes(data.dtype()), elementBytes(realType(precisionOf(data.dtype()))));
    return elementCount(data.shape()) > (Index(32) << 20) / width;
}

FilterStreaming filterStreamingOf(const FilterJob& job) {
    const FilterGeometry geometry = filterGeometry(job);
    if (std::string obstacle = obstacleToStreaming(job, geometry); !obstacle.empty())
        return {std::move(obstacle)};
    const Stack& stack = geometry.grid.stack;
    FilterStreaming streaming{.cutting = {.axis = geometry.filteredAxes.front(), .boundary = boundaryOf(job.settings)}};
    Index& margin = streaming.cutting.margin;
    if (operationOf(job.settings) == FilterOperation::Mask) {
        const double rate = 2 * geometry.grid.nyquist(2);
        const double narrowest = narrowestBandOf(job.settings);
        const Index points = maskPointsFor(narrowest / rate, stack);
        if (points == 0)
            return {fmt::format("a band of the mask is only {:g} {} wide, which is finer than blocks resolve",
                                narrowest, geometry.frequencyUnit)};
        margin = points / 2;
        streaming.resolution = maskEdgeBins * rate / double(points);
    } else {
        margin = std::max<Index>(1, kernelOf(job, geometry).size() / 2);
        if (4 * margin > stack.points())
            return {"the kernel is more than half as long as the signal"};
    }
    streaming.cutting.blockLength = blockLengthFor(margin, stack.batch);
    return streaming;
}

FilterReport filterInBlocks(const FilterJob& job, Pipeline& pipeline, const BlockVisitor& visit,
                            const Progress& progress) {
    const FilterGeometry geometry = filterGeometry(job);
    const FilterStreaming streaming = filterStreamingOf(job);
    if (!streaming.obstacle.empty())
        throw Error(ErrorCode::Usage, fmt::format("This filter cannot work in blocks: {}.", streaming.obstacle));
    const PaddedSignal::Cutting& cutting = streaming.cutting;
    const Stack& stack = geometry.grid.stack;
    FilterReport report{.warnings = geometry.resolved.warnings};
    std::ranges::copy(
        checkMask(geometry.grid, settingsInUse(job.settings), geometry.frequencyUnit, geometry.centreFrequency),
        std::back_inserter(report.warnings));
    if (!streaming.resolution && job.settings.method != ConvolutionMethod::Fft)
        refuseTooManyProducts(double(stack.size()) * double(2 * cutting.margin), job.settings.method);

    const std::string activity = "Filtering " + job.job.data.name;
    progress.report(activity, 0);
    BlockFilter filter(blockJobOf(job, geometry, streaming), pipeline);
    PaddedSignal signal(*job.job.data.source, geometry.resolved.spec.inputType(), cutting);
    const Progress silent{progress.stop, {}};
    Shape start(job.job.data.shape().size());
    for (Index& done = start[cutting.axis]; done < stack.points(); done += cutting.hop()) {
        const Slice kept{cutting.margin, cutting.margin + std::min(cutting.hop(), stack.points() - done)};
        // Only the first block has anything of its own to tell, such as that it compiles.
        const Array lines = filter.filtered(signal.next(silent), kept, report, done == 0 ? progress : silent);
        visit(start, signal.withSourceAxes(lines));
        progress.report(activity, double(done + lines.shape()[1]) / double(stack.points()));
    }
    if (streaming.resolution) {
        report.kernelShape.clear();
        report.kernelIsSeparable = false;
    }
    return report;
}

} // namespace fftx

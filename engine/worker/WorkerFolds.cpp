#include "worker/WorkerFolds.h"

#include "fold/SignalReader.h"
#include "formats/Load.h"
#include "worker/Wire.h"

namespace fftx {
namespace {

/// Data of which only the type and the shape are known.
class ShapeOnlySource final : public Source {
public:
    using Source::Source;
    Array read(const Block&, const Progress&) override {
        throw Error(ErrorCode::Usage, "The worker was not sent these values.");
    }
};

FoldCall callWithoutValues(const Job& job, const FoldRequest& request) {
    FoldCall call{job, request, job.data.dtype(), job.data.shape()};
    call.job.data.values = {};
    call.job.data.source.reset();
    call.job.data.sampling.reset();
    return call;
}

FoldPlan planOn(const RouteReport& route, const Job& job, const FoldRequest& request) {
    return planFold(job, resolveJob(job, route.precision != Precision::Single), request);
}

bool hasForm(const Array& array, DType dtype, const Shape& shape) {
    return !array.isNull() && array.dtype() == dtype && array.shape() == shape;
}

void requireFittingSums(const SegmentSums& sums, const FoldSteps& steps, const SegmentBatch& batch) {
    const auto fits = [](const Array& array, DType dtype, const Shape& shape) {
        return hasForm(array, dtype, shape) && array.layout().isPacked(Order::C);
    };
    const Shape totals{steps.channels, steps.binsOfAllLanes()};
    const Index columns = sums.columns.rank() == 3 ? sums.columns.shape()[1] : 0;
    requireSound(fits(sums.sums, DType::Float64, totals) && fits(sums.maxima, DType::Float64, totals) &&
                     (batch.segmentsPerColumn == 0 ||
                      (fits(sums.columns, columnType(steps.precision), {steps.channels, columns, steps.bins()}) &&
                       sums.firstColumn >= batch.columnOf(0) &&
                       sums.firstColumn <= batch.columnOf(batch.segments - 1) - columns + 1)),
                 "the sums are not those of the segments that were sent");
}

/// A snapshot's sketch has nothing for peaks, and its precision is not known yet.
void requireFittingFold(const Fold& fold, const FoldPlan& plan) {
    const FoldSteps& steps = plan.steps;
    const auto shapeWith = [&](Index times, bool hasBins) {
        Shape shape = plan.shape;
        shape[plan.timeAxis] = times;
        shape.insert(shape.begin() + plan.timeAxis + 1, hasBins ? 1 : 0, steps.bins());
        return shape;
    };
    const Index segments = steps.segmentsIn(plan.shape[plan.timeAxis]);
    bool fits = fold.latestSamples.isNull() && std::ssize(fold.segments) == steps.channels && fold.segmentsRead >= 0 &&
                fold.segmentsRead <= segments && fold.firstColumn >= 0 && fold.firstColumn <= segments &&
                fold.segmentsPerColumn == std::max<Index>(plan.segmentsPerColumn, 1);
    for (const FoldedBins* bins : {&fold.mean, &fold.maximum}) {
        fits = fits && hasForm(bins->levels, DType::Float64, shapeWith(1, true));
        for (const Array* halfBins : {&bins->plain, &bins->searched})
            fits = fits && (fold.mean.searched.isNull()
                                ? halfBins->isNull()
                                : hasForm(*halfBins, DType::Float64, {steps.channels, 2 * steps.segment}) &&
                                      halfBins->layout().isPacked(Order::C));
    }
    const DType cells = fold.spectrogram.dtype() == DType::Float32 ? DType::Float32 : DType::Float64;
    for (const Array* ends : {&fold.lowest, &fold.highest})
        fits = fits && (plan.columns == 0 ? ends->isNull() && fold.spectrogram.isNull()
                                          : hasForm(fold.spectrogram, cells, shapeWith(plan.columns, true)) &&
                                                hasForm(*ends, steps.parts == 2 ? DType::Complex128 : DType::Float64,
                                                        shapeWith(plan.columns, false)));
    requireSound(fits, "a fold is not the one that was asked for");
}

class WorkerReducer final : public SegmentReducer {
public:
    WorkerReducer(FoldCaller call, FoldCall opening, FoldSteps steps, Index batchSegments, Progress progress)
        : m_call(std::move(call)), m_opening(std::move(opening)), m_steps(std::move(steps)),
          m_batchSegments(batchSegments), m_progress(std::move(progress)) {}

    Index batchSegments() const override { return m_batchSegments; }

    void reduce(const SegmentBatch& batch, const Sink& sink) override {
        FoldCall call = m_opening;
        call.batch = batch;
        // The next batch will lie in the same memory. The worker holds an array only while its owner lives.
        const Array& numbers = batch.samples.numbers;
        call.batch->samples.numbers = {numbers.dtype(), numbers.layout(), numbers.base(),
                                       std::make_shared<Array>(numbers)};
        m_call(call, m_progress, [&](const FoldReply& reply) {
            for (const SegmentSums& sums : reply.sums) {
                requireFittingSums(sums, m_steps, batch);
                sink(sums);
            }
        });
    }

private:
    FoldCaller m_call;
    FoldCall m_opening;
    FoldSteps m_steps;
    Index m_batchSegments;
    Progress m_progress;
};

FoldReply serveBatch(const OpenFold& open, const std::optional<SegmentBatch>& sent) {
    FoldReply reply{.route = open.route, .batchSegments = open.reducer->batchSegments()};
    const FoldSteps& steps = open.plan.steps;
    const auto keep = [&](const SegmentSums& sums) { reply.sums.push_back(sums); };
    open.reducer->finish([](const SegmentSums&) {}); // Those of a fold that was cancelled.
    // A worker that has replaced the first may have had to take another library, with smaller batches.
    for (Index first = 0; sent && first < sent->segments; first += reply.batchSegments) {
        SegmentBatch batch = *sent;
        batch.firstSegment += first;
        batch.segments = std::min(reply.batchSegments, sent->segments - first);
        batch.samples = sent->samples.part(batch.timeAxis, first * steps.hop, steps.samplesIn(batch.segments));
        for (Index channel = 0; channel < steps.channels; ++channel)
            std::copy_n(sent->isUsable.begin() + channel * sent->segments + first, batch.segments,
                        batch.isUsable.begin() + channel * batch.segments);
        batch.isUsable.resize(steps.channels * batch.segments);
        open.reducer->reduce(batch, keep);
    }
    open.reducer->finish(keep);
    return reply;
}

/// A file that has grown is read as far as the program knows it.
Job jobOnNamedData(const FoldCall& call, const Progress& progress) {
    Job job = call.job;
    job.data.source = openByIdentity(call.identity, progress);
    job.prepare.slice.resize(call.shape.size());
    for (std::size_t axis = 0; axis < call.shape.size(); ++axis) {
        Slice& slice = job.prepare.slice[axis];
        slice = partOfSlice(slice, call.shape[axis], 0, Layout::packed({call.shape[axis]}).sliced({slice}).shape[0]);
    }
    return job;
}

} // namespace

FoldReply serveFold(Pipeline& pipeline, const FoldCall& call, const CallProgress& progress) {
    if (call.number) {
        Job job = call.job;
        job.data.source = std::make_shared<ShapeOnlySource>(call.dtype, call.shape);
        return serveBatch(pipeline.openFold(job, call.request, *call.number, progress), call.batch);
    }
    const FoldListener send = [&](const std::shared_ptr<const Fold>& snapshot) {
        progress.sendPartial(Encoder(FoldReply{snapshot}));
    };
    try {
        const FoldAnswer answer = pipeline.fold(call.shape.empty() ? call.job : jobOnNamedData(call, progress),
                                                call.request, call.wantsSnapshots ? send : nullptr, progress);
        return {answer.fold, answer.route};
    } catch (const NeedsResidentData& error) {
        return {.needsResidentData = std::pair(error.problem(), error.advice())};
    }
}

bool workerCanRead(const Job& job) {
    return !job.data.source || (job.device.remote.empty() && !job.data.source->identity().settings.empty());
}

FoldAnswer foldInWorker(const FoldCaller& call, const Job& job, const FoldRequest& request,
                        const FoldListener& listener, const Progress& progress) {
    const FoldPlan plan = planFold(job, resolveJob(job), request);
    FoldCall asked = job.data.source ? callWithoutValues(job, request) : FoldCall{job, request};
    asked.identity = job.data.source ? job.data.source->identity() : SourceIdentity();
    asked.wantsSnapshots = static_cast<bool>(listener);
    FoldReply last;
    call(asked, progress, [&](const FoldReply& reply) {
        requireSound(reply.fold || reply.needsResidentData, "a fold is missing");
        if (reply.fold)
            requireFittingFold(*reply.fold, plan);
        if (reply.fold && !reply.fold->isComplete && listener)
            listener(reply.fold);
        last = reply;
    });
    if (const auto& reason = last.needsResidentData)
        throw NeedsResidentData(ErrorCode::BadData, reason->first, reason->second);
    return {last.fold, last.route};
}

OpenFold openFoldInWorker(const FoldCaller& call, const Job& job, const FoldRequest& request, DType number,
                          const Progress& progress) {
    FoldCall opening = callWithoutValues(job, request);
    opening.number = number;
    FoldReply opened;
    call(opening, progress, [&](const FoldReply& reply) { opened = reply; });
    const FoldPlan plan = planOn(opened.route, job, request);
    // Smaller pieces spend more time on the round trip, and larger ones on fresh memory.
    const Index segmentBytes = plan.steps.channels * plan.steps.hop * plan.steps.parts * elementBytes(number);
    const Index most = std::max<Index>(1, (Index{16} << 20) / segmentBytes);
    return {plan,
            std::make_shared<WorkerReducer>(call, opening, plan.steps, std::clamp<Index>(opened.batchSegments, 1, most),
                                            progress),
            opened.route};
}

} // namespace fftx

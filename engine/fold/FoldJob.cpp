#include "fold/FoldJob.h"

#include "fold/Feeding.h"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <utility>

namespace fftx {
namespace {

using FoldClock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds sketchAllowance(80);
constexpr std::chrono::milliseconds snapshotInterval(150);
constexpr std::chrono::milliseconds reportInterval(30);

Array memoryOf(Index bytes) {
    return Array::uninitialized(DType::UInt8, {std::max<Index>(bytes, 1)});
}

/// One column from each of `count` evenly spread segments.
Fold sketchOf(const SignalReader& reader, FoldPlan plan, Index count, const Progress& progress) {
    const Index segments = plan.steps.segmentsIn(reader.length());
    const Index hop = std::exchange(plan.steps.hop, plan.steps.segment);
    plan.steps.lanes.resize(1);
    plan.plainLanes = plan.searchedLanes = {-1, -1};
    plan.columns = plan.columns > 0 ? count : 0;
    plan.segmentsPerColumn = plan.columns > 0 ? 1 : 0;
    Folder folder(plan);
    const Array memory = memoryOf(reader.bytesFor(plan.steps.segment));
    for (Index i = 0; i < count; ++i) {
        progress.throwIfCancelled();
        const Index segment = (2 * i + 1) * segments / (2 * count);
        folder.addSegments(reader.read(segment * hop, plan.steps.segment, memory, progress), true);
    }
    return folder.snapshot();
}

/// As many segments as can be had in a moment, since a seek may take microseconds or a hundredth of a second.
Fold quickSketchOf(const SignalReader& reader, const FoldPlan& plan, const Progress& progress) {
    constexpr Index growth = 8;
    const Index most = plan.columns > 0 ? plan.columns : 64;
    for (Index count = std::min(growth, most);; count = std::min(count * growth, most)) {
        const auto start = FoldClock::now();
        Fold sketch = sketchOf(reader, plan, count, progress);
        if (count == most || (FoldClock::now() - start) * std::min(count * growth, most) / count > sketchAllowance)
            return sketch;
    }
}

/// Gives a snapshot, whose arrays are still its own, the sketch's values where it has none.
void fillFromSketch(Fold& fold, const Fold& sketch, const FoldPlan& plan) {
    fold.isComplete = false;
    if (fold.segmentsRead == 0) {
        fold.mean = sketch.mean;
        fold.maximum = sketch.maximum;
        fold.segments = sketch.segments;
    }
    if (plan.columns == 0)
        return;
    const Index sketched = sketch.spectrogram.shape()[plan.timeAxis];
    const Index read = (fold.segmentsRead + plan.segmentsPerColumn - 1) / plan.segmentsPerColumn;
    for (const Array Fold::*member : {&Fold::spectrogram, &Fold::lowest, &Fold::highest}) {
        // Each lies in memory as (channels, columns, ...).
        const Array& from = sketch.*member;
        const Index bytes = from.size() / plan.steps.channels / sketched * elementBytes(from.dtype());
        for (Index channel = 0; channel < plan.steps.channels; ++channel) {
            for (Index column = read; column < plan.columns; ++column)
                std::memcpy((fold.*member).base() + (channel * plan.columns + column) * bytes,
                            from.base() + (channel * sketched + column * sketched / plan.columns) * bytes, bytes);
        }
    }
}

} // namespace

std::shared_ptr<const Fold> foldJob(const Job& job, const FoldPlan& plan,
                                    const std::function<std::shared_ptr<SegmentReducer>()>& makeReducer,
                                    const FoldListener& listener, const Progress& progress) {
    const FoldSteps& steps = plan.steps;
    const SignalReader reader(job, plan.timeAxis);
    const Index segments = steps.segmentsIn(reader.length());
    const Progress quiet{progress.stop, {}};

    Fold sketch;
    auto snapshotDue = FoldClock::time_point::max();
    const auto tellListener = [&](Folder& folder) {
        const auto start = FoldClock::now();
        auto snapshot = std::make_shared<Fold>(folder.snapshot());
        fillFromSketch(*snapshot, sketch, plan);
        listener(snapshot);
        const auto end = FoldClock::now();
        snapshotDue = end + std::max<FoldClock::duration>(snapshotInterval, 8 * (end - start));
    };
    const bool keepsAllColumns = plan.columns == 0 || (segments - 1) / plan.segmentsPerColumn + 1 == plan.columns;
    if (listener && keepsAllColumns && segments > 2 * std::max<Index>(plan.columns, 64)) {
        sketch = quickSketchOf(reader, plan, quiet);
        Folder empty(plan);
        tellListener(empty);
    }

    Folder folder(plan, makeReducer ? makeReducer() : nullptr);
    const std::string activity = job.data.name.empty() ? "Averaging" : "Reading " + job.data.name;
    progress.report(activity, 0);
    auto reportDue = FoldClock::now() + reportInterval;
    const auto afterBatch = [&](Index done) {
        progress.throwIfCancelled();
        if (done < segments && FoldClock::now() >= snapshotDue)
            tellListener(folder);
        if (FoldClock::now() >= reportDue) {
            progress.report(activity, static_cast<double>(done) / static_cast<double>(segments));
            reportDue = FoldClock::now() + reportInterval;
        }
    };
    if (const Strands strands = reader.seeksFreely() ? folder.reducer().strands() : Strands(); !strands.empty())
        feedFromStrands(folder, reader, strands, afterBatch, quiet);
    else
        feedReadingAhead(folder, reader, afterBatch, quiet);
    return std::make_shared<Fold>(folder.snapshot());
}

} // namespace fftx

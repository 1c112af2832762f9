#include "formats/Recording.h"

#include "core/DTypes.h"
#include "fold/FoldPlan.h"
#include "formats/Excerpts.h"
#include "pipeline/Overview.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

constexpr Index overviewSegment = 4096;
constexpr Index mostOverviewChannels = 256;

/// Below a huge file's size, folding only saves memory, and must cost no plot and no remedy for missing values.
bool isBetterFolded(const Job& job, const SourceInfo& info, const ViewSettings& view) {
    const std::optional<StoredSamples> stored = job.data.source->stored();
    const bool holdsCounts = !isFloating(stored ? stored->part : job.data.dtype()) ||
                             (info.formatName == "audio" && info.storedType.find("int") != std::string::npos);
    return holdsCounts && elementCount(job.data.shape()) > Index{1} << 24 &&
           std::ranges::all_of(view.plots, isShownOfFolds);
}

} // namespace

std::optional<Recording> recordingFor(Loader& loader, const Settings& given, const Progress& progress) {
    Settings settings = given;
    const SourceSettings& source = given.source;
    PrepareSettings& prepare = settings.prepare;
    prepare.slice.clear();
    const std::optional<Job> bare = loader.streamedJob(settings, progress);
    const std::vector<int> axes = bare ? axesToTransform(bare->data, bare->transform.axes) : std::vector<int>();
    if (!bare || axes.size() != 1)
        return std::nullopt;
    const int time = axes.front();
    // One channel of a huge file is a long recording too.
    const bool isHugeFile =
        isHuge(source.excerptLength.value_or(0) > 0 ? bare->data.shape() : loader.latestInfo().shape);
    const Slice range = time < std::ssize(given.prepare.slice) ? given.prepare.slice[time] : Slice();

    if (prepare.segment == 0) {
        // Whoever names a part wants one transform of it.
        const bool namesPart = range != Slice() || source.excerptLength || source.excerptStart != 0;
        const Shape& shape = bare->data.shape();
        if (!isHugeFile || namesPart || elementCount(shape) / shape[time] > mostOverviewChannels ||
            prepare.pad.mode == PadMode::Lengths)
            return std::nullopt;
        prepare.segment = overviewSegment;
        prepare.overlap.reset();

    } else if (!isHugeFile && !isBetterFolded(*bare, loader.latestInfo(), given.view)) {
        return std::nullopt;
    }
    if (isHugeFile && !source.excerptLength && prepare.window == WindowSpec())
        prepare.window = {WindowKind::Hann};
    // Bridging a gap takes all the data in memory, so the segments that it touches are left out.
    if (source.gaps == GapRemedy::Auto)
        settings.source.gaps = GapRemedy::Keep;

    const auto resultOf = [&](const std::vector<Slice>& slices) -> std::optional<Result> {
        prepare.slice = slices;
        const std::optional<Job> job = loader.streamedJob(settings, progress);
        if (!job || !isFoldable(*job))
            return std::nullopt;
        return Result{.job = *job, .resolved = resolveJob(*job), .selection = given.prepare.slice};
    };
    std::vector<Slice> around = given.prepare.slice;
    if (range != Slice() && range.step == 1)
        around[time] = {};
    while (around != given.prepare.slice && !around.empty() && around.back() == Slice())
        around.pop_back();
    const std::optional<Result> whole = around == given.prepare.slice ? std::nullopt : resultOf(around);
    std::optional<Result> result = resultOf(given.prepare.slice);
    if (!result)
        return std::nullopt;
    if (whole)
        result->whole = std::make_shared<const Result>(*whole);
    return Recording{prepare, *result};
}

Job firstPartOf(Job job, const Progress& progress) {
    const int time = axesToTransform(job.data, job.transform.axes).front();
    const std::shared_ptr<Source> source = std::exchange(job.data.source, nullptr);
    Block block = Block::whole(source->shape());
    const Index length = block.count[time];
    block.count[time] = std::clamp<Index>((Index{1} << 21) / (elementCount(block.count) / length), 1, length);
    job.data.values = source->read(block, progress);
    if (block.count[time] < length)
        job.data.name += fmt::format(", the first {} of {} samples", block.count[time], length);
    return job;
}

} // namespace fftx

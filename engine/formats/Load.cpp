#include "formats/Load.h"

#include "analysis/Accuracy.h"
#include "core/DTypes.h"
#include "formats/Calibration.h"
#include "formats/Channels.h"
#include "formats/Excerpts.h"
#include "formats/Identity.h"
#include "formats/Opening.h"
#include "formats/StreamedSource.h"
#include "formats/gaps/NoiseWeight.h"
#include "jobs/Counts.h"
#include "jobs/EditedBins.h"
#include "jobs/Generation.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

struct ChannelStage {
    ChannelChoice choice;
    Array values;
};

struct MendingStage {
    /// What it was made from and with.
    Array values;
    std::tuple<GapRemedy, std::vector<int>, bool> key;
    MendedData mended;
};

struct EditingStage {
    Array original;
    std::vector<BinEdit> edits;
    Array values;
};

struct WeightingStage {
    Array steady;
    std::tuple<std::vector<Slice>, Index, std::optional<Index>, WindowSpec, std::vector<int>> key;
    Dataset data;
};

/// Whoever names a remedy knows of the gaps already.
void noteGaps(SourceInfo& info, GapRemedy remedy, const Sampling* sampling) {
    if (sampling)
        info.facts.push_back({"Gaps", sampling->method});
    if (remedy == GapRemedy::Auto && sampling)
        info.warnings.push_back(fmt::format("{} The data were {}.", info.gaps.summary, sampling->method));
    if (remedy == GapRemedy::Keep && !info.gaps.summary.empty())
        info.warnings.push_back(info.gaps.summary + " The rows are taken as they stand. To use their true times and "
                                                    "bridge the gaps, choose a remedy (--gaps auto).");
}

/// The axes of each signal or image in the data.
std::vector<int> signalAxesOf(const Dataset& data, const std::vector<int>& transformed) {
    const int rank = data.values.rank();
    std::vector<int> axes;
    for (int axis = 0; axis < rank; ++axis) {
        const bool isListed = std::ranges::count(transformed, axis) + std::ranges::count(transformed, axis - rank) > 0;
        if (axis != data.channelAxis && data.values.shape()[axis] > 1 && (transformed.empty() || isListed))
            axes.push_back(axis);
    }
    return axes;
}

/// Of a huge file, the slice that limits what must be read; otherwise null.
Slice* rangeToRead(const OpenedFile& file, Settings& settings) {
    // Edited bins are those of all that is read, whatever the slice.
    if (settings.source.path.empty() || !isHuge(*file.source) || !settings.source.editedBins.empty())
        return nullptr;
    const ChannelChoice choice = chooseChannels(file.info, settings.source.channel, false);
    const int droppedAxis = choice.isLuma || choice.channels.size() == 1 ? file.info.channelAxis : -1;
    // Slices then count among the chosen images, and not among the file's.
    if (!choice.channels.empty() && wholeAxisOf(file.info) < 0)
        return nullptr;
    return rangeOnExcerptAxis(*file.source, wholeAxisOf(file.info), droppedAxis, settings.prepare.slice);
}

/// All but the values. `info` is calibrated.
Dataset describedData(const std::string& name, const SourceInfo& info, const ChannelChoice& choice) {
    Dataset data{{}, info.axes, info.channelAxis, name, info.unit, info.warnings};
    if (const std::optional<Excerpt>& excerpt = info.excerpt) {
        data.axes[excerpt->axis].origin += double(excerpt->start) * data.axes[excerpt->axis].step;
        data.name += ", " + excerpt->label;
    }
    describeChannels(data, info, choice);
    return data;
}

void nameBareAxes(Dataset& data) {
    const std::vector<Axis> numbered = plainDataset(data.view()).axes;
    for (std::size_t axis = 0; axis < numbered.size(); ++axis) {
        if (data.axes[axis].name.empty())
            data.axes[axis].name = numbered[axis].name;
    }
}

/// Detrending counts too large for a double takes countsFromFirst(), and so all of them in memory.
bool startsWithHugeCounts(Source& source) {
    if (source.dtype() != DType::Int64 && source.dtype() != DType::UInt64)
        return false;
    Block first = Block::whole(source.shape());
    *std::ranges::max_element(first.count) = 1;
    return surveyValues(source.read(first, {})).peak > 0x1p52;
}

/// Generated values stay known as such, which decides the origin of their phase and lets another host make them.
Array editedSignal(const Array& values, const std::vector<BinEdit>& edits) {
    std::optional<Generation> generation = generationOf(values);
    if (!generation)
        return withEditedBins(values, edits);
    generation->editedBins = edits;
    return generateNamed(*generation).values;
}

std::vector<double> readUserData(const std::string& path, const Progress& progress) {
    const InputFile file(path);
    const OpenedFile opened =
        openFile({file, {.path = path, .table = {.layout = TableLayout::Matrix}}, progress, true});
    if (isComplex(opened.source->dtype()))
        throw file.error("holds complex values, but user[] is real", "Save real and imaginary parts as real numbers.");
    if (isHuge(*opened.source))
        throw file.error("holds too many values for user[]", "Use a smaller array.", ErrorCode::TooLarge);
    const Array values = opened.source->read(Block::whole(opened.info.shape), progress);
    std::vector<double> flat(values.size());
    values.copyTo(Array::wrap(flat.data(), values.shape()));
    return flat;
}

} // namespace

/// A stage is replaced only once its successor exists, so a failure leaves the earlier data in place.
struct Loader::Cache {
    WorkingCopies copies = WorkingCopies::None;
    std::optional<OpeningStage> opening;
    std::optional<ReadingStage> reading;
    std::optional<ChannelStage> channels;
    SourceInfo latestInfo;
    std::optional<MendingStage> mending;
    std::optional<EditingStage> editing;
    std::optional<WeightingStage> weighting;
    std::string userDataPath;
    std::vector<double> userData;
    std::shared_ptr<Source> streamed;

    const std::vector<double>& userDataOf(const Settings& settings, const Progress& progress) {
        if (userDataPath != settings.userDataPath) {
            userData =
                settings.userDataPath.empty() ? std::vector<double>() : readUserData(settings.userDataPath, progress);
            userDataPath = settings.userDataPath;
        }
        return userData;
    }

    const OpeningStage& open(const Settings& settings, const Progress& progress) {
        // What cannot have made a difference is no reason to open the file again.
        OpeningKey key(settings);
        if (opening && opening->file.info.iq == IqChoice::Auto && settings.source.iq != IqChoice::On)
            key.source.iq = opening->key.source.iq;
        if (opening && !key.source.path.empty() && !opening->key.source.rateHz)
            key.source.rateHz.reset();
        if (!opening || opening->key != key ||
            (opening->file.followsPrecision && opening->isDouble != asksForDouble(settings))) {
            opening = openSource(settings, progress);
            reading.reset();
            streamed.reset();
        }
        if (opening->followTimeAxis(settings))
            reading.reset();
        return *opening;
    }

    const ReadingStage& read(const OpenedFile& file, const Block& block, const SourceSettings& settings,
                             const Progress& progress) {
        if (!reading || reading->block != block) {
            reading = readBlock(file, block, settings, progress);
            channels.reset();
        }
        return *reading;
    }

    const Array& choose(const ReadingStage& stage, int channelAxis, const ChannelChoice& choice) {
        if (!channels || channels->choice != choice)
            channels = ChannelStage{choice, channelValues(stage.values, channelAxis, choice)};
        return channels->values;
    }

    /// Puts data with gaps or uneven times on an even grid.
    void mend(Dataset& data, const OpenedFile& file, const ReadingStage& stage, const Settings& settings,
              const Progress& progress) {
        const SourceSettings& source = settings.source;
        if (source.gaps == GapRemedy::Keep || stage.gaps.summary.empty())
            return mending.reset();
        // Whoever gives a rate for unevenly stamped rows says that they were evenly taken.
        const bool isRetimed = source.gaps <= GapRemedy::Fit && (source.rateHz || !source.steps.empty());
        const bool hasTimes = !file.times.empty() && !(isRetimed && stage.gaps.uneven);
        const std::span<const double> times =
            hasTimes ? std::span(file.times).subspan(stage.block.start[0], stage.block.count[0]) : std::span<double>();
        const std::vector<int> axes = hasTimes ? std::vector{0} : signalAxesOf(data, settings.transform.axes);
        const std::tuple key(source.gaps, axes, hasTimes);
        const double step = file.info.axes[0].step;
        if (!mending || !mending->values.isSameView(data.values) || mending->key != key) {
            const GappyData gappy{data.values, data.channelAxis, axes, times, step, hasTimes && stage.gaps.uneven};
            mending = MendingStage{data.values, key, mendGaps(gappy, source.gaps, progress)};
        }
        data.sampling = mending->mended.sampling;
        if (data.sampling)
            data.values = data.sampling->filled;
        if (hasTimes) {
            const double skipped = (times.front() - file.times.front()) / step - double(stage.block.start[0]);
            data.axes[0].origin += skipped * data.axes[0].step;
            data.axes[0].step *= mending->mended.stepRatio;
        }
    }

    void editBins(Dataset& data, SourceInfo& info, const std::vector<BinEdit>& edits) {
        if (edits.empty())
            return editing.reset();
        if (data.sampling)
            throw Error(ErrorCode::Usage, "Bins cannot be set in data with gaps or uneven times.",
                        "Take a part without them, or clear --set-bins.");
        if (!editing || !editing->original.isSameView(data.values) || editing->edits != edits)
            editing = EditingStage{data.values, edits, editedSignal(data.values, edits)};
        data.values = editing->values;
        info.assumptions.emplace_back("Bins were edited with --set-bins, so this is not the original signal.");
    }

    void weigh(Job& job) {
        if (!mending || mending->mended.steady.isNull())
            return weighting.reset();
        const PrepareSettings& prepare = job.prepare;
        const Array& steady = mending->mended.steady;
        const std::tuple key(prepare.slice, prepare.segment, prepare.overlap, prepare.window, job.transform.axes);
        if (!weighting || !weighting->steady.isSameView(steady) || weighting->key != key)
            weighting = WeightingStage{steady, key, weightedForSpectrum(job, mending->mended)};
        job.data.values = weighting->data.values;
        job.data.sampling = weighting->data.sampling;
    }
};

Loader::Loader(WorkingCopies copies) : m_cache(std::make_unique<Cache>(Cache{copies})) {}
Loader::~Loader() = default;

LoadedSource Loader::load(const Settings& settings, const Progress& progress) {
    const OpeningStage& opening = m_cache->open(settings, progress);
    const OpenedFile& file = opening.file;
    askForTimeAxis(opening.name, file.info, settings.source, settings.transform.axes);
    const std::optional<Excerpt> excerpt = excerptFor(file, settings.source);
    SourceInfo info = withExcerpt(file.info, excerpt);
    const ChannelChoice choice = chooseChannels(info, settings.source.channel, asksForDouble(settings));
    const Block block = blockOf(file.info.shape, excerpt);
    if (!settings.source.path.empty() && (!m_cache->reading || m_cache->reading->block != block))
        requireRoomToLoad({file.source->dtype(), block.count, file.info.channelAxis, choice}, settings,
                          m_cache->copies);
    const ReadingStage& reading = m_cache->read(file, block, settings.source, progress);

    info.gaps = reading.gaps;
    calibrate(info, settings.source, settings.transform.axes);
    Dataset data = describedData(opening.name, info, choice);
    data.values = m_cache->choose(reading, info.channelAxis, choice);
    m_cache->mend(data, file, reading, settings, progress);
    m_cache->editBins(data, info, settings.source.editedBins);
    noteGaps(info, settings.source.gaps, data.sampling.get());
    data.warnings = info.warnings;
    nameBareAxes(data);
    m_cache->latestInfo = info;
    return {std::move(info), std::move(data)};
}

Job Loader::job(const Settings& settings, const Progress& progress) {
    Settings narrowed = settings;
    const OpenedFile& file = m_cache->open(settings, progress).file;
    if (Slice* range = settings.source.excerptLength.value_or(0) == 0 ? rangeToRead(file, narrowed) : nullptr)
        moveExcerptToSlice(*file.source, wholeAxisOf(file.info), narrowed.source, *range);
    Dataset data = load(narrowed, progress).data;
    Job job{std::move(data), narrowed.prepare, settings.transform, settings.device,
            m_cache->userDataOf(settings, progress)};
    if (m_cache->reading && m_cache->reading->needsRoomForSums && !job.transform.precision)
        job.transform.precision = Precision::Double;
    m_cache->weigh(job);
    if (job.prepare.detrend != Detrend::None)
        job.data.values = countsFromFirst(job);
    return job;
}

std::optional<Job> Loader::streamedJob(const Settings& settings, const Progress& progress) {
    // An edited bin changes every sample, so it takes the whole signal.
    if (settings.source.path.empty() || !settings.source.editedBins.empty())
        return std::nullopt;
    const OpeningStage& opening = m_cache->open(settings, progress);
    const OpenedFile& file = opening.file;
    askForTimeAxis(opening.name, file.info, settings.source, settings.transform.axes);
    SourceInfo info = withExcerpt(file.info, excerptFor(file, settings.source));
    const ChannelChoice choice = chooseChannels(info, settings.source.channel, false);
    const Block block = blockOf(file.info.shape, info.excerpt);
    if (opening.isInMemory)
        info.gaps = m_cache->read(file, block, settings.source, progress).gaps;
    if (file.unpacksWhole || choice.isLuma || !file.times.empty() || !info.gaps.summary.empty())
        return std::nullopt;
    calibrate(info, settings.source, settings.transform.axes);

    Job job{describedData(opening.name, info, choice), settings.prepare, settings.transform, settings.device,
            m_cache->userDataOf(settings, progress)};
    SourceSelection selection{block, info.channelAxis, choice.channels};
    job.data.source = streamedSource(file.source, selection, {}, {});
    nameBareAxes(job.data);
    const Dataset unsliced = job.data;

    selection.slices = std::exchange(job.prepare.slice, {});
    const ValueChecks checks{opening.name, settings.source.gaps != GapRemedy::Keep, !settings.transform.precision};
    if (SourceIdentity identity = identityOf(opening, settings);
        !m_cache->streamed || m_cache->streamed->identity() != identity)
        m_cache->streamed = streamedSource(file.source, selection, checks, std::move(identity));
    job.data.source = m_cache->streamed;
    job.data.axes = slicedAxes(unsliced.axes, unsliced.shape(), selection.slices);
    // A slice that leaves an axis one long does not change which axes are transformed.
    if (const std::vector<int> axes = axesToTransform(unsliced, job.transform.axes);
        axes != axesToTransform(job.data, job.transform.axes))
        job.transform.axes = axes;
    if (job.prepare.detrend != Detrend::None && startsWithHugeCounts(*job.data.source))
        return std::nullopt;
    m_cache->latestInfo = std::move(info);
    return job;
}

const SourceInfo& Loader::latestInfo() const {
    return m_cache->latestInfo;
}

ViewedSource Loader::forViewing(const Settings& settings, const Progress& progress) {
    ViewedSource viewed{settings};
    SourceSettings& source = viewed.settings.source;
    const OpenedFile& file = m_cache->open(settings, progress).file;
    if (source.path.empty() || !isHuge(*file.source))
        return viewed;
    const Index first = firstExcerptLength(*file.source, wholeAxisOf(file.info));
    Slice* const range = rangeToRead(file, viewed.settings);
    // A range dragged inside the first excerpt must not read the file again.
    const bool isInsideFirst =
        range && range->start >= 0 && range->stop >= 0 && range->start < first && range->stop <= first;
    if (range && (source.excerptLength == 0 || (!source.excerptLength && source.excerptStart == 0 && !isInsideFirst))) {
        moveExcerptToSlice(*file.source, wholeAxisOf(file.info), source, *range);
        return viewed;
    }
    source.excerptLength = source.excerptLength.value_or(first);
    // A project names the length, but the choice is still not the user's.
    if (source.excerptLength == first && !isInsideFirst)
        viewed.automaticExcerpt = excerptFor(file, source);
    return viewed;
}

void Loader::forget() {
    *m_cache = {m_cache->copies};
}

} // namespace fftx

#include "io/Load.h"

#include "core/DTypes.h"
#include "io/Calibration.h"
#include "io/Channels.h"
#include "io/Excerpts.h"
#include "io/FileFormat.h"
#include "io/Gaps.h"
#include "pipeline/Counts.h"
#include "signal/Generators.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

bool asksForDouble(const Settings& settings) {
    return settings.transform.precision.value_or(Precision::Single) != Precision::Single;
}

/// What opening depends on.
struct OpeningKey {
    SourceSettings source;
    std::vector<int> generatedAxes;

    explicit OpeningKey(const Settings& settings) {
        const SourceSettings& all = settings.source;
        source = {.path = all.path, .shape = all.shape};
        if (all.path.empty()) {
            source.generator = all.generator;
            source.rateHz = all.rateHz;
            generatedAxes = settings.transform.axes;
            std::sort(generatedAxes.begin(), generatedAxes.end());
        } else {
            source.variable = all.variable;
            source.format = all.format;
            source.table = all.table;
            source.raw = all.raw;
        }
    }
    bool operator==(const OpeningKey&) const = default;
};

struct OpeningStage {
    OpeningKey key;
    bool isDouble = false;
    std::string name;
    OpenedFile file;
};

struct ReadingStage {
    Block block;
    GapRemedy remedy = GapRemedy::Keep;
    SourceInfo info;
    Array values;
};

struct ChannelStage {
    ChannelChoice choice;
    Array values;
};

OpeningStage openSource(const Settings& settings, const Progress& progress) {
    const SourceSettings& source = settings.source;
    OpeningStage stage{OpeningKey(settings), asksForDouble(settings)};
    if (!source.path.empty()) {
        const InputFile file(source.path);
        stage.name = file.name();
        stage.file = openFile({file, source, progress, stage.isDouble});
        return stage;
    }
    if (source.generator.name.empty())
        throw Error(ErrorCode::Usage, "There is no data.", "Give a file, or a generator such as --generate tones.");
    const Dataset data = generate(source.generator, source.shape, settings.transform.axes,
                                  stage.isDouble ? Precision::Double : Precision::Single, source.rateHz);
    stage.name = data.name;
    stage.file = OpenedFile("Generated: " + data.name, std::make_shared<ArraySource>(data.values));
    stage.file.info.axes = data.axes;
    stage.file.followsPrecision = true;
    return stage;
}

/// Generated data is never cut down.
std::optional<Excerpt> excerptFor(const OpenedFile& file, const SourceSettings& settings) {
    return settings.path.empty() ? std::nullopt : chooseExcerpt(*file.source, file.info.channelAxis, settings);
}

ReadingStage readBlock(const OpenedFile& file, const Block& block, const SourceSettings& settings,
                       const Progress& progress) {
    ReadingStage stage{block, settings.gaps, file.info, file.source->read(block, progress)};
    if (settings.path.empty())
        return stage;
    std::span<const double> times = file.times;
    if (!times.empty())
        times = times.subspan(block.start[0], block.count[0]);
    stage.values = handleGaps(stage.values, times, settings.gaps, stage.info);
    return stage;
}

/// Of a huge file, the slice that limits what must be read; otherwise null.
Slice* rangeToRead(const OpenedFile& file, Settings& settings) {
    if (settings.source.path.empty() || !isHuge(*file.source))
        return nullptr;
    const ChannelChoice choice = chooseChannels(file.info, settings.source.channel, false);
    const int droppedAxis = choice.isLuma || choice.channels.size() == 1 ? file.info.channelAxis : -1;
    return rangeOnExcerptAxis(*file.source, file.info.channelAxis, droppedAxis, settings.prepare.slice);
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
    std::string userDataPath;
    std::vector<double> userData;

    const OpeningStage& open(const Settings& settings, const Progress& progress) {
        if (!opening || opening->key != OpeningKey(settings) ||
            (opening->file.followsPrecision && opening->isDouble != asksForDouble(settings))) {
            opening = openSource(settings, progress);
            reading.reset();
        }
        return *opening;
    }

    const ReadingStage& read(const OpenedFile& file, const Block& block, const SourceSettings& settings,
                             const Progress& progress) {
        if (!reading || reading->block != block ||
            (reading->remedy != settings.gaps && !reading->info.gaps.summary.empty())) {
            reading = readBlock(file, block, settings, progress);
            channels.reset();
        }
        return *reading;
    }

    const Array& choose(const ReadingStage& stage, const ChannelChoice& choice) {
        if (!channels || channels->choice != choice)
            channels = ChannelStage{choice, channelValues(stage.values, stage.info.channelAxis, choice)};
        return channels->values;
    }
};

Loader::Loader(WorkingCopies copies) : m_cache(std::make_unique<Cache>(Cache{copies})) {}
Loader::~Loader() = default;

LoadedSource Loader::load(const Settings& settings, const Progress& progress) {
    const OpeningStage& opening = m_cache->open(settings, progress);
    const OpenedFile& file = opening.file;
    const ChannelChoice choice = chooseChannels(file.info, settings.source.channel, asksForDouble(settings));
    const std::optional<Excerpt> excerpt = excerptFor(file, settings.source);
    const Block block = blockOf(file.info.shape, excerpt);
    if (!settings.source.path.empty() && (!m_cache->reading || m_cache->reading->block != block))
        requireRoomToLoad({file.source->dtype(), block.count, file.info.channelAxis, choice}, settings,
                          m_cache->copies);
    const ReadingStage& reading = m_cache->read(file, block, settings.source, progress);

    SourceInfo info = reading.info;
    info.excerpt = excerpt;
    calibrate(info, settings.source, settings.transform.axes);
    Dataset data{m_cache->choose(reading, choice), info.axes, info.channelAxis, opening.name, info.unit, info.warnings};
    if (excerpt) {
        data.axes[excerpt->axis].origin += double(excerpt->start) * data.axes[excerpt->axis].step;
        data.name += ", " + excerpt->label;
    }
    describeChannels(data, info, choice);
    const std::vector<Axis> numbered = plainDataset(data.values).axes;
    for (std::size_t axis = 0; axis < numbered.size(); ++axis) {
        if (data.axes[axis].name.empty())
            data.axes[axis].name = numbered[axis].name;
    }
    m_cache->latestInfo = info;
    return {std::move(info), std::move(data)};
}

Job Loader::job(const Settings& settings, const Progress& progress) {
    Settings narrowed = settings;
    const OpenedFile& file = m_cache->open(settings, progress).file;
    if (Slice* range = settings.source.excerptLength.value_or(0) == 0 ? rangeToRead(file, narrowed) : nullptr)
        moveExcerptToSlice(*file.source, file.info.channelAxis, narrowed.source, *range);
    Dataset data = load(narrowed, progress).data;
    if (m_cache->userDataPath != settings.userDataPath) {
        m_cache->userData =
            settings.userDataPath.empty() ? std::vector<double>() : readUserData(settings.userDataPath, progress);
        m_cache->userDataPath = settings.userDataPath;
    }
    Job job{std::move(data), narrowed.prepare, settings.transform, settings.device, m_cache->userData};
    if (job.prepare.detrend != Detrend::None)
        job.data.values = countsFromFirst(job);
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
    const Index first = firstExcerptLength(*file.source, file.info.channelAxis);
    Slice* const range = rangeToRead(file, viewed.settings);
    // A range dragged inside the first excerpt must not read the file again.
    const bool isInsideFirst =
        range && range->start >= 0 && range->stop >= 0 && range->start < first && range->stop <= first;
    if (range && (source.excerptLength == 0 || (!source.excerptLength && source.excerptStart == 0 && !isInsideFirst))) {
        moveExcerptToSlice(*file.source, file.info.channelAxis, source, *range);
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

SourceInfo inspectSource(const Settings& settings) {
    const OpenedFile file = openSource(settings, {}).file;
    chooseChannels(file.info, settings.source.channel, false);
    const std::optional<Excerpt> excerpt = excerptFor(file, settings.source);
    const Block block = blockOf(file.info.shape, excerpt);

    SourceInfo info = file.info;
    constexpr Index cheapValueCount = Index(1) << 24;
    if (elementCount(block.count) <= cheapValueCount || !file.times.empty())
        info = readBlock(file, block, settings.source, {}).info;
    else if (isFloating(file.source->dtype()))
        info.facts.push_back({"Missing values", "not counted, as the file is large"});
    info.excerpt = excerpt;
    calibrate(info, settings.source, settings.transform.axes);
    return info;
}

} // namespace fftx

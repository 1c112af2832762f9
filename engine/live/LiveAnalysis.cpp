#include "live/LiveAnalysis.h"

#include "core/Lengths.h"
#include "fold/FoldPlan.h"
#include "formats/Channels.h"
#include "pipeline/ComputedResult.h"
#include "pipeline/FoldCalls.h"
#include "products/OwnSamples.h"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace fftx {
namespace {

/// Every picture then has a new one.
constexpr double columnsASecond = 50;
constexpr Index mostWaterfallCells = Index(1) << 21;
/// Of a signal of unknown rate a freeze keeps this many samples, and new settings go back no further in any.
constexpr Index samplesOfHistory = Index(1) << 22;
/// Distortion and the relation of two channels are measured on the newest samples: these, or 32 segments.
constexpr Index samplesToMeasure = Index(1) << 15;
constexpr double mostSecondsBehind = 1;
constexpr Index largestLiveBlock = Index(1) << 24;

/// Stands for the stretch of signal that a live picture spans, which is only ever seen through its fold.
class PassingSource final : public Source {
public:
    using Source::Source;

    Array read(const Block&, const Progress&) override {
        throw Error(ErrorCode::Unsupported, "This needs the samples of a live input to stand still.", "Freeze it.");
    }
};

/// Only what decides the values that are shown.
auto valuesKeyOf(const Settings& settings) {
    return std::tuple(settings.source, settings.prepare, settings.transform, settings.view.peaks > 0);
}

Job jobWithoutValues(const LiveFormat& format, const std::string& name, const Settings& settings) {
    const SourceInfo& info = format.info;
    Dataset data{{}, info.axes, info.channelAxis, name, info.unit};
    describeChannels(data, info, chooseChannels(info, settings.source.channel, false));
    for (std::size_t axis = 0; axis < data.axes.size(); ++axis) {
        if (data.axes[axis].name.empty())
            data.axes[axis].name = "axis " + std::to_string(axis);
    }
    return {std::move(data), settings.prepare, settings.transform, settings.device};
}

} // namespace

Settings withLiveDefaults(Settings settings, double rateHz) {
    if (!settings.source.shape.empty())
        return settings;
    PrepareSettings& prepare = settings.prepare;
    prepare.slice.clear();
    if (prepare.segment == 0)
        prepare.segment = rateHz > 0 ? nextPowerOfTwo(Index(std::clamp(rateHz / 24, 64.0, 2048.0))) : 2048;
    // An image that was open before may have left it, and segments have no smooth part.
    if (prepare.detrend == Detrend::Smooth)
        prepare.detrend = Detrend::None;
    if (prepare.window == WindowSpec())
        prepare.window.kind = WindowKind::Hann;
    return settings;
}

bool LiveAnalysis::choose(const Settings& chosen) {
    if (m_format && valuesKeyOf(withLiveDefaults(chosen, m_format->rate())) == valuesKeyOf(m_settings)) {
        m_settings = withLiveDefaults(chosen, m_format->rate());
        m_result.job.device = chosen.device;
        return true;
    }
    const std::optional<LiveFormat> format = liveFormatOf(m_input->head(), m_input->name(), chosen);
    if (!format)
        return false;
    const Settings settings = withLiveDefaults(chosen, format->rate());
    if (format->hasFrames) {
        Job job = jobWithoutValues(*format, m_input->name(), settings);
        job.data.values = Array::zeros(format->dtype, format->itemShape);
        m_result = {job, resolveJob(job)};
        m_history = 1;
    } else {
        layOutSignal(*format, settings);
    }
    constexpr double framesASecond = 30;
    m_input->setPace(double(format->itemBytes) * (format->hasFrames ? framesASecond : format->rate()));
    m_format = format;
    m_settings = settings;
    m_next.reset();
    m_shown = {};
    m_shownEnd = 0;
    return true;
}

void LiveAnalysis::layOutSignal(const LiveFormat& format, const Settings& settings) {
    Job job = jobWithoutValues(format, m_input->name(), settings);
    const auto span = [&](Index samples) {
        Shape shape{samples};
        if (job.data.channelAxis >= 0)
            shape.push_back(std::ssize(job.data.axes[job.data.channelAxis].labels));
        job.data.source = std::make_shared<PassingSource>(format.dtype, shape);
        job.data.axes[0].origin = -double(samples) * job.data.axes[0].step;
        return resolveJob(job);
    };
    const Index room = m_input->ring().capacity() / format.itemBytes;
    if (settings.prepare.segment > room / 2)
        throw Error(ErrorCode::TooLarge, "A live input does not hold enough samples for such a segment.",
                    "Choose a shorter one.");
    const ResolvedJob oneSegment = span(std::max<Index>(settings.prepare.segment, 2));
    if (!isFoldable(job) || oneSegment.segmentAxis != 0)
        throw Error(ErrorCode::Unsupported,
                    "A live signal takes only a forward transform in time, with no custom code.", "Freeze it first.");
    const FoldSteps steps = planFold(job, oneSegment, {}).steps;

    const double rate = format.rate();
    const auto hop = double(steps.hop);
    const double pooled = std::clamp(std::floor(rate / columnsASecond / hop), 1.0, std::ceil(double(room) / 16 / hop));
    const double columns = std::min(rate > 0 ? liveHistorySeconds * rate / (pooled * hop) : 512,
                                    double(mostWaterfallCells) / double(steps.channels * steps.bins()));
    const auto keptColumns = Index(std::clamp(std::ceil(columns), 16.0, 1024.0));
    const ResolvedJob resolved = span(steps.samplesIn(keptColumns * Index(pooled)));

    m_result = {job, resolved};
    m_hop = steps.hop;
    m_segmentsPerColumn = Index(pooled);
    m_columns = keptColumns;
    m_history = std::max(rate > 0 ? std::llround(std::min(liveHistorySeconds * rate, double(room))) : samplesOfHistory,
                         4LL * steps.segment);
    m_running.emplace(m_columns);
}

void LiveAnalysis::restart() {
    m_counts = {};
    if (m_running)
        m_running->restart();
}

Job LiveAnalysis::jobOf(const ByteStretch& stretch, ItemRange items) const {
    Job job = m_result.job;
    job.data.source = liveSamples(*m_format, stretch, items);
    const ChannelChoice choice = chooseChannels(m_format->info, m_settings.source.channel, false);
    if (!choice.channels.empty()) {
        const std::shared_ptr<Source> all = std::exchange(job.data.source, nullptr);
        job.data.values = channelValues(all->read(Block::whole(all->shape()), {}), m_format->info.channelAxis, choice);
    }
    return job;
}

FoldRequest LiveAnalysis::requestFor(Index segments) const {
    return {std::min((segments - 1) / m_segmentsPerColumn + 1, m_columns), m_segmentsPerColumn,
            m_settings.view.peaks > 0};
}

std::function<RouteReport(Pipeline&, const Progress&)> LiveAnalysis::rehearsal() const {
    Job job = m_result.job;
    if (m_format->hasFrames)
        return [job](Pipeline& pipeline, const Progress& progress) { return pipeline.run(job, progress); };
    ByteRing silence(m_input->ring().capacity(), m_format->firstByte);
    const ItemRange items{0, m_settings.prepare.segment};
    while (silence.held().end() < m_format->byteOf(items.end)) {
        const std::span<std::byte> room = silence.room();
        std::ranges::fill(room, std::byte{1});
        silence.commit(std::ssize(room));
    }
    return [job = jobOf(silence.held(), items), request = requestFor(1)](Pipeline& pipeline, const Progress& progress) {
        return pipeline.fold(job, request, {}, progress).route;
    };
}

LiveAnalysis::Step LiveAnalysis::step(Pipeline& pipeline, const DeviceSettings& device, double now,
                                      const Progress& progress) {
    const Step step =
        m_format->hasFrames ? stepFrames(pipeline, device, progress) : stepSignal(pipeline, device, now, progress);
    if (step != Step::Idle)
        m_input->ring().release(m_format->byteOf(std::min(*m_next, m_shownEnd - m_history)));
    return step;
}

void LiveAnalysis::dropBefore(Index item) {
    const Index columnSamples = m_segmentsPerColumn * m_hop;
    const Index columns = std::max<Index>(item - *m_next + columnSamples - 1, 0) / columnSamples;
    m_running->skip(columns);
    *m_next += columns * columnSamples;
}

LiveAnalysis::Step LiveAnalysis::stepSignal(Pipeline& pipeline, const DeviceSettings& device, double now,
                                            const Progress& progress) {
    const bool hasEnded = m_input->hasEnded();
    const ByteStretch stretch = m_input->ring().held();
    const ItemRange held = m_format->itemsIn(stretch);
    const auto itemAt = [this](Index byte) {
        return std::max<Index>(byte - m_format->firstByte, 0) / m_format->itemBytes;
    };
    if (!m_next) {
        const Index reached = m_countedBytes ? itemAt(*m_countedBytes) : m_start == Start::WithOldest ? 0 : held.end;
        m_next = std::max(held.begin, reached - std::min(m_history, samplesOfHistory));
        m_countedBytes = m_format->byteOf(reached);
    }
    const Index segment = m_settings.prepare.segment;
    const Index columnSamples = m_segmentsPerColumn * m_hop;
    const Index mostColumns = std::max<Index>(m_blockLimit / columnSamples, 1);
    dropBefore(held.begin);
    if (!hasEnded && m_behindSince && now - *m_behindSince > mostSecondsBehind) {
        dropBefore(held.end - segment - (mostColumns + 1) * columnSamples);
        m_behindSince.reset();
    }

    const Index waiting = held.end - *m_next < segment ? 0 : (held.end - *m_next - segment) / m_hop + 1;
    const Index ready = hasEnded ? waiting : waiting - waiting % m_segmentsPerColumn;
    // The mean spans whole blocks, so the end of a long backlog is left to be one of its own.
    const double rate = m_format->rate();
    const double lastColumns = std::ceil(std::max(m_averaging, 0.1) * rate / double(columnSamples));
    const Index readyColumns = ready / m_segmentsPerColumn;
    const bool isLong = rate > 0 && double(readyColumns) > 2 * lastColumns;
    const Index segments = std::min(isLong ? (readyColumns - Index(lastColumns)) * m_segmentsPerColumn : ready,
                                    mostColumns * m_segmentsPerColumn);
    if (segments == 0)
        return Step::Idle;
    const ItemRange items{*m_next, *m_next + (segments - 1) * m_hop + segment};
    Job job = jobOf(stretch, items);
    job.device = device;
    const auto start = std::chrono::steady_clock::now();
    // Each block is a signal of its own, so any pipeline can take the next, and a crash loses nothing.
    const std::shared_ptr<const Fold> fold = pipeline.fold(job, requestFor(segments), {}, progress).fold;
    // A block should be long enough to repay the call, and short enough for the picture to move.
    if (const auto took = std::chrono::steady_clock::now() - start; took > std::chrono::milliseconds(200))
        m_blockLimit = std::max(m_blockLimit / 2, columnSamples);
    else if (took < std::chrono::milliseconds(80) && segments < ready)
        m_blockLimit = std::min(m_blockLimit * 2, largestLiveBlock);

    m_running->add(*fold, rate > 0 ? double(items.end) / rate : now, m_averaging);
    m_result.fold = m_running->snapshot();
    if (m_settings.view.measuresDistortion || needsReference(m_settings.view.scale.value_or(Scale::Raw))) {
        const Index first = std::max(held.begin, items.end - std::max(samplesToMeasure, 31 * m_hop + segment));
        Fold withSamples = *m_result.fold;
        withSamples.latestSamples = readSamples(jobOf(stretch, {first, items.end}), 0, 0, items.end - first);
        m_result.fold = std::make_shared<Fold>(std::move(withSamples));
    }
    const Index counted = itemAt(*m_countedBytes);
    m_counts.dropped += std::max<Index>(items.begin - counted, 0);
    m_counts.transformed += std::max<Index>(items.end - std::max(items.begin, counted), 0);
    m_countedBytes = m_format->byteOf(std::max(items.end, counted));
    *m_next += segments * m_hop;
    m_shown = stretch;
    m_shownEnd = hasEnded && segments == ready ? held.end : items.end;
    m_behindSince = segments < ready ? m_behindSince.value_or(now) : std::optional<double>();
    return segments < ready ? Step::Behind : Step::Advanced;
}

LiveAnalysis::Step LiveAnalysis::stepFrames(Pipeline& pipeline, const DeviceSettings& device,
                                            const Progress& progress) {
    const ByteStretch stretch = m_input->ring().held();
    const ItemRange held = m_format->itemsIn(stretch);
    if (held.count() == 0 || held.end == m_next)
        return Step::Idle;
    Job job = m_result.job;
    job.data.values = liveFrame(*m_format, stretch, held.end - 1);
    job.device = device;
    m_result = computeResult(pipeline, job, {PlotKind::Input, PlotKind::Magnitude}, progress).result;
    m_result.job.device = m_settings.device;

    const Index counted = m_countedBytes                 ? (*m_countedBytes - m_format->firstByte) / m_format->itemBytes
                          : m_start == Start::WithOldest ? 0
                                                         : held.end - 1;
    m_counts.dropped += std::max<Index>(held.end - 1 - counted, 0);
    m_counts.transformed += held.end > counted ? 1 : 0;
    m_countedBytes = m_format->byteOf(held.end);
    m_next = m_shownEnd = held.end;
    m_shown = stretch;
    return Step::Advanced;
}

std::optional<LiveCapture> LiveAnalysis::capture() const {
    if (m_shownEnd == 0)
        return std::nullopt;
    const Index first = std::max(m_format->itemsIn(m_shown).begin, m_shownEnd - m_history);
    return LiveCapture{*m_format, m_shown, {first, m_shownEnd}, m_settings.source};
}

} // namespace fftx

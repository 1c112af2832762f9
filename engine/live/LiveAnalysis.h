#pragma once

#include "jobs/Result.h"
#include "live/Freeze.h"
#include "live/LiveInput.h"
#include "live/RunningFold.h"
#include "pipeline/Pipeline.h"

namespace fftx {

/// What the waterfall shows and a freeze keeps, where memory allows.
inline constexpr double liveHistorySeconds = 10;

/// With segments and a window function, where they name none: a running spectrum needs both.
Settings withLiveDefaults(Settings settings, double rateHz);

/// Samples, or frames.
struct LiveCounts {
    Index transformed = 0;
    Index dropped = 0;

    double droppedShare() const { return dropped == 0 ? 0 : double(dropped) / double(transformed + dropped); }
};

/// Transforms what a live input has received since the last step: every segment of a signal, or the newest frame.
/// One thread at a time uses it.
class LiveAnalysis {
public:
    enum class Start { WithOldest, WithLatest };
    enum class Step { Idle, Advanced, Behind };

    /// What came before the start is not counted as dropped.
    LiveAnalysis(std::shared_ptr<LiveInput> input, Start start) : m_input(std::move(input)), m_start(start) {}

    /// False while too little has come to tell what it is. Settings that change the values start the picture again,
    /// from what the input still holds; a new device or level scale does not. Throws if they do not suit the input.
    bool choose(const Settings& settings);
    void setAveraging(double seconds) { m_averaging = seconds; }
    /// Starts the maximum, the mean and the counts again.
    void restart();

    // The rest need a choose() that returned true.

    /// `now` is in seconds. A signal that stays ahead for over a second loses what is waiting, so that the picture is
    /// never far behind. After a throw, the next step takes up the same samples.
    Step step(Pipeline& pipeline, const DeviceSettings& device, double now, const Progress& progress = {});
    /// Work like a step's that touches nothing here, so that it can compile on another thread meanwhile.
    std::function<RouteReport(Pipeline&, const Progress&)> rehearsal() const;

    const Settings& settings() const { return m_settings; }
    const LiveFormat& format() const { return *m_format; }
    /// It has neither a fold nor an output before the first step that advanced. A signal's time ends at zero.
    const Result& result() const { return m_result; }
    const LiveCounts& counts() const { return m_counts; }
    /// The last seconds up to the newest sample that result() shows, or its frame.
    std::optional<LiveCapture> capture() const;

private:
    void layOutSignal(const LiveFormat& format, const Settings& settings);
    Job jobOf(const ByteStretch& stretch, ItemRange items) const;
    FoldRequest requestFor(Index segments) const;
    Step stepSignal(Pipeline& pipeline, const DeviceSettings& device, double now, const Progress& progress);
    Step stepFrames(Pipeline& pipeline, const DeviceSettings& device, const Progress& progress);
    void dropBefore(Index item);

    std::shared_ptr<LiveInput> m_input;
    Start m_start;
    double m_averaging = 0;
    Settings m_settings;
    std::optional<LiveFormat> m_format;
    Result m_result;
    std::optional<RunningFold> m_running;
    LiveCounts m_counts;

    Index m_hop = 1;
    Index m_segmentsPerColumn = 1;
    Index m_columns = 0;
    /// The items that a freeze keeps.
    Index m_history = 1;
    /// Where the next segment or frame starts; unset until the first step under these settings.
    std::optional<Index> m_next;
    /// The byte up to which items are in the counts, whatever has been done with them again since.
    std::optional<Index> m_countedBytes;
    /// What result() ends with.
    ByteStretch m_shown;
    Index m_shownEnd = 0;
    Index m_blockLimit = Index(1) << 20;
    std::optional<double> m_behindSince;
};

} // namespace fftx

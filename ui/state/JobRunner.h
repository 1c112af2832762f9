#pragma once

#include "scene/PlotPlan.h"
#include "state/Delay.h"
#include "state/Outcome.h"
#include "state/WorkerLane.h"

namespace fftx {

/// Turns settings into results, off the GUI thread. One lane reads files and makes the FFTW preview; the other drives
/// the worker. Each runs one short task at a time, and every decision about the next is made here, on the GUI thread.
///
/// Requests that were never started are skipped. One that is under way may still reach the screen, which keeps a drag
/// live, but never over a newer one.
class JobRunner : public QObject {
    Q_OBJECT

public:
    explicit JobRunner(WorkerLane::PipelineFactory makeWorker = {});

    /// Does nothing if only the view has changed.
    void submit(const Settings& settings);
    /// Runs the newest settings again, after a failure or a cancel.
    void retry();
    /// The same, reading the file anew.
    void reload();
    void cancel();

    /// Runs `work` on the worker once the picture is there. A newer request or a cancel may stop it.
    void ask(WorkerLane::WorkerWork work, Lane::Done done);
    /// While any holder is left, nothing is measured. For other work that would disturb a timing, or be disturbed.
    [[nodiscard]] std::shared_ptr<void> holdMeasurements();
    /// Lists the frames that the plots lack, which the worker can deliver ahead of whole arrays.
    void setFrameLister(std::function<std::vector<StageRequest>()> lister) { m_listFrames = std::move(lister); }

    RunState state() const;
    bool isBusy() const { return m_local.isBusy() || m_device.isBusy(); }
    /// Whether the outcome belongs to the newest settings.
    bool isCurrent() const { return m_outcome.request == m_newest; }
    /// The same for the draft.
    bool hasCurrentDraft() const { return m_draft.request == m_newest; }
    const Draft& draft() const { return m_draft; }
    const Outcome& outcome() const { return m_outcome; }
    const std::optional<Inventory>& inventory() const { return m_inventory; }
    /// Why the newest settings failed.
    const std::optional<Error>& failure() const { return m_failure; }
    QString activity() const;
    double fraction() const;
    std::int64_t workerProcessId() const { return m_device.processId(); }

signals:
    void inventoryChanged();
    void draftChanged();
    /// The outcome has a new result, or new arrays.
    void resultChanged();
    void frameReady(const fftx::StageRequest& wanted, const fftx::Frame& frame);
    /// State, activity, failure or measurements.
    void statusChanged();

private:
    /// The worker's steps for one request, in order. Those from Tune on wait for quiet.
    enum class Step { Preview, Run, Frames, Fetch, Tune, Check, Difference, Time, TimeFftw, Finished };

    struct Request {
        std::uint64_t id = 0;
        Settings settings;
        Result result;
        Step step = Step::Run;
        std::optional<RouteReport> route;
        bool skipsPreview = false;
        bool isTuned = false;
    };

    /// What the worker's lane is doing.
    enum class DeviceUse { Listing, Step, Question };
    struct Local;

    void begin();
    void advance();
    void fail(std::uint64_t request, const Error& error);
    bool present(const Request& request, bool isPreview);
    void addWarnings(const std::vector<std::string>& warnings);

    void startLoad();
    void onLoaded(Request request);
    void startPreview(const Request& request, bool isFinal);
    bool deviceOutrunsPreview(const Request& request) const;

    void advanceDevice();
    void startInventory();
    void startStep();
    WorkerLane::WorkerWork pictureWork();
    WorkerLane::WorkerWork measuringWork();
    void onRun(const RouteReport& route, double milliseconds);
    void onStepEnded(const std::optional<Error>& failure);
    Step stepAfter(const Request& request) const;
    bool deviceWorkIsObsolete() const;
    void stopObsoleteWork();

    Settings m_settings;
    std::uint64_t m_newest = 0;
    std::uint64_t m_lastLoadStarted = 0;
    /// Requests up to this one were cancelled, or are for another file.
    std::uint64_t m_lastAbandoned = 0;
    bool m_mustReread = false;
    std::optional<Error> m_failure;

    Draft m_draft;
    Outcome m_outcome;
    std::optional<Inventory> m_inventory;

    /// The request that the worker is on, and the one that waits for it.
    std::optional<Request> m_active;
    std::optional<Request> m_waiting;
    std::deque<std::pair<WorkerLane::WorkerWork, Lane::Done>> m_questions;
    DeviceUse m_deviceUse = DeviceUse::Listing;
    int m_holds = 0;
    std::function<std::vector<StageRequest>()> m_listFrames;

    double m_previewMs = 0;
    /// Of the worker's latest run; unset if its plan may be gone.
    std::optional<double> m_deviceMs;

    Delay m_rest;
    Delay m_patience;
    std::shared_ptr<Local> m_localTools;
    Lane m_local;
    WorkerLane m_device;
};

/// Only what decides the result.
Settings withoutView(Settings settings);
/// Whether the worker can run both with one compiled plan.
bool needSamePlan(const Result& first, const Result& second);

} // namespace fftx

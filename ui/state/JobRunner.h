#pragma once

#include "state/Outcome.h"
#include "state/Scheduler.h"

namespace fftx {

/// Turns settings into results, step by step, through the scheduler. This process reads files and makes the FFTW
/// preview; the worker does the rest. Every decision about the next step is made here, on the GUI thread.
///
/// Requests that were never started are skipped. One that is under way may still reach the screen, which keeps a drag
/// live, but never over a newer one.
class JobRunner : public QObject {
    Q_OBJECT

public:
    explicit JobRunner(WorkerLane::PipelineFactory makeWorker = {});

    /// Does nothing if only the view has changed.
    void submit(const Settings& settings);
    /// Has no settings, draft or outcome until the next submit(), and still serves questions.
    void standAside();
    bool isAside() const { return m_isAside; }
    /// Runs the newest settings again, after a failure or a cancel.
    void retry();
    /// The same, reading the file anew.
    void reload();
    /// Until another is named, reading this file ends with examined(), and then starts anew.
    void examineFirst(std::string path) { m_toExamine = std::move(path); }
    /// Runs off the GUI thread as each request is read, and gives its outcome's companion. It may be empty.
    using Companion = std::function<std::shared_ptr<const PinEntry>(const Settings&, Pipeline&, const Progress&)>;
    void setCompanion(Companion companion) { m_companion = std::move(companion); }
    void cancel() { m_scheduler.cancel(); }

    /// Runs `work` on the worker once the picture is there. A newer request or a cancel may stop it.
    void ask(WorkerLane::WorkerWork work, Lane::Done done);
    /// Calls `then` once the outcome has its arrays, which may have to be fetched. It may be empty.
    void withArrays(Lane::Done then);

    /// The worker could not give the outcome's frames. The preview takes its place, so that the plots stay of use.
    void loseFrames(const Error& error);

    Scheduler& scheduler() { return m_scheduler; }

    RunState state() const;
    bool isBusy() const { return m_scheduler.isBusy(); }
    /// Whether the outcome belongs to the newest settings.
    bool isCurrent() const { return m_outcome.request == m_newest; }
    /// The same for the draft.
    bool hasCurrentDraft() const { return m_draft.request == m_newest; }
    const Draft& draft() const { return m_draft; }
    const Outcome& outcome() const { return m_outcome; }
    const std::optional<Inventory>& inventory() const { return m_inventory; }
    /// Why the newest settings failed.
    const std::optional<Error>& failure() const { return m_failure; }
    QString activity() const { return m_scheduler.leadingLane().activity(); }
    double fraction() const { return m_scheduler.leadingLane().fraction(); }
    std::int64_t workerProcessId() const { return m_scheduler.lane(Scheduler::Place::Worker).processId(); }

signals:
    void inventoryChanged();
    void examined(const fftx::DataCharacter& data);
    void draftChanged();
    /// The outcome has a new result, or new arrays.
    void resultChanged();

    /// State, activity, failure or measurements.
    void statusChanged();

private:
    /// The worker's steps for one request, in order. Those from Tune on wait for quiet.
    enum class Step { Fold, Preview, Run, Fetch, Tune, Check, Difference, Time, TimeFftw, Finished };

    struct Request {
        std::uint64_t id = 0;
        Settings settings;
        Result result;
        Step step = Step::Run;
        std::optional<RouteReport> route;
        bool skipsPreview = false;
        bool isTuned = false;
        std::shared_ptr<const PinEntry> companion;
    };

    using Task = std::optional<Scheduler::Task>;

    void begin();
    void fail(std::uint64_t request, const Error& error);
    bool present(const Request& request, bool isPreview);
    void addWarnings(const std::vector<std::string>& warnings);

    Scheduler::Task loadTask();
    void onLoaded(Request request);
    void onRecordingOpened(Request request);
    Scheduler::Task previewTask(const Request& request);

    Task pictureTask();
    Scheduler::Task inventoryTask();
    Scheduler::Task stepTask(Request& request);
    Scheduler::Task foldTask(Request& request);
    WorkerLane::WorkerWork runWork(Request& request);
    WorkerLane::WorkerWork measuringWork(const Request& request);
    void onStepEnded(Request& request, const std::optional<Error>& failure);

    Settings m_settings;
    std::string m_toExamine;
    Companion m_companion;
    std::uint64_t m_newest = 0;
    std::uint64_t m_lastLoadStarted = 0;
    /// Requests up to this one were cancelled, or are for another file.
    std::uint64_t m_lastAbandoned = 0;
    bool m_mustReread = false;
    bool m_isAside = false;
    std::optional<Error> m_failure;

    Draft m_draft;
    Outcome m_outcome;
    std::optional<Inventory> m_inventory;

    /// The request that the worker is on, and the one that waits for it.
    std::optional<Request> m_active;
    std::optional<Request> m_waiting;
    std::optional<Request> m_toPreview;
    double m_previewMs = 0;
    /// Of the worker's latest run; unset if its plan may be gone.
    std::optional<double> m_deviceMs;

    std::shared_ptr<DraftReader> m_reader = std::make_shared<DraftReader>();
    Scheduler m_scheduler;
};

/// Only what decides the result.
Settings withoutView(Settings settings);
/// Whether the worker can run both with one compiled plan.
bool needSamePlan(const Result& first, const Result& second);

} // namespace fftx

#pragma once

#include "pages/filter/Shots.h"
#include "state/Delay.h"
#include "state/WorkerLane.h"

namespace fftx {

/// Turns filter jobs into shots, off the GUI thread; the newest request wins.
///
/// FFTW runs in this process and everything else in a worker. A GPU follows every change, with an FFTW preview
/// whenever it is late, as while it compiles. A CPU device would only compete with the preview for the same cores, so
/// it waits until the changes pause.
class FilterRunner : public QObject {
    Q_OBJECT

public:
    using Work = std::function<void(Pipeline&, const Progress&)>;

    FilterRunner();

    void submit(const FilterJob& job, const std::vector<ShotOrder>& orders);
    /// Drops the request, and whatever is still to come of it.
    void withdraw();
    /// Stops what is under way, compiling included. The request then fails with ErrorCode::Cancelled.
    void cancel();
    /// Runs `work` after what is under way: in the worker, or in this process, where it must keep to FFTW.
    void ask(bool inWorker, const Work& work, const Lane::Done& done);
    /// Ends the worker, to give its memory back.
    void releaseWorker();

    /// Whether the newest request has had its last word: shots from the chosen library, or a failure.
    bool isSettled() const { return m_finalId == m_request.id; }
    /// Whether it has had that, and nothing has changed for a moment.
    bool isAtRest() const { return isSettled() && !m_rest.isActive() && !m_local.isBusy() && !m_device.isBusy(); }
    std::uint64_t requestId() const { return m_request.id; }
    const QString& deviceActivity() const { return m_device.activity(); }

signals:
    void shot(const fftx::Shots& shots, bool isPreview);
    void failed(const fftx::Error& error);
    void stateChanged();

private:
    struct Request {
        std::uint64_t id = 0;
        FilterJob job;
        std::vector<ShotOrder> orders;
    };

    void advance();
    void start(bool inWorker, bool isPreview);
    void run(bool inWorker, const Work& work, const Lane::Done& done);
    void stopObsoleteWork();

    Request m_request;
    /// The latest requests that each lane began, that reached the screen, and that were answered for good.
    std::uint64_t m_localId = 0;
    std::uint64_t m_deviceId = 0;
    std::uint64_t m_shownId = 0;
    std::uint64_t m_finalId = 0;
    /// What the worker was last given, and whether that turned out to be a GPU.
    Job m_deviceJob;
    bool m_deviceIsGpu = false;
    /// Counts the unfinished calls of ask(), which must not be stopped.
    int m_questions = 0;

    Delay m_rest{std::chrono::milliseconds(250), [this] { advance(); }};
    Delay m_deviceGrace{std::chrono::milliseconds(80), [this] { advance(); }};
    Delay m_patience{std::chrono::milliseconds(1500), [this] { stopObsoleteWork(); }};
    std::shared_ptr<std::unique_ptr<Pipeline>> m_localPipeline;
    Lane m_local;
    WorkerLane m_device;
};

/// The job on FFTW and by FFT: the same result to rounding, with nothing to compile.
FilterJob previewOf(FilterJob job);

} // namespace fftx

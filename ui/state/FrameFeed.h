#pragma once

#include "canvas/PlotBoard.h"
#include "state/Scheduler.h"

namespace fftx {

/// Has a pipeline answer what a board needs while it is in view, all in one call.
class FrameFeed : public QObject {
    Q_OBJECT

public:
    /// With previews, a GPU follows every change, and FFTW stands in whenever it is late, as while it compiles. A CPU
    /// device would only compete with the preview for the same cores, so it waits until the changes pause.
    enum class Previews { None, OnFftw };

    FrameFeed(Scheduler& scheduler, PlotBoard& board, Previews previews);

    /// Asks nothing more until a plot changes, as after a failure.
    void halt() { m_isHalted = true; }

    /// Whether the plots have had their last word: frames from the chosen library, or a failure.
    bool isSettled() const { return m_isHalted || m_board.need(Grade::Final).orders.empty(); }

signals:
    /// `milliseconds` is the time of the call, without the colouring.
    void supplied(const fftx::Answers& answers, fftx::Grade grade, double milliseconds);
    void failed(const fftx::Error& error);

private:
    std::optional<Scheduler::Task> next(Scheduler::Place place);
    Scheduler::Task taskFor(const PlotBoard::Need& need, Grade grade, Scheduler::Place place);

    Scheduler& m_scheduler;
    PlotBoard& m_board;
    Previews m_previews;
    bool m_isHalted = false;
    /// Counts the changes of the plots.
    std::uint64_t m_revision = 1;
    std::uint64_t m_previewFailedAt = 0;
    /// Set once a device has turned out to be a GPU.
    std::optional<DeviceSettings> m_gpu;
    Delay m_grace{std::chrono::milliseconds(80), [this] { m_scheduler.advance(); }};
};

} // namespace fftx

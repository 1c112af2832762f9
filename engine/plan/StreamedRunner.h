#pragma once

#include "plan/ResidentRunner.h"

namespace fftx {

/// Keeps the arrays on the host, and takes the batch through the device a piece at a time.
class StreamedRunner final : public Runner {
public:
    StreamedRunner(const RunRequest& request, Arrangement arrangement, const Executor& executor,
                   const Progress& progress);

    const Arrangement& arrangement() const override { return m_piece.arrangement(); }
    void prove(const Remap& preparation, Upload& upload, const Progress& progress) override;
    void run(const Array& source, const Remap& preparation, Upload& upload, const Progress& progress) override;
    void finish() override {}
    Array input() override { return m_input; }
    Array output() override { return m_output; }
    std::optional<Frame> reduce(bool, const FrameRequest&) override { return std::nullopt; }
    TimingReport time(double peak, bool withTransfers, const Progress& progress) override;
    ProfileReport profile(double peak, const Progress& progress) override;

private:
    struct Totals {
        double uploadMs = 0;
        double transformMs = 0;
        double downloadMs = 0;
        int pieces = 0;
    };
    /// Along each axis.
    Shape pieceCounts() const;
    Totals stream(const Progress& progress);

    RunRequest m_request;
    RunRequest m_pieceRequest;
    ResidentRunner m_piece;
    Array m_input;
    Array m_output;
};

} // namespace fftx

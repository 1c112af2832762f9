#pragma once

#include "plan/Runner.h"
#include "plan/Timing.h"

namespace fftx {

/// Keeps the source, the input and the output on the device.
class ResidentRunner final : public Runner {
public:
    ResidentRunner(const RunRequest& request, Arrangement arrangement, const Executor& executor,
                   const Progress& progress);

    const Arrangement& arrangement() const override { return m_arrangement; }
    void prove(const Remap& preparation, Upload& upload, const Progress& progress) override;
    void run(const Array& source, const Remap& preparation, Upload& upload, const Progress& progress) override;
    void finish() override { m_compute->finish(); }
    Array input() override;
    Array output() override;
    std::optional<Frame> reduce(bool ofInput, const FrameRequest& request) override;
    TimingReport time(double peak, bool withTransfers, const Progress& progress) override;
    ProfileReport profile(double peak, const Progress& progress) override;

    /// The parts of run(), for streaming and timing them.
    void load(const Array& source, const Remap& preparation, Upload& upload);
    void transform(const Shape& origin = {});
    /// With the excess of the first run, in which drivers finish compiling, over the usual one.
    double planMs(double usualRunMs) const { return m_planMs + std::max(0.0, m_firstRunMs - usualRunMs); }

private:
    const Problem& problem() const { return m_arrangement.problem; }
    bool inputIsIntact() const { return !problem().inPlace; }
    /// The host shares its buffers with the arrays that it returns; those are replaced rather than overwritten.
    void ownBuffers();
    void prepare();
    /// The input, made again if the transform has overwritten it.
    Memory inputMemory();
    /// The transform, to be launched over and over.
    TimedWork repeatedTransform(double peak);
    /// What TimingReport::copy copies.
    Index timedCopyBytes() const;
    /// See ProfileReport::copy.
    std::optional<Duration> timeFullCopy(const Progress& progress);

    RunRequest m_request;
    Arrangement m_arrangement;
    Executor m_executor;
    std::shared_ptr<Compute> m_compute;
    GuardedAllocator m_allocator;
    double m_planMs = 0;
    double m_firstRunMs = -1;
    std::optional<Program> m_program;

    BufferPtr m_source;

    RemapKernel m_prepare;
    /// In place, only m_output is used. Where the transform reads the source, m_input is that.
    Memory m_input;
    Memory m_output;
};

} // namespace fftx

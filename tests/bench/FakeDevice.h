#pragma once

#include "bench/Sweep.h"
#include "core/Spec.h"
#include "pipeline/Pipeline.h"

namespace fftx {

/// A computer with one GPU and one CPU device, whose times follow a formula. It computes nothing.
class FakeDevice : public Pipeline {
public:
    FakeDevice();

    Inventory hardware;
    /// Called with each call's name, and may throw.
    std::function<void(const std::string& call, const Job&, const Progress&)> onCall = [](auto&&...) {};
    std::function<double(const TransformSpec&, Backend)> milliseconds = [](auto&&...) { return 1.0; };
    std::function<double(const TransformSpec&, Backend)> relativeError = [](auto&&...) { return 1e-7; };
    std::function<bool(const TransformSpec&, Backend)> isStaged = [](auto&&...) { return false; };
    /// Upload and download together.
    double transferMs = 0;
    std::vector<std::string> calls;

    Inventory inventory(const Progress&) override { return hardware; }
    RouteReport describe(const Job& job, const Progress& progress) override { return route("describe", job, progress); }
    RouteReport run(const Job& job, const Progress& progress) override { return route("run", job, progress); }
    RouteReport tune(const Job& job, const Progress& progress) override { return route("tune", job, progress); }
    ErrorReport check(const Job& job, const Progress& progress) override;
    TimingReport time(const Job& job, const Progress& progress) override;
    FftwTimingReport timeFftw(const Job& job, const Progress& progress) override;

    Answers answer(const std::vector<Question>&, const Progress&) override { return {}; }
    std::string kernelSource(const Job&, const Progress&) override { return {}; }

private:
    TransformSpec note(const std::string& call, const Job& job, const Progress& progress);
    RouteReport route(const std::string& call, const Job& job, const Progress& progress);
};

/// 1D c2c transforms of these lengths, of which the first is the user's own.
SweepRequest sizesRequest(const Shape& lengths, std::vector<Backend> backends = {Backend::ClFft});

} // namespace fftx

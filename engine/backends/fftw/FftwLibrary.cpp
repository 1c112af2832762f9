#include "backends/fftw/Fftw.h"
#include "compute/host/HostCompute.h"

#include <algorithm>

namespace fftx {
namespace {

/// FFTW's planner may transpose an array that it writes, and may undo a transposition that made a stride smaller. It
/// compares signed strides there, so with a negative one each step calls for the other until the stack ends.
bool writesBackwards(const Pass& pass) {
    const auto runsBackwards = [](const Layout& layout) { return std::ranges::min(layout.strides) < 0; };
    return runsBackwards(pass.outLayout()) ||
           ((pass.inPlace || pass.kind == Kind::C2R) && runsBackwards(pass.inLayout()));
}

class FftwLibrary final : public Library {
public:
    explicit FftwLibrary(FftwPlanner planner) : m_planner(planner) {}

    Backend backend() const override { return Backend::Fftw; }
    const std::shared_ptr<Compute>& compute() const override { return m_compute; }
    int maxRankWith(Index) const override { return maxRank; }
    std::string lengthProblem(Index, Kind, bool, Precision) const override { return {}; }

    bool accepts(const Pass& pass) const override {
        if (writesBackwards(pass))
            return false;
        if (pass.kind == Kind::C2R)
            return pass.inPlace || pass.mayDestroyInput; // It overwrites its input.
        return pass.kind == Kind::R2C || pass.planarIn == pass.planarOut;
    }

    Index scratchBytes(const Pass&) const override { return 0; }
    std::unique_ptr<PassPlan> plan(const Pass& pass) override {
        if (m_planner == FftwPlanner::Estimate && suitsBlockedFftw(pass))
            return planBlockedFftw(pass);
        return planFftw(pass, m_planner, fftwThreadCount(pass.pointCount() * pass.batchCount()));
    }

private:
    FftwPlanner m_planner;
    std::shared_ptr<Compute> m_compute = hostCompute();
};

} // namespace

std::shared_ptr<Library> makeFftw(FftwPlanner planner) {
    return std::make_shared<FftwLibrary>(planner);
}

} // namespace fftx

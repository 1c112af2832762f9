#include "backends/ClLibrary.h"
#include "backends/tiled/Binaries.h"
#include "backends/tiled/SplitChoice.h"
#include "backends/tiled/Suitability.h"
#include "backends/tiled/Tiled.h"
#include "backends/tiled/TiledPlan.h"
#include "core/Lengths.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace tiled {
namespace {

Machine machineOf(const ClCompute& device, GroupLimits limits) {
    const bool isCpu = device.info().type == DeviceType::Cpu;
    // A CPU's driver claims far more than its cores' caches hold.
    if (isCpu)
        limits = {std::min<Index>(limits.items, 256), std::min<Index>(limits.localBytes, 65536)};
    return {limits, std::max(1, device.info().computeUnits), isCpu};
}

bool hasSameGeometry(const Pass& a, const Pass& b) {
    return a.kind == b.kind && a.precision == b.precision && a.axes.size() == b.axes.size() && a.inPlace == b.inPlace &&
           a.mayDestroyInput == b.mayDestroyInput && a.inLayout() == b.inLayout() && a.outLayout() == b.outLayout();
}

class TiledLibrary final : public ClLibrary {
public:
    TiledLibrary(const std::shared_ptr<ClCompute>& device, const Candidate& options)
        : ClLibrary(device), m_options(options), m_given(parseSplit(options.split)) {}

    Backend backend() const override { return Backend::Tiled; }
    std::string tuning() const override {
        return !m_given ? "" : m_given->size() == 1 ? "one kernel" : fmt::format("{} kernels", m_given->size());
    }
    std::string tuningId() const override { return tuningIdOf(m_options); }
    std::string tuningIdFor(const Pass& pass) const override {
        return tuningIdOf({.backend = Backend::Tiled, .split = textOf(splitOf(pass, device().groupLimits()))});
    }

    std::string lengthProblem(Index length, Kind, bool, Precision precision) const override {
        constexpr Index longestChirped = Index{1} << 29; // Its padding must keep the twiddles' index within 32 bits.
        const Index prime = largestPrimeFactor(length);
        const Index most = mostChirpedPoints(precision, machineOf(device(), device().groupLimits()).limits);
        // A given split is held against the lengths as they are, and not against those of a route.
        return m_given || prime <= largestRadixPrime || (prime <= most && length <= longestChirped)
                   ? ""
                   : fmt::format("has the prime factor {}, which is too large for a tile", prime);
    }

    /// Mostly factors of two, which keep the tiles aligned.
    Index convolutionLength(Index least) const override {
        const Index step = std::max<Index>(1, nextPowerOfTwo(least) / 32);
        return nextFastLength((least + step - 1) / step) * step;
    }

    bool accepts(const Pass& pass) const override {
        return !pass.planarIn && !pass.planarOut && std::ranges::min(pass.inLayout().strides) > 0 &&
               std::ranges::min(pass.outLayout().strides) > 0;
    }
    bool appliesScale(const Pass&) const override { return true; }

    Index scratchBytes(const Pass& pass) const override {
        if (pass.kind == Kind::C2C && !pass.inPlace)
            return 0;
        return itineraryOf(pass, splitOf(pass, device().groupLimits())).scratchBytes;
    }

    std::unique_ptr<PassPlan> plan(const Pass& pass) override {
        ProgramSource source = sourceOf(pass, device().groupLimits());
        if (const std::optional<cl::Program> kept = recallProgram(device(), source.text)) {
            m_latest = *kept;
        } else {
            buildKernels([&](const GroupLimits& limits) {
                if (limits != device().groupLimits())
                    source = sourceOf(pass, limits);
                m_latest = createCl<cl::Program>("Creating a program", device().context(), source.text, false);
                checkCl(m_latest.build({device().device()}, "-w"), "Compiling a kernel");
            });
        }
        m_latestText = source.text;
        return std::make_unique<TiledPlan>(device(), source, m_latest);
    }

    void keepLatestBinaries() override {
        if (!m_latestText.empty())
            keepProgram(device(), m_latestText, m_latest);
    }

    std::string kernelSource(const Pass& pass) override { return sourceOf(pass, device().groupLimits()).text; }

private:
    ProgramSource sourceOf(const Pass& pass, const GroupLimits& limits) const {
        return writeProgram(pass, splitOf(pass, limits), limits.localBytes);
    }

    Split splitOf(const Pass& pass, const GroupLimits& limits) const {
        if (m_given) {
            requireSuitable(*m_given, pass, limits);
            return *m_given;
        }
        // The planner asks about one pass several times.
        if (!m_chosen || m_chosen->limits != limits || !hasSameGeometry(m_chosen->pass, pass)) {
            const std::vector<Split> splits = chooseSplits(pass, machineOf(device(), limits), 1);
            if (splits.empty())
                throw tooSmallFor(fmt::format("a transform of {} points", pass.pointCount()), limits);
            m_chosen = {pass, limits, splits.front()};
        }
        return m_chosen->split;
    }

    struct Chosen {
        Pass pass;
        GroupLimits limits;
        Split split;
    };

    Candidate m_options;
    std::optional<Split> m_given;
    mutable std::optional<Chosen> m_chosen;
    cl::Program m_latest;
    std::string m_latestText;
};

} // namespace
} // namespace tiled

std::shared_ptr<Library> makeTiled(const std::shared_ptr<ClCompute>& device, const Candidate& options) {
    return std::make_shared<tiled::TiledLibrary>(device, options);
}

std::vector<std::string> promisingSplits(const Pass& pass, const ClCompute& device, std::size_t count) {
    std::vector<std::string> texts;
    for (const tiled::Split& split : tiled::chooseSplits(pass, tiled::machineOf(device, device.groupLimits()), count))
        texts.push_back(tiled::textOf(split));
    return texts;
}

} // namespace fftx

#include "backends/ClLibrary.h"
#include "backends/vkfft/VkFft.h"
#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Lengths.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace fftx {
namespace {

/// Its own chirp-z gives wrong values on a long third dimension of a batch. Short lengths fit one kernel, and are safe.
int vkFftMaxRankWith(Index length) {
    return length > 128 && largestPrimeFactor(length) > 13 ? 2 : 3;
}

/// Below these limits its planner divides by zero, or never ends.
bool suitsVkFft(const GroupLimits& limits) {
    return limits.items >= 16 && limits.localBytes >= 4096;
}

/// To fit a small work group it gives each item more values, in a search that may never end for mixed radices.
bool suitsVkFftGroups(Index length, const GroupLimits& limits) {
    return limits.items >= 256 || length == nextPowerOfTwo(length);
}

/// It plans omitted dimensions too.
bool suitsVkFftGroups(const VkFftShape& shape, const GroupLimits& limits) {
    return std::ranges::all_of(shape.dimensions, [&](const VkFftShape::Dimension& dimension) {
        return suitsVkFftGroups(dimension.length, limits);
    });
}

/// Unset unless both sides are packed in one order. VkFFT does take padded strides, but sizes its scratch without them.
std::optional<VkFftShape> vkFftShapeOf(const Pass& pass) {
    const Layout complexSide = pass.kind == Kind::C2R ? pass.inLayout() : pass.outLayout();
    const Layout otherSide = pass.kind == Kind::C2R ? pass.outLayout() : pass.inLayout();
    const std::vector<int> order = axesByStride(complexSide);
    const bool isPacked = isDense(complexSide) && (pass.inPlace || permuted(otherSide, order).isPacked(Order::C));
    if (!isPacked || (pass.kind != Kind::C2C && order.back() != complexSide.rank() - 1))
        return std::nullopt;
    VkFftShape shape;
    for (auto axis = order.rbegin(); axis != order.rend(); ++axis)
        shape.dimensions.push_back({otherSide.shape[*axis], *axis < static_cast<int>(pass.batch.size())});
    for (; shape.dimensions.back().omitted; shape.dimensions.pop_back())
        shape.batch *= shape.dimensions.back().length;
    const auto holdsThemAll = [&](const VkFftShape::Dimension& dimension) {
        return std::ssize(shape.dimensions) <= vkFftMaxRankWith(dimension.omitted ? 1 : dimension.length);
    };
    return std::ranges::all_of(shape.dimensions, holdsThemAll) ? std::optional(shape) : std::nullopt;
}

class VkFftLibrary final : public ClLibrary {
public:
    VkFftLibrary(const std::shared_ptr<ClCompute>& device, const Candidate& options)
        : ClLibrary(device), m_options(options) {}

    Backend backend() const override { return Backend::VkFft; }

    std::string tuning() const override {
        std::vector<std::string> parts;
        if (m_options.twiddles == Twiddles::Hardware)
            parts.emplace_back("hardware twiddles");
        if (m_options.coalescedBytes != 0)
            parts.push_back(fmt::format("{}-byte accesses", m_options.coalescedBytes));
        if (m_options.threads != 0)
            parts.push_back(fmt::format("{} threads", m_options.threads));
        return fmt::format("{}", fmt::join(parts, ", "));
    }

    std::string tuningId() const override { return tuningIdOf(m_options); }

    void requireFeasible(const TransformSpec&) const override {
        if (!suitsVkFft(device().groupLimits()))
            throw tooSmallFor("any transform", device().groupLimits());
    }

    int maxRankWith(Index length) const override { return vkFftMaxRankWith(length); }

    std::string lengthProblem(Index length, Kind, bool isHalved, Precision) const override {
        if (!suitsVkFftGroups(length, device().groupLimits()))
            return "is no power of two, which VkFFT needs with this device's small work groups";
        // An odd real axis must fit one kernel, even after VkFFT's own chirp-z has doubled it.
        const bool isSmooth = largestPrimeFactor(length) <= 13;
        if (isHalved && length % 2 == 1 && length > (isSmooth ? 1024 : 256))
            return "is odd, and too long for VkFFT's real transforms";
        return {};
    }

    bool accepts(const Pass& pass) const override {
        const std::optional<VkFftShape> shape = vkFftShapeOf(pass);
        return !pass.planarIn && !pass.planarOut && (pass.kind != Kind::C2R || pass.inPlace || pass.mayDestroyInput) &&
               shape && suitsVkFftGroups(*shape, device().groupLimits());
    }

    bool pairsRealRows(Kind kind) const override { return kind == Kind::R2C; }

    bool appliesScale(const Pass& pass) const override { return pass.hasInverseScale(); }

    bool isCoarse(const Pass& pass) const override {
        return (m_options.twiddles == Twiddles::Hardware && pass.precision == Precision::Single) || usesChirpZ(pass);
    }

    Index scratchBytes(const Pass& pass) const override { return pass.complexBytes() * (usesChirpZ(pass) ? 4 : 1); }

    Index largestScratchBytes(const Pass& pass) const override {
        // It has one buffer, as large as the spectrum with one axis padded for chirp-z, if any axis takes several
        // kernels.
        const Index spectrumCount = elementCount((pass.kind == Kind::C2R ? pass.inLayout() : pass.outLayout()).shape);
        Index count = spectrumCount;
        bool isShort = true;
        for (const Dim& axis : pass.axes) {
            const Index padded =
                largestPrimeFactor(axis.length) > 13 ? nextPowerOfTwo(2 * axis.length - 1) : axis.length;
            count = std::max(count, (spectrumCount + axis.length - 1) / axis.length * padded);
            isShort = isShort && padded * (axis.inStride == 1 ? 32 : 256) <= device().groupLimits().localBytes;
        }
        return isShort ? 0 : count * elementBytes(complexType(pass.precision));
    }

    std::unique_ptr<PassPlan> plan(const Pass& pass) override {
        std::unique_ptr<PassPlan> made;
        build(pass, [&](const VkFftShape& shape) { made = planVkFft(device(), pass, shape, m_options); });
        return made;
    }
    std::string kernelSource(const Pass& pass) override {
        std::string source;
        build(pass, [&](const VkFftShape& shape) { source = vkFftKernelSource(device(), pass, shape, m_options); });
        return source;
    }

private:
    void build(const Pass& pass, const std::function<void(const VkFftShape&)>& action) const {
        const VkFftShape shape = vkFftShapeOf(pass).value();
        buildKernels([&](const GroupLimits& allowed) {
            if (!suitsVkFft(allowed) || !suitsVkFftGroups(shape, allowed))
                throw tooSmallFor(fmt::format("a transform of {} points", pass.pointCount()), allowed);
            action(shape);
        });
    }

    static bool usesChirpZ(const Pass& pass) {
        return std::ranges::any_of(pass.axes, [](const Dim& axis) { return largestPrimeFactor(axis.length) > 13; });
    }

    Candidate m_options;
};

} // namespace

std::shared_ptr<Library> makeVkFft(const std::shared_ptr<ClCompute>& device, const Candidate& options) {
    return std::make_shared<VkFftLibrary>(device, options);
}

} // namespace fftx

#include "backends/Candidate.h"
#include "backends/ClLibrary.h"
#include "backends/clfft/ClFft.h"
#include "backends/clfft/ClFftLimits.h"
#include "core/Layouts.h"
#include "core/Lengths.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

/// clFFT assigns pointers to vectors of one width to those of another, which Clang refuses from version 22.
constexpr std::string_view clFftPreamble =
    "#pragma clang diagnostic ignored \"-Wincompatible-pointer-types\"\n#line 1\n";

/// clFFT checks almost nothing and aborts on some of the rest, so these rules stand between it and every setting.
class ClFftLibrary final : public ClLibrary {
public:
    using ClLibrary::ClLibrary;

    Backend backend() const override { return Backend::ClFft; }
    std::string tuningId() const override { return tuningIdOf({Backend::ClFft}); }

    void requireFeasible(const TransformSpec& spec) const override {
        if (suitsAllOfClFft(limits()))
            return;
        for (const int axis : spec.axes) {
            const Index length = spec.shape[axis];
            const Index chirpLength = nextPowerOfTwo(2 * length - 1);
            if (length > 1 && !isOneClFftKernel(length, spec.precision, limits()) &&
                !isOneClFftKernel(chirpLength, spec.precision, limits()))
                throw tooSmallFor(fmt::format("an axis of {} points", length), limits());
        }
    }

    int maxRankWith(Index length) const override {
        // An axis that it would split twice aborts if strided, so it gets a pass of its own, which can be repacked.
        return suitsAllOfClFft(limits()) && length <= Index{1} << 22 ? 3 : 1;
    }

    std::string lengthProblem(Index length, Kind kind, bool, Precision precision) const override {
        if (const Index factor = largestPrimeFactor(length); factor > 13)
            return fmt::format("has the prime factor {}, and clFFT stops at 13", factor);
        if (!suitsAllOfClFft(limits()) && !isOneClFftKernel(length, precision, limits()))
            return "needs more work items or local memory than clFFT has on this device";
        const int capExponent = precision == Precision::Double ? 22 : 24;
        if (kind != Kind::C2C && length > Index{1} << capExponent)
            return fmt::format("is longer than the 2^{} points of clFFT's real transforms", capExponent);
        return {};
    }

    bool accepts(const Pass& pass) const override {
        const auto isUsable = [](const Layout& layout) {
            return isNonOverlapping(layout) && std::ranges::min(layout.strides) > 0;
        };
        // Very long strided axes abort while planning. Long ones would be slower than repacking anyway.
        const auto isLongAndStrided = [&](const Dim& axis) {
            return axis.length > clFftSingleKernelLength(pass.precision, limits()) * 16 &&
                   (axis.inStride != 1 || axis.outStride != 1) && !isPackedPass(pass);
        };
        return pass.batch.size() <= 1 && isUsable(pass.inLayout()) && isUsable(pass.outLayout()) &&
               std::ranges::none_of(pass.axes, isLongAndStrided);
    }

    bool pairsRealRows(Kind kind) const override { return kind != Kind::C2C; }

    bool appliesScale(const Pass& pass) const override {
        // Its setter takes a float; only its own 1/N is held as a double.
        return pass.precision == Precision::Single || pass.hasInverseScale() ||
               static_cast<float>(pass.scale) == pass.scale;
    }

    bool runsCallbacks(const Pass& pass) const override {
        return !pass.planarIn && !pass.planarOut && isPackedPass(pass) && (!pass.inPlace || pass.kind == Kind::C2C);
    }

    Index scratchBytes(const Pass& pass) const override {
        return isOneKernel(pass, limits()) ? 0 : pass.complexBytes() * 13 / 4;
    }
    Index largestScratchBytes(const Pass& pass) const override { return largestClFftBuffer(pass, limits()); }

    std::unique_ptr<PassPlan> plan(const Pass& pass) override {
        std::unique_ptr<PassPlan> made;
        bake(pass, [&] { made = planClFft(device(), pass); });
        return made;
    }
    std::string kernelSource(const Pass& pass) override {
        std::string source;
        bake(pass, [&] { source = clFftKernelSource(device(), pass); });
        return source;
    }

private:
    const GroupLimits& limits() const { return device().groupLimits(); }

    void bake(const Pass& pass, const std::function<void()>& action) const {
        const auto attempt = [&](const GroupLimits& allowed) {
            if (!suitsAllOfClFft(allowed) && !isOneKernel(pass, allowed))
                throw tooSmallFor(fmt::format("this {} transform of {} points",
                                              pass.kind == Kind::C2C ? "complex" : "real", pass.pointCount()),
                                  allowed);
            action();
        };
        buildKernels(attempt, clFftPreamble);
    }

    static bool isOneKernel(const Pass& pass, const GroupLimits& limits) {
        return pass.axes.size() == 1 && isOneClFftKernel(pass.axes.front().length, pass.precision, limits);
    }

    static bool isPackedPass(const Pass& pass) {
        return pass.inLayout().isPacked(Order::C) && pass.outLayout().isPacked(Order::C);
    }
};

} // namespace

std::shared_ptr<Library> makeClFft(const std::shared_ptr<ClCompute>& device) {
    return std::make_shared<ClFftLibrary>(device);
}

} // namespace fftx

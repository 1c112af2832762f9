#include "backends/ClLibrary.h"
#include "backends/clfft/ClFft.h"
#include "core/Layouts.h"
#include "core/Lengths.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

/// The longest axis that one kernel transforms.
Index clFftSingleKernelLength(Precision precision) {
    return precision == Precision::Double ? 2048 : 4096;
}

/// clFFT checks almost nothing and aborts on some of the rest, so these rules stand between it and every setting.
class ClFftLibrary final : public ClLibrary {
public:
    using ClLibrary::ClLibrary;

    Backend backend() const override { return Backend::ClFft; }

    std::string lengthProblem(Index length, Kind kind, bool, Precision precision) const override {
        if (const Index factor = largestPrimeFactor(length); factor > 13)
            return fmt::format("has the prime factor {}, and clFFT stops at 13", factor);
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
            return axis.length > clFftSingleKernelLength(pass.precision) * 16 &&
                   (axis.inStride != 1 || axis.outStride != 1) && !isPackedPass(pass);
        };
        return pass.batch.size() <= 1 && isUsable(pass.inLayout()) && isUsable(pass.outLayout()) &&
               std::ranges::none_of(pass.axes, isLongAndStrided);
    }

    bool appliesScale(const Pass& pass) const override {
        // Its setter takes a float; only its own 1/N is held as a double.
        return pass.precision == Precision::Single || pass.hasInverseScale() ||
               static_cast<float>(pass.scale) == pass.scale;
    }

    bool runsCallbacks(const Pass& pass) const override {
        return !pass.planarIn && !pass.planarOut && isPackedPass(pass) && (!pass.inPlace || pass.kind == Kind::C2C);
    }

    Index scratchBytes(const Pass& pass) const override {
        // Multiples of 105, and 11 or 13 beside another odd prime, take several kernels however short they are.
        const Index length = pass.axes.back().length;
        const bool isOneKernel = pass.axes.size() == 1 && length <= clFftSingleKernelLength(pass.precision) &&
                                 largestPrimeFactor(length) <= 7 && length % 105 != 0;
        return isOneKernel ? 0 : pass.complexBytes() * 13 / 4;
    }

    std::unique_ptr<PassPlan> plan(const Pass& pass) override { return planClFft(device(), pass); }
    std::string kernelSource(const Pass& pass) override { return clFftKernelSource(device(), pass); }

private:
    static bool isPackedPass(const Pass& pass) {
        return pass.inLayout().isPacked(Order::C) && pass.outLayout().isPacked(Order::C);
    }
};

} // namespace

std::shared_ptr<Library> makeClFft(const std::shared_ptr<ClCompute>& device) {
    return std::make_shared<ClFftLibrary>(device);
}

} // namespace fftx

#include "backends/ClLibrary.h"
#include "backends/direct/Direct.h"
#include "compute/opencl/ClSource.h"
#include "core/DTypes.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace fftx {
namespace {

constexpr const char* directKernelText =
#include "Direct.cl.inc"
    ;

/// One item for each element of a tile, of which local memory holds two.
Index directTileSide(const GroupLimits& limits, Precision precision) {
    Index side = 16;
    while (side > 1 &&
           (side * side > limits.items || !limits.holds(2 * side * (side + 1) * elementBytes(complexType(precision)))))
        side /= 2;
    return side;
}

std::string directSource(Precision precision, Index tileSide) {
    return fmt::format("{}#define TILE {}\n{}", clPrecisionPrelude(precision), tileSide, directKernelText);
}

class DirectPlan final : public PassPlan {
public:
    DirectPlan(ClCompute& device, const Pass& pass) : m_device(device), m_pass(pass) {
        m_kernel = device.kernel("directDft", [&](const GroupLimits& limits) {
            m_tileSide = directTileSide(limits, pass.precision);
            return KernelText{directSource(pass.precision, m_tileSide), m_tileSide * m_tileSide};
        });
        const Index length = pass.axes.front().length;
        const long double turn = (pass.direction == Direction::Forward ? -2 : 2) * std::numbers::pi_v<long double>;
        std::vector<std::complex<long double>> roots(length);
        for (Index j = 0; j < length; ++j)
            roots[j] = std::polar(1.0L, turn * j / length);
        const Array table = Array::wrap(roots.data(), {length}).copy(complexType(pass.precision));
        m_roots = device.constantBuffer(table.base(), length * elementBytes(table.dtype()));
    }

    void enqueue(const Memory& in, const Memory& out) override {
        const auto narrow = [](Index value) { return static_cast<cl_int>(value); };
        const Dim axis = m_pass.axes.front();
        const Dim lines = m_pass.singleBatch();
        const cl_int4 strides{
            {narrow(axis.inStride), narrow(lines.inStride), narrow(axis.outStride), narrow(lines.outStride)}};
        const auto tilesAlong = [&](const Dim& dim) { return (dim.length + m_tileSide - 1) / m_tileSide; };
        const auto launch = [&](auto scale) {
            m_device.launch(m_kernel, tilesAlong(axis) * tilesAlong(lines), ClCompute::handle(in.values),
                            ClCompute::handle(out.values), m_roots, narrow(axis.length), narrow(lines.length), strides,
                            scale);
        };
        if (m_pass.precision == Precision::Double)
            launch(static_cast<cl_double>(m_pass.scale));
        else
            launch(static_cast<cl_float>(m_pass.scale));
    }

private:
    ClCompute& m_device;
    Pass m_pass;
    Index m_tileSide = 0;
    ClKernel m_kernel;
    cl::Buffer m_roots;
};

class DirectLibrary final : public ClLibrary {
public:
    using ClLibrary::ClLibrary;

    Backend backend() const override { return Backend::Direct; }

    void requireFeasible(const TransformSpec& spec) const override {
        constexpr Index longest = 16384; // Also keeps j k within the kernel's 32 bits.
        for (const int axis : spec.axes) {
            if (spec.shape[axis] > longest)
                throw Error(ErrorCode::Unsupported,
                            fmt::format("The direct DFT stops at {} points an axis, and axis {} has {}.", longest, axis,
                                        spec.shape[axis]),
                            "Use an FFT library for long axes.");
        }
    }

    int maxRankWith(Index) const override { return 1; }
    std::string lengthProblem(Index, Kind kind, bool, Precision) const override {
        return kind == Kind::C2C ? "" : "is real, and the direct DFT is complex";
    }
    bool accepts(const Pass& pass) const override {
        const Dim lines = pass.singleBatch();
        return pass.batch.size() <= 1 && !pass.inPlace && !pass.planarIn && !pass.planarOut &&
               std::min({pass.axes[0].inStride, pass.axes[0].outStride, lines.inStride, lines.outStride}) > 0;
    }
    bool appliesScale(const Pass&) const override { return true; }
    Index scratchBytes(const Pass&) const override { return 0; }

    std::unique_ptr<PassPlan> plan(const Pass& pass) override { return std::make_unique<DirectPlan>(device(), pass); }
    std::string kernelSource(const Pass& pass) override {
        return directSource(pass.precision, directTileSide(device().groupLimits(), pass.precision));
    }
};

} // namespace

std::shared_ptr<Library> makeDirectDft(const std::shared_ptr<ClCompute>& device) {
    return std::make_shared<DirectLibrary>(device);
}

} // namespace fftx

#include "compute/host/HostCompute.h"
#include "core/DTypes.h"
#include "core/Layouts.h"
#include "oclgrind/Oclgrind.h"

namespace fftx {
namespace {

/// The parameter is the order of the source. The target is in C order, so F selects the kernel that turns tiles.
class OclgrindRemap : public Oclgrind, public testing::WithParamInterface<Order> {
protected:
    /// More than one group or tile, and no multiple of either.
    static Array noise(DType dtype, unsigned seed = 1) { return seededNoise(dtype, {33, 35}, seed, GetParam()); }

    void expectAsOnTheHost(const Array& source, const Remap& remap) {
        EXPECT_TRUE(agree(remapped(*strictDevice(), source, remap), remapped(*hostCompute(), source, remap)));
    }
};

TEST_P(OclgrindRemap, GathersAReversedSliceAndCastsIt) {
    const Array source = noise(DType::Float64).sliced({{{}, {}, -1}, {1, {}, 2}});
    EXPECT_TRUE(
        agree(remapped(*strictDevice(), source, {.to = {DType::Complex128, Layout::packed(source.shape())}}), source));
}

TEST_P(OclgrindRemap, DetrendsWindowsRollsAndPads) {
    expectAsOnTheHost(noise(DType::Complex64),
                      {.to = {DType::Complex64, Layout::packed({34, 37})},
                       .roll = {5, 34},
                       .trend = {seededNoise(DType::Complex64, {33, 3}), {1, 0}},
                       .factors = {seededNoise(DType::Float32, {33}), seededNoise(DType::Complex64, {35})},
                       .scale = 0.25});
}

TEST_P(OclgrindRemap, MakesAHalfSpectrumHermitian) {
    expectAsOnTheHost(noise(DType::Complex64),
                      {.to = {DType::Complex64, Layout::packed({33, 35})}, .projection = {{0, 1}, 68}});
}

TEST_P(OclgrindRemap, MovesPlanarData) {
    const Array real = noise(DType::Float32, 1);
    const Array imaginary = noise(DType::Float32, 2);
    const Storage plane{DType::Float32, Layout::packed(real.shape())};
    const Memory target{strictDevice()->allocate(bufferBytes(plane)), strictDevice()->allocate(bufferBytes(plane))};
    const Remap remap{{DType::Complex64, real.layout(), true}, {DType::Complex64, plane.layout, true}};
    strictDevice()->compile(remap)({strictDevice()->receive(real), strictDevice()->receive(imaginary)}, target, {});
    EXPECT_TRUE(agree(strictDevice()->release(target.values, plane), real));
    EXPECT_TRUE(agree(strictDevice()->release(target.imaginary, plane), imaginary));
}

TEST_P(OclgrindRemap, RunsCustomCode) {
    const Array source = noise(DType::Float32);
    const Array user = seededNoise(DType::Float32, {33});
    const Array expected = source.copy(DType::Float32);
    Shape at(2);
    do
        expected.at<float>(at) += user.at<float>({at[0]}) * static_cast<float>(at[1]);
    while (advance(at, source.shape()));
    const Remap remap{.to = {DType::Float32, expected.layout()},
                      .code = ElementCode{"pre", "v += user[i0] * i1;", source.shape(), user}};
    EXPECT_TRUE(agree(remapped(*strictDevice(), source, remap), expected));
}

INSTANTIATE_TEST_SUITE_P(, OclgrindRemap, testing::Values(Order::C, Order::F),
                         [](const auto& info) { return info.param == Order::C ? "Straight" : "Tiled"; });

} // namespace
} // namespace fftx

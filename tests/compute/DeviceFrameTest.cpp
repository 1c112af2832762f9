#include "compute/opencl/ClCompute.h"
#include "support/Oracle.h"

#include <limits>

namespace fftx {
namespace {

void expectSameCells(const Array& device, const Array& host) {
    ASSERT_EQ(device.isNull(), host.isNull());
    if (host.isNull())
        return;
    ASSERT_EQ(device.shape(), host.shape());
    for (Index i = 0; i < host.size(); ++i) {
        const float expected = host.data<float>()[i];
        const float actual = device.data<float>()[i];
        if (std::isnan(expected))
            EXPECT_TRUE(std::isnan(actual)) << "cell " << i;
        else // OpenCL allows atan2 six units in the last place.
            EXPECT_NEAR(actual, expected,
                        8 * std::numeric_limits<float>::epsilon() * std::max(4.0F, std::abs(expected)))
                << "cell " << i;
    }
}

/// The second of two half spectra, centred and two-sided, with a NaN in it.
void expectSameFrame(Quantity quantity, bool isTrace) {
    const Array half = seededNoise(DType::Complex64, {2, 45, 451});
    half.at<std::complex<float>>({1, 30, 7}) = std::numeric_limits<float>::quiet_NaN();
    const Section section{{{2, 0, false, 1}, {45, 23, true, 7}, {901, 451, true}}, 2, isTrace ? -1 : 1, 2};
    const FrameRequest request{section, quantity, {3, 890}, isTrace ? Span{} : Span{1, 45}, isTrace ? 3 : 100, 13};
    const auto device = ClCompute::open(chooseDevice(listDevices()));
    const Frame onDevice = device->reduce({device->receive(half), {}}, receivedStorage(half), request);
    const Frame onHost = renderFrame(half, request);
    EXPECT_EQ(onDevice.x, onHost.x);
    expectSameCells(onDevice.values, onHost.values);
    expectSameCells(onDevice.companion, onHost.companion);
}

TEST(DeviceFrames, EqualTheHosts) {
    expectSameFrame(Quantity::Decibels, false);
    expectSameFrame(Quantity::Phase, false);
    expectSameFrame(Quantity::Imaginary, true);
}

TEST(LargeDeviceFrames, EqualTheHostsForEveryQuantity) {
    for (const Quantity quantity : {Quantity::Magnitude, Quantity::Decibels, Quantity::Phase, Quantity::Real,
                                    Quantity::Imaginary, Quantity::MeanReal}) {
        expectSameFrame(quantity, false);
        expectSameFrame(quantity, true);
    }
}

} // namespace
} // namespace fftx

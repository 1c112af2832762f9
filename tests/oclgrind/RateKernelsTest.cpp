#include "pipeline/RateKernels.h"
#include "oclgrind/Oclgrind.h"

namespace fftx {
namespace {

class OclgrindRates : public Oclgrind {};

TEST_F(OclgrindRates, ArithmeticDoesEveryRound) {
    for (const Precision precision : {Precision::Single, Precision::Double}) {
        RateKernels kernels(*strictDevice(), precision, 2);
        kernels.multiplyAdd(2);
        EXPECT_TRUE(kernels.hasDone(2));
        EXPECT_FALSE(kernels.hasDone(3));
    }
}

TEST_F(OclgrindRates, ACopyEndsWithinItsSecondGroup) {
    ClCompute& device = *strictDevice();
    const Array values = seededNoise(DType::Float32, {1200});
    const BufferPtr from = device.receive(values);
    const BufferPtr to = device.allocate(from->bytes());
    RateKernels(device, Precision::Single, 1).copy(from, to, from->bytes());
    EXPECT_TRUE(agree(device.release(to, receivedStorage(values)), values));
}

} // namespace
} // namespace fftx

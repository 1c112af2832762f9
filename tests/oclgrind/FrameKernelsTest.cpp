#include "analysis/SectionLine.h"
#include "oclgrind/Oclgrind.h"
#include "pipeline/Pipeline.h"

#include <limits>

namespace fftx {
namespace {

class OclgrindFrames : public Oclgrind {
protected:
    static void expectFrameOf(const Array& array, const FrameRequest& request, const Frame& onDevice) {
        SCOPED_TRACE("Quantity " + std::to_string(static_cast<int>(request.quantity)));
        const Frame onHost = renderFrame(array, request);
        EXPECT_EQ(onDevice.x, onHost.x);
        EXPECT_TRUE(agree(onDevice.values, onHost.values));
        EXPECT_TRUE(agree(onDevice.companion, onHost.companion));
    }
    void expectReduced(const Array& array, const FrameRequest& request) {
        expectFrameOf(array, request,
                      strictDevice()->reduce({strictDevice()->receive(array), {}}, receivedStorage(array), request));
    }
    void expectEveryQuantity(const Array& array, FrameRequest request) {
        for (const Quantity quantity : {Quantity::Magnitude, Quantity::Decibels, Quantity::Phase, Quantity::Real,
                                        Quantity::Imaginary, Quantity::MeanReal}) {
            request.quantity = quantity;
            expectReduced(array, request);
        }
    }
};

// Both show the second of two half spectra, centred and two-sided, with a NaN in it.
TEST_F(OclgrindFrames, TracesWithMoreAndWithFewerBinsToACellThanAGroupHasItems) {
    const Array half = seededNoise(DType::Complex64, {2, 451});
    half.at<std::complex<float>>({1, 7}) = std::numeric_limits<float>::quiet_NaN();
    const Section section{{{2, 0, false, 1}, {901, 451, true}}, 1, -1, 1};
    expectEveryQuantity(half, {section, {}, {3, 901}, {}, 3});
    expectReduced(half, {section, Quantity::Phase, {0, 40}, {}, 7});
    expectReduced(half.copy(DType::Complex128), {section, Quantity::Decibels, {897, 901}, {}, 100});
}

TEST_F(OclgrindFrames, ImagesThatEndWithinAGroup) {
    const Array half = seededNoise(DType::Complex64, {2, 21, 23});
    half.at<std::complex<float>>({1, 15, 7}) = std::numeric_limits<float>::quiet_NaN();
    const Section section{{{2, 0, false, 1}, {21, 11, true}, {45, 23, true}}, 2, 1, 2};
    expectEveryQuantity(half, {section, {}, {2, 45}, {1, 21}, 20, 13});
    expectReduced(half.copy(DType::Complex128, Order::F), {section, Quantity::Phase, {0, 45}, {18, 21}, 100, 100});
}

TEST_F(OclgrindFrames, ThePipelineReducesInputAndOutputWhereTheyLie) {
    const auto pipeline = makeLocalPipeline();
    for (const TransformSettings& transform :
         {TransformSettings{.kind = Kind::R2C}, TransformSettings{.kind = Kind::R2C, .placement = Placement::InPlace},
          TransformSettings{.kind = Kind::C2C, .complexFormat = ComplexFormat::Planar}}) {
        Job job{.data = plainDataset(seededNoise(DType::Float32, {6, 8})),
                .transform = transform,
                .device = {.backend = Backend::ClFft}};
        job.prepare.window.kind = WindowKind::Hamming;
        Job onHost = job;
        onHost.device.backend = Backend::Fftw;
        for (const Stage stage : {Stage::Output, Stage::Input}) {
            const Array expected = makeLocalPipeline()->fetch(onHost, stage);
            for (const int yAxis : {0, -1}) {
                FrameRequest request = wholeRequest(plainSection(expected.shape(), 1, yAxis), Quantity::Magnitude);
                request.width = 3;
                expectFrameOf(expected, request, pipeline->frame(job, stage, request));
            }
        }
    }
}

} // namespace
} // namespace fftx

#include "pipeline/Pipeline.h"
#include "plan/TransformChecks.h"

#include <clocale>
#include <thread>

// Each case failed for somebody with the bare library. A comment gives the tracker and the report's number.
// Those about queues, events and offsets are in QueueTransformTest.cpp.
namespace fftx {
namespace {

class GermanLocale {
public:
    GermanLocale() : m_previous(std::setlocale(LC_ALL, nullptr)) { std::setlocale(LC_ALL, "de_DE.UTF-8"); }
    GermanLocale(const GermanLocale&) = delete;
    GermanLocale& operator=(const GermanLocale&) = delete;
    ~GermanLocale() { std::setlocale(LC_ALL, m_previous.c_str()); }

    static bool isActive() { return *std::localeconv()->decimal_point == ','; }

private:
    std::string m_previous;
};

void expectCorrectInGerman(Index length, Backend backend) {
    FFTX_SKIP_WITHOUT(backend);
    const GermanLocale locale;
    if (!GermanLocale::isActive())
        GTEST_SKIP() << "The locale de_DE.UTF-8 is not installed.";
    expectCorrect({.shape = {length}}, {.backend = backend});
    EXPECT_TRUE(GermanLocale::isActive());
}

void expectCorrectAtOnce(Index length, Backend backend) {
    std::vector<std::jthread> threads(5);
    for (std::jthread& thread : threads)
        thread = std::jthread([=] {
            for (int round = 0; round < 2; ++round)
                expectCorrect({.shape = {length}}, {.backend = backend});
        });
}

/// The pipeline throws if a guard byte changes.
void expectCorrectBetweenGuards(const TransformSpec& spec, Placement placement, Backend backend = Backend::ClFft) {
    Job job{.data = plainDataset(seededNoise(spec.inputType(), spec.inputShape())), .probe = {.guarded = true}};
    job.transform.kind = spec.kind;
    job.transform.placement = placement;
    job.device.backend = backend;
    EXPECT_TRUE(meetsLimit(makeLocalPipeline()->fetch(job, Stage::Output), expectedTransform(job.data.values, spec),
                           spec, backend == Backend::VkFft));
}

// clFFT 130 and 66; VkFFT 73.
TEST(PublicReports, DecimalCommaLocale) {
    expectCorrectInGerman(33, Backend::ClFft);
    expectCorrectInGerman(8, Backend::VkFft);
}
TEST(LargePublicReports, DecimalCommaLocale) {
    expectCorrectInGerman(8192, Backend::ClFft);
}

// clFFT 250 and 240.
TEST(PublicReports, ConcurrentBakes) {
    expectCorrectAtOnce(8, Backend::ClFft);
}
TEST(LargePublicReports, ConcurrentBakes) {
    expectCorrectAtOnce(1024, Backend::ClFft);
}

// FFTW 176.
TEST(PublicReports, OverlappingFftwRuns) {
    const TransformSpec spec{.shape = {4096}};
    const Array input = seededNoise(DType::Complex64, spec.shape);
    const Array expected = directDft(input, spec);
    std::vector<std::jthread> threads(5);
    for (std::jthread& thread : threads)
        thread = std::jthread([&] {
            for (int round = 0; round < 20; ++round)
                EXPECT_TRUE(meetsLimit(Transform(spec, {.backend = Backend::Fftw}).run(input), expected, spec));
        });
}

// clFFT 78.
TEST(PublicReports, RealDoubleOfLengthTwo) {
    const double values[] = {1, 2};
    const Array bins =
        Transform({.shape = {2}, .kind = Kind::R2C, .precision = Precision::Double}).run(Array::wrap(values, {2}));
    EXPECT_EQ(bins.value({0}), std::complex<double>(3));
    EXPECT_EQ(bins.value({1}), std::complex<double>(-1));
}

// ArrayFire 2518.
TEST(PublicReports, C2RThroughFftwKeepsItsInput) {
    const TransformSpec spec{.shape = {3, 2}, .kind = Kind::C2R};
    const Array input = seededNoise(DType::Complex64, {3, 2});
    for (int run = 0; run < 2; ++run)
        expectCorrect(spec, {.backend = Backend::Fftw}, input);
}

// clFFT 171 and 161.
TEST(LargePublicReports, LongRealTransforms) {
    for (const Placement placement : {Placement::OutOfPlace, Placement::InPlace}) {
        expectCorrectBetweenGuards({.shape = {4096}, .kind = Kind::C2R}, placement);
        expectCorrectBetweenGuards({.shape = {4096, 4096}, .kind = Kind::C2R}, placement);
        expectCorrectBetweenGuards({.shape = {8192}, .kind = Kind::R2C}, placement);
        expectCorrectBetweenGuards({.shape = {65536}, .kind = Kind::R2C}, placement);
    }
}

// clFFT 25, 206 and 177.
TEST(LargePublicReports, PowersOfTwoThatFailedOnSomeDevices) {
    for (const Shape& shape : std::vector<Shape>{{1024, 1024}, {2048}, {4096}, {8192}})
        expectCorrect({shape});
    expectCorrect({.shape = {1024}}, {.placement = Placement::InPlace});
}

// clFFT 148.
TEST(LargePublicReports, FactorBeyondThirteen) {
    EXPECT_EQ(expectCorrect({.shape = {168, 134, 40}}), Route::ChirpZ);
}

// gpyfft 10.
TEST(LargePublicReports, MiddleAxis) {
    expectCorrect({.shape = {13, 256, 1024}, .axes = {1}});
}

// Reikna 51.
TEST(LargePublicReports, LongPrimes) {
    for (const Backend backend : {Backend::ClFft, Backend::VkFft}) {
        FFTX_SKIP_WITHOUT(backend);
        for (const Precision precision : {Precision::Single, Precision::Double}) {
            expectCorrect({.shape = {65537}, .precision = precision}, {.backend = backend});
            expectCorrect({.shape = {100003}, .precision = precision}, {.backend = backend});
        }
    }
}

// VkFFT 101.
TEST(LargePublicReports, PaddedRows) {
    FFTX_SKIP_WITHOUT(Backend::VkFft);
    expectCorrect({.shape = {4096, 1024}, .axes = {0}, .precision = Precision::Double}, {.backend = Backend::VkFft},
                  seededNoise(DType::Complex128, {4096, 1028}).sliced({{}, {0, 1024}}));
}

// VkFFT 99.
TEST(LargePublicReports, RealCubeOf284) {
    FFTX_SKIP_WITHOUT(Backend::VkFft);
    for (const Kind kind : {Kind::R2C, Kind::C2R})
        expectCorrectBetweenGuards({.shape = {284, 284, 284}, .kind = kind, .precision = Precision::Double},
                                   Placement::OutOfPlace, Backend::VkFft);
}

TEST(LargeClFftLimits, RealAxesBeyondItsCap) {
    for (const Kind kind : {Kind::R2C, Kind::C2R})
        EXPECT_EQ(expectCorrect({.shape = {1 << 23}, .kind = kind, .precision = Precision::Double}), Route::Split);
}

TEST(LargeClFftLimits, LongStridedAxis) {
    expectCorrect({.shape = {1 << 23}, .precision = Precision::Double}, {},
                  seededNoise(DType::Complex128, {1 << 24}).sliced({{{}, {}, 2}}));
}

} // namespace
} // namespace fftx

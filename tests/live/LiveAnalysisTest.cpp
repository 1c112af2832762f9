#include "live/LiveTest.h"
#include "support/Oracle.h"

#include <random>

namespace fftx {
namespace {

using LiveSpectra = LiveTest;

TEST_F(LiveSpectra, AreThoseOfPlainSumsHoweverTheBytesAreCut) {
    constexpr Index segment = 32;
    constexpr Index hop = 24;
    constexpr Index segments = 101;
    std::mt19937 random(5);
    std::string bytes(2 * ((segments - 1) * hop + segment), '\0');
    std::ranges::generate(bytes, [&] { return char(random()); });
    listen({{"raw-type", "cu8"}, {"rate", "4000"}, {"segment", "32"}, {"overlap", "8"}});
    m_analysis->setAveraging(HUGE_VAL);
    for (std::size_t at = 0, count = 0; at < bytes.size(); at += count) {
        count = 1 + random() % 400;
        feed(std::string_view(bytes).substr(at, count));
        step();
    }
    closePipe();
    catchUp();

    const Array windowed = Array::uninitialized(DType::Complex128, {segments, segment});
    const auto part = [&](Index at) { return (static_cast<unsigned char>(bytes[at]) - 127.5) / 127.5; };
    for (Index s = 0; s < segments; ++s) {
        for (Index n = 0, at = 2 * s * hop; n < segment; ++n, at += 2)
            windowed.at<std::complex<double>>({s, n}) =
                std::complex(part(at), part(at + 1)) * std::pow(std::sin(std::numbers::pi * double(n) / segment), 2);
    }
    const Array bins = directDft(windowed, {{segments, segment}, {1}, Kind::C2C, {}, Precision::Double});
    const Index pooled = fold().segmentsPerColumn;
    ASSERT_EQ(pooled, 3);
    const Index firstColumn = fold().spectrogram.shape()[0] - (segments + pooled - 1) / pooled;
    for (Index bin = 0; bin < segment; ++bin) {
        double power = 0;
        std::vector<double> columns((segments + pooled - 1) / pooled);
        for (Index s = 0; s < segments; ++s) {
            power += std::norm(bins.value({s, bin})) / segments;
            columns[s / pooled] = std::max(columns[s / pooled], std::abs(bins.value({s, bin})));
        }
        EXPECT_NEAR(fold().mean.levels.value({0, bin}).real(), std::sqrt(power), 1e-5);
        EXPECT_NEAR(fold().maximum.levels.value({0, bin}).real(), std::ranges::max(columns), 1e-5);
        EXPECT_TRUE(std::isnan(fold().spectrogram.value({firstColumn - 1, bin}).real()));
        for (Index column = 0; column < std::ssize(columns); ++column)
            ASSERT_NEAR(fold().spectrogram.value({firstColumn + column, bin}).real(), columns[column], 1e-5);
    }
    EXPECT_EQ(m_analysis->counts().transformed, std::ssize(bytes) / 2);
    EXPECT_EQ(m_analysis->counts().dropped, 0);
}

TEST_F(LiveSpectra, TheMeanForgetsAfterItsTimeAndTheMaximumOnlyWhenReset) {
    listen({{"raw-type", "f32"}, {"rate", "640"}, {"segment", "64"}, {"overlap", "0"}});
    m_analysis->setAveraging(0.95);
    const auto hear = [&](double amplitude, int tenths) {
        for (; tenths > 0; --tenths) {
            feed(cosineBytes(0.125, amplitude, 64));
            catchUp();
        }
    };
    hear(1, 10);
    const std::shared_ptr<const Fold> early = m_analysis->result().fold;
    const std::vector<double> earlyRow = numbersOf(early->spectrogram.sliced({{-10, {}}}));
    hear(0.5, 4);
    EXPECT_NEAR(amplitudeAt(fold().mean, {8}), std::sqrt(0.6 * 1 + 0.4 * 0.25), 1e-5);
    // Long enough for the waterfall to go round several times.
    hear(0.5, 350);
    EXPECT_NEAR(amplitudeAt(fold().mean, {8}), 0.5, 1e-5);
    EXPECT_NEAR(amplitudeAt(fold().maximum, {8}), 1, 1e-5);
    EXPECT_THAT(numbersOf(fold().spectrogram.sliced({{}, {8, 9}})), testing::Each(DoubleNear(8, 1e-4)));
    EXPECT_EQ(numbersOf(early->spectrogram.sliced({{-10, {}}})), earlyRow);

    m_analysis->restart();
    hear(0.25, 1);
    EXPECT_NEAR(amplitudeAt(fold().maximum, {8}), 0.25, 1e-5);

    feed(cosineBytes(0.125, 1, 3200) + cosineBytes(0.125, 0.5, 640));
    catchUp();
    EXPECT_NEAR(amplitudeAt(fold().mean, {8}), 0.5, 1e-5) << "after a backlog";
    EXPECT_EQ(frozen().data.values.shape(), Shape{6400});
}

TEST_F(LiveSpectra, AMissingValueSpoilsOnlyItsOwnSegments) {
    listen({{"raw-type", "f32"}, {"rate", "640"}, {"segment", "64"}, {"overlap", "0"}});
    m_analysis->setAveraging(HUGE_VAL);
    for (const double amplitude : {1.0, double(NAN), 1.0}) {
        feed(cosineBytes(0.125, amplitude, 64));
        catchUp();
    }
    EXPECT_NEAR(amplitudeAt(fold().mean, {8}), 1, 1e-5);
    EXPECT_NEAR(amplitudeAt(fold().maximum, {8}), 1, 1e-5);
}

TEST_F(LiveSpectra, WhatTheRingHasLostIsCountedAndNoSegmentSpansTheGap) {
    // Whole cycles fit no hop, so a segment that joined the two sides of a gap would leak far from the tone.
    constexpr double cycles = 100.0 / 1024;
    constexpr Index total = 2'000'000;
    listen({{"raw-type", "f32"}, {"rate", "1e6"}, {"segment", "1024"}, {"overlap", "511"}}, Index(1) << 20);
    feed(cosineBytes(cycles, 1, 100'000));
    catchUp();
    // Nothing takes a step meanwhile, and the writer is not held up.
    feed(cosineBytes(cycles, 1, total - 100'000, 100'000));
    closePipe();
    catchUp();

    const LiveCounts counts = m_analysis->counts();
    EXPECT_GT(counts.droppedShare(), 0.65);
    EXPECT_LT(counts.droppedShare(), 0.85);
    EXPECT_NEAR(double(counts.transformed + counts.dropped), total, 513);
    EXPECT_NEAR(amplitudeAt(fold().maximum, {100}), 1, 1e-5);
    EXPECT_LT(amplitudeAt(fold().maximum, {110}), 1e-5);
    const std::vector<double> row = numbersOf(fold().spectrogram.sliced({{}, {100, 101}}));
    const auto isGap = [](double level) { return std::isnan(level); };
    const auto emptyColumns = std::count_if(std::ranges::find_if_not(row, isGap), row.end(), isGap);
    EXPECT_NEAR(double(emptyColumns * fold().segmentsPerColumn * 513), double(counts.dropped), 1024);
}

TEST_F(LiveSpectra, ABurstIsCaughtUpWithButALastingBacklogIsDropped) {
    for (const double later : {0.5, 1.5}) {
        listen({{"raw-type", "s8"}, {"rate", "1e6"}, {"overlap", "0"}});
        feed(std::string(5'000'000, '\1'));
        EXPECT_EQ(step(0), LiveAnalysis::Step::Behind);
        while (step(later) != LiveAnalysis::Step::Idle) {
        }
        EXPECT_EQ(m_analysis->counts().dropped > 1'000'000, later > 1);
        EXPECT_EQ(m_analysis->counts().dropped == 0, later < 1);
    }
}

TEST_F(LiveSpectra, NewSettingsGoBackOverWhatWasHeardAndCountNothingTwice) {
    listen({{"segment", "64"}, {"overlap", "0"}});
    std::vector<std::int16_t> stereo;
    for (int n = 0; n < 2048; ++n)
        stereo.insert(stereo.end(), {0, std::int16_t(n % 4 == 0 ? 16384 : n % 4 == 2 ? -16384 : 0)});
    feed(waveHeaderBytes(1, 16, 2, 1000) + bytesOf(stereo));
    catchUp();
    EXPECT_NEAR(amplitudeAt(fold().mean, {16, 1}), 0.5, 1e-5);
    EXPECT_EQ(amplitudeAt(fold().mean, {16, 0}), 0);

    m_settings.prepare.segment = 256;
    m_settings.source.channel = "right";
    catchUp();
    EXPECT_NEAR(amplitudeAt(fold().mean, {64}), 0.5, 1e-5);
    EXPECT_EQ(m_analysis->counts().transformed, 2048);
    EXPECT_EQ(frozen().data.values.shape(), Shape{2048});
}

TEST_F(LiveSpectra, OnlyTheNewestFrameIsTransformedAndTheOthersAreCounted) {
    listen({{"raw-type", "u8"}, {"shape", "6x8"}});
    feed(std::string(48, '\1') + std::string(48, '\2') + std::string(48, '\3') + std::string(47, '\4'));
    catchUp();
    EXPECT_NEAR(m_analysis->result().output.value({0, 0}).real(), 3 * 48, 1e-3);
    EXPECT_EQ(m_analysis->counts().dropped, 2);
    feed("\4");
    catchUp();
    EXPECT_NEAR(m_analysis->result().output.value({0, 0}).real(), 4 * 48, 1e-3);
    EXPECT_EQ(m_analysis->counts().droppedShare(), 0.5);

    const LoadedSource kept = frozen();
    EXPECT_EQ(kept.data.values.shape(), (Shape{6, 8}));
    EXPECT_THAT(numbersOf(kept), testing::Each(4));
}

} // namespace
} // namespace fftx

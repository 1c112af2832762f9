#include "live/AudioInputs.h"
#include "live/LiveTest.h"
#include "support/SoundServer.h"

#include <filesystem>
#include <fstream>
#include <random>

namespace fftx {
namespace {

using LiveInputs = LiveTest;

std::string seededBytes(Index count, unsigned seed) {
    std::mt19937 random(seed);
    std::string bytes(count, '\0');
    // Never the top of a float's exponent, so that every number is finite.
    std::ranges::generate(bytes, [&] { return char(random() & 0xBB); });
    return bytes;
}

TEST_F(LiveInputs, TheRingKeepsTheNewestBytesAndAStretchNeverChanges) {
    constexpr Index capacity = Index(2) << 20;
    const std::string bytes = seededBytes(7'000'001, 1);
    listen({}, capacity);
    feed(std::string_view(bytes).substr(0, 1'500'000));
    const ByteStretch early = m_input->ring().held();
    feed(std::string_view(bytes).substr(1'500'000));

    const ByteStretch late = m_input->ring().held();
    EXPECT_GE(late.end() - late.begin(), capacity);
    EXPECT_LT(late.end() - late.begin(), capacity + (1 << 20));
    EXPECT_TRUE(late.text(late.begin(), late.end() - late.begin()) == bytes.substr(late.begin()));
    EXPECT_TRUE(early.text(0, early.end()) == bytes.substr(0, 1'500'000));
    EXPECT_THROW(late.text(late.begin() - 1, 1), std::out_of_range);
    EXPECT_EQ(m_input->head(), bytes.substr(0, LiveInput::headBytes));
    EXPECT_FALSE(m_input->hasEnded());
}

TEST_F(LiveInputs, EveryRawTypeIsReadAndFrozenAsItsFileIsRead) {
    for (const std::string& type : rawTypeNames()) {
        for (const char* order : {"little", "big"}) {
            SCOPED_TRACE(type + " " + order);
            const SettingTexts texts{
                {"raw-type", type}, {"byte-order", order}, {"offset", "3"}, {"rate", "2.4e6"}, {"segment", "64"}};
            const std::string bytes = seededBytes(1603, 2);
            const LoadedSource file = loadFile(write("file.bin", bytes), texts);
            listen(texts);
            feed(bytes);
            closePipe();
            catchUp();
            const LiveCapture capture = m_analysis->capture().value();
            const auto samples = liveSamples(capture.format, capture.stretch, capture.items);
            EXPECT_EQ(numbersOf(samples->read(Block::whole(samples->shape()), {})), numbersOf(file));
            const LoadedSource kept = frozen();
            EXPECT_EQ(numbersOf(kept), numbersOf(file));
            EXPECT_EQ(kept.data.axes, file.data.axes);
            EXPECT_EQ(kept.data.unit, file.data.unit);
        }
    }
}

TEST_F(LiveInputs, AWavHeaderOutranksTheRawTypeAndMayComeInPieces) {
    for (const auto& [codec, bits] : {std::pair(1, 8), {1, 16}, {1, 24}, {1, 32}, {3, 32}, {3, 64}}) {
        SCOPED_TRACE(bits);
        const std::string samples = seededBytes(Index{3} * 201 * bits / 8, 3);
        const LoadedSource file =
            loadFile(write("file.wav", waveHeaderBytes(codec, bits, 3, 8000, samples.size()) + samples));
        listen({{"raw-type", "s16"}, {"segment", "64"}});
        for (const char byte : waveHeaderBytes(codec, bits, 3, 8000)) {
            EXPECT_FALSE(m_analysis->choose(m_settings));
            feed({&byte, 1});
        }
        feed(samples);
        closePipe();
        catchUp();
        const LiveCapture capture = m_analysis->capture().value();
        const auto live = liveSamples(capture.format, capture.stretch, capture.items);
        const Block part{{7, 1}, {100, 2}};
        EXPECT_EQ(numbersOf(live->read(part, {})), numbersOf(ArraySource(file.data.values).read(part, {})));
        const LoadedSource kept = frozen();
        EXPECT_EQ(numbersOf(kept), numbersOf(file));
        EXPECT_EQ(kept.data.axes, file.data.axes);
        EXPECT_THAT(kept.info.warnings, IsEmpty());
    }
}

TEST_F(LiveInputs, TagsAfterAWavAreNoSamplesButAnUnderstatedLengthHidesNone) {
    const std::string samples = cosineBytes(0.125, 1, 500);
    for (const bool isTagged : {true, false}) {
        listen({{"segment", "64"}});
        feed(waveHeaderBytes(3, 32, 1, 8000, samples.size()) + samples +
             (isTagged ? "LIST" + std::string(96, 'x') : samples));
        closePipe();
        catchUp();
        EXPECT_EQ(m_analysis->capture().value().items.count(), isTagged ? 500 : 1000);
    }
}

TEST_F(LiveInputs, WhatCannotBeReadIsRefusedAndCanBePutRightWhileItRuns) {
    const auto refusal = [&](const SettingTexts& texts, const std::string& bytes) {
        listen(texts);
        feed(bytes);
        return refusalOf([&] { step(); });
    };
    EXPECT_THAT(refusal({}, waveHeaderBytes(0x55, 16, 2, 8000)), HasSubstr("compressed"));
    EXPECT_THAT(refusal({}, waveHeaderBytes(1, 16, 0, 8000)), HasSubstr("channels"));
    EXPECT_THAT(refusal({}, "RIFFxxxxWAVEjunk" + std::string(70000, 'x')), HasSubstr("no samples"));
    EXPECT_THAT(refusal({{"raw-type", "u8"}, {"shape", "999999x999999"}}, "x"), HasSubstr("larger than"));
    EXPECT_THAT(refusal({{"raw-type", "u8"}, {"segment", "1000000000"}}, "x"), HasSubstr("segment"));
    EXPECT_THAT(refusal({{"raw-type", "u8"}, {"inverse", "true"}}, "x"), HasSubstr("forward"));

    EXPECT_THAT(refusal({}, cosineBytes(0.125, 0.5, 4096)), HasSubstr("--raw-type"));
    m_settings.source.raw.type = "f32";
    catchUp();
    EXPECT_NEAR(amplitudeAt(fold().mean, {256}), 0.5, 1e-5);
}

TEST_F(LiveInputs, AFileIsFollowedFromNearItsEndUntilItIsReplaced) {
    const std::string path = write("take.wav", waveHeaderBytes(3, 32, 1, 8000, 0) + cosineBytes(0.125, 0.5, 50000));
    // The history is no whole number of samples.
    listenTo(growingFileOrigin(path, 8001), {{"segment", "64"}});
    const auto awaitEnd = [&] {
        return comesTrue([&] { return m_input->ring().held().end() == Index(std::filesystem::file_size(path)); });
    };
    ASSERT_TRUE(awaitEnd());
    catchUp();
    EXPECT_NEAR(amplitudeAt(fold().mean, {8}), 0.5, 1e-5);

    std::ofstream(path, std::ios::app | std::ios::binary) << cosineBytes(0.25, 0.25, 4000);
    ASSERT_TRUE(awaitEnd());
    catchUp();
    EXPECT_NEAR(amplitudeAt(fold().maximum, {16}), 0.25, 1e-5);
    EXPECT_FALSE(m_input->hasEnded());

    std::filesystem::rename(write("other.wav", std::string(300000, 'x')), path);
    EXPECT_TRUE(comesTrue([&] { return m_input->hasEnded(); }));
}

TEST_F(LiveInputs, AFileOnTheStandardInputIsPlayedToItsEnd) {
    const std::string path = write("tone.f32", cosineBytes(0.125, 0.5, 100000));
    listenTo(pipeOrigin(open(path.c_str(), O_RDONLY), "Standard input"), {{"raw-type", "f32"}, {"rate", "1e6"}});
    ASSERT_TRUE(comesTrue([&] { return m_analysis->choose(m_settings) && m_input->hasEnded(); }));
    catchUp();
    EXPECT_EQ(m_analysis->counts().dropped, 0);
    EXPECT_EQ(m_analysis->capture().value().items.count(), 100000);
}

TEST_F(LiveInputs, AMicrophoneHearsAKnownToneUntilItIsUnplugged) {
    SoundServer server;
    server.play(1500, 0.25);
    const std::vector<AudioInputInfo> inputs = listAudioInputs();
    ASSERT_EQ(inputs.size(), 1U);
    EXPECT_EQ(inputs[0].name, "Microphone");

    listenTo(audioOrigin(inputs[0]), {});
    ASSERT_TRUE(comesTrue([&] {
        return step() != LiveAnalysis::Step::Idle && std::abs(amplitudeAt(fold().mean, {64, 0}) - 0.25) < 1e-4;
    }));
    EXPECT_DOUBLE_EQ(64 * m_analysis->result().resolved.outputAxes[1].step, 1500);
    EXPECT_LT(amplitudeAt(fold().mean, {70, 0}), 1e-4);
    EXPECT_EQ(amplitudeAt(fold().mean, {64, 1}), 0);

    server.unplug();
    ASSERT_TRUE(comesTrue([&] { return m_input->hasEnded(); }));
    EXPECT_THAT(m_input->failure().value().what(), HasSubstr("\"Microphone\" was unplugged"));
    EXPECT_EQ(frozen().data.axes[0].step, 1.0 / SoundServer::rateHz);

    listenTo(audioOrigin(inputs[0]), {});
    ASSERT_TRUE(comesTrue([&] { return m_input->hasEnded(); }));
    EXPECT_THAT(m_input->failure().value().what(), HasSubstr("not connected"));
}

TEST_F(LiveInputs, ASoundServerThatDiesEndsTheInput) {
    SoundServer server;
    listenTo(audioOrigin(listAudioInputs().at(0)), {});
    ASSERT_TRUE(comesTrue([&] { return step() != LiveAnalysis::Step::Idle; }));
    server.crash();
    ASSERT_TRUE(comesTrue([&] { return m_input->hasEnded(); }));
    EXPECT_THAT(m_input->failure().value().what(), HasSubstr("has stopped"));
    EXPECT_THAT(listAudioInputs(), IsEmpty());
}

} // namespace
} // namespace fftx

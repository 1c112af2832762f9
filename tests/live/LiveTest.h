#pragma once

#include "formats/FileTest.h"
#include "live/LiveAnalysis.h"
#include "support/FedPipe.h"

#include <QDeadlineTimer>

namespace fftx {

/// Waits for another thread or process. False after two minutes.
inline bool comesTrue(const std::function<bool()>& condition) {
    const QDeadlineTimer limit(120'000);
    while (!condition()) {
        if (limit.hasExpired())
            return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return true;
}

/// A pipe, its input and an analysis that steps only when the test says so.
class LiveTest : public FileTest {
protected:
    void listen(const SettingTexts& texts, Index capacity = LiveInput::usualCapacity) {
        m_pipe.emplace();
        listenTo(m_pipe->takeOrigin(), texts, capacity);
    }

    void listenTo(LiveOrigin origin, const SettingTexts& texts, Index capacity = LiveInput::usualCapacity) {
        m_settings = settingsFromTexts(texts);
        m_input = std::make_shared<LiveInput>(std::move(origin), capacity);
        m_analysis.emplace(m_input, LiveAnalysis::Start::WithOldest);
    }

    void feed(std::string_view bytes) {
        m_pipe->write(bytes);
        ASSERT_TRUE(comesTrue([&] { return m_input->ring().held().end() == m_pipe->written(); }));
    }

    void closePipe() {
        m_pipe->close();
        ASSERT_TRUE(comesTrue([&] { return m_input->hasEnded(); }));
    }

    LiveAnalysis::Step step(double now = 0) {
        if (!m_analysis->choose(m_settings))
            return LiveAnalysis::Step::Idle;
        return m_analysis->step(*m_pipeline, {.backend = Backend::Fftw}, now);
    }

    void catchUp() {
        while (step() != LiveAnalysis::Step::Idle) {
        }
    }

    const Fold& fold() const { return *m_analysis->result().fold; }
    /// The amplitude of a real tone at the middle of this bin, under the Hann window.
    double amplitudeAt(const FoldedBins& bins, Shape position) const {
        position.insert(position.begin(), 0);
        return bins.levels.value(position).real() * 4 / double(m_analysis->settings().prepare.segment);
    }
    LoadedSource frozen() const {
        return Loader().load({saveCapture(m_analysis->capture().value(), pathOf("frozen"))});
    }

    std::optional<FedPipe> m_pipe;
    Settings m_settings;
    std::shared_ptr<LiveInput> m_input;
    std::optional<LiveAnalysis> m_analysis;
    std::unique_ptr<Pipeline> m_pipeline = makeLocalPipeline();
};

} // namespace fftx

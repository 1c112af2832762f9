#include "live/LiveRun.h"

#include <fmt/format.h>

namespace fftx {
namespace {

using namespace std::chrono_literals;

/// A little under a thirtieth of a second, so that a camera at that rate loses no frame.
constexpr auto pictureInterval = 30ms;
constexpr auto idleInterval = 3ms;
constexpr auto deviceTurn = 500ms;

/// Only what a device's plan may depend on.
Settings planSettingsOf(const Settings& settings) {
    return {settings.source, settings.prepare, settings.transform, settings.device, {.peaks = settings.view.peaks > 0}};
}

} // namespace

void LiveRun::choose(const Settings& settings, double averagingSeconds) {
    const std::lock_guard lock(m_mutex);
    m_choice = {settings, averagingSeconds, m_choice.restarts};
}

void LiveRun::restart() {
    const std::lock_guard lock(m_mutex);
    ++m_choice.restarts;
}

LiveState LiveRun::state() {
    const std::lock_guard lock(m_mutex);
    m_news = News::None;
    return m_state;
}

bool LiveRun::wantsDevice() const {
    const std::lock_guard lock(m_mutex);
    return m_wantsDevice;
}

bool LiveRun::takeChoice() {
    std::unique_lock lock(m_mutex);
    if (m_taken == m_choice)
        return m_canStep;
    const Choice choice = m_choice;
    lock.unlock();

    const bool hasEnded = m_input->hasEnded();
    std::optional<Error> problem;
    try {
        m_canStep = m_analysis.choose(choice.settings);
        if (!m_canStep && !hasEnded)
            return false;
    } catch (const Error& error) {
        m_canStep = false;
        problem = error;
    }
    m_analysis.setAveraging(choice.averaging);
    if (m_taken && m_taken->restarts != choice.restarts) {
        m_analysis.restart();
        if (m_verdict && m_verdict->failure)
            m_verdict.reset();
    }
    m_taken = choice;
    m_isFinished = false;
    publish(problem, !m_canStep && !problem);
    return m_canStep;
}

const LiveRun::Verdict* LiveRun::verdict() const {
    return m_canStep && m_verdict && m_verdict->settings == planSettingsOf(m_analysis.settings()) ? &*m_verdict
                                                                                                  : nullptr;
}

LiveRun::Clock::time_point LiveRun::takeStep(Pipeline& pipeline, bool isOnDevice, const Progress& progress) {
    const Clock::time_point now = Clock::now();
    if (now < m_due || m_isFinished)
        return std::max(m_due, now + idleInterval);
    const bool hasEnded = m_input->hasEnded();
    const LiveAnalysis::Step step =
        m_analysis.step(pipeline, isOnDevice ? m_analysis.settings().device : DeviceSettings{.backend = Backend::Fftw},
                        std::chrono::duration<double>(now.time_since_epoch()).count(), {progress.stop});
    if (step == LiveAnalysis::Step::Idle && !hasEnded)
        return now + idleInterval;
    m_isFinished = step == LiveAnalysis::Step::Idle;
    publish({}, m_isFinished);
    // After a late step the next comes sooner, which keeps the rate.
    m_due = step == LiveAnalysis::Step::Behind ? now : std::max(m_due, now - pictureInterval / 2) + pictureInterval;
    return m_due;
}

void LiveRun::runOnHost(const std::function<void()>& announce, const Progress& progress) {
    const std::unique_ptr<Pipeline> pipeline = makeLocalPipeline();
    const std::stop_callback endDeviceTurn(progress.stop, [this] { m_isStopped = true; });
    while (!progress.stop.stop_requested()) {
        Clock::time_point next = Clock::now() + idleInterval;
        if (const std::unique_lock turn(m_turn, std::try_to_lock); turn && takeChoice()) {
            const bool isOnDevice = verdict() && verdict()->route;
            try {
                // Custom code needs OpenCL, which stays out of this process.
                if (!isOnDevice && !m_analysis.settings().transform.hasCustomCode())
                    next = takeStep(*pipeline, false, progress);
            } catch (const Error& error) {
                progress.throwIfCancelled();
                m_canStep = false;
                publish(error, false);
            }
        }
        if (std::unique_lock lock(m_mutex); m_news == News::Fresh) {
            m_news = News::Announced;
            lock.unlock();
            announce();
        }
        // Even when it is behind, the device's thread must get at the turn.
        std::this_thread::sleep_until(std::max(next, Clock::now() + 200us));
    }
}

void LiveRun::runOnDevice(Pipeline& pipeline, const Progress& progress) {
    for (const auto end = Clock::now() + deviceTurn;
         Clock::now() < end && !m_isStopped && !progress.stop.stop_requested();) {
        std::unique_lock turn(m_turn);
        if (!takeChoice() || !wantsDevice())
            return;
        Verdict trial{planSettingsOf(m_analysis.settings())};
        try {
            if (verdict()) {
                const Clock::time_point next = takeStep(pipeline, true, progress);
                turn.unlock();
                std::this_thread::sleep_until(next);
                continue;
            }
            const auto rehearse = m_analysis.rehearsal();
            turn.unlock();
            trial.route = rehearse(pipeline, progress);
        } catch (const Error& error) {
            if (error.code() != ErrorCode::Cancelled)
                trial.failure = error;
        }
        if (!turn)
            turn.lock();
        m_verdict = trial.route || trial.failure ? std::optional(trial) : std::nullopt;
        if (m_canStep)
            publish({}, m_isFinished);
    }
}

void LiveRun::publish(const std::optional<Error>& problem, bool isFinished) {
    const std::lock_guard lock(m_mutex);
    const Verdict* device = verdict();
    if (m_canStep) {
        m_state.settings = m_analysis.settings();
        m_state.info = m_analysis.format().info;
        m_state.result = m_analysis.result();
        m_state.hasFrames = m_analysis.format().hasFrames;
        m_state.counts = m_analysis.counts();
        // What is on screen can be frozen until another picture replaces it.
        if (std::optional<LiveCapture> capture = m_analysis.capture())
            m_state.capture = std::move(capture);
    }
    m_state.route = device ? device->route : std::nullopt;
    m_state.problem = device && device->failure ? device->failure : problem;
    if (isFinished && !m_state.ending)
        m_state.ending = endingText();
    const Settings& settings = m_state.settings;
    m_wantsDevice = m_canStep && !m_isFinished && !m_state.problem &&
                    (settings.device.backend != Backend::Fftw || !settings.device.remote.empty() ||
                     settings.transform.hasCustomCode());
    m_news = std::max(m_news, News::Fresh);
}

std::string LiveRun::endingText() const {
    const std::optional<Error> failure = m_input->failure();
    const std::string cause = failure ? failure->what() : "The input has ended.";
    if (m_state.capture)
        return cause + " What was seen is kept: freeze it to measure or save it.";
    return failure ? cause
                   : fmt::format("The input ended before one whole {} had come.",
                                 m_taken->settings.source.shape.empty() ? "segment" : "frame");
}

} // namespace fftx

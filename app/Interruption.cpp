#include "Interruption.h"

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <mutex>

namespace fftx {
namespace {

std::atomic<bool> wasInterrupted = false;

void noteInterruption(int signal) {
    wasInterrupted = true;
    std::signal(signal, SIG_DFL);
}

} // namespace

// A signal handler may not touch a stop_source, so a thread passes the flag on.
Interruption::Interruption()
    : m_watcher([this](const std::stop_token& ended) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any pause;
          while (!ended.stop_requested() && !wasInterrupted)
              pause.wait_for(lock, ended, std::chrono::milliseconds(50), [] { return false; });
          m_stop.request_stop();
      }) {
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, noteInterruption);
}

Interruption::~Interruption() {
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, SIG_DFL);
}

} // namespace fftx

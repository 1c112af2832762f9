#pragma once

#include <thread>

namespace fftx {

/// While one exists, the first Ctrl+C or SIGTERM becomes a request to stop. A second one ends the program as usual.
class Interruption {
public:
    Interruption();
    ~Interruption();

    std::stop_token token() const { return m_stop.get_token(); }

private:
    std::stop_source m_stop;
    std::jthread m_watcher;
};

} // namespace fftx

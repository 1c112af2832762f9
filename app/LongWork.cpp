#include "LongWork.h"

#include "Console.h"

namespace fftx {

LongWork::~LongWork() {
    if (m_isShown)
        printStatus({});
}

Progress LongWork::progress() {
    return {m_interruption.token(), [this, console = consoleProgress()](const std::string& activity, double fraction) {
                if (fraction < 0) {
                    if (std::exchange(m_isShown, false))
                        printStatus({});
                    console.listener(activity, fraction);
                } else if (Clock::now() >= m_nextShown && stderrIsTerminal()) {
                    printStatus(fmt::format("{:3.0f}% {}", 100 * fraction, activity));
                    m_nextShown = Clock::now() + std::chrono::milliseconds(100);
                    m_isShown = true;
                }
            }};
}

} // namespace fftx

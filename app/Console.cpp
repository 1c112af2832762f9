#include "Command.h"

#include <fmt/format.h>

#include <cstdio>

namespace fftx {

void printJson(const Json& object) {
    fmt::print("{}\n", object.dump(2, ' ', false, Json::error_handler_t::replace));
}

void printWarnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings)
        fmt::print(stderr, "Warning: {}\n", warning);
}

Progress consoleProgress() {
    // Only compiling and tuning take long enough to need explaining.
    return {{}, [last = std::string()](const std::string& activity, double) mutable {
                if (activity != last && (activity.starts_with("Compiling") || activity.starts_with("Tuning")))
                    fmt::print(stderr, "{}...\n", activity);
                last = activity;
            }};
}

} // namespace fftx

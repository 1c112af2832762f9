#pragma once

#include "jobs/Result.h"
#include "pipeline/Reports.h"
#include "settings/Settings.h"

#include <nlohmann/json_fwd.hpp>

#include <functional>

namespace fftx {

/// A pin that needs no file, no device and no computing to be shown again.
struct PinnedResult {
    Result result;
    /// Unset for a preview.
    std::optional<RouteReport> route;
    std::optional<TimingReport> timing;
    /// It was made from settings alone, so it need not be what the user once pinned.
    bool isRecomputed = false;
};

/// Roughly the length of its text.
Index storedBytes(const PinnedResult& pin);
/// A JSON object, in pieces, with only the part of the data that was transformed.
void writePinnedResult(const PinnedResult& pin, const std::function<void(std::string_view)>& write);
/// `settings` are those that made it. Throws Error, or what the JSON library throws, if it is damaged.
PinnedResult parsePinnedResult(nlohmann::ordered_json& json, const Settings& settings);

/// For the user, about a pin that has only its settings. Empty for generated data, which cannot have changed.
std::string recomputedPinWarning(const Settings& pinned);

} // namespace fftx

#include "DiagnosisReport.h"

#include "core/Names.h"
#include "core/Text.h"
#include "pipeline/DiagnosisTexts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace fftx {
namespace {

void printLaunches(const Diagnosis& diagnosis) {
    std::size_t titleWidth = 0;
    for (const Launch& launch : diagnosis.profile.launches)
        titleWidth = std::max(titleWidth, launchTitle(launch).size());
    printLabelled("Kernels", describeLaunchSum(diagnosis));
    for (const Launch& launch : diagnosis.profile.launches) {
        const std::string row =
            fmt::format("{:<{}}  {:>8} {:>4.0f}%  {}{}", launchTitle(launch), titleWidth, formatMilliseconds(launch.ms),
                        launch.ms > 0 ? 100 * launch.ms / diagnosis.launchesMs : 0, describeWorkSize(launch),
                        launch.role == LaunchRole::Helper ? " (" + launch.step + ")" : "");
        printLabelled("", std::string(trimmed(row)));
    }
}

} // namespace

Json diagnosisJson(const Diagnosis& diagnosis) {
    const auto orNull = [](const std::optional<double>& value) { return value ? Json(*value) : Json(); };
    Json json{{"kernels", Json::array()},
              {"bandwidth_gbs", diagnosis.bandwidthGbs},
              {"copies", orNull(diagnosis.copies())},
              {"copy_ms", orNull(diagnosis.copyMs)},
              {"floor", nullptr},
              {"memory", Json::object()},
              {"conclusion", conclusionOf(diagnosis)}};
    for (const Launch& launch : diagnosis.profile.launches)
        json["kernels"].push_back({{"name", launch.name},
                                   {"ms", launch.ms},
                                   {"count", launch.count},
                                   {"global_size", launch.globalSize},
                                   {"local_size", launch.localSize},
                                   {"role", nameOf(launch.role)},
                                   {"step", launch.step}});
    if (diagnosis.floor)
        json["floor"] = {{"passes", diagnosis.floor->passes}, {"ms", diagnosis.floor->ms}};
    for (const MemoryPart& part : partsOf(diagnosis.profile.memory))
        json["memory"][part.key + "_bytes"] = part.bytes;
    return json;
}

void printDiagnosis(const Diagnosis& diagnosis) {
    const auto bytes = [](Index count) { return formatBytes(static_cast<double>(count)); };
    std::vector<std::string> parts;
    for (const MemoryPart& part : partsOf(diagnosis.profile.memory)) {
        if (part.bytes > 0)
            parts.push_back(part.title + " " + bytes(part.bytes));
    }
    printLabelled("Memory", fmt::format("{}{}: {}", bytes(diagnosis.profile.memory.total()),
                                        diagnosis.profile.pieces > 1 ? " for each piece" : "", fmt::join(parts, ", ")));
    std::string bandwidth = formatFigure(diagnosis.bandwidthGbs, 3) + " GB/s of input and output";
    if (diagnosis.areCopiesAGuide())
        bandwidth +=
            fmt::format("; the time of {} device copies, at {} each", formatFigure(diagnosis.copies().value(), 2),
                        formatMilliseconds(diagnosis.copyMs.value()));
    printLabelled("Bandwidth", bandwidth);
    if (diagnosis.launchCount == 0)
        return;
    if (diagnosis.floor)
        printLabelled("Floor", fmt::format("{} for {} over memory", formatMilliseconds(diagnosis.floor->ms),
                                           describePasses(*diagnosis.floor)));
    printLaunches(diagnosis);
    printLabelled("Why", conclusionOf(diagnosis));
}

} // namespace fftx

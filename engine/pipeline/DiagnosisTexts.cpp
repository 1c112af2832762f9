#include "pipeline/DiagnosisTexts.h"

#include "core/Backends.h"
#include "core/Names.h"
#include "core/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cctype>
#include <cmath>

namespace fftx {
namespace {

std::string countInWords(Index count) {
    constexpr std::array words{"no",    "one",   "two",  "three", "four",   "five",  "six",
                               "seven", "eight", "nine", "ten",   "eleven", "twelve"};
    return count >= 0 && count < std::ssize(words) ? words.at(count) : std::to_string(count);
}

/// "a sixth" where one is near, and else "70%".
std::string shareInWords(double share) {
    constexpr std::array parts{"half",      "a third",   "a quarter", "a fifth", "a sixth",
                               "a seventh", "an eighth", "a ninth",   "a tenth"};
    const double nearest = std::round(1 / share);
    if (nearest >= 2 && nearest <= 10 && std::abs(nearest * share - 1) < 0.1)
        return parts.at(static_cast<std::size_t>(nearest) - 2);
    return formatFigure(100 * share, share < 0.095 ? 1 : 2) + "%";
}

struct RoleTotal {
    Index count = 0;
    double ms = 0;
};

RoleTotal totalOfRole(const Diagnosis& diagnosis, LaunchRole role) {
    RoleTotal total;
    for (const Launch& launch : diagnosis.profile.launches) {
        if (launch.role == role)
            total = {total.count + launch.count, total.ms + launch.ms};
    }
    return total;
}

/// "Five kernels, two of them transposes and one a copy"
std::string kernelsClause(const Diagnosis& diagnosis) {
    if (diagnosis.launchCount == 1)
        return totalOfRole(diagnosis, LaunchRole::Helper).count == 1 ? "One kernel, a helper" : "One kernel";
    struct Nouns {
        LaunchRole role;
        const char* one;
        const char* many;
    };
    std::vector<std::string> kinds;
    for (const auto& [role, one, many] :
         {Nouns{LaunchRole::Transpose, "a transpose", "transposes"}, Nouns{LaunchRole::Copy, "a copy", "copies"},
          Nouns{LaunchRole::Helper, "a helper", "helpers"}}) {
        if (const Index count = totalOfRole(diagnosis, role).count; count > 0)
            kinds.push_back(countInWords(count) + (kinds.empty() ? " of them " : " ") + (count == 1 ? one : many));
    }
    std::string text = countInWords(diagnosis.launchCount) + " kernels";
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    for (std::size_t i = 0; i < kinds.size(); ++i)
        text += (i > 0 && i + 1 == kinds.size() ? " and " : ", ") + kinds[i];
    return text;
}

std::string floorClause(const Diagnosis& diagnosis, const MemoryFloor& floor) {
    const double share = floor.ms / diagnosis.totalMs();
    if (share > 0.85)
        return describePasses(floor) + " over memory would take about as long, so there is little left to gain";
    if (floor.passes == diagnosis.launchCount)
        return fmt::format("at the speed of memory, {} would take about {} of the time",
                           floor.passes == 1 ? "it" : "they", shareInWords(share));
    return fmt::format("{} over memory would take about {} of the time", describePasses(floor), shareInWords(share));
}

std::string streamingClause(const Diagnosis& diagnosis) {
    const double transfersMs = diagnosis.timing.upload.medianMs + diagnosis.timing.download.medianMs;
    return fmt::format("the batch goes through the device in {} {}, whose upload and download add {}",
                       countInWords(diagnosis.profile.pieces), diagnosis.profile.pieces == 1 ? "piece" : "pieces",
                       formatMilliseconds(transfersMs));
}

/// Empty if there is nothing sure to say.
std::string boundClause(const Diagnosis& diagnosis) {
    switch (diagnosis.bound) {
    case Bound::Unknown: return {};
    case Bound::Transfers: return streamingClause(diagnosis);
    case Bound::Launching: return "with so little work in a launch, most of the time goes on launching";
    case Bound::Processor: return "on a processor, memory need not be the limit";
    case Bound::Arithmetic:
        return diagnosis.route.backend == Backend::Direct
                   ? "the direct DFT does N² operations where an FFT does N log N"
                   : fmt::format("in {} precision, this device's arithmetic is a tighter limit than its memory",
                                 nameOf(diagnosis.route.precision));
    case Bound::CustomCode: return "the time includes the custom code";
    case Bound::Cache: return "the data may fit the cache, so memory need not be the limit";
    case Bound::Memory: return floorClause(diagnosis, diagnosis.floor.value());
    }
    return {};
}

} // namespace

std::string conclusionOf(const Diagnosis& diagnosis) {
    const Backend backend = diagnosis.route.backend;
    if (diagnosis.launchCount == 0)
        return displayName(backend) + (usesOpenCl(backend) ? "'s kernels cannot be watched on this system."
                                                           : " does not use OpenCL, so there are no kernels to list.");
    std::string text = kernelsClause(diagnosis);
    // Without a floor, this is the best measure of what is wasted.
    const double otherShare = 1 - totalOfRole(diagnosis, LaunchRole::Transform).ms / diagnosis.launchesMs;
    if ((diagnosis.bound == Bound::Processor || diagnosis.bound == Bound::Cache) && otherShare >= 0.05)
        text += fmt::format(" ({:.0f}% of the kernels' time)", 100 * otherShare);
    const std::string reason = boundClause(diagnosis);
    text += (reason.empty() ? "" : "; " + reason) + ".";
    if (diagnosis.route.route == Route::ChirpZ)
        text += " A large prime factor makes this a convolution; padding avoids that.";
    return text;
}

std::string describeLaunchSum(const Diagnosis& diagnosis) {
    if (diagnosis.launchCount == 0)
        return {};
    const std::string sum =
        fmt::format("{} {} {}, and the transform {}", diagnosis.launchCount,
                    diagnosis.launchCount == 1 ? "launch takes" : "launches take",
                    formatMilliseconds(diagnosis.launchesMs), formatMilliseconds(diagnosis.totalMs()));
    const double ratio = diagnosis.launchesMs / diagnosis.totalMs();
    if (diagnosis.timesDisagree())
        return sum + ". They were timed apart and disagree: is the device busy?";
    if (ratio > 1.05)
        return sum + ". They were timed apart, and timing a launch adds to it.";
    return sum + (ratio < 0.95 ? ". They were timed apart, and the sum leaves out the gaps." : ".");
}

std::string launchTitle(const Launch& launch) {
    return launch.count == 1 ? launch.name : fmt::format("{} × {}", launch.name, launch.count);
}

std::string describeWorkSize(const Launch& launch) {
    if (launch.globalSize.empty())
        return {};
    const auto sides = [](Shape shape) {
        while (shape.size() > 1 && shape.back() == 1)
            shape.pop_back();
        return fmt::format("{}", fmt::join(shape, "×"));
    };
    if (launch.localSize.empty())
        return sides(launch.globalSize) + " items";
    Shape groups = launch.globalSize;
    for (std::size_t axis = 0; axis < groups.size(); ++axis)
        groups[axis] = (groups[axis] - 1) / launch.localSize[axis] + 1;
    return fmt::format("{} {} of {}", sides(groups), elementCount(groups) == 1 ? "group" : "groups",
                       sides(launch.localSize));
}

std::string describePasses(const MemoryFloor& floor) {
    return countInWords(floor.passes) + (floor.passes == 1 ? " pass" : " passes");
}

std::vector<MemoryPart> partsOf(const MemoryUse& memory) {
    return {{"source", "data as loaded", memory.source},
            {"input", "input", memory.input},
            {"output", memory.input == 0 ? "input and output" : "output", memory.output},
            {"scratch", "route's scratch", memory.scratch},
            {"library_scratch", "allowance for the library", memory.libraryScratch}};
}

} // namespace fftx

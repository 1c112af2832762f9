#include "backends/Candidate.h"

#include "backends/tiled/Split.h"
#include "core/Backends.h"
#include "core/Names.h"
#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

std::vector<Candidate> candidatesWithoutSplits() {
    std::vector<Candidate> candidates{{Backend::ClFft}, {Backend::Tiled}};
    for (const Twiddles twiddles : {Twiddles::Table, Twiddles::Hardware}) {
        for (const int bytes : {0, tunedCoalescedBytes[0], tunedCoalescedBytes[1]}) {
            for (const int threads : {0, tunedThreads[0], tunedThreads[1]})
                candidates.push_back({Backend::VkFft, twiddles, bytes, threads});
        }
    }
    return candidates;
}

/// The planner orders the axes by their strides, so any order will do.
bool addsUpTo(const tiled::Split& split, const TransformSpec& spec) {
    Shape lengths;
    for (const int axis : spec.axes)
        lengths.push_back(spec.shape[axis]);
    std::erase(lengths, 1);
    if (lengths.size() > tiled::mostAxes)
        return false;
    lengths.resize(tiled::mostAxes, 1);
    std::ranges::sort(lengths);
    do {
        if (tiled::divisionOf(split, {lengths[0], lengths[1], lengths[2]}, spec.kind != Kind::C2C))
            return true;
    } while (std::ranges::next_permutation(lengths).found);
    return false;
}

} // namespace

std::string tuningIdOf(const Candidate& candidate) {
    std::string text = nameOf(candidate.backend);
    if (candidate.twiddles == Twiddles::Hardware)
        text += ":hardware";
    if (candidate.coalescedBytes != 0)
        text += fmt::format(":{}b", candidate.coalescedBytes);
    if (candidate.threads != 0)
        text += fmt::format(":{}w", candidate.threads);
    return candidate.split.empty() ? text : text + ":" + candidate.split;
}

Candidate parseTuningId(std::string_view text) {
    const std::string word = lowercase(trimmed(text));
    for (const Candidate& candidate : candidatesWithoutSplits()) {
        if (tuningIdOf(candidate) == word)
            return candidate;
    }
    constexpr std::string_view tiledStart = "tiled:";
    if (word.starts_with(tiledStart) && tiled::parseSplit(word.substr(tiledStart.size())))
        return {.backend = Backend::Tiled, .split = word.substr(tiledStart.size())};
    throw Error(ErrorCode::Usage, fmt::format("'{}' is no tuning.", text),
                "Copy one from the output of 'transform --backend auto'.");
}

Candidate parseTuningId(std::string_view text, const TransformSpec& spec) {
    Candidate candidate = parseTuningId(text);
    if (const std::optional<tiled::Split> split = tiled::parseSplit(candidate.split); split && !addsUpTo(*split, spec))
        throw Error(ErrorCode::Usage, "The tuning was made for a transform of other lengths.",
                    "Leave it out, or choose the library again.");
    return candidate;
}

Candidate namedCandidate(const TransformOptions& options, const TransformSpec& spec) {
    if (!options.tuning.empty())
        return parseTuningId(options.tuning, spec);
    return {options.backend, options.backend == Backend::VkFft ? options.twiddles : Twiddles::Table};
}

} // namespace fftx

#include "backends/Candidate.h"

#include "backends/tiled/Split.h"
#include "core/Backends.h"
#include "core/Names.h"
#include "core/Text.h"

#include <fmt/format.h>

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
    const std::string split = word.substr(word.starts_with(tiledStart) ? tiledStart.size() : 0);
    if (tiled::parseSplit(split))
        return {.backend = Backend::Tiled, .split = split};
    throw Error(ErrorCode::Usage, fmt::format("'{}' is no tuning.", text),
                word.starts_with("vkfft") ? "VkFFT's is vkfft[:hardware][:64b|:128b][:64w|:256w], in that order."
                : word.find('/') != std::string::npos
                    ? fmt::format("A split is like 16,4x4/8c/128w, with prime factors up to {}, at most {} values "
                                  "for each work item and stage, and at most {} in a tile with all its columns.",
                                  tiled::largestRadixPrime, tiled::mostValuesOfItem, tiled::mostTilePoints)
                    : "Copy one from the output of 'transform --backend auto'.");
}

Candidate namedCandidate(const TransformOptions& options) {
    if (!options.tuning.empty())
        return parseTuningId(options.tuning);
    return {options.backend, options.backend == Backend::VkFft ? options.twiddles : Twiddles::Table};
}

} // namespace fftx

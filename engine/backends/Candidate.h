#pragma once

#include <fftexplorer/Transform.h>

#include <array>

namespace fftx {

/// A library with its options: one entrant when Backend::Auto is tuned.
struct Candidate {
    Backend backend = Backend::ClFft;
    Twiddles twiddles = Twiddles::Table;
    /// VkFFT's aims for the bytes of a coalesced access and the items of a work group; zero leaves its own.
    int coalescedBytes = 0;
    int threads = 0;
    /// The tiled kernels' split, as text; empty leaves it to the cost model.
    std::string split;

    bool operator==(const Candidate&) const = default;
};

/// VkFFT is known to be right with these.
inline constexpr std::array tunedCoalescedBytes{64, 128};
inline constexpr std::array tunedThreads{64, 256};

/// "clfft", "vkfft:hardware:64b:256w" or "tiled:16,16/1c/16w".
std::string tuningIdOf(const Candidate& candidate);
/// Throws ErrorCode::Usage for any text that tuningIdOf() could not have given for a winner.
Candidate parseTuningId(std::string_view text);

/// The tuning in the options, or else their library.
Candidate namedCandidate(const TransformOptions& options);

} // namespace fftx

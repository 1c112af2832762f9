#pragma once

#include "formats/RawSource.h"

namespace fftx {

/// The start of a WAV that has no end yet. libsndfile tells nothing of where the samples lie, and seeks.
struct WaveHeader {
    /// Of one number; integers of 24 bits have the type of those of 32.
    StoredType type;
    Index numberBytes = 0;
    Index channels = 0;
    /// Everything before the samples.
    std::string bytes;
    /// Set if it states a length that may be the true one.
    std::optional<Index> statedBytes;

    /// `bytes`, for a file that holds exactly this much of the samples.
    std::string completed(Index sampleBytes) const;
};

/// Whether the stream is a WAV; unset while it is too short to tell.
std::optional<bool> startsAsWave(std::string_view head);

/// Unset while the header is incomplete. Throws if it is damaged, or its samples are compressed.
std::optional<WaveHeader> readWaveHeader(std::string_view head, const std::string& name);

} // namespace fftx

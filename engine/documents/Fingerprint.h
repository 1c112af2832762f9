#pragma once

#include "formats/InputFile.h"

#include <string>

namespace fftx {

/// Tells the content of one file from another's, whatever their names. It reads 16 MiB of each at most.
struct Fingerprint {
    /// In hexadecimal; empty if the file cannot be read.
    std::string digest;
    /// Of a file so large that the digest covers only samples of it; else zero.
    Index modifiedMs = 0;

    bool matches(const Fingerprint& other) const {
        return !digest.empty() && digest == other.digest && modifiedMs == other.modifiedMs;
    }
    /// What may leave this computer. The other half stays secret, and with it any hash that includes it.
    std::string publicHalf() const { return digest.substr(0, digest.size() / 2); }
};

Fingerprint fingerprintOf(const std::string& path);

} // namespace fftx

#pragma once

#include "live/ByteRing.h"

#include <functional>
#include <thread>

namespace fftx {

enum class LiveKind { Pipe, GrowingFile, Audio };

/// Fills the span's start with the next bytes and counts them: 0 if none came in a short while, and unset at the end.
/// It throws an Error if the input is lost.
using ByteReader = std::function<std::optional<Index>(std::span<std::byte>)>;

struct LiveOrigin {
    LiveKind kind = LiveKind::Pipe;
    /// "Standard input", or the name of the file or of the audio input.
    std::string name;
    /// Runs on the input's thread, as do the reader and its destructor.
    std::function<ByteReader()> open;
    /// For a stream that is joined under way: the position of the first byte to be read, and what it began with.
    Index start = 0;
    std::string head;
    /// The bytes lie ready and no writer waits, so they may be taken at the pace of the signal.
    bool isRecording = false;
};

/// Reads a stream into a ring, on a thread of its own and as fast as it comes. It knows nothing of what the bytes
/// mean, so that can be put right while they arrive. Any thread may call it.
class LiveInput {
public:
    static constexpr Index usualCapacity = Index(256) << 20;
    /// As many of the stream's first bytes are kept for good, for the header that may be among them.
    static constexpr Index headBytes = Index(64) << 10;

    explicit LiveInput(LiveOrigin origin, Index capacity = usualCapacity);

    LiveKind kind() const { return m_origin.kind; }
    const std::string& name() const { return m_origin.name; }
    ByteRing& ring() { return m_ring; }
    std::string head() const;

    /// Once this is true, the ring holds the last byte.
    bool hasEnded() const { return m_hasEnded; }
    /// Why it ended, unless the stream simply did.
    std::optional<Error> failure() const;
    /// Ends it shortly, and lets go of the pipe or the microphone.
    void stop() { m_thread.request_stop(); }
    /// A recording waits for this, and is then played at that pace. Zero is as fast as it can be read.
    void setPace(double bytesPerSecond) { m_pace = bytesPerSecond; }

private:
    void read(const std::stop_token& stop);

    LiveOrigin m_origin;
    ByteRing m_ring;
    mutable std::mutex m_mutex;
    std::string m_head;
    std::optional<Error> m_failure;
    std::atomic<double> m_pace = -1;
    std::atomic<bool> m_hasEnded = false;
    /// Last, so that it stops before the rest is destroyed.
    std::jthread m_thread;
};

} // namespace fftx

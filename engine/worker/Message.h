#pragma once

#include <fftexplorer/Array.h>

#include <span>
#include <string>

namespace fftx {

/// What crosses a byte stream in one piece. Large arrays follow the text as attachments, so that they are written from
/// where they lie and read into where they stay.
struct Message {
    std::string text;
    /// Each is a packed row of bytes.
    std::vector<Array> attachments;
};

std::span<char> bytesOf(const Array& row);
/// The rows of bytes to write, in order: the number of parts, the size of each, and the parts.
std::vector<Array> framed(const Message& message);

/// Gathers messages from a stream that arrives in any portions.
class MessageReader {
public:
    explicit MessageReader(Index longestText) : m_longestText(longestText) {}

    /// Where the next bytes belong; never empty.
    std::span<char> room() const { return bytesOf(m_parts[m_current]).subspan(m_filled); }
    /// Gives the message that these bytes complete. Throws MalformedMessage, before allocating, for impossible sizes,
    /// and ErrorCode::TooLarge for more than the memory holds.
    std::optional<Message> advance(std::size_t count);

private:
    void makeParts();

    Index m_longestText;
    /// The number, the sizes, the text and the attachments.
    std::vector<Array> m_parts{Array::uninitialized(DType::UInt8, {sizeof(Index)})};
    std::size_t m_current = 0;
    std::size_t m_filled = 0;
};

/// The first line that a worker writes starts with this, and goes on with ownBuild().
inline constexpr std::string_view greetingMark = "\nfft-explorer worker: ";
/// "2.0.0 (protocol 1, build 3f2a9c01d4)"
std::string ownBuild();

} // namespace fftx

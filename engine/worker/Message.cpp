#include "worker/Message.h"

#include "core/Memory.h"
#include "worker/ReplyChecks.h"

#include <fmt/format.h>

#include <bit>

namespace fftx {

/// Written by BuildStamp.cmake.
const char* buildStamp();

std::string ownBuild() {
    constexpr int protocolVersion = 1;
    return fmt::format("{} (protocol {}, build {}{})", FFTX_VERSION, protocolVersion, buildStamp(),
                       std::endian::native == std::endian::little ? "" : ", big-endian");
}

std::span<char> bytesOf(const Array& row) {
    return {reinterpret_cast<char*>(row.data<std::uint8_t>()), static_cast<std::size_t>(row.size())};
}

std::vector<Array> framed(const Message& message) {
    Shape sizes{1 + std::ssize(message.attachments), std::ssize(message.text)};
    for (const Array& attachment : message.attachments)
        sizes.push_back(attachment.size());
    const std::span<const char> header(reinterpret_cast<const char*>(sizes.data()), sizes.size() * sizeof(Index));
    std::vector rows{Array::uninitialized(DType::UInt8, {std::ssize(header) + std::ssize(message.text)})};
    std::ranges::copy(message.text, std::ranges::copy(header, bytesOf(rows[0]).data()).out);
    rows.insert(rows.end(), message.attachments.begin(), message.attachments.end());
    return rows;
}

void MessageReader::makeParts() {
    constexpr Index mostParts = 1 << 16;
    const Array numbers = m_parts[m_current];
    const std::span sizes(reinterpret_cast<const Index*>(numbers.base()), bytesOf(numbers).size() / sizeof(Index));
    if (m_current == 0) {
        requireSound(sizes[0] > 0 && sizes[0] <= mostParts, "it has an impossible number of parts");
        m_parts.push_back(Array::uninitialized(DType::UInt8, {sizes[0] * Index{sizeof(Index)}}));
        return;
    }
    requireSound(sizes[0] <= m_longestText, "it is too large");
    double total = 0;
    for (const Index size : sizes) {
        requireSound(size > 0, "it has an impossible size");
        total += static_cast<double>(size);
    }
    requireHostMemory(total, "The message");
    requireFreeHostMemory(static_cast<Index>(total));
    for (const Index size : sizes)
        m_parts.push_back(Array::uninitialized(DType::UInt8, {size}));
}

std::optional<Message> MessageReader::advance(std::size_t count) {
    m_filled += count;
    if (!room().empty())
        return std::nullopt;
    if (m_current < 2)
        makeParts();
    m_filled = 0;
    if (++m_current < m_parts.size())
        return std::nullopt;
    const std::span<const char> text = bytesOf(m_parts[2]);
    Message message{{text.begin(), text.end()}, {m_parts.begin() + 3, m_parts.end()}};
    m_parts.resize(1);
    m_current = 0;
    return message;
}

} // namespace fftx

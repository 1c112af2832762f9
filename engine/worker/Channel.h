#pragma once

#include <optional>
#include <string>

class QLocalSocket;

namespace fftx {

/// Never blocks. What the other end has no room for yet leaves during receiveMessage().
void queueMessage(QLocalSocket& socket, const std::string& message);
/// Blocks until the message is written or the other end has gone.
void sendMessage(QLocalSocket& socket, const std::string& message);
/// Unset if nothing more comes within the time, which may be -1 for ever, or if the other end has gone.
std::optional<std::string> receiveMessage(QLocalSocket& socket, int timeoutMs);

} // namespace fftx

#include "worker/Channel.h"

#include <QLocalSocket>

namespace fftx {

void queueMessage(QLocalSocket& socket, const std::string& message) {
    const qint64 length = std::ssize(message);
    socket.write(reinterpret_cast<const char*>(&length), sizeof length);
    socket.write(message.data(), length);
    socket.flush();
}

void sendMessage(QLocalSocket& socket, const std::string& message) {
    queueMessage(socket, message);
    while (socket.bytesToWrite() > 0 && socket.waitForBytesWritten(-1)) {
    }
}

std::optional<std::string> receiveMessage(QLocalSocket& socket, int timeoutMs) {
    constexpr qint64 headerBytes = sizeof(qint64);
    while (socket.isOpen()) {
        qint64 length = 0;
        if (socket.peek(reinterpret_cast<char*>(&length), headerBytes) == headerBytes &&
            socket.bytesAvailable() >= headerBytes + length) {
            std::string message(length, 0);
            socket.skip(headerBytes);
            socket.read(message.data(), length);
            return message;
        }
        if (!socket.waitForReadyRead(timeoutMs))
            break;
    }
    return std::nullopt;
}

} // namespace fftx

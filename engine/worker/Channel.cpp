#include "worker/Channel.h"

#include <QDataStream>
#include <QLocalSocket>

namespace fftx {

void sendMessage(QLocalSocket& socket, const std::string& message) {
    QDataStream stream(&socket);
    stream << QByteArray::fromStdString(message);
    while (socket.bytesToWrite() > 0 && socket.waitForBytesWritten(-1)) {
    }
}

std::optional<std::string> receiveMessage(QLocalSocket& socket, int timeoutMs) {
    QDataStream stream(&socket);
    while (socket.isOpen()) {
        QByteArray message;
        stream.startTransaction();
        stream >> message;
        if (stream.commitTransaction())
            return message.toStdString();
        if (!socket.waitForReadyRead(timeoutMs))
            break;
    }
    return std::nullopt;
}

} // namespace fftx

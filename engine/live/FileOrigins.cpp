#include "live/FileOrigins.h"

#include "formats/InputFile.h"

#include <QFile>
#include <fmt/format.h>

#include <filesystem>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace fftx {
namespace {

/// The longest that a reader waits before its thread may look for a request to stop.
constexpr int readerPatienceMs = 10;

Error unreadableInput(const std::string& name) {
    return {ErrorCode::BadData, fmt::format("{} cannot be read: {}.", name, std::generic_category().message(errno)),
            "Start it again."};
}

} // namespace

LiveOrigin pipeOrigin(int descriptor, std::string name) {
    const std::shared_ptr<void> closer(nullptr, [descriptor](void*) { close(descriptor); });
    struct stat status {};
    if (fstat(descriptor, &status) != 0)
        throw unreadableInput(name);
#ifdef F_SETPIPE_SZ
    // The usual 64 KiB would stall a fast writer whenever this process has to wait for a core.
    fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
#endif
    ByteReader reader = [descriptor, closer, name](std::span<std::byte> room) -> std::optional<Index> {
        pollfd wanted{descriptor, POLLIN, 0};
        if (poll(&wanted, 1, readerPatienceMs) <= 0)
            return 0;
        const Index count = read(descriptor, room.data(), room.size());
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            throw unreadableInput(name);
        return count == 0 ? std::nullopt : std::optional(std::max<Index>(count, 0));
    };
    return {.name = std::move(name),
            .open = [reader = std::move(reader)] { return reader; },
            .isRecording = S_ISREG(status.st_mode)};
}

std::optional<LiveOrigin> pipeNamed(const std::string& path) {
    if (path == "-") {
        if (isatty(STDIN_FILENO) != 0)
            throw Error(ErrorCode::Usage, "'-' takes samples from a pipe, but the standard input is a terminal.",
                        "Try: rtl_sdr -s 2.4e6 - | fft-explorer - --raw-type cu8 --rate 2.4e6");
        // Child processes must not inherit the pipe, or its writer would never learn that it was closed.
        LiveOrigin origin = pipeOrigin(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3), "Standard input");
        if (QFile nothing("/dev/null"); nothing.open(QIODevice::ReadOnly))
            dup2(nothing.handle(), STDIN_FILENO);
        return origin;
    }
    if (std::error_code missing; !std::filesystem::is_fifo(path, missing))
        return std::nullopt;
    const int descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        throw unreadableInput(path);
    return pipeOrigin(descriptor, path);
}

LiveOrigin growingFileOrigin(const std::string& path, Index history) {
    const InputFile file(path);
    const Index start = std::max<Index>(file.size() - history, 0);
    const int descriptor = static_cast<QFile&>(file.device()).handle();
    ByteReader reader = [file, descriptor, position = start](std::span<std::byte> room) mutable {
        const Index count = pread(descriptor, room.data(), room.size(), position);
        if (count < 0 && errno != EINTR)
            throw unreadableInput(file.name());
        if (count > 0) {
            position += count;
            return std::optional(count);
        }
        struct stat opened {};
        struct stat named {};
        if (fstat(descriptor, &opened) != 0 || stat(file.path().c_str(), &named) != 0 ||
            opened.st_ino != named.st_ino || opened.st_size < position)
            return std::optional<Index>();
        std::this_thread::sleep_for(std::chrono::milliseconds(readerPatienceMs));
        return std::optional<Index>(0);
    };
    return {LiveKind::GrowingFile, file.name(), [reader = std::move(reader)] { return reader; }, start,
            file.bytes(0, LiveInput::headBytes)};
}

} // namespace fftx

#include "formats/InputFile.h"

#include "core/Text.h"

#include "formats/MemoryFile.h"

#include <QBuffer>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>

#include <fcntl.h>
#include <unistd.h>

namespace fftx {

std::string systemPathOf(const std::string& path) {
    std::error_code ignored;
    return path == "-" ? fmt::format("/proc/{}/fd/0", getpid()) : std::filesystem::absolute(path, ignored).string();
}

Index modificationTimeMs(const std::string& path) {
    using namespace std::chrono;
    std::error_code missing;
    const auto time = std::filesystem::last_write_time(systemPathOf(path), missing);
    return missing ? 0 : floor<milliseconds>(file_clock::to_sys(time).time_since_epoch()).count();
}

InputFile::InputFile(const std::string& path) : m_path(path) {
    std::error_code ignored;
    const std::filesystem::file_status entry = std::filesystem::status(systemPathOf(path), ignored);
    const auto refusal = [&](const std::string& problem, const std::string& advice) {
        return Error(ErrorCode::BadData, fmt::format("\"{}\" {}.", path, problem), advice);
    };
    if (!exists(entry))
        throw refusal("does not exist", "Check the name and the folder.");
    if (is_directory(entry))
        throw refusal("is a folder", "Choose a file inside it.");
    if (!is_regular_file(entry))
        throw refusal("is not an ordinary file", "Save the data to a file first.");

    // Qt would take the name for UTF-8.
    const int descriptor =
        path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        throw refusal("cannot be opened: " + std::generic_category().message(errno), "Check its permissions.");
    auto file = std::make_shared<QFile>();
    file->open(descriptor, QIODevice::ReadOnly | QIODevice::Unbuffered, QFile::AutoCloseHandle);
    m_device = std::move(file);
    m_device->seek(0);
    m_size = m_device->size();
    m_modifiedMs = modificationTimeMs(path);
    if (m_size == 0)
        throw refusal("is empty", "Save or copy it again.");
}

InputFile::InputFile(std::string name, const QByteArray& bytes) : m_path(std::move(name)), m_size(bytes.size()) {
    auto buffer = std::make_shared<QBuffer>();
    buffer->setData(bytes);
    buffer->open(QIODevice::ReadOnly);
    m_device = std::move(buffer);
}

InputFile InputFile::withContents(MemoryFile unpacked) const {
    InputFile copy = *this;
    copy.m_unpackedPath = std::move(unpacked.path);
    copy.m_device = std::move(unpacked.file);
    copy.m_size = copy.m_device->size();
    copy.m_device->seek(0);
    return copy;
}

std::string InputFile::nativePath() const {
    return isUnpacked() ? m_unpackedPath : systemPathOf(m_path);
}

bool InputFile::isStandardInput() const {
    return m_path == "-" || (m_path.starts_with("/proc/") && m_path.ends_with("/fd/0"));
}

std::string InputFile::name() const {
    return isStandardInput() ? "stdin" : std::filesystem::path(m_path).filename().string();
}

std::string InputFile::extension() const {
    std::string rest = lowercase(name());
    if (isUnpacked() && rest.ends_with(".gz"))
        rest.resize(rest.size() - 3);
    const std::size_t dot = rest.rfind('.');
    return dot == std::string::npos ? "" : rest.substr(dot + 1);
}

void InputFile::read(Index offset, Index count, void* target) const {
    requireSize(double(offset) + double(count));
    if (offset < 0 || count < 0)
        throw changed();
    if (const auto* buffer = qobject_cast<const QBuffer*>(m_device.get())) {
        std::copy_n(buffer->data().constData() + offset, count, static_cast<char*>(target));
        return;
    }
    const int descriptor = static_cast<const QFile&>(*m_device).handle();
    for (Index done = 0; done < count;) {
        const Index got = pread(descriptor, static_cast<char*>(target) + done, count - done, offset + done);
        if (got == 0 || (got < 0 && errno != EINTR))
            throw changed();
        done += std::max<Index>(got, 0);
    }
}

std::string InputFile::bytes(Index offset, Index count) const {
    std::string result(std::clamp<Index>(m_size - offset, 0, count), '\0');
    if (!result.empty())
        read(offset, Index(result.size()), result.data());
    return result;
}

void InputFile::requireSize(double bytes) const {
    if (bytes > double(m_size))
        throw error(fmt::format("is cut off: it has {} bytes, but should have {:.0f}", m_size, bytes),
                    "Copy or save it again.");
}

void InputFile::requireUnchanged() const {
    std::error_code ignored;
    if (!isUnpacked() && (Index(std::filesystem::file_size(nativePath(), ignored)) != m_size ||
                          modificationTimeMs(m_path) != m_modifiedMs))
        throw changed();
}

Error InputFile::changed() const {
    return error("was cut off, changed or deleted while it was open", "Open it again.");
}

Error InputFile::damaged(const std::string& reason) const {
    return error("is damaged or cut off: " + reason, "Copy or save it again.");
}

Error InputFile::error(const std::string& problem, const std::string& advice, ErrorCode code) const {
    return {code, fmt::format("\"{}\" {}.", name(), problem), advice};
}

} // namespace fftx

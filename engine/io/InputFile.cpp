#include "io/InputFile.h"

#include "core/Text.h"

#include <QBuffer>
#include <QDateTime>
#include <QFile>
#include <QFileInfo>
#include <fmt/format.h>

#include <algorithm>

namespace fftx {

InputFile::InputFile(const std::string& path) : m_path(path) {
    const QFileInfo entry(QString::fromStdString(path));
    const auto refusal = [&](const std::string& problem, const std::string& advice) {
        return Error(ErrorCode::BadData, fmt::format("\"{}\" {}.", path, problem), advice);
    };
    if (!entry.exists())
        throw refusal("does not exist", "Check the name and the folder.");
    if (entry.isDir())
        throw refusal("is a folder", "Choose a file inside it.");
    if (!entry.isFile())
        throw refusal("is not an ordinary file", "Save the data to a file first.");

    m_device = std::make_shared<QFile>(entry.filePath());
    if (!m_device->open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw refusal("cannot be opened: " + m_device->errorString().toStdString(), "Check its permissions.");
    m_size = m_device->size();
    m_modifiedMs = entry.lastModified().toMSecsSinceEpoch();
    if (m_size == 0)
        throw refusal("is empty", "Save or copy it again.");
}

InputFile::InputFile(std::string name, const QByteArray& bytes) : m_path(std::move(name)), m_size(bytes.size()) {
    auto buffer = std::make_shared<QBuffer>();
    buffer->setData(bytes);
    buffer->open(QIODevice::ReadOnly);
    m_device = std::move(buffer);
}

std::string InputFile::nativePath() const {
    return QFile::encodeName(QFileInfo(QString::fromStdString(m_path)).absoluteFilePath()).toStdString();
}

std::string InputFile::name() const {
    return QFileInfo(QString::fromStdString(m_path)).fileName().toStdString();
}

std::string InputFile::extension() const {
    return lowercase(QFileInfo(QString::fromStdString(m_path)).suffix().toStdString());
}

void InputFile::read(Index offset, Index count, void* target) const {
    requireSize(double(offset) + double(count));
    if (!m_device->seek(offset) || m_device->read(static_cast<char*>(target), count) != count)
        throw changed();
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
    const QFileInfo entry(QString::fromStdString(m_path));
    if (!entry.isFile() || entry.size() != m_size || entry.lastModified().toMSecsSinceEpoch() != m_modifiedMs)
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

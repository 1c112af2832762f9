#include "formats/FrameFiles.h"

#include "formats/OutputChecks.h"
#include "settings/Animation.h"

#include <QFileInfo>
#include <fmt/format.h>

#include <filesystem>

namespace fftx {

FrameFiles::FrameFiles(std::string path, Index frames) : m_path(std::move(path)) {
    for (Index frame = 0;; ++frame) {
        const std::string name = numberedPath(m_path, frame);
        const bool exists = QFileInfo::exists(QString::fromStdString(name));
        if (frame >= frames && !exists)
            break;
        (frame < frames ? m_frames : m_surplus).push_back(name);
        if (exists)
            m_earlier.push_back(name);
    }
    checkOutputs(m_frames);
    checkOutputs(m_surplus);
    if (m_earlier.empty())
        return;
    if (!m_waiting.emplace(QFileInfo(QString::fromStdString(m_path)).absolutePath() + "/new-frames-XXXXXX").isValid())
        throw Error(ErrorCode::Output, fmt::format("The frames of \"{}\" cannot be written.", m_path),
                    "Check that the folder is writable and has room.");
}

std::string FrameFiles::pathOf(Index frame) const {
    const std::string& name = m_frames.at(frame);
    return m_waiting ? m_waiting->filePath(QFileInfo(QString::fromStdString(name)).fileName()).toStdString() : name;
}

void FrameFiles::finish() const {
    if (!m_waiting)
        return;
    try {
        for (Index frame = 0; frame < std::ssize(m_frames); ++frame)
            std::filesystem::rename(pathOf(frame), m_frames[frame]);
        for (const std::string& name : m_surplus)
            std::filesystem::remove(name);
    } catch (const std::filesystem::filesystem_error& error) {
        throw Error(
            ErrorCode::Output,
            fmt::format("The earlier frames of \"{}\" were not all replaced: {}.", m_path, error.code().message()),
            "Save the frames under another name.");
    }
}

} // namespace fftx

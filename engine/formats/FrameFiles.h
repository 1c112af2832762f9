#pragma once

#include <fftexplorer/Array.h>

#include <QTemporaryDir>

#include <optional>
#include <string>

namespace fftx {

/// The numbered files of an animation. An earlier one of the same name stays whole until finish() replaces all of it.
class FrameFiles {
public:
    /// Throws if a frame cannot be written, or would replace an input.
    FrameFiles(std::string path, Index frames);

    /// The files that finish() replaces or removes.
    const std::vector<std::string>& earlier() const { return m_earlier; }
    /// Those of them that are numbered past the last new frame.
    const std::vector<std::string>& surplus() const { return m_surplus; }

    /// Where to write a frame.
    std::string pathOf(Index frame) const;
    void finish() const;

private:
    std::string m_path;
    std::vector<std::string> m_frames;
    std::vector<std::string> m_earlier;
    std::vector<std::string> m_surplus;
    /// Holds the new frames meanwhile, if there are earlier ones.
    std::optional<QTemporaryDir> m_waiting;
};

} // namespace fftx

#pragma once

#include "core/Progress.h"

#include <fftexplorer/Array.h>

#include <QImage>

// Animations as one GIF or MP4 file, which the ffmpeg program encodes.
namespace fftx {

inline constexpr int videoFramesPerSecond = 25;

/// Whether it ends in .gif or .mp4.
bool isVideoPath(const std::string& path);
/// Throws ErrorCode::Unsupported if ffmpeg is not installed, so that a caller can refuse before long work.
void requireFfmpeg();

/// Asks for each frame in turn; all are of one size. The file is replaced only once all of it is encoded. It blocks,
/// on the main thread or any QThread, and throws Error.
void saveVideo(const std::string& path, Index frames, const std::function<QImage(Index frame)>& frameAt,
               const Progress& progress);

} // namespace fftx

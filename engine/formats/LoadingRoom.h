#pragma once

#include "formats/Channels.h"
#include "settings/Settings.h"

namespace fftx {

/// The most arrays of the data's size that some work holds at once on FFTW, beside the data itself, as measured.
enum class WorkingCopies { None = 0, Spectrum = 6, Transform = 8, Filter = 12, Window = 14 };

/// What is about to be read from a file.
struct PlannedRead {
    DType dtype = DType::Float32;
    Shape shape;
    int channelAxis = -1;
    ChannelChoice channels;
};

/// Throws ErrorCode::TooLarge, and names what would fit, unless the free memory holds the data and the work on it. The
/// system would answer too much use by killing a process.
void requireRoomToLoad(const PlannedRead& read, const Settings& settings, WorkingCopies copies);

/// Does work on data in memory. If there is no room, the refusal also gives `obstacle`: why it was not streamed.
template <class Work>
auto withObstacleNamed(const std::string& obstacle, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        if (error.code() != ErrorCode::TooLarge || obstacle.empty())
            throw;
        throw Error(error.code(), error.problem() + ' ' + obstacle, error.advice());
    }
}

} // namespace fftx

#pragma once

#include "formats/SourceInfo.h"
#include "live/ByteRing.h"
#include "live/WaveHeader.h"
#include "settings/Settings.h"

namespace fftx {

/// Items that follow each other in a stream, counted from its start.
struct ItemRange {
    Index begin = 0;
    Index end = 0;

    Index count() const { return end - begin; }
};

/// What the bytes of a stream mean. An item is one sample of every channel or, given a shape, one frame.
struct LiveFormat {
    /// What the reader of such a file says, with the settings' calibration. It describes one frame, or a few samples.
    SourceInfo info;
    bool hasFrames = false;
    /// In memory.
    DType dtype = DType::Float32;
    Shape itemShape;

    /// What a sensor's sensitivity multiplies the values by; see applyValueUnits().
    std::vector<double> factors;

    StoredType type;
    Index numberBytes = 0;
    Index itemBytes = 0;
    Index firstByte = 0;
    std::optional<WaveHeader> wave;

    /// Items a second; zero if that is not known.
    double rate() const;
    Index byteOf(Index item) const { return firstByte + item * itemBytes; }
    /// The whole ones, without any tags that follow the samples of a WAV.
    ItemRange itemsIn(const ByteStretch& stretch) const;
};

/// Unset while too little has come to tell. A WAV header outranks a raw type, unless an offset passes over it. `name`
/// counts as that of a file would: its ending may give the type, and the rest a radio's tuning.
std::optional<LiveFormat> liveFormatOf(std::string_view head, const std::string& name, const Settings& settings);

/// These items, along the first axis. Any thread may read it.
std::shared_ptr<Source> liveSamples(const LiveFormat& format, ByteStretch stretch, ItemRange items);
Array liveFrame(const LiveFormat& format, const ByteStretch& stretch, Index item);

} // namespace fftx

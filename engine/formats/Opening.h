#pragma once

#include "formats/FileFormat.h"
#include "settings/Settings.h"

// The first two stages of loading, which inspectSource() shares with the Loader.
namespace fftx {

bool asksForDouble(const Settings& settings);

/// What opening depends on.
struct OpeningKey {
    SourceSettings source;
    std::vector<int> generatedAxes;

    explicit OpeningKey(const Settings& settings);
    bool operator==(const OpeningKey&) const = default;
};

struct OpeningStage {
    OpeningKey key;
    bool isDouble = false;
    std::string name;
    OpenedFile file;
    /// As the reader gave them, before the settings made channels of an axis or converted the values.
    SourceInfo bareInfo;
    std::shared_ptr<Source> bareSource;
    int channelAxis = -1;
    bool isInMemory = false;
    Index modifiedMs = 0;
    Index bytes = 0;

    /// False if that changes nothing.
    bool followTimeAxis(const Settings& settings);
};

struct ReadingStage {
    Block block;
    GapReport gaps;
    Array values;
    /// Single precision overflows in the sums of a transform long before it does in the values.
    bool needsRoomForSums = false;
};

/// Opens the file, or runs the generator.
OpeningStage openSource(const Settings& settings, const Progress& progress);

/// Generated data is never cut down.
std::optional<Excerpt> excerptFor(const OpenedFile& file, const SourceSettings& settings);

ReadingStage readBlock(const OpenedFile& file, const Block& block, const SourceSettings& settings,
                       const Progress& progress);

} // namespace fftx

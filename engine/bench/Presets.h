#pragma once

#include "bench/Results.h"
#include "core/Progress.h"

namespace fftx {

class Loader;

struct PresetInfo {
    std::string title;
    std::string help;
    /// Whether it starts from the user's data and transform. The others take only what the user set explicitly.
    bool followsData = false;
    /// What it sweeps if the request names no lengths or batches; empty where it takes none.
    std::string lengthsHint;
    std::string batchesHint;
    /// The back ends that it compares by default. Empty takes the one in the settings.
    std::vector<Backend> backends;
    bool timesFftw = true;
};

const PresetInfo& presetInfo(Preset preset);

struct SweepRequest {
    Preset preset = Preset::Current;
    Settings settings;
    /// Empty takes the preset's.
    Shape lengths;
    Shape batches;
    std::vector<Backend> backends;
    /// Besides the device in the settings. Preset::Current does this anyway, unless the settings name a device.
    bool onAllDevices = false;
    /// Keeps only the transforms whose label holds this text.
    std::string only;
    bool timesFftw = true;
    /// A case is skipped if the earlier ones show that a single transform would take longer.
    double longestTransformSeconds = 1;
    /// A case is given up after this long, compiling and tuning included.
    double timeoutSeconds = 180;
    /// Of the shapes of Preset::Random.
    std::uint64_t seed = 1;
};

/// Names the settings in the request that its preset takes no notice of.
std::vector<std::string> unusedSettingWarnings(const SweepRequest& request);

/// A shell command that runs the same sweep, on any computer that has the program.
std::string benchCommandLine(const SweepRequest& request);

/// "1000:1100", "64:4096:64", "16:65536:x2", or a list of those and of single numbers. Ranges include their ends.
Shape parseSweepValues(std::string_view text);

/// The twelve cases of Preset::Peers. The first axis of each is its batch.
std::vector<TransformSpec> peerSpecs();

/// A transform to measure, on any device.
struct SweepProblem {
    /// With its label, spec, layout and length.
    BenchRow row;
    Settings settings;
};

struct SweepProblems {
    std::vector<SweepProblem> list;
    Index ownLength = 0;
};

/// Reads the user's data if the preset follows it. Throws ErrorCode::Usage for a request that gives no transforms.
SweepProblems sweepProblems(const SweepRequest& request, Loader& loader, const Progress& progress = {});

} // namespace fftx

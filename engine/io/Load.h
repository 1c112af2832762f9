#pragma once

#include "core/Progress.h"
#include "io/SourceInfo.h"
#include "pipeline/Job.h"
#include "pipeline/Settings.h"

namespace fftx {

struct LoadedSource {
    SourceInfo info;
    Dataset data;
};

/// Reads files and runs generators, and keeps the latest result. Blocks; one thread at a time uses it.
class Loader {
public:
    Loader();
    ~Loader();

    /// The data with channel and calibration applied. Settings that leave the values as they were give the same
    /// Array again, so that later stages stay cached.
    LoadedSource load(const Settings& settings, const Progress& progress = {});
    /// load(), with the rest of the job filled in.
    Job job(const Settings& settings, const Progress& progress = {});
    /// Of the latest load() or job().
    const SourceInfo& latestInfo() const;
    /// Makes the next load() read the file again.
    void forget();

private:
    struct Cache;
    std::unique_ptr<Cache> m_cache;
};

/// Reads no more of a file than it must.
SourceInfo inspectSource(const Settings& settings);

/// For file dialogs: a description, and patterns such as "*.png *.jpg".
struct FileFilter {
    std::string description;
    std::string patterns;
    /// The value for SourceSettings::format.
    std::string name;
};
std::vector<FileFilter> readableFormats();

/// The values for RawSettings::type: "cu8", "cs16", "f32", ...
std::vector<std::string> rawTypeNames();

} // namespace fftx

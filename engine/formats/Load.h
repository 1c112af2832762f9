#pragma once

#include "core/Source.h"
#include "formats/LoadingRoom.h"
#include "formats/SourceInfo.h"
#include "jobs/Job.h"
#include "settings/Settings.h"

namespace fftx {

struct LoadedSource {
    SourceInfo info;
    Dataset data;
};

/// Settings under which a huge file is quick to look at.
struct ViewedSource {
    Settings settings;
    /// Set if the result covers an excerpt that the user did not choose.
    std::optional<Excerpt> automaticExcerpt;
};

/// Reads files and runs generators, and keeps the latest result. Blocks; one thread at a time uses it.
class Loader {
public:
    /// It reads all that the settings name, or refuses if there is no room for that and for `copies` of it.
    explicit Loader(WorkingCopies copies = WorkingCopies::None);
    ~Loader();

    /// The data with channel and calibration applied. Settings that leave the values as they were give the same
    /// Array again, so that later stages stay cached.
    LoadedSource load(const Settings& settings, const Progress& progress = {});
    /// load(), with the rest of the job filled in.
    Job job(const Settings& settings, const Progress& progress = {});
    /// A job whose data is a Source, with channel, calibration, excerpt and slice applied and nothing read. The same
    /// settings give the same Source again. Unset for data that must be in memory: generated data, luma, rows with
    /// gaps or uneven times, and packed archives. Reading it throws NeedsResidentData at a missing value, unless the
    /// remedy is Keep; job() then mends the data.
    std::optional<Job> streamedJob(const Settings& settings, const Progress& progress = {});
    /// Of the latest load(), job() or streamedJob().
    const SourceInfo& latestInfo() const;
    /// For the window alone: the settings with an excerpt named, if the file is huge and they leave its length open.
    ViewedSource forViewing(const Settings& settings, const Progress& progress = {});
    /// Makes the next load() read the file again.
    void forget();

private:
    struct Cache;
    std::unique_ptr<Cache> m_cache;
};

/// The Source of a streamed job, opened afresh. Throws if the file has changed since, other than by growing.
std::shared_ptr<Source> openByIdentity(const SourceIdentity& identity, const Progress& progress = {});

/// Reads no more of a file than it must.
SourceInfo inspectSource(const Settings& settings);

/// For file dialogs: a description, and patterns such as "*.png *.jpg".
struct FileFilter {
    std::string description;
    std::string patterns;
    /// The value for SourceSettings::format; empty for gzip, which is none.
    std::string name;
};
std::vector<FileFilter> readableFormats();

/// The values for RawSettings::type: "cu8", "cs16", "f32", ...
std::vector<std::string> rawTypeNames();

} // namespace fftx

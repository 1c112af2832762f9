#pragma once

#include "documents/DataCharacter.h"
#include "formats/AmbiguousFile.h"
#include "formats/Recording.h"
#include "pipeline/Reports.h"

namespace fftx {

/// What is known about the newest settings before they have run. Whatever failed, or is yet to come, is unset.
struct Draft {
    /// The file that it is about; empty for generated data.
    std::string path;
    std::optional<SourceInfo> info;
    /// What the file could mean, if that is why it was not read.
    std::vector<Reading> readings;
    /// As in ViewedSource.
    std::optional<Excerpt> automaticExcerpt;
    /// Set if the data is too long to keep. The job then reads it in ranges.
    std::optional<Recording> recording;
    std::optional<Job> job;
    std::optional<ResolvedJob> resolved;
    std::optional<RouteReport> route;
    /// modificationTimeMs() of the file when it was read.
    Index modifiedMs = 0;
    /// Counts the changes of the settings, from 1.
    std::uint64_t request = 0;
};

/// Reads or generates the data of the window's settings, and keeps the latest. One thread at a time uses it.
class DraftReader {
public:
    /// Fills in `draft` as far as it gets, and throws what stops it. `settings` become those that repeat the reading.
    void read(Settings& settings, bool mustReread, Draft& draft, const Progress& progress);
    /// Reads no more than it takes to tell, and keeps that for read(). `draft` only says why it throws.
    DataCharacter examine(const Settings& settings, bool mustReread, Draft& draft, const Progress& progress);

private:
    /// Runs `reading` on the file of these settings, and notes in `draft` what helps with its failure.
    void attempt(const Settings& settings, bool mustReread, Draft& draft, const std::function<void()>& reading);

    Loader m_loader{WorkingCopies::Window};
    /// The file that the loader holds, and its time when it was first read.
    std::string m_path;
    Index m_modifiedMs = 0;
};

} // namespace fftx

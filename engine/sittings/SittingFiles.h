#pragma once

#include "bench/Results.h"
#include "documents/Project.h"

#include <QLockFile>
#include <QStringList>

// The list of recent sittings on disk. Everything here blocks and throws Error, so it is for a lane.
namespace fftx {

/// All that a window could lose.
struct Sitting {
    Project project;
    QString page;
    /// The texts of both code editors, if either differs from the settings.
    QStringList unappliedCode;
    /// Null if there are none.
    std::shared_ptr<const std::vector<BenchResults>> benchmarks;
    /// Results that a newer sweep replaced. Bringing them back changes nothing else.
    bool isOnlyBenchmarks = false;

    bool operator==(const Sitting&) const = default;
};

/// One line of the list.
struct SittingSummary {
    QString id;
    /// Zero if it is not known.
    qint64 savedMs = 0;
    QString subject;
    /// "mask", "pin", ...; "settings" if it has nothing else.
    QStringList contents;
    /// Its window ended without closing. Only the first listing after that says so.
    bool wasInterrupted = false;

    bool operator==(const SittingSummary&) const = default;
};

/// What a change of data drops, and a few clicks would not bring back.
bool hasMask(const Settings& settings);
bool hasOwnSignal(const Settings& settings);

QString sittingsFolder();

/// Writes one entry again and again. Its lock keeps the entry out of every list until the writer, or its process, ends.
class SittingWriter {
public:
    SittingWriter();
    explicit SittingWriter(const QString& id);

    /// The pinned results have a file of their own, which is written only when they change.
    void write(const Sitting& sitting, qint64 savedMs);

private:
    using WeakResult = std::weak_ptr<const PinnedResult>;

    QString m_id;
    QLockFile m_lock;
    /// One for each pin, unset where it had no result.
    std::optional<std::vector<std::optional<WeakResult>>> m_writtenPins;
};

Sitting readSitting(const QString& id);
/// The newest first. Deletes those of which every kind of content has enough newer entries.
std::vector<SittingSummary> listSittings();

/// Version 1 kept one project in the preferences, and those of crashed windows in a folder. Both join the list.
void adoptPreviousWork(const QString& projectText);
/// Returns the new entries' ids.
QStringList adoptRecoveryFiles();

} // namespace fftx

#pragma once

#include "bench/Presets.h"
#include "state/Workspace.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace fftx {

/// The results of every preset, local and opened, and the sweep that is running. It has a worker of its own, so that
/// a crash in a sweep costs the picture nothing.
class BenchSession : public QObject {
    Q_OBJECT

public:
    explicit BenchSession(Workspace& workspace);

    /// Its first row replaces the preset's local results.
    void start(const SweepRequest& request);
    void stop() { m_lane.stop(); }
    bool isRunning() const { return m_hold != nullptr; }
    /// Unset until the first row, as the earlier results stand till then.
    std::optional<Preset> runningPreset() const {
        return isRunning() && m_done > 0 ? std::optional(m_header.preset) : std::nullopt;
    }

    /// Of the running sweep. The total is zero until it is known.
    Index casesDone() const { return m_done; }
    Index casesInAll() const { return m_header.plannedRows; }
    QString activity() const;

    /// The local run first, if there is one.
    const std::vector<BenchResults>& runs(Preset preset) { return m_runs[preset]; }
    bool hasLocalRun(Preset preset);
    /// Reads a JSON export off the GUI thread. It replaces one of the same name.
    void open(const QString& path);
    /// Sets the local run aside, like an opened one, so that the next appears beside it.
    void keepLocalRun(Preset preset);
    void closeOthers(Preset preset);

    /// Those of every preset: null if there are none, and the same object until they change.
    std::shared_ptr<const std::vector<BenchResults>> allRuns();
    /// Brings such runs back, beside any that are here.
    void addRuns(const std::vector<BenchResults>& added);

signals:
    /// These results are about to go.
    void dropping(const std::vector<fftx::BenchResults>& runs);
    /// Only a row at the end of the local run.
    void rowAdded(fftx::Preset preset);
    void runsChanged(fftx::Preset preset);
    void opened(fftx::Preset preset);
    void progressed();

private:
    void drop(Preset preset, bool isLocal);
    void addRow(const BenchRow& row);
    void finish(const std::optional<Error>& failure);

    Workspace& m_workspace;
    std::map<Preset, std::vector<BenchResults>> m_runs;
    std::shared_ptr<const std::vector<BenchResults>> m_allRuns;
    int m_keptCount = 0;

    BenchResults m_header;
    Index m_done = 0;
    QString m_case;
    std::optional<QDeadlineTimer> m_end;
    QTimer m_tick;
    /// Set while a sweep runs.
    std::shared_ptr<void> m_hold;
    WorkerLane m_lane;
};

} // namespace fftx

#include "pages/bench/BenchSession.h"

#include "bench/Forecast.h"
#include "bench/ResultsFile.h"
#include "bench/Sweep.h"
#include "controls/PlainText.h"

namespace fftx {

BenchSession::BenchSession(Workspace& workspace) : m_workspace(workspace) {
    m_tick.setInterval(1000);
    connect(&m_tick, &QTimer::timeout, this, &BenchSession::progressed);
    connect(&m_lane, &Lane::activityChanged, this, &BenchSession::progressed);
    for (const auto change : {&BenchSession::rowAdded, &BenchSession::runsChanged})
        connect(this, change, this, [this] { m_allRuns.reset(); });
}

void BenchSession::start(const SweepRequest& request) {
    m_hold = m_workspace.runner().scheduler().holdMeasurements();
    m_header = {};
    m_done = 0;
    m_case = tr("Starting");
    m_end.reset();
    m_tick.start();
    const auto sweep = [this, request](Pipeline& worker, const Lane::Context& context) {
        SweepListener listener;
        listener.onStart = [&](const BenchResults& header) { context.deliver([this, header] { m_header = header; }); };
        listener.onRow = [&](const BenchRow& row) { context.deliver([this, row] { addRow(row); }); };
        listener.onCase = [&](const BenchRow& row, std::optional<double> seconds) {
            context.deliver([this, seconds, text = toQt(row.label + ", " + row.backendName())] {
                m_case = text;
                if (seconds)
                    m_end.emplace(qRound64(*seconds * 1000));
                emit progressed();
            });
        };
        runSweep(worker, request, listener, context.progress);
    };
    m_lane.startOnWorker(sweep, [this](const std::optional<Error>& failure) { finish(failure); });
    emit progressed();
}

QString BenchSession::activity() const {
    QStringList parts{m_case};
    if (m_end)
        parts.prepend(toQt(formatTimeLeft(static_cast<double>(m_end->remainingTime()) / 1000)));
    if (!m_lane.activity().isEmpty())
        parts.append(m_lane.activity());
    return parts.join(" · ");
}

void BenchSession::addRow(const BenchRow& row) {
    const Preset preset = m_header.preset;
    std::vector<BenchResults>& runs = m_runs[preset];
    if (m_done++ == 0) {
        drop(preset, true);
        runs.insert(runs.begin(), m_header);
        emit runsChanged(preset);
    }
    runs.front().rows.push_back(row);
    emit rowAdded(preset);
    emit progressed();
}

void BenchSession::finish(const std::optional<Error>& failure) {
    m_hold.reset();
    m_tick.stop();
    m_lane.releaseWorker();
    if (failure && failure->code() != ErrorCode::Cancelled)
        m_workspace.report(*failure);
    emit progressed();
}

bool BenchSession::hasLocalRun(Preset preset) {
    return !m_runs[preset].empty() && m_runs[preset].front().origin.empty();
}

void BenchSession::open(const QString& path) {
    const auto loaded = std::make_shared<BenchResults>();
    m_workspace.doFileWork([loaded, path] { *loaded = loadBenchResults(path.toStdString()); },
                           [this, loaded] {
                               std::vector<BenchResults>& runs = m_runs[loaded->preset];
                               std::erase_if(runs, [&](const BenchResults& run) {
                                   return run.origin == loaded->origin && run.started == loaded->started;
                               });
                               // Servers tend to give their results one name.
                               if (std::ranges::count(runs, loaded->origin, &BenchResults::origin) > 0)
                                   loaded->origin += " of " + loaded->started;
                               runs.push_back(*loaded);
                               emit runsChanged(loaded->preset);
                               emit opened(loaded->preset);
                           });
}

void BenchSession::keepLocalRun(Preset preset) {
    if (isRunning() || !hasLocalRun(preset))
        return;
    std::vector<BenchResults>& runs = m_runs[preset];
    std::string name;
    // Kept runs may have come back from another sitting.
    while (name.empty() || std::ranges::count(runs, name, &BenchResults::origin) > 0)
        name = tr("kept run %1").arg(++m_keptCount).toStdString();
    runs.front().origin = name;
    emit runsChanged(preset);
}

void BenchSession::closeOthers(Preset preset) {
    drop(preset, false);
    emit runsChanged(preset);
}

void BenchSession::drop(Preset preset, bool isLocal) {
    const auto goes = [isLocal](const BenchResults& run) { return run.origin.empty() == isLocal; };
    std::vector<BenchResults> going;
    std::ranges::copy_if(m_runs[preset], std::back_inserter(going), goes);
    if (!going.empty())
        emit dropping(going);
    std::erase_if(m_runs[preset], goes);
}

std::shared_ptr<const std::vector<BenchResults>> BenchSession::allRuns() {
    if (!m_allRuns) {
        std::vector<BenchResults> all;
        for (const auto& [preset, runs] : m_runs)
            all.insert(all.end(), runs.begin(), runs.end());
        m_allRuns = std::make_shared<std::vector<BenchResults>>(std::move(all));
    }
    return m_allRuns->empty() ? nullptr : m_allRuns;
}

void BenchSession::addRuns(const std::vector<BenchResults>& added) {
    for (BenchResults run : added) {
        const Preset preset = run.preset;
        std::vector<BenchResults>& runs = m_runs[preset];
        const auto isSame = [&](const BenchResults& other) {
            return other.started == run.started && std::ranges::equal(other.rows, run.rows, [](auto& a, auto& b) {
                       return a.label == b.label && (!a.isOk() || a.milliseconds() == b.milliseconds());
                   });
        };
        if (std::ranges::any_of(runs, isSame))
            continue;
        if (std::ranges::count(runs, run.origin, &BenchResults::origin) > 0)
            run.origin = (run.origin.empty() ? "run" : run.origin) + " of " + run.started;
        runs.insert(run.origin.empty() ? runs.begin() : runs.end(), run);
        emit runsChanged(preset);
        emit opened(preset);
    }
}

} // namespace fftx

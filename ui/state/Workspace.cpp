#include "state/Workspace.h"

#include "state/Edits.h"

namespace fftx {

Workspace::Workspace(const Settings& initial) : m_store(initial) {
    connect(&m_store, &SettingsStore::changed, this, [this] {
        m_notices.clear(Topic::Action);
        start();
        emit refreshed();
    });
    connect(&m_runner, &JobRunner::draftChanged, this, &Workspace::refreshed);
    connect(&m_runner, &JobRunner::inventoryChanged, this, &Workspace::refreshed);
    connect(&m_runner, &JobRunner::statusChanged, this, &Workspace::followRunner);
}

void Workspace::start() {
    m_isStarted = true;
    m_runner.submit(settings());
}

void Workspace::edit(const QString& label, const SettingsStore::Edit& change) {
    attempt([&] { m_store.edit(label, change); });
}

void Workspace::adjust(const QString& label, const SettingsStore::Edit& change) {
    attempt([&] { m_store.adjust(label, change); });
}

bool Workspace::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const Error& error) {
        report(error);
        return false;
    }
}

void Workspace::report(const Error& error) {
    if (error.code() != ErrorCode::Cancelled)
        m_notices.post(Topic::Action, {Severity::Error, QString::fromUtf8(error.what())});
}

void Workspace::doFileWork(std::function<void()> work, std::function<void()> then) {
    m_files.start([work = std::move(work)](const Lane::Context&) { work(); },
                  [this, then = std::move(then)](const std::optional<Error>& failure) {
                      if (failure)
                          report(*failure);
                      else if (then)
                          attempt(then);
                  });
}

void Workspace::setPinned(bool isPinned) {
    m_wantsPin = isPinned;
    m_pinned.reset();
    emit pinnedChanged();
    followRunner();
}

void Workspace::followRunner() {
    const Outcome& shown = outcome();
    if (shown.exists() && !shown.isPreview && !m_runner.failure())
        m_lastGood = shown.settings;

    // A result that was pinned early still gets the measurements that follow it.
    if (m_wantsPin && !shown.result.output.isNull() && (!m_pinned || m_pinned->request == shown.request)) {
        const bool isNew = !m_pinned || !m_pinned->result.output.isSameView(shown.result.output);
        m_pinned = shown;
        if (isNew)
            emit pinnedChanged();
    }

    if (const auto& failure = m_runner.failure())
        postFailure(*failure);
    else
        m_notices.clear(Topic::Run);
    postWarnings();
}

void Workspace::postFailure(const Error& error) {
    Notice notice{Severity::Error, QString::fromUtf8(error.what())};
    const ErrorCode code = error.code();
    if (code == ErrorCode::Crashed || code == ErrorCode::Device || code == ErrorCode::BadData)
        notice.remedies.push_back({tr("Try again"), [this] { m_runner.retry(); }});

    // The view may have changed since, without a run.
    std::optional<Settings> good = m_lastGood;
    if (!good && outcome().exists())
        good = outcome().settings;
    if (good && good->source.path == settings().source.path)
        std::tie(good->view, good->filter) = std::tie(settings().view, settings().filter);
    if (good && *good != settings()) {
        notice.remedies.push_back(
            {tr("Go back"), [this, good] { edit(tr("Go back"), [&](Settings& settings) { settings = *good; }); }});
    }
    m_notices.post(Topic::Run, notice);
}

void Workspace::postWarnings() {
    QStringList warnings;
    for (const std::string& warning : outcome().warnings)
        warnings.append(QString::fromStdString(warning));
    // Warnings about another file would pass for warnings about the one that was just opened.
    if (warnings.isEmpty() || outcome().settings.source.path != settings().source.path) {
        m_notices.clear(Topic::Data);
        return;
    }

    const bool isMended = outcome().settings.source.gaps != GapRemedy::Keep;
    Notice notice{isMended ? Severity::Note : Severity::Warning, warnings.join('\n')};
    if (const auto& info = draft().info; info && !isMended) {
        for (const GapRemedy remedy : info->gaps.remedies) {
            const QString title = gapRemedyTitle(remedy);
            notice.remedies.push_back({title, [this, title, remedy] {
                                           edit(title, [remedy](Settings& settings) { settings.source.gaps = remedy; });
                                       }});
        }
    }
    m_notices.post(Topic::Data, notice);
}

} // namespace fftx

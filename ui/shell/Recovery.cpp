#include "shell/Recovery.h"

#include "controls/PlainText.h"
#include "state/Edits.h"

#include <QDateTime>
#include <QDir>
#include <QLocale>
#include <QLockFile>
#include <QStandardPaths>
#include <QUuid>

namespace fftx {
namespace {

constexpr int recoveryDelayMs = 1000;

} // namespace

struct Recovery::LockedFile {
    explicit LockedFile(const QString& filePath) : path(filePath), lock(filePath + ".lock") {
        // A lock goes stale when its process ends, never by age.
        lock.setStaleLockTime(0);
    }

    bool claim() { return lock.isLocked() || lock.tryLock(); }
    void remove() {
        QFile::remove(path);
        lock.unlock();
    }

    QString path;
    QLockFile lock;
    /// Of lost work.
    Project project;
    QDateTime savedAt;
};

Recovery::Recovery(Workspace& workspace, Documents& documents)
    : m_workspace(workspace), m_documents(documents),
      m_own(std::make_shared<LockedFile>(folder() + '/' + QUuid::createUuid().toString(QUuid::Id128) +
                                         projectEnding.data())) {
    m_delay.setSingleShot(true);
    m_delay.setInterval(recoveryDelayMs);
    connect(&m_delay, &QTimer::timeout, this, &Recovery::save);
    const auto saveSoon = [this] {
        // Not restarted, or a long drag would never be saved.
        if (!m_delay.isActive())
            m_delay.start();
    };
    connect(&workspace.store(), &SettingsStore::changed, this, saveSoon);
    connect(&workspace.store().history(), &QUndoStack::cleanChanged, this, saveSoon);
    connect(&workspace.pin(), &Pin::changed, this, saveSoon);
    lookForLostWork();
}

Recovery::~Recovery() {
    m_lane.start([own = m_own](const Lane::Context&) { own->remove(); }, {});
}

QString Recovery::folder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recovery";
}

void Recovery::save() {
    const auto write = [own = m_own, project = m_documents.currentProject(),
                        isSaved = m_workspace.store().history().isClean()](const Lane::Context&) {
        if (isSaved) {
            own->remove();
            return;
        }
        QDir().mkpath(QFileInfo(own->path).path());
        own->claim();
        saveProject(own->path.toStdString(), project);
    };
    m_lane.start(write, [this](const std::optional<Error>& failure) {
        if (failure && !std::exchange(m_hasWarned, true))
            m_workspace.notices().post(
                Topic::Recovery,
                {Severity::Warning, tr("Unsaved work would not survive a crash. %1").arg(toQt(failure->what()))});
    });
}

void Recovery::lookForLostWork() {
    const auto search = [this, folder = folder(), own = m_own->path](const Lane::Context& context) {
        for (const QFileInfo& file :
             QDir(folder).entryInfoList({QString("*") + projectEnding.data()}, QDir::Files, QDir::Time)) {
            const auto lost = std::make_shared<LockedFile>(file.filePath());
            if (lost->path == own || !lost->claim())
                continue;
            try {
                lost->project = readProject(lost->path.toStdString()).value_or(Project());
            } catch (const Error&) {
                // It stays where it is: a newer version may have written it.
                continue;
            }
            lost->savedAt = file.lastModified();
            context.deliver([this, lost] { offer(lost); });
            return;
        }
    };
    m_lane.start(search, {});
}

void Recovery::offer(const std::shared_ptr<LockedFile>& lost) {
    // The file goes only on an answer. Dismissing the notice leaves it for the next start.
    const auto answer = [this, lost](bool restores) {
        m_workspace.notices().clear(Topic::Recovery);
        if (restores)
            m_documents.restore(lost->project);
        m_lane.start([lost](const Lane::Context&) { lost->remove(); }, {});
        lookForLostWork();
    };
    const QString text =
        tr("FFT Explorer ended unexpectedly, with unsaved work on “%1” from %2.")
            .arg(fileStem(lost->project.settings), QLocale().toString(lost->savedAt, QLocale::ShortFormat));
    m_workspace.notices().post(
        Topic::Recovery, {Severity::Note, text, {{tr("Restore"), [answer] { answer(true); }}, {tr("Discard"), [answer] {
                                                                                                   answer(false);
                                                                                               }}}});
}

} // namespace fftx

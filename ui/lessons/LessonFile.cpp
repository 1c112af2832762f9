#include "lessons/LessonFile.h"

#include "controls/Dialogs.h"
#include "controls/PlainText.h"
#include "documents/LessonData.h"
#include "formats/Paths.h"

#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>

#include <algorithm>

namespace fftx {
namespace {

/// A text editor saves in several steps.
constexpr std::chrono::milliseconds lessonSettlingTime{300};

QString suggestedLessonName(const std::string& title) {
    static const QRegularExpression unfit(R"([^\p{L}\p{N}]+)");
    constexpr int longest = 60;
    const QString words = toQt(title).left(longest).toLower().split(unfit, Qt::SkipEmptyParts).join('-');
    return (words.isEmpty() ? "lesson" : words) + lessonEnding.data();
}

} // namespace

LessonFile::LessonFile(Workspace& workspace, LessonPlayer& player, QWidget& window)
    : m_workspace(workspace), m_player(player), m_window(window), m_settling(lessonSettlingTime, [this] {
          watch();
          if (m_workspace.preferences().value("reload", true).toBool() && QFileInfo::exists(m_player.path()))
              reload(false);
      }) {
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, [this] { m_settling.start(); });
    // A file that was removed or replaced has dropped out of the watcher, and only its folder tells of its return.
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (m_watcher.files().isEmpty())
            m_settling.start();
    });
}

void LessonFile::startAfresh(bool isKept) {
    ++m_generation;
    m_onDisk = m_kept = isKept ? m_player.lesson() : Lesson();
    m_hasComplained = false;
    m_settling.stop();
    watch();
}

void LessonFile::watch() {
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    if (m_player.path().isEmpty())
        return;
    for (const QString& path : {m_player.path(), QFileInfo(m_player.path()).absolutePath()}) {
        if (QFileInfo::exists(path))
            m_watcher.addPath(path);
    }
}

void LessonFile::doWork(std::function<void()> work, const Then& then) {
    m_workspace.doFileWork(std::move(work), [this, then, generation = m_generation] {
        if (generation == m_generation)
            then();
    });
}

void LessonFile::reload(bool displacesEdits) {
    const auto read = std::make_shared<Lesson>();
    const auto problem = std::make_shared<QString>();
    const auto work = [read, problem, path = pathFromText(m_player.path())] {
        try {
            *read = readLesson(path);
        } catch (const Error& error) {
            *problem = QString::fromUtf8(error.what());
        }
    };
    doWork(work, [=, this, path = m_player.path()] {
        if (path != m_player.path())
            return;
        Notices& notices = m_workspace.notices();
        if (std::exchange(m_hasComplained, false))
            notices.clear(Topic::Action);
        if (!problem->isEmpty()) {
            m_hasComplained = true;
            notices.post(Topic::Action,
                         {Severity::Warning,
                          tr("The lesson's file has changed, but the lesson stays as it was. %1").arg(*problem)});
        } else if (*read == m_onDisk) {
            return;
        } else if (isModified() && !displacesEdits) {
            m_hasComplained = true;
            const Remedy load{tr("Load the File"), [this, generation = m_generation] {
                                  if (generation == m_generation)
                                      reload(true);
                              }};
            notices.post(Topic::Action,
                         {Severity::Warning,
                          tr("Another program has changed the lesson's file. Your unsaved edits are still here."),
                          {load}});
        } else {
            m_onDisk = m_kept = *read;
            emit superseded(*read, tr("Reload"));
            notices.announce(tr("Reloaded %1").arg(QFileInfo(path).fileName()));
        }
    });
}

void LessonFile::save(const Then& then) {
    m_player.path().isEmpty() ? saveAs(then) : saveWithData(m_player.path(), then);
}

void LessonFile::saveAs(const Then& then) {
    const QString suggestion =
        m_player.path().isEmpty() ? suggestedLessonName(m_player.lesson().title) : m_player.path();
    askForFile(&m_window, m_workspace.preferences(),
               {tr("Save lesson"), {tr("Lessons (*%1)").arg(lessonEnding.data())}, suggestion},
               [this, then, generation = m_generation](const QString& path) {
                   if (generation != m_generation)
                       return;
                   // Under any other name it would be opened as data.
                   if (hasLessonEnding(path.toStdString()))
                       saveWithData(path, then);
                   else if (const QString whole = path + lessonEnding.data(); !QFileInfo::exists(whole))
                       saveWithData(whole, then);
                   else
                       ask("lesson-exists", tr("%1 exists already.").arg(QFileInfo(whole).fileName()),
                           {{tr("Save As…"), [=, this] { saveAs(then); }},
                            {tr("Replace It"), [=, this] { saveWithData(whole, then); }}});
               });
}

void LessonFile::saveWithData(const QString& path, const Then& then) {
    // Of another file, the dialog has asked whether to replace it.
    const bool isOtherFile = path != m_player.path();
    std::vector<std::string> outside = filesOutsideLesson(m_player.lesson(), pathFromText(path));
    if (!isOtherFile) {
        const std::vector<std::string> agreed = filesOutsideLesson(m_onDisk, pathFromText(path));
        std::erase_if(outside, [&](const std::string& file) { return std::ranges::count(agreed, file) > 0; });
    }
    const Then proceed = [=, this] { write(path, isOtherFile, then); };
    if (outside.empty())
        return proceed();

    const Then copy = [=, this] {
        const auto copies = std::make_shared<std::map<std::string, std::string>>();
        doWork([=] { *copies = copyBesideLesson(outside, pathFromText(path)); },
               [=, this] {
                   Lesson moved = m_player.lesson();
                   visitLessonPaths(
                       moved, [&](std::string& file) { file = copies->contains(file) ? copies->at(file) : file; });
                   emit superseded(moved, tr("Copy the data"));
                   proceed();
               });
    };
    QStringList names;
    for (const std::string& file : outside)
        names << QFileInfo(pathToText(file)).fileName();
    ask("lesson-data",
        tr("The lesson uses data from outside its folder: %1.\n\nWith a copy beside it, the folder opens on any "
           "computer. Without one, the lesson names the folders that lead to the data.")
            .arg(names.join(", ")),
        {{tr("Copy the Data"), copy}, {tr("Leave It There"), proceed}});
}

void LessonFile::write(const QString& path, bool overwrites, const Then& then) {
    const auto stored = std::make_shared<std::optional<Lesson>>();
    const auto work = [=, lesson = m_player.lesson(), known = m_onDisk, file = pathFromText(path)] {
        try {
            if (!overwrites && QFileInfo::exists(path) && readLesson(file) != known)
                return;
        } catch (const Error&) {
            return; // Someone's unfinished edit.
        }
        *stored = saveLesson(file, lesson);
    };
    doWork(work, [=, this, lesson = m_player.lesson(), known = m_onDisk] {
        // What was found may be an earlier save of this window's.
        if (!*stored && known != m_onDisk)
            return write(path, false, then);
        if (!*stored)
            return ask("lesson-conflict",
                       tr("Another program has changed %1 since it was opened here.").arg(QFileInfo(path).fileName()),
                       {{tr("Save As…"), [=, this] { saveAs(then); }},
                        {tr("Replace It"), [=, this] { write(path, true, then); }}});
        m_kept = lesson;
        m_onDisk = **stored;
        m_player.setPath(path);
        watch();
        if (std::exchange(m_hasComplained, false))
            m_workspace.notices().clear(Topic::Action);
        m_workspace.notices().announce(tr("Saved %1").arg(QFileInfo(path).fileName()));
        emit settled();
        // It may have been edited while it was written.
        if (then)
            isModified() ? save(then) : then();
    });
}

void LessonFile::settle(const Then& then) {
    if (!isModified())
        return then();
    ask("lesson-unsaved", tr("The lesson “%1” has unsaved changes.").arg(toQt(m_player.lesson().title)),
        {{tr("Save"), [=, this] { save(then); }}, {tr("Discard"), [=, this] {
                                                       m_kept = m_player.lesson();
                                                       emit settled();
                                                       then();
                                                   }}});
}

void LessonFile::ask(const char* name, const QString& text, const std::vector<Remedy>& answers) {
    auto* box = new QMessageBox(QMessageBox::Question, tr("Lesson"), text, QMessageBox::Cancel, &m_window);
    box->setObjectName(name);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    for (const Remedy& answer : answers) {
        const bool isFirst = &answer == &answers.front();
        QPushButton* button =
            box->addButton(answer.label, isFirst ? QMessageBox::AcceptRole : QMessageBox::DestructiveRole);
        if (isFirst)
            box->setDefaultButton(button);
        connect(box, &QDialog::finished, this, [=, this, generation = m_generation] {
            if (box->clickedButton() == button && generation == m_generation)
                answer.apply();
        });
    }
    box->open();
}

} // namespace fftx

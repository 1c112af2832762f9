#include "compare/OverlayFiles.h"

#include "controls/PlainText.h"
#include "documents/Lesson.h"
#include "documents/Project.h"
#include "formats/Paths.h"

#include <QFileDialog>
#include <QMimeData>
#include <QUrl>

#include <algorithm>

namespace fftx {

QStringList dataFilters(const QString& title, const QString& moreEndings) {
    QStringList filters;
    QString everything = moreEndings;
    for (const FileFilter& format : readableFormats()) {
        filters.append(QString("%1 (%2)").arg(toQt(format.description), toQt(format.patterns)));
        everything += ' ' + toQt(format.patterns);
    }
    filters.prepend(QString("%1 (%2)").arg(title, everything.trimmed()));
    return filters << QObject::tr("All files (*)");
}

void askForFiles(QWidget* parent, Preferences& preferences, const QString& title, const QStringList& filters,
                 std::function<void(const QStringList& paths)> onChosen) {
    auto* dialog = new QFileDialog(parent, title, preferences.value("folder").toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(filters);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent,
                     [&preferences, onChosen = std::move(onChosen)](const QStringList& paths) {
                         if (paths.isEmpty())
                             return;
                         preferences.setValue("folder", QFileInfo(paths.front()).absolutePath());
                         onChosen(paths);
                     });
    dialog->open();
}

QStringList localFilesIn(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths << pathToText(QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1()).toStdString());
    }
    return paths;
}

void overlayFiles(Workspace& workspace, const QStringList& paths) {
    std::vector<std::string> data;
    for (const QString& text : paths) {
        const std::string path = pathFromText(text);
        if (hasProjectEnding(path) || hasLessonEnding(path))
            workspace.report(Error(ErrorCode::Usage,
                                   "'" + QFileInfo(text).fileName().toStdString() + "' holds no data to overlay.",
                                   "Open it by itself."));
        else
            data.push_back(path);
    }
    workspace.pin().addFiles(data);
}

void askToOverlayFiles(Workspace& workspace, QWidget* window) {
    askForFiles(window, workspace.preferences(), QObject::tr("Add files to compare"), dataFilters(QObject::tr("Data")),
                [&workspace](const QStringList& paths) { overlayFiles(workspace, paths); });
}

std::vector<std::string> withReadableFirst(std::vector<std::string> paths, const SourceSettings& reading) {
    const auto isReadable = [&](const std::string& path) {
        Settings settings{reading};
        settings.source.path = path;
        try {
            if (!hasProjectEnding(path) && !hasLessonEnding(path))
                inspectSource(settings);
        } catch (const AmbiguousFile&) {
            return true; // The user's answer then serves all of them.
        } catch (const Error&) {
            return false;
        }
        return true;
    };
    if (const auto first = std::ranges::find_if(paths, isReadable); first != paths.end())
        std::rotate(paths.begin(), first, first + 1);
    return paths;
}

} // namespace fftx

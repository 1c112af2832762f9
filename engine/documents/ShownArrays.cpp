#include "documents/ShownArrays.h"

#include "documents/Document.h"
#include "formats/Paths.h"
#include "settings/SettingFields.h"

#include <QDir>

namespace fftx {

Project withShownArraysKept(Project project, const std::string& filePath) {
    const QDir shown(pathToText(userDataFolder("shown")));
    const QFileInfo file(pathToText(absolutePathOf(filePath)));
    const QDir kept(file.dir().filePath(file.completeBaseName() + "-data"));
    std::vector<std::string*> paths = pathsIn(project.settings);
    for (Pin& pin : project.pins)
        std::ranges::copy(pathsIn(pin.settings), std::back_inserter(paths));
    for (std::string* path : paths) {
        const QString source = pathToText(absolutePathOf(*path));
        const QString below = shown.relativeFilePath(source);
        if (below.startsWith("../") || below.count('/') != 1)
            continue;
        const QFileInfo copy(kept.filePath(below));
        // Each array has a folder of its own and never changes, so an earlier copy still holds.
        if (!copy.exists()) {
            if (!QFile::exists(source))
                continue;
            if (!kept.mkpath(copy.path()) || !QFile::copy(source, copy.filePath()))
                throw Error(ErrorCode::Output,
                            "The project was not saved, as its data could not be copied to " +
                                pathFromText(kept.path()) + ".",
                            "Choose a folder with more room, in which you may write.");
        }
        *path = pathFromText(copy.filePath());
    }
    return project;
}

} // namespace fftx

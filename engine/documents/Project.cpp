#include "documents/Project.h"

#include "core/Text.h"
#include "documents/Document.h"
#include "documents/FigureProject.h"
#include "documents/PinnedResult.h"
#include "documents/ProjectMigration.h"
#include "formats/InputFile.h"
#include "formats/Paths.h"
#include "formats/Save.h"
#include "settings/HostName.h"

#include <QDir>
#include <QImageReader>

namespace fftx {
namespace {

constexpr DocumentKind projectKind{"project", projectVersion, "Open its data file instead."};

QDir folderOf(const std::string& filePath) {
    return QFileInfo(pathToText(absolutePathOf(filePath))).dir();
}

DocumentJson settingsJson(Settings settings, const std::string& filePath) {
    settings.device = withoutHost(settings.device);
    for (std::string* path : pathsIn(settings)) {
        const QString absolute = pathToText(absolutePathOf(*path));
        *path = (filePath.empty() ? absolute : folderOf(filePath).relativeFilePath(absolute)).toStdString();
    }
    DocumentJson json = DocumentJson::object();
    for (const auto& [name, text] : settingsToTexts(settings))
        json[name] = text;
    return json;
}

} // namespace

DocumentJson projectJson(const Project& project, const std::string& filePath) {
    DocumentJson json{{"format", projectKind.formatName()},
                      {"version", awaitsMigration(project) ? 1 : projectVersion},
                      {"settings", settingsJson(project.settings, filePath)}};
    if (project.pinned)
        json["pinned"] = settingsJson(*project.pinned, filePath);
    for (const auto& [axis, ends] : project.zoom)
        json["zoom"][axis] = {ends.first, ends.second};
    return json;
}

void writeProject(const Project& project, const std::string& filePath,
                  const std::function<void(std::string_view)>& write) {
    constexpr std::string_view end = "\n}";
    const std::string head = documentText(projectJson(project, filePath), 2);
    write(std::string_view(head).substr(0, head.size() - end.size()));
    if (project.pinned && project.pinnedResult) {
        write(",\n  \"pinned_result\": ");
        writePinnedResult(*project.pinnedResult, write);
    }
    write("\n}\n");
}

std::string formatProject(const Project& project, const std::string& filePath) {
    std::string text;
    writeProject(project, filePath, [&](std::string_view piece) { text += piece; });
    return text;
}

void resolvePaths(Settings& settings, const std::string& filePath) {
    const QDir folder = filePath.empty() ? QDir(pathToText(absolutePathOf("."))) : folderOf(filePath);
    for (std::string* path : pathsIn(settings))
        *path = pathFromText(QDir::cleanPath(folder.absoluteFilePath(QString::fromStdString(*path))));
}

DocumentJson parseProjectJson(std::string_view text) {
    return projectKind.parse(text);
}

Project projectFromJson(DocumentJson& json, const std::string& filePath) {
    Project project{projectKind.parseSettings(json["settings"])};
    resolvePaths(project.settings, filePath);
    if (json.contains("pinned"))
        resolvePaths(project.pinned.emplace(projectKind.parseSettings(json["pinned"])), filePath);
    if (json["version"] == 1)
        migrateFromVersion1(project);
    if (project.pinned && json.contains("pinned_result")) {
        try {
            project.pinnedResult =
                std::make_shared<PinnedResult>(parsePinnedResult(json["pinned_result"], *project.pinned));
        } catch (const std::exception& error) {
            throw projectKind.damaged(std::string("its pinned result cannot be read: ") + error.what());
        }
    }

    for (const auto& entry : json["zoom"].items()) {
        const DocumentJson& ends = entry.value();
        if (!ends.is_array() || ends.size() != 2 || !ends[0].is_number() || !ends[1].is_number() ||
            ends[0].get<double>() >= ends[1].get<double>())
            throw projectKind.damaged("a zoom is not a low and a high number.");
        project.zoom[entry.key()] = {ends[0].get<double>(), ends[1].get<double>()};
    }
    return project;
}

Project parseProject(std::string_view text, const std::string& filePath) {
    DocumentJson json = parseProjectJson(text);
    return projectFromJson(json, filePath);
}

void saveProject(const std::string& path, const Project& project) {
    try {
        projectKind.requireReadableSize(project.pinnedResult ? storedBytes(*project.pinnedResult) : 0);
    } catch (const Error& error) {
        throw Error(error.code(), "The project was not saved, as its pin is too large to be opened again.",
                    "Pin a slice of the data, or turn the pin off.");
    }
    writeAtomically(path, [&](QIODevice& file) {
        writeProject(project, path, [&](std::string_view text) { file.write(text.data(), std::ssize(text)); });
    });
}

std::optional<Project> readProject(const std::string& path) {
    if (hasProjectEnding(path))
        return parseProject(projectKind.readText(path), path);
    std::optional<InputFile> file;
    try {
        file.emplace(path);
    } catch (const Error&) {
        return std::nullopt; // Whoever reads it as data reports why it cannot be read.
    }
    if (!file->device().peek(4).startsWith("\x89PNG"))
        return std::nullopt;
    QImageReader reader(&file->device(), "png");
    const QString keyword = QString::fromUtf8(projectPngKeyword.data());
    // The reader's own text() would collapse runs of spaces, in a path or in code.
    const QString text = reader.textKeys().contains(keyword) ? reader.read().text(keyword) : QString();
    if (text.isEmpty())
        return std::nullopt;
    return parseFigureProject(text.toStdString(), path);
}

bool hasProjectEnding(const std::string& path) {
    return lowercase(path).ends_with(projectEnding);
}

bool pinRunsCode(const Project& project) {
    return project.pinned && !project.pinnedResult && project.pinned->transform.hasCustomCode();
}

} // namespace fftx

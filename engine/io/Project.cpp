#include "io/Project.h"

#include "core/Text.h"
#include "io/Document.h"
#include "io/Save.h"

#include <QDir>
#include <QImageReader>

namespace fftx {
namespace {

constexpr DocumentKind projectKind{"project", projectVersion, "Open its data file instead."};

QString folderOf(const std::string& filePath) {
    return QFileInfo(QString::fromStdString(filePath)).absolutePath();
}

void mapProjectPaths(Settings& settings, const std::function<QString(const QString&)>& map) {
    for (std::string* path : pathsIn(settings))
        *path = map(QString::fromStdString(*path)).toStdString();
}

DocumentJson settingsJson(Settings settings, const std::string& filePath) {
    mapProjectPaths(settings, [&](const QString& path) {
        const QString absolute = QFileInfo(path).absoluteFilePath();
        return filePath.empty() ? absolute : QDir(folderOf(filePath)).relativeFilePath(absolute);
    });
    DocumentJson json = DocumentJson::object();
    for (const auto& [name, text] : settingsToTexts(settings))
        json[name] = text;
    return json;
}

} // namespace

std::string formatProject(const Project& project, const std::string& filePath) {
    DocumentJson json{{"format", projectKind.formatName()},
                      {"version", projectVersion},
                      {"settings", settingsJson(project.settings, filePath)}};
    if (project.pinned)
        json["pinned"] = settingsJson(*project.pinned, filePath);
    for (const auto& [axis, ends] : project.zoom)
        json["zoom"][axis] = {ends.first, ends.second};
    return json.dump(2, ' ', true, DocumentJson::error_handler_t::replace) + '\n';
}

void resolvePaths(Settings& settings, const std::string& filePath) {
    mapProjectPaths(settings, [&](const QString& path) {
        return QDir::cleanPath(QDir(folderOf(filePath)).absoluteFilePath(path));
    });
}

Project parseProject(std::string_view text, const std::string& filePath) {
    DocumentJson json = projectKind.parse(text);
    Project project{projectKind.parseSettings(json["settings"])};
    resolvePaths(project.settings, filePath);
    if (json.contains("pinned"))
        resolvePaths(project.pinned.emplace(projectKind.parseSettings(json["pinned"])), filePath);

    for (const auto& entry : json["zoom"].items()) {
        const DocumentJson& ends = entry.value();
        if (!ends.is_array() || ends.size() != 2 || !ends[0].is_number() || !ends[1].is_number() ||
            ends[0].get<double>() >= ends[1].get<double>())
            throw projectKind.damaged("a zoom is not a low and a high number.");
        project.zoom[entry.key()] = {ends[0].get<double>(), ends[1].get<double>()};
    }
    return project;
}

void saveProject(const std::string& path, const Project& project) {
    const std::string text = formatProject(project, path);
    if (std::ssize(text) > DocumentKind::largestBytes)
        throw Error(ErrorCode::TooLarge, "The project is too large to be opened again, so it was not saved.",
                    "Undo some of the brush strokes, or shorten the custom code.");
    writeAtomically(path, [&](QIODevice& file) { file.write(text.data(), std::ssize(text)); });
}

std::optional<Project> readProject(const std::string& path) {
    if (hasProjectEnding(path))
        return parseProject(projectKind.readText(path), path);
    QFile file(QString::fromStdString(path));
    const bool isReadable = QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly);
    if (!isReadable || !file.peek(4).startsWith("\x89PNG"))
        return std::nullopt;
    QImageReader reader(&file, "png");
    const QString keyword = QString::fromUtf8(projectPngKeyword.data());
    // The reader's own text() would collapse runs of spaces, in a path or in code.
    const QString text = reader.textKeys().contains(keyword) ? reader.read().text(keyword) : QString();
    if (text.isEmpty() || text.size() > DocumentKind::largestBytes)
        return std::nullopt;
    return parseProject(text.toStdString(), path);
}

std::vector<std::string*> pathsIn(Settings& settings) {
    std::vector<std::string*> paths{&settings.source.path, &settings.userDataPath, &settings.filter.phasePath};
    if (settings.filter.kernel)
        paths.push_back(&settings.filter.kernel->path);
    std::erase_if(paths, [](const std::string* path) { return path->empty(); });
    return paths;
}

bool hasProjectEnding(const std::string& path) {
    return lowercase(path).ends_with(projectEnding);
}

bool hasCustomCode(const Settings& settings) {
    return !settings.transform.pre.empty() || !settings.transform.post.empty();
}

} // namespace fftx

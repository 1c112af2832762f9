#include "io/Project.h"

#include "core/Text.h"
#include "io/Save.h"
#include "pipeline/SettingFields.h"

#include <QDir>
#include <QImageReader>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace fftx {
namespace {

using ProjectJson = nlohmann::ordered_json;

constexpr std::string_view projectFormatName = "fft-explorer project";
constexpr qint64 largestProjectBytes = 1 << 20;
constexpr int deepestProjectNesting = 8;

Error damagedProject(const std::string& problem) {
    return {ErrorCode::BadData, "The project is damaged: " + problem, "Open its data file instead."};
}

QString folderOf(const std::string& filePath) {
    return QFileInfo(QString::fromStdString(filePath)).absolutePath();
}

void mapProjectPaths(Settings& settings, const std::function<QString(const QString&)>& map) {
    for (std::string* path : pathsIn(settings))
        *path = map(QString::fromStdString(*path)).toStdString();
}

ProjectJson parseProjectJson(std::string_view text) {
    // Copying and comparing JSON values recurses, so their depth is limited here.
    const auto limitDepth = [](int depth, ProjectJson::parse_event_t, const ProjectJson&) {
        if (depth > deepestProjectNesting)
            throw damagedProject("it is nested too deeply.");
        return true;
    };
    ProjectJson json = ProjectJson::parse(text, limitDepth, false);
    if (!json.is_object())
        throw damagedProject("it is cut off, or is not JSON.");
    if (!json.contains("format") || json["format"] != projectFormatName)
        throw Error(ErrorCode::BadData, "This is not an FFT Explorer project.", "Open a file that it has saved.");
    if (!json["version"].is_number_unsigned() || json["version"] == 0)
        throw damagedProject("it has no version.");
    if (json["version"].get<std::uint64_t>() > projectVersion)
        throw Error(ErrorCode::BadData,
                    fmt::format("The project is from a newer FFT Explorer: it has format {}, and this one reads {}.",
                                json["version"].dump(), projectVersion),
                    "Update the program to open it.");
    return json;
}

Settings parseProjectSettings(const ProjectJson& json) {
    if (!json.is_object())
        throw damagedProject("it has no settings.");
    SettingTexts texts;
    for (const auto& entry : json.items()) {
        if (std::ranges::count(settingFields(), entry.key(), &SettingField::name) == 0)
            throw Error(ErrorCode::BadData,
                        fmt::format("The project has the setting '{}', which this version lacks.", entry.key()),
                        "It may be from a newer FFT Explorer; update the program to open it.");
        if (entry.value().is_structured() || entry.value().is_null())
            throw damagedProject(fmt::format("the setting '{}' is not text.", entry.key()));
        // People who edit a project write numbers and switches without quotes.
        texts.emplace_back(entry.key(),
                           entry.value().is_string() ? entry.value().get<std::string>() : entry.value().dump());
    }
    try {
        return settingsFromTexts(texts);
    } catch (const Error& error) {
        throw damagedProject(error.problem());
    }
}

} // namespace

std::string formatProject(const Project& project, const std::string& filePath) {
    Settings settings = project.settings;
    mapProjectPaths(settings, [&](const QString& path) {
        const QString absolute = QFileInfo(path).absoluteFilePath();
        return filePath.empty() ? absolute : QDir(folderOf(filePath)).relativeFilePath(absolute);
    });

    ProjectJson json{{"format", projectFormatName}, {"version", projectVersion}, {"settings", ProjectJson::object()}};
    for (const auto& [name, text] : settingsToTexts(settings))
        json["settings"][name] = text;
    for (const auto& [axis, ends] : project.zoom)
        json["zoom"][axis] = {ends.first, ends.second};
    return json.dump(2, ' ', true, ProjectJson::error_handler_t::replace) + '\n';
}

Project parseProject(std::string_view text, const std::string& filePath) {
    ProjectJson json = parseProjectJson(text);
    Project project{parseProjectSettings(json["settings"])};
    if (project.settings.source.path.empty() == project.settings.source.generator.name.empty())
        throw damagedProject("it must name either a file or a generator.");
    mapProjectPaths(project.settings, [&](const QString& path) {
        return QDir::cleanPath(QDir(folderOf(filePath)).absoluteFilePath(path));
    });

    for (const auto& entry : json["zoom"].items()) {
        const ProjectJson& ends = entry.value();
        if (!ends.is_array() || ends.size() != 2 || !ends[0].is_number() || !ends[1].is_number() ||
            ends[0].get<double>() >= ends[1].get<double>())
            throw damagedProject("a zoom is not a low and a high number.");
        project.zoom[entry.key()] = {ends[0].get<double>(), ends[1].get<double>()};
    }
    return project;
}

void saveProject(const std::string& path, const Project& project) {
    const std::string text = formatProject(project, path);
    writeAtomically(path, [&](QIODevice& file) { file.write(text.data(), std::ssize(text)); });
}

std::optional<Project> readProject(const std::string& path) {
    QFile file(QString::fromStdString(path));
    const bool isReadable = QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly);
    if (hasProjectEnding(path)) {
        if (!isReadable)
            throw Error(ErrorCode::BadData, fmt::format("The project '{}' cannot be read.", path),
                        "Check its name and its permissions.");
        if (file.size() > largestProjectBytes)
            throw damagedProject("it is larger than 1 MiB.");
        return parseProject(file.readAll().toStdString(), path);
    }
    if (!isReadable || !file.peek(4).startsWith("\x89PNG"))
        return std::nullopt;
    const QString text = QImageReader(&file, "png").text(QString::fromUtf8(projectPngKeyword.data()));
    if (text.isEmpty() || text.size() > largestProjectBytes)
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

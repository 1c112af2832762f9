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

#include <algorithm>
#include <span>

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

DocumentJson pinJson(const Pin& pin, const std::string& filePath) {
    DocumentJson json{{"settings", settingsJson(pin.settings, filePath)}, {"colour", pin.colour}};
    if (pin.follows)
        json["follows"] = true;
    if (!pin.name.empty())
        json["name"] = pin.name;
    if (!pin.isVisible)
        json["visible"] = false;
    return json;
}

Pin pinFromJson(const DocumentJson& json, const std::string& filePath) {
    constexpr double lastColour = 1 << 20;
    Pin pin;
    try {
        pin.settings = projectKind.parseSettings(json.at("settings"));
        pin.follows = json.value("follows", false);
        pin.name = json.value("name", "");
        pin.colour = static_cast<int>(std::clamp(json.value("colour", 1.0), 0.0, lastColour));
        pin.isVisible = json.value("visible", true);
    } catch (const DocumentJson::exception& error) {
        throw projectKind.damaged(std::string("a pin cannot be read: ") + error.what());
    }
    if (pin.follows && pin.settings.source.path.empty())
        throw projectKind.damaged("a pin that follows the settings names no file.");
    resolvePaths(pin.settings, filePath);
    return pin;
}

/// Earlier projects have room for one pin.
void listSinglePin(DocumentJson& json) {
    if (!json.contains("pinned") || json.contains("pins"))
        return;
    DocumentJson pin{{"settings", json["pinned"]}};
    json["pins"] = DocumentJson::array({std::move(pin)});
    DocumentJson results = DocumentJson::array();
    results.push_back(std::move(json["pinned_result"]));
    json["pinned_results"] = std::move(results);
}

void readPinnedResults(std::vector<Pin>& pins, DocumentJson& results) {
    try {
        for (std::size_t i = 0; i < pins.size() && !results.is_null(); ++i) {
            if (!results.at(i).is_null())
                pins[i].result = std::make_shared<PinnedResult>(parsePinnedResult(results[i], pins[i].settings));
        }
    } catch (const std::exception& error) {
        throw projectKind.damaged(std::string("a pinned result cannot be read: ") + error.what());
    }
}

} // namespace

DocumentJson projectJson(const Project& project, const std::string& filePath) {
    DocumentJson json{{"format", projectKind.formatName()},
                      {"version", awaitsMigration(project) ? 1 : projectVersion},
                      {"settings", settingsJson(project.settings, filePath)}};
    for (const Pin& pin : project.pins)
        json["pins"].push_back(pinJson(pin, filePath));
    for (const auto& [axis, ends] : project.zoom)
        json["zoom"][axis] = {ends.first, ends.second};
    return json;
}

void writeProject(const Project& project, const std::string& filePath,
                  const std::function<void(std::string_view)>& write) {
    constexpr std::string_view end = "\n}";
    const std::string head = documentText(projectJson(project, filePath), 2);
    write(std::string_view(head).substr(0, head.size() - end.size()));
    if (hasPinnedResults(project)) {
        for (const Pin& pin : project.pins) {
            write(&pin == &project.pins.front() ? ",\n  \"pinned_results\": [" : ",\n  ");
            if (pin.result)
                writePinnedResult(*pin.result, write);
            else
                write("null");
        }
        write("]");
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
    listSinglePin(json);
    for (const DocumentJson& pin : json["pins"])
        project.pins.push_back(pinFromJson(pin, filePath));
    if (json["version"] == 1)
        migrateFromVersion1(project);
    readPinnedResults(project.pins, json["pinned_results"]);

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
    Index bytes = 0;
    for (const Pin& pin : project.pins)
        bytes += pin.result ? storedBytes(*pin.result) : 0;
    try {
        projectKind.requireReadableSize(bytes);
    } catch (const Error& error) {
        throw Error(error.code(), "The project was not saved, as its pins are too large to be opened again.",
                    "Pin a slice of the data, or remove a pin.");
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

bool hasPinnedResults(const Project& project) {
    return std::ranges::any_of(project.pins, [](const Pin& pin) { return pin.result != nullptr; });
}

Project pinnedResultsOf(const Project& project) {
    Project results{project.pins.at(0).settings};
    for (const Pin& pin : project.pins)
        results.pins.push_back({pin.settings, pin.result});
    return results;
}

void takePinnedResults(Project& project, const Project& results) {
    // Pins may have been added since, but after a removal a result could go to its neighbour.
    const std::size_t count = results.pins.size();
    if (count > project.pins.size() ||
        !std::ranges::equal(results.pins, std::span(project.pins).first(count), {}, &Pin::settings, &Pin::settings))
        return;
    for (std::size_t i = 0; i < count; ++i)
        project.pins[i].result = results.pins[i].result;
}

} // namespace fftx

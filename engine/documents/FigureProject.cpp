#include "documents/FigureProject.h"

#include "core/Text.h"
#include "documents/Document.h"
#include "documents/Fingerprint.h"
#include "formats/Channels.h"
#include "formats/Load.h"
#include "formats/Paths.h"
#include "formats/ReferenceChannel.h"
#include "formats/Save.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fftx {
namespace {

/// libpng passes over a text chunk of twice this size.
constexpr Index mostBytesInPng = 4 << 20;
constexpr Index mostBytesOfIndexedPins = Index(2) << 30;
constexpr const char* withheldPath = "withheld";

/// Keys come out of other people's pictures, so none can name another file.
std::string figureIndexPath(const char* folder, const std::string& key) {
    const QByteArray hex = QByteArray::fromHex(QByteArray::fromStdString(key).left(64)).toHex();
    return fmt::format("{}/{}{}", userDataFolder(folder), hex.toStdString(), projectEnding);
}

std::string figureIndexKey(const Project& project, const std::string& more = {}) {
    QCryptographicHash hash(QCryptographicHash::Blake2b_160);
    writeProject(project, {}, [&](std::string_view text) { hash.addData({text.data(), std::ssize(text)}); });
    hash.addData(QByteArray::fromStdString(more));
    return hash.result().toHex().toStdString();
}

QDir folderOfFigure(const std::string& path) {
    return QFileInfo(pathToText(absolutePathOf(path))).dir();
}

/// The figures of a batch share one copy. Those that were used longest ago make room.
std::string indexPins(const Project& project) {
    const Project pin = pinnedResultsOf(project);
    std::string key = figureIndexKey(pin);
    const std::string path = figureIndexPath("figures/pins", key);
    if (QFile known(QString::fromStdString(path)); known.exists() && known.open(QIODevice::ReadOnly)) {
        known.setFileTime(QDateTime::currentDateTime(), QFile::FileModificationTime);
        return key;
    }
    const QDir folder = folderOfFigure(path);
    folder.mkpath(".");
    saveProject(path, pin);
    Index bytes = 0;
    for (const QFileInfo& file : folder.entryInfoList({"*.fftx"}, QDir::Files, QDir::Time)) {
        if (bytes > mostBytesOfIndexedPins)
            QFile::remove(file.filePath());
        bytes += file.size();
    }
    return key;
}

/// Returns the entry's key.
std::string indexFigure(Project project, const std::map<std::string, Fingerprint>& prints,
                        const std::string& figurePath) {
    DocumentJson entry = projectJson(project, {});
    for (const auto& [name, path] : pathsBySetting(project.settings)) {
        const QString absolute = pathToText(absolutePathOf(*path));
        entry["files"][name] = {{"digest", prints.at(name).digest},
                                {"modified_ms", prints.at(name).modifiedMs},
                                {"relative", folderOfFigure(figurePath).relativeFilePath(absolute).toStdString()}};
    }
    if (hasPinnedResults(project))
        entry["pin"] = indexPins(project);
    const std::string text = documentText(entry);
    std::string key = figureIndexKey({}, text);
    const std::string path = figureIndexPath("figures", key);
    folderOfFigure(path).mkpath(".");
    writeAtomically(path, [&](QIODevice& file) { file.write(text.data(), std::ssize(text)); });
    return key;
}

/// Points each path at the file that the figure was made from: where it was, or where it went along with the figure.
void findIndexedFiles(Project& project, const DocumentJson& entry, const std::string& figurePath) {
    for (const auto& [name, path] : pathsBySetting(project.settings)) {
        const DocumentJson& file = entry.at("files").at(name);
        const Fingerprint print{file.at("digest").get<std::string>(), file.at("modified_ms").get<Index>()};
        const QString relative = QString::fromStdString(file.at("relative").get<std::string>());
        const std::string moved = pathFromText(QDir::cleanPath(folderOfFigure(figurePath).filePath(relative)));
        if (print.matches(fingerprintOf(*path)))
            continue;
        if (moved != *path && print.matches(fingerprintOf(moved)))
            *path = moved;
        else
            project.missing.push_back(
                {name, true, print.publicHalf(), modificationTimeMs(*path) != 0 ? *path : "", *path});
    }
}

/// Generated data can be made again, but a file may no longer be what was pinned.
bool dropPinsOfFiles(Project& project) {
    return std::erase_if(project.pins, [](Pin pin) { return !pathsIn(pin.settings).empty(); }) > 0;
}

/// Unset if the index has no sound entry.
std::optional<Project> indexedProject(const std::string& key, const std::string& figurePath) {
    std::optional<Project> project;
    try {
        const std::string path = figureIndexPath("figures", key);
        DocumentJson entry = parseProjectJson(DocumentKind{"project"}.readText(path));
        Project found = projectFromJson(entry, path);
        findIndexedFiles(found, entry, figurePath);
        project = found;
        if (entry.contains("pin")) {
            project->lacksPin = dropPinsOfFiles(*project);
            const std::string pinPath = figureIndexPath("figures/pins", entry["pin"].get<std::string>());
            takePinnedResults(found, readProject(pinPath).value_or(Project()));
            project = found;
        }
    } catch (const std::exception&) {
        return project;
    }
    return project;
}

/// A long number may be a name too, such as that of a sensor.
bool isNameOfColumn(const std::string& text) {
    const std::string word = lowercase(text);
    const auto isPosition = [](std::string_view part) {
        return part.size() <= 2 && part.find_first_not_of("0123456789") == std::string_view::npos;
    };
    return !std::ranges::all_of(split(word, ','), isPosition) && word != "all" && word != "luma" && word != "none";
}

/// Gives columns, channels and variables by their positions, which choose the same data. Returns the names of the
/// settings that had to go instead, as the file could not be read.
std::vector<std::string> numberNamedChoices(Settings& settings) {
    // What is left of the reference then counts among all of the file's channels.
    if (isNameOfColumn(settings.view.reference))
        settings = withReferenceFirst(settings);
    if (!needsReference(settings.view.scale.value_or(Scale::Raw)))
        settings.view.reference.clear();
    std::vector<std::string> named;
    for (const char* name : {"channel", "reference", "columns", "time-column"}) {
        if (isNameOfColumn(settingField(name).get(settings)))
            named.emplace_back(name);
    }
    if (!settings.source.variable.empty())
        named.emplace_back("variable");
    if (named.empty())
        return {};
    try {
        const SourceInfo info = inspectSource(settings);
        SourceSettings& source = settings.source;
        std::vector<std::string> columns;
        std::ranges::transform(info.columns, std::back_inserter(columns), &ColumnInfo::name);
        const auto number = [&](std::string& text) {
            // A matrix lists no columns, so a number stands as it is.
            const bool isOfMatrix = columns.empty() && text.find_first_not_of("0123456789") == std::string::npos;
            if (isNameOfColumn(text) && !isOfMatrix)
                text = columns.empty() ? "" : std::to_string(indexOfLabel(columns, text, "column"));
        };
        std::ranges::for_each(source.table.columns, number);
        std::erase(source.table.columns, "");
        number(source.table.timeColumn);
        if (isNameOfColumn(source.channel))
            source.channel = fmt::format("{}", fmt::join(chooseChannels(info, source.channel, false).channels, ","));
        if (std::string& reference = settings.view.reference; isNameOfColumn(reference))
            reference = std::to_string(chooseChannels(info, reference, false).channels.at(0));
        const auto variable = std::ranges::find(info.variables, info.variable, &VariableInfo::name);
        if (!source.variable.empty())
            source.variable =
                variable == info.variables.end() ? "" : fmt::format("#{}", variable - info.variables.begin());
        return {};
    } catch (const Error&) {
        for (const std::string& name : named)
            settingField(name).set(settings, "");
        return named;
    }
}

/// Leaves out the longest settings until the rest fit.
void fitIntoPng(DocumentJson& json, std::vector<std::string>& warnings) {
    while (std::ssize(documentText(json)) > mostBytesInPng) {
        if (json.erase("pins") > 0) {
            json["figure"]["lacks_pin"] = true;
            continue;
        }
        DocumentJson& settings = json["settings"];
        const std::string name = std::max_element(settings.begin(), settings.end(), [](const auto& a, const auto& b) {
                                     return textOfScalar(a).size() < textOfScalar(b).size();
                                 }).key();
        if (textOfScalar(settings[name]).size() < 100)
            throw Error(ErrorCode::TooLarge, "The project's zoom is too large for a PNG.", "Leave the project out.");
        settings.erase(name);
        if (name == "generate") {
            settings["file"] = withheldPath;
            json["figure"]["files"]["file"] = "";
        } else {
            json["figure"]["left_out"].push_back(name);
        }
        warnings.push_back(fmt::format("The setting '{}' is too large for a PNG, so the figure reopens whole only on "
                                       "this computer. To pass it on, save a project.",
                                       name));
    }
}

} // namespace

bool canHoldProject(const std::string& figurePath) {
    return lowercase(figurePath).ends_with(".png");
}

FigureProjectText figureProjectText(const Project& project, const std::string& figurePath, Index dataModifiedMs) {
    Project open{project.settings, project.zoom, project.pins};
    // The picture tells nothing of what it does not show, and holds names only as they are drawn.
    std::erase_if(open.pins, [](const Pin& pin) { return !pin.isVisible; });
    open.settings.view.traceName.clear();
    DocumentJson figure{{"lacks_pin", dropPinsOfFiles(open)}};
    figure["left_out"] = numberNamedChoices(open.settings);
    open.settings.device.device.clear();
    // A legend's text is stored under the name that it replaces.
    std::erase_if(open.settings.figure.texts, [](const auto& text) { return text.first.starts_with("legend."); });
    for (Pin& pin : open.pins) {
        pin.name.clear();
        pin.result.reset();
        pin.settings.device.device.clear();
        numberNamedChoices(pin.settings);
    }

    DocumentJson json = projectJson(open, {});
    std::map<std::string, Fingerprint> prints;
    for (const auto& [name, path] : pathsBySetting(open.settings)) {
        const bool isWhatWasDrawn = name != "file" || modificationTimeMs(*path) == dataModifiedMs;
        prints[name] = isWhatWasDrawn ? fingerprintOf(*path) : Fingerprint();
        figure["files"][name] = prints[name].publicHalf();
        json["settings"][name] = withheldPath;
    }
    json["figure"] = figure;

    FigureProjectText made;
    fitIntoPng(json, made.warnings);
    try {
        if (!prints.empty() || !made.warnings.empty() || open.settings != project.settings || open.pins != project.pins)
            json["figure"]["key"] = indexFigure(project, prints, figurePath);
    } catch (const Error& error) {
        made.warnings.push_back("When the figure is reopened it will ask for its data, as on another computer. " +
                                error.problem());
    }
    made.text = documentText(json);
    return made;
}

Project parseFigureProject(std::string_view text, const std::string& figurePath) {
    DocumentJson json = parseProjectJson(text);
    Project project = projectFromJson(json, figurePath);
    // Version 1 has its paths in the picture.
    if (!json.contains("figure"))
        return project;
    try {
        const DocumentJson& figure = json["figure"];
        if (std::optional<Project> whole = indexedProject(figure.value("key", ""), figurePath))
            return *whole;
        project.lacksPin = figure.at("lacks_pin").get<bool>();
        for (const auto& [name, path] : pathsBySetting(project.settings))
            project.missing.push_back({name, true, figure.at("files").at(name).get<std::string>()});
        for (const DocumentJson& name : figure.at("left_out"))
            project.missing.push_back({settingField(name.get<std::string>()).name, false});
    } catch (const std::exception&) {
        throw Error(ErrorCode::BadData, "The figure's project is damaged.", "Open its data file instead.");
    }
    return project;
}

std::string describeMissing(const MissingSetting& missing) {
    if (!missing.isFile)
        return fmt::format("The figure could not hold its setting '{}'.", missing.name);
    const std::string what = missing.name == "file" ? "data" : missing.name + " file";
    if (!missing.changedPath.empty())
        return fmt::format("'{}' is not the {} that the figure was drawn from, or has changed since.",
                           missing.changedPath, what);
    if (!missing.formerPath.empty())
        return fmt::format("The {}'s {} is no longer at '{}'.", missing.fingerprint.empty() ? "project" : "figure",
                           what, missing.formerPath);
    return fmt::format("The figure holds its settings but not its {}, and this computer does not know where that is.",
                       what);
}

} // namespace fftx

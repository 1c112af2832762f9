#include "documents/ProjectMigration.h"

#include "analysis/UnitNames.h"
#include "filter/Mask.h"
#include "formats/AmbiguousFile.h"
#include "formats/Calibration.h"
#include "formats/FilterFiles.h"
#include "formats/Load.h"
#include "formats/Recording.h"
#include "formats/table/Version1Table.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

bool holdsMask(const Settings& settings) {
    return hasMaskShape(settings.filter.shapes) || !settings.filter.strokes.empty();
}

bool countsAxes(const Settings& settings) {
    return !settings.transform.axes.empty() || !settings.prepare.slice.empty() || !settings.prepare.roll.empty() ||
           settings.transform.kind || settings.transform.length;
}

bool dependsOnReading(const Settings& settings) {
    return !settings.source.path.empty() && (holdsMask(settings) || countsAxes(settings));
}

/// Version 1 did not ask. Leaves the settings alone if it had none of the readings.
void answerAsVersion1(Settings& settings, const AmbiguousFile& doubt) {
    SettingTexts offered;
    for (const Reading& reading : doubt.readings())
        offered.push_back(reading.settings.front());
    const auto offers = [&](std::string_view name) {
        return std::ranges::any_of(offered, [&](const auto& text) { return text.first == name; });
    };
    SourceSettings& source = settings.source;
    if (offers("variable"))
        source.variable = "volume";
    else if (offers("separator") && InputFile(source.path).bytes(0, 1).find_first_of("-0123456789") == 0)
        source.table.separator = Separator::Comma;
    else if (offers("decimal"))
        settingField("decimal").set(settings, offered.front().second);
    else if (source.table.timeColumn.empty())
        source.table.timeColumn = Version1Table(source).timeColumn();
    else if (offers("time-unit"))
        source.table.timeUnit = "s";
    else if (offers("repeated-times"))
        source.table.repeatedTimes = RepeatedTimes::Merge;
}

SourceInfo inspectAsVersion1(Settings& settings) {
    for (;;) {
        const SourceSettings before = settings.source;
        // The channel may be gone from today's reading.
        Settings whole = settings;
        whole.source.channel.clear();
        try {
            return inspectSource(whole);
        } catch (const AmbiguousFile& doubt) {
            answerAsVersion1(settings, doubt);
            if (settings.source == before)
                throw;
        }
    }
}

/// Keeps the columns and rows that the settings count. Returns the axis of version 1, if that may differ.
std::optional<Axis> migrateTable(Settings& settings, const SourceInfo& info) {
    SourceSettings& source = settings.source;
    const Version1Table table(source);
    if (table.isTurned())
        source.table.layout = TableLayout::Matrix;
    if (table.isTurned() || info.table.layout == TableLayout::Matrix)
        return std::nullopt;
    const SourceSettings before = source;
    const bool countsChannels =
        source.channel.find_first_of("0123456789") == 0 || source.channel == info.table.timeColumn;
    if ((countsAxes(settings) || countsChannels) && info.table.timeColumn != table.timeColumn())
        source.table.timeColumn = table.timeColumn();
    if (countsAxes(settings) && info.table.repeatedTimes == RepeatedTimes::Channels)
        source.table.repeatedTimes = RepeatedTimes::Merge;
    return source == before ? table.axisFor(source, info) : table.axisFor(source, inspectAsVersion1(settings));
}

/// Unset if the file is still read alike.
std::optional<Axis> migrateReading(Settings& settings) {
    SourceSettings& source = settings.source;
    SourceInfo info;
    try {
        info = inspectAsVersion1(settings);
    } catch (const Error&) {
        const Version1Table table(source);
        if (!table.lacksStep())
            throw;
        source.steps = {table.countedAxis().step};
        source.unit = source.unit.empty() ? table.countedAxis().unit : source.unit;
        inspectAsVersion1(settings);
        return std::nullopt;
    }
    if (info.stepBesideMatrix && settings.transform.axes.empty()) {
        if (info.channelAxis < 0)
            settings.transform.axes = longAxesOf(info.shape);
        else
            source.timeAxis = sampledAxisOf(info.shape);
    }
    if (info.iq == IqChoice::On)
        source.iq = IqChoice::Off;
    if (info.formatName == "mrc" && info.variable == "images")
        source.variable = "volume";
    if (info.formatName == "table")
        return migrateTable(settings, info);
    // The only other steps come from a TIFF's resolution.
    return info.stepInVersion1
               ? std::optional(Axis{.step = *info.stepInVersion1, .unit = *info.stepInVersion1 == 1 ? "px" : "cm"})
               : std::nullopt;
}

Settings migrated(Settings settings) {
    const std::optional<Axis> axis = migrateReading(settings);
    const SourceSettings& source = settings.source;
    if (!axis || !holdsMask(settings) || source.rateHz || !source.steps.empty())
        return settings;
    Loader loader;
    const Job job = loader.job(settings);
    SourceSettings before = source;
    before.steps = {axis->step * unitFactor(axis->unit, source.unit).value_or(1)};
    before.unit = "px";
    // A table's times are measured afresh, which must not blur the numbers of a mask that stays.
    const SourceInfo& info = loader.latestInfo();
    if (info.formatName != "table" || std::abs(before.steps[0] / info.axes[0].step - 1) > 1e-6)
        keepMaskOnItsBins(settings, before, info, job);
    return settings;
}

/// Segments of a range of a huge file had no window unless one was named, where they now get Hann's.
void keepRangeUnwindowed(Settings& settings) {
    PrepareSettings& prepare = settings.prepare;
    if (prepare.segment == 0 || prepare.window != WindowSpec() || settings.source.excerptLength ||
        prepare.slice.empty() || settings.source.path.empty())
        return;
    Loader loader;
    if (const std::optional<Recording> recording = recordingFor(loader, settings))
        prepare.window.isNoneByName = recording->prepare.window != prepare.window;
}

void migrateSettings(Settings& settings) {
    try {
        if (dependsOnReading(settings))
            settings = migrated(settings);
        keepRangeUnwindowed(settings);
    } catch (const Error&) {
        return; // Whoever reads the file reports why it cannot be read.
    }
}

void migrateWithPins(Project& project) {
    migrateSettings(project.settings);
    for (Pin& pin : project.pins)
        migrateSettings(pin.settings);
}

} // namespace

void migrateFromVersion1(Project& project) {
    const std::string& path = project.settings.source.path;
    if (dependsOnReading(project.settings) && modificationTimeMs(path) == 0)
        project.missing.push_back({.name = "file", .formerPath = path});
    else
        migrateWithPins(project);
}

bool awaitsMigration(const Project& project) {
    return !project.missing.empty() && project.missing.front().fingerprint.empty() &&
           !project.missing.front().formerPath.empty();
}

void migrateWithData(Project& project, const std::string& path) {
    std::string& own = project.settings.source.path;
    for (Pin& pin : project.pins) {
        if (pin.settings.source.path == own)
            pin.settings.source.path = path;
    }
    own = path;
    project.missing.clear();
    migrateWithPins(project);
}

} // namespace fftx

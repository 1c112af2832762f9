#include "Commands.h"
#include "analysis/Units.h"
#include "core/Text.h"
#include "formats/Load.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fftx {
namespace {

Json sourceAxisJson(const Axis& axis, Index length) {
    Json json{
        {"name", axis.name}, {"length", length}, {"step", axis.step}, {"origin", axis.origin}, {"unit", axis.unit}};
    if (axis.centreFrequency != 0)
        json["centre_frequency"] = axis.centreFrequency;
    if (axis.runsUpward)
        json["runs_upward"] = true;
    if (!axis.labels.empty())
        json["labels"] = axis.labels;
    return json;
}

Json sourceInfoJson(const SourceInfo& info) {
    Json json{{"format", info.format}, {"shape", info.shape}, {"dtype", info.storedType}, {"axes", Json::array()}};
    for (std::size_t axis = 0; axis < info.axes.size(); ++axis)
        json["axes"].push_back(sourceAxisJson(info.axes[axis], info.shape[axis]));
    json["channel_axis"] = info.channelAxis < 0 ? Json() : Json(info.channelAxis);
    json["unit"] = info.unit;
    if (!info.variable.empty())
        json["variable"] = info.variable;
    for (const VariableInfo& variable : info.variables)
        json["variables"].push_back(
            {{"name", variable.name}, {"shape", variable.shape}, {"dtype", variable.storedType}});
    for (const ColumnInfo& column : info.columns)
        json["columns"].push_back({{"name", column.name}, {"unit", column.unit}, {"role", nameOf(column.role)}});
    for (const SourceFact& fact : info.facts)
        json["reading"].push_back({{"name", fact.name}, {"value", fact.value}});
    if (!info.gaps.summary.empty())
        json["gaps"] = {{"missing_values", info.gaps.missingValues},
                        {"missing_rows", info.gaps.missingRows},
                        {"uneven", info.gaps.uneven}};
    if (info.excerpt)
        json["excerpt"] = {
            {"axis", info.excerpt->axis}, {"start", info.excerpt->start}, {"length", info.excerpt->length}};
    json["warnings"] = info.warnings;
    return json;
}

std::string sourceAxisText(const Axis& axis, Index length) {
    const Index shownLabels = std::min<Index>(std::ssize(axis.labels), 16);
    if (!axis.labels.empty())
        return fmt::format("{} channel{}: {}{}", length, length == 1 ? "" : "s",
                           fmt::join(std::span(axis.labels).first(shownLabels), ", "),
                           length > shownLabels ? ", ..." : "");
    std::string text = fmt::format("{}{}{} long", axis.name, axis.name.empty() ? "" : ", ", length);
    const ScaledUnit shown = lengthUnit(axis.unit, axis.step).value_or(ScaledUnit{1, axis.unit});
    if (axis.step != 1 || !axis.unit.empty())
        text += trimmed(fmt::format(", step {:.10g} {}", axis.step / shown.factor, shown.unit));
    if (axis.unit == "s")
        text += fmt::format(" ({:.10g} Hz)", 1 / axis.step);
    if (axis.centreFrequency != 0)
        text += fmt::format(", centre {:.12g} {}", axis.centreFrequency, reciprocalUnit(axis.unit));
    return text;
}

void printSourceInfo(const SourceInfo& info) {
    const auto line = [](std::string_view name, std::string_view value) { printLine("{:<15} {}", name, value); };
    line("Format", info.format);
    line("Shape", formatShape(info.shape));
    line("Type", info.storedType);
    if (!info.unit.empty())
        line("Unit", info.unit);
    for (std::size_t axis = 0; axis < info.axes.size(); ++axis)
        line(fmt::format("Axis {}", axis), sourceAxisText(info.axes[axis], info.shape[axis]));
    for (const VariableInfo& variable : info.variables)
        line("Variable", fmt::format("{}: {} {}{}", variable.name, formatShape(variable.shape), variable.storedType,
                                     variable.name == info.variable ? " (chosen)" : ""));
    for (std::size_t i = 0; i < info.columns.size(); ++i) {
        const ColumnInfo& column = info.columns[i];
        line(fmt::format("Column {}", i),
             fmt::format("{}{}: {}", column.name, column.unit.empty() ? "" : " (" + column.unit + ")",
                         nameOf(column.role)));
    }
    for (const SourceFact& fact : info.facts)
        line(fact.name, fact.value);
    if (info.excerpt)
        line("Excerpt", info.excerpt->label);
}

int runInfo(const Invocation& invocation) {
    const SourceInfo info = inspectSource(invocation.settings);
    printWarnings(info.warnings);
    if (invocation.json)
        printJson(sourceInfoJson(info));
    else
        printSourceInfo(info);
    return ExitDone;
}

} // namespace

Command infoCommand() {
    return {"info",
            "Show what a file holds and how it was read",
            Operands::Source,
            {SettingGroup::Source},
            {},
            QtMode::Core,
            runInfo};
}

} // namespace fftx

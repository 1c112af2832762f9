#include "formats/FileFormat.h"

#include "analysis/UnitNames.h"
#include "core/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fftx {

double valueCountOf(const Shape& shape) {
    return std::accumulate(shape.begin(), shape.end(), 1.0, [](double a, Index b) { return a * double(b); });
}

OpenedFile::OpenedFile(std::string format, std::shared_ptr<Source> values) : source(std::move(values)) {
    info.format = std::move(format);
    info.shape = source->shape();
    info.storedType = nameOf(source->dtype());
    info.axes.resize(info.shape.size());
}

void OpenedFile::setSource(std::shared_ptr<Source> view) {
    source = std::move(view);
    info.shape = source->shape();
}

void OpenedFile::setChannels(int axis, std::vector<std::string> labels) {
    for (auto channel = Index(labels.size()); channel < info.shape[axis]; ++channel)
        labels.push_back(fmt::format("Channel {}", channel));
    info.channelAxis = axis;
    info.axes[axis] = {.name = "channel", .labels = std::move(labels)};
}

void OpenedFile::setBatch(int axis, const std::string& noun) {
    if (info.channelAxis < 0 && info.shape.size() > 1) {
        std::vector<std::string> labels(info.shape[axis]);
        for (std::size_t i = 0; i < labels.size(); ++i)
            labels[i] = fmt::format("{} {}", noun, i);
        setChannels(axis, std::move(labels));
    }
    info.axes[axis].name = lowercase(noun);
}

void OpenedFile::setVariables(std::vector<VariableInfo> variables, std::size_t chosen) {
    info.variable = variables[chosen].name;
    info.storedType = variables[chosen].storedType;
    info.variables = std::move(variables);
}

double meantNumber(float value) {
    return std::isfinite(value) ? parseNumber(fmt::format("{}", value)) : double(value);
}

Axis spacedAxis(std::string name, double step, std::string_view unit) {
    if (!(step > 0) || !std::isnormal(step) || unit.empty())
        return {.name = std::move(name), .unit = "px"};
    return {.name = std::move(name), .step = step, .unit = unitSymbol(unit)};
}

std::size_t chooseVariable(const OpenRequest& request, const std::vector<VariableInfo>& variables) {
    if (variables.empty())
        throw request.file.error("holds no numeric array", "Save the data as a plain, full array of numbers.");
    const std::string& wanted = request.settings.variable;
    if (wanted.empty()) {
        const auto smaller = [](const VariableInfo& a, const VariableInfo& b) {
            return std::pair(a.role, valueCountOf(a.shape)) < std::pair(b.role, valueCountOf(b.shape));
        };
        return std::max_element(variables.begin(), variables.end(), smaller) - variables.begin();
    }

    std::vector<std::size_t> near;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < variables.size(); ++i) {
        const std::string& name = variables[i].name;
        if (name == wanted || name == "/" + wanted)
            return i;
        if (lowercase(name) == lowercase(wanted) || name.ends_with("/" + wanted))
            near.push_back(i);
        if (i < 20)
            names.push_back(name);
    }
    if (near.size() == 1)
        return near.front();
    // A bare number could be a name.
    for (std::size_t i = 0; i < variables.size(); ++i) {
        if (wanted == fmt::format("#{}", i))
            return i;
    }
    throw request.file.error(
        fmt::format("has no numeric array \"{}\"", wanted),
        fmt::format("Choose from {}{}.", fmt::join(names, ", "), names.size() < variables.size() ? " and others" : ""),
        ErrorCode::Usage);
}

bool looksLikeText(std::string_view head) {
    if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF"))
        return true;
    // A few strays pass: some exports pad a field with NUL or end with Ctrl+Z.
    const auto controls =
        std::count_if(head.begin(), head.end(), [](unsigned char c) { return c < 0x20 && (c < '\t' || c > '\r'); });
    return std::size_t(controls) * 25 <= head.size();
}

Shape checkedShape(const InputFile& file, Shape shape) {
    if (shape.empty())
        return {1};
    if (shape.size() > maxRank)
        throw file.error(fmt::format("has {} axes, and the limit is {}", shape.size(), maxRank),
                         "Merge some axes and save it again.", ErrorCode::TooLarge);
    if (*std::min_element(shape.begin(), shape.end()) <= 0)
        throw file.error(fmt::format("holds no values: its shape is {}", fmt::join(shape, "x")),
                         "Check the program that wrote it.");
    if (valueCountOf(shape) > 1e17)
        throw file.damaged(fmt::format("it claims the shape {}", fmt::join(shape, "x")));
    return shape;
}

} // namespace fftx

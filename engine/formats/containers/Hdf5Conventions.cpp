#include "formats/containers/Hdf5Conventions.h"

#include "core/Text.h"
#include "formats/containers/ArrayValues.h"

#include <QByteArray>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// NeXus names the signal and the axes of each NXdata group, and perhaps the group to show first.
void applyNexus(Container& container) {
    std::string preferred = "/";
    for (int level = 0; level < 4 && !container.groups[preferred].text("default").empty(); ++level)
        preferred += container.groups[preferred].text("default") + "/";
    const bool hasPreferred = container.groups[preferred].text("NX_class") == "NXdata";
    for (StoredArray& array : container.arrays) {
        const Attributes& group = container.groups[array.group()];
        const bool isSignal = group.text("signal") == array.leaf() || array.attributes.number("signal") == 1 ||
                              array.attributes.text("signal") == "1" ||
                              (group.text("signal").empty() && array.leaf().starts_with("data"));
        if (group.text("NX_class") != "NXdata" || !isSignal)
            continue;
        if (!hasPreferred || array.group() == preferred)
            array.info.role = VariableRole::Measurement;
        const auto& owner = group.byName.contains("axes") ? group.byName : array.attributes.byName;
        std::vector<std::string> names;
        for (const std::string& list : owner.contains("axes") ? owner.at("axes").texts : std::vector<std::string>()) {
            for (const std::string_view name : split(list, list.find(',') != std::string::npos ? ',' : ':'))
                names.emplace_back(name == "." ? "" : trimmed(name));
        }
        if (names.size() != array.info.shape.size())
            continue;
        array.dimensions.clear();
        for (const std::string& name : names)
            array.dimensions.push_back({name, name.empty() ? "" : array.group() + name});
    }
}

bool isHyperspyData(const Container& container, const StoredArray& array) {
    return array.leaf() == "data" && container.groups.contains(array.group() + "axis-0/");
}

void calibrateFromHyperspy(SourceInfo& info, const std::map<std::string, Attributes>& groups,
                           const std::string& group) {
    for (std::size_t i = 0; i < info.axes.size(); ++i) {
        const auto found = groups.find(fmt::format("{}axis-{}/", group, i));
        if (found == groups.end())
            continue;
        const Attributes& stated = found->second;
        const double scale = stated.number("scale").value_or(0);
        const std::string unit = statedUnit(stated);
        const std::string name = stated.text("name") == "_None_" ? "" : stated.text("name");
        if (!std::isnormal(scale) || (unit.empty() && scale == 1))
            continue;
        info.axes[i] = spacedAxis(name, std::abs(scale), unit.empty() ? "unit" : unit);
        info.stepInVersion1 = 1;
        info.axes[i].origin = scale > 0 ? stated.number("offset").value_or(0) : 0;
    }
}

/// Velox keeps each frame's JSON in one column of a matrix of bytes beside the image.
void calibrateFromVelox(SourceInfo& info, const StoredArray& metadata) {
    const Shape& shape = metadata.info.shape;
    if (shape.size() != 2 || shape[0] < 1 || shape[0] > 1 << 22 || shape[1] < 1 || info.shape.size() != 3 ||
        metadata.info.storedType != "uint8")
        return;
    const Array bytes = metadata.open()->read({{0, 0}, {shape[0], 1}}, {});
    const std::string_view text(reinterpret_cast<const char*>(bytes.base()), shape[0]);
    const auto json = nlohmann::json::parse(text.substr(0, text.find('\0')), nullptr, false);
    const auto field = [&](const std::string& path) {
        const nlohmann::json::json_pointer pointer("/BinaryResult/" + path);
        return json.contains(pointer) && json[pointer].is_string() ? json[pointer].get<std::string>() : "";
    };
    info.axes[0] =
        spacedAxis("y", QByteArray::fromStdString(field("PixelSize/height")).toDouble(), field("PixelUnitY"));
    info.axes[1] = spacedAxis("x", QByteArray::fromStdString(field("PixelSize/width")).toDouble(), field("PixelUnitX"));
    info.axes[2].name = "frame";
}

/// Beside the data lie "dim1", "dim2" and so on, with units such as "[n_m]".
void applyBerkeleyEmd(Container& container) {
    for (StoredArray& array : container.arrays) {
        if (container.groups[array.group()].number("emd_group_type") != 1)
            continue;
        if (array.leaf().starts_with("dim")) {
            for (std::string& unit : array.attributes.byName["units"].texts)
                std::erase(unit, '_');
            array.info.role = VariableRole::Auxiliary;
            continue;
        }
        array.info.role = VariableRole::Measurement;
        array.dimensions.clear();
        for (std::size_t axis = 1; axis <= array.info.shape.size(); ++axis)
            array.dimensions.push_back({"", fmt::format("{}dim{}", array.group(), axis)});
    }
}

/// A frame keeps its columns in blocks of one type, each with a list of their names, and its index in "axis1".
void applyPandas(Container& container) {
    std::map<std::string, std::string> timesOfFrame;
    for (StoredArray& array : container.arrays) {
        const bool isIndex = array.leaf() == "axis1";
        if (container.groups[array.group()].text("pandas_type") != "frame")
            continue;
        if (const std::string type = array.attributes.text("value_type"); !type.empty())
            array.attributes.byName["kind"].texts = {type};
        const std::string kind = array.attributes.text("kind");
        const bool holdsDates = kind.starts_with("datetime") || kind.starts_with("timedelta");
        if (holdsDates || (isIndex && kind == "float"))
            timesOfFrame.emplace(array.group(), array.info.name);
        array.info.role = holdsDates || isIndex ? VariableRole::Auxiliary : array.info.role;
    }
    for (StoredArray& array : container.arrays) {
        const std::string& name = array.info.name;
        if (container.groups[array.group()].text("pandas_type") == "frame" && name.ends_with("_values") &&
            array.info.shape.size() == 2)
            array.dimensions = {{"row", timesOfFrame[array.group()]},
                                {"column", name.substr(0, name.size() - 6) + "items"}};
    }
}

} // namespace

void applyHdf5Conventions(Container& container) {
    applyNexus(container);
    applyBerkeleyEmd(container);
    applyPandas(container);
    for (StoredArray& array : container.arrays)
        array.info.role = isHyperspyData(container, array) ? VariableRole::Measurement : array.info.role;
}

bool isVeloxMetadata(const StoredArray& array) {
    return array.info.name.starts_with("/Data/") && array.leaf() == "Metadata";
}

void calibrateAsMicroscopeData(SourceInfo& info, const Container& container,
                               const std::vector<StoredArray>& veloxMetadata) {
    const StoredArray& array =
        *std::ranges::find(container.arrays, info.variable, [](const auto& each) { return each.info.name; });
    const std::vector<double> sizes = array.attributes.numbers("element_size_um");
    for (std::size_t i = 1; i <= std::min({sizes.size(), info.axes.size(), std::size_t(3)}); ++i)
        info.axes.end()[-Index(i)] = spacedAxis(std::string(1, "xyz"[i - 1]), sizes.end()[-Index(i)], "µm");
    if (isHyperspyData(container, array))
        calibrateFromHyperspy(info, container.groups, array.group());
    for (const StoredArray& metadata : veloxMetadata) {
        if (metadata.group() == array.group())
            calibrateFromVelox(info, metadata);
    }
}

} // namespace fftx

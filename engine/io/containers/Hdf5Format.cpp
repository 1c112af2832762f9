#include "core/Text.h"
#include "io/containers/ArrayValues.h"
#include "io/containers/ContainerFormats.h"
#include "io/containers/Hdf5Contents.h"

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

/// HDF5 has no standard for calibration; these are the habits of microscopes' programs.
void calibrateAsMicroscopeData(SourceInfo& info, const Container& container, const std::vector<StoredArray>& velox) {
    const StoredArray& array =
        *std::ranges::find(container.arrays, info.variable, [](const auto& each) { return each.info.name; });
    const std::vector<double> sizes = array.attributes.numbers("element_size_um");
    for (std::size_t i = 1; i <= std::min({sizes.size(), info.axes.size(), std::size_t(3)}); ++i)
        info.axes.end()[-Index(i)] = spacedAxis(std::string(1, "xyz"[i - 1]), sizes.end()[-Index(i)], "µm");
    if (isHyperspyData(container, array))
        calibrateFromHyperspy(info, container.groups, array.group());
    for (const StoredArray& metadata : velox) {
        if (metadata.group() == array.group())
            calibrateFromVelox(info, metadata);
    }
}

/// What is left of a file whose data is elsewhere must not pass for the data.
void requireLinkedData(const OpenRequest& request, Hdf5Contents& contents) {
    const auto& arrays = contents.container.arrays;
    const bool hasMeasurement =
        std::ranges::count(arrays, VariableRole::Measurement, [](const auto& array) { return array.info.role; }) > 0;
    const std::string& wanted = request.settings.variable;
    for (const BrokenLink& link : contents.brokenLinks) {
        if (wanted.empty() ? !hasMeasurement : wanted.starts_with(link.name))
            throw request.file.error(
                fmt::format("keeps \"{}\" in \"{}\", which is not beside it", link.name, link.fileName),
                "Copy that file into the same folder, or name another array (--variable).");
    }
}

OpenedFile openHdf5(const OpenRequest& request) {
    Hdf5Contents contents = listHdf5Contents(request.file, request.progress);
    Container& container = contents.container;
    container.hasNetcdfFill = container.groups["/"].byName.contains("_NCProperties") ||
                              std::ranges::any_of(container.arrays, [](const StoredArray& array) {
                                  return array.attributes.byName.contains("_Netcdf4Dimid");
                              });
    container.format = container.hasNetcdfFill ? "netCDF-4" : "HDF5";
    const auto isSamples = [](const StoredArray& array) {
        return !array.info.name.starts_with("/Data/") || array.leaf() != "Metadata";
    };
    const auto others = std::stable_partition(container.arrays.begin(), container.arrays.end(), isSamples);
    const std::vector<StoredArray> velox(others, container.arrays.end());
    container.arrays.erase(others, container.arrays.end());
    applyNexus(container);
    for (StoredArray& array : container.arrays)
        array.info.role = isHyperspyData(container, array) ? VariableRole::Measurement : array.info.role;
    requireLinkedData(request, contents);

    OpenedFile opened = openContainer(request, container);
    calibrateAsMicroscopeData(opened.info, container, velox);
    if (!contents.brokenLinks.empty())
        opened.info.warnings.push_back(fmt::format("\"{}\" is left out, as \"{}\" is not beside the file.",
                                                   contents.brokenLinks[0].name, contents.brokenLinks[0].fileName));
    return opened;
}

/// The signature follows a user block of 0, 512, 1024, ... bytes.
bool recognisesHdf5(std::string_view head) {
    for (std::size_t at = 0; at < head.size(); at = std::max<std::size_t>(512, 2 * at)) {
        if (head.substr(at).starts_with("\x89HDF\r\n\x1A\n"))
            return true;
    }
    return false;
}

std::vector<std::string> hdf5Companions(const InputFile& file) {
    return recognisesHdf5(file.bytes(0, 4096)) ? listHdf5Contents(file, {}).otherFiles : std::vector<std::string>();
}

} // namespace

FileFormat hdf5Format() {
    return {"hdf5",         "HDF5",   {"h5", "hdf5", "hdf", "he5", "emd", "nxs", "nx", "hspy"},
            recognisesHdf5, openHdf5, hdf5Companions};
}

} // namespace fftx

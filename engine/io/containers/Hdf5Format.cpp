#include "io/Units.h"
#include "io/containers/ContainerFormats.h"
#include "io/containers/Hdf5Source.h"

#include <QByteArray>
#include <nlohmann/json.hpp>

#include <algorithm>

#include <filesystem>

namespace fftx {
namespace {

bool isVeloxPart(const std::string& name, std::string_view part) {
    return name.starts_with("/Data/") && name.ends_with(part);
}

std::vector<VariableInfo> listHdf5Arrays(const OpenRequest& request, hid_t root) {
    std::vector<VariableInfo> variables;
    for (const std::string& link : hdf5Links(root, true)) {
        const std::string name = "/" + link;
        request.progress.throwIfCancelled();
        const Hdf5Id dataset(H5Dopen2(root, name.c_str(), H5P_DEFAULT));
        if (dataset < 0 || isVeloxPart(name, "/Metadata"))
            continue;
        if (const auto element = hdf5Element(dataset))
            variables.push_back({name, hdf5Shape(dataset), nameOf(element->dtype)});
    }
    return variables;
}

/// Velox keeps each frame's JSON in one column of a matrix of bytes beside the image.
void calibrateFromVelox(SourceInfo& info, const InputFile& file, hid_t root) {
    const std::string group = info.variable.substr(0, info.variable.rfind('/'));
    const Hdf5Id dataset(H5Dopen2(root, (group + "/Metadata").c_str(), H5P_DEFAULT));
    const Shape shape = hdf5Shape(dataset);
    if (shape.size() != 2 || shape[0] < 1 || shape[0] > 1 << 22 || shape[1] < 1 || info.shape.size() != 3)
        return;
    const Array bytes = readHdf5Block(file, dataset, {DType::UInt8}, {{0, 0}, {shape[0], 1}});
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

/// HDF5 has no standard for calibration; these attributes are the common habits.
void calibrateFromAttributes(OpenedFile& opened, hid_t root, hid_t dataset) {
    SourceInfo& info = opened.info;
    for (const char* name : {"units", "unit", "Yunits"}) {
        if (info.unit.empty())
            info.unit = unitSymbol(hdf5Text(dataset, name));
    }
    const std::vector<double> sizes = hdf5Numbers(dataset, "element_size_um");
    for (std::size_t i = 1; i <= std::min({sizes.size(), info.axes.size(), std::size_t(3)}); ++i)
        info.axes.end()[-Index(i)] = spacedAxis(std::string(1, "xyz"[i - 1]), sizes.end()[-Index(i)], "µm");
    for (const hid_t owner : {dataset, root}) {
        for (const char* name : samplingNames) {
            const std::vector<double> numbers = hdf5Numbers(owner, name);
            if (numbers.size() == 1 && opened.takeSampling(name, numbers[0]))
                return;
        }
    }
}

OpenedFile openHdf5(const OpenRequest& request) {
    const InputFile& file = request.file;
    const Hdf5Id root = openHdf5File(file);
    std::vector<VariableInfo> variables = listHdf5Arrays(request, root);
    const std::size_t chosen = chooseVariable(request, variables);
    const std::string name = variables[chosen].name;
    const Hdf5Id dataset(H5Dopen2(root, name.c_str(), H5P_DEFAULT));
    OpenedFile opened("HDF5", hdf5Source(file, dataset, name, Order::C));
    opened.setVariables(std::move(variables), chosen);
    calibrateFromAttributes(opened, root, dataset);
    if (isVeloxPart(name, "/Data"))
        calibrateFromVelox(opened.info, file, root);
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

/// The files in which virtual and external arrays keep their values.
std::vector<std::string> hdf5Companions(const InputFile& file) {
    if (!recognisesHdf5(file.bytes(0, 4096)))
        return {};
    const Hdf5Id root = openHdf5File(file);
    std::vector<std::string> files;
    std::array<char, 4096> name{};
    const auto addName = [&] { // The library looks in both places.
        files.emplace_back(name.data());
        files.push_back((std::filesystem::path(file.path()).parent_path() / name.data()).string());
    };
    for (const std::string& link : hdf5Links(root, true)) {
        const Hdf5Id creation(H5Dget_create_plist(Hdf5Id(H5Dopen2(root, link.c_str(), H5P_DEFAULT))));
        for (std::size_t i = 0; H5Pget_virtual_filename(creation, i, name.data(), name.size() - 1) > 0; ++i)
            addName();
        for (unsigned i = 0; H5Pget_external(creation, i, name.size() - 1, name.data(), nullptr, nullptr) >= 0; ++i)
            addName();
    }
    return files;
}

} // namespace

FileFormat hdf5Format() {
    return {"hdf5",         "HDF5",   {"h5", "hdf5", "hdf", "he5", "emd", "nxs", "hspy", "nc4"},
            recognisesHdf5, openHdf5, hdf5Companions};
}

} // namespace fftx

#include "formats/containers/ContainerFormats.h"
#include "formats/containers/Hdf5Contents.h"
#include "formats/containers/Hdf5Conventions.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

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
    const auto others =
        std::stable_partition(container.arrays.begin(), container.arrays.end(), std::not_fn(isVeloxMetadata));
    const std::vector<StoredArray> velox(others, container.arrays.end());
    container.arrays.erase(others, container.arrays.end());
    applyHdf5Conventions(container);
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

#include "formats/images/Pictures.h"
#include "formats/instruments/DicomGeometry.h"
#include "formats/instruments/DicomSource.h"
#include "formats/instruments/HeaderValues.h"
#include "formats/instruments/InstrumentFormats.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

Block blockOfRegion(const Shape& shape, int rowAxis, const DicomRegion& region) {
    Block block = Block::whole(shape);
    std::ranges::copy(region.part.start, block.start.begin() + rowAxis);
    std::ranges::copy(region.part.count, block.count.begin() + rowAxis);
    return block;
}

/// Offers the regions as variables, and cuts the picture down to the chosen one.
const DicomRegion& chooseDicomRegion(const OpenRequest& request, const std::vector<DicomRegion>& regions, int rowAxis,
                                     OpenedFile& opened) {
    if (regions.size() == 1)
        return regions.front();
    std::vector<VariableInfo> variables;
    variables.reserve(regions.size());
    for (const DicomRegion& region : regions)
        variables.push_back({variables.empty() ? "image" : fmt::format("region{}", variables.size()),
                             blockOfRegion(opened.info.shape, rowAxis, region).count, opened.info.storedType});
    const std::size_t chosen = chooseVariable(request, variables);
    opened.setVariables(std::move(variables), chosen);
    opened.setSource(croppedSource(opened.source, blockOfRegion(opened.info.shape, rowAxis, regions[chosen])));
    return regions[chosen];
}

void addDicomFacts(OpenedFile& opened, const DicomFile& file, const DicomValues& values) {
    const DicomItem data = file.data();
    if (!values.packings.front().missing.empty())
        opened.addFact("Padding",
                       fmt::format("the stored value {:g}{} counts as missing", values.packings.front().missing.front(),
                                   values.paddingRange ? fmt::format(" to {}", values.paddingRange->second) : ""));
    if (data.text(DCM_PhotometricInterpretation) == "MONOCHROME1")
        opened.addFact("Brightness", "as stored; a medical viewer shows the lowest values as white");
    if (file.isLossy())
        opened.addFact("Compression", "lossy, which alters fine detail");
    if (data.text(DCM_BurnedInAnnotation) == "YES")
        opened.info.warnings.emplace_back("Text that may identify the patient is part of the pixels. Cut it off "
                                          "(--slice) before you share a figure.");
}

OpenedFile openDicom(const OpenRequest& request) {
    const auto file = std::make_shared<const DicomFile>(request.file);
    const DicomFrames frames(file);
    const DicomValues values(*file, frames);
    DicomStack stack = dicomStack(*file, frames.count());
    const int rowAxis = int(stack.shape.size());

    OpenedFile opened(frames.compression().empty() ? "DICOM image"
                                                   : fmt::format("DICOM image, {}", frames.compression()),
                      dicomSource(frames, values, stack.shape, std::move(stack.order)));
    opened.info.storedType = nameOf(frames.dtype());
    opened.info.unit = values.unit;
    const std::vector<DicomRegion> regions = dicomRegions(*file, frames.count(), frames.shape()[0], frames.shape()[1]);
    const DicomRegion& region = chooseDicomRegion(request, regions, rowAxis, opened);

    describePicture(opened, rowAxis, true);
    std::ranges::copy(region.axes, opened.info.axes.begin() + rowAxis);
    for (int axis = 0; axis < rowAxis; ++axis) {
        opened.info.axes[axis] = stack.axes[axis];
        if (stack.axes[axis].unit.empty())
            opened.setBatch(axis, axis + 1 < rowAxis ? "Volume" : "Frame");
    }
    if (!region.origin.empty())
        opened.addFact("Pixel size", region.origin);
    for (const std::string& warning : {region.warning, stack.warning}) {
        if (!warning.empty())
            opened.info.warnings.push_back(warning);
    }
    addDicomFacts(opened, *file, values);
    return opened;
}

} // namespace

FileFormat dicomFormat() {
    return {"dicom", "DICOM images", {"dcm", "dicom", "ima"}, DicomFile::recognises, openDicom};
}

} // namespace fftx

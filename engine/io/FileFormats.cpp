#include "core/Text.h"
#include "io/Load.h"
#include "io/containers/ContainerFormats.h"
#include "io/images/ImageFormats.h"
#include "io/instruments/InstrumentFormats.h"
#include "io/recordings/RecordingFormats.h"
#include "io/table/TableFormats.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace fftx {

const std::vector<FileFormat>& fileFormats() {
    // The first to recognise a file wins: DICOM may start like a TIFF, and a workbook is also a zip archive.
    static const std::vector<FileFormat> formats = [] {
        std::vector<FileFormat> all;
        for (const auto family : {instrumentFormats, tableFormats, containerFormats, imageFormats, recordingFormats})
            std::ranges::move(family(), std::back_inserter(all));
        return all;
    }();
    return formats;
}

std::vector<FileFilter> readableFormats() {
    std::vector<FileFilter> filters;
    for (const FileFormat& format : fileFormats())
        filters.push_back({format.description, fmt::format("*.{}", fmt::join(format.extensions, " *.")), format.name});
    return filters;
}

namespace {

const FileFormat& formatNamed(std::string_view name) {
    std::vector<std::string_view> names;
    for (const FileFormat& format : fileFormats())
        names.push_back(format.name);
    return fileFormats()[indexOfName(names, name)];
}

const FileFormat& formatOf(const OpenRequest& request) {
    if (!request.settings.format.empty())
        return formatNamed(request.settings.format);
    if (!request.settings.raw.type.empty())
        return formatNamed("raw");

    const std::string extension = request.file.extension();
    const auto& formats = fileFormats();
    const auto named = std::find_if(formats.begin(), formats.end(), [&](const FileFormat& format) {
        return std::count(format.extensions.begin(), format.extensions.end(), extension) > 0;
    });
    // Headerless samples may start like anything, so their extension outranks a signature.
    if (extension == "sigmf-data" ||
        (named != formats.end() && named->name == "raw" && extension != "raw" && extension != "bin"))
        return *named;

    const std::string head = request.file.bytes(0, 4096);
    for (const FileFormat& format : formats) {
        if (format.recognises && format.recognises(head))
            return format;
    }
    if (head.starts_with("\x1F\x8B"))
        throw request.file.error("is compressed with gzip", "Unpack it first.");
    const bool isText = looksLikeText(head);
    if (named != formats.end() && (named->name != "table" || isText))
        return *named;
    if (isText)
        return formatNamed("table");
    throw request.file.error("is not in a format that can be recognised",
                             "Save it as .npy, CSV, WAV, PNG or TIFF. If it holds bare samples, give their type "
                             "(--raw-type), and their shape if they have one (--shape).");
}

} // namespace

std::vector<std::string> companionFiles(const std::string& path) {
    std::vector<std::string> files;
    try {
        const InputFile file(path);
        for (const FileFormat& format : fileFormats()) {
            if (format.companions)
                std::ranges::copy(format.companions(file), std::back_inserter(files));
        }
    } catch (const Error&) {
        return files; // Whoever reads it reports why it cannot be read.
    }
    return files;
}

OpenedFile openFile(const OpenRequest& request) {
    const FileFormat& format = formatOf(request);
    OpenedFile opened = format.open(request);
    opened.info.formatName = format.name;
    if (!request.settings.variable.empty() && opened.info.variables.empty())
        opened.info.warnings.push_back(
            fmt::format("The file holds one array, so the variable \"{}\" was not used.", request.settings.variable));
    return opened;
}

} // namespace fftx

#include "core/Text.h"
#include "formats/ForeignFormats.h"
#include "formats/Gzip.h"
#include "formats/Load.h"
#include "formats/containers/ContainerFormats.h"
#include "formats/images/ImageFormats.h"
#include "formats/instruments/InstrumentFormats.h"
#include "formats/recordings/RawFormat.h"
#include "formats/recordings/RecordingFormats.h"
#include "formats/table/TableFormats.h"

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
    filters.push_back({"Any of these, compressed with gzip", "*.gz"});
    return filters;
}

namespace {

const FileFormat& formatNamed(std::string_view name) {
    std::vector<std::string_view> names;
    for (const FileFormat& format : fileFormats())
        names.push_back(format.name);
    return fileFormats()[indexOfName(names, name)];
}

const FileFormat* formatOfEnding(const InputFile& file) {
    const std::string extension = file.extension();
    for (const FileFormat& format : fileFormats()) {
        if (std::ranges::count(format.extensions, extension) > 0)
            return &format;
    }
    return nullptr;
}

/// Headerless samples may start like anything, so their ending outranks a signature.
bool endingMeansBareSamples(const InputFile& file) {
    const std::string extension = file.extension();
    const FileFormat* named = formatOfEnding(file);
    const bool hasHeaderFile = extension == "img" && !named->companions(file).empty();
    return extension == "sigmf-data" || hasHeaderFile ||
           (named && named->name == "raw" && extension != "raw" && extension != "bin");
}

bool isGzip(const OpenRequest& request) {
    const InputFile& file = request.file;
    return file.bytes(0, 3) == gzipMagic &&
           (file.extension() == "gz" || (request.settings.raw.type.empty() && !endingMeansBareSamples(file)));
}

const FileFormat& formatOf(const OpenRequest& request) {
    if (!request.settings.format.empty())
        return formatNamed(request.settings.format);
    if (!request.settings.raw.type.empty())
        return formatNamed("raw");
    const FileFormat* named = formatOfEnding(request.file);
    if (endingMeansBareSamples(request.file))
        return *named;

    const std::string head = request.file.bytes(0, 4096);
    for (const FileFormat& format : fileFormats()) {
        if (format.recognises && format.recognises(head))
            return format;
    }
    // What a zip archive holds need not show in its first bytes.
    if (named && head.starts_with("PK\3\4") && (named->name == "npz" || named->name == "xlsx"))
        return *named;
    if (const std::optional<Error> refusal = foreignFormatRefusal(request.file, head))
        throw Error(*refusal);
    if (head.starts_with(gzipMagic))
        throw request.file.error("is compressed with gzip twice", "Unpack it once, with gunzip.");
    const bool isText = looksLikeText(head);
    if (named && (named->name != "table" || isText))
        return *named;
    if (isText)
        return formatNamed("table");
    throw request.file.error("is not in a format that can be recognised",
                             "Save it as .npy, CSV, WAV, PNG or TIFF. If it holds bare samples, give their type "
                             "(--raw-type), and their shape if they have one (--shape).");
}

/// arecord and sox send one unless they are told not to, and it would pass for samples.
bool isPipedWave(const OpenRequest& request) {
    const SourceSettings& settings = request.settings;
    if (!request.file.isStandardInput() || !settings.format.empty() || settings.raw.offsetBytes != 0)
        return false;
    const std::string head = request.file.bytes(0, 12);
    return head.ends_with("WAVE") && formatNamed("audio").recognises(head);
}

OpenedFile openPipedWave(const OpenRequest& request) {
    if (!request.settings.shape.empty())
        throw Error(ErrorCode::Usage, "The standard input starts with a WAV header, so it holds no frames.",
                    "Leave out --shape, or send bare samples (arecord -t raw).");
    SourceSettings settings = request.settings;
    settings.format = "audio";
    if (settings.iq == IqChoice::Auto && !settings.raw.type.empty() && rawTypeNamed(settings.raw.type).isComplex)
        settings.iq = IqChoice::On;
    OpenedFile opened = openFile({request.file, settings, request.progress, request.wantsDouble});
    opened.info.assumptions.push_back(fmt::format(
        "The standard input starts with a WAV header, so it was read as {}. --format raw takes it for samples.",
        opened.info.format));
    return opened;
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
    if (isPipedWave(request))
        return openPipedWave(request);
    const InputFile file = isGzip(request) ? unpackGzip(request.file, request.progress) : request.file;
    const OpenRequest unpacked{file, request.settings, request.progress, request.wantsDouble};
    const FileFormat& format = formatOf(unpacked);
    OpenedFile opened = format.open(unpacked);
    if (request.settings.iq == IqChoice::On && !isComplex(opened.source->dtype()))
        throw file.error("is not sound with two channels, which --iq on is for",
                         "In a table, head the two columns I and Q; elsewhere, save a complex array.",
                         ErrorCode::Usage);
    if (file.isUnpacked())
        opened.addFact("Compression", "gzip");
    opened.info.formatName = format.name;
    if (!request.settings.variable.empty() && opened.info.variables.empty())
        opened.info.warnings.push_back(
            fmt::format("The file holds one array, so the variable \"{}\" was not used.", request.settings.variable));
    if (const std::string& column = request.settings.table.timeColumn;
        !column.empty() && lowercase(column) != "none" && opened.info.table.timeColumn.empty())
        opened.info.warnings.push_back(
            fmt::format("The file is no table, so the time column \"{}\" was not used.", column));
    return opened;
}

} // namespace fftx

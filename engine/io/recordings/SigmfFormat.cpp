#include "core/Text.h"
#include "io/recordings/RawFormat.h"
#include "io/recordings/RecordingFormats.h"

#include <QDir>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace fftx {
namespace {

constexpr Index sigmfMetaLimit = Index(64) << 20;

/// The other file of the pair, or one that the metadata names in the same folder.
QFileInfo sigmfSiblingEntry(const InputFile& file, const QString& ending, const std::string& name = {}) {
    const QFileInfo given(QString::fromStdString(file.path()));
    return QFileInfo(given.dir(), name.empty() ? given.completeBaseName() + ending
                                               : QFileInfo(QString::fromStdString(name)).fileName());
}

InputFile sigmfSibling(const InputFile& file, const QString& ending, const std::string& name = {}) {
    const QFileInfo sibling = sigmfSiblingEntry(file, ending, name);
    if (!sibling.exists())
        throw file.error(fmt::format("needs \"{}\" beside it", sibling.fileName().toStdString()),
                         "Copy both files of the recording, or read the samples with their type given (--raw-type).");
    return InputFile(sibling.filePath().toStdString());
}

StoredType sigmfType(const InputFile& meta, const std::string& datatype) {
    std::optional<StoredType> type = parseRawType(datatype.substr(0, datatype.find('_')));
    if (!type)
        throw meta.error(fmt::format("has the unknown datatype \"{}\"", datatype.substr(0, 20)),
                         "SigMF's types are spelled like cf32_le, ci16_le or ru8.");
    type->byteOrder = datatype.ends_with("_be") ? ByteOrder::Big : ByteOrder::Little;
    return *type;
}

void describeSigmfCaptures(OpenedFile& opened, const nlohmann::json& captures) {
    if (captures.empty())
        return;
    const double centre = captures[0].value("core:frequency", 0.0);
    if (centre != 0)
        opened.addFact("Centre", fmt::format("{:.12g} Hz", centre));
    if (isComplex(opened.source->dtype()))
        opened.info.axes[0].centreFrequency = centre;
    for (const nlohmann::json& capture : captures) {
        if (capture.value("core:frequency", centre) != centre) {
            opened.info.warnings.push_back(
                fmt::format("The receiver was retuned at sample {}; frequencies are labelled for the first capture.",
                            capture.value("core:sample_start", Index(0))));
            return;
        }
    }
}

OpenedFile openSigmfRecording(const InputFile& file, const InputFile& meta, const nlohmann::json& json) {
    const nlohmann::json& global = json.at("global");
    const nlohmann::json none = nlohmann::json::array();
    const nlohmann::json& captures = json.contains("captures") ? json["captures"] : none;
    const std::string datatype = global.at("core:datatype");
    const StoredType type = sigmfType(meta, datatype);
    const InputFile data =
        file.extension() == "sigmf-data" ? file : sigmfSibling(file, ".sigmf-data", global.value("core:dataset", ""));

    for (std::size_t i = 1; i < captures.size(); ++i) {
        if (captures[i].value("core:header_bytes", 0.0) != 0)
            throw meta.error("has headers between its captures", "Save the samples alone.", ErrorCode::Unsupported);
    }
    const auto count = [&](const nlohmann::json& owner, const char* key, double least) {
        const double value = owner.value(key, least);
        if (!(value >= least && value <= double(data.size())))
            throw meta.damaged(fmt::format("{} cannot be {}", key, value));
        return Index(value);
    };
    const Index offset = captures.empty() ? 0 : count(captures[0], "core:header_bytes", 0);
    const Index trailing = count(global, "core:trailing_bytes", 0);
    const Index channels = count(global, "core:num_channels", 1);
    const Index samples = (data.size() - offset - trailing) / type.bytes() / channels;
    if (samples <= 0 || channels > 65536)
        throw data.damaged(fmt::format("it holds no whole sample of {} channels", channels));

    OpenedFile opened = openSamples("SigMF, " + datatype, data, type, offset,
                                    channels > 1 ? Shape{samples, channels} : Shape{samples}, trailing);
    if (channels > 1)
        opened.setChannels(1);
    if (const double rate = global.value("core:sample_rate", 0.0); rate > 0 && std::isnormal(1 / rate)) {
        opened.info.axes[0] = {.name = "time", .step = 1 / rate, .unit = "s"};
        opened.addFact("Sample rate", fmt::format("{:.12g} Hz", rate));
    }
    describeSigmfCaptures(opened, captures);
    return opened;
}

OpenedFile openSigmf(const OpenRequest& request) {
    const InputFile& file = request.file;
    if (file.extension() == "sigmf")
        throw file.error("is a SigMF archive", "Unpack it with tar, and open the .sigmf-meta file inside.",
                         ErrorCode::Unsupported);
    const InputFile meta = file.extension() == "sigmf-data" ? sigmfSibling(file, ".sigmf-meta") : file;
    if (meta.size() > sigmfMetaLimit)
        throw meta.error("is larger than the limit of " + formatBytes(sigmfMetaLimit), "Remove its annotations.",
                         ErrorCode::TooLarge);
    try {
        return openSigmfRecording(file, meta, nlohmann::json::parse(meta.bytes(0, meta.size())));
    } catch (const nlohmann::json::exception& error) {
        const std::string_view reason = error.what();
        throw meta.damaged(std::string(reason.substr(reason.find(' ') + 1, 160)));
    }
}

std::vector<std::string> sigmfCompanions(const InputFile& file) {
    if (file.extension() == "sigmf-data")
        return {sigmfSiblingEntry(file, ".sigmf-meta").filePath().toStdString()};
    if (file.extension() != "sigmf-meta" && file.bytes(0, 1) != "{")
        return {};
    const auto json = nlohmann::json::parse(file.bytes(0, sigmfMetaLimit), nullptr, false);
    const nlohmann::json::json_pointer key("/global/core:dataset");
    const std::string name = json.contains(key) && json[key].is_string() ? json[key].get<std::string>() : "";
    return {sigmfSiblingEntry(file, ".sigmf-data", name).filePath().toStdString()};
}

} // namespace

FileFormat sigmfFormat() {
    return {"sigmf", "SigMF recordings", {"sigmf-meta", "sigmf-data", "sigmf"}, nullptr, openSigmf, sigmfCompanions};
}

} // namespace fftx

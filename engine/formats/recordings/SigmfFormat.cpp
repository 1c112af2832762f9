#include "formats/recordings/SigmfFormat.h"

#include "core/Text.h"
#include "formats/Gzip.h"
#include "formats/SourceViews.h"
#include "formats/recordings/RawFormat.h"
#include "formats/recordings/RecordingFormats.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace fftx {
namespace {

constexpr Index sigmfMetaLimit = Index(64) << 20;
constexpr std::size_t sigmfListedTunings = 1000;

/// Samples that were taken at one centre frequency.
struct SigmfTuning {
    Index start = 0;
    Index length = 0;
    double centre = 0;
};

/// The other file of a recording: the one of the same name, or one that the metadata names in the same folder.
std::vector<std::string> sigmfCompanions(const InputFile& file) {
    std::filesystem::path name(file.name());
    if (lowercase(name.extension().string()) == ".gz")
        name = name.stem();
    const std::string ending = lowercase(name.extension().string());
    const bool isData = ending == ".sigmf-data";
    if (!isData && ending != ".sigmf-meta" && file.bytes(0, 1) != "{")
        return {};
    name.replace_extension(isData ? "sigmf-meta" : "sigmf-data");
    if (!isData) {
        const auto json = nlohmann::json::parse(file.bytes(0, sigmfMetaLimit), nullptr, false);
        const nlohmann::json::json_pointer key("/global/core:dataset");
        if (json.contains(key) && json[key].is_string() && !json[key].get<std::string>().empty())
            name = std::filesystem::path(json[key].get<std::string>()).filename();
    }
    const std::string path = std::filesystem::path(file.path()).replace_filename(name).string();
    std::error_code unreadable;
    const bool isPacked =
        !std::filesystem::exists(path, unreadable) && std::filesystem::exists(path + ".gz", unreadable);
    return {isPacked ? path + ".gz" : path};
}

StoredType sigmfType(const InputFile& meta, const std::string& datatype) {
    std::optional<StoredType> type = parseRawType(datatype.substr(0, datatype.find('_')));
    if (!type)
        throw meta.error(fmt::format("has the unknown datatype \"{}\"", datatype.substr(0, 20)),
                         "SigMF's types are spelled like cf32_le, ci16_le or ru8.");
    type->byteOrder = datatype.ends_with("_be") ? ByteOrder::Big : ByteOrder::Little;
    return *type;
}

/// At least one, and none empty. Captures that keep the frequency, or state none, go on with the tuning before them.
std::vector<SigmfTuning> sigmfTunings(const nlohmann::json& global, const nlohmann::json& captures, Index samples) {
    // A part of a split recording may count from the start of the whole.
    const double offset = global.value("core:offset", 0.0);
    const double first = !captures.empty() && captures[0].value("core:sample_start", 0.0) >= offset ? offset : 0;
    std::vector<SigmfTuning> tunings{{0, samples, captures.empty() ? 0 : captures[0].value("core:frequency", 0.0)}};
    for (const nlohmann::json& capture : captures) {
        SigmfTuning& last = tunings.back();
        const double centre = capture.value("core:frequency", last.centre);
        const auto start = Index(std::clamp(capture.value("core:sample_start", 0.0) - first, 0.0, double(samples)));
        if (centre == last.centre || start == samples)
            continue;
        if (start < last.start)
            throw Error(ErrorCode::BadData, "The SigMF captures are out of order.", "Sort them by core:sample_start.");
        last.length = start - last.start;
        if (last.length == 0)
            tunings.pop_back();
        tunings.push_back({start, samples - start, centre});
    }
    return tunings;
}

/// One frequency axis cannot serve several tunings, so each is a variable. "all" has every sample, and no centre.
SigmfTuning chooseSigmfTuning(OpenedFile& opened, const OpenRequest& request, std::vector<SigmfTuning> tunings) {
    const std::size_t count = tunings.size();
    tunings.resize(std::min(count, sigmfListedTunings));
    std::vector<VariableInfo> variables;
    for (const SigmfTuning& tuning : tunings) {
        variables.push_back({fmt::format("tuning{}", variables.size()), opened.info.shape, opened.info.storedType});
        variables.back().shape[0] = tuning.length;
    }
    variables.push_back({"all", opened.info.shape, opened.info.storedType, VariableRole::Auxiliary});
    tunings.push_back({0, opened.info.shape[0], 0});

    const std::size_t chosen = chooseVariable(request, variables);
    const SigmfTuning tuning = tunings[chosen];
    Block part = Block::whole(variables[chosen].shape);
    part.start[0] = tuning.start;
    opened.setSource(croppedSource(opened.source, part));
    opened.setVariables(std::move(variables), chosen);
    opened.info.axes[0].origin = double(tuning.start) * opened.info.axes[0].step;
    if (request.settings.variable.empty())
        opened.info.warnings.push_back(fmt::format("The receiver was retuned, so only samples {} to {} were read: one "
                                                   "of {} tunings. --variable chooses another.",
                                                   tuning.start, tuning.start + tuning.length - 1, count));
    return tuning;
}

OpenedFile openDescribedSamples(const OpenRequest& request, const InputFile& meta, const nlohmann::json& json,
                                const InputFile& data) {
    const nlohmann::json& global = json.at("global");
    const nlohmann::json none = nlohmann::json::array();
    const nlohmann::json& captures = json.contains("captures") ? json["captures"] : none;
    const std::string datatype = global.at("core:datatype");
    const StoredType type = sigmfType(meta, datatype);
    if (request.settings.iq == IqChoice::On && !type.isComplex)
        throw meta.error(fmt::format("describes real samples ({}), but --iq on is for two-channel sound", datatype),
                         "Leave out --iq on, or give a complex type (--raw-type).", ErrorCode::Usage);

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
    const std::vector<SigmfTuning> tunings = sigmfTunings(global, captures, samples);
    const double centre = (tunings.size() == 1 ? tunings[0] : chooseSigmfTuning(opened, request, tunings)).centre;
    if (centre != 0)
        opened.addFact("Centre", fmt::format("{:.12g} Hz", centre));
    if (type.isComplex)
        opened.info.axes[0].centreFrequency = centre;
    return opened;
}

OpenedFile openSigmf(const OpenRequest& request) {
    const InputFile& file = request.file;
    const std::vector<std::string> others = sigmfCompanions(file);
    if (others.empty())
        throw file.error("is not SigMF metadata",
                         "Open the .sigmf-meta file. If this is an archive, unpack it with tar.");
    if (std::error_code unreadable; !std::filesystem::exists(others[0], unreadable))
        throw file.error(fmt::format("needs \"{}\" beside it", std::filesystem::path(others[0]).filename().string()),
                         "Copy both files of the recording, or read the samples with their type given (--raw-type).");
    InputFile other(others[0]);
    if (other.extension() == "gz" && other.bytes(0, 3) == gzipMagic)
        other = unpackGzip(other, request.progress);
    return file.extension() == "sigmf-data" ? openSigmfPair(request, other, file) : openSigmfPair(request, file, other);
}

} // namespace

OpenedFile openSigmfPair(const OpenRequest& request, const InputFile& meta, const InputFile& data) {
    if (meta.size() > sigmfMetaLimit)
        throw meta.error("is larger than the limit of " + formatBytes(sigmfMetaLimit), "Remove its annotations.",
                         ErrorCode::TooLarge);
    try {
        return openDescribedSamples(request, meta, nlohmann::json::parse(meta.bytes(0, meta.size())), data);
    } catch (const nlohmann::json::exception& error) {
        const std::string_view reason = error.what();
        throw meta.damaged(std::string(reason.substr(reason.find(' ') + 1, 160)));
    }
}

FileFormat sigmfFormat() {
    return {"sigmf", "SigMF recordings", {"sigmf-meta", "sigmf-data"}, nullptr, openSigmf, sigmfCompanions};
}

} // namespace fftx

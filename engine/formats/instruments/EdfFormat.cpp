#include "core/Text.h"
#include "formats/instruments/EdfSource.h"
#include "formats/instruments/HeaderValues.h"
#include "formats/instruments/InstrumentFormats.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace fftx {
namespace {

constexpr Index edfTimedSampleLimit = Index(1) << 26;

bool isTriggerLabel(const std::string& label) {
    constexpr auto labels =
        std::to_array<std::string_view>({"status", "trigger", "triggers", "trig", "sti 014", "event", "events",
                                         "event marker", "marker", "markers", "crc16"});
    return std::ranges::count(labels, lowercase(label)) > 0;
}

/// The signals of each rate form a variable, and each trigger channel an auxiliary one.
struct EdfGroups {
    std::vector<VariableInfo> variables;
    std::vector<std::vector<EdfSignal>> channels;

    explicit EdfGroups(const EdfHeader& header) {
        std::map<std::pair<std::string, Index>, std::size_t> places;
        for (const EdfSignal& channel : header.channels) {
            if (channel.holdsAnnotations() || channel.samples == 0)
                continue;
            const bool isTrigger = isTriggerLabel(channel.label);
            const auto [place, isNew] =
                places.try_emplace({isTrigger ? channel.label : "", channel.samples}, variables.size());
            if (isNew) {
                variables.push_back({isTrigger
                                         ? channel.label
                                         : fmt::format("{:.9g}Hz", double(channel.samples) / header.recordSeconds),
                                     {channel.samples * header.records},
                                     header.sampleBytes == 3 ? "int24" : "int16",
                                     isTrigger ? VariableRole::Auxiliary : VariableRole::Measurement});
                channels.emplace_back();
            }
            channels[place->second].push_back(channel);
        }
        for (std::size_t i = 0; i < variables.size(); ++i) {
            if (channels[i].size() > 1)
                variables[i].shape.push_back(std::ssize(channels[i]));
        }
    }
};

/// The first annotation of each record says when the record starts.
double edfRecordStart(const InputFile& file, const EdfHeader& header, Index record) {
    const auto notes = std::ranges::find_if(header.channels, &EdfSignal::holdsAnnotations);
    std::optional<double> start;
    if (notes != header.channels.end()) {
        const std::string text = file.bytes(header.dataStart + record * header.recordBytes + notes->position,
                                            std::min<Index>(notes->samples * header.sampleBytes, 64));
        start = numberInField(text.substr(0, text.find_first_of("\x14\x15")));
    }
    if (!start || std::abs(*start) > 1e12)
        throw file.error(fmt::format("is a discontinuous recording ({}) that does not say when record {} starts",
                                     header.kind, record),
                         "Export each continuous part to a file of its own.");
    return *start;
}

/// Gives the samples of a discontinuous recording their true times, if it has pauses.
void timeEdfRecords(const OpenRequest& request, const EdfHeader& header, OpenedFile& opened) {
    const InputFile& file = request.file;
    const double step = opened.info.axes[0].step;
    const double first = edfRecordStart(file, header, 0);
    // In steps. Many such files have no pause, and their last record shows it.
    const auto delayOf = [&](Index record) {
        return (edfRecordStart(file, header, record) - first - double(record) * header.recordSeconds) / step;
    };
    if (std::abs(delayOf(header.records - 1)) < 0.5)
        return;
    if (opened.info.shape[0] > edfTimedSampleLimit)
        throw file.error(fmt::format("is a discontinuous recording ({}) of more than {} samples to a channel",
                                     header.kind, edfTimedSampleLimit),
                         "Export each continuous part to a file of its own.", ErrorCode::TooLarge);

    const Index perRecord = opened.info.shape[0] / header.records;
    GapReport& gaps = opened.info.gaps;
    opened.times.reserve(opened.info.shape[0]);
    double delay = 0;
    Index pauses = 0;
    for (Index record = 0; record < header.records; ++record) {
        request.progress.throwIfCancelled();
        const double stated = delayOf(record);
        if (stated - delay <= -0.5 || stated > 1e12)
            throw file.error(fmt::format("is a discontinuous recording ({}) whose record {} is out of sequence",
                                         header.kind, record),
                             "Export each continuous part to a file of its own.");
        if (stated - delay >= 0.5) {
            const bool isOnGrid = std::abs(stated - std::round(stated)) < 0.02;
            delay = isOnGrid ? std::round(stated) : stated;
            gaps.uneven = gaps.uneven || !isOnGrid;
            ++pauses;
        }
        for (Index i = 0; i < perRecord; ++i)
            opened.times.push_back((double(record * perRecord + i) + delay) * step);
    }
    gaps.missingRows = gaps.uneven ? 0 : Index(delay);
    gaps.summary =
        fmt::format("The recording has {} pause{}, of {:.6g} s in all.", pauses, pauses == 1 ? "" : "s", delay * step);
}

void describeEdfChannels(OpenedFile& opened, const std::vector<EdfSignal>& channels) {
    std::vector<std::string> labels;
    std::vector<std::string> units;
    std::vector<std::string> uncalibrated;
    for (const EdfSignal& channel : channels) {
        labels.push_back(channel.label);
        units.push_back(channel.unit);
        if (!channel.isCalibrated)
            uncalibrated.push_back(channel.label);
    }
    if (std::ranges::count(units, units.front()) == std::ssize(units))
        opened.info.unit = units.front();
    else
        opened.info.channelUnits = units;
    if (labels.size() > 1)
        opened.setChannels(1, labels);
    else
        opened.addFact("Channel", labels.front());
    if (!uncalibrated.empty())
        opened.info.warnings.push_back(fmt::format("The header gives no range for {}, so those values are as stored.",
                                                   fmt::join(uncalibrated, ", ")));
}

OpenedFile openEdf(const OpenRequest& request) {
    const InputFile& file = request.file;
    const EdfHeader header(file);
    EdfGroups groups(header);
    if (groups.variables.empty() || header.recordSeconds < 1e-12)
        throw file.error(fmt::format("holds only annotations or events ({}), and no sampled signal", header.kind),
                         "Open the recording that it belongs to.");
    const std::size_t chosen = chooseVariable(request, groups.variables);
    const std::vector<EdfSignal>& channels = groups.channels[chosen];

    OpenedFile opened(header.kind + " recording", edfSource(file, header, channels, groups.variables[chosen].shape));
    for (std::size_t other = 0; other < groups.variables.size(); ++other) {
        std::vector<std::string> labels;
        std::ranges::transform(groups.channels[other], std::back_inserter(labels), &EdfSignal::label);
        if (other != chosen && groups.variables[other].role == VariableRole::Measurement)
            opened.addFact("In " + groups.variables[other].name, fmt::format("{}", fmt::join(labels, ", ")));
    }
    opened.setVariables(std::move(groups.variables), chosen);
    opened.info.axes[0] = spacedAxis("time", header.recordSeconds / double(channels.front().samples), "s");
    describeEdfChannels(opened, channels);
    if (!header.warning.empty())
        opened.info.warnings.push_back(header.warning);
    if (header.kind.ends_with("+D"))
        timeEdfRecords(request, header, opened);
    return opened;
}

} // namespace

FileFormat edfFormat() {
    return {"edf", "EDF and BDF recordings", {"edf", "bdf"}, EdfHeader::recognises, openEdf};
}

} // namespace fftx

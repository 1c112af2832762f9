#include "SpectrumReport.h"

#include "analysis/PeakWindow.h"
#include "analysis/Units.h"
#include "core/Sampling.h"
#include "core/Spec.h"
#include "fold/Fold.h"
#include "products/ChannelUnits.h"
#include "products/Decibels.h"
#include "products/Relations.h"
#include "scene/GaugePlans.h"
#include "scene/Readout.h"
#include "signal/Windows.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// Names the channel or batch member at a position of the output; empty if there is only one.
std::string batchLabelAt(const Result& result, const Shape& position) {
    const ResolvedJob& job = result.resolved;
    std::string label;
    for (int axis = 0; axis < std::ssize(position); ++axis) {
        if (axis != job.segmentAxis && !isTransformed(job.spec, axis) && job.spec.shape[axis] > 1)
            label += (label.empty() ? "" : ",") + positionLabel(job.outputAxes[axis], position[axis]);
    }
    return label;
}

struct ReportedUnits {
    std::string linear;
    DecibelScale decibels;
};

ReportedUnits unitsForData(const SpectrumReport& report, const std::string& unit) {
    const Result& result = report.result;
    const Scale scale = report.options.scale;
    if (const std::optional<Relation>& relation = report.relation) {
        const std::vector<std::string> units = channelUnitsOf(result);
        const std::string related =
            relatedUnit(result, scale, unit, units[units.size() == 1 ? 0 : relation->reference]);
        return {related, {decibelsRelativeTo(related)}};
    }
    return {levelUnit(result, scale, unit),
            decibelScaleOf(result, scale, unit, report.view.decibels, report.view.loadOhms)};
}

/// Those that all channels share, leaving out a reference.
ReportedUnits sharedUnits(const SpectrumReport& report) {
    std::vector<std::string> units = channelUnitsOf(report.result);
    if (report.relation && units.size() > 1)
        units.erase(units.begin() + report.relation->reference);
    const bool isShared = std::ranges::count(units, units.front()) == std::ssize(units);
    return isShared ? unitsForData(report, units.front()) : ReportedUnits{"", {"dB"}};
}

double peakInDecibels(const SpectrumReport& report, const MeasuredPeak& peak) {
    const Scale scale = report.options.scale;
    const std::string unit = dataUnitAt(report.result, peak.bin);
    const bool isOfRms = report.view.decibels != DecibelReference::Unit && isVoltage(unit);
    const double share = isOfRms && scale == Scale::Amplitude && peak.hasTwin ? std::sqrt(0.5) : 1;
    return unitsForData(report, unit).decibels.of(peak.value * share, scale);
}

std::optional<double> angleInLastPlane(const Result& result, const MeasuredPeak& peak) {
    const std::vector<int> axes = frequencyAxes(result);
    return axes.size() < 2 ? std::nullopt : peakAngle(result, peak, axes.back(), axes[axes.size() - 2]);
}

Json jsonOfPeak(const SpectrumReport& report, const MeasuredPeak& peak) {
    const Result& result = report.result;
    const ReportedUnits units = unitsForData(report, dataUnitAt(result, peak.bin));
    const double frequency = frequencyInLastUnit(result, peak).value_or(NAN); // JSON makes it null.
    Json entry{{"frequency", frequency},
               {"value", peak.value},
               {"unit", units.linear},
               {"db", peakInDecibels(report, peak)},
               {"db_unit", units.decibels.unit},
               {"period", 1 / std::abs(frequency)},
               {"bin", peak.bin},
               {"bin_value", peak.binValue}};
    if (peak.isTransient)
        entry["peak_window"] = "none";
    if (peak.frequency.size() > 1) {
        entry["components"] = peak.frequency;
        entry["angle"] = angleInLastPlane(result, peak).value_or(NAN);
    }
    if (const std::string label = batchLabelAt(result, peak.bin); !label.empty())
        entry["channel"] = label;
    return entry;
}

Json jsonOfDistortion(const Result& result, const MeasuredDistortion& distortion) {
    const auto& lines = distortion.powers.lines;
    Json json{{"frequency", frequencyOfLine(result, lines[0])},
              {"thd_db", distortion.thd()},
              {"snr_db", distortion.snr()},
              {"sinad_db", distortion.sinad()},
              {"sfdr_db", distortion.sfdr()},
              {"enob", distortion.enob()},
              {"rms", std::sqrt(lines[0].power)},
              {"samples", distortion.samples},
              {"notes", distortion.remarks()}};
    for (int order = 2; order <= highestHarmonic; ++order) {
        const TonePowers::Line& line = lines[order - 1];
        json["harmonics"].push_back({{"order", order},
                                     {"frequency", frequencyOfLine(result, line)},
                                     {"dbc", 10 * std::log10(line.power / lines[0].power)},
                                     {"counts_as", line.countsAs}});
    }
    return json;
}

Json jsonOfSignal(const Result& result, const SpectrumReport::Signal& signal) {
    Json json = Json::object();
    if (const std::string label = batchLabelAt(result, signal.position); !label.empty())
        json["channel"] = label;
    if (const auto& distortion = signal.distortion; distortion && distortion->problem().empty())
        json["distortion"] = jsonOfDistortion(result, *distortion);
    else if (distortion)
        json.update(Json{{"distortion", nullptr}, {"distortion_problem", distortion->problem()}});
    if (signal.bandPower) {
        json["band_power"] = *signal.bandPower;
        json["band_power_unit"] = squaredUnit(dataUnitAt(result, signal.position));
    }
    return json;
}

void printReadings(const std::vector<GaugeReading>& readings, const std::string& label) {
    printLine("  {}{}", readings.front().group, label.empty() ? "" : " in " + label);
    for (const GaugeReading& reading : readings)
        printLine("    {:<14}{}", reading.name, reading.value);
}

std::string titleOfSpectrum(const SpectrumReport& report) {
    const Result& result = report.result;
    const ResolvedJob& job = result.resolved;
    const std::vector<int> axes = frequencyAxes(result);
    std::string title = fmt::format("{}: {}", result.job.data.name, levelName(report.options.scale));
    if (report.relation)
        title += " against " + channelName(result, report.relation->reference);
    title += job.spec.kind == Kind::R2C ? ", one-sided" : ", two-sided";
    if (job.segmentAxis >= 0)
        title += ", " + describeAverage(result, report.options.average);
    if (axes.size() == 1)
        title += ", RBW " + formatQuantity(resolutionBandwidth(result, axes[0]), job.outputAxes[axes[0]].unit, 4);
    if (report.view.decibels != DecibelReference::Unit)
        title += report.view.decibels == DecibelReference::Volt
                     ? "; dBV are of the RMS value"
                     : fmt::format("; dBm into {:g} Ω", report.view.loadOhms);
    if (const auto& sampling = result.job.data.sampling)
        title += "; " + sampling->note;
    if (usesOwnPeakWindow(result) && !report.peaks.empty() && !report.relation)
        title += "; peaks through a Blackman-Harris window";
    return title;
}

} // namespace

void SpectrumReport::addTo(Json& summary) const {
    const ResolvedJob& job = result.resolved;
    const std::vector<int> axes = frequencyAxes(result);
    const ReportedUnits units = sharedUnits(*this);
    summary["scale"] = nameOf(options.scale);
    if (relation)
        summary["reference"] = channelName(result, relation->reference);
    summary["unit"] = units.linear;
    summary["db_unit"] = units.decibels.unit;
    if (view.decibels == DecibelReference::Milliwatt)
        summary["load_ohms"] = view.loadOhms;
    summary["frequency_unit"] = job.outputAxes[axes.back()].unit;
    for (std::size_t i = 0; axes.size() > 1 && i < axes.size(); ++i)
        summary["component_units"].push_back(job.outputAxes[axes[i]].unit);
    summary["one_sided"] = job.spec.kind == Kind::R2C;
    summary["segments"] = averagedSegments(result);
    if (job.segmentAxis >= 0)
        summary["average"] = nameOf(options.average);
    if (result.fold && result.fold->skippedSegments > 0)
        summary["skipped_segments"] = result.fold->skippedSegments;
    summary["peak_window"] =
        formatWindow(usesOwnPeakWindow(result) && !relation ? peakWindow : result.job.prepare.window);
    if (const auto& sampling = result.job.data.sampling)
        summary["gaps"] = sampling->method;
    if (axes.size() == 1) {
        summary["bin_width"] = job.outputAxes[axes[0]].step;
        summary["resolution_bandwidth"] = resolutionBandwidth(result, axes[0]);
    }
    summary["peaks"] = Json::array();
    for (const MeasuredPeak& peak : peaks)
        summary["peaks"].push_back(jsonOfPeak(*this, peak));

    if (members.empty())
        return;
    const auto first = std::ranges::find_if(
        members, [](const Signal& signal) { return !signal.distortion || signal.distortion->problem().empty(); });
    summary.update(jsonOfSignal(result, first == members.end() ? members.front() : *first));
    for (std::size_t i = 0; members.size() > 1 && i < members.size(); ++i)
        summary["channels"].push_back(jsonOfSignal(result, members[i]));
}

void SpectrumReport::print() const {
    printLine(titleOfSpectrum(*this));
    for (const MeasuredPeak& peak : peaks) {
        const PeakText text = describePeak(result, peak);
        const std::string label = batchLabelAt(result, peak.bin);
        const ReportedUnits units = unitsForData(*this, dataUnitAt(result, peak.bin));
        const std::optional<double> angle = angleInLastPlane(result, peak);
        printLine("  {:>22}  {:>22}  {:>16}  {:>7} {}{}{}{}", text.frequency,
                  text.period.empty() ? "" : "period " + text.period, formatQuantity(peak.value, units.linear),
                  withDecimals(peakInDecibels(*this, peak), 2), units.decibels.unit,
                  angle ? "  at " + withDecimals(*angle, 2) + "°" : "", label.empty() ? "" : "  in " + label,
                  peak.isTransient ? "  (at an end: no window)" : "");
    }
    for (const Signal& signal : members) {
        const std::string label = batchLabelAt(result, signal.position);
        if (signal.distortion)
            printReadings(distortionReadings(result, *signal.distortion), label);
        if (signal.bandPower)
            printReadings(bandReadings(result, view, *signal.bandPower, dataUnitAt(result, signal.position)), label);
    }
}

} // namespace fftx

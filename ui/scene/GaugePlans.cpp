#include "scene/GaugePlans.h"

#include "products/BandPower.h"
#include "products/ChannelUnits.h"
#include "products/Distortion.h"
#include "products/OwnSamples.h"
#include "scene/LevelFormat.h"
#include "scene/LevelPlans.h"
#include "scene/Readout.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

const Axis& frequencyAxisOf(const Result& result) {
    return result.resolved.outputAxes[result.resolved.spec.axes.front()];
}

std::string readingOfFrequency(const Result& result, double frequency) {
    const Axis& axis = frequencyAxisOf(result);
    return formatQuantity(frequency, axis.unit, digitsToResolve(frequency, axis.step));
}

/// In fractional bins, and within those that the axis has.
double signedBinOf(const PlotAxis& x, double frequency) {
    const BinAxis& bins = *x.bins;
    const Index lowest = bins.isOneSided || x.mode != FrequencyAxis::Linear ? 0 : -(bins.length / 2);
    const Index highest = (bins.isOneSided ? bins.length : bins.length - 1) / 2;
    return std::clamp((frequency - bins.calibration.origin) / bins.calibration.step, static_cast<double>(lowest),
                      static_cast<double>(highest));
}

double placeOfReading(const PlotAxis& x, double frequency) {
    return std::clamp(x.placeOf(x.bins->positionOf(signedBinOf(x, frequency))), x.extent.low, x.extent.high);
}

/// Where several channels are drawn, each has groups of its own.
Findings findingsOfLayer(const std::string& label, std::vector<GaugeReading> readings,
                         std::vector<PointMark> marks = {}) {
    for (GaugeReading& reading : readings)
        reading.group += label.empty() ? "" : ", " + label;
    return {std::move(readings), std::move(marks)};
}

void addRefusal(PlotPlan& plan, const std::string& group, const std::string& reason) {
    // Plans are compared by their products, so every refusal shares one.
    static const Array nothing = Array::zeros(DType::Float64, {1});
    plan.gauges.push_back({{product::Given{nothing}}, [=](const Array&, const std::vector<MeasuredPeak>&) {
                               return Findings{{{group, "Not measured", reason}}};
                           }});
}

std::vector<PointMark> harmonicMarks(const Scene& scene, const PlotAxis& x, const Shape& member,
                                     const MeasuredDistortion& distortion) {
    std::vector<PointMark> marks;
    if (!distortion.problem().empty() || scene.relatesChannels(PlotKind::Magnitude))
        return marks;
    const LevelFormat format = levelFormatOf(scene, member);
    const auto& lines = distortion.powers.lines;
    for (int order = 1; order <= std::ssize(lines); ++order) {
        const TonePowers::Line& line = lines[order - 1];
        if (line.countsAs != order || (line.frequency < 0 && x.mode != FrequencyAxis::Linear))
            continue;
        std::string label = order == 1 ? "Fundamental" : fmt::format("H{}", order);
        for (int other = order + 1; other <= std::ssize(lines) && order > 1; ++other)
            label += lines[other - 1].countsAs == order ? fmt::format("+H{}", other) : "";
        marks.push_back({{placeOfReading(x, frequencyOfLine(scene.result, line)),
                          format.shown(levelOfLine(scene.result, line, levelOptionsOf(scene, true)))},
                         label});
    }
    return marks;
}

void addDistortion(const Scene& scene, PlotPlan& plan) {
    if (const std::string objection = objectionToDistortion(scene.result); !objection.empty())
        return addRefusal(plan, "Distortion", objection);
    const Meaning samples = meaningOf(withReadableSamples(scene.result).value());
    for (const Layer& layer : plan.layers) {
        Shape member = positionOfLayer(layer);
        const auto show = [scene, x = plan.x, member, label = layer.label](const Array& values,
                                                                           const std::vector<MeasuredPeak>&) {
            const MeasuredDistortion distortion = distortionFrom(values);
            return findingsOfLayer(label, distortionReadings(scene.result, distortion),
                                   harmonicMarks(scene, x, member, distortion));
        };
        plan.gauges.push_back({{product::Distortion{samples, std::move(member)}}, show});
    }
}

void addBandPower(const Scene& scene, PlotPlan& plan) {
    const double low = scene.view.powerBand[0];
    const double high = scene.view.powerBand[1];
    const auto [left, right] = std::minmax({placeOfReading(plan.x, low), placeOfReading(plan.x, high)});
    // In the array's order, a band across zero lies at both ends.
    const BinAxis& bins = *plan.x.bins;
    if (bins.rotation != 0 || signedBinOf(plan.x, low) >= 0 || signedBinOf(plan.x, high) < 0)
        plan.measuredBand = Interval{left, right};

    // Only the sum depends on the limits, so a drag recomputes nothing else.
    const Product powers{product::PowersOfBins{scene.meaning}, {stageOf(scene.result, Stage::Output)}};
    const std::vector<Shape> members = signalsOf(scene.result);
    for (const Layer& layer : plan.layers) {
        const Shape member = positionOfLayer(layer);
        const Index signal = std::ranges::find(members, member) - members.begin();
        const auto show = [scene, member, signal, label = layer.label](const Array& values,
                                                                       const std::vector<MeasuredPeak>&) {
            if (values.rank() != 1 || signal >= values.size())
                throw Error(ErrorCode::BadData, "The band's power is damaged.");
            return findingsOfLayer(label, bandReadings(scene.result, scene.view, values.value({signal}).real(),
                                                       dataUnitAt(scene.result, member)));
        };
        plan.gauges.push_back({{product::BandPowers{scene.meaning, low, high}, {powers}}, show});
    }
}

std::vector<GaugeReading> energyReadings(const Result& result, const Array& energies, const std::string& dataUnit) {
    if (energies.shape() != Shape{2})
        throw Error(ErrorCode::BadData, "The energies are damaged.");
    const auto text = [&](Index side) {
        return formatQuantity(energies.value({side}).real(), squaredUnit(dataUnit), 5);
    };
    const Norm norm = result.resolved.spec.norm;
    const std::string ofBins = norm == Norm::Ortho ? "Σ|X|²" : norm == Norm::Backward ? "Σ|X|²/N" : "N Σ|X|²";
    std::vector<GaugeReading> readings{{"Energy", "Σ|x|² of samples", text(0)},
                                       {"Energy", ofBins + " of bins", text(1)}};
    std::vector<std::string> remarks;
    if (const Detrend detrend = result.job.prepare.detrend; detrend != Detrend::None)
        remarks.emplace_back(detrend == Detrend::Mean ? "without the mean" : "without the trend");
    if (result.job.prepare.window.kind != WindowKind::None)
        remarks.emplace_back("after the window");
    if (result.resolved.segmentAxis >= 0)
        remarks.emplace_back("summed over the segments, with their overlap");
    if (!remarks.empty())
        readings.push_back({"Energy", "Note", fmt::format("{}", fmt::join(remarks, ", "))});
    return readings;
}

void addEnergy(const Scene& scene, PlotPlan& plan) {
    const Result& result = scene.result;
    if (result.fold)
        return addRefusal(plan, "Energy", "A long recording keeps only the levels of its segments.");
    if (!scene.isForward || plan.isSum)
        return addRefusal(plan, "Energy", "It needs the spectrum of one signal or image.");
    std::vector<Product> sides{stageOf(result, Stage::Output)};
    if (!result.input.isNull() || result.output.isNull())
        sides.insert(sides.begin(), stageOf(result, Stage::Input));
    for (const Layer& layer : plan.layers) {
        Shape member = positionOfLayer(layer);
        const auto show = [meaning = scene.meaning, unit = dataUnitAt(result, member),
                           label = layer.label](const Array& values, const std::vector<MeasuredPeak>&) {
            return findingsOfLayer(label, energyReadings(*meaning, values, unit));
        };
        plan.gauges.push_back({{product::Energies{scene.meaning, std::move(member)}, sides}, show});
    }
}

struct CursorPoint {
    double frequency = 0;
    double level = 0;
    bool isPeak = false;
};

/// A cursor on a peak that the plot has found reads that peak, and otherwise its bin.
CursorPoint readCursor(const Scene& scene, const LevelFormat& format, const Shape& bin, const CursorPoint& ofBin,
                       const std::vector<MeasuredPeak>& peaks) {
    const int axis = scene.xAxis;
    const ResolvedJob& job = scene.result.resolved;
    // A peak may lie halfway between two bins.
    const double reach = 0.501 / static_cast<double>(job.source.shape()[axis]) / std::abs(job.inputAxes[axis].step);
    for (const MeasuredPeak& peak : peaks) {
        Shape alike = peak.bin;
        alike[axis] = bin[axis];
        if (alike == bin && (peak.bin == bin || std::abs(peak.frequency.front() - ofBin.frequency) <= reach))
            return {peak.frequency.front(), format.shown(peak.value), true};
    }
    return ofBin;
}

std::vector<GaugeReading> cursorReadings(const Result& result, const LevelFormat& format,
                                         const std::vector<CursorPoint>& points) {
    std::vector<GaugeReading> readings;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::string name = i == 0 ? "A" : "B";
        readings.push_back({"Cursors", name, readingOfFrequency(result, points[i].frequency)});
        readings.push_back({"Cursors", name + (points[i].isPeak ? ", peak" : ", bin"), format.text(points[i].level)});
    }
    if (points.size() == 2) {
        const LevelFormat difference{.isLinear = format.isLinear, .unit = format.isLinear ? format.unit : "dB"};
        readings.push_back({"Cursors", "B − A", readingOfFrequency(result, points[1].frequency - points[0].frequency)});
        readings.push_back({"Cursors", "B − A, level", difference.text(points[1].level - points[0].level)});
    }
    return readings;
}

void addCursors(const Scene& scene, PlotPlan& plan) {
    const BinAxis& axis = *plan.x.bins;
    for (const Layer& layer : plan.layers) {
        const LevelFormat format = levelFormatOf(scene, positionOfLayer(layer));
        std::vector<Shape> bins;
        std::vector<double> frequencies;
        for (const double cursor : scene.view.cursors) {
            const Index bin = std::llround(signedBinOf(plan.x, cursor));
            bins.emplace_back(positionOfLayer(layer))[scene.xAxis] = (bin + axis.length) % axis.length;
            frequencies.push_back(axis.calibration.origin + static_cast<double>(bin) * axis.calibration.step);
        }
        const auto show = [=, x = plan.x, label = layer.label, isFirst = &layer == &plan.layers.front()](
                              const Array& values, const std::vector<MeasuredPeak>& peaks) {
            if (values.shape() != Shape{std::ssize(bins)})
                throw Error(ErrorCode::BadData, "The cursors' levels are damaged.");
            std::vector<CursorPoint> points;
            std::vector<PointMark> marks;
            for (Index i = 0; i < values.size(); ++i) {
                // The layer's values have had the format's factor already.
                const double level = format.shown(values.value({i}).real() / format.factor);
                const CursorPoint& point =
                    points.emplace_back(readCursor(scene, format, bins[i], {frequencies[i], level}, peaks));
                if (isFirst)
                    marks.push_back({{placeOfReading(x, point.frequency), point.level}, i == 0 ? "A" : "B", true});
            }
            return findingsOfLayer(label, cursorReadings(scene.result, format, points), marks);
        };
        plan.gauges.push_back({{product::Picked{bins}, {layer.source.product}}, show});
    }
}

} // namespace

std::vector<GaugeReading> distortionReadings(const Result& result, const MeasuredDistortion& distortion) {
    const std::string group = "Distortion";
    if (const std::string problem = distortion.problem(); !problem.empty())
        return {{group, "Not measured", problem}};
    const auto inDecibels = [](double value) { return withDecimals(value, 1) + " dB"; };
    const double percent = 100 * std::pow(10.0, distortion.thd() / 20);
    std::vector<GaugeReading> readings{
        {group, "Fundamental", readingOfFrequency(result, frequencyOfLine(result, distortion.powers.lines[0]))},
        {group, "THD", fmt::format("{} ({:.3g}%)", inDecibels(distortion.thd()), percent)},
        {group, "SNR", inDecibels(distortion.snr())},
        {group, "SINAD", inDecibels(distortion.sinad())},
        {group, "SFDR", inDecibels(distortion.sfdr())},
        {group, "ENOB", withDecimals(distortion.enob(), 2) + " bits"}};
    if (const std::vector<std::string> remarks = distortion.remarks(); !remarks.empty())
        readings.push_back({group, "Note", fmt::format("{}", fmt::join(remarks, "; "))});
    return readings;
}

std::vector<GaugeReading> bandReadings(const Result& result, const ViewSettings& view, double power,
                                       const std::string& dataUnit) {
    const std::string group = "Band";
    std::vector<GaugeReading> readings{{group, "From", readingOfFrequency(result, view.powerBand[0])},
                                       {group, "To", readingOfFrequency(result, view.powerBand[1])}};
    if (power < 0) {
        readings.push_back({group, "Not measured", "No bin lies in this band."});
        return readings;
    }
    const DecibelScale decibels = decibelScaleOf(result, Scale::Rms, dataUnit, view.decibels, view.loadOhms);
    readings.push_back({group, "Power", formatQuantity(power, squaredUnit(dataUnit), 4)});
    readings.push_back({group, "RMS", formatQuantity(std::sqrt(power), dataUnit, 4)});
    readings.push_back({group, "Level",
                        fmt::format("{} {}{}", withDecimals(decibels.of(std::sqrt(power), Scale::Rms), 1),
                                    decibels.unit, decibels.unit.starts_with("dB re") ? " RMS" : "")});
    const Axis& axis = frequencyAxisOf(result);
    const double nyquist = 0.5 / std::abs(result.resolved.inputAxes[result.resolved.spec.axes.front()].step);
    const double lowest = result.resolved.spec.kind == Kind::R2C ? 0 : -nyquist;
    const auto within = [&](double frequency) { return std::clamp(frequency - axis.origin, lowest, nyquist); };
    if (const double width = within(view.powerBand[1]) - within(view.powerBand[0]); width > 0)
        readings.push_back({group, "Mean density",
                            formatQuantity(std::sqrt(power / width), levelUnit(result, Scale::Asd, dataUnit), 4)});
    return readings;
}

void addGauges(const Scene& scene, PlotPlan& plan) {
    const ViewSettings& view = scene.view;
    if (view.measuresEnergy)
        addEnergy(scene, plan);
    if (plan.isImage || plan.isSum || !plan.x.bins || !scene.isForward || scene.result.resolved.spec.axes.size() != 1) {
        for (const auto& [group, isAsked] :
             {std::pair("Distortion", view.measuresDistortion), std::pair("Band", !view.powerBand.empty())}) {
            if (isAsked)
                addRefusal(plan, group, "It needs the spectrum of a signal along one axis.");
        }
        return;
    }
    if (view.measuresDistortion)
        addDistortion(scene, plan);
    if (view.powerBand.size() == 2) {
        if (const std::string objection = objectionToBandPower(scene.result); objection.empty())
            addBandPower(scene, plan);
        else
            addRefusal(plan, "Band", objection);
    }
    if (!view.cursors.empty())
        addCursors(scene, plan);
}

} // namespace fftx

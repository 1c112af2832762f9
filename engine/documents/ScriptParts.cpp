#include "documents/ScriptParts.h"

#include "analysis/Units.h"
#include "core/Sampling.h"
#include "core/Spec.h"
#include "documents/CopyAs.h"
#include "fold/Fold.h"
#include "formats/Paths.h"
#include "formats/ReferenceChannel.h"
#include "products/ChannelUnits.h"
#include "products/Decibels.h"
#include "signal/Windows.h"

#include <QString>

namespace fftx {
namespace {

/// Turns `power` from that of the raw bins into the square of the scale's amplitude.
std::string scriptScaling(const Result& result, Scale scale) {
    const TransformSpec& spec = result.resolved.spec;
    std::string script;
    if (spec.norm != Norm::Backward)
        script += fmt::format("power *= {}{}  # Undoes the norm.\n", pointCount(spec),
                              spec.norm == Norm::Forward ? ".0 ** 2" : "");
    script +=
        fmt::format("for axis in axes:\n    window = {}\n    power /= {}\n", pythonWindow(result.job.prepare.window),
                    isDensityScale(scale) ? "(window ** 2).sum()" : "window.sum() ** 2");
    for (const int axis : isDensityScale(scale) ? spec.axes : std::vector<int>())
        script += fmt::format("power *= {}  # The step along axis {}.\n",
                              std::abs(result.resolved.inputAxes[axis].step), axis);
    if (const int axis = halvedAxis(spec); showsOneSide(spec))
        script += fmt::format("power[{}1:{}] *= {}  # One-sided: all bins but DC and Nyquist have a twin.\n",
                              fmt::join(std::vector<std::string>(axis, ":, "), ""), (spec.shape[axis] + 1) / 2,
                              scale == Scale::Amplitude ? 4 : 2);
    return script;
}

/// Makes `name` NaN in the segments that are left out; empty if none is.
std::string scriptGaps(const Result& result, const char* name) {
    std::string script;
    if (hasEmptySegments(result)) {
        const Array& marks = result.job.data.sampling->emptySegments;
        std::vector<Index> empty;
        for (Index i = 0; i < marks.size(); ++i) {
            if (marks.data<std::uint8_t>()[i] != 0)
                empty.push_back(i);
        }
        script += fmt::format("in_gap = np.isin(np.arange({0}), {1}).reshape({2})\n"
                              "{3} = np.where(in_gap, np.nan, {3})\n",
                              marks.size(), pythonTuple(empty), pythonTuple(marks.shape()), name);
    }
    if (result.fold && result.fold->skippedSegments > 0)
        script += fmt::format(
            "{0} = np.where(np.isfinite({0}), {0}, np.nan)  # Segments with a missing value are left out.\n", name);
    return script;
}

/// One number for each channel, in a shape that spreads over the rest of the spectrum.
std::string pythonChannelFactors(const Result& result, const std::vector<double>& factors) {
    if (factors.size() == 1)
        return fmt::format("{}", factors.front());
    Shape along(result.resolved.spec.shape.size(), 1);
    along[channelAxisOf(result)] = -1;
    return fmt::format("np.reshape({}, {})", pythonTuple(factors), pythonTuple(along));
}

/// Divides `name` by the given power of the factors; empty if no channel has a prefix to convert.
std::string scriptPrefixes(const Result& result, const char* name, int power) {
    std::vector<double> factors;
    for (const ScaledUnit& common : commonUnits(channelUnitsOf(result)))
        factors.push_back(common.factor);
    if (std::ranges::count(factors, 1.0) == std::ssize(factors))
        return {};
    return fmt::format("{0} = {0} / {1} ** {2}.0  # Converts the prefixes of the channels' units.\n", name,
                       pythonChannelFactors(result, factors), power);
}

std::string scriptRelation(const ViewSettings& view, const Result& result) {
    const Relation relation = relationOf(result, view);
    const int segmentAxis = result.resolved.segmentAxis;
    const bool isCross = relation.scale == Scale::Cross;
    std::string script = "\n# Each channel against the reference, as scipy.signal.csd and coherence have it.\n"
                         "own = spectrum\n" +
                         scriptPrefixes(result, "own", 1) + scriptGaps(result, "own");
    script += fmt::format(
        "reference = own.take([{}], axis={})\n"
        "sums = [reference.conj() * own, np.abs(reference + 0 * own) ** 2, np.abs(own + 0 * reference) ** 2]\n",
        relation.reference, channelAxisOf(result));
    if (isCross)
        script += "power = np.ones(own.shape)\n" + scriptScaling(result, Scale::Psd) +
                  "sums = [part * power for part in sums]\n";
    script +=
        segmentAxis < 0
            ? "cross, of_reference, of_own = sums\n"
            : fmt::format("cross, of_reference, of_own = (np.nanmean(part, axis={}) for part in sums)\n", segmentAxis);
    script += fmt::format("with np.errstate(divide=\"ignore\", invalid=\"ignore\"):\n"
                          "    coherence = np.abs(cross) ** 2 / (of_reference * of_own)\n"
                          "    related = {}\n"
                          "    levels, degrees = np.abs(related), np.angle({}, deg=True)\n",
                          isCross                             ? "cross"
                          : relation.scale == Scale::Transfer ? "cross / of_reference"
                                                              : "coherence",
                          relation.scale == Scale::Coherence ? "cross" : "related");
    if (!view.linear && relation.scale != Scale::Coherence)
        script += fmt::format("    decibels = {} * np.log10(levels)\n", isCross ? 10 : 20);
    return script;
}

} // namespace

std::string pythonString(const std::string& text) {
    std::string literal = "\"";
    for (uint code : pathToText(text).toStdU32String()) {
        // Python spells a stray byte of a file's name as a lone surrogate.
        code =
            code >= escapedByteBase + 0x80 && code <= escapedByteBase + 0xFF ? code - escapedByteBase + 0xDC00 : code;
        if (code == '"' || code == '\\')
            literal += {'\\', static_cast<char>(code)};
        else if (code >= ' ' && code <= '~')
            literal += static_cast<char>(code);
        else
            literal += code > 0xFFFF ? fmt::format("\\U{:08x}", code) : fmt::format("\\u{:04x}", code);
    }
    return literal + '"';
}

std::string pythonWindow(const WindowSpec& window) {
    if (window.kind == WindowKind::None)
        return "np.ones(shape[axis])";
    std::string name = pythonString(nameOf(window.kind));
    if (const auto parameter = windowParameter(window.kind))
        name = fmt::format("({}, {})", name, window.parameter.value_or(parameter->defaultValue));
    return fmt::format("signal.get_window({}, shape[axis])", name);
}

std::string scriptLevels(const ViewSettings& view, const Result& result) {
    if (needsReference(view.scale.value_or(Scale::Raw)))
        return scriptRelation(view, result);
    const ResolvedJob& job = result.resolved;
    const DecibelReference decibels = decibelsShown(result, view);
    const Scale scale = scaleForDecibels(view.scale.value_or(Scale::Raw), decibels);
    std::string script = fmt::format("\n# The level of each bin{}.\npower = np.abs(spectrum) ** 2\n",
                                     leftOutOfScript(view).empty() ? ", as the plots show it" : "");
    if (scale != Scale::Raw)
        script += scriptScaling(result, scale);

    std::vector<double> gains;
    std::vector<std::string> units;
    for (const ScaledUnit& common : commonUnits(channelUnitsOf(result))) {
        gains.push_back(std::pow(decibelScaleOf(result, scale, common.unit, decibels, view.loadOhms).gain, 2));
        units.push_back(pythonString(levelUnit(result, scale, common.unit)));
    }
    const std::string gaps = scriptGaps(result, "power");
    script += scriptPrefixes(result, "power", 2) + gaps;
    const char* level = isPowerScale(scale) ? "power" : "np.sqrt(power)";
    if (job.segmentAxis >= 0)
        script += fmt::format("spectrogram = {}\npower = np.{}{}(power, axis={})  # {}.\n", level,
                              gaps.empty() ? "" : "nan", nameOf(view.average), job.segmentAxis,
                              view.average == Average::Max ? "Max-hold" : "Welch's method");
    script += fmt::format("levels = {}\nlevel_units = {}\n", level, pythonTuple(units));
    if (decibels != DecibelReference::Unit) {
        const bool dropsSegments = gains.size() > 1 && job.segmentAxis >= 0;
        script += fmt::format("power = power * {}{}  # Relative to {}.\n", pythonChannelFactors(result, gains),
                              dropsSegments ? fmt::format(".squeeze({})", job.segmentAxis) : "",
                              decibels == DecibelReference::Volt ? "1 V RMS"
                                                                 : fmt::format("1 mW into {:g} ohms", view.loadOhms));
    }
    if (!view.linear)
        script += "with np.errstate(divide=\"ignore\"):\n    decibels = 10 * np.log10(power)\n";
    return script;
}

} // namespace fftx

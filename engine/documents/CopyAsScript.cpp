#include "analysis/Units.h"
#include "core/Sampling.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "documents/CopyAs.h"
#include "fold/Fold.h"
#include "formats/Paths.h"
#include "products/ChannelUnits.h"
#include "signal/Windows.h"

#include <QString>
#include <fmt/ranges.h>

namespace fftx {
namespace {

/// In ASCII, so that no encoding or line break can end the literal.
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

template <class Values>
std::string pythonTuple(const Values& values) {
    return fmt::format("({}{})", fmt::join(values, ", "), values.size() == 1 ? "," : "");
}

/// The transformed axes that fftshift and ifftshift apply to: all but the one that this side holds half of.
std::vector<int> wholeAxes(const TransformSpec& spec, bool isHalved) {
    std::vector<int> axes = spec.axes;
    if (isHalved)
        axes.pop_back();
    return axes;
}

/// The weights along `axis`.
std::string pythonWindow(const WindowSpec& window) {
    if (window.kind == WindowKind::None)
        return "np.ones(shape[axis])";
    std::string name = pythonString(nameOf(window.kind));
    if (const auto parameter = windowParameter(window.kind))
        name = fmt::format("({}, {})", name, window.parameter.value_or(parameter->defaultValue));
    return fmt::format("signal.get_window({}, shape[axis])", name);
}

bool numpyReadsAlike(const Settings& settings, const Result& result) {
    SourceSettings plain{settings.source.path};
    plain.rateHz = settings.source.rateHz;
    plain.steps = settings.source.steps;
    if (settings.source.gaps == GapRemedy::Keep)
        plain.gaps = GapRemedy::Keep;
    return lowercase(plain.path).ends_with(".npy") && settings.source == plain && !result.job.data.sampling;
}

std::string scriptConversion(const std::string& program, const std::vector<std::string>& arguments) {
    std::vector<std::string> words{pythonString(program), "\"convert\""};
    std::ranges::transform(arguments, std::back_inserter(words), pythonString);
    return fmt::format("with tempfile.TemporaryDirectory() as folder:\n"
                       "    command = [{}]\n"
                       "    subprocess.run(command + [\"-o\", folder + \"/data.npy\"], check=True)\n"
                       "    x = np.load(folder + \"/data.npy\")\n",
                       fmt::join(words, ", "));
}

std::string scriptLoading(const Settings& settings, const Result& result, const std::string& program) {
    if (numpyReadsAlike(settings, result))
        return fmt::format("x = np.load({})\n", pythonString(settings.source.path));

    // A generator draws its signal over the transformed axes. It and luma follow the working precision.
    Settings reading{settings.source};
    reading.transform.precision = settings.transform.precision;
    if (settings.source.path.empty())
        reading.transform.axes = settings.transform.axes;
    return "# FFT Explorer only supplies the samples, exactly as it read or generated them.\n" +
           scriptConversion(program, commandArguments(reading, {SettingGroup::Source, SettingGroup::Transform}));
}

/// How gaps are bridged depends on the segments and the window, so the program prepares such data itself.
std::string scriptBridgedInput(const Settings& settings, const Result& result, const std::string& program) {
    using enum SettingGroup;
    std::vector<std::string> arguments = commandArguments(settings, {Source, Prepare, Transform});
    if (settings.source.gaps == GapRemedy::Auto)
        arguments.emplace_back("--gaps=auto");
    arguments.emplace_back("--prepared");
    return fmt::format("# FFT Explorer supplies the input of the transform: {}, then prepared.\n"
                       "{}x = x.astype(np.{})\naxes = {}\nshape = {}  # Before any padding.\n",
                       result.job.data.sampling->note, scriptConversion(program, arguments),
                       result.resolved.spec.kind == Kind::R2C ? "float64" : "complex128",
                       pythonTuple(result.resolved.spec.axes), pythonTuple(result.resolved.source.shape()));
}

/// Repeats countsFromFirst(), whose work shows as a first count of zero.
std::string scriptCounts(const Result& result) {
    const ResolvedJob& job = result.resolved;
    if (result.job.prepare.detrend == Detrend::None || job.source.dtype() != DType::Int64 || job.source.isUnread() ||
        job.source.value(Shape(job.spec.shape.size())) != 0.0)
        return {};
    std::vector<std::string> first(result.job.data.shape().size(), ":");
    for (const int axis : job.spec.axes)
        first[job.segmentAxis < 0 ? axis : job.segmentAxis] = ":1";
    return fmt::format("x = (x - x[{}]).astype(np.int64)  # Large counts would not survive as floats.\n",
                       fmt::join(first, ", "));
}

/// The slice is that of the settings, which say what was loaded. The job's may be relative to a part of a huge file.
std::string scriptSelection(const PrepareSettings& prepare, const Result& result) {
    std::string script;
    if (!prepare.slice.empty()) {
        // Written out, as a lone index would drop its axis in NumPy.
        const auto bound = [](const std::optional<Index>& index) { return index ? std::to_string(*index) : ""; };
        std::vector<std::string> slices;
        slices.reserve(prepare.slice.size());
        for (const Slice& slice : prepare.slice)
            slices.push_back(bound(slice.start) + ':' + bound(slice.stop) +
                             (slice.step == 1 ? "" : ':' + std::to_string(slice.step)));
        script += fmt::format("x = x[{}]\n", fmt::join(slices, ", "));
    }
    script += scriptCounts(result);
    script += fmt::format("x = x.astype(np.{})\n", isComplex(result.job.data.dtype()) ? "complex128" : "float64");

    if (const int axis = result.resolved.segmentAxis; axis >= 0)
        script += fmt::format("starts = np.arange(0, x.shape[{0}] - {1} + 1, {2})\n"
                              "x = x.take(starts[:, None] + np.arange({1}), axis={0})\n",
                              axis, prepare.segment, prepare.segment - prepare.overlap.value_or(prepare.segment / 2));
    return script;
}

std::string scriptPreparation(const Result& result) {
    const PrepareSettings& prepare = result.job.prepare;
    const TransformSpec& spec = result.resolved.spec;
    std::string script = fmt::format("axes = {}\nshape = x.shape\n", pythonTuple(spec.axes));
    if (prepare.detrend != Detrend::None)
        script += "x = x - x.mean(axis=axes, keepdims=True)\n";
    if (prepare.detrend == Detrend::Linear)
        script += "for axis in axes:\n"
                  "    profile = x.mean(axis=tuple(set(axes) - {axis}), keepdims=True)\n"
                  "    x = x - (profile - signal.detrend(profile, axis=axis))\n";

    if (prepare.window.kind != WindowKind::None) {
        script += fmt::format("for axis in axes:\n"
                              "    window = {}\n"
                              "    x = x * window.reshape([-1] + [1] * (x.ndim - 1 - axis))\n",
                              pythonWindow(prepare.window));
    }
    if (!prepare.roll.empty())
        script += fmt::format("x = np.roll(x, {}, axes)\n", pythonTuple(prepare.roll));
    if (const auto axes = wholeAxes(spec, spec.kind == Kind::C2R); prepare.unshift && !axes.empty())
        script += fmt::format("x = np.fft.ifftshift(x, {})\n", pythonTuple(axes));
    return script;
}

/// Sums for one bin of every transform, and prints how far the FFT is from that.
std::string scriptCheck(const TransformSpec& spec, const Shape& lengths) {
    const bool isC2R = spec.kind == Kind::C2R;
    return fmt::format(
        "\n# A check: bin 1 along each transformed axis, by the definition of the transform.\n"
        "direct, computed = x, spectrum\n"
        "for axis, n in zip(axes, {}):\n"
        "    k = np.arange(x.shape[axis])\n"
        "    wave = np.exp({}2j * np.pi * k / n)\n{}"
        "    direct = np.expand_dims(np.tensordot(direct, wave, (axis, 0)), axis)\n"
        "    computed = computed.take([1 % n], axis)\n"
        "gap = np.abs(computed - {} * direct{}).max()\n"
        "print(f\"A direct sum differs by {{gap:.1e}}, among values of up to {{np.abs(spectrum).max():.1e}}.\")\n\n",
        pythonTuple(lengths), spec.direction == Direction::Forward ? "-" : "",
        isC2R ? "    if axis == axes[-1]:  # Each bin but DC and Nyquist also stands for its twin.\n"
                "        wave *= np.where(2 * k % n == 0, 1, 2) * (2 * k <= n)\n"
              : "",
        double(normScale(spec)), isC2R ? ".real" : "");
}

std::string scriptTransform(const Settings& settings, const Result& result) {
    const TransformSpec& spec = result.resolved.spec;
    Shape lengths;
    for (const int axis : spec.axes)
        lengths.push_back(spec.shape[axis]);
    std::string script = fmt::format("spectrum = np.fft.{}{}fftn(x, s={}, axes=axes, norm=\"{}\")\n",
                                     spec.direction == Direction::Inverse ? "i" : "", spec.kind == Kind::C2C ? "" : "r",
                                     pythonTuple(lengths), nameOf(spec.norm));
    script += scriptCheck(spec, lengths);
    if (const auto axes = wholeAxes(spec, spec.kind == Kind::R2C); settings.shiftOutput && !axes.empty())
        script += fmt::format("spectrum = np.fft.fftshift(spectrum, {})\n", pythonTuple(axes));
    script +=
        fmt::format("# With the type and order that the device gave it. NumPy has no choice of placement or format.\n"
                    "output = np.asarray(spectrum, dtype=np.{}, order=\"{}\")\n",
                    nameOf(spec.outputType()), nameOf(result.resolved.outputOrder));
    if (spec.direction == Direction::Inverse)
        return script;

    script += "\n# The frequencies of the bins along each transformed axis, and their units.\nfrequencies = {\n";
    std::vector<std::string> units;
    for (const int axis : spec.axes) {
        const double step = std::abs(result.resolved.inputAxes[axis].step);
        const bool isHalved = axis == halvedAxis(spec);
        std::string bins = fmt::format("np.fft.{}fftfreq({}, {})", isHalved ? "r" : "", spec.shape[axis], step);
        if (settings.shiftOutput && !isHalved)
            bins = fmt::format("np.fft.fftshift({})", bins);
        if (const double centre = result.resolved.outputAxes[axis].origin; centre != 0)
            bins += fmt::format(" + {}", centre);
        script += fmt::format("    {}: {},\n", axis, bins);
        units.push_back(fmt::format("{}: {}", axis, pythonString(result.resolved.outputAxes[axis].unit)));
    }
    return script + fmt::format("}}\nunits = {{{}}}\n", fmt::join(units, ", "));
}

/// Turns `power` from that of the raw bins into the square of the scale's amplitude.
std::string scriptScaling(const Result& result, Scale scale) {
    const TransformSpec& spec = result.resolved.spec;
    std::string script;
    if (spec.norm != Norm::Backward)
        script += fmt::format("power *= {}{}  # Undoes the norm.\n", pointCount(spec),
                              spec.norm == Norm::Forward ? ".0 ** 2" : "");
    script +=
        fmt::format("for axis in axes:\n    window = {}\n    power /= {}\n", pythonWindow(result.job.prepare.window),
                    scale == Scale::Psd ? "(window ** 2).sum()" : "window.sum() ** 2");
    for (const int axis : scale == Scale::Psd ? spec.axes : std::vector<int>())
        script += fmt::format("power *= {}  # The step along axis {}.\n",
                              std::abs(result.resolved.inputAxes[axis].step), axis);
    if (const int axis = halvedAxis(spec); showsOneSide(spec))
        script += fmt::format("power[{}1:{}] *= {}  # One-sided: all bins but DC and Nyquist have a twin.\n",
                              fmt::join(std::vector<std::string>(axis, ":, "), ""), (spec.shape[axis] + 1) / 2,
                              scale == Scale::Amplitude ? 4 : 2);
    return script;
}

std::string scriptLevels(const ViewSettings& view, const Result& result) {
    const ResolvedJob& job = result.resolved;
    const Scale scale = view.scale.value_or(Scale::Raw);
    std::string script = fmt::format("\n# The level of each bin{}.\npower = np.abs(spectrum) ** 2\n",
                                     leftOutOfScript(view).empty() ? ", as the plots show it" : "");
    if (scale != Scale::Raw)
        script += scriptScaling(result, scale);

    std::vector<double> factors;
    std::vector<std::string> units;
    for (const ScaledUnit& common : commonUnits(channelUnitsOf(result))) {
        factors.push_back(common.factor);
        units.push_back(pythonString(levelUnit(result, scale, common.unit)));
    }
    if (std::ranges::count(factors, 1.0) < std::ssize(factors)) {
        Shape along(job.spec.shape.size(), 1);
        along[channelAxisOf(result)] = -1;
        script += fmt::format("power /= np.reshape({}, {}) ** 2.0  # Converts the prefixes of the channels' units.\n",
                              pythonTuple(factors), pythonTuple(along));
    }
    const char* level = isPowerScale(scale) ? "power" : "np.sqrt(power)";
    if (hasEmptySegments(result)) {
        const Array& marks = result.job.data.sampling->emptySegments;
        std::vector<Index> empty;
        for (Index i = 0; i < marks.size(); ++i) {
            if (marks.data<std::uint8_t>()[i] != 0)
                empty.push_back(i);
        }
        script += fmt::format("in_gap = np.isin(np.arange({}), {}).reshape({})\n"
                              "power = np.where(in_gap, np.nan, power)\n",
                              marks.size(), pythonTuple(empty), pythonTuple(marks.shape()));
    }
    const bool skipsSegments = result.fold && result.fold->skippedSegments > 0;
    if (skipsSegments)
        script +=
            "power = np.where(np.isfinite(power), power, np.nan)  # Segments with a missing value are left out.\n";
    if (job.segmentAxis >= 0)
        script += fmt::format("spectrogram = {}\npower = np.{}{}(power, axis={})  # {}.\n", level,
                              hasEmptySegments(result) || skipsSegments ? "nan" : "", nameOf(view.average),
                              job.segmentAxis, view.average == Average::Max ? "Max-hold" : "Welch's method");
    script += fmt::format("levels = {}\nlevel_units = {}\n", level, pythonTuple(units));
    if (!view.linear)
        script += "with np.errstate(divide=\"ignore\"):\n    decibels = 10 * np.log10(power)\n";
    return script;
}

} // namespace

std::string leftOutOfScript(const ViewSettings& view) {
    std::vector<std::string> parts;
    if (view.comparison == Comparison::Difference)
        parts.emplace_back("the difference from the pinned result");
    if (std::ranges::count(view.plots, PlotKind::Radial) > 0)
        parts.emplace_back("the radial average");
    if (std::ranges::count(view.plots, PlotKind::Profile) > 0)
        parts.emplace_back("the line profile");
    if (view.sumAxis)
        parts.push_back(fmt::format("the sum along axis {}", *view.sumAxis));
    return fmt::format("{}", fmt::join(parts, " and "));
}

std::string numpyScript(const Settings& settings, const Result& result, const std::string& program) {
    if (!result.resolved.spec.code.empty())
        throw Error(ErrorCode::Unsupported, "Custom device code is OpenCL C, which a NumPy script cannot run.",
                    "Use Copy as Command or the C++ program (--emit cpp), or remove the code.");
    const PrepareSettings& prepare = result.job.prepare;
    const bool needsScipy = prepare.detrend == Detrend::Linear || prepare.window.kind != WindowKind::None;
    const bool isForward = result.resolved.spec.direction == Direction::Forward;
    const std::string input = result.job.data.sampling
                                  ? scriptBridgedInput(settings, result, program)
                                  : scriptLoading(settings, result, program) +
                                        scriptSelection(settings.prepare, result) + '\n' + scriptPreparation(result);
    const std::string leftOut = leftOutOfScript(settings.view);
    return fmt::format("# The transform as FFT Explorer {} computed it, but always in double precision.\n"
                       "# Save it as transform.py, and run: python3 transform.py. It needs NumPy{}.\n"
                       "{}{}import numpy as np\n{}\n{}{}{}\nprint(output.shape, output.dtype)\n",
                       FFTX_VERSION, needsScipy ? " and SciPy" : "",
                       leftOut.empty() ? "" : "# It leaves out " + leftOut + ", which the window shows.\n",
                       numpyReadsAlike(settings, result) ? "" : "import subprocess\nimport tempfile\n\n",
                       needsScipy ? "from scipy import signal\n" : "", input,
                       scriptTransform(settings, withCentreFrequency(result, settings.view.centreFrequency)),
                       isForward ? scriptLevels(settings.view, result) : "");
}

} // namespace fftx

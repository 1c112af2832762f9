#include "core/Sampling.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "documents/CopyAs.h"
#include "documents/ScriptParts.h"
#include "documents/ScriptSignal.h"
#include "products/Measurement.h"

#include <fmt/ranges.h>

namespace fftx {
namespace {

/// The transformed axes that fftshift and ifftshift apply to: all but the one that this side holds half of.
std::vector<int> wholeAxes(const TransformSpec& spec, bool isHalved) {
    std::vector<int> axes = spec.axes;
    if (isHalved)
        axes.pop_back();
    return axes;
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
    if (const std::optional<std::string> signal = scriptSignal(settings, result.job.data))
        return *signal;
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
    if (prepare.detrend == Detrend::Smooth)
        script +=
            "# Moisan's periodic plus smooth decomposition: the smooth part takes up the jumps between the edges.\n"
            "jumps, laplacian = np.zeros_like(x), 0\n"
            "for axis in axes:\n"
            "    ends, faces = np.moveaxis(x, axis, 0), np.moveaxis(jumps, axis, 0)\n"
            "    faces[0] += ends[-1] - ends[0]\n"
            "    faces[-1] -= ends[-1] - ends[0]\n"
            "    bins = np.fft.fftfreq(x.shape[axis]).reshape([-1] + [1] * (x.ndim - 1 - axis))\n"
            "    laplacian = laplacian - 4 * np.sin(np.pi * bins) ** 2\n"
            "laplacian = np.where(laplacian == 0, np.inf, laplacian)\n"
            "smooth = np.fft.ifftn(np.fft.fftn(jumps, axes=axes) / laplacian, axes=axes)\n"
            "x = x - (smooth if np.iscomplexobj(x) else smooth.real)\n";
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
    if (view.measuresDistortion)
        parts.emplace_back("the distortion");
    if (!view.powerBand.empty())
        parts.emplace_back("the band's power");
    return fmt::format("{}", fmt::join(parts, " and "));
}

std::string numpyScript(const Settings& settings, const Result& result, const std::string& program) {
    if (!result.resolved.spec.code.empty())
        throw Error(ErrorCode::Unsupported, "Custom device code is OpenCL C, which a NumPy script cannot run.",
                    "Use Copy as Command or the C++ program, or remove the code.");
    const PrepareSettings& prepare = result.job.prepare;
    const bool usesScipySignal = prepare.detrend == Detrend::Linear || prepare.window.kind != WindowKind::None;
    const bool isForward = result.resolved.spec.direction == Direction::Forward;
    const std::string input = result.job.data.sampling
                                  ? scriptBridgedInput(settings, result, program)
                                  : scriptLoading(settings, result, program) +
                                        scriptSelection(settings.prepare, result) + '\n' + scriptPreparation(result);
    // No text of the user's holds a line break.
    const auto hasLine = [&](const std::string& start) { return input.find('\n' + start) != std::string::npos; };
    const bool needsScipy = usesScipySignal || hasLine("    from scipy");
    const std::string leftOut = leftOutOfScript(settings.view);
    return fmt::format("# The transform as FFT Explorer {} computed it, but always in double precision.\n"
                       "# Save it as transform.py, and run: python3 transform.py. It needs NumPy{}.\n"
                       "{}{}import numpy as np\n{}\n{}{}{}\nprint(output.shape, output.dtype)\n",
                       FFTX_VERSION, needsScipy ? " and SciPy" : "",
                       leftOut.empty() ? "" : "# It leaves out " + leftOut + ", which the window shows.\n",
                       hasLine("    subprocess.run") ? "import subprocess\nimport tempfile\n\n" : "",
                       usesScipySignal ? "from scipy import signal\n" : "", input,
                       scriptTransform(settings, withCentreFrequency(result, settings.view.centreFrequency)),
                       isForward ? scriptLevels(settings.view, result) : "");
}

} // namespace fftx

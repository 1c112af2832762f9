#include "core/Spec.h"
#include "core/Text.h"
#include "io/CopyAs.h"
#include "signal/Windows.h"

#include <QString>
#include <fmt/ranges.h>

namespace fftx {
namespace {

/// In ASCII, so that no encoding or line break can end the literal.
std::string pythonString(const std::string& text) {
    std::string literal = "\"";
    for (const uint code : QString::fromStdString(text).toUcs4()) {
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

bool numpyReadsAlike(const Settings& settings) {
    SourceSettings plain{settings.source.path};
    plain.rateHz = settings.source.rateHz;
    plain.steps = settings.source.steps;
    return lowercase(plain.path).ends_with(".npy") && settings.source == plain;
}

std::string scriptLoading(const Settings& settings, const std::string& program) {
    if (numpyReadsAlike(settings))
        return fmt::format("x = np.load({})\n", pythonString(settings.source.path));

    // A generator draws its signal over the transformed axes, in the working precision.
    Settings reading{settings.source};
    if (settings.source.path.empty()) {
        reading.transform.axes = settings.transform.axes;
        reading.transform.precision = settings.transform.precision;
    }
    std::vector<std::string> words{pythonString(program), "\"convert\""};
    for (const std::string& argument : commandArguments(reading, {SettingGroup::Source, SettingGroup::Transform}))
        words.push_back(pythonString(argument));
    return fmt::format("# FFT Explorer only supplies the samples, exactly as it read or generated them.\n"
                       "with tempfile.TemporaryDirectory() as folder:\n"
                       "    command = [{}]\n"
                       "    subprocess.run(command + [\"-o\", folder + \"/data.npy\"], check=True)\n"
                       "    x = np.load(folder + \"/data.npy\")\n",
                       fmt::join(words, ", "));
}

std::string scriptSelection(const Result& result) {
    const PrepareSettings& prepare = result.job.prepare;
    std::string script;
    if (!prepare.slice.empty()) {
        // Written out, as a lone index would drop its axis in NumPy.
        const auto bound = [](const std::optional<Index>& index) { return index ? std::to_string(*index) : ""; };
        std::vector<std::string> slices;
        for (const Slice& slice : prepare.slice)
            slices.push_back(bound(slice.start) + ':' + bound(slice.stop) +
                             (slice.step == 1 ? "" : ':' + std::to_string(slice.step)));
        script += fmt::format("x = x[{}]\n", fmt::join(slices, ", "));
    }
    script +=
        fmt::format("x = x.astype(np.{})\n", isComplex(result.job.data.values.dtype()) ? "complex128" : "float64");

    if (const int axis = result.resolved.segmentAxis; axis >= 0)
        script += fmt::format("starts = np.arange(0, x.shape[{0}] - {1} + 1, {2})\n"
                              "x = x.take(starts[:, None] + np.arange({1}), axis={0})\n",
                              axis, prepare.segment, prepare.segment - prepare.overlap.value_or(prepare.segment / 2));
    return script;
}

std::string scriptPreparation(const Result& result) {
    const PrepareSettings& prepare = result.job.prepare;
    const TransformSpec& spec = result.resolved.spec;
    std::string script = fmt::format("axes = {}\n", pythonTuple(spec.axes));
    if (prepare.detrend != Detrend::None)
        script += "x = x - x.mean(axis=axes, keepdims=True)\n";
    if (prepare.detrend == Detrend::Linear)
        script += "for axis in axes:\n"
                  "    profile = x.mean(axis=tuple(set(axes) - {axis}), keepdims=True)\n"
                  "    x = x - (profile - signal.detrend(profile, axis=axis))\n";

    if (prepare.window.kind != WindowKind::None) {
        std::string window = pythonString(nameOf(prepare.window.kind));
        if (const auto parameter = windowParameter(prepare.window.kind))
            window = fmt::format("({}, {})", window, prepare.window.parameter.value_or(parameter->defaultValue));
        script += fmt::format("for axis in axes:\n"
                              "    window = signal.get_window({}, x.shape[axis])\n"
                              "    x = x * window.reshape([-1] + [1] * (x.ndim - 1 - axis))\n",
                              window);
    }
    if (!prepare.roll.empty())
        script += fmt::format("x = np.roll(x, {}, axes)\n", pythonTuple(prepare.roll));
    if (const auto axes = wholeAxes(spec, spec.kind == Kind::C2R); prepare.unshift && !axes.empty())
        script += fmt::format("x = np.fft.ifftshift(x, {})\n", pythonTuple(axes));
    return script;
}

std::string scriptTransform(const Settings& settings, const Result& result) {
    const TransformSpec& spec = result.resolved.spec;
    Shape lengths;
    for (const int axis : spec.axes)
        lengths.push_back(spec.shape[axis]);
    std::string script = fmt::format("spectrum = np.fft.{}{}fftn(x, s={}, axes=axes, norm=\"{}\")\n",
                                     spec.direction == Direction::Inverse ? "i" : "", spec.kind == Kind::C2C ? "" : "r",
                                     pythonTuple(lengths), nameOf(spec.norm));
    if (const auto axes = wholeAxes(spec, spec.kind == Kind::R2C); settings.shiftOutput && !axes.empty())
        script += fmt::format("spectrum = np.fft.fftshift(spectrum, {})\n", pythonTuple(axes));
    if (spec.direction == Direction::Inverse)
        return script;

    script += "\n# The frequencies of the bins along each transformed axis, and their units.\nfrequencies = {\n";
    std::vector<std::string> units;
    for (const int axis : spec.axes) {
        const Axis& input = result.resolved.inputAxes[axis];
        const bool isHalved = axis == halvedAxis(spec);
        std::string bins = fmt::format("np.fft.{}fftfreq({}, {})", isHalved ? "r" : "", spec.shape[axis], input.step);
        if (settings.shiftOutput && !isHalved)
            bins = fmt::format("np.fft.fftshift({})", bins);
        if (const double centre = settings.view.centreFrequency.value_or(input.centreFrequency); centre != 0)
            bins += fmt::format(" + {}", centre);
        script += fmt::format("    {}: {},\n", axis, bins);
        units.push_back(fmt::format("{}: {}", axis, pythonString(result.resolved.outputAxes[axis].unit)));
    }
    return script + fmt::format("}}\nunits = {{{}}}\n", fmt::join(units, ", "));
}

} // namespace

std::string numpyScript(const Settings& settings, const Result& result, const std::string& program) {
    if (!result.resolved.spec.code.empty())
        throw Error(ErrorCode::Unsupported, "Custom device code is OpenCL C, which a NumPy script cannot run.",
                    "Use Copy as Command, or remove the code.");
    const PrepareSettings& prepare = result.job.prepare;
    const bool needsScipy = prepare.detrend == Detrend::Linear || prepare.window.kind != WindowKind::None;
    return fmt::format("# The transform as FFT Explorer {} computed it, but always in double precision.\n"
                       "{}import numpy as np\n{}\n{}{}\n{}{}\nprint(spectrum.shape, spectrum.dtype)\n",
                       FFTX_VERSION, numpyReadsAlike(settings) ? "" : "import subprocess\nimport tempfile\n\n",
                       needsScipy ? "from scipy import signal\n" : "", scriptLoading(settings, program),
                       scriptSelection(result), scriptPreparation(result), scriptTransform(settings, result));
}

} // namespace fftx

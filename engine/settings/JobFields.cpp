#include "backends/Candidate.h"
#include "settings/FieldBuilder.h"
#include "settings/HostName.h"
#include "signal/Windows.h"

namespace fftx {
namespace {

Padding parsePadding(std::string_view text) {
    const std::string word = lowercase(trimmed(text));
    if (!word.empty() && word[0] >= '0' && word[0] <= '9')
        return {PadMode::Lengths, parseShape(word)};
    return {static_cast<PadMode>(indexOfName(nameList("none", "pow2", "fast"), word)), {}};
}

std::string formatPadding(const Padding& padding) {
    if (padding.mode == PadMode::Lengths)
        return formatShape(padding.lengths);
    return std::string(nameList("none", "pow2", "fast").at(static_cast<std::size_t>(padding.mode)));
}

Index parseMemoryLimit(std::string_view text) {
    const Index limit = parseIndex(text);
    if (limit < 0)
        throw Error(ErrorCode::Usage, "The memory limit cannot be negative.", "Give it in MiB, or 0 for none.");
    return limit;
}

/// Extended precision is for the reference alone.
std::optional<Precision> parseWorkingPrecision(std::string_view text) {
    return static_cast<Precision>(indexOfName(nameList("single", "double"), text));
}

void setTuning(Settings& settings, std::string_view text) {
    DeviceSettings& device = settings.device;
    try {
        device.tuning = text.empty() ? "" : tuningIdOf(parseTuningId(text));
    } catch (const Error& error) {
        throw Error(error.code(), "--tuning: " + error.problem(), error.advice());
    }
    if (!text.empty() && !device.backend)
        device.backend = Backend::Auto;
}

} // namespace

void addJobFields(std::vector<SettingField>& fields) {
    using P = PrepareSettings;
    const FieldBuilder<P> prepare{fields, SettingGroup::Prepare, &Settings::prepare};
    prepare.add("slice", &P::slice, "2:4,::2,::-1", "A view of the data, in NumPy's syntax", parseSlices, formatSlices);
    prepare.add("segment", &P::segment, "N", "Transform segments of this length, for Welch's mean or a spectrogram");
    prepare.add("overlap", &P::overlap, "N", "The samples that neighbouring segments share. Default: half");
    prepare.add("detrend", &P::detrend, choicesOf<Detrend>(),
                "Remove a trend along the transformed axes; smooth makes opposite edges meet");
    prepare.add("window", &P::window, "NAME[:PARAMETER]",
                choicesOf<WindowKind>() + ". Default: auto, which is none but for measuring peaks", parseWindow,
                formatWindow);
    prepare.add("roll", &P::roll, "SHIFT,...", "Roll the input along the transformed axes");
    prepare.add("unshift", &P::unshift, "", "ifftshift the input over the transformed axes");
    prepare.add("pad", &P::pad, "pow2|fast|2048x2048", "Append zeros to the transformed axes", parsePadding,
                formatPadding);

    using T = TransformSettings;
    const FieldBuilder<T> transform{fields, SettingGroup::Transform, &Settings::transform};
    transform.add("type", &T::kind, choicesOf<Kind>(), "Default: r2c for real data, else c2c");
    transform.add("inverse", &T::inverse, "", "Inverse c2c");
    transform.add("length", &T::length, "N", "The real length of c2r. Default: 2(M-1)");
    transform.add("axes", &T::axes, "1,2", "The axes to transform; the last is halved. Default: all but channels");
    transform.add("precision", &T::precision, "single|double", "Default: double for 64-bit and text data",
                  parseWorkingPrecision);
    transform.add("norm", &T::norm, choicesOf<Norm>(), "Where the factor 1/N goes, as in NumPy");
    transform.add("order", &T::order, choicesOf<Order>(), "The input's order on the device. Default: the data's");
    transform.add("out-order", &T::outputOrder, choicesOf<Order>(), "The output's order. Default: the input's");
    transform.add("placement", &T::placement, choicesOf<Placement>(), "Out of place or in place");
    transform.add("complex", &T::complexFormat, choicesOf<ComplexFormat>(), "How the device stores complex values");
    transform.add("pre", &T::pre, "CODE", "OpenCL C that may change each value v before the transform");
    transform.add("post", &T::post, "CODE", "The same, after it");
    transform.add("separate-kernels", &T::separateKernels, "", "Never run that code as a clFFT callback");

    const FieldBuilder<Settings> whole{fields, SettingGroup::Transform};
    whole.add("user-data", &Settings::userDataPath, "FILE", "The values that the code sees as user[]");
    whole.add("shift", &Settings::shiftOutput, "", "fftshift the saved output");

    using D = DeviceSettings;
    const FieldBuilder<D> device{fields, SettingGroup::Device, &Settings::device};
    device.add("device", &D::device, "INDEX|gpu|cpu|NAME", "Default: the best GPU, else a CPU device");
    device.add("backend", &D::backend, choicesOf<Backend>(),
               "The FFT library. Default: clfft, or fftw where there is no GPU and nothing is timed");
    device.add("twiddles", &D::twiddles, choicesOf<Twiddles>(), "VkFFT's sines in single precision");
    fields.push_back({"tuning", SettingGroup::Device, "TEXT", "Repeat what 'auto' chose, as 'transform' prints it",
                      [](const Settings& settings) { return settings.device.tuning; }, setTuning});
    device.add("memory-limit", &D::memoryLimitMiB, "MIB", "Device memory to stay within, streaming the batch",
               parseMemoryLimit);
    device.add("remote", &D::remote, "HOST", "Run on that computer, through ssh", parseHostName);
    device.add("remote-program", &D::remoteProgram, "PATH", "The program there. Default: fft-explorer on its PATH",
               parseRemoteProgram);
}

} // namespace fftx

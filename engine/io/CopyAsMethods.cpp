#include "core/Sampling.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "io/CopyAs.h"
#include "pipeline/Measurement.h"
#include "pipeline/PeakMeasurement.h"
#include "signal/Windows.h"

#include <fmt/ranges.h>

namespace fftx {
namespace {

std::string windowInWords(const WindowSpec& window) {
    constexpr auto names =
        nameList("", "Hann", "Hamming", "Blackman", "Blackman-Harris", "flat-top", "Kaiser", "Tukey");
    std::string words = fmt::format("a periodic {} window", names.at(static_cast<std::size_t>(window.kind)));
    if (const auto parameter = windowParameter(window.kind))
        words += fmt::format(" ({} = {})", parameter->name, window.parameter.value_or(parameter->defaultValue));
    return words;
}

std::vector<std::string> preparationInWords(const Settings& settings, const TransformSpec& spec) {
    const PrepareSettings& prepare = settings.prepare;
    std::vector<std::string> steps;
    if (!prepare.slice.empty())
        steps.push_back(fmt::format("restricted to [{}]", formatSlices(prepare.slice)));
    if (prepare.segment > 0)
        steps.push_back(fmt::format("cut into segments of {} samples overlapping by {}", prepare.segment,
                                    prepare.overlap.value_or(prepare.segment / 2)));
    if (prepare.detrend != Detrend::None)
        steps.emplace_back(prepare.detrend == Detrend::Mean ? "centred on their mean" : "linearly detrended");
    if (prepare.window.kind != WindowKind::None)
        steps.push_back("multiplied by " + windowInWords(prepare.window));
    if (!prepare.roll.empty())
        steps.push_back(fmt::format("shifted circularly by {} samples", fmt::join(prepare.roll, ", ")));
    if (prepare.unshift)
        steps.emplace_back("shifted to put their centre at the origin");
    if (prepare.pad.mode != PadMode::None)
        steps.push_back(fmt::format("zero-padded to {}", fmt::join(spec.shape, " × ")));
    if (!spec.code.pre.empty())
        steps.emplace_back("processed by custom code");
    return steps;
}

std::string dataInWords(const Settings& settings, const Dataset& data) {
    std::string words = fmt::format("{}, {} {}", data.name, fmt::join(data.values.shape(), " × "),
                                    data.sampling ? "grid points" : "samples");
    const Axis& axis = data.axes.at(data.channelAxis == 0 && data.axes.size() > 1 ? 1 : 0);
    if (axis.unit == "s")
        words += fmt::format(" at {:.6g} Hz", 1 / axis.step);
    for (const auto& [name, text] : settingsToTexts({settings.source})) {
        if (name != "file" && name != "shape" && name != "rate" && name != "gaps" && !name.starts_with("excerpt"))
            words += fmt::format(", {} {}", name == "generate" ? "generated as" : name, text);
    }
    return words;
}

std::string transformInWords(const TransformSpec& spec) {
    const bool isInverse = spec.direction == Direction::Inverse;
    const char* kind = spec.kind == Kind::R2C   ? "real-to-complex"
                       : spec.kind == Kind::C2R ? "complex-to-real"
                                                : "complex";
    const bool isDivided = (spec.norm == Norm::Backward) == isInverse;
    const char* scale = spec.norm == Norm::Ortho ? "scaled by 1/√N" : isDivided ? "scaled by 1/N" : "unscaled";
    const std::string axes =
        spec.shape.size() == spec.axes.size()
            ? ""
            : fmt::format(" along {} {}", spec.axes.size() == 1 ? "axis" : "axes", fmt::join(spec.axes, ", "));
    return fmt::format("transformed{} by a {}D {}{} FFT ({} precision, {})", axes, spec.axes.size(),
                       isInverse ? "inverse " : "", kind, nameOf(spec.precision), scale);
}

std::string levelsInWords(const ViewSettings& view, const ResolvedJob& job) {
    if (job.spec.direction != Direction::Forward)
        return {};
    constexpr auto names = nameList("", "amplitudes", "RMS values", "powers", "power spectral densities");
    const Scale scale = view.scale.value_or(Scale::Raw);
    const auto shows = [&](PlotKind kind) { return std::ranges::count(view.plots, kind) > 0; };
    std::vector<std::string> steps;
    if (scale != Scale::Raw)
        steps.emplace_back("corrected for the window");
    if (job.segmentAxis >= 0 && (shows(PlotKind::Magnitude) || !shows(PlotKind::Spectrogram)))
        steps.emplace_back("averaged in power over the segments (Welch's method)");
    if (view.sumAxis)
        steps.push_back(fmt::format("summed along axis {}", *view.sumAxis));

    std::string words;
    if (!steps.empty())
        words = fmt::format(" Levels are {}{}, {}.",
                            scale == Scale::Raw      ? "magnitudes"
                            : showsOneSide(job.spec) ? "one-sided "
                                                     : "two-sided ",
                            names.at(static_cast<std::size_t>(scale)), fmt::join(steps, " and "));
    if (shows(PlotKind::Radial))
        words += " The radial average is that of their power, on rings one bin wide.";
    if (shows(PlotKind::Profile))
        words += fmt::format(" The line profile takes the nearest bins at {:g}° to the x axis.", view.profileAngle);
    if (view.comparison == Comparison::Difference)
        words +=
            fmt::format(" The levels of a reference spectrum were subtracted{}.", view.linear ? "" : ", in decibels");
    return words;
}

} // namespace

std::string methodsSentence(const Settings& settings, const Result& result, const RouteReport& route,
                            const std::optional<ErrorReport>& error, const Inventory& inventory) {
    const TransformSpec& spec = result.resolved.spec;
    std::vector<std::string> steps = preparationInWords(settings, spec);
    if (const auto& sampling = result.job.data.sampling)
        steps.insert(steps.begin(), sampling->method);
    std::string library = displayName(route.backend);
    const auto known = std::ranges::find(inventory.backends, route.backend, &BackendInfo::backend);
    if (known != inventory.backends.end() && !known->version.empty())
        library += ' ' + known->version;

    std::string text =
        fmt::format("The data ({}) were {}{}{}, using {} on {} in FFT Explorer {}.",
                    dataInWords(settings, result.job.data), fmt::join(steps, ", "), steps.empty() ? "" : " and ",
                    transformInWords(spec), library, route.device, FFTX_VERSION);
    if (!spec.code.post.empty())
        text += " The result was processed by custom code.";
    text += levelsInWords(settings.view, result.resolved);
    if (hasEmptySegments(result))
        text += " Segments that lay in a gap were left out.";
    if (settings.view.peaks > 0 && spec.direction == Direction::Forward)
        text += usesOwnPeakWindow(result)
                    ? " Peaks were measured through a Blackman-Harris window, and close ones by least squares."
                    : " Peaks are the maxima of the continuous spectrum.";
    if (error) {
        const std::string part =
            error->checkedTransforms < error->totalTransforms
                ? fmt::format(" over {} of the {} transforms", error->checkedTransforms, error->totalTransforms)
                : "";
        text += fmt::format(" The relative L2 error{} against FFTW in {} precision was {:.1e}.", part,
                            spec.precision == Precision::Single ? "double" : "extended", error->relativeL2);
    }
    return text;
}

} // namespace fftx

#include "analysis/Units.h"
#include "core/Sampling.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "documents/CopyAs.h"
#include "filter/Kernels.h"
#include "fold/Fold.h"
#include "formats/ReferenceChannel.h"
#include "pipeline/StreamedFilter.h"
#include "plan/Reference.h"
#include "products/BandPower.h"
#include "products/ChannelUnits.h"
#include "products/Decibels.h"
#include "products/Distortion.h"
#include "signal/Windows.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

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

std::string editedBinsInWords(const std::vector<BinEdit>& edits) {
    std::vector<std::string> parts;
    for (const BinEdit& edit : edits) {
        const std::string amplitude = edit.amplitude ? fmt::format("amplitude {}", *edit.amplitude) : "";
        const std::string phase = edit.degrees ? fmt::format("phase {}°", *edit.degrees) : "";
        parts.push_back(
            fmt::format("bin {} to {}{}{}", edit.bin, amplitude, edit.amplitude && edit.degrees ? " and " : "", phase));
    }
    return fmt::format("altered by editing bins of their spectrum ({})", fmt::join(parts, "; "));
}

std::vector<std::string> preparationInWords(const Settings& settings, const Dataset& data, const TransformSpec& spec) {
    const PrepareSettings& prepare = settings.prepare;
    std::vector<std::string> steps;
    if (data.sampling)
        steps.push_back(data.sampling->method);
    if (!settings.source.editedBins.empty())
        steps.push_back(editedBinsInWords(settings.source.editedBins));
    if (!prepare.slice.empty())
        steps.push_back(fmt::format("restricted to [{}]", formatSlices(prepare.slice)));
    if (prepare.segment > 0)
        steps.push_back(fmt::format("cut into segments of {} samples overlapping by {}", prepare.segment,
                                    prepare.overlap.value_or(prepare.segment / 2)));
    if (prepare.detrend == Detrend::Smooth)
        steps.emplace_back("reduced to their periodic component (Moisan's periodic plus smooth decomposition) and "
                           "centred on their mean");
    else if (prepare.detrend != Detrend::None)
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
    std::string words =
        fmt::format("{}, {} {}", data.name, fmt::join(data.shape(), " × "), data.sampling ? "grid points" : "samples");
    const Axis& axis = data.axes.at(data.channelAxis == 0 && data.axes.size() > 1 ? 1 : 0);
    if (axis.unit == "s")
        words += fmt::format(" at {:.6g} Hz", 1 / axis.step);
    for (const auto& [name, text] : settingsToTexts({settings.source})) {
        if (name != "file" && name != "shape" && name != "rate" && name != "gaps" && name != "set-bins" &&
            !name.starts_with("excerpt"))
            words += fmt::format(", {} {}",
                                 name == "generate"      ? "generated as"
                                 : name == "value-unit"  ? "in"
                                 : name == "sensitivity" ? "converted at a sensitivity of"
                                                         : name,
                                 text);
    }
    return words;
}

/// In the data's own numbering, which has no axis of segments. Empty where there is no other choice.
std::string axesInWords(const Dataset& data, const ResolvedJob& job) {
    std::vector<int> axes = job.spec.axes;
    for (int& axis : axes)
        axis -= job.segmentAxis >= 0 && axis > job.segmentAxis ? 1 : 0;
    const bool skipsChannels = data.channelAxis >= 0 && std::ranges::count(axes, data.channelAxis) == 0;
    if (std::ssize(axes) + (skipsChannels ? 1 : 0) == std::ssize(data.shape()))
        return skipsChannels ? " channel by channel" : "";
    return fmt::format(" along {} {}", axes.size() == 1 ? "axis" : "axes", fmt::join(axes, ", "));
}

std::string libraryInWords(Backend backend, const Inventory& inventory) {
    const auto known = std::ranges::find(inventory.backends, backend, &BackendInfo::backend);
    const bool hasVersion = known != inventory.backends.end() && !known->version.empty();
    return displayName(backend) + (hasVersion ? ' ' + known->version : "");
}

std::string transformInWords(const Result& result) {
    const TransformSpec& spec = result.resolved.spec;
    const bool isInverse = spec.direction == Direction::Inverse;
    const char* kind = spec.kind == Kind::R2C   ? "real-to-complex"
                       : spec.kind == Kind::C2R ? "complex-to-real"
                                                : "complex";
    const bool isDivided = (spec.norm == Norm::Backward) == isInverse;
    const char* scale = spec.norm == Norm::Ortho ? "scaled by 1/√N" : isDivided ? "scaled by 1/N" : "unscaled";
    return fmt::format("transformed{} by a {}D {}{} FFT ({} precision, {})",
                       axesInWords(result.job.data, result.resolved), spec.axes.size(), isInverse ? "inverse " : "",
                       kind, nameOf(spec.precision), scale);
}

std::string relationInWords(const ViewSettings& view, const Result& result) {
    const Relation relation = relationOf(result, view);
    const char* what =
        relation.scale == Scale::Cross ? "their cross-spectral density"
        : relation.scale == Scale::Transfer
            ? "the H1 transfer function, their cross-spectral density over the reference's power spectral density"
            : "their magnitude-squared coherence";
    return fmt::format(" Each channel was related to {} by {}, {}.", channelName(result, relation.reference), what,
                       result.resolved.segmentAxis >= 0 ? "from means over the segments (Welch's method)"
                                                        : "from one segment");
}

std::string measurementsInWords(const ViewSettings& view, const Result& result) {
    std::string words;
    if (const DecibelReference decibels = decibelsShown(result, view); decibels != DecibelReference::Unit)
        words += decibels == DecibelReference::Volt
                     ? " Decibels are relative to 1 V RMS."
                     : fmt::format(" Decibels are relative to 1 mW into {:g} Ω.", view.loadOhms);
    if (view.measuresDistortion && objectionToDistortion(result).empty())
        words +=
            " Distortion was measured by a least-squares fit of the fundamental and harmonics 2 to 6, or over their "
            "skirts if the tone drifted, leaving out DC; ENOB is (SINAD − 1.76 dB) / 6.02 dB, not corrected to full "
            "scale.";
    if (view.powerBand.size() == 2 && objectionToBandPower(result).empty()) {
        const std::string& unit = result.resolved.outputAxes[result.resolved.spec.axes.front()].unit;
        words += fmt::format(" Band power is the sum of the bins' powers from {} to {}.",
                             formatQuantity(view.powerBand[0], unit, 9), formatQuantity(view.powerBand[1], unit, 9));
    }
    if (view.measuresEnergy && !result.fold && result.resolved.spec.direction == Direction::Forward)
        words += " Energy was summed over the transformed samples and, separately, over the bins of both signs.";
    return words;
}

std::string levelsInWords(const Settings& settings, const Result& result) {
    const ViewSettings& view = settings.view;
    const ResolvedJob& job = result.resolved;
    if (job.spec.direction != Direction::Forward)
        return {};
    if (needsReference(view.scale.value_or(Scale::Raw)))
        return relationInWords(view, result);
    constexpr auto names =
        nameList("", "amplitudes", "RMS values", "powers", "power spectral densities", "amplitude spectral densities");
    const Scale scale = scaleForDecibels(view.scale.value_or(Scale::Raw), decibelsShown(result, view));
    const auto shows = [&](PlotKind kind) { return std::ranges::count(view.plots, kind) > 0; };
    std::vector<std::string> steps;
    if (scale != Scale::Raw && settings.prepare.window.kind != WindowKind::None)
        steps.emplace_back("corrected for the window");
    if (job.segmentAxis >= 0 && (shows(PlotKind::Magnitude) || !shows(PlotKind::Spectrogram)))
        steps.emplace_back(view.average == Average::Max ? "held at the maximum of each bin over the segments"
                                                        : "averaged in power over the segments (Welch's method)");
    if (view.sumAxis)
        steps.push_back(fmt::format("summed along axis {}", *view.sumAxis));

    std::string words;
    if (!steps.empty() || scale != Scale::Raw)
        words = fmt::format(" Levels are {}{}{}{}.",
                            scale == Scale::Raw      ? "magnitudes"
                            : showsOneSide(job.spec) ? "one-sided "
                                                     : "two-sided ",
                            names.at(static_cast<std::size_t>(scale)), steps.empty() ? "" : ", ",
                            fmt::join(steps, " and "));
    if (shows(PlotKind::Radial))
        words += " The radial average is that of their power, on rings one bin wide.";
    if (shows(PlotKind::Profile))
        words += fmt::format(" The line profile takes the nearest bins at {:g}° to the x axis.", view.profileAngle);
    if (shows(PlotKind::Projection))
        words += fmt::format(" The projection is onto a line at {:g}° to the x axis, with cubic interpolation.",
                             view.profileAngle);
    if (view.comparison == Comparison::Difference)
        words +=
            fmt::format(" The levels of a reference spectrum were subtracted{}.", view.linear ? "" : ", in decibels");
    return words;
}

std::string maskInWords(const FilterSettings& filter, const FilterGeometry& geometry) {
    const MaskShapes& shapes = filter.shapes;
    const auto at = [&](double frequency) { return formatQuantity(frequency, geometry.frequencyUnit, 6); };
    std::vector<std::string> parts;
    if (shapes.lowpass)
        parts.push_back("a low-pass at " + at(*shapes.lowpass));
    if (shapes.highpass)
        parts.push_back("a high-pass at " + at(*shapes.highpass));
    if (shapes.bandpass)
        parts.push_back(fmt::format("a band-pass from {} to {}", at(shapes.bandpass->low), at(shapes.bandpass->high)));
    if (shapes.bandstop)
        parts.push_back(fmt::format("a band-stop from {} to {}", at(shapes.bandstop->low), at(shapes.bandstop->high)));
    for (const Notch& notch : shapes.notches) {
        const std::string centre = geometry.grid.isLine()
                                       ? at(notch.centre.x)
                                       : fmt::format("y = {}, x = {}", at(notch.centre.y), at(notch.centre.x));
        parts.push_back(fmt::format("a notch {} wide at {}", at(notch.width), centre));
    }
    if (shapes.wedge)
        parts.push_back(
            fmt::format("a wedge {:g}° wide at {:g}° to the x axis", shapes.wedge->width, shapes.wedge->angle));

    std::string words = shapes.invert ? "a gain of zero" : "a gain of one";
    if (!parts.empty()) {
        const std::string edges =
            shapes.edge == FilterEdge::Ideal ? "ideal edges"
            : shapes.edge == FilterEdge::Gaussian
                ? "Gaussian edges, −3 dB at the cut-off"
                : fmt::format("Butterworth edges of order {}, −3 dB at the cut-off", shapes.butterworthOrder);
        words = fmt::format("{}{} ({})", shapes.invert ? "the complement of " : "", fmt::join(parts, " times "), edges);
    }
    if (const std::size_t count = filter.strokes.size(); count > 0) {
        const std::string strokes = fmt::format("{} brush stroke{}", count, count == 1 ? "" : "s");
        return parts.empty() && !shapes.invert ? "a mask painted in " + strokes
                                               : words + ", painted over in " + strokes;
    }
    return words;
}

std::string nameOfOperandFile(const std::string& path) {
    return std::filesystem::path(path).filename().string();
}

std::string kernelInWords(const KernelSpec& kernel) {
    switch (kernel.kind) {
    case KernelKind::Gaussian: return fmt::format("a Gaussian kernel (sigma = {:g} samples)", kernel.size);
    case KernelKind::Box: return fmt::format("a box kernel {:g} samples wide", kernel.size);
    case KernelKind::Disc: return fmt::format("a disc kernel {:g} samples wide", kernel.size);
    case KernelKind::SobelX: return "a Sobel kernel along x";
    case KernelKind::SobelY: return "a Sobel kernel along y";
    case KernelKind::Laplacian: return "a Laplacian kernel";
    case KernelKind::Generated: return "a generated kernel (" + kernel.generator.name + ')';
    default: return "the kernel in " + nameOfOperandFile(kernel.path);
    }
}

std::string filterInWords(const FilterJob& job, const FilterGeometry& geometry, const FilterReport& report) {
    const FilterSettings& filter = job.settings;
    const std::string axes = axesInWords(job.job.data, geometry.resolved);
    constexpr auto methods = nameList("by FFT", "by direct summation", "in separable passes");
    switch (operationOf(filter)) {
    case FilterOperation::Mask:
        return fmt::format("filtered{} without phase shift, by multiplying their spectrum by {}", axes,
                           maskInWords(filter, geometry));
    case FilterOperation::Strongest: return fmt::format("rebuilt{} from their strongest Fourier coefficients", axes);
    case FilterOperation::Magnitude: return fmt::format("rebuilt{} with every Fourier phase set to zero", axes);
    case FilterOperation::Phase: return fmt::format("rebuilt{} with every Fourier magnitude set to one", axes);
    case FilterOperation::Swap:
        if (job.operand.isNull())
            throw Error(ErrorCode::Usage, "This filter has no second data set.",
                        "Choose the data that lends its phase.");
        return fmt::format("rebuilt{} from their Fourier magnitudes and the phases of {}", axes,
                           filter.phasePath.empty() ? "generated data (" + filter.phaseGenerator.name + ')'
                                                    : nameOfOperandFile(filter.phasePath));
    case FilterOperation::Autocorrelate: return fmt::format("autocorrelated{} by FFT, without normalisation", axes);
    case FilterOperation::Deconvolve:
        return fmt::format(
            "deconvolved{} with {}, of {} weights, by a Wiener filter with a noise-to-signal power ratio of {:g}", axes,
            kernelInWords(filter.kernel.value_or(KernelSpec())), fmt::join(report.kernelShape, " × "),
            filter.noiseRatio.value_or(defaultNoiseRatio));
    default:
        return fmt::format("{}{} with {}, of {} weights, {}",
                           operationOf(filter) == FilterOperation::Convolve ? "convolved" : "correlated", axes,
                           kernelInWords(filter.kernel.value_or(KernelSpec())), fmt::join(report.kernelShape, " × "),
                           methods.at(static_cast<std::size_t>(filter.method)));
    }
}

} // namespace

std::string filterMethodsSentence(const Settings& settings, const FilterJob& job, const FilterReport& report,
                                  const Inventory& inventory) {
    const FilterGeometry geometry = filterGeometry(job);
    std::vector<std::string> steps =
        preparationInWords(settingsForFilter(settings), job.job.data, geometry.resolved.spec);
    std::string text =
        fmt::format("The data ({}) were {}{}{}, using {} in {} precision on {} in FFT Explorer {}.",
                    dataInWords(settings, job.job.data), fmt::join(steps, ", "), steps.empty() ? "" : " and ",
                    filterInWords(job, geometry, report), libraryInWords(report.backend, inventory),
                    nameOf(report.precision), report.device, FFTX_VERSION);
    // How the gaps were bridged may speak of weights, which serve only the levels of a spectrum.
    if (job.job.data.sampling)
        text += " The filter took the bridged signal without any weights.";
    constexpr auto boundaries =
        nameList("taken as zero", "held at the nearest sample", "taken to repeat", "continued by linear prediction");
    if (operationOf(job.settings) == FilterOperation::Deconvolve && boundaryOf(job.settings) == Boundary::Extend)
        text += " Beyond their ends, the data were estimated by least squares.";
    else if (hasBoundary(operationOf(job.settings)))
        text += fmt::format(" Beyond their ends, the data were {}.",
                            boundaries.at(static_cast<std::size_t>(boundaryOf(job.settings))));
    if (const auto resolution = job.job.data.source ? filterStreamingOf(job).resolution : std::nullopt)
        text +=
            fmt::format(" The mask was applied as a convolution, by overlap-save, which spread any step of its gain "
                        "over {:.3g} {}.",
                        *resolution, geometry.frequencyUnit);
    if (report.kept && operationOf(job.settings) == FilterOperation::Strongest)
        text += fmt::format(" The kept {}.", describeKeptShare(*report.kept));
    return text;
}

std::string methodsSentence(const Settings& settings, const Result& result, const RouteReport& route,
                            const std::optional<ErrorReport>& error, const Inventory& inventory) {
    const TransformSpec& spec = result.resolved.spec;
    std::vector<std::string> steps = preparationInWords(settings, result.job.data, spec);

    std::string text =
        fmt::format("The data ({}) were {}{}{}, using {} on {} in FFT Explorer {}.",
                    dataInWords(settings, result.job.data), fmt::join(steps, ", "), steps.empty() ? "" : " and ",
                    transformInWords(result), libraryInWords(route.backend, inventory), route.device, FFTX_VERSION);
    if (!spec.code.post.empty())
        text += " The result was processed by custom code.";
    text += levelsInWords(settings, result) + measurementsInWords(settings.view, result);
    if (hasEmptySegments(result) || (result.fold && result.fold->skippedSegments > 0))
        text += " Segments that lay in a gap were left out.";
    if (settings.view.peaks > 0 && spec.direction == Direction::Forward &&
        !needsReference(settings.view.scale.value_or(Scale::Raw)))
        text += usesOwnPeakWindow(result) ? " Peaks were measured through a Blackman-Harris window, close ones by "
                                            "least squares, and transients at an end of the record without a window."
                                          : " Peaks are the maxima of the continuous spectrum.";
    if (error) {
        const std::string part =
            error->checkedTransforms < error->totalTransforms
                ? fmt::format(" over {} of the {} transforms", error->checkedTransforms, error->totalTransforms)
                : "";
        const bool isExtended = spec.precision != Precision::Single && hasWiderReference(spec.precision);
        text += fmt::format(" The relative L2 error{} against FFTW in {} precision was {:.1e}.", part,
                            isExtended ? "extended" : "double", error->relativeL2);
    }
    return text;
}

} // namespace fftx

#include "bench/Presets.h"

#include "documents/CopyAs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <utility>

namespace fftx {
namespace {

/// cuFFT leads, as ratios are against it; FFTW, which needs no device, closes each case.
std::vector<Backend> everyBackend() {
    std::vector<Backend> backends{Backend::CuFft};
    for (const BackendFacts& facts : backendTable) {
        if (facts.backend != Backend::CuFft && facts.backend != Backend::Fftw)
            backends.push_back(facts.backend);
    }
    backends.push_back(Backend::Fftw);
    return backends;
}

} // namespace

const PresetInfo& presetInfo(Preset preset) {
    static const std::vector<Backend> every = everyBackend();
    static const std::array<PresetInfo, enumNames(Preset{}).size()> infos{{
        {.title = "Current settings",
         .help = "Your data and transform on every device and library.",
         .followsData = true,
         .backends = every},
        {.title = "Sizes",
         .help = "Lengths near yours, coloured by largest prime factor, and powers of two. It finds the fastest size "
                 "at or above yours, and where the device overtakes FFTW.",
         .followsData = true,
         .lengthsHint = "near yours, and powers of two"},
        {.title = "Batches",
         .help = "Your transform in ever larger batches. It finds where the device overtakes FFTW.",
         .followsData = true,
         .batchesHint = "powers of two"},
        {.title = "Layouts",
         .help = "2D transforms of 1024x1024 and 4x1024x1024 over every ordered pair of axes: C and F order for input "
                 "and output, in and out of place, in both precisions.",
         .timesFftw = false},
        {.title = "Volumes",
         .help = "Batches of real 3D transforms, r2c and c2r, on the device beside FFTW.",
         .lengthsHint = "32,64,96,128,256",
         .batchesHint = "8,12,16,20,24"},
        {.title = "Accuracy",
         .help = "How the rounding error grows with the length, for each library and precision.",
         .lengthsHint = "16:1048576:x4",
         .backends = {Backend::CuFft, Backend::ClFft, Backend::VkFft, Backend::Direct, Backend::Fftw},
         .timesFftw = false},
        {.title = "N² against N log N",
         .help = "The direct DFT beside the FFT. Twice the length costs the one four times as much, and the other "
                 "little over twice.",
         .lengthsHint = "16:4096:x2",
         .backends = {Backend::Direct, Backend::VkFft, Backend::Fftw},
         .timesFftw = false},
        {.title = "Peers",
         .help = "Twelve typical transforms on every library, against cuFFT where there is one. A plain copy of the "
                 "input is the ceiling.",
         .backends = every},
        {.title = "Random shapes",
         .help = "Forty seeded transforms of 16 to 512 MiB, of every kind and family of lengths: the fastest OpenCL "
                 "library against cuFFT, where there is one.",
         .backends = {Backend::CuFft, Backend::Auto},
         .timesFftw = false},
    }};
    return infos.at(static_cast<std::size_t>(preset));
}

std::vector<std::string> unusedSettingWarnings(const SweepRequest& request) {
    const Preset preset = request.preset;
    const std::set<std::string> ownOnly{"pre", "post", "user-data", "separate-kernels"};
    std::vector<std::string> warnings;
    const auto warn = [&](const std::string& what) {
        warnings.push_back(fmt::format("The preset '{}' does not use {}.", nameOf(preset), what));
    };
    if (preset != Preset::Random && request.seed != SweepRequest().seed)
        warn("--seed");
    for (const auto& [name, text] : settingsToTexts(request.settings)) {
        const SettingGroup group = settingField(name).group;
        const bool shapesData =
            group == SettingGroup::Source || group == SettingGroup::Prepare || name == "axes" || name == "length";
        const bool isUsed = presetInfo(preset).followsData || !shapesData ||
                            (preset == Preset::Layouts && (name == "shape" || name == "axes"));
        const bool isDrawn = preset == Preset::Random && (name == "inverse" || name == "placement" || name == "norm");
        if (name == "tuning" || (preset != Preset::Current && (!isUsed || isDrawn || ownOnly.contains(name))))
            warn(name == "file" ? "a data file" : "--" + name);
    }
    return warnings;
}

std::string benchCommandLine(const SweepRequest& request) {
    Settings settings = request.settings;
    std::vector<std::string> names;
    names.reserve(request.backends.size());
    for (const Backend backend : request.backends)
        names.push_back(nameOf(backend));
    std::vector<std::string> arguments{nameOf(request.preset)};
    const auto add = [&](const char* option, const std::string& value) {
        if (!value.empty())
            arguments.push_back(fmt::format("--{}={}", option, value));
    };
    add("data", std::exchange(settings.source.path, {}));
    for (std::string& argument : commandArguments(
             settings, {SettingGroup::Source, SettingGroup::Prepare, SettingGroup::Transform, SettingGroup::Device}))
        arguments.push_back(std::move(argument));
    add("backends", fmt::format("{}", fmt::join(names, ",")));
    add("lengths", fmt::format("{}", fmt::join(request.lengths, ",")));
    add("batches", fmt::format("{}", fmt::join(request.batches, ",")));
    add("only", request.only);
    if (request.longestTransformSeconds != SweepRequest().longestTransformSeconds)
        add("max-time", fmt::format("{}", request.longestTransformSeconds));
    if (request.seed != SweepRequest().seed)
        add("seed", std::to_string(request.seed));
    if (request.onAllDevices)
        arguments.emplace_back("--all-devices");
    if (!request.timesFftw)
        arguments.emplace_back("--no-fftw");
    return quotedCommandLine("fft-explorer", "bench", arguments, "bench-" + nameOf(request.preset) + ".json");
}

} // namespace fftx

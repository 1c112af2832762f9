#include "FuzzTargets.h"

#include "core/Layouts.h"
#include "core/Text.h"
#include "documents/FigureProject.h"
#include "documents/Project.h"
#include "formats/gaps/Gaps.h"
#include "settings/SettingFields.h"

#include <QByteArray>

#include <cmath>

namespace fftx {
namespace {

void fuzzSlices(std::string_view text) {
    const std::vector<Slice> slices = parseSlices(text);
    ensure(parseSlices(formatSlices(slices)) == slices, "slices survive being written and read");
    const Extent extent = extentOf(Layout::packed({7, 1, 64, 5}).sliced(slices));
    ensure(extent.begin >= 0 && extent.end <= Index(7) * 64 * 5, "a slice stays inside its array");
}

void fuzzProject(std::string_view text) {
    const std::string path = "/data/a.fftx";
    const std::string written = formatProject(parseFigureProject(text, path), path);
    try {
        parseProject(written, path);
    } catch (const Error&) {
        ensure(false, "a project that was read can be saved and read again");
    }
}

/// One seed for each setting that has a default, since mutation would seldom spell their names.
std::vector<std::string> projectSeeds() {
    const auto project = [](const std::string& settings) {
        return R"({"format": "fft-explorer project", "version": 1, "zoom": {"x": [0, 2.5]}, "settings": {)" + settings +
               "}}";
    };
    std::vector<std::string> seeds{
        project(
            R"("file": "withheld"}, "figure": {"lacks_pin": true, "left_out": ["strokes"], "files": {"file": "0f"})"),
        project(R"("file": "a.npy"}, "pinned": {"file": "a.npy"}, "pinned_result": {"name": "a", "axes": [{"name": "t",
            "step": 1, "origin": 0, "unit": "s", "centre_frequency": 0, "labels": [], "runs_upward": true}], "channel_axis": -1, "unit": "V",
            "channel_units": [], "slice": "::-1", "precision": "single", "recomputed": false, "library": null,
            "time_ms": null, "sampling": {"note": "", "method": ""},
            "data": {"type": "int8", "shape": "3", "base64": "AQID"},
            "filled": {"type": "int8", "shape": "3", "base64": "AQID"},
            "output": {"type": "complex64", "shape": "2", "base64": "AAAAAAAAAAAAAAAAAAAAAA=="})"),
        project(R"("generate": "tones:frequency=3+formula(sin(a*t)):a=2", "shape": "4x64", "window": "kaiser:5")"),
        project(R"("file": "a.npy"}, "pinned": {"generate": "noise", "pre": "v *= 2;")"),
        project(R"("file": "a.npy"}, "pins": [{"settings": {"file": "b.npy"}, "follows": true, "name": "b", "colour": 2,
                   "visible": false}], "pinned_results": [null], "zoom": {"x": [1, 2])"),
        project(R"("file": "../a.csv", "slice": "1:3,::-1", "pad": "8x8", "axes": "0,-1", "notch": "1,2,3")")};
    for (const SettingField& field : settingFields()) {
        if (const std::string text = field.get(Settings()); !text.empty())
            seeds.push_back(project(R"("file": "a.npy", ")" + field.name + R"(": ")" + text + "\""));
    }
    return seeds;
}

} // namespace

void ensure(bool condition, const char* promise) {
    if (!condition)
        throw std::logic_error(promise);
}

void readEverything(const FileFormat& format, std::string_view bytes, const SourceSettings& settings) {
    const InputFile file("fuzzed", QByteArray(bytes.data(), std::ssize(bytes)));
    OpenedFile opened = format.open({file, settings, {}});
    const Array values = opened.source->read(Block::whole(opened.info.shape), {});
    ensure(values.size() > 0 && values.shape() == opened.info.shape, "the values have the reported shape");
    ensure(opened.info.axes.size() == opened.info.shape.size(), "each axis is described");
    for (const Axis& axis : opened.info.axes)
        ensure(axis.step > 0 && std::isfinite(axis.step), "steps are positive and finite");
    SourceInfo& info = opened.info;
    reportGaps(values, info.gaps);
    const auto axes = values.rank() == 1 || !opened.times.empty() ? std::vector{0} : std::vector{0, 1};
    if (settings.gaps != GapRemedy::Keep)
        mendGaps({values, info.channelAxis, axes, opened.times, info.axes[0].step, info.gaps.uneven}, settings.gaps);
}

const std::vector<FuzzTarget>& fuzzTargets() {
    static const std::vector<FuzzTarget> targets = [] {
        std::vector<FuzzTarget> all{
            {"slices", fuzzSlices, {"2:4,::2,::-1", "[-1, 0, -9223372036854775807:9223372036854775807:3]"}},
            {"project", fuzzProject, projectSeeds()}};
        for (const auto family : {containerTargets, imageTargets, instrumentTargets, recordingTargets, tableTargets})
            std::ranges::move(family(), std::back_inserter(all));
        return all;
    }();
    return targets;
}

} // namespace fftx

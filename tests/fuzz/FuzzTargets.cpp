#include "FuzzTargets.h"

#include "core/Layouts.h"
#include "core/Text.h"
#include "io/FigureProject.h"
#include "io/FileFormat.h"
#include "io/NpyHeader.h"
#include "io/Project.h"
#include "io/gaps/Gaps.h"
#include "pipeline/SettingFields.h"

#include <QByteArray>
#include <QtEndian>

#include <cmath>

namespace fftx {
namespace {

void ensure(bool condition, const char* promise) {
    if (!condition)
        throw std::logic_error(promise);
}

void readEverything(const FileFormat& format, std::string_view bytes, const SourceSettings& settings = {}) {
    const InputFile file("fuzzed", QByteArray(bytes.data(), std::ssize(bytes)));
    OpenedFile opened = format.open({file, settings, {}});
    const Array values = opened.source->read(Block::whole(opened.info.shape), {});
    ensure(values.size() > 0 && values.shape() == opened.info.shape, "the values have the reported shape");
    ensure(opened.info.axes.size() == opened.info.shape.size(), "each axis is described");
    for (const Axis& axis : opened.info.axes)
        ensure(axis.step > 0 && std::isfinite(axis.step), "steps are positive and finite");
    SourceInfo& info = opened.info;
    reportGaps(values, info);
    const auto axes = values.rank() == 1 || !opened.times.empty() ? std::vector{0} : std::vector{0, 1};
    if (settings.gaps != GapRemedy::Keep)
        mendGaps({values, info.channelAxis, axes, opened.times, info.axes[0].step, info.gaps.uneven}, settings.gaps);
}

/// The length chooses the settings, so that any text file is a seed.
void fuzzTable(std::string_view bytes) {
    SourceSettings settings{.gaps = GapRemedy(bytes.size() % enumNames(GapRemedy{}).size())};
    if (bytes.size() % 7 == 6)
        settings.table.timeColumn = "1";
    if (bytes.size() % 11 == 10)
        settings.table.layout = TableLayout::Matrix;
    readEverything(tableFormat(), bytes, settings);
}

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
            "step": 1, "origin": 0, "unit": "s", "centre_frequency": 0, "labels": []}], "channel_axis": -1, "unit": "V",
            "channel_units": [], "slice": "::-1", "precision": "single", "recomputed": false, "library": null,
            "time_ms": null, "sampling": {"note": "", "method": ""},
            "data": {"type": "int8", "shape": "3", "base64": "AQID"},
            "filled": {"type": "int8", "shape": "3", "base64": "AQID"},
            "output": {"type": "complex64", "shape": "2", "base64": "AAAAAAAAAAAAAAAAAAAAAA=="})"),
        project(R"("generate": "tones:frequency=3+formula(sin(a*t)):a=2", "shape": "4x64", "window": "kaiser:5")"),
        project(R"("file": "a.npy"}, "pinned": {"generate": "noise", "pre": "v *= 2;")"),
        project(R"("file": "../a.csv", "slice": "1:3,::-1", "pad": "8x8", "axes": "0,-1", "notch": "1,2,3")")};
    for (const SettingField& field : settingFields()) {
        if (const std::string text = field.get(Settings()); !text.empty())
            seeds.push_back(project(R"("file": "a.npy", ")" + field.name + R"(": ")" + text + "\""));
    }
    return seeds;
}

std::vector<std::string> tableSeeds() {
    return {"Time (s),U [mV]\n0,1.5\n0.1,2\n0.2,NaN\n0.4,-3e2\n0.5,1\n",
            "Time;Channel A\r\n(ms);(mV)\r\n\r\n-0,2;1.000,5\r\n-0,1;-0,2\r\n0,0;∞\r\n",
            "Record Length,4,,0.0,1,\nSample Interval,2e-1,,0.2,2,\nVertical Units,V,,0.4,3,\n,,,0.6,4,\n",
            "X,CH2,Start,Increment,\nSequence,Volt,-3.5e-03,5e-07,\n0,-1.36,\n1,-1.28,\n2,0.5,\n",
            "# fs = 2.5 kHz\n(1+2j) 3\n(4-1e3j) 5\n1 2\n",
            "date\tvalue\n\"13/01/2024 10:00 pm\"\t1\n14/01/2024 22:00:00Z\t2\n15 Jan 2024 22:00+01:00\t3\n",
            "date,co2\n19580329,316.1\n19580405,\n19580412,317.6\n",
            "t|I|Q\n23:59:59.5|1|2\n00:00:00.7|3|4\n00:00:01|5|6\ntotal|9|12\n"};
}

std::vector<std::string> npySeeds() {
    using namespace std::string_literals;
    return {npyPreamble(DType::Int16, {2, 3}, Order::F) + std::string(12, '\1'),
            npyPreamble(DType::Complex64, {2}, Order::C) + std::string(16, '\x7F'),
            "\x93NUMPY\2\0\x34\0\0\0{'descr':'>f2','fortran_order':False,'shape':(2L,)}\nabcd"s};
}

std::string mrcSeed() {
    std::string bytes(1024 + 2 * 3 * 4 * 4, '\0');
    for (const auto& [word, value] : {std::pair(0, 4), {1, 3}, {2, 2}, {3, 2}, {7, 4}, {10, 0x41000000}, {16, 1}})
        qToLittleEndian<qint32>(value, &bytes[std::size_t(word) * 4]);
    return bytes;
}

} // namespace

const std::vector<FuzzTarget>& fuzzTargets() {
    static const std::vector<FuzzTarget> targets{
        {"table", fuzzTable, tableSeeds()},
        {"npy", [](std::string_view bytes) { readEverything(npyFormat(), bytes); }, npySeeds()},
        {"mrc", [](std::string_view bytes) { readEverything(mrcFormat(), bytes); }, {mrcSeed()}},
        {"slices", fuzzSlices, {"2:4,::2,::-1", "[-1, 0, -9223372036854775807:9223372036854775807:3]"}},
        {"project", fuzzProject, projectSeeds()},
    };
    return targets;
}

} // namespace fftx

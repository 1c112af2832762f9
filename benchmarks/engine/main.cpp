#include "Benchmarks.h"
#include "signal/Generators.h"

#include <fmt/format.h>

#include <map>

namespace fftx {

Job noiseJob(const Shape& shape, Kind kind, Precision precision, const DeviceSettings& device) {
    Job job{.data = generate({"noise", {{"complex", kind == Kind::R2C ? 0 : 1}}}, shape, {}, precision),
            .device = device};
    for (int axis = 1; axis < std::ssize(shape); ++axis)
        job.transform.axes.push_back(axis);
    return job;
}

} // namespace fftx

int main(int argc, char** argv) {
    using namespace fftx;
    const std::map<std::string, void (*)(const DeviceSettings&)> benchmarks{
        {"overhead", measureLibraryOverhead}, {"calls", measureLibraryCalls}, {"scaling", measureScaling},
        {"repack", measureRepackCost},        {"frame", measureFrameSpeed},   {"splits", measureSplitModel}};
    if (argc < 3 || !benchmarks.contains(argv[1])) {
        fmt::print(stderr, "Usage: engine-benchmark overhead|scaling clfft|vkfft [DEVICE]\n"
                           "       engine-benchmark repack|frame|calls BACKEND [DEVICE]\n"
                           "       engine-benchmark splits tiled [DEVICE]\n");
        return 2;
    }
    try {
        benchmarks.at(argv[1])({argc > 3 ? argv[3] : "", parseName<Backend>(argv[2])});
    } catch (const Error& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}

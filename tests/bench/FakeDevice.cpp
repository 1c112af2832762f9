#include "bench/FakeDevice.h"

namespace fftx {

FakeDevice::FakeDevice() {
    hardware.processor = "Fake processor";
    hardware.devices = {{0, "Fake CPU", "Someone", "Fake CL", "1.0", "OpenCL 3.0", DeviceType::Cpu},
                        {1, "Fake GPU", "NVIDIA Corporation", "Fake CUDA", "580.1", "OpenCL 3.0", DeviceType::Gpu}};
    for (const std::string_view name : enumNames(Backend{}))
        hardware.backends.push_back({parseName<Backend>(name), "9.9", {}});
}

TransformSpec FakeDevice::note(const std::string& call, const Job& job, const Progress& progress) {
    calls.push_back(call);
    onCall(call, job, progress);
    progress.throwIfCancelled();
    return resolveJob(job).spec;
}

RouteReport FakeDevice::route(const std::string& call, const Job& job, const Progress& progress) {
    const TransformSpec spec = note(call, job, progress);
    return {.backend = job.device.backend == Backend::Auto ? Backend::VkFft : job.device.backend.value(),
            .precision = spec.precision,
            .route = job.device.memoryLimitMiB > 0 ? Route::Streamed : Route::Native,
            .isStaged = isStaged(spec, job.device.backend.value())};
}

ErrorReport FakeDevice::check(const Job& job, const Progress& progress) {
    const double error = relativeError(note("check", job, progress), job.device.backend.value());
    return {.relativeL2 = error, .maxAbs = 10 * error, .limit = 1e-6, .pass = error <= 1e-6};
}

TimingReport FakeDevice::time(const Job& job, const Progress& progress) {
    const double time = milliseconds(note("time", job, progress), job.device.backend.value());
    return {100, {transferMs / 2, 0, 9}, {time, time / 100, 9}, {transferMs / 2, 0, 9}, 1 / time, {0.25, 0, 9}};
}

FftwTimingReport FakeDevice::timeFftw(const Job& job, const Progress& progress) {
    return {{milliseconds(note("timeFftw", job, progress), Backend::Fftw), 0, 9}, 4, "MEASURE"};
}

SweepRequest sizesRequest(const Shape& lengths, std::vector<Backend> backends) {
    return {.preset = Preset::Sizes,
            .settings = {.transform = {.kind = Kind::C2C}},
            .lengths = lengths,
            .backends = std::move(backends)};
}

} // namespace fftx

#include "bench/SelfTest.h"

#include "pipeline/Measuring.h"

#include "analysis/Accuracy.h"
#include "bench/SelfTestCase.h"
#include "core/Layouts.h"
#include "documents/CopyAs.h"
#include "plan/Reference.h"
#include "signal/Windows.h"
#include "worker/WorkerPipeline.h"

#include <fmt/format.h>

namespace fftx {
namespace {

/// The prepared input, element by element. The reference starts from the device's own, so it cannot catch a bad one.
Array expectedInput(const Job& job, const ResolvedJob& resolved) {
    const Array& source = resolved.source;
    std::vector<std::vector<double>> weights(source.shape().size());
    for (const int axis : resolved.spec.axes)
        weights[axis] = windowWeights(job.prepare.window, source.shape()[axis]);
    Array expected = Array::zeros(DType::Complex128, resolved.spec.inputShape());
    Shape position(source.shape().size());
    Shape moved = position;
    do {
        std::complex<double> value = source.value(position);
        for (int axis = 0; axis < source.rank(); ++axis) {
            value *= weights[axis].empty() ? 1 : weights[axis][position[axis]];
            moved[axis] = (position[axis] + resolved.roll[axis]) % source.shape()[axis];
        }
        expected.at<std::complex<double>>(moved) = value;
    } while (advance(position, source.shape()));
    return expected;
}

void judgeCase(Pipeline& pipeline, const Job& job, SelfTestResult& result, const Progress& progress) {
    Measurements taken;
    measureJob(pipeline, job, {Measure::Tuning, Measure::Route, Measure::Error}, taken, progress);
    result.route = taken.route.value_or(RouteReport()).route;
    const ErrorReport error = taken.error.value_or(ErrorReport());
    result.relativeL2 = error.relativeL2;
    result.limit = error.limit;

    const ResolvedJob resolved = resolveJob(job);
    const double inputError =
        deviationOf(pipeline.fetch(job, Stage::Input, progress), expectedInput(job, resolved)).relativeL2;
    // Each axis's window costs two roundings; moving data costs none.
    const double inputLimit = job.prepare.window.kind == WindowKind::None
                                  ? 0
                                  : static_cast<double>(resolved.spec.axes.size()) * epsilonOf(resolved.spec.precision);
    if (!(inputError <= inputLimit))
        result.problem = fmt::format("The prepared input is off by {:.2e}.", inputError);
    else if (!error.pass)
        result.problem =
            fmt::format("The relative L2 error is {:.2e}; the limit is {:.2e}.", error.relativeL2, error.limit);
    result.verdict = result.problem.empty() ? Verdict::Passed : Verdict::Wrong;
}

Verdict verdictOf(ErrorCode code) {
    if (code == ErrorCode::Crashed)
        return Verdict::Crashed;
    // A broken guard is a device error.
    return code == ErrorCode::Device ? Verdict::Wrong : Verdict::Refused;
}

} // namespace

void runSelfTest(Pipeline& pipeline, const SelfTestOptions& options,
                 const std::function<void(const SelfTestResult&)>& onResult, const Progress& progress) {
    const Inventory inventory = pipeline.inventoryOf(options.device, progress);
    DeviceSettings device = options.device;
    // Left open, the choice would pass from a library that fails to one that works.
    device.backend =
        device.backend.value_or(inventory.advice.empty() || !device.device.empty() ? Backend::ClFft : Backend::Fftw);
    // Double data shows the device's best precision, and a missing device or library throws here, once.
    const RouteReport trial =
        pipeline.describe({.data = plainDataset(Array::zeros(DType::Float64, {8})), .device = device}, progress);
    SelfTestAbilities abilities{trial.precision == Precision::Double, inventory.advice.empty()};
    std::string command = "fft-explorer selftest --backend " + nameOf(*device.backend);
    if (abilities.runsCustomCode) {
        const DeviceInfo chosen = chooseDevice(inventory.devices, device.device);
        abilities.hasDouble = chosen.hasDouble; // It runs the custom code of every back end.
        command += fmt::format(" --device {}", chosen.index);
    }
    if (device.twiddles != Twiddles::Table)
        command += " --twiddles " + nameOf(device.twiddles);
    if (!device.tuning.empty())
        command += " --tuning " + device.tuning;
    if (device.memoryLimitMiB != 0)
        command += fmt::format(" --memory-limit {}", device.memoryLimitMiB);
    if (!device.remote.empty())
        command += " --remote=" + shellQuoted(device.remote);
    if (!device.remoteProgram.empty())
        command += " --remote-program=" + shellQuoted(device.remoteProgram);

    for (int k = 0; k < options.cases; ++k) {
        progress.report("Testing " + trial.device, static_cast<double>(k) / options.cases);
        SelfTestResult result{.seed = options.seed + k};
        const Job job = selfTestJob(result.seed, device, abilities);
        result.description = describeSelfTestJob(job);
        try {
            judgeCase(pipeline, job, result, {progress.stop, {}});
        } catch (const Error& error) {
            // Neither says anything of the device.
            if (error.code() == ErrorCode::Cancelled || dynamic_cast<const LinkError*>(&error) != nullptr)
                throw;
            result.verdict = verdictOf(error.code());
            result.problem = error.problem();
        }
        if (result.verdict != Verdict::Passed)
            result.command = fmt::format("{} --seed {} --cases 1", command, result.seed);
        onResult(result);
    }
}

} // namespace fftx

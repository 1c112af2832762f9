#include "pipeline/Overview.h"

#include "compute/opencl/DeviceMerit.h"
#include "pipeline/FoldCalls.h"

namespace fftx {
namespace {

bool hasCompleteFold(const Result& result) {
    return result.fold && result.fold->isComplete;
}

/// A range is seen in the spectrogram of the whole, and needs none of its own.
FoldRequest overviewRequestFor(const Result& result) {
    return {.columns = result.whole ? 0 : overviewColumns};
}

Result withWhole(Result result, const Result& whole) {
    result.whole = std::make_shared<const Result>(whole);
    return result;
}

} // namespace

Result withKnownFolds(Result result, const Result& earlier) {
    for (const Result* known : {&earlier, earlier.whole.get()}) {
        if (known != nullptr && hasCompleteFold(*known) && (result.whole || !known->whole) &&
            isSameWork(known->job, result.job))
            std::tie(result.fold, result.resolved) = std::tie(known->fold, known->resolved);
    }
    return result.whole ? withWhole(result, withKnownFolds(*result.whole, earlier)) : result;
}

bool isWhollyFolded(const Result& result) {
    return hasCompleteFold(result) && (!result.whole || hasCompleteFold(*result.whole));
}

Result sketchRecording(Result result, const Progress& progress) {
    if (!result.fold) {
        std::stop_source enough;
        const std::stop_callback follow(progress.stop, [&] { enough.request_stop(); });
        const auto takeFirst = [&](const std::shared_ptr<const Fold>& sketch) {
            result.fold = sketch;
            enough.request_stop();
        };
        try {
            const FoldPlan plan = planFold(result.job, result.resolved, overviewRequestFor(result));
            result.fold = foldJob(result.job, plan, {}, takeFirst, {enough.get_token(), {}});
        } catch (const Error& error) {
            if (error.code() != ErrorCode::Cancelled || !result.fold)
                throw;
        }
    }
    return result.whole ? withWhole(result, sketchRecording(*result.whole, progress)) : result;
}

ComputedResult foldRecording(Pipeline& pipeline, Result result, const DeviceSettings& device,
                             const std::function<void(const Result&)>& listener, const Progress& progress) {
    RouteReport route;
    const auto complete = [&](Result& part, const std::function<void()>& tell) {
        if (hasCompleteFold(part))
            return;
        Job job = part.job;
        job.device = device;
        const auto takeSnapshot = [&](const std::shared_ptr<const Fold>& snapshot) {
            part.fold = snapshot;
            tell();
        };
        const FoldAnswer answer =
            pipeline.fold(job, overviewRequestFor(part), listener ? takeSnapshot : FoldListener(), progress);
        // The device settles a precision that the user left open.
        part.resolved = resolveJob(part.job, answer.route.precision != Precision::Single);
        part.fold = answer.fold;
        route = route.device.empty() ? answer.route : route;
    };
    if (listener && result.whole)
        result = withWhole(result, sketchRecording(*result.whole, progress));
    complete(result, [&] { listener(result); });
    if (listener && result.whole) {
        Result whole = *result.whole;
        complete(whole, [&] { listener(withWhole(result, whole)); });
        result = withWhole(result, whole);
    } else {
        result.whole.reset();
    }
    return {result, route};
}

DeviceSettings untimedDevice(DeviceSettings settings, const Inventory& inventory) {
    if (settings.backend || !settings.device.empty() || settings.remote != inventory.host)
        return settings;
    // Where every device is unusable, the pipeline's own notice tells the user why.
    if (inventory.advice.empty() ? !isRealGpu(chooseDevice(inventory.devices)) : inventory.devices.empty())
        settings.backend = Backend::Fftw;
    return settings;
}

} // namespace fftx

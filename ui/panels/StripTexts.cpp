#include "panels/StripTexts.h"

#include "core/Spec.h"
#include "core/Text.h"
#include "panels/DevicePicker.h"
#include "products/ShownAxes.h"
#include "state/Edits.h"

#include <QCoreApplication>

#include <cmath>

namespace fftx {
namespace {

struct Strip {
    Q_DECLARE_TR_FUNCTIONS(ResultStrip)
};

QString stripTime(double milliseconds) {
    return toQt(formatMilliseconds(milliseconds));
}

QString roundedFigure(double value, int digits) {
    return toQt(formatFigure(value, digits));
}

QString errorNumber(double value) {
    if (std::isnan(value))
        return "NaN";
    return value == 0 ? QString("0") : QString::number(value, 'e', 1).replace("e-0", "e-");
}

bool isClearlyShorter(const Duration& time, const Duration& other) {
    return other.medianMs - time.medianMs > (other.spreadMs + time.spreadMs) / 2;
}

QString libraryAndDevice(const RouteReport& route) {
    const QString tuning = route.tuning.empty() ? QString() : QString(" (%1)").arg(toQt(route.tuning));
    return Strip::tr("%1%2 on %3").arg(toQt(displayName(route.backend)), tuning, plainDeviceName(route.device));
}

QString previewStatus(Workspace& workspace, RunState state) {
    const auto& route = workspace.draft().route;
    const auto chosen = chosenDevice(workspace.inventory(), workspace.settings().device);
    const QString device = route    ? plainDeviceName(route->device)
                           : chosen ? plainDeviceName(chosen->name)
                                    : Strip::tr("the device");
    if (state == RunState::Failed)
        return Strip::tr("FFTW preview; the run on %1 failed").arg(device);
    if (state == RunState::Cancelled)
        return Strip::tr("FFTW preview; the run on %1 was cancelled").arg(device);
    if (route && route->backend == Backend::Fftw)
        return Strip::tr("FFTW preview");
    return Strip::tr("FFTW preview, compiling for %1").arg(device);
}

} // namespace

StripFigure timeFigure(const Outcome& outcome, const QString& missing) {
    const QString tip = Strip::tr("The median time of the whole transform after a warm-up, without transfers. The "
                                  "spread is the interquartile range.");
    if (!outcome.timing)
        return {Strip::tr("time %1").arg(missing), Strip::tr("of the transform"), tip, Tone::Muted};
    const Duration& time = outcome.timing->transform;
    return {stripTime(time.medianMs), Strip::tr("spread %1, %2 runs").arg(stripTime(time.spreadMs)).arg(time.runs),
            tip};
}

StripFigure rateFigure(const Outcome& outcome, const QString& missing) {
    const QString tip = Strip::tr("5 N log₂ N operations per transform, or half that for real data, over the time. "
                                  "It is a convention for comparing sizes, not a count of what the library does.");
    if (!outcome.timing)
        return {missing, "GFLOPS", tip};
    return {roundedFigure(outcome.timing->gflops, outcome.timing->gflops < 1 ? 2 : 3) + " GFLOPS",
            Strip::tr("%1 precision").arg(toQt(nameOf(outcome.result.resolved.spec.precision))), tip};
}

StripFigure speedUpFigure(const Outcome& outcome, const QString& missing) {
    const QString tip = Strip::tr("FFTW's time on all cores, at the same precision, over this transform's. Above 1×, "
                                  "the chosen library is faster. Transfers are upload and download.");
    if (outcome.route && outcome.route->backend == Backend::Fftw && !outcome.result.fold)
        return {Strip::tr("FFTW itself"), Strip::tr("choose another library to compare"), tip, Tone::Muted};
    if (!outcome.timing || !outcome.fftwTiming)
        return {Strip::tr("speed %1").arg(missing), Strip::tr("against FFTW"), tip, Tone::Muted};
    const TimingReport& time = *outcome.timing;
    const FftwTimingReport& fftw = *outcome.fftwTiming;
    const double withTransfers = time.upload.medianMs + time.transform.medianMs + time.download.medianMs;
    return {Strip::tr("%1× FFTW, %2× with transfers")
                .arg(roundedFigure(fftw.transform.medianMs / time.transform.medianMs, 2),
                     roundedFigure(fftw.transform.medianMs / withTransfers, 2)),
            (fftw.threads == 1 ? Strip::tr("FFTW %1, %2, %3 thread") : Strip::tr("FFTW %1, %2, %3 threads"))
                .arg(stripTime(fftw.transform.medianMs), toQt(fftw.planner))
                .arg(fftw.threads),
            tip};
}

StripFigure errorFigure(const Outcome& outcome, const QString& missing) {
    QString tip = Strip::tr("The round-off of the arithmetic, which says nothing of the data's quality: the relative "
                            "L2 error against FFTW at the next higher precision. The limit is "
                            "2 ε √log₂ N, and three times that for chirp-z or hardware twiddles.");
    if (!outcome.error)
        return {Strip::tr("round-off %1").arg(missing), Strip::tr("against FFTW"), tip, Tone::Muted};
    const ErrorReport& error = *outcome.error;
    const bool isPartial = error.checkedTransforms < error.totalTransforms;
    QString remark = isPartial ? Strip::tr("%1 of %2 checked").arg(error.checkedTransforms).arg(error.totalTransforms)
                               : Strip::tr("FFTW %1").arg(errorNumber(error.fftwRelativeL2));
    if (const std::string caveat = referenceCaveat(outcome.result); !caveat.empty()) {
        tip += "\n" + toQt(caveat);
        if (!isPartial)
            remark = Strip::tr("reference no better");
    }
    const QString failure = outcome.route && outcome.route->hasNonFiniteInput
                                ? Strip::tr("error %1, FAIL: data not finite")
                                : Strip::tr("error %1, FAIL: beyond round-off");
    return {(error.pass ? Strip::tr("round-off %1, ok") : failure).arg(errorNumber(error.relativeL2)),
            Strip::tr("limit %1, %2").arg(errorNumber(error.limit), remark),
            tip + Strip::tr("\nThe largest absolute error is %1. At this precision, FFTW's own relative error is %2.")
                      .arg(errorNumber(error.maxAbs), errorNumber(error.fftwRelativeL2)),
            error.pass ? Tone::Good : Tone::Bad};
}

StripFigure pinnedFigure(const Outcome& outcome, const Outcome& pinned, const QString& missing) {
    const QString tip =
        Strip::tr("Pinned: %1, %2, %3.")
            .arg(toQt(pinned.result.job.data.name), toQt(describeTransform(pinned.result.resolved.spec)),
                 pinned.route ? libraryAndDevice(*pinned.route) : Strip::tr("FFTW preview"));
    if (pinned.result.isHeldMaximum)
        return {Strip::tr("pinned"), Strip::tr("the held maximum"), tip};
    if (pinned.request == outcome.request)
        return {Strip::tr("pinned"), Strip::tr("now change a setting"), tip};
    if (!pinned.timing)
        return {"–", Strip::tr("pinned before timing"), tip};
    const double before = pinned.timing->transform.medianMs;
    const QString detail = Strip::tr("which took %1").arg(stripTime(before));
    if (!outcome.timing)
        return {missing, detail, tip};
    const double ratio = before / outcome.timing->transform.medianMs;
    return {ratio >= 1 ? Strip::tr("%1× faster than the pin").arg(roundedFigure(ratio, 3))
                       : Strip::tr("%1× slower than the pin").arg(roundedFigure(1 / ratio, 3)),
            detail, tip};
}

StripFigure gainFigure(const Outcome& outcome, const Duration& onClFft, const QString& missing) {
    const QString before = stripTime(onClFft.medianMs);
    if (!outcome.timing || !outcome.route)
        return {missing, Strip::tr("clFFT took %1").arg(before), Strip::tr("Timing the OpenCL libraries.")};
    const Duration& now = outcome.timing->transform;
    const bool hasClFftWon = outcome.route->backend == Backend::ClFft;
    const bool hasGained = !hasClFftWon && isClearlyShorter(now, onClFft);
    StripFigure figure{hasGained     ? Strip::tr("%1× faster").arg(roundedFigure(onClFft.medianMs / now.medianMs, 2))
                       : hasClFftWon ? Strip::tr("no gain")
                                     : Strip::tr("no clear gain"),
                       hasClFftWon ? Strip::tr("clFFT leads in OpenCL") : Strip::tr("clFFT took %1").arg(before),
                       Strip::tr("%1 takes %2, where clFFT took %3. Undo goes back to clFFT.")
                           .arg(libraryAndDevice(*outcome.route), stripTime(now.medianMs), before),
                       hasGained ? Tone::Good : Tone::Normal};
    if (hasGained && onClFft.isUnsteady()) {
        figure.value = Strip::tr("gain unsure");
        figure.tip += Strip::tr("\nclFFT's time had a spread of %1, so other work may have slowed it.")
                          .arg(stripTime(onClFft.spreadMs));
        figure.tone = Tone::Normal;
    }
    // FFTW is timed without custom code, so its time is then that of less work.
    if (!outcome.fftwTiming || !outcome.result.resolved.spec.code.empty() ||
        !isClearlyShorter(outcome.fftwTiming->transform, now))
        return figure;
    const double fftwMs = outcome.fftwTiming->transform.medianMs;
    figure.detail = (hasGained ? Strip::tr("FFTW is %1× faster still") : Strip::tr("FFTW is %1× faster"))
                        .arg(roundedFigure(now.medianMs / fftwMs, 2));
    figure.tip += Strip::tr("\nFastest chooses among the OpenCL libraries only. FFTW takes %1 on the processor; to "
                            "use it, choose it as the library.")
                      .arg(stripTime(fftwMs));
    figure.tone = Tone::Normal;
    figure.detailTone = Tone::Warning;
    return figure;
}

StripFigure statusFigure(Workspace& workspace) {
    const Outcome& outcome = workspace.outcome();
    const RunState state = workspace.runner().state();
    const bool hasStopped = state == RunState::Failed || state == RunState::Cancelled;
    if (!outcome.exists())
        return {hasStopped ? Strip::tr("No result") : Strip::tr("Working…"), {}, {}, Tone::Muted};
    if (!workspace.runner().isCurrent()) {
        const QString name = toQt(outcome.result.job.data.name);
        if (!hasStopped)
            return {Strip::tr("Updating…"), {}, {}, Tone::Muted};
        return {(state == RunState::Failed ? Strip::tr("Previous result (%1); the new settings failed")
                                           : Strip::tr("Previous result (%1); the new run was cancelled"))
                    .arg(name),
                {},
                {},
                Tone::Warning};
    }
    if (outcome.result.fold && !outcome.route)
        return {hasStopped ? Strip::tr("Only a part was read") : Strip::tr("Reading the recording…"),
                {},
                {},
                Tone::Warning};
    if (!outcome.route)
        return {previewStatus(workspace, state), {}, {}, Tone::Warning};

    const RouteReport& route = *outcome.route;
    QString how = Strip::tr("Route: %1. %2").arg(toQt(nameOf(route.route)), toQt(route.reason));
    if (!outcome.result.resolved.spec.code.empty())
        how += route.usesCallbacks ? Strip::tr(" Custom code in callbacks.") : Strip::tr(" Custom code in kernels.");
    if (outcome.result.fold)
        how = route.backend == Backend::Fftw && !outcome.settings.device.backend
                  ? Strip::tr("With no GPU, FFTW reads long files. Not timed.")
                  : Strip::tr("Read in blocks, so not timed.");
    if (hasStopped)
        how = Strip::tr("Measuring was stopped. ") + how;
    QStringList steps{how.simplified()};
    if (!route.tuningId.empty())
        steps.append(Strip::tr("Tuning: %1").arg(toQt(route.tuningId)));
    for (const std::string& step : route.steps)
        steps.append(toQt(step));
    return {libraryAndDevice(route), how.simplified(), steps.join('\n')};
}

} // namespace fftx

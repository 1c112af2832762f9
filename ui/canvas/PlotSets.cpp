#include "canvas/PlotSets.h"

#include "scene/PlotGeometry.h"
#include "scene/WorkingPlans.h"

#include <QObject>

namespace fftx {
namespace {

bool suits(const Scene& scene, PlotKind kind) {
    return scene.objectionTo(kind).empty();
}

/// In the order of a figure, with the one in focus.
std::pair<std::vector<PlotKind>, PlotKind> plotsOfSet(const Scene& scene, PlotSet set) {
    using enum PlotKind;
    if (set == PlotSet::Accuracy)
        return {{Input, scene.isForward ? Magnitude : Real, Error}, Error};
    if (set == PlotSet::Workings) {
        std::vector kinds{Input, Winding, Centroid, Phasors};
        for (const PlotKind kind : {Matrix, Butterfly}) {
            if (objectionToLength(scene, kind).empty())
                kinds.push_back(kind);
        }
        return {kinds, scene.isForward ? Winding : Phasors};
    }
    if (set == PlotSet::Complex)
        return {{Magnitude, Phase, Real, Imaginary}, Real};
    if (!scene.isForward)
        return {{Input, Real, Imaginary}, set == PlotSet::Time ? Input : Real};
    if (scene.relatesChannels(PlotKind::Magnitude) && set == PlotSet::Spectrum)
        return {{Input, Magnitude, Phase, Coherence}, Magnitude};
    const PlotKind focus = set == PlotSet::Time ? Input : Magnitude;
    if (suits(scene, Spectrogram))
        return {{Input, Spectrogram, Magnitude}, focus};
    return {{Input, Magnitude, Phase}, focus};
}

/// The plot that shares an axis with this one, and is read with it.
std::optional<PlotKind> partnerOf(const Scene& scene, PlotKind kind) {
    using enum PlotKind;
    if (kind == Input || kind == Spectrogram)
        return kind == Input ? Spectrogram : Input;
    if (kind == Winding || kind == Centroid)
        return kind == Winding ? Centroid : Winding;
    if ((kind == Real || kind == Imaginary) && !scene.isImage())
        return kind == Real ? Imaginary : Real;
    if ((kind == Magnitude || kind == Phase) && scene.relatesChannels(PlotKind::Magnitude))
        return kind == Magnitude ? Phase : Magnitude;
    return {};
}

} // namespace

bool offersPlotSet(const Scene& scene, PlotSet set) {
    return suits(scene, plotsOfSet(scene, set).second) && (set != PlotSet::Complex || suits(scene, PlotKind::Phase));
}

PlotSet settledPlotSet(const Scene& scene) {
    const ViewSettings& view = scene.view;
    if (view.plotSet != PlotSet::Automatic && offersPlotSet(scene, view.plotSet))
        return view.plotSet;
    const bool measuresSpectrum = scene.relatesChannels(PlotKind::Magnitude) || isDensityScale(scene.scale) ||
                                  view.measuresDistortion || !view.powerBand.empty() || !view.cursors.empty();
    return suits(scene, PlotKind::Spectrogram) && !measuresSpectrum ? PlotSet::Time : PlotSet::Spectrum;
}

void choosePlotSet(ViewSettings& view, PlotSet set) {
    view.plotSet = set;
    view.plots.clear();
    view.focus.reset();
}

QString plotSetTitle(PlotSet set, bool isImage) {
    switch (set) {
    case PlotSet::Time: return isImage ? QObject::tr("Image") : QObject::tr("Time");
    case PlotSet::Complex: return QObject::tr("Complex");
    case PlotSet::Accuracy: return QObject::tr("Accuracy");
    case PlotSet::Workings: return QObject::tr("Workings");
    default: return QObject::tr("Spectrum");
    }
}

ShownPlots shownPlotsOf(const Scene& scene) {
    ShownPlots shown;
    const auto has = [&](PlotKind kind) { return std::ranges::count(shown.all, kind) > 0; };
    const auto take = [&](const std::vector<PlotKind>& kinds) {
        for (const PlotKind kind : kinds) {
            if (suits(scene, kind) && !has(kind))
                shown.all.push_back(kind);
        }
    };
    take(scene.view.plots);
    std::optional<PlotKind> focus = scene.view.focus;
    if (shown.all.empty()) {
        const auto [kinds, own] = plotsOfSet(scene, settledPlotSet(scene));
        take(kinds);
        focus = focus && has(*focus) ? focus : own;
    }
    if (!focus)
        return shown;
    focus = has(*focus) ? focus : has(PlotKind::Magnitude) ? PlotKind::Magnitude : shown.all.front();
    for (const PlotKind kind : shown.all) {
        if (kind == focus || kind == partnerOf(scene, *focus))
            shown.large.push_back(kind);
    }
    return shown;
}

} // namespace fftx

#include "state/Edits.h"

#include "core/Spec.h"
#include "documents/PinnedResult.h"

#include <QFileInfo>
#include <QObject>

#include <algorithm>

namespace fftx {
namespace {

void forgetAxisChoices(Settings& settings) {
    settings.prepare.roll.resize(settings.prepare.roll.size() == 1 ? 1 : 0);
    if (settings.prepare.pad.mode == PadMode::Lengths)
        settings.prepare.pad = {};
    settings.prepare.segment = 0;
    settings.prepare.overlap.reset();
    settings.transform.length.reset();
    settings.view.positions.clear();
    settings.view.band.clear();
    settings.view.plane.clear();
    settings.view.sumAxis.reset();
}

} // namespace

Settings exampleSettings() {
    Settings settings;
    settings.source.generator = {"slits", {{"count", 3}, {"width", 8}, {"spacing", 26}, {"height", 56}, {"angle", 25}}};
    settings.source.shape = {256, 256};
    return settings;
}

void changeSource(Settings& settings, SourceSettings source) {
    settings.source = std::move(source);
    forgetShapeChoices(settings);
    settings.prepare.roll.clear();
    settings.transform.kind.reset();
    settings.transform.inverse = false;
    settings.view.plots.clear();
    settings.view.rangeLow.reset();
    settings.view.rangeHigh.reset();
    settings.view.centreFrequency.reset();
    settings.filter.shapes = {};
    settings.filter.strokes.clear();
}

void forgetShapeChoices(Settings& settings) {
    forgetAxisChoices(settings);
    settings.prepare.slice.clear();
    settings.transform.axes.clear();
}

std::vector<int> transformedAxes(const Settings& settings, const Dataset& data) {
    try {
        return axesToTransform(data, settings.transform.axes);
    } catch (const Error&) {
        return {};
    }
}

void setAxisTransformed(Settings& settings, const Dataset& data, int axis, bool isTransformed) {
    const std::vector<int> before = transformedAxes(settings, data);
    if ((std::ranges::count(before, axis) > 0) == isTransformed)
        return;
    std::vector<int> axes = before;
    if (!isTransformed)
        std::erase(axes, axis);
    else
        axes.insert(std::ranges::is_sorted(axes) ? std::ranges::lower_bound(axes, axis) : axes.begin(), axis);
    settings.transform.axes = axes;
    forgetAxisChoices(settings);
}

std::vector<Axis> sampledAxes(const Draft& draft) {
    if (!draft.info)
        return {};
    std::vector<Axis> axes = draft.job ? draft.job->data.axes : draft.info->axes;
    if (const int channels = draft.job ? draft.job->data.channelAxis : draft.info->channelAxis; channels >= 0)
        axes.erase(axes.begin() + channels);
    return axes;
}

std::optional<DeviceInfo> chosenDevice(const std::optional<Inventory>& inventory, const DeviceSettings& settings) {
    try {
        return inventory ? std::optional(chooseDevice(inventory->devices, settings.device)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

DeviceSettings availableHardware(DeviceSettings settings, const std::optional<Inventory>& inventory) {
    if (!inventory)
        return settings;
    if (!chosenDevice(inventory, settings))
        settings.device.clear();
    const bool isMissing = std::ranges::any_of(inventory->backends, [&](const BackendInfo& library) {
        return library.backend == settings.backend && !library.problem.empty();
    });
    const bool needsOpenCl = settings.backend != Backend::Fftw && settings.backend != Backend::CuFft;
    if (isMissing || (needsOpenCl && !chosenDevice(inventory, settings)))
        settings.backend.reset();
    return settings;
}

QString gapRemedyTitle(GapRemedy remedy) {
    switch (remedy) {
    case GapRemedy::Auto: return QObject::tr("Automatic");
    case GapRemedy::Fit: return QObject::tr("Fit at the true times");
    case GapRemedy::Hold: return QObject::tr("Hold the last value");
    case GapRemedy::Interpolate: return QObject::tr("Interpolate");
    case GapRemedy::Resample: return QObject::tr("Resample evenly");
    case GapRemedy::Zero: return QObject::tr("Fill with zeros");
    default: return QObject::tr("Leave as they are");
    }
}

Project projectOf(const Settings& settings, const Zoom& zoom, const std::optional<Settings>& pinned,
                  const std::shared_ptr<const PinnedResult>& pinnedResult) {
    // A long recording is read again, as it cannot be stored with its result.
    Project project{settings, {}, pinned, pinnedResult && pinnedResult->result.fold ? nullptr : pinnedResult};
    for (const auto& [axis, interval] : zoom)
        project.zoom[axis] = {interval.low, interval.high};
    return project;
}

Zoom zoomOf(const Project& project) {
    Zoom zoom;
    for (const auto& [axis, ends] : project.zoom)
        zoom[axis] = {ends.first, ends.second};
    return zoom;
}

QString fileStem(const Settings& settings) {
    const SourceSettings& source = settings.source;
    return QFileInfo(QString::fromStdString(source.path.empty() ? source.generator.name : source.path))
        .completeBaseName();
}

} // namespace fftx

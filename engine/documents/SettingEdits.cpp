#include "documents/SettingEdits.h"

#include "documents/Readable.h"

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

void forgetMeasuring(Settings& settings) {
    makePlain(settings);
    ViewSettings& view = settings.view;
    view.reference.clear();
    view.measuresDistortion = false;
    view.powerBand.clear();
    view.cursors.clear();
}

} // namespace

Settings exampleSettings() {
    Settings settings;
    settings.source.generator = {"polygon", {{"diameter", 48}, {"hole", 0.9}}};
    settings.source.shape = {256, 256};
    return settings;
}

void changeSource(Settings& settings, SourceSettings source) {
    if (source.path != settings.source.path || source.generator.name != settings.source.generator.name) {
        settings.figure.texts.clear();
        settings.view.traceName.clear();
    }
    if (source.path.empty() && !settings.source.path.empty())
        forgetMeasuring(settings);
    settings.source = std::move(source);
    forgetShapeChoices(settings);
    settings.prepare.roll.clear();
    settings.transform.kind.reset();
    settings.transform.inverse = false;
    settings.view.plots.clear();
    settings.view.rangeLow.reset();
    settings.view.rangeHigh.reset();
    settings.view.inputRange.clear();
    settings.view.inputSpan.clear();
    settings.view.phaseRange.clear();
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
    if (isMissing || (needsOpenCl && !chosenDevice(inventory, settings))) {
        settings.backend.reset();
        settings.tuning.clear();
    }
    return settings;
}

} // namespace fftx

#include "scene/LevelFormat.h"

#include "formats/ReferenceChannel.h"
#include "products/Relations.h"
#include "scene/PlanParts.h"
#include "scene/Readout.h"

namespace fftx {
namespace {

const ScaledUnit& shownUnitAt(const Scene& scene, const Shape& position) {
    return scene.units[scene.units.size() == 1 ? 0 : position[channelAxisOf(scene.result)]];
}

} // namespace

double LevelFormat::shown(double level) const {
    return isLinear ? level * factor : levelInDecibels(level * factor, scale);
}

std::string LevelFormat::text(double value) const {
    return isLinear ? formatQuantity(value, unit, 4) : withDecimals(value, 1) + ' ' + unit;
}

LevelFormat levelFormatOf(const Scene& scene, const Shape& position) {
    if (scene.relatesChannels(PlotKind::Magnitude))
        return levelFormatOf(scene, position, relationOf(scene.result, scene.view));
    const ScaledUnit& unit = shownUnitAt(scene, position);
    const bool isLinear = scene.view.linear;
    return {scene.scale, levelFactor(scene, unit), isLinear,
            isLinear ? levelUnit(scene.result, scene.scale, unit.unit) : scene.decibelScale(unit.unit).unit};
}

LevelFormat levelFormatOf(const Scene& scene, const Shape& position, const Relation& relation) {
    if (relation.scale == Scale::Coherence)
        return {relation.scale, 1, true};
    const ScaledUnit& own = shownUnitAt(scene, position);
    const ScaledUnit& reference = scene.units[scene.units.size() == 1 ? 0 : relation.reference];
    const std::string unit = relatedUnit(scene.result, relation.scale, own.unit, reference.unit);
    return {relation.scale, (relation.scale == Scale::Transfer ? reference.factor : 1 / reference.factor) / own.factor,
            scene.view.linear, scene.view.linear ? unit : decibelsRelativeTo(unit)};
}

Shape positionOfLayer(const Layer& layer) {
    const Section& section = layer.source.section;
    Shape position(section.axes.size());
    for (int axis = 0; axis < std::ssize(position); ++axis)
        position[axis] = section.axes[axis].transformed ? 0 : section.axes[axis].position;
    return position;
}

} // namespace fftx

#include "products/ChannelUnits.h"

#include "analysis/Units.h"
#include "core/Spec.h"

#include <algorithm>
#include <cmath>

namespace fftx {

std::vector<std::string> channelUnitsOf(const Result& result) {
    const Dataset& data = result.job.data;
    if (data.channelUnits.empty())
        return {data.unit};
    const std::vector<Slice>& slices = result.job.prepare.slice;
    const Layout picked = Layout::packed({std::ssize(data.channelUnits)})
                              .sliced({data.channelAxis < std::ssize(slices) ? slices[data.channelAxis] : Slice{}});
    std::vector<std::string> units(picked.shape[0]);
    for (Index channel = 0; channel < picked.shape[0]; ++channel)
        units[channel] = data.channelUnits[picked.offsetOf({channel})];
    if (std::ranges::count(units, units.front()) == std::ssize(units))
        return {units.front()};
    // A transform across the channels mixes them.
    return isTransformed(result.resolved.spec, channelAxisOf(result)) ? std::vector<std::string>(1) : units;
}

std::string dataUnitAt(const Result& result, const Shape& position) {
    const std::vector<std::string> units = channelUnitsOf(result);
    return units[units.size() == 1 ? 0 : position[channelAxisOf(result)]];
}

std::string channelName(const Result& result, Index channel) {
    const std::vector<std::string> units = channelUnitsOf(result);
    std::string label = positionLabel(result.resolved.inputAxes[channelAxisOf(result)], channel);
    if (const std::string ending = withUnit("", units[units.size() == 1 ? 0 : channel]); label.ends_with(ending))
        label.resize(label.size() - ending.size());
    return label;
}

std::vector<MeasuredPeak> rankedPeaks(const Result& result, const LevelOptions& options, int count, Shape batch) {
    const std::vector<ScaledUnit> common = commonUnits(channelUnitsOf(result));
    const int axis = channelAxisOf(result);
    batch.resize(result.resolved.spec.shape.size(), -1);
    if (common.size() == 1 || batch[axis] >= 0)
        return measuredPeaks(result, options, count, batch);

    // Each kind is kept at the index of its first channel.
    std::vector<std::vector<MeasuredPeak>> kinds(common.size());
    for (batch[axis] = 0; batch[axis] < std::ssize(common); ++batch[axis]) {
        const auto first = std::ranges::find(common, common[batch[axis]].unit, &ScaledUnit::unit);
        std::ranges::move(measuredPeaks(result, options, count, batch),
                          std::back_inserter(kinds[first - common.begin()]));
    }
    std::vector<std::size_t> shares(kinds.size());
    for (int turn = 0, left = count; turn < count; ++turn) {
        for (std::size_t kind = 0; kind < kinds.size() && left > 0; ++kind) {
            if (turn < std::ssize(kinds[kind])) {
                ++shares[kind];
                --left;
            }
        }
    }
    std::vector<MeasuredPeak> peaks;
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        std::ranges::stable_sort(kinds[kind], std::greater<>(), [&](const MeasuredPeak& peak) {
            return peak.value / std::pow(common[peak.bin[axis]].factor, isPowerScale(options.scale) ? 2 : 1);
        });
        std::copy_n(kinds[kind].begin(), shares[kind], std::back_inserter(peaks));
    }
    return peaks;
}

} // namespace fftx

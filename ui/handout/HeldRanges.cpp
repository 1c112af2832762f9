#include "handout/HeldRanges.h"

#include <algorithm>

namespace fftx {

Zoom rangesToHold(const FigurePage& page) {
    Zoom ranges;
    for (const FigurePage::Panel& panel : page.panels()) {
        const PlotPlan& plan = *panel.picture.plan;
        // An image of signed values keeps its own range, since the colour map is chosen with that.
        const bool isLevel = plan.rangeRule == RangeRule::Decibels || plan.rangeRule == RangeRule::FromZero;
        if (!plan.diagram && panel.picture.message.empty() && (!plan.isImage || isLevel)) {
            const Interval own = panel.picture.range;
            Interval& range = ranges.try_emplace(plan.value.zoomKey, own).first->second;
            range = {std::min(range.low, own.low), std::max(range.high, own.high)};
        }
    }
    return ranges;
}

void widenRanges(Zoom& ranges, const Zoom& others) {
    for (auto& [key, range] : ranges) {
        if (const auto other = others.find(key); other != others.end())
            range = {std::min(range.low, other->second.low), std::max(range.high, other->second.high)};
    }
}

Zoom rangesCovering(const std::vector<Zoom>& probes) {
    const Zoom& first = probes.front();
    Zoom held = first;
    for (const Zoom& probe : probes)
        widenRanges(held, probe);
    // On so wide a scale, the step's own picture would be a flat line.
    std::erase_if(held, [&](const auto& range) { return range.second.size() > 4 * first.at(range.first).size(); });
    // An end that moved at all may go a little further between the probes. One that the lesson fixes never moves.
    for (auto& entry : held) {
        const Interval range = entry.second;
        for (const Zoom& probe : probes) {
            const auto own = probe.find(entry.first);
            if (own != probe.end() && own->second.low != range.low)
                entry.second.low = range.low - 0.03 * range.size();
            if (own != probe.end() && own->second.high != range.high)
                entry.second.high = range.high + 0.03 * range.size();
        }
    }
    return held;
}

} // namespace fftx

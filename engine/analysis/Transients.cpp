#include "analysis/Transients.h"

#include <algorithm>
#include <set>

namespace fftx {
namespace {

/// The power around a bin of a trace through the window, over that without. It is 2 for anything steady.
double gainOfWindowAt(const Spectra& plain, const Spectra& windowed, Index member, Index bin) {
    double plainPower = 0;
    double windowedPower = 0;
    for (Index near = bin - 4; near <= bin + 4; ++near) {
        plainPower += std::pow(plain.levelAt(member, {near}), 2);
        windowedPower += std::pow(windowed.levelAt(member, {near}), 2);
    }
    return windowedPower / plainPower;
}

/// The half width of a peak in bins; zero for leakage, which is a slope and rises on one side.
Index halfWidthAt(const Spectra& plain, Index member, Index bin) {
    if (std::abs(bin) < 6)
        return 0;
    const double top = plain.levelAt(member, {bin});
    Index width = 0;
    for (const Index direction : {-1, 1}) {
        Index distance = 1;
        for (double level = top; level > top / 2; ++distance) {
            level = plain.levelAt(member, {bin + direction * distance});
            if (level > 1.2 * top || bin + direction * distance == 0 || 4 * distance > plain.lengths[0])
                return 0;
        }
        width = std::max(width, distance);
    }
    return width;
}

} // namespace

void addTransients(const Spectra& plain, const Spectra& windowed, const std::vector<PeakBin>& strongest,
                   const PeakSearch& search, std::vector<Peak>& peaks) {
    const Index length = plain.lengths[0];
    std::set<Index> members;
    for (const PeakBin& bin : strongest) {
        const Index at = 2 * bin.bin[0] > length ? bin.bin[0] - length : bin.bin[0];
        const Index width =
            gainOfWindowAt(plain, windowed, bin.member, at) < 0.15 ? halfWidthAt(plain, bin.member, at) : 0;
        // The edge of a sweep is no transient.
        const auto towers = [&](const Peak& peak) {
            return peak.member == bin.member && peak.level > bin.level &&
                   std::abs(peak.place[0] - static_cast<double>(at)) < 2 * static_cast<double>(width);
        };
        if (width > 0 && std::ranges::none_of(peaks, towers))
            members.insert(bin.member);
    }
    if (members.empty())
        return;
    for (Peak& peak : findPeaks(plain, {search.count, search.floor})) {
        const Index bin = std::llround(peak.place[0]);
        const double gain = gainOfWindowAt(plain, windowed, peak.member, bin);
        const auto width = static_cast<double>(halfWidthAt(plain, peak.member, bin));
        const auto isNear = [&](const Peak& other) {
            return other.member == peak.member && std::abs(other.place[0] - peak.place[0]) < 2 * width;
        };
        const auto isKnown = [&](const Peak& other) { return other.isTransient && isNear(other); };
        // Through the window, a steady tone is free of the transient's skirt, and has fallen far three bins away.
        const double top = windowed.levelAt(peak.member, {bin});
        const double sides = windowed.levelAt(peak.member, {bin - 3}) + windowed.levelAt(peak.member, {bin + 3});
        const bool isSteady = sides < 0.15 * top && std::abs(top / peak.level - 1) < 0.25;
        const bool comesAndGoes = !isSteady && (width > 3 || gain < 1.3 || gain > 3);
        if (!members.contains(peak.member) || width == 0 || !comesAndGoes || std::ranges::any_of(peaks, isKnown))
            continue;
        std::erase_if(peaks, isNear);
        peak.isTransient = true;
        peaks.push_back(peak);
    }
}

} // namespace fftx

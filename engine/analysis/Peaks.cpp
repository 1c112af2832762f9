#include "analysis/Peaks.h"

#include "analysis/CloseTones.h"
#include "analysis/ContinuousSpectrum.h"
#include "analysis/PeakBins.h"
#include "analysis/PeakWindow.h"
#include "analysis/Transients.h"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

namespace fftx {
namespace {

/// A bin whose neighbours hold less than this share of it has a whole number of cycles, and is exact as it stands.
constexpr double wholeCycleShare = 2e-3;
/// Noise and weaker tones add to a skirt, so a peak must exceed it by this factor.
constexpr double skirtMargin = 1.7;

std::vector<PeakShape> peakShapesOf(const Spectra& spectra) {
    std::vector<PeakShape> shapes;
    shapes.reserve(spectra.lengths.size());
    for (std::size_t axis = 0; axis < spectra.lengths.size(); ++axis)
        shapes.emplace_back(spectra.windows[axis], spectra.lengths[axis]);
    return shapes;
}

/// Signed, and for real data the twin of positive frequency.
Peak peakAt(const Spectra& spectra, Index member, std::vector<double> place, double level) {
    double decisive = 0;
    for (std::size_t axis = 0; axis < place.size(); ++axis) {
        const auto length = static_cast<double>(spectra.lengths[axis]);
        place[axis] -= length * std::floor(place[axis] / length + 0.5);
        // Zero frequency and Nyquist's are their own negatives, so there another axis tells the twins apart.
        const bool isOwnMirror = std::abs(std::remainder(place[axis], length / 2)) < 0.125;
        if (!isOwnMirror && (decisive == 0 || axis + 1 == place.size()))
            decisive = place[axis];
    }
    for (double& bins : place)
        bins = spectra.isReal && decisive < 0 ? -bins : bins;
    if (spectra.isReal && place.back() < -0.125)
        place.back() += static_cast<double>(spectra.lengths.back());
    return {member, std::move(place), level, spectra.isReal && decisive != 0};
}

Peak peakOnBin(const Spectra& spectra, const PeakBin& bin) {
    return peakAt(spectra, bin.member, {bin.bin.begin(), bin.bin.end()}, bin.level);
}

class TopFinder {
public:
    /// `spectra` have lost their offset; `shown` are as the user sees them.
    TopFinder(const Spectra& spectra, const Spectra& shown, const PeakSearch& search)
        : m_spectra(spectra), m_shown(shown), m_search(search), m_shapes(peakShapesOf(spectra)) {}

    std::vector<Peak> find() {
        const auto count = static_cast<std::size_t>(m_search.count);
        double scallop = 1;
        for (const PeakShape& shape : m_shapes)
            scallop *= std::max(shape.betweenBins(), 0.6);
        std::size_t climbs = 0;
        for (const PeakBin& bin : strongestPeakBins(m_spectra, 256 + 16 * count, m_search.floor)) {
            if (climbs > 4 * count + 40 || (m_peaks.size() >= count && bin.level < scallop * m_peaks[count - 1].level))
                break;
            // Only a real tone can fill one bin and leave the next empty, whatever lies between them.
            const bool standsAlone = bin.neighbourShare < 0.25;
            if (!standsAlone && bin.level < scallop * skirtMargin * skirtUnder(peakOnBin(m_spectra, bin)))
                continue;
            ++climbs;
            const bool hasTop = bin.neighbourShare > wholeCycleShare && addTopNear(bin.member, bin.bin);
            if (!hasTop && standsAlone)
                add(peakOnBin(m_spectra, bin), true);
            // Between the bins of a broad peak lie further tops, and one of them may be the highest.
            for (const Index step : {-2, 2}) {
                const Shape beside{bin.bin[0] + step};
                if (m_shapes.size() == 1 && !m_shapes[0].isTapered() && climbs <= 8 &&
                    m_spectra.levelAt(bin.member, beside) > 0.3 * bin.level)
                    addTopNear(bin.member, beside);
            }
        }
        return m_peaks;
    }

private:
    struct Top : Peak {
        bool standsAlone = false;
    };

    bool addTopNear(Index member, const Shape& bin) {
        const ContinuousSpectrum between(m_spectra, m_shapes, member, bin);
        const std::optional<std::vector<double>> place = between.top();
        if (!place)
            return false;
        const Peak peak = peakAt(m_spectra, member, *place, between.levelAt(*place));
        if (isSkirt(peak))
            return false;
        add(peak, false);
        return true;
    }

    /// A newcomer may be higher than tops that were found before it, and show them to be its skirt.
    void add(const Peak& peak, bool standsAlone) {
        std::vector<Top> tops = std::exchange(m_tops, {});
        const auto weaker = std::ranges::find_if(tops, [&](const Top& top) { return top.level < peak.level; });
        const Index unaffected = weaker - tops.begin();
        tops.insert(weaker, {peak, standsAlone});
        m_peaks.clear();
        for (const Top& top : tops) {
            if (std::ssize(m_tops) > unaffected && !top.standsAlone && isSkirt(top))
                continue;
            m_tops.push_back(top);
            if (!isRimOfDc(top))
                m_peaks.push_back(top);
        }
    }

    bool isSkirt(const Peak& peak) const { return peak.level < skirtMargin * skirtUnder(peak); }

    /// The most that DC and the stronger tops can put at this place.
    double skirtUnder(const Peak& peak) const {
        const auto skirtOf = [&](const std::vector<double>& source, double sign) {
            double share = 1;
            for (std::size_t axis = 0; axis < m_shapes.size(); ++axis)
                share *= m_shapes[axis].skirtAt(peak.place[axis] - sign * source[axis]);
            return share;
        };
        const Shape dc(m_shapes.size());
        double skirt = m_spectra.levelAt(peak.member, dc) * skirtOf(peak.place, 0);
        for (const Top& top : m_tops) {
            if (top.member == peak.member && top.level >= peak.level * (1 - 1e-6))
                skirt += top.level * (skirtOf(top.place, 1) + (top.hasTwin ? skirtOf(top.place, -1) : 0));
        }
        return skirt;
    }

    bool isRimOfDc(const Peak& peak) const {
        for (std::size_t axis = 0; axis < m_shapes.size(); ++axis) {
            if (std::abs(peak.place[axis]) > m_shapes[axis].lobeWidth() + 0.75)
                return false;
        }
        return std::ranges::all_of(peak.place, [](double bins) { return std::abs(bins) < 0.5; }) ||
               !risesBesideDc(m_shown, peak.member, peak.place);
    }

    const Spectra& m_spectra;
    const Spectra& m_shown;
    const PeakSearch& m_search;
    std::vector<PeakShape> m_shapes;
    /// Strongest first. The peaks are the tops without the rim of DC, which has a skirt all the same.
    std::vector<Top> m_tops;
    std::vector<Peak> m_peaks;
};

/// The peaks of data that repeats exactly, which need no window; empty for other data.
std::vector<Peak> wholeCyclePeaks(const Spectra& plain, const std::vector<PeakBin>& strongest) {
    std::vector<Peak> peaks;
    for (const PeakBin& bin : strongest) {
        if (bin.neighbourShare > wholeCycleShare)
            return {};
        peaks.push_back(peakOnBin(plain, bin));
    }
    return peaks;
}

/// Where the window has blurred tones into each other, into their mirror images or into DC, a fit takes their place.
void separateCloseTones(const Spectra& plain, std::vector<Peak>& peaks) {
    constexpr std::size_t mostFits = 12;
    std::vector<Peak> places(peaks.begin(), peaks.begin() + static_cast<Index>(std::min(peaks.size(), mostFits)));
    for (Index member = 0; member < plain.members() && plain.members() <= Index{mostFits}; ++member)
        places.push_back({member, {plain.isReal ? 2.0 : 0.0}});
    const double nyquist = static_cast<double>(plain.lengths[0]) / 2;
    std::vector<Peak> fitted;
    const auto isWithin = [](double reach, const Peak& centre) {
        return [reach, &centre](const Peak& peak) {
            return peak.member == centre.member && std::abs(peak.place[0] - centre.place[0]) < reach;
        };
    };
    for (const Peak& centre : places) {
        const std::vector<FittedTone> tones = resolveCloseTones(plain, centre.member, centre.place[0]);
        for (const FittedTone& tone : tones) {
            const bool isAtAnEnd = std::abs(tone.place) < closeToneReach || (plain.isReal && tone.place > nyquist - 3);
            const Peak peak = peakAt(plain, centre.member, {tone.place}, tone.level);
            if ((tones.size() > 1 || isAtAnEnd) && std::ranges::none_of(fitted, isWithin(1, peak)))
                fitted.push_back(peak);
        }
    }
    for (const Peak& peak : fitted)
        std::erase_if(peaks, isWithin(2, peak));
    peaks.insert(peaks.end(), fitted.begin(), fitted.end());
}

/// Whether a trace rises above this top on one side before it has fallen by 2 dB, as where noise ripples a broad peak.
bool isRipple(const Spectra& spectra, const Peak& peak) {
    const Index bin = std::llround(peak.place[0]);
    return std::ranges::any_of(std::array<Index, 2>{-1, 1}, [&](Index direction) {
        for (Index distance = 1; distance < std::min<Index>(64, spectra.lengths[0] / 4); ++distance) {
            const double level = spectra.levelAt(peak.member, {bin + direction * distance});
            if (level < 0.8 * peak.level || level > 1.01 * peak.level)
                return level > peak.level;
        }
        return false;
    });
}

std::vector<Peak> peaksThroughOwnWindow(const Spectra& plain, const std::function<Spectra()>& searched,
                                        const PeakSearch& search) {
    const std::vector<PeakBin> strongest = strongestPeakBins(plain, search.count, search.floor);
    if (std::vector<Peak> exact = wholeCyclePeaks(plain, strongest); !exact.empty())
        return exact;
    const Spectra windowed = searched();
    std::vector<Peak> peaks = TopFinder(windowed, plain, search).find();
    if (plain.lengths.size() == 1 && plain.lengths[0] >= shortestForPeakWindow && plain.isOneRecord()) {
        std::erase_if(peaks, [&](const Peak& peak) { return isRipple(windowed, peak); });
        separateCloseTones(plain, peaks);
        addTransients(plain, windowed, strongest, search, peaks);
    }
    // Less than a cycle in the record is a trend.
    std::erase_if(peaks, [&](const Peak& peak) {
        return !(peak.level > search.floor) || (peak.place.size() == 1 && std::abs(peak.place[0]) < 0.9);
    });
    return peaks;
}

std::vector<Peak> strongestPeaks(const Spectra& spectra, const std::function<Spectra()>& searched,
                                 const PeakSearch& search) {
    if (search.count <= 0)
        return {};
    std::vector<Peak> peaks = search.usesOwnWindow ? peaksThroughOwnWindow(spectra, searched, search)
                                                   : TopFinder(searched(), spectra, search).find();
    std::ranges::stable_sort(peaks, std::greater(), &Peak::level);
    peaks.resize(std::min<std::size_t>(peaks.size(), search.count));
    return peaks;
}

} // namespace

std::vector<Peak> findPeaks(const Spectra& spectra, const PeakSearch& search) {
    return strongestPeaks(
        spectra, [&] { return spectraToSearch(spectra, search.usesOwnWindow); }, search);
}

std::vector<Peak> findPeaks(const Spectra& spectra, const Spectra& searched, const PeakSearch& search) {
    return strongestPeaks(
        spectra, [&] { return searched; }, search);
}

double continuousLevel(const Spectra& spectra, const Peak& peak) {
    Shape nearest(peak.place.size());
    std::ranges::transform(peak.place, nearest.begin(), [](double bins) { return std::llround(bins); });
    const std::vector<PeakShape> shapes = peakShapesOf(spectra);
    return ContinuousSpectrum(spectra, shapes, peak.member, nearest).levelAt(peak.place);
}

} // namespace fftx

#include "analysis/TonePowers.h"

#include "analysis/PeakWindow.h"
#include "analysis/SineFit.h"
#include "signal/Windows.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace fftx {
namespace {

/// Noise alone has no bin this far above its median, even among millions.
constexpr double leastToneOverMedian = 40;
/// Lines that are closer than this many bins cannot be told apart.
constexpr double leastLineDistance = 0.9;

/// Its side lobes lie below the noise of a 24-bit converter, and its main lobe reaches this many bins.
constexpr double skirtWindowBeta = 24;
constexpr Index skirtWindowReach = 8;

double aliasedBins(double bins, const SampleRun& record) {
    const double folded = std::remainder(bins, static_cast<double>(record.length()));
    return record.isReal() ? std::abs(folded) : folded;
}

/// For each order from 1, the one that it counts as. A complex signal's harmonics are sought on both sides.
std::array<int, highestHarmonic> ownersOfOrders(double frequency, const SampleRun& record) {
    const auto placeOf = [&](int order) { return std::abs(aliasedBins(order * frequency, record)); };
    std::array<int, highestHarmonic> owners{};
    for (int order = 1; order <= highestHarmonic; ++order) {
        int other = 1;
        while (other < order && std::abs(placeOf(order) - placeOf(other)) >= leastLineDistance)
            ++other;
        owners[order - 1] = other < order ? owners[other - 1] : order;
    }
    return owners;
}

std::vector<int> ordersWhere(const std::array<int, highestHarmonic>& owners, const auto& isTaken) {
    std::vector<int> orders;
    for (int order = 1; order <= highestHarmonic; ++order) {
        if (isTaken(order, owners[order - 1]))
            orders.push_back(order);
    }
    return orders;
}

/// Returns what the fit leaves.
SampleRun fitSteadyTone(const SampleRun& record, double frequency, bool removesSlope, TonePowers& result) {
    const auto points = static_cast<double>(record.length());
    const std::array owners = ownersOfOrders(frequency, record);
    const std::vector<int> all = ordersWhere(owners, [](int, int) { return true; });
    const SineFit fit(record, frequency, all, removesSlope);
    for (const int order : all) {
        const std::vector<int> together = ordersWhere(owners, [&](int, int owner) { return owner == order; });
        const int side = record.isReal() || order == 1 || fit.powerOf(order) >= fit.powerOf(-order) ? 1 : -1;
        const double place = aliasedBins(side * order * frequency, record);
        const double toMirror = 2 * std::min(std::abs(place), points / 2 - std::abs(place));
        TonePowers::Line& line = result.lines[order - 1];
        line = {place / points, 0, toMirror < 1e-3 && std::abs(place) < 1 ? 0 : owners[order - 1]};
        // Sines that nearly coincide have amplitudes that may be anything, but their sum is what the record holds.
        if (together.size() > 1 || (together.size() == 1 && toMirror < leastLineDistance))
            line.power = fit.tones(together).variance();
        else if (together.size() == 1)
            line.power = fit.powerOf(order) + fit.powerOf(-order);
    }

    SampleRun residual = fit.residual(record);
    // Each fitted number takes a little of the noise with it; half as much as it would without weights.
    result.noise = residual.variance() * points / (points - highestHarmonic - 1);
    if (const double both = fit.powerOf(1) + fit.powerOf(-1); !record.isReal() && both > 0) {
        // The mirror image of a complex tone is a spur.
        result.spur = result.lines[0].power * fit.powerOf(-1) / both;
        result.lines[0].power -= result.spur;
        result.noise += result.spur;
    }
    return residual;
}

bool standsOutNearby(const BinPowers& powers, Index bin) {
    constexpr Index reach = 32;
    BinPowers nearby;
    for (Index other = bin - reach; other <= bin + reach; ++other)
        nearby.powers.push_back(powers.at(other));
    return powers.at(bin) > leastToneOverMedian * nearby.median();
}

/// The bins of a spectrum that lines have taken, and the noise that lies under them.
class SkirtLedger {
public:
    explicit SkirtLedger(const BinPowers& powers) : m_powers(powers), m_owners(powers.length()) {}

    /// Those that are still free go to this order.
    void claim(int order, Index first, Index last) {
        for (Index bin = first; bin <= last; ++bin) {
            int& owner = m_owners[m_powers.wrapped(bin)];
            owner = owner == 0 ? order : owner;
        }
    }
    int ownerOf(Index bin) const { return m_owners[m_powers.wrapped(bin)]; }
    Index freeBins() const { return std::count(m_owners.begin(), m_owners.end(), 0); }

    /// The spectrum with each run of taken bins at the level of the free ones around it.
    BinPowers noiseAlone() const {
        BinPowers noise = m_powers;
        const Index start = std::ranges::find(m_owners, 0) - m_owners.begin();
        for (Index first = start, end = 0; first < start + noise.length(); first = end + 1) {
            for (end = first; ownerOf(end) != 0;)
                ++end;
            const double level = end > first ? levelAround(first, end) : 0;
            for (Index bin = first; bin < end; ++bin)
                noise.powers[noise.wrapped(bin)] = level;
        }
        return noise;
    }

private:
    /// From the median, which a spur does not move. That of noise is ln 2 of its mean.
    double levelAround(Index first, Index end) const {
        BinPowers around;
        for (Index distance = 0; around.length() < 128 && distance < m_powers.length(); ++distance) {
            for (const Index bin : {first - 1 - distance, end + distance}) {
                if (ownerOf(bin) == 0)
                    around.powers.push_back(m_powers.at(bin));
            }
        }
        return around.median() / std::numbers::ln2;
    }

    const BinPowers& m_powers;
    std::vector<int> m_owners;
};

/// The last bin of a skirt: beyond any humps near its top, where it stops falling.
Index skirtEnd(const BinPowers& powers, Index top, Index direction) {
    const double high = std::max(1e-4 * powers.at(top), leastToneOverMedian * powers.median());
    Index bin = top;
    while (std::abs(bin - top) < powers.length() / 4 &&
           (powers.at(bin + direction) < powers.at(bin) || powers.sumAround(bin + 3 * direction, 2) > 5 * high))
        bin += direction;
    return bin;
}

/// Sums each line over its skirt. It leaves `result` as it is if the skirts crowd DC or each other.
void sumSkirts(const SampleRun& record, TonePowers& result) {
    const auto points = static_cast<double>(record.length());
    const BinPowers powers =
        BinPowers::of(record, windowWeights({WindowKind::Kaiser, skirtWindowBeta}, record.length()));
    const Index top = powers.strongest(record.isReal());
    const Index first = std::min(skirtEnd(powers, top, -1), top - skirtWindowReach);
    const Index last = std::max(skirtEnd(powers, top, 1), top + skirtWindowReach);
    std::array<double, 3> moments{};
    for (Index bin = first; bin <= last; ++bin) {
        for (int power = 0; power < 3; ++power)
            moments[power] += powers.at(bin) * std::pow(static_cast<double>(bin - top), power);
    }
    const double shift = moments[1] / moments[0];
    const double centre = static_cast<double>(top) + shift;
    const double windowSpread = skirtWindowBeta / (2 * std::numbers::pi * std::numbers::pi);
    const double spread = std::sqrt(std::max(moments[2] / moments[0] - shift * shift - windowSpread, 0.0));

    SkirtLedger ledger(powers);
    ledger.claim(1, first, last);
    if (record.isReal())
        ledger.claim(1, -last, -first);
    for (int order = 2; order <= highestHarmonic; ++order) {
        // A harmonic wanders as many times further as its order.
        const Index reach = skirtWindowReach + std::llround(std::min(5 * order * spread, points / 2));
        for (const Index bin : {std::llround(order * centre), std::llround(-order * centre)})
            ledger.claim(order, bin - reach, bin + reach);
    }
    if (std::abs(top) < 2 * skirtWindowReach || ledger.freeBins() < record.length() / 8)
        return;

    const BinPowers noise = ledger.noiseAlone();
    for (int order = 1; order <= highestHarmonic; ++order) {
        TonePowers::Line& line = result.lines[order - 1];
        const double side = !record.isReal() && line.frequency * aliasedBins(order * centre, record) < 0 ? -1 : 1;
        const double place = aliasedBins(side * order * centre, record);
        line = {place / points, 0, ledger.ownerOf(std::llround(place))};
    }
    for (Index bin = 0; bin < record.length(); ++bin) {
        if (const int owner = ledger.ownerOf(bin); owner > 0)
            result.lines[result.lines[owner - 1].countsAs - 1].power += powers.at(bin) - noise.at(bin);
    }
    for (TonePowers::Line& line : result.lines)
        line.power = std::max(line.power, 0.0);
    result.noise = std::reduce(noise.powers.begin(), noise.powers.end());
    result.spur = noise.topAt(noise.strongest(record.isReal())).second * (record.isReal() ? 2 : 1);
    result.drifts = true;
}

} // namespace

TonePowers splitTonePowers(const Array& samples, bool removesSlope) {
    const SampleRun record = SampleRun::of(samples);
    const std::vector<double> window = windowWeights(peakWindow, record.length());
    const BinPowers powers = BinPowers::of(record, window);
    const bool isConstant = std::ranges::all_of(
        record.parts, [](const std::vector<double>& part) { return std::ranges::min(part) == std::ranges::max(part); });
    if (isConstant || !(powers.at(powers.strongest(record.isReal())) > leastToneOverMedian * powers.median()))
        return {};
    double frequency = SineFit::strongestFrequency(record, powers);
    if (std::abs(frequency) >= leastLineDistance / 2) {
        const auto isApart = [](int order, int owner) { return order == 1 || owner != 1; };
        frequency = SineFit::bestFrequency(record, frequency, ordersWhere(ownersOfOrders(frequency, record), isApart),
                                           removesSlope);
    }
    if (!(std::abs(frequency) >= leastLineDistance))
        return {TonePowers::Outcome::UnderOneCycle};

    TonePowers result{TonePowers::Outcome::Measured};
    const BinPowers left = BinPowers::of(fitSteadyTone(record, frequency, removesSlope, result), window);
    const double spur = left.topAt(left.strongest(record.isReal())).second * (record.isReal() ? 2 : 1);
    result.spur = std::max(result.spur, spur);
    // What a steady sine leaves of a wandering one lies right beside it.
    const double beside = left.sumAround(std::llround(frequency), 2);
    const bool isRounding = result.noise < 1e-17 * result.lines[0].power;
    if (beside > leastToneOverMedian * left.median() && beside > 0.002 * result.noise && !isRounding)
        sumSkirts(record, result);
    // Noise that is not white has a highest bin far above its median, but not far above its neighbours.
    if (result.lines[0].power < result.noise && (result.drifts || !standsOutNearby(powers, std::llround(frequency))))
        return {};
    for (int order = 2; order <= highestHarmonic; ++order)
        result.spur = std::max(result.spur, result.lines[order - 1].power);
    return result;
}

std::vector<double> powersWithoutLeakage(const Array& samples) {
    constexpr int mostTones = 8;
    const SampleRun record = SampleRun::of(samples);
    const Index length = record.length();
    const std::vector<double> window = windowWeights(peakWindow, length);
    SampleRun rest = record;
    BinPowers powers = BinPowers::of(rest, window);
    std::vector<std::pair<double, double>> lines;
    for (int tone = 0; tone < mostTones && length >= shortestForPeakWindow; ++tone) {
        const double top = powers.at(powers.strongest(record.isReal()));
        if (!(top > leastToneOverMedian * powers.median() && top > 1e-20 * record.variance()))
            break;
        const double frequency = SineFit::strongestFrequency(rest, powers);
        const SineFit fit(rest, frequency, {1});
        SampleRun without = fit.residual(rest);
        BinPowers after = BinPowers::of(without, window);
        const Index bin = std::llround(frequency);
        const bool isApart = std::abs(frequency) >= 1 && static_cast<double>(length) / 2 - std::abs(frequency) >= 1;
        if (!isApart || !(after.sumAround(bin, 2) < 1e-3 * powers.sumAround(bin, 2) + 10 * after.median()))
            break;
        lines.insert(lines.end(), {{frequency, fit.powerOf(1)}, {-frequency, fit.powerOf(-1)}});
        rest = std::move(without);
        powers = std::move(after);
    }

    powers = BinPowers::of(rest, std::vector<double>(length, 1));
    // What no fit removes, such as a drifting tone, may flood the quiet bins through the record's cut ends. Fading
    // those mends that, unless much of the power lies there.
    const BinPowers faded = BinPowers::of(rest, windowWeights({WindowKind::Tukey, 0.25}, length));
    const double kept = std::reduce(faded.powers.begin(), faded.powers.end()) / rest.variance();
    if (powers.median() > 1.5 * faded.median() && std::abs(kept - 1) < 0.1)
        powers = faded;
    for (const auto& [frequency, power] : lines)
        powers.powers[powers.wrapped(std::llround(frequency))] += power;
    // Over part of a cycle, a tone's mean square is not quite half its amplitude's square.
    const double total = std::reduce(powers.powers.begin(), powers.powers.end());
    const double share = total > 0 ? record.variance() / total : 1;
    for (double& power : powers.powers)
        power *= share;
    for (const std::vector<double>& part : record.parts)
        powers.powers[0] += std::pow(std::reduce(part.begin(), part.end()) / static_cast<double>(length), 2);
    return powers.powers;
}

} // namespace fftx

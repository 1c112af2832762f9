#include "backends/tiled/SplitChoice.h"

#include "backends/tiled/Exchange.h"
#include "core/Lengths.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace fftx::tiled {
namespace {

/// Lists the divisions in which each kernel goes on where the one before it stopped, from the fastest axis on.
class Divider {
public:
    Divider(Index mostPoints, Index mostChirped) : m_mostPoints(mostPoints), m_mostChirped(mostChirped) {}

    void add(const PerAxis& left, int kernels) {
        if (kernels == 0 || m_found.size() >= mostFound) {
            if (left == ones)
                m_found.push_back(m_parts);
            return;
        }
        PerAxis part = ones;
        // A kernel may do nothing but pair two real values.
        if (left == ones && m_parts.empty())
            take(left, part, kernels);
        for (int axis = 0; axis < mostAxes && productOf(part) <= m_mostPoints; ++axis) {
            const Index longest = std::min(left.at(axis), m_mostPoints / productOf(part));
            for (part.at(axis) = longest; part.at(axis) > 1; --part.at(axis)) {
                if (left.at(axis) % part.at(axis) == 0)
                    take(left, part, kernels);
            }
            part.at(axis) = left.at(axis);
        }
    }

    const std::vector<std::vector<PerAxis>>& found() const { return m_found; }

private:
    static constexpr std::size_t mostFound = 20000;

    void take(const PerAxis& left, const PerAxis& part, int kernels) {
        const Index points = productOf(part);
        const Index rest = productOf(left) / points;
        if (static_cast<double>(rest) > std::pow(m_mostPoints, kernels - 1))
            return;
        if (largestPrimeFactor(points) > largestRadixPrime &&
            (points != std::ranges::max(part) || points > m_mostChirped))
            return;
        m_parts.push_back(part);
        add({left[0] / part[0], left[1] / part[1], left[2] / part[2]}, kernels - 1);
        m_parts.pop_back();
    }

    Index m_mostPoints;
    Index m_mostChirped;
    std::vector<PerAxis> m_parts;
    std::vector<std::vector<PerAxis>> m_found;
};

/// The bytes of its largest tile at a useful width, which tells the balanced among many divisions.
Index bulkOf(const Division& division, const PerAxis& lengths) {
    constexpr Index usefulColumns = 8;
    Index bulk = 0;
    for (const PerAxis& part : division.parts) {
        const bool hasRows = part[0] * (division.packs ? 2 : 1) == lengths[0];
        const Index padding = largestPrimeFactor(productOf(part)) > largestRadixPrime ? 2 : 1;
        bulk = std::max(bulk, productOf(part) * padding * (hasRows ? 1 : usefulColumns));
    }
    return bulk;
}

void addDivisions(const Pass& pass, const Machine& machine, int kernels, bool packs,
                  std::vector<Costed<Division>>& to) {
    constexpr std::size_t mostCosted = 40;
    const PerAxis lengths = lengthsOf(pass);
    Divider divider(mostPointsOfTile(pass.precision, machine.limits),
                    mostChirpedPoints(pass.precision, machine.limits));
    divider.add({lengths[0] / (packs ? 2 : 1), lengths[1], lengths[2]}, kernels);
    std::vector<Costed<Division>> divisions;
    for (const std::vector<PerAxis>& parts : divider.found()) {
        const Division division{parts, packs};
        divisions.push_back({division, static_cast<double>(bulkOf(division, lengths))});
    }
    std::ranges::stable_sort(divisions, {}, &Costed<Division>::cost);
    divisions.resize(std::min(divisions.size(), mostCosted));
    for (auto& [division, cost] : divisions) {
        cost = 0;
        for (const Crossing& crossing : itineraryOf(pass, division).crossings) {
            const std::vector<Costed<TileShape>> shapes = chooseShapes(crossing, machine, Look::Quick);
            cost += shapes.empty() ? std::numeric_limits<double>::infinity() : shapes.front().cost;
        }
        if (std::isfinite(cost))
            to.push_back({division, cost});
    }
}

/// The best shape of each size of work group and tile, best first.
std::vector<Costed<TileShape>> distinctShapes(const Crossing& crossing, const Machine& machine) {
    const auto sizeOf = [](const Costed<TileShape>& shape) {
        return std::pair(shape.choice.columns, std::lround(std::log2(shape.choice.items)));
    };
    std::vector<Costed<TileShape>> distinct;
    for (const Costed<TileShape>& shape : chooseShapes(crossing, machine, Look::Thorough)) {
        if (std::ranges::count(distinct, sizeOf(shape), sizeOf) == 0)
            distinct.push_back(shape);
    }
    return distinct;
}

} // namespace

std::vector<Division> chooseDivisions(const Pass& pass, const Machine& machine, std::size_t count) {
    constexpr int mostKernels = 16;
    // Pairs need local memory, which the smallest devices cannot spare.
    const bool canPack = pass.kind != Kind::C2C && pass.axes.back().length % 2 == 0 &&
                         mostExchangedPoints(pass.precision, machine.limits.localBytes) >= mostValuesOfItem;
    std::vector<Costed<Division>> costed;
    for (const bool packs : {canPack, false}) {
        for (int kernels = 1, most = costed.empty() ? mostKernels : 0; kernels <= most; ++kernels) {
            addDivisions(pass, machine, kernels, packs, costed);
            if (!costed.empty())
                most = std::min(most, kernels + 1);
        }
    }
    std::ranges::stable_sort(costed, {}, &Costed<Division>::cost);
    std::vector<Division> divisions;
    for (std::size_t i = 0; i < std::min(count, costed.size()); ++i)
        divisions.push_back(costed[i].choice);
    return divisions;
}

std::vector<Split> chooseSplits(const Pass& pass, const Machine& machine, std::size_t count) {
    // Other shapes of one division differ less than the model thinks, so each must promise more to get its turn.
    constexpr double handicap = 1.03;
    std::vector<Costed<Split>> costed;
    for (const Division& division : chooseDivisions(pass, machine, std::max<std::size_t>(count, 4))) {
        std::vector<std::vector<Costed<TileShape>>> shapes;
        for (const Crossing& crossing : itineraryOf(pass, division).crossings)
            shapes.push_back(distinctShapes(crossing, machine));
        for (std::size_t rank = 0; rank < count; ++rank) {
            Costed<Split> split;
            for (const std::vector<Costed<TileShape>>& ranked : shapes) {
                const Costed<TileShape>& shape = ranked.at(std::min(rank, ranked.size() - 1));
                split.choice.push_back(shape.choice);
                split.cost += shape.cost * std::pow(handicap, rank);
            }
            if (std::ranges::count(costed, split.choice, &Costed<Split>::choice) == 0)
                costed.push_back(split);
        }
    }
    std::ranges::stable_sort(costed, {}, &Costed<Split>::cost);
    std::vector<Split> splits;
    for (std::size_t i = 0; i < std::min(count, costed.size()); ++i)
        splits.push_back(costed[i].choice);
    return splits;
}

} // namespace fftx::tiled

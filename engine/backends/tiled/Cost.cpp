#include "backends/tiled/Cost.h"

#include "backends/tiled/Butterfly.h"
#include "backends/tiled/Exchange.h"
#include "core/DTypes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fftx::tiled {
namespace {

constexpr Index warpItems = 32;
constexpr double lineBytes = 128;
constexpr Index sectorBytes = 32;

Index dividedUp(Index count, Index step) {
    return (count + step - 1) / step;
}

/// One side of a kernel in device memory.
class Side {
public:
    Side(const Crossing& crossing, const TileShape& shape, Index Extent::*stride) {
        const bool isReal = stride == &Extent::near && crossing.samples != Samples::Complex;
        m_unitBytes = elementBytes((isReal ? realType : complexType)(crossing.precision));
        m_first = isReal && crossing.movesPairsWhole ? 2 : 1;
        m_accessesOfPoint = isReal && crossing.samples == Samples::Paired ? 2 / m_first : 1;
        for (int axis = 0; axis <= columnAxis; ++axis) {
            Index size = axis == columnAxis ? shape.columns : crossing.inner.at(axis).size;
            if (axis == 0 && stride == &Extent::far && crossing.samples != Samples::Complex)
                size = crossing.samples == Samples::Paired ? size + 1 : size / 2 + 1;
            m_steps.at(axis) = {crossing.inner.at(axis).*stride, size, axis};
            m_accessesOfTile *= size;
        }
        std::ranges::sort(m_steps, {}, &Step::stride);
        const Index run = runBytes(ones) / m_unitBytes;
        const auto keepsAlignment = [&](const Extent& extent) {
            return extent.size == 1 || extent.*stride < run || extent.*stride * m_unitBytes % sectorBytes == 0;
        };
        m_isAligned = run * m_unitBytes % sectorBytes == 0 && std::ranges::all_of(crossing.inner, keepsAlignment) &&
                      std::ranges::all_of(crossing.outer, keepsAlignment) && !(crossing.fold && stride == &Extent::far);
    }

    double bytes() const { return accesses() * static_cast<double>(m_first * m_unitBytes); }
    double accesses() const { return static_cast<double>(m_accessesOfTile * m_accessesOfPoint); }
    bool isAligned() const { return m_isAligned; }

    /// What neighbouring lanes cover without a gap, while each item holds these radices.
    Index runBytes(const PerAxis& radices) const {
        Index run = m_first;
        for (const Step& step : m_steps) {
            if (step.size == 1)
                continue;
            if (step.stride != run)
                break;
            const Index radix = step.axis == columnAxis ? 1 : radices.at(step.axis);
            run *= dividedUp(step.size, radix);
            if (radix > 1)
                break;
        }
        return run * m_unitBytes;
    }

    /// The lines that all the warps' accesses touch.
    double lines(const PerAxis& radices) const {
        const Index run = runBytes(radices);
        const auto piece = static_cast<double>(std::min(run, warpItems * m_first * m_unitBytes));
        const auto grain = static_cast<double>(m_isAligned ? std::gcd(run, Index{128}) : m_first * m_unitBytes);
        return bytes() / piece * (1 + (piece - grain) / lineBytes);
    }

private:
    struct Step {
        Index stride = 0;
        Index size = 1;
        int axis = 0;
    };
    std::array<Step, mostAxes + 1> m_steps;
    Index m_unitBytes = 0;
    Index m_first = 1;
    Index m_accessesOfPoint = 1;
    Index m_accessesOfTile = 1;
    bool m_isAligned = true;
};

double tabulatedWork(Index radix) {
    static const auto table = [] {
        std::array<double, mostValuesOfItem + 1> work{};
        for (Index i = 1; i <= mostValuesOfItem; ++i)
            work.at(i) = butterflyWork(i);
        return work;
    }();
    return table.at(radix);
}

/// For an item with `values` cells: the products with a digit's twiddles, and those that make the twiddles.
double twiddleWork(Index radix, Index values) {
    const Index products = values - values / radix + radix - 1;
    return 4 * static_cast<double>(products);
}

Index mirrorTurns(const TileShape& shape) {
    const PerAxis parts = shape.parts();
    const Index rows = parts[1] * parts[2] * shape.columns;
    return dividedUp((parts[0] + 1) / 2 * rows, shape.items) + (parts[0] % 2 == 0 ? dividedUp(rows, shape.items) : 0);
}

Index valuesOfItem(const TileShape& shape, Samples samples) {
    const Index points = shape.points();
    Index values = samples == Samples::Paired ? 2 * mirrorTurns(shape) : 1;
    for (const PerAxis& radices : shape.stages)
        values = std::max(values, productOf(radices) * dividedUp(points / productOf(radices), shape.items));
    return values;
}

Index exchangeCount(const TileShape& shape, Samples samples) {
    return (std::ssize(shape.stages) - 1) * (shape.chirped > 0 ? 2 : 1) + (samples == Samples::Paired ? 1 : 0);
}

/// The instructions of the butterflies, the twiddles and the indices.
double arithmeticOf(const Crossing& crossing, const TileShape& shape) {
    constexpr double indexWork = 14;
    const double realWork = crossing.precision == Precision::Double ? 2 : 1;
    const Index points = shape.points();
    PerAxis left = shape.spans();
    double total = 0;
    for (const PerAxis& radices : shape.stages) {
        const Index values = productOf(radices);
        double work =
            shape.chirped > 0 ? 8.0 * static_cast<double>(values) / static_cast<double>(shape.stages.size()) : 0;
        for (int axis = 0; axis < mostAxes; ++axis) {
            const Index radix = radices.at(axis);
            left.at(axis) /= radix;
            work += tabulatedWork(radix) * static_cast<double>(values);
            if (radix > 1 && left.at(axis) > 1)
                work += twiddleWork(radix, values);
        }
        total += (realWork * work + indexWork) * static_cast<double>(dividedUp(points / values, warpItems));
    }
    total *= shape.chirped > 0 ? 2 : 1;
    const double warpPoints = static_cast<double>(productOf(shape.parts()) * shape.columns) / warpItems;
    for (int axis = 0; axis < mostAxes; ++axis) {
        if (crossing.rest.at(axis) > 1 && crossing.inner.at(axis).size > 1)
            total += warpPoints * realWork * 9;
    }
    if (crossing.samples == Samples::Paired)
        total += warpPoints * (realWork * 7 + indexWork);
    return total + (crossing.fold ? 8 * warpPoints : 0);
}

/// The larger of two times that overlap well, but not wholly.
double overlapped(double a, double b, double sharpness) {
    return std::pow(std::pow(a, sharpness) + std::pow(b, sharpness), 1 / sharpness);
}

/// The work groups that a compute unit holds at once, and how many times slower they run for lack of registers.
std::pair<double, double> occupancyOf(const Demand& demand, const TileShape& shape, const Machine& machine) {
    const Index warps = dividedUp(shape.items, warpItems);
    const double wanted = 2 * static_cast<double>(demand.registers) + 14;
    const double needed =
        static_cast<double>(demand.registers) + 0.3 * static_cast<double>(demand.butterflyRegisters) + 24;
    const double allowed = std::min(255.0, 512.0 / static_cast<double>(dividedUp(warps, 4)));
    const double byRegisters = 2048 / std::max(32.0, std::min(wanted, allowed)) / static_cast<double>(warps);
    const double byLocalMemory =
        4.5 * static_cast<double>(machine.limits.localBytes) / static_cast<double>(demand.localBytes + 1000);
    return {std::clamp(std::min(byRegisters, byLocalMemory) - 0.15, 1.0, 32.0),
            1 + 0.36 * std::max(0.0, wanted / allowed - 1) + 1.2 * std::max(0.0, needed / allowed - 1)};
}

/// Work groups follow each other at the pace of memory, of the compute unit's own work, or of the waits that its
/// resident groups cannot hide. docs/tiled.md says where the constants come from.
double gpuCost(const Demand& demand, const Crossing& crossing, const TileShape& shape, const Machine& machine) {
    constexpr double bytesPerCycle = 16.8;
    constexpr double cacheBytesOfUnit = 4e5;
    constexpr double launchCycles = 8000;
    constexpr double leastGroupCycles = 155;
    const auto rounds = static_cast<double>(dividedUp(crossing.groupCount(shape.columns), machine.computeUnits));
    const double cached = std::min(1.0, cacheBytesOfUnit / (rounds * (demand.loadBytes + demand.storeBytes)));
    const double memory = (demand.loadBytes * (1 + 13 / demand.loadRunBytes) +
                           demand.storeBytes * (1 + (demand.storesAligned ? 2 : 62) / demand.storeRunBytes)) *
                          (1 - 0.3 * cached) / bytesPerCycle;
    // Part of a sector can be stored cheaply only if the rest was just read.
    const double storeWeight = demand.storesAligned || crossing.overwrites ? 1.7 : 2.9;
    const double core = overlapped(
        demand.instructions / 5, 0.26 * demand.localRows + 1.6 * demand.loadLines + storeWeight * demand.storeLines, 2);
    const double ofItem = demand.instructions / static_cast<double>(dividedUp(shape.items, warpItems));
    const double alone = 0.7 * core + 1.8 * ofItem + 2500 + 300 * demand.barriers +
                         (crossing.runsBackwards ? 22 * static_cast<double>(demand.registers) : 0);
    const auto [resident, slowdown] = occupancyOf(demand, shape, machine);
    const double pace = overlapped(overlapped(memory, core, 2), alone / std::min(resident, rounds), 4);
    return launchCycles + rounds * std::max(leastGroupCycles, pace * slowdown);
}

/// A CPU runs a work group's items in turn, and saves their values at each barrier. Long code also compiles slowly.
double cpuCost(const Demand& demand, Index groups, const Machine& machine) {
    const double crowding = 1 + static_cast<double>(demand.registers) / 64;
    return static_cast<double>(dividedUp(groups, machine.computeUnits)) *
               (200 + crowding * 8 * demand.instructions + 16 * demand.localRows +
                30 * (demand.loadLines + demand.storeLines)) +
           20000 * crowding;
}

} // namespace

std::optional<Misfit> misfitOf(const TileShape& shape, const Crossing& crossing, const GroupLimits& limits) {
    if (shape.chirped > 0 && productOf(shape.spans()) < crossing.chirpReach().leastPadded())
        return Misfit::Convolution;
    if (valuesOfItem(shape, crossing.samples) > mostValuesOfItem)
        return Misfit::Values;
    if (shape.items > limits.items)
        return Misfit::Items;
    if (exchangeCount(shape, crossing.samples) > 0 &&
        shape.points() > mostExchangedPoints(crossing.precision, limits.localBytes))
        return Misfit::LocalMemory;
    return std::nullopt;
}

Demand demandOf(const Crossing& crossing, const TileShape& shape, const Machine& machine) {
    const Index pointBytes = elementBytes(complexType(crossing.precision));
    const auto exchanges = static_cast<double>(exchangeCount(shape, crossing.samples));
    const Index rounds = exchangeRounds(shape.points(), crossing.precision, machine.limits.localBytes);
    const Side near(crossing, shape, &Extent::near);
    const Side far(crossing, shape, &Extent::far);
    const PerAxis& last = crossing.samples == Samples::Paired ? ones
                          : shape.chirped > 0                 ? shape.stages.front()
                                                              : shape.stages.back();
    const Side& load = crossing.runsBackwards ? far : near;
    const Side& store = crossing.runsBackwards ? near : far;
    const double localAccesses = 2 * exchanges * static_cast<double>(shape.points());
    const Index columns = crossing.inner[columnAxis].size;
    const double fill =
        static_cast<double>(columns) / static_cast<double>(dividedUp(columns, shape.columns) * shape.columns);
    // Each pair of a long real axis has a twiddle of its own, from anywhere in the table.
    const double gatheredLines = crossing.samples == Samples::Paired && crossing.rest[0] > 1 ? load.bytes() / 64 : 0;
    return {.instructions =
                arithmeticOf(crossing, shape) +
                (localAccesses * std::min(3.0, static_cast<double>(rounds)) + near.accesses() + far.accesses()) /
                    warpItems,
            .localRows = localAccesses * static_cast<double>(pointBytes) / lineBytes,
            .loadLines = load.lines(crossing.runsBackwards ? last : shape.stages.front()) + gatheredLines,
            .storeLines = store.lines(crossing.runsBackwards ? shape.stages.front() : last),
            .barriers = 2 * exchanges * static_cast<double>(rounds),
            .loadBytes = load.bytes() * fill,
            .storeBytes = store.bytes() * fill,
            .loadRunBytes = static_cast<double>(load.runBytes(ones)),
            .storeRunBytes = static_cast<double>(store.runBytes(ones)),
            .storesAligned = store.isAligned(),
            .registers = valuesOfItem(shape, crossing.samples) * pointBytes / 4,
            .butterflyRegisters = productOf(std::ranges::max(shape.stages, {}, productOf)) * pointBytes / 4,
            .localBytes = exchanges > 0 ? shape.points() * pointBytes / rounds : 0};
}

double costOf(const Crossing& crossing, const TileShape& shape, const Machine& machine) {
    const Demand demand = demandOf(crossing, shape, machine);
    return machine.isCpu ? cpuCost(demand, crossing.groupCount(shape.columns), machine)
                         : gpuCost(demand, crossing, shape, machine);
}

} // namespace fftx::tiled

#include "backends/tiled/KernelSource.h"

#include "backends/tiled/Accesses.h"
#include "compute/opencl/ClSource.h"
#include "core/DTypes.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace fftx::tiled {
namespace {

class KernelWriter {
public:
    KernelWriter(const Crossing& crossing, const TileShape& shape, Index localBytes, std::string prefix)
        : m_prefix(std::move(prefix)), m_crossing(crossing), m_shape(shape), m_tile(layOutTile(crossing, shape)),
          m_code(crossing.precision), m_isWhole(exchangeRounds(shape.points(), crossing.precision, localBytes) == 1) {
        const Index unitBytes = elementBytes((m_isWhole ? complexType : realType)(crossing.precision));
        for (std::size_t visit = 0; visit + 1 < m_tile.visits.size(); ++visit)
            m_exchanges.push_back(layOutExchange(crossing, m_tile, visit, unitBytes, localBytes));
    }

    void addTo(ProgramSource& program) {
        writeHead();
        writePlace();
        const bool isBackwards = m_crossing.runsBackwards;
        const std::size_t last = m_tile.visits.size() - 1;
        for (std::size_t step = 0; step <= last; ++step) {
            const std::size_t visit = isBackwards ? last - step : step;
            if (step == 0)
                forEachTurn(visit, [&](const Turn& turn) {
                    (isBackwards ? writeFarAccess : writeNearAccess)(Access::Read, turn, m_code);
                });
            else
                writeExchange(isBackwards ? visit + 1 : visit - 1, visit);
            forEachTurn(visit, [&](const Turn& turn) {
                writeOperations(turn);
                if (step == last)
                    (isBackwards ? writeNearAccess : writeFarAccess)(Access::Write, turn, m_code);
            });
            // The offset is zero. Unaware of that, the compiler frees the registers of the twiddles used so far.
            if (std::ranges::count(m_tile.visits[visit].operations, Operation::ChirpSpectrum) > 0)
                m_code.line("table += get_global_offset(0);");
        }
        m_code.close();
        program.text += "\n" + m_code.text();
        program.kernels.push_back({m_crossing, m_shape, name(), m_tables.values()});
    }

private:
    std::string name() const {
        PerAxis parts = m_shape.parts();
        parts[0] *= m_crossing.samples == Samples::Paired ? 2 : 1;
        const char* const kind = m_crossing.samples == Samples::Complex ? "c2c"
                                 : m_crossing.runsBackwards             ? "c2r"
                                                                        : "r2c";
        return fmt::format("{}{}_{}{}", m_prefix, kind, textOfAxes(parts), m_shape.chirped > 0 ? "_chirp" : "");
    }

    void writeHead() {
        const bool isScalar = m_crossing.samples != Samples::Complex && !m_crossing.movesPairsWhole;
        const auto pointer = [&](bool isNear) {
            return fmt::format("{}*{}", isNear && isScalar ? "real" : "real2",
                               m_crossing.overwrites ? "" : " restrict");
        };
        m_code.line("// {}", textOf({m_shape}));
        m_code.line("__kernel __attribute__((reqd_work_group_size({}, 1, 1)))", m_shape.items);
        m_code.open(
            fmt::format("void {}(__global const {} source, __global {} target, __global const real2* restrict table)",
                        name(), pointer(!m_crossing.runsBackwards), pointer(m_crossing.runsBackwards)));
        if (!m_exchanges.empty())
            m_code.line("__local {} tile[{}];", m_isWhole ? "real2" : "real",
                        std::ranges::max(m_exchanges, {}, &Exchange::size).size);
        Index count = 0;
        for (std::size_t visit = 0; visit < m_tile.visits.size(); ++visit)
            count = std::max(count, variableCount(visit));
        std::vector<std::string> names(count);
        for (Index i = 0; i < count; ++i)
            names[i] = fmt::format("v{} = 0", i);
        m_code.line("real2 {};", fmt::join(names, ", "));
    }

    /// Finds the tile from the work group's number.
    void writePlace() {
        m_code.line("const uint item = get_local_id(0);");
        m_code.line("uint group = {}get_group_id(0);", m_crossing.descends ? "get_num_groups(0) - 1 - " : "");
        m_code.line("uint near = 0, far = 0, rest0 = 0, rest1 = 0, rest2 = 0, bin0 = 0, bin1 = 0, bin2 = 0;");
        const auto writeStep = [&](const std::string& index, const Extent& extent, Index count, Index step,
                                   bool isLast) {
            if (isLast)
                m_code.line("const uint {} = group * {};", index, step);
            else
                m_code.line("const uint {0} = group % {1} * {2}; group /= {1};", index, count, step);
            m_code.line("near += {} * {}u;", index, extent.near / (m_crossing.movesPairsWhole ? 2 : 1));
            if (extent.binWeight != 0)
                m_code.line("bin{} += {} * {}u;", extent.axis, index, extent.binWeight);
            else
                m_code.line("far += {} * {}u;", index, extent.far);
            if (extent.restWeight != 0)
                m_code.line("rest{} += {} * {}u;", extent.axis, index, extent.restWeight);
        };
        const Extent& columns = m_crossing.inner[columnAxis];
        const std::vector<Extent>& outer = m_crossing.outer;
        writeStep("column", columns, (columns.size + m_shape.columns - 1) / m_shape.columns, m_shape.columns,
                  outer.empty());
        for (std::size_t i = 0; i < outer.size(); ++i)
            writeStep(fmt::format("outer{}", i), outer[i], outer[i].size, 1, i + 1 == outer.size());
        m_code.line("source += {};", m_crossing.runsBackwards ? "far" : "near");
        m_code.line("target += {};", m_crossing.runsBackwards ? "near" : "far");
    }

    std::vector<Turn> turnsOf(std::size_t number) const {
        std::vector<const Visit*> visits{&m_tile.visits[number]};
        if (m_tile.middle && visits.front()->mirrors)
            visits.push_back(&*m_tile.middle);
        std::vector<Turn> turns;
        for (const Visit* visit : visits) {
            for (Index lane = 0; lane < visit->laneCount; lane += m_shape.items)
                turns.push_back({m_crossing, m_tile, *visit, lane, std::min(m_shape.items, visit->laneCount - lane),
                                 std::ssize(turns) * visit->cellCount});
        }
        return turns;
    }

    Index variableCount(std::size_t visit) const { return m_tile.visits[visit].cellCount * std::ssize(turnsOf(visit)); }

    /// Items beyond the last lane, and those beyond the array's last column, do nothing.
    void forEachTurn(std::size_t visit, const std::function<void(const Turn&)>& body) {
        const Index columnCount = m_crossing.inner[columnAxis].size;
        for (const Turn& turn : turnsOf(visit)) {
            std::vector<std::string> conditions;
            if (turn.laneCount < m_shape.items)
                conditions.push_back(fmt::format("item < {}", turn.laneCount));
            if (columnCount % m_shape.columns != 0)
                conditions.push_back(fmt::format("column + {} < {}", turn.along(columnAxis, 0).text(), columnCount));
            if (!conditions.empty())
                m_code.open(fmt::format("if ({})", fmt::join(conditions, " && ")));
            body(turn);
            if (!conditions.empty())
                m_code.close();
        }
    }

    void writeOperations(const Turn& turn) {
        std::vector<Operation> operations = turn.visit.operations;
        if (m_crossing.runsBackwards)
            std::ranges::reverse(operations);
        for (const Operation operation : operations)
            writeOperation(operation, turn, m_shape, m_code, m_tables);
    }

    void writeRound(Access access, std::size_t visit, const Round& round) {
        // In place, the first barrier also keeps every store behind every load.
        if (m_accesses++ > 0)
            m_code.line("barrier(CLK_LOCAL_MEM_FENCE{});",
                        m_accesses == 2 && m_crossing.overwrites ? " | CLK_GLOBAL_MEM_FENCE" : "");
        forEachTurn(visit, [&](const Turn& turn) { writeLocalAccess(access, turn, round, m_code); });
    }

    void writeExchange(std::size_t from, std::size_t to) {
        const Exchange& exchange = m_exchanges[std::min(from, to)];
        const bool meetsMirrors = m_tile.visits[std::max(from, to)].mirrors;
        for (const std::string part : m_isWhole ? std::vector{""} : std::vector{".x", ".y"}) {
            // Reading the first piece overwrites values that later ones have yet to write.
            const std::string kept = fmt::format("_{}", m_accesses);
            for (Index i = 0; exchange.cut && i < variableCount(from); ++i)
                m_code.line("const real v{0}{1} = v{0}{2};", i, kept, part);
            writeRound(Access::Write, from, {exchange, meetsMirrors, part});
            writeRound(Access::Read, to, {exchange, meetsMirrors, part});
            for (Index piece = 1; exchange.cut && piece < exchange.cut->pieceCount; ++piece) {
                writeRound(Access::Write, from, {exchange, meetsMirrors, kept, piece});
                writeRound(Access::Read, to, {exchange, meetsMirrors, part, piece});
            }
        }
    }

    std::string m_prefix;
    const Crossing& m_crossing;
    const TileShape& m_shape;
    Tile m_tile;
    Code m_code;
    Tables m_tables;
    bool m_isWhole;
    std::vector<Exchange> m_exchanges;
    int m_accesses = 0;
};

} // namespace

ProgramSource writeProgram(const Pass& pass, const Split& split, Index localBytes) {
    const Itinerary itinerary = itineraryOf(pass, split);
    ProgramSource program{clPrecisionPrelude(pass.precision) + arithmeticPrelude, {}, itinerary.scratchBytes};
    for (std::size_t launch = 1; launch <= split.size(); ++launch) {
        const std::size_t i = pass.kind == Kind::C2R ? split.size() - launch : launch - 1;
        const std::string prefix = split.size() > 1 ? fmt::format("pass{}_", launch) : "";
        KernelWriter(itinerary.crossings[i], split[i], localBytes, prefix).addTo(program);
    }
    return program;
}

} // namespace fftx::tiled

#include "backends/tiled/Arithmetic.h"

#include "backends/Chirp.h"
#include "backends/tiled/Butterfly.h"

#include <algorithm>

namespace fftx::tiled {

// Written part by part, these are miscompiled by Intel's CPU runtime wherever a conjugate meets a product.
const char* const arithmeticPrelude = R"(
real2 conjugate(real2 a) { return a * (real2)(1, -1); }
real2 timesMinusI(real2 a) { return a.yx * (real2)(1, -1); }
real2 mul(real2 a, real2 b) { return a.x * b + a.y * (b.yx * (real2)(-1, 1)); }
real2 refined(real2 coarse, real2 fine) { return coarse + mul(coarse, fine); }
uint negated(uint index, uint length) { return index == 0 ? 0 : length - index; }
)";

namespace {

class Arithmetic {
public:
    Arithmetic(const Turn& turn, const TileShape& shape, Code& code, Tables& tables)
        : m_turn(turn), m_crossing(turn.crossing), m_visit(turn.visit), m_digits(turn.tile.digits), m_shape(shape),
          m_code(code), m_tables(tables) {}

    void write(Operation operation) {
        switch (operation) {
        case Operation::Conjugate: return conjugate();
        case Operation::Butterflies: return butterflies();
        case Operation::Twiddles: return twiddles();
        case Operation::Chirp: return chirp(false);
        case Operation::ChirpSpectrum: return chirp(true);
        case Operation::Untangle: return untangle();
        case Operation::Weigh: return weigh();
        case Operation::CrossTwiddles: return crossTwiddles();
        case Operation::Scale: return scale();
        }
    }

private:
    std::vector<Index> cellsWith(int digit, Index value) const {
        std::vector<Index> cells;
        for (Index cell = 0; cell < m_visit.cellCount; ++cell) {
            if (m_turn.digitOf(cell, digit) == value)
                cells.push_back(cell);
        }
        return cells;
    }

    void multiply(Index cell, const std::string& factor) {
        m_code.line("{0} = mul({0}, {1});", m_turn.name(cell), factor);
    }

    void conjugate() {
        for (Index cell = 0; cell < m_visit.cellCount; ++cell)
            m_code.line("{0} = conjugate({0});", m_turn.name(cell));
    }

    void scale() {
        for (Index cell = 0; cell < m_visit.cellCount && m_crossing.scale != 1; ++cell)
            m_code.line("{} *= {};", m_turn.name(cell), m_code.literal(m_crossing.scale));
    }

    void butterflies() {
        Index step = 1;
        for (const int digit : m_visit.cells) {
            for (const Index first : cellsWith(digit, 0)) {
                std::vector<std::string> names(m_digits[digit].size);
                for (Index j = 0; j < m_digits[digit].size; ++j)
                    names[j] = m_turn.name(first + j * step);
                const std::vector<std::string> bins = writeButterfly(m_code, names);
                for (std::size_t j = 0; j < names.size(); ++j)
                    m_code.line("{} = {};", names[j], bins[j]);
            }
            step *= m_digits[digit].size;
        }
    }

    /// Multiplies each cell by `base`, if there is one, and by the power that this digit of it has. Only some powers
    /// are read, and each of the others is one product of those.
    void multiplyByPowers(int digit, const std::string& base, const std::function<std::string(Index)>& power) {
        constexpr Index period = 4;
        const auto product = [&](const std::string& a, const std::string& b) {
            return a.empty() || b.empty() ? a + b : m_code.let("mul({}, {})", a, b);
        };
        std::array<std::string, period> small;
        std::string large = base;
        for (Index j = 0; j < m_digits[digit].size; ++j) {
            if (j > 0 && j < period)
                small.at(j) = m_code.let("{}", power(j));
            else if (j > 0 && j % period == 0)
                large = product(base, m_code.let("{}", power(j)));
            const std::string factor = product(large, small.at(j % period));
            for (const Index cell : factor.empty() ? std::vector<Index>() : cellsWith(digit, j))
                multiply(cell, factor);
        }
    }

    void twiddles() {
        for (const int number : m_visit.cells) {
            const Digit& digit = m_digits[number];
            if (digit.in == 1)
                continue;
            const Linear rest = m_turn.sum(0, [&](int other) {
                return m_digits[other].axis == digit.axis && m_digits[other].in < digit.in ? m_digits[other].in : 0;
            });
            multiplyByPowers(number, {}, [&](Index power) {
                return m_tables.rootAlong(rest, digit.in, power, digit.in * digit.size);
            });
        }
    }

    void crossTwiddles() {
        for (int axis = 0; axis < mostAxes; ++axis) {
            const bool isPaired = axis == 0 && m_crossing.samples == Samples::Paired;
            const Index points = m_crossing.inner.at(axis).size * (isPaired ? 2 : 1);
            if (m_crossing.rest.at(axis) > 1 && points > 1)
                crossTwiddlesOf(axis, points);
        }
    }

    void crossTwiddlesOf(int axis, Index points) {
        const Extent& columns = m_crossing.inner[columnAxis];
        const std::string rest =
            columns.axis == axis && columns.restWeight != 0
                ? fmt::format("(rest{} + {} * {}u)", axis, m_turn.along(columnAxis, 0).text(), columns.restWeight)
                : fmt::format("rest{}", axis);
        const Index left = m_crossing.rest.at(axis);
        const auto root = [&](const Linear& bin) {
            return m_tables.root(bin.text() + " * " + rest, std::max(points, m_shape.spans().at(axis)) * left,
                                 points * left);
        };
        const auto digit = std::ranges::find(m_visit.cells, axis, [&](int cell) { return m_digits[cell].axis; });
        const Linear first = m_turn.along(axis, 0);
        const std::string base =
            first.varies() || first.offset > 0 || digit == m_visit.cells.end() ? m_code.let("{}", root(first)) : "";
        if (digit != m_visit.cells.end())
            return multiplyByPowers(
                *digit, base, [&](Index power) { return root({.offset = power * m_digits[*digit].*m_visit.weight}); });
        for (Index cell = 0; cell < m_visit.cellCount; ++cell) {
            // The images of axis 0 count down from one bin, whose root all lanes of a column share.
            const bool isImage = m_visit.mirrors && cell == 1;
            multiply(cell, !isImage    ? base
                           : axis == 0 ? fmt::format("mul({}, conjugate({}))", root({.offset = points / 2}), base)
                                       : root(m_turn.along(axis, cell)));
        }
    }

    void chirp(bool isSpectrum) {
        const PerAxis spans = m_shape.spans();
        const auto axis = static_cast<int>(std::ranges::max_element(spans) - spans.begin());
        const Index padded = spans.at(axis);
        const auto values = [&] {
            std::vector<Root> table = chirpOf(m_shape.chirped, Direction::Forward);
            if (isSpectrum) {
                const Array spectrum = chirpSpectrum(table, m_crossing.chirpReach(), padded, m_crossing.precision)
                                           .copy(DType::ComplexLongDouble);
                table.assign(spectrum.data<Root>(), spectrum.data<Root>() + padded);
                for (Root& value : table)
                    value /= static_cast<long double>(padded);
            }
            table.resize(padded);
            return table;
        };
        for (Index cell = 0; cell < m_visit.cellCount; ++cell) {
            const Linear index = m_turn.along(axis, cell, isSpectrum ? &Digit::out : &Digit::in);
            if (isSpectrum || index.offset < m_shape.chirped)
                multiply(cell, m_tables.entry(index, isSpectrum ? "chirp's spectrum" : "chirp", values));
        }
    }

    /// With the even samples' spectrum e and the odd ones' o, a bin is e + w o, and its image conj(e - w o).
    void untangle() {
        const Index pairs = m_crossing.inner[0].size;
        const std::string bin = m_turn.name(0);
        const std::string image = m_turn.name(1);
        const std::string even = m_code.let("{} + conjugate({})", bin, image);
        const std::string odd = m_code.let("mul(timesMinusI({} - conjugate({})), {})", bin, image,
                                           m_tables.rootAlong(m_turn.along(0, 0), pairs / 2 + 1, 1, 2 * pairs));
        m_code.line("{} = {} + {};", bin, even, odd);
        m_code.line("{} = conjugate({} - {});", image, even, odd);
    }

    void weigh() {
        for (Index cell = 0; cell < m_visit.cellCount; ++cell)
            m_code.line("if ({0} != 0 && 2 * {0} != {1}) {2} += {2};", m_turn.along(0, cell).text(),
                        m_crossing.inner[0].size, m_turn.name(cell));
    }

    const Turn& m_turn;
    const Crossing& m_crossing;
    const Visit& m_visit;
    const std::vector<Digit>& m_digits;
    const TileShape& m_shape;
    Code& m_code;
    Tables& m_tables;
};

} // namespace

void writeOperation(Operation operation, const Turn& turn, const TileShape& shape, Code& code, Tables& tables) {
    Arithmetic(turn, shape, code, tables).write(operation);
}

} // namespace fftx::tiled

#include "scene/WorkingParts.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace fftx {
namespace {

/// Decimation in time, from left to right: the inputs, their shuffle, and a column of values after each stage.
class ButterflyArtist {
public:
    ButterflyArtist(Notation notation, std::optional<int> stage, const Array& array, const QRectF& area)
        : m_notation(std::move(notation)), m_length(m_notation.length),
          m_stages(std::countr_zero(static_cast<std::size_t>(m_length))),
          m_done(std::clamp(stage.value_or(m_stages), 0, m_stages)), m_area(area) {
        const ComplexValues values = complexValuesOf(array);
        if (std::ssize(values) != (m_stages + 1) * m_length)
            throw Error(ErrorCode::BadData, "The numbers of a diagram are damaged.");
        m_values.assign(values.begin(), values.end());
        for (const std::complex<double> value : values)
            m_largest = std::isfinite(std::abs(value)) ? std::max(m_largest, std::abs(value)) : HUGE_VAL;
        // The norm takes a column of its own.
        for (Index row = 0; !m_notation.scaling.empty() && row < m_length; ++row)
            m_values.push_back(m_notation.scale * values[m_stages * m_length + row]);
        m_columns = static_cast<int>(std::ssize(m_values) / m_length);
        // It sheds a digit, then the bits, and then the values.
        for (const auto& [digits, hasBits, leastType] : {std::tuple(3, true, 11.5), std::tuple(2, true, 9.5),
                                                         std::tuple(2, false, 8.0), std::tuple(0, false, 0.0)}) {
            layOut(digits, hasBits);
            if (m_type >= std::min(leastType, std::max(m_tallestType, 8.0)))
                break;
        }
    }

    Diagram draw(std::optional<Index> lit) const {
        if (std::optional<Diagram> refusal = refusalOfSpoilt(m_largest))
            return std::move(*refusal);
        Diagram diagram;
        for (const bool areLit : {false, true}) {
            addShuffle(diagram, lit.has_value(), areLit);
            for (int column = 1; column < m_columns; ++column)
                addWires(diagram, column, lit, areLit);
        }
        for (int column = 0; column < m_columns; ++column) {
            addValues(diagram, column, lit);
            addHeading(diagram, column);
        }
        addNames(diagram, lit);
        if (m_texts.isEmpty())
            diagram.notes.emplace_back("too small for its values");
        if (m_power != 0)
            diagram.notes.push_back(fmt::format("values in units of 1e{}", m_power));
        return diagram;
    }

private:
    void layOut(int digits, bool hasBits) {
        const int power = std::isnormal(m_largest) ? static_cast<int>(std::floor(std::log10(m_largest))) : 0;
        m_power = digits > 0 && (power < -1 || power > 3) ? power : 0;
        m_texts.clear();
        std::vector<double> widths(m_columns, digits > 0 ? 2.0 : 0.5);
        for (std::size_t i = 0; digits > 0 && i < m_values.size(); ++i) {
            // Values double from stage to stage, and a scaled output is small again.
            const int column = static_cast<int>(i / m_length);
            const int decimals =
                digits - 1 - (power - m_power) + (power > 0 && (column == 0 || column > m_stages) ? 1 : 0);
            m_texts << plainLine(
                complexText(m_values[i] / std::pow(10.0, m_power), std::max(decimals, power - m_power < 2 ? 1 : 0)));
            widths[column] = std::max(widths[column], 0.8 + 0.54 * static_cast<double>(m_texts.back().size()));
        }

        // Widths so far are in sizes of type.
        m_hasBits = hasBits;
        const double name = m_length > 10 ? 2.9 : 2.3;
        const double bits = hasBits ? 0.58 * m_stages + 0.6 : 0;
        const double gaps = 0.7 + m_stages + (m_columns - 1 - m_stages) * 0.5;
        double fixed = 2 * (name + bits) + 0.4;
        for (const double width : widths)
            fixed += width;
        m_heading = m_area.height() >= 200 ? 1.7 * typeSizeFor(m_area) : 0;
        m_pitch = (m_area.height() - m_heading) / static_cast<double>(m_length);
        m_tallestType = std::min(26.0, m_pitch * (m_pitch < 17 ? 0.75 : 0.62) + (m_pitch < 17 ? 0 : 2));
        m_type = std::min(m_tallestType, m_area.width() / (fixed + 6.4 * gaps));
        m_gap = std::min((m_area.width() - fixed * m_type) / gaps, 300.0);

        m_left = m_area.center().x() - (fixed * m_type + gaps * m_gap) / 2;
        m_shuffle = {m_left + (name + bits) * m_type, m_left + (name + bits) * m_type + 0.7 * m_gap};
        m_boxes.clear();
        double x = m_shuffle.high + bits * m_type;
        for (int column = 0; column < m_columns; ++column) {
            m_boxes.push_back({x, x + widths[column] * m_type});
            // Later stages have more wires to cross.
            const double share = 1 + 0.13 * (column - (m_stages - 1) / 2.0);
            x = m_boxes.back().high + (column < m_stages ? share : 0.5) * m_gap;
        }
    }

    double yOf(Index row) const { return m_area.top() + m_heading + m_pitch * (static_cast<double>(row) + 0.5); }
    bool isDone(int column) const { return std::min(column, m_stages) <= m_done; }

    /// After s stages, an output draws on the rows that agree with it in their last s bits.
    bool feeds(int column, Index row, std::optional<Index> output) const {
        return output && ((row ^ *output) & ((Index{1} << std::min(column, m_stages)) - 1)) == 0;
    }

    /// The power of W on the lower input of the butterfly that gives this value.
    Index twiddleOf(int column, Index row) const {
        const Index half = Index{1} << (column - 1);
        return row % half * (m_length / (2 * half));
    }

    DiagramPath wire(QPolygonF points, int column, bool isAnyLit, bool isLit) const {
        const double width = std::clamp(m_pitch / 22, 0.7, 1.6);
        if (isLit)
            return {std::move(points), {litColour, isDone(column) ? 1 : 0.45}, 1.6 * width};
        if (!isDone(column) || isAnyLit)
            return {std::move(points), {Ink::Rule, isDone(column) ? 1 : 0.7}, 0.8 * width};
        const bool isLatest = column == m_done;
        return {std::move(points), isLatest ? Ink{signalColour} : Ink{Ink::Muted, 0.75},
                isLatest ? 1.25 * width : width};
    }

    void addShuffle(Diagram& diagram, bool isAnyLit, bool areLit) const {
        // Every input reaches every output.
        for (Index row = 0; isAnyLit == areLit && row < m_length; ++row) {
            QPolygonF points;
            for (int step = 0; step <= 12; ++step) {
                const double share = step / 12.0;
                points << QPointF(
                    m_shuffle.low + share * m_shuffle.size(),
                    std::lerp(yOf(row), yOf(bitReversed(row, m_stages)), share * share * (3 - 2 * share)));
            }
            DiagramPath path = wire(points, 0, isAnyLit, areLit);
            path.width *= areLit ? 0.65 : 1;
            diagram.add(std::move(path));
        }
    }

    /// Those that lead into a column.
    void addWires(Diagram& diagram, int column, std::optional<Index> lit, bool areLit) const {
        const double from = m_boxes[column - 1].high;
        const double to = m_boxes[column].low;
        const bool hasTwiddles = m_type >= 8 && !m_texts.isEmpty();
        const double fork = from + (hasTwiddles ? 2.5 * m_type : 0);
        const double join = to - (hasTwiddles ? 0.9 * m_type : 0);
        const Index half = Index{1} << (column - 1);
        for (Index row = 0; row < m_length; ++row) {
            if (feeds(column, row, lit) != areLit)
                continue;
            const double y = yOf(row);
            diagram.add(wire(QList<QPointF>{{from, y}, {to, y}}, column, lit.has_value(), areLit));
            if (const double other = column <= m_stages ? yOf(row ^ half) : y; other != y)
                diagram.add(
                    wire(QList<QPointF>{{from, other}, {fork, other}, {join, y}}, column, lit.has_value(), areLit));
        }
        for (Index row = 0; areLit && hasTwiddles && column <= m_stages && row < m_length; ++row) {
            if ((row & half) == 0)
                continue;
            const bool isUsed = isDone(column) && (!lit || feeds(column - 1, row, lit));
            const Ink ink{isUsed ? phasorColour : Ink::Muted, isUsed ? 1 : 0.6};
            const QString power = QString::number(twiddleOf(column, row));
            const QPointF at(from + (power.size() > 1 ? 1.25 : 1.45) * m_type, yOf(row));
            diagram.add(
                DiagramBox{{from + 0.25 * m_type, at.y() - 0.3 * m_type, 2 * m_type, 0.6 * m_type}, {Ink::Paper}});
            diagram.add(DiagramText{at, "W", ink, Qt::AlignRight, 0.95 * m_type, true});
            diagram.add(DiagramText{at - QPointF(0, 0.25 * m_type), power, ink, Qt::AlignLeft,
                                    std::max(0.8 * m_type, 7.5), true});
            const bool subtracts = isDone(column) && (!lit || feeds(column, row, lit));
            // A factor like the twiddle, and clear of the box, where it would pass for the value's sign.
            diagram.add(DiagramText{{join - 0.35 * m_type, at.y() + 0.05 * m_type},
                                    "−1",
                                    subtracts ? Ink{phasorColour} : Ink{Ink::Muted, 0.6},
                                    Qt::AlignRight,
                                    std::max(0.8 * m_type, 7.5),
                                    true,
                                    0,
                                    true});
        }
    }

    std::string readingOf(int column, Index row) const {
        const auto text = [&](int at, Index of) { return complexText(m_values[at * m_length + of], m_largest, 6); };
        if (column == 0)
            return m_notation.input(bitReversed(row, m_stages)) + " = " + text(0, row);
        const std::string name =
            column + 1 == m_columns ? m_notation.output(row) : fmt::format("stage {}, row {}", column, row);
        if (column > m_stages)
            return name + " = " + text(column, row);
        const Index half = Index{1} << (column - 1);
        return fmt::format("{} = ({}) {} W^{} × ({}) = {}", name, text(column - 1, row & ~half),
                           (row & half) != 0 ? "−" : "+", twiddleOf(column, row), text(column - 1, row | half),
                           text(column, row));
    }

    void addValues(Diagram& diagram, int column, std::optional<Index> lit) const {
        const Interval x = m_boxes[column];
        const double height = std::min(1.55 * m_type, 0.92 * m_pitch);
        const bool isLast = column + 1 == m_columns;
        for (Index row = 0; row < m_length; ++row) {
            const QRectF box(x.low, yOf(row) - height / 2, x.size(), height);
            const bool isLit = feeds(column, row, lit);
            const bool isLatest = !lit && isDone(column) && column >= m_done;
            const int colour = isLit ? litColour : isLatest ? signalColour : Ink::Rule;
            if (m_texts.isEmpty()) {
                diagram.add(DiagramDot{box.center(), std::min(0.3 * m_pitch, 0.3 * m_type + 1), {colour}});
            } else {
                diagram.add(DiagramBox{box, {colour, colour == Ink::Rule ? 0.3 : 0.2}, 0.3 * height});
                if (isDone(column))
                    diagram.add(DiagramText{box.center(),
                                            m_texts[column * m_length + row],
                                            {lit && !isLit ? Ink::Muted : Ink::Text},
                                            Qt::AlignCenter,
                                            m_type,
                                            false,
                                            box.width() - 3});
            }
            diagram.spots.push_back(
                {{x.low, yOf(row) - m_pitch / 2, isLast ? x.size() + 3.5 * m_type : x.size(), m_pitch},
                 readingOf(column, row),
                 isLast ? std::optional(row) : std::nullopt});
        }
    }

    void addHeading(Diagram& diagram, int column) const {
        const Interval x = column == 0 ? m_shuffle : Interval{m_boxes[column - 1].high, m_boxes[column].low};
        const std::string text = column == 0         ? "bit reversal"
                                 : column > m_stages ? m_notation.scaling
                                                     : fmt::format("stage {}", column);
        if (m_heading > 0)
            diagram.add(DiagramText{{x.low + x.size() / 2, m_area.top() + 0.45 * m_heading},
                                    plainLine(text),
                                    column == m_done ? Ink{signalColour} : Ink{Ink::Muted, isDone(column) ? 1 : 0.6},
                                    Qt::AlignCenter,
                                    m_heading / 1.8,
                                    column == m_done,
                                    x.size() + 4 * m_type});
    }

    void addNames(Diagram& diagram, std::optional<Index> lit) const {
        const auto bitsOf = [&](Index index) { return plainLine(fmt::format("{:0{}b}", index, m_stages)); };
        for (Index row = 0; row < m_length; ++row) {
            const double y = yOf(row);
            diagram.add(DiagramText{{m_left, y}, plainLine(m_notation.input(row)), {}, Qt::AlignLeft, m_type});
            diagram.add(DiagramText{{m_boxes.back().high + 0.4 * m_type, y},
                                    plainLine(m_notation.output(row)),
                                    {row == lit ? litColour : Ink::Text},
                                    Qt::AlignLeft,
                                    m_type,
                                    row == lit});
            if (!m_hasBits)
                continue;
            diagram.add(DiagramText{
                {m_shuffle.low - 0.3 * m_type, y}, bitsOf(row), {Ink::Muted}, Qt::AlignRight, 0.9 * m_type});
            diagram.add(DiagramText{
                {m_shuffle.high + 0.3 * m_type, y}, bitsOf(row), {Ink::Muted}, Qt::AlignLeft, 0.9 * m_type});
        }
    }

    Notation m_notation;
    Index m_length;
    int m_stages;
    int m_done;
    QRectF m_area;
    /// Column by column. There are no texts where they would be too small to read.
    std::vector<std::complex<double>> m_values;
    QStringList m_texts;
    int m_columns = 0;
    double m_largest = 0;
    /// The texts leave out this power of ten.
    int m_power = 0;

    bool m_hasBits = false;
    double m_heading = 0;
    double m_pitch = 0;
    double m_type = 0;
    double m_tallestType = 0;
    double m_gap = 0;
    double m_left = 0;
    Interval m_shuffle;
    std::vector<Interval> m_boxes;
};

} // namespace

void planButterflies(const Scene& scene, PlotPlan& plan) {
    const Notation notation(scene);
    plan.notes = notation.notes();
    plan.notes.insert(plan.notes.begin(), "each pair a, b gives a + Wᵏb and a − Wᵏb");
    const auto draw = [notation, stage = scene.view.stage](const std::vector<Array>& arrays, const Viewport& viewport) {
        const ButterflyArtist artist(notation, stage, arrays[0], areaOf(viewport));
        Diagram diagram = artist.draw(notation.lit);
        diagram.lighting = [artist](Index output) { return artist.draw(output); };
        return diagram;
    };
    const WorkedSignal signal(scene, Stage::Input);
    const auto tabulate = [length = static_cast<std::size_t>(notation.length),
                           unit = signal.unit](const std::vector<Array>& arrays) {
        const ComplexValues values = complexValuesOf(arrays[0]);
        std::vector table{countingColumn("Row", length)};
        for (std::size_t stage = 0; stage < values.size() / length; ++stage)
            addComplexColumns(table, stage == 0 ? "Bit-reversed" : fmt::format("Stage {}", stage), unit,
                              values.subspan(stage * length, length));
        return table;
    };
    const Product network{product::Butterflies{signal.section, notation.isInverse}, {signal.product}};
    plan.diagram = std::make_shared<const DiagramPlan>(DiagramPlan{{network}, draw, tabulate, false, 1.9});
}

} // namespace fftx

#include "scene/WorkingParts.h"
#include "theme/ColourMaps.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// The signal above the matrix, a sample to a column; the outputs beside it, one to a row; and the lit row's sum.
class MatrixArtist {
public:
    MatrixArtist(Notation notation, const std::vector<Array>& arrays, const Viewport& viewport)
        : m_notation(std::move(notation)), m_arrays(arrays), m_inputs(arrays[0]), m_outputs(arrays[1]),
          m_length(m_notation.length), m_area(areaOf(viewport)), m_type(typeSizeFor(m_area)) {
        if (std::ssize(m_inputs.points) != m_length || std::ssize(m_outputs.points) != m_length)
            throw Error(ErrorCode::BadData, "The numbers of a diagram are damaged.");
        const bool isSmall = m_area.height() < 200 || m_area.width() < 260;
        const double labels = isSmall ? 0 : 2.1 * m_type;
        const double strip = isSmall ? 0 : 0.17 * m_area.height();
        m_hasSum = !isSmall && m_area.width() > 1.15 * m_area.height();
        const double side = std::max(4.0, std::min(m_area.height() - strip - 0.7 * labels - 2,
                                                   (m_area.width() - labels) * (m_hasSum ? 0.52 : 0.8)));
        const double spare = m_area.width() - labels - 1.25 * side;
        const double sumWidth = m_hasSum ? std::min(spare, 1.25 * side) : 0;
        m_matrix = QRectF(m_area.left() + labels + (spare - sumWidth) / 2,
                          m_area.center().y() + (strip + 0.7 * labels - side) / 2, side, side);
        m_cell = side / static_cast<double>(m_length);
        m_signal = QRectF(m_matrix.left(), m_matrix.top() - 0.7 * labels - strip, side, strip);
        m_bars = QRectF(m_matrix.right() + 0.03 * side, m_matrix.top(), 0.21 * side, side);
        m_sum = QRectF(m_bars.right() + 0.05 * side, m_signal.top(), sumWidth - 0.05 * side,
                       m_matrix.bottom() - m_signal.top());
        if (m_cell < 11 || m_length > 32)
            m_colours = colourImageOf(qRound(side * viewport.pixels.width() / m_area.width()));
    }

    Diagram draw(Index lit) const {
        if (std::optional<Diagram> refusal = refusalOfSpoilt(m_inputs.reach + m_outputs.reach))
            return std::move(*refusal);
        Diagram diagram;
        const QRectF band = rowBox(lit).adjusted(m_signal.isEmpty() ? 0 : -2.1 * m_type, 0, 0, 0);
        diagram.add(DiagramBox{band, {litColour, 0.16}, std::min(m_cell / 4, 5.0)});
        if (m_colours.isNull()) {
            addHands(diagram, lit);
        } else {
            diagram.add(DiagramImage{m_matrix, m_colours});
            diagram.add(DiagramPath{QPolygonF(rowBox(lit).adjusted(0, -0.7, 0, 0.7)), {Ink::Text}, 1.2});
            diagram.notes.emplace_back("colour is the angle");
        }
        addOutputs(diagram, lit);
        if (!m_signal.isEmpty()) {
            addIndices(diagram, lit);
            addSignal(diagram, lit);
        }
        if (m_hasSum)
            addSum(diagram, lit);
        return diagram;
    }

private:
    /// From −1/2 to 1/2.
    double turnsAt(Index row, Index column) const {
        const double turns = static_cast<double>(row * column % m_length) / static_cast<double>(m_length);
        return std::remainder(m_notation.isInverse ? turns : -turns, 1.0);
    }

    QPointF middleOf(double row, double column) const {
        return m_matrix.topLeft() + m_cell * QPointF(column + 0.5, row + 0.5);
    }

    QRectF rowBox(Index row) const {
        return {m_matrix.left(), m_matrix.top() + m_cell * static_cast<double>(row), m_bars.right() - m_matrix.left(),
                m_cell};
    }

    std::string outputText(Index row, int digits) const {
        return m_notation.output(row) + " = " + complexText(m_outputs.points[row], m_outputs.reach, digits);
    }

    /// At the size that it is drawn, because viewers blur an image that they enlarge.
    QImage colourImageOf(int pixels) const {
        const ColourTable& table = colourTable("cyclic");
        QImage image(static_cast<int>(m_length), static_cast<int>(m_length), QImage::Format_RGB32);
        for (int row = 0; row < m_length; ++row) {
            auto* const line = reinterpret_cast<QRgb*>(image.scanLine(row));
            for (int column = 0; column < m_length; ++column)
                line[column] = table[std::llround((turnsAt(row, column) + 0.5) * 255)];
        }
        pixels = std::max(pixels, 1);
        return image.scaled(pixels, pixels, Qt::IgnoreAspectRatio,
                            pixels < m_length ? Qt::SmoothTransformation : Qt::FastTransformation);
    }

    void addHands(Diagram& diagram, Index lit) const {
        const double radius = 0.43 * m_cell;
        for (Index row = 0; row < m_length; ++row) {
            const Ink ink{row == lit ? litColour : Ink::Text, row == lit ? 1 : 0.8};
            for (Index column = 0; column < m_length; ++column) {
                const QPointF middle = middleOf(row, column);
                const QLineF hand(middle, middle + radius * pointOfComplex(unitTurn(-turnsAt(row, column))));
                if (m_length <= 16)
                    diagram.add(DiagramDot{middle, radius, row == lit ? Ink{Ink::Paper} : Ink{Ink::Rule, 0.3}});
                if (m_cell >= 34)
                    diagram.add(DiagramArrow{hand, ink, std::min(m_cell / 24, 3.0)});
                else
                    diagram.add(DiagramPath{QList<QPointF>{hand.p1(), hand.p2()}, ink, std::max(1.0, m_cell / 15)});
                diagram.add(DiagramDot{middle, std::clamp(m_cell / 16, 1.2, 3.0), ink});
            }
        }
    }

    void addOutputs(Diagram& diagram, Index lit) const {
        for (Index row = 0; row < m_length; ++row) {
            const double share = m_outputs.reach > 0 ? std::abs(m_outputs.points[row]) / m_outputs.reach : 0;
            const double height = std::min(m_cell, std::max(1.0, 0.5 * m_cell));
            diagram.add(DiagramBox{
                {m_bars.left(), middleOf(row, 0).y() - height / 2, 0.8 + share * (m_bars.width() - 4), height},
                {row == lit ? litColour : signalColour}});
            diagram.spots.push_back({rowBox(row), fmt::format("row {}   {}", row, outputText(row, 6)), row});
        }
    }

    void addIndices(Diagram& diagram, Index lit) const {
        const double type = std::clamp(0.6 * m_cell, 10.0, m_type);
        Index step = 1;
        while (static_cast<double>(step) * m_cell < (m_length > 100 ? 2.4 : 1.5) * type)
            step *= 2;
        for (Index i = 0; i < m_length; ++i) {
            const QString number = QString::number(i);
            const bool isClear = static_cast<double>(std::abs(i - lit)) * m_cell >= 1.1 * type;
            if (i == lit || (i % step == 0 && isClear))
                diagram.add(DiagramText{{m_matrix.left() - 5, middleOf(i, 0).y()},
                                        number,
                                        {i == lit ? litColour : Ink::Muted},
                                        Qt::AlignRight,
                                        type,
                                        i == lit});
            if (i % step == 0)
                diagram.add(
                    DiagramText{{middleOf(0, i).x(), m_matrix.top() - 2}, number, {Ink::Muted}, Qt::AlignBottom, type});
        }
        diagram.add(DiagramText{{m_bars.left(), m_matrix.top() - 2},
                                m_notation.isInverse ? "|x|" : "|X|",
                                {signalColour},
                                Qt::AlignLeft | Qt::AlignBottom,
                                m_type,
                                true});
    }

    /// With the wave that the real parts of the lit row lie on.
    void addSignal(Diagram& diagram, Index lit) const {
        const double zero = m_signal.center().y();
        const double height = m_signal.height() / 2 - 4;
        const double sign = 2 * lit > m_length ? -1 : 1;
        const auto cycles = static_cast<double>(sign < 0 ? m_length - lit : lit);
        const auto length = static_cast<double>(m_length);
        diagram.add(DiagramPath{QList<QPointF>{{m_signal.left(), zero}, {m_signal.right(), zero}}, {Ink::Rule}, 0.8});
        DiagramPath wave{.ink = {litColour, 0.6}, .width = m_length > 64 ? 0.8 : 1.5};
        const int steps = 24 * static_cast<int>(std::max(cycles, 4.0));
        for (int step = 0; step <= steps; ++step) {
            const double column = (length - 1) * step / steps;
            wave.points << QPointF(middleOf(0, column).x(), zero - height * unitTurn(cycles * column / length).real());
        }
        diagram.add(std::move(wave));

        const bool hasParts =
            std::ranges::any_of(m_inputs.points, [](std::complex<double> value) { return value.imag() != 0; });
        const double scale = m_inputs.reach > 0 ? height / m_inputs.reach : 0;
        for (Index column = 0; column < m_length; ++column) {
            const std::complex<double> value = m_inputs.points[column];
            const double middle = middleOf(0, column).x();
            const auto addStem = [&](double x, double part, Ink ink) {
                const QPointF tip(x, zero - scale * part);
                diagram.add(DiagramPath{QList<QPointF>{{x, zero}, tip}, ink, std::clamp(m_cell / 12, 0.7, 2.0)});
                diagram.add(DiagramDot{tip, std::clamp(m_cell / 7, 1.0, 4.0), ink});
            };
            addStem(middle - (hasParts ? m_cell / 7 : 0), value.real(), {signalColour});
            if (hasParts)
                addStem(middle + m_cell / 7, value.imag(), {phasorColour});
            diagram.spots.push_back({{middle - m_cell / 2, m_signal.top(), m_cell, m_signal.height()},
                                     m_notation.input(column) + " = " + complexText(value, m_inputs.reach, 6)});
        }
        const auto name = [&](double line, const QString& text, int colour) {
            diagram.add(DiagramText{{m_bars.left(), zero + 1.1 * m_type * line},
                                    text,
                                    {colour},
                                    Qt::AlignLeft,
                                    0.9 * m_type,
                                    false,
                                    1.2 * m_bars.width()});
        };
        name(hasParts ? -1 : -0.5, hasParts ? "real" : "signal", signalColour);
        if (hasParts)
            name(0, "imaginary", phasorColour);
        name(hasParts ? 1 : 0.5, QStringLiteral("row %1").arg(lit), litColour);
    }

    /// Each sample, turned by the hand under it, tip to tail.
    void addSum(Diagram& diagram, Index lit) const {
        QPolygonF joints{QPointF()};
        for (Index column = 0; column < m_length; ++column)
            joints << joints.back() + pointOfComplex(m_inputs.points[column] * unitTurn(turnsAt(lit, column)));
        const double least = m_inputs.reach > 0 ? 2.5 * m_inputs.reach : 1;
        QRectF shown = joints.boundingRect();
        const QPointF middle = shown.center();
        shown.setSize(shown.size().expandedTo({least, least}));
        shown.moveCenter(middle);
        const QRectF box = m_sum.adjusted(0, 3.4 * m_type, 0, 0);
        joints = fittedInto(box.adjusted(12, 12, -12, -12), shown).map(joints);
        const QPointF origin = joints.front();
        diagram.add(DiagramPath{QList<QPointF>{{box.left(), origin.y()}, {box.right(), origin.y()}}, {Ink::Rule}, 0.8});
        diagram.add(DiagramPath{QList<QPointF>{{origin.x(), box.top()}, {origin.x(), box.bottom()}}, {Ink::Rule}, 0.8});
        diagram.add(DiagramArrow{{origin, joints.back()}, {litColour}, 3.5});
        for (qsizetype i = 1; i < joints.size(); ++i)
            diagram.add(DiagramArrow{{joints[i - 1], joints[i]}, {signalColour}, m_length > 32 ? 1.1 : 2});
        addBead(diagram, joints.back(), 4.5, {litColour});

        const QPointF top(m_sum.center().x(), m_sum.top());
        const std::string scaling = m_notation.scaling.empty() ? "" : ", " + m_notation.scaling;
        diagram.add(DiagramText{
            top, plainLine(outputText(lit, 3)), {litColour}, Qt::AlignTop, 1.3 * m_type, true, m_sum.width()});
        diagram.add(DiagramText{top + QPointF(0, 1.7 * m_type),
                                plainLine("each value times its hand, tip to tail" + scaling),
                                {Ink::Muted},
                                Qt::AlignTop,
                                0.9 * m_type,
                                false,
                                m_sum.width()});
    }

    Notation m_notation;
    /// The two views refer to these.
    std::vector<Array> m_arrays;
    WoundSignal m_inputs;
    WoundSignal m_outputs;
    Index m_length;
    QRectF m_area;
    double m_type;
    double m_cell = 1;
    bool m_hasSum = false;
    QRectF m_matrix;
    /// Empty in a small plot.
    QRectF m_signal;
    QRectF m_bars;
    QRectF m_sum;
    /// Null where there is room for hands.
    QImage m_colours;
};

} // namespace

void planMatrix(const Scene& scene, PlotPlan& plan) {
    const Notation notation(scene);
    plan.notes = notation.notes();
    plan.notes.front().insert(0, "each hand is W to the power of row × column, with ");
    const auto draw = [notation](const std::vector<Array>& arrays, const Viewport& viewport) {
        const MatrixArtist artist(notation, arrays, viewport);
        Diagram diagram = artist.draw(notation.lit.value_or(1 % notation.length));
        diagram.lighting = [artist](Index output) { return artist.draw(output); };
        return diagram;
    };
    plan.diagram = std::make_shared<const DiagramPlan>(DiagramPlan{
        .products = {WorkedSignal(scene, Stage::Input).values(), WorkedSignal(scene, Stage::Output).values()},
        .draw = draw,
        .shape = 1.7});
}

} // namespace fftx

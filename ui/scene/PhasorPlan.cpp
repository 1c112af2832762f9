#include "core/DTypes.h"
#include "scene/WorkingParts.h"
#include "scene/WorkingPlans.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fftx {
namespace {

constexpr Index mostPhasors = 256;

struct PhasorLook {
    bool isReal = true;
    /// From 0 to 1.
    double time = 0;
    PlotAxis times;
    Axis frequencies;
    std::string unit;
    std::optional<double> fixed;
};

class PhasorArtist {
public:
    /// The arrays are the samples, all the phasors, and last those to draw.
    PhasorArtist(const PhasorLook& look, const std::vector<Array>& arrays, const QRectF& area)
        : m_look(look), m_samples(arrays[0]), m_sum(arrays.back()), m_area(area), m_type(0.85 * typeSizeFor(area)),
          m_isSmall(area.height() < 170 || area.width() < 260) {
        // What all of them sweep sets the scale, so that it stays still while terms are added.
        const PhasorSum all(arrays[1]);
        m_swept = QRectF(pointOfComplex(all.lowest), pointOfComplex(all.highest));
        cover(pointOfComplex(m_sum.lowest));
        cover(pointOfComplex(m_sum.highest));
        for (const std::complex<double> sample : m_samples.points)
            cover(pointOfComplex(sample));
    }

    Diagram draw() {
        if (std::optional<Diagram> refusal = refusalOfSpoilt(m_samples.reach))
            return std::move(*refusal);
        const auto count = std::ssize(m_sum.arrows);
        m_diagram.notes.push_back(count < m_sum.available
                                      ? fmt::format("the {} longest of {} arrows", count, m_sum.available)
                                      : fmt::format("{} {}", count, count == 1 ? "arrow" : "arrows"));
        m_look.isReal ? drawBesideWave() : drawInPlane();
        return std::move(m_diagram);
    }

private:
    void cover(QPointF point) {
        m_swept = QRectF(QPointF(std::min(m_swept.left(), point.x()), std::min(m_swept.top(), point.y())),
                         QPointF(std::max(m_swept.right(), point.x()), std::max(m_swept.bottom(), point.y())));
    }

    /// The origin, and then each arrow's tip.
    std::vector<std::complex<double>> joints() const {
        std::vector<std::complex<double>> tips(1);
        for (std::size_t i = 0; i < m_sum.arrows.size(); ++i)
            tips.push_back(tips.back() + m_sum.arrows[i] * unitTurn(m_sum.cycles[i] * m_look.time));
        return tips;
    }

    Index lastStep() const { return std::ssize(m_sum.curve) - 1; }
    Index stepReached() const { return static_cast<Index>(m_look.time * static_cast<double>(lastStep())); }
    double thickness() const { return m_isSmall ? 0.6 : 1; }

    void addRule(QPointF from, QPointF to, double strength = 1) {
        m_diagram.add(DiagramPath{QPolygonF({from, to}), {Ink::Rule, strength}, 0.8});
    }

    void addLabel(QPointF anchor, const QString& text, Qt::Alignment alignment) {
        if (!m_isSmall)
            m_diagram.add(DiagramText{anchor, text, {Ink::Muted}, alignment, m_type});
    }

    QPolygonF placedJoints(const QTransform& toPlaces) const {
        QPolygonF places;
        for (const std::complex<double> joint : joints())
            places << toPlaces.map(pointOfComplex(joint));
        return places;
    }

    void addCircles(const QPolygonF& places) {
        for (qsizetype i = 1; i < places.size(); ++i) {
            if (const double radius = QLineF(places[i - 1], places[i]).length(); radius > 2 && m_sum.cycles[i - 1] != 0)
                m_diagram.add(circlePath(places[i - 1], radius, {phasorColour, 0.5}, thickness()));
        }
    }

    void addArrows(const QPolygonF& places) {
        m_diagram.add(DiagramPath{places, {phasorColour}, 0.8});
        for (qsizetype i = 1; i < places.size(); ++i) {
            const QLineF line(places[i - 1], places[i]);
            if (line.length() < 3)
                continue;
            m_diagram.add(DiagramArrow{line, {phasorColour}, thickness() * std::min(1.1 + line.length() / 40, 3.0)});
            const std::complex<double> start = m_sum.arrows[i - 1];
            const Axis& axis = m_look.frequencies;
            const double frequency = axis.origin + m_sum.cycles[i - 1] * axis.step;
            // The shortest come first, as they lie within the longer ones.
            m_diagram.spots.insert(
                m_diagram.spots.begin(),
                {QRectF(line.p1(), line.p2()).normalized().adjusted(-3, -3, 3, 3),
                 fmt::format("bin {}   {}   length {}   starts at {}°", m_sum.cycles[i - 1],
                             formatQuantity(frequency, axis.unit, digitsToResolve(frequency, axis.step)),
                             formatQuantity(std::abs(start), m_look.unit, 4),
                             complexText(std::arg(start) * 180 / std::numbers::pi, 1))});
        }
        m_diagram.add(DiagramDot{places.front(), 2.5 * thickness(), {Ink::Text}});
    }

    /// Dots where they can be told apart, and otherwise a line.
    void addSamples(const QPolygonF& places, double room) {
        const auto count = static_cast<double>(m_samples.points.size());
        if (5 * count > room)
            return m_diagram.add(DiagramPath{places, {Ink::Muted, 0.5}, 1.2 * thickness()});
        for (const QPointF place : places)
            m_diagram.add(DiagramDot{place, std::min(room / count / 4, 3.2), {Ink::Muted, 0.7}});
    }

    void addWaveAxes(const QRectF& wave, const QTransform& toPlaces) {
        const auto length = static_cast<double>(m_samples.points.size());
        const QTransform toValues = toPlaces.inverted();
        const Interval values{toValues.map(wave.bottomLeft()).x(), toValues.map(wave.topLeft()).x()};
        const Ticks heights = ticksFor({.unit = m_look.unit}, values, 0.55 * wave.height(), 0);
        for (qsizetype i = 0; i < heights.places.size(); ++i) {
            const double y = toPlaces.map(QPointF(heights.places[i], 0)).y();
            addRule({heights.places[i] == 0 ? m_area.left() : wave.left(), y}, {wave.right(), y},
                    heights.places[i] == 0 ? 1 : 0.4);
            addLabel({wave.right() + 5, y}, heights.labels[i], Qt::AlignLeft);
        }
        addLabel({wave.right(), wave.top()}, heights.unit, Qt::AlignRight | Qt::AlignTop);
        const Ticks times = ticksFor(m_look.times, {0, length}, 0.6 * wave.width(), 0.6 * m_type);
        for (qsizetype i = 0; i < times.places.size(); ++i) {
            const double x = wave.left() + times.places[i] / length * wave.width();
            addRule({x, wave.top()}, {x, wave.bottom()}, 0.4);
            addLabel({x, wave.bottom() + 3}, times.labels[i], Qt::AlignTop);
        }
        addLabel({wave.center().x(), wave.bottom() + 2.8 * m_type}, times.title, Qt::AlignBottom);
    }

    /// At an edge the arrows line up far to the side. To the right they may reach over the wave, and where the view
    /// fixes the scale, they may leave the plot on the left for that moment.
    void frameRealSweep() {
        if (m_look.fixed || m_swept.width() == 0) {
            const double reach = m_look.fixed.value_or(1);
            m_swept |= QRectF(-reach, -reach, 2 * reach, 2 * reach);
        }
        const double half = m_swept.width() / 2;
        const double left = m_look.fixed ? 1.45 * half : std::max(half, m_sum.highest.imag());
        m_swept.setBottom(std::min(m_swept.bottom(), left));
        m_swept.setTop(std::max(m_swept.top(), -half));
    }

    /// The real axis points up, so that the height of the last tip is the signal.
    void drawBesideWave() {
        frameRealSweep();
        const QRectF room =
            m_isSmall ? m_area.adjusted(2, 2, -2, -2) : m_area.adjusted(4, 6, -3 * m_type, -2.8 * m_type);
        const double scale = std::min(room.height() / m_swept.width(), 0.48 * room.width() / m_swept.height()) / 1.04;
        const double circles = 1.04 * scale * m_swept.height();
        const QTransform toPlaces(0, -scale, -scale, 0, room.left() + circles / 2 + scale * m_swept.center().y(),
                                  room.center().y() + scale * m_swept.center().x());
        const double height = 1.04 * scale * m_swept.width();
        const QRectF wave(QPointF(room.left() + circles + 0.03 * room.width(), room.center().y() - height / 2),
                          QPointF(room.right(), room.center().y() + height / 2));
        addWaveAxes(wave, toPlaces);

        const auto onWave = [&](double time, std::complex<double> value) {
            return QPointF(wave.left() + time * wave.width(), toPlaces.dy() - scale * value.real());
        };
        const auto lineOf = [&](ComplexValues values, Index steps, Index first, Index last) {
            const double share = static_cast<double>(last - first) / static_cast<double>(steps);
            return thinnedLine(first, last, 1 + std::llround(share * wave.width()), [&](Index i) {
                return onWave(static_cast<double>(i) / static_cast<double>(steps), values[i]);
            });
        };
        const Index length = std::ssize(m_samples.points);
        const QPolygonF places = placedJoints(toPlaces);
        const QPointF pen = onWave(m_look.time, joints().back());
        const bool isDense = !m_sum.cycles.empty() && 4 * m_sum.cycles.back() > wave.width();
        m_diagram.add(DiagramPath{
            lineOf(m_sum.curve, lastStep(), stepReached(), lastStep()), {signalColour, 0.35}, 1.4 * thickness()});
        addSamples(lineOf(m_samples.points, length, 0, length - 1), wave.width());
        m_diagram.add(DiagramPath{lineOf(m_sum.curve, lastStep(), 0, stepReached()) << pen,
                                  {signalColour},
                                  (isDense ? 1.4 : 2.4) * thickness()});
        addRule({toPlaces.dx(), wave.top()}, {toPlaces.dx(), toPlaces.dy()}, 0.7);
        addLabel({toPlaces.dx() + 4, wave.top()}, QStringLiteral("0°"), Qt::AlignLeft | Qt::AlignTop);
        addCircles(places);
        m_diagram.add(DiagramPath{QPolygonF({places.back(), pen}), {litColour}, 1.2 * thickness(), true});
        addArrows(places);
        m_diagram.add(DiagramDot{places.back(), 3 * thickness(), {litColour}});
        addBead(m_diagram, pen, 5 * thickness(), {litColour});
    }

    void drawInPlane() {
        const QRectF room = m_area.adjusted(2, 2, -2, -2);
        const double across = std::max(-m_swept.left(), m_swept.right()) * room.height() / room.width();
        const double needed = 1.04 * std::max({-m_swept.top(), m_swept.bottom(), across});
        // One scale serves all curves of about unit size, so one that is drawn by hand stays where it was drawn.
        const double reach = std::max(needed, m_look.fixed.value_or(needed > 0.3 || needed == 0 ? 1.1 : 0));
        const double scale = room.height() / 2 / reach;
        const QTransform toPlaces(scale, 0, 0, -scale, room.center().x(), room.center().y());
        m_diagram.toPlane = toPlaces.inverted();
        const double arm = std::min(room.width() / 2,
                                    std::max(0.65 * room.height(), scale * std::max(-m_swept.left(), m_swept.right())));
        const QPointF middle = room.center();
        addRule(middle - QPointF(arm, 0), middle + QPointF(arm, 0), 0.7);
        addRule({middle.x(), room.top()}, {middle.x(), room.bottom()}, 0.7);
        addLabel(middle + QPointF(arm, 3), QStringLiteral("real"), Qt::AlignRight | Qt::AlignTop);
        addLabel({middle.x() + 5, room.top()}, QStringLiteral("imaginary"), Qt::AlignLeft | Qt::AlignTop);

        const auto lineOf = [&](ComplexValues values) {
            QPolygonF line;
            for (const std::complex<double> value : values)
                line << toPlaces.map(pointOfComplex(value));
            return line;
        };
        const QPolygonF places = placedJoints(toPlaces);
        addCircles(places);
        // A line of thousands of turns would only fill the plane, and slowly.
        constexpr Index mostSteps = 8192;
        if (lastStep() <= mostSteps && std::ssize(m_samples.points) <= mostSteps) {
            m_diagram.add(
                DiagramPath{lineOf(m_sum.curve.subspan(stepReached())), {signalColour, 0.45}, 1.6 * thickness()});
            addSamples(lineOf(m_samples.points) + lineOf(m_samples.points.first(1)), 1.5 * room.height());
            m_diagram.add(DiagramPath{
                lineOf(m_sum.curve.first(stepReached() + 1)) << places.back(), {signalColour}, 2.8 * thickness()});
        } else {
            const Index steps = std::min(stepReached(), mostSteps / 8);
            m_diagram.add(DiagramPath{lineOf(m_sum.curve.subspan(stepReached() - steps, steps + 1)) << places.back(),
                                      {signalColour},
                                      1.4 * thickness()});
            m_diagram.notes.emplace_back("only the latest part of their path");
        }
        addArrows(places);
        addBead(m_diagram, places.back(), 4 * thickness(), {litColour});
    }

    const PhasorLook& m_look;
    WoundSignal m_samples;
    PhasorSum m_sum;
    QRectF m_area;
    double m_type;
    bool m_isSmall;
    /// In the complex plane.
    QRectF m_swept;
    Diagram m_diagram;
};

} // namespace

void planPhasors(const Scene& scene, PlotPlan& plan) {
    const Result& result = scene.result;
    const WorkedSignal signal(scene, scene.isForward ? Stage::Input : Stage::Output);
    const double time = scene.view.phasorTime.value_or(restingPhasorTime);
    const PhasorLook look{
        scene.isForward ? !isComplex(result.resolved.source.dtype()) : result.resolved.spec.kind == Kind::C2R,
        time == 1 ? 1 : time - std::floor(time),
        sampleAxis((scene.isForward ? scene.input : scene.output).axes[scene.xAxis], signal.length, false),
        (scene.isForward ? scene.output : scene.input).axes[scene.xAxis],
        signal.unit,
        fixedReach(scene.view)};

    const product::Phasors phasors{scene.meaning, signal.section, mostPhasors};
    std::vector<Product> products{signal.values(), {phasors, {signal.product}}};
    // The same sum as the input plot shows.
    if (const Index terms = scene.view.terms; terms > 0 && scene.isForward)
        products.push_back({phasors, {{product::Rebuilt{scene.meaning, terms}, {stageOf(result, Stage::Output)}}}});
    const auto draw = [look](const std::vector<Array>& arrays, const Viewport& viewport) {
        return PhasorArtist(look, arrays, areaOf(viewport)).draw();
    };
    const auto tabulate = [look](const std::vector<Array>& arrays) {
        const PhasorSum sum(arrays.back());
        if (std::ssize(sum.arrows) < sum.available)
            throw Error(ErrorCode::Usage, fmt::format("The diagram holds only the {} longest arrows.", mostPhasors),
                        "Ask for fewer terms, or save the spectrum.");
        std::vector<DiagramColumn> table{{withUnit("Frequency", look.frequencies.unit)}};
        for (const double cycles : sum.cycles)
            table.front().values.push_back(look.frequencies.origin + cycles * look.frequencies.step);
        addComplexColumns(table, "Arrow at the start", look.unit, sum.arrows);
        return table;
    };
    plan.diagram = std::make_shared<const DiagramPlan>(
        DiagramPlan{std::move(products), draw, tabulate, false, look.isReal ? 2.4 : 1.2});
}

} // namespace fftx

#include "filter/StartingShapes.h"
#include "pages/explore/WorkingOverlays.h"
#include "scene/WorkingParts.h"
#include "scene/WorkingPlans.h"
#include "signal/Components.h"
#include "signal/Strokes.h"

#include <QElapsedTimer>
#include <QPainter>
#include <QTimer>

#include <cmath>

namespace fftx {
namespace {

class TurningOverlay final : public PlotOverlay {
public:
    TurningOverlay(Workspace& workspace, PlotGrid& grid) : m_workspace(workspace), m_grid(grid) {
        m_tick.setInterval(16);
        QObject::connect(&m_tick, &QTimer::timeout, &m_tick, [this] { advance(); });
        QObject::connect(&workspace, &Workspace::leavingWork, &m_tick, [this] { stop(); });
        // Otherwise the next step of the turning would undo an undo, or fight a slider.
        QObject::connect(&workspace.store(), &SettingsStore::changed, &m_tick, [this] {
            if (m_workspace.settings().view.phasorTime != m_time || m_workspace.store().isUndoing())
                stop();
        });
    }

    void paint(QPainter& painter, const ShownPlot& plot) const override {
        const QRectF button = buttonOn(plot);
        if (button.isEmpty())
            return;
        const Theme& theme = currentTheme();
        painter.setPen(QPen(theme.border, 1));
        painter.setBrush(theme.control());
        painter.drawEllipse(button);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.text);
        painter.translate(button.center());
        if (m_tick.isActive())
            painter.drawRects(QList<QRectF>{{-4.5, -5, 3, 10}, {1.5, -5, 3, 10}});
        else
            painter.drawPolygon(QPolygonF({{-3.5, -5.5}, {6, 0}, {-3.5, 5.5}}));
    }

    std::optional<Qt::CursorShape> cursorAt(const ShownPlot& plot, QPointF point) const override {
        return buttonOn(plot).contains(point) ? std::optional(Qt::PointingHandCursor) : std::nullopt;
    }

    void beginDrag(const ShownPlot&, QPointF, Qt::KeyboardModifiers) override {
        if (m_tick.isActive())
            return stop();
        m_time = m_workspace.settings().view.phasorTime;
        m_hold = m_workspace.runner().scheduler().holdMeasurements();
        m_clock.start();
        m_tick.start();
    }

private:
    static QRectF buttonOn(const ShownPlot& plot) {
        const QRectF area = plot.geometry.area;
        const bool hasButton = plot.plan->kind == PlotKind::Phasors && area.height() >= 170;
        return hasButton ? QRectF(area.left() + 1, area.bottom() - 27, 26, 26) : QRectF();
    }

    void advance() {
        constexpr double millisecondsForOneRound = 12000;
        if (!m_grid.planOf(PlotKind::Phasors) || !m_grid.isVisible())
            return stop();
        // One frame at a time, and no leap after a pause.
        if (!m_grid.isSettled() && m_clock.elapsed() < 200)
            return;
        const double time = m_time.value_or(restingPhasorTime) +
                            static_cast<double>(std::min<qint64>(m_clock.restart(), 200)) / millisecondsForOneRound;
        m_time = std::round((time - std::floor(time)) * 1e4) / 1e4;
        m_workspace.adjust(QObject::tr("Turn the phasors"),
                           [this](Settings& settings) { settings.view.phasorTime = m_time; });
    }

    void stop() {
        if (!m_tick.isActive())
            return;
        m_tick.stop();
        m_hold.reset();
        m_workspace.store().endAdjustment();
        m_grid.update();
    }

    Workspace& m_workspace;
    PlotGrid& m_grid;
    QTimer m_tick;
    QElapsedTimer m_clock;
    /// The time that this set last.
    std::optional<double> m_time;
    std::shared_ptr<void> m_hold;
};

class CurveOverlay final : public PlotOverlay {
public:
    CurveOverlay(Workspace& workspace, const PlotGrid& grid) : m_workspace(workspace), m_grid(grid) {}

    /// The signal changes only at the end, as the plane would otherwise move under the hand.
    void paint(QPainter& painter, const ShownPlot& plot) const override {
        if (plot.plan->kind != PlotKind::Phasors || m_points.size() < 2)
            return;
        const Theme& theme = currentTheme();
        painter.fillRect(plot.geometry.area, faded(theme.base, 0.88));
        painter.setPen(QPen(theme.series(signalColour), 2.8));
        for (qsizetype i = 1; i < m_points.size(); ++i)
            painter.drawLine(m_points[i - 1], m_points[i]);
        painter.setPen(QPen(theme.series(signalColour), 1.2, Qt::DashLine));
        painter.drawLine(m_points.back(), m_points.front());
    }

    std::optional<Qt::CursorShape> cursorAt(const ShownPlot& plot, QPointF) const override {
        return planeOf(plot) && curveComponent() ? std::optional(Qt::CrossCursor) : std::nullopt;
    }

    void beginDrag(const ShownPlot& plot, QPointF point, Qt::KeyboardModifiers) override {
        m_plot = plot.geometry;
        m_toPlane = planeOf(plot).value_or(QTransform());
        m_points = {point};
    }

    void continueDrag(QPointF point) override {
        const QRectF area = m_plot.area;
        point = {std::clamp(point.x(), area.left(), area.right()), std::clamp(point.y(), area.top(), area.bottom())};
        if (!m_points.isEmpty() && QLineF(m_points.back(), point).length() >= 4)
            m_points << point;
    }

    void endDrag() override {
        const QPolygonF points = std::exchange(m_points, {});
        const std::optional<std::size_t> component = curveComponent();
        // A click, or a slip of the hand, leaves the curve as it was.
        if (!component || points.size() < 3 ||
            QLineF(points.boundingRect().topLeft(), points.boundingRect().bottomRight()).length() < 20)
            return;
        DrawnStroke stroke;
        const double resolution = std::abs(m_toPlane.m11());
        for (const QPointF point : points) {
            const QPointF value = m_toPlane.map(m_plot.placeAt(point));
            stroke.points.emplace_back(roundedTo(value.x(), resolution), roundedTo(value.y(), resolution));
        }
        m_workspace.edit(QObject::tr("Draw"), [&](Settings& settings) {
            componentAt(settings.source.generator, *component).text = formatStroke(stroke, false);
        });
    }

private:
    std::optional<QTransform> planeOf(const ShownPlot& plot) const {
        if (plot.plan->kind != PlotKind::Phasors || !m_grid.scene() || !m_grid.scene()->isForward ||
            !isLargePlot(m_grid, PlotKind::Phasors))
            return {};
        const std::shared_ptr<const Diagram> diagram = shownDiagram(m_grid, PlotKind::Phasors);
        return diagram ? diagram->toPlane : std::nullopt;
    }

    /// The last, if there are several.
    std::optional<std::size_t> curveComponent() const {
        const SourceSettings& source = m_workspace.settings().source;
        const std::vector<GeneratorSpec> components = componentsOf(source.generator);
        std::optional<std::size_t> found;
        for (std::size_t i = 0; source.path.empty() && i < components.size(); ++i)
            found = components[i].name == "curve" ? i : found;
        return found;
    }

    Workspace& m_workspace;
    const PlotGrid& m_grid;
    /// As they were when the drag began.
    PlotGeometry m_plot;
    QTransform m_toPlane;
    QPolygonF m_points;
};

} // namespace

std::unique_ptr<PlotOverlay> makeTurningOverlay(Workspace& workspace, PlotGrid& grid) {
    return std::make_unique<TurningOverlay>(workspace, grid);
}

std::unique_ptr<PlotOverlay> makeCurveOverlay(Workspace& workspace, const PlotGrid& grid) {
    return std::make_unique<CurveOverlay>(workspace, grid);
}

} // namespace fftx

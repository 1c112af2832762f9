#include "documents/GeneratorUnits.h"
#include "pages/explore/Overlays.h"
#include "signal/Handles.h"
#include "theme/Theme.h"

#include <QPainter>
#include <fmt/format.h>

namespace fftx {
namespace {

/// Where one coordinate of a handle lies on a plot's axis, and how it changes with the position there.
struct HandleCoordinate {
    double position = 0;
    double perPosition = 1;
};

HandleCoordinate coordinateOnAxis(const PlotAxis& axis, double value, Index length) {
    if (!axis.bins)
        return {value + std::floor(static_cast<double>(length) / 2)};
    const auto period = static_cast<double>(axis.bins->length);
    const double padding = period / static_cast<double>(length);
    // Beyond Nyquist, the handle sits on the alias, which is what the plot shows.
    const double bin = std::remainder(value * padding, period);
    if (axis.bins->isOneSided || axis.mode != FrequencyAxis::Linear)
        return {std::abs(bin), std::copysign(1 / padding, bin)};
    return {axis.bins->positionOf(bin), 1 / padding};
}

class HandleOverlay final : public PlotOverlay {
public:
    HandleOverlay(Workspace& workspace, PlotGrid& grid) : m_workspace(workspace), m_grid(grid) {}

    void paint(QPainter& painter, const ShownPlot& plot) const override {
        const QColor colour = currentTheme().series(1);
        for (const Grip& grip : gripsOn(plot)) {
            const bool isHeld = m_drag && m_drag->grip.handle.key == grip.handle.key;
            if (!plot.plan->isImage) {
                painter.setPen(QPen(colour, 0.8, Qt::DotLine));
                painter.drawLine(grip.point, QPointF(grip.point.x(), plot.geometry.area.bottom()));
            }
            // A ring leaves the peak or the edge under it in sight.
            painter.setPen(QPen(colour, isHeld ? 2.4 : 1.6));
            painter.setBrush(plot.plan->isImage ? QBrush() : QBrush(currentTheme().base));
            painter.drawEllipse(grip.point, 5, 5);
            if (isHeld)
                paintOverlayLabel(painter, plot.geometry, grip.point + QPointF(10, 4), describe(grip.handle));
        }
    }

    std::optional<Qt::CursorShape> cursorAt(const ShownPlot& plot, QPointF point) const override {
        if (!gripAt(plot, point))
            return {};
        return plot.plan->isImage ? Qt::SizeAllCursor : Qt::SizeHorCursor;
    }

    void beginDrag(const ShownPlot& plot, QPointF point, Qt::KeyboardModifiers) override {
        if (const auto grip = gripAt(plot, point))
            m_drag = {*grip, plot, point, plainlyShownShape(m_workspace, *plot.plan),
                      beginMovingParameter(m_workspace, m_grid)};
    }

    void continueDrag(QPointF point) override {
        if (!m_drag)
            return;
        const Drag& drag = *m_drag;
        const auto shiftTo = [&](QPointF target) {
            const QPointF from = drag.plot.geometry.placeAt(drag.start);
            const QPointF to = drag.plot.geometry.placeAt(target);
            const PlotAxis& x = drag.plot.plan->x;
            return std::complex((x.positionAt(to.x()) - x.positionAt(from.x())) * drag.grip.x.perPosition,
                                drag.plot.plan->isImage ? (to.y() - from.y()) * drag.grip.y.perPosition : 0);
        };
        const double resolution = std::abs(shiftTo(point + QPointF(1, 0)) - shiftTo(point));
        m_workspace.adjust(QObject::tr("Drag %1").arg(QString::fromStdString(drag.grip.handle.name)),
                           [&](Settings& settings) {
                               moveSignalHandle(settings.source.generator, drag.shape, drag.grip.handle,
                                                drag.grip.handle.point + shiftTo(point), resolution);
                           });
    }

    void endDrag() override {
        m_drag.reset();
        m_workspace.store().endAdjustment();
    }

private:
    struct Grip {
        SignalHandle handle;
        HandleCoordinate x;
        HandleCoordinate y;
        QPointF point;
    };
    struct Drag {
        Grip grip;
        ShownPlot plot;
        QPointF start;
        Shape shape;
        MovingParameter change;
    };

    std::vector<Grip> gripsOn(const ShownPlot& plot) const {
        const PlotPlan& plan = *plot.plan;
        const Shape shape = plainlyShownShape(m_workspace, plan);
        if (m_workspace.settings().view.hideHandles || shape.empty() ||
            (plan.kind != PlotKind::Input && plan.kind != PlotKind::Magnitude))
            return {};
        std::vector<Grip> grips;
        for (const SignalHandle& handle : signalHandles(m_workspace.settings().source.generator, shape)) {
            Grip grip{handle, coordinateOnAxis(plan.x, handle.point.real(), shape.back())};
            if (plan.isImage)
                grip.y = coordinateOnAxis(plan.y, handle.point.imag(), shape.front());
            grip.point = plot.geometry.pointOf({plan.x.placeOf(grip.x.position), grip.y.position});
            if (!plan.isImage)
                grip.point.setY(plot.geometry.area.top() + 1);
            if (handle.isOnSpectrum == plan.isSpectrum && QRectF(plot.geometry.area).contains(grip.point))
                grips.push_back(grip);
        }
        return grips;
    }

    std::optional<Grip> gripAt(const ShownPlot& plot, QPointF point) const {
        std::optional<Grip> nearest;
        double reach = plot.plan->isImage ? 9 : 6;
        for (const Grip& grip : gripsOn(plot)) {
            const QLineF line(grip.point, point);
            if (const double distance = plot.plan->isImage ? line.length() : std::abs(line.dx()); distance < reach)
                std::tie(nearest, reach) = std::pair(grip, distance);
        }
        return nearest;
    }

    QString describe(const SignalHandle& handle) const {
        const SourceSettings& source = m_workspace.settings().source;
        QStringList parts;
        for (const SignalParameter& parameter : signalParameters(source.generator, source.shape)) {
            if (parameter.key != handle.key && parameter.key != handle.angleKey)
                continue;
            const ParameterUnit unit = unitOfParameter(m_workspace.settings(), parameter.key);
            parts << plainLine(fmt::format("{} {:g}{}{}", parameter.info.name, parameter.value * unit.factor,
                                           unit.name == "°" ? "" : " ", unit.name));
        }
        return parts.join(", ");
    }

    Workspace& m_workspace;
    PlotGrid& m_grid;
    std::optional<Drag> m_drag;
};

} // namespace

std::unique_ptr<PlotOverlay> makeHandleOverlay(Workspace& workspace, PlotGrid& grid) {
    return std::make_unique<HandleOverlay>(workspace, grid);
}

} // namespace fftx

#include "pages/explore/WorkingOverlays.h"

#include "filter/StartingShapes.h"
#include "scene/WorkingParts.h"
#include "state/MovingParameter.h"

#include <QPainter>

#include <cmath>

namespace fftx {
namespace {

class WindingOverlay final : public PlotOverlay {
public:
    WindingOverlay(Workspace& workspace, PlotGrid& grid) : m_workspace(workspace), m_grid(grid) {}

    void paint(QPainter& painter, const ShownPlot& plot) const override {
        const PlotPlan& plan = *plot.plan;
        const std::optional<double> frequency = m_workspace.settings().view.windingFrequency;
        if (plan.kind != PlotKind::Magnitude || !setsWinding(plan) || !frequency)
            return;
        const BinAxis& bins = plan.x.bins.value();
        const double bin = (*frequency - bins.calibration.origin) / bins.calibration.step;
        const double x = plot.geometry.pointOf({plan.x.placeOf(bins.positionOf(bin)), 0}).x();
        const QRectF area = plot.geometry.area;
        painter.setPen(QPen(currentTheme().series(litColour), 1.5, Qt::DashLine));
        if (x >= area.left() && x <= area.right())
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
    }

    std::optional<Qt::CursorShape> cursorAt(const ShownPlot& plot, QPointF) const override {
        const bool isDragged = setsWinding(*plot.plan) && isLargePlot(m_grid, plot.plan->kind);
        return isDragged ? std::optional(Qt::SizeHorCursor) : std::nullopt;
    }

    void beginDrag(const ShownPlot& plot, QPointF point, Qt::KeyboardModifiers) override {
        m_drag = {plot, beginMovingParameter(m_workspace, m_grid)};
        continueDrag(point);
    }

    void continueDrag(QPointF point) override {
        if (!m_drag)
            return;
        const ShownPlot& plot = m_drag->first;
        const PlotAxis& axis = plot.plan->x;
        const auto positionAt = [&](double x) { return axis.positionAt(plot.geometry.placeAt({x, 0}).x()); };
        const double position = std::clamp(positionAt(point.x()), 0.0, static_cast<double>(axis.length - 1));
        const double perUnit = std::abs(positionAt(point.x() + 1) - positionAt(point.x()));
        // It catches on the bins, which are what the transform has.
        const double offset = position - std::round(position);
        const BinAxis& bins = axis.bins.value();
        double frequency = bins.frequencyAt(std::llround(position));
        if (std::abs(offset) > 2.5 * perUnit)
            frequency =
                roundedTo(frequency + offset * bins.calibration.step, perUnit * std::abs(bins.calibration.step));
        m_workspace.adjust(QObject::tr("Wind"),
                           [=](Settings& settings) { settings.view.windingFrequency = frequency; });
    }

    void endDrag() override {
        m_drag.reset();
        m_workspace.store().endAdjustment();
    }

private:
    bool setsWinding(const PlotPlan& plan) const {
        const bool isWound = m_grid.planOf(PlotKind::Winding) || m_grid.planOf(PlotKind::Centroid);
        return isWound && plan.x.bins && (plan.kind == PlotKind::Centroid || plan.kind == PlotKind::Magnitude);
    }

    Workspace& m_workspace;
    PlotGrid& m_grid;
    std::optional<std::pair<ShownPlot, MovingParameter>> m_drag;
};

class OutputOverlay final : public PlotOverlay {
public:
    OutputOverlay(Workspace& workspace, const PlotGrid& grid) : m_workspace(workspace), m_grid(grid) {}

    std::optional<Qt::CursorShape> cursorAt(const ShownPlot& plot, QPointF point) const override {
        return outputAt(plot, point) ? std::optional(Qt::PointingHandCursor) : std::nullopt;
    }

    void beginDrag(const ShownPlot& plot, QPointF point, Qt::KeyboardModifiers) override {
        m_workspace.edit(QObject::tr("Lit output"), [output = outputAt(plot, point)](Settings& settings) {
            settings.view.litBin = settings.view.litBin == output ? std::nullopt : output;
        });
    }

private:
    std::optional<Index> outputAt(const ShownPlot& plot, QPointF point) const {
        if (!plot.plan->diagram || !isLargePlot(m_grid, plot.plan->kind))
            return {};
        const std::shared_ptr<const Diagram> diagram = shownDiagram(m_grid, plot.plan->kind);
        const DiagramSpot* spot = diagram ? diagram->spotAt(plot.geometry.placeAt(point)) : nullptr;
        return spot ? spot->output : std::nullopt;
    }

    Workspace& m_workspace;
    const PlotGrid& m_grid;
};

} // namespace

bool isLargePlot(const PlotGrid& grid, PlotKind kind) {
    const std::vector<PlotKind>& large = grid.largePlots();
    return large.empty() || std::ranges::count(large, kind) > 0 || grid.maximised() == kind;
}

std::shared_ptr<const Diagram> shownDiagram(const PlotGrid& grid, PlotKind kind) {
    for (const PlotCanvas* canvas : grid.findChildren<PlotCanvas*>(Qt::FindDirectChildrenOnly)) {
        if (canvas->picture() && canvas->picture()->plan->kind == kind)
            return canvas->picture()->diagram;
    }
    return {};
}

std::unique_ptr<PlotOverlay> makeWindingOverlay(Workspace& workspace, PlotGrid& grid) {
    return std::make_unique<WindingOverlay>(workspace, grid);
}

std::unique_ptr<PlotOverlay> makeOutputOverlay(Workspace& workspace, const PlotGrid& grid) {
    return std::make_unique<OutputOverlay>(workspace, grid);
}

} // namespace fftx

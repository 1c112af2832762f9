#include "pages/explore/Overlays.h"
#include "signal/Components.h"
#include "signal/Strokes.h"

namespace fftx {
namespace {

class DrawingOverlay final : public PlotOverlay {
public:
    DrawingOverlay(Workspace& workspace, PlotGrid& grid) : m_workspace(workspace), m_grid(grid) {}

    std::optional<Qt::CursorShape> cursorAt(const ShownPlot& plot, QPointF) const override {
        return drawnComponent(*plot.plan) ? std::optional(Qt::PointingHandCursor) : std::nullopt;
    }

    void beginDrag(const ShownPlot& plot, QPointF point, Qt::KeyboardModifiers modifiers) override {
        const std::optional<std::size_t> index = drawnComponent(*plot.plan);
        if (!index)
            return;
        const Shape shape = plainlyShownShape(m_workspace, *plot.plan);
        const double brush = m_workspace.preferences().value(apertureBrushKey, defaultApertureBrush).toDouble();
        m_drag = {plot,
                  shape,
                  *index,
                  textOf(componentsOf(m_workspace.settings().source.generator)[*index]),
                  (modifiers & Qt::ShiftModifier) != 0,
                  {brush / static_cast<double>(shape.back())},
                  beginMovingParameter(m_workspace, m_grid)};
        m_drag->stroke.width *= m_drag->erases ? -1 : 1;
        continueDrag(point);
    }

    void continueDrag(QPointF point) override {
        if (!m_drag)
            return;
        Drag& drag = *m_drag;
        const bool isImage = drag.plot.plan->isImage;
        const QPointF place = drag.plot.geometry.placeAt(point);
        const double y = isImage ? place.y() / static_cast<double>(drag.shape.front()) : drag.erases ? 0 : place.y();
        drag.stroke.points.emplace_back(place.x() / static_cast<double>(drag.shape.back()), y);
        m_workspace.adjust(QObject::tr("Draw"), [&](Settings& settings) {
            // Undo during the drag may have taken the component away.
            if (drawnComponent(*drag.plot.plan) == drag.component) {
                componentAt(settings.source.generator, drag.component).text =
                    drag.earlierStrokes + (drag.earlierStrokes.empty() ? "" : ";") + formatStroke(drag.stroke, isImage);
            }
        });
    }

    void endDrag() override {
        m_drag.reset();
        m_workspace.store().endAdjustment();
    }

private:
    struct Drag {
        ShownPlot plot;
        Shape shape;
        std::size_t component;
        std::string earlierStrokes;
        bool erases;
        DrawnStroke stroke;
        MovingParameter change;
    };

    /// The last component that strokes on this plot can go to.
    std::optional<std::size_t> drawnComponent(const PlotPlan& plan) const {
        if (plan.kind != PlotKind::Input || plainlyShownShape(m_workspace, plan).empty())
            return {};
        const std::vector<GeneratorSpec> components = componentsOf(m_workspace.settings().source.generator);
        std::optional<std::size_t> found;
        for (std::size_t i = 0; i < components.size(); ++i) {
            if (components[i].name == (plan.isImage ? "aperture" : "trace"))
                found = i;
        }
        return found;
    }

    Workspace& m_workspace;
    PlotGrid& m_grid;
    std::optional<Drag> m_drag;
};

} // namespace

std::unique_ptr<PlotOverlay> makeDrawingOverlay(Workspace& workspace, PlotGrid& grid) {
    return std::make_unique<DrawingOverlay>(workspace, grid);
}

} // namespace fftx

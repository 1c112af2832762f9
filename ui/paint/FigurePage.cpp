#include "paint/FigurePage.h"

#include "paint/PlotRenderer.h"
#include "products/ProductStore.h"
#include "scene/PlotPlans.h"

#include <fmt/format.h>

#include <QPainter>

namespace fftx {
namespace {

constexpr int figureTitleHeight = 24;

} // namespace

std::vector<PlanPointer> plansOfFigure(const Figure& figure) {
    if (figure.result.resolved.source.isNull())
        throw Error(ErrorCode::Usage, "There is no result to draw yet.");
    const Scene scene(figure.result, figure.view);

    std::vector<PlanPointer> plans;
    for (PlotKind kind : plotsOfFigure(figure)) {
        if (const std::string objection = scene.objectionTo(kind); !objection.empty())
            throw Error(ErrorCode::Usage, fmt::format("This result has no {} plot.", nameOf(kind)), objection);
        plans.push_back(planPlot(kind, scene, figure.pinned));
    }
    return plans;
}

Frame exactFrame(const PlotSource& source, const FrameRequest& request) {
    return ProductStore().answer({source.product, request});
}

std::vector<PlotKind> plotsOfFigure(const Figure& figure) {
    if (!figure.view.plots.empty())
        return figure.view.plots;
    return {figure.result.resolved.spec.kind == Kind::C2R ? PlotKind::Real : PlotKind::Magnitude};
}

double FigurePage::unitSize(const FigureStyle& style) {
    return style.fontPoints / 72 * style.dpi / plotTypeSize;
}

FigurePage::FigurePage(const Figure& figure, const FigureStyle& style, double scale)
    : FigurePage(
          plansOfFigure(figure), figure.zoom, style.title.value_or(figure.result.job.data.name), style, scale,
          [store = std::make_shared<ProductStore>()](const Question& question) { return store->answer(question); }) {}

FigurePage::FigurePage(const std::vector<PlanPointer>& plans, const Zoom& zoom, const std::string& title,
                       const FigureStyle& style, double scale, const Answerer& answer)
    : m_isDark(style.dark), m_size(QSizeF(style.size) / unitSize(style)), m_title(plainLine(title)) {
    QRect page(0, 0, static_cast<int>(m_size.width()), static_cast<int>(m_size.height()));
    page.adjust(0, m_title.isEmpty() ? 0 : figureTitleHeight, 0, -3);
    const std::vector<QRect> tiles = tilePlots(plans, page);
    for (std::size_t i = 0; i < plans.size(); ++i) {
        const auto layOut = [&](const Picture* picture) {
            return layOutPlot(picture ? *picture->plan : *plans[i], zoom, picture, tiles[i].size(), scale);
        };
        Picture picture = makePicture(plans[i], layOut(nullptr).viewport, answer);
        // The labels of the range that was found may need more room than was allowed.
        const PlotGeometry geometry = layOut(&picture);
        if (geometry.viewport != picture.viewport) {
            Viewport viewport = geometry.viewport;
            viewport.values = picture.range;
            picture = makePicture(plans[i], viewport, answer);
        }
        m_panels.push_back({tiles[i].topLeft(), geometry, std::move(picture)});
    }
}

void FigurePage::addRangesTo(Zoom& zoom) const {
    for (const Panel& panel : m_panels) {
        const Interval own = panel.picture.range;
        Interval& range = zoom.try_emplace(panel.picture.plan->value.zoomKey, own).first->second;
        range = {std::min(range.low, own.low), std::max(range.high, own.high)};
    }
}

Drawing FigurePage::drawing() const {
    return [this](QPaintDevice& device, double scale, bool isVector) { paint(device, scale, isVector); };
}

void FigurePage::paint(QPaintDevice& device, double scale, bool isVector) const {
    const Theme& theme = m_isDark ? darkTheme() : lightTheme();
    PlotRenderer renderer;
    PlotRenderer::Page page(renderer, device, scale, theme, isVector);
    QPainter& painter = page.painter();
    painter.fillRect(QRectF({}, m_size + QSizeF(1, 1)), theme.base);
    for (const Panel& panel : m_panels)
        page.paintPlot(panel.corner, panel.picture, panel.geometry);
    if (m_title.isEmpty())
        return;
    QFont font = plotFont(QFont::DemiBold);
    font.setPixelSize(plotTypeSize + 2);
    const QFontMetrics metrics(font);
    const QString title = metrics.elidedText(m_title, Qt::ElideMiddle, static_cast<int>(m_size.width()) - 16);
    painter.setFont(font);
    painter.setPen(theme.text);
    painter.drawText(QPointF((m_size.width() - metrics.horizontalAdvance(title)) / 2, figureTitleHeight - 3), title);
}

} // namespace fftx

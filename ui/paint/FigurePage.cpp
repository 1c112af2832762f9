#include "paint/FigurePage.h"

#include "paint/Annotations.h"
#include "paint/PlotRenderer.h"
#include "products/ProductStore.h"
#include "scene/Diagram.h"
#include "scene/PlotPlans.h"
#include "scene/WorkingPlans.h"

#include <fmt/format.h>

#include <QPainter>

namespace fftx {
namespace {

bool areInOneColumn(const QRect& a, const QRect& b) {
    return a.left() == b.left() && a.right() == b.right();
}

/// Of plots that stand on each other along one axis, only the lowest labels it.
void shareXLabels(const std::vector<PlanPointer>& plans, std::vector<QRect>& tiles,
                  std::vector<PlotDressing>& dressings) {
    for (std::size_t i = 0; i < plans.size(); ++i) {
        // Beside another panel, it would gain no room.
        const auto isInRow = [&](const QRect& tile) {
            return tile.top() == tiles[i].top() && tile.bottom() == tiles[i].bottom();
        };
        if (std::ranges::count_if(tiles, isInRow) > 1)
            continue;
        for (std::size_t below = 0; below < plans.size(); ++below) {
            const bool isSameAxis =
                haveSameXAxis(*plans[i], *plans[below]) || (plans[i]->sharesTime && plans[below]->sharesTime);
            if (!isSameAxis || !areInOneColumn(tiles[i], tiles[below]) || tiles[below].top() != tiles[i].bottom() + 1 ||
                tiles[below].height() < 80 ||
                (dressings[i].xLabel && dressings[below].xLabel && dressings[i].xLabel != dressings[below].xLabel))
                continue;
            dressings[i].sharesXLabels = true;
            if (!dressings[below].xLabel)
                dressings[below].xLabel = dressings[i].xLabel;
        }
    }
    // In a whole stack, all give the lowest the room for its labels.
    const auto count = static_cast<int>(plans.size());
    if (count < 2 || std::ranges::count(dressings, true, &PlotDressing::sharesXLabels) + 1 < count ||
        plans.front()->sharesTime)
        return;
    const int gift = std::min(32 / count, std::ranges::min(tiles, {}, &QRect::height).height() - 80);
    for (int i = 1; i < count; ++i) {
        tiles[i - 1].setBottom(tiles[i - 1].bottom() - i * gift);
        tiles[i].setTop(tiles[i - 1].bottom() + 1);
    }
}

/// Those of another panel's margins that a panel must have to line up with it.
QMargins sharedMargins(const PlotPlan& plan, const QRect& tile, const PlotPlan& other, const QRect& otherTile,
                       const QMargins& margins) {
    if (isBareDiagram(plan) || isBareDiagram(other))
        return {};
    if (plan.cellAspect > 0 || other.cellAspect > 0) {
        const QSize difference = tile.size() - otherTile.size();
        const bool areAlike = plan.cellAspect > 0 && other.cellAspect > 0 && std::abs(difference.width()) <= 1 &&
                              std::abs(difference.height()) <= 1;
        return areAlike ? margins + QMargins(0, 0, difference.width(), difference.height()) : QMargins();
    }
    if (areInOneColumn(tile, otherTile))
        return {margins.left(), 0, margins.right(), 0};
    const bool areInOneRow = tile.top() == otherTile.top() && tile.bottom() == otherTile.bottom();
    return areInOneRow ? QMargins(0, margins.top(), 0, margins.bottom()) : QMargins();
}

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
    // Beside other plots, its panel says so.
    if (const PlotPlan& plan = *plans.front(); plans.size() == 1 && showsWorkings(plan.kind) && !plan.message.empty())
        throw Error(ErrorCode::Usage, fmt::format("This result has no {} plot.", nameOf(plan.kind)), plan.message);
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
    : m_isDark(style.dark), m_size(QSizeF(style.size) / unitSize(style)) {
    const std::vector<PlanPointer> plans = plansOfFigure(figure);
    ProductStore store;
    compose(plans, figure.zoom, titleOfFigure(figure), dressPanels(figure, plans), scale,
            [&](const Question& question) { return store.answer(question); });
    std::vector<PlotGeometry> geometries;
    std::ranges::transform(m_panels, std::back_inserter(geometries), &Panel::geometry);
    m_texts = editableTexts(figure, plans, geometries);
}

FigurePage::FigurePage(const std::vector<PlanPointer>& plans, const Zoom& zoom, const std::string& title,
                       const FigureStyle& style, double scale, const Answerer& answer, const FigureSettings& look,
                       const std::vector<PlotKind>& inFocus)
    : m_isDark(style.dark), m_size(QSizeF(style.size) / unitSize(style)) {
    compose(plans, zoom, title, plainDressings(look, plans.size()), scale, answer, inFocus);
}

void FigurePage::compose(const std::vector<PlanPointer>& plans, const Zoom& zoom, const std::string& title,
                         std::vector<PlotDressing> dressings, double scale, const Answerer& answer,
                         const std::vector<PlotKind>& inFocus) {
    m_family = dressings.empty() ? QString() : dressings.front().family;
    const PlotType type(m_family);
    const TextRole role = m_size.height() < 400 ? TextRole::Heading : TextRole::Title;
    m_title = type.at({0, 6}, type.elided(plainLine(title), role, m_size.width() - 16, Qt::ElideMiddle), role);
    m_title.box.moveLeft((m_size.width() - m_title.box.width()) / 2);
    QRect page(0, 0, static_cast<int>(m_size.width()), static_cast<int>(m_size.height()));
    page.setTop(m_title.text.isEmpty() ? 0 : role == TextRole::Title ? 24 : 20);

    std::vector<bool> areLarge(plans.size());
    for (std::size_t i = 0; i < plans.size(); ++i)
        areLarge[i] = std::ranges::count(inFocus, plans[i]->kind) > 0;
    std::vector<QRect> tiles = std::ranges::count(areLarge, true) == 0 ? tilePlots(plans, page)
                                                                       : placePlots(plans, areLarge, page, {}, 1).tiles;
    shareXLabels(plans, tiles, dressings);
    const auto layOut = [&](std::size_t i, const Picture* picture) {
        return layOutPlot(picture ? *picture->plan : *plans[i], zoom, picture, tiles[i].size(), scale,
                          ImageScales::Shown, dressings[i]);
    };
    for (std::size_t i = 0; i < plans.size(); ++i) {
        Picture picture = makePicture(plans[i], layOut(i, nullptr).viewport, answer);
        m_panels.push_back({tiles[i].topLeft(), layOut(i, &picture), std::move(picture)});
    }
    for (std::size_t i = 0; i < plans.size(); ++i) {
        for (std::size_t other = 0; other < plans.size(); ++other)
            dressings[i].leastMargins =
                dressings[i].leastMargins |
                sharedMargins(*plans[i], tiles[i], *plans[other], tiles[other], m_panels[other].geometry.margins);
        // A panel that shows only a message has no axis to share.
        dressings[i].sharesXLabels &=
            std::ranges::all_of(m_panels, [](const Panel& panel) { return panel.picture.message.empty(); });
    }
    // The labels of the ranges that were found have moved the edges of the data.
    for (std::size_t i = 0; i < plans.size(); ++i) {
        Panel& panel = m_panels[i];
        panel.geometry = layOut(i, &panel.picture);
        if (Viewport viewport = panel.geometry.viewport; viewport != panel.picture.viewport) {
            viewport.values = panel.picture.range;
            panel.picture = makePicture(plans[i], viewport, answer);
        }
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
    if (!m_title.text.isEmpty())
        paintText(painter, m_title, PlotType(m_family), theme.text);
}

} // namespace fftx

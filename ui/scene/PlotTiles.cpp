#include "scene/PlotGeometry.h"

#include "scene/Diagram.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// Width over height of the shape that suits a plot's data.
double preferredShape(const PlotPlan& plan) {
    if (plan.diagram)
        return plan.diagram->shape;
    return plan.cellAspect > 0 ? plan.x.extent.size() / (plan.y.extent.size() * plan.cellAspect) : 2.6;
}

/// The waveform above the spectrogram, and any others beside them or, on a narrow page, below.
std::vector<QRect> tilesAlongTime(const std::vector<PlanPointer>& plans, QRect page) {
    const int others = static_cast<int>(plans.size()) - 2;
    const bool areBeside = page.width() > 2.2 * page.height();
    QRect times = page;
    QRect rest = page;
    if (others > 0 && areBeside) {
        times.setWidth(page.width() * 3 / 5);
        rest.setLeft(times.right() + 1);
    } else if (others > 0) {
        times.setHeight(page.height() * 2 / 3);
        rest.setTop(times.bottom() + 1);
    }
    const int waveform = times.height() * 2 / 5;
    std::vector<QRect> tiles;
    int other = 0;
    for (const PlanPointer& plan : plans) {
        const QSize size = areBeside ? QSize(rest.width(), rest.height() / std::max(others, 1))
                                     : QSize(rest.width() / std::max(others, 1), rest.height());
        if (plan->sharesTime)
            tiles.push_back(plan->isImage ? times.adjusted(0, waveform, 0, 0)
                                          : QRect(times.topLeft(), QSize(times.width(), waveform)));
        else
            tiles.emplace_back(
                rest.topLeft() + other++ * (areBeside ? QPoint(0, size.height()) : QPoint(size.width(), 0)), size);
    }
    return tiles;
}

constexpr int leastStackedHeight = 80;

/// Levels are read more closely than what lies under them, and get twice the share of the height to spare.
std::vector<QRect> stackedTiles(const std::vector<PlanPointer>& plans, QRect page) {
    auto shares = std::ssize(plans) + std::ranges::count(plans, PlotKind::Magnitude, &PlotPlan::kind);
    auto spare = page.height() - leastStackedHeight * std::ssize(plans);
    std::vector<QRect> tiles;
    for (const PlanPointer& plan : plans) {
        const int share = plan->kind == PlotKind::Magnitude ? 2 : 1;
        const auto extra = static_cast<int>(spare * share / shares);
        tiles.emplace_back(page.topLeft(), QSize(page.width(), leastStackedHeight + extra));
        page.setTop(tiles.back().bottom() + 1);
        spare -= extra;
        shares -= share;
    }
    return tiles;
}

/// A diagram on the left, as large as suits its shape, and the traces above each other in the rest. Where that would
/// leave them too little, they lie side by side below it.
std::vector<QRect> tilesBesideDiagram(const std::vector<PlanPointer>& plans, const PlotPlan& diagram, QRect page) {
    const int width = qRound(page.height() * preferredShape(diagram));
    const bool areBeside = width <= page.width() * 2 / 3;
    const QRect own(page.topLeft(),
                    areBeside ? QSize(width, page.height()) : QSize(page.width(), page.height() * 5 / 8));
    const QRect rest = page.adjusted(areBeside ? own.width() : 0, areBeside ? 0 : own.height(), 0, 0);
    const auto traces = static_cast<int>(plans.size()) - 1;
    std::vector<QRect> tiles;
    int trace = 0;
    for (const PlanPointer& plan : plans) {
        if (plan.get() == &diagram) {
            tiles.push_back(own);
            continue;
        }
        const int length = areBeside ? rest.height() : rest.width();
        const int before = length * trace / traces;
        const int after = length - length * ++trace / traces;
        tiles.push_back(areBeside ? rest.adjusted(0, before, 0, -after) : rest.adjusted(before, 0, -after, 0));
    }
    return tiles;
}

/// A filter's result under its input, and the third trace beside them. Empty for other plots.
std::vector<QRect> tilesOfFilteredTrace(const std::vector<PlanPointer>& plans, QRect page) {
    if (plans.size() != 3 || plans[2]->original != plans[0] || !haveSameXAxis(*plans[0], *plans[2]) ||
        haveSameXAxis(*plans[0], *plans[1]) || page.width() < page.height())
        return {};
    const QRect input(page.topLeft(), page.size() / 2);
    return {input, page.adjusted(input.width(), 0, 0, 0), input.translated(0, input.height())};
}

} // namespace

bool haveSameXAxis(const PlotPlan& a, const PlotPlan& b) {
    return !a.isImage && !b.isImage && !isBareDiagram(a) && !isBareDiagram(b) && a.x.zoomKey == b.x.zoomKey &&
           a.x.unit == b.x.unit && a.x.first == b.x.first && a.x.step == b.x.step && a.x.extent == b.x.extent &&
           a.x.home == b.x.home;
}

std::vector<QRect> tilePlots(const std::vector<PlanPointer>& plans, QRect page, ImageScales scales) {
    if (std::ranges::count(plans, true, &PlotPlan::sharesTime) == 2)
        return tilesAlongTime(plans, page);
    if (std::vector<QRect> tiles = tilesOfFilteredTrace(plans, page); !tiles.empty())
        return tiles;
    const int count = static_cast<int>(plans.size());
    const auto followsFirst = [&](const PlanPointer& plan) { return haveSameXAxis(*plan, *plans.front()); };
    if (count > 1 && std::ranges::all_of(plans, followsFirst) && page.height() >= leastStackedHeight * count)
        return stackedTiles(plans, page);
    const auto isBare = [](const PlanPointer& plan) { return isBareDiagram(*plan); };
    if (count > 1 && std::ranges::count_if(plans, isBare) == 1 && std::ranges::none_of(plans, &PlotPlan::isImage) &&
        count <= 4)
        return tilesBesideDiagram(plans, **std::ranges::find_if(plans, isBare), page);
    std::vector<QRect> best;
    double bestScore = -1;
    for (int columns = 1; columns <= count; ++columns) {
        const int rows = (count + columns - 1) / columns;
        std::vector<QRect> tiles;
        double score = 0;
        for (int i = 0; i < count; ++i) {
            const int row = i / columns;
            const int inRow = std::min(columns, count - row * columns);
            const auto x = [&](int column) { return page.left() + page.width() * column / inRow; };
            const auto y = [&](int line) { return page.top() + page.height() * line / rows; };
            const QRect& tile =
                tiles.emplace_back(QPoint(x(i % columns), y(row)), QPoint(x(i % columns + 1) - 1, y(row + 1) - 1));
            const double shape = preferredShape(*plans[i]);
            const QSizeF margins = isBare(plans[i])               ? QSize(12, 32)
                                   : !plans[i]->isImage           ? QSize(75, 65)
                                   : scales == ImageScales::Shown ? QSize(140, 65)
                                                                  : QSize(12, 32);
            // A small tile sheds what would take more of it than this.
            const QSizeF room = QSizeF(tile.size()) - margins.boundedTo(0.3 * QSizeF(tile.size()));
            const double width = std::min(room.width(), room.height() * shape);
            // The smallest plot decides.
            const double size = std::max(width, 1.0) / std::sqrt(shape);
            score = i == 0 ? size : std::min(score, size);
        }
        if (score > bestScore)
            std::tie(bestScore, best) = std::pair(score, tiles);
    }
    return best;
}

PlotPlaces placePlots(const std::vector<PlanPointer>& plans, const std::vector<bool>& areLarge, QRect page,
                      QSize findings, double unit) {
    std::vector<PlanPointer> large;
    for (std::size_t i = 0; i < plans.size(); ++i) {
        if (areLarge[i])
            large.push_back(plans[i]);
    }
    const auto smallCount = static_cast<int>(plans.size() - large.size());
    PlotPlaces places;
    QRect main = page;
    QRect column = page;
    if (smallCount > 0 || !findings.isEmpty()) {
        const int usual = smallCount > 0 ? page.width() * 28 / 100 : 0;
        column.setLeft(page.right() + 1 - std::min(std::max(usual, findings.width()), page.width() * 2 / 5));
        main.setRight(column.left() - 2);
    }
    if (!findings.isEmpty()) {
        const int leastForPlots = std::min(static_cast<int>(smallCount * 120 * unit), page.height() * 2 / 3);
        places.findings = column;
        if (smallCount > 0) {
            // In whole steps, so that a table that gains a row seldom moves the plots.
            const int step = std::max(1, page.height() / 10);
            const int wanted = std::max(3, (findings.height() + step - 1) / step) * step;
            places.findings.setTop(page.bottom() + 1 - std::min(wanted, page.height() - leastForPlots));
        }
        column.setBottom(places.findings.top() - 2);
    }

    const std::vector<QRect> largeTiles = tilePlots(large, main);
    auto nextLarge = largeTiles.begin();
    int row = 0;
    for (const bool isLarge : areLarge) {
        if (isLarge) {
            places.tiles.push_back(*nextLarge++);
            continue;
        }
        const auto topOf = [&](int index) { return column.top() + (column.height() + 1) * index / smallCount; };
        places.tiles.emplace_back(QPoint(column.left(), topOf(row)), QPoint(column.right(), topOf(row + 1) - 2));
        ++row;
    }
    return places;
}

} // namespace fftx

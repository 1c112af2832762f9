#include "scene/PlotGeometry.h"

#include <QFontMetrics>
#include <QGuiApplication>

#include <cmath>

namespace fftx {
namespace {

constexpr int tileMargin = 7;
/// An axis's title and ticks, without their labels.
constexpr int axisFurniture = 28;
constexpr int histogramWidth = 16;
constexpr int colourBarWidth = 10;
constexpr int colourBarGap = 6;

/// At least four digits wide, so that changing numbers seldom move the plot.
int tickLabelWidth(const Ticks& ticks) {
    const QFontMetrics metrics(plotFont());
    int width = metrics.horizontalAdvance(QStringLiteral("−100"));
    for (const QString& label : ticks.labels)
        width = std::max(width, metrics.horizontalAdvance(label));
    return width;
}

int headerWidth(const PlotPlan& plan) {
    int width = QFontMetrics(plotFont(QFont::DemiBold)).horizontalAdvance(plainLine(plan.title)) + plotTypeSize +
                QFontMetrics(plotFont()).horizontalAdvance(joinedNotes(plan.notes));
    for (const Layer& layer : plan.layers)
        width += legendWidth(plainLine(layer.label));
    return width;
}

/// A title longer than its axis would run into its neighbours. The header has the name too, so the unit is what stays.
void fitTitle(Ticks& ticks, const PlotAxis& axis, int room) {
    const QFontMetrics metrics(plotFont());
    const qsizetype nameLength = plainLine(axis.name).size();
    if (metrics.horizontalAdvance(ticks.title) > room && ticks.title.size() > nameLength)
        ticks.title = ticks.title.mid(nameLength + 2).chopped(1);
    ticks.title = metrics.elidedText(ticks.title, Qt::ElideRight, room);
}

/// Width over height of the shape that suits a plot's data.
double preferredShape(const PlotPlan& plan) {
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

} // namespace

QFont plotFont(QFont::Weight weight) {
    QFont font = QGuiApplication::font();
    font.setPixelSize(plotTypeSize);
    font.setWeight(weight);
    // Hinted widths hold at one scale only.
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

QString joinedNotes(const std::vector<std::string>& notes) {
    QStringList lines;
    for (const std::string& note : notes)
        lines << plainLine(note);
    return lines.join(QStringLiteral(" · "));
}

int legendWidth(const QString& label) {
    return label.isEmpty() ? 0 : 28 + std::min(140, QFontMetrics(plotFont()).horizontalAdvance(label) + 1);
}

QPointF PlotGeometry::pointOf(QPointF place) const {
    return {area.left() + (place.x() - viewport.x.low) / viewport.x.size() * area.width(),
            area.top() + (vertical.high - place.y()) / vertical.size() * area.height()};
}

QPointF PlotGeometry::placeAt(QPointF point) const {
    return {viewport.x.low + (point.x() - area.left()) / area.width() * viewport.x.size(),
            vertical.high - (point.y() - area.top()) / area.height() * vertical.size()};
}

PlotGeometry layOutPlot(const PlotPlan& plan, const Zoom& zoom, const Picture* picture, QSize size, double scale,
                        ImageScales scales) {
    PlotGeometry plot{.size = size, .hasScales = !plan.isImage || scales == ImageScales::Shown};
    Viewport& view = plot.viewport;
    view.x = plan.x.viewIn(zoom);
    view.y = plan.y.viewIn(zoom);
    if (const auto found = zoom.find(plan.value.zoomKey); found != zoom.end())
        view.values = found->second;
    // A colour bar has to describe the colours that are on show, even if newer ones are on their way.
    plot.values = view.values && !plan.isImage ? *view.values : picture ? picture->range : Interval{};
    plot.vertical = !plan.isImage ? plot.values : plan.y.runsDown ? Interval{view.y.high, view.y.low} : view.y;

    const int headerLines = !plan.notes.empty() && headerWidth(plan) > size.width() - 2 * tileMargin ? 2 : 1;
    const int top = tileMargin + headerLines * plotLineHeight + 3;
    const int bottom = plot.hasScales ? axisFurniture + plotTypeSize + 4 : tileMargin;
    int height = std::max(8, size.height() - top - bottom);
    const auto makeVerticalTicks = [&] {
        plot.yTicks = plan.isImage ? ticksFor(plan.y, view.y, height, 0) : ticksFor(plan.value, plot.values, height, 0);
        plot.barTicks = plan.isImage ? ticksFor(plan.value, plot.values, height, 0) : Ticks{};
    };
    makeVerticalTicks();
    const auto labelWidth = [&](const Ticks& ticks, const char* widest) {
        return std::max(tickLabelWidth(ticks), plan.sharesTime ? tickLabelWidth({.labels = {widest}}) : 0);
    };
    const int left = tileMargin + (plot.hasScales ? axisFurniture + labelWidth(plot.yTicks, "−000.000") : 0);
    const int barParts =
        colourBarGap + histogramWidth + colourBarWidth + axisFurniture + labelWidth(plot.barTicks, "−0.000");
    const int right = tileMargin + (!plot.hasScales ? 0 : plan.isImage || plan.sharesTime ? barParts : plotTypeSize);
    int width = std::max(8, size.width() - left - right);

    QPoint inset;
    if (plan.cellAspect > 0) {
        const double shape = std::clamp(view.x.size() / (view.y.size() * plan.cellAspect), 0.1, 10.0);
        const QSize room(width, height);
        width = std::max(8, std::min(width, qRound(height * shape)));
        height = std::max(8, std::min(height, qRound(room.width() / shape)));
        inset = QPoint(room.width() - width, room.height() - height) / 2;
        makeVerticalTicks();
    }
    plot.area = QRect(QPoint(left, top) + inset, QSize(width, height));
    plot.xTicks = ticksFor(plan.x, view.x, width, 0.64 * plotTypeSize);
    fitTitle(plot.xTicks, plan.x, std::min(width + 2 * left, size.width()));
    fitTitle(plot.yTicks, plan.isImage ? plan.y : plan.value, height + 2 * plotLineHeight);
    fitTitle(plot.barTicks, plan.value, height + 2 * plotLineHeight);
    const int headerEnd =
        std::max(plot.area.right() + 1, std::min(size.width() - tileMargin, plot.area.left() + headerWidth(plan)));
    const int headerStart = std::max(tileMargin, std::min(plot.area.left(), headerEnd - headerWidth(plan)));
    plot.header = QRect(headerStart, tileMargin + inset.y(), headerEnd - headerStart, headerLines * plotLineHeight);
    if (plan.isImage)
        plot.header.setRight(size.width() - tileMargin);
    if (plan.isImage && plot.hasScales) {
        plot.histogram = QRect(plot.area.right() + 1 + colourBarGap, plot.area.top(), histogramWidth, height);
        plot.bar = QRect(plot.histogram.right() + 1, plot.area.top(), colourBarWidth, height);
    }

    const auto scaled = [&](double factor) {
        return QSize(static_cast<int>(width * factor), static_cast<int>(height * factor)).expandedTo({1, 1});
    };
    view.pixels = scaled(scale);
    // In print, a peak one device pixel wide would be too small to see.
    view.cells = scaled(std::min(scale, 2.0));
    return plot;
}

std::vector<QRect> tilePlots(const std::vector<PlanPointer>& plans, QRect page, ImageScales scales) {
    if (std::ranges::count(plans, true, &PlotPlan::sharesTime) == 2)
        return tilesAlongTime(plans, page);
    const int count = static_cast<int>(plans.size());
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
            const QSize margins = !plans[i]->isImage             ? QSize(85, 70)
                                  : scales == ImageScales::Shown ? QSize(170, 70)
                                                                 : QSize(14, 35);
            const QSizeF room = tile.size() - margins;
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

} // namespace fftx

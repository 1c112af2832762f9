#include "scene/PlotGeometry.h"

#include "scene/AxisLabels.h"
#include "scene/Diagram.h"
#include "scene/PlotHeader.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fftx {
namespace {

constexpr int tileMargin = 6;
constexpr int histogramWidth = 16;
constexpr int colourBarWidth = 9;
constexpr int colourBarGap = 6;
/// Between the header and the data, for the top number of an axis and the point of a colour bar.
constexpr int belowHeader = 5;

/// What a plot has around its data.
struct Furniture {
    bool hasAxes = false;
    bool hasXTitle = false;
    bool hasYTitle = false;
    bool hasBar = false;
    bool hasBarTitle = false;
    bool hasHistogram = false;
};

class PlotLayout {
public:
    PlotLayout(PlotGeometry& plot, const PlotPlan& plan, const Picture* picture, ImageScales scales,
               const PlotDressing& dressing)
        : m_plot(plot), m_plan(plan), m_picture(picture), m_scales(scales), m_dressing(dressing),
          m_type(dressing.family), m_size(plot.size) {}

    void run() {
        const bool hasTrueShape = m_plan.cellAspect > 0;
        const bool isBare = isBareDiagram(m_plan) || (m_plan.isImage && m_scales == ImageScales::Hidden);
        m_has = isBare ? Furniture() : hasTrueShape ? furnitureAroundImage() : furnitureBySize();
        m_plot.hasScales = m_has.hasAxes;
        m_plot.hasScaleBar = hasTrueShape && !m_has.hasAxes && m_scales == ImageScales::Shown;

        // The numbers decide the margins and the margins the numbers, so this starts from a guess.
        const int fullWidth = m_size.width() - 2 * tileMargin;
        const int letterWidth =
            m_dressing.letter.isEmpty() ? 0 : static_cast<int>(m_type.width(m_dressing.letter, TextRole::Title)) + 7;
        fitArea(usualMargins(m_has));
        const HeaderRoom room = headerRoom(fullWidth - letterWidth);
        PlotHeader header = hasHeader() ? layOutHeader(m_plan, m_picture, m_dressing, m_type, room) : PlotHeader();
        const int headerHeight = hasHeader() ? std::max(header.height, letterWidth > 0 ? 16 : 0) : 0;
        int yWidth = leastLabelWidth(false);
        int barWidth = leastLabelWidth(true);
        for (int pass = 0; pass < 3; ++pass) {
            fitArea(marginsOf(m_has, headerHeight, yWidth, barWidth) | m_dressing.leastMargins);
            const auto widened = [&](int width, const Ticks& ticks) {
                return std::max(width, std::min(widestTickLabel(ticks, m_type), m_size.width() / 4));
            };
            const std::pair needed(widened(yWidth, m_plot.yTicks), widened(barWidth, m_plot.barTicks));
            if (pass == 2 || needed == std::pair(yWidth, barWidth))
                break;
            std::tie(yWidth, barWidth) = needed;
        }
        if (hasHeader())
            placeHeader(std::move(header), room, headerHeight, letterWidth);
        if (!m_picture || m_picture->message.empty())
            placeScales();
    }

private:
    bool hasHeader() const { return m_size.height() >= 56 && m_size.width() >= 40; }
    bool holdsAxes() const { return m_size.width() >= 110 && m_size.height() >= 74; }

    /// A title that the user wrote stays where the plot's own would go.
    Furniture withEditedTitles(Furniture has) const {
        const auto settle = [](bool& hasTitle, const std::optional<QString>& edited, bool canHave) {
            hasTitle = canHave && (hasTitle || (edited && !edited->isEmpty()));
        };
        settle(has.hasXTitle, m_dressing.xLabel, has.hasAxes && m_size.height() >= 90);
        settle(has.hasYTitle, m_dressing.yLabel, has.hasAxes);
        settle(has.hasBarTitle, m_dressing.barLabel, has.hasBar);
        return has;
    }

    /// The sides follow from the width alone, so that plots above each other line up.
    Furniture furnitureBySize() const {
        const int width = m_size.width();
        if (!holdsAxes())
            return {};
        const bool isWide = width >= (m_dressing.isFigure ? 200 : 290);
        const bool hasBar = (m_plan.isImage || m_plan.sharesTime) && m_scales == ImageScales::Shown && width >= 290;
        return withEditedTitles({.hasAxes = true,
                                 .hasXTitle = isWide && m_size.height() >= (m_dressing.isFigure ? 120 : 180),
                                 .hasYTitle = isWide,
                                 .hasBar = hasBar,
                                 .hasBarTitle = hasBar && width >= 380,
                                 .hasHistogram = hasBar && width >= 560});
    }

    /// The most that leaves the image large, or hardly smaller than it could be.
    Furniture furnitureAroundImage() const {
        const auto sideWith = [&](const Furniture& has) {
            const QSize size = areaWithin(usualMargins(has)).size();
            return std::sqrt(size.width() * size.height());
        };
        const double bare = sideWith({});
        const bool hasAxes = !m_dressing.hasScaleBar;
        const bool isLabelled = hasAxes && (m_dressing.xLabel || m_dressing.yLabel);
        const std::array choices{
            Furniture{hasAxes, hasAxes, hasAxes, true, true, true}, Furniture{hasAxes, hasAxes, hasAxes, true, true},
            Furniture{.hasAxes = hasAxes, .hasBar = true}, Furniture{.hasAxes = isLabelled, .hasBar = true}};
        for (const Furniture& choice : choices) {
            const Furniture has = withEditedTitles(choice);
            const double side = sideWith(has);
            const bool isLarge = side >= (has.hasHistogram ? 300 : 165) && side >= 0.7 * bare;
            const bool costsLittle = !has.hasHistogram && side >= (has.hasAxes ? 0.9 : 0.85) * bare && side >= 70;
            if (holdsAxes() && (isLarge || costsLittle))
                return has;
        }
        return withEditedTitles({.hasAxes = isLabelled && holdsAxes()});
    }

    /// On screen there is room to spare, so that changing numbers seldom move the plot.
    int leastLabelWidth(bool isOfBar) const {
        if (m_dressing.isFigure)
            return 0;
        const bool isWide = m_has.hasYTitle;
        const char* widest = isWide && m_plan.sharesTime && !isOfBar            ? "−000.000"
                             : isWide && (m_plan.sharesTime || !m_plan.isImage) ? "−0.000"
                                                                                : "−0.00";
        return static_cast<int>(m_type.width(QString::fromUtf8(widest), TextRole::Quiet));
    }

    QMargins marginsOf(const Furniture& has, int headerHeight, int yWidth, int barWidth) const {
        const auto title = [](bool isThere, const std::optional<QString>& edited, const Ticks& ticks) {
            return isThere && !(edited && ticks.title.isEmpty()) ? axisTitleRoom : 0;
        };
        QMargins margins(tileMargin, tileMargin + (headerHeight > 0 ? headerHeight + belowHeader - 1 : 0), tileMargin,
                         tileMargin);
        if (has.hasAxes) {
            margins.setLeft(tileMargin + title(has.hasYTitle, m_dressing.yLabel, m_plot.yTicks) + yWidth +
                            tickLabelGap);
            margins.setRight(tileMargin + (has.hasYTitle ? 6 : 2));
        }
        if (has.hasAxes && !m_dressing.sharesXLabels)
            margins.setBottom(tileMargin + plotTextHeight + 3 + title(has.hasXTitle, m_dressing.xLabel, m_plot.xTicks));
        if (has.hasBar)
            margins.setRight(tileMargin + colourBarGap + (has.hasHistogram ? histogramWidth : 0) + colourBarWidth +
                             tickLabelGap + barWidth + title(has.hasBarTitle, m_dressing.barLabel, m_plot.barTicks));
        return margins;
    }

    /// What is shed must not depend on the values, or a new picture could change the layout back and forth.
    QMargins usualMargins(const Furniture& has) const { return marginsOf(has, hasHeader() ? 16 : 0, 24, 24); }

    QRect areaWithin(const QMargins& margins) const {
        const QSize room = m_size.shrunkBy(margins).expandedTo({8, 8});
        QSize size = room;
        if (m_plan.cellAspect > 0) {
            const Viewport& view = m_plot.viewport;
            const double shape = std::clamp(view.x.size() / (view.y.size() * m_plan.cellAspect), 0.1, 10.0);
            size = room.boundedTo({qRound(room.height() * shape), qRound(room.width() / shape)}).expandedTo({8, 8});
        }
        const QSize spare = room - size;
        return {QPoint(margins.left() + spare.width() / 2, margins.top() + spare.height() / 2), size};
    }

    void fitArea(const QMargins& margins) {
        m_plot.margins = margins;
        m_plot.area = areaWithin(margins);
        const auto ticks = [](const std::optional<QString>& title, const PlotAxis& axis, Interval view, int length,
                              double perCharacter) {
            // A long axis has its ticks further apart, which keeps the grid quiet.
            const double pixels = std::min((perCharacter > 0 ? 1 : 1.3) * length, 90 + 0.7 * length);
            return title ? ticksTitled(*title, axis, view, pixels, perCharacter)
                         : ticksFor(axis, view, pixels, perCharacter);
        };
        const QRect& area = m_plot.area;
        const Viewport& view = m_plot.viewport;
        // An image has about as many ticks across as down.
        m_plot.xTicks = ticks(m_dressing.xLabel, m_plan.x, view.x, area.width() * (m_plan.cellAspect > 0 ? 7 : 5) / 5,
                              0.6 * plotTypeSize);
        m_plot.yTicks = m_plan.isImage ? ticks(m_dressing.yLabel, m_plan.y, view.y, area.height(), 0)
                                       : ticks(m_dressing.yLabel, m_plan.value, m_plot.values, area.height(), 0);
        if (m_plan.isImage)
            m_plot.barTicks = ticks(m_dressing.barLabel, m_plan.value, m_plot.values, area.height(), 0);
    }

    HeaderRoom headerRoom(int width) const {
        QStringList units;
        const bool repeatsXUnit = m_plan.isImage && m_plot.yTicks.unit == m_plot.xTicks.unit;
        if (m_has.hasAxes && !m_has.hasYTitle && !repeatsXUnit && !m_plot.yTicks.title.isEmpty())
            units << m_plot.yTicks.unit;
        if (m_has.hasBar && !m_has.hasBarTitle && !m_plot.barTicks.title.isEmpty())
            units << m_plot.barTicks.unit;
        units.removeAll(QString());
        const int room = m_size.shrunkBy(m_plot.margins).height();
        const int spareRows = m_dressing.isFigure ? (room - 30) / 36 : (room - 70) / 64;
        const bool wrapsNotes = m_plan.cellAspect > 0 ? room - m_plot.area.height() >= 16 || room > 520 ||
                                                            (m_dressing.isFigure && room > 200)
                                                      : room >= 160;
        return {width, std::max(0, spareRows), wrapsNotes, units.join(QStringLiteral(", "))};
    }

    /// Over the data if it fits there, and otherwise over the axes too.
    void placeHeader(PlotHeader header, HeaderRoom room, int height, int letterWidth) {
        const QRect& area = m_plot.area;
        const int end = m_size.width() - tileMargin;
        const int outerLeft = area.left() - m_plot.margins.left() + tileMargin;
        const int inner = std::max(area.left(), outerLeft + letterWidth);
        const int outerRight = area.right() + 1 + m_plot.margins.right() - tileMargin;
        int left = tileMargin + letterWidth;
        for (const auto& [from, to] : {std::pair(inner, area.right() + 1), std::pair(inner, outerRight),
                                       std::pair(inner, end), std::pair(outerLeft + letterWidth, end)}) {
            HeaderRoom narrower = room;
            narrower.width = std::min(to, end) - from;
            PlotHeader tried = layOutHeader(m_plan, m_picture, m_dressing, m_type, narrower);
            const auto words = [](const PlotText& text) { return text.text; };
            if (tried.height == header.height && std::ranges::equal(tried.texts, header.texts, {}, words, words)) {
                std::tie(header, left, room) = std::tuple(std::move(tried), from, narrower);
                break;
            }
        }
        const int top = area.top() - m_plot.margins.top() + tileMargin - 1;
        m_plot.header = QRect(left, top, room.width, height);
        if (letterWidth > 0)
            m_plot.texts.push_back(m_type.at(QPointF(std::min(outerLeft, left - letterWidth), top + 0.5),
                                             m_dressing.letter, TextRole::Title));
        for (const PlotText& text : header.texts)
            m_plot.texts.emplace_back(text).box.translate(left, top);
        for (const LegendKey& key : header.keys)
            m_plot.keys.emplace_back(key).box.translate(left, top);
    }

    void placeScales() {
        const QRect& area = m_plot.area;
        const QRect outer = area + m_plot.margins - QMargins(tileMargin, 0, tileMargin, 0);
        Interval xRoom{2, m_size.width() - 2.0};
        if (m_has.hasBar && m_plan.isImage) {
            const int left = area.right() + 1 + colourBarGap;
            if (m_has.hasHistogram)
                m_plot.histogram = QRect(left, area.top(), histogramWidth, area.height());
            m_plot.bar = QRect(left + m_plot.histogram.width(), area.top(), colourBarWidth, area.height());
            const double titleLeft =
                std::min(outer.right() + 1 - plotTextHeight,
                         m_plot.bar.right() + tickLabelGap + 4 + widestTickLabel(m_plot.barTicks, m_type));
            const bool hasTitle = m_has.hasBarTitle && !m_plot.barTicks.title.isEmpty();
            addBarLabels(m_plot, m_type, hasTitle ? std::optional(titleLeft) : std::nullopt);
            xRoom.high = hasTitle ? titleLeft - 2 : xRoom.high;
        }
        if (!m_has.hasAxes)
            return;
        const bool hasYTitle = m_has.hasYTitle && !m_plot.yTicks.title.isEmpty();
        addYLabels(m_plot, m_type, hasYTitle ? std::optional<double>(outer.left()) : std::nullopt);
        xRoom.low = hasYTitle ? outer.left() + plotTextHeight + 2 : xRoom.low;
        if (!m_dressing.sharesXLabels)
            addXLabels(m_plot, m_type, xRoom, m_has.hasXTitle);
    }

    PlotGeometry& m_plot;
    const PlotPlan& m_plan;
    const Picture* m_picture;
    ImageScales m_scales;
    const PlotDressing& m_dressing;
    PlotType m_type;
    QSize m_size;
    Furniture m_has;
};

} // namespace

QPointF PlotGeometry::pointOf(QPointF place) const {
    return {area.left() + (place.x() - viewport.x.low) / viewport.x.size() * area.width(),
            area.top() + (vertical.high - place.y()) / vertical.size() * area.height()};
}

QPointF PlotGeometry::placeAt(QPointF point) const {
    return {viewport.x.low + (point.x() - area.left()) / area.width() * viewport.x.size(),
            vertical.high - (point.y() - area.top()) / area.height() * vertical.size()};
}

PlotGeometry layOutPlot(const PlotPlan& plan, const Zoom& zoom, const Picture* picture, QSize size, double scale,
                        ImageScales scales, const PlotDressing& dressing) {
    PlotGeometry plot{.size = size, .family = dressing.family};
    Viewport& view = plot.viewport;
    view.x = plan.x.viewIn(zoom);
    view.y = plan.y.viewIn(zoom);
    if (const auto found = zoom.find(plan.value.zoomKey); found != zoom.end())
        view.values = found->second;
    // A colour bar has to describe the colours that are on show, even if newer ones are on their way.
    plot.values = view.values && !plan.isImage ? *view.values : picture ? picture->range : Interval{};
    plot.vertical = !plan.isImage ? plot.values : plan.y.runsDown ? Interval{view.y.high, view.y.low} : view.y;
    PlotLayout(plot, plan, picture, scales, dressing).run();
    if (isBareDiagram(plan)) {
        view.x = {0, static_cast<double>(plot.area.width())};
        view.y = {0, static_cast<double>(plot.area.height())};
        plot.vertical = {view.y.high, 0};
    }

    const auto scaled = [&](double factor) {
        return QSize(static_cast<int>(plot.area.width() * factor), static_cast<int>(plot.area.height() * factor))
            .expandedTo({1, 1});
    };
    view.pixels = scaled(scale);
    // In print, a peak one device pixel wide would be too small to see.
    view.cells = scaled(std::min(scale, 2.0));
    return plot;
}

} // namespace fftx

#include "paint/PlotLabels.h"

#include "analysis/Units.h"
#include "paint/CurvePainter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace fftx {
namespace {

/// The places where an image stands out from all around it.
std::vector<QPointF> spotsOf(const Picture& picture, const QRectF& area) {
    constexpr int blockSize = 5;
    const QImage& image = picture.image;
    const int side = std::max(1, qRound(blockSize * image.width() / area.width()));
    const int columns = image.width() / side;
    const int rows = image.height() / side;
    // Green rises along every colour map of levels but the one that darkens.
    const int flip = picture.colourMap == "ink" ? 255 : 0;
    std::vector<int> tops(static_cast<std::size_t>(rows) * columns);
    for (int y = 0; y < rows * side; ++y) {
        const auto* pixel = reinterpret_cast<const QRgb*>(image.constScanLine(y));
        for (int& top : std::span(tops).subspan(static_cast<std::size_t>(y / side) * columns, columns)) {
            for (const QRgb* const end = pixel + side; pixel < end; ++pixel)
                top = std::max(top, qGreen(*pixel) ^ flip);
        }
    }
    std::vector<QPointF> spots;
    for (int y = 2; y + 2 < rows; ++y) {
        for (int x = 2; x + 2 < columns; ++x) {
            const int at = y * columns + x;
            if (tops[at] > 30 + std::max({tops[at - 2], tops[at + 2], tops[at - 2 * columns], tops[at + 2 * columns]}))
                spots.push_back(area.topLeft() + QPointF(x + 0.5, y + 0.5) * side * area.width() / image.width());
        }
    }
    return spots;
}

/// Finds the parts of a plot's area that hold nothing yet.
class LabelRoom {
public:
    LabelRoom(const Picture& picture, const PlotGeometry& plot)
        : m_area(plot.area), m_skyline(plot.area.width() + 1, INFINITY) {
        for (const Curve& curve : picture.curves)
            addCurve(curve, plot);
        if (picture.plan->isSpectrum && !picture.peaks.empty() && !picture.image.isNull())
            m_spots = spotsOf(picture, m_area);
    }

    void take(const QRectF& box) { m_taken.push_back(box); }
    void takeAround(QPointF point, double radius) {
        take({point - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)});
        m_points.push_back(point);
    }
    void takeLeader(const QLineF& leader) { m_leaders.push_back(leader); }

    /// Above the curves; or with `mayLieUnder`, anywhere off their outline.
    bool isFree(const QRectF& box, bool mayLieUnder = false) const {
        const auto covers = [&](const QRectF& other) { return other.intersects(box); };
        const auto cuts = [&](const QLineF& leader) { return clippedLine(leader, box).has_value(); };
        if (!m_area.contains(box) || std::ranges::any_of(m_taken, covers) || std::ranges::any_of(m_leaders, cuts))
            return false;
        const auto [highest, lowest] = std::minmax_element(m_skyline.begin() + columnAt(box.left() - 1),
                                                           m_skyline.begin() + columnAt(box.right() + 1) + 1);
        return box.bottom() + 1 <= *highest || (mayLieUnder && box.top() - 1 >= *lowest);
    }

    /// The nearest free place from which a line reaches the point, and above it for choice.
    std::optional<QRectF> near(QPointF point, QSizeF size, int gap, double reach) const {
        std::optional<QRectF> best;
        double leastCost = reach;
        const auto consider = [&](QRectF box) {
            box.moveLeft(std::max(m_area.left() + 2, std::min(box.left(), m_area.right() - 2 - box.width())));
            box.moveTop(std::max(m_area.top() + 1, box.top()));
            const QLineF leader = leaderTo(box, point);
            const double offCentre = std::abs(box.center().x() - point.x());
            // With no line to its point, a label is read as that of the one it stands over.
            const auto isRival = [&](QPointF other) {
                return std::abs(box.center().x() - other.x()) < offCentre && leaderTo(box, other).length() < 16;
            };
            double cost = leader.length() + 0.2 * offCentre + 0.5 * std::max(0.0, box.bottom() - point.y());
            cost += cost < leastCost && std::ranges::any_of(m_points, isRival) ? 25 : 0;
            const auto isCovered = [&](QPointF spot) { return box.adjusted(-3, -3, 3, 3).contains(spot); };
            cost += cost < leastCost && std::ranges::any_of(m_spots, isCovered) ? 30 : 0;
            const auto isCrossed = [&](const QRectF& other) {
                return !other.contains(point) && clippedLine(leader, other);
            };
            if (cost < leastCost && isFree(box) && std::ranges::none_of(m_taken, isCrossed))
                std::tie(best, leastCost) = std::pair(box, cost);
        };
        for (int up = gap; up < leastCost; up += 6)
            consider({point - QPointF(size.width() / 2, up + size.height()), size});
        consider({point + QPointF(-size.width() / 2, gap), size});
        for (int aside = gap; aside < leastCost; aside += 6) {
            for (int up = -static_cast<int>(size.height()) - 12; up < leastCost; up += 6) {
                consider({point + QPointF(aside, -up - size.height()), size});
                consider({point - QPointF(aside + size.width(), up + size.height()), size});
            }
        }
        return best;
    }

    /// On the line at `x` or beside it, as high as can be.
    std::optional<QRectF> along(double x, QSizeF size) const {
        for (int down = 1; down < m_area.height(); down += 4) {
            for (const double left : {x - size.width() / 2, x, x - size.width(), x + 6, x - size.width() - 6}) {
                if (const QRectF box({left, m_area.top() + down}, size); isFree(box, true))
                    return box;
            }
        }
        return {};
    }

private:
    std::ptrdiff_t columnAt(double x) const {
        return static_cast<std::ptrdiff_t>(std::clamp(x - m_area.left(), 0.0, m_area.width()));
    }

    void addInk(std::ptrdiff_t column, double y) { m_skyline[column] = std::min(m_skyline[column], y); }

    /// A spectrum's bins may stand on stems, so all below them counts as theirs.
    void addCurve(const Curve& curve, const PlotGeometry& plot) {
        std::optional<QPointF> last;
        for (const CurvePoint& point : curve.points) {
            QPointF top = plot.pointOf({point.place, point.high});
            if (point.isHidden || std::isnan(top.y())) {
                last.reset();
                continue;
            }
            top.setY(std::clamp(top.y(), m_area.top() - 1e5, m_area.bottom() + 1e5));
            if (top.x() >= m_area.left() && top.x() <= m_area.right())
                addInk(columnAt(top.x()), top.y());
            for (auto column = last ? columnAt(last->x()) : 0; last && column < columnAt(top.x()); ++column) {
                const double share =
                    (m_area.left() + static_cast<double>(column) + 1 - last->x()) / (top.x() - last->x());
                for (const std::ptrdiff_t side : {column, column + 1})
                    addInk(side, last->y() + share * (top.y() - last->y()));
            }
            last = top;
        }
    }

    QRectF m_area;
    /// For each column of the area, the top of its curves.
    std::vector<double> m_skyline;
    std::vector<QRectF> m_taken;
    /// Those that are marked, and the weaker peaks of an image, which a caption covers only if it must.
    std::vector<QPointF> m_points;
    std::vector<QPointF> m_spots;
    std::vector<QLineF> m_leaders;
};

QSizeF captionSize(const QStringList& lines, const PlotType& type) {
    double width = 0;
    for (const QString& line : lines)
        width = std::max(width, type.width(line, TextRole::Small));
    return {width + 6, static_cast<double>(lines.size()) * plotTextHeight};
}

void writeCaption(PlacedMark& mark, const QRectF& box, const QStringList& lines, const PlotType& type) {
    mark.box = box;
    for (qsizetype i = 0; i < lines.size(); ++i) {
        PlotText& line = mark.lines.emplace_back(type.at({}, lines[i], i == 0 ? TextRole::Small : TextRole::Quiet));
        line.box.moveCenter({box.center().x(), box.top() + (static_cast<double>(i) + 0.5) * plotTextHeight});
    }
}

/// "nm⁻¹" reads better after a number than "1/nm".
QString scaleBarText(double length, const std::string& unit, const PlotAxis& axis) {
    const bool isReciprocal = unit.starts_with("1/") && unit.find_first_of(" /", 2) == std::string::npos;
    const std::string name = isReciprocal ? unit.substr(2) + "⁻¹" : !unit.empty() ? unit : axis.bins ? "bins" : "px";
    return plainLine(fmt::format("{:g} {}", length, name));
}

std::optional<ScaleBar> placeScaleBar(const PlotAxis& axis, const PlotGeometry& plot, const PlotType& type,
                                      const LabelRoom& room) {
    const double span = std::abs(plot.viewport.x.size() * axis.step);
    if (!std::isnormal(span))
        return {};
    const ScaledUnit unit = scaledUnit(axis.unit, 0.3 * span);
    const double most = 0.3 * span / unit.factor;
    const double decade = std::pow(10.0, std::floor(std::log10(most)));
    const double length = decade * (most >= 5 * decade ? 5 : most >= 2 * decade ? 2 : 1);
    const QRectF area = plot.area;
    const double width = length * unit.factor / span * area.width();
    PlotText label = type.at({}, scaleBarText(length, unit.unit, axis), TextRole::Small);
    QRectF box(0, 0, std::max(width, label.box.width()) + 8, plotTextHeight + 9);
    const double inset = std::min(6.0, area.width() / 40);
    for (const double top : {area.bottom() - inset - box.height(), area.top() + inset}) {
        for (const double left : {area.left() + inset, area.right() - inset - box.width()}) {
            box.moveTo(left, top);
            label.box.moveCenter({box.center().x(), top + 1 + plotTextHeight / 2.0});
            if (room.isFree(box))
                return ScaleBar{box, {box.center().x() - width / 2, box.bottom() - 7, width, 3}, label};
        }
    }
    return {};
}

/// A mark with its caption, and the shorter ones that may stand in for it.
struct WantedMark {
    PlacedMark mark;
    std::vector<QStringList> captions;
};

std::vector<WantedMark> marksInView(const Picture& picture, const PlotGeometry& plot) {
    const QRectF area = plot.area;
    const bool isSmall = area.height() < 130 || area.width() < 220;
    std::vector<WantedMark> wanted;
    for (const PeakMark& peak : picture.peaks) {
        const QPointF point = peak.place ? plot.pointOf(*peak.place) : QPointF(-1, -1);
        if (!std::isfinite(point.x() + point.y()) || !area.contains(point))
            continue;
        QStringList lines;
        for (const std::string& line : peak.caption)
            lines << plainLine(line).replace(u'-', u'−');
        WantedMark& added = wanted.emplace_back(WantedMark{{MarkShape::Peak, point}});
        if (lines.size() > 1 && !isSmall)
            added.captions.push_back(lines);
        if (!lines.empty())
            added.captions.push_back({lines.front()});
    }
    for (const PointMark& mark : picture.findings.marks) {
        QPointF point = plot.pointOf(mark.place);
        if (!(point.x() >= area.left() && point.x() <= area.right()) || (!mark.isCursor && !(point.y() >= area.top())))
            continue;
        // A harmonic below the range still shows where it would be.
        if (!mark.isCursor)
            point.setY(std::min(point.y(), area.bottom()));
        const QString name = plainLine(mark.label);
        const auto same = std::ranges::find_if(wanted, [&](const WantedMark& other) {
            return other.mark.shape != MarkShape::Cursor && !other.captions.empty() &&
                   std::abs(other.mark.point.x() - point.x()) < 2 && std::abs(other.mark.point.y() - point.y()) < 10;
        });
        if (mark.isCursor || same == wanted.end()) {
            wanted.push_back({{mark.isCursor ? MarkShape::Cursor : MarkShape::Harmonic, point}, {{name}}});
            continue;
        }
        for (QStringList& caption : same->captions)
            caption.front() =
                same->mark.shape == MarkShape::Peak ? name + " · " + caption.front() : caption.front() + ", " + name;
        if (same->mark.shape == MarkShape::Peak && isSmall)
            same->captions = {{name}};
        else if (same->mark.shape == MarkShape::Peak)
            same->captions.push_back({name});
    }
    return wanted;
}

} // namespace

QLineF leaderTo(const QRectF& label, QPointF point) {
    return {point,
            {std::clamp(point.x(), label.left(), label.right()), std::clamp(point.y(), label.top(), label.bottom())}};
}

PlotLabels placeLabels(const Picture& picture, const PlotGeometry& plot, const PlotType& type) {
    const PlotPlan& plan = *picture.plan;
    std::vector<WantedMark> wanted = marksInView(picture, plot);
    if (wanted.empty() && !plot.hasScaleBar)
        return {};
    LabelRoom room(picture, plot);
    const int radius = plan.isImage ? 6 : 4;
    // An image's spectrum has its strongest bin at zero frequency, and a twin opposite each peak.
    const bool hasCentre = plan.isImage && plan.x.bins && plan.y.bins;
    const QPointF centre =
        hasCentre ? plot.pointOf({plan.x.bins->positionOf(0), plan.y.bins->positionOf(0)}) : QPointF();
    if (hasCentre)
        room.takeAround(centre, radius);
    for (const auto& [mark, captions] : wanted) {
        if (mark.shape != MarkShape::Cursor)
            room.takeAround(mark.point - QPointF(0, mark.shape == MarkShape::Harmonic ? 3.5 : 0), radius);
        if (hasCentre)
            room.takeAround(2 * centre - mark.point, radius - 2);
    }

    PlotLabels labels;
    if (plot.hasScaleBar)
        labels.scaleBar = placeScaleBar(plan.x, plot, type, room);
    if (labels.scaleBar)
        room.take(labels.scaleBar->box);
    // The strongest peak has the first choice, and then the short labels, which must stay close to their marks.
    if (!wanted.empty())
        std::stable_partition(wanted.begin() + 1, wanted.end(),
                              [](const WantedMark& each) { return each.mark.shape != MarkShape::Peak; });
    const double farthest = std::clamp(std::min(plot.area.width(), plot.area.height()) / 3.0, 40.0, 90.0);
    for (auto& [mark, captions] : wanted) {
        const bool isCursor = mark.shape == MarkShape::Cursor;
        const int gap = radius + (mark.shape == MarkShape::Harmonic ? 4 : 1);
        // A short caption close by is better than a long one far away.
        for (const double reach : {22.0, farthest}) {
            for (auto caption = captions.begin(); caption != captions.end() && mark.lines.empty(); ++caption) {
                const QSizeF size = captionSize(*caption, type);
                if (const auto box = isCursor ? room.along(mark.point.x(), size + QSizeF(2, 0))
                                              : room.near(mark.point, size, gap, reach))
                    writeCaption(mark, *box, *caption, type);
            }
        }
        if (!mark.lines.empty())
            room.take(mark.box.adjusted(-1, -1, 1, 1));
        if (!mark.lines.empty() && !isCursor)
            room.takeLeader(leaderTo(mark.box, mark.point));
        labels.marks.push_back(std::move(mark));
    }
    return labels;
}

} // namespace fftx

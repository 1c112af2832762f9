#include "paint/CurvePainter.h"

#include "paint/CurveArtist.h"
#include "scene/LayerColours.h"

#include <QPainter>

#include <algorithm>
#include <array>
#include <cmath>

namespace fftx {
namespace {

/// Where curves lie on each other they take turns on top, which gives a line dashed in all their colours.
template <class Draw>
void drawInTurns(const std::vector<CurveArtist>& artists, const QRect& area, const Draw& draw) {
    constexpr int turnWidth = 8;
    using Heights = std::array<Interval, 3>;
    const auto coincide = [](const Heights& a, const Heights& b) {
        return std::ranges::equal(a, b, [](Interval one, Interval other) {
            return std::abs(one.low - other.low) < 1 && std::abs(one.high - other.high) < 1;
        });
    };
    std::vector<Heights> heights(artists.size());
    for (int turn = 0; turn * turnWidth < area.width(); ++turn) {
        const double left = area.left() + turn * turnWidth;
        std::ranges::transform(artists, heights.begin(), [&](const CurveArtist& artist) {
            return Heights{artist.heightsAt(left + 1), artist.heightsAt(left + 4), artist.heightsAt(left + 7)};
        });
        for (std::size_t i = 0; i < artists.size(); ++i) {
            const auto isSame = [&](const Heights& other) { return coincide(heights[i], other); };
            const auto own = heights.begin() + static_cast<std::ptrdiff_t>(i);
            const auto below = std::count_if(heights.begin(), own, isSame);
            const auto above = std::count_if(own + 1, heights.end(), isSame);
            if (above > 0 && turn % (below + 1 + above) == below) {
                draw(artists[i].between(left, left + turnWidth), 1);
            }
        }
    }
}

/// A curve with its look settled for the room that it has.
struct DrawnCurve {
    CurveArtist artist;
    /// Never Automatic.
    LayerLook look = LayerLook::Line;
    bool hasDots = false;
    bool hasBoldDots = false;
    /// Grey or faint.
    bool isBackdrop = false;
    /// It is a line that fills an area, and is not alone.
    bool isNoisy = false;
};

/// `isOnlySparse` is whether no other curve has its bins far apart.
void settleLook(DrawnCurve& curve, const Picture& picture, bool isOnlySparse) {
    using enum LayerLook;
    const PlotPlan& plan = *picture.plan;
    const CurveArtist& artist = curve.artist;
    if (curve.look == Automatic) {
        // Lines would join wrapped phases across their jumps, and miss a lone bin between hidden ones.
        const bool isWrappedPhase = plan.rangeRule == RangeRule::Turn;
        // Beside a finer curve, stems show where that is sampled; in decibels they would only fence it in.
        const bool standsOut = picture.curves.size() == 1 || (isOnlySparse && plan.rangeRule == RangeRule::FromZero);
        const bool hasStems = artist.isSparse() && standsOut && plan.isSpectrum && plan.rangeRule != RangeRule::Signal;
        curve.look = hasStems ? Stems : isWrappedPhase ? Dots : Line;
        curve.hasDots = artist.isSparse() || isWrappedPhase || (plan.kind == PlotKind::Phase && !picture.notes.empty());
    } else if (curve.look == Dots || curve.look == Stems) {
        curve.hasDots = curve.hasBoldDots = artist.hasRoomForDots();
        curve.look = curve.hasDots ? curve.look : Line;
    } else if (curve.look == Dashed && artist.isNoisy()) {
        curve.look = Line;
    }
    curve.isNoisy = picture.curves.size() > 1 && !curve.isBackdrop && curve.look == Line && artist.isNoisy();
}

/// From the back to the front.
std::vector<DrawnCurve> drawnCurvesOf(QPainter& painter, const Picture& picture, const PlotGeometry& plot,
                                      const Theme& theme, bool isVector) {
    std::vector<DrawnCurve> curves;
    for (const bool isFaint : {true, false}) {
        for (const Curve& curve : picture.curves) {
            if ((faintTwinOf(curve.colour) >= 0) != isFaint)
                continue;
            curves.push_back({.artist = CurveArtist(painter, plot, curve, curveColour(theme, curve.colour)),
                              .look = curve.look,
                              .isBackdrop = curve.colour < 0});
            if (!picture.plan->isSpectrum && !isVector && !curve.isExact)
                curves.back().artist.closeBeats();
        }
    }
    const auto sparse = std::ranges::count_if(curves, &CurveArtist::isSparse, &DrawnCurve::artist);
    for (DrawnCurve& curve : curves)
        settleLook(curve, picture, sparse == 1);
    return curves;
}

/// Under the curves, so that a jump which lies on one shows.
void paintGuideLines(QPainter& painter, const PlotPlan& plan, const PlotGeometry& plot, const Theme& theme) {
    const QRectF area = plot.area;
    painter.setPen(QPen(theme.mutedText, 0.9, Qt::DashLine, Qt::FlatCap));
    for (const auto& guide : plan.guides) {
        if (const double x = plot.pointOf({guide.first, 0}).x(); x >= area.left() && x <= area.right())
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
    }
}

/// Over all the lines, so that no curve hides the samples that it passes through.
void paintDots(const std::vector<DrawnCurve>& curves, const PlotPlan& plan, bool isVector) {
    // The phase of a pure tone is one point among blanks, which a stem and a bold dot make plain.
    std::vector<CurveArtist> lone;
    std::vector<const CurveArtist*> dotted;
    for (const DrawnCurve& curve : curves) {
        if (curve.hasDots && !curve.isBackdrop)
            dotted.push_back(&curve.artist);
        if (plan.kind == PlotKind::Phase && !plan.showsGaps)
            lone.emplace_back(curve.artist.lonePoints()).drawStems(0);
    }
    std::span<const CurveArtist* const> above(dotted);
    for (const DrawnCurve& curve : curves) {
        if (curve.hasDots && !curve.isBackdrop)
            above = above.subspan(1);
        if (curve.hasDots)
            curve.artist.drawDots(isVector, curve.hasBoldDots, curve.isBackdrop ? above.first(0) : above);
    }
    std::vector<const CurveArtist*> loneAbove(lone.size());
    std::ranges::transform(lone, loneAbove.begin(), [](const CurveArtist& points) { return &points; });
    for (std::size_t i = 0; i < lone.size(); ++i)
        lone[i].drawDots(isVector, true, std::span(loneAbove).subspan(i + 1));
}

} // namespace

QColor curveColour(const Theme& theme, int colour) {
    constexpr int hues = 8;
    if (const int series = faintTwinOf(colour); series >= 0) {
        // Opaque, as translucent lines are slow, and blotchy where their pieces meet.
        const QColor full = curveColour(theme, series);
        const auto mixed = [](int ink, int paper) { return (3 * ink + 2 * paper) / 5; };
        return {mixed(full.red(), theme.base.red()), mixed(full.green(), theme.base.green()),
                mixed(full.blue(), theme.base.blue())};
    }
    if (colour < 0)
        return theme.border;
    // Once the theme's colours are used up, they come again darker, and then lighter.
    const int round = colour / hues % 3;
    return round == 0 ? theme.series(colour) : theme.series(colour).darker(round == 1 ? 165 : 70);
}

std::optional<QLineF> clippedLine(const QLineF& line, const QRectF& box) {
    if (std::isnan(line.dx()) || std::isnan(line.dy()))
        return {};
    Interval inside{0, 1};
    const auto keepBetween = [&](double start, double change, double low, double high) {
        if (change == 0)
            return start >= low && start <= high;
        const auto [enter, leave] = std::minmax({(low - start) / change, (high - start) / change});
        inside = {std::max(inside.low, enter), std::min(inside.high, leave)};
        return inside.low < inside.high;
    };
    if (!keepBetween(line.x1(), line.dx(), box.left(), box.right()) ||
        !keepBetween(line.y1(), line.dy(), box.top(), box.bottom()))
        return {};
    return QLineF(line.pointAt(inside.low), line.pointAt(inside.high));
}

void paintCurves(QPainter& painter, const Picture& picture, const PlotGeometry& plot, const Theme& theme,
                 bool isVector) {
    const PlotPlan& plan = *picture.plan;
    paintGuideLines(painter, plan, plot, theme);
    const std::vector<DrawnCurve> curves = drawnCurvesOf(painter, picture, plot, theme, isVector);
    const double base = plan.rangeRule == RangeRule::Decibels ? plot.values.low : 0;
    const auto drawLine = [&](CurveArtist artist, double opacity) {
        if (isVector)
            artist.drawAsPath(opacity);
        else
            artist.drawAsColumns(opacity);
    };

    // Of several noisy spectra, the last would hide the rest. Each becomes a pale body under a line along its crest.
    const auto noisyCount = static_cast<double>(std::ranges::count_if(curves, &DrawnCurve::isNoisy));
    const bool showsCrests =
        noisyCount > 1 && (plan.rangeRule == RangeRule::Decibels || plan.rangeRule == RangeRule::FromZero);
    for (const DrawnCurve& curve : curves) {
        if (showsCrests && curve.isNoisy)
            drawLine(curve.artist, std::max(0.08, 0.6 / noisyCount));
    }
    std::vector<CurveArtist> fronts;
    for (const DrawnCurve& curve : curves) {
        if (curve.look == LayerLook::Stems) {
            curve.artist.drawStems(base);
        } else if (curve.look == LayerLook::Dashed) {
            curve.artist.drawDashed();
        } else if (curve.look == LayerLook::Line) {
            CurveArtist front = showsCrests && curve.isNoisy ? curve.artist.crest() : curve.artist;
            // A later band lets the earlier ones show through.
            drawLine(front, curve.isNoisy && !showsCrests && !fronts.empty() ? 0.7 : 1);
            if (!curve.isBackdrop)
                fronts.push_back(std::move(front));
        }
        if (plan.showsGaps)
            curve.artist.drawLonePoints();
        else
            curve.artist.markNan();
    }
    if (fronts.size() > 1)
        drawInTurns(fronts, plot.area, drawLine);
    paintDots(curves, plan, isVector);
}

} // namespace fftx

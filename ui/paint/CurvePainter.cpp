#include "paint/CurvePainter.h"

#include "paint/CurveArtist.h"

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
                CurveArtist part = artists[i].between(left, left + turnWidth);
                draw(part, 1);
            }
        }
    }
}

} // namespace

QColor curveColour(const Theme& theme, int colour) {
    constexpr int hues = 8;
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
    const bool isWrappedPhase = plan.rangeRule == RangeRule::Turn;
    const auto draw = [&](CurveArtist& artist, double opacity) {
        if (artist.isSparse() && plan.isSpectrum && picture.curves.size() == 1 && plan.rangeRule != RangeRule::Signal)
            artist.drawStems(plan.rangeRule == RangeRule::Decibels ? plot.values.low : 0);
        else if (!isWrappedPhase && isVector)
            artist.drawAsPath(opacity);
        else if (!isWrappedPhase)
            artist.drawAsColumns(opacity);
        // Lines would join wrapped phases across their jumps, and miss a lone bin between hidden ones.
        if (artist.isSparse() || isWrappedPhase || (plan.kind == PlotKind::Phase && !picture.notes.empty()))
            artist.drawDots(isVector);
    };

    std::vector<CurveArtist> artists;
    std::vector<bool> areNoisy;
    for (const Curve& curve : picture.curves) {
        CurveArtist& artist = artists.emplace_back(painter, plot, curve, curveColour(theme, curve.colour));
        if (!plan.isSpectrum && !isVector && !curve.isExact)
            artist.closeBeats();
        areNoisy.push_back(picture.curves.size() > 1 && curve.colour >= 0 && artist.isNoisy());
    }
    // Of several noisy spectra, the last would hide the rest. Each becomes a pale body under a line along its crest.
    const auto noisyCount = static_cast<double>(std::ranges::count(areNoisy, true));
    const bool showsCrests =
        noisyCount > 1 && (plan.rangeRule == RangeRule::Decibels || plan.rangeRule == RangeRule::FromZero);
    std::vector<CurveArtist> fronts;
    for (std::size_t i = 0; i < artists.size(); ++i) {
        if (showsCrests && areNoisy[i])
            draw(artists[i], std::max(0.08, 0.6 / noisyCount));
    }
    for (std::size_t i = 0; i < artists.size(); ++i) {
        CurveArtist front = showsCrests && areNoisy[i] ? artists[i].crest() : artists[i];
        // A later band lets the earlier ones show through.
        draw(front, areNoisy[i] && !showsCrests && !fronts.empty() ? 0.7 : 1);
        if (picture.curves[i].colour >= 0)
            fronts.push_back(std::move(front));
        if (plan.showsGaps)
            artists[i].drawLonePoints();
        else
            artists[i].markNan();
    }
    if (fronts.size() > 1)
        drawInTurns(fronts, plot.area, draw);
}

} // namespace fftx

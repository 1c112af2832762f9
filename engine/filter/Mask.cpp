#include "filter/Mask.h"

#include "core/Parallel.h"
#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace fftx {
namespace {

/// Gains as functions of a squared distance that is 1 at the edge.
struct EdgeCurve {
    FilterEdge edge;
    int order;

    double inside(double squared) const {
        // The margin keeps a bin that lies on the edge inside it, however its frequency was rounded.
        if (edge == FilterEdge::Ideal)
            return squared <= 1 + 1e-9 ? 1 : 0;
        return edge == FilterEdge::Gaussian ? std::exp2(-squared / 2) : butterworth(squared);
    }
    double outside(double squared) const {
        static const double halfPowerAtEdge = std::log2(1 - 1 / std::numbers::sqrt2);
        if (edge == FilterEdge::Ideal)
            return 1 - inside(squared);
        return edge == FilterEdge::Gaussian ? 1 - std::exp2(squared * halfPowerAtEdge) : butterworth(1 / squared);
    }
    double butterworth(double squared) const {
        double power = 1;
        for (int i = 0; i < order; ++i)
            power *= squared;
        return 1 / std::sqrt(1 + power);
    }
};

double squareOf(double value) {
    return value * value;
}

class ShapeGain {
public:
    ShapeGain(const FrequencyGrid& grid, const MaskShapes& shapes)
        : m_grid(grid), m_shapes(shapes), m_curve{shapes.edge, shapes.butterworthOrder} {}

    /// Then the gains depend only on the distance from zero frequency.
    bool isRound() const { return !m_shapes.wedge && m_shapes.notches.empty(); }

    void fillRow(Index z, Index y, Index begin, Index end, double* row) const {
        const double across = squareOf(m_grid.frequency(0, z)) + squareOf(m_grid.frequency(1, y));
        for (Index x = begin; x < end; ++x)
            row[x] = ringGain(across + squareOf(m_grid.frequency(2, x)));
        for (Index x = begin; !isRound() && x < end; ++x)
            row[x] *= row[x] > 0 ? spotGain(y, x) : 1;
        for (Index x = begin; m_shapes.invert && x < end; ++x)
            row[x] = 1 - row[x];
    }

private:
    double spotGain(Index y, Index x) const {
        const FrequencyPoint point{m_grid.frequency(1, y), m_grid.frequency(2, x)};
        // At the Nyquist frequency, the mirror image is not simply the negated point.
        const Triple& lengths = m_grid.stack.lengths;
        const FrequencyPoint twin = m_grid.isReal ? FrequencyPoint{m_grid.frequency(1, y == 0 ? 0 : lengths[1] - y),
                                                                   m_grid.frequency(2, x == 0 ? 0 : lengths[2] - x)}
                                                  : point;
        double gain = 1;
        for (const Notch& notch : m_shapes.notches)
            gain *= m_curve.outside(std::min(distanceFrom(notch, point), distanceFrom(notch, twin)));
        if (const auto& wedge = m_shapes.wedge; wedge && point != FrequencyPoint{}) {
            const bool isOpposite = twin == FrequencyPoint{-point.y, -point.x};
            const double distance = distanceFrom(*wedge, point);
            gain *= m_curve.inside(isOpposite ? distance : std::min(distance, distanceFrom(*wedge, twin)));
        }
        return gain;
    }

    double ringGain(double squared) const {
        double gain = 1;
        if (m_shapes.lowpass)
            gain *= m_curve.inside(squared / squareOf(*m_shapes.lowpass));
        if (m_shapes.highpass)
            gain *= m_curve.outside(squared / squareOf(*m_shapes.highpass));
        if (m_shapes.bandpass)
            gain *= m_curve.inside(distanceFrom(*m_shapes.bandpass, squared));
        if (m_shapes.bandstop)
            gain *= m_curve.outside(distanceFrom(*m_shapes.bandstop, squared));
        return gain;
    }

    /// The usual mapping of a band to a low-pass, which puts both of its ends at 1.
    static double distanceFrom(const FrequencyBand& band, double squared) {
        if (band.low == 0)
            return squared / squareOf(band.high);
        return squareOf(squared - band.low * band.high) / (squared * squareOf(band.high - band.low));
    }

    /// Only the Nyquist bin lies at both edges. What reaches beyond an edge names frequencies that the data lacks, and
    /// must leave their aliases alone.
    double distanceFrom(const Notch& notch, FrequencyPoint point) const {
        const auto gap = [&](int axis, double bin, double centre) {
            const bool isNyquist = std::abs(bin) + std::abs(m_grid.steps[axis]) / 4 > m_grid.nyquist(axis);
            return isNyquist ? std::abs(bin) - std::abs(centre) : bin - centre;
        };
        return (squareOf(gap(1, point.y, notch.centre.y)) + squareOf(gap(2, point.x, notch.centre.x))) /
               squareOf(notch.width / 2);
    }

    static double distanceFrom(const Wedge& wedge, FrequencyPoint point) {
        const double degrees = std::atan2(point.y, point.x) * 180 / std::numbers::pi;
        return squareOf(std::remainder(degrees - wedge.angle, 180) / (wedge.width / 2));
    }

    const FrequencyGrid& m_grid;
    const MaskShapes& m_shapes;
    EdgeCurve m_curve;
};

void paintShapes(const FrequencyGrid& grid, const MaskShapes& shapes, Gains& gains) {
    const Triple lengths = grid.bins().lengths;
    gains.reset({1, lengths});
    const ShapeGain gain(grid, shapes);
    // Of round shapes, each row at a negative frequency is a copy of its opposite.
    const Index rows = gain.isRound() ? lengths[1] / 2 + 1 : lengths[1];
    const Index width = lengths[2];
    parallelFor(lengths[0] * rows * width, 4, [&](Index begin, Index end) {
        for (Index bin = begin; bin < end;) {
            const Index z = bin / width / rows;
            const Index y = bin / width % rows;
            const Index first = bin % width;
            const Index last = std::min(width, first + end - bin);
            double* plane = gains.data() + z * lengths[1] * width;
            gain.fillRow(z, y, first, last, plane + y * width);
            if (const Index opposite = lengths[1] - y; y > 0 && opposite >= rows)
                std::copy(plane + y * width + first, plane + y * width + last, plane + opposite * width + first);
            bin += last - first;
        }
    });
}

/// The signed bins between two frequencies, with the Nyquist bin at both ends of the axis.
std::pair<Index, Index> binsBetween(const FrequencyGrid& grid, int axis, double a, double b, double margin) {
    const double most = std::floor(static_cast<double>(grid.stack.lengths[axis]) / 2);
    const auto [low, high] = std::minmax({a / grid.steps[axis], b / grid.steps[axis]});
    const double reach = margin / std::abs(grid.steps[axis]);
    return {static_cast<Index>(std::clamp(std::floor(low - reach), -most, most)),
            static_cast<Index>(std::clamp(std::ceil(high + reach), -most, most))};
}

/// Paint never builds up, so a segment may be painted twice and the speed of the hand does not matter.
void paintSegment(const FrequencyGrid& grid, const Stroke& stroke, FrequencyPoint from, FrequencyPoint to,
                  Gains& gains) {
    const Triple lengths = grid.stack.lengths;
    const Index stored = gains.bins().lengths[2];
    const auto dab = [&](Index y, Index x, double cover) {
        x = wrappedIndex(x, lengths[2]);
        for (Index z = 0; x < stored && z < lengths[0]; ++z) {
            const Index bin = (z * lengths[1] + wrappedIndex(y, lengths[1])) * stored + x;
            const double old = gains.data()[bin];
            gains.set(bin, stroke.passes ? std::max(old, cover) : std::min(old, 1 - cover));
        }
    };
    const FrequencyPoint along{(to.y - from.y) / stroke.aspect, to.x - from.x};
    const double squaredLength = squareOf(along.y) + squareOf(along.x);
    const auto [top, bottom] = binsBetween(grid, 1, from.y, to.y, stroke.radius * stroke.aspect);
    const auto [left, right] = binsBetween(grid, 2, from.x, to.x, stroke.radius);
    for (Index y = top; y <= bottom; ++y) {
        for (Index x = left; x <= right; ++x) {
            const double dy = (static_cast<double>(y) * grid.steps[1] - from.y) / stroke.aspect;
            const double dx = static_cast<double>(x) * grid.steps[2] - from.x;
            const double share =
                squaredLength > 0 ? std::clamp((dy * along.y + dx * along.x) / squaredLength, 0.0, 1.0) : 0;
            const double depth =
                1 - std::sqrt(squareOf(dy - share * along.y) + squareOf(dx - share * along.x)) / stroke.radius;
            if (!(depth >= -1e-9))
                continue;
            const double rise = std::max(depth, 0.0) >= stroke.softness ? 1 : std::max(depth, 0.0) / stroke.softness;
            const double cover = rise * rise * (3 - 2 * rise);
            dab(y, x, cover);
            if (grid.isReal)
                dab(-y, -x, cover);
        }
    }
}

} // namespace

bool Mask::isContinuedBy(const std::vector<Stroke>& strokes) const {
    if (m_strokes.empty())
        return true;
    if (strokes.size() < m_strokes.size() || !std::equal(m_strokes.begin(), m_strokes.end() - 1, strokes.begin()))
        return false;
    Stroke shortened = strokes[m_strokes.size() - 1];
    shortened.points.resize(std::min(shortened.points.size(), m_strokes.back().points.size()));
    return shortened == m_strokes.back();
}

Gains& Mask::paint(const FrequencyGrid& grid, const MaskShapes& shapes, const std::vector<Stroke>& strokes) {
    if (m_grid != grid || shapes != m_shapes || !isContinuedBy(strokes)) {
        paintShapes(grid, shapes, m_gains);
        m_grid = grid;
        m_shapes = shapes;
        m_strokes.clear();
    }
    for (std::size_t i = m_strokes.empty() ? 0 : m_strokes.size() - 1; i < strokes.size(); ++i) {
        const std::vector<FrequencyPoint>& points = strokes[i].points;
        for (std::size_t k = i < m_strokes.size() ? m_strokes[i].points.size() : 0; k < points.size(); ++k)
            paintSegment(grid, strokes[i], points[k == 0 ? 0 : k - 1], points[k], m_gains);
    }
    m_strokes = strokes;
    return m_gains;
}

bool hasMaskShape(const MaskShapes& shapes) {
    return shapes !=
           MaskShapes{.edge = shapes.edge, .butterworthOrder = shapes.butterworthOrder, .invert = shapes.invert};
}

std::vector<std::string> checkMask(const FrequencyGrid& grid, const FilterSettings& settings, const std::string& unit,
                                   double centre) {
    const MaskShapes& shapes = settings.shapes;
    const auto hasY = [](FrequencyPoint point) { return point.y != 0; };
    const bool needsPlane =
        shapes.wedge || std::ranges::any_of(shapes.notches, hasY, &Notch::centre) ||
        std::ranges::any_of(settings.strokes, [&](const Stroke& one) { return std::ranges::any_of(one.points, hasY); });
    if (needsPlane && grid.isLine())
        throw Error(ErrorCode::Usage, "The mask is two-dimensional, and only one axis is filtered.",
                    "Clear the wedge and the points that have two frequencies, or filter two axes.");

    std::vector<std::string> warnings;
    const auto check = [&](double frequency, double highest) {
        if (!warnings.empty() || std::abs(frequency) <= highest * (1 + 1e-9))
            return;
        warnings.push_back(fmt::format(
            "The filter at {:g} lies beyond the highest frequency in the data, {:g} {}. {}", frequency, highest, unit,
            centre != 0 && std::abs(frequency - centre) <= highest
                ? fmt::format("Give offsets from the centre frequency: {:g} in place of {:.10g}.",
                              std::abs(frequency - centre), frequency)
                : "Give frequencies in that unit, or set the sample rate."));
    };
    double corner = 0;
    for (int axis = 0; axis < 3; ++axis)
        corner = std::hypot(corner, grid.stack.lengths[axis] > 1 ? grid.nyquist(axis) : 0);
    check(std::max({shapes.lowpass.value_or(0), shapes.highpass.value_or(0),
                    shapes.bandpass.value_or(FrequencyBand{}).low, shapes.bandstop.value_or(FrequencyBand{}).low}),
          corner);
    for (const Notch& notch : shapes.notches) {
        check(notch.centre.y, grid.nyquist(1));
        check(notch.centre.x, grid.nyquist(2));
    }
    return warnings;
}

void moveMask(FilterSettings& settings, const FrequencyGrid& from, const FrequencyGrid& to) {
    const double alongX = to.steps[2] / from.steps[2];
    const double alongY = from.isLine() ? alongX : to.steps[1] / from.steps[1];
    const double mean = std::sqrt(std::abs(alongX)) * std::sqrt(std::abs(alongY));
    // Without the noise of the last digits, so that the numbers stay readable.
    const auto scale = [](double& value, double factor) {
        value = parseNumber(fmt::format("{:.13g}", value * factor));
    };
    const auto move = [&](FrequencyPoint& point) {
        scale(point.y, alongY);
        scale(point.x, alongX);
    };
    MaskShapes& shapes = settings.shapes;
    for (std::optional<double>* cutoff : {&shapes.lowpass, &shapes.highpass}) {
        if (*cutoff)
            scale(**cutoff, mean);
    }
    for (std::optional<FrequencyBand>* band : {&shapes.bandpass, &shapes.bandstop}) {
        if (!*band)
            continue;
        FrequencyBand& ends = **band;
        scale(ends.low, mean);
        scale(ends.high, mean);
    }
    for (Notch& notch : shapes.notches) {
        move(notch.centre);
        scale(notch.width, mean);
    }
    if (auto& wedge = shapes.wedge; wedge && wedge->width < 180) {
        const auto turned = [&](double degrees) {
            const double angle = degrees * std::numbers::pi / 180;
            return std::atan2(std::sin(angle) * std::abs(alongY), std::cos(angle) * std::abs(alongX)) * 180 /
                   std::numbers::pi;
        };
        const double first = turned(wedge->angle - wedge->width / 2);
        wedge->width = std::abs(std::remainder(turned(wedge->angle + wedge->width / 2) - first, 360));
        wedge->angle = std::round(std::remainder(first + wedge->width / 2, 180) * 1e10) / 1e10;
        scale(wedge->width, 1);
    }
    for (Stroke& stroke : settings.strokes) {
        std::ranges::for_each(stroke.points, move);
        scale(stroke.radius, std::abs(alongX));
        scale(stroke.aspect, std::abs(alongY / alongX));
    }
}

} // namespace fftx

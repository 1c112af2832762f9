#include "pages/filter/MaskHandles.h"

#include "analysis/Units.h"

#include <QObject>
#include <QtMath>
#include <fmt/format.h>

namespace fftx {
namespace {

FrequencyPoint polarFrequency(double radius, double degrees) {
    return {radius * std::sin(qDegreesToRadians(degrees)), radius * std::cos(qDegreesToRadians(degrees))};
}

double degreesOf(FrequencyPoint point) {
    return qRadiansToDegrees(std::atan2(point.y, point.x));
}

class Outliner {
public:
    explicit Outliner(const SpectrumMap& map) : m_map(map) {}

    /// Each ring has its handle in a direction of its own, so that none hides another.
    void addRing(const QString& name, double radius, double degrees,
                 const std::function<void(MaskShapes&, double)>& set) {
        outline.edges.addPath(m_map.ring({}, radius));
        const FrequencyPoint at = polarFrequency(radius, m_map.plan.isImage ? degrees : 0);
        addHandle(name, at, frequencyText(radius), [set, finest = finestAt(at)](MaskShapes& shapes, FrequencyPoint to) {
            set(shapes, roundedTo(std::max(std::hypot(to.y, to.x), finest), finest));
        });
    }

    void addBand(const QString& name, FrequencyBand band, double degrees,
                 std::optional<FrequencyBand> MaskShapes::*member) {
        // An end that is dragged past the other stays where it last was.
        const auto setTo = [member](MaskShapes& shapes, FrequencyBand moved) {
            if (moved.low < moved.high)
                shapes.*member = moved;
        };
        addRing(name, band.low, degrees, [=](MaskShapes& shapes, double low) { setTo(shapes, {low, band.high}); });
        addRing(name, band.high, degrees + 20, [=](MaskShapes& shapes, double high) {
            setTo(shapes, {band.low, high});
        });
    }

    void addNotch(const Notch& notch, std::size_t index, bool isMirrored) {
        const FrequencyPoint centre = notch.centre;
        outline.edges.addPath(m_map.ring(centre, notch.width / 2));
        if (isMirrored)
            outline.edges.addPath(m_map.ring({-centre.y, -centre.x}, notch.width / 2));
        const double finest = finestAt(centre);
        const std::string place =
            m_map.plan.isImage ? fmt::format("({:g}, {:g})", centre.y, centre.x) : frequencyText(centre.x);
        addHandle(QObject::tr("Notch"), centre, place, [=](MaskShapes& shapes, FrequencyPoint to) {
            if (index < shapes.notches.size())
                shapes.notches[index].centre = {roundedTo(to.y, finest), roundedTo(to.x, finest)};
        });
        addHandle(QObject::tr("Notch width"), {centre.y, centre.x + notch.width / 2}, frequencyText(notch.width),
                  [=](MaskShapes& shapes, FrequencyPoint to) {
                      const double radius = std::hypot(to.y - centre.y, to.x - centre.x);
                      if (index < shapes.notches.size())
                          shapes.notches[index].width = roundedTo(std::max(2 * radius, finest), finest);
                  });
        // However narrow the notch, both handles can be reached.
        QPointF& edge = outline.handles.back().point;
        if (m_map.plan.isImage)
            edge.rx() = std::max(edge.x(), m_map.pointOf(centre).x() + 16);
        else
            edge.ry() += 24;
    }

    void addWedge(Wedge wedge) {
        const FrequencyPoint corner = frequencyAtPlace(m_map.plan, {m_map.plan.x.extent.low, m_map.plan.y.extent.low});
        const double reach = std::hypot(corner.y, corner.x);
        for (const double degrees : {wedge.angle - wedge.width / 2, wedge.angle + wedge.width / 2}) {
            outline.edges.moveTo(m_map.pointOf(polarFrequency(-reach, degrees)));
            outline.edges.lineTo(m_map.pointOf(polarFrequency(reach, degrees)));
        }
        const double radius = 0.8 * std::min(std::abs(corner.y), std::abs(corner.x));
        addHandle(QObject::tr("Wedge angle"), polarFrequency(radius, wedge.angle), fmt::format("{:g}°", wedge.angle),
                  [=](MaskShapes& shapes, FrequencyPoint to) {
                      shapes.wedge = {std::round(std::remainder(degreesOf(to), 180)) + 0.0, wedge.width};
                  });
        addHandle(QObject::tr("Wedge width"), polarFrequency(0.6 * radius, wedge.angle + wedge.width / 2),
                  fmt::format("{:g}° wide", wedge.width), [=](MaskShapes& shapes, FrequencyPoint to) {
                      const double half = std::abs(std::remainder(degreesOf(to) - wedge.angle, 180));
                      shapes.wedge = {wedge.angle, std::max(1.0, std::round(2 * half))};
                  });
    }

    MaskOutline outline;

private:
    double finestAt(FrequencyPoint frequency) const {
        return m_map.resolutionAt(m_map.inside(m_map.pointOf(frequency)));
    }
    std::string frequencyText(double value) const { return formatQuantity(value, m_map.plan.x.unit, 5); }

    void addHandle(const QString& name, FrequencyPoint at, std::string text, decltype(MaskHandle::move) move) {
        outline.handles.push_back({name, m_map.inside(m_map.pointOf(at)), std::move(text), std::move(move)});
    }

    const SpectrumMap& m_map;
};

} // namespace

QPointF SpectrumMap::pointOf(FrequencyPoint frequency) const {
    // Qt's rasteriser labours over shapes that reach very far.
    constexpr double furthest = 1e5;
    const QPointF point = plot.pointOf(placeOfFrequency(plan, frequency));
    return {std::clamp(point.x(), -furthest, furthest),
            plan.isImage ? std::clamp(point.y(), -furthest, furthest) : QRectF(plot.area).center().y()};
}

QPointF SpectrumMap::inside(QPointF point) const {
    const QRectF area = plot.area;
    return {std::clamp(point.x(), area.left(), area.right()), std::clamp(point.y(), area.top(), area.bottom())};
}

double SpectrumMap::resolutionAt(QPointF point) const {
    return std::abs(frequencyAt(point + QPointF(1, 0)).x - frequencyAt(point).x);
}

QPainterPath SpectrumMap::ring(FrequencyPoint centre, double radius) const {
    const QRectF box(pointOf({centre.y - radius, centre.x - radius}), pointOf({centre.y + radius, centre.x + radius}));
    QPainterPath path;
    if (plan.isImage) {
        path.addEllipse(box.normalized());
        return path;
    }
    for (const double x : {box.left(), box.right()}) {
        path.moveTo(x, plot.area.top());
        path.lineTo(x, plot.area.bottom() + 1);
    }
    return path;
}

MaskOutline outlineOf(const MaskShapes& shapes, const SpectrumMap& map, bool isMirrored) {
    Outliner outliner(map);
    if (shapes.lowpass)
        outliner.addRing(QObject::tr("Low-pass"), *shapes.lowpass, 45,
                         [](MaskShapes& all, double f) { all.lowpass = f; });
    if (shapes.highpass)
        outliner.addRing(QObject::tr("High-pass"), *shapes.highpass, -45,
                         [](MaskShapes& all, double f) { all.highpass = f; });
    if (shapes.bandpass)
        outliner.addBand(QObject::tr("Band-pass"), *shapes.bandpass, 115, &MaskShapes::bandpass);
    if (shapes.bandstop)
        outliner.addBand(QObject::tr("Band-stop"), *shapes.bandstop, -155, &MaskShapes::bandstop);
    for (std::size_t i = 0; i < shapes.notches.size(); ++i)
        outliner.addNotch(shapes.notches[i], i, isMirrored);
    if (shapes.wedge && map.plan.isImage)
        outliner.addWedge(*shapes.wedge);
    return outliner.outline;
}

} // namespace fftx

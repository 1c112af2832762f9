#include "scene/AxisLabels.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// How far a number beside the area may reach above or below it.
constexpr double tickOverhang = 4;

bool isZeroLabel(const PlotText& label) {
    return std::ranges::all_of(label.text, [](QChar character) { return character == u'0' || character == u'.'; });
}

/// Every label, or every second or third as their room demands, and zero among them if it can be.
void addSpacedLabels(std::vector<PlotText>& texts, const std::vector<PlotText>& labels) {
    const std::size_t zero = std::ranges::find_if(labels, isZeroLabel) - labels.begin();
    for (std::size_t stride = 1; stride <= labels.size(); ++stride) {
        const std::size_t first = zero < labels.size() ? zero % stride : 0;
        bool isCrowded = false;
        for (std::size_t i = first; i + stride < labels.size(); i += stride)
            isCrowded |= labels[i].box.adjusted(-7, 0, 7, 0).intersects(labels[i + stride].box);
        if (isCrowded)
            continue;
        for (std::size_t i = first; i < labels.size(); i += stride)
            texts.push_back(labels[i]);
        return;
    }
}

/// The header has the name too, so where both do not fit, the unit is what stays.
QString fittedAxisTitle(const Ticks& ticks, const PlotType& type, double room) {
    const bool isCut = type.width(ticks.title, TextRole::Label) > room;
    const bool endsInUnit = !ticks.unit.isEmpty() && ticks.title.endsWith('(' + ticks.unit + ')');
    return type.elided(isCut && endsInUnit ? ticks.unit : ticks.title, TextRole::Label, room, Qt::ElideMiddle);
}

/// Where something of this length starts, centred on `middle` as far as `room` lets it.
double startWithin(Interval room, double middle, double length) {
    return std::max(room.low, std::min(middle - length / 2, room.high - length));
}

void addStackedLabels(PlotGeometry& plot, const PlotType& type, const Ticks& ticks, Interval view, double edge,
                      bool isLeftOfEdge, std::optional<double> titleLeft) {
    const QRectF area = plot.area;
    const Interval room{area.top() - tickOverhang, area.bottom() + tickOverhang};
    std::vector<PlotText> labels;
    for (qsizetype i = 0; i < ticks.places.size(); ++i) {
        const double y = area.bottom() - (ticks.places[i] - view.low) / view.size() * area.height();
        PlotText label = type.at({edge, startWithin(room, y, plotTextHeight)}, ticks.labels[i], TextRole::Quiet);
        label.box.translate(isLeftOfEdge ? -label.box.width() : 0, 0);
        const bool meetsTitle =
            titleLeft && label.box.right() > *titleLeft && label.box.left() < *titleLeft + plotTextHeight;
        if (QRectF({}, plot.size).contains(label.box) && !meetsTitle)
            labels.push_back(label);
    }
    addSpacedLabels(plot.texts, labels);
    if (!titleLeft)
        return;
    const Interval titleRoom{room.low, std::min<double>(plot.size.height() - 1, area.bottom() + 2 * plotTextHeight)};
    const QString title = fittedAxisTitle(ticks, type, titleRoom.size());
    const double length = type.width(title, TextRole::Label);
    if (!title.isEmpty())
        plot.texts.push_back({title,
                              {*titleLeft, startWithin(titleRoom, area.center().y(), length), plotTextHeight, length},
                              TextRole::Label,
                              true});
}

} // namespace

int widestTickLabel(const Ticks& ticks, const PlotType& type) {
    double width = 0;
    for (const QString& label : ticks.labels)
        width = std::max(width, type.width(label, TextRole::Quiet));
    return static_cast<int>(width);
}

void addXLabels(PlotGeometry& plot, const PlotType& type, Interval room, bool hasTitle) {
    const QRectF area = plot.area;
    const Ticks& ticks = plot.xTicks;
    const double top = area.bottom() + tickOverhang + 1;
    if (hasTitle) {
        PlotText title =
            type.at({0, top + plotTextHeight + 2}, fittedAxisTitle(ticks, type, room.size()), TextRole::Label);
        title.box.moveLeft(startWithin(room, area.center().x(), title.box.width()));
        if (!title.text.isEmpty())
            plot.texts.push_back(title);
    } else if (const QString name =
                   ticks.title.isEmpty() ? "" : type.elided(ticks.unit, TextRole::Small, room.size() / 2);
               !name.isEmpty()) {
        PlotText& unit = plot.texts.emplace_back(type.at({0, top}, name, TextRole::Small));
        unit.box.moveRight(std::min(room.high, area.right() + std::max(8.0, unit.box.width() / 2)));
        room.high = unit.box.left() - 4;
    }
    std::vector<PlotText> labels;
    for (qsizetype i = 0; i < ticks.places.size(); ++i) {
        PlotText label = type.at({0, top}, ticks.labels[i], TextRole::Quiet);
        const double x = plot.pointOf({ticks.places[i], 0}).x();
        label.box.moveLeft(startWithin(room, x, label.box.width()));
        // A number that has moved far from its tick would be read as another's.
        if (label.box.right() <= room.high && std::abs(label.box.center().x() - x) <= label.box.width() / 3)
            labels.push_back(label);
    }
    addSpacedLabels(plot.texts, labels);
}

void addYLabels(PlotGeometry& plot, const PlotType& type, std::optional<double> titleLeft) {
    addStackedLabels(plot, type, plot.yTicks, plot.vertical, plot.area.left() - tickLabelGap, true, titleLeft);
}

void addBarLabels(PlotGeometry& plot, const PlotType& type, std::optional<double> titleLeft) {
    addStackedLabels(plot, type, plot.barTicks, plot.values, plot.bar.right() + tickLabelGap, false, titleLeft);
}

} // namespace fftx

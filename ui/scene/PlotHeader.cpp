#include "scene/PlotHeader.h"

#include <QSet>

#include <algorithm>

namespace fftx {
namespace {

constexpr int headerRowHeight = 16;
constexpr int headerGap = 12;
constexpr int legendKeyWidth = 14;
constexpr int legendKeyRoom = legendKeyWidth + 5;

qsizetype sharedStart(const QString& a, const QString& b) {
    return std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
}

/// The start of the word or number at a position, unless that lies far back.
qsizetype wordStart(const QString& name, qsizetype position) {
    qsizetype start = position;
    while (start > 0 && position - start < 6 && (name[start - 1].isLetterOrNumber() || name[start - 1].isSurrogate()))
        --start;
    return start > 0 && start < name.size() && name[start].isLowSurrogate() ? start - 1 : start;
}

/// The name from where it parts from the one that it most resembles.
QString tellingPart(const QString& name, const QStringList& names) {
    qsizetype shared = 0;
    for (const QString& other : names)
        shared = other == name ? shared : std::max(shared, sharedStart(name, other));
    const qsizetype start = wordStart(name, shared);
    return start > 1 ? QStringLiteral("…") + name.mid(start) : name;
}

qsizetype distinctCount(const QStringList& names) {
    return QSet<QString>(names.begin(), names.end()).size();
}

/// An entry of the legend has a key, and a reading a quiet name before its value.
struct HeaderItem {
    QString text;
    QString name;
    std::optional<int> colour;
    TextRole role = TextRole::Small;
    LayerLook look = LayerLook::Automatic;
};

class HeaderWriter {
public:
    HeaderWriter(const PlotType& type, int width) : m_type(type), m_width(width) {}

    double widthOf(const HeaderItem& item) const {
        return (item.colour ? legendKeyRoom : 0) + m_type.width(item.text, item.role) +
               (item.name.isEmpty() ? 0 : m_type.width(item.name, TextRole::Quiet) + 4);
    }

    double lineWidth(const std::vector<HeaderItem>& items) const {
        double width = 0;
        for (const HeaderItem& item : items)
            width += widthOf(item) + headerGap;
        return std::max(0.0, width - headerGap);
    }

    /// Returns where it ends.
    double write(double left, int row, const QString& text, TextRole role) {
        if (text.isEmpty())
            return left;
        header.height = std::max(header.height, (row + 1) * headerRowHeight);
        return header.texts.emplace_back(m_type.at({left, row * headerRowHeight + 1.0}, text, role)).box.right();
    }

    /// A key that is as tall as it is wide is painted as a dot.
    void writeKey(double left, int row, std::optional<int> colour, LayerLook look = LayerLook::Automatic) {
        const auto add = [&](double start, double width, double height) {
            header.keys.push_back({{left + start, (row + 0.5) * headerRowHeight - height / 2, width, height}, colour});
        };
        if (look == LayerLook::Dots || look == LayerLook::Stems) {
            add(legendKeyWidth - 8, 7, 7);
        } else if (look == LayerLook::Dashed) {
            add(0, 5.5, 2.5);
            add(legendKeyWidth - 5.5, 5.5, 2.5);
        } else {
            add(0, legendKeyWidth, 2.5);
        }
    }

    /// The later notes are the more particular, so the earlier ones give way.
    void writeNotes(double left, double right, int row, std::vector<std::string> notes) {
        while (notes.size() > 1 && m_type.width(joinedNotes(notes), TextRole::Quiet) > right - left)
            notes.erase(notes.begin());
        const QString line = joinedNotes(notes);
        const QString shown = m_type.elided(line, TextRole::Quiet, right - left);
        // A sentence is still worth its start, but half a phrase looks like a fault.
        if (shown == line || (line.size() > 32 && shown.size() > 24))
            write(left, row, shown, TextRole::Quiet);
    }

    /// Cuts the names only as far as these rows demand.
    std::vector<HeaderItem> fitted(std::vector<HeaderItem> legend, double left, int rows) const {
        QStringList names;
        for (const HeaderItem& item : legend)
            names << item.text;
        const double widest = m_width - left - legendKeyRoom;
        for (const double width : {widest, widest / 2 - 16, 180.0, 120.0, 80.0}) {
            if (fits(legend, left, rows))
                break;
            const QStringList cut = shortenedNames(names, m_type, std::min(widest, std::max(width, 80.0)));
            for (std::size_t i = 0; i < legend.size(); ++i)
                legend[i].text = cut[static_cast<qsizetype>(i)];
        }
        return legend;
    }

    /// Returns the rows taken. What finds no room is counted in a last item.
    int flow(std::vector<HeaderItem> items, double left, int firstRow, int rows) {
        for (std::size_t leftOut = 1; !fits(items, left, rows); ++leftOut) {
            items.resize(items.size() - (leftOut == 1 ? 1 : std::min<std::size_t>(2, items.size())));
            if (items.empty())
                return 0;
            items.push_back({.text = QStringLiteral("+%1 more").arg(leftOut), .role = TextRole::Quiet});
        }
        if (items.empty())
            return 0;
        std::vector<QPointF> places = placesOf(items, left, 0);
        // Several rows of names read better in columns.
        double column = 0;
        for (const HeaderItem& item : items)
            column = std::max(column, widthOf(item));
        if (const auto inColumns = placesOf(items, left, column);
            items.front().colour && places.back().y() > 0 && inColumns.back().y() == places.back().y())
            places = inColumns;
        for (std::size_t i = 0; i < items.size(); ++i) {
            const int row = firstRow + static_cast<int>(places[i].y());
            double x = places[i].x();
            if (items[i].colour)
                writeKey(std::exchange(x, x + legendKeyRoom), row, items[i].colour, items[i].look);
            if (!items[i].name.isEmpty())
                x = write(x, row, items[i].name, TextRole::Quiet) + 4;
            write(x, row, items[i].text, items[i].role);
        }
        return static_cast<int>(places.back().y()) + 1;
    }

    int rowsFor(const std::vector<HeaderItem>& items) const {
        return items.empty() ? 0 : static_cast<int>(placesOf(items, 0, 0).back().y()) + 1;
    }

    PlotHeader header;

private:
    /// Each item's left end and row.
    std::vector<QPointF> placesOf(const std::vector<HeaderItem>& items, double left, double leastWidth) const {
        std::vector<QPointF> places;
        QPointF next(left, 0);
        for (const HeaderItem& item : items) {
            const double width = std::max(leastWidth, widthOf(item));
            if (next.x() > left && next.x() + width > m_width)
                next = {left, next.y() + 1};
            places.push_back(next);
            next.rx() += width + headerGap;
        }
        return places;
    }

    bool fits(const std::vector<HeaderItem>& items, double left, int rows) const {
        const auto isUsable = [&](const HeaderItem& item) {
            return !item.text.isEmpty() && left + widthOf(item) <= m_width;
        };
        return items.empty() || (placesOf(items, left, 0).back().y() < rows && std::ranges::all_of(items, isUsable));
    }

    const PlotType& m_type;
    int m_width;
};

std::vector<HeaderItem> legendItems(const PlotPlan& plan, const PlotDressing& dressing) {
    std::vector<HeaderItem> items;
    for (const Layer* layer : legendLayers(plan)) {
        const auto edited = dressing.legend.find(layer->label);
        const QString name = edited == dressing.legend.end() ? plainLine(layer->label) : edited->second;
        if (!name.isEmpty())
            items.push_back({.text = name, .colour = layer->colour, .look = layer->look});
    }
    return items;
}

/// A remark that is longer than a row becomes several items.
std::vector<HeaderItem> readingItems(const std::vector<GaugeReading>& readings, const HeaderWriter& writer, int width) {
    std::vector<HeaderItem> items;
    std::string group;
    for (const GaugeReading& reading : readings) {
        const bool opensGroup = std::exchange(group, reading.group) != reading.group && reading.group != reading.name;
        items.push_back({.name = plainLine(opensGroup ? reading.group + ": " + reading.name : reading.name)});
        for (const QString& word : plainLine(reading.value).split(u' ', Qt::SkipEmptyParts)) {
            HeaderItem longer = items.back();
            longer.text += longer.text.isEmpty() ? word : ' ' + word;
            if (items.back().text.isEmpty() || writer.widthOf(longer) <= width)
                items.back() = longer;
            else
                items.push_back({.text = word});
        }
    }
    return items;
}

} // namespace

std::vector<const Layer*> legendLayers(const PlotPlan& plan) {
    std::vector<const Layer*> layers;
    for (const Layer& layer : plan.layers) {
        if (!layer.label.empty() && !plan.isImage)
            layers.push_back(&layer);
    }
    // The current result is painted last, and named first.
    std::ranges::stable_sort(layers, {}, &Layer::isPinned);
    return layers;
}

QString joinedNotes(const std::vector<std::string>& notes) {
    QStringList lines;
    for (const std::string& note : notes)
        lines << plainLine(note);
    return lines.join(QStringLiteral(" · "));
}

QStringList shortenedNames(const QStringList& names, const PlotType& type, double width) {
    const auto cutEach = [&](const auto& cut) {
        QStringList shown;
        for (const QString& name : names)
            shown << (type.width(name, TextRole::Small) <= width ? name : cut(name, shown.size()));
        return shown;
    };
    const auto cut = [&](const QString& text, Qt::TextElideMode mode) {
        return type.elided(text, TextRole::Small, width, mode);
    };
    QStringList shown = cutEach([&](const QString& name, qsizetype) { return cut(name, Qt::ElideMiddle); });
    if (distinctCount(shown) < distinctCount(names))
        shown = cutEach([&](const QString& name, qsizetype) { return cut(tellingPart(name, names), Qt::ElideRight); });
    if (distinctCount(shown) < distinctCount(names))
        shown = cutEach([&](const QString& name, qsizetype index) {
            return cut(QString::number(index + 1) + ": " + tellingPart(name, names), Qt::ElideRight);
        });
    return shown;
}

PlotHeader layOutHeader(const PlotPlan& plan, const Picture* picture, const PlotDressing& dressing,
                        const PlotType& type, const HeaderRoom& room) {
    HeaderWriter writer(type, room.width);
    const QString units =
        room.units.isEmpty() ? "" : type.elided('(' + room.units + ')', TextRole::Quiet, room.width / 2.0);
    const QString heading = type.elided(dressing.heading.value_or(plainLine(plan.title)), TextRole::Heading,
                                        room.width - (units.isEmpty() ? 0 : type.width(units, TextRole::Quiet) + 4));
    double left = writer.write(0, 0, heading, TextRole::Heading);
    left = writer.write(left + (left > 0 && !units.isEmpty() ? 4 : 0), 0, units, TextRole::Quiet);
    left += left > 0 ? headerGap : 0;

    std::vector<std::string> notes = plan.notes;
    if (dressing.notes)
        notes.assign(dressing.notes->isEmpty() ? 0 : 1, dressing.notes->toStdString());
    const double notesWidth = notes.empty() ? 0 : type.width(joinedNotes(notes), TextRole::Quiet) + headerGap;
    if (picture && !dressing.notes)
        notes.insert(notes.end(), picture->notes.begin(), picture->notes.end());

    const std::vector<HeaderItem> legend = legendItems(plan, dressing);
    const std::vector<HeaderItem> readings = picture && dressing.isFigure
                                                 ? readingItems(picture->findings.readings, writer, room.width)
                                                 : std::vector<HeaderItem>();
    const double legendWidth = writer.lineWidth(legend);
    const bool fitsOneRow = left + notesWidth + legendWidth <= room.width + (legend.empty() ? headerGap : 0);
    const int legendRows = room.spareRows - std::min(writer.rowsFor(readings), room.spareRows / 2);
    int row = left > 0 || !notes.empty() ? 1 : 0;
    double right = room.width;
    if (!legend.empty() && (fitsOneRow || (row == 1 && legendRows == 0))) {
        const double start = row == 0 ? 0 : std::max(left, room.width - legendWidth);
        writer.flow(writer.fitted(legend, start, 1), start, 0, 1);
        std::tie(left, right) =
            row == 0 ? std::pair(legendWidth + headerGap, right) : std::pair(left, start - headerGap);
        row = 1;
    } else if (!legend.empty()) {
        const int rows = legendRows + 1 - row;
        right = row == 0 ? 0 : right;
        row += writer.flow(writer.fitted(legend, 0, rows), 0, row, rows);
    }

    const QString fault = plan.showsGaps ? QStringLiteral("not measured") : QStringLiteral("NaN or Inf");
    const double faultWidth = legendKeyRoom + type.width(fault, TextRole::Small);
    if (picture && picture->hasNan && row > 0 && left + faultWidth <= right) {
        writer.writeKey(right - faultWidth, 0, {});
        writer.write(right - faultWidth + legendKeyRoom, 0, fault, TextRole::Small);
        right -= faultWidth + headerGap;
    }
    if (room.wrapsNotes && !fitsOneRow && legend.empty() && readings.empty() && left > 0 && room.spareRows > 0) {
        writer.writeNotes(0, room.width, row++, notes);
        writer.header.height = row * headerRowHeight;
    } else {
        writer.writeNotes(left, right, 0, notes);
    }
    writer.flow(readings, 0, row, room.spareRows + 1 - row);
    return writer.header;
}

} // namespace fftx

#include "panels/MemoryDiagram.h"

#include "controls/PlainText.h"
#include "core/Layouts.h"
#include "core/Names.h"
#include "core/Spec.h"
#include "theme/Theme.h"

#include <QPainter>
#include <fmt/ranges.h>

namespace fftx {
namespace {

constexpr int linesPerBuffer = 4;

QStringList bufferCaption(const BufferSketch& buffer) {
    const Layout& layout = buffer.layout;
    QString strides = MemoryDiagram::tr("strides %1").arg(toQt(fmt::format("{}", fmt::join(layout.strides, ", "))));
    if (layout.offset != 0)
        strides += MemoryDiagram::tr("; offset %1").arg(layout.offset);
    return {buffer.title, toQt(fmt::format("{}", fmt::join(layout.shape, " × "))), strides, buffer.note};
}

/// Cuts the far end off `area`, across or down, and returns it.
QRectF cutFarEnd(QRectF& area, bool isAcross, double share) {
    QRectF end = area;
    if (isAcross) {
        area.setWidth(area.width() * (1 - share));
        end.setLeft(area.right());
    } else {
        area.setHeight(area.height() * (1 - share));
        end.setTop(area.bottom());
    }
    return end;
}

/// Arrows that follow rising addresses, each joined to the next by a faint return stroke.
void drawAddressOrder(QPainter& painter, const QRectF& area, const BufferSketch& buffer) {
    const bool isAcross = buffer.fastestAxis == buffer.columnAxis;
    const bool isBackwards = buffer.layout.strides[buffer.fastestAxis] < 0;
    const int runs = buffer.rowAxis < 0 ? 1 : 3;
    const auto point = [&](int run, double along) {
        const double x = isBackwards ? 1 - along : along;
        const double y = (run + 0.5) / runs;
        return area.topLeft() + QPointF((isAcross ? x : y) * area.width(), (isAcross ? y : x) * area.height());
    };
    const Theme& theme = currentTheme();
    for (int run = 0; run < runs; ++run) {
        const QLineF arrow(point(run, 0.14), point(run, 0.86));
        const QPointF back = (arrow.p1() - arrow.p2()) / arrow.length() * 4;
        const QPointF side(back.y() * 0.6, -back.x() * 0.6);
        painter.setPen(QPen(theme.text, 1.2));
        painter.drawLine(arrow);
        painter.drawPolyline(QPolygonF({arrow.p2() + back + side, arrow.p2(), arrow.p2() + back - side}));
        painter.setPen(QPen(theme.mutedText, 0.8, Qt::DotLine));
        if (run + 1 < runs)
            painter.drawLine(arrow.p2(), point(run + 1, 0.14));
    }
}

void drawBuffer(QPainter& painter, QRectF area, const BufferSketch& buffer) {
    const Theme& theme = currentTheme();
    if (buffer.rowAxis < 0)
        area.adjust(0, area.height() * 0.3, 0, -area.height() * 0.3);

    const Shape& shape = buffer.layout.shape;
    const Index drawn = shape[buffer.columnAxis] * (buffer.rowAxis < 0 ? 1 : shape[buffer.rowAxis]);
    const bool hasMorePlanes = elementCount(shape) > drawn;
    if (hasMorePlanes)
        area.adjust(0, 6, -6, 0);

    const bool showsHalf = buffer.halvedAxis >= 0;
    const QRectF half = cutFarEnd(area, buffer.halvedAxis != buffer.rowAxis, showsHalf ? 0.45 : 0);
    painter.setPen(theme.border);
    painter.setBrush(theme.base);
    for (int depth = hasMorePlanes ? 2 : 0; depth >= 0; --depth)
        painter.drawRect(area.translated(3 * depth, -3 * depth));
    if (showsHalf) {
        painter.setPen(QPen(theme.mutedText, 1, Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(half);
        painter.drawText(half, Qt::AlignCenter, "z*");
    }
    if (buffer.padding > 0) {
        painter.setPen(theme.warning);
        painter.setBrush(QBrush(theme.warning, Qt::BDiagPattern));
        painter.drawRect(cutFarEnd(area, buffer.fastestAxis == buffer.columnAxis, 0.16));
    }

    QColor fill = theme.accent;
    fill.setAlphaF(0.25F);
    painter.setPen(theme.accent);
    painter.setBrush(fill);
    painter.drawRect(area);
    drawAddressOrder(painter, area, buffer);
}

} // namespace

BufferSketch sketchBuffer(const TransformSpec& spec, const Layout& layout, bool isOutput, ComplexFormat format) {
    const DType dtype = isOutput ? spec.outputType() : spec.inputType();
    BufferSketch sketch;
    sketch.layout = layout;
    sketch.title =
        (isOutput ? MemoryDiagram::tr("Output, %1") : MemoryDiagram::tr("Input, %1")).arg(toQt(nameOf(dtype)));
    sketch.halvedAxis = isComplex(dtype) ? halvedAxis(spec) : -1;

    const std::vector<int> slowestFirst = axesByStride(layout);
    sketch.fastestAxis = sketch.columnAxis = slowestFirst.back();
    const Index step = std::abs(layout.strides[sketch.fastestAxis]);
    const int next = slowestFirst.size() > 1 ? slowestFirst.end()[-2] : -1;
    const bool hasRows = next >= 0 && layout.shape[next] > 1;
    if (hasRows)
        sketch.padding = std::max<Index>(0, std::abs(layout.strides[next]) - step * layout.shape[sketch.fastestAxis]);
    const bool halvesAnother = sketch.halvedAxis >= 0 && sketch.halvedAxis != sketch.fastestAxis;
    if (hasRows || halvesAnother)
        std::tie(sketch.rowAxis, sketch.columnAxis) =
            std::minmax({halvesAnother ? sketch.halvedAxis : next, sketch.fastestAxis});

    QStringList notes;
    if (sketch.padding > 0)
        notes.append(MemoryDiagram::tr("%1 spare after each run").arg(sketch.padding));
    if (sketch.halvedAxis >= 0)
        notes.append(MemoryDiagram::tr("half of axis %1").arg(sketch.halvedAxis));
    if (isComplex(dtype) && format == ComplexFormat::Planar)
        notes.append(MemoryDiagram::tr("two planes"));
    if (notes.isEmpty())
        notes.append((step == 1 ? MemoryDiagram::tr("axis %1 is contiguous") : MemoryDiagram::tr("axis %1 is strided"))
                         .arg(sketch.fastestAxis));
    sketch.note = notes.join(", ");
    return sketch;
}

MemoryDiagram::MemoryDiagram(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Memory layout"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void MemoryDiagram::setBuffers(std::vector<BufferSketch> buffers) {
    m_buffers = std::move(buffers);
    QStringList captions;
    for (const BufferSketch& buffer : m_buffers)
        captions.append(bufferCaption(buffer).join("; "));
    setAccessibleDescription(captions.join('\n'));
    captions.append(tr("Arrows follow rising addresses. Hatching is unused memory. The dashed half holds the complex "
                       "conjugates z*, which are not stored. Strides count elements."));
    setToolTip(plainTip(captions.join('\n')));
    update();
}

QSize MemoryDiagram::sizeHint() const {
    return {0, fontMetrics().height() * (2 * linesPerBuffer + 1)};
}

void MemoryDiagram::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const int line = fontMetrics().height();
    const int textLeft = fontMetrics().horizontalAdvance('0') * 11 + 6;
    int top = line / 4;
    for (const BufferSketch& buffer : m_buffers) {
        drawBuffer(painter, QRectF(0.5, top + 2.5, textLeft - 12, linesPerBuffer * line - 4), buffer);
        painter.setPen(currentTheme().text);
        for (const QString& text : bufferCaption(buffer)) {
            const QRect area(textLeft, top, width() - textLeft, line);
            painter.drawText(area, Qt::AlignVCenter, fontMetrics().elidedText(text, Qt::ElideRight, area.width()));
            painter.setPen(currentTheme().mutedText);
            top += line;
        }
        top += line / 2;
    }
}

} // namespace fftx

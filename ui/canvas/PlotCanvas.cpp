#include "canvas/PlotCanvas.h"

#include "canvas/Zooming.h"
#include "scene/Diagram.h"
#include "scene/Readout.h"
#include "theme/Icons.h"

#include <QFontInfo>
#include <QMouseEvent>
#include <QPainter>

namespace fftx {
namespace {

/// A shorter drag is a click.
constexpr double leastDrag = 4;

bool isOnColourBar(const PlotGeometry& plot, QPointF point) {
    return !plot.bar.isEmpty() && QRectF(plot.histogram | plot.bar).adjusted(0, -6, 30, 6).contains(point);
}

/// Unset unless the place is on an output of a diagram.
std::optional<Picture> pictureLitAt(const Picture& picture, QPointF place) {
    const DiagramSpot* spot = picture.diagram && picture.diagram->lighting ? picture.diagram->spotAt(place) : nullptr;
    if (!spot || !spot->output)
        return {};
    Picture lit = picture;
    lit.diagram = std::make_shared<const Diagram>(picture.diagram->lighting(*spot->output));
    return lit;
}

} // namespace

PlotCanvas::PlotCanvas(const PlotSurroundings& surroundings, QWidget* parent)
    : QWidget(parent), m_renderer(surroundings.renderer), m_zoom(surroundings.zoom), m_overlays(surroundings.overlays),
      m_lookUp(surroundings.lookUp) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleDescription(tr("Plus and minus zoom, the arrow keys pan, Home resets and Enter enlarges."));
}

void PlotCanvas::setPlan(PlanPointer plan) {
    m_layouts.erase(m_plan.get());
    m_plan = std::move(plan);
}

void PlotCanvas::setPicture(PicturePointer picture) {
    m_layouts.clear();
    m_picture = std::move(picture);
    if (!hasData()) {
        if (m_drag && m_drag->overlay)
            m_drag->overlay->endDrag();
        m_drag.reset();
    }
    readAgain();
    update();
    emit pictureChanged();
}

void PlotCanvas::readAgain() {
    if (m_cursor)
        readAt(*m_cursor);
}

void PlotCanvas::readAt(QPointF point) {
    m_cursor = point;
    updateReadout();
    update();
}

void PlotCanvas::setSmall(bool isSmall) {
    m_isSmall = isSmall;
    setImageScales(isSmall ? ImageScales::Hidden : ImageScales::Shown);
}

void PlotCanvas::pointAt(std::optional<QPointF> place) {
    if (std::exchange(m_pointedPlace, place) != place)
        update();
}

void PlotCanvas::setImageScales(ImageScales scales) {
    if (std::exchange(m_imageScales, scales) != scales)
        update();
}

double PlotCanvas::unitSize() const {
    const double size = QFontInfo(font()).pixelSize();
    return size > plotTypeSize + 3 ? size / (plotTypeSize + 1) : 1;
}

const PlotGeometry& PlotCanvas::geometryOf(const PlotPlan& plan) const {
    const double unit = unitSize();
    if (std::tuple key(m_zoom, size(), unit, devicePixelRatioF(), m_imageScales); key != m_layoutKey) {
        m_layoutKey = std::move(key);
        m_layouts.clear();
    }
    const auto [layout, isNew] = m_layouts.try_emplace(&plan);
    if (isNew)
        layout->second =
            layOutPlot(plan, m_zoom, m_picture.get(), size() / unit, unit * devicePixelRatioF(), m_imageScales);
    return layout->second;
}

Viewport PlotCanvas::wantedViewport() const {
    return geometryOf(*m_plan).viewport;
}

PlotGeometry PlotCanvas::shownGeometry() const {
    return geometryOf(*m_picture->plan);
}

bool PlotCanvas::isZoomed() const {
    const PlotPlan& plan = *m_picture->plan;
    return plan.x.viewIn(m_zoom) != plan.x.extent || plan.y.viewIn(m_zoom) != plan.y.extent;
}

void PlotCanvas::resetZoom() {
    for (const PlotAxis* axis : {&m_plan->x, &m_plan->y, &m_plan->value})
        m_zoom.erase(axis->zoomKey);
    if (m_plan->x.link)
        m_zoom.erase(m_plan->x.link->zoomKey);
    emit zoomChanged();
}

void PlotCanvas::paintEvent(QPaintEvent*) {
    const Theme& theme = currentTheme();
    PlotRenderer::Page page(m_renderer, *this, unitSize(), theme, false);
    QPainter& painter = page.painter();
    painter.fillRect(rect(), theme.base);
    if (!m_picture)
        return;
    const PlotGeometry plot = shownGeometry();
    const std::optional<Picture> lit = m_cursor ? pictureLitAt(*m_picture, plot.placeAt(*m_cursor)) : std::nullopt;
    page.paintPlot({}, lit ? *lit : *m_picture, plot);

    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t i = 0; hasData() && i < m_overlays.size(); ++i) {
        painter.save();
        m_overlays[i]->paint(painter, {m_picture->plan, plot});
        painter.restore();
    }
    if (m_isSmall && m_cursor)
        iconOf(Icon::Enlarge).paint(&painter, QRect(plot.size.width() - 20, 6, 14, 14));
    if (m_pointedPlace && QRectF(plot.area).contains(plot.pointOf(*m_pointedPlace))) {
        const double radius = m_picture->plan->isImage ? 11 : 5;
        for (const QPen& pen : {QPen(theme.base, 4), QPen(theme.accent, 2)}) {
            painter.setPen(pen);
            painter.drawEllipse(plot.pointOf(*m_pointedPlace), radius, radius);
        }
    }
    painter.setPen(QPen(theme.accent, 1.5));
    if (hasFocus() && m_hasKeyboardUser)
        painter.drawRect(QRectF({}, plot.size).adjusted(1, 1, -1, -1));
    if (m_drag &&
        (m_drag->gesture == Gesture::ZoomBox || (m_drag->gesture == Gesture::Select && !m_drag->hasSelected))) {
        painter.setBrush(faded(theme.accent, 0.15));
        painter.drawRect(draggedBox(*m_drag));
    } else if (m_readPlace && QRectF(plot.area).contains(plot.pointOf(*m_readPlace))) {
        for (const QPen& pen : {QPen(theme.base, 3), QPen(theme.text, 1.2)}) {
            painter.setPen(pen);
            painter.drawEllipse(plot.pointOf(*m_readPlace), 4.5, 4.5);
        }
    }
}

std::optional<PlotCanvas::Drag> PlotCanvas::dragFor(const QMouseEvent& event) const {
    const QPointF point = event.position() / unitSize();
    const PlotPlan& plan = *m_picture->plan;
    Drag drag{Gesture::ZoomBox, m_picture->plan, shownGeometry(), point, point};
    const auto as = [&](Gesture gesture) {
        drag.gesture = gesture;
        return drag;
    };
    if (isOnColourBar(drag.plot, point))
        return as(Gesture::ColourRange);
    if (!QRectF(drag.plot.area).adjusted(-10, 0, 10, 0).contains(point))
        return {};
    const bool zooms = !isBareDiagram(plan);
    if (zooms && event.button() == Qt::MiddleButton)
        return as(Gesture::Pan);
    if (zooms && (event.modifiers() & Qt::ControlModifier))
        return as(Gesture::ZoomBox);
    for (const auto& overlay : m_overlays) {
        if (overlay->cursorAt({drag.plan, drag.plot}, point)) {
            drag.overlay = overlay.get();
            return as(Gesture::Overlay);
        }
    }
    if (!zooms)
        return {};
    // With everything in view there is nowhere to pan, so a plain drag draws a box.
    if (isZoomed() && !(event.modifiers() & Qt::ShiftModifier))
        return as(Gesture::Pan);
    const QPointF place = drag.plot.placeAt(point);
    if (plan.selection && plan.selection->contains(place.x(), plan.isImage ? place.y() : plan.selection->center().y()))
        return as(Gesture::MoveSelection);
    return as(plan.selectable.empty() ? Gesture::ZoomBox : Gesture::Select);
}

Qt::CursorShape PlotCanvas::cursorFor(const Drag& drag) const {
    switch (drag.gesture) {
    case Gesture::ColourRange: return Qt::SizeVerCursor;
    case Gesture::MoveSelection: return Qt::OpenHandCursor;
    case Gesture::Overlay: return drag.overlay->cursorAt({drag.plan, drag.plot}, drag.start).value_or(Qt::CrossCursor);
    default: return Qt::CrossCursor;
    }
}

QRectF PlotCanvas::draggedBox(const Drag& drag) const {
    const QRectF area = drag.plot.area;
    QRectF box = QRectF(drag.start, drag.end).normalized();
    const bool isRange = !drag.plan->isImage && (drag.gesture == Gesture::Select || box.height() < 30);
    if (isRange || box.height() < leastDrag)
        box = QRectF(box.left(), area.top(), box.width(), area.height());
    return box & area;
}

void PlotCanvas::mousePressEvent(QMouseEvent* event) {
    m_hasKeyboardUser = false;
    m_pressed = event->button() == Qt::LeftButton ? std::optional(event->position()) : std::nullopt;
    if (!hasData() || (event->button() != Qt::LeftButton && event->button() != Qt::MiddleButton))
        return;
    if (m_drag)
        return;
    m_drag = dragFor(*event);
    if (m_drag && m_drag->overlay)
        m_drag->overlay->beginDrag({m_drag->plan, m_drag->plot}, m_drag->start, event->modifiers());
}

void PlotCanvas::mouseMoveEvent(QMouseEvent* event) {
    if (!hasData())
        return;
    const QPointF point = event->position() / unitSize();
    m_cursor = point;
    if (m_drag) {
        m_drag->end = point;
        const Zooming zooming{m_zoom, *m_picture->plan, m_drag->plot};
        if (m_drag->gesture == Gesture::Pan) {
            zooming.panBy(point - m_drag->start);
            emit zoomChanged();
        } else if (m_drag->gesture == Gesture::ColourRange) {
            zooming.dragColourRange(m_drag->start, point);
            emit zoomChanged();
        } else if (m_drag->gesture == Gesture::Overlay) {
            m_drag->overlay->continueDrag(point);
        } else if (m_drag->gesture != Gesture::ZoomBox) {
            select(*m_drag, false);
        }
    } else {
        const std::optional<Drag> possible = dragFor(*event);
        const bool onlyClicks = m_isSmall && !(possible && possible->overlay);
        setCursor(onlyClicks ? Qt::PointingHandCursor : possible ? cursorFor(*possible) : Qt::ArrowCursor);
    }
    updateReadout();
    update();
}

void PlotCanvas::mouseReleaseEvent(QMouseEvent* event) {
    std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    const std::optional<QPointF> pressed = std::exchange(m_pressed, std::nullopt);
    const bool isClick = pressed && (event->position() - *pressed).manhattanLength() < leastDrag;
    if (isClick && m_isSmall && !(drag && (drag->overlay || drag->hasSelected)))
        return emit focusRequested();
    if (!drag)
        return;
    drag->end = event->position() / unitSize();
    if (drag->gesture == Gesture::ColourRange && drag->end != drag->start) {
        emit colourRangeEdited();
    } else if (drag->gesture == Gesture::ZoomBox && draggedBox(*drag).width() >= leastDrag) {
        Zooming{m_zoom, *m_picture->plan, drag->plot}.showBox(draggedBox(*drag));
        emit zoomChanged();
    } else if (drag->gesture == Gesture::Select || drag->gesture == Gesture::MoveSelection) {
        select(*drag, true);
    } else if (drag->overlay) {
        drag->overlay->endDrag();
    }
    update();
}

void PlotCanvas::select(Drag& drag, bool isFinal) {
    const PlotPlan& plan = *drag.plan;
    QRectF region;
    if (drag.gesture == Gesture::MoveSelection && plan.selection) {
        // Whole samples keep the size, and with it the compiled plan.
        const auto shift = [](double wanted, double low, double high, Index count) {
            return std::clamp(std::round(wanted), -0.5 - low, static_cast<double>(count) - 0.5 - high);
        };
        const QPointF wanted = drag.plot.placeAt(drag.end) - drag.plot.placeAt(drag.start);
        region = *plan.selection;
        region.translate(shift(wanted.x(), region.left(), region.right(), plan.selectable.front().count),
                         plan.isImage ? shift(wanted.y(), region.top(), region.bottom(), plan.selectable.back().count)
                                      : 0);
    } else if (const QRectF box = draggedBox(drag); box.width() >= leastDrag || drag.hasSelected) {
        region = placesOfBox(drag.plot, box);
    } else {
        return;
    }
    drag.hasSelected = true;
    emit regionSelected(plan, region, isFinal);
}

void PlotCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!m_picture || event->button() != Qt::LeftButton)
        return;
    const PlotGeometry plot = shownGeometry();
    const QPointF point = event->position() / unitSize();
    if (point.y() < plot.area.top() && !isOnColourBar(plot, point)) {
        emit maximiseToggled();
    } else if (isOnColourBar(plot, point)) {
        m_zoom.erase(m_picture->plan->value.zoomKey);
        emit zoomChanged();
        emit colourRangeEdited();
    } else if (m_picture->plan->selection && !isZoomed()) {
        emit selectionCleared();
    } else {
        resetZoom();
    }
}

void PlotCanvas::wheelEvent(QWheelEvent* event) {
    if (!hasData() || isBareDiagram(*m_picture->plan))
        return;
    const PlotGeometry plot = shownGeometry();
    const QPointF point = event->position() / unitSize();
    const double factor = std::pow(0.8, event->angleDelta().y() / 120.0);
    const bool isOnValueAxis = !m_picture->plan->isImage && point.x() < plot.area.left();
    const bool isOnColours = isOnColourBar(plot, point);
    const Zooming zooming{m_zoom, *m_picture->plan, plot};
    isOnValueAxis || isOnColours ? zooming.scaleValuesAbout(point, factor) : zooming.scaleAbout(point, factor);
    emit zoomChanged();
    if (isOnColours)
        emit colourRangeEdited();
}

void PlotCanvas::keyPressEvent(QKeyEvent* event) {
    if (!hasData() || (event->modifiers() & (Qt::ControlModifier | Qt::AltModifier)))
        return QWidget::keyPressEvent(event);
    if (isBareDiagram(*m_picture->plan) && event->key() != Qt::Key_Enter && event->key() != Qt::Key_Return)
        return QWidget::keyPressEvent(event);
    const PlotGeometry plot = shownGeometry();
    const QRectF area = plot.area;
    const Zooming zooming{m_zoom, *m_picture->plan, plot};
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal: zooming.scaleAbout(area.center(), 0.5); break;
    case Qt::Key_Minus: zooming.scaleAbout(area.center(), 2); break;
    case Qt::Key_Left: zooming.panBy({area.width() / 8, 0}); break;
    case Qt::Key_Right: zooming.panBy({-area.width() / 8, 0}); break;
    case Qt::Key_Up: zooming.panBy({0, area.height() / 8}); break;
    case Qt::Key_Down: zooming.panBy({0, -area.height() / 8}); break;
    case Qt::Key_0:
    case Qt::Key_Home: resetZoom(); break;
    case Qt::Key_Enter:
    case Qt::Key_Return: return m_isSmall ? emit focusRequested() : emit maximiseToggled();
    default: return QWidget::keyPressEvent(event);
    }
    emit zoomChanged();
    // Without a mouse, the middle of the plot is the cursor.
    m_hasKeyboardUser = true;
    m_cursor = QRectF(shownGeometry().area).center();
    updateReadout();
    update();
}

void PlotCanvas::focusInEvent(QFocusEvent* event) {
    m_hasKeyboardUser = event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason;
    update();
}

void PlotCanvas::leaveEvent(QEvent*) {
    m_cursor.reset();
    updateReadout();
    update();
}

void PlotCanvas::updateReadout() {
    emit readingBegun();
    const Readout readout =
        m_cursor && hasData() ? readPlot(*m_picture, shownGeometry(), *m_cursor, m_lookUp) : Readout{};
    const bool isOnCurve = !readout.text.isEmpty() && std::isfinite(readout.place.y());
    m_readPlace = isOnCurve ? std::optional(readout.place) : std::nullopt;
    emit readoutChanged(readout.text);
    for (const auto& overlay : m_overlays) {
        if (m_picture && overlay->read(*m_picture->plan, m_drag ? Readout{} : readout))
            emit overlayChanged();
    }
}

} // namespace fftx

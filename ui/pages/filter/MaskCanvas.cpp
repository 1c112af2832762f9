#include "pages/filter/MaskCanvas.h"

#include <QMouseEvent>
#include <QPainter>

namespace fftx {
namespace {

constexpr double handleRadius = 7;

/// Light on dark, which shows on any colour map and in either theme.
void strokeVisibly(QPainter& painter, const QPainterPath& path, const QColor& colour) {
    painter.strokePath(path, QPen(QColor(0, 0, 0, 110), 2.6));
    painter.strokePath(path, QPen(colour, 1.1));
}

} // namespace

MaskCanvas::MaskCanvas(Workspace& workspace, const Brush& brush, const PlotSurroundings& surroundings, QWidget* parent)
    : PlotCanvas(surroundings, parent), m_workspace(workspace), m_brush(brush) {
    setContextMenuPolicy(Qt::PreventContextMenu);
}

void MaskCanvas::setGrid(const std::optional<FrequencyGrid>& grid) {
    if (grid != m_grid) {
        m_stroke.reset();
        m_handle = -1;
    }
    m_grid = grid;
    update();
}

MaskOutline MaskCanvas::outline() const {
    const Settings& settings = m_workspace.settings();
    MaskOutline shapes = isEditable() ? outlineOf(settings.filter.shapes, map(), m_grid->isReal) : MaskOutline{};
    if (settings.view.hideHandles)
        shapes.handles.clear();
    return shapes;
}

int MaskCanvas::handleAt(QPointF point) const {
    const std::vector<MaskHandle> handles = outline().handles;
    const auto distance = [&](const MaskHandle& handle) { return QLineF(handle.point, point).length(); };
    const auto nearest = std::ranges::min_element(handles, {}, distance);
    return nearest != handles.end() && distance(*nearest) <= handleRadius + 3
               ? static_cast<int>(nearest - handles.begin())
               : -1;
}

double MaskCanvas::brushRadiusAt(QPointF point) const {
    // No smaller than it takes to reach the nearest bin from anywhere.
    const FrequencyGrid grid = m_grid.value_or(FrequencyGrid{});
    const double least = 0.55 * std::hypot(grid.steps[2], grid.isLine() ? 0 : grid.steps[1]);
    const double radius = std::max(least, m_brush.width / 2 * map().resolutionAt(point));
    return roundedTo(radius, radius / 20);
}

void MaskCanvas::paintEvent(QPaintEvent* event) {
    PlotCanvas::paintEvent(event);
    if (!isEditable())
        return;
    const SpectrumMap spectrum = map();
    const MaskOutline shapes = outline();
    const int active = m_handle >= 0 || !m_pointer || m_stroke ? m_handle : handleAt(*m_pointer);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(unitSize(), unitSize());
    painter.setClipRect(spectrum.plot.area);
    strokeVisibly(painter, shapes.edges, Qt::white);
    if (m_pointer && active < 0 && m_brush.tool != Brush::Tool::Zoom &&
        QRectF(spectrum.plot.area).contains(*m_pointer)) {
        const FrequencyPoint centre = spectrum.frequencyAt(*m_pointer);
        const double radius = m_stroke ? m_stroke->radius : brushRadiusAt(*m_pointer);
        strokeVisibly(painter, spectrum.ring(centre, radius), Qt::white);
        if (m_grid->isReal)
            painter.strokePath(spectrum.ring({-centre.y, -centre.x}, radius), QPen(QColor(255, 255, 255, 150), 1));
    }
    painter.setClipping(false);
    for (int i = 0; i < std::ssize(shapes.handles); ++i)
        paintHandle(painter, shapes.handles[i], i == active);
}

void MaskCanvas::paintHandle(QPainter& painter, const MaskHandle& handle, bool isActive) const {
    const Theme& theme = currentTheme();
    // Hollow, so that the bin under it shows; and on a trace an upright grip, as bins there are dots.
    const QPointF half = picture()->plan->isImage ? QPointF(handleRadius, handleRadius) : QPointF(3, 10);
    QPainterPath grip;
    grip.addRoundedRect(QRectF(handle.point - half, handle.point + half), half.x(), half.x());
    painter.strokePath(grip, QPen(QColor(0, 0, 0, 110), isActive ? 4 : 3));
    painter.strokePath(grip, QPen(theme.series(1), isActive ? 2.4 : 1.6));
    if (!isActive)
        return;
    const QString text = plainLine(handle.text);
    painter.setFont(plotFont());
    QRectF box(0, 0, painter.fontMetrics().horizontalAdvance(text) + 10, plotLineHeight);
    box.moveBottomLeft(handle.point + QPointF(8, -8));
    box.moveRight(std::min(box.right(), width() / unitSize() - 2));
    painter.setPen(theme.border);
    painter.setBrush(theme.base);
    painter.drawRoundedRect(box, 3, 3);
    painter.setPen(theme.text);
    painter.drawText(box, Qt::AlignCenter, text);
}

bool MaskCanvas::beginGesture(const QMouseEvent& event) {
    const bool isRight = event.button() == Qt::RightButton;
    if (m_stroke || m_handle >= 0)
        return true;
    if (!isEditable() || (event.button() != Qt::LeftButton && !isRight) || (event.modifiers() & Qt::ControlModifier))
        return false;
    const QPointF point = event.position() / unitSize();
    m_workspace.store().endAdjustment();
    m_handle = isRight ? -1 : handleAt(point);
    if (m_handle >= 0) {
        m_grip = outline().handles[m_handle].point - point;
        return true;
    }
    if (m_brush.tool == Brush::Tool::Zoom || !QRectF(shownGeometry().area).contains(point))
        return false;
    m_stroke = {(m_brush.tool == Brush::Tool::Pass) != isRight, brushRadiusAt(point), m_brush.softness};
    m_earlierStrokes = m_workspace.settings().filter.strokes.size();
    extendStroke(point, false);
    return true;
}

void MaskCanvas::extendStroke(QPointF point, bool isLast) {
    // Closer points would lengthen the project and change nothing that can be seen.
    const double leastStep = isLast ? 0.5 : std::clamp(m_brush.width / 8, 1.0, 4.0);
    if (!m_stroke || !hasData() || (!m_stroke->points.empty() && QLineF(m_lastPainted, point).length() < leastStep))
        return;
    m_lastPainted = point;
    const FrequencyPoint at = map().frequencyAt(point);
    const double resolution = std::min(map().resolutionAt(point), m_stroke->radius / 20);
    m_stroke->points.push_back({roundedTo(at.y, resolution), roundedTo(at.x, resolution)});
    m_workspace.adjust(tr("Brush stroke"), [this, stroke = *m_stroke](Settings& settings) {
        std::vector<Stroke>& strokes = settings.filter.strokes;
        strokes.resize(std::min(strokes.size(), m_earlierStrokes));
        strokes.push_back(stroke);
    });
}

void MaskCanvas::mousePressEvent(QMouseEvent* event) {
    if (!beginGesture(*event))
        PlotCanvas::mousePressEvent(event);
}

void MaskCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!beginGesture(*event))
        PlotCanvas::mouseDoubleClickEvent(event);
}

void MaskCanvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = event->position() / unitSize();
    m_pointer = point;
    if (m_stroke || m_handle >= 0) {
        readAt(point);
        update();
    } else {
        PlotCanvas::mouseMoveEvent(event);
    }
    extendStroke(point, false);
    if (const std::vector<MaskHandle> handles = outline().handles; m_handle >= 0 && m_handle < std::ssize(handles)) {
        const MaskHandle& handle = handles[m_handle];
        const FrequencyPoint to = map().frequencyAt(map().inside(point + m_grip));
        m_workspace.adjust(handle.name, [&](Settings& settings) { handle.move(settings.filter.shapes, to); });
    }
    if (m_handle >= 0 || (!m_stroke && handleAt(point) >= 0))
        setCursor(m_handle >= 0 ? Qt::ClosedHandCursor : Qt::OpenHandCursor);
}

void MaskCanvas::mouseReleaseEvent(QMouseEvent* event) {
    extendStroke(event->position() / unitSize(), true);
    m_stroke.reset();
    m_handle = -1;
    m_workspace.store().endAdjustment();
    PlotCanvas::mouseReleaseEvent(event);
    update();
}

void MaskCanvas::leaveEvent(QEvent* event) {
    m_pointer.reset();
    PlotCanvas::leaveEvent(event);
}

} // namespace fftx

#pragma once

#include "canvas/PlotCanvas.h"

#include <QApplication>
#include <QMouseEvent>

namespace fftx {

/// Works one plot with mouse events, at places in its data.
class PlotDriver {
public:
    PlotDriver(const QWidget& owner, const char* name)
        : m_canvas(owner.findChild<PlotCanvas*>(QString(name) + "Plot")) {
        if (!m_canvas || !m_canvas->picture())
            throw std::runtime_error(std::string("There is no plot ") + name);
    }

    PlotCanvas& canvas() const { return *m_canvas; }
    const Picture& picture() const { return *m_canvas->picture(); }
    PlotGeometry geometry() const { return m_canvas->shownGeometry(); }

    /// In the widget's pixels. With no `y`, halfway up.
    QPointF at(double x, std::optional<double> y = {}) const {
        const PlotGeometry plot = geometry();
        return plot.pointOf({x, y.value_or((plot.vertical.low + plot.vertical.high) / 2)}) * m_canvas->unitSize();
    }

    void hover(QPointF point) const { send(QEvent::MouseMove, point, Qt::NoButton, Qt::NoButton); }
    void press(QPointF point, Qt::KeyboardModifiers keys = {}) const {
        send(QEvent::MouseButtonPress, point, Qt::LeftButton, Qt::LeftButton, keys);
    }
    void move(QPointF point) const { send(QEvent::MouseMove, point, Qt::NoButton, Qt::LeftButton); }
    void release(QPointF point) const { send(QEvent::MouseButtonRelease, point, Qt::LeftButton, Qt::NoButton); }
    void doubleClick(QPointF point) const { send(QEvent::MouseButtonDblClick, point, Qt::LeftButton, Qt::LeftButton); }

    void drag(QPointF from, QPointF to, Qt::KeyboardModifiers keys = {}) const {
        press(from, keys);
        move((from + to) / 2);
        move(to);
        release(to);
    }

    void wheel(QPointF point, double notches) const {
        QWheelEvent event(point, point, {}, {0, qRound(120 * notches)}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(m_canvas, &event);
    }

private:
    void send(QEvent::Type type, QPointF point, Qt::MouseButton button, Qt::MouseButtons held,
              Qt::KeyboardModifiers keys = {}) const {
        QMouseEvent event(type, point, m_canvas->mapToGlobal(point), button, held, keys);
        QApplication::sendEvent(m_canvas, &event);
    }

    PlotCanvas* m_canvas;
};

} // namespace fftx

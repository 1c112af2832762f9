#include "lessons/ControlPointer.h"

#include "lessons/PointedControl.h"
#include "theme/Theme.h"

#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QScrollArea>
#include <QSlider>

namespace fftx {

ControlPointer::ControlPointer(QScrollArea& sideBar) : QWidget(sideBar.widget()) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
}

void ControlPointer::showEvent(QShowEvent*) {
    setGeometry(parentWidget()->rect());
    raise();
    qApp->installEventFilter(this);
}

void ControlPointer::hideEvent(QHideEvent*) {
    qApp->removeEventFilter(this);
    m_hovered.clear();
}

QList<QWidget*> ControlPointer::shownControls() const {
    QList<QWidget*> controls = parentWidget()->findChildren<QWidget*>();
    controls.removeIf([](QWidget* widget) {
        return !widget->isVisible() || !widget->isEnabled() || settingControlAt(widget) != widget;
    });
    return controls;
}

QRect ControlPointer::placeOf(const QWidget& control) const {
    return {control.mapTo(parentWidget(), QPoint()), control.size()};
}

QWidget* ControlPointer::controlFor(QWidget& widget) const {
    if (!qobject_cast<QLabel*>(&widget))
        return widget.isEnabled() ? settingControlAt(&widget) : nullptr;
    const int middle = placeOf(widget).center().y();
    for (QWidget* control : shownControls()) {
        if (const QRect place = placeOf(*control); place.top() <= middle && middle <= place.bottom())
            return control;
    }
    return nullptr;
}

void ControlPointer::paintEvent(QPaintEvent*) {
    const QColor accent = currentTheme().accent;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QWidget* control : shownControls()) {
        const bool isHovered = control == m_hovered;
        painter.setPen(QPen(accent, isHovered ? 2 : 1));
        painter.setBrush(faded(accent, isHovered ? 0.3 : 0.1));
        painter.drawRoundedRect(QRectF(placeOf(*control)).adjusted(-0.5, -0.5, 0.5, 0.5), 4, 4);
    }
}

bool ControlPointer::eventFilter(QObject* watched, QEvent* event) {
    auto* widget = qobject_cast<QWidget*>(watched);
    if (!widget || widget->window() != window())
        return false;
    const QEvent::Type type = event->type();
    const int key = type == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Escape) {
        emit cancelled();
        return true;
    }
    if (widget == parentWidget() && type == QEvent::Resize)
        setGeometry(parentWidget()->rect());
    if (widget == this || widget == parentWidget() || !parentWidget()->isAncestorOf(widget))
        return false;

    if (type == QEvent::Enter || type == QEvent::Leave) {
        m_hovered = type == QEvent::Enter ? controlFor(*widget) : nullptr;
        update();
    }
    if (type != QEvent::MouseButtonPress && type != QEvent::MouseButtonDblClick && key != Qt::Key_Space &&
        key != Qt::Key_Return && key != Qt::Key_Enter)
        return false;
    QWidget* control = controlFor(*widget);
    if (!control && !qobject_cast<QSlider*>(widget) && !qobject_cast<QComboBox*>(widget) &&
        !qobject_cast<QLineEdit*>(widget))
        return false;
    emit pointed(control);
    return true;
}

} // namespace fftx

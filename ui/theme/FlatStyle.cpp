#include "theme/FlatStyle.h"

#include "theme/Theme.h"

#include <QPainter>
#include <QStyleOption>
#include <QWidget>

namespace fftx {
namespace {

constexpr double cornerRadius = 4;

bool isIn(const QStyleOption& option, QStyle::StateFlag state) {
    return option.state.testFlag(state);
}

bool isHovered(const QStyleOption& option) {
    return isIn(option, QStyle::State_MouseOver) && isIn(option, QStyle::State_Enabled);
}

bool hasKeyboardFocus(const QStyleOption& option) {
    return isIn(option, QStyle::State_HasFocus) && isIn(option, QStyle::State_KeyboardFocusChange);
}

void paintBox(QPainter& painter, const QRectF& box, const QColor& fill, const QColor& line = Qt::transparent,
              double radius = cornerRadius) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(line);
    painter.setBrush(fill);
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.restore();
}

/// `points` are in parts of the square's side, about its centre.
void paintGlyph(QPainter& painter, const QRectF& square, const QPolygonF& points, const QColor& colour) {
    const double side = std::min(square.width(), square.height());
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(square.center());
    painter.scale(side, side);
    painter.setPen(QPen(colour, 0.12, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(points);
    painter.restore();
}

void paintChevron(QPainter& painter, QPointF centre, const QStyleOption& option) {
    const double side = option.fontMetrics.height() * 0.7;
    const Theme& theme = currentTheme();
    paintGlyph(painter, {centre - QPointF(side, side) / 2, QSizeF(side, side)},
               QPolygonF({{-0.3, -0.14}, {0, 0.16}, {0.3, -0.14}}),
               isIn(option, QStyle::State_Enabled) ? theme.mutedText : theme.border);
}

void paintButton(QPainter& painter, const QStyleOption& option, bool isFlat) {
    const Theme& theme = currentTheme();
    const bool isOn = isIn(option, QStyle::State_On) && isIn(option, QStyle::State_Enabled);
    const double lift = isIn(option, QStyle::State_Sunken) ? 0.09 : isHovered(option) ? 0.05 : 0;
    const QColor rest = isFlat ? QColor(Qt::transparent) : theme.control();
    const QColor fill = isOn       ? faded(theme.accent, 0.17 + lift)
                        : lift > 0 ? faded(theme.text, (isFlat || !theme.isDark ? 0.02 : 0.08) + lift)
                                   : rest;
    const QColor line = hasKeyboardFocus(option) ? theme.accent
                        : isFlat                 ? QColor(Qt::transparent)
                        : isOn                   ? faded(theme.accent, 0.6)
                                                 : theme.hairline();
    paintBox(painter, option.rect, fill, line);
}

void paintField(QPainter& painter, const QStyleOption& option) {
    const Theme& theme = currentTheme();
    paintBox(painter, option.rect, isIn(option, QStyle::State_Enabled) ? theme.base : theme.window,
             isIn(option, QStyle::State_HasFocus) ? theme.accent : theme.hairline());
}

void paintCheckBox(QPainter& painter, const QStyleOption& option) {
    const Theme& theme = currentTheme();
    const bool isEnabled = isIn(option, QStyle::State_Enabled);
    const bool isOn = isIn(option, QStyle::State_On);
    const QColor ink = isEnabled ? theme.accent : theme.border;
    paintBox(painter, option.rect, isOn ? ink : theme.base,
             hasKeyboardFocus(option)                  ? theme.text
             : isOn || isHovered(option) || !isEnabled ? ink
                                                       : theme.mutedText,
             3);
    if (isOn)
        paintGlyph(painter, option.rect, QPolygonF({{-0.24, 0.02}, {-0.07, 0.19}, {0.25, -0.18}}), theme.base);
}

void paintTab(QPainter& painter, const QStyleOption& option) {
    const Theme& theme = currentTheme();
    if (isHovered(option) || hasKeyboardFocus(option))
        painter.fillRect(option.rect, faded(theme.text, 0.06));
    if (isIn(option, QStyle::State_Selected))
        painter.fillRect(option.rect.adjusted(8, option.rect.height() - 2, -8, 0), theme.accent);
}

void paintSlider(QPainter& painter, const QStyleOptionSlider& slider, const QRectF& handle) {
    const Theme& theme = currentTheme();
    const QColor ink = isIn(slider, QStyle::State_Enabled) ? theme.accent : theme.border;
    const double radius = handle.width() / 2 - 1;
    QRectF track(slider.rect.left() + 1, handle.center().y() - 2, slider.rect.width() - 2, 4);
    paintBox(painter, track, theme.border, Qt::transparent, 1.5);
    track.setRight(handle.center().x());
    paintBox(painter, track, ink, Qt::transparent, 1.5);
    paintBox(painter, {handle.center() - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)}, ink,
             isIn(slider, QStyle::State_HasFocus) ? theme.text : theme.window, radius);
}

} // namespace

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
    switch (element) {
    case PE_PanelButtonCommand:
        paintButton(*painter, *option, button && button->features.testFlag(QStyleOptionButton::Flat));
        if (button && button->features.testFlag(QStyleOptionButton::DefaultButton) && isIn(*option, State_Enabled))
            paintBox(*painter, option->rect, faded(currentTheme().accent, 0.17), currentTheme().accent);
        return;
    case PE_PanelButtonTool: return paintButton(*painter, *option, isIn(*option, State_AutoRaise));
    case PE_IndicatorCheckBox: return paintCheckBox(*painter, *option);
    case PE_IndicatorArrowDown: return paintChevron(*painter, QRectF(option->rect).center(), *option);
    case PE_Frame: return paintBox(*painter, option->rect, Qt::transparent, currentTheme().hairline(), 0);
    case PE_PanelLineEdit:
        if (frame && frame->lineWidth > 0)
            return paintField(*painter, *option);
        break;
    case PE_FrameFocusRect:
        if (widget && (widget->inherits("QAbstractButton") || widget->inherits("QTabBar")))
            return;
        break;
    default: break;
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    const Theme& theme = currentTheme();
    switch (element) {
    case CE_TabBarTabShape: return paintTab(*painter, *option);
    case CE_Splitter: return painter->fillRect(option->rect, theme.hairline());
    case CE_MenuBarEmptyArea: return;
    case CE_MenuBarItem:
        if (const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option)) {
            if (isIn(*item, State_Selected))
                paintBox(*painter, item->rect, faded(theme.text, 0.1));
            painter->setPen(theme.text);
            // The underlines show once the keyboard is in the menus.
            const bool showsKeys = widget && widget->hasFocus();
            painter->drawText(item->rect, Qt::AlignCenter | (showsKeys ? Qt::TextShowMnemonic : Qt::TextHideMnemonic),
                              item->text);
        }
        return;
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
        painter->fillRect(option->rect, theme.base);
        return painter->fillRect(option->rect.adjusted(0, option->rect.height() - 1, 0, 0), theme.hairline());
    case CE_ProgressBarGroove: return paintBox(*painter, option->rect, theme.hairline());
    case CE_ProgressBarContents:
        if (const auto* bar = qstyleoption_cast<const QStyleOptionProgressBar*>(option);
            bar && bar->maximum > bar->minimum) {
            QRectF done = bar->rect;
            done.setWidth(done.width() * std::max(0, bar->progress - bar->minimum) / (bar->maximum - bar->minimum));
            return paintBox(*painter, done, theme.accent);
        }
        break;
    default: break;
    }
    QProxyStyle::drawControl(element, option, painter, widget);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    const auto* slider = qstyleoption_cast<const QStyleOptionSlider*>(option);
    const auto* tool = qstyleoption_cast<const QStyleOptionToolButton*>(option);
    if (control == CC_ComboBox) {
        paintButton(*painter, *option, false);
        paintChevron(*painter, QRectF(subControlRect(control, option, SC_ComboBoxArrow, widget)).center(), *option);
    } else if (control == CC_Slider && slider && slider->orientation == Qt::Horizontal) {
        paintSlider(*painter, *slider, subControlRect(control, option, SC_SliderHandle, widget));
    } else if (control == CC_ScrollBar && slider) {
        painter->fillRect(option->rect, option->palette.window());
        if (slider->maximum > slider->minimum)
            paintBox(*painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(1, 1, -1, -1),
                     faded(currentTheme().text, isHovered(*option) ? 0.4 : 0.2), Qt::transparent, 3);
    } else if (control == CC_ToolButton && tool) {
        paintButton(*painter, *option, isIn(*option, State_AutoRaise));
        QStyleOptionToolButton label = *tool;
        if (tool->toolButtonStyle == Qt::ToolButtonTextBesideIcon)
            label.rect.adjust(4, 0, 0, 0);
        drawControl(CE_ToolButtonLabel, &label, painter, widget);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                                  const QWidget* widget) const {
    QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    const int line = option ? option->fontMetrics.height() : 0;
    if (type == CT_ComboBox || type == CT_LineEdit || type == CT_PushButton)
        size = QSize(size.width() + (type == CT_ComboBox ? 6 : 0), line + 9);
    else if (type == CT_ToolButton)
        size = QSize(size.width() + 5, std::max(contents.height() + 6, line + 9));
    else if (type == CT_TabBarTab)
        size = QSize(size.width(), line + 17);
    else if (type == CT_MenuBarItem && !size.isEmpty())
        size = contents + QSize(14, 9);
    return size;
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const {
    const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
    if (control != CC_ScrollBar || !bar) {
        const QRect place = QProxyStyle::subControlRect(control, option, part, widget);
        return control == CC_ComboBox && part == SC_ComboBoxEditField ? place.adjusted(3, 0, 0, 0) : place;
    }
    // A scroll bar has no arrows, so its groove is the whole of it.
    const bool isUpright = bar->orientation == Qt::Vertical;
    const int length = isUpright ? bar->rect.height() : bar->rect.width();
    const double share = bar->pageStep / std::max(1.0, double(bar->maximum) - bar->minimum + bar->pageStep);
    const int grip = std::min(length, std::max(24, static_cast<int>(length * share)));
    const int start =
        sliderPositionFromValue(bar->minimum, bar->maximum, bar->sliderPosition, length - grip, bar->upsideDown);
    const auto span = [&](int from, int size) {
        return isUpright ? QRect(0, from, bar->rect.width(), size) : QRect(from, 0, size, bar->rect.height());
    };
    switch (part) {
    case SC_ScrollBarGroove: return span(0, length);
    case SC_ScrollBarSlider: return span(start, grip);
    case SC_ScrollBarSubPage: return span(0, start);
    case SC_ScrollBarAddPage: return span(start + grip, length - start - grip);
    default: return {};
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
    case PM_ScrollBarExtent: return 9;
    case PM_SplitterWidth: return 1;
    case PM_TabBarTabShiftVertical: return 0;
    case PM_MenuButtonIndicator: return 14;
    default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* returned) const {
    if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText)
        return 0;
    return QProxyStyle::styleHint(hint, option, widget, returned);
}

} // namespace fftx

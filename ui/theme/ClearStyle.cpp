#include "theme/ClearStyle.h"

#include "theme/Theme.h"

#include <QPainter>
#include <QStyleOption>

namespace fftx {

void ClearStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                               const QWidget* widget) const {
    QProxyStyle::drawPrimitive(element, option, painter, widget);
    const bool isChosenButton = element == PE_PanelButtonTool && option->state.testFlag(State_On);
    if ((!isChosenButton && element != PE_IndicatorCheckBox) || !option->state.testFlag(State_Enabled))
        return;

    const Theme& theme = currentTheme();
    const bool hasFocus = option->state.testFlag(State_HasFocus);
    QColor wash = theme.accent;
    wash.setAlphaF(isChosenButton ? 0.2F : 0.0F);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(QPen(isChosenButton || hasFocus ? theme.accent : theme.mutedText, hasFocus ? 2 : 1));
    painter->setBrush(wash);
    painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), 2, 2);
    painter->restore();
}

} // namespace fftx

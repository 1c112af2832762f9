#pragma once

#include <QProxyStyle>

namespace fftx {

/// Fusion, which follows the palette on every platform, with the states that it draws too faintly made plain.
class ClearStyle : public QProxyStyle {
public:
    ClearStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
};

} // namespace fftx
